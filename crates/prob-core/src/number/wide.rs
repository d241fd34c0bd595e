//! Floats with an exponent that cannot run out: a walk's visits may number 2 to the 500,000th.
//!
//! The exponent counts *steps* of 256 bits, so it seldom changes, and most sums need no shift.
//!
//! Invariant: a mantissa is zero or within 2¹²⁸ of 1 either way, so no product of two leaves the range.

use super::scalar::Scalar;
use crate::budget::{Cost, Meter};
use crate::{DoubleDouble, Modulus, Number, Residue, Result, Scientific};
use std::borrow::Borrow;
use std::cmp::Ordering;
use std::iter::{Product, Sum};
use std::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};
#[cfg(feature = "exact")]
use std::slice::{from_mut, from_ref};

pub(crate) const STEP_BITS: i64 = 256;
/// 2¹²⁸.
const HALF_STEP: f64 = u128::MAX as f64;
const STEP: f64 = HALF_STEP * HALF_STEP;
/// So many steps take any mantissa out of the range of floats.
const STEPS_OUT_OF_RANGE: i64 = 6;
/// Below the exponent of every other number, and safe to add to itself.
const ZERO_EXPONENT: i64 = i64::MIN / 4;

/// A float that neither overflows nor underflows, and rounds as `T` does. Around a type that is
/// no float, it changes nothing.
///
/// ```
/// use prob_core::{Number, Wide};
///
/// let all_sixes = Wide::new(1.0 / 6.0).power(1000);
/// assert_eq!(all_sixes.narrow(), 0.0);
/// assert_eq!(all_sixes.to_scientific().exponent(), -779);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wide<T = f64> {
    /// Within `HALF_STEP` of 1 either way, or zero.
    mantissa: T,
    /// The power of `STEP`, which stays 0 for a type that is no float.
    exponent: i64,
}

/// How a type serves as a mantissa. One that is no float stays as it is.
pub trait WideKernels: Sized {
    /// The mantissa and the exponent that are kept for this mantissa and `exponent`.
    #[inline]
    fn near_one(self, exponent: i64) -> (Self, i64) {
        (self, exponent)
    }

    /// A float times `STEP` to this power.
    #[inline]
    fn times_steps(self, _steps: i64) -> Self {
        self
    }

    /// The nearest float. It is never asked of a type that does not round.
    fn from_wide(_value: Wide<DoubleDouble>) -> Self {
        unreachable!("an exact type is not computed in floats")
    }

    /// The memory of a fraction's digits, and the work of a weighted sum of a few terms that gave it.
    fn cost_of_sum(&self) -> Cost {
        Cost::FREE
    }
}

impl WideKernels for f64 {
    #[inline]
    fn near_one(self, exponent: i64) -> (Self, i64) {
        float_near_one(self, exponent)
    }

    #[inline]
    fn times_steps(self, steps: i64) -> Self {
        float_times_steps(self, steps)
    }

    fn from_wide(value: Wide<DoubleDouble>) -> Self {
        value.narrow().to_f64()
    }
}

impl WideKernels for DoubleDouble {
    #[inline]
    fn near_one(self, exponent: i64) -> (Self, i64) {
        float_near_one(self, exponent)
    }

    #[inline]
    fn times_steps(self, steps: i64) -> Self {
        float_times_steps(self, steps)
    }

    fn from_wide(value: Wide<DoubleDouble>) -> Self {
        value.narrow()
    }
}

impl<M: Modulus> WideKernels for Residue<M> {}

impl<T: Number> WideKernels for Wide<T> {
    fn from_wide(value: Wide<DoubleDouble>) -> Self {
        Wide::normalized(T::from_wide(Wide::new(value.mantissa)), value.exponent)
    }
}

#[inline]
fn float_near_one<T: Scalar>(mut mantissa: T, mut exponent: i64) -> (T, i64) {
    while !(1.0 / HALF_STEP..HALF_STEP).contains(&mantissa.magnitude()) {
        if mantissa.magnitude() == 0.0 {
            return (mantissa, ZERO_EXPONENT);
        }
        if !mantissa.magnitude().is_finite() {
            break;
        }
        let (factor, change) =
            if mantissa.magnitude() < 1.0 { (STEP, -1) } else { (1.0 / STEP, 1) };
        (mantissa, exponent) = (mantissa.rescaled(factor), exponent + change);
    }
    (mantissa, exponent)
}

