//! The moves of a batch of states. Their targets are looked up together, since each lookup alone
//! would wait for memory.

use super::interner::{Interner, Signature};
use super::outcomes::Chance;
use prob_core::{Aim, Result};
use std::ops::Range;

pub struct Step {
    /// Until the batch is numbered, a key may stand for it.
    pub target: usize,
    /// What it counts and reports: see `rewards.rs`.
    pub label: usize,
    pub chance: Chance,
}

/// The options of one state. A state of chance has one, and an ending none.
pub struct Expansion<'a> {
    pub aim: Option<Aim>,
    steps: &'a [Step],
    bounds: &'a [usize],
}

impl Expansion<'_> {
    #[inline]
    pub fn options(&self) -> impl Iterator<Item = &[Step]> {
        self.bounds.windows(2).map(|bounds| &self.steps[bounds[0]..bounds[1]])
    }
}

#[derive(Default)]
pub struct Batch {
    /// The state of the first expansion.
    first: usize,
    /// Of each state, with its options.
    aims: Vec<(Option<Aim>, Range<usize>)>,
    /// Where each option's steps start, and where the last one's end.
    bounds: Vec<usize>,
    steps: Vec<Step>,
    /// Those of the steps that have one, and after them the one that is being packed.
    pub keys: Vec<u8>,
    /// Each such step, and where its key ends.
    keyed: Vec<(usize, usize)>,
    signatures: Vec<Signature>,
}

impl Batch {
    pub fn start(&mut self, first: usize) {
        self.first = first;
        self.aims.clear();
        self.bounds.clear();
        self.bounds.push(0);
        self.steps.clear();
        self.keyed.clear();
        self.keys.clear();
    }

    /// The state after its last.
    #[inline]
    pub fn end(&self) -> usize {
        self.first + self.aims.len()
    }

    #[inline]
    pub fn moves(&self) -> usize {
        self.steps.len()
    }

    #[inline]
    pub fn expansion(&self, state: usize) -> Expansion<'_> {
        let (aim, options) = &self.aims[state - self.first];
        Expansion {
            aim: *aim,
            steps: &self.steps,
            bounds: &self.bounds[options.start..=options.end],
        }
    }

    /// Adds a move to the state with this number, or else to the one whose key was just packed.
    #[inline(always)]
    pub fn add(&mut self, number: Option<usize>, label: usize, chance: &Chance) {
        let target = number.unwrap_or_else(|| {
            self.keyed.push((self.steps.len(), self.keys.len()));
            0
        });
        // A clone would be built on the stack first, and then stall its copy.
        match *chance {
            Chance::Short(ways, all) => {
                self.steps.push(Step { target, label, chance: Chance::Short(ways, all) })
            }
            _ => self.push_long(Step { target, label, chance: chance.clone() }),
        }
    }

    #[inline(never)]
    fn push_long(&mut self, step: Step) {
        self.steps.push(step);
    }

    /// How far it has got, to [go back](Batch::go_back) to within one state.
    #[inline]
    pub fn mark(&self) -> [usize; 4] {
        [self.bounds.len(), self.steps.len(), self.keys.len(), self.keyed.len()]
    }

    pub fn go_back(&mut self, [bounds, steps, keys, keyed]: [usize; 4]) {
        self.bounds.truncate(bounds);
        self.steps.truncate(steps);
        self.keys.truncate(keys);
        self.keyed.truncate(keyed);
    }

    #[inline]
    pub fn end_option(&mut self) {
        self.bounds.push(self.steps.len());
    }

    #[inline]
    pub fn end_state(&mut self, aim: Option<Aim>) {
        let first_option = self.aims.last().map_or(0, |(_, options)| options.end);
        self.aims.push((aim, first_option..self.bounds.len() - 1));
    }

    pub fn number_targets(&mut self, states: &mut Interner) -> Result<()> {
        /// More slots than this would push the first out of the cache again.
        const FETCHED_TOGETHER: usize = 256;
        let mut start = 0;
        for some in self.keyed.chunks(FETCHED_TOGETHER) {
            let mut next = start;
            let sign = |&(_, end): &(usize, usize)| {
                let start = std::mem::replace(&mut next, end);
                Signature::of(&self.keys[start..], end - start)
            };
            self.signatures.clear();
            self.signatures.extend(some.iter().map(sign));
            states.fetch(&self.signatures);
            for (&(step, end), &signature) in some.iter().zip(&self.signatures) {
                self.steps[step].target =
                    states.number_signed(&self.keys[start..end], signature)?;
                start = end;
            }
        }
        Ok(())
    }
}
