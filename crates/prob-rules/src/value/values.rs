//! What a variable holds. Lists are shared until one of their holders changes them.

use super::exact::Exact;
use super::fuel::{count_bytes, Fuel};
use itertools::Itertools;
use prob_core::{Error, Result};
use std::cell::Cell;
use std::hash::{Hash, Hasher};
use std::mem::size_of;
use std::rc::Rc;

/// Of a list, with those of its inner lists.
const MOST_ITEMS: usize = 10_000_000;
pub const MOST_LIST_DEPTH: u8 = 20;
/// A list's own two allocations.
const LIST_BYTES: usize = 96;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum Value {
    #[default]
    Unset,
    Whole(i64),
    Truth(bool),
    /// Any other number: a fraction, or a whole number past 64 bits.
    Rational(Exact),
    /// An index into the program's labels.
    Label(u32),
    Range {
        first: i64,
        length: i64,
    },
    List(Rc<List>),
}

#[derive(Debug)]
pub struct List {
    items: Vec<Value>,
    /// With the items of inner lists.
    size: usize,
    depth: u8,
    /// Which packer has given it which number, until it changes.
    pub packed: Cell<Option<(u32, u32)>>,
}

impl List {
    #[inline]
    fn counted(items: Vec<Value>, size: usize, depth: u8) -> List {
        count_bytes(List::bytes(items.len()), 0);
        List { items, size, depth, packed: Cell::new(None) }
    }

    /// The memory of one with so many items, without what those hold.
    #[inline]
    pub fn bytes(items: usize) -> usize {
        LIST_BYTES + items * size_of::<Value>()
    }

    /// Fails if so many items are more than a list may have.
    #[inline]
    pub fn check_size(size: usize) -> Result<()> {
        if size > MOST_ITEMS {
            return Err(Error::invalid(format!(
                "this list is past the limit of {MOST_ITEMS} items"
            )));
        }
        Ok(())
    }

    #[inline]
    pub fn items(&self) -> &[Value] {
        &self.items
    }

    /// Takes note of an item that now has another size or depth.
    #[inline]
    fn note(&mut self, old_size: usize, size: usize, depth: u8) -> Result<()> {
        (self.size, self.depth) = (self.size + size - old_size, self.depth.max(depth + 1));
        if self.depth > MOST_LIST_DEPTH {
            return Err(Error::invalid(format!(
                "lists are nested past the limit of {MOST_LIST_DEPTH}"
            )));
        }
        Ok(())
    }

    pub fn push(&mut self, item: Value) -> Result<()> {
        self.push_shared(item).and_then(|()| List::check_size(self.size))
    }

    /// With no limit on the size, for a list that may hold one long list many times and is never walked.
    pub(super) fn push_shared(&mut self, item: Value) -> Result<()> {
        self.note(0, 1 + item.assigned()?.size(), item.depth())?;
        count_bytes(size_of::<Value>(), 0);
        self.items.push(item);
        Ok(())
    }

    pub(super) fn pop(&mut self) {
        if let Some(item) = self.items.pop() {
            self.size -= 1 + item.size();
            count_bytes(0, size_of::<Value>());
        }
    }

    #[inline]
    pub fn change(
        &mut self,
        index: usize,
        change: impl FnOnce(&mut Value) -> Result<()>,
    ) -> Result<()> {
        let item = &mut self.items[index];
        let old_size = item.size();
        change(item)?;
        let (size, depth) = (item.size(), item.depth());
        self.note(old_size, size, depth).and_then(|()| List::check_size(self.size))
    }
}

impl Clone for List {
    #[inline]
    fn clone(&self) -> List {
        List::counted(self.items.clone(), self.size, self.depth)
    }
}

impl Drop for List {
    #[inline]
    fn drop(&mut self) {
        count_bytes(0, List::bytes(self.items.len()));
    }
}

impl PartialEq for List {
    fn eq(&self, other: &List) -> bool {
        self.items == other.items
    }
}

impl Eq for List {}

impl Hash for List {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.items.hash(hasher);
    }
}

impl From<Exact> for Value {
    #[inline]
    fn from(number: Exact) -> Value {
        number.to_i64().map_or(Value::Rational(number), Value::Whole)
    }
}

