//! Eliminating groups of states in the dense kernel: the multifrontal method.
//!
//! A group's matrix, its front, holds its own states and the later ones that they are linked with,
//! its border. Elimination leaves the moves among the border, which are added to a later front.
//!
//! Invariant: each move of the component is in just one place: with the first group that holds one of
//! its ends, or on the stack of borders that wait. The groups come children first, so the borders that
//! a front needs are on top of that stack.

use super::ordering::Group;
use super::sparse::{Graph, Link};
use super::underflow::Underflow;
use super::NONE;
use crate::budget::{Cost, Meter};
use crate::matrix::elimination::{in_whole_vectors, Elimination};
use crate::{Matrix, Number, Result, Wide};
use std::mem::size_of;

const FRONT_NANOSECONDS: f64 = 4000.0;
const FRONT_BYTES: f64 = 200.0;
/// Clearing an entry of a front, and moving it on.
const ENTRY_NANOSECONDS: f64 = 5.0;

/// The memory of the graph's links is given back after each so many are handed out.
const LINKS_AT_ONCE: usize = 1 << 20;

/// An eliminated group.
pub struct Front<T> {
    /// Its own states, then its border, as the chain numbers them.
    pub(super) states: Vec<u32>,
    pub(super) pivots: usize,
    /// For each of its own states: the moves into earlier ones as they were eliminated, the length
    /// of a stay, and the moves onward. Then for each of the border, the first of these.
    pub(super) factors: Vec<T>,
    /// Takes the place of `factors` where floats would underflow, and is many times slower.
    pub(super) wide_factors: Vec<Wide<T>>,
    /// Whether it has `factors`, and they are floats so near 1 that no product of two underflows.
    pub(super) is_tame: bool,
}

/// A source and a target, with the chance of that move. A target past the last state is the exit.
type Entry<T> = ([u32; 2], Wide<T>);

/// The elimination of a component's groups, one after the other.
pub struct Multifrontal<'a, T> {
    groups: &'a [Group],
    /// The moves that each group is the first to meet, until it is eliminated.
    entries: Vec<Vec<Entry<T>>>,
    /// Each state's number in the chain.
    numbers: &'a [u32],
    /// The borders that wait for a later front.
    borders: Vec<Vec<u32>>,
    /// How many groups are eliminated.
    done: usize,
}

/// The work of eliminating a group, and the memory that stays.
fn cost<V: Number>(group: &Group) -> Cost {
    let (pivots, border) = (group.pivots.len() as f64, group.border as f64);
    let width = pivots + border;
    let products = (width.powi(3) - border.powi(3)) / 3.0;
    Cost {
        nanoseconds: FRONT_NANOSECONDS
            + width * width * ENTRY_NANOSECONDS
            + products * V::PRODUCT_NANOSECONDS,
        bytes: FRONT_BYTES + 4.0 * width + pivots * (width + border) * size_of::<V>() as f64,
    }
}

/// Eliminates the states that are left in `graph`.
pub(super) fn eliminate_groups<T: Number>(
    graph: Graph<T>,
    groups: &[Group],
    meter: &mut Meter,
) -> Result<Vec<Front<T>>> {
    let numbers = graph.states;
    T::Underflow::eliminate(
        Multifrontal {
            groups,
            entries: hand_out(graph, groups),
            numbers,
            borders: Vec::new(),
            done: 0,
        },
        meter,
    )
}

/// Gives each move to the first group that holds one of its ends.
fn hand_out<T: Number>(mut graph: Graph<T>, groups: &[Group]) -> Vec<Vec<Entry<T>>> {
    let exit = graph.nodes.len() as u32;
    let (mut group_of, mut counts) = (vec![NONE; exit as usize], vec![0; groups.len()]);
    for (index, group) in (0..).zip(groups) {
        group.pivots.iter().for_each(|&state| group_of[state as usize] = index);
    }
    let owner = |link: &Link<T>| {
        let [from, to] = link.ends.map(|end| *group_of.get(end as usize).unwrap_or(&NONE));
        (from.max(to) != NONE).then_some(from.min(to) as usize)
    };
    graph.links.iter().filter_map(owner).for_each(|group| counts[group] += 1);
    let mut entries: Vec<Vec<_>> = counts.into_iter().map(Vec::with_capacity).collect();
    while let Some(link) = graph.links.pop() {
        if let Some(group) = owner(&link) {
            entries[group].push((link.ends, link.chance));
        }
        if graph.links.len() % LINKS_AT_ONCE == 0 {
            graph.links.shrink_to_fit();
        }
    }
    for (state, node) in (0..).zip(&graph.nodes) {
        if node.is_left && !node.exit.is_zero() {
            entries[group_of[state as usize] as usize].push(([state, exit], node.exit.clone()));
        }
    }
    entries
}

