//! Floats with an exponent that cannot run out: a walk's visits may number 2 to the 500,000th.

use crate::number::kernels::Kernels;
use crate::{DoubleDouble, Number, Result, Scientific};
use std::ops::{Add, AddAssign, Mul, MulAssign, Neg, Sub, SubAssign};

/// 2¹²⁸.
const HALF_STEP: f64 = u128::MAX as f64;
const STEP: f64 = HALF_STEP * HALF_STEP;
/// Below the exponent of every other number, and safe to add to itself.
const ZERO_EXPONENT: i32 = i32::MIN / 4;

/// `mantissa` · `STEP`^`exponent`, the mantissa within `HALF_STEP` of 1 either way. For a type
/// that is no float, the exponent stays 0.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Wide<T> {
    mantissa: T,
    exponent: i32,
}

impl<T: Number> Wide<T> {
    /// `value` must be finite.
    #[inline]
    pub(super) fn new(value: T) -> Self {
        Wide::normalized(value, 0)
    }

    #[inline]
    fn normalized(mut mantissa: T, mut exponent: i32) -> Self {
        while T::IS_FLOAT && !(1.0 / HALF_STEP..HALF_STEP).contains(&mantissa.magnitude()) {
            if mantissa.magnitude() == 0.0 {
                return Wide { mantissa, exponent: ZERO_EXPONENT };
            }
            let (factor, change) =
                if mantissa.magnitude() < 1.0 { (STEP, -1) } else { (1.0 / STEP, 1) };
            (mantissa, exponent) = (mantissa.rescaled(factor), exponent + change);
        }
        Wide { mantissa, exponent }
    }

    /// The size of a float that is too large to be narrowed.
    pub(super) fn if_huge(&self) -> Option<Scientific> {
        (!self.narrow().magnitude().is_finite()).then(|| {
            let (digits, tens) = DoubleDouble::from(STEP).decimal_power(self.exponent as u32);
            Scientific::new(self.mantissa.magnitude() * digits.to_f64(), tens)
        })
    }

    /// Infinite or zero outside the range of floats.
    #[inline]
    pub(super) fn narrow(&self) -> T {
        let factor = if self.exponent > 0 { STEP } else { 1.0 / STEP };
        (0..self.exponent.abs().min(6)).fold(self.mantissa.clone(), |x, _| x.rescaled(factor))
    }
}

impl<T: Number> Kernels for Wide<T> {
    fn magnitude(&self) -> f64 {
        self.narrow().magnitude()
    }
}

impl<T: Number> Number for Wide<T> {
    #[inline]
    fn whole(value: i128) -> Self {
        Wide::new(T::whole(value))
    }

    #[inline]
    fn inverse(&self) -> Result<Self> {
        Ok(Wide::normalized(self.mantissa.inverse()?, -self.exponent))
    }
}

impl<T: Number> Add for Wide<T> {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        if !T::IS_FLOAT || self.exponent == other.exponent {
            return Wide::normalized(self.mantissa + other.mantissa, self.exponent);
        }
        let (large, small) =
            if self.exponent > other.exponent { (self, other) } else { (other, self) };
        if large.exponent > small.exponent + 1 {
            return large;
        }
        Wide::normalized(large.mantissa + small.mantissa.rescaled(1.0 / STEP), large.exponent)
    }
}

impl<T: Number> Mul for Wide<T> {
    type Output = Self;
    #[inline]
    fn mul(self, other: Self) -> Self {
        Wide::normalized(self.mantissa * other.mantissa, self.exponent + other.exponent)
    }
}

impl<T: Number> Neg for Wide<T> {
    type Output = Self;
    fn neg(self) -> Self {
        Wide { mantissa: -self.mantissa, exponent: self.exponent }
    }
}

impl<T: Number> Sub for Wide<T> {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl<T: Number> AddAssign for Wide<T> {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = self.clone() + other;
    }
}

impl<T: Number> SubAssign for Wide<T> {
    fn sub_assign(&mut self, other: Self) {
        *self += -other;
    }
}

impl<T: Number> MulAssign for Wide<T> {
    #[inline]
    fn mul_assign(&mut self, other: Self) {
        *self = self.clone() * other;
    }
}
