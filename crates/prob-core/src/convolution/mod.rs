//! Products of polynomials.
//!
//! Floats go by the definition (`direct`), wide floats likewise in `blocks`, and residues by a
//! number-theoretic transform (`modular`, `transform`, `butterflies`) once that is cheaper.
//!
//! Invariant: no float passes through a transform, whose error is absolute and would drown a small tail.

mod blocks;
mod butterflies;
mod direct;
pub(crate) mod kernels;
mod modular;
mod transform;

use crate::budget::Cost;
use crate::{Number, Result};

/// The list whose entry k is the sum of `a[i] * b[k - i]`: empty if either list is.
///
/// For lengths m ≤ n, residues take O(n log m), for any prime and any length. Other types take
/// O(mn): a transform's error is absolute, and would drown the small chances in a tail. For floats
/// of one sign, each entry's relative error is below m · 2⁻⁵², short of underflow.
///
/// ```
/// use prob_core::{convolve, Mod};
///
/// assert_eq!(convolve(&[0.5, 0.5], &[0.5, 0.5]), [0.25, 0.5, 0.25]);
/// let die = [Mod::<1_000_000_007>::new(1); 6];
/// assert_eq!(convolve(&die, &die)[7 - 2].value(), 6);
/// ```
#[inline(never)]
pub fn convolve<T: Number>(a: &[T], b: &[T]) -> Vec<T> {
    let (short, long) = if a.len() < b.len() { (a, b) } else { (b, a) };
    if short.is_empty() {
        return Vec::new();
    }
    let mut sums = vec![T::zero(); a.len() + b.len() - 1];
    T::add_convolution(&mut sums, short, long);
    sums
}

/// [`convolve`], if the budget affords it.
pub(crate) fn convolve_within_budget<T: Number>(a: &[T], b: &[T]) -> Result<Vec<T>> {
    T::cost_of_convolving(a, b).foresee(|| Ok(convolve(a, b)))
}

/// What [`convolve`] costs for lists of these lengths, in floats or residues.
///
/// ```
/// let cost = prob_core::convolution_cost::<f64>(1e6, 1e6);
/// assert!(cost.afford().is_err());
/// ```
pub fn convolution_cost<T: Number>(length: f64, other_length: f64) -> Cost {
    const CALL_NANOSECONDS: f64 = 60.0;
    const PRODUCT_NANOSECONDS: f64 = 0.2;
    /// For each term and level of the three transforms modulo one prime.
    const LEVEL_NANOSECONDS: f64 = 0.8;
    /// Three primes' digits, and two transforms' room, beside the result.
    const TRANSFORM_BYTES: f64 = 40.0;
    let terms = length + other_length;
    let direct = Cost {
        nanoseconds: CALL_NANOSECONDS + terms + length * other_length * PRODUCT_NANOSECONDS,
        bytes: 2.0 * terms * std::mem::size_of::<T>() as f64,
    };
    let Some(prime) = T::prime() else { return direct };
    let size = (terms.min(1e9) as usize).next_power_of_two().max(butterflies::BATCH);
    let primes = if transform::PrimeField::exists(prime, size) { 1.0 } else { 3.0 };
    let levels = primes * terms * (size as f64).log2();
    Cost {
        nanoseconds: direct.nanoseconds.min(levels * LEVEL_NANOSECONDS),
        bytes: terms * TRANSFORM_BYTES,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{for_each_prime, on_every_path, random_residues, small_wholes};
    use crate::{DoubleDouble, DynMod, Mod};

    fn check<T: Number>(a: &[T], b: &[T]) {
        let length = if a.is_empty() || b.is_empty() { 0 } else { a.len() + b.len() - 1 };
        let mut literal = vec![T::zero(); length];
        for (i, x) in a.iter().enumerate() {
            for (j, y) in b.iter().enumerate() {
                literal[i + j] += x.clone() * y.clone();
            }
        }
        assert!(convolve(a, b) == literal, "{} by {} modulo {:?}", a.len(), b.len(), T::prime());
    }

    #[test]
    fn every_small_size_matches_the_definition() {
        let rng = &mut fastrand::Rng::with_seed(11);
        for (m, n) in (0..40).flat_map(|m| (0..70).map(move |n| (m, n))) {
            on_every_path(|| check::<f64>(&small_wholes(rng, m), &small_wholes(rng, n)));
            check::<DoubleDouble>(&small_wholes(rng, m), &small_wholes(rng, n));
            for_each_prime(|| check(&random_residues(rng, m), &random_residues(rng, n)));
        }
    }

    #[test]
    fn transforms_match_the_definition() {
        let rng = &mut fastrand::Rng::with_seed(12);
        let sizes = (40..600).step_by(23).map(|n| (n, n + 1));
        for (m, n) in sizes.chain([(256, 257), (257, 257), (70, 3000), (200, 5000)]) {
            for_each_prime(|| check(&random_residues(rng, m), &random_residues(rng, n)));
            check::<Mod<1_000_000_007>>(&small_wholes(rng, m), &small_wholes(rng, n));
        }
    }

    #[test]
    fn long_floats_match_the_definition() {
        let rng = &mut fastrand::Rng::with_seed(13);
        on_every_path(|| check::<f64>(&small_wholes(rng, 2100), &small_wholes(rng, 2500)));
        check(&[1.0; 9], &[1.0, f64::INFINITY, 1.0, 1.0, 1.0]);
    }

    #[test]
    fn long_products_take_the_right_value_at_random_points() {
        let rng = &mut fastrand::Rng::with_seed(14);
        let at = |terms: &[DynMod], x| terms.iter().fold(DynMod::zero(), |sum, &t| sum * x + t);
        for_each_prime(|| {
            for _ in 0..6 {
                let (m, n) = (rng.usize(1..20_000), rng.usize(1..40_000));
                let (a, b) = (random_residues(rng, m), random_residues(rng, n));
                let product = convolve(&a, &b);
                for x in random_residues(rng, 3) {
                    assert_eq!(at(&product, x), at(&a, x) * at(&b, x), "{m} by {n}");
                }
            }
        });
    }

    #[test]
    fn the_largest_residues_do_not_overflow() {
        for_each_prime(|| {
            for n in (1..300).chain([1024, 2500, 16_384]) {
                let largest = vec![-DynMod::one(); n];
                let triangle = (1..2 * n).map(|k| DynMod::new(k.min(2 * n - k) as u64));
                assert!(convolve(&largest, &largest).into_iter().eq(triangle), "{n}");
            }
        });
    }

    #[cfg(feature = "exact")]
    #[test]
    fn fractions_match_the_definition() {
        let rng = &mut fastrand::Rng::with_seed(15);
        for (m, n) in (0..7).flat_map(|m| (0..7).map(move |n| (m, n))) {
            let random = crate::testing::random_fractions;
            check(&random(rng, m), &random(rng, n));
        }
    }
}
