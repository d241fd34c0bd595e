//! Notices, while all of a game is being explored, that there may be no end to that.
//!
//! Exploring goes breadth first, and may spend the whole budget before any variable is large. So beside
//! it, once it has taken a while, a *dive* follows one run on which the values climb. In a finite game
//! the dive soon hits the bottom, or shows what it is nearing. If it goes deep with a variable free, the
//! game is taken to have no bound. A finite game that is plainly too large is stopped by a census.

use super::trend::Trend;
use super::Excess;
use crate::explore::{Explorer, CUT, FIXED_STATES, START};
use crate::reduce::{Modes, Reduced};
use crate::solve::census::Census;
use crate::typed::{Action, Code, Instruction};
use crate::value::{Builtin, Value};
use crate::Game;
use fixedbitset::FixedBitSet;
use prob_core::budget::{Budget, Cost};
use prob_core::{Error, Result};

/// A game that is explored in less has no dive.
const FIRST_SECONDS: f64 = 0.01;
/// Of the work of exploring, what a dive may add to it.
const DIVE_SHARE: f64 = 1.0 / 3.0;
/// Of the budget, what is left for cutting if exploring comes to no end.
const LAST_SHARE: f64 = 0.1;
/// The budget is looked at after so many states.
const STATES_AT_A_TIME: usize = 16;

const CENSUS_DIGITS: u32 = 12;

/// A state that takes longer to expand ends the dive.
const STEP_SECONDS: f64 = 0.02;

/// Where the first spell ends. So many later ones in a row must show a variable free.
const FIRST_DEPTH: usize = 64;
const FREE_SPELLS: usize = 3;
const LAST_DEPTH: usize = 1 << 14;
/// A variable that passes its range less often in a spell may do so by luck.
const LEAST_RECORDS: usize = 16;
/// A dive has hit the bottom once it has tried so many states for each step of its depth.
const TRIES_PER_STEP: usize = 8;
/// How much larger a dive likes each state to be than the last: little, so that a cap is seen while it
/// is being neared.
const CLIMB: f64 = 4.0;

/// Whether a loop or a recursion that might never end may come to a chance or a choice again.
pub fn has_open_loop(code: &Code) -> bool {
    let after_forks = code.after(code.places(Instruction::is_fork));
    let may_go_on = [Action::Again, Action::Call(Builtin::Save)];
    let loops = code.places(|own| may_go_on.contains(&own.action)).into_iter();
    let after_loops = code.after(loops.filter(|&at| after_forks[at]));
    after_loops.ones().any(|at| code.instructions[at].is_fork())
}

pub struct Lookout<'a> {
    rewritten: &'a Game,
    /// Without rewrites, which may work a comparison out where the machine's slots do not show it.
    game: &'a Game,
    modes: &'a Modes,
    is_needed: bool,
    may_cut: bool,
    /// The seconds that the budget had left at first, and those spent when the dive next goes on.
    budget: f64,
    next_turn: f64,
    dive: Option<Dive<'a>>,
    census: Census,
    /// The slot that was found to have no bound.
    free: Option<usize>,
}

