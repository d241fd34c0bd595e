//! Strongly connected components, by Tarjan's algorithm with a stack of its own.

use super::Chain;
use crate::Number;
use std::ops::Range;

const UNSET: u32 = u32::MAX;

/// The states in an order in which each component is a run, and moves lead only to later runs.
pub(super) struct StateLayout {
    /// The state at each place. The start is at place 0.
    pub(super) states: Vec<u32>,
    /// The place of each state.
    pub(super) places: Vec<u32>,
    /// The components that can be left, in order.
    pub(super) passing: Vec<Range<usize>>,
    /// The components of several states that cannot.
    pub(super) cycles: Vec<Range<usize>>,
}

impl StateLayout {
    pub(super) fn of<T: Number>(chain: &Chain<T>) -> StateLayout {
        let size = chain.size();
        let (states, places) = (vec![0; size], vec![UNSET; size]);
        let mut layout = StateLayout { states, places, passing: Vec::new(), cycles: Vec::new() };
        // For a state that waits for its component, the lowest index in `waiting` that it reaches.
        let mut lowest = vec![UNSET; size];
        lowest[0] = 0;
        let (mut waiting, mut unplaced) = (vec![0], size);
        let mut path = vec![(0, 0, chain.moves_from(0))];
        while let Some((state, index, moves)) = path.pop() {
            if let Some(&(target, _)) = moves.first() {
                let next = target as usize;
                if lowest[next] == UNSET {
                    lowest[next] = waiting.len() as u32;
                    path.extend([
                        (state, index, moves),
                        (next, waiting.len(), chain.moves_from(next)),
                    ]);
                    waiting.push(target);
                    continue;
                }
                if layout.places[next] == UNSET {
                    lowest[state] = lowest[state].min(lowest[next]);
                }
                path.push((state, index, &moves[1..]));
            } else if lowest[state] as usize == index {
                let members = waiting.split_off(index);
                unplaced -= members.len();
                layout.place(chain, &members, unplaced);
            }
        }
        layout.passing.reverse();
        layout
    }

    fn place<T: Number>(&mut self, chain: &Chain<T>, members: &[u32], first: usize) {
        let mut moves = members.iter().flat_map(|&state| chain.moves_from(state as usize));
        let run = first..first + members.len();
        if moves.any(|&(target, _)| self.places[target as usize] != UNSET) {
            self.passing.push(run.clone());
        } else if members.len() > 1 {
            self.cycles.push(run.clone());
        }
        for (place, &state) in run.zip(members) {
            (self.states[place], self.places[state as usize]) = (state, place as u32);
        }
    }

    /// The moves from the state at `place`, each with its target's place.
    pub(super) fn moves_from<'a, T: Number>(
        &'a self,
        chain: &'a Chain<T>,
        place: usize,
    ) -> impl Iterator<Item = (usize, &'a T)> {
        let moves = chain.moves_from(self.states[place] as usize).iter();
        moves.map(move |(target, chance)| (self.places[*target as usize] as usize, chance))
    }
}
