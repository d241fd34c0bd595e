//! A whole program, and what can be told from its instructions without running them.

use super::instruction::{Action, Instruction, Slot};
use super::reports::{Formula, Role};
use super::types::{infer, Type};
use crate::text::Span;
use crate::value::{Exact, Value};
use fixedbitset::FixedBitSet;
use prob_core::Result;
use std::sync::OnceLock;

/// A program, checked and typed.
pub struct Typed {
    pub code: Code,
    /// What each slot is, and what it holds before the first instruction.
    pub variables: Vec<Variable>,
    pub(super) constants: Vec<Option<Constant>>,
    pub labels: Vec<String>,
    /// All that a run reports, which for a formula is its terms.
    pub reports: Vec<ReportInfo>,
    pub formulas: Vec<Formula>,
    /// Where the reports start.
    pub ending: usize,
    pub has_choices: bool,
}

/// What a slot is to the user.
#[derive(Clone)]
pub enum Variable {
    Named(String),
    /// What a loop keeps of its own, in a few words.
    Hidden(&'static str, Span),
    /// The value of the expression that stands there.
    Part(Span),
    /// The values that this slot had in the recursive calls that are waiting.
    Saved(Slot),
}

/// A value that is written out in full. Unlike a [`Value`], it can be shared between threads.
pub(super) enum Constant {
    Number(Exact),
    Truth(bool),
    Label(u32),
    List(Vec<Constant>),
}

#[derive(Clone)]
pub struct ReportInfo {
    pub label: String,
    /// Whether it stands in `mean(…)`.
    pub is_mean: bool,
    pub role: Role,
    /// By its type, which is all there is to go by if no run gets there.
    pub may_be_truth: bool,
    pub span: Span,
}

impl Constant {
    fn value(&self) -> Result<Value> {
        Ok(match self {
            Constant::Number(number) => number.clone().into(),
            Constant::Truth(truth) => Value::Truth(*truth),
            Constant::Label(label) => Value::Label(*label),
            Constant::List(items) => {
                Value::list(items.iter().map(Constant::value).collect::<Result<_>>()?)?
            }
        })
    }

    pub fn own_type(&self) -> Type {
        match self {
            Constant::Number(number) if number.is_whole() => Type::WHOLE,
            Constant::Number(_) => Type::FRACTION,
            Constant::Truth(_) => Type::TRUTH,
            Constant::Label(_) => Type::LABEL,
            Constant::List(items) => {
                Type::list_of(items.iter().fold(Type::NOTHING, |all, item| all | item.own_type()))
            }
        }
    }
}

impl Typed {
    /// With other instructions and more slots, for a game that has started. The new slots' `types` need
    /// only hold their first values.
    pub fn with_code(
        &self,
        instructions: Vec<Instruction>,
        variables: Vec<Variable>,
        types: Vec<Type>,
        ending: usize,
    ) -> Typed {
        let types = infer(&instructions, types);
        Typed {
            code: Code::new(instructions, types),
            variables,
            constants: Vec::new(),
            labels: self.labels.clone(),
            reports: self.reports.clone(),
            formulas: self.formulas.clone(),
            ending,
            has_choices: self.has_choices,
        }
    }

    pub fn observes(&self) -> bool {
        self.code.instructions.iter().any(|instruction| instruction.action == Action::Observe)
    }

    /// The slots' values before the first instruction.
    pub fn first_values(&self) -> Result<Vec<Value>> {
        self.constants
            .iter()
            .map(|constant| constant.as_ref().map_or(Ok(Value::Unset), Constant::value))
            .collect()
    }
}

/// Instructions that are ready to run.
pub struct Code {
    pub instructions: Vec<Instruction>,
    /// Of each slot.
    pub types: Vec<Type>,
    /// The slots that some instruction writes. The others are constants.
    pub varying: FixedBitSet,
    /// Before each instruction, the varying slots whose values may still be read.
    pub live: Vec<FixedBitSet>,
    /// Where each instruction goes on, without a jump and with one, past any that do nothing.
    pub onward: Vec<[u32; 2]>,
    /// Of each loop, once it is asked for.
    steering: Vec<OnceLock<Box<[usize]>>>,
}

impl Code {
    pub fn new(instructions: Vec<Instruction>, types: Vec<Type>) -> Code {
        let mut varying = FixedBitSet::with_capacity(types.len());
        varying.extend(instructions.iter().filter_map(|i| i.output).map(|slot| slot as usize));
        let (live, onward) = (liveness(&instructions, &varying), onward(&instructions));
        let steering = vec![OnceLock::new(); instructions.len()];
        Code { instructions, types, varying, live, onward, steering }
    }

