//! `prob ask damage`.

use crate::ask::arguments::{positive, whole};
use crate::ask::question::{planned, Question};
use itertools::Itertools;
use prob_core::{Error, Result};
use prob_models::damage::{Board, Volley};
use prob_report::{counted, listed, Captions};

pub const HELP: &str = "\
Each hit takes 1 health from a living target, all of them equally likely.

Example: do 10 missiles clear minions of health 4, 3 and 2 beside a hero of 30?
  $ prob ask damage --hits 10 30 4 3 2 --kill 2,3,4
  probability  0.103070797  (10.31%, 410357/3981312)";

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Options {
    /// The number of hits
    #[arg(long, value_name = "H", value_parser = whole)]
    hits: u64,
    /// The health of each target
    #[arg(value_name = "HEALTH", value_parser = positive, required = true)]
    healths: Vec<u64>,
    /// Also give the chance that all of these targets die, counting from 1
    #[arg(long, value_name = "I,J,…", value_parser = positive, value_delimiter = ',')]
    kill: Vec<u64>,
}

impl Options {
    pub fn question(self) -> Result<Question> {
        let count = self.healths.len() as u64;
        if let Some(missing) = self.kill.iter().find(|&&target| target > count) {
            return Err(Error::invalid(format!("--kill names target {missing} of only {count}")));
        }
        if let Some(repeated) = self.kill.iter().duplicates().next() {
            return Err(Error::invalid(format!(
                "--kill names target {repeated} twice: it takes positions, not healths"
            )));
        }
        let positions = listed(&self.kill, "and");
        let asked = match self.kill.len() {
            0 => "the chance that each dies".into(),
            1 => format!("the chance that target {positions} dies, and that each does"),
            _ => format!("the chance that targets {positions} all die, and that each does"),
        };
        let (hits, healths) = (counted(self.hits, "random hit"), listed(&self.healths, "and"));
        let reading = format!("{hits} on targets of health {healths}: {asked}.");
        let captions = self.healths.iter().map(|health| format!("health {health}")).collect();
        let board = Board { healths: self.healths, hits: self.hits };
        let targets = self.kill.iter().map(|&target| target as usize - 1).collect();
        let volley = Volley { board, targets, each: true };
        let question =
            Question::new(reading, planned(volley)).by("target", Captions::Positions(captions));
        Ok(question.measuring("chance of the kill", "mean", "chance of dying"))
    }
}
