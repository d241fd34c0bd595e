//! Keeps a list whose items are exchangeable as a [bag](crate::value::bags): counts of each value.
//!
//! The condition: each index into the list comes from an even pick among its indices, or from a loop over
//! them, and is otherwise only copied, shifted by a constant, or tested for equality with another. The
//! whole list is only read by what ignores its order. Then reordering the list, and the live indices
//! with it, changes nothing that follows, so runs that differ only so are one state.
//!
//! `roles` finds what each slot holds, `loops` turns a loop over the items into one over the distinct
//! values, and `steps` and `sets` put a step on bags in place of each other use.
//! Any use that they do not know
//! leaves the program as it was. What only a run can show, such as that a pick covers all the indices,
//! is checked by those steps. On any error, exploring starts again with the list as it is written.

mod loops;
mod roles;
mod sets;
mod steps;

use super::draft::{Draft, Mode};
use crate::explanation::Remark;
use crate::text::Span;
use crate::typed::{even_range, Action, Code, Draw, Instruction, Slot, Type};
use crate::value::{bags, Fuel, Value};
use crate::Detail;
use itertools::Itertools;
use roles::{Role, Roles};
use std::ops::Range;

/// So many lists of a program are looked at.
const MOST_LISTS: usize = 8;

/// Where a list's order may matter, and how.
struct Obstacle(usize, &'static str);

type Checked<T> = Result<T, Obstacle>;

/// A list that is kept as a bag.
pub struct Exchangeable {
    pub list: Slot,
    /// All that hold bags, tickets or hands, and so nothing that a user would know.
    pub slots: Vec<Slot>,
}

/// One list, while its uses are rewritten.
struct Sorter<'a> {
    draft: &'a Draft<'a>,
    /// As it was, and as it will be.
    code: &'a Code,
    rewritten: Vec<Option<Instruction>>,
    roles: Roles,
    /// How many items at each end no pick reaches.
    unreached: [u32; 2],
    /// If it is a set, the numbers that can be in it.
    set: Option<Range<i64>>,
    /// Of each loop that gathers indices, whether it tells the live ones from the others.
    splits: Vec<bool>,
}

/// The lists that are changed at a picked index or are sets of picks, with where, and which of the two.
fn candidates(draft: &Draft) -> Vec<(Slot, Span, bool)> {
    let all = draft.with_pushes();
    let change = |own: &Instruction| match (own.action, &own.inputs[..]) {
        (Action::Update(_), &[list, _, index, ..]) => Some((list, index, own.span, false)),
        (Action::Push, &[list, item]) => Some((list, item, own.span, true)),
        _ => None,
    };
    let changes =
        all.iter().filter_map(change).unique_by(|own| (own.0, own.3)).take(8 * MOST_LISTS);
    changes
        .filter(|&(list, _, _, is_set)| !is_set || sets::is_searched(&all, list))
        .filter(|own| roles::is_picked(&all, own.1))
        .map(|(list, _, span, is_set)| (list, span, is_set))
        .sorted_by_key(|own| own.2)
        .take(MOST_LISTS)
        .collect()
}

pub fn sort(draft: &mut Draft) {
    if !draft.may_rewrite {
        return;
    }
    for (list, span, is_set) in candidates(draft) {
        if draft.exchangeable.iter().any(|own| own.slots.contains(&list)) {
            continue;
        }
        let outcome = if draft.modes.get(&list) == Some(&Mode::Plain) {
            Err("a run does not treat all its items alike".into())
        } else if draft.game.detail == Detail::Strategy && draft.typed.has_choices {
            Err("the strategy is to show it".into())
        } else {
            sort_one(draft, list, is_set).map_err(|Obstacle(at, cause)| {
                format!("line {} {cause}", draft.rules.source.line_of(draft.instructions[at].span))
            })
        };
        let name = draft.rules.name_of(list as usize);
        draft.remarks.push(match outcome {
            Ok(()) => Remark::applied(
                span,
                format!(
                    "the order of `{name}` never matters, so it is kept as counts of each value"
                ),
            ),
            Err(cause) => Remark::declined(
                span,
                format!("`{name}` is not kept as counts of each value: {cause}"),
            ),
        });
    }
}

fn sort_one(draft: &mut Draft, list: Slot, is_set: bool) -> Checked<()> {
    let code = Code::new(draft.with_pushes(), draft.types.clone());
    let roles = Roles::of(&code, draft, list, is_set)?;
    let rewritten = vec![None; code.instructions.len()];
    let mut sorter = Sorter {
        draft,
        code: &code,
        rewritten,
        roles,
        unreached: [0, 0],
        set: None,
        splits: Vec::new(),
    };
    match (sorter.first_indices(), is_set) {
        (None, true) => {
            return Err(Obstacle(draft.machine.at, "does not yet know what can be picked"))
        }
        (numbers, true) => sorter.set = numbers,
        (indices, false) => {
            sorter.unreached = indices.and_then(|own| sorter.beyond(own)).unwrap_or_default()
        }
    }
    sorter.rewrite_loops()?;
    sorter.rewrite_steps()?;
    let start = Obstacle(draft.machine.at, "is reached with an index or a copy of it already made");
    let values = sorter.first_values().ok_or(start)?;
    let slots = sorter.roles.slots().chain(sorter.loop_slots()).collect_vec();
    let instructions = sorter.rewritten.into_iter().zip(&code.instructions);
    draft.instructions =
        instructions.map(|(new, old)| new.unwrap_or_else(|| old.clone())).collect();
    values.into_iter().for_each(|(slot, value)| draft.machine.slots[slot as usize] = value);
    slots.iter().for_each(|&slot| draft.types[slot as usize] = Type::ANY);
    draft.exchangeable.push(Exchangeable { list, slots });
    Ok(())
}

