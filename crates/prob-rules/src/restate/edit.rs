//! Changes to a game's program, which are all made at once.

use crate::explanation::Remark;
use crate::inputs::Prelude;
use crate::typed::{Action, Instruction, Slot, Type, Variable};
use crate::value::Value;
use crate::Game;
use std::collections::BTreeMap;

pub struct Edit<'a> {
    pub game: &'a Game,
    pub remarks: Vec<Remark>,
    variables: Vec<Variable>,
    types: Vec<Type>,
    /// At the first fork.
    values: Vec<Value>,
    /// For each place, what stands there in place of its instruction, and what is added after that.
    replaced: BTreeMap<usize, Vec<Instruction>>,
    added: BTreeMap<usize, Vec<Instruction>>,
    redirected: BTreeMap<Slot, Slot>,
}

/// New instructions for one place, whose text they share.
pub struct Steps<'e, 'a> {
    edit: &'e mut Edit<'a>,
    at: usize,
    replaces: bool,
}

impl<'a> Edit<'a> {
    pub fn of(game: &'a Game) -> Self {
        let Prelude { rules, slots, .. } = &*game.prelude;
        Edit {
            game,
            remarks: Vec::new(),
            variables: rules.typed.variables.clone(),
            types: rules.typed.code.types.clone(),
            values: slots.clone(),
            replaced: BTreeMap::new(),
            added: BTreeMap::new(),
            redirected: BTreeMap::new(),
        }
    }

    pub fn slot(&mut self, variable: Variable, own_type: Type, value: Value) -> Slot {
        self.variables.push(variable);
        self.types.push(own_type);
        self.values.push(value);
        (self.values.len() - 1) as Slot
    }

    /// A slot that holds only a part of what it did must not pass for the user's variable in a message.
    pub fn rename(&mut self, slot: Slot, name: String) {
        self.variables[slot as usize] = Variable::Named(name);
    }

    pub fn set(&mut self, slot: Slot, value: Value) {
        self.values[slot as usize] = value;
    }

    /// The instruction must be no fork, as the game may start at one.
    pub fn replace(&mut self, at: usize) -> Steps<'_, 'a> {
        self.replaced.entry(at).or_default();
        Steps { edit: self, at, replaces: true }
    }

    pub fn after(&mut self, at: usize) -> Steps<'_, 'a> {
        Steps { edit: self, at, replaces: false }
    }

    /// Whatever reads `part` then reads `slot` in its place.
    pub fn redirect(&mut self, part: Slot, slot: Slot) {
        self.redirected.insert(part, slot);
    }

    pub fn finish(mut self) -> Game {
        let remarks = self.game.remarks.iter().cloned().chain(self.remarks).collect();
        if self.replaced.is_empty() && self.added.is_empty() {
            return Game { remarks, ..self.game.clone() };
        }
        let Prelude { rules, place, halt, reported, .. } = &*self.game.prelude;
        let (old, mut new) = (&rules.typed.code.instructions, Vec::new());
        let mut places = Vec::new();
        for (at, own) in old.iter().enumerate() {
            places.push(new.len());
            new.extend(self.replaced.remove(&at).unwrap_or_else(|| vec![own.clone()]));
            new.extend(self.added.remove(&at).unwrap_or_default());
        }
        for own in &mut new {
            own.target = places[own.target];
            own.inputs
                .iter_mut()
                .for_each(|slot| *slot = *self.redirected.get(slot).unwrap_or(slot));
        }
        let ending = places[rules.typed.ending];
        let typed = rules.typed.with_code(new, self.variables, self.types, ending);
        let prelude = Prelude {
            rules: rules.with_typed(typed),
            slots: self.values,
            place: places[*place],
            halt: *halt,
            reported: reported.iter().map(|(at, value)| (places[*at], value.clone())).collect(),
        };
        Game { prelude: prelude.into(), remarks, ..self.game.clone() }
    }
}

impl Steps<'_, '_> {
    fn old(&self) -> &Instruction {
        &self.edit.game.prelude.rules.typed.code.instructions[self.at]
    }

    fn part(&mut self, own_type: Type, value: Value) -> Slot {
        self.edit.slot(Variable::Part(self.old().span), own_type, value)
    }

    pub fn constant(&mut self, value: Value) -> Slot {
        self.part(Type::of(&value), value)
    }

    fn push(&mut self, action: Action, output: Option<Slot>, inputs: &[Slot], target: usize) {
        let own = Instruction { action, output, inputs: inputs.into(), target, ..*self.old() };
        let places = if self.replaces { &mut self.edit.replaced } else { &mut self.edit.added };
        places.entry(self.at).or_default().push(own);
    }

    pub fn write(&mut self, output: Slot, action: Action, inputs: &[Slot]) {
        self.push(action, Some(output), inputs, 0);
    }

    /// Gives the new slot of its output.
    pub fn compute(&mut self, action: Action, inputs: &[Slot]) -> Slot {
        let output = self.part(Type::NOTHING, Value::Unset);
        self.write(output, action, inputs);
        output
    }

    /// Ends with an instruction that has the old one's output and target.
    pub fn end_with(&mut self, action: Action, inputs: &[Slot]) {
        self.push(action, self.old().output, inputs, self.old().target);
    }
}
