//! Finds idle chances from the code alone, by how much of each slot can matter.
//!
//! Reports, tests and forks need all of their inputs, and any other instruction needs its inputs only
//! as far as its output is needed. Needs grow backwards until nothing changes. They are never too small,
//! so what is found holds for every input.

use crate::typed::{Action, Code, Draw, Instruction, Slot, Type, Typed};
use crate::value::{Builtin, Fuel, Operator, Value};
use fixedbitset::FixedBitSet;
use prob_core::Result;

/// Looking at one instruction, as so many steps of the machine.
const VISIT_STEPS: usize = 4;

/// What can matter about a value.
#[derive(Clone, Copy, Default, PartialEq)]
struct Need {
    first_items: usize,
    length: bool,
    sum: bool,
}

const NOTHING: Need = Need { first_items: 0, length: false, sum: false };
const ALL: Need = Need { first_items: usize::MAX, length: true, sum: true };

impl Need {
    fn and(self, other: Need) -> Need {
        let first_items = self.first_items.max(other.first_items);
        Need { first_items, length: self.length || other.length, sum: self.sum || other.sum }
    }
}

/// The fewest items that a slot's value can have, and that any of those can. What is no list has none.
type Lengths = [usize; 2];

struct Finder<'a> {
    code: &'a Code,
    constants: Vec<Value>,
    lengths: Vec<Lengths>,
    needs: Vec<Need>,
}

fn joins(instruction: &Instruction) -> bool {
    matches!(
        instruction.action,
        Action::Arithmetic(Operator::Add) | Action::Update(Some(Operator::Add))
    ) && instruction.inputs.len() == 2
}

fn lengths_of(constant: &Value) -> Lengths {
    let Value::List(list) = constant else { return [0, 0] };
    let inner = list.items().iter().map(|item| item.length().unwrap_or(0));
    [list.items().len(), inner.min().unwrap_or(usize::MAX)]
}

/// The places of the idle chances, and of those whose list is joined on past all that is read.
pub fn idle_and_joined(typed: &Typed) -> Result<(FixedBitSet, FixedBitSet)> {
    let (code, constants, mut fuel) = (&typed.code, typed.first_values()?, Fuel::start());
    let first = |(slot, constant)| match code.varying.contains(slot) {
        true => [usize::MAX; 2],
        false => lengths_of(constant),
    };
    let lengths = constants.iter().enumerate().map(first).collect();
    let mut finder = Finder { code, needs: vec![NOTHING; constants.len()], constants, lengths };
    for pass in [Finder::shorten, Finder::widen] {
        while pass(&mut finder) {
            fuel.spend(code.instructions.len() * VISIT_STEPS)?;
        }
    }
    let is_idle = |&at: &usize| {
        let Need { first_items, length, sum } = finder.need_of_output(at);
        match code.instructions[at].action {
            // Their inputs settle the length, and for the first two the sum too.
            Action::Chance(Draw::Deal | Draw::Shuffle) => first_items == 0,
            Action::Chance(Draw::Pool | Draw::Cards) => first_items == 0 && !sum,
            Action::Chance(_) => first_items == 0 && !sum && !length,
            _ => false,
        }
    };
    let is_idle: FixedBitSet = (0..code.instructions.len()).filter(is_idle).collect();
    let has_cut = (0..code.instructions.len()).any(|at| finder.cuts_off(at));
    let is_list = |slot: Slot| code.types[slot as usize].may_be(Type::LIST);
    let is_joined = |&at: &usize| {
        has_cut
            && code.instructions[at].output.is_some_and(is_list)
            && finder.need_of_output(at) == NOTHING
    };
    let is_joined = is_idle.ones().filter(is_joined).collect();
    Ok((is_idle, is_joined))
}

impl Finder<'_> {
    fn constant_count(&self, slot: Slot) -> Option<usize> {
        self.constants[slot as usize].as_whole()?.try_into().ok()
    }

    /// One pass forwards. Says whether anything changed.
    fn shorten(&mut self) -> bool {
        let mut has_changed = false;
        for instruction in &self.code.instructions {
            let Some(output) = instruction.output else { continue };
            let (old, new) = (self.lengths[output as usize], self.lengths_from(instruction));
            self.lengths[output as usize] = [0, 1].map(|depth| old[depth].min(new[depth]));
            has_changed |= self.lengths[output as usize] != old;
        }
        has_changed
    }

    fn lengths_from(&self, instruction: &Instruction) -> Lengths {
        let of = |number: usize| self.lengths[instruction.inputs[number] as usize];
        let count = |number: usize| self.constant_count(instruction.inputs[number]).unwrap_or(0);
        match instruction.action {
            Action::Clear => [usize::MAX; 2],
            Action::Copy => of(0),
            _ if joins(instruction) => [of(0)[0].saturating_add(of(1)[0]), of(0)[1].min(of(1)[1])],
            Action::Arithmetic(Operator::Multiply) => [of(0)[0].saturating_mul(count(1)), of(0)[1]],
            Action::Call(Builtin::List) => {
                let items = 0..instruction.inputs.len();
                [items.len(), items.map(|item| of(item)[0]).min().unwrap_or(usize::MAX)]
            }
            Action::Chance(Draw::Pick | Draw::Card) | Action::Choose(_) => [of(0)[1], 0],
            Action::Chance(Draw::Deal) => [of(0)[0], 0],
            Action::Chance(Draw::Pool) => [count(0), 0],
            _ => [0, 0],
        }
    }

    fn need_of_output(&self, at: usize) -> Need {
        let instruction = &self.code.instructions[at];
        let is_read =
            |&slot: &usize| instruction.successors(at).any(|next| self.code.live[next][slot]);
        let output = instruction.output.map(|slot| slot as usize);
        output.filter(is_read).map_or(NOTHING, |slot| self.needs[slot])
    }

    /// Whether it joins two lists, of which the first has all the items that are needed.
    fn cuts_off(&self, at: usize) -> bool {
        let (instruction, need) = (&self.code.instructions[at], self.need_of_output(at));
        joins(instruction)
            && !(need.length || need.sum)
            && (1..=self.lengths[instruction.inputs[0] as usize][0]).contains(&need.first_items)
    }

    /// One pass backwards. Says whether anything changed.
    fn widen(&mut self) -> bool {
        let mut has_changed = false;
        for (at, instruction) in self.code.instructions.iter().enumerate().rev() {
            let need = self.need_of_output(at);
            let [first, others] = match instruction.action {
                _ if !instruction.is_pure() => [ALL; 2],
                _ if need == NOTHING => continue,
                _ if self.cuts_off(at) => [need, NOTHING],
                Action::Copy => [need; 2],
                Action::Call(Builtin::Length) => [Need { length: true, ..NOTHING }; 2],
                Action::Call(Builtin::Sum) => [Need { sum: true, ..NOTHING }; 2],
                Action::Index => match self.constant_count(instruction.inputs[1]) {
                    Some(index) => [Need { first_items: index + 1, ..NOTHING }, ALL],
                    None => [ALL; 2],
                },
                _ => [ALL; 2],
            };
            for (number, &input) in instruction.inputs.iter().enumerate() {
                let old = self.needs[input as usize];
                self.needs[input as usize] = old.and(if number == 0 { first } else { others });
                has_changed |= self.needs[input as usize] != old;
            }
        }
        has_changed
    }
}
