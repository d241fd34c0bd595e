//! Vector kernels, chosen at run time. All of the crate's `unsafe` is under this module.

use std::sync::atomic::{AtomicU8, Ordering};

/// Whether the processor has AVX2 and FMA, and `PROB_PORTABLE=1` does not forbid them.
#[cfg(target_arch = "x86_64")]
#[inline]
fn has_avx2() -> bool {
    const UNKNOWN: u8 = 2;
    static FOUND: AtomicU8 = AtomicU8::new(UNKNOWN);
    #[cold]
    fn detect() -> bool {
        let forbidden = std::env::var_os("PROB_PORTABLE").is_some_and(|value| value == "1");
        let found =
            !forbidden && is_x86_feature_detected!("avx2") && is_x86_feature_detected!("fma");
        FOUND.store(found.into(), Ordering::Relaxed);
        found
    }
    match FOUND.load(Ordering::Relaxed) {
        UNKNOWN => detect(),
        found => found == 1,
    }
}

/// Runs `work`, compiled for AVX2 and FMA if the processor has them.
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
        #[target_feature(enable = "avx2,fma")]
        unsafe fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: the processor has both features.
        return unsafe { with_avx2(work) };
    }
    work()
}
