//! Watches the machine while it works with rough numbers. A step that only moves them needs no rule.

use super::corners::computed;
use super::renumbered;
use super::rough::{gather, too_close, Roughs};
use crate::machine::Machine;
use crate::typed::{Action, Code};
use crate::value::{flatten, index, Builtin, Exact, Fuel, Operator, Value};
use itertools::Itertools;
use prob_core::exact::BigRational;
use prob_core::{ErrorKind, Number, Result};

/// Finding the ends of an operand, as so many steps of the machine.
const OPERAND_STEPS: usize = 1500;
/// An error shows a rough number to the nearest of so many parts.
const SHOWN_PARTS: i64 = 1_000_000_000;

/// What a step does with the numbers that it is given.
#[derive(PartialEq)]
enum Use {
    Moves,
    Computes,
    Raises,
    Rounds,
    Orders,
    TakesTheExtreme,
    Unknown,
}

fn use_of(action: Action, operands: &[Value]) -> Use {
    use {Builtin::*, Operator::*};
    match action {
        Action::Arithmetic(_) if operands.iter().any(Value::is_list) => Use::Moves,
        Action::Arithmetic(Add | Subtract | Multiply | Divide | Remainder)
        | Action::Call(Sum | Product | Negate | Size) => Use::Computes,
        Action::Arithmetic(Power) => Use::Raises,
        Action::Arithmetic(FloorDivide) | Action::Call(Floor | Ceiling | Round) => Use::Rounds,
        Action::Compare(_)
        | Action::BranchOn(..)
        | Action::Call(Sorted | Count | Position | Remove | Distinct) => Use::Orders,
        Action::Call(Least | Greatest) => Use::TakesTheExtreme,
        Action::Call(List | Length | Reversed | Zip | Enumerate | Subsets)
        | Action::Call(Save | Top | Pop | IsSet | Memo(_)) => Use::Moves,
        Action::Arithmetic(_) | Action::Call(_) => Use::Unknown,
        _ => Use::Moves,
    }
}

/// Puts `new` in place of the item at the end of the path.
fn put(target: &mut Value, path: &[Value], new: Value, fuel: &mut Fuel) -> Result<()> {
    let Some((step, deeper)) = path.split_first() else {
        *target = new;
        return Ok(());
    };
    let position = step.count()?;
    target.own_list(fuel)?.change(position, |item| put(item, deeper, new, fuel))
}

impl Roughs {
    /// Carries out the instruction that the machine is at.
    pub fn step(&mut self, machine: &mut Machine, code: &Code) -> Result<()> {
        if self.is_empty() {
            return machine.step(code);
        }
        let (at, instruction) = (machine.at, &code.instructions[machine.at]);
        let error = match self.watch(machine, code) {
            Err(error) if error.kind() == ErrorKind::Invalid => error,
            outcome => return outcome,
        };
        // A centre is never whole, as an index or an exponent must be, though its true number may be.
        for &slot in &instruction.inputs {
            if self.has_guessed || self.may_be_whole(&machine.slots[slot as usize])? {
                return Err(too_close());
            }
        }
        for slot in machine.slots.iter_mut().filter(|slot| self.has_any_of(slot)) {
            *slot = renumbered(slot, &mut machine.fuel, &mut |number| {
                let parts = (number.to_long() * BigRational::whole(SHOWN_PARTS.into())).round();
                Operator::Divide.on_numbers(&Exact::from_long(parts)?, &SHOWN_PARTS.into())
            })?;
        }
        let plainer = machine.step(code).err();
        machine.at = at;
        Err(plainer.unwrap_or(error))
    }

    fn watch(&mut self, machine: &mut Machine, code: &Code) -> Result<()> {
        let instruction = &code.instructions[machine.at];
        let inputs = instruction.inputs.iter().map(|&slot| machine.slots[slot as usize].clone());
        let (mut action, mut operands, mut path) =
            (instruction.action, inputs.collect_vec(), vec![]);
        if let Action::Update(Some(operator)) = action {
            (action, path) = (Action::Arithmetic(operator), operands.split_off(2));
            for step in &path {
                operands[0] = index(&operands[0], step, &mut machine.fuel)?;
            }
        }
        let usage = use_of(action, &operands);
        let numbers = operands.iter().map(|operand| 1 + operand.size()).sum::<usize>();
        if usage == Use::Moves || !operands.iter().any(|operand| self.has_any_of(operand)) {
            machine.fuel.spend(if usage == Use::Moves { 1 } else { numbers })?;
            drop(operands);
            return machine.step(code);
        }
        machine.fuel.spend(numbers.saturating_mul(OPERAND_STEPS))?;
        if usage == Use::Orders {
            return self.order(&operands, machine, code);
        }
        let fuel = &mut machine.fuel;
        let result = match usage {
            Use::Raises => self.power(&operands, instruction, fuel)?,
            Use::Computes => self.compute(action, &operands, instruction, fuel)?,
            Use::Rounds => self.round(action, &operands, instruction, fuel)?,
            Use::TakesTheExtreme => self.extreme(action, &operands, instruction)?,
            _ => return computed(action, operands, instruction).and(Err(too_close())),
        };
        machine.at = code.onward[machine.at][0] as usize;
        let Some(output) = instruction.output else { return Ok(()) };
        put(&mut machine.slots[output as usize], &path, result, &mut machine.fuel)
    }

    fn order(&mut self, operands: &[Value], machine: &mut Machine, code: &Code) -> Result<()> {
        let (instruction, mut numbers) = (&code.instructions[machine.at], Vec::new());
        for operand in operands {
            match operand {
                Value::Range { .. } => flatten(operand, &mut numbers, &mut machine.fuel)?,
                _ => gather(operand, &mut numbers),
            }
        }
        let is_close = self.overlap(&numbers)?;
        (self.has_decided, self.has_guessed) = (true, self.has_guessed || is_close);
        if !is_close || operands.iter().any(Value::is_list) {
            return machine.step(code);
        }
        // Two numbers that are so close are most often equal.
        let right = instruction.inputs[1] as usize;
        machine.slots[right] = operands[0].clone();
        let outcome = machine.step(code);
        machine.slots[right] = operands[1].clone();
        outcome
    }
}
