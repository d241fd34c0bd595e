//! What the built-in functions do with lists.

use super::operators::{are_equal, order};
use super::{Exact, Fuel, List, Operator, Value};
use foldhash::HashSet;
use prob_core::budget::Cost;
use prob_core::{Error, Result};
use std::cmp::Ordering;

/// Making a list, besides its items, as so many steps of the machine.
const LIST_STEPS: usize = 8;

/// Of numbers, or of lists item by item.
pub fn sum(list: &Value, fuel: &mut Fuel) -> Result<Value> {
    if let Value::Range { first, length } = *list {
        let ends = Exact::fraction(2 * i128::from(first) + i128::from(length) - 1, 2);
        return Ok(Operator::Multiply.on_numbers(&ends, &length.into())?.into());
    }
    if list.length()? > 0 && list.item(0).is_list() {
        return sum_of_rows(list, fuel);
    }
    fold(list, Exact::ZERO, Operator::Add, fuel)
}

fn sum_of_rows(rows: &Value, fuel: &mut Fuel) -> Result<Value> {
    let (rows, width) = (Vec::from_iter(rows.items(fuel)?), rows.item(0).length()?);
    for row in &rows {
        let length = row.length()?;
        if length != width {
            return Err(Error::invalid(format!(
                "`sum` adds lists item by item, and these have {width} and {length} items"
            )));
        }
    }
    List::check_size(width)?;
    let column = |index: usize| {
        fuel.spend(LIST_STEPS + rows.len())?;
        sum(&Value::list(rows.iter().map(|row| row.item(index)).collect())?, fuel)
    };
    Value::list((0..width).map(column).collect::<Result<_>>()?)
}

pub fn product(list: &Value, fuel: &mut Fuel) -> Result<Value> {
    fold(list, 1.into(), Operator::Multiply, fuel)
}

#[inline(always)]
fn fold(list: &Value, mut total: Exact, operator: Operator, fuel: &mut Fuel) -> Result<Value> {
    for item in list.items(fuel)? {
        fuel.spend(total.steps() - 1)?;
        total = operator.on_numbers(&total, &item.number()?)?;
    }
    Ok(total.into())
}

/// How many items are true. All must be truths.
pub fn truths(list: &Value, fuel: &mut Fuel) -> Result<usize> {
    list.items(fuel)?.try_fold(0, |count, item| Ok(count + usize::from(item.truth()?)))
}

/// Pays for a list of so many lists, which have `items` among them, before it is made.
fn pay_for_lists(lists: usize, items: usize, fuel: &mut Fuel) -> Result<()> {
    const WORTH_ASKING: usize = 1000;
    List::check_size(lists.saturating_add(items))?;
    if lists > WORTH_ASKING {
        Cost::memory((List::bytes(items) + lists * List::bytes(1)) as f64).afford()?;
    }
    fuel.spend(lists * LIST_STEPS + items)
}

/// It ends with the shortest list.
pub fn zip(lists: &[Value], fuel: &mut Fuel) -> Result<Value> {
    let shortest = |least: usize, list: &Value| list.length().map(|length| length.min(least));
    let length = lists.iter().try_fold(usize::MAX, shortest)?;
    pay_for_lists(length, length.saturating_mul(lists.len()), fuel)?;
    let row = |index: usize| Value::list(lists.iter().map(|list| list.item(index)).collect());
    Value::list((0..length).map(row).collect::<Result<_>>()?)
}

pub fn enumerate(list: &Value, first: i64, fuel: &mut Fuel) -> Result<Value> {
    let length = list.length()? as i64;
    let last = first.checked_add(length - 1);
    let last = last.ok_or_else(|| Error::invalid("these numbers do not fit 64 bits"))?;
    zip(&[Value::range(first, last)?, list.clone()], fuel)
}

