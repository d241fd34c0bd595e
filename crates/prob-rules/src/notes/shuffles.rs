//! Finds a choice between a shuffle and a later look at its order, which the chooser has already seen.
//!
//! A shuffled list is followed forwards through the code, from slot to slot, for as long as it is live.

use crate::text::Span;
use crate::typed::{Action, Code, Draw, Instruction, Slot, Type};
use crate::value::{Builtin, Comparator, Fuel, Operator, Value};
use crate::Rules;
use foldhash::HashSet;
use prob_core::Result;

/// Following a list past one instruction, as so many steps of the machine.
const VISIT_STEPS: usize = 6;

/// What an instruction does with a list's order.
#[derive(PartialEq)]
enum Use {
    Ignores,
    PassesOn,
    Reads,
}

fn use_of(instruction: &Instruction, list: Slot) -> Use {
    use Builtin::*;
    match instruction.action {
        _ if !instruction.inputs.contains(&list) => Use::Ignores,
        Action::Copy
        | Action::Arithmetic(Operator::Add)
        | Action::Update(_)
        | Action::Push
        | Action::Call(List | Reversed | Enumerate | Zip | Remove) => Use::PassesOn,
        Action::Call(Length | Sum | Product | Least | Greatest | Sorted | Count | Any | All)
        | Action::Call(WithoutCard | WithoutCards)
        | Action::Compare(Comparator::In)
        | Action::BranchOn(Comparator::In, _)
        | Action::Chance(_)
        | Action::Choose(_) => Use::Ignores,
        _ => Use::Reads,
    }
}

/// Whether it takes a part of a list that is not the top, which would be a hand that the chooser holds.
fn is_lower_slice(code: &Code, constants: &[Value], at: usize) -> bool {
    let (range, slice) = (&code.instructions[at - 1], &code.instructions[at]);
    (range.action, slice.action) == (Action::Call(Builtin::Range), Action::Index)
        && range.output == Some(slice.inputs[1])
        && constants[range.inputs[0] as usize] != Value::Whole(0)
}

pub fn find(rules: &Rules) -> Result<Vec<(Span, String)>> {
    let (code, mut fuel, mut found) = (&rules.typed.code, Fuel::start(), Vec::new());
    let shuffles =
        code.places(|i| rules.has_choices() && i.action == Action::Chance(Draw::Shuffle));
    let constants = if shuffles.is_empty() { Vec::new() } else { rules.typed.first_values()? };
    for shuffle in shuffles {
        // Each is a place, the slot that has the list there, and the first choice since the shuffle.
        let start = code.instructions[shuffle].output.map(|slot| (shuffle + 1, slot, None));
        let (mut waiting, mut seen) = (Vec::from_iter(start), HashSet::default());
        while let Some((at, slot, choice)) = waiting.pop() {
            if !code.live[at][slot as usize] || !seen.insert((at, slot, choice.is_some())) {
                continue;
            }
            fuel.spend(VISIT_STEPS)?;
            let instruction = &code.instructions[at];
            let is_list = |slot: &Slot| code.types[*slot as usize].may_be(Type::LIST);
            let mut holders = Vec::from_iter((instruction.output != Some(slot)).then_some(slot));
            match (use_of(instruction, slot), choice) {
                (Use::Reads, Some(choice)) => {
                    found.push((choice, note(rules, code.instructions[shuffle].span)));
                    break;
                }
                (Use::Reads, None) if is_lower_slice(code, &constants, at) => {
                    holders.extend(instruction.output)
                }
                (Use::PassesOn, _) => holders.extend(instruction.output.filter(is_list)),
                _ => {}
            }
            let is_choice = matches!(instruction.action, Action::Choose(_));
            let choice = choice.or(is_choice.then_some(instruction.span));
            for next in instruction.successors(at) {
                waiting.extend(holders.iter().map(|&holder| (next, holder, choice)));
            }
        }
    }
    Ok(found)
}

fn note(rules: &Rules, shuffle: Span) -> String {
    format!(
        "this choice knows the order of `{}`, which is read later: to hide what comes next, take each \
         item with `deal` instead",
        rules.source.excerpt(shuffle)
    )
}
