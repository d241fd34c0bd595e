//! Keeps the folds of a list, and not the list.
//!
//! The condition: the list is only set whole, copied, and added to at its end. It is only read by `len`,
//! `sum`, `product`, `any` and `all`, by `count` and `in` of a constant, by `min` and `max`, and at fixed
//! places near its ends. None of those can fail on the kinds of item that it may hold, unless it is too short.
//!
//! Each of the first seven gets a *total*: a variable that every addition to the list updates. For the
//! others the list stays, but is [shortened](Kept) to the items that they can read.

use super::edit::{Edit, Steps};
use crate::explanation::Remark;
use crate::reduce::Survey;
use crate::typed::{of_output, Action, Instruction, Slot, Type, Variable};
use crate::value::{Builtin, Comparator, Fuel, Kept, Operator, Value};
use itertools::Itertools;
use std::collections::BTreeSet;

/// Of lists that are looked at, of a list's totals, and of the items that are kept at each end.
const MOST_LISTS: usize = 16;
const MOST_TOTALS: usize = 32;
const MOST_END_ITEMS: u8 = 40;

#[derive(Clone, PartialEq)]
enum Total {
    Length,
    Sum,
    Product,
    Count(Value),
}

/// What an instruction does with the list.
enum Use {
    /// Sets it to a list that is not one of its copies.
    Fill,
    Copy,
    Clear,
    /// Adds an item by `Push`, or else a list.
    Append,
    /// Gives this total, or how it compares with 0.
    Read(Total, Option<Comparator>),
    ReadKept,
}

struct Folder<'a> {
    survey: &'a Survey,
    /// The list, and the slots that it is copied to.
    copies: Vec<Slot>,
    kept: Kept,
}

pub fn keep_the_folds(survey: &Survey, carried: &[Slot], edit: &mut Edit) {
    let rules = &edit.game.prelude.rules;
    let is_list = |&slot: &Slot| survey.type_of(slot).is_only(Type::LIST);
    let mut taken = BTreeSet::new();
    for list in carried.iter().copied().filter(is_list).take(MOST_LISTS) {
        let mut folder = Folder { survey, copies: copies(survey, list), kept: Kept::default() };
        if folder.copies.iter().any(|slot| taken.contains(slot)) {
            continue;
        }
        let (name, span) = (rules.name_of(list as usize), survey.first_write(list));
        let grows = survey.writers(list).any(|(_, own)| own.action == Action::Push);
        match folder.uses() {
            Ok(uses) => {
                let kept = folder.rewrite(&uses, edit).join(", ");
                let text = format!("`{name}` is folded as it is made, and keeps only {kept}");
                edit.remarks.push(Remark::applied(span, text));
                taken.extend(folder.copies);
            }
            Err(at) if grows => {
                let line = rules.source.line_of(survey.code.instructions[at].span);
                let text =
                    format!("`{name}` is not folded as it is made: line {line} needs its items");
                edit.remarks.push(Remark::declined(span, text));
            }
            Err(_) => {}
        }
    }
}

fn copies(survey: &Survey, list: Slot) -> Vec<Slot> {
    let (mut copies, mut next) = (vec![list], 0);
    while let Some(&slot) = copies.get(next) {
        for (_, reader) in survey.readers(slot).filter(|own| own.1.action == Action::Copy) {
            copies.extend(reader.output.filter(|copy| !copies.contains(copy)));
        }
        next += 1;
    }
    copies
}

impl Total {
    fn builtin(&self) -> Builtin {
        match self {
            Total::Length => Builtin::Length,
            Total::Sum => Builtin::Sum,
            Total::Product => Builtin::Product,
            Total::Count(_) => Builtin::Count,
        }
    }

    fn wanted(&self) -> Option<Value> {
        let Total::Count(wanted) = self else { return None };
        Some(wanted.clone())
    }

    fn name(&self, list: &str, labels: &[String]) -> String {
        match self {
            Total::Count(wanted) => format!("count({list}, {})", wanted.text(labels, 0)),
            _ => format!("{}({list})", self.builtin().name()),
        }
    }

    /// It is unset if the list is.
    fn of_value(&self, list: &Value) -> Value {
        let values = Vec::from_iter([list.clone()].into_iter().chain(self.wanted()));
        let total = self.builtin().call(&[0, 1][..values.len()], &values, &mut Fuel::start());
        total.unwrap_or_default()
    }

