//! Floats of twice the usual precision.

use super::{division_by_zero, Number, Real};
use crate::Result;
use std::ops::{Add, AddAssign, Mul, MulAssign, Neg, Sub, SubAssign};

/// The unevaluated sum of two `f64`: about 31 significant digits, for sums that cancel.
///
/// Each operation is O(1) with a relative error below 2⁻¹⁰², for magnitudes from 10⁻²⁹⁰ to 10²⁹⁹.
///
/// ```
/// use prob_core::{DoubleDouble, Number};
///
/// let sum = DoubleDouble::one() + DoubleDouble::from(1e-25);
/// assert_eq!((sum - DoubleDouble::one()).to_f64(), 1e-25);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct DoubleDouble {
    high: f64,
    low: f64,
}

impl DoubleDouble {
    /// The nearest `f64`.
    #[inline]
    pub fn to_f64(self) -> f64 {
        self.high
    }

    /// This positive number to a power that may leave its range, as a number from 1 to 10 and a
    /// power of ten.
    pub(crate) fn decimal_power(self, exponent: u32) -> (Self, i64) {
        const TENTH: DoubleDouble = DoubleDouble { high: 0.1, low: -5.551_115_123_125_783e-18 };
        let (mut value, mut tens) = (Self::one(), 0);
        for bit in (0..u32::BITS - exponent.leading_zeros()).rev() {
            (value, tens) = (value * value, 2 * tens);
            if exponent >> bit & 1 == 1 {
                value *= self;
            }
            while value.high < 1.0 {
                (value, tens) = (value * Self::from(10.0), tens - 1);
            }
            while value.high >= 10.0 {
                (value, tens) = (value * TENTH, tens + 1);
            }
        }
        (value, tens)
    }

    /// Multiplies by a power of two, which is exact.
    pub(crate) fn scaled(self, power_of_two: f64) -> Self {
        DoubleDouble { high: self.high * power_of_two, low: self.low * power_of_two }
    }
}

/// `a + b` exactly, where `a` is the larger.
#[inline]
fn ordered_sum(a: f64, b: f64) -> DoubleDouble {
    let high = a + b;
    DoubleDouble { high, low: b - (high - a) }
}

#[inline]
fn exact_sum(a: f64, b: f64) -> DoubleDouble {
    let high = a + b;
    let from_b = high - a;
    DoubleDouble { high, low: (a - (high - from_b)) + (b - from_b) }
}

/// Dekker's product: `mul_add` would be a library call unless the build assumes FMA.
#[inline]
fn exact_product(a: f64, b: f64) -> DoubleDouble {
    let halves = |value: f64| {
        let spread = value * 134_217_729.0;
        let upper = spread - (spread - value);
        (upper, value - upper)
    };
    let ((a1, a0), (b1, b0), high) = (halves(a), halves(b), a * b);
    DoubleDouble { high, low: ((a1 * b1 - high) + a1 * b0 + a0 * b1) + a0 * b0 }
}

impl From<f64> for DoubleDouble {
    #[inline]
    fn from(high: f64) -> Self {
        DoubleDouble { high, low: 0.0 }
    }
}

impl Number for DoubleDouble {
    #[inline]
    fn whole(value: i128) -> Self {
        let high = f64::whole(value);
        let is_exact = value.unsigned_abs() < 1 << 53;
        DoubleDouble { high, low: if is_exact { 0.0 } else { f64::whole(value - high as i128) } }
    }

    #[inline]
    fn inverse(&self) -> Result<Self> {
        if self.high == 0.0 {
            return Err(division_by_zero());
        }
        let estimate = Self::from(1.0 / self.high);
        Ok(estimate + estimate * (Self::one() - *self * estimate))
    }

    fn from_real(real: &Real) -> Result<Self> {
        Ok(real.to_double_double())
    }
}

impl Add for DoubleDouble {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        let (highs, lows) = (exact_sum(self.high, other.high), exact_sum(self.low, other.low));
        let partial = ordered_sum(highs.high, highs.low + lows.high);
        ordered_sum(partial.high, partial.low + lows.low)
    }
}

impl Mul for DoubleDouble {
    type Output = Self;
    #[inline]
    fn mul(self, other: Self) -> Self {
        let product = exact_product(self.high, other.high);
        ordered_sum(product.high, product.low + (self.high * other.low + self.low * other.high))
    }
}

impl Neg for DoubleDouble {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        self.scaled(-1.0)
    }
}

impl Sub for DoubleDouble {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl AddAssign for DoubleDouble {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for DoubleDouble {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl MulAssign for DoubleDouble {
    #[inline]
    fn mul_assign(&mut self, other: Self) {
        *self = *self * other;
    }
}

#[cfg(all(test, feature = "exact"))]
mod tests {
    use super::*;
    use crate::exact::{to_f64, BigRational};

    fn exactly(value: DoubleDouble) -> BigRational {
        BigRational::from_float(value.high).unwrap() + BigRational::from_float(value.low).unwrap()
    }

    #[test]
    fn every_operation_keeps_its_error_bound() {
        let mut rng = fastrand::Rng::with_seed(2);
        let mut random = || DoubleDouble::ratio(rng.i128(..), rng.i64(1..).into()).unwrap();
        for _ in 0..200 {
            let (a, b) = (random(), random());
            let (x, y) = (exactly(a), exactly(b));
            let pairs = [
                (a + b, &x + &y),
                (a - b, &x - &y),
                (a * b, &x * &y),
                (a.inverse().unwrap(), x.recip()),
            ];
            for (found, truth) in pairs {
                assert!(to_f64(&((exactly(found) - &truth) / truth)).abs() < 2f64.powi(-102));
            }
        }
    }
}