/// Subset number n holds the items at the bits that are set in n, in their order.
pub fn subsets(list: &Value, fuel: &mut Fuel) -> Result<Value> {
    let length = list.length()?;
    let count = 2usize.saturating_pow(length.try_into().unwrap_or(u32::MAX));
    pay_for_lists(count, (count / 2).saturating_mul(length), fuel)?;
    let subset = |bits: usize| {
        let positions = (0..length).filter(|position| bits >> position & 1 == 1);
        Value::list(positions.map(|position| list.item(position)).collect())
    };
    Value::list((0..count).map(subset).collect::<Result<_>>()?)
}

pub fn first_position(list: &Value, wanted: &Value, fuel: &mut Fuel) -> Result<usize> {
    for position in 0..list.length()? {
        fuel.spend(1)?;
        if are_equal(&list.item(position), wanted, fuel)? {
            return Ok(position);
        }
    }
    Err(Error::invalid("this item is not in the list: ask `x in xs` first"))
}

pub fn remove(list: &Value, unwanted: &Value, fuel: &mut Fuel) -> Result<Value> {
    let mut items = Vec::from_iter(list.items(fuel)?);
    items.remove(first_position(list, unwanted, fuel)?);
    Value::list(items)
}

/// A value in a form that two have in common exactly if `==` holds for them.
#[derive(PartialEq, Eq, Hash)]
pub enum Likeness {
    Number(Exact),
    Label(u32),
    List(Vec<Likeness>),
}

impl Likeness {
    pub fn of(value: &Value, fuel: &mut Fuel) -> Result<Likeness> {
        const HASH_STEPS: usize = 3;
        fuel.spend(HASH_STEPS)?;
        Ok(match value {
            Value::Label(label) => Likeness::Label(*label),
            _ if value.is_list() => {
                let items = value.items(fuel)?.map(|item| Likeness::of(&item, fuel));
                Likeness::List(items.collect::<Result<_>>()?)
            }
            _ => {
                let number = value.number()?;
                fuel.spend(number.words())?;
                Likeness::Number(number)
            }
        })
    }
}

pub fn distinct(list: &Value, fuel: &mut Fuel) -> Result<Value> {
    let (mut seen, mut firsts) = (HashSet::default(), Vec::new());
    for item in list.items(fuel)? {
        if seen.insert(Likeness::of(&item, fuel)?) {
            firsts.push(item);
        }
    }
    Value::list(firsts)
}

/// The first of the items that no other is `better` than.
pub fn extreme(
    items: impl IntoIterator<Item = Value>,
    better: Ordering,
    fuel: &mut Fuel,
) -> Result<Value> {
    let mut items = items.into_iter();
    let mut best = items.next().ok_or_else(|| Error::invalid("this list is empty"))?;
    order(&best, &best, fuel)?;
    for item in items {
        if order(&item, &best, fuel)? == better {
            best = item;
        }
    }
    // A truth counts as a number here, as in arithmetic.
    Ok(best.as_number().map_or(best, Value::from))
}

/// By merging, because the standard sort cannot stop at a comparison that fails.
pub fn sorted(list: &Value, fuel: &mut Fuel) -> Result<Value> {
    let mut items: Vec<Value> = list.items(fuel)?.collect();
    if items.iter().all(|item| item.as_number().is_some_and(|number| number.parts().is_some())) {
        fuel.spend(items.len() * (items.len() + 1).ilog2() as usize * 2)?;
        items.sort_by_key(Value::as_number);
        return Value::list(items);
    }
    Value::list(merge_sorted(items, fuel)?)
}

fn merge_sorted(mut items: Vec<Value>, fuel: &mut Fuel) -> Result<Vec<Value>> {
    if items.len() < 2 {
        return Ok(items);
    }
    let later = merge_sorted(items.split_off(items.len() / 2), fuel)?;
    let (mut later, mut merged) = (later.into_iter().peekable(), Vec::new());
    for item in merge_sorted(items, fuel)? {
        while later.peek().map(|next| order(next, &item, fuel)).transpose()? == Some(Ordering::Less)
        {
            merged.extend(later.next());
        }
        merged.push(item);
    }
    fuel.spend(merged.len())?;
    merged.extend(later);
    Ok(merged)
}
