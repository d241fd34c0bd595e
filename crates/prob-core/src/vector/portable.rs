//! Lanes as plain arrays, for any processor.

use super::{Lanes, LANES};
use std::array::from_fn;

#[derive(Clone, Copy)]
pub(super) struct Portable([u32; LANES]);

impl Lanes for Portable {
    type Sums = [u64; LANES];
    type Floats = [f64; LANES];

    #[inline(always)]
    fn splat(value: u32) -> Self {
        Portable([value; LANES])
    }

    #[inline(always)]
    fn load(source: &[u32]) -> Self {
        let source = &source[..LANES];
        Portable(from_fn(|i| source[i]))
    }

    #[inline(always)]
    fn store(self, target: &mut [u32]) {
        target[..LANES].copy_from_slice(&self.0);
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Portable(from_fn(|i| self.0[i].wrapping_add(other.0[i])))
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        Portable(from_fn(|i| self.0[i].wrapping_sub(other.0[i])))
    }

    #[inline(always)]
    fn below(self, bound: u32) -> Self {
        // By the sign, as older vector units have no unsigned minimum.
        let less = self.minus(Self::splat(bound));
        less.plus(Portable(from_fn(|i| (less.0[i] as i32 >> 31) as u32 & bound)))
    }

    #[inline(always)]
    fn low_product(self, factor: u32) -> Self {
        Portable(from_fn(|i| self.0[i].wrapping_mul(factor)))
    }

    #[inline(always)]
    fn high_product(self, factor: u32) -> Self {
        Portable(from_fn(|i| ((u64::from(self.0[i]) * u64::from(factor)) >> 32) as u32))
    }

    #[inline(always)]
    fn zero_sums() -> Self::Sums {
        [0; LANES]
    }

    #[inline(always)]
    fn add_paired_products(sums: Self::Sums, a: Self, b: Self) -> Self::Sums {
        from_fn(|i| sums[i] + u64::from(a.0[i]) * u64::from(b.0[i]))
    }

    #[inline(always)]
    fn fold(sums: Self::Sums, bound: u32) -> Self::Sums {
        let step = u64::from(bound) << 32;
        from_fn(|i| sums[i] - (step & !(sums[i].wrapping_sub(step) as i64 >> 63) as u64))
    }

    #[inline(always)]
    fn halves(sums: Self::Sums) -> (Self, Self) {
        (Portable(from_fn(|i| sums[i] as u32)), Portable(from_fn(|i| (sums[i] >> 32) as u32)))
    }

    #[inline(always)]
    fn zero_floats() -> Self::Floats {
        [0.0; LANES]
    }

    #[inline(always)]
    fn add_float_products(sums: Self::Floats, terms: &[f64], factor: f64) -> Self::Floats {
        let terms = &terms[..LANES];
        from_fn(|i| sums[i] + terms[i] * factor)
    }

    #[inline(always)]
    fn add_floats_to(sums: Self::Floats, target: &mut [f64]) {
        target[..LANES].iter_mut().zip(&sums).for_each(|(total, sum)| *total += sum);
    }
}
