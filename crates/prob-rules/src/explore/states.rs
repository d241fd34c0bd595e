//! The states of a game, packed and numbered.

use super::interner::Interner;
use super::packing::{self, Packer};
use crate::reduce::Reduced;
use crate::value::Value;
use prob_core::Result;

/// The state before anything happens. Its one move carries what is counted until the first fork.
pub const START: usize = 0;
/// The ending of a run that was reported, and of one that met the choosers' goal too.
pub const ENDED: usize = 1;
pub const WON: usize = 2;
pub const DISCARDED: usize = 3;
pub const FIXED_STATES: usize = 4;
/// The kind of the states that stand for a range of a pick's outcomes.
pub(super) const BLOCK: usize = FIXED_STATES + 1;
/// No state: where the tail of a draw leads.
pub const CUT: usize = u32::MAX as usize;

/// The states that were met, each as a place in the code and the values of the slots live there.
pub struct States {
    pub program: Reduced,
    pub packer: Packer,
    pub(super) keys: Interner,
    /// The live slots at each place where a state can be.
    live: Vec<Box<[usize]>>,
}

impl States {
    pub fn new(program: Reduced) -> Result<States> {
        let (code, packer) = (&program.code, Packer::new(&program.slots)?);
        let mut is_kept = code.varying.clone();
        program
            .counters
            .iter()
            .filter(|counter| counter.is_simple)
            .for_each(|counter| is_kept.remove(counter.slot as usize));
        let live = code.instructions.iter().zip(&code.live).map(|(instruction, live)| {
            live.intersection(&is_kept).filter(|_| instruction.has_states()).collect()
        });
        let mut states = States { live: live.collect(), program, packer, keys: Interner::new() };
        for kind in 0..FIXED_STATES {
            let mut key = Vec::new();
            states.pack_placeless(kind, &mut key);
            states.keys.number(&key)?;
        }
        Ok(states)
    }

    pub fn count(&self) -> usize {
        self.keys.len()
    }

    #[inline]
    pub fn live_at(&self, place: usize) -> &[usize] {
        &self.live[place]
    }

    /// A state's place and its packed values, unless it is one where no code runs.
    #[inline]
    pub fn packed(&self, state: usize) -> Option<(usize, &[u8])> {
        let mut key = self.keys.get(state);
        let place = packing::take_number(&mut key) as usize;
        (place < self.live.len()).then_some((place, key))
    }

    /// A state's place, with the values of its live slots put into `values`.
    #[inline]
    pub fn unpack(&self, state: usize, values: &mut Vec<Value>) -> Result<Option<usize>> {
        let Some((place, mut bytes)) = self.packed(state) else { return Ok(None) };
        values.resize(self.live[place].len(), Value::Unset);
        for value in values {
            self.packer.unpack_into(&mut bytes, value)?;
        }
        Ok(Some(place))
    }

    /// Adds the key of the state at `place` to `bytes`.
    #[inline(always)]
    pub(super) fn pack(
        &mut self,
        place: usize,
        slots: &[Value],
        bytes: &mut Vec<u8>,
    ) -> Result<()> {
        packing::put_number(place as u64, bytes);
        for &slot in self.live[place].iter() {
            self.packer.pack(&slots[slot], bytes)?;
        }
        Ok(())
    }

    /// The same for one of the few kinds of state where no code runs.
    pub(super) fn pack_placeless(&self, kind: usize, bytes: &mut Vec<u8>) {
        packing::put_number((self.live.len() + kind) as u64, bytes);
    }

    /// The rest of a state's key, if it is of that kind.
    pub(super) fn placeless(&self, state: usize, kind: usize) -> Option<&[u8]> {
        let mut key = self.keys.get(state);
        (packing::take_number(&mut key) as usize == self.live.len() + kind).then_some(key)
    }

    /// Lets most states before this one be forgotten, which keeps the table of the others in the cache.
    /// A move to one then makes a new state. A few are kept, so that any cycle soon comes back to one.
    #[inline]
    pub fn forget_before(&mut self, state: usize) {
        self.keys.first_needed = state;
    }

    /// For states that are kept after the work is done.
    pub fn leave_the_budget(&mut self) {
        self.keys.leave_the_budget();
        self.packer.leave_the_budget();
    }
}