#[inline]
fn float_times_steps<T: Scalar>(value: T, steps: i64) -> T {
    if steps == 0 || value.magnitude() == 0.0 {
        return value;
    }
    let factor = if steps > 0 { STEP } else { 1.0 / STEP };
    (0..steps.abs().min(STEPS_OUT_OF_RANGE)).fold(value, |value, _| value.rescaled(factor))
}

impl<T: Number> Wide<T> {
    /// The same value.
    #[inline]
    pub fn new(value: T) -> Self {
        Wide::normalized(value, 0)
    }

    #[inline]
    pub(crate) fn normalized(mantissa: T, exponent: i64) -> Self {
        let (mantissa, exponent) = mantissa.near_one(exponent);
        Wide { mantissa, exponent }
    }

    /// The value as a plain `T`: infinite or zero outside the range of floats.
    #[inline]
    pub fn narrow(&self) -> T {
        self.over_steps(0)
    }

    /// Whether it is exactly zero.
    #[inline]
    pub fn is_zero(&self) -> bool {
        self.mantissa.magnitude() == 0.0
    }

    /// The value of a type that is no float.
    #[cfg(feature = "exact")]
    pub(crate) fn unscaled(&self) -> &T {
        &self.mantissa
    }

    /// Adds `a` times `b`, and reduces a fraction far faster than the operators do.
    #[inline]
    pub(crate) fn add_product(&mut self, a: &Self, b: &Self) {
        #[cfg(feature = "exact")]
        if T::IS_LONG {
            return T::add_scaled(from_mut(&mut self.mantissa), from_ref(&a.mantissa), &b.mantissa);
        }
        *self += a.clone() * b.clone();
    }

    /// Counts the memory of a fraction, and the work of the sum that it came from.
    #[inline]
    pub(crate) fn pay_for_digits(&self, meter: &mut Meter) -> Result<()> {
        if T::IS_LONG {
            meter.charge(self.mantissa.cost_of_sum())?;
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn steps(&self) -> i64 {
        self.exponent
    }

    /// The value over `STEP` to this power.
    #[inline]
    pub(crate) fn over_steps(&self, steps: i64) -> T {
        self.mantissa.clone().times_steps(self.exponent - steps)
    }

    /// The size of a float that is too large to be narrowed.
    pub(crate) fn if_huge(&self) -> Option<Scientific> {
        /// log₁₀ of `STEP`, as a part whose multiples are exact and the rest.
        const STEP_TENS: [f64; 2] = [1_292_913_986.0 / 16_777_216.0, 2.931_481_829_893_591e-8];
        let [tens, rest] = STEP_TENS.map(|part| part * self.exponent as f64);
        let mantissa = self.mantissa.magnitude() * 10f64.powf(tens.fract() + rest);
        (!self.narrow().magnitude().is_finite()).then(|| Scientific::new(mantissa, tens as i64))
    }
}

impl Wide<DoubleDouble> {
    /// The nearest wide `f64`.
    pub fn rounded(self) -> Wide {
        Wide::normalized(self.mantissa.to_f64(), self.exponent)
    }
}

impl Wide {
    /// Zero.
    pub const ZERO: Wide = Wide { mantissa: 0.0, exponent: ZERO_EXPONENT };

    /// 2 to this power, exactly.
    pub fn power_of_two(exponent: i64) -> Wide {
        let within_step = 2f64.powi(exponent.rem_euclid(STEP_BITS) as i32);
        Wide::normalized(within_step, exponent.div_euclid(STEP_BITS))
    }

    /// 10 to this power, with one rounding.
    pub fn power_of_ten(exponent: i64) -> Wide {
        let power = Wide::new(DoubleDouble::from(10.0)).power(exponent.unsigned_abs());
        (if exponent < 0 { power.inverse().unwrap_or(power) } else { power }).rounded()
    }

    /// Of its size: minus infinity for zero.
    pub fn log2(self) -> f64 {
        self.mantissa.abs().log2() + self.exponent as f64 * STEP_BITS as f64
    }

    /// The value with a power of ten of its own, for writing it.
    pub fn to_scientific(self) -> Scientific {
        if self.is_zero() || self.narrow().is_normal() {
            return Scientific::new(self.narrow(), 0);
        }
        let tens = (self.log2() * std::f64::consts::LOG10_2).floor() as i64;
        Scientific::new((self * Wide::power_of_ten(-tens)).narrow(), tens)
    }

    /// The inverse of [`to_scientific`](Wide::to_scientific).
    pub fn from_scientific(number: Scientific) -> Wide {
        Wide::new(number.mantissa()) * Wide::power_of_ten(number.exponent())
    }
}

impl<T: Number + PartialOrd> PartialOrd for Wide<T> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        (self.clone() - other.clone()).mantissa.partial_cmp(&T::zero())
    }
}

