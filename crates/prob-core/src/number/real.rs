//! A number as the user wrote it, held exactly.

use super::natural::Natural;
use super::written::Written;
use super::{DoubleDouble, Number};
use crate::{Error, Result};
use std::cmp::Ordering;
use std::fmt;
use std::num::NonZeroU64;
use std::str::FromStr;

/// The exact value of a written number: `0.1` is 1/10.
///
/// It parses `3`, `-2.5`, `.5`, `5e-1`, `1/2` and `50%`, with at most 40 digits (on each side of a
/// fraction bar) and an exponent within ±300. Comparisons are exact. [`Number::from_real`] turns
/// it into something to compute with.
///
/// ```
/// use prob_core::Real;
///
/// let half: Real = "50%".parse()?;
/// assert_eq!(half, Real::fraction(1, 2));
/// assert!(half < "0.50000000000000000000000000000000000001".parse()?);
/// assert_eq!(half.to_string(), "0.50");
/// # Ok::<(), prob_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Real(Parts);

/// A numerator and a positive denominator, not reduced.
#[derive(Clone, Debug)]
enum Parts {
    Short(i64, NonZeroU64),
    /// With its sign in front. Boxed, as nearly every number is short and is moved about often.
    Long(Box<(i8, Natural, Natural)>),
}

impl Real {
    /// `numerator / denominator`.
    ///
    /// # Panics
    /// If the denominator is zero.
    #[inline]
    pub const fn fraction(numerator: i64, denominator: u64) -> Self {
        let Some(denominator) = NonZeroU64::new(denominator) else {
            panic!("a denominator cannot be zero")
        };
        Real(Parts::Short(numerator, denominator))
    }

    /// A numerator and a denominator, not always reduced, if they fit machine words.
    #[inline]
    pub fn to_fraction(&self) -> Option<(i64, u64)> {
        match self.0 {
            Parts::Short(numerator, denominator) => Some((numerator, denominator.get())),
            Parts::Long(_) => None,
        }
    }

    /// The value, if it is a whole number that fits.
    #[inline]
    pub fn to_whole(&self) -> Option<i64> {
        match self.to_fraction() {
            Some((whole, 1)) => Some(whole),
            _ => self.whole_in_disguise(),
        }
    }

    fn whole_in_disguise(&self) -> Option<i64> {
        let estimate = self.to_double_double();
        let rounded = estimate.to_f64().round();
        let rest = (estimate - DoubleDouble::from(rounded)).to_f64().round();
        let whole = (rounded as i64).saturating_add(rest as i64);
        (*self == Real::fraction(whole, 1)).then_some(whole)
    }

    /// The nearest `f64`: infinite or zero outside its range.
    #[inline]
    pub fn to_f64(&self) -> f64 {
        match self.to_fraction() {
            Some((n, d)) if (n.unsigned_abs() | d) < 1 << 53 => n as f64 / d as f64,
            _ => self.to_double_double().to_f64(),
        }
    }

    pub(super) fn to_double_double(&self) -> DoubleDouble {
        let over = |a: DoubleDouble, b: DoubleDouble| b.inverse().map_or(b, |inverse| a * inverse);
        if let Some((n, d)) = self.to_fraction() {
            return over(DoubleDouble::whole(n.into()), DoubleDouble::whole(d.into()));
        }
        let (sign, numerator, denominator) = self.long_parts();
        let ((top, up), (bottom, down)) = (numerator.leading(5), denominator.leading(5));
        // 10^k is 5^k 2^k, and only the last, exact, steps can leave the range of floats.
        let tens = up - down;
        let fives = DoubleDouble::from(5.0).power(tens.unsigned_abs().into());
        let value =
            if tens < 0 { over(over(top, bottom), fives) } else { over(top, bottom) * fives };
        value.scaled(2f64.powi(tens)).scaled(sign.into())
    }

    pub(super) fn quotient<T: Number>(&self) -> Result<T> {
        if let Some((numerator, denominator)) = self.to_fraction() {
            // Reduced, so that 0.5 has a residue modulo 5.
            let (mut common, mut rest) = (denominator, numerator.unsigned_abs());
            while rest != 0 {
                (common, rest) = (rest, common % rest);
            }
            return T::ratio(
                i128::from(numerator) / i128::from(common),
                (denominator / common).into(),
            );
        }
        let (sign, numerator, denominator) = self.long_parts();
        let exactly = |natural: Natural| natural.leading::<T>(usize::MAX).0;
        Ok(T::whole(sign.into()) * exactly(numerator) * exactly(denominator).inverse()?)
    }

    #[cfg(feature = "exact")]
    pub(crate) fn to_exact(&self) -> crate::exact::BigRational {
        use crate::exact::{fraction, BigInt};
        if let Some((numerator, denominator)) = self.to_fraction() {
            return fraction(numerator.into(), denominator.into());
        }
        let (sign, numerator, denominator) = self.long_parts();
        let big = |natural: Natural| natural.to_string().parse::<BigInt>().unwrap_or_default();
        fraction(big(numerator) * sign, big(denominator))
    }

    fn long_parts(&self) -> (i8, Natural, Natural) {
        match self.0.clone() {
            Parts::Short(n, d) => {
                (n.signum() as i8, Natural::from_u64(n.unsigned_abs()), Natural::from_u64(d.get()))
            }
            Parts::Long(parts) => *parts,
        }
    }

