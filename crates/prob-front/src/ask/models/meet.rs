//! `prob ask meet`.

use crate::ask::arguments::{real, spelled};
use crate::ask::question::{planned, Question};
use prob_core::{Error, Real, Result};
use prob_models::meet::Meeting;

pub const HELP: &str = "\
Each person comes at a uniformly random time in their window. With clock times, waits are minutes.

Example: two friends come between noon and one, and each waits a quarter of an hour.
  $ prob ask meet 12:00..13:00 12:00..13:00 --wait 15
  probability  0.4375  (43.75%, 7/16)";

#[derive(clap::Args)]
pub struct Options {
    /// When the first person may come, as 0..60 or 12:00..13:00
    #[arg(value_name = "A..B", value_parser = window, allow_hyphen_values = true)]
    first: Window,
    /// When the second may
    #[arg(value_name = "C..D", value_parser = window, allow_hyphen_values = true)]
    second: Window,
    /// How long each waits, or how long the first and the second do
    #[arg(long, value_name = "W[,W2]", value_parser = waits, allow_hyphen_values = true)]
    wait: [Real; 2],
}

#[derive(Clone)]
struct Window {
    ends: [Real; 2],
    on_clock: bool,
    in_words: String,
}

/// `H:MM` or `H:MM:SS`, in minutes.
fn clock_time(text: &str) -> Option<Real> {
    let part = |text: &str, digits: std::ops::RangeInclusive<usize>| {
        let is_plain =
            digits.contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_digit());
        text.parse::<i64>().ok().filter(|_| is_plain)
    };
    let sixtieths = |text: &str| part(text, 2..=2).filter(|&count| count < 60);
    let (hours, rest) = text.split_once(':')?;
    let (minutes, seconds) = rest.split_once(':').unwrap_or((rest, "00"));
    let minutes = part(hours, 1..=4)? * 60 + sixtieths(minutes)?;
    Some(Real::fraction(minutes * 60 + sixtieths(seconds)?, 60))
}

fn window(text: &str) -> Result<Window> {
    let ends = text.split_once("..").filter(|_| !text.contains("..."));
    let (start, end) =
        ends.ok_or_else(|| Error::invalid("a window looks like 0..60 or 12:00..13:00"))?;
    let (start, end, on_clock) = (start.trim(), end.trim(), text.contains(':'));
    let time = |text: &str| match on_clock {
        true => clock_time(text)
            .ok_or_else(|| Error::invalid("clock times look like 9:05 or 13:30:15, at both ends")),
        false => real(text),
    };
    let ends = [time(start)?, time(end)?];
    if ends[1] < ends[0] {
        let hint = if on_clock { "; past midnight, write 25:00 for 1:00" } else { "" };
        return Err(Error::invalid(format!("a window cannot end before it starts{hint}")));
    }
    Ok(Window { ends, on_clock, in_words: format!("between {start} and {end}") })
}

fn waits(text: &str) -> Result<[Real; 2]> {
    let (first, second) = text.split_once(',').unwrap_or((text, text));
    if second.contains(',') {
        return Err(Error::invalid("give one wait, or one for each of the two people"));
    }
    Ok([real(first)?, real(second)?])
}

impl Options {
    pub fn question(self) -> Result<Question> {
        if self.first.on_clock != self.second.on_clock {
            return Err(Error::invalid("give both windows as clock times, or neither"));
        }
        let [first, second] = self.wait.each_ref().map(|wait| {
            let unit = if *wait == Real::fraction(1, 1) { " minute" } else { " minutes" };
            spelled(wait) + if self.first.on_clock { unit } else { "" }
        });
        let reading = format!(
            "The chance of meeting, if one comes {} and waits {first}, and the other comes {} and waits {second}.",
            self.first.in_words, self.second.in_words
        );
        let meeting = Meeting { windows: [self.first.ends, self.second.ends], waits: self.wait };
        Ok(Question::new(reading, planned(meeting)).measuring(
            "chance of meeting",
            "mean",
            "chance",
        ))
    }
}
