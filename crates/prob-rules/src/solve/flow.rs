//! Sums a large game with no cycle while it is being explored, and stores none of its moves.
//!
//! The condition: every move leads to a later state or to its own, no run is discarded, and only the
//! means of cells are asked for. Then all that arrives at a state has arrived before it is expanded, and
//! is passed on along its moves at once. What is left is how often a run takes each label.
//!
//! Whether moves only lead on is not known beforehand. So a game's first moves are stored as well, and
//! only one that breaks the condition after those is explored again. From there on the states that were
//! expanded are mostly forgotten. If one comes again unnoticed, its new arrivals are passed on as well.

use super::field::Field;
use crate::explore::{Expansion, DISCARDED, FIXED_STATES};
use crate::reduce::Reduced;
use crate::typed::Role;
use crate::{Detail, Game};
use prob_core::budget::{Cost, Meter};
use prob_core::{Number, Result, Wide};
use std::collections::VecDeque;

/// So many moves are stored as well.
const STORED_MOVES: usize = 200_000;
const MOVE_NANOSECONDS: f64 = 12.0;
const MOVES_AT_A_TIME: usize = 4096;

/// For each label that any move has, the mean number of times that a run takes it.
pub type Takings<T> = Vec<Option<Wide<T>>>;

pub struct Flow<T> {
    /// At each state from the next on.
    arrivals: VecDeque<Wide<T>>,
    pub takings: Takings<T>,
    pub moves: usize,
    stored_moves: usize,
    /// Those of the state at hand.
    chances: Vec<T>,
    /// The moves and the bytes that were paid for.
    paid: [usize; 2],
    meter: Meter,
}

impl<T: Field> Flow<T> {
    /// None if it is of no use. Other numbers than floats are too slow to divide.
    pub fn new(game: &Game, program: &Reduced) -> Option<Self> {
        let typed = &game.prelude.rules.typed;
        let is_mean = |&report: &usize| {
            let info = &typed.reports[report];
            info.role != Role::Table && (info.is_mean || game.detail == Detail::Means)
        };
        let are_means = program.counters.iter().flat_map(|counter| &counter.reports).all(is_mean);
        (T::IS_FLOAT && game.may_rewrite && are_means && !typed.observes()).then(|| Flow {
            arrivals: [Wide::one()].into(),
            takings: Vec::new(),
            moves: 0,
            stored_moves: if game.is_eager { 0 } else { STORED_MOVES },
            chances: Vec::new(),
            paid: [0; 2],
            meter: Meter::start(),
        })
    }

    /// Whether it has gone so far that moves need be stored no longer.
    pub fn is_trusted(&self) -> bool {
        self.moves > self.stored_moves
    }

    /// Passes on what has arrived at the next state. It is false if that breaks the condition.
    #[inline]
    pub fn pass(&mut self, state: usize, expansion: &Expansion) -> Result<bool> {
        let arrived = self.arrivals.pop_front().unwrap_or_else(Wide::zero);
        let Some(steps) = expansion.options().next() else { return Ok(state < FIXED_STATES) };
        let (mut leaving, mut last) = (T::zero(), state);
        self.chances.clear();
        for step in steps {
            let chance = T::of_chance(&step.chance)?;
            if (DISCARDED..state).contains(&step.target) {
                return Ok(false);
            } else if step.target != state {
                leaving += chance.clone();
            }
            last = last.max(step.target);
            self.chances.push(chance);
        }
        if leaving == T::zero() {
            return Ok(false);
        }
        while self.arrivals.len() < last - state {
            self.arrivals.push_back(Wide::zero());
        }
        let visits = arrived / Wide::new(leaving);
        // Moves in a row mostly have one label.
        let mut labelled = T::zero();
        for (number, (step, chance)) in steps.iter().zip(&self.chances).enumerate() {
            if step.target > state {
                self.arrivals[step.target - state - 1] +=
                    visits.clone() * Wide::new(chance.clone());
            }
            labelled += chance.clone();
            if steps.get(number + 1).is_none_or(|next| next.label != step.label) {
                self.takings.resize(self.takings.len().max(step.label + 1), None);
                *self.takings[step.label].get_or_insert_with(Wide::zero) +=
                    visits.clone() * Wide::new(std::mem::replace(&mut labelled, T::zero()));
            }
        }
        self.moves += steps.len();
        if self.moves >= self.paid[0] + MOVES_AT_A_TIME {
            self.pay()?;
        }
        Ok(true)
    }

    #[cold]
    fn pay(&mut self) -> Result<()> {
        let bytes = (self.arrivals.capacity() + 2 * self.takings.capacity()) * size_of::<Wide<T>>();
        let [moves, paid_bytes] = std::mem::replace(&mut self.paid, [self.moves, bytes]);
        let nanoseconds = (self.moves - moves) as f64 * MOVE_NANOSECONDS;
        self.meter.charge(Cost { nanoseconds, bytes: (bytes - paid_bytes) as f64 })
    }
}
