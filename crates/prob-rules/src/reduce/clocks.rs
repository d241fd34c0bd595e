//! Finds the loops whose rounds are all alike, which the explorer may then power.
//!
//! A loop's *clock* is a slot that the loop only steps by one amount and compares with bounds that it
//! does not change, and that is dead wherever the loop is left. The count of a `repeat` is one. So is the
//! index of a `for` or a `while`, if nothing else reads it. While a clock is far from its bounds, nothing
//! can tell one round from the next. The loop must hold no choice. Each step becomes a *tick*.

use super::draft::Draft;
use crate::explanation::Remark;
use crate::text::Span;
use crate::typed::{Action, Code, Instruction, Slot, Variable};
use crate::value::{Builtin, Comparator, Exact, Operator, Value};
use fixedbitset::FixedBitSet;
use itertools::Itertools;

/// Fewer rounds than this are followed one by one.
pub const LONG_LOOP: u64 = 1000;
/// So many loops of a program are looked at.
const MOST_LOOPS: usize = 200;

pub struct Clock {
    pub slot: Slot,
    pub step: i64,
    /// Of the loop's text, and of its instructions.
    pub span: Span,
    pub places: FixedBitSet,
    /// The fewest rounds that are powered.
    pub long: u64,
    /// The most rounds that the loop may have, if that is known before a run.
    pub known_rounds: Option<u64>,
    bounds: Vec<Slot>,
    /// What it is set to if a run that has left the loop comes back.
    pub restarts: Vec<i64>,
}

impl Clock {
    /// How many ticks from this `time` each leave all of its comparisons as the first tick does.
    /// It is 0 if there is no end to those.
    pub fn rounds_from(&self, time: i64, slots: &[Value]) -> u64 {
        let rounds = |&bound: &Slot| {
            let gap =
                Operator::Subtract.on_numbers(&time.into(), &slots[bound as usize].as_number()?);
            let behind = Operator::FloorDivide.on_numbers(&gap.ok()?, &self.step.into()).ok()?;
            (behind < Exact::ZERO).then(|| !behind.to_i64().unwrap_or(i64::MIN))
        };
        let end = if self.step > 0 { i64::MAX } else { i64::MIN };
        let room = (end.abs_diff(time) / self.step.unsigned_abs()).saturating_sub(1);
        self.bounds.iter().filter_map(rounds).min().map_or(0, |rounds| room.min(rounds as u64))
    }
}

struct Loop<'a> {
    draft: &'a Draft<'a>,
    code: &'a Code,
    span: Span,
    places: FixedBitSet,
}

pub fn mark(draft: &mut Draft) {
    if !draft.may_rewrite || !draft.game.may_power {
        return;
    }
    let mut code = draft.code();
    let goes_back = |&at: &usize| code.instructions[at].goes_back(at);
    for end in (0..code.instructions.len()).filter(goes_back).take(MOST_LOOPS).collect_vec() {
        let (span, places) = (code.instructions[end].span, code.loop_places(end));
        let own = Loop { draft, code: &code, span, places };
        match own.clock() {
            Ok(Some(clock)) => {
                for at in clock.places.ones() {
                    let instruction = &mut code.instructions[at];
                    if let (Action::Update(Some(operator)), true) =
                        (instruction.action, instruction.output == Some(clock.slot))
                    {
                        instruction.action = Action::Tick { clock: draft.clocks.len(), operator };
                    }
                }
                draft.clocks.push(clock);
            }
            Ok(None) => {}
            Err(cause) => draft.remarks.push(not_powered(span, &cause)),
        }
    }
    draft.instructions = code.instructions;
}

pub fn not_powered(span: Span, cause: &str) -> Remark {
    Remark::declined(span, format!("this long loop is followed round by round: {cause}"))
}