impl Sorter<'_> {
    fn role(&self, slot: Slot) -> Option<Role> {
        self.roles.get(slot)
    }

    fn constant(&self, slot: Slot) -> Option<&Value> {
        self.draft.constant(self.code, slot)
    }

    /// The slots that are live before this place, and whose role is wanted.
    fn live(&self, at: usize, is_wanted: fn(Role) -> bool) -> Vec<Slot> {
        let live = self.code.live[at].ones().map(|slot| slot as Slot);
        live.filter(|&slot| self.role(slot).is_some_and(is_wanted)).collect()
    }

    /// One of the copies of the list that are live before this place. They are all equal.
    fn list_at(&self, at: usize) -> Checked<Slot> {
        let copies = self.live(at, |role| role == Role::Indexed);
        copies
            .first()
            .copied()
            .ok_or(Obstacle(at - 1, "makes an index while there is no such list"))
    }

    /// That of the first item that picks reach.
    fn first_index(&self) -> i64 {
        self.set.as_ref().map_or(self.unreached[0].into(), |numbers| numbers.start)
    }

    /// What a slot with this offset holds for that item.
    fn first(&self, at: usize, offset: i32) -> Checked<i32> {
        let first = i32::try_from(self.first_index().saturating_sub(offset.into()));
        first.map_err(|_| Obstacle(at, "shifts an index too far"))
    }

    fn put(&mut self, at: usize, action: Action, inputs: impl IntoIterator<Item = Slot>) {
        let inputs = inputs.into_iter().collect();
        self.rewritten[at] = Some(Instruction { action, inputs, ..self.code.instructions[at] });
    }

    /// The first range of indices that is known at the start. Runs check that all are like it.
    fn first_indices(&self) -> Option<Range<i64>> {
        let (slots, labels) = (&self.draft.machine.slots, &self.draft.typed.labels);
        let picked = self.code.instructions.iter().filter_map(|own| {
            let (Action::Chance(draw), Role::Ticket(offset) | Role::Hand(offset)) =
                (own.action, self.role(own.output?)?)
            else {
                return None;
            };
            let (draw, inputs) = match draw {
                Draw::Cards => (Draw::Pick, &own.inputs[..1]),
                _ => (draw, &own.inputs[..]),
            };
            Some((even_range(draw, inputs, slots, labels)?, offset))
        });
        let walked = self.roles.headers.iter().filter_map(|own| {
            let Role::Ticket(offset) = self.role(own.variable)? else { return None };
            Some((even_range(Draw::Pick, &[own.items], slots, labels)?, offset))
        });
        let (range, offset) = picked.chain(walked).next()?;
        let [start, end] = [range.start, range.end].map(|end| end.saturating_add(offset.into()));
        Some(start..end)
    }

    /// How many items the list has before these indices, and after them.
    fn beyond(&self, Range { start, end }: Range<i64>) -> Option<[u32; 2]> {
        let slots = &self.draft.machine.slots;
        let list =
            self.live(self.draft.machine.at, |role| role == Role::Indexed).into_iter().next();
        let length =
            list.and_then(|list| slots[list as usize].length().ok()).map_or(end, |own| own as i64);
        Some([start.try_into().ok()?, length.saturating_sub(end).try_into().ok()?])
    }

    /// What the slots with a role hold at the start, unless that is an index.
    fn first_values(&self) -> Option<Vec<(Slot, Value)>> {
        let (slots, mut fuel) = (&self.draft.machine.slots, Fuel::start());
        let has_value = |&slot: &Slot| slots[slot as usize] != Value::Unset;
        let live =
            self.live(self.draft.machine.at, |_| true).into_iter().filter(has_value).collect_vec();
        let copies = live.iter().filter(|&&slot| self.role(slot) == Some(Role::Indexed));
        let list = copies.map(|&slot| &slots[slot as usize]).all_equal_value().ok();
        let list = match &self.set {
            Some(numbers) => list.and_then(|list| sets::tallies(list, numbers)),
            None => list.cloned(),
        };
        let converted = |slot: Slot| {
            let value = &slots[slot as usize];
            let bag = match self.role(slot)? {
                Role::Indexed => bags::of_list(list.as_ref()?, self.unreached, &mut fuel),
                Role::Bag => bags::of_list(value, [0, 0], &mut fuel),
                Role::Listed(offset) => {
                    let (list, [early, late]) = (list.as_ref()?, self.unreached.map(i64::from));
                    let reached = early..list.length().ok()? as i64 - late;
                    let ticket = |index: Value| {
                        let index = index.as_whole()?.checked_add(offset.into())?;
                        let index = index.checked_sub(self.first_index())?.checked_add(early)?;
                        let item = reached.contains(&index).then(|| list.item(index as usize))?;
                        Some((bags::ticket(bags::ANYONE, &item).ok()?, 1))
                    };
                    // An index that is there twice would pass for two of the same value.
                    let indices = value.items(&mut fuel).ok()?.collect_vec();
                    indices.iter().map(Value::as_whole).all_unique().then_some(())?;
                    bags::of(indices.into_iter().map(ticket).collect::<Option<_>>()?, &mut fuel)
                }
                Role::Hand(_) if value.length() == Ok(0) => Value::list(Vec::new()),
                Role::Hand(_) | Role::Ticket(_) => return None,
            };
            Some((slot, bag.ok()?))
        };
        live.iter().copied().map(converted).collect()
    }
}
