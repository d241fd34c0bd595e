//! Means over a chain with no cycles but loops, depth first and with no move stored.

use crate::budget::{Cost, Meter};
use crate::chain::checked_sum;
use crate::chain::numbering::{check_count, Numbering};
use crate::chain::rows::is_possible;
use crate::chain::solved::checked;
use crate::{Error, Number, Result, Wide};
use std::hash::Hash;
use std::mem::size_of;

/// Opening a state and closing it, with one inverse.
const STATE_NANOSECONDS: f64 = 120.0;
const MOVE_NANOSECONDS: f64 = 15.0;

/// What one state does, as [`acyclic_mean`] collects it.
pub struct Moves<S, T> {
    numbering: Numbering<S>,
    /// The moves of the states on the path, those of the latest last.
    targets: Vec<u32>,
    chances: Vec<T>,
    reward: T,
}

impl<S: Eq + Hash, T: Number> Moves<S, T> {
    /// Adds a move to `target`. A float or a fraction that is 0 adds none.
    #[inline]
    pub fn add(&mut self, target: S, chance: T) {
        if is_possible(&chance) {
            self.numbering.name(target);
            self.chances.push(chance);
        }
    }

    /// Adds to what is earned, on average, each time that the walk is at this state.
    #[inline]
    pub fn earn(&mut self, reward: T) {
        self.reward += reward;
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Named,
    OnPath,
    Known,
}

/// A state on the path.
struct Visit {
    state: usize,
    first_move: usize,
    next_move: usize,
}

/// The mean total that a walk from `start` earns, in a chain that never returns to a state that it
/// has left. A state may loop to itself, and one with no moves ends the walk.
///
/// For the mean number of steps, earn 1 at each state that moves. For a chance, earn 1 at the goals.
///
/// # Constraints
/// A state's chances sum to 1, as for [`Chain::explore`](crate::Chain::explore). A longer cycle, or
/// a state with only a loop, is an error. Floats never subtract and never underflow on the way.
///
/// # Complexity
/// Calls `step` once a state, and keeps each state with about 40 bytes. Fractions are reduced at
/// every move, so long ones are quicker through [`Chain`](crate::Chain).
///
/// ```
/// // Roll a die until every face has come.
/// let rolls = prob_core::acyclic_mean(0, |&seen: &u8, moves| {
///     if seen < 6 {
///         moves.earn(1.0);
///         moves.add(seen, f64::from(seen) / 6.0);
///         moves.add(seen + 1, f64::from(6 - seen) / 6.0);
///     }
/// })?;
/// assert!((rolls - 14.7).abs() < 1e-14);
/// # Ok::<(), prob_core::Error>(())
/// ```
pub fn acyclic_mean<S: Clone + Eq + Hash, T: Number>(
    start: S,
    mut step: impl FnMut(&S, &mut Moves<S, T>),
) -> Result<T> {
    let (numbering, mut meter) = (Numbering::starting_at(start), Meter::start());
    let mut moves =
        Moves { numbering, targets: Vec::new(), chances: Vec::new(), reward: T::zero() };
    // On the path, a state's value is its own reward.
    let (mut values, mut stages) = (vec![Wide::zero()], vec![Stage::Named]);
    let (mut path, mut paid_bytes) = (vec![Visit { state: 0, first_move: 0, next_move: 0 }], 0);
    while let (depth, Some(visit)) = (path.len(), path.last_mut()) {
        let Visit { state, first_move, .. } = *visit;
        if stages[state] == Stage::Named {
            step(&moves.numbering.states[state].clone(), &mut moves);
            let naming = moves.numbering.number_named(&mut moves.targets);
            check_count(moves.numbering.states.len())?;
            values.resize(moves.numbering.states.len(), Wide::zero());
            stages.resize(values.len(), Stage::Named);
            let mut fault = Ok(());
            let reward = checked(std::mem::replace(&mut moves.reward, T::zero()), &mut fault);
            fault?;
            (values[state], stages[state]) = (Wide::new(reward), Stage::OnPath);
            let bytes = paid_bytes.max(
                values.len() * (size_of::<Wide<T>>() + size_of::<Stage>())
                    + moves.targets.len() * (size_of::<u32>() + size_of::<T>())
                    + depth * size_of::<Visit>(),
            );
            let nanoseconds =
                STATE_NANOSECONDS + (moves.targets.len() - first_move) as f64 * MOVE_NANOSECONDS;
            meter.owe(naming + Cost { nanoseconds, bytes: (bytes - paid_bytes) as f64 })?;
            paid_bytes = bytes;
        }
        let is_ready =
            |&target: &u32| stages[target as usize] == Stage::Known || target as usize == state;
        visit.next_move +=
            moves.targets[visit.next_move..].iter().take_while(|t| is_ready(t)).count();

        if let Some(&target) = moves.targets.get(visit.next_move) {
            if stages[target as usize] == Stage::OnPath {
                return Err(Error::invalid("the chain has a cycle: use Chain::explore"));
            }
            let first_move = moves.targets.len();
            path.push(Visit { state: target as usize, first_move, next_move: first_move });
        } else {
            let (targets, chances) = (&moves.targets[first_move..], &moves.chances[first_move..]);
            values[state] = value_of(state, targets, chances, &values)?;
            if T::IS_LONG {
                meter.charge(
                    T::cost_of_digits(&[values[state].narrow()]) * (2 * targets.len() + 1) as f64,
                )?;
            }
            stages[state] = Stage::Known;
            moves.targets.truncate(first_move);
            moves.chances.truncate(first_move);
            path.pop();
        }
    }
    meter.pay().map(|()| values[0].narrow())
}

/// The value of `state`, once those of its other targets are known.
#[inline]
fn value_of<T: Number>(
    state: usize,
    targets: &[u32],
    chances: &[T],
    values: &[Wide<T>],
) -> Result<Wide<T>> {
    // The reward is scaled as the chances are, so that one division serves for both.
    let mut total =
        values[state].clone() * Wide::new(checked_sum(chances, || "each state".into())?);
    let (mut leaving, mut leaves) = (T::zero(), targets.is_empty());
    for (&target, chance) in targets.iter().zip(chances).filter(|m| *m.0 as usize != state) {
        total += Wide::new(chance.clone()) * values[target as usize].clone();
        leaving += chance.clone();
        leaves = true;
    }
    if !leaves {
        return Err(Error::invalid("a state has only a loop, so the walk may never end"));
    }
    if targets.is_empty() || leaving == T::one() {
        return Ok(total);
    }
    Ok(total * Wide::new(leaving).inverse()?)
}
