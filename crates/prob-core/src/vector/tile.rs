//! Sums of products that stay in registers: the inner loop of matrix products and convolutions.

use super::{Factor, Lanes, MOST_LANES};

/// How one kind of machine number gathers products.
pub(crate) trait Arithmetic: Copy {
    type Item: Copy + Default;
    type Sums<L: Lanes>: Copy;

    /// How many products may be added between two calls of `fold`.
    fn run_length(self) -> usize;
    fn empty<L: Lanes>() -> Self::Sums<L>;
    fn gather<L: Lanes>(sums: &mut Self::Sums<L>, product: (&[Self::Item], Self::Item));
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
    fn gather<L: Lanes>(sums: &mut L::Floats, (terms, factor): (&[f64], f64)) {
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
    fn gather<L: Lanes>(sums: &mut L::Sums, (terms, factor): (&[u32], u32)) {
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

/// For each r below `COUNT`, at most 12, the sum over `steps` of the product that `pick(step, r)`
/// names: a vector of terms and one factor.
#[inline(always)]
pub(crate) fn tile<'a, A: Arithmetic + 'a, L: Lanes, Step: Copy, const COUNT: usize>(
    arithmetic: A,
    steps: impl Iterator<Item = Step>,
    pick: impl Fn(Step, usize) -> (&'a [A::Item], A::Item),
) -> [A::Sums<L>; COUNT] {
    let (mut tile, mut room) = ([A::empty::<L>(); COUNT], arithmetic.run_length());
    // A loop that the compiler chose not to unroll would keep the sums in memory.
    macro_rules! unrolled {
        ($($r:literal)*) => {
            for step in steps {
                if room == 0 {
                    $(if let Some(sums) = tile.get_mut($r) { arithmetic.fold::<L>(sums) })*
                    room = arithmetic.run_length();
                }
                room -= 1;
                $(if let Some(sums) = tile.get_mut($r) { A::gather::<L>(sums, pick(step, $r)) })*
            }
        };
    }
    unrolled!(0 1 2 3 4 5 6 7 8 9 10 11);
    tile
}

/// Adds `sums` to the start of `target`, however short that is.
#[inline(always)]
pub(crate) fn add_clipped<A: Arithmetic, L: Lanes>(
    arithmetic: A,
    sums: A::Sums<L>,
    target: &mut [A::Item],
) {
    if target.len() >= L::COUNT {
        return arithmetic.add_to::<L>(sums, target);
    }
    let mut padded = [A::Item::default(); MOST_LANES];
    padded[..target.len()].copy_from_slice(target);
    arithmetic.add_to::<L>(sums, &mut padded);
    target.copy_from_slice(&padded[..target.len()]);
}
