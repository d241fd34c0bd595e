//! Lanes in AVX2 registers.
//!
//! `Avx2` is private to this file and reaches a kernel only through [`run`], so wherever one of
//! its methods runs, the processor has the instructions.

use super::{Kernel, Lanes, LANES};
use std::arch::x86_64::*;

/// # Safety
/// The processor must have AVX2 and FMA.
#[target_feature(enable = "avx2,fma")]
pub(super) unsafe fn run(kernel: impl Kernel) {
    kernel.run_on::<Avx2>();
}

#[derive(Clone, Copy)]
struct Avx2(__m256i);

/// Shuffles that copy each odd lane down, or each even lane up, and the blend of odd lanes.
const ODD_DOWN: i32 = 0b11_11_01_01;
const EVEN_UP: i32 = 0b10_10_00_00;
const ODD_LANES: i32 = 0b1010_1010;

impl Lanes for Avx2 {
    /// The sums of the even lanes, and of the odd ones.
    type Sums = [__m256i; 2];
    type Floats = [__m256d; 2];

    #[inline(always)]
    fn splat(value: u32) -> Self {
        // SAFETY: AVX2 is present.
        unsafe { Avx2(_mm256_set1_epi32(value as i32)) }
    }

    #[inline(always)]
    fn load(source: &[u32]) -> Self {
        // SAFETY: AVX2 is present, and slicing checks the length.
        unsafe { Avx2(_mm256_loadu_si256(source[..LANES].as_ptr().cast())) }
    }

    #[inline(always)]
    fn store(self, target: &mut [u32]) {
        // SAFETY: AVX2 is present, and slicing checks the length.
        unsafe { _mm256_storeu_si256(target[..LANES].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        // SAFETY: AVX2 is present.
        unsafe { Avx2(_mm256_add_epi32(self.0, other.0)) }
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        // SAFETY: AVX2 is present.
        unsafe { Avx2(_mm256_sub_epi32(self.0, other.0)) }
    }

    #[inline(always)]
    fn below(self, bound: u32) -> Self {
        self.less_if_reached(Self::splat(bound))
    }

    #[inline(always)]
    fn low_product(self, factor: u32) -> Self {
        // SAFETY: AVX2 is present.
        unsafe { Avx2(_mm256_mullo_epi32(self.0, Self::splat(factor).0)) }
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
        // SAFETY: AVX2 is present.
        let step = unsafe { Avx2(_mm256_set1_epi64x((u64::from(bound) << 32) as i64)) };
        [Avx2(even).less_if_reached(step).0, Avx2(odd).less_if_reached(step).0]
    }

    #[inline(always)]
    fn halves([even, odd]: Self::Sums) -> (Self, Self) {
        // SAFETY: AVX2 is present.
        unsafe {
            let low = _mm256_blend_epi32(even, _mm256_shuffle_epi32(odd, EVEN_UP), ODD_LANES);
            let high = _mm256_blend_epi32(_mm256_shuffle_epi32(even, ODD_DOWN), odd, ODD_LANES);
            (Avx2(low), Avx2(high))
        }
    }

    #[inline(always)]
    fn prefetch<T>(address: *const T) {
        // SAFETY: a prefetch reads nothing, and never faults.
        unsafe { _mm_prefetch(address.cast(), _MM_HINT_T0) }
    }

    #[inline(always)]
    fn zero_floats() -> Self::Floats {
        // SAFETY: AVX2 is present.
        unsafe { [_mm256_setzero_pd(); 2] }
    }

    #[inline(always)]
    fn add_float_products(sums: Self::Floats, terms: &[f64], factor: f64) -> Self::Floats {
        let terms = terms[..LANES].as_ptr();
        // SAFETY: AVX2 and FMA are present, and slicing checked the length.
        unsafe {
            let factor = _mm256_set1_pd(factor);
            let first = _mm256_fmadd_pd(_mm256_loadu_pd(terms), factor, sums[0]);
            [first, _mm256_fmadd_pd(_mm256_loadu_pd(terms.add(4)), factor, sums[1])]
        }
    }

    #[inline(always)]
    fn add_floats_to(sums: Self::Floats, target: &mut [f64]) {
        for (half, &sum) in target[..LANES].chunks_exact_mut(4).zip(&sums) {
            let half = half.as_mut_ptr();
            // SAFETY: AVX2 is present, and each half holds four floats.
            unsafe { _mm256_storeu_pd(half, _mm256_add_pd(_mm256_loadu_pd(half), sum)) }
        }
    }
}

impl Avx2 {
    #[inline(always)]
    fn less_if_reached(self, bounds: Self) -> Self {
        // SAFETY: AVX2 is present.
        unsafe { Avx2(_mm256_min_epu32(self.0, self.minus(bounds).0)) }
    }

    #[inline(always)]
    fn odd_down(self) -> Self {
        // SAFETY: AVX2 is present.
        unsafe { Avx2(_mm256_shuffle_epi32(self.0, ODD_DOWN)) }
    }

    /// Only the even lanes of `a` and `b` count.
    #[inline(always)]
    fn add_even_products(sums: [__m256i; 2], a: [Self; 2], b: [Self; 2]) -> [__m256i; 2] {
        // SAFETY: AVX2 is present.
        unsafe {
            let even = _mm256_add_epi64(sums[0], _mm256_mul_epu32(a[0].0, b[0].0));
            [even, _mm256_add_epi64(sums[1], _mm256_mul_epu32(a[1].0, b[1].0))]
        }
    }
}
