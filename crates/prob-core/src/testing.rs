//! What the kernels' tests share.

use crate::{with_modulus, DynMod, Number};
use std::cell::Cell;

/// The smallest primes, primes with and without roots of unity, and those next to 2³⁰ and 2³¹.
const PRIMES: [u32; 10] =
    [2, 3, 7, 257, 65_537, 998_244_353, 1_000_000_007, 1_073_479_681, 2_013_265_921, 2_147_483_647];

thread_local! {
    static SWITCH: Cell<&'static str> = const { Cell::new("") };
}

/// Stands in for the environment, which all threads share.
pub(crate) fn is_switched_on(switch: &str) -> bool {
    SWITCH.with(Cell::get) == switch
}

pub(crate) fn with_switch<R>(switch: &'static str, work: impl FnOnce() -> R) -> R {
    let before = SWITCH.with(|current| current.replace(switch));
    let result = work();
    SWITCH.with(|current| current.set(before));
    result
}

/// Runs `test` on the portable lanes, on AVX2 and on AVX-512, as far as the processor has those.
pub(crate) fn on_every_path(mut test: impl FnMut()) {
    for switch in ["PROB_PORTABLE", "PROB_NO_AVX512", ""] {
        with_switch(switch, &mut test);
    }
}

/// Runs `test` modulo every test prime, on every path.
pub(crate) fn for_each_prime(mut test: impl FnMut()) {
    for prime in PRIMES {
        with_modulus(prime, || {
            on_every_path(&mut test);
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
