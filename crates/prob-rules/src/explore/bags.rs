//! Turns back when a run goes wrong while some list is kept as a bag.

use super::Explorer;
use crate::reduce::Mode;
use crate::value::Value;
use prob_core::{Error, ErrorKind};

impl Explorer<'_> {
    /// Has exploring start again with one more list as it is written, which may show the user's own
    /// values. In case that takes too long, a mistake of the program is told here without the bags.
    #[cold]
    pub(super) fn doubt_a_bag(&mut self, error: Error) -> Error {
        let (program, machine) = (&mut self.states.program, &mut self.machine);
        let instruction = &program.code.instructions[machine.at];
        let mut lists = program.exchangeable.iter();
        let used = lists
            .clone()
            .find(|own| own.slots.iter().any(|slot| instruction.inputs.contains(slot)));
        self.counts.miscounted = used.or(lists.next()).map(|own| (own.list, Mode::Plain));
        if error.kind() != ErrorKind::Invalid || error.span().is_some() {
            return error;
        }
        let hidden = Vec::from_iter(program.exchangeable.iter().flat_map(|own| &own.slots));
        let counters = program.counters.iter().map(|own| &own.slot);
        let dead = program.code.varying.difference(&program.code.live[machine.at]);
        for slot in hidden.iter().copied().chain(counters).map(|&slot| slot as usize).chain(dead) {
            machine.slots[slot] = Value::Unset;
        }
        let is_shown = |slot: &&u32| {
            !hidden.contains(slot) && program.counters.iter().all(|own| own.slot != **slot)
        };
        let inputs = instruction.inputs.iter().filter(is_shown).copied().collect();
        program.code.instructions[machine.at].inputs = inputs;
        self.prelude.rules.explained(error, &program.code, machine)
    }
}
