//! The slower variants, for any number of colours.

use itertools::Itertools;
use prob_core::{Number, Result};

/// Given the colours that are left, the last ball is each one's in proportion to its count.
pub fn orderings<T: Number>(counts: &[u64]) -> Result<Vec<T>> {
    let mut chances = vec![T::zero(); counts.len()];
    for order in (0..counts.len()).permutations(counts.len()) {
        let (mut chance, mut balls) = (T::one(), 0);
        for count in order.iter().map(|&colour| i128::from(counts[colour])) {
            balls += count;
            chance *= T::ratio(count, balls)?;
        }
        chances[order[0]] += chance;
    }
    Ok(chances)
}

/// The chance to pass through each list of balls drawn, numbered in mixed radix.
pub fn state_dp<T: Number>(counts: &[u64]) -> Result<Vec<T>> {
    let inverses: Vec<T> =
        (1..=counts.iter().sum()).map(|balls: u64| T::ratio(1, balls.into())).try_collect()?;
    let mut reached = vec![T::zero(); counts.iter().product::<u64>() as usize];
    reached[0] = T::one();
    let mut chances = vec![T::zero(); counts.len()];
    let mut left = counts.to_vec();
    for state in 0..reached.len() {
        let share =
            reached[state].clone() * inverses[left.iter().sum::<u64>() as usize - 1].clone();
        let mut stride = 1;
        for (colour, &balls) in left.iter().enumerate() {
            let next = if balls == 1 { &mut chances[colour] } else { &mut reached[state + stride] };
            *next += share.clone() * T::whole(balls.into());
            stride *= counts[colour] as usize;
        }
        if let Some(colour) = left.iter().position(|&balls| balls > 1) {
            left[colour] -= 1;
            left[..colour].copy_from_slice(&counts[..colour]);
        }
    }
    Ok(chances)
}