impl Value {
    #[inline]
    pub fn list(items: Vec<Value>) -> Result<Value> {
        let (mut size, mut depth) = (items.len(), 0);
        for item in &items {
            (size, depth) = (size + item.assigned()?.size(), depth.max(item.depth()));
        }
        let mut list = List::counted(items, 0, 0);
        list.note(0, size, depth)?;
        List::check_size(size)?;
        Ok(Value::List(Rc::new(list)))
    }

    #[inline(always)]
    pub fn set_whole(&mut self, whole: i64) {
        match self {
            Value::Whole(own) => *own = whole,
            _ => self.replace_with(&Value::Whole(whole)),
        }
    }

    /// Becomes equal to `other`. A short list that is its own is written over, which spares
    /// allocating a copy when it is changed again.
    #[inline(always)]
    pub fn set(&mut self, other: &Value) {
        const SHORT: usize = 12;
        match other {
            Value::Whole(whole) => return self.set_whole(*whole),
            Value::List(list) if list.depth == 1 && list.size <= SHORT => {
                if let Some(own) = self.flat_items_mut(list.size) {
                    for (own, item) in own.iter_mut().zip(&list.items) {
                        match item {
                            Value::Whole(whole) => own.set_whole(*whole),
                            _ => own.replace_with(item),
                        }
                    }
                    return;
                }
            }
            _ => {}
        }
        self.replace_with(other);
    }

    #[inline(never)]
    fn replace_with(&mut self, other: &Value) {
        *self = other.clone();
    }

    /// Those of a list of this length that is its own and holds no list, to be written over with
    /// others that are no lists.
    #[inline(always)]
    pub fn flat_items_mut(&mut self, length: usize) -> Option<&mut [Value]> {
        let Value::List(list) = self else { return None };
        Rc::get_mut(list)
            .filter(|list| list.depth == 1 && list.size == length)
            .map(|list| &mut list.items[..])
    }

    pub fn range(first: i64, last: i64) -> Result<Value> {
        if last < first {
            return Ok(Value::Range { first: 0, length: 0 });
        }
        let length = last.checked_sub(first).and_then(|gap| gap.checked_add(1));
        Ok(Value::Range { first, length: length.ok_or_else(too_long)? })
    }

    /// How many items it holds in memory, with those of inner lists.
    #[inline]
    pub fn size(&self) -> usize {
        if let Value::List(list) = self {
            return list.size;
        }
        0
    }

    #[inline]
    fn depth(&self) -> u8 {
        if let Value::List(list) = self {
            return list.depth;
        }
        0
    }

    #[inline]
    pub fn is_list(&self) -> bool {
        matches!(self, Value::List(_) | Value::Range { .. })
    }

    #[inline]
    pub fn assigned(&self) -> Result<&Value> {
        if let Value::Unset = self {
            return Err(self.is_not("a value"));
        }
        Ok(self)
    }

    #[cold]
    pub fn is_not(&self, expected: &str) -> Error {
        let found = match self {
            Value::Unset => "no value".into(),
            Value::Whole(whole) => whole.to_string(),
            Value::Rational(fraction) => fraction.abbreviated(),
            Value::Truth(truth) => truth.to_string(),
            Value::Label(_) => "a label".into(),
            Value::Range { .. } | Value::List(_) => "a list".into(),
        };
        Error::invalid(format!("expected {expected}, found {found}"))
    }

    #[inline]
    pub fn as_number(&self) -> Option<Exact> {
        match self {
            Value::Rational(number) => Some(number.clone()),
            Value::Whole(whole) => Some((*whole).into()),
            Value::Truth(truth) => Some(i64::from(*truth).into()),
            _ => None,
        }
    }

    /// Of a whole number that fits 64 bits, and not of a truth.
    #[inline(always)]
    pub fn as_whole(&self) -> Option<i64> {
        let Value::Whole(whole) = *self else { return None };
        Some(whole)
    }

    /// That item of a list, if it is there and such a number.
    #[inline(always)]
    pub fn whole_item(&self, index: i64) -> Option<i64> {
        let Value::List(list) = self else { return None };
        list.items.get(usize::try_from(index).ok()?)?.as_whole()
    }

    /// The same to be changed, if nothing else holds the list.
    #[inline(always)]
    pub fn whole_item_mut(&mut self, index: i64) -> Option<&mut i64> {
        let Value::List(list) = self else { return None };
        let list = Rc::get_mut(list)?;
        list.packed.set(None);
        let Value::Whole(whole) = list.items.get_mut(usize::try_from(index).ok()?)? else {
            return None;
        };
        Some(whole)
    }

