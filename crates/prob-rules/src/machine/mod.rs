//! The one machine that runs the typed form: while reading input, exploring and simulating alike.
//!
//! It runs until an instruction needs the outside, which is a chance, a choice, input, a count or a
//! report. Its caller carries that out and resumes it. What an operation means is `value`'s to say.

mod bags;
mod endless;
mod memo;

pub use endless::UNWATCHED_ROUNDS;

use crate::typed::{Action, Code, Instruction, Slot};
use crate::value::{index, position, stacks, Builtin, Fuel, MemoStep, Operator, Value};
use endless::CycleFinder;
use memo::Memo;
use prob_core::Result;

/// A longer list is not copied just because a slot that no longer matters still holds it.
const SHORT_LIST: usize = 32;
/// An instruction on anything but whole numbers takes so many more steps.
const GENERAL_STEPS: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    /// The instruction at hand is for the caller.
    Outside,
    Discarded,
    /// It has entered a cycle with no chance in it.
    Endless,
}

pub struct Machine {
    pub slots: Vec<Value>,
    /// The instruction at hand. After an error, the one that failed.
    pub at: usize,
    pub fuel: Fuel,
    cycles: CycleFinder,
    memo: Memo,
}

impl Machine {
    pub fn new(slots: Vec<Value>, at: usize) -> Machine {
        Machine {
            slots,
            at,
            fuel: Fuel::start(),
            cycles: CycleFinder::default(),
            memo: Memo::default(),
        }
    }

    #[inline(always)]
    pub fn input(&self, instruction: &Instruction, number: usize) -> &Value {
        &self.slots[instruction.inputs[number] as usize]
    }

    /// Goes on from `place`, as if it had just started.
    #[inline]
    pub fn restart(&mut self, place: usize) {
        self.at = place;
        self.cycles.restart();
    }

    /// Ends the instruction at `place` with a value from outside.
    #[inline(always)]
    pub fn resume(&mut self, code: &Code, place: usize, value: &Value) {
        if let Some(slot) = code.instructions[place].output {
            debug_assert!(code.types[slot as usize].admits(value), "{value:?} is of another type");
            self.slots[slot as usize].set(value);
        }
        self.restart(code.onward[place][0] as usize);
    }

    /// Work is paid for at each jump back, and at the halt.
    #[inline(never)]
    pub fn run(&mut self, code: &Code) -> Result<Halt> {
        self.go::<false>(code)
    }

    /// Carries out one instruction, which is not for the outside.
    pub fn step(&mut self, code: &Code) -> Result<()> {
        match self.go::<true>(code)? {
            Halt::Endless => Err(prob_core::Error::invalid("this loop never ends")),
            _ => Ok(()),
        }
    }

    #[inline(always)]
    fn go<const IS_ONE_STEP: bool>(&mut self, code: &Code) -> Result<Halt> {
        let (mut at, mut steps) = (self.at, 3);
        let halt = loop {
            (self.at, steps) = (at, steps + 1);
            let (instruction, [next, target]) = (&code.instructions[at], code.onward[at]);
            let jumps = match instruction.action {
                Action::Branch(truth) => self.input(instruction, 0).truth()? == truth,
                Action::BranchOn(comparator, truth) => {
                    let operand = |number: usize| &self.slots[instruction.inputs[number] as usize];
                    comparator.holds(operand(0), operand(1), &mut self.fuel)? == truth
                }
                Action::Again
                    if self.cycles.is_endless(code, at, &self.slots, &mut self.fuel)? =>
                {
                    break Halt::Endless
                }
                Action::Jump | Action::Again => {
                    self.fuel.spend(std::mem::take(&mut steps))?;
                    true
                }
                Action::Copy => self.write_whole(code, instruction, self.whole(instruction, 0))?,
                Action::Arithmetic(operator) => {
                    self.write_whole(code, instruction, self.on_wholes(operator, instruction))?
                }
                Action::Update(Some(operator)) if instruction.inputs.len() == 2 => {
                    self.write_whole(code, instruction, self.on_wholes(operator, instruction))?
                }
                Action::Index => {
                    let position = self.whole(instruction, 1);
                    let item = position.and_then(|at| self.input(instruction, 0).whole_item(at));
                    self.write_whole(code, instruction, item)?
                }
                Action::Update(_)
                | Action::Push
                | Action::Clear
                | Action::Compare(_)
                | Action::Call(_) => self.write_any(code, instruction)?,
                Action::Bag(step) => self.step_on_bag(step, instruction)?,
                Action::BranchOnBag(test, truth) => self.holds_of_bag(test, instruction)? == truth,
                Action::Nothing => false,
                Action::Observe if self.input(instruction, 0).truth()? => false,
                Action::Observe => break Halt::Discarded,
                Action::Report(_) => {
                    self.write_any(code, instruction)?;
                    break Halt::Outside;
                }
                _ => break Halt::Outside,
            };
            at = if jumps { target } else { next } as usize;
            if IS_ONE_STEP {
                self.at = at;
                break Halt::Outside;
            }
        };
        self.fuel.spend(steps).map(|()| halt)
    }

