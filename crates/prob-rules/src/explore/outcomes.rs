//! The outcomes of one draw, each with its chance.

use crate::value::Value;
use prob_core::budget::Cost;
use prob_core::exact::{self, BigRational};
use prob_core::{Result, Wide};
use std::rc::Rc;

/// A move, while it waits in a batch and once it is in a chain.
const MOVE_COST: Cost = Cost { nanoseconds: 100.0, bytes: 150.0 };

pub type Outcomes = Vec<(Value, Chance)>;

/// Stands for all the outcomes that are too unlikely to list, where a draw
/// [may be cut](super::OutcomeCache::cut_digits). It comes last.
pub const TAIL: Value = Value::Unset;

#[inline(always)]
pub fn is_tail(outcome: &Value) -> bool {
    matches!(outcome, Value::Unset)
}

/// Why a draw's outcomes cannot all be listed.
#[derive(Clone, Copy, PartialEq)]
pub enum Unlisted {
    Endless,
    /// Some chances are below the range of floats.
    Tiny,
}

#[derive(Clone)]
pub enum Chance {
    /// So many ways of so many, which is the same number for all outcomes of one draw.
    Short(u64, u64),
    Long(Rc<BigRational>),
    /// Only where [floats will do](super::OutcomeCache::floats_will_do).
    Float(Wide),
}

impl Chance {
    pub const SURE: Chance = Chance::Short(1, 1);

    pub fn to_f64(&self) -> f64 {
        match self {
            Chance::Short(ways, all) => *ways as f64 / *all as f64,
            Chance::Long(fraction) => exact::to_f64(fraction),
            Chance::Float(float) => float.narrow(),
        }
    }

    pub fn to_wide(&self) -> Wide {
        match self {
            Chance::Short(..) => Wide::new(self.to_f64()),
            Chance::Long(fraction) => wide(BigRational::clone(fraction)),
            Chance::Float(float) => *float,
        }
    }
}

pub fn wide(number: BigRational) -> Wide {
    prob_models::Value::Fraction(number).size().unwrap_or(Wide::ZERO)
}

/// Refuses at once a state with more moves than the budget has room for.
#[inline]
pub fn afford_moves(count: usize) -> Result<usize> {
    const NOT_WORTH_ASKING: usize = 1000;
    if count > NOT_WORTH_ASKING {
        let Cost { nanoseconds, bytes } = MOVE_COST;
        Cost { nanoseconds: nanoseconds * count as f64, bytes: bytes * count as f64 }.afford()?;
    }
    Ok(count)
}
