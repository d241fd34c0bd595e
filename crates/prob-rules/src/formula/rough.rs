//! Numbers that are known only roughly, on a machine that knows only exact ones.
//!
//! A *rough* number is a centre, which the machine computes with, and a radius that the true number is
//! within. Each centre ends in digits that no other number has, so it is known again by its value
//! wherever the machine moves it.
//!
//! A rough number may carry the true number's residue, which arithmetic keeps up. So a formula is found
//! modulo a prime, where there is no order, with floats to take its decisions.

use crate::value::{Exact, Operator, Value};
use foldhash::HashMap;
use itertools::Itertools;
use prob_core::budget::{Cost, Meter};
use prob_core::exact::{self, BigRational};
use prob_core::{DynMod, Error, Result, Wide};

const ROUGH_COST: Cost = Cost { nanoseconds: 5000.0, bytes: 250.0 };
/// Rounding a centre to a float, with room for the digits that mark it and for a radius's own rounding.
const ROUNDING: f64 = 8.0 * f64::EPSILON;
/// Those digits end so many bits after the first, or at this power of two for a centre of exactly 0.
const MARK_BITS: i64 = 120;
const MARK_OF_ZERO: i64 = -1200;
#[derive(Clone, Copy)]
pub struct Rough {
    pub centre: Wide,
    pub radius: Wide,
    pub residue: Option<DynMod>,
}

/// All the rough numbers of one formula.
#[derive(Default)]
pub struct Roughs {
    by_value: HashMap<Exact, Rough>,
    meter: Option<Meter>,
    pub(super) has_residues: bool,
    /// Whether any of them was put in order or rounded, and whether that may have come out wrong.
    pub has_decided: bool,
    pub has_guessed: bool,
}

pub fn size(number: Wide) -> Wide {
    larger(number, -number)
}

pub fn larger(one: Wide, other: Wide) -> Wide {
    if one < other {
        return other;
    }
    one
}

pub fn float_of(number: &Exact) -> Wide {
    prob_models::Value::Fraction(number.to_long()).size().unwrap_or(Wide::ZERO)
}

fn power_of_two(exponent: i64) -> Result<Exact> {
    Operator::Power.on_numbers(&2.into(), &exponent.into())
}

fn exact_of(float: Wide) -> Result<Exact> {
    let exponent = if float.is_zero() { 0 } else { size(float).log2() as i64 };
    let digits = BigRational::from_float((float / Wide::power_of_two(exponent)).narrow());
    let digits = Exact::from_long(digits.ok_or_else(too_close)?)?;
    Operator::Multiply.on_numbers(&digits, &power_of_two(exponent)?)
}

pub fn too_close() -> Error {
    Error::limit("its means are not known closely enough to tell whether it has a value")
}

/// Adds the numbers in the value, but for those of a range.
pub fn gather(value: &Value, numbers: &mut Vec<Exact>) {
    match value {
        Value::List(list) => list.items().iter().for_each(|item| gather(item, numbers)),
        _ => numbers.extend(value.as_number()),
    }
}

impl Roughs {
    /// The number that stands for it.
    pub fn add(&mut self, mut rough: Rough) -> Result<Exact> {
        self.meter.get_or_insert_with(Meter::start).charge(ROUGH_COST)?;
        let scale = larger(size(rough.centre), rough.radius);
        let last_bit = if scale.is_zero() { MARK_OF_ZERO } else { scale.log2() as i64 - MARK_BITS };
        let serial = Exact::from(2 * self.by_value.len() as i64 + 1);
        let mark = Operator::Multiply.on_numbers(&serial, &power_of_two(last_bit)?)?;
        let number = Operator::Add.on_numbers(&exact_of(rough.centre)?, &mark)?;
        rough.radius += scale * Wide::new(ROUNDING) + float_of(&mark);
        self.has_residues |= rough.residue.is_some();
        self.by_value.insert(number.clone(), rough);
        Ok(number)
    }

    /// An exact number has the radius 0, and no residue of its own.
    pub fn get(&self, number: &Exact) -> Rough {
        let exact = || Rough { centre: float_of(number), radius: Wide::ZERO, residue: None };
        self.by_value.get(number).copied().unwrap_or_else(exact)
    }

    pub fn residue(&self, number: &Exact) -> Result<DynMod> {
        match self.by_value.get(number) {
            Some(rough) => rough.residue.ok_or_else(|| Error::limit("this needs fractions")),
            None => exact::to_residue(&number.to_long()),
        }
    }

    pub fn has_any_of(&self, value: &Value) -> bool {
        let mut numbers = Vec::new();
        gather(value, &mut numbers);
        numbers.iter().any(|number| self.by_value.contains_key(number))
    }

    /// The least and the most that it may be.
    pub fn ends(&self, number: &Exact) -> Result<[Exact; 2]> {
        let Some(rough) = self.by_value.get(number) else {
            return Ok([number.clone(), number.clone()]);
        };
        let radius = exact_of(rough.radius)?;
        let end = |operator: Operator| operator.on_numbers(number, &radius);
        Ok([end(Operator::Subtract)?, end(Operator::Add)?])
    }

    pub fn may_be_whole(&self, value: &Value) -> Result<bool> {
        let Some(number) = value.as_number().filter(|_| self.has_any_of(value)) else {
            return Ok(false);
        };
        let [least, most] = self.ends(&number)?;
        Ok(Operator::FloorDivide.on_numbers(&most, &1.into())? >= least)
    }

    pub fn is_empty(&self) -> bool {
        self.by_value.is_empty()
    }

    /// Whether any two different numbers among these may be equal.
    pub fn overlap(&self, numbers: &[Exact]) -> Result<bool> {
        let ends: Vec<_> = numbers.iter().sorted().dedup().map(|n| self.ends(n)).try_collect()?;
        Ok(ends.iter().tuple_windows().any(|([_, most], [least, _])| most >= least))
    }
}
