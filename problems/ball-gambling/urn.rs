//! The general model: any number of colours.
//!
//! Run the draws backwards, and a colour of c balls first shows at an Exp(c) time. It ran out first
//! iff it shows last: ∫ c e^(−ct) Π (1 − e^(−c′t)) dt over the other colours c′.

use crate::clocks::log_step;
use crate::variant::within_limit;
use itertools::Itertools;
use prob_core::exact::{sum, BigInt, BigRational};
use prob_core::{Error, Result};
use std::collections::BTreeMap;

fn check(counts: &[u64]) -> Result<()> {
    if counts.is_empty() || counts.contains(&0) {
        return Err(Error::invalid("an urn needs a colour, and every colour needs a ball"));
    }
    within_limit("the number of colours", counts.len() as f64, 2000.0)
}

/// Each colour's chance to run out first, to 12 significant digits.
pub fn chances(counts: &[u64]) -> Result<Vec<f64>> {
    check(counts)?;
    let rates = counts.iter().map(|&count| count as f64).collect_vec();
    let (slowest, fastest) = rates.iter().copied().minmax().into_option().unwrap_or((1.0, 1.0));
    let (start, end, step) = (1e-18 / fastest, 750.0 / slowest, log_step(counts.len() as u64));
    let mut chances = vec![0.0; counts.len()];
    for time in (0..).map(|node| start * (f64::from(node) * step).exp()).take_while(|&t| t < end) {
        let all_shown: f64 = rates.iter().map(|rate| -(-rate * time).exp_m1()).product();
        for (chance, rate) in chances.iter_mut().zip(&rates) {
            *chance += step * rate * time / (rate * time).exp_m1() * all_shown;
        }
    }
    Ok(chances.iter().map(|chance| chance.min(1.0)).collect())
}

/// Expanding the product gives the closed form Σ ±c/(c + s) over the subset sums s of the others.
pub fn exact_chances(counts: &[u64]) -> Result<Vec<BigRational>> {
    check(counts)?;
    check_exact_cost(counts)?;
    let of_count = |&count: &u64| {
        let own = counts.iter().position(|&other| other == count);
        let mut signs = BTreeMap::from([(u128::from(count), BigInt::from(1))]);
        for (_, &other) in counts.iter().enumerate().filter(|(colour, _)| Some(*colour) != own) {
            for (total, sign) in signs.clone() {
                *signs.entry(total + u128::from(other)).or_default() -= sign;
            }
        }
        let term = |(total, sign): (u128, BigInt)| BigRational::new_raw(sign * count, total.into());
        (count, sum(&signs.into_iter().map(term).collect_vec()))
    };
    let by_count: BTreeMap<u64, BigRational> = counts.iter().unique().map(of_count).collect();
    Ok(counts.iter().map(|count| by_count[count].clone()).collect())
}

fn check_exact_cost(counts: &[u64]) -> Result<()> {
    let total: f64 = counts.iter().map(|&count| count as f64).sum();
    let repeats = counts.iter().counts();
    let terms = repeats.values().map(|&times| times as f64 + 1.0).product::<f64>().min(total);
    // Reducing the sum is quadratic in its words; listing the terms takes a pass for each colour.
    let words = terms * total.log2() / 64.0;
    let steps = repeats.len() as f64 * (words * words + 100.0 * terms * counts.len() as f64);
    within_limit("the estimated number of steps to the exact answer", steps, 3e9)
}
