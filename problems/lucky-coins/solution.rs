//! The format.

use super::survival_sum;
use prob_core::judge::{Answers, Cases, Field, Layout, Notation, Problem, Reader};
use prob_core::{Real, Result};
use std::fmt;

const LARGEST: i64 = 1_000_000_000_000_000_000;
pub const KINDS: Field<i64> = Field { name: "k", judge: 1..=10, ours: 1..=1000 };
/// The judge's limit also holds for all kinds together.
pub const COUNT: Field<i64> = Field { name: "count", judge: 1..=1_000_000, ours: 1..=LARGEST };
pub const HEADS: Field<Real> = Field {
    name: "p",
    judge: Real::fraction(4, 10)..=Real::fraction(6, 10),
    ours: Real::fraction(0, 1)..=Real::fraction(9999, 10_000),
};

#[derive(Clone)]
pub struct Kind {
    pub count: u64,
    /// The chance of one coin to stay for another round.
    pub heads: Real,
}

pub struct Purse(pub Vec<Kind>);

impl Purse {
    pub fn coins(&self) -> f64 {
        self.0.iter().map(|kind| kind.count as f64).sum()
    }
}

pub struct Solution;

impl Problem for Solution {
    type Case = Purse;
    const NAME: &'static str = "lucky-coins";
    const CASES: Cases = Cases::Counted(Field { name: "T", judge: 1..=LARGEST, ours: 0..=LARGEST });
    const NOTATION: Notation = Notation::Fixed(6);

    fn read(input: &mut Reader) -> Result<Option<Purse>> {
        let kinds = (0..input.whole(&KINDS)?)
            .map(|_| Ok(Kind { count: input.whole(&COUNT)? as u64, heads: input.real(&HEADS)? }));
        let (purse, most) = (Purse(kinds.collect::<Result<_>>()?), *COUNT.judge.end());
        input.judge_rule(
            purse.coins() <= most as f64,
            format_args!("at most {most} coins in all"),
        )?;
        Ok(Some(purse))
    }

    fn solve(purse: &Purse) -> Result<Answers> {
        survival_sum::chances(&purse.0).map(Answers::Chances)
    }

    fn layout(_: &Purse) -> Layout {
        Layout::Row
    }
}

impl fmt::Display for Purse {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        writeln!(formatter, "{}", self.0.len())?;
        self.0.iter().try_for_each(|kind| writeln!(formatter, "{} {}", kind.count, kind.heads))
    }
}
