//! The functions that are built in and involve no chance.

use super::arithmetic::{combinations, gcd};
use super::cards::undealt;
use super::lists::{self, extreme};
use super::operators::{from_end, occurrences};
use super::{stacks, Exact, Fuel, Kept, Operator, Value};
use prob_core::{Error, Result};
use std::cmp::Ordering;
use std::ops::RangeInclusive;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Builtin {
    Length,
    Sum,
    Least,
    Greatest,
    Size,
    Sorted,
    Reversed,
    Count,
    Floor,
    Ceiling,
    Round,
    Gcd,
    Combinations,
    Xor,
    Any,
    All,
    Product,
    Zip,
    Enumerate,
    Position,
    Remove,
    Distinct,
    Subsets,
    /// The rest have no name, and stand for pieces of syntax.
    List,
    Range,
    Not,
    Negate,
    /// Its argument, which must be a number of times.
    Times,
    /// Of a list's length and a negative index: the position, which must be in the list.
    FromEnd,
    /// A list's length, which must be the number of targets that follows it.
    Unpacks,
    /// What is left of a deck that has dealt a card, or a list of them.
    WithoutCard,
    WithoutCards,
    /// What is still to be read of a list.
    Shorten(Kept),
    /// A stack with one more value, which may be unset; its last value; and the stack without that.
    Save,
    Top,
    Pop,
    IsSet,
    /// Anything but the machine may take it to know nothing, and so to give no value.
    Memo(MemoStep),
}

/// What is done with the remembered results of a recursive function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MemoStep {
    Check,
    Recall,
    Remember,
}

/// Each with its name and how many arguments it takes.
pub const BUILTINS: [(&str, Builtin, RangeInclusive<usize>); 23] = [
    ("len", Builtin::Length, 1..=1),
    ("sum", Builtin::Sum, 1..=1),
    ("min", Builtin::Least, 1..=usize::MAX),
    ("max", Builtin::Greatest, 1..=usize::MAX),
    ("abs", Builtin::Size, 1..=1),
    ("sorted", Builtin::Sorted, 1..=1),
    ("reversed", Builtin::Reversed, 1..=1),
    ("count", Builtin::Count, 2..=2),
    ("floor", Builtin::Floor, 1..=1),
    ("ceil", Builtin::Ceiling, 1..=1),
    ("round", Builtin::Round, 1..=1),
    ("gcd", Builtin::Gcd, 1..=usize::MAX),
    ("comb", Builtin::Combinations, 2..=2),
    ("xor", Builtin::Xor, 2..=2),
    ("any", Builtin::Any, 1..=1),
    ("all", Builtin::All, 1..=1),
    ("product", Builtin::Product, 1..=1),
    ("zip", Builtin::Zip, 2..=usize::MAX),
    ("enumerate", Builtin::Enumerate, 1..=2),
    ("index", Builtin::Position, 2..=2),
    ("remove", Builtin::Remove, 2..=2),
    ("distinct", Builtin::Distinct, 1..=1),
    ("subsets", Builtin::Subsets, 1..=1),
];

