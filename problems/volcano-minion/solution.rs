//! The format.

use super::poisson_clocks;
use prob_core::judge::{Answers, Cases, Field, Layout, Notation, Problem, Reader};
use prob_core::Result;
use std::fmt;

pub const MINIONS: Field<i64> = Field { name: "k", judge: 1..=7, ours: 1..=100 };
pub const HITS: Field<i64> = Field { name: "hits", judge: 0..=30, ours: 0..=1000 };
pub const HEALTH: Field<i64> = Field { name: "health", judge: 1..=12, ours: 1..=1_000_000_000 };

/// Each hit takes 1 health from a uniformly chosen living minion. Every health is at least 1.
#[derive(Clone, Debug)]
pub struct Board {
    pub healths: Vec<u64>,
    pub hits: u64,
}

impl Board {
    /// The hits that are not dropped for want of a living minion.
    pub fn landing_hits(&self) -> u64 {
        self.healths.iter().fold(0, |sum, &health| health.saturating_add(sum)).min(self.hits)
    }

    /// The hits that may land elsewhere if all the `targets` are to die, or `None` if too few land.
    pub fn spare_hits(&self, targets: &[usize]) -> Option<usize> {
        let take = |left: u64, &target: &usize| left.checked_sub(self.healths[target]);
        targets.iter().try_fold(self.landing_hits(), take).map(|spare| spare as usize)
    }
}

pub struct Solution;

impl Problem for Solution {
    type Case = Board;
    const NAME: &'static str = "volcano-minion";
    const CASES: Cases = Cases::UntilEnd { judge_most: u64::MAX };
    const NOTATION: Notation = Notation::Fixed(8);

    fn read(input: &mut Reader) -> Result<Option<Board>> {
        let (minions, hits) = (input.whole(&MINIONS)?, input.whole(&HITS)? as u64);
        let healths = (0..minions).map(|_| Ok(input.whole(&HEALTH)? as u64));
        Ok(Some(Board { healths: healths.collect::<Result<_>>()?, hits }))
    }

    fn solve(board: &Board) -> Result<Answers> {
        Ok(Answers::Chances(poisson_clocks::kill_chances(board, &[vec![0]])))
    }

    fn layout(_: &Board) -> Layout {
        Layout::Row
    }
}

impl fmt::Display for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let healths: Vec<String> = self.healths.iter().map(u64::to_string).collect();
        writeln!(formatter, "{} {}\n{}", healths.len(), self.hits, healths.join(" "))
    }
}
