//! Chains in which a chooser, or two with opposite aims, picks among rows of moves.

mod attractor;
#[cfg(feature = "exact")]
mod gambles;
pub(crate) mod game;
mod heads;
mod improve;
pub(crate) mod kernels;
mod precision;
pub(crate) mod solve;
#[cfg(all(test, feature = "exact"))]
mod tests;
mod ties;

use crate::budget::Meter;
use crate::chain::numbering::Numbering;
use crate::{Chain, Error, Move, Number, Result, Row};
use solve::Objective;
use std::hash::Hash;
use std::ops::Range;

/// What the chooser at a state wants of the chance or the mean. With one option, it says nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// The greatest.
    Max,
    /// The least.
    Min,
}

/// A chance or a mean under best play.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Worth<T> {
    /// A number.
    Finite(T),
    /// Strategies that surely end take the mean past every bound, the way that the chooser wants.
    Unbounded,
    /// No strategy surely ends, so there is no mean.
    Endless,
}

impl<T> Worth<T> {
    /// The number, if it is one.
    pub fn finite(self) -> Option<T> {
        match self {
            Worth::Finite(value) => Some(value),
            _ => None,
        }
    }
}

/// Best play from every state: see [`Decisions::best_mean`] and [`Decisions::best_chance`].
#[derive(Clone, Debug, PartialEq)]
pub struct Strategy<T> {
    /// The option to take at each state, from 0. Among equal options it is the first, unless that
    /// would put off the end for ever. Where the worth is not finite, no option is best.
    pub choices: Vec<usize>,
    /// What each state is worth.
    pub values: Vec<Worth<T>>,
    firsts: Vec<u32>,
    worths: Vec<Worth<T>>,
}

impl<T> Strategy<T> {
    /// What each option of a state is worth, if it is taken once and best play follows.
    pub fn worths(&self, state: usize) -> &[Worth<T>] {
        match self.firsts.get(state..) {
            Some(&[first, end, ..]) => &self.worths[first as usize..end as usize],
            _ => &[],
        }
    }
}

/// The options of one state, as [`Decisions::from_rows`] collects them.
pub struct Options<T> {
    row: Row<T>,
    state: usize,
    is_open: bool,
    fault: Result<()>,
}

impl<T: Number> Options<T> {
    /// Adds an option, and returns the row for its moves.
    pub fn add(&mut self) -> &mut Row<T> {
        self.close();
        self.is_open = true;
        &mut self.row
    }

    fn close(&mut self) {
        if std::mem::take(&mut self.is_open) && self.fault.is_ok() {
            self.fault = self.row.end(self.state);
            if self.fault.is_ok() && self.row.chain.span(self.row.chain.size() - 1).is_empty() {
                let message = format!("an option of state {} has no move", self.state);
                self.fault = Err(Error::invalid(message));
            }
        }
    }
}

/// A finite game of chance and choice. A state has options, each a row of moves, and one with no
/// option is an ending. A chooser sees the state. Cycles are allowed.
///
/// # Constraints
/// The optimum is the true one: strategies are evaluated by solving their equations, and improved until none is
/// better. Where floats cannot tell whether a near tie matters, that part is solved again in
/// [`DoubleDouble`](crate::DoubleDouble) and then in fractions; without the feature `exact`, the
/// last is a [`Limit`](crate::ErrorKind::Limit). Residues have no order: settle the choices in
/// floats or fractions, build the same game in residues, and [`follow`](Decisions::follow) them.
///
/// # Complexity
/// Linear where there is no cycle. Each cyclic component takes a few eliminations as a rule,
/// or a few sweeps if its cycles all pass through a few states.
///
/// ```
/// use prob_core::{Aim, Decisions};
///
/// // Keep a die's face, or pay 1 to roll again. State 0 rolls, and 7 is the end.
/// let roll = || (1..=6).map(|face| (face, 1.0f64 / 6.0)).collect();
/// let (game, states) = Decisions::explore(0, |&face: &u8| match face {
///     0 => (Aim::Max, vec![roll()]),
///     7 => (Aim::Max, vec![]),
///     _ => (Aim::Max, vec![vec![(7, 1.0)], roll()]),
/// })?;
/// let best = game.best_mean(|step| if step.label == 0 { states[step.from].into() } else { -1.0 })?;
/// assert!((best.values[0].finite().unwrap() - 4.0).abs() < 1e-14);
/// assert_eq!(best.choices[1..=6], [1, 1, 0, 0, 0, 0]);
/// # Ok::<(), prob_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Decisions<T> {
    /// A row for each option, whose targets are states.
    rows: Chain<T>,
    /// Where each state's options start, and where the last one's end. A relay has one.
    firsts: Vec<u32>,
    aims: Vec<Aim>,
}