impl Builtin {
    /// It is empty for a piece of syntax.
    pub fn name(self) -> &'static str {
        BUILTINS.iter().find(|own| own.1 == self).map_or("", |own| own.0)
    }

    /// Its arguments are the `inputs` among `slots`.
    pub fn call(self, inputs: &[u32], slots: &[Value], fuel: &mut Fuel) -> Result<Value> {
        let argument = |index: usize| &slots[inputs[index] as usize];
        let all = || inputs.iter().map(|&slot| slots[slot as usize].clone());
        fuel.spend(inputs.len())?;
        match self {
            Builtin::Length => Ok(Value::Whole(argument(0).length()? as i64)),
            Builtin::Sum => lists::sum(argument(0), fuel),
            Builtin::Least | Builtin::Greatest => {
                let better =
                    if self == Builtin::Least { Ordering::Less } else { Ordering::Greater };
                match *argument(0) {
                    _ if inputs.len() > 1 => extreme(all(), better, fuel),
                    Value::Range { first, length: length @ 1.. } => {
                        extreme([first, first + (length - 1)].map(Value::Whole), better, fuel)
                    }
                    _ => extreme(argument(0).items(fuel)?, better, fuel),
                }
            }
            Builtin::Size if argument(0).number()?.sign() >= 0 => Ok(argument(0).number()?.into()),
            Builtin::Size | Builtin::Negate => negated(argument(0), fuel),
            Builtin::Sorted => lists::sorted(argument(0), fuel),
            Builtin::Reversed => Value::list(argument(0).items(fuel)?.rev().collect()),
            Builtin::Count => Ok(Value::Whole(occurrences(argument(0), argument(1), fuel)?)),
            Builtin::Floor => floor(argument(0), fuel),
            Builtin::Ceiling => negated(&floor(&negated(argument(0), fuel)?, fuel)?, fuel),
            Builtin::Round => {
                let half = Exact::reduced(1, 2).into();
                floor(&Operator::Add.apply(&half, argument(0), fuel)?, fuel)
            }
            Builtin::Gcd if inputs.len() > 1 => common_divisor(all(), fuel),
            Builtin::Gcd => common_divisor(argument(0).items(fuel)?, fuel),
            Builtin::Combinations => {
                let ways = combinations(&argument(0).number()?, &argument(1).number()?)?;
                fuel.spend(ways.steps()).map(|()| ways.into())
            }
            Builtin::Xor => Operator::Xor.apply(argument(0), argument(1), fuel),
            Builtin::Any => Ok(Value::Truth(lists::truths(argument(0), fuel)? > 0)),
            Builtin::All => {
                Ok(Value::Truth(lists::truths(argument(0), fuel)? == argument(0).length()?))
            }
            Builtin::Product => lists::product(argument(0), fuel),
            Builtin::Zip => lists::zip(&Vec::from_iter(all()), fuel),
            Builtin::Enumerate => {
                let first = if inputs.len() > 1 { argument(1).whole()? } else { 0 };
                lists::enumerate(argument(0), first, fuel)
            }
            Builtin::Position => {
                Ok(Value::Whole(lists::first_position(argument(0), argument(1), fuel)? as i64))
            }
            Builtin::Remove => lists::remove(argument(0), argument(1), fuel),
            Builtin::Distinct => lists::distinct(argument(0), fuel),
            Builtin::Subsets => lists::subsets(argument(0), fuel),
            Builtin::FromEnd => {
                from_end(argument(0).whole()?, argument(1).whole()?).map(Value::Whole)
            }
            Builtin::Unpacks => unpacks(argument(0).whole()?, argument(1).whole()?),
            Builtin::WithoutCard => undealt(argument(0), &[argument(1).clone()], fuel),
            Builtin::WithoutCards => {
                undealt(argument(0), &Vec::from_iter(argument(1).items(fuel)?), fuel)
            }
            Builtin::Shorten(kept) => kept.of(argument(0), fuel),
            Builtin::Save | Builtin::Pop => {
                let mut stack = argument(0).clone();
                match self {
                    Builtin::Save => stacks::save(&mut stack, argument(1).clone(), fuel)?,
                    _ => stacks::pop(&mut stack, fuel)?,
                }
                Ok(stack)
            }
            Builtin::Top => stacks::top(argument(0)),
            Builtin::IsSet => Ok(Value::Truth(*argument(0) != Value::Unset)),
            Builtin::Memo(_) => Ok(Value::Unset),
            Builtin::List => Value::list(all().collect()),
            Builtin::Range => Value::range(argument(0).whole()?, argument(1).whole()?),
            Builtin::Not => Ok(Value::Truth(!argument(0).truth()?)),
            Builtin::Times => Ok(Value::Whole(argument(0).wide_count()?)),
        }
    }
}

/// The greatest whole number that is at most `number`.
fn floor(number: &Value, fuel: &mut Fuel) -> Result<Value> {
    Operator::FloorDivide.apply(number, &Value::Whole(1), fuel)
}

fn negated(number: &Value, fuel: &mut Fuel) -> Result<Value> {
    Operator::Subtract.apply(&Value::Whole(0), number, fuel)
}

fn common_divisor(numbers: impl Iterator<Item = Value>, fuel: &mut Fuel) -> Result<Value> {
    const GCD_STEPS: usize = 10;
    let mut divisor = Exact::ZERO;
    for number in numbers {
        divisor = gcd(&divisor, &number.number()?)?;
        fuel.spend(GCD_STEPS + divisor.steps())?;
    }
    Ok(divisor.into())
}

fn unpacks(length: i64, targets: i64) -> Result<Value> {
    if length != targets {
        let items = if targets == 1 { "item" } else { "items" };
        return Err(Error::invalid(format!(
            "expected a list of {targets} {items} to unpack, found {length}"
        )));
    }
    Ok(Value::Whole(length))
}
