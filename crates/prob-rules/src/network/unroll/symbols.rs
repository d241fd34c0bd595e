//! What a slot holds while a stretch is unrolled, and how two such things merge after an `if`.

use super::{Attempt, Stop, Unroller};
use crate::network::builder::{FALSE, TRUE};
use crate::network::domain::{Domain, Kind};
use crate::network::lexicon::Word;
use crate::network::node::{Fold, Id, Op};
use crate::typed::Action;
use crate::value::{Builtin, Value};
use itertools::Itertools;
use std::rc::Rc;

/// A label from this on is no label of the program's, but stands for a node.
const FIRST_STAND_IN: u32 = 1 << 31;
/// A drawn list of up to so many items is taken apart into them.
const MOST_PARTS: usize = 64;

#[derive(Clone, PartialEq)]
pub enum Symbol {
    /// Whatever it held when the stretch began.
    Untouched,
    Known(Value),
    Node(Id),
    /// A list of a known shape, with stand-ins for the items that vary. So the machine itself can do
    /// whatever only moves items about.
    Shaped(Value),
    /// A list of which some items are there only in some runs.
    Filtered(Rc<[Item]>),
    /// What is left of the deck of a [`Op::Shuffled`], once so many cards are dealt.
    Deck(Id, usize),
}

#[derive(Clone, PartialEq)]
pub struct Item {
    pub is_there: Id,
    pub value: Symbol,
}

pub const UNSET: Symbol = Symbol::Known(Value::Unset);

pub fn stand_in(id: Id) -> Value {
    Value::Label(FIRST_STAND_IN + id as u32)
}

pub fn stood_for(value: &Value) -> Option<Id> {
    let Value::Label(label) = value else { return None };
    label.checked_sub(FIRST_STAND_IN).map(|id| id as Id)
}

impl Symbol {
    /// Of a value that may have stand-ins.
    pub fn of(value: Value) -> Symbol {
        match stood_for(&value) {
            Some(id) => Symbol::Node(id),
            None if matches!(value, Value::List(_)) => Symbol::Shaped(value),
            None => Symbol::Known(value),
        }
    }

    pub fn known(&self) -> Option<&Value> {
        let Symbol::Known(value) = self else { return None };
        Some(value)
    }

    /// Whether it is a list whose items are nodes of their own.
    pub fn is_open(&self) -> bool {
        matches!(self, Symbol::Shaped(_) | Symbol::Filtered(_))
    }

    /// Whether its items can be told.
    pub fn has_items(&self) -> bool {
        self.is_open() || self.known().is_some_and(Value::is_list)
    }
}

