//! The likely part of a game, which grows a round at a time.
//!
//! The *edge* is where runs leave that part: the states that have been met but not expanded, and the
//! tails of draws. Each has a *mass*, the chance that a run leaves there if options are taken at random.
//! A round starts from the true masses, and expands what is heavy in the order of its meeting, passing
//! the masses on. Mass that flows back into the part is lost until the next round, which only affects
//! the order.
//!
//! Invariant: states keep their numbers from round to round.

use super::trend::Trend;
use crate::explore::{Explorer, CUT, DISCARDED, ENDED, FIXED_STATES, START, WON};
use crate::formula::larger;
use prob_core::budget::{Cost, Meter};
use prob_core::{Aim, Chain, Decisions, Number, Result, Row, Wide};
use std::collections::VecDeque;
use std::mem::size_of;

/// A draw's tail is first cut at 10 to the minus this.
const FIRST_DIGITS: u32 = 20;
/// The first round makes so many moves, and each later one as many as all before it.
const FIRST_MOVES: usize = 128;
/// A pass expands what has at least this share of the greatest mass.
const HEAVY: f64 = 1e-6;
/// Keeping a move, and passing its mass on.
const MOVE_COST: Cost = Cost { nanoseconds: 30.0, bytes: 2.0 * size_of::<Move>() as f64 };
/// A state's place in the lists of a round.
const STATE_COST: Cost = Cost { nanoseconds: 60.0, bytes: 150.0 };
const WAITING_NANOSECONDS: f64 = 5.0;
/// The trend looks at the machine after about so many moves, or after each state at first.
const MOVES_A_LOOK: usize = 64;
const CLOSELY_WATCHED_STATES: usize = 4096;
/// Each rung of a ladder has a chance of 2 to the minus this.
const RUNG_BITS: f64 = 800.0;

#[derive(Clone, Copy)]
struct Move {
    /// It may be the [`CUT`].
    target: u32,
    label: u32,
    chance: Wide,
}

/// A state. Until it is expanded, it has no options and no digits.
#[derive(Clone, Default)]
struct Node {
    options: Vec<Box<[Move]>>,
    aim: Option<Aim>,
    /// How far the tail of its draw was followed.
    digits: u32,
}

impl Node {
    /// With their chances under options taken at random.
    fn moves(&self) -> impl Iterator<Item = Move> + '_ {
        let share = Wide::new(1.0 / self.options.len().max(1) as f64);
        self.options.iter().flatten().map(move |own| Move { chance: own.chance * share, ..*own })
    }
}

pub struct Part {
    nodes: Vec<Node>,
    /// Of the states on the edge, and of the others' tails.
    masses: Vec<Wide>,
    edge: Vec<usize>,
    pub moves: usize,
    pub trend: Trend,
    meter: Meter,
}

/// How runs end, if options are taken at random.
pub struct Endings {
    pub cut: Wide,
    pub reported: Wide,
}

impl Part {
    pub fn new(explorer: &Explorer) -> Part {
        let mut nodes = vec![Node { digits: FIRST_DIGITS, ..Node::default() }; FIXED_STATES];
        nodes[START].digits = 0;
        Part {
            nodes,
            masses: vec![Wide::one(); FIXED_STATES],
            edge: vec![START],
            moves: 0,
            trend: Trend::new(&explorer.states.program),
            meter: Meter::start(),
        }
    }

    pub fn is_whole(&self) -> bool {
        self.edge.is_empty()
    }

    pub fn is_expanded(&self, state: usize) -> bool {
        self.nodes.get(state).is_some_and(|node| node.digits > 0)
    }

    /// Makes as many moves again as there are, and follows each heavy tail twice as far.
    pub fn double(&mut self, explorer: &mut Explorer) -> Result<Endings> {
        let (goal, mut light) = (FIRST_MOVES.max(2 * self.moves), std::mem::take(&mut self.edge));
        while !light.is_empty() && self.moves < goal {
            self.meter.charge(Cost::work(light.len() as f64 * WAITING_NANOSECONDS))?;
            let masses = light.iter().map(|&state| self.masses[state]);
            let least = masses.fold(Wide::ZERO, larger) * Wide::new(HEAVY);
            let mut waiting = VecDeque::from(std::mem::take(&mut light));
            while let Some(state) = waiting.pop_front().filter(|_| self.moves < goal) {
                if self.masses[state] < least {
                    light.push(state);
                    continue;
                }
                let known = self.nodes.len();
                self.expand(explorer, state)?;
                waiting.extend(known..self.nodes.len());
            }
        }
        self.weigh_the_edge()
    }

