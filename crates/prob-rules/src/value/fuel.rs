//! Counts a run's work cheaply, and takes it from the budget in larger pieces.

use prob_core::budget::{Cost, Meter};
use prob_core::Result;
use std::cell::Cell;

/// One instruction, or one item of a list.
const STEP_NANOSECONDS: f64 = 8.0;
const STEPS_AT_A_TIME: usize = 1 << 13;

thread_local! {
    /// Only its changes count, as a long number may be dropped on another thread than made it.
    static BYTES_IN_VALUES: Cell<isize> = const { Cell::new(0) };
}

fn bytes_in_values() -> isize {
    BYTES_IN_VALUES.with(Cell::get)
}

/// Lists and long numbers count their own memory as they come and go, since no fuel is at hand when
/// one is dropped.
#[inline]
pub(super) fn count_bytes(added: usize, removed: usize) {
    BYTES_IN_VALUES.with(|bytes| {
        bytes.set(bytes.get().wrapping_add_unsigned(added).wrapping_sub_unsigned(removed))
    });
}

pub struct Fuel {
    steps: usize,
    /// What the values of this thread held when the budget last heard of them.
    value_bytes: isize,
    meter: Meter,
}

impl Fuel {
    pub fn start() -> Fuel {
        Fuel { steps: 0, value_bytes: bytes_in_values(), meter: Meter::start() }
    }

    #[inline(always)]
    pub fn spend(&mut self, steps: usize) -> Result<()> {
        self.steps = self.steps.saturating_add(steps);
        if self.steps < STEPS_AT_A_TIME {
            return Ok(());
        }
        self.settle()
    }

    /// Pays for memory that is held from now on.
    pub fn keep(&mut self, bytes: usize) -> Result<()> {
        self.meter.charge(Cost::memory(bytes as f64))
    }

    #[cold]
    fn settle(&mut self) -> Result<()> {
        let nanoseconds = std::mem::take(&mut self.steps) as f64 * STEP_NANOSECONDS;
        let before = std::mem::replace(&mut self.value_bytes, bytes_in_values());
        self.meter.charge(Cost { nanoseconds, bytes: self.value_bytes.wrapping_sub(before) as f64 })
    }
}
