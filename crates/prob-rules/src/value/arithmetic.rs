//! Arithmetic on exact numbers.
//!
//! Work on long numbers is paid for here, before it is done, by the pairs of *words* (64-bit digits)
//! that meet in it. No number is made that the budget could not pay to print or to reduce, which take
//! the square of its length. So one that keeps being squared is refused while it is still quick to make.

use super::Exact;
use num_integer::Integer;
use num_traits::{One, Pow, Signed, ToPrimitive, Zero};
use prob_core::budget::{Cost, Meter};
use prob_core::exact::{fraction, BigInt, BigRational};
use prob_core::{Error, Result};
use std::f64::consts::{LOG10_2, LOG2_E};

/// For each word of one operand against each word of the other: in a product or a quotient, and where
/// the result must be reduced too.
const PRODUCT_NANOSECONDS: f64 = 2.0;
const GCD_NANOSECONDS: f64 = 8.0;
/// For each word that is only copied or added.
const WORD_NANOSECONDS: f64 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    FloorDivide,
    Remainder,
    Power,
    /// The rest work on the bits of whole numbers, in two's complement.
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
}

impl Operator {
    /// The result for two whole numbers, if it is another that fits 64 bits and is quickly found.
    #[inline(always)]
    pub fn on_wholes(self, left: i64, right: i64) -> Option<i64> {
        match self {
            Operator::Add => left.checked_add(right),
            Operator::Subtract => left.checked_sub(right),
            Operator::Multiply => left.checked_mul(right),
            Operator::FloorDivide if right > 0 => Some(left.div_euclid(right)),
            Operator::Remainder if right > 0 => Some(left.rem_euclid(right)),
            Operator::And => Some(left & right),
            Operator::Or => Some(left | right),
            Operator::Xor => Some(left ^ right),
            Operator::ShiftLeft if (0..63).contains(&right) => left.checked_mul(1 << right),
            Operator::ShiftRight if right >= 0 => Some(left >> right.min(63)),
            Operator::Power => short_power(left, right),
            _ => None,
        }
    }

    #[inline]
    pub fn on_numbers(self, left: &Exact, right: &Exact) -> Result<Exact> {
        let wholes = left.to_i64().zip(right.to_i64());
        match wholes.and_then(|(left, right)| self.on_wholes(left, right)) {
            Some(whole) => Ok(whole.into()),
            None => self.on_any_numbers(left, right),
        }
    }

    fn on_any_numbers(self, left: &Exact, right: &Exact) -> Result<Exact> {
        use Operator::*;
        match (self, left.parts().zip(right.parts())) {
            (Power, _) => power(left, right),
            (ShiftLeft | ShiftRight, _) => self.shift(whole(left)?, whole(right)?),
            (And | Or | Xor, _) => self.on_bits(left, right),
            (Divide | FloorDivide | Remainder, _) if right.sign() == 0 => Err(division_by_zero()),
            (_, Some(((a, b), (c, d)))) => Ok(self.on_short([a, b, c, d].map(i128::from))),
            (_, None) => self.on_long(left, right),
        }
    }

    /// Of a/b and c/d. Nothing on the way from short numbers can overflow 128 bits.
    fn on_short(self, [a, b, c, d]: [i128; 4]) -> Exact {
        let (left, right, common) = (a * d, c * b, b * d);
        let (top, bottom) = match self {
            Operator::Add => (left + right, common),
            Operator::Subtract => (left - right, common),
            Operator::Multiply => (a * c, common),
            Operator::Divide => (left, right),
            Operator::FloorDivide => (Integer::div_floor(&left, &right), 1),
            _ => (left.mod_floor(&right), common),
        };
        Exact::fraction(top, bottom)
    }

    fn on_long(self, left: &Exact, right: &Exact) -> Result<Exact> {
        use Operator::*;
        let are_whole = left.is_whole() && right.is_whole();
        let pair_nanoseconds = match self {
            Add | Subtract if are_whole => 0.0,
            Multiply | FloorDivide | Remainder if are_whole => PRODUCT_NANOSECONDS,
            _ => GCD_NANOSECONDS,
        };
        pay_for_pairs(left, right, pair_nanoseconds)?;
        let (left, right) = (left.to_long(), right.to_long());
        Exact::from_long(match self {
            Add => long_sum(left, right),
            Subtract => long_sum(left, -right),
            Multiply => long_product(left, right),
            Divide => long_product(left, right.recip()),
            _ => {
                let ((a, b), (c, d)) = (left.into(), right.into());
                let (quotient, rest) = (a * &d).div_mod_floor(&(c * &b));
                match self {
                    FloorDivide => quotient.into(),
                    _ => {
                        let rest = fraction(rest, d);
                        long_product(rest, BigRational::new_raw(BigInt::one(), b))
                    }
                }
            }
        })
    }

    fn on_bits(self, left: &Exact, right: &Exact) -> Result<Exact> {
        pay_for_pairs(left, right, 0.0)?;
        let (left, right) = (whole(left)?, whole(right)?);
        Exact::from_long(BigRational::from(match self {
            Operator::And => left & right,
            Operator::Or => left | right,
            _ => left ^ right,
        }))
    }

    fn shift(self, number: BigInt, places: BigInt) -> Result<Exact> {
        if places.is_negative() {
            return Err(Error::invalid("a shift is by 0 places or more"));
        }
        let (bits, places) = (number.bits(), places.to_u64().unwrap_or(u64::MAX));
        let is_growing = self == Operator::ShiftLeft && !number.is_zero();
        let words = (bits as f64 + if is_growing { places as f64 } else { 0.0 }) / 64.0;
        pay(words * WORD_NANOSECONDS, words)?;
        Exact::from_long(
            if is_growing { number << places } else { number >> places.min(bits) }.into(),
        )
    }
}