    #[inline(always)]
    fn whole(&self, instruction: &Instruction, number: usize) -> Option<i64> {
        self.input(instruction, number).as_whole()
    }

    #[inline(always)]
    fn on_wholes(&self, operator: Operator, instruction: &Instruction) -> Option<i64> {
        operator.on_wholes(self.whole(instruction, 0)?, self.whole(instruction, 1)?)
    }

    /// Most results are small whole numbers, which need not be built as a value and moved. Without
    /// one, it works the result out in full. Like `write_any`, it never jumps.
    #[inline(always)]
    fn write_whole(
        &mut self,
        code: &Code,
        instruction: &Instruction,
        result: Option<i64>,
    ) -> Result<bool> {
        let Some((slot, whole)) = instruction.output.zip(result) else {
            return self.write_any(code, instruction);
        };
        debug_assert!(code.types[slot as usize].admits(&Value::Whole(whole)));
        self.slots[slot as usize].set_whole(whole);
        Ok(false)
    }

    #[inline(never)]
    fn write_any(&mut self, code: &Code, instruction: &Instruction) -> Result<bool> {
        match instruction.action {
            Action::Update(operator) => self.update(code, instruction, operator)?,
            Action::Push => {
                let item = self.input(instruction, 1).clone();
                self.slots[instruction.inputs[0] as usize].own_list(&mut self.fuel)?.push(item)?;
            }
            // A stack is always its own output, and is changed where it is.
            Action::Call(Builtin::Save) => {
                let value = self.input(instruction, 1).clone();
                stacks::save(
                    &mut self.slots[instruction.inputs[0] as usize],
                    value,
                    &mut self.fuel,
                )?;
            }
            Action::Call(Builtin::Pop) => {
                stacks::pop(&mut self.slots[instruction.inputs[0] as usize], &mut self.fuel)?
            }
            Action::Call(Builtin::Memo(step)) => self.use_memo(step, instruction)?,
            _ => {
                let value = self.compute(instruction)?;
                if let Some(slot) = instruction.output {
                    self.slots[slot as usize] = value;
                }
            }
        }
        let is_typed = |slot: Slot| code.types[slot as usize].admits(&self.slots[slot as usize]);
        debug_assert!(
            instruction.output.is_none_or(is_typed),
            "{:?} gave another type",
            instruction.action
        );
        Ok(false)
    }

    #[inline(never)]
    fn use_memo(&mut self, step: MemoStep, instruction: &Instruction) -> Result<()> {
        let values = Vec::from_iter(
            instruction.inputs.iter().map(|&slot| self.slots[slot as usize].clone()),
        );
        match (step, instruction.output) {
            (MemoStep::Recall, Some(slot)) => {
                self.slots[slot as usize] = self.memo.recall(&values, &mut self.fuel)?
            }
            (MemoStep::Check, _) => self.memo.check(&values, &mut self.fuel)?,
            _ => self.memo.remember(&values, &mut self.fuel)?,
        }
        Ok(())
    }

