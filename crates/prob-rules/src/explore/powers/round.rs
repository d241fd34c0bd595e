//! One round of a loop, from every state that a round can start in.
//!
//! A *head* is a state at a tick. Rounds are alike, so all heads are given one time. A round's *nodes* are
//! the heads and the forks after them. Its *ends* are the next heads, and the moves that leave the loop.

use crate::explore::interner::Interner;
use crate::explore::{Chance, Explorer, Step, FIXED_STATES};
use crate::typed::Action;
use crate::value::{Exact, Operator, Value};
use fixedbitset::FixedBitSet;
use foldhash::HashMap;
use itertools::Itertools;
use prob_core::budget::{Cost, Meter};
use prob_core::Result;
use std::collections::VecDeque;
use std::mem::size_of;

/// A loop with more than this in a round is not powered.
const MOST_ENDS: usize = 5000;
const MOST_MOVES: usize = 1_000_000;
const MOST_ITEMS: usize = 1000;
/// Passing a move in a search.
pub const SEARCH_NANOSECONDS: f64 = 4.0;

#[derive(Clone, Copy)]
pub enum Target {
    Node(usize),
    End(usize),
}

pub struct Edge {
    pub target: Target,
    pub chance: Chance,
    /// The tallies that it adds to, each with an amount above 0.
    pub amounts: Vec<(usize, Exact)>,
}

#[derive(Clone, Copy)]
pub struct End {
    /// Among the round's own keys.
    pub(super) state: usize,
    /// Of a move that leaves.
    pub(super) label: usize,
    /// The node that it starts the next round as, if it is a head.
    pub head: Option<usize>,
}

pub struct Round {
    pub(super) clock: usize,
    /// Of the heads.
    pub(super) time: i64,
    pub(super) keys: Interner,
    /// From each one, runs surely come to an end. The first is where the exploring began.
    pub nodes: Vec<Vec<Edge>>,
    pub ends: Vec<End>,
    /// A *tally* is what one cell gains, or what it loses: the cell, and the sign.
    pub tallies: Vec<(u32, i64)>,
    /// The ends that each head and the first node can come to.
    pub reach: HashMap<usize, Vec<usize>>,
    pub(super) moves: usize,
    /// By their states, and for ends their labels.
    pub(super) node_numbers: HashMap<usize, usize>,
    end_numbers: HashMap<(usize, usize), usize>,
    meter: Meter,
}

/// The nodes that wait, each with its state and how many rounds come before it.
type Waiting = VecDeque<(usize, usize, u64)>;

impl Round {
    pub(super) fn new(clock: usize, time: i64) -> Round {
        let (nodes, ends, tallies, reach, moves, node_numbers, end_numbers) = Default::default();
        let (keys, meter) = (Interner::new(), Meter::start());
        Round {
            clock,
            time,
            keys,
            nodes,
            ends,
            tallies,
            reach,
            moves,
            node_numbers,
            end_numbers,
            meter,
        }
    }

    /// The node of a state, and whether it is new.
    fn node(&mut self, state: usize) -> (usize, bool) {
        let node = *self.node_numbers.entry(state).or_insert(self.nodes.len());
        let is_new = node == self.nodes.len();
        self.nodes.extend(is_new.then(Vec::new));
        (node, is_new)
    }

    fn end(&mut self, end: End) -> Target {
        let number = *self.end_numbers.entry((end.state, end.label)).or_insert(self.ends.len());
        self.ends.extend((number == self.ends.len()).then_some(end));
        Target::End(number)
    }

    fn tally(&mut self, cell: u32, amount: &Exact) -> Result<(usize, Exact)> {
        let tally = (cell, amount.sign());
        let number =
            self.tallies.iter().position(|&own| own == tally).unwrap_or(self.tallies.len());
        self.tallies.extend((number == self.tallies.len()).then_some(tally));
        Ok((number, Operator::Multiply.on_numbers(amount, &tally.1.into())?))
    }

    /// For each node and then each end, the nodes with a move to it.
    fn sources(&self) -> Vec<Vec<usize>> {
        let mut sources = vec![Vec::new(); self.nodes.len() + self.ends.len()];
        for (node, edges) in self.nodes.iter().enumerate() {
            edges.iter().for_each(|edge| sources[self.index(edge.target)].push(node));
        }
        sources
    }

    /// Nodes and ends in one row.
    pub fn index(&self, target: Target) -> usize {
        match target {
            Target::Node(node) => node,
            Target::End(end) => self.nodes.len() + end,
        }
    }

    fn leading_to(&self, sources: &[Vec<usize>], mut waiting: Vec<usize>) -> Vec<bool> {
        let mut leads = vec![false; self.nodes.len()];
        while let Some(index) = waiting.pop() {
            waiting.extend(
                sources[index].iter().filter(|&&node| !std::mem::replace(&mut leads[node], true)),
            );
        }
        leads
    }

    /// Sends the runs that can come to no end to the state `endless`.
    fn end_the_endless(&mut self, endless: usize) {
        let ends = (0..self.ends.len()).map(|end| self.index(Target::End(end))).collect();
        let can_end = self.leading_to(&self.sources(), ends);
        for node in can_end.iter().positions(|can_end| !can_end) {
            let target = self.end(End { state: endless, label: 0, head: None });
            self.nodes[node] = vec![Edge { target, chance: Chance::SURE, amounts: Vec::new() }];
        }
    }

