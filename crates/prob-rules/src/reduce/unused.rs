//! Takes out what can no longer run, and what nothing depends on.

use super::draft::Draft;
use crate::typed::{Action, Instruction, Slot, Typed, Variable};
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

/// A stack only holds its slot's values across a recursive call, so it stays or goes with that slot.
fn owner(typed: &Typed, slot: Slot) -> Slot {
    match typed.variables.get(slot as usize) {
        Some(&Variable::Saved(owner)) => owner,
        _ => slot,
    }
}

/// The slots that each is made from, and those that a fork, a branch or a report depends on.
fn dependence(draft: &Draft) -> (Vec<Vec<usize>>, FixedBitSet) {
    let slots = draft.machine.slots.len();
    let (mut sources, mut waiting) = (vec![Vec::new(); slots], Vec::new());
    let uses_stack = |i: &Instruction| {
        i.inputs.iter().chain(&i.output).any(|&slot| owner(draft.typed, slot) != slot)
    };
    for instruction in draft.instructions.iter().filter(|instruction| !uses_stack(instruction)) {
        let inputs = instruction.inputs.iter().map(|&input| input as usize);
        match instruction.output.filter(|_| instruction.is_pure()) {
            Some(output) => sources[output as usize].extend(inputs),
            None => waiting.extend(inputs),
        }
    }
    let mut is_needed = FixedBitSet::with_capacity(slots);
    while let Some(slot) = waiting.pop() {
        if !is_needed.put(slot) {
            waiting.extend(&sources[slot]);
        }
    }
    (sources, is_needed)
}

pub fn needed(draft: &Draft) -> FixedBitSet {
    dependence(draft).1
}

/// Drops a variable that builds on itself and that nothing depends on, since it may grow for ever.
pub fn drop_the_unread(draft: &mut Draft) {
    let (sources, mut is_kept) = dependence(draft);
    let (mut uses, mut waiting) = (vec![Vec::new(); sources.len()], Vec::new());
    for (user, own) in sources.iter().enumerate() {
        own.iter().for_each(|&source| uses[source].push(user));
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
        if instruction.output.is_some_and(|output| !is_kept[owner(draft.typed, output) as usize]) {
            instruction.erase();
        }
    }
}
