//! The submission: the judge's format, and the default algorithm.

use prob_core::judge::{Answers, Cases, Field, Layout, Notation, Problem, Reader};
use prob_core::{Error, Result};
use prob_models::urn::three_colours;
use std::fmt;

pub const COLOURS: [Field<i64>; 3] = [balls("a"), balls("b"), balls("c")];

const fn balls(name: &'static str) -> Field<i64> {
    Field { name, judge: 1..=1000, ours: 1..=1_000_000_000_000_000_000 }
}

/// An urn of three colours.
pub struct Bag {
    pub counts: [u64; 3],
}

pub struct Solution;

impl Problem for Solution {
    type Case = Bag;
    const NAME: &'static str = "ball-gambling";
    const CASES: Cases = Cases::UntilEnd { judge_most: 40 };
    const NOTATION: Notation = Notation::Unrounded;

    #[inline(always)]
    fn read(input: &mut Reader) -> Result<Option<Bag>> {
        let mut count = |colour: usize| input.whole(&COLOURS[colour]).map(|count| count as u64);
        Ok(Some(Bag { counts: [count(0)?, count(1)?, count(2)?] }))
    }

    #[inline(always)]
    fn solve(bag: &Bag) -> Result<Answers> {
        let chances = three_colours::chances(&bag.counts).map(Answers::Fractions);
        chances.ok_or_else(|| Error::limit("more than 2600000 balls need big integers"))
    }

    fn layout(_: &Bag) -> Layout {
        Layout::Row
    }
}

impl fmt::Display for Bag {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let [a, b, c] = self.counts;
        writeln!(formatter, "{a} {b} {c}")
    }
}