impl Unroller<'_> {
    pub(super) fn symbol(&self, id: Id) -> Symbol {
        match self.builder.nodes[id].known() {
            Some(word) => Symbol::Known(self.builder.lexicon.value(word)),
            None => Symbol::Node(id),
        }
    }

    /// The same, but a node that is always a short list of one length is taken apart.
    pub(super) fn opened(&mut self, id: Id) -> Attempt<Symbol> {
        let (domain, lexicon) = (self.builder.domain(id), &*self.builder.lexicon);
        let length = |&word: &Word| match lexicon.value(word) {
            Value::List(list) => Some(list.items().len()).filter(|&length| length <= MOST_PARTS),
            _ => None,
        };
        let values = (domain.kind == Kind::Any && domain.count > 1.0).then(|| domain.values());
        let Some(Ok(Some(length))) =
            values.flatten().map(|all| all.iter().map(length).all_equal_value())
        else {
            return Ok(self.symbol(id));
        };
        let mut items = Vec::new();
        for position in 0..length {
            let position = self.builder.known(Word::count(position))?;
            let item = self.apply(Action::Index, &[id, position])?;
            items.push(self.opened(item)?);
        }
        self.whole_list(items)
    }

    /// One node for all of it.
    pub(super) fn node(&mut self, symbol: &Symbol) -> Attempt<Id> {
        match *symbol {
            Symbol::Known(ref value) => return Ok(self.builder.value(value)?),
            Symbol::Node(id) => return Ok(id),
            Symbol::Deck(shuffled, dealt) => return self.rest_of_deck(shuffled, dealt),
            _ => {}
        }
        let items = self.items(symbol)?;
        let sure = items.iter().take_while(|item| item.is_there == TRUE).count();
        let first =
            items[..sure].iter().map(|item| self.node(&item.value)).collect::<Attempt<Vec<_>>>()?;
        let mut list = self.sure_list(Action::Call(Builtin::List), &first)?;
        for Item { is_there, value } in &items[sure..] {
            let item = self.node(value)?;
            let longer = self.sure_list(Action::Push, &[list, item])?;
            list = self.builder.plain_select(*is_there, longer, list)?;
        }
        if self.builder.domain(list).count > self.whole_read.map_or(1.0, |(_, count)| count) {
            self.whole_read = Some((self.at, self.builder.domain(list).count));
        }
        Ok(list)
    }

    /// The list that an action makes, which can fail only for being too long or too deep.
    pub(super) fn sure_list(&mut self, action: Action, inputs: &[Id]) -> Attempt<Id> {
        if self.builder.count(inputs) <= MOST_PARTS as f64 {
            return self.apply(action, inputs);
        }
        let (verb, count) = (self.builder.lexicon.verb(action), self.builder.count(inputs));
        Ok(self.builder.function(Op::Surely(verb), inputs, Domain::any(Kind::Any, count))?)
    }

    /// As a value with stand-ins.
    pub(super) fn shape(&mut self, symbol: Symbol) -> Attempt<Value> {
        match symbol {
            Symbol::Known(value) | Symbol::Shaped(value) => Ok(value),
            _ => self.node(&symbol).map(|id| match self.symbol(id) {
                Symbol::Known(value) => value,
                _ => stand_in(id),
            }),
        }
    }

    /// Of a symbol that [has them](Symbol::has_items).
    pub(super) fn items(&mut self, list: &Symbol) -> Attempt<Vec<Item>> {
        let (value, is_known) = match list {
            Symbol::Filtered(items) => return self.spend(items.len() / 4).map(|()| items.to_vec()),
            Symbol::Known(value) => (value, true),
            Symbol::Shaped(value) => (value, false),
            _ => return Err(Stop::Unsupported),
        };
        let length = value.length()?;
        self.spend(length / 4)?;
        let symbol = |item| if is_known { Symbol::Known(item) } else { Symbol::of(item) };
        Ok((0..length).map(|at| Item { is_there: TRUE, value: symbol(value.item(at)) }).collect())
    }

    pub(super) fn list(&mut self, mut items: Vec<Item>) -> Attempt<Symbol> {
        items.retain(|item| item.is_there != FALSE);
        match items.iter().all(|item| item.is_there == TRUE) {
            true => self.whole_list(items.into_iter().map(|item| item.value).collect()),
            false => Ok(Symbol::Filtered(items.into())),
        }
    }

    pub(super) fn whole_list(&mut self, items: Vec<Symbol>) -> Attempt<Symbol> {
        let is_known = items.iter().all(|item| item.known().is_some());
        let items = items.into_iter().map(|item| self.shape(item)).collect::<Attempt<_>>()?;
        Ok(if is_known { Symbol::Known } else { Symbol::Shaped }(Value::list(items)?))
    }

    /// `yes` in the runs in which `truth` holds, and `no` in the others.
    pub(super) fn merged(&mut self, truth: Id, yes: &Symbol, no: &Symbol) -> Attempt<Symbol> {
        // A range also serves as a slice, which a list of its items does not.
        let is_list =
            |symbol: &Symbol| symbol.is_open() || matches!(symbol.known(), Some(Value::List(_)));
        if truth == TRUE || yes == no {
            return Ok(yes.clone());
        } else if truth == FALSE {
            return Ok(no.clone());
        } else if !(is_list(yes) && is_list(no)) {
            let (yes, no) = (self.node(yes)?, self.node(no)?);
            let either = self.builder.select(truth, yes, no)?;
            return Ok(self.symbol(either));
        }
        let mut items = Vec::new();
        for pair in self.items(yes)?.into_iter().zip_longest(self.items(no)?) {
            let (is_there, value) = match pair.left_and_right() {
                (Some(yes), Some(no)) => (
                    self.builder.select(truth, yes.is_there, no.is_there)?,
                    self.merged(truth, &yes.value, &no.value)?,
                ),
                (Some(yes), None) => {
                    (self.builder.fold(Fold::And, truth, yes.is_there)?, yes.value)
                }
                (None, Some(no)) => (self.builder.select(truth, FALSE, no.is_there)?, no.value),
                (None, None) => continue,
            };
            items.push(Item { is_there, value });
        }
        self.list(items)
    }

    /// How many values it can have, at most.
    pub(super) fn count(&mut self, symbol: &Symbol) -> Attempt<f64> {
        match *symbol {
            Symbol::Node(id) => Ok(self.builder.domain(id).count),
            Symbol::Deck(_, 1..) => Ok(f64::INFINITY),
            _ if symbol.is_open() => self.items(symbol)?.iter().try_fold(1.0, |all, item| {
                Ok(all * (self.count(&item.value)? + f64::from(u8::from(item.is_there != TRUE))))
            }),
            _ => Ok(1.0),
        }
    }
}
