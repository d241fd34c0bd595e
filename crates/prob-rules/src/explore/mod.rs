//! Follows every outcome and option, and numbers the states that runs pass through.
//!
//! A *state* is a fork of the program with the values of the slots that are live there. Runs that agree
//! on those have the same future, so they merge. A *move* runs the machine from one outcome of a fork to
//! the next fork or the end. States are expanded in the order of their numbers, each once.
//! In a large game, most are expanded by the [traces] of earlier ones.

mod bags;
mod chances;
mod counting;
mod deals;
mod interner;
mod leaping;
mod moves;
mod outcomes;
mod packing;
mod powers;
mod ranges;
mod reported;
mod rewards;
mod states;
mod tables;
mod traces;
mod trials;

pub use chances::OutcomeCache;
pub use interner::{Interner, ENTRY_COST as STATE_COST};
pub use moves::{Expansion, Step};
pub use outcomes::{afford_moves, is_tail, wide, Chance, Unlisted};
pub use packing::{put_signed, take_signed, Packer};
pub use powers::{reached_after, Landing, Raise, Round, Target};
pub use reported::Reported;
pub use rewards::{Column, Entry, Rewards};
pub use states::{States, CUT, DISCARDED, ENDED, FIXED_STATES, START, WON};

use crate::explanation::Explanation;
use crate::inputs::Prelude;
use crate::machine::{Halt, Machine};
use crate::network::Stretches;
use crate::reduce::{Mode, Reduced};
use crate::typed::{Action, Slot};
use crate::value::Value;
use crate::Game;
use counting::Counts;
use moves::Batch;
use prob_core::budget::Cost;
use prob_core::{Error, Result};

/// Packing a state and looking it up, as so many steps of the machine.
const MOVE_STEPS: usize = 14;
/// A batch ends with the state that brings it to so many moves.
const BATCH_MOVES: usize = 128;
/// So many bytes of keys in a batch are worth asking the budget about.
const LONG_KEYS: usize = 1 << 20;

pub struct Explorer<'a> {
    prelude: &'a Prelude,
    pub states: States,
    pub rewards: Rewards,
    /// How many have been made.
    pub moves: usize,
    counts: Counts,
    machine: Machine,
    batch: Batch,
    outcomes: Option<Box<OutcomeCache>>,
    ranges: ranges::Ranges,
    pub powers: powers::Powers,
    /// None if the game is not to be rewritten.
    stretches: Option<Stretches>,
    traces: Option<Box<traces::Traces>>,
    /// Room for the values of the state at hand, and for those at a chance that one of its options leads to.
    values: [Vec<Value>; 2],
    /// Whether slots that do not matter are cleared, so that an error shows none of another run's.
    is_careful: bool,
}

impl<'a> Explorer<'a> {
    pub fn new(game: &'a Game, program: Reduced, floats_will_do: bool) -> Result<Self> {
        let (prelude, places) = (&*game.prelude, program.code.instructions.len());
        let stretches = || Stretches::new(game, places, floats_will_do);
        let machine = Machine::new(program.slots.clone(), prelude.place);
        let (rewards, counts) =
            (Rewards::new(&prelude.rules.typed.reports), Counts::new(program.counters.len()));
        let powers = powers::Powers::new(game, &program);
        let (states, (batch, values)) = (States::new(program)?, Default::default());
        Ok(Explorer {
            prelude,
            states,
            rewards,
            counts,
            machine,
            batch,
            outcomes: Some(OutcomeCache::new(floats_will_do).into()),
            stretches: game.may_rewrite.then(stretches).transpose()?,
            traces: game.may_rewrite.then(|| traces::Traces::new(game)),
            moves: 0,
            ranges: ranges::Ranges::new(),
            powers,
            values,
            is_careful: false,
        })
    }