impl<T: Number> Multifrontal<'_, T> {
    /// Fails unless the groups that are left can be eliminated in numbers of type `V`.
    #[cfg(feature = "foresight")]
    fn afford<V: Number>(&self) -> Result<()> {
        let mut entries = self.entries.iter().map(Vec::len).sum::<usize>() * size_of::<Entry<T>>();
        let (mut kept, mut waiting, mut most) = (Cost::FREE, vec![0], 0f64);
        // The matrix and the list of waiting moves never shrink.
        let (mut matrix, mut most_waiting) = (0, 0);
        for (index, group) in self.groups.iter().enumerate() {
            if index >= self.done {
                kept = kept + cost::<V>(group);
            }
            waiting.truncate(waiting.len() - group.children);
            waiting.push(waiting[waiting.len() - 1] + group.border * (group.border + 1));
            matrix = matrix.max((group.pivots.len() + group.border).pow(2));
            most_waiting = most_waiting.max(waiting[waiting.len() - 1]);
            let borrowed = entries + (matrix + most_waiting) * size_of::<V>();
            most = most.max(kept.bytes + borrowed as f64);
            entries -= self.entries[index].len() * size_of::<Entry<T>>();
        }
        Cost { bytes: most, ..kept }.afford()
    }

    /// Eliminates groups in numbers of type `V`, until `convert` gives none, a float's pivot is
    /// zero or a front and its matrix fail the `check`. `waiting` holds the moves and the exit
    /// of each state of the borders.
    pub(super) fn eliminate_while<V: Number>(
        &mut self,
        waiting: &mut Vec<V>,
        meter: &mut Meter,
        convert: impl Fn(&Wide<T>) -> Option<V>,
        check: impl Fn(&mut Front<V>, &Matrix<V>) -> bool,
    ) -> Result<Vec<Front<V>>> {
        #[cfg(feature = "foresight")]
        self.afford::<V>()?;
        let mut fronts = Vec::with_capacity(self.groups.len() - self.done);
        // Each state's place in the front at hand.
        let mut places = vec![0; self.numbers.len()];
        let (mut matrix, mut columns) = (Matrix::zeros(0, 0), Vec::new());
        while let Some(group) = self.groups.get(self.done) {
            let (own, size) = (group.pivots.len(), group.pivots.len() + group.border);
            meter.owe(cost::<V>(group))?;
            let mut states = Vec::with_capacity(size);
            // One more column holds the exits.
            matrix.reset(size, own + in_whole_vectors(group.border + 1));
            let mut include = |state: u32| {
                let Some(place) = places.get_mut(state as usize) else { return size };
                if states.get(*place as usize) != Some(&state) {
                    *place = states.len() as u32;
                    states.push(state);
                }
                *place as usize
            };
            group.pivots.iter().for_each(|&state| _ = include(state));
            let (first_child, mut first_move) =
                (self.borders.len() - group.children, waiting.len());
            for border in self.borders[first_child..].iter().rev() {
                columns.clear();
                columns.extend(border.iter().map(|&state| include(state)));
                columns.push(size);
                first_move -= border.len() * columns.len();
                let rows = waiting[first_move..].chunks(columns.len());
                for (&place, moves) in columns[..border.len()].iter().zip(rows) {
                    let sums = matrix.row_mut(place);
                    for (chance, &column) in moves.iter().zip(&columns) {
                        sums[column] += chance.clone();
                    }
                }
            }
            for ([from, to], chance) in &self.entries[self.done] {
                let Some(chance) = convert(chance) else { return Ok(fronts) };
                matrix.row_mut(include(*from))[include(*to)] += chance;
            }
            matrix = match Elimination::of_first_states(matrix, own) {
                Ok(matrix) => matrix,
                Err(_) if V::IS_FLOAT => break,
                Err(error) => return Err(error),
            };
            let mut factors = Vec::with_capacity(own * (2 * size - own));
            for row in 0..size {
                factors.extend_from_slice(&matrix.row(row)[..if row < own { size } else { own }]);
            }
            let border = states[own..].to_vec();
            states.iter_mut().for_each(|state| *state = self.numbers[*state as usize]);
            let mut front =
                Front { states, pivots: own, factors, wide_factors: Vec::new(), is_tame: false };
            if !check(&mut front, &matrix) {
                break;
            }
            fronts.push(front);
            waiting.truncate(first_move);
            (own..size).for_each(|row| waiting.extend_from_slice(&matrix.row(row)[own..=size]));
            self.borders.truncate(first_child);
            self.borders.push(border);
            self.entries[self.done] = Vec::new();
            self.done += 1;
        }
        Ok(fronts)
    }

    pub(super) fn is_finished(&self) -> bool {
        self.done == self.groups.len()
    }
}
