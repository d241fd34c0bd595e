//! One budget of work and memory, which the caller sets and every costly algorithm draws on.
//!
//! Work is counted in estimated nanoseconds of one ordinary core with AVX2, and never read from a
//! clock, so the same question is answered or refused on every machine alike. Outside
//! [`Budget::apply`], each call has [`Budget::DEFAULT`] to itself. A caller that has a clock, or a
//! user who may cancel, can also stop the work through `watched` (feature `foresight`).
//!
//! ```
//! use prob_core::budget::Budget;
//! use prob_core::fair_dice;
//!
//! let small = Budget { bytes: 1e6, ..Budget::DEFAULT };
//! let refusal = small.apply(|| fair_dice::chances(100_000, 6)).unwrap_err();
//! assert_eq!(refusal.to_string(), "this would pass the limit of 1 MB of memory");
//! assert!(refusal.shortfall().is_some_and(|needed| needed.bytes > Some(8_000_000)));
//! ```

#[cfg(feature = "foresight")]
mod watch;

#[cfg(feature = "foresight")]
pub use watch::watched;

use crate::{Error, Result};
use std::cell::Cell;
use std::marker::PhantomData;
use std::ops::{Add, Mul};

/// The most that a computation may take.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Budget {
    /// Of estimated work.
    pub seconds: f64,
    /// Of memory held at one time.
    pub bytes: f64,
}

/// What a computation takes, by an estimate that errs upwards.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cost {
    /// Of work.
    pub nanoseconds: f64,
    /// Of memory, at the peak.
    pub bytes: f64,
}

/// What a refused computation would have needed at the least, of each limit that it passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shortfall {
    /// Of work.
    pub microseconds: Option<u64>,
    /// Of memory.
    pub bytes: Option<u64>,
}

/// A thread's limit, and what its open meters have drawn on it.
#[derive(Clone, Copy)]
struct Account {
    limit: Budget,
    used: Cost,
    open_meters: usize,
}

thread_local! {
    static ACCOUNT: Cell<Account> =
        const { Cell::new(Account { limit: Budget::DEFAULT, used: Cost::FREE, open_meters: 0 }) };
}

#[inline]
fn amend(change: impl FnOnce(&mut Account)) {
    ACCOUNT.with(|cell| {
        let mut account = cell.get();
        change(&mut account);
        cell.set(account);
    });
}

impl Budget {
    /// 10 seconds and 1 GB.
    pub const DEFAULT: Budget = Budget { seconds: 10.0, bytes: 1e9 };

    /// Runs `work` with this budget for all that it does on this thread. Inside another budget, it
    /// draws on that one too, and cannot raise it.
    #[inline]
    pub fn apply<R>(mut self, work: impl FnOnce() -> R) -> R {
        struct Restore(Budget);
        impl Drop for Restore {
            #[inline]
            fn drop(&mut self) {
                amend(|account| account.limit = self.0);
            }
        }
        let Account { limit, used, open_meters } = ACCOUNT.with(Cell::get);
        if open_meters > 0 {
            self.seconds = limit.seconds.min(self.seconds + used.nanoseconds / 1e9);
            self.bytes = limit.bytes.min(self.bytes + used.bytes);
        }
        let (_meter, _restore) = (Meter::start(), Restore(limit));
        amend(|account| account.limit = self);
        work()
    }

    /// What the current budget has left.
    pub fn left() -> Budget {
        let Account { limit, used, .. } = ACCOUNT.with(Cell::get);
        Budget { seconds: limit.seconds - used.nanoseconds / 1e9, bytes: limit.bytes - used.bytes }
    }
}

#[cfg(feature = "foresight")]
impl Budget {
    /// Fails with this budget's usual refusal if `used` is past it, for a watch that measures.
    pub fn admit(self, used: Cost) -> Result<()> {
        match [used.nanoseconds <= self.seconds * 1e9, used.bytes <= self.bytes] {
            [true, true] => Ok(()),
            fits => Err(refusal(used, self, fits)),
        }
    }
}

impl Default for Budget {
    fn default() -> Budget {
        Budget::DEFAULT
    }
}

impl Cost {
    /// Nothing worth counting.
    pub const FREE: Cost = Cost { nanoseconds: 0.0, bytes: 0.0 };

    /// Work alone.
    #[inline]
    pub fn work(nanoseconds: f64) -> Cost {
        Cost { nanoseconds, bytes: 0.0 }
    }

    /// Memory alone.
    #[inline]
    pub fn memory(bytes: f64) -> Cost {
        Cost { nanoseconds: 0.0, bytes }
    }

    /// Fails unless the current budget has this much left. It takes nothing from it.
    #[inline]
    pub fn afford(self) -> Result<()> {
        let Account { limit, used, .. } = ACCOUNT.with(Cell::get);
        let total = used + self;
        let fits = [total.nanoseconds <= limit.seconds * 1e9, total.bytes <= limit.bytes];
        if fits == [true; 2] {
            #[cfg(feature = "foresight")]
            watch::ask()?;
            return Ok(());
        }
        Err(refusal(total, limit, fits))
    }

    /// Runs `work`, which is foreseen to cost this, unless the budget cannot afford it. Whatever
    /// `work` counts for itself is taken as a part of this cost, and not on top of it.
    #[inline]
    pub fn foresee<R>(self, work: impl FnOnce() -> Result<R>) -> Result<R> {
        self.afford()?;
        let _meter = Meter::start();
        let foreseen = ACCOUNT.with(Cell::get).used.nanoseconds + self.nanoseconds;
        let outcome = work();
        if outcome.is_ok() {
            amend(|account| account.used.nanoseconds = foreseen.max(account.used.nanoseconds));
        }
        outcome
    }
}