    #[inline]
    pub fn number(&self) -> Result<Exact> {
        self.as_number().ok_or_else(|| self.is_not("a number"))
    }

    #[inline]
    pub fn whole(&self) -> Result<i64> {
        match *self {
            Value::Whole(whole) => Ok(whole),
            Value::Truth(truth) => Ok(truth.into()),
            Value::Rational(ref number) if number.is_whole() => {
                Err(self.is_not("a number that fits 64 bits"))
            }
            _ => Err(self.is_not("a whole number")),
        }
    }

    /// As a number of things that need not be held in memory.
    pub fn wide_count(&self) -> Result<i64> {
        Some(self.whole()?)
            .filter(|&own| own >= 0)
            .ok_or_else(|| self.is_not("a count of 0 or more"))
    }

    /// As a number of things.
    pub fn count(&self) -> Result<usize> {
        usize::try_from(self.wide_count()?).map_err(|_| self.is_not("a count that fits 32 bits"))
    }

    #[inline]
    pub fn truth(&self) -> Result<bool> {
        match *self {
            Value::Truth(truth) => Ok(truth),
            _ => Err(self.is_not("a truth, such as `x > 0`")),
        }
    }

    #[inline]
    pub fn length(&self) -> Result<usize> {
        match self {
            Value::List(list) => Ok(list.items.len()),
            Value::Range { length, .. } => usize::try_from(*length).map_err(|_| too_long()),
            _ => Err(self.is_not("a list")),
        }
    }

    /// Of a list that is long enough.
    #[inline]
    pub fn item(&self, index: usize) -> Value {
        match self {
            Value::List(list) => list.items[index].clone(),
            Value::Range { first, .. } => Value::Whole(first + index as i64),
            _ => Value::Unset,
        }
    }

    /// The items of a list, which are paid for beforehand.
    #[inline]
    pub fn items(
        &self,
        fuel: &mut Fuel,
    ) -> Result<impl ExactSizeIterator<Item = Value> + DoubleEndedIterator + '_> {
        let length = self.length()?;
        List::check_size(length)?;
        fuel.spend(length)?;
        Ok((0..length).map(|index| self.item(index)))
    }

    /// The list as this value's own, to be changed.
    #[inline]
    pub fn own_list(&mut self, fuel: &mut Fuel) -> Result<&mut List> {
        if !matches!(self, Value::List(_)) {
            let items = self.items(fuel)?.collect();
            *self = Value::list(items)?;
        }
        let Value::List(list) = self else { return Err(self.is_not("a list")) };
        if Rc::strong_count(list) > 1 {
            fuel.spend(list.items.len() + LIST_BYTES / size_of::<Value>())?;
        }
        let list = Rc::make_mut(list);
        list.packed.set(None);
        Ok(list)
    }

    /// As it would be written in a program, with at most `most` items of each list. A number that
    /// has more digits than that may be rounded.
    pub fn text(&self, labels: &[String], most: usize) -> String {
        const DIGITS_A_WORD: usize = 20;
        match self {
            Value::Unset => String::new(),
            Value::Whole(whole) => whole.to_string(),
            Value::Truth(truth) => truth.to_string(),
            Value::Rational(number) if number.words() * DIGITS_A_WORD > most => {
                number.abbreviated()
            }
            Value::Rational(number) => number.spelled(),
            Value::Label(label) => format!("\"{}\"", labels[*label as usize]),
            Value::Range { length: 0, .. } => "[]".into(),
            Value::Range { first, length } => format!("{first} to {}", first + (length - 1)),
            Value::List(list) => {
                let shown = list.items.iter().take(most).map(|item| item.text(labels, most / 2));
                let rest = (list.items.len() > most).then(|| "…".to_owned());
                format!("[{}]", shown.chain(rest).join(", "))
            }
        }
    }
}

#[cold]
fn too_long() -> Error {
    Error::invalid(format!("the length of this range does not fit {} bits", usize::BITS))
}

/// The numbers of a value in order, through any inner lists.
pub fn flatten(value: &Value, numbers: &mut Vec<Exact>, fuel: &mut Fuel) -> Result<()> {
    if !value.is_list() {
        numbers.push(value.as_number().ok_or_else(|| value.is_not("numbers to take the mean of"))?);
        return List::check_size(numbers.len());
    }
    value.items(fuel)?.try_for_each(|item| flatten(&item, numbers, fuel))
}
