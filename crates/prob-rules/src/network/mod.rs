//! Takes a whole stretch of chances as one move: a *leap*.
//!
//! A *stretch* is what a run does from a chance on, for as long as no choice comes and every loop has a
//! known length. Nobody can act on its draws before it ends, so they may be made in any order, or not at
//! all. That is the one condition behind four of the compiler's moves:
//!
//! | Move | Where |
//! |---|---|
//! | Pools are dealt as they are read | `plan/pools.rs` |
//! | Lists are folded as they are drawn | `unroll/lists.rs`, `plan/rebuild.rs` |
//! | Dead items are forgotten | `plan/order.rs` |
//! | Means are taken apart | `unroll/outputs.rs` |
//!
//! `unroll` runs the stretch once on symbols, which leaves a *network* of draws and functions. `plan`
//! orders that, and `sum` goes through it by variable elimination. This file decides when that pays.
//! It goes by counts, and never by the kind of number, so that solving again in residues meets the same
//! states.

mod builder;
mod domain;
mod leaps;
mod lexicon;
mod node;
mod plan;
mod remarks;
mod sum;
mod unroll;

pub use leaps::Leaps;
pub use unroll::{Effect, Entry};

use crate::explanation::Remark;
use crate::typed::Action;
use crate::Game;
use foldhash::{HashMap, HashSet};
use leaps::{Found, Plans};
use lexicon::{Lexicon, Word};
use prob_core::budget::Budget;
use prob_core::exact::BigInt;
use prob_core::Result;
use std::rc::Rc;
use sum::{Effort, Float, Residue};
use unroll::{unroll, Findings, Stretch};

/// A move of the explorer, with storing and solving it, as so many steps of the machine.
const PLAIN_MOVE_STEPS: f64 = 30.0;
/// A step of unrolling or planning, as so many.
const SYMBOLIC_STEPS: f64 = 20.0;
/// With no list of draws, the explorer is left any stretch of fewer moves.
const FEW_MOVES: f64 = 1000.0;
/// Planning may take so many steps of its own.
const MOST_PLANNING: f64 = 6e6;
/// Estimates are only upper bounds. So a plan that may take more steps than this is stopped when it has,
/// unless the explorer's estimate is so many times as large.
const TRIAL_STEPS: f64 = 1.5e8;
const OVERWHELMING: f64 = 1e4;
/// So many states at one place get a leap of their own, whatever it takes to find one.
const FIRST_ENTRIES: usize = 64;
/// So many steps may be spent on stretches with lists that are declined, before attempts thin out.
const FREE_STEPS: usize = 30_000;
/// A place that has leaps remembers so many declined states for each, and only then pauses.
const DECLINES: usize = 100;

/// [`Plans::leaps`] in one kind of weight.
type Leaping = fn(&Plans, &Entry, &Stretch, &mut Lexicon, &mut Effort, f64) -> Result<Found>;

/// The leaps that are known from one chance of the program.
#[derive(Default)]
struct Place {
    /// By the values of the slots that any of them read.
    reads: Vec<usize>,
    known: HashMap<Vec<Word>, Rc<Leaps>>,
    found: usize,
    /// Whether stretches from here stop where their lists are used up.
    stays_near: bool,
    /// After each attempt that is declined, more states go by before the next.
    pause: usize,
    /// The inputs of a chance that gives a list, or else the values of the `reads`.
    declined: HashSet<Vec<Word>>,
}

pub struct Stretches {
    floats_will_do: bool,
    pub residues_will_do: bool,
    /// Whether a stretch with a list of draws is summed even where that does not pay.
    is_eager: bool,
    cut_digits: Option<u32>,
    lexicon: Lexicon,
    places: Vec<Place>,
    /// How many states are still to go by at each place.
    waits: Vec<usize>,
    wasted: usize,
    pub effort: Effort,
    pub remarks: Vec<Remark>,
}

impl Stretches {
    pub fn new(game: &Game, places: usize, floats_will_do: bool) -> Result<Stretches> {
        Ok(Stretches {
            floats_will_do,
            is_eager: game.is_eager,
            lexicon: Lexicon::new(&game.prelude.rules.typed.labels, floats_will_do, None)?,
            places: Vec::from_iter((0..places).map(|_| Place::default())),
            waits: vec![0; places],
            residues_will_do: false,
            cut_digits: None,
            wasted: 0,
            effort: Effort::default(),
            remarks: Vec::new(),
        })
    }