impl Loop<'_> {
    fn instructions(&self) -> impl Iterator<Item = (usize, &Instruction)> {
        self.places.ones().map(|at| (at, &self.code.instructions[at]))
    }

    fn constant(&self, slot: Slot) -> Option<&Value> {
        self.draft.constant(self.code, slot)
    }

    fn line(&self, at: usize) -> usize {
        self.draft.rules.source.line_of(self.code.instructions[at].span)
    }

    /// The slot that an instruction steps, and by how much.
    fn step(&self, instruction: &Instruction) -> Option<(Slot, i64)> {
        let (slot, &[_, amount]) = (instruction.added_to()?, &instruction.inputs[..]) else {
            return None;
        };
        let Action::Update(Some(operator)) = instruction.action else { return None };
        let is_added = operator == Operator::Add;
        let step = self.constant(amount)?.as_whole()?.checked_mul(if is_added { 1 } else { -1 })?;
        (step != 0).then_some((slot, step))
    }

    /// What an instruction compares a slot with, if the loop does not change that.
    fn bound(&self, instruction: &Instruction, slot: Slot) -> Option<Slot> {
        let (Action::Compare(comparator) | Action::BranchOn(comparator, _)) = instruction.action
        else {
            return None;
        };
        let other = *instruction.inputs.iter().find(|&&input| input != slot)?;
        let is_steady = || self.instructions().all(|(_, own)| own.output != Some(other));
        (instruction.inputs.contains(&slot) && comparator != Comparator::In && is_steady())
            .then_some(other)
    }

    /// Its clock, unless it is known to be short. If it is known to be long, there is a cause for none.
    fn clock(&self) -> Result<Option<Clock>, String> {
        let (long, mut verdict) = (if self.draft.game.is_eager { 2 } else { LONG_LOOP }, Ok(None));
        for (slot, step) in self.instructions().filter_map(|(_, own)| self.step(own)).unique() {
            let bounds = self.instructions().filter_map(|(_, own)| self.bound(own, slot)).collect();
            let (span, places, restarts) = (self.span, self.places.clone(), Vec::new());
            let mut clock =
                Clock { slot, step, span, places, long, known_rounds: None, bounds, restarts };
            let known_rounds = self.known_rounds(&clock);
            if clock.bounds.is_empty() || known_rounds.is_some_and(|rounds| rounds < long) {
                continue;
            }
            match self.confirm(&mut clock) {
                Ok(()) => return Ok(Some(Clock { known_rounds, ..clock })),
                Err(cause) if known_rounds.is_some() => verdict = verdict.and(Err(cause)),
                Err(_) => {}
            }
        }
        verdict
    }

    /// The time that an instruction sets, if that is always the same.
    fn time_set(&self, instruction: &Instruction) -> Option<i64> {
        let sets = matches!(instruction.action, Action::Copy | Action::Call(Builtin::Times));
        self.constant(*instruction.inputs.first().filter(|_| sets)?)?.as_whole()
    }

    fn setters(&self, slot: Slot) -> impl Iterator<Item = usize> + '_ {
        let writers = self.code.places(|own| own.output == Some(slot));
        writers.into_iter().filter(|&at| !self.places[at])
    }

    /// The most rounds from any start, if the starts and the bounds are known before a run.
    fn known_rounds(&self, clock: &Clock) -> Option<u64> {
        clock.bounds.iter().try_for_each(|&bound| self.constant(bound).map(drop))?;
        let slots = &self.draft.machine.slots;
        let set = self.setters(clock.slot).map(|at| self.time_set(&self.code.instructions[at]));
        let starts = set.chain(slots[clock.slot as usize].as_whole().map(Some));
        let mut rounds = starts.map(|time| Some(clock.rounds_from(time?, slots)));
        rounds.try_fold(0, |most: u64, rounds| Some(most.max(rounds?)))
    }

    fn confirm(&self, clock: &mut Clock) -> Result<(), String> {
        let (slot, code) = (clock.slot, self.code);
        let variable = self.draft.typed.variables.get(slot as usize);
        let name = match variable {
            Some(Variable::Named(name)) => format!("`{name}`"),
            _ => "its index".into(),
        };
        let mut exits = Vec::new();
        for (at, instruction) in self.instructions() {
            // A `for` takes an item that is always there, and that may go unread.
            let takes_unread = instruction.action == Action::Index
                && matches!(variable, Some(Variable::Hidden(..)))
                && instruction.output.is_some_and(|item| !code.live[at + 1][item as usize]);
            let is_its_own = self.step(instruction) == Some((slot, clock.step))
                || self.bound(instruction, slot).is_some()
                || takes_unread;
            if matches!(instruction.action, Action::Choose(_)) {
                return Err(format!("line {} has a choice", self.line(at)));
            }
            if !is_its_own
                && (instruction.inputs.contains(&slot) || instruction.output == Some(slot))
            {
                return Err(format!("line {} uses {name}", self.line(at)));
            }
            exits.extend(instruction.successors(at).filter(|&next| !self.places[next]));
        }
        if exits.iter().any(|&exit| code.live[exit][slot as usize]) {
            return Err(format!("{name} is read after it"));
        }
        let (mut between, head) = (code.after(exits.clone()), self.places.minimum().unwrap_or(0));
        between.extend(exits);
        between.intersect_with(&code.leading_to(head, 0..code.instructions.len()));
        let restarts = self.setters(slot).filter(|&at| between[at]);
        clock.restarts = restarts
            .map(|at| self.time_set(&code.instructions[at]))
            .collect::<Option<_>>()
            .ok_or("it is started again with a count that varies")?;
        Ok(())
    }
}
