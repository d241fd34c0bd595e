//! A chance, a mean or a variance.

use crate::weight::{Weight, Wide};
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::Signed;
use prob_core::{exact, Scientific};

/// A float of any size, and the exact fraction where that is known.
///
/// ```
/// use prob_dice::{Expression, Odds};
///
/// let odds = "1000d6 = 1000".parse::<Expression>()?.odds()?;
/// let Odds::Probability(chance) = odds else { unreachable!() };
/// assert_eq!(chance.to_f64(), 0.0);
/// assert_eq!(chance.to_scientific().exponent(), -779);
/// assert!(chance.exact().is_none());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Quantity(Form);

#[derive(Clone, Debug)]
enum Form {
    Float(Wide),
    Exact(Box<BigRational>),
}

impl Quantity {
    /// The value as an `f64`, which is zero below that type's range.
    pub fn to_f64(&self) -> f64 {
        match &self.0 {
            Form::Float(float) => float.to_f64(),
            Form::Exact(fraction) => exact::to_f64(fraction),
        }
    }

    /// The value with its own power of ten.
    pub fn to_scientific(&self) -> Scientific {
        self.to_wide().to_scientific()
    }

    /// The value in lowest terms, if it is known exactly.
    pub fn exact(&self) -> Option<&BigRational> {
        match &self.0 {
            Form::Float(_) => None,
            Form::Exact(fraction) => Some(fraction),
        }
    }

    /// [`exact`](Self::exact), without a copy.
    pub fn into_exact(self) -> Option<BigRational> {
        match self.0 {
            Form::Float(_) => None,
            Form::Exact(fraction) => Some(*fraction),
        }
    }

    pub(crate) fn approximately(float: Wide) -> Quantity {
        Quantity(Form::Float(float))
    }

    pub(crate) fn exactly(fraction: BigRational) -> Quantity {
        Quantity(Form::Exact(Box::new(fraction)))
    }

    pub(crate) fn ratio(numerator: impl Into<BigInt>, denominator: impl Into<BigInt>) -> Quantity {
        Quantity::exactly(exact::fraction(numerator.into(), denominator.into()))
    }

    pub(crate) fn to_wide(&self) -> Wide {
        match &self.0 {
            Form::Float(float) => *float,
            Form::Exact(fraction) => {
                let [top, bottom] = [fraction.numer(), fraction.denom()].map(BigInt::magnitude);
                let sign = if fraction.is_negative() { -1.0 } else { 1.0 };
                Wide::from(sign) * Wide::count(top) / Wide::count(bottom)
            }
        }
    }

    pub(crate) fn plus(&self, other: &Quantity) -> Quantity {
        match (self.exact(), other.exact()) {
            (Some(a), Some(b)) => Quantity::exactly(exact::sum(&[a.clone(), b.clone()])),
            _ => Quantity::approximately(self.to_wide() + other.to_wide()),
        }
    }

    pub(crate) fn times(&self, other: &Quantity) -> Quantity {
        match (self.exact(), other.exact()) {
            (Some(a), Some(b)) => Quantity::ratio(a.numer() * b.numer(), a.denom() * b.denom()),
            _ => Quantity::approximately(self.to_wide() * other.to_wide()),
        }
    }

    pub(crate) fn negated(&self) -> Quantity {
        self.times(&Quantity::ratio(-1, 1))
    }

    pub(crate) fn squared(&self) -> Quantity {
        self.times(self)
    }
}
