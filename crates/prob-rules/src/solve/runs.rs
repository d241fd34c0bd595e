//! Sums over the runs that end well: with their reports, and not discarded.
//!
//! What a move adds to a cell counts only if the run then ends well, so it is weighed by the chance
//! of that from the move's target. Most targets are sure either way, and need no such chance.

use super::field::Field;
use crate::explore::{Entry, Rewards, DISCARDED, ENDED, START, WON};
use prob_core::budget::{Cost, Meter};
use prob_core::{Chain, Move, Number, Result, SolvedChain, Wide};
use std::cell::OnceCell;
use std::mem::size_of;

/// A pass over a move that only looks at its target.
const MOVE_NANOSECONDS: f64 = 15.0;

/// The endings that runs from a state can reach.
#[derive(Clone, Copy, Default)]
struct Prospects {
    can_end: bool,
    can_be_discarded: bool,
}

pub struct Runs<'a, T> {
    pub chain: &'a Chain<T>,
    pub solved: SolvedChain<'a, T>,
    pub rewards: &'a Rewards,
    pub moves: usize,
    /// Of each state, unless every run ends well.
    prospects: Option<Vec<Prospects>>,
    /// From each state, once it is needed.
    chances_of_ending: OnceCell<Vec<Wide<T>>>,
}

/// Means over all runs, in which one that does not end well counts as 0.
pub struct Sums<T> {
    /// Of each cell: all that is added to it, and all that is taken from it.
    added: Vec<Wide<T>>,
    taken: Vec<Wide<T>>,
    /// Whether any run that ends well adds to the cell.
    pub is_used: Vec<bool>,
    pub ended: Wide<T>,
    pub never: Wide<T>,
}

impl<T: Field> Sums<T> {
    pub fn added(&self, cell: u32) -> Wide<T> {
        self.added[cell as usize].clone()
    }

    /// What is added, and what is taken.
    pub fn sides(&self, cell: u32) -> [Wide<T>; 2] {
        [self.added(cell), self.taken.get(cell as usize).cloned().unwrap_or_else(Wide::zero)]
    }
}

/// What one label adds, and to which sums.
type Amounts<T> = Vec<(usize, Wide<T>)>;

/// A sum, a state whose visits add to it, and their weight.
type Term<T> = (usize, usize, Wide<T>);

impl<'a, T: Field> Runs<'a, T> {
    pub fn of(chain: &'a Chain<T>, rewards: &'a Rewards, may_discard: bool) -> Result<Self> {
        let moves = (0..chain.states()).map(|state| chain.moves(state).size_hint().0).sum();
        let mut runs = Runs {
            chain,
            solved: chain.solve()?,
            rewards,
            moves,
            prospects: None,
            chances_of_ending: OnceCell::new(),
        };
        if may_discard || !runs.surely_ends() {
            runs.pay_for_passes(1)?;
            let mut prospects = vec![Prospects::default(); chain.states()];
            (prospects[ENDED].can_end, prospects[WON].can_end) = (true, true);
            prospects[DISCARDED].can_be_discarded = true;
            for members in runs.solved.components() {
                let mut shared = prospects[members[0] as usize];
                for (step, _) in members.iter().flat_map(|&state| chain.moves(state as usize)) {
                    shared.can_end |= prospects[step.to].can_end;
                    shared.can_be_discarded |= prospects[step.to].can_be_discarded;
                }
                members.iter().for_each(|&state| prospects[state as usize] = shared);
            }
            runs.prospects = Some(prospects);
        }
        Ok(runs)
    }

    pub fn pay_for_passes(&self, passes: usize) -> Result<()> {
        Meter::start().charge(Cost::work(
            (passes * (self.moves + self.chain.states())) as f64 * MOVE_NANOSECONDS,
        ))
    }

    /// Well or not.
    pub fn surely_ends(&self) -> bool {
        self.solved.surely_ends(START)
    }

    #[inline]
    pub fn can_end(&self, state: usize) -> bool {
        self.prospects.as_ref().map_or(state != DISCARDED, |all| all[state].can_end)
    }

    #[inline]
    pub fn can_be_discarded(&self, state: usize) -> bool {
        self.prospects.as_ref().is_some_and(|all| all[state].can_be_discarded)
    }

    #[inline]
    fn surely_ends_well(&self, state: usize) -> bool {
        self.prospects.is_none() || self.solved.surely_ends(state) && !self.can_be_discarded(state)
    }

    /// The chance of ending well from `state`.
    pub fn chance_of_ending(&self, state: usize) -> Result<Wide<T>> {
        if self.surely_ends_well(state) || !self.can_end(state) {
            return Ok(Wide::whole(self.can_end(state).into()));
        }
        if let Some(chances) = self.chances_of_ending.get() {
            return Ok(chances[state].clone());
        }
        let gains =
            (0..self.chain.states()).map(|state| Wide::whole([ENDED, WON].contains(&state).into()));
        let chances = self.solved.total_gains(gains.collect())?;
        Ok(self.chances_of_ending.get_or_init(|| chances)[state].clone())
    }

