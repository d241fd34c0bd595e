//! The values that a table has rows for.

use crate::value::{Exact, Fuel, Value};
use itertools::Itertools;
use prob_core::Result;

/// In the order of a table's rows. Lists go by their first items that differ, as in the language.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reported {
    Truth(bool),
    Number(Exact),
    Label(u32),
    List(Box<[Reported]>),
}

impl Reported {
    pub fn of(value: &Value, fuel: &mut Fuel) -> Result<Reported> {
        Ok(match *value {
            Value::Truth(truth) => Reported::Truth(truth),
            Value::Label(label) => Reported::Label(label),
            _ if value.is_list() => {
                crate::value::List::check_size(value.length()?)?;
                Reported::List(value.items(fuel)?.map(|item| Self::of(&item, fuel)).try_collect()?)
            }
            _ => Reported::Number(value.number()?),
        })
    }

    /// How many items it has, with those of its inner lists.
    pub fn size(&self) -> usize {
        let Reported::List(items) = self else { return 0 };
        items.iter().map(|item| 1 + item.size()).sum()
    }

    /// Of a measure of each of its numbers.
    pub fn total(&self, measure: &dyn Fn(&Exact) -> usize) -> usize {
        match self {
            Reported::Number(number) => measure(number),
            Reported::List(items) => {
                items.iter().fold(0, |sum, item| item.total(measure).saturating_add(sum))
            }
            _ => 0,
        }
    }

    pub fn number(&self) -> Option<Exact> {
        match self {
            Reported::Truth(truth) => Some(i64::from(*truth).into()),
            Reported::Number(number) => Some(number.clone()),
            _ => None,
        }
    }

    /// In a list, a label has quotes, so that no two rows look alike.
    pub fn text(&self, labels: &[String]) -> String {
        let item = |item: &Reported| match item {
            Reported::Label(_) => format!("\"{}\"", item.text(labels)),
            _ => item.text(labels),
        };
        match self {
            Reported::Truth(truth) => truth.to_string(),
            Reported::Number(number) => number.to_string(),
            Reported::Label(label) => labels[*label as usize].clone(),
            Reported::List(items) => format!("[{}]", items.iter().map(item).join(", ")),
        }
    }
}
