//! Whether two people who come at random times meet.

mod meeting;
#[doc(hidden)]
pub mod ramp_formula;

pub use meeting::Meeting;

use crate::{Answer, Forecast, Method, Question, Variant};
use num_integer::Integer;
use prob_core::exact::{fraction, BigInt, BigRational};
use prob_core::{Error, Number, Real, Result};

/// Two conversions of whole numbers, and a division.
const FLOAT_ERROR: f64 = 2.0 * f64::EPSILON;

/// A signed sum of squared ramps over the corners.
pub const RAMP_FORMULA: Variant<Meeting> = Variant {
    name: "ramp-formula",
    summary: "a signed sum of squared ramps over the corners, O(1)",
    methods: &RAMP_FORMULA_METHODS,
};

static RAMP_FORMULA_METHODS: [Method<Meeting>; 2] = [
    Method::float(
        |_| Ok(Forecast::INSTANT.relative_error(FLOAT_ERROR)),
        |meeting| ramp_formula::chance(meeting).map(Answer::probability),
    )
    .instant(FLOAT_ERROR),
    Method::exact(
        |_| Ok(Forecast::INSTANT),
        |meeting| {
            let (favourable, all) = ramp_formula::odds(in_common_unit(meeting)?);
            Ok(Answer::probability(fraction(favourable, all)))
        },
    ),
];

impl Question for Meeting {
    const VARIANTS: &'static [&'static Variant<Self>] = &[&RAMP_FORMULA];

    #[inline]
    fn check(&self) -> Result<()> {
        if self.windows.iter().any(|[start, end]| end < start) {
            return Err(Error::invalid("a window cannot end before it starts"));
        }
        if self.waits.iter().any(|wait| *wait < Real::fraction(0, 1)) {
            return Err(Error::invalid("a wait cannot be negative"));
        }
        Ok(())
    }
}

/// [`Meeting::numbers`] as whole multiples of one unit.
#[doc(hidden)]
pub fn in_common_unit(meeting: &Meeting) -> Result<[BigInt; 6]> {
    let mut values = [(); 6].map(|()| BigRational::zero());
    for (value, number) in values.iter_mut().zip(meeting.numbers()) {
        *value = BigRational::from_real(number)?;
    }
    let unit = values.iter().fold(BigInt::from(1), |unit, value| unit.lcm(value.denom()));
    Ok(values.map(|value| value.numer() * &unit / value.denom()))
}
