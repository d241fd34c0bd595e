//! Finds the slots that hold an exchangeable list, or something made from it or its indices.
//!
//! A role spreads from the list along the instructions, both ways, until nothing changes. That only
//! proposes the roles. Each instruction is checked against them when it is rewritten.

use super::{Checked, Obstacle};
use crate::reduce::draft::Draft;
use crate::typed::{Action, Code, Draw, Instruction, Slot, Variable};
use crate::value::{Builtin, Comparator, Operator};
use std::collections::BTreeMap;

/// An *offset* is what the program adds to a number to make it an index.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// The list itself, or a copy that is indexed in its place.
    Indexed,
    /// A list that is made from its items, and is only read whole.
    Bag,
    Ticket(i32),
    /// A list of picked indices, which keeps its order.
    Hand(i32),
    /// A list that a loop over the indices has gathered, which is a bag of tickets.
    Listed(i32),
}

impl Role {
    pub fn is_bag(self) -> bool {
        matches!(self, Role::Indexed | Role::Bag)
    }

    pub fn is_held(self) -> bool {
        matches!(self, Role::Ticket(_) | Role::Hand(_))
    }

    pub fn is_listed(self) -> bool {
        matches!(self, Role::Listed(_))
    }
}

/// A `for`. Before its `test` it takes the `length` of its `items` and clears the count of those that
/// are `done`. After it, it sets its `variable` and steps that count.
#[derive(Clone, Copy)]
pub struct Header {
    pub test: usize,
    /// Where it jumps back.
    pub end: usize,
    pub items: Slot,
    pub length: Slot,
    pub done: Slot,
    pub variable: Slot,
}

pub struct Roles {
    roles: BTreeMap<Slot, Role>,
    pub headers: Vec<Header>,
    is_set: bool,
    has_changed: bool,
}

/// The instructions whose outputs may come to `slot`, through those that `pass_on` an input.
fn makers(all: &[Instruction], slot: Slot, pass_on: fn(Action) -> bool) -> Vec<&Instruction> {
    let (mut slots, mut makers, mut next) = (vec![slot], Vec::new(), 0);
    while let Some(&slot) = slots.get(next) {
        for maker in all.iter().filter(|own| own.output == Some(slot)) {
            for &input in maker.inputs.iter().filter(|_| pass_on(maker.action)) {
                slots.extend((!slots.contains(&input)).then_some(input));
            }
            makers.push(maker);
        }
        next += 1;
    }
    makers
}

/// Whether a pick or a die may be what an index comes from.
pub fn is_picked(all: &[Instruction], index: Slot) -> bool {
    let pass_on = |action| {
        use Action::*;
        matches!(action, Copy | Arithmetic(_) | Index | Push | Update(_) | Call(Builtin::List))
    };
    let is_pick = |own: &&Instruction| {
        matches!(
            own.action,
            Action::Chance(Draw::Pick | Draw::Cards | Draw::Dice | Draw::Roll { .. })
        )
    };
    makers(all, index, pass_on).iter().any(is_pick)
}

/// The role of a list of indices with this offset, unless it is not put together item by item.
fn gathered(all: &[Instruction], list: Slot, offset: i32) -> Option<Role> {
    let makers = makers(all, list, |action| action == Action::Copy);
    if makers.iter().any(|own| own.action == Action::Chance(Draw::Cards)) {
        return Some(Role::Hand(offset));
    }
    let mut items = makers
        .iter()
        .flat_map(|own| match own.action {
            Action::Push => &own.inputs[1..],
            Action::Call(Builtin::List) => &own.inputs[..],
            _ => &[],
        })
        .peekable();
    items.peek()?;
    let is_in_loop = |&item: &Slot| {
        let shifts = |action| matches!(action, Action::Copy | Action::Arithmetic(_));
        self::makers(all, item, shifts).iter().any(|own| own.action == Action::Index)
    };
    Some(if items.any(is_in_loop) { Role::Listed(offset) } else { Role::Hand(offset) })
}

