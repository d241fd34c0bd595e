//! Sums of products that stay in registers: the inner loop of matrix products and convolutions.

use super::{Factor, Lanes, LANES};

/// How one kind of machine number gathers products.
pub(crate) trait Arithmetic: Copy {
    type Item: Copy + Default;
    type Sums<L: Lanes>: Copy;

    /// How many products may be added between two calls of `fold`.
    fn run_length(self) -> usize;
    fn empty<L: Lanes>() -> Self::Sums<L>;
    fn gather<L: Lanes>(sums: &mut Self::Sums<L>, terms: &[Self::Item], factor: Self::Item);
    fn fold<L: Lanes>(self, sums: &mut Self::Sums<L>);
    fn add_to<L: Lanes>(self, sums: Self::Sums<L>, target: &mut [Self::Item]);
}

#[derive(Clone, Copy)]
pub(crate) struct Rounded;

impl Arithmetic for Rounded {
    type Item = f64;
    type Sums<L: Lanes> = L::Floats;

    #[inline(always)]
    fn run_length(self) -> usize {
        usize::MAX / 2
    }

    #[inline(always)]
    fn empty<L: Lanes>() -> L::Floats {
        L::zero_floats()
    }

    #[inline(always)]
    fn gather<L: Lanes>(sums: &mut L::Floats, terms: &[f64], factor: f64) {
        *sums = L::add_float_products(*sums, terms, factor);
    }

    #[inline(always)]
    fn fold<L: Lanes>(self, _: &mut L::Floats) {}

    #[inline(always)]
    fn add_to<L: Lanes>(self, sums: L::Floats, target: &mut [f64]) {
        L::add_floats_to(sums, target);
    }
}

/// Residues, summed in 64 bits and reduced once at the end.
#[derive(Clone, Copy)]
pub(crate) struct Modular {
    prime: u32,
    /// The largest multiple of the prime up to 2³¹. A folded sum is below `bound` · 2³².
    bound: u32,
    run_length: usize,
    low_weight: Factor,
    high_weight: Factor,
}

impl Modular {
    #[inline]
    pub(crate) fn new(prime: u32) -> Self {
        let (bound, wide) = ((1 << 31) / prime * prime, u64::from(prime));
        Modular {
            prime,
            bound,
            run_length: ((u64::from(bound) << 32) / (wide * wide)).min(1 << 30) as usize,
            low_weight: Factor::new(1, prime),
            high_weight: Factor::new(((1 << 32) % wide) as u32, prime),
        }
    }
}

impl Arithmetic for Modular {
    type Item = u32;
    type Sums<L: Lanes> = L::Sums;

    #[inline(always)]
    fn run_length(self) -> usize {
        self.run_length
    }

    #[inline(always)]
    fn empty<L: Lanes>() -> L::Sums {
        L::zero_sums()
    }

    #[inline(always)]
    fn gather<L: Lanes>(sums: &mut L::Sums, terms: &[u32], factor: u32) {
        *sums = L::add_products(*sums, terms, factor);
    }

    #[inline(always)]
    fn fold<L: Lanes>(self, sums: &mut L::Sums) {
        *sums = L::fold(*sums, self.bound);
    }

    #[inline(always)]
    fn add_to<L: Lanes>(self, sums: L::Sums, target: &mut [u32]) {
        let (low, high) = L::halves(sums);
        let total = L::load(target).plus_scaled(low, self.low_weight, self.prime);
        total.plus_scaled(high, self.high_weight, self.prime).store(target);
    }
}

/// For each r below `COUNT`, the sum over k below `depth` of the product that `pick(k, r)` names:
/// a vector of terms and one factor.
#[inline(always)]
pub(crate) fn tile<'a, A: Arithmetic + 'a, L: Lanes, const COUNT: usize>(
    arithmetic: A,
    depth: usize,
    pick: impl Fn(usize, usize) -> (&'a [A::Item], A::Item),
) -> [A::Sums<L>; COUNT] {
    let mut tile = [A::empty::<L>(); COUNT];
    let mut start = 0;
    while start < depth {
        let end = depth.min(start + arithmetic.run_length());
        for k in start..end {
            for (r, sums) in tile.iter_mut().enumerate() {
                let (terms, factor) = pick(k, r);
                A::gather::<L>(sums, terms, factor);
            }
        }
        for sums in &mut tile {
            arithmetic.fold::<L>(sums);
        }
        start = end;
    }
    tile
}

/// Adds `sums` to the start of `target`, however short that is.
#[inline(always)]
pub(crate) fn add_clipped<A: Arithmetic, L: Lanes>(
    arithmetic: A,
    sums: A::Sums<L>,
    target: &mut [A::Item],
) {
    if target.len() >= LANES {
        return arithmetic.add_to::<L>(sums, target);
    }
    let mut padded = [A::Item::default(); LANES];
    padded[..target.len()].copy_from_slice(target);
    arithmetic.add_to::<L>(sums, &mut padded);
    target.copy_from_slice(&padded[..target.len()]);
}
