//! Building a chain from numbered states, a row of moves at a time.
//!
//! A move to a range of states is split at the roundest number inside the range, and each part goes
//! to a relay: a hidden state that spreads its arrivals evenly over a stretch that starts or ends at
//! that number. A relay has two moves, to its farthest state and to the next shorter relay, so
//! ranges share their relays and nothing is ever subtracted.
//!
//! Invariant: a relay for k states gives 1/k to the farthest and the rest to the relay for k − 1, so
//! each of the k gets 1/k. Relays are numbered after all the real states.

use super::numbering::check_count;
use super::{Chain, NONE};
use crate::budget::{Cost, Meter};
use crate::{Error, Number, Result};
use std::collections::HashMap;
use std::convert::TryFrom;
use std::ops::RangeInclusive;

/// Marks a target as a relay, until the number of states is known.
const RELAY: u32 = 1 << 31;
/// Asking for a row, however short.
const STATE_COST: Cost = Cost { nanoseconds: 30.0, bytes: 4.0 };
/// So many more of them are not worth foreseeing.
const FEW_STATES: usize = 256;
/// Splitting a range, or making a relay: a search and an inverse.
const RELAY_COST: Cost = Cost { nanoseconds: 250.0, bytes: 24.0 };

/// The moves of one state, as [`Chain::from_rows`] collects them.
pub struct Row<T> {
    pub(crate) chain: Chain<T>,
    /// One more than the highest state that was named.
    pub(crate) states: usize,
    /// Up to so many, they are known to fit the budget.
    afforded: usize,
    label: u32,
    /// How many bytes of labels the meter has counted.
    paid_for_labels: usize,
    meter: Meter,
    /// The first fault in a move, which is reported when the row ends.
    fault: Result<()>,
    relays: Vec<Relay>,
    /// The relays of 2, 3, 4, … states, by their nearest state and whether they run upwards.
    stretches: HashMap<(usize, bool), Vec<u32>>,
}

struct Relay {
    farthest: u32,
    shorter: u32,
    length: u32,
}

impl<T: Number> Row<T> {
    /// Adds a move to `target`. A float or a fraction that is 0 adds none.
    #[inline]
    pub fn add(&mut self, target: usize, chance: T) {
        if is_possible(&chance) {
            self.states = self.states.max(target.saturating_add(1));
            self.push(target as u32, chance);
        }
    }

    /// Adds a move to one of `targets`, all equally likely, with this `chance` in all.
    ///
    /// # Constraints
    /// The range is not empty. For residues, the prime is past its length.
    ///
    /// # Complexity
    /// It is stored as two moves. Ranges also share hidden states: O(n) of them if all are of about
    /// one length, and never more than n log₂ n.
    pub fn add_range(&mut self, targets: RangeInclusive<usize>, chance: T) {
        if is_possible(&chance) && self.fault.is_ok() {
            self.fault = self.split(*targets.start(), *targets.end(), chance);
        }
    }

    /// Gives a number to the moves that this row adds from now on, by which a reward can tell them
    /// apart: see [`Move`](crate::Move). It is 0 until then.
    #[inline]
    pub fn label(&mut self, label: usize) -> &mut Self {
        self.label = u32::try_from(label).unwrap_or_else(|_| {
            self.fault = Err(Error::invalid("a label must be below 2^32"));
            0
        });
        self
    }

    pub(crate) fn for_states(states: usize) -> Self {
        let (chain, meter, stretches) = (Chain::empty(), Meter::start(), HashMap::new());
        let (fault, relays) = (Ok(()), Vec::new());
        Row {
            chain,
            states,
            afforded: 0,
            label: 0,
            paid_for_labels: 0,
            meter,
            fault,
            relays,
            stretches,
        }
    }

    #[inline]
    fn push(&mut self, target: u32, chance: T) {
        self.chain.label_next_move(self.label);
        self.chain.targets.push(target);
        self.chain.chances.push(chance);
    }

