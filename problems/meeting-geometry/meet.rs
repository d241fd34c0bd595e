//! The general model: each person has a wait of their own, and numbers have any length.

pub use super::solution::Meeting;

use super::ramp_formula;
use num_integer::Integer;
use prob_core::exact::{fraction, BigInt, BigRational};
use prob_core::{Error, Number, Real, Result};

/// [`Meeting::numbers`] as whole multiples of one unit.
pub(super) fn in_common_unit(meeting: &Meeting) -> Result<[BigInt; 6]> {
    let mut values = [(); 6].map(|()| BigRational::zero());
    for (value, number) in values.iter_mut().zip(meeting.numbers()) {
        *value = BigRational::from_real(number)?;
    }
    let unit = values.iter().fold(BigInt::from(1), |unit, value| unit.lcm(value.denom()));
    Ok(values.map(|value| value.numer() * &unit / value.denom()))
}

/// The chance to meet. It is always cheap, so round it for a float.
pub fn exact_chance(meeting: &Meeting) -> Result<BigRational> {
    if meeting.windows.iter().any(|[start, end]| end < start) {
        return Err(Error::invalid("a window cannot end before it starts"));
    }
    if meeting.waits.iter().any(|wait| *wait < Real::fraction(0, 1)) {
        return Err(Error::invalid("a wait cannot be negative"));
    }
    let (favourable, all) = ramp_formula::odds(in_common_unit(meeting)?);
    Ok(fraction(favourable, all))
}
