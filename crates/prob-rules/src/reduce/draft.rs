//! A program while passes rewrite it.

use super::bags::Exchangeable;
use super::clocks::Clock;
use crate::explanation::Remark;
use crate::inputs::Prelude;
use crate::machine::Machine;
use crate::typed::{Action, Code, Instruction, Slot, Type, Typed};
use crate::value::{Builtin, Exact, Operator, Value};
use crate::{Detail, Game, Rules};
use prob_core::Result;
use std::collections::BTreeMap;

pub struct Draft<'a> {
    pub game: &'a Game,
    pub rules: &'a Rules,
    /// The program as it was before any pass.
    pub typed: &'a Typed,
    pub instructions: Vec<Instruction>,
    pub types: Vec<Type>,
    /// At the first fork, with the values that every run has there.
    pub machine: Machine,
    /// Without it, only the passes run that give a program its meaning, as counters do.
    pub may_rewrite: bool,
    pub modes: &'a Modes,
    pub counters: Vec<Counter>,
    pub exchangeable: Vec<Exchangeable>,
    pub clocks: Vec<Clock>,
    pub remarks: Vec<Remark>,
}

impl<'a> Draft<'a> {
    pub fn new(game: &'a Game, modes: &'a Modes) -> Result<Self> {
        let Prelude { rules, slots, place, .. } = &*game.prelude;
        let mut machine = Machine::new(slots.clone(), *place);
        // What may be read later is worked out twice, for every slot at every instruction.
        machine.fuel.spend(rules.typed.code.instructions.len() * (20 + slots.len() / 32))?;
        Ok(Draft {
            game,
            rules,
            typed: &rules.typed,
            instructions: rules.typed.code.instructions.clone(),
            types: rules.typed.code.types.clone(),
            machine,
            may_rewrite: game.may_rewrite,
            modes,
            counters: Vec::new(),
            exchangeable: Vec::new(),
            clocks: Vec::new(),
            remarks: game.remarks.to_vec(),
        })
    }

    /// The instructions as they are now, with their liveness.
    pub fn code(&self) -> Code {
        Code::new(self.instructions.clone(), self.types.clone())
    }

    /// The instructions, with each `xs += [x]` as one push.
    pub fn with_pushes(&self) -> Vec<Instruction> {
        let (mut all, [writers, readers]) = (self.instructions.clone(), self.writers_and_readers());
        for at in 1..all.len() {
            let [.., maker, adder] = &mut all[..=at] else { continue };
            let (Action::Call(Builtin::List), &[item], Some(part)) =
                (maker.action, &maker.inputs[..], maker.output)
            else {
                continue;
            };
            let is_passed_on = (writers[part as usize], readers[part as usize]) == (1, 1);
            if let (Action::Update(Some(Operator::Add)), &[list, added]) =
                (adder.action, &adder.inputs[..])
            {
                let is_list = !self.types[list as usize].may_be(Type::NUMERIC | Type::LABEL);
                if added == part && is_passed_on && is_list && item != list {
                    (adder.action, adder.inputs) = (Action::Push, [list, item].into());
                    maker.erase();
                }
            }
        }
        all
    }

    /// The value of a slot that nothing in `code` writes.
    pub fn constant(&self, code: &Code, slot: Slot) -> Option<&Value> {
        (!code.varying[slot as usize]).then(|| &self.machine.slots[slot as usize])
    }

    /// Whether more than the mean of a counter is asked for.
    pub fn needs_spread(&self, counter: &Counter) -> bool {
        let is_bare = |&report: &usize| !self.typed.reports[report].is_mean;
        self.game.detail != Detail::Means && counter.reports.iter().any(is_bare)
    }

    /// For each slot, how many instructions write it, and how often it is read.
    pub fn writers_and_readers(&self) -> [Vec<usize>; 2] {
        let [mut writers, mut readers] = [(); 2].map(|()| vec![0; self.machine.slots.len()]);
        for Instruction { output, inputs, .. } in &self.instructions {
            output.iter().for_each(|&slot| writers[slot as usize] += 1);
            inputs.iter().for_each(|&slot| readers[slot as usize] += 1);
        }
        [writers, readers]
    }
}

/// How a counter is taken to behave, until a run shows otherwise.
#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Rising,
    Falling,
    /// It moves both ways, so a comparison needs all of its values.
    Wandering,
    /// It is no counter: it holds something that is no number, or changes its shape. Or it is a list
    /// that is not to be kept as a bag.
    Plain,
}

/// Of the counters that a run has shown not to be rising.
pub type Modes = BTreeMap<Slot, Mode>;

/// A variable that is only added to and then only reported, and so is no part of the state.
pub struct Counter {
    pub slot: Slot,
    pub mode: Mode,
    /// At the first fork. It is unset if it gets its first value later.
    pub initial: Value,
    /// Those that give its value.
    pub reports: Vec<usize>,
    /// The least and the greatest number that it is compared with. If there are any, the state
    /// keeps its value, but only until that is past them for good.
    pub compared: Option<[Exact; 2]>,
    /// Whether it is one number that is only added to from the start. The code then adds to its slot
    /// as ever, which is emptied after each move.
    pub is_simple: bool,
}

impl Counter {
    /// The value that a state keeps in place of this one.
    pub fn kept(&self, value: Exact) -> Exact {
        let (bound, step) = match (self.mode, &self.compared) {
            (Mode::Rising, Some([_, most])) if value > *most => (most, Operator::Add),
            (Mode::Falling, Some([least, _])) if value < *least => (least, Operator::Subtract),
            _ => return value,
        };
        step.on_numbers(bound, &1.into()).unwrap_or(value)
    }
}
