//! Finds the variables that are only added to and then only reported, and takes them out of the state.

use super::draft::{Counter, Draft, Mode};
use crate::explanation::Remark;
use crate::typed::{Action, Code, Instruction, Role, Slot, Type, Typed, Variable};
use crate::value::{Comparator, Value};
use fixedbitset::FixedBitSet;

/// Turns what is done to each counter into instructions for whoever keeps the counts. Whether it holds
/// numbers, keeps its shape and only rises is assumed here, and checked as the runs are explored.
pub fn take_out(draft: &mut Draft) {
    let (mut code, typed, slots) = (draft.code(), draft.typed, &draft.machine.slots);
    let adds_number = |i: &&Instruction| {
        i.inputs.get(1).is_some_and(|&amount| code.types[amount as usize].may_be(Type::NUMERIC))
    };
    let added_to = code.instructions.iter().filter(adds_number).filter_map(Instruction::added_to);
    let candidates: FixedBitSet = added_to.map(|slot| slot as usize).collect();
    for slot in candidates.ones().map(|slot| slot as Slot) {
        let (mode, initial) =
            (*draft.modes.get(&slot).unwrap_or(&Mode::Rising), slots[slot as usize].clone());
        let may_be_unset = initial == Value::Unset && code.live[draft.machine.at][slot as usize];
        let is_named = matches!(typed.variables[slot as usize], Variable::Named(_));
        if mode == Mode::Plain || may_be_unset || !is_named {
            continue;
        }
        let counter =
            Counter { slot, mode, initial, reports: Vec::new(), compared: None, is_simple: false };
        if let Some(counter) = with_its_uses(counter, &code, typed, slots) {
            rewrite(&counter, draft.counters.len(), &mut code.instructions);
            let first = typed.code.instructions.iter().find(|old| old.added_to() == Some(slot));
            let text = format!(
                "`{}` is a counter, and no part of the state",
                draft.rules.name_of(slot as usize)
            );
            draft.remarks.extend(first.map(|old| Remark::applied(old.span, text)));
            draft.counters.push(counter);
        }
    }
    draft.instructions = code.instructions;
}

/// The counter with its reports and comparisons, unless the code does anything else with it.
fn with_its_uses(
    mut counter: Counter,
    code: &Code,
    typed: &Typed,
    slots: &[Value],
) -> Option<Counter> {
    let (slot, mut starts, mut reports) = (counter.slot, Vec::new(), Vec::new());
    let names_it = |i: &Instruction| i.output == Some(slot) || i.inputs.contains(&slot);
    for at in code.places(names_it) {
        let instruction = &code.instructions[at];
        match instruction.action {
            _ if instruction.added_to() == Some(slot) => {}
            Action::Copy if instruction.inputs[0] != slot => starts.push(at),
            Action::Report(number) => {
                let may_be_list = code.types[slot as usize].may_be(Type::LIST);
                if may_be_list && typed.reports[number].role == Role::Table {
                    return None;
                }
                counter.reports.push(number);
                reports.push(at);
            }
            Action::Compare(comparator) | Action::BranchOn(comparator, _) => {
                let other = *instruction.inputs.iter().find(|&&input| input != slot)? as usize;
                if at < typed.ending || code.varying[other] || comparator == Comparator::In {
                    return None;
                }
                let bound = slots[other].as_number()?;
                let [least, most] = counter.compared.unwrap_or([bound.clone(), bound.clone()]);
                counter.compared = Some([least.min(bound.clone()), most.max(bound)]);
            }
            _ => return None,
        }
    }
    let writes = code.places(|instruction| instruction.output == Some(slot));
    let (after_a_write, after_a_report) = (code.after(writes.clone()), code.after(reports));
    let starts_again = starts.iter().any(|&at| after_a_write[at]);
    let changes_late = writes.iter().any(|&at| after_a_report[at]);
    let is_number = matches!(counter.initial, Value::Whole(_) | Value::Rational(_));
    let is_indexed = writes.iter().any(|&at| code.instructions[at].inputs.len() > 2);
    counter.is_simple = is_number && !is_indexed && starts.is_empty() && counter.compared.is_none();
    (!starts_again && !changes_late).then_some(counter)
}

fn rewrite(counter: &Counter, number: usize, instructions: &mut [Instruction]) {
    let in_state = counter.compared.is_some().then_some(counter.slot);
    for instruction in instructions {
        let writes_it = instruction.output == Some(counter.slot) && !counter.is_simple;
        match instruction.action {
            Action::Update(Some(operator)) if writes_it => {
                instruction.action = Action::Count { counter: number, operator };
                instruction.inputs =
                    instruction.inputs[1..].iter().copied().chain(in_state).collect();
                instruction.output = in_state;
            }
            Action::Copy if writes_it => {
                (instruction.action, instruction.output) =
                    (Action::StartCount { counter: number }, in_state);
            }
            Action::Report(_) if instruction.inputs[0] == counter.slot => instruction.erase(),
            _ => {}
        }
    }
}
