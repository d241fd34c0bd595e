//! `prob ask lottery`.

use crate::ask::arguments::{positive, real, spelled, whole};
use crate::ask::question::{planned, Question};
use prob_core::{Error, Real, Result};
use prob_models::lottery::{Group, Lottery};
use prob_report::{counted, listed, Captions};

pub const HELP: &str = "\
Each draw picks an entrant in proportion to weight, and a winner leaves. Weight 0 never wins.

Example: 2 prizes go to 3 entrants with 2 tickets each and 4 with 1. How likely is each to win?
  $ prob ask lottery --draws 2 2x3 1x4
  1 (weight 2 × 3)  0.388888889   38.89%  7/18";

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Options {
    /// How many entrants are drawn
    #[arg(long, value_name = "N", value_parser = whole)]
    draws: u64,
    /// An entrant's weight, or a group of entrants with the same weight, such as 2x11
    #[arg(value_name = "WEIGHT[xCOUNT]", value_parser = group, required = true)]
    groups: Vec<Group>,
}

fn group(text: &str) -> Result<Group> {
    let (weight, count) = text.split_once(['x', 'X', '×']).unwrap_or((text, "1"));
    let (weight, count) =
        (real(weight)?, positive(count).map_err(|error| error.within("the count"))?);
    if weight < Real::fraction(0, 1) {
        return Err(Error::invalid("a weight cannot be negative"));
    }
    Ok(Group { weight, count })
}

impl Options {
    pub fn question(self) -> Question {
        let in_words =
            |group: &Group| format!("{} of weight {}", group.count, spelled(&group.weight));
        let reading = format!(
            "{} without replacement from {}: the chance that a given member of each group is drawn.",
            counted(self.draws, "draw"),
            listed(self.groups.iter().map(in_words), "and")
        );
        let caption = |group: &Group| match group.count {
            1 => format!("weight {}", spelled(&group.weight)),
            count => format!("weight {} × {count}", spelled(&group.weight)),
        };
        let captions = Captions::Positions(self.groups.iter().map(caption).collect());
        let lottery = Lottery { groups: self.groups, draws: self.draws };
        let question = Question::new(reading, planned(lottery)).by("group", captions);
        question.measuring("chance", "mean", "chance of being drawn")
    }
}