    fn split(&mut self, first: usize, last: usize, chance: T) -> Result<()> {
        if first > last {
            return Err(Error::invalid(format!("the range {first}..={last} has no state")));
        }
        if first == last {
            self.add(first, chance);
            return Ok(());
        }
        check_count(last)?;
        self.states = self.states.max(last + 1);
        let level = (first ^ last).ilog2();
        let middle = last >> level << level;
        let each = chance * T::ratio(1, (last - first + 1) as i128)?;
        for (nearest, farthest) in [(middle - 1, first), (middle, last)] {
            let relay = self.relay(nearest, farthest)?;
            self.push(relay, each.clone() * T::whole(nearest.abs_diff(farthest) as i128 + 1));
        }
        Ok(())
    }

    /// The target that stands for all the states from `nearest` to `farthest`.
    fn relay(&mut self, nearest: usize, farthest: usize) -> Result<u32> {
        let (is_upwards, distance) = (farthest > nearest, nearest.abs_diff(farthest));
        if distance == 0 {
            return Ok(nearest as u32);
        }
        let stretch = self.stretches.entry((nearest, is_upwards)).or_default();
        let missing = distance.saturating_sub(stretch.len()) as f64;
        let (nanoseconds, bytes) = (RELAY_COST.nanoseconds, RELAY_COST.bytes);
        self.meter
            .charge(Cost::work(nanoseconds * (missing + 1.0)) + Cost::memory(bytes * missing))?;
        for reach in stretch.len() + 1..=distance {
            let farthest = if is_upwards { nearest + reach } else { nearest - reach } as u32;
            let shorter = stretch.last().copied().unwrap_or(nearest as u32);
            stretch.push(RELAY | self.relays.len() as u32);
            self.relays.push(Relay { farthest, shorter, length: reach as u32 + 1 });
        }
        Ok(stretch[distance - 1])
    }

    /// Ends a row of `state`, and starts the next.
    #[inline]
    pub(crate) fn end(&mut self, state: usize) -> Result<()> {
        if let Err(fault) = &self.fault {
            return Err(fault.clone().within(format_args!("state {state}")));
        }
        self.pay_for_state(state)?;
        self.label = 0;
        self.chain.end_row(state, &mut self.meter)
    }

    /// Every state that was named must get a row, so too many of them are refused now.
    #[inline]
    pub(crate) fn pay_for_state(&mut self, state: usize) -> Result<()> {
        check_count(self.states.saturating_add(self.relays.len()))?;
        if self.states > self.afforded {
            let later = self.states.saturating_sub(state) as f64;
            (STATE_COST * later + Cost::memory(later * STATE_COST.bytes)).afford()?;
            self.afforded = self.states + FEW_STATES;
        }
        let paid = std::mem::replace(&mut self.paid_for_labels, self.chain.label_bytes());
        self.meter.owe(STATE_COST + Cost::memory((self.paid_for_labels - paid) as f64))
    }

    /// All the rows, and after them one for each relay.
    pub(crate) fn finish(mut self) -> Result<Chain<T>> {
        self.chain.relays = self.relays.len();
        for relay in std::mem::take(&mut self.relays) {
            let each = T::ratio(1, relay.length.into())?;
            self.push(relay.farthest, each.clone());
            self.push(relay.shorter, each * T::whole((relay.length - 1).into()));
            self.chain.end_row(NONE as usize, &mut self.meter)?;
        }
        if self.chain.relays > 0 {
            for target in self.chain.targets.iter_mut().filter(|target| **target >= RELAY) {
                *target = *target - RELAY + self.states as u32;
            }
        }
        self.meter.pay().map(|()| self.chain)
    }
}

/// A residue of 0 may stand for a chance that is not.
#[inline]
pub(crate) fn is_possible<T: Number>(chance: &T) -> bool {
    chance.magnitude() != 0.0 || T::prime().is_some()
}

