//! Arithmetic, comparison and indexing, on values of any kind.

use super::{Fuel, List, Operator, Value};
use prob_core::{Error, Result};
use std::cmp::Ordering;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Comparator {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    In,
}

impl Operator {
    pub fn apply(self, left: &Value, right: &Value, fuel: &mut Fuel) -> Result<Value> {
        match (self, left.is_list(), right.is_list()) {
            (Operator::Add, true, true) => {
                Value::list(left.items(fuel)?.chain(right.items(fuel)?).collect())
            }
            (Operator::Add, true, false) => Err(right.is_not("a list to join, as in `xs + [x]`")),
            (Operator::Multiply, true, false) => repeated(left, right.count()?, fuel),
            (Operator::Multiply, false, true) => repeated(right, left.count()?, fuel),
            _ => {
                let keeps_truths = matches!(self, Operator::And | Operator::Or | Operator::Xor)
                    && matches!((left, right), (Value::Truth(_), Value::Truth(_)));
                let (left, right) = (left.number()?, right.number()?);
                let result = self.on_numbers(&left, &right)?;
                fuel.spend(left.steps().max(right.steps()).max(result.steps()))?;
                Ok(if keeps_truths { Value::Truth(result.sign() > 0) } else { result.into() })
            }
        }
    }

    /// `target += operand` and the like, which takes no time for the items that a list already has.
    pub fn update(self, target: &mut Value, operand: &Value, fuel: &mut Fuel) -> Result<()> {
        if self == Operator::Add && target.is_list() && operand.is_list() {
            let list = target.own_list(fuel)?;
            return operand.items(fuel)?.try_for_each(|item| list.push(item));
        }
        *target = self.apply(target, operand, fuel)?;
        Ok(())
    }
}

fn repeated(list: &Value, times: usize, fuel: &mut Fuel) -> Result<Value> {
    let items: Vec<Value> = list.items(fuel)?.collect();
    let length = items.len().saturating_mul(times);
    List::check_size(length)?;
    fuel.spend(length)?;
    Value::list(items.iter().cycle().take(length).cloned().collect())
}

impl Comparator {
    #[inline(always)]
    pub fn holds(self, left: &Value, right: &Value, fuel: &mut Fuel) -> Result<bool> {
        match (left, right) {
            (Value::Whole(left), Value::Whole(right)) if self != Comparator::In => {
                Ok(self.holds_for(left.cmp(right)))
            }
            _ => self.holds_for_any(left, right, fuel),
        }
    }

    #[inline(always)]
    pub fn holds_for(self, order: Ordering) -> bool {
        self.orders() >> (order as i8 + 1) & 1 == 1
    }

    /// Those for which it holds: a bit each for less, equal and greater.
    #[inline(always)]
    fn orders(self) -> u8 {
        match self {
            Comparator::Less => 0b001,
            Comparator::AtMost => 0b011,
            Comparator::Equal | Comparator::In => 0b010,
            Comparator::AtLeast => 0b110,
            Comparator::Greater => 0b100,
            Comparator::Unequal => 0b101,
        }
    }

    #[inline(never)]
    fn holds_for_any(self, left: &Value, right: &Value, fuel: &mut Fuel) -> Result<bool> {
        match self {
            Comparator::In => Ok(occurrences(right, left, fuel)? > 0),
            Comparator::Equal => are_equal(left, right, fuel),
            Comparator::Unequal => Ok(!are_equal(left, right, fuel)?),
            _ => Ok(self.holds_for(order(left, right, fuel)?)),
        }
    }
}

/// A label is unequal to any number, but a list is compared with lists alone.
pub fn are_equal(left: &Value, right: &Value, fuel: &mut Fuel) -> Result<bool> {
    match (left.assigned()?, right.assigned()?) {
        (Value::Range { .. }, Value::Range { .. }) => Ok(left == right),
        _ if left.is_list() && right.is_list() => {
            if left.length()? != right.length()? {
                return Ok(false);
            }
            for (left, right) in left.items(fuel)?.zip(right.items(fuel)?) {
                if !are_equal(&left, &right, fuel)? {
                    return Ok(false);
                }
            }
            Ok(true)
        }
        _ if left.is_list() || right.is_list() => {
            Err(Error::invalid("this compares a list with something that is no list"))
        }
        (Value::Label(_), _) | (_, Value::Label(_)) => Ok(left == right),
        (Value::Rational(left), Value::Rational(right)) => {
            fuel.spend(left.words() / 8).map(|()| left == right)
        }
        _ => Ok(left.as_number() == right.as_number()),
    }
}

/// Of numbers by size, and of lists by the first items that differ.
pub fn order(left: &Value, right: &Value, fuel: &mut Fuel) -> Result<Ordering> {
    if !(left.is_list() && right.is_list()) {
        let (left, right) = (left.number()?, right.number()?);
        fuel.spend(left.comparison_steps().saturating_add(right.comparison_steps()))?;
        return Ok(left.cmp(&right));
    }
    for (left, right) in left.items(fuel)?.zip(right.items(fuel)?) {
        match order(&left, &right, fuel)? {
            Ordering::Equal => {}
            unequal => return Ok(unequal),
        }
    }
    Ok(left.length()?.cmp(&right.length()?))
}

pub fn occurrences(list: &Value, wanted: &Value, fuel: &mut Fuel) -> Result<i64> {
    if let (Value::Range { first, length }, Some(number)) = (list, wanted.as_number()) {
        let offset = number.to_i64().and_then(|whole| whole.checked_sub(*first));
        return Ok(offset.is_some_and(|offset| (0..*length).contains(&offset)).into());
    }
    wanted.assigned()?;
    let mut items = list.items(fuel)?;
    items.try_fold(0, |count, item| Ok(count + i64::from(are_equal(&item, wanted, fuel)?)))
}

#[inline]
pub fn position(list: &Value, index: i64) -> Result<usize> {
    let length = list.length()?;
    usize::try_from(index)
        .ok()
        .filter(|&index| index < length)
        .ok_or_else(|| outside(index, length))
}

#[cold]
fn outside(index: i64, length: usize) -> Error {
    Error::invalid(match length {
        0 => format!("there is no item {index}: the list is empty"),
        _ if index < 0 => format!(
            "there is no item {index}: only a written number counts from the end, as in `xs[-1]` or `xs[-3 to -1]`"
        ),
        _ => format!("there is no item {index}: this list's are 0 to {}", length - 1),
    })
}

/// The position that a negative `offset` stands for in a list of this length.
pub fn from_end(length: i64, offset: i64) -> Result<i64> {
    match length {
        0 => Err(outside(offset, 0)),
        _ if length + offset < 0 => Err(Error::invalid(format!(
            "there is no item {offset}: from the end, this list's are -{length} to -1"
        ))),
        _ => Ok(length + offset),
    }
}

/// An item, or the items of a range.
#[inline]
pub fn index(list: &Value, index: &Value, fuel: &mut Fuel) -> Result<Value> {
    match *index {
        Value::Range { first, length } => slice(list, first, length, fuel),
        _ => Ok(list.item(position(list, index.whole()?)?)),
    }
}

fn slice(list: &Value, first: i64, length: i64, fuel: &mut Fuel) -> Result<Value> {
    if length == 0 {
        return list.length().and(Value::list(Vec::new()));
    }
    let (start, end) = (position(list, first)?, position(list, first + (length - 1))?);
    if let Value::Range { first: base, .. } = list {
        return Ok(Value::Range { first: base + first, length });
    }
    fuel.spend(end - start)?;
    Value::list((start..=end).map(|index| list.item(index)).collect())
}
