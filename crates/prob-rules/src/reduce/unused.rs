//! Takes out what can no longer run, and what nothing depends on.

use super::draft::Draft;
use crate::typed::{Action, Instruction, Slot, Variable};
use crate::value::Value;
use fixedbitset::FixedBitSet;

/// Drops the instructions that only come before the first fork, and the values that only they read.
pub fn drop_the_past(draft: &mut Draft) {
    let (code, start) = (&draft.typed.code, draft.machine.at);
    let is_to_come = code.after([start]);
    for (at, instruction) in draft.instructions.iter_mut().enumerate() {
        if at != start && !is_to_come[at] && instruction.action != Action::End {
            instruction.erase();
        }
    }
    for dead in code.varying.difference(&code.live[start]) {
        draft.machine.slots[dead] = Value::Unset;
    }
}

/// Drops a variable that builds on itself and that nothing depends on, since it may grow for ever.
pub fn drop_the_unread(draft: &mut Draft) {
    let slots = draft.machine.slots.len();
    let (mut sources, mut uses) = (vec![Vec::new(); slots], vec![Vec::new(); slots]);
    let mut waiting = Vec::new();
    // A stack only holds its slot's values across a recursive call, so it stays or goes with that slot.
    let variables = &draft.typed.variables;
    let owner = |slot: Slot| match variables.get(slot as usize) {
        Some(&Variable::Saved(owner)) => owner,
        _ => slot,
    };
    let uses_stack =
        |i: &Instruction| i.inputs.iter().chain(&i.output).any(|&slot| owner(slot) != slot);
    for instruction in draft.instructions.iter().filter(|instruction| !uses_stack(instruction)) {
        let inputs = instruction.inputs.iter().map(|&input| input as usize);
        match instruction.output.filter(|_| instruction.is_pure()) {
            Some(output) => {
                inputs.clone().for_each(|input| uses[input].push(output as usize));
                sources[output as usize].extend(inputs);
            }
            None => waiting.extend(inputs),
        }
    }
    let mut is_kept = FixedBitSet::with_capacity(slots);
    while let Some(slot) = waiting.pop() {
        if !is_kept.put(slot) {
            waiting.extend(&sources[slot]);
        }
    }
    // Whatever is made from kept values alone is kept too, for the errors that it may show.
    let count_unkept =
        |sources: &Vec<usize>| sources.iter().filter(|&&slot| !is_kept[slot]).count();
    let mut unkept: Vec<usize> = sources.iter().map(count_unkept).collect();
    waiting.extend(is_kept.zeroes().filter(|&slot| unkept[slot] == 0));
    while let Some(slot) = waiting.pop() {
        is_kept.insert(slot);
        for &user in &uses[slot] {
            unkept[user] -= 1;
            waiting.extend((unkept[user] == 0).then_some(user));
        }
    }
    for instruction in &mut draft.instructions {
        if instruction.output.is_some_and(|output| !is_kept[owner(output) as usize]) {
            instruction.erase();
        }
    }
}
