//! `prob ask streak`.

use crate::ask::arguments::{positive, typed_chance, whole, Typed};
use crate::ask::question::Question;
use prob_models::streak::{Streak, Wait};
use prob_models::{answer, Request};
use prob_report::counted;

pub const HELP: &str = "\
Example: how likely are 5 heads in a row somewhere in 20 flips?
  $ prob ask streak --chance 1/2 --run 5 --trials 20
  probability  0.249870300  (24.99%, 32751/131072)
  mean         62";

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Options {
    /// The chance of a success in each trial
    #[arg(long, value_name = "P", value_parser = typed_chance)]
    chance: Typed,
    /// How many successes must come in a row
    #[arg(long, value_name = "N", value_parser = positive)]
    run: u64,
    /// Also give the chance of the run within this many trials
    #[arg(long, value_name = "M", value_parser = whole)]
    trials: Option<u64>,
}

impl Options {
    pub fn question(self) -> Question {
        let Options { chance: Typed { value: chance, text }, run, trials } = self;
        let mut reading =
            format!("Trials until a run of {run}, each succeeding with chance {text}");
        if let Some(trials) = trials {
            reading += &format!(", and the chance of one within {}", counted(trials, "trial"));
        }
        let streak = trials.map(|trials| Streak { chance: chance.clone(), run, trials });
        let wait = Wait { chance, run };
        // The two parts are planned apart, as one may be exact where the other is out of reach.
        let solve = move |request: Request| match &streak {
            Some(streak) => Ok(answer(streak, request)?.and(answer(&wait, request)?)),
            None => answer(&wait, request),
        };
        Question::new(reading + ".", Box::new(solve)).measuring(
            "chance of the run",
            "mean trials",
            "chance",
        )
    }
}
