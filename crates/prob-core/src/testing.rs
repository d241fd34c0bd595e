//! What the kernels' tests share.

use crate::{with_modulus, DynMod, Number};
use std::cell::Cell;

/// The smallest primes, primes with and without roots of unity, and those next to 2³⁰ and 2³¹.
const PRIMES: [u32; 10] =
    [2, 3, 7, 257, 65_537, 998_244_353, 1_000_000_007, 1_073_479_681, 2_013_265_921, 2_147_483_647];

thread_local! {
    static PORTABLE: Cell<bool> = const { Cell::new(false) };
}

pub(crate) fn is_portable() -> bool {
    PORTABLE.with(Cell::get)
}

/// Runs `test` on the portable lanes, and then on the processor's best.
pub(crate) fn on_both_paths(mut test: impl FnMut()) {
    for portable in [true, false] {
        PORTABLE.with(|flag| flag.set(portable));
        test();
    }
}

/// Runs `test` modulo every test prime, on both paths.
pub(crate) fn for_each_prime(mut test: impl FnMut()) {
    for prime in PRIMES {
        with_modulus(prime, || {
            on_both_paths(&mut test);
            Ok(())
        })
        .unwrap();
    }
}

pub(crate) fn random_residues(rng: &mut fastrand::Rng, length: usize) -> Vec<DynMod> {
    (0..length).map(|_| DynMod::new(rng.u64(..))).collect()
}

/// Whole numbers so small that floats add and multiply them exactly.
pub(crate) fn small_wholes<T: Number>(rng: &mut fastrand::Rng, length: usize) -> Vec<T> {
    (0..length).map(|_| T::whole(rng.i128(-9..=9))).collect()
}

#[cfg(feature = "exact")]
pub(crate) fn random_fractions(
    rng: &mut fastrand::Rng,
    length: usize,
) -> Vec<crate::exact::BigRational> {
    (0..length).map(|_| Number::ratio(rng.i128(-20..=20), rng.i128(1..=12)).unwrap()).collect()
}