impl<T: Number> Decisions<T> {
    /// The game of the states that `step` reaches from `start`, and those states by number.
    ///
    /// `step` gives a state's aim and its options, each a list of moves whose chances sum to 1. A
    /// move's [label](Move::label) is the number of its option.
    pub fn explore<S: Clone + Eq + Hash>(
        start: S,
        mut step: impl FnMut(&S) -> (Aim, Vec<Vec<(S, T)>>),
    ) -> Result<(Decisions<T>, Vec<S>)> {
        let (mut numbering, mut meter) = (Numbering::starting_at(start), Meter::start());
        let mut targets = Vec::new();
        let game = Decisions::from_rows(1, |state, options| {
            let (aim, lists) = step(&numbering.states[state]);
            for (label, mut moves) in lists.into_iter().enumerate() {
                moves.retain(|(_, chance)| crate::chain::rows::is_possible(chance));
                moves.iter().for_each(|(target, _)| numbering.name(target.clone()));
                meter.owe(numbering.number_named(&mut targets))?;
                let row = options.add().label(label);
                for (target, (_, chance)) in targets.drain(..).zip(moves) {
                    row.add(target as usize, chance);
                }
            }
            Ok(aim)
        })?;
        Ok((game, numbering.states))
    }

    /// The game whose states are numbers, as for [`Chain::from_rows`]. `fill` adds a state's
    /// options, and returns its aim.
    pub fn from_rows(
        states: usize,
        mut fill: impl FnMut(usize, &mut Options<T>) -> Result<Aim>,
    ) -> Result<Decisions<T>> {
        let row = Row::for_states(states.max(1));
        let mut options = Options { row, state: 0, is_open: false, fault: Ok(()) };
        let (mut firsts, mut aims) = (vec![0], Vec::new());
        while options.state < options.row.states {
            aims.push(fill(options.state, &mut options)?);
            options.close();
            options.fault.clone()?;
            options.row.pay_for_state(options.state)?;
            firsts.push(options.row.chain.size() as u32);
            options.state += 1;
        }
        let rows = options.row.finish()?;
        firsts.extend(rows.states() as u32 + 1..=rows.size() as u32);
        aims.resize(firsts.len() - 1, Aim::Max);
        Ok(Decisions { rows, firsts, aims })
    }

    /// How many states it has.
    pub fn states(&self) -> usize {
        self.size() - self.rows.relays
    }

    /// Best play for the chance of stopping at an ending for which `is_goal` holds. A walk that
    /// never ends misses the goal.
    pub fn best_chance(&self, mut is_goal: impl FnMut(usize) -> bool) -> Result<Strategy<T>> {
        self.best_play(Objective::Chance(&mut is_goal))
    }

    /// Best play for the mean total of `reward` over the moves, among the strategies that surely
    /// end and see the state alone. With two choosers, it fails if any pair of strategies may never end.
    ///
    /// In floats, worths are right to within 10⁻¹⁰ of the total size of the rewards. Where large gains
    /// and losses cancel, options that are closer than that may be taken in either order.
    pub fn best_mean(&self, mut reward: impl FnMut(Move) -> T) -> Result<Strategy<T>> {
        self.best_play(Objective::Mean(&mut reward))
    }

    /// The chain that takes these options, one for each state. States and labels keep their numbers.
    #[inline(never)]
    pub fn follow(&self, choices: &[usize]) -> Result<Chain<T>> {
        let (states, found) = (self.states(), choices.len());
        if found != states {
            return Err(Error::invalid(format!(
                "{states} states need a choice each, found {found}"
            )));
        }
        let mut chain = Chain { relays: self.rows.relays, ..Chain::empty() };
        for state in 0..self.size() {
            let (mut options, choice) = (self.options(state), choices.get(state).map_or(0, |c| *c));
            if !options.is_empty() {
                let missing = || Error::invalid(format!("state {state} has no option {choice}"));
                chain.copy_moves(&self.rows, options.nth(choice).ok_or_else(missing)?);
            }
            chain.starts.push(chain.targets.len() as u32);
        }
        Ok(chain)
    }

    /// With the relays.
    fn size(&self) -> usize {
        self.aims.len()
    }

    #[inline]
    fn options(&self, state: usize) -> Range<usize> {
        self.firsts[state] as usize..self.firsts[state + 1] as usize
    }
}
