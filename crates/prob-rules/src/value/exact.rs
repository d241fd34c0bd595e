//! The language's one kind of number: a fraction, which stays in two words for as long as it fits.
//!
//! A number is in lowest terms, and is long only if it cannot be short. So equal numbers have equal
//! forms, and states can be compared by their bytes.

use num_integer::Integer;
use num_traits::{Signed, ToPrimitive};
use prob_core::exact::{self, BigRational};
use prob_core::{Error, Number, Real, Result};
use std::cmp::Ordering;
use std::fmt;
use std::num::NonZeroI64;
use std::sync::Arc;

/// Of a numerator or a denominator. A number that keeps doubling is then refused at once, and every
/// number is within the range of floats.
const MOST_BITS: u64 = 256;
const MOST_DECIMALS: u32 = 18;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Exact(Form);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Form {
    Short(i64, NonZeroI64),
    Long(Arc<BigRational>),
}

impl Exact {
    pub const ZERO: Exact = Exact::reduced(0, 1);

    /// From the [`parts`](Self::parts) of one.
    #[inline]
    pub const fn reduced(top: i64, bottom: i64) -> Exact {
        Exact(Form::Short(top, NonZeroI64::new(bottom).expect("a denominator is never 0")))
    }

    /// `bottom` is not 0.
    pub fn fraction(top: i128, bottom: i128) -> Exact {
        let common = top.gcd(&bottom) * bottom.signum();
        let (top, bottom) = (top / common, bottom / common);
        match (top.try_into(), bottom.try_into()) {
            (Ok(top), Ok(bottom)) => Exact::reduced(top, bottom),
            _ => Exact(Form::Long(BigRational::new_raw(top.into(), bottom.into()).into())),
        }
    }

    pub fn from_long(number: BigRational) -> Result<Exact> {
        if let Some((top, bottom)) = number.numer().to_i64().zip(number.denom().to_i64()) {
            return Ok(Exact::reduced(top, bottom));
        }
        if number.numer().bits().max(number.denom().bits()) > MOST_BITS {
            return Err(Error::invalid(format!(
                "this number is past the limit of {MOST_BITS} bits"
            )));
        }
        Ok(Exact(Form::Long(number.into())))
    }

    pub fn from_real(real: &Real) -> Result<Exact> {
        match real.to_fraction() {
            Some((top, bottom)) => Ok(Exact::fraction(top.into(), bottom.into())),
            None => Exact::from_long(BigRational::from_real(real)?),
        }
    }

    /// Its numerator and its positive denominator, if both fit 64 bits.
    #[inline]
    pub fn parts(&self) -> Option<(i64, i64)> {
        match self.0 {
            Form::Short(top, bottom) => Some((top, bottom.get())),
            Form::Long(_) => None,
        }
    }

    /// If it is a whole number that fits 64 bits.
    #[inline]
    pub fn to_i64(&self) -> Option<i64> {
        self.parts().filter(|parts| parts.1 == 1).map(|parts| parts.0)
    }

    pub fn to_long(&self) -> BigRational {
        match &self.0 {
            Form::Short(top, bottom) => BigRational::new_raw((*top).into(), bottom.get().into()),
            Form::Long(number) => (**number).clone(),
        }
    }

    /// The 64-bit words of its numerator and its denominator together.
    pub fn words(&self) -> usize {
        match &self.0 {
            Form::Short(..) => 1,
            Form::Long(number) => {
                (number.numer().bits() + number.denom().bits()).div_ceil(64) as usize
            }
        }
    }

    pub fn to_f64(&self) -> f64 {
        match &self.0 {
            Form::Short(top, bottom) => *top as f64 / bottom.get() as f64,
            Form::Long(number) => exact::to_f64(number),
        }
    }

    #[inline]
    pub fn is_whole(&self) -> bool {
        match &self.0 {
            Form::Short(_, bottom) => bottom.get() == 1,
            Form::Long(number) => number.is_integer(),
        }
    }

    /// -1, 0 or 1.
    #[inline]
    pub fn sign(&self) -> i64 {
        match &self.0 {
            Form::Short(top, _) => top.signum(),
            Form::Long(number) if number.is_negative() => -1,
            Form::Long(_) => 1,
        }
    }

    /// An operation on it, as so many steps of the machine.
    #[inline]
    pub fn steps(&self) -> usize {
        match self.parts() {
            Some((_, 1)) => 1,
            Some(_) => 25,
            None => 150,
        }
    }

    /// How many decimals it takes to write it, if a few are enough.
    pub fn decimals(&self) -> Option<u32> {
        let bottom = self.to_long().denom().to_i64()?;
        (0..=MOST_DECIMALS).find(|&decimals| 10i64.pow(decimals) % bottom == 0)
    }

    /// As a decimal if that is exact, and otherwise as a fraction.
    pub fn spelled(&self) -> String {
        self.decimals()
            .map_or_else(|| self.to_string(), |count| exact::to_fixed(&self.to_long(), count))
    }
}

impl Default for Exact {
    fn default() -> Exact {
        Exact::ZERO
    }
}

impl From<i64> for Exact {
    #[inline]
    fn from(whole: i64) -> Exact {
        Exact::reduced(whole, 1)
    }
}

impl Ord for Exact {
    #[inline]
    fn cmp(&self, other: &Exact) -> Ordering {
        match self.parts().zip(other.parts()) {
            Some(((a, b), (c, d))) => {
                (i128::from(a) * i128::from(d)).cmp(&(i128::from(c) * i128::from(b)))
            }
            None => self.to_long().cmp(&other.to_long()),
        }
    }
}

impl PartialOrd for Exact {
    #[inline]
    fn partial_cmp(&self, other: &Exact) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Exact {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.to_i64() {
            Some(whole) => whole.fmt(formatter),
            None => self.to_long().fmt(formatter),
        }
    }
}