    pub(super) fn find_reach(&mut self) -> Result<()> {
        let starts = self.ends.iter().filter_map(|end| end.head).chain([0]);
        let (mut reach, sources) =
            (HashMap::from_iter(starts.map(|node| (node, Vec::new()))), self.sources());
        for end in 0..self.ends.len() {
            let leads = self.leading_to(&sources, vec![self.index(Target::End(end))]);
            let found =
                reach.iter_mut().filter(|(&node, _)| leads[node]).map(|(_, ends)| ends.push(end));
            let bytes = (found.count() * 2 * size_of::<usize>()) as f64;
            self.meter
                .charge(Cost { nanoseconds: self.moves as f64 * SEARCH_NANOSECONDS, bytes })?;
        }
        self.reach = reach;
        Ok(())
    }
}

impl Explorer<'_> {
    /// Fills `round` from the state with this key, unless it is too large or more than so many `rounds`
    /// lead to some of it. So every run that it follows can happen.
    pub(super) fn explore_round(
        &mut self,
        round: &mut Round,
        key: &[u8],
        rounds: u64,
    ) -> Result<bool> {
        // Neither a leap nor a block may hide a tick or the time.
        let (batch, stretches) = (std::mem::take(&mut self.batch), self.stretches.take());
        std::mem::swap(&mut self.states.keys, &mut round.keys);
        (self.powers.exploring, self.ranges.may_share) = (Some(round.clock), false);
        let is_whole = self.fill_round(round, key, rounds);
        (self.powers.exploring, self.ranges.may_share) = (None, true);
        std::mem::swap(&mut self.states.keys, &mut round.keys);
        (self.batch, self.stretches) = (batch, stretches);
        is_whole
    }

    fn fill_round(&mut self, round: &mut Round, key: &[u8], rounds: u64) -> Result<bool> {
        // After the fixed states comes that of the endless runs.
        for kind in 0..=FIXED_STATES {
            let mut key = Vec::new();
            self.states.pack_placeless(kind, &mut key);
            self.states.keys.number(&key)?;
        }
        let first = self.states.keys.number(key)?;
        let mut waiting = Waiting::from([(round.node(first).0, first, 0)]);
        let mut values = Vec::new();
        while let Some((node, state, depth)) = waiting.pop_front() {
            self.states.unpack(state, &mut values)?;
            let items: usize = values.iter().map(Value::size).sum();
            if depth >= rounds
                || round.ends.len() > MOST_ENDS
                || round.moves > MOST_MOVES
                || items > MOST_ITEMS
            {
                return Ok(false);
            }
            self.batch.start(state);
            self.expand_one(state)?;
            self.batch.number_targets(&mut self.states.keys)?;
            let expansion = self.batch.expansion(state);
            let steps = expansion
                .options()
                .flatten()
                .map(|own| Step { chance: own.chance.clone(), ..*own });
            for step in steps.collect_vec() {
                let edge = self.edge(round, step, depth, &mut waiting)?;
                round.meter.charge(Cost::memory(
                    (4 + edge.amounts.len()) as f64 * size_of::<Edge>() as f64,
                ))?;
                round.nodes[node].push(edge);
                round.moves += 1;
            }
        }
        round.end_the_endless(FIXED_STATES);
        Ok(true)
    }

    fn edge(
        &mut self,
        round: &mut Round,
        step: Step,
        depth: u64,
        waiting: &mut Waiting,
    ) -> Result<Edge> {
        let (Step { target: state, label, chance }, mut values) = (step, Vec::new());
        let (place, program) = (self.states.unpack(state, &mut values)?, &self.states.program);
        let clock = &program.clocks[round.clock];
        let is_in_round = |&place: &usize| {
            let mut live = self.states.live_at(place).iter().zip(&values);
            let now = Value::Whole(round.time + clock.step);
            clock.places[place] && live.any(|own| own == (&(clock.slot as usize), &now))
        };
        let Some(place) = place.filter(is_in_round) else {
            let target = round.end(End { state, label, head: None });
            return Ok(Edge { target, chance, amounts: Vec::new() });
        };
        let action = program.code.instructions[place].action;
        let target = if matches!(action, Action::Tick { clock, .. } if clock == round.clock) {
            let mut key = Vec::new();
            self.restore(place, &values);
            self.pack_at_time(round.clock, round.time, &mut key)?;
            let state = self.states.keys.number(&key)?;
            let (node, is_new) = round.node(state);
            waiting.extend(is_new.then_some((node, state, depth + 1)));
            round.end(End { state, label: 0, head: Some(node) })
        } else {
            let (node, is_new) = round.node(state);
            if is_new {
                waiting.push_front((node, state, depth));
            }
            Target::Node(node)
        };
        let entries = self.rewards.entries(label).iter();
        let amounts = entries.map(|(cell, amount)| round.tally(*cell, amount)).try_collect()?;
        Ok(Edge { target, chance, amounts })
    }
}

/// Of a graph with these moves from each state, where a walk from state 0 can be after so many steps.
/// A state with no moves keeps what comes to it.
pub fn reached_after(moves: &[Vec<usize>], steps: u64) -> Result<FixedBitSet> {
    let (mut seen, mut meter) = (HashMap::default(), Meter::start());
    let mut reached = FixedBitSet::with_capacity(moves.len());
    reached.insert(0);
    let mut left = steps;
    while left > 0 {
        // The sets come round, and then whole periods are skipped.
        if let Some(earlier) = seen.insert(reached.clone(), left) {
            left = (left - 1) % (earlier - left) + 1;
            seen.clear();
        }
        let (mut next, mut passed) = (FixedBitSet::with_capacity(moves.len()), 20);
        for state in reached.ones() {
            next.extend(
                moves[state].iter().copied().chain(moves[state].is_empty().then_some(state)),
            );
            passed += 1 + moves[state].len();
        }
        let bytes = 100.0 + moves.len() as f64 / 8.0;
        meter.charge(Cost { nanoseconds: passed as f64 * SEARCH_NANOSECONDS, bytes })?;
        (reached, left) = (next, left - 1);
    }
    Ok(reached)
}
