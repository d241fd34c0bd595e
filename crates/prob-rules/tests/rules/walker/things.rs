//! The walker's values, and the operators on them.

use super::{Exit, Walk};
use itertools::Itertools;
use num_traits::ToPrimitive;
use prob_core::exact::{BigInt, BigRational};
use std::cmp::Ordering;
use std::fmt;

/// Of a count, a range or a list.
const LARGEST: i64 = 2000;
const MOST_BITS: u64 = 900;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Thing {
    Truth(bool),
    Number(BigRational),
    Label(String),
    List(Vec<Thing>),
}

pub fn whole(value: impl Into<BigInt>) -> BigRational {
    BigRational::from_integer(value.into())
}

/// Fails the run unless it holds.
pub fn need(holds: bool) -> Walk<()> {
    holds.then_some(()).ok_or(Exit::Failed)
}

/// Gives up unless it holds.
pub fn assume(holds: bool) -> Walk<()> {
    holds.then_some(()).ok_or(Exit::GaveUp)
}

impl From<BigRational> for Thing {
    fn from(number: BigRational) -> Thing {
        Thing::Number(number)
    }
}

impl FromIterator<Thing> for Thing {
    fn from_iter<I: IntoIterator<Item = Thing>>(items: I) -> Thing {
        Thing::List(items.into_iter().collect())
    }
}

impl fmt::Display for Thing {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Thing::Truth(truth) => write!(f, "{truth}"),
            Thing::Number(number) => write!(f, "{number}"),
            Thing::Label(label) => write!(f, "\"{label}\""),
            Thing::List(items) => write!(f, "[{}]", items.iter().join(", ")),
        }
    }
}

impl Thing {
    pub fn whole(value: impl Into<BigInt>) -> Thing {
        whole(value).into()
    }

    pub fn number(&self) -> Walk<BigRational> {
        match self {
            Thing::Truth(truth) => Ok(whole(u8::from(*truth))),
            Thing::Number(number) => Ok(number.clone()),
            _ => Err(Exit::Failed),
        }
    }

    pub fn integer(&self) -> Walk<BigInt> {
        let number = self.number()?;
        need(number.is_integer()).map(|()| number.to_integer())
    }

    pub fn small(&self) -> Walk<i64> {
        self.integer()?.to_i64().filter(|n| (-LARGEST..=LARGEST).contains(n)).ok_or(Exit::GaveUp)
    }

    pub fn count(&self) -> Walk<usize> {
        self.small()?.try_into().map_err(|_| Exit::Failed)
    }

    pub fn truth(&self) -> Walk<bool> {
        let Thing::Truth(truth) = self else { return Err(Exit::Failed) };
        Ok(*truth)
    }

    pub fn items(&self) -> Walk<&[Thing]> {
        let Thing::List(items) = self else { return Err(Exit::Failed) };
        Ok(items)
    }

    /// Its numbers, through inner lists.
    pub fn flat(&self) -> Walk<Vec<BigRational>> {
        match self {
            Thing::List(items) => items.iter().map(Thing::flat).flatten_ok().collect(),
            _ => Ok(vec![self.number()?]),
        }
    }

    fn size(&self) -> i64 {
        1 + self.items().map_or(0, |items| items.iter().map(Thing::size).sum())
    }

    pub fn if_not_too_large(self) -> Walk<Thing> {
        let bits = self.number().map_or(0, |n| n.numer().bits().max(n.denom().bits()));
        assume(bits <= MOST_BITS && self.size() <= LARGEST).map(|()| self)
    }

    pub fn equals(&self, other: &Thing) -> Walk<bool> {
        match (self, other) {
            (Thing::List(left), Thing::List(right)) if left.len() != right.len() => Ok(false),
            (Thing::List(left), Thing::List(right)) => {
                let mut pairs = left.iter().zip(right).map(|(left, right)| left.equals(right));
                pairs.find(|same| !matches!(same, Ok(true))).unwrap_or(Ok(true))
            }
            (Thing::List(_), _) | (_, Thing::List(_)) => Err(Exit::Failed),
            (Thing::Label(_), _) | (_, Thing::Label(_)) => Ok(self == other),
            _ => Ok(self.number()? == other.number()?),
        }
    }

    pub fn order(&self, other: &Thing) -> Walk<Ordering> {
        let (Thing::List(left), Thing::List(right)) = (self, other) else {
            return Ok(self.number()?.cmp(&other.number()?));
        };
        let mut pairs = left.iter().zip(right).map(|(left, right)| left.order(right));
        let first_unequal = pairs.find(|order| !matches!(order, Ok(Ordering::Equal)));
        first_unequal.unwrap_or(Ok(left.len().cmp(&right.len())))
    }

    /// Where it stands in a list.
    pub fn places_in(&self, items: &[Thing]) -> Walk<Vec<usize>> {
        let sames: Vec<bool> = items.iter().map(|item| item.equals(self)).try_collect()?;
        Ok(sames.into_iter().positions(|same| same).collect())
    }

    pub fn compare(&self, mark: &str, other: &Thing) -> Walk<bool> {
        Ok(match mark {
            "==" => self.equals(other)?,
            "!=" => !self.equals(other)?,
            "in" => !self.places_in(other.items()?)?.is_empty(),
            "not in" => self.places_in(other.items()?)?.is_empty(),
            "<" => self.order(other)?.is_lt(),
            "<=" => self.order(other)?.is_le(),
            ">" => self.order(other)?.is_gt(),
            _ => self.order(other)?.is_ge(),
        })
    }

    pub fn combine(&self, mark: &str, other: &Thing) -> Walk<Thing> {
        let result = match (self, mark, other) {
            (Thing::List(left), "+", Thing::List(right)) => {
                Thing::List([&left[..], right].concat())
            }
            (Thing::List(items), "*", times) | (times, "*", Thing::List(items)) => {
                (0..times.count()?).flat_map(|_| items.clone()).collect()
            }
            (Thing::Truth(left), "&", Thing::Truth(right)) => Thing::Truth(left & right),
            (Thing::Truth(left), "|", Thing::Truth(right)) => Thing::Truth(left | right),
            (Thing::Truth(left), "xor", Thing::Truth(right)) => Thing::Truth(left != right),
            (_, "xor", _) => Thing::whole(self.integer()? ^ other.integer()?),
            (_, "to", _) => (self.small()?..=other.small()?).map(Thing::whole).collect(),
            (_, "&", _) => Thing::whole(self.integer()? & other.integer()?),
            (_, "|", _) => Thing::whole(self.integer()? | other.integer()?),
            (_, "<<", _) => Thing::whole(self.integer()? << other.count()?),
            (_, ">>", _) => Thing::whole(self.integer()? >> other.count()?),
            (_, "**", _) => {
                let (base, exponent) = (self.number()?, other.small()?);
                need(base != whole(0) || exponent >= 0)?;
                base.pow(exponent as i32).into()
            }
            _ => arithmetic(self.number()?, mark, other.number()?)?.into(),
        };
        result.if_not_too_large()
    }
}

fn arithmetic(left: BigRational, mark: &str, right: BigRational) -> Walk<BigRational> {
    Ok(match mark {
        "+" => left + right,
        "-" => left - right,
        "*" => left * right,
        _ if right == whole(0) => return Err(Exit::Failed),
        "/" => left / right,
        "//" => (left / right).floor(),
        _ => &left - (&left / &right).floor() * right,
    })
}
