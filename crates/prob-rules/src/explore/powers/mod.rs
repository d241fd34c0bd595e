//! Takes many rounds of a loop as one move, by a power of the matrix of one round.
//!
//! The condition: the loop has a [clock](crate::reduce::Clock), its rounds start in few states, only the
//! means of its counters are asked for, and the power is foreseen to cost less than the rounds. A state
//! at a tick then moves straight to those of the last tick that is like it, and to the ways out on the
//! way. The last rounds are explored as ever. Which states are reached is found without numbers, so it is
//! the same in every kind of them, and an outcome that no run can have is never followed.

mod round;

pub use round::{reached_after, Round, Target};

use super::{Chance, Column, Entry, Explorer, FIXED_STATES};
use crate::explanation::Remark;
use crate::machine::Machine;
use crate::reduce::{not_powered, Reduced};
use crate::typed::Action;
use crate::value::{Operator, Value};
use crate::{Detail, Game};
use prob_core::budget::Cost;
use prob_core::Result;

/// A move of the explorer, with solving it.
const PLAIN_MOVE: Cost = Cost { nanoseconds: 200.0, bytes: 60.0 };
/// A move in a pass over a round, a product in a squaring, and a move in a step.
const PASS_NANOSECONDS: f64 = 30.0;
const SQUARING_NANOSECONDS: f64 = 0.2;
const STEPPING_NANOSECONDS: f64 = 2.0;

/// One move past many rounds.
pub struct Landing {
    pub end: usize,
    /// What it counts for those rounds, which is right on average.
    pub count: Option<Entry>,
    pub chance: Chance,
    /// Whether its chance or its count is too small for floats, and was rounded up.
    pub is_faint: bool,
}

/// A round's matrix, in the numbers that the game is solved in.
pub trait Raise {
    /// After so many rounds from a node, at the ends that are `reached`.
    fn landings(
        &self,
        round: &Round,
        node: usize,
        rounds: u64,
        reached: &[usize],
    ) -> Result<Vec<Landing>>;
}

/// What powers mean for the answers.
#[derive(Clone, Copy, Default)]
pub struct Powered {
    /// If any landing was faint, what following its rounds one by one would take.
    pub faint: Option<Cost>,
}

#[derive(Clone, Copy, PartialEq)]
enum Treatment {
    Powered,
    /// Some round goes wrong. A state at each tick lets the search find the earliest.
    Searched,
    Plain,
}

type MatrixOf = fn(&Round) -> Result<Box<dyn Raise>>;

pub struct Powers {
    /// Without it, nothing is powered.
    pub matrix_of: Option<MatrixOf>,
    detail: Detail,
    is_eager: bool,
    /// Of each clock, with the nanoseconds that its powers have taken.
    treatments: Vec<(Treatment, f64)>,
    /// The clock whose round is being explored.
    exploring: Option<usize>,
    /// It may serve the next state too.
    latest: Option<(Round, Box<dyn Raise>)>,
    /// Whether the numbers failed, which is no fault of a run.
    pub(super) has_failed: bool,
}

impl Powers {
    pub fn new(game: &Game, program: &Reduced) -> Powers {
        Powers {
            matrix_of: None,
            detail: game.detail,
            is_eager: game.is_eager,
            treatments: vec![(Treatment::Powered, 0.0); program.clocks.len()],
            exploring: None,
            latest: None,
            has_failed: false,
        }
    }

    /// Whether a run that has come to a tick of this clock is to be a state there.
    #[inline(never)]
    pub(super) fn halts(&self, clock: usize, program: &Reduced, machine: &Machine) -> bool {
        let own = &program.clocks[clock];
        let is_long = |time: i64| own.rounds_from(time, &machine.slots) >= own.long;
        self.exploring == Some(clock)
            || self.treatments[clock].0 != Treatment::Plain
                && machine.slots[own.slot as usize].as_whole().is_some_and(is_long)
    }

    /// Whether it never will again.
    pub(super) fn is_plain(&self, clock: usize) -> bool {
        self.treatments[clock].0 == Treatment::Plain
    }
}

/// Carries out the tick that the machine is at, and leaves it there.
pub(super) fn tick(operator: Operator, program: &Reduced, machine: &mut Machine) -> Result<()> {
    let instruction = &program.code.instructions[machine.at];
    let step = machine.input(instruction, 1).clone();
    operator.update(&mut machine.slots[instruction.inputs[0] as usize], &step, &mut machine.fuel)
}