    /// From now on a draw's tail is cut at 10 to the minus this, or finer. Coarser leaps are forgotten.
    pub fn cut_at(&mut self, digits: u32, labels: &[String]) -> Result<()> {
        if self.cut_digits < Some(digits) {
            self.cut_digits = Some(digits);
            self.lexicon = Lexicon::new(labels, self.floats_will_do, self.cut_digits)?;
            self.places.fill_with(Place::default);
            self.waits.fill(0);
        }
        Ok(())
    }

    pub fn wait_like(&mut self, other: &Stretches) {
        (self.waits, self.wasted) = (other.waits.clone(), other.wasted);
        self.places.iter_mut().zip(&other.places).for_each(|(own, other)| own.pause = other.pause);
    }

    /// Whether a state at this place is to be explored without asking for [`leaps`](Self::leaps).
    #[inline(always)]
    pub fn lets_pass(&mut self, place: usize) -> bool {
        let wait = &mut self.waits[place];
        *wait > 0 && {
            *wait -= 1;
            true
        }
    }

    /// The same, without taking the pass.
    pub fn would_let_pass(&self, place: usize) -> bool {
        self.waits[place] > 0
    }

    /// Undoes a pass, for a state that is to be expanded again.
    pub fn take_back_pass(&mut self, place: usize) {
        self.waits[place] = self.waits[place].saturating_add(1);
    }

    /// From this state, unless its outcomes are better followed one by one.
    #[inline(never)]
    pub fn leaps(&mut self, entry: &Entry) -> Result<Option<Rc<Leaps>>> {
        let mut place = std::mem::take(&mut self.places[entry.place]);
        let chance = &entry.program.code.instructions[entry.place];
        let inputs = chance.inputs.iter().map(|&slot| slot as usize);
        // What a list's size depends on can change the worth of a leap at once.
        let gives_list = matches!(chance.action, Action::Chance(draw) if draw.gives_list());
        let size = self.words(entry, inputs.filter(|_| gives_list))?;
        let key = self.words(entry, place.reads.iter().copied())?;
        let mut leaps = place.known.get(&key).cloned();
        let likeness = if gives_list { size } else { key };
        if leaps.is_none() && !place.declined.contains(&likeness) {
            let mut findings = Findings::default();
            leaps = self.attempt(entry, &mut place, &mut findings)?;
            if leaps.is_none() && (gives_list || place.declined.len() < DECLINES * place.found) {
                self.lexicon.fuel().keep(64 + 8 * likeness.len())?;
                place.declined.insert(likeness);
            } else if leaps.is_none() {
                self.pause(entry.place, &mut place, &findings);
            }
        }
        self.places[entry.place] = place;
        Ok(leaps)
    }

    fn pause(&mut self, at: usize, place: &mut Place, findings: &Findings) {
        self.wasted += findings.steps;
        if findings.list.is_none() || self.wasted > FREE_STEPS {
            place.pause = 4 * place.pause + SYMBOLIC_STEPS as usize * findings.steps;
            self.waits[at] = self.waits[at].max(place.pause);
        }
    }

    fn words(&mut self, entry: &Entry, slots: impl Iterator<Item = usize>) -> Result<Vec<Word>> {
        slots.map(|slot| self.lexicon.word(&entry.slots[slot])).collect()
    }

    fn attempt(
        &mut self,
        entry: &Entry,
        place: &mut Place,
        findings: &mut Findings,
    ) -> Result<Option<Rc<Leaps>>> {
        if place.found == FIRST_ENTRIES && !std::mem::replace(&mut place.stays_near, true) {
            (place.reads, place.known) = Default::default();
        }
        let found = match self.prepare(entry, place, findings)? {
            Some((stretch, plans)) => self
                .sum(entry, &stretch, &plans, place.found, findings)?
                .map(|leaps| (stretch, leaps)),
            None => None,
        };
        let Some((stretch, leaps)) = found else {
            self.remark(remarks::declined(entry, findings));
            return Ok(None);
        };
        place.stays_near |= !stretch.is_at_the_end;
        for &slot in &stretch.reads {
            if !place.reads.contains(&slot) {
                place.reads.push(slot);
                place.known.clear();
            }
        }
        let (key, leaps) = (self.words(entry, place.reads.iter().copied())?, Rc::new(leaps));
        self.lexicon.fuel().keep(leaps.bytes() + 8 * key.len())?;
        place.known.insert(key, leaps.clone());
        place.found += 1;
        Ok(Some(leaps))
    }

