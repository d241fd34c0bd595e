//! Finite Markov chains.
//!
//! With Q the chances among the states that can be left for good, the mean visits v from a start s
//! solve v = s + vQ, and the mean totals t of a gain g solve t = g + Qt. So one factoring of I − Q
//! answers every question. It is Gaussian elimination, told in the chain's own terms: to *eliminate*
//! a state is to send each move into it straight on to where it leads.
//!
//! | Step | File |
//! |---|---|
//! | Build the chain | here, `rows`, `numbering` |
//! | Split it into strongly connected components | `components` |
//! | Eliminate a component's states singly while that is cheap | `sparse` |
//! | Order the rest, and eliminate them in dense matrices | `ordering`, `fronts`, `underflow`; or `lean` |
//! | Pass values through what that left | `reduced`, `substitution` |
//! | Answer questions | `absorb`, `solved`, and for fractions `fractions` |
//!
//! `steps` and `exact_steps` need none of that. Throughout, an *ending* is a state with no moves, a
//! *loop* is a move from a state to itself, and a *stay* is the mean number of visits in a row,
//! 1 / (1 − the loop's chance).
//!
//! Invariant: each state's chances sum to 1, or it has none.

mod absorb;
pub(crate) mod components;
#[cfg(feature = "exact")]
mod exact_steps;
#[cfg(feature = "exact")]
mod fractions;
mod fronts;
pub(crate) mod kernels;
#[cfg(any(lean, test))]
mod lean;
pub(crate) mod numbering;
mod ordering;
pub(crate) mod reduced;
pub(crate) mod rows;
pub(crate) mod solved;
mod sparse;
mod steps;
mod substitution;
#[cfg(feature = "foresight")]
mod tangle;
#[cfg(test)]
mod tests;
mod underflow;

pub use absorb::Absorption;
pub use rows::Row;
pub use solved::{Move, SolvedChain};

use crate::budget::{Cost, Meter};
use crate::{Error, Number, Result};
use numbering::{check_count, Numbering};
use std::hash::Hash;
use std::mem::size_of;
use std::ops::Range;

/// How far from 1 a state's chances may sum in floats.
const SUM_TOLERANCE: f64 = 1e-8;
/// Checking a move and storing it.
const MOVE_NANOSECONDS: f64 = 20.0;
/// Stands for no state, link or place.
pub(crate) const NONE: u32 = u32::MAX;

/// Whether `lean` stands in for the fronts.
#[inline]
fn is_lean() -> bool {
    #[cfg(test)]
    if crate::testing::is_switched_on("lean") {
        return true;
    }
    #[cfg(lean)]
    return true;
    #[cfg(not(lean))]
    false
}

/// A finite Markov chain. A state with no moves is an ending.
///
/// Build it with [`explore`](Chain::explore) or [`from_rows`](Chain::from_rows). Then
/// [`absorb`](Chain::absorb) and [`after`](Chain::after) follow it from state 0, and
/// [`solve`](Chain::solve) answers for rewards, visits and any start. All of them draw on the
/// [budget](crate::budget).
///
/// ```
/// use prob_core::Chain;
///
/// // Toss a coin until two heads come in a row.
/// let toss = |&run: &u8| if run == 2 { vec![] } else { vec![(run + 1, 0.5), (0, 0.5)] };
/// let (chain, _) = Chain::explore(0, toss)?;
/// assert_eq!(chain.absorb()?.mean_steps, Some(6.0));
/// # Ok::<(), prob_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Chain<T> {
    /// Where each state's moves start, and where the last one's end.
    pub(crate) starts: Vec<u32>,
    pub(crate) targets: Vec<u32>,
    pub(crate) chances: Vec<T>,
    /// The labels' lowest bytes, then their next ones, and so on. Those past a list's end are 0.
    pub(crate) labels: [Vec<u8>; 4],
    /// How many of the last states are relays, which spread a move over a range in no time.
    pub(crate) relays: usize,
}