#[inline(never)]
fn short_power(base: i64, exponent: i64) -> Option<i64> {
    base.checked_pow(exponent.try_into().ok()?)
}

fn division_by_zero() -> Error {
    Error::invalid("this divides by zero")
}

fn whole(number: &Exact) -> Result<BigInt> {
    if !number.is_whole() {
        return Err(Error::invalid(format!(
            "expected a whole number, found {}",
            number.abbreviated()
        )));
    }
    Ok(number.to_long().into_raw().0)
}

/// Pays for work whose result may have so many words.
fn pay(nanoseconds: f64, words: f64) -> Result<()> {
    /// Past this, a refusal is more about the number than about the work before it.
    const MANY_WORDS: f64 = 1000.0;
    let paid = Exact::handling(words)
        .afford()
        .and_then(|()| Meter::start().charge(Cost::work(nanoseconds)));
    paid.map_err(|error| match 64.0 * words * LOG10_2 {
        _ if words <= MANY_WORDS => error,
        1e15.. => error.within("a number of over 1e15 digits"),
        digits => error.within(format_args!("a number of some {digits:.0e} digits")),
    })
}

fn pay_for_pairs(left: &Exact, right: &Exact, pair_nanoseconds: f64) -> Result<()> {
    let (left, right) = (left.words() as f64, right.words() as f64);
    let nanoseconds = pair_nanoseconds * left * right + WORD_NANOSECONDS * (left + right);
    pay(nanoseconds, left + right)
}

/// Only the denominators' common factor can cancel, so a short term costs no long gcd.
fn long_sum(left: BigRational, right: BigRational) -> BigRational {
    let ((a, b), (c, d)) = (left.into_raw(), right.into_raw());
    if b.is_one() && d.is_one() {
        return (a + c).into();
    }
    let (own_b, own_d) = fraction(b.clone(), d).into_raw();
    let (top, common) = fraction(a * &own_d + c * &own_b, b / &own_b).into_raw();
    BigRational::new_raw(top, common * own_b * own_d)
}

/// Each numerator is reduced against the other's denominator, for the same reason.
fn long_product(left: BigRational, right: BigRational) -> BigRational {
    let ((a, b), (c, d)) = (left.into_raw(), right.into_raw());
    if b.is_one() && d.is_one() {
        return (a * c).into();
    }
    let ((a, d), (c, b)) = (fraction(a, d).into_raw(), fraction(c, b).into_raw());
    BigRational::new_raw(a * c, b * d)
}

fn power(base: &Exact, exponent: &Exact) -> Result<Exact> {
    if !exponent.is_whole() {
        return Err(Error::invalid(format!(
            "expected a whole exponent, found {}: roots are not exact",
            exponent.abbreviated()
        )));
    }
    let exponent = whole(exponent)?;
    let base = match (base.to_i64(), exponent.is_negative()) {
        (Some(0), true) => return Err(division_by_zero()),
        (Some(0), false) => return Ok(i64::from(exponent.is_zero()).into()),
        (Some(unit @ (1 | -1)), _) => return Ok(if exponent.is_odd() { unit } else { 1 }.into()),
        (_, true) => base.to_long().recip(),
        (_, false) => base.to_long(),
    };
    let times = exponent.magnitude().to_u64().unwrap_or(u64::MAX);
    let words = (log2(base.numer()) + log2(base.denom())) * times as f64 / 64.0;
    pay(PRODUCT_NANOSECONDS * words * words / 3.0, words)?;
    Exact::from_long(Pow::pow(base, times))
}

/// Of a number's size, or a little more.
fn log2(number: &BigInt) -> f64 {
    number.magnitude().to_u64().map_or(number.bits() as f64, |short| (short as f64).log2())
}

/// Of two whole numbers. It is never negative.
pub fn gcd(left: &Exact, right: &Exact) -> Result<Exact> {
    if let Some((left, right)) = left.to_i64().zip(right.to_i64()) {
        return Ok(Exact::fraction(left.unsigned_abs().gcd(&right.unsigned_abs()).into(), 1));
    }
    pay_for_pairs(left, right, GCD_NANOSECONDS)?;
    let (left, right) = (whole(left)?.abs(), whole(right)?.abs());
    if right.is_zero() {
        return Exact::from_long(left.into());
    }
    let (_, cofactor) = fraction(left, right.clone()).into_raw();
    Exact::from_long((right / cofactor).into())
}

/// In how many ways `some` can be taken from `all`: none, unless it is from 0 to `all`.
pub fn combinations(all: &Exact, some: &Exact) -> Result<Exact> {
    let (all, some) = (whole(all)?, whole(some)?);
    if all.is_negative() {
        return Err(Error::invalid("`comb` takes from 0 things or more"));
    }
    let fewer = (&all - &some).min(some);
    if fewer.is_negative() {
        return Ok(Exact::ZERO);
    }
    // C(n, k) is at most (e n / k)^k.
    let count = fewer.to_u64().unwrap_or(u64::MAX);
    let bits_each = log2(&all).max(0.0) - (count.max(1) as f64).log2() + LOG2_E;
    let (words, factor_words) =
        (1.0 + count as f64 * bits_each / 64.0, 1.0 + all.bits() as f64 / 64.0);
    pay(count as f64 * (20.0 + words * (1.0 + factor_words)) * WORD_NANOSECONDS, words)?;
    let ways = (0..count).fold(BigInt::one(), |ways, taken| ways * (&all - taken) / (taken + 1));
    Exact::from_long(ways.into())
}