    /// What the explorer would take in its place, at most.
    fn plain_steps(&self, findings: &Findings) -> f64 {
        if self.is_eager && findings.list.is_some() {
            return f64::MAX;
        }
        findings.plain_moves * PLAIN_MOVE_STEPS
    }

    /// A stretch that may pay, with its plans. Looking for one must not cost a game its answer, so it
    /// gets a share of the budget, unless choices need the same states in every kind of number.
    fn prepare(
        &mut self,
        entry: &Entry,
        place: &Place,
        findings: &mut Findings,
    ) -> Result<Option<(Stretch, Plans)>> {
        let mut prepare = || -> Result<_> {
            let Some(stretch) = unroll(entry, &mut self.lexicon, !place.stays_near, findings)?
            else {
                return Ok(None);
            };
            let plain = self.plain_steps(findings);
            let allowance = match findings.list {
                Some(_) => plain + 1000.0,
                None if stretch.is_at_the_end && plain > FEW_MOVES * PLAIN_MOVE_STEPS => {
                    plain / SYMBOLIC_STEPS / 4.0
                }
                None => return Ok(None),
            };
            let allowance = allowance.min(MOST_PLANNING) as isize;
            let mut left = allowance;
            let plans = Plans::of(&stretch, &mut self.lexicon, &mut left)?;
            findings.steps += (allowance - left) as usize;
            Ok(plans.map(|plans| (stretch, plans)))
        };
        if entry.rules.has_choices() {
            return prepare();
        }
        let Budget { seconds, bytes } = Budget::left();
        match (Budget { seconds: seconds / 2.0, bytes: bytes / 2.0 }).apply(prepare) {
            Err(error) if error.shortfall().is_some() => {
                // No other attempt is made, so the words' memory can go.
                self.waits.fill(usize::MAX);
                self.lexicon = Lexicon::new(&[], self.floats_will_do, None)?;
                Ok(None)
            }
            prepared => prepared,
        }
    }

    /// The leaps of a stretch, if they pay. So many were `found` from its place before.
    fn sum(
        &mut self,
        entry: &Entry,
        stretch: &Stretch,
        plans: &Plans,
        found: usize,
        findings: &mut Findings,
    ) -> Result<Option<Leaps>> {
        let (has_list, plain) = (findings.list.is_some(), self.plain_steps(findings));
        // The explorer shares its states among entries, unless a list tells them apart.
        let own = match has_list {
            true if found < FIRST_ENTRIES => plans.steps(),
            true => plans.steps() + SYMBOLIC_STEPS * findings.steps as f64,
            false => plans.steps() * (1 + found) as f64,
        };
        let is_last_hope = has_list && findings.obstacle.is_none() && plain > 10.0 * TRIAL_STEPS;
        if 2.0 * own > plain && !is_last_hope {
            return Ok(None);
        }
        let limit = if own * OVERWHELMING < plain { f64::INFINITY } else { TRIAL_STEPS };
        let mut sum_in = |leaps: Leaping| {
            let most_steps = self.effort.steps + limit;
            leaps(plans, entry, stretch, &mut self.lexicon, &mut self.effort, most_steps)
        };
        let outcome = match (self.floats_will_do, self.residues_will_do) {
            (true, _) => sum_in(Plans::leaps::<Float>),
            (_, true) => sum_in(Plans::leaps::<Residue>).or_else(|error| match error.shortfall() {
                None => sum_in(Plans::leaps::<BigInt>),
                Some(_) => Err(error),
            }),
            _ => sum_in(Plans::leaps::<BigInt>),
        };
        match outcome.map_err(|error| remarks::blamed(entry, findings, error))? {
            Found::Leaps(leaps) => {
                self.remark(remarks::applied(entry, stretch, plans, findings));
                return Ok(Some(leaps));
            }
            // The explorer can show all the variables of a run that fails.
            Found::Mistake(error) if plain > TRIAL_STEPS / 10.0 => return Err(error),
            Found::Mistake(_) => {}
            Found::TooLong => findings.steps += (limit / SYMBOLIC_STEPS) as usize,
        }
        Ok(None)
    }

    fn remark(&mut self, remarks: impl IntoIterator<Item = Remark>) {
        const MOST_REMARKS: usize = 100;
        for remark in remarks {
            if self.remarks.len() < MOST_REMARKS && !self.remarks.contains(&remark) {
                self.remarks.push(remark);
            }
        }
    }
}