fn headers(code: &Code, draft: &Draft) -> Vec<Header> {
    let header = |end: usize| {
        let test = code.instructions[end].target;
        let [length, clear, ..] = &draft.typed.code.instructions[test.checked_sub(2)?..] else {
            return None;
        };
        let [_, compare, take, step, ..] = &code.instructions[test - 1..end] else { return None };
        let actions =
            [length, &code.instructions[test - 1], compare, take, step].map(|own| own.action);
        let expected = [
            Action::Call(Builtin::Length),
            Action::Copy,
            Action::BranchOn(Comparator::Equal, true),
            Action::Index,
            Action::Update(Some(Operator::Add)),
        ];
        let (items, done) = (*length.inputs.first()?, clear.output?);
        let is_for = actions == expected
            && matches!(draft.typed.variables[done as usize], Variable::Hidden(..))
            && *compare.inputs == [done, length.output?]
            && *take.inputs == [items, done];
        is_for.then_some(Header {
            test,
            end,
            items,
            length: length.output?,
            done,
            variable: take.output?,
        })
    };
    let jumps = code.places(|own| own.action == Action::Jump).into_iter();
    jumps.filter(|&end| code.instructions[end].target < end).filter_map(header).collect()
}

/// The slot that an instruction adds a constant to, and that constant.
pub fn shift(instruction: &Instruction, code: &Code, draft: &Draft) -> Option<(Slot, i32)> {
    let constant = |slot: Slot| i32::try_from(draft.constant(code, slot)?.as_whole()?).ok();
    match (instruction.action, &instruction.inputs[..]) {
        (Action::Arithmetic(Operator::Add), &[a, b]) => {
            Some(a).zip(constant(b)).or(Some(b).zip(constant(a)))
        }
        (Action::Arithmetic(Operator::Subtract), &[a, b]) => Some((a, constant(b)?.checked_neg()?)),
        _ => None,
    }
}

impl Roles {
    pub(super) fn of(code: &Code, draft: &Draft, list: Slot, is_set: bool) -> Checked<Roles> {
        let (roles, headers) = ([(list, Role::Indexed)].into(), headers(code, draft));
        let mut roles = Roles { roles, headers, is_set, has_changed: true };
        while std::mem::take(&mut roles.has_changed) {
            (0..code.instructions.len()).for_each(|at| _ = roles.spread(at, code, draft));
        }
        let is_taken = |slot: &Slot| draft.exchangeable.iter().any(|own| own.slots.contains(slot));
        let shares = |own: &Instruction| {
            own.inputs.iter().any(|slot| roles.get(*slot).is_some() && is_taken(slot))
        };
        match code.places(shares).first() {
            Some(&at) => Err(Obstacle(at, "mixes it with another list")),
            None => Ok(roles),
        }
    }

    pub fn get(&self, slot: Slot) -> Option<Role> {
        self.roles.get(&slot).copied()
    }

