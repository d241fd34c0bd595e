//! What one request compares, for `ask` and `run` alike.
//!
//! A *design* is one question or game with one value for each name. Designs differ along at most two
//! *axes*: each swept name is one, and the rivals of `--vs` are another, which comes last. There is a
//! design for each way to take a value from every axis, and the last axis changes fastest.

mod notes;
pub mod settings;
pub mod values;

pub use notes::Notes;

use crate::failure::Failure;
use itertools::Itertools;
use prob_core::{Error, Result};
use prob_report::{quoted, shortened, Axis, Document};
use settings::{check_distinct, placed, Pair};
use values::{doubt, sweep, too_many, MOST_VALUES, SPELLINGS};

/// What `--help` says of it.
pub const HEADING: &str = "Comparing";
const MOST_AXES: usize = 2;
/// Of a value in a message.
const VALUE_WIDTH: usize = 40;

#[derive(Default)]
pub struct Comparison {
    /// The names that have one value.
    pub fixed: Vec<Pair>,
    pub axes: Vec<Axis>,
    /// Notes on values that may have been meant otherwise.
    doubts: Vec<String>,
}

pub struct Design<'a> {
    /// Among all, from 0.
    pub number: usize,
    /// Which rival it is of, where 0 is the first design.
    pub rival: usize,
    /// Each swept name with its value.
    pub swept: Vec<(&'a str, &'a str)>,
    /// What tells it from the others.
    pub name: String,
    /// What stands before its errors.
    pub context: Option<String>,
}

impl Comparison {
    /// That of the values of `--set`.
    pub fn of(settings: &[Pair]) -> Result<Comparison> {
        check_distinct(settings)?;
        let mut comparison = Comparison::default();
        for (name, value) in settings {
            match sweep(value).map_err(|error| placed(error, name, value))? {
                Some(values) => comparison.add(Axis::swept(name.clone(), values))?,
                None => comparison.fixed.push((name.clone(), value.clone())),
            }
            comparison.doubts.extend(doubt(value));
        }
        Ok(comparison)
    }

    /// Adds the axis of the rivals, whose first name is that of the first design.
    pub fn add_rivals(&mut self, names: Vec<String>) -> Result<()> {
        match names.len() {
            1 => Ok(()),
            _ if names[1..].contains(&String::new()) => Err(Error::invalid("--vs needs a rival")),
            _ => self.add(Axis::of_rivals(names)),
        }
    }

    fn add(&mut self, axis: Axis) -> Result<()> {
        self.axes.push(axis);
        if self.axes.len() > MOST_AXES {
            let cause = "at most two things can vary: two swept names, or one and --vs";
            return Err(Error::invalid(cause));
        }
        if self.is_sweep() && self.count() > MOST_VALUES {
            return Err(too_many());
        }
        Ok(())
    }

    pub fn swept(&self) -> impl Iterator<Item = &Axis> {
        self.axes.iter().filter(|axis| !axis.is_of_rivals())
    }

    pub fn is_sweep(&self) -> bool {
        self.swept().next().is_some()
    }

    /// Whether there is nothing to compare.
    pub fn is_lone(&self) -> bool {
        self.axes.is_empty()
    }

    /// Refuses the values of a rival if they have a part in a sweep.
    pub fn check_rival(&self, pairs: &[Pair]) -> Result<()> {
        for (name, _) in pairs {
            if self.swept().any(|axis| axis.name == *name) {
                let cause = "is swept, so a rival cannot give it a value";
                return Err(Error::invalid(format!("{} {cause}", quoted(name))));
            }
        }
        Ok(())
    }

    fn count(&self) -> usize {
        self.axes.iter().map(|axis| axis.values.len()).product()
    }

    /// Which value of each axis the design with this number has.
    fn positions(&self, number: usize) -> Vec<usize> {
        Axis::positions(&self.axes, number)
    }

    pub fn designs(&self) -> impl Iterator<Item = Design<'_>> {
        (0..self.count()).map(|number| self.design(number))
    }

    fn design(&self, number: usize) -> Design<'_> {
        let (mut rival, mut swept, mut names, mut context) =
            (0, Vec::new(), Vec::new(), Vec::new());
        for (axis, position) in self.axes.iter().zip(self.positions(number)) {
            let value = &axis.values[position];
            if axis.is_of_rivals() {
                rival = position;
                names.push(value.name().to_owned());
                context.splice(..0, (rival > 0).then(|| rival_context(value.name())));
            } else {
                swept.push((axis.name.as_str(), value.text.as_str()));
                names.push(format!("{} = {}", axis.name, value.name()));
                let joint = if context.is_empty() { "with" } else { "and" };
                context.push(format!(
                    "{joint} {} = {}",
                    axis.name,
                    shortened(value.name(), VALUE_WIDTH)
                ));
            }
        }
        let context = (!context.is_empty()).then(|| context.join(" "));
        Design { number, rival, swept, name: names.join(", "), context }
    }

    /// One that is ready for a case of each design.
    pub fn document(&self) -> Document {
        if !self.is_sweep() {
            return Document::default();
        }
        let mut document = Document::sweep(self.axes.clone());
        let fixed = self.fixed.iter().map(|(name, value)| format!("{name} = {value}")).join(", ");
        document.caption = (!fixed.is_empty()).then(|| format!("With {fixed}."));
        document
    }

    /// A failure of the `design`, after its values. One that was misread may be its cause.
    pub fn placed(&self, failure: Failure, design: &Design) -> Failure {
        let has_stray_list = failure.error.to_string().contains("found a list");
        let is_list = |value: &str| value.starts_with('[') || value.contains(" to ");
        let list = self.fixed.iter().find(|(_, value)| has_stray_list && is_list(value));
        let list = list.map(|(name, _)| format!("{name} is set to one list ({SPELLINGS})"));
        let context = self.doubts.iter().chain(&list).chain(&design.context).join(": ");
        failure.within((!context.is_empty()).then_some(context))
    }
}

/// What stands before the errors of a rival.
pub fn rival_context(word: &str) -> String {
    format!("--vs {}", quoted(word))
}
