//! The area under a line as a signed sum of squared ramps over the rectangle's corners.
//!
//! The terms cancel on narrow windows far from zero, so they are summed in whole numbers.

use super::meeting::Meeting;
use prob_core::{Error, Number, Result};
use std::convert::TryFrom;
use std::ops::{Add, Mul, Sub};

/// The chance to meet as a numerator and a denominator, from [`Meeting::numbers`] in a common unit.
#[inline]
pub fn odds<T>([t1, t2, s1, s2, first_wait, second_wait]: [T; 6]) -> (T, T)
where
    T: Clone + Ord + From<u8> + Add<Output = T> + Sub<Output = T> + Mul<Output = T>,
{
    let (first, second) = (t2 - t1.clone(), s2 - s1.clone());
    // With both windows moved to start at 0, they meet iff early ≤ y − x ≤ late.
    let late = t1.clone() - s1.clone() + first_wait;
    let early = t1 - s1 - second_wait;
    let zero = T::from(0);
    let ramp = |z: T| z.max(zero.clone());
    // Integrates once more over a window: the difference of a primitive between its ends.
    let between_ends =
        |primitive: &dyn Fn(T) -> T, z: T| primitive(z.clone() + first.clone()) - primitive(z);
    match (first > zero, second > zero) {
        (true, true) => {
            let square = |z: T| ramp(z.clone()) * ramp(z);
            let strip = |z: T| square(z.clone()) - square(z - second.clone());
            let twice_area = between_ends(&strip, late) - between_ends(&strip, early);
            (twice_area, T::from(2) * first * second)
        }
        (true, false) => (between_ends(&ramp, late) - between_ends(&ramp, early), first),
        (false, true) => (ramp(late).min(second.clone()) - ramp(early).min(second.clone()), second),
        (false, false) => (T::from(u8::from(early <= zero && zero <= late)), T::from(1)),
    }
}

/// The chance in floats, if the numbers fit machine words in a common unit.
#[inline]
pub fn chance(meeting: &Meeting) -> Result<f64> {
    let refusal = || Error::limit("numbers this long need big integers");
    let numbers = if_whole(meeting).or_else(|| in_common_unit(meeting)).ok_or_else(refusal)?;
    // No square may overflow, and no ramp is more than five times the largest number.
    let (favourable, all) = match numbers.iter().fold(0, |bits, n| bits | n.unsigned_abs()) {
        bits if bits < 1 << 28 => {
            let (favourable, all) = odds(numbers);
            (favourable.into(), all.into())
        }
        bits if bits < 1 << 60 => odds(numbers.map(i128::from)),
        _ => return Err(refusal()),
    };
    Ok(f64::whole(favourable) / f64::whole(all))
}

#[inline]
fn if_whole(meeting: &Meeting) -> Option<[i64; 6]> {
    let mut wholes = [0; 6];
    for (whole, number) in wholes.iter_mut().zip(meeting.numbers()) {
        *whole = number.to_fraction().filter(|fraction| fraction.1 == 1)?.0;
    }
    Some(wholes)
}

fn in_common_unit(meeting: &Meeting) -> Option<[i64; 6]> {
    let mut fractions = [(0, 1); 6];
    let mut unit = 1u64;
    for (fraction, number) in fractions.iter_mut().zip(meeting.numbers()) {
        *fraction = number.to_fraction()?;
        if fraction.1 != 1 && unit % fraction.1 != 0 {
            unit = if fraction.1 % unit == 0 { fraction.1 } else { unit.checked_mul(fraction.1)? };
        }
    }
    let mut scaled = [0; 6];
    for (value, (top, bottom)) in scaled.iter_mut().zip(fractions) {
        let factor = if bottom == unit { 1 } else { i64::try_from(unit / bottom).ok()? };
        *value = top.checked_mul(factor)?;
    }
    Some(scaled)
}