    /// Another for the same game, in floats and with tails cut at these digits. It does not look again for
    /// the leaps that this one has declined.
    pub fn scout<'b>(&self, game: &'b Game, program: Reduced, digits: u32) -> Result<Explorer<'b>> {
        let mut scout = Explorer::new(game, program, true)?;
        if let Some((own, other)) = scout.stretches.as_mut().zip(self.stretches.as_ref()) {
            own.cut_at(digits, &game.prelude.rules.typed.labels)?;
            own.wait_like(other);
        }
        Ok(scout)
    }

    /// The counter that a run has shown not to be as it was taken, with what to take it for instead.
    pub fn miscounted(&self) -> Option<(Slot, Mode)> {
        self.counts.miscounted
    }

    pub fn explanation(&self) -> Explanation {
        let (mut remarks, mut summed) = (self.states.program.remarks.clone(), [0; 2]);
        if let Some(Stretches { remarks: own, effort, .. }) = &self.stretches {
            remarks.extend_from_slice(own);
            summed = [effort.states, effort.moves];
        }
        Explanation {
            remarks,
            states: self.states.count() + summed[0],
            moves: self.moves + summed[1],
            excess: None,
        }
    }

    /// States must be asked for in order.
    #[inline]
    pub fn expand(&mut self, state: usize) -> Result<Expansion<'_>> {
        if state == self.batch.end() {
            self.expand_batch(state)?;
        }
        Ok(self.batch.expansion(state))
    }

    /// In any order, and with a draw's tail cut at 10 to the minus `digits`: that is a move to the [`CUT`].
    pub fn expand_alone(&mut self, state: usize, digits: u32) -> Result<Expansion<'_>> {
        self.outcomes.iter_mut().for_each(|outcomes| outcomes.cut_digits = Some(digits));
        if let Some(stretches) = &mut self.stretches {
            stretches.cut_at(digits, &self.prelude.rules.typed.labels)?;
        }
        self.batch.start(state);
        self.expand_one(state).map_err(|error| self.explained(error, state))?;
        self.moves += self.batch.moves();
        self.batch.number_targets(&mut self.states.keys)?;
        Ok(self.batch.expansion(state))
    }

    /// Why a draw has failed for want of a cut.
    pub fn unlisted(&self) -> Option<Unlisted> {
        self.outcomes.as_ref()?.unlisted
    }

    /// As the last move left them.
    pub fn slots(&self) -> &[Value] {
        &self.machine.slots
    }

    fn expand_batch(&mut self, first: usize) -> Result<()> {
        self.batch.start(first);
        self.replay_states()?;
        while self.batch_has_room() {
            let (state, moves) = (self.batch.end(), self.batch.moves());
            self.expand_one(state).map_err(|error| self.explained(error, state))?;
            self.stake_on_traces(self.batch.moves() - moves);
            self.replay_states()?;
        }
        self.moves += self.batch.moves();
        self.batch.number_targets(&mut self.states.keys)
    }

    #[inline]
    fn batch_has_room(&self) -> bool {
        self.batch.end() < self.states.count() && self.batch.moves() < BATCH_MOVES
    }

    /// A refusal of the budget, with the line that the machine is at.
    #[cold]
    fn with_line(&self, error: Error) -> Error {
        self.prelude.rules.with_line(error, &self.states.program.code, &self.machine)
    }

    #[cold]
    fn explained(&mut self, error: Error, state: usize) -> Error {
        if error.shortfall().is_some() || error.span().is_some() || self.miscounted().is_some() {
            return error;
        }
        if self.powers.has_failed {
            return error;
        }
        if !self.states.program.exchangeable.is_empty() && self.unlisted().is_none() {
            return self.doubt_a_bag(error);
        }
        self.is_careful = true;
        self.batch.start(state);
        let error = self.expand_one(state).err().unwrap_or(error);
        // A counter's slot holds only what this move has added.
        let code = &self.states.program.code;
        let output = code.instructions[self.machine.at]
            .output
            .map(|slot| (slot as usize, self.machine.slots[slot as usize].clone()));
        self.counts.set_simple(&Value::Unset, &mut self.machine);
        output.into_iter().for_each(|(slot, value)| self.machine.slots[slot] = value);
        self.prelude.rules.explained(error, code, &self.machine)
    }

    #[inline]
    fn expand_one(&mut self, state: usize) -> Result<()> {
        self.rewards.pending.clear();
        let (mut values, mut aim) = (std::mem::take(&mut self.values[0]), None);
        match self.states.unpack(state, &mut values)? {
            Some(place) => {
                self.machine.fuel.spend(
                    MOVE_STEPS
                        + values
                            .iter()
                            .map(|value| 1 + value.size().min(Packer::SHORT))
                            .sum::<usize>(),
                )?;
                let action = self.states.program.code.instructions[place].action;
                match action {
                    Action::Choose(own) => {
                        aim = Some(own);
                        self.choose(place, &values)?;
                    }
                    Action::Tick { clock, operator } => {
                        self.pass_tick((clock, operator), state, place, &values)?
                    }
                    _ if state == FIXED_STATES && self.power_first(place, &values)? => {}
                    _ => self.roll(place, &values)?,
                }
            }
            None if state == START => self.begin()?,
            None if state < FIXED_STATES => {}
            None if self.halve(state)? => {}
            None => self.arrive(Halt::Endless)?,
        }
        self.values[0] = values;
        self.batch.end_state(aim);
        Ok(())
    }

    fn begin(&mut self) -> Result<()> {
        let program = &self.states.program;
        self.machine.slots.clone_from(&program.slots);
        self.machine.restart(self.prelude.place);
        self.rewards.begin(self.prelude, &mut self.machine)?;
        self.counts.begin(program, &mut self.machine, &mut self.rewards)?;
        self.arrive(self.prelude.halt)
    }

    /// Ends an option of one sure move.
    #[inline(never)]
    fn arrive(&mut self, halt: Halt) -> Result<()> {
        self.add_move(halt, &Chance::SURE)?;
        self.batch.end_option();
        Ok(())
    }

    #[cold]
    fn forget_other_runs(&mut self) {
        self.states
            .program
            .code
            .varying
            .ones()
            .for_each(|slot| self.machine.slots[slot] = Value::Unset);
        self.counts.set_simple(&Value::Whole(0), &mut self.machine);
    }

    #[inline(always)]
    fn restore(&mut self, place: usize, values: &[Value]) {
        if self.is_careful {
            self.forget_other_runs();
        }
        for (&slot, value) in self.states.live_at(place).iter().zip(values) {
            self.machine.slots[slot].set(value);
        }
        self.machine.at = place;
    }

    /// Adds an option with a move for each outcome of the chance at `place`.
    fn roll(&mut self, place: usize, values: &[Value]) -> Result<()> {
        self.restore(place, values);
        if self.leap(place, values)? {
            return Ok(());
        } else if let Some(outcomes) = self.wide_range() {
            return self.roll_range(place, values, outcomes);
        }
        let mut outcomes = self.outcomes.take().unwrap_or_default();
        let followed = self.follow_outcomes(&mut outcomes, place, values);
        self.outcomes = Some(outcomes);
        followed
    }

    #[inline(always)]
    fn follow_outcomes(
        &mut self,
        outcomes: &mut OutcomeCache,
        place: usize,
        values: &[Value],
    ) -> Result<()> {
        let before = self.rewards.pending.clone();
        let (instruction, labels) =
            (&self.states.program.code.instructions[place], &self.prelude.rules.typed.labels);
        let listed = outcomes.outcomes(instruction, &mut self.machine, labels);
        for (number, (outcome, chance)) in
            listed.map_err(|error| self.with_line(error))?.iter().enumerate()
        {
            if is_tail(outcome) {
                self.batch.add(Some(CUT), 0, chance);
                break;
            }
            if number > 0 {
                self.restore(place, values);
                self.rewards.pending.clear();
                if !before.is_empty() {
                    self.rewards.pending.extend_from_slice(&before);
                }
            }
            let halt = self.go_on(place, outcome)?;
            self.add_move(halt, chance)?;
        }
        self.batch.end_option();
        Ok(())
    }

    fn choose(&mut self, place: usize, values: &[Value]) -> Result<()> {
        self.restore(place, values);
        let options = self.machine.input(&self.states.program.code.instructions[place], 0).clone();
        if afford_moves(options.length()?)? == 0 {
            return Err(Error::invalid("there is no option to choose"));
        }
        let mut later_values = std::mem::take(&mut self.values[1]);
        for option in 0..options.length()? {
            self.restore(place, values);
            self.rewards.pending.clear();
            let halt = self.go_on(place, &options.item(option))?;
            if halt == Halt::Outside && self.is_chance_in_same_state(place, values) {
                self.counts.empty_simple(&mut self.machine, &mut self.rewards)?;
                later_values.clear();
                later_values.extend(
                    self.states
                        .live_at(self.machine.at)
                        .iter()
                        .map(|&slot| self.machine.slots[slot].clone()),
                );
                self.roll(self.machine.at, &later_values)?;
            } else {
                self.arrive(halt)?;
            }
            // Many options may each bring many moves.
            afford_moves(self.batch.moves())?;
        }
        self.values[1] = later_values;
        Ok(())
    }

    /// Whether an option has led to a chance and changed nothing on the way. Few other runs can get
    /// there, so its outcomes become the option's own moves.
    fn is_chance_in_same_state(&self, choice: usize, before: &[Value]) -> bool {
        let (code, Machine { slots, at, .. }) = (&self.states.program.code, &self.machine);
        let is_kept = |(&slot, old): (&usize, &Value)| {
            code.live[*at][slot] && old.size() <= Packer::SHORT && slots[slot] == *old
        };
        matches!(code.instructions[*at].action, Action::Chance(_))
            && self.states.live_at(choice).iter().zip(before).all(is_kept)
    }

    /// Runs from the fork at `place`, which gave `value`, to the next fork or the end.
    #[inline(always)]
    fn go_on(&mut self, place: usize, value: &Value) -> Result<Halt> {
        self.machine.resume(&self.states.program.code, place, value);
        self.run_on()
    }

    #[inline(always)]
    fn run_on(&mut self) -> Result<Halt> {
        let (program, machine) = (&self.states.program, &mut self.machine);
        loop {
            let halt = match machine.run(&program.code) {
                Ok(halt) => halt,
                Err(error) => {
                    return Err(self.prelude.rules.with_line(error, &program.code, machine))
                }
            };
            let instruction = &program.code.instructions[machine.at];
            match instruction.action {
                Action::Count { .. } | Action::CountEach { .. } | Action::StartCount { .. } => {
                    self.counts.carry_out(instruction, program, machine, &mut self.rewards)?
                }
                Action::Report(number) => self.rewards.report(
                    number,
                    &machine.slots[instruction.inputs[0] as usize],
                    &mut machine.fuel,
                )?,
                Action::Tick { clock, operator } if !self.powers.halts(clock, program, machine) => {
                    powers::tick(operator, program, machine)?
                }
                _ => return Ok(halt),
            }
            machine.at += 1;
        }
    }

    #[inline(always)]
    fn add_move(&mut self, halt: Halt, chance: &Chance) -> Result<()> {
        let (states, machine, keys) = (&mut self.states, &mut self.machine, &mut self.batch.keys);
        let (instruction, packed) = (&states.program.code.instructions[machine.at], keys.len());
        let is_met = |&verdict: &Slot| machine.slots[verdict as usize] == Value::Truth(true);
        let number = match halt {
            Halt::Discarded => Some(DISCARDED),
            Halt::Endless => {
                states.pack_placeless(FIXED_STATES, keys);
                None
            }
            _ if instruction.has_states() => {
                states.pack(machine.at, &machine.slots, keys).map(|()| None)?
            }
            _ if instruction.inputs.iter().any(is_met) => Some(WON),
            _ => Some(ENDED),
        };
        machine.fuel.spend(MOVE_STEPS + keys.len() - packed)?;
        if keys.len() > LONG_KEYS {
            Cost::memory(2.0 * keys.len() as f64).afford()?;
        }
        self.batch.add(number, self.counts.label(machine, &mut self.rewards)?, chance);
        Ok(())
    }
}
