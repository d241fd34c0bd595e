//! `prob ask urn`.

use crate::ask::answer::{Answer, Labels, Value};
use crate::ask::arguments::{counted, listed, positive};
use crate::ask::question::Question;
use prob::models::urn;
use prob_core::Result;

pub const HELP: &str = "\
Example: of 20 red, 10 green and 8 blue balls, how likely is red to run out first?
  $ prob ask urn 20 10 8
  1 (20 balls)  0.145363409   14.54%  58/399";

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Options {
    /// The number of balls of each colour
    #[arg(value_name = "COUNT", value_parser = positive, required = true)]
    counts: Vec<u64>,
}

impl Options {
    fn answer<T: Into<Value>>(&self, chances: Vec<T>) -> Answer {
        let notes = self.counts.iter().map(|&count| counted(count, "ball")).collect();
        Answer::default().with_table("colour", Labels::Positions(notes), chances)
    }
}

impl Question for Options {
    fn reading(&self) -> String {
        let counts = listed(&self.counts, "and");
        format!("Drawing at random from colours of {counts} balls: the chance that each runs out first.")
    }

    fn floats(&self) -> Result<Answer> {
        Ok(self.answer(urn::chances(&self.counts)?))
    }

    fn fractions(&self) -> Result<Answer> {
        Ok(self.answer(urn::exact_chances(&self.counts)?))
    }

    fn is_small(&self) -> bool {
        self.counts.len() <= 7
    }
}
