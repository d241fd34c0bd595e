//! The general model: the chance of a run, and the mean wait for one.

pub use super::solution::Streak;

use super::{series, variants};
use crate::variant::{rebuilt, within_limit};
use prob_core::exact::{fraction, to_scientific, BigInt, BigRational};
use prob_core::{DynMod, Error, Number, Real, Result, Scientific};

const MOST_EXACT_BITS: f64 = 400_000.0;

fn checked_chance(chance: &Real, run: u64) -> Result<BigRational> {
    if run == 0 || !(Real::fraction(0, 1)..=Real::fraction(1, 1)).contains(chance) {
        return Err(Error::invalid("a run is at least 1 long, and a chance is from 0 to 1"));
    }
    within_limit("the length of the run", run as f64, 1e12)?;
    BigRational::from_real(chance)
}

/// The chance of the run within the trials, to 12 significant digits.
pub fn chance(streak: &Streak) -> Result<f64> {
    checked_chance(&streak.chance, streak.run)?;
    series::chance(streak)
}

/// The size of the exact chance's denominator.
pub(super) fn exact_bits(streak: &Streak) -> f64 {
    let bits = BigRational::from_real(&streak.chance).map_or(0, |chance| chance.denom().bits());
    if streak.trials < streak.run {
        return 0.0;
    }
    bits as f64 * streak.trials as f64
}

/// The exact chance, from a variant's residues.
pub(super) fn exact_by(
    streak: &Streak,
    residue: fn(&Streak) -> Result<DynMod>,
) -> Result<BigRational> {
    let chance = checked_chance(&streak.chance, streak.run)?;
    if streak.trials < streak.run {
        return Ok(BigRational::zero());
    }
    within_limit("the exact answer's size in bits", exact_bits(streak), MOST_EXACT_BITS)?;
    rebuilt(&chance.denom().magnitude().pow(streak.trials as u32), || residue(streak))
}

pub fn exact_chance(streak: &Streak) -> Result<BigRational> {
    exact_by(streak, variants::linear_dp)
}

/// The chance modulo the current prime, for any number of trials.
pub fn modular_chance(streak: &Streak) -> Result<DynMod> {
    checked_chance(&streak.chance, streak.run)?;
    within_limit("the length of the run in residues", streak.run as f64, 2e5)?;
    variants::bostan_mori(streak)
}

/// The mean number of trials until the run, 1/q + … + 1/qⁿ, or `None` if it never comes.
pub fn exact_mean(chance: &Real, run: u64) -> Result<Option<BigRational>> {
    let chance = checked_chance(chance, run)?;
    let (hits, all) = (chance.numer(), chance.denom());
    if chance.is_integer() {
        return Ok((hits == all).then(|| BigRational::whole(run.into())));
    }
    let bits = all.bits() as f64 * run as f64;
    within_limit("the exact mean's size in bits", bits, MOST_EXACT_BITS)?;
    let (run_hits, run_all) = (hits.pow(run as u32), all.pow(run as u32));
    Ok(Some(fraction((run_all - &run_hits) * all, run_hits * (all - hits))))
}

/// The mean modulo the current prime, for any length of run.
pub fn modular_mean(chance: &Real, run: u64) -> Result<Option<DynMod>> {
    let chance = checked_chance(chance, run)?;
    if chance == BigRational::zero() {
        return Ok(None);
    }
    // Doubling the sum never divides by 1 − q.
    let wait = prob_core::exact::to_residue(&chance.recip())?;
    let mut sum = DynMod::zero();
    for bit in (0..=run.ilog2()).rev() {
        sum *= DynMod::one() + wait.power(run >> bit >> 1);
        if run >> bit & 1 == 1 {
            sum = (sum + DynMod::one()) * wait;
        }
    }
    Ok(Some(sum))
}

/// The mean to 15 significant digits, however far past the range of `f64`.
pub fn mean(chance: &Real, run: u64) -> Result<Option<Scientific>> {
    // Enough for 1/qⁿ − 1 to keep its digits when q is 1 − 10⁻⁴².
    const DIGITS: u32 = 90;
    let exact = checked_chance(chance, run)?;
    if exact.is_integer() {
        return Ok(exact_mean(chance, run)?.as_ref().map(to_scientific));
    }
    let unit = BigInt::from(10).pow(DIGITS);
    // 1/qⁿ is power/unit × 10^tens.
    let (mut power, mut tens) = (unit.clone(), 0);
    for bit in (0..=run.ilog2()).rev() {
        (power, tens) = (&power * &power / &unit, 2 * tens);
        if run >> bit & 1 == 1 {
            power = power * exact.denom() / exact.numer();
        }
        while power.bits() > 2 * unit.bits() {
            (power, tens) = (power / 10, tens + 1);
        }
    }
    // Once tens is positive, the power is too large for the 1 to matter.
    let mean =
        to_scientific(&(BigRational::new(power - &unit, unit) / (BigRational::one() - exact)));
    Ok(Some(Scientific::new(mean.mantissa(), mean.exponent() + tens)))
}
