//! Adding a multiple of one list to another.

use super::{vectorized, Factor, Kernel, Lanes, LANES};

/// From this length on, a wide vector repays its last, overlapping step.
const LONG: usize = 64;

/// Never fused, so that both paths round alike.
#[inline]
pub(crate) fn add_scaled_floats(target: &mut [f64], source: &[f64], factor: f64) {
    let length = target.len().min(source.len());
    let (target, source) = (&mut target[..length], &source[..length]);
    if length < 2 * LANES {
        return target.iter_mut().zip(source).for_each(|(sum, term)| *sum += term * factor);
    }
    vectorized(move || {
        target.iter_mut().zip(source).for_each(|(sum, term)| *sum += term * factor);
    });
}

/// `target` and `factor` must be below the prime; `source` may hold anything.
#[inline]
pub(crate) fn add_scaled_words(target: &mut [u32], source: &[u32], factor: u32, prime: u32) {
    let length = target.len().min(source.len());
    if length < LANES {
        for (sum, &term) in target.iter_mut().zip(source) {
            let total = u64::from(*sum) + u64::from(term) * u64::from(factor);
            *sum = (total % u64::from(prime)) as u32;
        }
        return;
    }
    add_scaled_vectors(target, source, factor, prime);
}

/// The same, where both hold at least one vector.
#[inline]
pub(crate) fn add_scaled_vectors(target: &mut [u32], source: &[u32], factor: u32, prime: u32) {
    let (length, factor) = (target.len().min(source.len()), Factor::new(factor, prime));
    AddScaled { target: &mut target[..length], source: &source[..length], factor, prime }
        .run_wide(length >= LONG);
}

struct AddScaled<'a> {
    target: &'a mut [u32],
    source: &'a [u32],
    factor: Factor,
    prime: u32,
}

impl Kernel for AddScaled<'_> {
    #[inline(always)]
    fn run_on<L: Lanes>(self) {
        let AddScaled { target, source, factor, prime } = self;
        // The last vector may overlap the one before, so it is read first and written last.
        let end = target.len() - L::COUNT;
        let last = L::load(&target[end..]).plus_scaled(L::load(&source[end..]), factor, prime);
        let rest = target[..end + L::COUNT - 1].chunks_exact_mut(L::COUNT);
        for (sums, terms) in rest.zip(source.chunks_exact(L::COUNT)) {
            L::load(sums).plus_scaled(L::load(terms), factor, prime).store(sums);
        }
        last.store(&mut target[end..]);
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::{for_each_prime, on_every_path, random_residues, small_wholes};
    use crate::{DynMod, Number};

    fn check<T: Number>(mut random: impl FnMut(usize) -> Vec<T>) {
        for (length, other) in (0..100).flat_map(|n| [(n, n), (n, n + 3), (n + 3, n)]) {
            let (mut found, source, factor) = (random(length), random(other), random(1).remove(0));
            let mut literal = found.clone();
            for i in 0..length.min(other) {
                literal[i] += source[i].clone() * factor.clone();
            }
            T::add_scaled(&mut found, &source, &factor);
            assert_eq!(found, literal);
        }
    }

    #[test]
    fn matches_one_term_at_a_time() {
        let mut rng = fastrand::Rng::with_seed(10);
        on_every_path(|| check::<f64>(|length| small_wholes(&mut rng, length)));
        for_each_prime(|| {
            check(|length| random_residues(&mut rng, length));
            check(|length| vec![-DynMod::one(); length]);
        });
    }
}