    /// The instructions that can run after any of those at `places`.
    pub fn after(&self, places: impl IntoIterator<Item = usize>) -> FixedBitSet {
        let mut reached = FixedBitSet::with_capacity(self.instructions.len());
        let mut waiting = Vec::from_iter(places);
        while let Some(at) = waiting.pop() {
            waiting.extend(self.instructions[at].successors(at).filter(|&next| !reached.put(next)));
        }
        reached
    }

    /// The slots that the loop which jumps back `at` this place reads, other than to add to them. It may
    /// be left and entered again, so the loops and the recursive calls around it count too.
    pub fn steering(&self, at: usize) -> &[usize] {
        self.steering[at].get_or_init(|| {
            let places = self.instructions.iter().enumerate();
            let steps = places.flat_map(|(from, i)| i.successors(from).map(move |to| (from, to)));
            let mut around = leading_to([at], self.instructions.len(), steps);
            around.intersect_with(&self.after([at]));
            let mut read = FixedBitSet::with_capacity(self.varying.len());
            for instruction in around.ones().map(|place| &self.instructions[place]) {
                let skipped = usize::from(instruction.added_to().is_some());
                read.extend(instruction.inputs[skipped..].iter().map(|&slot| slot as usize));
            }
            read.intersection(&self.live[at]).collect()
        })
    }

    /// The instructions from which runs can come to `end` while they stay `within` these places.
    pub fn leading_to(&self, end: usize, within: std::ops::Range<usize>) -> FixedBitSet {
        let steps = |at: usize| self.instructions[at].successors(at).map(move |next| (at, next));
        leading_to([end], self.instructions.len(), within.flat_map(steps))
    }

    /// Those of the loop whose round ends at this place. What only leaves it is no part of it.
    pub fn loop_places(&self, end: usize) -> FixedBitSet {
        let mut places = self.leading_to(end, self.instructions[end].target..end);
        places.insert(end);
        places
    }

    /// The places of the instructions for which `holds`.
    pub fn places(&self, holds: impl Fn(&Instruction) -> bool) -> Vec<usize> {
        (0..self.instructions.len()).filter(|&at| holds(&self.instructions[at])).collect()
    }
}

/// Of so many places, those from which one of these `steps` or more lead to any of the `ends`.
pub(super) fn leading_to(
    ends: impl IntoIterator<Item = usize>,
    places: usize,
    steps: impl Iterator<Item = (usize, usize)>,
) -> FixedBitSet {
    let mut earlier = vec![Vec::new(); places];
    steps.for_each(|(from, to)| earlier[to].push(from));
    let (mut reached, mut waiting) = (FixedBitSet::with_capacity(places), Vec::from_iter(ends));
    while let Some(at) = waiting.pop() {
        waiting.extend(earlier[at].iter().filter(|&&before| !reached.put(before)));
    }
    reached
}

/// A slot is live before an instruction that reads it, or that keeps it and is followed by a place
/// where it is live. That is applied backwards until nothing changes.
pub(super) fn liveness(instructions: &[Instruction], varying: &FixedBitSet) -> Vec<FixedBitSet> {
    let mut needed = FixedBitSet::with_capacity(varying.len());
    let (mut live, mut has_changed) = (vec![needed.clone(); instructions.len()], true);
    while std::mem::take(&mut has_changed) {
        for (at, instruction) in instructions.iter().enumerate().rev() {
            needed.clear();
            instruction.successors(at).for_each(|next| needed.union_with(&live[next]));
            instruction.output.into_iter().for_each(|slot| needed.remove(slot as usize));
            let inputs = instruction.inputs.iter().map(|&slot| slot as usize);
            needed.extend(inputs.filter(|&slot| varying[slot]));
            if needed != live[at] {
                std::mem::swap(&mut needed, &mut live[at]);
                has_changed = true;
            }
        }
    }
    live
}

fn onward(instructions: &[Instruction]) -> Vec<[u32; 2]> {
    let mut landings = Vec::from_iter(0..=instructions.len() as u32);
    for (at, instruction) in instructions.iter().enumerate().rev() {
        match instruction.action {
            Action::Nothing => landings[at] = landings[at + 1],
            Action::Jump if instruction.target > at => landings[at] = landings[instruction.target],
            _ => {}
        }
    }
    let both =
        |(at, instruction): (usize, &Instruction)| [landings[at + 1], landings[instruction.target]];
    instructions.iter().enumerate().map(both).collect()
}
