//! Vector kernels, chosen at run time. All of the crate's `unsafe` is under this module.
//!
//! A [`Kernel`] is written once, in safe code, over [`Lanes`]. Whatever it calls on lanes must be
//! `#[inline(always)]` and no closure, or it is compiled without the vector instructions.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(avx512)]
#[clippy::msrv = "1.89"]
mod avx512;
pub(crate) mod dot;
mod lanes;
mod portable;
pub(crate) mod scaled;
pub(crate) mod tile;

pub(crate) use lanes::{Factor, Lanes, LANES, MOST_LANES};

use crate::number::residue::Residue;
#[cfg(target_arch = "x86_64")]
use std::sync::atomic::{AtomicU8, Ordering};

/// A loop that can run on any [`Lanes`].
pub(crate) trait Kernel: Sized {
    fn run_on<L: Lanes>(self);

    /// Runs on the widest lanes that the processor has, if the work is large enough to fill them.
    #[inline]
    fn run_wide(self, _fills_them: bool) {
        #[cfg(avx512)]
        if _fills_them && has_avx512() {
            // SAFETY: the processor has AVX-512F.
            return unsafe { avx512::run(self) };
        }
        self.run();
    }

    /// Runs on the best narrow lanes that the processor has.
    #[inline]
    fn run(self) {
        #[inline(never)]
        fn run_portable(kernel: impl Kernel) {
            kernel.run_on::<portable::Portable>();
        }
        #[cfg(target_arch = "x86_64")]
        if has_avx2() {
            // SAFETY: the processor has AVX2 and FMA.
            return unsafe { avx2::run(self) };
        }
        run_portable(self);
    }
}

/// How many lanes [`Kernel::run_wide`] has.
#[inline]
pub(crate) fn widest_lanes() -> usize {
    #[cfg(avx512)]
    if has_avx512() {
        return MOST_LANES;
    }
    LANES
}

/// Whether a processor has some instructions, and no switch in the environment forbids them.
#[cfg(target_arch = "x86_64")]
#[inline]
fn is_usable(found: &AtomicU8, switch: &str, is_present: fn() -> bool) -> bool {
    #[cold]
    fn detect(found: &AtomicU8, switch: &str, is_present: fn() -> bool) -> bool {
        let is_usable = is_present() && !std::env::var_os(switch).is_some_and(|value| value == "1");
        found.store(is_usable.into(), Ordering::Relaxed);
        is_usable
    }
    #[cfg(test)]
    if crate::testing::is_switched_on(switch) {
        return false;
    }
    match found.load(Ordering::Relaxed) {
        UNKNOWN => detect(found, switch, is_present),
        found => found == 1,
    }
}

#[cfg(target_arch = "x86_64")]
const UNKNOWN: u8 = 2;

#[cfg(target_arch = "x86_64")]
#[inline]
fn has_avx2() -> bool {
    static FOUND: AtomicU8 = AtomicU8::new(UNKNOWN);
    let is_present = || {
        is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("fma")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
    };
    is_usable(&FOUND, "PROB_PORTABLE", is_present)
}

#[cfg(avx512)]
#[inline]
fn has_avx512() -> bool {
    static FOUND: AtomicU8 = AtomicU8::new(UNKNOWN);
    has_avx2() && is_usable(&FOUND, "PROB_NO_AVX512", || is_x86_feature_detected!("avx512f"))
}

/// Runs `work`, compiled for AVX2, FMA and BMI2 if the processor has them.
///
/// Only code that is inlined into the closure gains, so keep it a plain loop, or mark it
/// `#[inline(always)]`. The result is the same either way. `PROB_PORTABLE=1` in the environment
/// turns off this and every other vector kernel. The choice takes O(1).
///
/// ```
/// let values = [1u32, 2, 3, 4];
/// assert_eq!(prob_core::vectorized(|| values.iter().sum::<u32>()), 10);
/// ```
#[inline]
pub fn vectorized<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    if has_avx2() {
        #[target_feature(enable = "avx2,fma,bmi1,bmi2")]
        unsafe fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: the processor has these features.
        return unsafe { with_avx2(work) };
    }
    work()
}

/// The representatives of `residues`.
#[inline]
pub(crate) fn as_words<M>(residues: &[Residue<M>]) -> &[u32] {
    // SAFETY: `Residue` is a transparent `u32`.
    unsafe { std::slice::from_raw_parts(residues.as_ptr().cast(), residues.len()) }
}

/// The representatives of `residues`, which the caller must leave below the prime.
#[inline]
pub(crate) fn as_words_mut<M>(residues: &mut [Residue<M>]) -> &mut [u32] {
    // SAFETY: `Residue` is a transparent `u32`, and no memory access depends on its range.
    unsafe { std::slice::from_raw_parts_mut(residues.as_mut_ptr().cast(), residues.len()) }
}
