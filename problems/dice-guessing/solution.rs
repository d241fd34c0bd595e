//! The format.

use super::correlation;
use prob_core::judge::{Answers, Cases, Field, Layout, Notation, Problem, Reader};
use prob_core::Result;
use std::fmt;

pub const SIDES: u8 = 6;
pub const PLAYERS: Field<i64> = Field { name: "N", judge: 1..=10, ours: 1..=300 };
pub const LENGTH: Field<i64> = Field { name: "L", judge: 1..=10, ours: 1..=300 };
const ROLL: Field<i64> = Field { name: "a roll", judge: 1..=SIDES as i64, ours: 1..=SIDES as i64 };
const LARGEST: i64 = 1_000_000_000_000_000_000;

/// Different sequences of one length, with faces numbered from 0.
pub struct Guesses(pub Vec<Vec<u8>>);

pub struct Solution;

impl Problem for Solution {
    type Case = Guesses;
    const NAME: &'static str = "dice-guessing";
    const CASES: Cases = Cases::Counted(Field { name: "T", judge: 1..=LARGEST, ours: 0..=LARGEST });
    const NOTATION: Notation = Notation::Fixed(6);

    fn read(input: &mut Reader) -> Result<Option<Guesses>> {
        let (players, length) = (input.whole(&PLAYERS)? as usize, input.whole(&LENGTH)? as usize);
        let mut rows: Vec<Vec<u8>> = Vec::with_capacity(players);
        for number in 1..=players {
            let mut row = vec![0; length];
            for face in &mut row {
                *face = input.whole(&ROLL)? as u8 - 1;
            }
            if let Some(same) = rows.iter().position(|earlier| *earlier == row) {
                return Err(input.error(format_args!(
                    "the rows must differ, found row {number} equal to row {}",
                    same + 1
                )));
            }
            rows.push(row);
        }
        Ok(Some(Guesses(rows)))
    }

    fn solve(guesses: &Guesses) -> Result<Answers> {
        correlation::chances(&guesses.0).map(Answers::Chances)
    }

    fn layout(_: &Guesses) -> Layout {
        Layout::Row
    }
}

impl fmt::Display for Guesses {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        writeln!(formatter, "{} {}", self.0.len(), self.0.first().map_or(0, Vec::len))?;
        self.0.iter().try_for_each(|row| {
            let faces: Vec<String> = row.iter().map(|face| (face + 1).to_string()).collect();
            writeln!(formatter, "{}", faces.join(" "))
        })
    }
}
