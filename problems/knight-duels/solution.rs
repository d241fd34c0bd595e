//! The format.

use super::lattice_paths;
use prob_core::judge::{Answers, Cases, Field, Layout, Notation, Problem, Reader};
use prob_core::{Mod, Result};
use std::fmt;

pub const PRIME: u32 = 1_000_000_007;
pub const KNIGHTS: Field<i64> = Field { name: "N", judge: 1..=1000, ours: 1..=1_000_000 };
const DIRECTION: Field<i64> = Field { name: "a direction", judge: 0..=1, ours: 0..=1 };

pub struct Line {
    pub faces_right: Vec<bool>,
}

impl Line {
    /// The directions after the first knight's. The walls turn the first knight right and the last
    /// one left before either meets anyone.
    pub fn after_first(&self) -> Vec<bool> {
        let mut faces_right = self.faces_right[1..].to_vec();
        if let Some(last) = faces_right.last_mut() {
            *last = false;
        }
        faces_right
    }
}

pub struct Solution;

impl Problem for Solution {
    type Case = Line;
    const NAME: &'static str = "knight-duels";
    const CASES: Cases =
        Cases::Counted(Field { name: "T", judge: 1..=10, ours: 0..=1_000_000_000_000_000_000 });
    const NOTATION: Notation = Notation::Unrounded;

    fn read(input: &mut Reader) -> Result<Option<Line>> {
        let directions = (0..input.whole(&KNIGHTS)?).map(|_| Ok(input.whole(&DIRECTION)? == 1));
        Ok(Some(Line { faces_right: directions.collect::<Result<_>>()? }))
    }

    fn solve(line: &Line) -> Result<Answers> {
        Ok(Answers::Residues(vec![lattice_paths::chance::<Mod<PRIME>>(line)?.value()]))
    }

    fn layout(_: &Line) -> Layout {
        Layout::Numbered
    }
}

impl fmt::Display for Line {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let directions: Vec<&str> =
            self.faces_right.iter().map(|&right| if right { "1" } else { "0" }).collect();
        writeln!(formatter, "{}\n{}", directions.len(), directions.join(" "))
    }
}