impl Explorer<'_> {
    /// Adds the one option of a state at a tick.
    #[inline(never)]
    pub(super) fn pass_tick(
        &mut self,
        (clock, operator): (usize, Operator),
        state: usize,
        place: usize,
        values: &[Value],
    ) -> Result<()> {
        if self.power(clock, (state, place, values))? {
            return Ok(());
        }
        self.restore(place, values);
        self.rewards.pending.clear();
        tick(operator, &self.states.program, &mut self.machine)?;
        self.machine.restart(place + 1);
        let halt = self.run_on()?;
        self.arrive(halt)
    }

    /// The first fork may be in the middle of a round. One power from there serves all its outcomes.
    #[cold]
    pub(super) fn power_first(&mut self, place: usize, values: &[Value]) -> Result<bool> {
        let innermost = self.states.program.clocks.iter().position(|own| own.places[place]);
        let Some(clock) = innermost else { return Ok(false) };
        let is_powered = self.power(clock, (FIXED_STATES, place, values));
        self.rewards.pending.clear();
        is_powered
    }

    /// Adds an option with the moves past all the rounds that are like this state's, if that pays.
    fn power(
        &mut self,
        clock: usize,
        (state, place, values): (usize, usize, &[Value]),
    ) -> Result<bool> {
        let is_open = self.powers.treatments[clock].0 == Treatment::Powered
            && self.powers.exploring.is_none()
            && !self.is_careful;
        let Some(matrix_of) = self.powers.matrix_of.filter(|_| is_open) else { return Ok(false) };
        self.restore(place, values);
        let Some((time, rounds)) = self.rounds_ahead(clock) else { return Ok(false) };
        let (key, mut known) = (self.states.keys.get(state).to_vec(), None);
        if let Some((mut round, matrix)) = self.powers.latest.take() {
            let node = round.node_numbers.get(&round.keys.number(&key)?).copied();
            let is_same = (round.clock, round.time) == (clock, time);
            let node = node.filter(|node| is_same && round.reach.contains_key(node));
            known = node.map(|node| (round, Some(matrix), node));
        }
        let (mut round, matrix, node) = known.unwrap_or_else(|| (Round::new(clock, time), None, 0));
        let explored =
            if matrix.is_some() { Ok(true) } else { self.explore_round(&mut round, &key, rounds) };
        let obstacle = match explored {
            Ok(true) => self.obstacle(&round, rounds, matrix.is_some()),
            Ok(false) => Some("its rounds start in too many states".into()),
            Err(error) if error.shortfall().is_some() || self.miscounted().is_some() => {
                return Err(error)
            }
            Err(_) => {
                self.powers.treatments[clock].0 = Treatment::Searched;
                self.counts.set_simple(&Value::Whole(0), &mut self.machine);
                return Ok(false);
            }
        };
        let span = self.states.program.clocks[clock].span;
        if let Some(cause) = obstacle {
            self.powers.treatments[clock].0 = Treatment::Plain;
            self.states.program.remarks.push(not_powered(span, &cause));
            return Ok(false);
        }
        self.powers.has_failed = true;
        let matrix =
            matrix.map_or_else(|| round.find_reach().and_then(|()| matrix_of(&round)), Ok)?;
        self.land(&mut round, &*matrix, node, rounds)?;
        let remark = Remark::applied(
            span,
            "this loop's rounds are alike, and are taken together as a power of one",
        );
        if !self.states.program.remarks.contains(&remark) {
            self.states.program.remarks.push(remark);
        }
        (self.powers.has_failed, self.powers.latest) = (false, Some((round, matrix)));
        Ok(true)
    }

    /// The time before the tick of the round that the machine is in, and how many are alike from there.
    fn rounds_ahead(&self, clock: usize) -> Option<(i64, u64)> {
        let (program, Machine { slots, at, .. }) = (&self.states.program, &self.machine);
        let (own, action) = (&program.clocks[clock], program.code.instructions[*at].action);
        let has_ticked = !matches!(action, Action::Tick { clock: next, .. } if next == clock);
        let time =
            slots[own.slot as usize].as_whole()?.checked_sub(own.step * i64::from(has_ticked))?;
        // A run that left and came back would otherwise seem to be in the same round.
        let is_told_apart = !own.restarts.contains(&time.checked_add(own.step)?);
        let rounds = own.rounds_from(time, slots);
        (is_told_apart && rounds >= own.long).then_some((time, rounds))
    }

    fn obstacle(&mut self, round: &Round, rounds: u64, is_known: bool) -> Option<String> {
        let (rules, columns) = (&self.prelude.rules, &self.rewards.columns);
        for &(cell, sign) in &round.tallies {
            let mut reports = rules.typed.reports.iter().zip(columns);
            let bare = reports.find(|(info, column)| {
                !info.is_mean && matches!(column, Column::Count(own) if *own == cell)
            });
            if let Some((info, _)) = bare.filter(|_| self.powers.detail != Detail::Means) {
                let counter = rules.source.excerpt(info.span);
                return Some(format!(
                    "the table of `{counter}` needs that, and `mean({counter})` would not"
                ));
            }
            if sign < 0 && rules.has_choices() {
                return Some("a counter falls in it, and a chooser may wait for its swings".into());
            }
        }
        let (ends, moves, count) = (round.ends.len() as f64, round.moves as f64, rounds as f64);
        let (tallies, layers) =
            (round.tallies.len() as f64, if round.tallies.is_empty() { 1.0 } else { 2.0 });
        let passes = (ends * (1.0 + tallies) * PASS_NANOSECONDS + PLAIN_MOVE.nanoseconds) * moves;
        let squaring = (layers * ends + 10.0).powi(3) * count.log2() * SQUARING_NANOSECONDS;
        let stepping = count * layers * layers * moves.min(ends * ends) * STEPPING_NANOSECONDS;
        let spent = &mut self.powers.treatments[round.clock].1;
        *spent += tallies.max(1.0) * squaring.min(stepping) + if is_known { 0.0 } else { passes };
        let pays = self.powers.is_eager || *spent < count * moves * PLAIN_MOVE.nanoseconds;
        (!pays).then(|| "a power of so many states would take longer".into())
    }

    fn land(
        &mut self,
        round: &mut Round,
        matrix: &dyn Raise,
        node: usize,
        rounds: u64,
    ) -> Result<()> {
        let starts = [Some(node)].into_iter().chain(round.ends.iter().map(|end| end.head));
        let onward = |node| round.reach[&node].iter().map(|end| 1 + end).collect();
        let moves = Vec::from_iter(starts.map(|start| start.map_or_else(Vec::new, onward)));
        let reached = Vec::from_iter(reached_after(&moves, rounds)?.ones().map(|state| state - 1));
        let step = i128::from(self.states.program.clocks[round.clock].step);
        let time = (i128::from(round.time) + i128::from(rounds) * step) as i64;
        let (mut values, mut powered) = (Vec::new(), self.rewards.powered.unwrap_or_default());
        for Landing { end, count, chance, is_faint } in
            matrix.landings(round, node, rounds, &reached)?
        {
            let end = round.ends[end];
            self.rewards.pending = self.rewards.entries(end.label).to_vec();
            self.rewards.pending.extend(count);
            let label = self.rewards.label()?;
            if end.head.is_some() {
                std::mem::swap(&mut self.states.keys, &mut round.keys);
                let place = self.states.unpack(end.state, &mut values);
                std::mem::swap(&mut self.states.keys, &mut round.keys);
                self.restore(place?.unwrap_or_default(), &values);
                let mut keys = std::mem::take(&mut self.batch.keys);
                self.pack_at_time(round.clock, time, &mut keys)?;
                self.batch.keys = keys;
            } else {
                self.batch.keys.extend_from_slice(round.keys.get(end.state));
            }
            self.batch.add(None, label, &chance);
            if is_faint {
                let Cost { nanoseconds, bytes } = PLAIN_MOVE;
                let moves = rounds as f64 * round.moves as f64;
                powered.faint =
                    Some(Cost { nanoseconds: nanoseconds * moves, bytes: bytes * moves });
            }
        }
        (self.rewards.powered, self.moves) = (Some(powered), self.moves + round.moves);
        self.batch.end_option();
        Ok(())
    }

    /// Adds the key of the state where the machine is, but with a clock at this time.
    fn pack_at_time(&mut self, clock: usize, time: i64, key: &mut Vec<u8>) -> Result<()> {
        self.machine.slots[self.states.program.clocks[clock].slot as usize] = Value::Whole(time);
        self.states.pack(self.machine.at, &self.machine.slots, key)
    }
}
