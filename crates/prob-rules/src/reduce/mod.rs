//! Rewrites a program so that it has fewer and smaller states, once its input is known.
//!
//! Each pass takes the typed form to the typed form, and changes no answer and no error of a run that
//! can happen. None moves an instruction, so a place means the same before and after. `tests.rs` shows
//! what each does to a small program.

mod bags;
mod clocks;
mod constants;
mod copies;
mod counters;
mod draft;
mod ranges;
mod survey;
#[cfg(test)]
mod tests;
mod unused;

pub use clocks::{not_powered, Clock, LONG_LOOP};
pub use draft::{Counter, Mode, Modes};
pub use survey::Survey;

use crate::explanation::Remark;
use crate::typed::Code;
use crate::value::Value;
use crate::Game;
use draft::Draft;
use prob_core::Result;

type Pass = fn(&mut Draft);

const PASSES: [Pass; 7] = [
    unused::drop_the_past,
    constants::fold,
    unused::drop_the_unread,
    counters::take_out,
    bags::sort,
    copies::skip,
    clocks::mark,
];

/// A program from its first fork on.
pub struct Reduced {
    pub code: Code,
    /// Their values at the start.
    pub slots: Vec<Value>,
    pub counters: Vec<Counter>,
    pub exchangeable: Vec<bags::Exchangeable>,
    pub clocks: Vec<Clock>,
    pub remarks: Vec<Remark>,
    pub ranges: ranges::RangePlan,
}

impl Reduced {
    pub fn of(game: &Game, modes: &Modes) -> Result<Self> {
        let mut draft = Draft::new(game, modes)?;
        PASSES.iter().for_each(|pass| pass(&mut draft));
        let (code, ranges) = (draft.code(), ranges::plan(&draft));
        let Draft { machine, counters, exchangeable, clocks, remarks, .. } = draft;
        Ok(Reduced { code, slots: machine.slots, counters, exchangeable, clocks, remarks, ranges })
    }
}