    /// The output of an instruction that reads nothing but its inputs, and changes none of them.
    #[inline(always)]
    pub fn compute(&mut self, instruction: &Instruction) -> Result<Value> {
        let (slots, fuel) = (&self.slots, &mut self.fuel);
        let input = |number: usize| &slots[instruction.inputs[number] as usize];
        fuel.spend(GENERAL_STEPS)?;
        match instruction.action {
            Action::Copy => input(0).assigned().cloned(),
            Action::Arithmetic(operator) => operator.apply(input(0), input(1), fuel),
            Action::Compare(comparator) => {
                comparator.holds(input(0), input(1), fuel).map(Value::Truth)
            }
            Action::Index => index(input(0), input(1), fuel),
            Action::Call(builtin) => builtin.call(&instruction.inputs, slots, fuel),
            Action::Report(_) => Ok(Value::Truth(*input(0).assigned()? == Value::Truth(true))),
            _ => Ok(Value::Unset),
        }
    }

    /// The output of any instruction that only computes. One that changes its first input takes it.
    pub fn compute_in_place(&mut self, instruction: &Instruction) -> Result<Value> {
        let (Action::Update(_) | Action::Push, [slot, operand, path @ ..]) =
            (instruction.action, &*instruction.inputs)
        else {
            return self.compute(instruction);
        };
        let operand = self.slots[*operand as usize].assigned()?.clone();
        let mut target = std::mem::take(&mut self.slots[*slot as usize]);
        match instruction.action {
            Action::Update(operator) => {
                update_at(&mut target, path, &self.slots, operator, operand, &mut self.fuel)?
            }
            _ => target.own_list(&mut self.fuel)?.push(operand)?,
        }
        Ok(target)
    }

    #[inline(always)]
    fn update(
        &mut self,
        code: &Code,
        instruction: &Instruction,
        operator: Option<Operator>,
    ) -> Result<()> {
        let slot = instruction.inputs[0] as usize;
        if self.update_whole_item(instruction, operator).is_some() {
            return Ok(());
        }
        self.fuel.spend(GENERAL_STEPS)?;
        let operand = self.input(instruction, 1).assigned()?.clone();
        if self.slots[slot].size() > SHORT_LIST {
            self.forget_the_dead(code)?;
        }
        let (path, mut target) = (&instruction.inputs[2..], std::mem::take(&mut self.slots[slot]));
        let outcome = update_at(&mut target, path, &self.slots, operator, operand, &mut self.fuel);
        self.slots[slot] = target;
        outcome
    }

    /// `xs[i] += n` and the like, on small whole numbers in a list that nothing else holds.
    #[inline(always)]
    fn update_whole_item(
        &mut self,
        instruction: &Instruction,
        operator: Option<Operator>,
    ) -> Option<()> {
        let [list, _, _] = *instruction.inputs else { return None };
        let (operand, position) = (self.whole(instruction, 1)?, self.whole(instruction, 2)?);
        let item = self.slots[list as usize].whole_item_mut(position)?;
        *item = operator.map_or(Some(operand), |operator| operator.on_wholes(*item, operand))?;
        Some(())
    }

    #[cold]
    fn forget_the_dead(&mut self, code: &Code) -> Result<()> {
        for slot in code.varying.difference(&code.live[self.at]) {
            if self.slots[slot].is_list() {
                self.slots[slot] = Value::Unset;
            }
        }
        self.fuel.spend(self.slots.len() / 4)
    }
}

fn update_at(
    target: &mut Value,
    path: &[Slot],
    slots: &[Value],
    operator: Option<Operator>,
    operand: Value,
    fuel: &mut Fuel,
) -> Result<()> {
    let Some((&index, deeper)) = path.split_first() else {
        return match operator {
            Some(operator) => operator.update(target, &operand, fuel),
            None => {
                *target = operand;
                Ok(())
            }
        };
    };
    let index = position(target, slots[index as usize].whole()?)?;
    target
        .own_list(fuel)?
        .change(index, |item| update_at(item, deeper, slots, operator, operand, fuel))
}
