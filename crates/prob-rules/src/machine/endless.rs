//! Notices a loop that has no chance in it and never ends, by Brent's method.
//!
//! Only some slots *steer* a loop: those that it reads, other than to add to them. They are copied
//! in rounds 1, 2, 4, 8, …, and if they ever equal the copy again, the loop repeats for ever.

use crate::typed::Code;
use crate::value::{Fuel, Value};
use prob_core::Result;

/// Most loops end sooner than this, and need no watching.
pub const UNWATCHED_ROUNDS: u64 = 256;
/// A round pays for comparing so many items.
const ITEMS_A_ROUND: usize = 32;

#[derive(Default)]
pub struct CycleFinder {
    /// Of any loop, since the last thing came from outside.
    rounds: u64,
    /// Where the copy was made, and its slots with their values, the shortest first.
    place: usize,
    copy: Vec<(usize, Value)>,
    /// The last round in which a long list was copied or compared.
    last_compared: u64,
}

impl CycleFinder {
    #[inline]
    pub fn restart(&mut self) {
        self.rounds = 0;
    }

    /// Counts a round of the loop that jumps back `at` this place.
    #[inline(always)]
    pub fn is_endless(
        &mut self,
        code: &Code,
        at: usize,
        slots: &[Value],
        fuel: &mut Fuel,
    ) -> Result<bool> {
        self.rounds += 1;
        Ok(self.rounds > UNWATCHED_ROUNDS && self.watch(code, at, slots, fuel)?)
    }

    #[inline(never)]
    fn watch(&mut self, code: &Code, at: usize, slots: &[Value], fuel: &mut Fuel) -> Result<bool> {
        if (self.rounds - UNWATCHED_ROUNDS).is_power_of_two() {
            fuel.spend(code.instructions.len())?;
            self.copy = code.steering(at).iter().map(|&slot| (slot, slots[slot].clone())).collect();
            self.copy.sort_by_key(|(_, value)| value.size());
            (self.place, self.last_compared) = (at, self.rounds);
            return Ok(false);
        }
        if self.place != at {
            return Ok(false);
        }
        for (slot, earlier) in &self.copy {
            let wait = (earlier.size() / ITEMS_A_ROUND) as u64;
            if slots[*slot].size() != earlier.size() || self.rounds < self.last_compared + wait {
                return Ok(false);
            }
            fuel.spend(1 + earlier.size())?;
            if slots[*slot] != *earlier {
                if wait > 0 {
                    self.last_compared = self.rounds;
                }
                return Ok(false);
            }
        }
        Ok(true)
    }
}
