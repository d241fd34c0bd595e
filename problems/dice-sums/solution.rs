//! The format, and the default: prob-core's recurrence for fair dice.

use prob_core::judge::{Answers, Cases, Field, Layout, Notation, Problem, Reader};
use prob_core::{fair_dice, Result};
use std::fmt;

pub const SIDES: u32 = 6;
pub const DICE: Field<i64> =
    Field { name: "n", judge: 1..=11, ours: -1_000_000_000_000_000_000..=1_000_000 };

/// A throw of this many dice. Fewer than one have no table.
pub struct Throw(pub i64);

impl Throw {
    /// What `table` makes of the number of dice, if there are any.
    pub fn table<T>(&self, table: impl FnOnce(u32) -> Result<Vec<T>>) -> Result<Vec<T>> {
        if self.0 < 1 {
            return Ok(Vec::new());
        }
        table(self.0 as u32)
    }
}

pub struct Solution;

impl Problem for Solution {
    type Case = Throw;
    const NAME: &'static str = "dice-sums";
    const CASES: Cases = Cases::UntilEnd { judge_most: u64::MAX };
    const NOTATION: Notation = Notation::Exponential(6);

    fn read(input: &mut Reader) -> Result<Option<Throw>> {
        Ok(Some(Throw(input.whole(&DICE)?)))
    }

    fn solve(throw: &Throw) -> Result<Answers> {
        throw.table(|dice| fair_dice::chances(dice, SIDES)).map(Answers::Tails)
    }

    fn layout(throw: &Throw) -> Layout {
        Layout::Labelled(throw.0.max(0) as u64)
    }
}

impl fmt::Display for Throw {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        writeln!(formatter, "{}", self.0)
    }
}
