//! Counters and reports inside a stretch. Each gathers in a slot of its own, to be told to the
//! explorer once, when the stretch ends.

use super::outputs::Effect;
use super::symbols::{Symbol, UNSET};
use super::{Attempt, Path, Stop, Unroller};
use crate::network::builder::TRUE;
use crate::network::domain::Kind;
use crate::reduce::{Counter, Mode};
use crate::typed::{Action, ReportInfo, Role};
use crate::value::{Operator, Value};
use prob_core::Result;

const IRREGULAR: Stop = Stop::Leaves("a counter or a report is not always of one kind");

/// The same shape, with 0 for each number.
fn zeros(value: &Value) -> Result<Value> {
    match value.length() {
        Ok(length) => {
            Value::list((0..length).map(|at| zeros(&value.item(at))).collect::<Result<_>>()?)
        }
        Err(_) => Ok(Value::Whole(0)),
    }
}

impl Unroller<'_> {
    pub(super) fn is_simple_counter(&self, slot: usize) -> bool {
        self.entry
            .program
            .counters
            .iter()
            .any(|counter| counter.is_simple && counter.slot as usize == slot)
    }

    /// What the slot of an effect holds until it happens.
    pub(super) fn no_effect(&self, slot: usize) -> Symbol {
        let counters = self.entry.program.counters.iter().enumerate();
        let added_to =
            counters.clone().find(|(number, _)| self.slot_of(Effect::Add(*number)) == slot);
        added_to.and_then(|(_, counter)| zeros(&counter.initial).ok()).map_or(UNSET, Symbol::Known)
    }

    /// Whether it is a number, or lists of them, of one shape in every run.
    pub(super) fn is_regular(&mut self, symbol: &Symbol) -> Attempt<bool> {
        if !symbol.has_items() {
            return Ok(self.number(symbol).is_ok());
        }
        for item in self.items(symbol)? {
            if item.is_there != TRUE || !self.is_regular(&item.value)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub(super) fn count_on(&mut self, path: &mut Path) -> Attempt<()> {
        let instruction = self.instruction(self.at);
        let mut inputs = self.inputs(path, instruction);
        let (number, operator) = match instruction.action {
            Action::Count { counter, operator } => (counter, operator),
            Action::StartCount { counter } if self.is_regular(&inputs[0])? => {
                instruction
                    .output
                    .into_iter()
                    .for_each(|slot| path.slots[slot as usize] = inputs[0].clone());
                path.slots[self.slot_of(Effect::Start(counter))] = inputs.swap_remove(0);
                return Ok(());
            }
            _ => return Err(IRREGULAR),
        };
        let (counter, action) =
            (&self.entry.program.counters[number], Action::Update(Some(operator)));
        let in_state = instruction.output.and_then(|slot| Some((slot as usize, inputs.pop()?)));
        let is_started = path.slots[self.slot_of(Effect::Start(number))] != Symbol::Untouched;
        let slot =
            self.slot_of(if is_started { Effect::Start(number) } else { Effect::Add(number) });
        let (total, amount) =
            (self.read(path, slot), self.number(&inputs[0]).map_err(|_| IRREGULAR)?);
        // Its shape is not known here if it got its first value in an earlier move.
        if total.has_items() != (inputs.len() > 1)
            || !total.has_items() && self.number(&total).is_err()
        {
            return Err(IRREGULAR);
        }
        if let Some((slot, kept)) = in_state {
            let bounds = self.builder.domain(amount).bounds;
            let is_sure =
                is_started || !may_come_back(counter, &self.entry.slots[slot], operator, bounds);
            if !is_sure || self.number(&kept).is_err() {
                return Err(IRREGULAR);
            }
            path.slots[slot] = self.operate(action, vec![kept, inputs[0].clone()])?;
        }
        path.slots[slot] = UNSET;
        inputs.insert(0, total);
        path.slots[slot] = self.operate(action, inputs)?;
        Ok(())
    }

    fn is_never_a_list(&self, symbol: &Symbol) -> bool {
        let is_single = |value: &Value| !value.is_list() && *value != Value::Unset;
        match *symbol {
            Symbol::Node(id) => self.builder.domain(id).values().is_some_and(|all| {
                all.into_iter().all(|word| is_single(&self.builder.lexicon.value(word)))
            }),
            _ => symbol.known().is_some_and(is_single),
        }
    }

    /// One that might be an error is left to the explorer.
    pub(super) fn report(&mut self, number: usize, path: &mut Path) -> Attempt<()> {
        let instruction = self.instruction(self.at);
        let value = self.read(path, instruction.inputs[0] as usize);
        let ReportInfo { role, is_mean, .. } = self.entry.rules.typed.reports[number];
        let is_sure = match role {
            Role::Fixed => value.known().is_some_and(|value| *value != Value::Unset),
            Role::Table => self.node(&value).map(|id| self.builder.kind(id) <= Kind::Any)?,
            _ => self.is_regular(&value)? || !is_mean && self.is_never_a_list(&value),
        };
        if !is_sure {
            return Err(IRREGULAR);
        }
        if let Some(verdict) = instruction.output {
            path.slots[verdict as usize] = self.operate(instruction.action, vec![value.clone()])?;
        }
        path.slots[self.slot_of(Effect::Report(number))] = value;
        Ok(())
    }
}

/// Whether a counter that the state no longer keeps exactly could turn round by such an amount.
fn may_come_back(
    counter: &Counter,
    kept: &Value,
    operator: Operator,
    amount: Option<[i64; 2]>,
) -> bool {
    let (Some([least, most]), Some(kept)) = (&counter.compared, kept.as_number()) else {
        return true;
    };
    let sign = if operator == Operator::Add { 1 } else { -1 };
    let goes =
        |way: i64| amount.is_some_and(|ends| ends.iter().all(|end| end.signum() * sign * way >= 0));
    match counter.mode {
        Mode::Rising => kept > *most && !goes(1),
        Mode::Falling => kept < *least && !goes(-1),
        _ => false,
    }
}