    /// `chance`, times that of ending well from `state`.
    #[inline]
    pub fn and_ending(&self, chance: &T, state: usize) -> Result<Wide<T>> {
        if self.surely_ends_well(state) {
            return Ok(Wide::new(chance.clone()));
        }
        let ending = self.chance_of_ending(state)?;
        T::pay_for(&ending, 3).map(|()| Wide::new(chance.clone()) * ending)
    }

    #[inline]
    fn all_moves(&self) -> impl Iterator<Item = (Move, &T)> {
        (0..self.chain.states()).flat_map(|state| self.chain.moves(state))
    }

    /// What each label adds to the sums, which hold what is added to each cell and then what is taken.
    fn amounts(&self) -> Result<Vec<Amounts<T>>> {
        let amount = |&(cell, ref amount): &Entry| {
            let number = T::wide_of_exact(amount)?;
            Ok(if amount.sign() < 0 {
                (self.rewards.cells as usize + cell as usize, -number)
            } else {
                (cell as usize, number)
            })
        };
        (0..self.rewards.labels())
            .map(|label| self.rewards.entries(label).iter().map(amount).collect())
            .collect()
    }

    /// The moves into states from which no run ends, as terms of this sum.
    fn despairing(&self, sum: usize) -> impl Iterator<Item = Term<T>> + '_ {
        let is_hopeless =
            |state: usize| state != START && !self.can_end(state) && !self.can_be_discarded(state);
        let moves = self.all_moves().take_while(|_| !self.surely_ends());
        let moves = moves.filter(move |(step, _)| !is_hopeless(step.from) && is_hopeless(step.to));
        moves.map(move |(step, chance)| (sum, step.from, Wide::new(chance.clone())))
    }

    /// Adds the terms for what the moves from `state` add to cells.
    #[inline]
    fn add_terms(
        &self,
        state: usize,
        amounts: &[Amounts<T>],
        terms: &mut Vec<Term<T>>,
    ) -> Result<()> {
        let mut add = |label: usize, weight: Wide<T>| {
            terms.extend(
                amounts[label]
                    .iter()
                    .map(|(sum, amount)| (*sum, state, weight.clone() * amount.clone())),
            );
            match amounts[label].len() {
                entries @ 2.. => Cost::memory((terms.len() * size_of::<Term<T>>()) as f64)
                    .afford()
                    .and(Meter::start().charge(Cost::work(entries as f64 * MOVE_NANOSECONDS))),
                _ => Ok(()),
            }
        };
        // Moves in a row with one label, after which runs surely end well, make one term.
        let (mut label, mut chance_so_far) = (0, T::zero());
        for (step, chance) in self.chain.moves(state).filter(|(step, _)| step.label > 0) {
            if !self.surely_ends_well(step.to) {
                if self.can_end(step.to) {
                    add(step.label, self.and_ending(chance, step.to)?)?;
                }
            } else if step.label == label {
                chance_so_far += chance.clone();
            } else {
                add(
                    std::mem::replace(&mut label, step.label),
                    Wide::new(std::mem::replace(&mut chance_so_far, chance.clone())),
                )?;
            }
        }
        add(label, Wide::new(chance_so_far))
    }

    /// With the `takings` of a [flow](super::flow), which count as moves from the start.
    pub fn sums(&self, takings: &[Option<Wide<T>>]) -> Result<Sums<T>> {
        let (amounts, cells) = (&self.amounts()?, self.rewards.cells as usize);
        let has_losses = amounts.iter().flatten().any(|(sum, _)| *sum >= cells);
        let ended = if has_losses { 2 * cells } else { cells };
        let (never, mut fault, mut is_used) = (ended + 1, Ok(()), vec![false; cells]);
        self.pay_for_passes(2)?;

        let taken =
            takings.iter().zip(amounts).filter_map(|(times, own)| Some((times.as_ref()?, own)));
        let flowed = taken.flat_map(|(times, own)| {
            own.iter().map(|(sum, amount)| (*sum, START, times.clone() * amount.clone()))
        });
        let (mut state, mut waiting) = (0, Vec::new());
        let of_cells = std::iter::from_fn(|| {
            while waiting.is_empty() && state < self.chain.states() && fault.is_ok() {
                fault = self.add_terms(state, amounts, &mut waiting);
                state += 1;
            }
            waiting.pop()
        });
        let of_cells = of_cells.chain(flowed).inspect(|term: &Term<T>| {
            is_used[term.0.checked_sub(cells).unwrap_or(term.0)] = true;
        });
        let of_endings = [ENDED, WON].map(|state| (ended, state, Wide::one()));
        let terms = of_cells.chain(self.despairing(never)).chain(of_endings);

        let mut added = self.solved.weighted_visits(START, never + 1, terms)?;
        fault?;
        let never = added.swap_remove(never);
        let ended = Some(added.swap_remove(ended))
            .filter(|_| self.prospects.is_some())
            .unwrap_or_else(Wide::one);
        Ok(Sums { taken: added.split_off(cells), added, is_used, ended, never })
    }
}
