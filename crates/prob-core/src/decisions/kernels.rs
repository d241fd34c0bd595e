//! How each number type compares options and finds best play.

use super::game::{Game, Verdict};
use super::precision;
use super::solve::NO_ORDER;
use crate::{DoubleDouble, Error, Modulus, Number, Residue, Result, Wide};

pub trait GameKernels: Sized {
    /// The relative difference below which two options may be equal but for rounding.
    const TIE_TOLERANCE: f64 = 0.0;

    /// Whether this is the greater of two fractions. Floats are compared with a tolerance instead.
    fn is_above(&self, _other: &Self) -> bool {
        false
    }

    /// `sum`, plus each term's weight times its value.
    #[inline]
    fn add_weighted<'a>(
        sum: Wide<Self>,
        terms: impl Iterator<Item = (&'a Self, &'a Wide<Self>)>,
    ) -> Wide<Self>
    where
        Self: Number,
    {
        terms.fold(sum, |sum, (weight, value)| sum + Wide::new(weight.clone()) * value.clone())
    }

    /// Best play in one component of a game.
    fn settle_game(_game: &Game<Self>) -> Result<Verdict<Self>> {
        Err(Error::invalid(NO_ORDER))
    }
}

impl<M: Modulus> GameKernels for Residue<M> {}
impl<T: Number> GameKernels for Wide<T> {}

impl GameKernels for f64 {
    const TIE_TOLERANCE: f64 = 32.0 * f64::EPSILON;

    /// Terms of ordinary size need no exponent, and their products cannot underflow.
    #[inline]
    fn add_weighted<'a>(
        mut sum: Wide,
        terms: impl Iterator<Item = (&'a f64, &'a Wide<f64>)>,
    ) -> Wide {
        let mut ordinary = 0.0;
        for (&weight, &value) in terms {
            if value.steps() == 0 && weight > 1e-200 {
                ordinary += weight * value.narrow();
            } else {
                sum += Wide::new(weight) * value;
            }
        }
        sum + Wide::new(ordinary)
    }

    fn settle_game(game: &Game<Self>) -> Result<Verdict<Self>> {
        precision::settle_floats(game)
    }
}

impl GameKernels for DoubleDouble {
    const TIE_TOLERANCE: f64 = 256.0 * f64::EPSILON * f64::EPSILON;

    fn settle_game(game: &Game<Self>) -> Result<Verdict<Self>> {
        precision::settle_double_doubles(game)
    }
}

#[cfg(feature = "exact")]
impl GameKernels for crate::exact::BigRational {
    fn is_above(&self, other: &Self) -> bool {
        if self.denom() == other.denom() {
            return self.numer() > other.numer();
        }
        self.numer() * other.denom() > other.numer() * self.denom()
    }

    fn add_weighted<'a>(
        sum: Wide<Self>,
        terms: impl Iterator<Item = (&'a Self, &'a Wide<Self>)>,
    ) -> Wide<Self> {
        precision::fractions::add_weighted(sum, terms)
    }

    fn settle_game(game: &Game<Self>) -> Result<Verdict<Self>> {
        precision::fractions::settle(game)
    }
}