impl<'a> Lookout<'a> {
    /// The game comes with its rewrites, and without.
    pub fn new(
        [rewritten, game]: [&'a Game; 2],
        modes: &'a Modes,
        program: &Reduced,
        may_cut: bool,
    ) -> Self {
        let census = Census::start();
        let is_needed = has_open_loop(&program.code);
        let (budget, next_turn) = (Budget::left().seconds, FIRST_SECONDS);
        Lookout {
            rewritten,
            game,
            modes,
            is_needed,
            may_cut,
            budget,
            next_turn,
            dive: None,
            census,
            free: None,
        }
    }

    /// Before a state is expanded. Fails if exploring should stop.
    #[inline]
    pub fn pass(&mut self, state: usize, explorer: &Explorer) -> Result<()> {
        if !state.is_multiple_of(STATES_AT_A_TIME) {
            return Ok(());
        }
        if self.census.is_due(state, explorer.states.count()) {
            self.take_census(state, explorer)?;
        }
        if self.is_needed {
            self.look()?;
        }
        Ok(())
    }

    /// With an explorer of its own, so that the states keep their numbers.
    #[cold]
    fn take_census(&mut self, expanded: usize, explorer: &Explorer) -> Result<()> {
        let program = Reduced::of(self.rewritten, self.modes)?;
        let mut scout = explorer.scout(self.rewritten, program, CENSUS_DIGITS)?;
        self.census.take(expanded, &mut |state| {
            let targets = onward(&mut scout, state, CENSUS_DIGITS)?;
            Ok(targets.into_iter().filter(|&target| target != state).collect())
        })
    }

    /// Why exploring has met with this `failure`, if a cut might get past it.
    pub fn excess(self, failure: Option<&Error>) -> Option<Excess> {
        let is_spent = self.is_needed && failure?.shortfall().is_some();
        let spent = is_spent.then_some(Excess::Budget(LAST_SHARE * self.budget));
        self.free.map(Excess::Variable).or(spent)
    }

    fn look(&mut self) -> Result<()> {
        let left = Budget::left().seconds;
        if self.may_cut && left < LAST_SHARE * self.budget {
            Cost::work(LAST_SHARE * self.budget * 1e9).afford()?;
        }
        let spent = self.budget - left;
        if spent < self.next_turn {
            return Ok(());
        }
        // A mistake or a refusal in the dive is one that exploring comes to as well.
        match self.dive_on(left - DIVE_SHARE * spent).unwrap_or(Depth::Bottom) {
            Depth::Unknown => self.next_turn = 2.0 * (self.budget - Budget::left().seconds),
            Depth::Bottom => (self.next_turn, self.dive) = (f64::INFINITY, None),
            Depth::Free(slot) => {
                self.free = Some(slot);
                let name = self.game.prelude.rules.name_of(slot);
                return Err(Error::limit(format!(
                    "`{name}` has no bound, so only floats can follow this game, as far as it is \
                     likely: for exact figures, give it a cap"
                )));
            }
        }
        Ok(())
    }

    /// Until the budget has only so many seconds left, or for as long as a variable seems free.
    fn dive_on(&mut self, seconds: f64) -> Result<Depth> {
        let dive = match &mut self.dive {
            Some(dive) => dive,
            none => none.insert(Dive::new(self.game, self.modes)?),
        };
        let mut depth = Depth::Unknown;
        while depth == Depth::Unknown && (Budget::left().seconds > seconds || dive.free_spells > 0)
        {
            depth = Budget { seconds: STEP_SECONDS, ..Budget::left() }
                .apply(|| dive.step(self.game))?;
        }
        Ok(depth)
    }
}

/// The states that this one moves to, but for the endings. A draw's tail is cut at 10 to the minus `digits`.
fn onward(explorer: &mut Explorer, state: usize, digits: u32) -> Result<Vec<usize>> {
    let expansion = explorer.expand_alone(state, digits)?;
    let targets = expansion.options().flatten().map(|step| step.target);
    Ok(targets.filter(|target| (FIXED_STATES..CUT).contains(target)).collect())
}

#[derive(PartialEq)]
enum Depth {
    Unknown,
    Bottom,
    Free(usize),
}

/// A search depth first.
struct Dive<'a> {
    explorer: Explorer<'a>,
    trend: Trend,
    /// For each state of the run so far, the states that it leads to, the first to be tried last.
    path: Vec<Vec<usize>>,
    is_tried: FixedBitSet,
    tries: usize,
    /// Where this spell ends.
    next_depth: usize,
    free_spells: usize,
}

/// How large its numbers are, and how many.
fn weight(value: &Value) -> f64 {
    match value {
        Value::List(list) => list.items().iter().map(|item| 1.0 + weight(item)).sum(),
        Value::Rational(number) => number.to_f64().abs().min(1e300) + number.words() as f64,
        _ => value.as_whole().map_or(0.0, |whole| (whole as f64).abs()),
    }
}

impl<'a> Dive<'a> {
    fn new(game: &'a Game, modes: &Modes) -> Result<Self> {
        let explorer = Explorer::new(game, Reduced::of(game, modes)?, true)?;
        Ok(Dive {
            trend: Trend::new(&explorer.states.program),
            explorer,
            path: vec![vec![START]],
            is_tried: FixedBitSet::new(),
            tries: 0,
            next_depth: FIRST_DEPTH,
            free_spells: 0,
        })
    }

    fn step(&mut self, game: &Game) -> Result<Depth> {
        let Some(waiting) = self.path.last_mut() else { return Ok(Depth::Bottom) };
        match waiting.pop() {
            None => drop(self.path.pop()),
            Some(state) if self.is_tried.contains(state) => {}
            Some(state) => self.enter(state)?,
        }
        if self.path.len() == self.next_depth {
            let spell = self.trend.end_spell(&game.prelude.rules, &self.explorer.states.program);
            self.free_spells = if spell.free().is_some() { self.free_spells + 1 } else { 0 };
            self.next_depth *= 2;
            if let (Some((slot, LEAST_RECORDS..)), FREE_SPELLS..) = (spell.grown, self.free_spells)
            {
                return Ok(Depth::Free(slot));
            }
        }
        let is_stuck = self.tries > TRIES_PER_STEP * self.next_depth / 2;
        Ok(if is_stuck || self.next_depth > LAST_DEPTH { Depth::Bottom } else { Depth::Unknown })
    }

    fn enter(&mut self, state: usize) -> Result<()> {
        self.is_tried.grow_and_insert(state);
        self.tries += 1;
        // The deeper it is, the less likely are the outcomes that still climb slowly.
        let targets = onward(&mut self.explorer, state, self.next_depth as u32)?;
        self.trend.look(&self.explorer.states.program, self.explorer.slots())?;
        let mut values = Vec::new();
        let mut weigh = |state: usize| -> Result<f64> {
            let has_place = self.explorer.states.unpack(state, &mut values)?.is_some();
            Ok(if has_place { values.iter().map(weight).sum() } else { 0.0 })
        };
        let own = weigh(state)?;
        let gains = targets.into_iter().map(|target| Ok((weigh(target)? - own, target)));
        let mut gains = gains.collect::<Result<Vec<_>>>()?;
        let rank = |gain: f64| (gain > 0.0, -(gain - CLIMB).abs());
        gains.sort_by(|(a, _), (b, _)| {
            let (a, b) = (rank(*a), rank(*b));
            a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))
        });
        self.path.push(gains.into_iter().map(|(_, target)| target).collect());
        Ok(())
    }
}
