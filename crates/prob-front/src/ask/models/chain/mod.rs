//! `prob ask chain`.
//!
//! A file's way to a walk: [`brackets`] or [`margins`] makes a plain table of what a program printed,
//! [`cells`] splits it, [`rows`] reads it as moves or [`matrix`] as a matrix, each into a [`graph`],
//! and [`file`] decides between the two. Wherever a guess could be wrong, it is refused or noted.

mod brackets;
mod cells;
mod file;
mod graph;
mod header;
mod margins;
mod matrix;
mod names;
mod preamble;
mod rows;
mod shape;

use crate::ask::arguments::whole;
use crate::ask::question::Question;
use graph::Graph;
use prob_core::budget::Budget;
use prob_core::{Error, ErrorKind, Result};
use prob_models::chain::Moment;
use prob_models::{Answer, Key, Request};
use prob_report::{counted, quoted, Captions};
use std::io::Read;
use std::path::{Path, PathBuf};

pub const HELP: &str = "\
Each row of FILE is from,to,probability, as a spreadsheet saves it. A state with no rows absorbs.
Under a header, a column called cost or reward is added up. FILE may be a transition matrix instead,
with a row for each state's moves. To have a chain built from its rules, see `prob run`.

Example: from deuce, who takes the game if the server wins 60% of points?
  $ printf 'deuce,in,.6\\ndeuce,out,.4\\nin,won,.6\\nin,deuce,.4\\nout,deuce,.6\\nout,lost,.4' | prob ask chain -
  won    0.692307692   69.23%  9/13";

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Options {
    /// Rows of from,to,probability, or a transition matrix; - for stdin
    file: PathBuf,
    /// The state to start in [default: the first row's]
    #[arg(long, value_name = "STATE", allow_hyphen_values = true)]
    from: Option<String>,
    /// Stop at this state, and give the steps until it is first reached
    #[arg(long, value_name = "STATE", allow_hyphen_values = true, conflicts_with = "long_run")]
    to: Option<String>,
    /// Give the chance of being in each state after this many steps, and their cost
    #[arg(long, value_name = "N", value_parser = whole)]
    steps: Option<u64>,
    /// Give the share of the time that is spent in each state in the long run
    #[arg(long, conflicts_with = "steps")]
    long_run: bool,
    /// Read FILE as a matrix, even if it makes sense as moves
    #[arg(long)]
    matrix: bool,
}

/// Gives the bytes of a file.
pub type Opener<'a> = &'a dyn Fn(&Path) -> Result<Box<dyn Read + 'a>>;

impl Options {
    pub fn question(self, open: Opener) -> Result<Question> {
        let place =
            if self.file == Path::new("-") { "stdin".into() } else { format!("{:?}", self.file) };
        let source = open(&self.file)?;
        let mut graph = file::read(source, self.matrix).map_err(|error| error.within(&place))?;
        let state = |option: &str, name: &Option<String>| {
            let Some(name) = name.as_deref() else { return Ok(None) };
            let name = names::composed(name.trim().into());
            let missing =
                || Error::invalid(format!("{option}: {place} has no state {}", quoted(&name)));
            graph.names.iter().position(|own| *own == name).map(Some).ok_or_else(missing)
        };
        let (start, goal) = (state("--from", &self.from)?, state("--to", &self.to)?);
        graph.journey.goal = goal;
        graph.journey.walk.start = start.unwrap_or(0);
        graph.journey.walk.moment = match self.steps {
            Some(steps) => Moment::After(steps),
            None if self.long_run => Moment::LongRun,
            None => Moment::End,
        };
        let listed = graph.journey.listed_states().map(|state| graph.names[state].clone());
        let (reading, captions) = (graph.reading(), Captions::Names(listed.collect()));
        let notes = graph.notes.iter().map(|note| format!("{place}: {note}")).collect();
        let (has_goal, moment) = (goal.is_some(), graph.journey.walk.moment);
        let question = Question::new(reading, Box::new(move |request| graph.solve(request)))
            .measuring("chance of getting there", "mean steps", "chance");
        let advise = move |answer: &Answer| advice(answer, has_goal, moment);
        Ok(Question { notes, advice: Some(Box::new(advise)), ..question.by("state", captions) })
    }
}

impl Graph {
    fn reading(&self) -> String {
        let walk = &self.journey.walk;
        let moves: usize =
            (0..self.names.len()).map(|state| walk.possible_moves(state).count()).sum();
        let (states, moves) =
            (counted(self.names.len() as u64, "state"), counted(moves as u64, "move"));
        let chain = match self.is_matrix {
            true => format!("A transition matrix of {states} and {moves}"),
            false => format!("A list of {moves} among {states}"),
        };
        let cost = if walk.costs.is_empty() { "" } else { " and their cost" };
        let table = match walk.moment {
            Moment::End if self.journey.goal.is_some() => "where it ends".into(),
            Moment::End => "where".into(),
            Moment::After(steps) => format!("where it is after {}", counted(steps, "step")),
            Moment::LongRun => "its share of the time in each state in the long run".into(),
        };
        let start = quoted(&self.names[walk.start]);
        let end = match self.journey.goal {
            None => "ends".into(),
            Some(goal) if goal == walk.start => "first returns there".into(),
            Some(goal) => format!("first reaches {}", quoted(&self.names[goal])),
        };
        let stop = match (self.journey.goal, walk.moment) {
            (Some(_), Moment::After(_)) => " if it stops there",
            _ => "",
        };
        format!(
            "{chain}, starting from {start}: the steps until it {end}{cost}, and {table}{stop}."
        )
    }

    fn solve(&self, request: Request) -> Result<Answer> {
        let answer = prob_models::answer(&self.journey, request)?;
        if !has_cost_of_steps(&answer, self.journey.walk.moment) {
            return Ok(answer);
        }
        // The rest of the answer is worth having without it, so it leaves time to print that.
        let half = Budget { seconds: Budget::left().seconds / 2.0, ..Budget::left() };
        match half.apply(|| self.journey.cost_of_steps(request)) {
            Err(error) if error.kind() == ErrorKind::Limit => Ok(answer),
            cost => Ok(answer.and(cost?)),
        }
    }
}

fn has_cost_of_steps(answer: &Answer, moment: Moment) -> bool {
    answer.summary.iter().any(|(key, _)| *key == Key::Cost) && matches!(moment, Moment::After(_))
}

fn advice(answer: &Answer, has_goal: bool, moment: Moment) -> Vec<String> {
    let (is_endless, mut notes) = (answer.summary.contains(&(Key::Mean, None)), Vec::new());
    if is_endless && has_goal {
        notes.push("it may never get there, so the mean is infinite".into());
    } else if is_endless && moment == Moment::End {
        notes.push("this chain can go on for ever; --long-run gives the share of its time in each state, and --to the steps until one".into());
    }
    if has_cost_of_steps(answer, moment) && answer.get(Key::CostOfSteps).is_none() {
        notes.push("the cost of these steps is left out, as it is past the budget or what floats can vouch for".into());
    }
    notes
}
