//! `prob ask deck`.

use crate::ask::arguments::{positive, whole};
use crate::ask::question::{planned, Question};
use prob_core::{Error, Result};
use prob_models::deck::{Deck, Group};
use prob_report::{counted, listed, shortened, Stretch};

pub const HELP: &str = "\
WANT is 2 (exactly), 2+ or 2..4, and 1+ if it is left out. No card is in two groups. The probability
is that every want holds, and the table is the number drawn of the first group. For mulligans or
for one card or another, see `prob run`.

Example: in 7 cards of 60, how likely are 2 to 4 of 24 lands, with one of 4 bolts?
  $ prob ask deck 60 --draw 7 lands=24:2..4 bolt=4
  probability  0.305730866  (30.57%, 14759422/48275865)";

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Options {
    /// The number of cards in the deck
    #[arg(value_parser = positive)]
    size: u64,
    /// How many are drawn
    #[arg(long, value_name = "N", value_parser = whole)]
    draw: u64,
    /// Cards that count as alike, and how many of them are wanted, such as lands=24:2..4
    #[arg(value_name = "[NAME=]COUNT[:WANT]", value_parser = cards, required = true)]
    groups: Vec<Cards>,
}

#[derive(Clone)]
struct Cards {
    name: Option<String>,
    count: u64,
    least: u64,
    most: Option<u64>,
}

fn cards(text: &str) -> Result<Cards> {
    let (name, rest) = text.rsplit_once('=').unwrap_or(("", text));
    let (count, want) = rest.split_once(':').unwrap_or((rest, "1+"));
    let misspelt = || Error::invalid("a group looks like 4, 4:2, 4:2+ or lands=24:2..4");
    let number = |text: &str| whole(text).map_err(|_| misspelt());
    let (least, most) = match (want.trim().strip_suffix('+'), want.split_once("..")) {
        (Some(least), _) => (number(least)?, None),
        (_, Some((least, most))) => (number(least)?, Some(number(most)?)),
        _ => (number(want)?, Some(number(want)?)),
    };
    // In `4:>=2`, what comes before the `=` is no name.
    if name.trim_end().ends_with(['<', '>', ':', '!']) {
        return Err(misspelt());
    }
    if most.is_some_and(|most| most < least) {
        return Err(Error::invalid("a range goes from the fewest to the most, as in 2..4"));
    }
    let name = Some(shortened(name.trim(), 40)).filter(|name| !name.is_empty());
    Ok(Cards { name, count: number(count)?, least, most })
}

impl Cards {
    fn in_words(&self) -> String {
        let want = match self.most {
            None => format!("at least {}", self.least),
            Some(most) if most == self.least => format!("exactly {most}"),
            Some(most) => format!("{} to {most}", self.least),
        };
        match &self.name {
            Some(name) => format!("{want} of {} ({name})", self.count),
            None => format!("{want} of {}", self.count),
        }
    }
}

impl Options {
    pub fn question(self) -> Question {
        let wants = listed(self.groups.iter().map(Cards::in_words), "and");
        let which = if self.groups.len() > 1 { " of the first group" } else { "" };
        let (hand, size) = (counted(self.draw, "card"), self.size);
        let reading = format!(
            "{hand} from a deck of {size}: the chance of {wants}, and how many{which} come."
        );
        let group = |cards: &Cards| Group {
            count: cards.count,
            wanted: cards.least..=cards.most.unwrap_or(u64::MAX),
        };
        let deck = Deck { size, draws: self.draw, groups: self.groups.iter().map(group).collect() };
        let Cards { name, least, most, .. } = &self.groups[0];
        Question {
            heading: name.clone().unwrap_or("drawn".into()),
            marked: Some(Stretch {
                first: Some(*least as i64),
                last: most.map(|most| most as i64),
            }),
            ..Question::new(reading, planned(deck)).measuring(
                "chance of the hand",
                "mean drawn",
                "chance",
            )
        }
    }
}
