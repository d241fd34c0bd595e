//! What the first passes leave of a program, for those that [restate](crate::restate) it to go by.

use super::draft::{Draft, Modes};
use super::{constants, counters, unused};
use crate::text::Span;
use crate::typed::{Code, Instruction, Slot, Type};
use crate::value::Value;
use crate::Game;
use fixedbitset::FixedBitSet;
use itertools::Itertools;
use prob_core::Result;

pub struct Survey {
    /// With the places of the game's own, and a push for each `xs += [x]`.
    pub code: Code,
    /// At the first fork.
    pub values: Vec<Value>,
    /// The slots that a fork, a branch or a report depends on.
    pub needed: FixedBitSet,
    pub counters: Vec<Slot>,
    /// Of each slot, the places that write it, and those that read it.
    places: [Vec<Vec<usize>>; 2],
}

impl Survey {
    pub fn of(game: &Game) -> Result<Survey> {
        let modes = Modes::new();
        let mut draft = Draft::new(game, &modes)?;
        [unused::drop_the_past, constants::fold, unused::drop_the_unread]
            .iter()
            .for_each(|pass| pass(&mut draft));
        let (code, needed) =
            (Code::new(draft.with_pushes(), draft.types.clone()), unused::needed(&draft));
        let mut places = [(); 2].map(|()| vec![Vec::new(); code.types.len()]);
        for (at, Instruction { output, inputs, .. }) in code.instructions.iter().enumerate() {
            output.iter().for_each(|&slot| places[0][slot as usize].push(at));
            inputs.iter().for_each(|&slot| places[1][slot as usize].push(at));
        }
        counters::take_out(&mut draft);
        let counters = draft.counters.iter().map(|counter| counter.slot).collect();
        Ok(Survey { code, values: draft.machine.slots, needed, counters, places })
    }

    pub fn type_of(&self, slot: Slot) -> Type {
        self.code.types[slot as usize]
    }

    /// The value of a slot that nothing writes.
    pub fn constant(&self, slot: Slot) -> Option<&Value> {
        (!self.code.varying[slot as usize]).then(|| &self.values[slot as usize])
    }

    pub fn writers(&self, slot: Slot) -> impl Iterator<Item = (usize, &Instruction)> {
        self.places[0][slot as usize].iter().map(|&at| (at, &self.code.instructions[at]))
    }

    pub fn readers(&self, slot: Slot) -> impl Iterator<Item = (usize, &Instruction)> {
        self.places[1][slot as usize].iter().map(|&at| (at, &self.code.instructions[at]))
    }

    /// Of a slot that is written in one place and read in one, and has no value before.
    pub fn only_maker(&self, slot: Slot) -> Option<(usize, &Instruction)> {
        let is_part = self.readers(slot).count() == 1 && self.values[slot as usize] == Value::Unset;
        self.writers(slot).exactly_one().ok().filter(|_| is_part)
    }

    /// The text of the first instruction that writes a varying slot.
    pub fn first_write(&self, slot: Slot) -> Span {
        self.code.instructions[self.places[0][slot as usize][0]].span
    }
}
