//! The variants built on u(m), the chance of no run within m draws: u(m) = 1 below n,
//! u(n) = 1 − qⁿ, and from there u(m) = u(m−1) − (1−q)qⁿ · u(m−n−1).

use super::solution::Streak;
use prob_core::{series_coefficient, Matrix, Number, Result};

pub fn linear_dp<T: Number>(streak: &Streak) -> Result<T> {
    let Some(later_draws) = streak.trials.checked_sub(streak.run) else { return Ok(T::zero()) };
    let success = T::from_real(&streak.chance)?;
    let opening_run = success.power(streak.run);
    let fresh_run = (T::one() - success) * opening_run.clone();
    let mut no_run = T::one() - opening_run;
    // The last n + 1 values of u, as a ring.
    let mut recent = vec![T::one(); streak.run as usize];
    recent.push(no_run.clone());
    for oldest in (0..recent.len()).cycle().take(later_draws as usize) {
        no_run -= fresh_run.clone() * recent[oldest].clone();
        recent[oldest] = no_run.clone();
    }
    Ok(T::one() - no_run)
}

/// The generating function of u is (1 − qⁿxⁿ) / (1 − x + (1−q)qⁿxⁿ⁺¹).
pub fn bostan_mori<T: Number>(streak: &Streak) -> Result<T> {
    if streak.trials < streak.run {
        return Ok(T::zero());
    }
    let (success, run) = (T::from_real(&streak.chance)?, streak.run as usize);
    let opening_run = success.power(streak.run);
    let (mut numerator, mut denominator) = (vec![T::zero(); run + 1], vec![T::zero(); run + 2]);
    (numerator[0], numerator[run]) = (T::one(), -opening_run.clone());
    (denominator[0], denominator[1]) = (T::one(), -T::one());
    denominator[run + 1] = (T::one() - success) * opening_run;
    Ok(T::one() - series_coefficient(&numerator, &denominator, streak.trials)?)
}

/// The state is the length of the current run, and a full run stays.
pub fn matrix_power<T: Number>(streak: &Streak) -> Result<T> {
    let (success, run) = (T::from_real(&streak.chance)?, streak.run as usize);
    let one_draw = Matrix::from_fn(run + 1, run + 1, |from, to| match to {
        _ if from == run => T::whole((to == run).into()),
        0 => T::one() - success.clone(),
        _ if to == from + 1 => success.clone(),
        _ => T::zero(),
    });
    Ok(one_draw.power(streak.trials)?[(0, run)].clone())
}
