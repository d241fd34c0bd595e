//! The format, and the closed form for three colours in machine words.

use prob_core::judge::{Answers, Cases, Field, Layout, Notation, Problem, Reader};
use prob_core::{Error, Result};
use std::fmt;

pub const COLOURS: [Field<i64>; 3] = [balls("a"), balls("b"), balls("c")];
/// The cube of this still fits 64 bits, and bounds every numerator and denominator.
const MOST_BALLS_IN_WORDS: u64 = 2_600_000;

const fn balls(name: &'static str) -> Field<i64> {
    Field { name, judge: 1..=1000, ours: 1..=1_000_000_000_000_000_000 }
}

/// The number of balls of each colour.
pub struct Bag(pub [u64; 3]);

pub struct Solution;

impl Problem for Solution {
    type Case = Bag;
    const NAME: &'static str = "ball-gambling";
    const CASES: Cases = Cases::UntilEnd { judge_most: 40 };
    const NOTATION: Notation = Notation::Unrounded;

    fn read(input: &mut Reader) -> Result<Option<Bag>> {
        let mut count = |colour: usize| input.whole(&COLOURS[colour]).map(|count| count as u64);
        Ok(Some(Bag([count(0)?, count(1)?, count(2)?])))
    }

    fn solve(&Bag([a, b, c]): &Bag) -> Result<Answers> {
        if a + b + c > MOST_BALLS_IN_WORDS {
            return Err(Error::limit("more than 2600000 balls need big integers"));
        }
        let odds = [runs_out_first(a, b, c), runs_out_first(b, a, c), runs_out_first(c, a, b)];
        let reduced = odds
            .iter()
            .zip(gcds(odds))
            .map(|((top, bottom), common)| (top / common, bottom / common));
        Ok(Answers::Fractions(reduced.collect()))
    }

    fn layout(_: &Bag) -> Layout {
        Layout::Row
    }
}

/// The last ball is c's and then the last of the rest is b's, or the other way round.
fn runs_out_first(a: u64, b: u64, c: u64) -> (u64, u64) {
    (b * c * (2 * a + b + c), (a + b + c) * (a + b) * (a + c))
}

/// Stein's algorithm on pairs of positive numbers. They go in step, so that the processor works on
/// all three at once.
fn gcds(pairs: [(u64, u64); 3]) -> [u64; 3] {
    let mut odd = pairs.map(|(a, b)| (a >> a.trailing_zeros(), b >> b.trailing_zeros()));
    while odd.iter().fold(0, |gaps, (a, b)| gaps | a ^ b) != 0 {
        for (a, b) in &mut odd {
            let gap = a.abs_diff(*b).wrapping_shr((*a ^ *b).trailing_zeros());
            (*a, *b) = (if gap == 0 { *a } else { gap }, (*a).min(*b));
        }
    }
    [0, 1, 2].map(|i| odd[i].0 << (pairs[i].0 | pairs[i].1).trailing_zeros())
}

impl fmt::Display for Bag {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        writeln!(formatter, "{} {} {}", self.0[0], self.0[1], self.0[2])
    }
}
