//! Whether floats can vouch for the digits that they round to.

use crate::value::{Value, Values};
use crate::{Answer, ErrorBound, Key};
use prob_core::judge::Notation;
use prob_core::{Scientific, Wide};

/// A float below 10⁻³⁰⁰ may have become 0, which vouches for no more decimals than this.
const MOST_DECIMALS: u32 = 290;
/// The roundings in scaling a float to its last decimal, here and in the writer.
const SCALING_ERROR: f64 = 2.0 * f64::EPSILON;

#[derive(Clone, Copy)]
pub(crate) struct Rounding {
    pub(crate) decimals: u32,
    /// Whether the decimals count from the first digit that is not zero.
    is_exponential: bool,
    /// 10 to the number of decimals.
    scale: f64,
}

impl Rounding {
    /// `None` for a notation that does not round.
    pub(crate) fn to(notation: Notation) -> Option<Rounding> {
        let (Notation::Fixed(decimals) | Notation::Exponential(decimals)) = notation else {
            return None;
        };
        let scale = Wide::power_of_ten(decimals.min(MOST_DECIMALS).into()).narrow();
        Some(Rounding { decimals, is_exponential: notation != Notation::Fixed(decimals), scale })
    }

    pub(crate) fn is_hopeless_for_floats(self) -> bool {
        self.decimals > MOST_DECIMALS
    }

    /// The name of the first part of the answer with a float that could round either way.
    #[inline]
    pub(crate) fn doubtful_part(self, answer: &Answer) -> Option<&'static str> {
        for (key, value) in &answer.summary {
            let Some(Value::Float(size)) = value else { continue };
            let mut error = answer.error;
            // A mean near zero may be the difference of terms as large as the spread.
            if *key == Key::Mean {
                let variance = answer.get(Key::Variance).and_then(Value::size);
                error.absolute =
                    error.at(variance.map_or(0.0, |variance| variance.narrow().sqrt()));
            }
            if !self.is_sure_of_wide(*size, error) {
                return Some(key.name());
            }
        }
        let is_doubtful = |(_, values): &(_, &Values)| !self.is_sure_of_all(values, answer.error);
        answer.columns().find(is_doubtful).map(|(name, _)| name)
    }

    #[inline]
    fn is_sure_of_all(self, values: &Values, error: ErrorBound) -> bool {
        match values {
            Values::Floats(chances) => chances.iter().all(|&c| self.is_sure_of_float(c, error)),
            Values::Wide(chances) => chances.iter().all(|&c| self.is_sure_of_wide(c, error)),
            Values::Scientific(chances) => {
                chances.iter().all(|&c| self.is_sure_of_digits(c, error))
            }
            Values::ShortFractions(_) | Values::Fractions(_) | Values::Residues(_) => true,
        }
    }

    #[inline]
    pub(crate) fn is_sure_of_float(self, value: f64, error: ErrorBound) -> bool {
        if self.is_exponential {
            return self.is_sure_of_wide(Wide::new(value), error);
        }
        self.is_sure(value, error)
    }

    #[inline]
    fn is_sure_of_wide(self, value: Wide, error: ErrorBound) -> bool {
        if self.is_exponential {
            self.is_sure_of_digits(value.to_scientific(), error)
        } else {
            self.is_sure(value.narrow(), error)
        }
    }

    #[inline]
    fn is_sure_of_digits(self, value: Scientific, error: ErrorBound) -> bool {
        if !self.is_exponential {
            return self.is_sure(value.to_f64(), error);
        }
        let absolute = if error.absolute == 0.0 {
            0.0
        } else {
            Scientific::new(error.absolute, -value.exponent()).to_f64()
        };
        self.is_sure(value.mantissa(), ErrorBound { absolute, ..error })
    }

    /// Whether every number within `error` of the value has the same decimals.
    #[inline]
    fn is_sure(self, value: f64, error: ErrorBound) -> bool {
        let units = value.abs() * self.scale;
        let doubt = error.at(value.abs()) * self.scale + SCALING_ERROR * units;
        let from_tie = (units - units as i64 as f64 - 0.5).abs();
        from_tie.min(0.5) > doubt && !self.is_hopeless_for_floats()
    }
}
