//! Games with no bound, which floats follow as far as they are likely.
//!
//! Every game is first explored whole. Only if that fails, by a draw with too many outcomes, by what
//! the `lookout` sees or by the budget, is it *cut*: a likely `part` is explored, and the runs that leave
//! it are given up. Each `round` doubles the part and solves it.
//!
//! The *doubt* is the chance that the cut could change. It bounds the error of every chance, so those
//! are proved once it is negligible. Nothing bounds what the cut is worth to a mean, which is taken
//! once it has *settled*: a round has made the doubt much smaller, and has not moved it.

mod lookout;
mod part;
mod round;
mod search;
mod settling;
mod trend;
mod words;

pub use lookout::{has_open_loop, Lookout};

use super::answers::Findings;
use super::{build, play, Detail};
use crate::explore::Unlisted;
use crate::Game;
use prob_core::budget::Budget;
use prob_core::{Error, ErrorKind, Result};
use round::Choices;
use search::{Answered, Search};

/// Why a game could not be explored whole.
#[derive(Clone, Copy, PartialEq)]
pub enum Excess {
    Draw(Unlisted),
    /// This slot seems to have no bound.
    Variable(usize),
    /// So many seconds may go into cutting.
    Budget(f64),
}

/// The answers of a game whose whole has met with this `refusal`.
pub fn find(game: &Game, detail: Detail, excess: Excess, refusal: Error) -> Result<Findings> {
    let whole_explanation = game.explanation.take();
    let search = || {
        build::explore(game, true, |explorer, _| Search::new(game, detail, excess).run(explorer))
    };
    let explored = if let Excess::Budget(seconds) = excess {
        let seconds = seconds.min(Budget::left().seconds);
        (Budget { seconds, ..Budget::left() }).apply(search).map_err(|error| {
            game.explanation.replace(whole_explanation);
            if error.kind() == ErrorKind::Limit {
                return refusal;
            }
            error
        })?
    } else {
        search()?
    };
    let Answered { mut found, choices, shown } = explored.graph;
    if let (Some(Choices { best, met, .. }), Detail::Strategy) = (choices, detail) {
        let mut strategy = play::strategy(&game.prelude.rules, explored.states, best, &met);
        shown.iter().for_each(|shown| strategy.keep_only(shown));
        found.strategy = Some(strategy.into());
    }
    Ok(found)
}
