//! Expands most states without the machine, by replaying what it did in a state like them.
//!
//! A state's *shape* is its key without its whole numbers and truths: its place, the lengths of its
//! lists, its labels. A *trace* is what the machine did in one state, as a few steps on those numbers,
//! with no tag, list, loop or constant left in it. It ends in a move's label and the key of its target.
//! Each branch that the machine took is a test in the trace, so the traces of one shape make a [tree].
//!
//! A state is [replayed](replay) down its tree. If it comes to a branch that no state has taken, it is
//! [recorded](recording) first. Whatever else a trace cannot do, such as an overflow or an error, leaves the
//! whole state to the machine.
//!
//! Invariant: a replay adds the very moves that the machine would, in the same order. So no answer, and
//! no state's number, depends on which states are replayed.

mod recording;
mod replay;
mod shadows;
#[cfg(test)]
mod tests;
mod tree;

use super::{packing, Explorer, MOVE_STEPS};
use crate::network::Stretches;
use crate::Game;
use foldhash::HashMap;
use prob_core::budget::Budget;
use prob_core::Result;
use recording::Recording;
use replay::{Miss, Replay};
use shadows::Tracer;
use tree::{Forest, Registers, MOST_NUMBER};

/// In steps of the machine: what a replayed move costs besides its nodes and its key, and what a state does.
const REPLAYED_MOVE_STEPS: usize = 3;
const REPLAYED_STATE_STEPS: usize = 3;
/// So many nodes, or bytes of keys, take as long as one step.
const NODES_A_STEP: usize = 3;
const BYTES_A_STEP: usize = 4;
/// The credit that a game starts with, which a small one never pays off; and what each move of the
/// machine adds, as a stake on traces that may pay later.
const FIRST_CREDIT: isize = -500;
const STAKE: isize = 2;
/// Of the memory that is left, and in all, for traces.
const MEMORY_SHARE: f64 = 0.05;
const MOST_BYTES: f64 = 3e7;

pub struct Traces {
    forest: Forest,
    /// Of each shape.
    roots: HashMap<Box<[u8]>, usize>,
    registers: Registers,
    /// Of the state at hand, and of the last one with a root.
    shape: Vec<u8>,
    last: (Vec<u8>, usize),
    passed: Vec<usize>,
    /// The steps that replays have saved, less those that misses and recordings took. Nothing is tried
    /// without credit, so a game whose states share no traces is hardly slowed.
    credit: isize,
    most_bytes: usize,
}

impl Traces {
    pub fn new(game: &Game) -> Box<Traces> {
        Box::new(Traces {
            forest: Forest::new(),
            roots: HashMap::default(),
            registers: [0; 256],
            shape: Vec::new(),
            last: Default::default(),
            passed: Vec::new(),
            credit: if game.is_eager { isize::MAX / 2 } else { FIRST_CREDIT },
            most_bytes: (Budget::left().bytes * MEMORY_SHARE).min(MOST_BYTES) as usize,
        })
    }

    /// Puts a state's numbers in the registers, and gives the root of its shape.
    #[inline(always)]
    fn load(&mut self, explorer: &Explorer, state: usize) -> Option<usize> {
        let (_, values) = explorer.states.packed(state)?;
        let key = explorer.states.keys.get(state);
        let start = key.len() - values.len();
        packing::split(key, start, &mut self.shape, &mut self.registers[1..], MOST_NUMBER)?;
        if self.shape != self.last.0 {
            self.last.1 = match self.roots.get(&self.shape[..]) {
                Some(&root) => root,
                None => self.add_shape()?,
            };
            std::mem::swap(&mut self.shape, &mut self.last.0);
        }
        Some(self.last.1)
    }

    #[cold]
    fn add_shape(&mut self) -> Option<usize> {
        let root = self.has_room().then(|| self.forest.sprout())?;
        self.forest.bytes += self.shape.len();
        self.roots.insert(self.shape[..].into(), root);
        Some(root)
    }

    fn has_room(&self) -> bool {
        self.forest.bytes < self.most_bytes
    }