    fn expand(&mut self, explorer: &mut Explorer, state: usize) -> Result<()> {
        let digits = FIRST_DIGITS.max(self.nodes[state].digits.saturating_mul(2));
        let (expansion, before) = (explorer.expand_alone(state, digits)?, self.moves);
        let mut node = Node { options: Vec::new(), aim: expansion.aim, digits };
        for steps in expansion.options() {
            self.moves += steps.len();
            let alike = steps.chunk_by(|a, b| (a.target, a.label) == (b.target, b.label));
            let merged = alike.map(|steps| Move {
                target: steps[0].target as u32,
                label: steps[0].label as u32,
                chance: steps.iter().map(|step| step.chance.to_wide()).sum(),
            });
            node.options.push(merged.collect());
        }
        let (known, count) = (self.nodes.len(), explorer.states.count());
        for (cost, times) in [(MOVE_COST, node.moves().count()), (STATE_COST, count - known)] {
            self.meter
                .charge(cost * times as f64 + Cost::memory(cost.bytes * (times as f64 - 1.0)))?;
        }
        self.nodes.resize(count, Node::default());
        self.masses.resize(count, Wide::ZERO);
        // What is new to a tail is a part of that tail, but which part is not known.
        let (mass, was_tail) = (self.masses[state], self.is_expanded(state));
        for own in node.moves() {
            let target = own.target as usize;
            if target != CUT && !self.is_expanded(target) && (!was_tail || target >= known) {
                self.masses[target] += if was_tail { mass } else { mass * own.chance };
            }
        }
        self.nodes[state] = node;
        if count < CLOSELY_WATCHED_STATES || before / MOVES_A_LOOK != self.moves / MOVES_A_LOOK {
            self.trend.look(&explorer.states.program, explorer.slots())?;
        }
        Ok(())
    }

    fn weigh_the_edge(&mut self) -> Result<Endings> {
        let (chain, count) = (self.chain()?, self.nodes.len());
        let terms = (0..count).map(|state| (state, state, Wide::one()));
        self.masses = chain.solve()?.weighted_visits(START, count, terms)?;
        let mut endings =
            Endings { cut: Wide::ZERO, reported: self.masses[ENDED] + self.masses[WON] };
        for (state, node) in self.nodes.iter().enumerate() {
            let tails = node.moves().filter(|own| own.target as usize == CUT);
            let leaving =
                if node.digits == 0 { Wide::one() } else { tails.map(|own| own.chance).sum() };
            if !leaving.is_zero() {
                self.masses[state] *= leaving;
                endings.cut += self.masses[state];
                self.edge.push(state);
            }
        }
        Ok(endings)
    }

    /// With options taken at random. A run that comes to the edge is discarded.
    pub fn chain(&self) -> Result<Chain<f64>> {
        let mut ladders = Ladders { first: self.nodes.len(), rungs: Vec::new() };
        Chain::from_rows(self.nodes.len(), |state, row| {
            match self.nodes.get(state) {
                Some(Node { digits: 0, .. }) => row.add(DISCARDED, 1.0),
                Some(node) => ladders.fill(row, node.moves()),
                None => ladders.fill_rung(row, state),
            }
            Ok(())
        })
    }

    /// With `everyone`, that is the aim of every choice. A run that comes to the edge is discarded.
    pub fn decisions(&self, everyone: Option<Aim>) -> Result<Decisions<f64>> {
        let mut ladders = Ladders { first: self.nodes.len(), rungs: Vec::new() };
        Decisions::from_rows(self.nodes.len(), |state, options| {
            let node = self.nodes.get(state);
            match node {
                Some(Node { digits: 0, .. }) => options.add().add(DISCARDED, 1.0),
                Some(node) => node
                    .options
                    .iter()
                    .for_each(|own| ladders.fill(options.add(), own.iter().copied())),
                None => ladders.fill_rung(options.add(), state),
            }
            Ok(everyone.or(node.and_then(|node| node.aim)).unwrap_or(Aim::Max))
        })
    }
}

/// A chain takes chances as plain floats, but multiplies them at any size. So a move that is too
/// unlikely for a float goes down a *ladder* of extra states, each a *rung* less likely than the last.
struct Ladders {
    /// The state of the first rung.
    first: usize,
    rungs: Vec<Vec<Move>>,
}

impl Ladders {
    fn add(row: &mut Row<f64>, Move { target, label, chance }: Move) {
        let target = if target as usize == CUT { DISCARDED } else { target as usize };
        row.label(label as usize).add(target, chance.narrow());
    }

    fn fill(&mut self, row: &mut Row<f64>, moves: impl Iterator<Item = Move>) {
        let (top, rung) = (self.rungs.len(), Wide::power_of_two(-RUNG_BITS as i64));
        // What a rung does not pass on is far too little to show beside the likeliest move.
        let mut rest = Move { target: 0, label: 0, chance: Wide::ZERO };
        for own in moves {
            if own.chance > rest.chance {
                rest = own;
            }
            if own.chance > rung {
                Ladders::add(row, own);
                continue;
            }
            // On its rung, it is still too unlikely to add to the sum of the chances.
            let depth = ((-own.chance.log2() - 100.0) / RUNG_BITS) as usize;
            let chance = own.chance * Wide::power_of_two(depth as i64 * RUNG_BITS as i64);
            self.rungs.resize(self.rungs.len().max(top + depth), Vec::new());
            match depth {
                0 => Ladders::add(row, own),
                _ => self.rungs[top + depth - 1].push(Move { chance, ..own }),
            }
        }
        for number in top..self.rungs.len() {
            let down = Move { target: (self.first + number) as u32, label: 0, chance: rung };
            if number == top {
                Ladders::add(row, down);
            } else {
                self.rungs[number - 1].push(down);
            }
            self.rungs[number].push(Move { chance: Wide::one(), ..rest });
        }
    }

    fn fill_rung(&mut self, row: &mut Row<f64>, state: usize) {
        let moves = std::mem::take(&mut self.rungs[state - self.first]);
        moves.into_iter().for_each(|own| Ladders::add(row, own));
    }
}
