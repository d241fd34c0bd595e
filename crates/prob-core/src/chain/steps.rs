//! Where a chain is after a given number of steps.

use super::absorb::complete_likeliest;
use super::components::StateLayout;
use super::{product_cost, Chain, Work};
use crate::{Matrix, Number, Result};

/// Floats are squared times 2⁴⁰⁰: over 10¹⁸ steps, a chance far below 10⁻³⁰⁸ adds up.
const HEADROOM: f64 = 2.582_249_878_086_908_6e120;

impl<T: Number> Chain<T> {
    /// The chance of being in each state after `steps` steps.
    ///
    /// Takes O(steps × moves) or O(states³ log steps), whichever is less. Floats are rescaled to
    /// sum to 1 after each squaring, which keeps 9 significant digits at any number of steps. Fails
    /// with [`Limit`] past 6·10⁹ operations, or for fractions 4·10⁹ operations on words.
    ///
    /// ```
    /// let weather = |&wet: &bool| vec![(wet, 0.75), (!wet, 0.25)];
    /// let (chain, _) = prob_core::Chain::explore(true, weather)?;
    /// assert_eq!(chain.after(2)?, [0.625, 0.375]);
    /// assert_eq!(chain.after(1_000_000_000_000_000_000)?, [0.5, 0.5]);
    /// # Ok::<(), prob_core::Error>(())
    /// ```
    ///
    /// [`Limit`]: crate::ErrorKind::Limit
    pub fn after(&self, steps: u64) -> Result<Vec<T>> {
        let steps = self.longest_walk().map_or(steps, |longest| steps.min(longest));
        #[cfg(feature = "exact")]
        if let Some(exact) = self.if_exact(|chain| chain.exact_after(steps)) {
            return exact;
        }
        let squarings = f64::from(u64::BITS - steps.leading_zeros()) + 1.0;
        let squaring = squarings * (self.size() as f64 + 10.0).powi(3) * product_cost::<T>();
        let stepping = self.stepping_cost(steps);
        Work::default().spend(squaring.min(stepping))?;
        let mut chances =
            if stepping <= squaring { self.step_by_step(steps) } else { self.by_squaring(steps)? };
        complete_likeliest(&mut chances);
        Ok(chances)
    }

    /// The most steps before absorption, if no state can be met twice.
    fn longest_walk(&self) -> Option<u64> {
        let (layout, mut depths) = (StateLayout::of(self), vec![0; self.size()]);
        for place in 0..self.size() {
            for (target, _) in layout.moves_from(self, place) {
                if target <= place {
                    return None;
                }
                depths[target] = depths[target].max(depths[place] + 1);
            }
        }
        depths.into_iter().max()
    }

    /// How many states are within 0, 1, 2, … steps of the start. They are the first so many.
    fn reaches(&self) -> impl Iterator<Item = usize> + '_ {
        let next = move |&(old, reach): &(usize, usize)| {
            let ends = (old..reach).filter_map(|state| self.moves_from(state).last());
            Some((reach, ends.fold(reach, |most, last| most.max(last.0 as usize + 1))))
        };
        std::iter::successors(Some((0, 1)), next).map(|(_, reach)| reach)
    }

    fn stepping_cost(&self, steps: u64) -> f64 {
        let step_cost = |reach: usize| (self.starts[reach] + reach) as f64;
        let growing = steps.min(self.size() as u64);
        let early: f64 = self.reaches().take(growing as usize).map(step_cost).sum();
        (early + (steps - growing) as f64 * step_cost(self.size())) * (1.0 + product_cost::<T>())
    }

    fn step_by_step(&self, steps: u64) -> Vec<T> {
        let (mut chances, mut next) = (vec![T::zero(); self.size()], vec![T::zero(); self.size()]);
        chances[0] = T::one();
        for (_, reach) in (0..steps).zip(self.reaches()) {
            for (state, chance) in chances[..reach].iter_mut().enumerate() {
                let (chance, moves) =
                    (std::mem::replace(chance, T::zero()), self.moves_from(state));
                for (target, onward) in moves {
                    next[*target as usize] += chance.clone() * onward.clone();
                }
                if moves.is_empty() {
                    next[state] += chance;
                }
            }
            std::mem::swap(&mut chances, &mut next);
        }
        chances
    }

    pub(super) fn by_squaring(&self, mut steps: u64) -> Result<Vec<T>> {
        let (size, one) = (self.size(), T::one().rescaled(HEADROOM));
        let (mut chances, mut matrix) = (Matrix::zeros(1, size), Matrix::zeros(size, size));
        chances[(0, 0)] = one.clone();
        for state in 0..size {
            if self.moves_from(state).is_empty() {
                matrix[(state, state)] = one.clone();
            }
            for (target, chance) in self.moves_from(state) {
                matrix[(state, *target as usize)] = chance.clone().rescaled(HEADROOM);
            }
        }
        while steps > 0 {
            if steps % 2 == 1 {
                chances = stochastic_product(&chances, &matrix)?;
            }
            steps /= 2;
            if steps > 0 {
                matrix = stochastic_product(&matrix, &matrix)?;
            }
        }
        Ok(chances.row(0).iter().map(|chance| chance.clone().rescaled(1.0 / HEADROOM)).collect())
    }
}

/// Each row of floats is made to sum to `HEADROOM` again: left alone, a sum's error would double
/// with every squaring.
fn stochastic_product<T: Number>(left: &Matrix<T>, right: &Matrix<T>) -> Result<Matrix<T>> {
    let mut product = left.product(right)?;
    for row in (0..product.rows()).filter(|_| T::IS_FLOAT) {
        let entries = product.row_mut(row);
        let sum = entries.iter().fold(T::zero(), |sum, entry| sum + entry.clone());
        let scale = sum.rescaled(1.0 / HEADROOM).inverse()?;
        entries.iter_mut().for_each(|entry| *entry *= scale.clone());
    }
    Ok(product)
}