    /// Adds the state's expansion to the explorer's batch, and tells whether it could.
    #[inline(always)]
    fn expand(&mut self, explorer: &mut Explorer, state: usize) -> Result<bool> {
        let bytes = self.forest.bytes;
        let Some(root) = self.load(explorer, state) else {
            self.credit -= MOVE_STEPS as isize;
            return Ok(false);
        };
        let mut may_record = self.has_room();
        loop {
            match self.replay(explorer, state, root)? {
                Err(Miss::Unknown) if std::mem::take(&mut may_record) => {
                    self.record(explorer, state, root, bytes)?
                }
                outcome => return Ok(outcome.is_ok()),
            }
        }
    }

    /// The forest had so many bytes when it was last paid for.
    #[cold]
    fn record(
        &mut self,
        explorer: &mut Explorer,
        state: usize,
        root: usize,
        bytes: usize,
    ) -> Result<()> {
        let tracer = Tracer::new(&mut self.forest, &mut self.registers, root);
        let steps = Recording::make(explorer, tracer, state);
        self.credit -= steps as isize;
        explorer.machine.fuel.keep(self.forest.bytes - bytes)?;
        explorer.machine.fuel.spend(steps)
    }

    #[inline(always)]
    fn replay(
        &mut self,
        explorer: &mut Explorer,
        state: usize,
        root: usize,
    ) -> Result<std::result::Result<(), Miss>> {
        let Explorer { batch, stretches, machine, .. } = explorer;
        let (mark, moves, bytes) = (batch.mark(), batch.moves(), batch.keys.len());
        self.passed.clear();
        let passes = Passes { stretches: stretches.as_mut(), places: &mut self.passed };
        let (forest, registers) = (&self.forest, &mut self.registers);
        let mut replay = Replay { forest, registers, state, batch, passes, nodes: 0 };
        let outcome = replay.options(root);
        let Replay { batch, mut passes, nodes, .. } = replay;
        let (moves, bytes) = (batch.moves() - moves, batch.keys.len() - bytes);
        let steps = REPLAYED_STATE_STEPS
            + moves * REPLAYED_MOVE_STEPS
            + nodes / NODES_A_STEP
            + bytes / BYTES_A_STEP;
        match outcome {
            Ok(aim) => {
                batch.end_state(aim);
                self.credit += (moves * MOVE_STEPS) as isize;
            }
            Err(_) => {
                batch.go_back(mark);
                passes.give_back();
                self.credit -= (steps + MOVE_STEPS) as isize;
            }
        }
        machine.fuel.spend(steps).map(|()| outcome.map(drop))
    }
}

/// The chances that a replay has passed without looking for a leap, as the machine's explorer would have.
pub struct Passes<'a> {
    stretches: Option<&'a mut Stretches>,
    places: &'a mut Vec<usize>,
}

impl Passes<'_> {
    #[inline(always)]
    fn take(&mut self, place: usize) -> Option<()> {
        self.stretches.as_mut()?.lets_pass(place).then(|| self.places.push(place))
    }

    fn give_back(&mut self) {
        if let Some(stretches) = &mut self.stretches {
            self.places.iter().for_each(|&place| stretches.take_back_pass(place));
        }
    }
}

impl Explorer<'_> {
    /// Expands states by their traces, until the batch is full or one needs the machine.
    #[inline]
    pub(super) fn replay_states(&mut self) -> Result<()> {
        let Some(mut traces) = self.traces.take() else { return Ok(()) };
        let mut outcome = Ok(true);
        while matches!(outcome, Ok(true)) && traces.credit > 0 && self.batch_has_room() {
            outcome = traces.expand(self, self.batch.end());
        }
        self.traces = Some(traces);
        outcome.map(drop)
    }

    /// Takes note that the machine has made so many moves.
    #[inline]
    pub(super) fn stake_on_traces(&mut self, moves: usize) {
        self.traces.iter_mut().for_each(|traces| traces.credit += STAKE * moves as isize);
    }
}
