//! Shows early that a game has more states than the budget has room for.
//!
//! A *crowd* of walkers goes through the states, each by its own random moves. If there are n states at
//! some depth, two walkers share one with a chance of at least 1/n. So where a large crowd has hardly any
//! such pair, n is at least about the square of its size.

use crate::explore::{START, STATE_COST};
use fastrand::Rng;
use itertools::Itertools;
use prob_core::budget::{Budget, Cost};
use prob_core::Result;

/// It is first taken after so much work, and only while the states that are found are so many times
/// those that are expanded.
const FIRST_SECONDS: f64 = 0.25;
const FAST_GROWTH: f64 = 1.5;
/// A small crowd soon shows most games to have room. It may add a share to the work so far, and the
/// larger ones may take a share of what is left.
const SMALL_CROWD: usize = 500;
const SMALL_SHARE: f64 = 0.5;
const LARGE_SHARE: f64 = 0.25;
const MOST_WALKERS: f64 = 1e6;
const MOST_DEPTH: usize = 1000;
/// The pairs of the largest crowd, for each state that there is room for. If there were room for all,
/// so many would be expected to share a state, and the fewer do with a chance below 10⁻⁷.
const PAIRS_A_STATE: f64 = 42.0;
const MOST_SHARED: u64 = 10;
/// Of the work that a state has taken so far, what each is taken to need at least.
const SURE_SHARE: f64 = 1.0 / 3.0;

/// The other states that a state moves to.
pub type Targets<'a> = &'a mut dyn FnMut(usize) -> Result<Vec<usize>>;

pub struct Census {
    /// What was left when exploring began.
    budget: Budget,
    /// The seconds of work after which it is next taken.
    next_turn: f64,
}

impl Census {
    pub fn start() -> Census {
        Census { budget: Budget::left(), next_turn: FIRST_SECONDS }
    }

    fn spent(&self) -> f64 {
        self.budget.seconds - Budget::left().seconds
    }

    #[inline]
    pub fn is_due(&self, expanded: usize, found: usize) -> bool {
        found as f64 > FAST_GROWTH * expanded as f64 && self.spent() >= self.next_turn
    }

    /// Fails if there are too many states. So many have been `expanded`.
    pub fn take(&mut self, expanded: usize, targets: Targets) -> Result<()> {
        let within = |seconds: f64| Budget {
            seconds: seconds.min(LARGE_SHARE * Budget::left().seconds),
            ..Budget::left()
        };
        let spent = self.spent();
        self.next_turn = f64::INFINITY;
        let own_seconds =
            match within(SMALL_SHARE * spent).apply(|| scatter(targets, SMALL_CROWD, 0)) {
                Ok(Some(seconds)) => seconds,
                Err(error) if error.shortfall().is_some() => {
                    self.next_turn = 3.0 * spent;
                    return Ok(());
                }
                // Exploring comes to any mistake by itself.
                _ => return Ok(()),
            };
        let usual = own_seconds.min(spent / expanded as f64) * 1e9;
        let (nanoseconds, bytes) =
            (STATE_COST.nanoseconds.max(SURE_SHARE * usual), STATE_COST.bytes);
        let room = (self.budget.seconds * 1e9 / nanoseconds).min(self.budget.bytes / bytes);
        let walkers = (2.0 * PAIRS_A_STATE * room).sqrt().max(SMALL_CROWD as f64);
        let mut scatters = |walkers: f64, most_shared| {
            scatter(targets, walkers as usize, most_shared).is_ok_and(|own| own.is_some())
        };
        let is_too_many = || scatters(walkers / 8.0, 0) && scatters(walkers, MOST_SHARED);
        if walkers > MOST_WALKERS || !within(f64::INFINITY).apply(is_too_many) {
            return Ok(());
        }
        let cause = format!("random runs show that there are over {room:.0e} states");
        let all = Cost { nanoseconds: room * nanoseconds, bytes: room * bytes };
        all.afford().map_err(|error| error.within(cause))
    }
}

/// If so many walkers come to a depth where no more than so many pairs share a state: the seconds that
/// each state just before has taken.
fn scatter(targets: Targets, walkers: usize, most_shared: u64) -> Result<Option<f64>> {
    let (mut crowd, mut random) = (vec![(walkers, START)], Rng::with_seed(walkers as u64));
    for _ in 0..MOST_DEPTH {
        let (before, mut next) = (Budget::left().seconds, Vec::new());
        for &(count, state) in &crowd {
            let targets = targets(state)?;
            next.extend((0..count).filter_map(|_| random.choice(&targets).copied()));
        }
        // Those that have ended leave fewer pairs.
        if next.len() < walkers - walkers / 50 {
            break;
        }
        let seconds = (before - Budget::left().seconds) / crowd.len() as f64;
        crowd = next.into_iter().sorted_unstable().dedup_with_count().collect();
        let pairs = |&(count, _): &(usize, usize)| count as u64 * (count as u64 - 1) / 2;
        if crowd.iter().map(pairs).sum::<u64>() <= most_shared {
            return Ok(Some(seconds));
        }
    }
    Ok(None)
}

#[cfg(test)]
mod tests {
    use super::*;
    use prob_core::budget::Meter;

    /// In a game whose states multiply by ten, up to so many, with room for 100,000.
    fn is_refused(most: usize) -> bool {
        Budget { seconds: 10.0, bytes: 1e5 * STATE_COST.bytes }.apply(|| {
            let (mut census, mut meter) = (Census::start(), Meter::start());
            meter.charge(Cost { nanoseconds: 1e9, bytes: 1e3 }).unwrap();
            let targets =
                &mut |state| Ok((0..10).map(|digit| (10 * state + digit) % most).collect());
            census.take(1000, targets).is_err()
        })
    }

    #[test]
    fn only_a_game_with_no_room_is_refused() {
        assert_eq!([10, 99_991, 100_000, 100_000_000].map(is_refused), [false, false, false, true]);
    }
}
