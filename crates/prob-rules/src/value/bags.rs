//! Lists whose order cannot matter, kept as counts of each value: see `reduce/bags`.
//!
//! A *bag* is a list of values in a fixed order, each followed by its count. So lists with the same items
//! have equal bags. A negative count is of items that no pick can reach, such as an unused item 0.
//!
//! A *ticket* stands for an index: `[number, value]`, with the value of the item there. Tickets with one
//! number are of the same item. A *hand* is a list of tickets, or of hands.

use super::{Fuel, Value};
use prob_core::{Error, Result};
use std::cmp::Ordering;

/// The number in the ticket of an item that no live index stands for.
pub const ANYONE: i64 = -1;

/// A run has used a bag in a way that needs the order of its list.
pub fn needs_order() -> Error {
    Error::limit("the order of a list matters after all")
}

fn items(list: &Value) -> Result<&[Value]> {
    match list {
        Value::List(list) => Ok(list.items()),
        other => Err(other.is_not("a list")),
    }
}

/// Each value with its count.
pub fn entries(bag: &Value) -> Result<impl Iterator<Item = (&Value, i64)> + Clone> {
    Ok(items(bag)?.chunks_exact(2).map(|entry| (&entry[0], entry[1].as_whole().unwrap_or(0))))
}

/// The value of the entry with this number, and how many items have it.
pub fn entry<'a>(bag: &'a Value, number: &Value) -> Result<(&'a Value, i64)> {
    let (value, count) = entries(bag)?.nth(number.count()?).ok_or_else(needs_order)?;
    Ok((value, count.abs()))
}

/// Any order will do in which only the same values are equal.
fn order(left: &Value, right: &Value) -> Ordering {
    let key = |value: &Value| match *value {
        Value::Whole(whole) => (0, whole, 0),
        Value::Truth(truth) => (1, truth.into(), 0),
        Value::Label(label) => (2, label.into(), 0),
        Value::Range { first, length } => (3, first, length),
        Value::Rational(_) => (4, 0, 0),
        Value::List(ref list) => (5, list.items().len() as i64, 0),
        Value::Unset => (6, 0, 0),
    };
    key(left).cmp(&key(right)).then_with(|| match (left, right) {
        (Value::Rational(left), Value::Rational(right)) => left.cmp(right),
        (Value::List(left), Value::List(right)) => {
            let mut orders = left.items().iter().zip(right.items()).map(|(a, b)| order(a, b));
            orders.find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
        }
        _ => Ordering::Equal,
    })
}

/// The bag of these values, each with a count.
pub fn of(mut entries: Vec<(Value, i64)>, fuel: &mut Fuel) -> Result<Value> {
    fuel.spend(entries.iter().map(|entry| 4 + entry.0.size()).sum())?;
    entries.sort_by(|a, b| order(&a.0, &b.0).then((a.1 < 0).cmp(&(b.1 < 0))));
    entries.dedup_by(|later, kept| {
        let is_same = later.0 == kept.0 && (later.1 < 0) == (kept.1 < 0);
        kept.1 += if is_same { later.1 } else { 0 };
        is_same
    });
    Value::list(
        entries.into_iter().flat_map(|(value, count)| [value, Value::Whole(count)]).collect(),
    )
}

/// The bag of a list, of which no pick reaches so many items at the start and at the end.
pub fn of_list(list: &Value, [early, late]: [u32; 2], fuel: &mut Fuel) -> Result<Value> {
    let end = list.length()?.checked_sub(late as usize).filter(|&end| end >= early as usize);
    let reached = early as usize..end.ok_or_else(needs_order)?;
    let count = |index: usize| if reached.contains(&index) { 1 } else { -1 };
    of(list.items(fuel)?.enumerate().map(|(index, item)| (item, count(index))).collect(), fuel)
}

/// The bag with so many more of each of these values. It has those of which there are to be fewer.
pub fn changed(bag: &Value, changes: &[(&Value, i64)], fuel: &mut Fuel) -> Result<Value> {
    let mut all = Vec::with_capacity(items(bag)?.len() + 2 * changes.len());
    all.extend_from_slice(items(bag)?);
    fuel.spend(8 + bag.size() * changes.len() / 2)?;
    for &(value, change) in changes {
        let count = |entry: &[Value]| entry[1].as_whole().unwrap_or(0);
        let at =
            2 * all.chunks_exact(2).take_while(|entry| order(&entry[0], value).is_lt()).count();
        match all.get(at..at + 2).filter(|entry| entry[0] == *value).map(count) {
            Some(count) if count > 0 && count + change == 0 => drop(all.drain(at..at + 2)),
            Some(count) if count > 0 => all[at + 1] = Value::Whole(count + change),
            _ => drop(all.splice(at..at, [value.clone(), Value::Whole(change)])),
        }
    }
    Value::list(all)
}

pub fn ticket(number: i64, value: &Value) -> Result<Value> {
    Value::list(vec![Value::Whole(number), value.clone()])
}

/// Its number and its value, if it is a ticket.
pub fn as_ticket(value: &Value) -> Option<(i64, &Value)> {
    let Value::List(list) = value else { return None };
    let [number, value] = list.items() else { return None };
    Some((number.as_whole()?, value))
}

/// Adds the tickets of a ticket or a hand to those that are `held`, each number once.
pub fn gather<'a>(hand: &'a Value, held: &mut Vec<(i64, &'a Value)>) {
    match (as_ticket(hand), hand) {
        (Some(ticket), _) if held.iter().all(|own| own.0 != ticket.0) => held.push(ticket),
        (None, Value::List(list)) => list.items().iter().for_each(|item| gather(item, held)),
        _ => {}
    }
}

/// A ticket or a hand, with `ticket` in place of each that has its number.
pub fn followed(hand: &Value, ticket: &Value) -> Result<Value> {
    match (as_ticket(hand), hand) {
        (Some((number, _)), _) if ticket.item(0) == Value::Whole(number) => Ok(ticket.clone()),
        (None, Value::List(list)) => Value::list(
            list.items().iter().map(|item| followed(item, ticket)).collect::<Result<_>>()?,
        ),
        _ => Ok(hand.clone()),
    }
}

/// A ticket for each item that is `held` among these, and one with the number `other` for the rest of
/// each value, with how many items it stands for.
pub fn classes<'a>(
    entries: impl Iterator<Item = (&'a Value, i64)>,
    held: &[(i64, &Value)],
    other: i64,
) -> Result<Vec<(Value, i64)>> {
    let mut classes = Vec::new();
    for (value, mut count) in entries.filter(|entry| entry.1 > 0) {
        for &(number, _) in held.iter().filter(|own| own.1 == value) {
            classes.push((ticket(number, value)?, 1));
            count -= 1;
        }
        if count > 0 {
            classes.push((ticket(other, value)?, count));
        }
    }
    Ok(classes)
}

/// Fails unless no two of its values can be equal to a program, as `true` and 1 are.
pub fn check_unlike(bag: &Value) -> Result<()> {
    let has = |is_it: fn(&Value) -> bool| entries(bag).map(|mut all| all.any(|own| is_it(own.0)));
    let is_mixed =
        has(|own| matches!(own, Value::Truth(_)))? && has(|own| own.as_whole().is_some())?;
    if is_mixed || has(Value::is_list)? {
        return Err(needs_order());
    }
    Ok(())
}