impl<T: Number> Div for Wide<T> {
    type Output = Self;

    #[inline]
    fn div(self, other: Self) -> Self {
        Wide::normalized(self.mantissa / other.mantissa, self.exponent - other.exponent)
    }
}

impl<T: Number> Scalar for Wide<T> {
    const IS_EXACT: bool = T::IS_EXACT;
    const PRODUCT_NANOSECONDS: f64 = T::PRODUCT_NANOSECONDS + 5.0;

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
        Wide::normalized(large.mantissa + small.mantissa.times_steps(-1), large.exponent)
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
    #[inline]
    fn neg(self) -> Self {
        Wide { mantissa: -self.mantissa, exponent: self.exponent }
    }
}

impl<T: Number> Sub for Wide<T> {
    type Output = Self;
    #[inline]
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

impl<T: Number> DivAssign for Wide<T> {
    fn div_assign(&mut self, other: Self) {
        *self = self.clone() / other;
    }
}

impl<T: Number, R: Borrow<Self>> Sum<R> for Wide<T> {
    fn sum<I: Iterator<Item = R>>(terms: I) -> Self {
        terms.fold(Self::zero(), |sum, term| sum + term.borrow().clone())
    }
}

impl<T: Number, R: Borrow<Self>> Product<R> for Wide<T> {
    fn product<I: Iterator<Item = R>>(factors: I) -> Self {
        factors.fold(Self::one(), |product, factor| product * factor.borrow().clone())
    }
}

#[cfg(all(test, feature = "exact"))]
mod tests {
    use super::*;
    use crate::convolve;
    use crate::exact::{to_scientific, BigRational};

    #[test]
    fn far_powers_keep_their_digits() {
        for exponent in [-70_001, -1075, -1, 0, 255, 256, 1024, 99_999] {
            let truth = to_scientific(&BigRational::whole(2).pow(exponent));
            let power = Wide::power_of_two(exponent.into());
            let found = power.to_scientific();
            assert_eq!(found.exponent(), truth.exponent());
            assert!((found.mantissa() / truth.mantissa() - 1.0).abs() < 1e-15);
            let huge = power.if_huge().map(|size| (Wide::from_scientific(size) / power).narrow());
            assert_eq!(
                huge.map(|ratio| (ratio - 1.0).abs() < 1e-15),
                (exponent >= 1024).then_some(true)
            );
            assert!(((Wide::from_scientific(truth) / power).narrow() - 1.0).abs() < 1e-15);
            assert!(Wide::ZERO < power && -power < power && power.log2() == exponent.into());
        }
    }

    #[test]
    fn convolution_by_blocks_matches_the_definition() {
        let mut rng = fastrand::Rng::with_seed(1);
        for (length, spread) in [(2500, 1), (90, 300), (90, 700), (90, 5000)] {
            let mut term =
                |_| Wide::whole(rng.i128(0..4)) * Wide::power_of_two(rng.i64(-spread..spread));
            let [a, b]: [Vec<Wide>; 2] =
                [length, 70].map(|length| (0..length).map(&mut term).collect());
            for (k, found) in convolve(&a, &b).into_iter().enumerate() {
                let pairs = (0..=k).filter_map(|i| Some(*a.get(i)? * *b.get(k - i)?));
                let truth = pairs.fold(Wide::ZERO, Add::add);
                assert!(found == truth || ((found / truth).narrow() - 1.0).abs() < 1e-14);
            }
        }
    }
}
