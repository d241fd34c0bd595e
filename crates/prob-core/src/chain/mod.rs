//! Finite Markov chains.

use crate::{Error, Matrix, Number, Result};
use std::collections::HashMap;
use std::hash::Hash;

const MAX_STATES: usize = 3000;

/// A finite Markov chain that starts in state 0.
#[derive(Clone, Debug)]
pub struct Chain<T> {
    moves: Vec<Vec<(usize, T)>>,
}

/// How a [`Chain`] ends.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Absorption<T> {
    /// Each absorbing state, in ascending order, with the chance of ending there.
    pub endings: Vec<(usize, T)>,
    /// The chance of entering a closed cycle, and so of never ending.
    pub never: T,
    /// The mean number of steps until the end: `None` if a closed cycle can be reached.
    pub mean_steps: Option<T>,
}

impl<T: Number> Chain<T> {
    /// The chain of the states that `step` reaches from `start`, and those states by number.
    pub fn explore<S: Clone + Eq + Hash>(
        start: S,
        mut step: impl FnMut(&S) -> Vec<(S, T)>,
    ) -> Result<(Chain<T>, Vec<S>)> {
        let mut numbers = HashMap::from([(start.clone(), 0)]);
        let (mut states, mut moves) = (vec![start], Vec::new());
        while let Some(state) = states.get(moves.len()) {
            let mut row = Vec::new();
            for (target, chance) in step(state) {
                let number = *numbers.entry(target).or_insert_with_key(|target| {
                    states.push(target.clone());
                    states.len() - 1
                });
                row.push((number, chance));
            }
            if states.len() > MAX_STATES {
                return Err(Error::limit(format!("the chain is past {MAX_STATES} states")));
            }
            if row.iter().all(|edge| edge.0 == moves.len()) {
                row.clear();
            }
            moves.push(row);
        }
        Ok((Chain { moves }, states))
    }

    /// Where the chain ends, and after how long.
    pub fn absorb(&self) -> Result<Absorption<T>> {
        let size = self.moves.len();
        let mut can_end: Vec<bool> = self.moves.iter().map(Vec::is_empty).collect();
        while let Some(state) =
            (0..size).find(|&s| !can_end[s] && self.moves[s].iter().any(|edge| can_end[edge.0]))
        {
            can_end[state] = true;
        }
        let mut system = Matrix::identity(size);
        for state in (0..size).filter(|&state| can_end[state]) {
            for (target, chance) in &self.moves[state] {
                system[(*target, state)] -= chance.clone();
            }
        }
        let mut found = Absorption { endings: Vec::new(), never: T::zero(), mean_steps: None };
        let mut steps = T::zero();
        for (state, visits) in system.solve(&self.after(0)?)?.into_iter().enumerate() {
            if self.moves[state].is_empty() {
                found.endings.push((state, visits));
            } else if can_end[state] {
                steps += visits;
            } else {
                found.never += visits;
            }
        }
        found.mean_steps = can_end.iter().all(|&can| can).then_some(steps);
        Ok(found)
    }

    /// The chance of being in each state after `steps` steps.
    pub fn after(&self, steps: u64) -> Result<Vec<T>> {
        let size = self.moves.len();
        let mut matrix = Matrix::<T>::zeros(size, size);
        for (state, row) in self.moves.iter().enumerate() {
            matrix[(state, state)] = T::whole(row.is_empty().into());
            row.iter().for_each(|(target, chance)| matrix[(state, *target)] += chance.clone());
        }
        let power = matrix.power(steps)?;
        Ok((0..size).map(|state| power[(0, state)].clone()).collect())
    }
}
