//! `prob ask urn`.

use crate::ask::arguments::positive;
use crate::ask::question::{planned, Question};
use prob_models::urn::Urn;
use prob_report::{counted, listed, Captions};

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
    pub fn question(self) -> Question {
        let counts = listed(&self.counts, "and");
        let reading = format!("Drawing at random from colours of {counts} balls: the chance that each runs out first.");
        let balls = self.counts.iter().map(|&count| counted(count, "ball")).collect();
        let urn = Urn { counts: self.counts };
        let question =
            Question::new(reading, planned(urn)).by("colour", Captions::Positions(balls));
        question.measuring("chance", "mean", "chance of running out first")
    }
}
