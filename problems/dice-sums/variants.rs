//! The other ways to the same table.

use super::solution::SIDES;
use itertools::Itertools;
use prob_core::exact::{fraction, BigInt, BigRational};
use prob_core::{convolve, fair_dice, Number, Result};

pub fn exact_recurrence(dice: u32) -> Result<Vec<BigRational>> {
    let throws = BigInt::from(SIDES).pow(dice);
    let counts = fair_dice::counts(dice, SIDES)?;
    Ok(counts.into_iter().map(|count| fraction(count.into(), throws.clone())).collect())
}

pub fn enumerate<T: Number>(dice: u32) -> Result<Vec<T>> {
    let mut counts = vec![0; (dice * (SIDES - 1) + 1) as usize];
    for faces in (0..dice).map(|_| 0..SIDES as usize).multi_cartesian_product() {
        counts[faces.iter().sum::<usize>()] += 1;
    }
    counts.into_iter().map(|count| T::ratio(count, SIDES.pow(dice).into())).collect()
}

pub fn rolling_dp<T: Number>(dice: u32) -> Result<Vec<T>> {
    let face_chance = T::ratio(1, SIDES.into())?;
    let mut chances = vec![T::one()];
    for _ in 0..dice {
        let mut next = vec![T::zero(); chances.len() + SIDES as usize - 1];
        for face in 0..SIDES as usize {
            T::add_scaled(&mut next[face..], &chances, &face_chance);
        }
        chances = next;
    }
    Ok(chances)
}

pub fn convolution<T: Number>(dice: u32) -> Result<Vec<T>> {
    let one_die = vec![T::ratio(1, SIDES.into())?; SIDES as usize];
    let mut chances = vec![T::one()];
    for bit in (0..=dice.ilog2()).rev() {
        chances = convolve(&chances, &chances);
        if dice >> bit & 1 == 1 {
            chances = convolve(&chances, &one_die);
        }
    }
    Ok(chances)
}
