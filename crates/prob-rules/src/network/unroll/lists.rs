//! What reads a list of draws, item by item, so that the list is never one value.
//!
//! Each fails with [`Stop::Unsupported`] if its items are not of the kind that it needs.

use super::symbols::{Item, Symbol};
use super::{Attempt, Stop, Unroller};
use crate::network::builder::{FALSE, TRUE, ZERO};
use crate::network::domain::Kind;
use crate::network::node::{Fold, Id, Op};
use crate::typed::Action;
use crate::value::{Builtin, Comparator, Value};
use itertools::Itertools;

/// Makes an item's new value of its old one.
type Change<'a> = &'a mut dyn FnMut(&mut Unroller, Symbol) -> Attempt<Symbol>;

impl Unroller<'_> {
    pub(super) fn on_list(
        &mut self,
        builtin: Builtin,
        list: &Symbol,
        rest: &[Symbol],
    ) -> Attempt<Symbol> {
        let mut items = self.items(self.in_any_order(builtin, list).as_ref().unwrap_or(list))?;
        let node = match (builtin, rest) {
            (Builtin::Length, []) => self.length(&items)?,
            (Builtin::Sum, []) if items.first().is_some_and(|row| row.value.has_items()) => {
                return self.sum_of_rows(&items)
            }
            (Builtin::Sum, []) => self.folded(Fold::Add, ZERO, &items)?,
            (Builtin::Product, []) => {
                let one = self.builder.whole(1)?;
                self.folded(Fold::Multiply, one, &items)?
            }
            (Builtin::Any, []) => self.folded(Fold::Or, FALSE, &items)?,
            (Builtin::All, []) => self.folded(Fold::And, TRUE, &items)?,
            (Builtin::Least | Builtin::Greatest, []) => self.extreme(builtin, &items)?,
            (Builtin::Gcd, []) => {
                let mut divisor = Symbol::Known(Value::Whole(0));
                for number in self.numbers(Kind::Whole, ZERO, &items)? {
                    divisor =
                        self.operate(Action::Call(builtin), vec![divisor, self.symbol(number)])?;
                }
                return Ok(divisor);
            }
            (Builtin::Count, [wanted]) => self.occurrences(&items, wanted)?,
            (Builtin::Sorted, []) => {
                let group = self.group(&items)?;
                return self.ranks(group, 0..items.len());
            }
            (Builtin::Reversed, []) => {
                items.reverse();
                return self.list(items);
            }
            (Builtin::Distinct, []) => return self.distinct(items),
            (Builtin::Position, [wanted]) => return self.find(builtin, items, wanted),
            (Builtin::Remove, [wanted]) => return self.remove(list, items, wanted),
            _ => return Err(Stop::Unsupported),
        };
        Ok(self.symbol(node))
    }

    pub(super) fn length(&mut self, items: &[Item]) -> Attempt<Id> {
        Ok(self.builder.fold_all(
            Fold::Add,
            ZERO,
            &items.iter().map(|item| item.is_there).collect_vec(),
        )?)
    }

    /// The items, which must be of this kind at the widest, with `missing` for one that is not there.
    fn numbers(&mut self, widest: Kind, missing: Id, items: &[Item]) -> Attempt<Vec<Id>> {
        let number = |Item { is_there, value }: &Item| match self.number(value)? {
            id if self.builder.kind(id) > widest => Err(Stop::Unsupported),
            id => Ok(self.builder.select(*is_there, id, missing)?),
        };
        items.iter().map(number).collect()
    }

    fn folded(&mut self, fold: Fold, first: Id, items: &[Item]) -> Attempt<Id> {
        let widest = if matches!(fold, Fold::And | Fold::Or) { Kind::Truth } else { Kind::Numeric };
        let terms = self.numbers(widest, first, items)?;
        Ok(self.builder.fold_all(fold, first, &terms)?)
    }

    fn sum_of_rows(&mut self, rows: &[Item]) -> Attempt<Symbol> {
        let mut columns: Vec<Vec<Symbol>> = Vec::new();
        for (number, row) in rows.iter().enumerate() {
            let items = self.items(&row.value)?;
            let is_whole = items.iter().chain([row]).all(|item| item.is_there == TRUE);
            if !is_whole || number > 0 && items.len() != columns.len() {
                return Err(Stop::Unsupported);
            }
            columns.resize(items.len(), Vec::new());
            columns.iter_mut().zip(items).for_each(|(column, item)| column.push(item.value));
        }
        let sum = |column| {
            let column = self.whole_list(column)?;
            self.operate(Action::Call(Builtin::Sum), vec![column])
        };
        let sums = columns.into_iter().map(sum).collect::<Attempt<_>>()?;
        self.whole_list(sums)
    }

    /// Of numbers that are all there. No truth is among them, as sorting would keep it a truth.
    fn group(&mut self, items: &[Item]) -> Attempt<Id> {
        let members = self.numbers(Kind::Number, ZERO, items)?;
        let is_plain =
            |(item, &id): (&Item, &Id)| item.is_there == TRUE && self.builder.kind(id).is_number();
        if items.is_empty() || !items.iter().zip(&members).all(is_plain) {
            return Err(Stop::Unsupported);
        }
        Ok(self.builder.group(members)?)
    }

    pub(super) fn ranks(
        &mut self,
        group: Id,
        ranks: impl Iterator<Item = usize>,
    ) -> Attempt<Symbol> {
        let ranks: Vec<Id> = ranks.map(|rank| self.builder.rank(group, rank)).try_collect()?;
        self.spend(ranks.len())?;
        self.whole_list(ranks.into_iter().map(|id| self.symbol(id)).collect())
    }

    fn extreme(&mut self, builtin: Builtin, items: &[Item]) -> Attempt<Id> {
        let (group, is_least) = (self.group(items), builtin == Builtin::Least);
        if let Some(group) = self.unless_unsupported(group)? {
            return Ok(self.builder.rank(group, if is_least { 0 } else { items.len() - 1 })?);
        }
        // One that is missing counts as the worst that any can be.
        let numbers =
            items.iter().map(|item| self.number(&item.value)).collect::<Attempt<Vec<_>>>()?;
        let ends =
            numbers.iter().map(|&id| self.builder.domain(id).bounds).collect::<Option<Vec<_>>>();
        let (least, most) =
            ends.into_iter().flatten().flatten().minmax().into_option().ok_or(Stop::Unsupported)?;
        let (fold, worst) = if is_least { (Fold::Least, most) } else { (Fold::Greatest, least) };
        let (worst, length) = (self.builder.whole(worst)?, self.length(items)?);
        let is_empty = self.builder.compare(Comparator::Equal, length, ZERO)?;
        let empty = self.builder.value(&Value::list(Vec::new())?)?;
        self.check(is_empty, Action::Call(builtin), &[empty])?;
        self.folded(fold, worst, items)
    }

    /// Of two things that can be compared in every run.
    fn are_equal(&mut self, a: &Symbol, b: &Symbol) -> Attempt<Id> {
        let checks = self.checks.len();
        match self.operate(Action::Compare(Comparator::Equal), vec![a.clone(), b.clone()]) {
            Ok(truth) if self.checks.len() == checks => self.node(&truth),
            Ok(_) | Err(Stop::Mistake(_)) => {
                self.checks.truncate(checks);
                Err(Stop::Unsupported)
            }
            Err(stop) => Err(stop),
        }
    }

    /// For each item, whether it is there and equal to `wanted`.
    fn matches(&mut self, items: &[Item], wanted: &Symbol) -> Attempt<Vec<Id>> {
        self.spend(items.len())?;
        let is_it = |item: &Item| {
            let is_equal = self.are_equal(&item.value, wanted)?;
            Ok(self.builder.fold(Fold::And, item.is_there, is_equal)?)
        };
        items.iter().map(is_it).collect()
    }

    /// How many of a group are a known number, if the items and `wanted` are such.
    fn tally(&mut self, items: &[Item], wanted: &Symbol) -> Attempt<Option<Id>> {
        let Some(number @ (Value::Whole(_) | Value::Rational(_))) = wanted.known() else {
            return Ok(None);
        };
        let (group, number) = (self.group(items), self.builder.lexicon.word(number)?);
        let group =
            self.unless_unsupported(group)?.filter(|&id| self.builder.nodes[id].op == Op::Group);
        Ok(group.map(|group| self.builder.tally(group, number)).transpose()?)
    }

    fn occurrences(&mut self, items: &[Item], wanted: &Symbol) -> Attempt<Id> {
        if let Some(count) = self.tally(items, wanted)? {
            return Ok(count);
        }
        let sorted = self.ranked(items, wanted)?.map(|(sorted, _)| sorted);
        let matches = self.matches(sorted.as_deref().unwrap_or(items), wanted)?;
        Ok(self.builder.fold_all(Fold::Add, ZERO, &matches)?)
    }

    pub(super) fn contains(&mut self, list: &Symbol, wanted: &Symbol) -> Attempt<Id> {
        // The machine tests a long range at once.
        if matches!(list.known(), Some(Value::Range { .. })) {
            return Err(Stop::Unsupported);
        }
        let items = self.items(list)?;
        if let Some(count) = self.tally(&items, wanted)? {
            return Ok(self.builder.compare(Comparator::Greater, count, ZERO)?);
        }
        let matches = self.matches(&items, wanted)?;
        Ok(self.builder.fold_all(Fold::Or, FALSE, &matches)?)
    }

    fn distinct(&mut self, mut items: Vec<Item>) -> Attempt<Symbol> {
        let rank = |item: &Item| match item.value {
            Symbol::Node(id) if item.is_there == TRUE => match self.builder.nodes[id].op {
                Op::Rank(rank) => Some((self.builder.nodes[id].inputs[0], rank)),
                _ => None,
            },
            _ => None,
        };
        let ranks: Option<Vec<_>> = items.iter().map(rank).collect();
        let is_in_order = ranks.is_some_and(|ranks| {
            ranks.iter().map(|own| own.0).all_equal()
                && (ranks.is_sorted() || ranks.iter().rev().is_sorted())
        });
        let all = items.clone();
        for (number, item) in items.iter_mut().enumerate() {
            // Equal items of a sorted list are next to each other.
            let first = if is_in_order { number.saturating_sub(1) } else { 0 };
            let earlier = self.matches(&all[first..number], &item.value)?;
            let is_repeat = self.builder.fold_all(Fold::Or, FALSE, &earlier)?;
            item.is_there = self.builder.select(is_repeat, FALSE, item.is_there)?;
        }
        self.list(items)
    }

    /// The items in rising order and the position of `wanted`, if that is one of their own ranks, such as
    /// their `max`. Whatever then reads only those can be dealt face by face.
    fn ranked(&mut self, items: &[Item], wanted: &Symbol) -> Attempt<Option<(Vec<Item>, usize)>> {
        let &Symbol::Node(wanted) = wanted else { return Ok(None) };
        let (Op::Rank(_), group) = (self.builder.nodes[wanted].op, self.group(items)) else {
            return Ok(None);
        };
        let Some(group) = self.unless_unsupported(group)? else { return Ok(None) };
        let sorted = self.ranks(group, 0..items.len())?;
        let sorted = self.items(&sorted)?;
        let position = sorted.iter().position(|item| item.value == Symbol::Node(wanted));
        Ok(position.map(|position| (sorted, position)))
    }

    /// The sorted twin of a list, if it has one and this function ignores order.
    fn in_any_order(&self, builtin: Builtin, list: &Symbol) -> Option<Symbol> {
        use Builtin::*;
        let ignores_order =
            matches!(builtin, Length | Sum | Product | Least | Greatest | Count | Sorted);
        self.twin
            .as_ref()
            .filter(|twin| ignores_order && twin.0 == *list)
            .map(|twin| twin.1.clone())
    }

    fn remove(&mut self, list: &Symbol, items: Vec<Item>, wanted: &Symbol) -> Attempt<Symbol> {
        let sorted = self.in_any_order(Builtin::Sorted, list);
        let sorted = self.items(sorted.as_ref().unwrap_or(list))?;
        let Some((mut sorted, position)) = self.ranked(&sorted, wanted)? else {
            return self.find(Builtin::Remove, items, wanted);
        };
        // It is surely there.
        let checks = self.checks.len();
        let rest = self.find(Builtin::Remove, items, wanted)?;
        self.checks.truncate(checks);
        sorted.remove(position);
        self.twin = Some((rest.clone(), self.list(sorted)?));
        Ok(rest)
    }

    /// `index` or `remove`.
    fn find(&mut self, builtin: Builtin, mut items: Vec<Item>, wanted: &Symbol) -> Attempt<Symbol> {
        let (mut is_missing, mut position) = (TRUE, ZERO);
        for (is_it, item) in self.matches(&items, wanted)?.into_iter().zip(&mut items) {
            let is_first = self.builder.fold(Fold::And, is_missing, is_it)?;
            is_missing = self.builder.select(is_it, FALSE, is_missing)?;
            let is_passed = self.builder.fold(Fold::And, is_missing, item.is_there)?;
            position = self.builder.fold(Fold::Add, position, is_passed)?;
            item.is_there = self.builder.select(is_first, FALSE, item.is_there)?;
        }
        let empty = self.builder.value(&Value::list(Vec::new())?)?;
        self.check(is_missing, Action::Call(builtin), &[empty, ZERO])?;
        if builtin == Builtin::Remove {
            return self.list(items);
        }
        Ok(self.symbol(position))
    }

    pub(super) fn compare_lists(
        &mut self,
        comparator: Comparator,
        a: &Symbol,
        b: &Symbol,
    ) -> Attempt<Id> {
        let (a, b) = (self.items(a)?, self.items(b)?);
        let is_plain = matches!(comparator, Comparator::Equal | Comparator::Unequal);
        if !is_plain || a.iter().chain(&b).any(|item| item.is_there != TRUE) {
            return Err(Stop::Unsupported);
        }
        let mut are_equal = if a.len() == b.len() { TRUE } else { FALSE };
        for (a, b) in a.iter().zip(&b) {
            let own = self.are_equal(&a.value, &b.value)?;
            are_equal = self.builder.fold(Fold::And, are_equal, own)?;
        }
        Ok(if comparator == Comparator::Equal { are_equal } else { self.builder.not(are_equal)? })
    }

    /// For each item, whether it is the one at `index`. An index past the ends gets a check.
    fn places(&mut self, items: &[Item], index: &Symbol) -> Attempt<Vec<Id>> {
        let (index, mut position, mut places) = (self.number(index)?, ZERO, Vec::new());
        if self.builder.domain(index).bounds.is_none() {
            return Err(Stop::Unsupported);
        }
        self.spend(items.len())?;
        for item in items {
            let is_here = self.builder.compare(Comparator::Equal, position, index)?;
            places.push(self.builder.fold(Fold::And, item.is_there, is_here)?);
            position = self.builder.fold(Fold::Add, position, item.is_there)?;
        }
        let is_before = self.builder.compare(Comparator::Less, index, ZERO)?;
        let is_after = self.builder.compare(Comparator::AtLeast, index, position)?;
        let is_outside = self.builder.fold(Fold::Or, is_before, is_after)?;
        if is_outside != FALSE {
            // Any list of that length fails in the same words.
            let one = self.builder.whole(1)?;
            let as_long = self.sure_list(Action::Call(Builtin::Range), &[one, position])?;
            self.check(is_outside, Action::Index, &[as_long, index])?;
        }
        Ok(places)
    }

    pub(super) fn item_at(&mut self, list: &Symbol, index: &Symbol) -> Attempt<Symbol> {
        if list.known().is_some() {
            return Err(Stop::Unsupported);
        }
        let items = self.items(list)?;
        let places = self.places(&items, index)?;
        let mut possible = items.into_iter().zip(places).filter(|(_, is_it)| *is_it != FALSE);
        let first = possible.next().map_or(Symbol::Known(Value::Whole(0)), |(item, _)| item.value);
        possible.try_fold(first, |earlier, (item, is_it)| self.merged(is_it, &item.value, &earlier))
    }

    pub(super) fn update(
        &mut self,
        list: &Symbol,
        index: &Symbol,
        change: Change,
    ) -> Attempt<Symbol> {
        let (mut items, guard) = (self.items(list)?, self.guard);
        let places = self.places(&items, index)?;
        for (item, is_it) in items.iter_mut().zip(places).filter(|(_, is_it)| *is_it != FALSE) {
            self.guard = self.builder.fold(Fold::And, guard, is_it)?;
            let changed = change(self, item.value.clone())?;
            item.value = self.merged(is_it, &changed, &item.value)?;
        }
        self.guard = guard;
        self.list(items)
    }
}
