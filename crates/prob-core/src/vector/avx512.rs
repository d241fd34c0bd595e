//! Lanes in AVX-512 registers. `build.rs` leaves this file out for a compiler before 1.89.
//!
//! `Avx512` is private to this file and reaches a kernel only through [`run`], so wherever one of
//! its methods runs, the processor has the instructions.

use super::{Kernel, Lanes};
use std::arch::x86_64::*;

/// # Safety
/// The processor must have AVX-512F.
#[target_feature(enable = "avx512f")]
pub(super) unsafe fn run(kernel: impl Kernel) {
    kernel.run_on::<Avx512>();
}

#[derive(Clone, Copy)]
struct Avx512(__m512i);

/// Shuffles that copy each odd lane down, or each even lane up, and the mask of odd lanes.
const ODD_DOWN: i32 = 0b11_11_01_01;
const EVEN_UP: i32 = 0b10_10_00_00;
const ODD_LANES: u16 = 0xAAAA;

impl Lanes for Avx512 {
    const COUNT: usize = 16;
    /// The sums of the even lanes, and of the odd ones.
    type Sums = [__m512i; 2];
    type Floats = [__m512d; 2];

    #[inline(always)]
    fn splat(value: u32) -> Self {
        // SAFETY: AVX-512 is present.
        unsafe { Avx512(_mm512_set1_epi32(value as i32)) }
    }

    #[inline(always)]
    fn load(source: &[u32]) -> Self {
        // SAFETY: AVX-512 is present, and slicing checks the length.
        unsafe { Avx512(_mm512_loadu_si512(source[..Self::COUNT].as_ptr().cast())) }
    }

    #[inline(always)]
    fn store(self, target: &mut [u32]) {
        // SAFETY: AVX-512 is present, and slicing checks the length.
        unsafe { _mm512_storeu_si512(target[..Self::COUNT].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        // SAFETY: AVX-512 is present.
        unsafe { Avx512(_mm512_add_epi32(self.0, other.0)) }
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        // SAFETY: AVX-512 is present.
        unsafe { Avx512(_mm512_sub_epi32(self.0, other.0)) }
    }

    #[inline(always)]
    fn below(self, bound: u32) -> Self {
        self.less_if_reached(Self::splat(bound))
    }

    #[inline(always)]
    fn low_product(self, factor: u32) -> Self {
        // SAFETY: AVX-512 is present.
        unsafe { Avx512(_mm512_mullo_epi32(self.0, Self::splat(factor).0)) }
    }

    #[inline(always)]
    fn zero_sums() -> Self::Sums {
        [Self::splat(0).0; 2]
    }

    #[inline(always)]
    fn add_paired_products(sums: Self::Sums, a: Self, b: Self) -> Self::Sums {
        Self::add_even_products(sums, [a, a.odd_down()], [b, b.odd_down()])
    }

    #[inline(always)]
    fn add_shifted_products(sums: Self::Sums, terms: Self, next: Self, factor: u32) -> Self::Sums {
        Self::add_even_products(sums, [terms, next], [Self::splat(factor); 2])
    }

    #[inline(always)]
    fn fold([even, odd]: Self::Sums, bound: u32) -> Self::Sums {
        // SAFETY: AVX-512 is present.
        let step = unsafe { Avx512(_mm512_set1_epi64((u64::from(bound) << 32) as i64)) };
        [Avx512(even).less_if_reached(step).0, Avx512(odd).less_if_reached(step).0]
    }

    #[inline(always)]
    fn halves([even, odd]: Self::Sums) -> (Self, Self) {
        // SAFETY: AVX-512 is present.
        unsafe {
            let low = _mm512_mask_shuffle_epi32(even, ODD_LANES, odd, EVEN_UP);
            (Avx512(low), Avx512(_mm512_mask_shuffle_epi32(odd, !ODD_LANES, even, ODD_DOWN)))
        }
    }

    #[inline(always)]
    fn prefetch<T>(address: *const T) {
        // SAFETY: a prefetch reads nothing, and never faults.
        unsafe { _mm_prefetch(address.cast(), _MM_HINT_T0) }
    }

    #[inline(always)]
    fn zero_floats() -> Self::Floats {
        // SAFETY: AVX-512 is present.
        unsafe { [_mm512_setzero_pd(); 2] }
    }

    #[inline(always)]
    fn add_float_products(sums: Self::Floats, terms: &[f64], factor: f64) -> Self::Floats {
        let terms = terms[..Self::COUNT].as_ptr();
        // SAFETY: AVX-512 is present, and slicing checked the length.
        unsafe {
            let factor = _mm512_set1_pd(factor);
            let first = _mm512_fmadd_pd(_mm512_loadu_pd(terms), factor, sums[0]);
            [first, _mm512_fmadd_pd(_mm512_loadu_pd(terms.add(8)), factor, sums[1])]
        }
    }

    #[inline(always)]
    fn add_floats_to(sums: Self::Floats, target: &mut [f64]) {
        for (half, &sum) in target[..Self::COUNT].chunks_exact_mut(8).zip(&sums) {
            let half = half.as_mut_ptr();
            // SAFETY: AVX-512 is present, and each half holds eight floats.
            unsafe { _mm512_storeu_pd(half, _mm512_add_pd(_mm512_loadu_pd(half), sum)) }
        }
    }
}

impl Avx512 {
    #[inline(always)]
    fn less_if_reached(self, bounds: Self) -> Self {
        // SAFETY: AVX-512 is present.
        unsafe { Avx512(_mm512_min_epu32(self.0, self.minus(bounds).0)) }
    }

    #[inline(always)]
    fn odd_down(self) -> Self {
        // SAFETY: AVX-512 is present.
        unsafe { Avx512(_mm512_shuffle_epi32(self.0, ODD_DOWN)) }
    }

    /// Only the even lanes of `a` and `b` count.
    #[inline(always)]
    fn add_even_products(sums: [__m512i; 2], a: [Self; 2], b: [Self; 2]) -> [__m512i; 2] {
        // SAFETY: AVX-512 is present.
        unsafe {
            let even = _mm512_add_epi64(sums[0], _mm512_mul_epu32(a[0].0, b[0].0));
            [even, _mm512_add_epi64(sums[1], _mm512_mul_epu32(a[1].0, b[1].0))]
        }
    }
}
