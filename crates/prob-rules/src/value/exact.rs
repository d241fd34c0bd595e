//! The language's one kind of number: a fraction, which stays in two words for as long as it fits.
//!
//! A number is in lowest terms, and is long only if it cannot be short. So equal numbers have equal
//! forms, and states can be compared by their bytes.

use super::fuel::count_bytes;
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive};
use prob_core::budget::Cost;
use prob_core::exact::{self, BigRational};
use prob_core::{Error, Number, Real, Result, Wide};
use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::num::NonZeroI64;
use std::sync::Arc;

const MOST_DECIMALS: u32 = 18;
/// A message rounds a number of more words than this.
const SHOWN_WORDS: usize = 4;
/// Plain floats take a number of at most so many bits before or after the point, so that even its
/// square has room to be summed.
const FLOAT_BITS: f64 = 257.0;
/// Printing a long number or reducing it, for each pair of its words.
const HANDLING_NANOSECONDS: f64 = 2.0;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Exact(Form);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Form {
    Short(i64, NonZeroI64),
    Long(Arc<Long>),
}

/// It counts its own memory, as a list does.
#[derive(Debug)]
struct Long(BigRational);

impl Long {
    fn counted(number: BigRational) -> Exact {
        let long = Long(number);
        count_bytes(long.bytes(), 0);
        Exact(Form::Long(long.into()))
    }

    fn words(&self) -> usize {
        (self.0.numer().bits() + self.0.denom().bits()).div_ceil(64) as usize
    }

    fn bytes(&self) -> usize {
        const ALLOCATIONS_BYTES: usize = 144;
        ALLOCATIONS_BYTES + 8 * self.words()
    }
}

impl Drop for Long {
    fn drop(&mut self) {
        count_bytes(0, self.bytes());
    }
}

/// A `BigRational`'s own equality and hash go through its continued fraction, by recursion.
impl PartialEq for Long {
    fn eq(&self, other: &Long) -> bool {
        self.0.numer() == other.0.numer() && self.0.denom() == other.0.denom()
    }
}

impl Eq for Long {}

impl Hash for Long {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.0.numer(), self.0.denom()).hash(hasher);
    }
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
            _ => Long::counted(BigRational::new_raw(top.into(), bottom.into())),
        }
    }

    /// Fails if the budget could not pay to [handle](Self::handling) it.
    pub fn from_long(number: BigRational) -> Result<Exact> {
        if let Some((top, bottom)) = number.numer().to_i64().zip(number.denom().to_i64()) {
            return Ok(Exact::reduced(top, bottom));
        }
        let number = Long::counted(number);
        Exact::handling(number.words() as f64).afford().map(|()| number)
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
            Form::Long(number) => number.0.clone(),
        }
    }

    /// The 64-bit words of its numerator and its denominator together.
    pub fn words(&self) -> usize {
        match &self.0 {
            Form::Short(..) => 1,
            Form::Long(number) => number.words(),
        }
    }

    /// The nearest float, whatever its size.
    #[inline]
    pub fn to_wide(&self) -> Wide {
        match self.0 {
            Form::Short(..) => Wide::new(self.to_f64()),
            Form::Long(_) => prob_models::Value::from(self.to_long()).size().unwrap_or(Wide::ZERO),
        }
    }

    /// Infinite or 0 outside the range of floats.
    pub fn to_f64(&self) -> f64 {
        match &self.0 {
            Form::Short(top, bottom) => *top as f64 / bottom.get() as f64,
            Form::Long(number) => exact::to_f64(&number.0),
        }
    }

    #[inline]
    pub fn is_whole(&self) -> bool {
        match &self.0 {
            Form::Short(_, bottom) => bottom.get() == 1,
            Form::Long(number) => number.0.is_integer(),
        }
    }

    /// -1, 0 or 1.
    #[inline]
    pub fn sign(&self) -> i64 {
        match &self.0 {
            Form::Short(top, _) => top.signum(),
            Form::Long(number) if number.0.is_negative() => -1,
            Form::Long(_) => 1,
        }
    }

    /// An operation on it, as so many steps of the machine.
    #[inline]
    pub fn steps(&self) -> usize {
        match self.parts() {
            Some((_, 1)) => 1,
            Some(_) => 25,
            None => 150 + self.words(),
        }
    }

    /// Its share of a comparison with another number, as so many steps of the machine.
    #[inline]
    pub fn comparison_steps(&self) -> usize {
        match &self.0 {
            Form::Short(..) => 0,
            Form::Long(number) if self.is_whole() => 10 + number.words() / 2,
            Form::Long(number) => 20 + number.words().saturating_pow(2) / 32,
        }
    }

    /// What it takes to print a number of so many words, or to reduce it.
    pub fn handling(words: f64) -> Cost {
        Cost { nanoseconds: HANDLING_NANOSECONDS * words * words, bytes: 32.0 * words }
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

    /// [`spelled`](Self::spelled) for a message, and so rounded if it is long.
    pub fn abbreviated(&self) -> String {
        if self.words() <= SHOWN_WORDS {
            return self.spelled();
        }
        let rounded = self.to_wide().to_scientific();
        format!("about {:.3}e{}", rounded.mantissa(), rounded.exponent())
    }
}

/// The number as a plain float, unless work on it might leave their range.
#[inline]
pub fn plain_float(number: Wide) -> Result<f64> {
    if !number.is_zero() && number.log2().abs() > FLOAT_BITS {
        return Err(Error::limit("a number is too large or too small for plain floats"));
    }
    Ok(number.narrow())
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
            None => {
                let ((a, b), (c, d)) = (self.to_long().into_raw(), other.to_long().into_raw());
                if b == d {
                    a.cmp(&c)
                } else {
                    (a * d).cmp(&(c * b))
                }
            }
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
