//! Shows early that a game has more states than the budget has room for.
//!
//! A *crowd* of walkers goes through the game, each by its own random moves. If there are n states
//! at some depth, two walkers share one with a chance of at least 1/n. So where a large crowd has
//! hardly any such pair, n is about the square of its size or more, but for a chance below 10⁻⁶.

use crate::explore::{Explorer, CUT, FIXED_STATES, START, STATE_COST};
use crate::reduce::{Modes, Reduced};
use crate::Game;
use fastrand::Rng;
use itertools::Itertools;
use prob_core::budget::{Budget, Cost};
use prob_core::Result;

/// It is first taken after so much work, and only while the states that are found are so many times
/// those that are expanded. It may add a share to that work.
const FIRST_SECONDS: f64 = 1.0;
const FAST_GROWTH: f64 = 1.5;
const SHARE: f64 = 0.5;
const MOST_DEPTH: usize = 1000;
const MOST_WALKERS: f64 = 1e6;
/// The pairs of the largest crowd, for each state that there is room for.
const PAIRS_A_STATE: f64 = 40.0;
/// So few of those may share a state. Were there room for all states, 40 would be expected.
const MOST_SHARED: usize = 10;
/// Smaller crowds go first, and soon show most games to have room.
const SMALLER_CROWDS: [usize; 2] = [64, 8];
/// A draw's tail is cut at 10 to the minus this.
const CUT_DIGITS: u32 = 12;

pub struct Census<'a> {
    game: &'a Game,
    modes: &'a Modes,
    /// What was left when exploring began.
    budget: Budget,
    /// The seconds of work after which it is next taken.
    next_turn: f64,
}

impl<'a> Census<'a> {
    pub fn new(game: &'a Game, modes: &'a Modes) -> Self {
        Census { game, modes, budget: Budget::left(), next_turn: FIRST_SECONDS }
    }

    /// Fails if the game is shown to be too large.
    pub fn pass(&mut self, expanded: usize, found: usize) -> Result<()> {
        let spent = self.budget.seconds - Budget::left().seconds;
        if spent < self.next_turn || (found as f64) < FAST_GROWTH * expanded as f64 {
            return Ok(());
        }
        let Cost { nanoseconds, bytes } = STATE_COST;
        let room = (self.budget.seconds * 1e9 / nanoseconds).min(self.budget.bytes / bytes);
        let seconds = SHARE * spent.min(Budget::left().seconds / 2.0);
        match (Budget { seconds, ..Budget::left() }).apply(|| self.has_more_than(room)) {
            Ok(true) => {
                let all = Cost { nanoseconds: room * nanoseconds, bytes: room * bytes };
                let cause = format!("random runs show that there are over {room:.0e} states");
                return all.afford().map_err(|error| error.within(cause));
            }
            Err(error) if error.shortfall().is_some() => self.next_turn = 4.0 * spent,
            // Exploring comes to any mistake by itself.
            _ => self.next_turn = f64::INFINITY,
        }
        Ok(())
    }

    fn has_more_than(&self, states: f64) -> Result<bool> {
        let walkers = (2.0 * PAIRS_A_STATE * states).sqrt();
        if walkers > MOST_WALKERS {
            return Ok(false);
        }
        let mut explorer = Explorer::new(self.game, Reduced::of(self.game, self.modes)?, true)?;
        for part in SMALLER_CROWDS {
            if !scatters(&mut explorer, walkers as usize / part, 0)? {
                return Ok(false);
            }
        }
        scatters(&mut explorer, walkers as usize, MOST_SHARED)
    }
}

/// Whether so many walkers come to a depth where no more than so many pairs share a state.
fn scatters(explorer: &mut Explorer, walkers: usize, most_shared: usize) -> Result<bool> {
    let (mut crowd, mut random) = (vec![(walkers, START)], Rng::with_seed(walkers as u64));
    for _ in 0..MOST_DEPTH {
        let mut next = Vec::new();
        for (count, state) in crowd {
            let expansion = explorer.expand_alone(state, CUT_DIGITS)?;
            let targets = expansion.options().flatten().map(|step| step.target);
            let goes_on =
                |&target: &usize| (FIXED_STATES..CUT).contains(&target) && target != state;
            let targets = Vec::from_iter(targets.filter(goes_on));
            next.extend((0..count).filter_map(|_| random.choice(&targets)));
        }
        // Those that have ended leave fewer pairs.
        let pairs_left = (next.len() as f64 / walkers as f64).powi(2);
        if pairs_left < 0.95 {
            return Ok(false);
        }
        next.sort_unstable();
        crowd = next.into_iter().dedup_with_count().collect();
        if crowd.iter().map(|(count, _)| count * (count - 1) / 2).sum::<usize>() <= most_shared {
            return Ok(true);
        }
    }
    Ok(false)
}
