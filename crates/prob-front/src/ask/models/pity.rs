//! `prob ask pity`.

use crate::ask::arguments::{fraction, positive, real, typed_chance, whole, whole_in, Typed};
use crate::ask::question::{planned, Question};
use num_traits::{One, Zero};
use prob_core::exact::BigRational;
use prob_core::{Real, Result};
use prob_models::pity::Banner;
use prob_report::{counted, Captions, Stretch};

pub const HELP: &str = "\
The chance is --base up to pull K-1, base + step at pull K = --soft, and one step more each pull
after. It is 1 at --hard, and starts again after a success. For a game's other rules, see `prob run`.

Example: how likely is a success within 80 pulls?
  $ prob ask pity --base 0.6% --soft 74 --step 6% --hard 90 --pulls 80
  probability  0.918450605  (91.85%)";

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Options {
    /// The chance of a success before any pity
    #[arg(long, value_name = "P", value_parser = typed_chance)]
    base: Typed,
    /// The first pull with a raised chance
    #[arg(long, value_name = "K", value_parser = positive, requires = "step")]
    soft: Option<u64>,
    /// How much the chance rises with each pull from --soft on
    #[arg(long, value_name = "P", value_parser = typed_chance, requires = "soft")]
    step: Option<Typed>,
    /// The pull that always succeeds
    #[arg(long, value_name = "K", value_parser = positive)]
    hard: Option<u64>,
    /// The chance that a success is the wanted item, or odds such as 50/50; after a miss, the next one is
    #[arg(long, value_name = "P", value_parser = featured)]
    featured: Option<Featured>,
    /// A miss guarantees nothing
    #[arg(long, requires = "featured", conflicts_with = "guaranteed")]
    no_guarantee: bool,
    /// Every Nth pull from now gives one more copy
    #[arg(long, value_name = "N", value_parser = positive)]
    spark: Option<u64>,
    /// How many of the item are wanted
    #[arg(long, value_name = "C", value_parser = |text: &str| whole_in(text, 1..=10_000), default_value = "1")]
    copies: u64,
    /// Pulls made since the last success
    #[arg(long, value_name = "N", value_parser = whole, default_value = "0")]
    since: u64,
    /// The last success was a miss, so the next is the wanted item
    #[arg(long)]
    guaranteed: bool,
    /// Also give the chance of being done within this many pulls
    #[arg(long, value_name = "M", value_parser = whole)]
    pulls: Option<u64>,
}

#[derive(Clone)]
struct Featured {
    chance: BigRational,
    in_words: String,
    note: Option<String>,
}

/// Two parts that sum to 100 are odds if the first is no smaller, as no other chance looks so.
fn featured(text: &str) -> Result<Featured> {
    let hundred = BigRational::from_integer(100.into());
    let part =
        |text: &str| fraction(&real(text).ok()?).ok().filter(|part| *part >= BigRational::zero());
    let parts =
        text.split_once('/').and_then(|(first, second)| Some((part(first)?, part(second)?)));
    let (text, percent) = (text.trim(), text.split('/').next().unwrap_or_default().trim());
    let note = match parts.filter(|(first, second)| first + second == hundred) {
        Some((first, second)) if first >= second => {
            let in_words = format!("{text} ({percent}%)");
            return Ok(Featured { chance: first / hundred, in_words, note: None });
        }
        Some((first, _)) if !first.is_zero() => Some(format!(
            "--featured {text} is read as a fraction; for those odds, write {percent}%"
        )),
        _ => None,
    };
    let Typed { value, text } = typed_chance(text)?;
    Ok(Featured { chance: fraction(&value)?, in_words: text, note })
}

impl Options {
    pub fn question(self) -> Result<Question> {
        let featured = self.featured.as_ref();
        let banner = Banner {
            base: fraction(&self.base.value)?,
            soft: self.soft.unwrap_or(1),
            step: fraction(self.step.as_ref().map_or(&Real::fraction(0, 1), |step| &step.value))?,
            hard: self.hard,
            featured: featured.map_or(BigRational::one(), |featured| featured.chance.clone()),
            has_guarantee: !self.no_guarantee,
            spark: self.spark,
            copies: self.copies,
            since: self.since,
            guaranteed: self.guaranteed,
            pulls: self.pulls,
        };
        let mut question = Question::new(self.reading(), planned(banner))
            .by("pulls", Captions::Totals)
            .measuring("chance of being done", "mean pulls", "chance");
        question.marked = self.pulls.map(|pulls| Stretch { first: None, last: Some(pulls as i64) });
        question.notes.extend(featured.and_then(|featured| featured.note.clone()));
        question.notes.extend(self.pointless_pity());
        Ok(question)
    }

    /// A pity that is hardly ever reached suggests that the base chance lacks its `%`.
    fn pointless_pity(&self) -> Option<String> {
        const HARDLY_EVER: f64 = 1e-6;
        let first = [self.soft, self.hard].into_iter().flatten().min().or(self.spark)?;
        let Typed { value, text } = &self.base;
        let reaching = (1.0 - value.to_f64()).powf((first - 1) as f64);
        (reaching < HARDLY_EVER).then(|| {
            let guess = if text.contains(['%', '/']) { String::new() } else { format!(": is {text}% meant?") };
            format!("at a base chance of {text}, pull {first} is hardly ever reached without a success{guess}")
        })
    }

    fn reading(&self) -> String {
        let goal = match (self.copies, &self.featured) {
            (1, None) => "a success".into(),
            (1, Some(_)) => "the wanted item".into(),
            (copies, None) => format!("{copies} successes"),
            (copies, Some(_)) => format!("{copies} of the wanted item"),
        };
        let mut text = format!("Pulls until {goal}, at a chance of {}", self.base.text);
        if let (Some(soft), Some(step)) = (self.soft, &self.step) {
            text += &format!(", rising by {} a pull from pull {soft}", step.text);
        }
        if let Some(hard) = self.hard {
            text += &format!(", certain at pull {hard}");
        }
        if let Some(featured) = &self.featured {
            let miss =
                if self.no_guarantee { "even after a miss" } else { "and always after a miss" };
            text += &format!("; a success is the item with chance {}, {miss}", featured.in_words);
        }
        if let Some(spark) = self.spark {
            text += &format!("; one more comes with every {}", counted(spark, "pull"));
        }
        if self.since > 0 || self.guaranteed {
            let last = if self.guaranteed { "a miss" } else { "the last success" };
            text += &format!("; starting {} after {last}", counted(self.since, "pull"));
        }
        if let Some(pulls) = self.pulls {
            text += &format!("; and the chance of being done within {pulls}");
        }
        text + "."
    }
}