    fn of_list(&self, list: Slot, steps: &mut Steps) -> Slot {
        let wanted = self.wanted().map(|wanted| steps.constant(wanted));
        let inputs = Vec::from_iter([list].into_iter().chain(wanted));
        steps.compute(Action::Call(self.builtin()), &inputs)
    }

    fn of_item(&self, item: Slot, steps: &mut Steps) -> Slot {
        let other = match self {
            Total::Sum | Total::Product => return item,
            // So the item is still worked out, with any error that it has.
            Total::Length => item,
            Total::Count(wanted) => steps.constant(wanted.clone()),
        };
        steps.compute(Action::Compare(Comparator::Equal), &[item, other])
    }

    fn operator(&self) -> Operator {
        match self {
            Total::Product => Operator::Multiply,
            _ => Operator::Add,
        }
    }
}

impl Folder<'_> {
    fn holds(&self, slot: &Slot) -> bool {
        self.copies.contains(slot)
    }

    /// Each with its place; or else the place of an instruction that needs the list itself.
    fn uses(&mut self) -> Result<Vec<(usize, Use)>, usize> {
        let survey = self.survey;
        let named =
            self.copies.iter().flat_map(|&own| survey.writers(own).chain(survey.readers(own)));
        let places = BTreeSet::from_iter(named.map(|own| own.0));
        let mut uses = Vec::new();
        for at in places {
            uses.push((at, self.use_at(at).ok_or(at)?));
            if totals(&uses).len() > MOST_TOTALS {
                return Err(at);
            }
        }
        Ok(uses)
    }

    fn use_at(&mut self, at: usize) -> Option<Use> {
        let (survey, own) = (self.survey, &self.survey.code.instructions[at]);
        let are_copies = own.inputs.iter().map(|slot| self.holds(slot)).collect_vec();
        let Some(output) = own.output.filter(|slot| self.holds(slot)) else {
            // A read that nothing depends on would be dropped with its total, and its errors with it.
            let is_needed = own.output.is_none_or(|slot| survey.needed[slot as usize]);
            return self.read(at, own, &are_copies).filter(|_| is_needed);
        };
        let is_list = |slot: Slot| survey.type_of(slot).is_only(Type::LIST);
        match (own.action, &are_copies[..]) {
            _ if !is_list(output) => None,
            (Action::Clear, _) => Some(Use::Clear),
            (Action::Copy, [true]) => Some(Use::Copy),
            (Action::Push, [true, false]) => Some(Use::Append),
            (Action::Update(Some(Operator::Add)), [true, false]) if is_list(own.inputs[1]) => {
                Some(Use::Append)
            }
            _ => (!are_copies.contains(&true)).then_some(Use::Fill),
        }
    }

    fn read(&mut self, at: usize, own: &Instruction, are_copies: &[bool]) -> Option<Use> {
        use {Action::*, Builtin::*};
        let survey = self.survey;
        // A total is also kept of the copies that it is not read from.
        let items =
            self.copies.iter().fold(Type::NOTHING, |all, &own| all | survey.type_of(own).items());
        let count = |wanted: Slot| {
            let wanted =
                survey.constant(wanted).filter(|own| !own.is_list() && **own != Value::Unset)?;
            (!items.may_be(Type::LIST)).then(|| Total::Count(wanted.clone()))
        };
        let [are_numbers, are_truths] =
            [Type::NUMERIC, Type::TRUTH].map(|kinds| items.is_only(kinds));
        let [truths, untruths] = [true, false].map(|truth| Total::Count(Value::Truth(truth)));
        match (own.action, are_copies) {
            (Call(Length), [true]) if self.is_for_an_index(own) => {}
            (Call(Length), [true]) => return Some(Use::Read(Total::Length, None)),
            (Call(Sum), [true]) if are_numbers => return Some(Use::Read(Total::Sum, None)),
            (Call(Product), [true]) if are_numbers => return Some(Use::Read(Total::Product, None)),
            (Call(Count), [true, false]) => return Some(Use::Read(count(own.inputs[1])?, None)),
            (Compare(Comparator::In) | BranchOn(Comparator::In, _), [false, true]) => {
                return Some(Use::Read(count(own.inputs[0])?, Some(Comparator::Greater)))
            }
            (Call(Any), [true]) if are_truths => {
                return Some(Use::Read(truths, Some(Comparator::Greater)))
            }
            (Call(All), [true]) if are_truths => {
                return Some(Use::Read(untruths, Some(Comparator::AtMost)))
            }
            (Call(Least), [true]) if are_numbers => self.kept.least = true,
            (Call(Greatest), [true]) if are_numbers => self.kept.greatest = true,
            (Index, [true, false]) => {
                let [first, last] = self.reach(at)?.map(u8::try_from);
                self.kept.first =
                    self.kept.first.max(first.ok().filter(|&own| own <= MOST_END_ITEMS)?);
                self.kept.last =
                    self.kept.last.max(last.ok().filter(|&own| own <= MOST_END_ITEMS)?);
            }
            _ => return None,
        }
        Some(Use::ReadKept)
    }

    /// How many items from the start, and from the end, the `Index` at this place may take.
    fn reach(&self, at: usize) -> Option<[i64; 2]> {
        let (survey, index) = (self.survey, self.survey.code.instructions[at].inputs[1]);
        match survey.constant(index) {
            Some(&Value::Whole(index @ 0..)) => Some([index.checked_add(1)?, 0]),
            Some(&Value::Range { first: first @ 0.., length }) => {
                Some([first.checked_add(length)?, 0])
            }
            Some(_) => None,
            None => match survey.only_maker(index)? {
                (_, Instruction { action: Action::Call(Builtin::Range), inputs, .. }) => Some([
                    0,
                    self.back_from_end(inputs[0], at)?.max(self.back_from_end(inputs[1], at)?),
                ]),
                _ => Some([0, self.back_from_end(index, at)?]),
            },
        }
    }

    /// The k of a position that is made as `-k` or `len(xs) - k`, just before the `Index` at this place.
    fn back_from_end(&self, position: Slot, at: usize) -> Option<i64> {
        let (all, (_, maker)) = (&self.survey.code.instructions, self.survey.only_maker(position)?);
        let &[length, offset] = &maker.inputs[..] else { return None };
        let ((start, measure), list) = (self.survey.only_maker(length)?, all[at].inputs[0]);
        let is_calm = |own: &Instruction| {
            (own.is_pure() || own.action == Action::Nothing) && own.output != Some(list)
        };
        let is_its_length = measure.action == Action::Call(Builtin::Length)
            && *measure.inputs == [list]
            && all.get(start..at)?.iter().all(is_calm);
        let offset = self.survey.constant(offset)?.as_whole().filter(|_| is_its_length)?;
        let back = match maker.action {
            Action::Call(Builtin::FromEnd) => offset.checked_neg()?,
            Action::Arithmetic(Operator::Subtract) => offset,
            _ => return None,
        };
        (back > 0).then_some(back)
    }

    /// Whether this length only serves to count back from the end, which the shortened list's does too.
    fn is_for_an_index(&self, length: &Instruction) -> bool {
        let next = |own: &Instruction| self.survey.readers(own.output?).exactly_one().ok();
        let mut users = std::iter::successors(next(length), |own| next(own.1)).take(3);
        let index =
            users.find(|(_, own)| own.action == Action::Index && self.holds(&own.inputs[0]));
        index.is_some_and(|(at, own)| own.inputs[0] == length.inputs[0] && self.reach(at).is_some())
    }

    /// Whether the output of a read is used once, before the list can change. The total itself then serves,
    /// and so may be a counter.
    fn is_used_at_once(&self, at: usize) -> bool {
        let (survey, all) = (self.survey, &self.survey.code.instructions);
        let part = all[at].output.filter(|&part| survey.only_maker(part).is_some());
        let Some((end, user)) = part.and_then(|part| survey.readers(part).next()) else {
            return false;
        };
        let spares_it = |own: &Instruction| !own.output.is_some_and(|slot| self.holds(&slot));
        let is_calm =
            |own: &Instruction| (own.is_pure() || own.action == Action::Nothing) && spares_it(own);
        all.get(at..end).is_some_and(|between| between.iter().all(is_calm)) && spares_it(user)
    }

    /// Gives the names of what is kept.
    fn rewrite(&self, uses: &[(usize, Use)], edit: &mut Edit) -> Vec<String> {
        let (survey, game, totals) = (self.survey, edit.game, totals(uses));
        let (rules, mut slots, mut names) = (&game.prelude.rules, Vec::new(), Vec::new());
        let has_kept = uses.iter().any(|own| matches!(own.1, Use::ReadKept));
        for &copy in &self.copies {
            let (name, value) = (rules.name_of(copy as usize), &survey.values[copy as usize]);
            for total in &totals {
                let own_type = of_output(Action::Call(total.builtin()), &[survey.type_of(copy)]);
                let name = total.name(&name, &rules.typed.labels);
                names.extend((copy == self.copies[0]).then(|| format!("`{name}`")));
                slots.push(edit.slot(Variable::Named(name), own_type, total.of_value(value)));
            }
            if has_kept {
                edit.set(copy, self.kept.of(value, &mut Fuel::start()).unwrap_or(value.clone()));
                edit.rename(copy, format!("part of {name}"));
            }
        }
        let totals_of = |list: Slot| {
            let copy = self.copies.iter().position(|&own| own == list).unwrap_or(0);
            totals.iter().zip(&slots[copy * totals.len()..])
        };
        let shorten = |list: Slot, steps: &mut Steps| {
            steps.write(list, Action::Call(Builtin::Shorten(self.kept)), &[list])
        };
        for (at, own_use) in uses {
            let (at, own) = (*at, &survey.code.instructions[*at]);
            let (list, inputs) = (own.output.unwrap_or(0), &own.inputs);
            match own_use {
                Use::Fill => {
                    let steps = &mut edit.after(at);
                    for (total, &slot) in totals_of(list) {
                        let value = total.of_list(list, steps);
                        steps.write(slot, Action::Copy, &[value]);
                    }
                    if has_kept {
                        shorten(list, steps);
                    }
                }
                Use::Copy | Use::Clear => {
                    let steps = &mut if has_kept { edit.after(at) } else { edit.replace(at) };
                    let mut sources = inputs.iter().flat_map(|&source| totals_of(source));
                    for (_, &slot) in totals_of(list) {
                        let source = Vec::from_iter(sources.next().map(|own| *own.1));
                        steps.write(slot, own.action, &source);
                    }
                }
                Use::Append => {
                    // The `[x]` of `xs += [x]` is not made, as the survey has a push for both.
                    if own.action != rules.typed.code.instructions[at].action {
                        edit.replace(at - 1);
                    }
                    let steps = &mut edit.replace(at);
                    for (total, &slot) in totals_of(list) {
                        let more = match own.action {
                            Action::Push => total.of_item(inputs[1], steps),
                            _ => total.of_list(inputs[1], steps),
                        };
                        steps.write(slot, Action::Update(Some(total.operator())), &[slot, more]);
                    }
                    if has_kept {
                        steps.end_with(own.action, inputs);
                        shorten(list, steps);
                    }
                }
                Use::Read(total, comparator) => {
                    let list = inputs.iter().copied().find(|slot| self.holds(slot)).unwrap_or(0);
                    let slot = totals_of(list).find(|own| own.0 == total).map_or(0, |own| *own.1);
                    let steps = &mut edit.replace(at);
                    match own.output.filter(|_| comparator.is_none() && self.is_used_at_once(at)) {
                        Some(part) => edit.redirect(part, slot),
                        None => read_total(own.action, slot, *comparator, steps),
                    }
                }
                Use::ReadKept => {}
            }
        }
        names.extend(has_kept.then(|| "the items that are read".into()));
        names
    }
}

fn totals(uses: &[(usize, Use)]) -> Vec<Total> {
    let mut totals = Vec::new();
    for (_, own) in uses {
        if let Use::Read(total, _) = own {
            totals.extend((!totals.contains(total)).then(|| total.clone()));
        }
    }
    totals
}

fn read_total(old: Action, total: Slot, comparator: Option<Comparator>, steps: &mut Steps) {
    let Some(comparator) = comparator else { return steps.end_with(Action::Copy, &[total]) };
    let action = match old {
        Action::BranchOn(_, truth) => Action::BranchOn(comparator, truth),
        _ => Action::Compare(comparator),
    };
    let zero = steps.constant(Value::Whole(0));
    steps.end_with(action, &[total, zero]);
}