#[cold]
fn refusal(total: Cost, limit: Budget, [time_fits, memory_fits]: [bool; 2]) -> Error {
    let time = (!time_fits).then(|| format!("{} s of work", limit.seconds as f32));
    let memory = (!memory_fits).then(|| format!("{} MB of memory", (limit.bytes / 1e6) as f32));
    let passed: Vec<String> = time.into_iter().chain(memory).collect();
    let shortfall = Shortfall {
        microseconds: (!time_fits).then_some((total.nanoseconds / 1e3) as u64),
        bytes: (!memory_fits).then_some(total.bytes as u64),
    };
    Error::over_budget(format!("this would pass the limit of {}", passed.join(" and ")), shortfall)
}

/// Both at once.
impl Add for Cost {
    type Output = Cost;

    #[inline]
    fn add(self, other: Cost) -> Cost {
        Cost { nanoseconds: self.nanoseconds + other.nanoseconds, bytes: self.bytes + other.bytes }
    }
}

/// So many times in a row, in the same memory.
impl Mul<f64> for Cost {
    type Output = Cost;

    #[inline]
    fn mul(self, times: f64) -> Cost {
        Cost { nanoseconds: self.nanoseconds * times, ..self }
    }
}

/// Counts an algorithm's cost as it goes. Its memory is given back when it is dropped; its work
/// stays spent for as long as the budget lasts.
pub struct Meter {
    bytes: f64,
    /// What it has counted, and not yet taken from the budget.
    owed: Cost,
    /// The account belongs to one thread.
    thread: PhantomData<*const ()>,
}

impl Meter {
    /// A meter that has counted nothing yet.
    #[inline]
    pub fn start() -> Meter {
        amend(|account| account.open_meters += 1);
        Meter { bytes: 0.0, owed: Cost::FREE, thread: PhantomData }
    }

    /// Takes `cost` from the budget, or fails and takes nothing. Negative bytes give memory back.
    #[inline]
    pub fn charge(&mut self, cost: Cost) -> Result<()> {
        cost.afford()?;
        self.bytes += cost.bytes;
        amend(|account| account.used = account.used + cost);
        Ok(())
    }

    /// Counts a step too small to repay a look at the budget, which is taken once enough add up.
    #[inline]
    pub(crate) fn owe(&mut self, cost: Cost) -> Result<()> {
        /// In nanoseconds and bytes together.
        const MOST_OWED: f64 = 2e4;
        self.owed = self.owed + cost;
        if self.owed.nanoseconds + self.owed.bytes <= MOST_OWED {
            return Ok(());
        }
        self.pay()
    }

    /// Charges what is owed.
    pub(crate) fn pay(&mut self) -> Result<()> {
        let owed = std::mem::take(&mut self.owed);
        self.charge(owed)
    }
}

impl Drop for Meter {
    #[inline]
    fn drop(&mut self) {
        amend(|account| {
            account.used.nanoseconds += self.owed.nanoseconds;
            account.used.bytes -= self.bytes;
            account.open_meters -= 1;
            if account.open_meters == 0 {
                account.used = Cost::FREE;
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn take(seconds: f64, bytes: f64) -> Result<()> {
        Meter::start().charge(Cost { nanoseconds: seconds * 1e9, bytes })
    }

    #[test]
    fn work_adds_up_only_inside_a_budget_and_memory_comes_back() {
        assert!(take(9.0, 9e8).and(take(9.0, 9e8)).is_ok());
        Budget { seconds: 20.0, bytes: 2e9 }.apply(|| {
            assert!(take(15.0, 15e8).and(take(4.0, 15e8)).is_ok());
            let needed = take(2.0, 0.0).unwrap_err().within("here").shortfall();
            assert_eq!(needed, Some(Shortfall { microseconds: Some(21_000_000), bytes: None }));
        });
        assert_eq!(Budget::left(), Budget::DEFAULT);
        let both = take(11.0, 2e9).unwrap_err().to_string();
        assert!(both.ends_with("10 s of work and 1000 MB of memory"), "{both}");
        assert!(take(f64::NAN, 0.0).is_err());
    }

    #[test]
    fn an_inner_budget_draws_on_the_outer_and_cannot_raise_it() {
        Budget::DEFAULT.apply(|| {
            take(4.0, 0.0).unwrap();
            let inner = |seconds, used| Budget { seconds, bytes: 1e9 }.apply(|| take(used, 0.0));
            assert!(inner(1.0, 2.0).is_err() && inner(100.0, 7.0).is_err());
            assert!(inner(3.0, 2.0).is_ok());
            assert_eq!(Budget::left().seconds, 4.0);
        });
    }

    #[test]
    fn foreseen_work_is_counted_once() {
        Budget::DEFAULT.apply(|| {
            Cost::work(3e9).foresee(|| take(2.0, 0.0)).unwrap();
            Cost::work(1e9).foresee(|| take(2.0, 0.0)).unwrap();
            assert_eq!(Budget::left().seconds, 5.0);
            assert!(Cost::work(6e9).foresee(|| -> Result<()> { unreachable!() }).is_err());
        });
    }
}
