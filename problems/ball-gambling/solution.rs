//! The format, and the closed form for three colours in machine words.

use prob_core::judge::{Answers, Cases, Field, Layout, Notation, Problem, Reader};
use prob_core::{Error, Result};
use std::fmt;
use std::num::NonZeroU64;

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
        Ok(Answers::Fractions(vec![
            runs_out_first(a, b, c),
            runs_out_first(b, a, c),
            runs_out_first(c, a, b),
        ]))
    }

    fn layout(_: &Bag) -> Layout {
        Layout::Row
    }
}

/// The last ball is c's and then the last of the rest is b's, or the other way round.
fn runs_out_first(a: u64, b: u64, c: u64) -> (u64, u64) {
    let (favourable, all) = (b * c * (2 * a + b + c), (a + b + c) * (a + b) * (a + c));
    let common = gcd(favourable, all);
    (favourable / common, all / common)
}

/// Stein's algorithm, for positive numbers.
fn gcd(a: u64, b: u64) -> u64 {
    let twos = (a | b).trailing_zeros();
    let (mut a, mut b) = (a >> a.trailing_zeros(), b >> b.trailing_zeros());
    while let Some(gap) = NonZeroU64::new(a.wrapping_sub(b)) {
        (a, b) = (a.abs_diff(b) >> gap.trailing_zeros(), a.min(b));
    }
    a << twos
}

impl fmt::Display for Bag {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        writeln!(formatter, "{} {} {}", self.0[0], self.0[1], self.0[2])
    }
}
