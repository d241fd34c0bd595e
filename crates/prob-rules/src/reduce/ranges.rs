//! Says which picks the explorer is to [sum over at once](crate::explore), and what it may do with them.

use super::draft::Draft;
use crate::typed::{Action, Slot};

/// A pick among fewer numbers is followed outcome by outcome.
const WIDE: i64 = 64;
/// Blocks take about as long to make as so many moves to each of their numbers.
const BLOCK_MOVES: i64 = 4;

pub struct RangePlan {
    /// The fewest numbers of a pick that is summed over.
    pub wide: i64,
    /// How often each number must have been moved to, before blocks of them are shared.
    pub block_moves: i64,
    /// The counters that may gain the mean of a range in place of each of its numbers. Their own
    /// means are all that is asked, and nothing later weighs a run by what it drew.
    pub averaged: Vec<Slot>,
}

pub fn plan(draft: &Draft) -> RangePlan {
    let (wide, block_moves) = match (draft.may_rewrite, draft.game.is_eager) {
        (false, _) => (i64::MAX, 0),
        (true, false) => (WIDE, BLOCK_MOVES),
        (true, true) => (2, 0),
    };
    let weighs_runs =
        draft.typed.has_choices || draft.instructions.iter().any(|i| i.action == Action::Observe);
    let averaged = draft
        .counters
        .iter()
        .filter(|counter| counter.is_simple && !weighs_runs && !draft.needs_spread(counter));
    RangePlan { wide, block_moves, averaged: averaged.map(|counter| counter.slot).collect() }
}