impl<T: Number> Chain<T> {
    /// The chain of the states that `step` reaches from `start`, and those states by number.
    ///
    /// # Constraints
    /// `step` lists a state's moves with their chances, which must sum to 1 (floats within 10⁻⁸,
    /// and are then scaled to it). Repeated moves add up, and a state with no moves, or only a
    /// loop, absorbs. Every listed move counts as possible, since a residue of 0 may stand for a
    /// chance that is not: leave out the true zeros.
    ///
    /// # Complexity
    /// Calls `step` once a state, breadth first.
    ///
    /// ```
    /// let roll = |&total: &u32| match total {
    ///     0 => (1..=4).map(|face| (face, 0.25)).collect(),
    ///     _ => vec![],
    /// };
    /// let (_, states) = prob_core::Chain::explore(0, roll)?;
    /// assert_eq!(states, [0, 1, 2, 3, 4]);
    /// # Ok::<(), prob_core::Error>(())
    /// ```
    pub fn explore<S: Clone + Eq + Hash>(
        start: S,
        mut step: impl FnMut(&S) -> Vec<(S, T)>,
    ) -> Result<(Chain<T>, Vec<S>)> {
        let (mut numbering, mut meter) = (Numbering::starting_at(start), Meter::start());
        let mut chain = Chain::empty();
        while let Some(state) = numbering.states.get(chain.size()) {
            let (own, first) = (chain.size(), chain.targets.len());
            for (target, chance) in step(state) {
                numbering.name(target);
                chain.chances.push(chance);
            }
            meter.owe(numbering.number_named(&mut chain.targets))?;
            chain.end_row(own, &mut meter)?;
            if chain.targets[first..].iter().all(|&target| target as usize == own) {
                chain.targets.truncate(first);
                chain.chances.truncate(first);
                chain.starts[own + 1] = first as u32;
            }
        }
        meter.pay().map(|()| (chain, numbering.states))
    }

    pub(crate) fn empty() -> Self {
        let (targets, chances, labels) = Default::default();
        Chain { starts: vec![0], targets, chances, labels, relays: 0 }
    }

    /// Makes a row of the moves that were pushed since the last one. It belongs to `state`.
    #[inline]
    pub(crate) fn end_row(&mut self, state: usize, meter: &mut Meter) -> Result<()> {
        let first = self.starts[self.size()] as usize;
        let chances = &mut self.chances[first..];
        meter.owe(moves_cost(chances))?;
        let sum = checked_sum(chances, || format!("state {state}"))?;
        if T::IS_FLOAT && sum != T::one() {
            chances.iter_mut().for_each(|chance| *chance /= sum.clone());
        }
        self.starts.push(self.targets.len() as u32);
        check_count(self.targets.len() + self.size())
    }

    /// With the relays.
    pub(crate) fn size(&self) -> usize {
        self.starts.len() - 1
    }

    /// The numbers of a state's moves.
    #[inline]
    pub(crate) fn span(&self, state: usize) -> Range<usize> {
        self.starts[state] as usize..self.starts[state + 1] as usize
    }

    #[inline]
    pub(crate) fn moves_from(&self, state: usize) -> impl Iterator<Item = (usize, &T)> + Clone {
        let targets = self.targets[self.span(state)].iter();
        targets.map(|&target| target as usize).zip(&self.chances[self.span(state)])
    }

    pub(crate) fn label_bytes(&self) -> usize {
        self.labels.iter().map(Vec::len).sum()
    }

    /// The memory that it holds.
    pub(crate) fn held(&self) -> Cost {
        let numbers = size_of::<u32>() * self.starts.len() + self.label_bytes();
        Cost::memory(moves_cost(&self.chances).bytes + numbers as f64)
    }
}

/// What it takes to check and to keep a row of moves with these chances.
fn moves_cost<T: Number>(chances: &[T]) -> Cost {
    let count = chances.len() as f64;
    let bytes = count * (size_of::<T>() + size_of::<u32>()) as f64 + size_of::<u32>() as f64;
    Cost { nanoseconds: count * MOVE_NANOSECONDS, bytes } + T::cost_of_digits(chances)
}

/// The sum of a row's chances, which rounding may have taken off 1. It is 1 for an empty row.
#[inline]
pub(crate) fn checked_sum<T: Number>(chances: &[T], owner: impl Fn() -> String) -> Result<T> {
    #[cfg(feature = "exact")]
    if T::are_short_chances(chances) {
        return Ok(T::one());
    }
    let sum = if chances.is_empty() { T::one() } else { chances.iter().sum() };
    let is_whole = (sum.clone() - T::one()).magnitude() <= SUM_TOLERANCE;
    if !is_whole || chances.iter().any(T::is_below_zero) {
        let message = format!("the chances of {} must be at least 0 and sum to 1", owner());
        return Err(Error::invalid(message));
    }
    Ok(sum)
}