impl<T: Number> Chain<T> {
    /// The chain whose states are numbers, and whose moves `fill` adds to each state's row.
    ///
    /// `fill` is called for 0, 1, 2, … in order: for the first `states` of them, and on to the
    /// highest that a move names. So a caller with a table of its own can number states as it meets
    /// them. A state with no moves is an ending, and one with only a loop is stuck for ever.
    ///
    /// # Constraints
    /// A row's chances sum to 1, as for [`explore`](Chain::explore). An error of `fill` is passed on.
    ///
    /// # Complexity
    /// Linear. A move of floats takes 12 bytes, and those of its label.
    ///
    /// ```
    /// // Roll a die until the total is 3 or more.
    /// let chain = prob_core::Chain::from_rows(1, |total, row| {
    ///     if total < 3 {
    ///         row.add_range(total + 1..=total + 6, 1.0f64);
    ///     }
    ///     Ok(())
    /// })?;
    /// assert!((chain.absorb()?.mean_steps.unwrap() - 49.0 / 36.0).abs() < 1e-15);
    /// # Ok::<(), prob_core::Error>(())
    /// ```
    pub fn from_rows(
        states: usize,
        mut fill: impl FnMut(usize, &mut Row<T>) -> Result<()>,
    ) -> Result<Chain<T>> {
        let mut row = Row::for_states(states.max(1));
        while row.chain.size() < row.states {
            let state = row.chain.size();
            fill(state, &mut row)?;
            row.end(state)?;
        }
        row.finish()
    }

    /// How many states it has.
    pub fn states(&self) -> usize {
        self.size() - self.relays
    }

    /// The chain that ends at the states for which `is_goal` holds, and nowhere else: any other
    /// state without moves is stuck, and counts towards [`never`](crate::Absorption::never).
    ///
    /// # Complexity
    /// Linear.
    ///
    /// ```
    /// let toss = |&at: &u8| if at == 0 { vec![(1, 0.5), (2, 0.5)] } else { vec![] };
    /// let (chain, states) = prob_core::Chain::explore(0, toss)?;
    /// let end = chain.with_goals(|state| states[state] == 2).absorb()?;
    /// assert_eq!((end.never, end.mean_steps), (0.5, None));
    /// # Ok::<(), prob_core::Error>(())
    /// ```
    #[must_use]
    pub fn with_goals(&self, mut is_goal: impl FnMut(usize) -> bool) -> Chain<T> {
        let mut chain = Chain { relays: self.relays, ..Chain::empty() };
        for state in 0..self.size() {
            if state >= self.states() || !is_goal(state) {
                chain.copy_moves(self, state);
                if self.span(state).is_empty() {
                    chain.targets.push(state as u32);
                    chain.chances.push(T::one());
                }
            }
            chain.starts.push(chain.targets.len() as u32);
        }
        chain
    }

    #[inline]
    fn label_next_move(&mut self, mut label: u32) {
        for bytes in &mut self.labels {
            if label == 0 {
                return;
            }
            if bytes.len() < self.targets.len() {
                bytes.resize(self.targets.len(), 0);
            }
            bytes.push(label as u8);
            label >>= u8::BITS;
        }
    }

    /// Of the move with this number.
    #[inline]
    pub(super) fn label_of(&self, index: usize) -> usize {
        let bytes = self.labels.iter().map_while(|bytes| bytes.get(index));
        bytes.enumerate().map(|(place, &byte)| usize::from(byte) << (8 * place)).sum()
    }

    /// Adds the moves of a row of `source` to the row that is being made.
    pub(crate) fn copy_moves(&mut self, source: &Chain<T>, row: usize) {
        let span = source.span(row);
        for (own, bytes) in self.labels.iter_mut().zip(&source.labels) {
            if span.start < bytes.len() {
                own.resize(self.targets.len(), 0);
                own.extend(&bytes[span.start..span.end.min(bytes.len())]);
            }
        }
        self.targets.extend(&source.targets[span.clone()]);
        self.chances.extend_from_slice(&source.chances[span]);
    }

    /// Calls `visit` with each state and chance that a move stands for.
    pub(super) fn spread(&self, mut target: usize, mut chance: T, mut visit: impl FnMut(usize, T)) {
        while target >= self.states() {
            let first = self.span(target).start;
            visit(self.targets[first] as usize, chance.clone() * self.chances[first].clone());
            chance *= self.chances[first + 1].clone();
            target = self.targets[first + 1] as usize;
        }
        visit(target, chance);
    }
}