    pub fn slots(&self) -> impl Iterator<Item = Slot> + '_ {
        self.roles.keys().copied()
    }

    /// Whether a loop goes through the items or the indices.
    pub fn is_summed(&self, header: &Header) -> bool {
        match (self.get(header.items), self.get(header.variable)) {
            (Some(role), _) => role.is_bag(),
            (None, variable) => matches!(variable, Some(Role::Ticket(_))),
        }
    }

    /// A constant takes no role, and a slot keeps its first, unless a bag turns out to be indexed.
    fn give(&mut self, slot: Slot, role: Role, code: &Code) {
        let is_free = self.get(slot).is_none_or(|old| (old, role) == (Role::Bag, Role::Indexed));
        if is_free && code.varying[slot as usize] {
            self.roles.insert(slot, role);
            self.has_changed = true;
        }
    }

    fn spread(&mut self, at: usize, code: &Code, draft: &Draft) -> Option<()> {
        use Role::*;
        let (all, instruction) = (&code.instructions[..], &code.instructions[at]);
        let role = |number: usize| self.get(*instruction.inputs.get(number)?);
        let (inputs, output) =
            (&instruction.inputs[..], instruction.output.and_then(|slot| self.get(slot)));
        let is_header = || self.headers.iter().any(|own| own.test + 1 == at);
        let is_in_sum = || {
            self.headers.iter().any(|own| {
                (own.test..own.end).contains(&at)
                    && self.is_summed(own)
                    && code.live[own.test][inputs[0] as usize]
            })
        };
        let is_built = |slot: Slot| {
            all.iter().any(|own| own.output == Some(slot) && matches!(own.action, Action::Call(_)))
        };
        let index = if instruction.action == Action::Index { 1 } else { 2 };
        let (slot, role) = match (instruction.action, output, role(0)) {
            (Action::Copy, _, Some(Indexed)) if self.is_set => (instruction.output?, Indexed),
            (Action::Push | Action::Call(Builtin::Count), _, Some(Indexed)) if self.is_set => {
                (inputs[1], Ticket(0))
            }
            (Action::Copy, Some(own @ (Ticket(_) | Hand(_) | Listed(_))), None) => (inputs[0], own),
            (Action::Copy, Some(Indexed), Some(Bag)) if !is_built(inputs[0]) => {
                (inputs[0], Indexed)
            }
            (
                Action::Copy | Action::Call(Builtin::Reversed | Builtin::Distinct),
                _,
                Some(Indexed | Bag),
            ) => (instruction.output?, Bag),
            (Action::Copy, _, Some(own)) => (instruction.output?, own),
            (
                Action::Index | Action::Chance(Draw::Pick),
                None,
                Some(Hand(offset) | Listed(offset)),
            ) => (instruction.output?, Ticket(offset)),
            (Action::Index | Action::Chance(Draw::Pick), Some(Ticket(offset)), None) => {
                (inputs[0], gathered(all, inputs[0], offset)?)
            }
            (Action::Index | Action::Update(_), _, list)
                if inputs.len() > index && !is_header() =>
            {
                match (list, role(index)) {
                    (Some(Indexed), _) => (inputs[index], Ticket(0)),
                    (_, Some(Ticket(_))) => (inputs[0], Indexed),
                    _ => return None,
                }
            }
            (Action::Arithmetic(_), _, _) => {
                let (input, shift) = shift(instruction, code, draft)?;
                match (output, self.get(input)) {
                    (Some(Ticket(offset)), _) => (input, Ticket(offset.checked_add(shift)?)),
                    (_, Some(Ticket(offset))) => {
                        (instruction.output?, Ticket(offset.checked_sub(shift)?))
                    }
                    _ => return None,
                }
            }
            (Action::Compare(comparator) | Action::BranchOn(comparator, _), _, left) => {
                match (comparator, left, role(1)) {
                    (Comparator::In, None, Some(Hand(offset))) => (inputs[0], Ticket(offset)),
                    (Comparator::In, None, Some(Indexed)) if self.is_set => (inputs[0], Ticket(0)),
                    (Comparator::In, _, _) => return None,
                    (_, Some(own @ Ticket(_)), None) => (inputs[1], own),
                    (_, None, Some(own @ Ticket(_))) => (inputs[0], own),
                    _ => return None,
                }
            }
            (Action::Push, Some(Hand(offset) | Listed(offset)), _) => (inputs[1], Ticket(offset)),
            (Action::Push, None, _) => match role(1) {
                Some(Ticket(offset)) => (inputs[0], gathered(all, inputs[0], offset)?),
                _ if is_in_sum() => (inputs[0], Bag),
                _ => return None,
            },
            (Action::Call(Builtin::List), Some(Hand(offset)), _) => {
                (*inputs.iter().find(|&&item| self.get(item).is_none())?, Ticket(offset))
            }
            _ => return None,
        };
        self.give(slot, role, code);
        Some(())
    }
}