    #[cold]
    fn long_cmp(&self, other: &Real) -> Ordering {
        let ((sign, a, b), (other_sign, c, d)) = (self.long_parts(), other.long_parts());
        let by_size = a.times(&d).compare(&c.times(&b));
        sign.cmp(&other_sign).then(if sign < 0 { by_size.reverse() } else { by_size })
    }

    #[inline]
    pub(crate) fn from_written(written: &Written) -> Real {
        let (up, down) = (written.exponent.max(0) as u32, (-written.exponent).max(0) as u32);
        let push = |sum: i64, &d: &u8| sum.checked_mul(10)?.checked_add((d - b'0').into());
        let scaled = |value: Option<i64>, zeros| value?.checked_mul(10i64.checked_pow(zeros)?);
        let (top, bottom) =
            (written.top().try_fold(0, push), written.bottom.iter().try_fold(0, push));
        match (scaled(top, up), scaled(bottom, down)) {
            (Some(n), Some(d)) => Real::fraction(n * i64::from(written.sign), d as u64),
            _ if top == Some(0) => Real::fraction(0, 1),
            _ => Real(Parts::Long(Box::new((
                written.sign,
                Natural::from_digits(written.top().copied().collect(), up),
                Natural::from_digits(written.bottom.to_vec(), down),
            )))),
        }
    }
}

impl FromStr for Real {
    type Err = Error;

    fn from_str(text: &str) -> Result<Real> {
        Ok(Real::from_written(&Written::parse(text.as_bytes()).map_err(Error::invalid)?))
    }
}

impl Ord for Real {
    #[inline]
    fn cmp(&self, other: &Real) -> Ordering {
        if let (Some((a, b)), Some((c, d))) = (self.to_fraction(), other.to_fraction()) {
            let scaled = |top: i64, bottom: u64| i128::from(top) * i128::from(bottom);
            return if b == d { a.cmp(&c) } else { scaled(a, d).cmp(&scaled(c, b)) };
        }
        self.long_cmp(other)
    }
}

impl PartialOrd for Real {
    #[inline]
    fn partial_cmp(&self, other: &Real) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Real {
    #[inline]
    fn eq(&self, other: &Real) -> bool {
        self.cmp(other) == Ordering::Equal
    }
}

impl Eq for Real {}

/// A plain decimal if the denominator is a power of ten, and a fraction otherwise.
impl fmt::Display for Real {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (sign, numerator, denominator) = self.long_parts();
        let (top, bottom) = (numerator.to_string(), denominator.to_string());
        let sign = if sign < 0 { "-" } else { "" };
        if bottom.trim_end_matches('0') != "1" {
            return write!(formatter, "{sign}{top}/{bottom}");
        }
        let padded = format!("{top:0>width$}", width = bottom.len());
        let (units, decimals) = padded.split_at(padded.len() + 1 - bottom.len());
        write!(formatter, "{sign}{units}{}{decimals}", if decimals.is_empty() { "" } else { "." })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn real(text: &str) -> Real {
        text.parse().unwrap()
    }

    #[test]
    fn every_spelling_of_a_half_is_equal() {
        let long = format!("0.5{}", "0".repeat(39));
        for text in [".5", "0.5", "+5e-1", "5E-1", "1/2", "50%", "0.05e+1", "5e1%", &long] {
            assert_eq!(real(text), Real::fraction(1, 2), "{text}");
            assert_eq!(real(text).to_f64(), 0.5);
        }
    }

    #[test]
    fn malformed_and_oversized_numbers_are_refused() {
        let long = "1".repeat(41);
        let bad =
            ["", ".", "-", "e5", "1e", "1/", "/2", "1/0", "0,5", "nan", "inf", "1e301", "0x1"];
        for text in bad.into_iter().chain(["1e-301", "1e99999999999", "1/2%", "--1", &long]) {
            assert!(text.parse::<Real>().is_err(), "{text}");
        }
    }

    #[test]
    fn whole_numbers_are_recognised_in_any_spelling() {
        assert_eq!(real("999999999999999999.000000").to_whole(), Some(999_999_999_999_999_999));
        assert_eq!(real("-2.5e3").to_whole(), Some(-2500));
        assert_eq!(real("0e300").to_whole(), Some(0));
        for text in ["999999999999999999.000000000000000000001", "1e19", "1e300", "1e-300", ".5"] {
            assert_eq!(real(text).to_whole(), None, "{text}");
        }
    }

    #[test]
    fn floats_and_order_match_the_standard_parser() {
        let mut rng = fastrand::Rng::with_seed(3);
        let mut previous = (Real::fraction(0, 1), 0.0);
        for _ in 0..3000 {
            let digits: String = (0..rng.usize(1..=40)).map(|_| rng.digit(10)).collect();
            let text = format!("{}{digits}e{}", ["", "-"][rng.usize(..2)], rng.i32(-300..=300));
            let (value, float) = (real(&text), text.parse::<f64>().unwrap());
            assert!(
                value.to_f64() == float || (value.to_f64() / float - 1.0).abs() < 3e-16,
                "{text}"
            );
            if float != previous.1 {
                assert_eq!(value < previous.0, float < previous.1, "{text}");
            }
            assert_eq!(value.to_string().parse::<f64>(), Ok(float));
            previous = (value, float);
        }
    }
}
