//! Eight or sixteen numbers at a time.

/// How many numbers a narrow vector holds, and a wide one.
pub(crate) const LANES: usize = 8;
pub(crate) const MOST_LANES: usize = 16;

/// A factor below a prime, with ⌊factor · 2³² / prime⌋, which spares its products a division.
#[derive(Clone, Copy)]
pub(crate) struct Factor {
    pub(crate) value: u32,
    quotient: u32,
}

impl Factor {
    #[inline]
    pub(crate) fn new(value: u32, prime: u32) -> Self {
        Factor { value, quotient: ((u64::from(value) << 32) / u64::from(prime)) as u32 }
    }
}

/// A vector of `u32` with wrapping arithmetic. A slice shorter than the vector panics.
pub(crate) trait Lanes: Copy {
    const COUNT: usize = LANES;
    /// A `u64` sum for each lane.
    type Sums: Copy;
    /// An `f64` sum for each lane.
    type Floats: Copy;

    fn splat(value: u32) -> Self;
    fn load(source: &[u32]) -> Self;
    fn store(self, target: &mut [u32]);
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    /// Takes `bound`, at most 2³¹, from each lane that reaches it. Lanes must be below twice that.
    fn below(self, bound: u32) -> Self;
    fn low_product(self, factor: u32) -> Self;

    fn zero_sums() -> Self::Sums;
    fn add_paired_products(sums: Self::Sums, a: Self, b: Self) -> Self::Sums;
    /// Does to the high word of each sum what `below` does.
    fn fold(sums: Self::Sums, bound: u32) -> Self::Sums;
    /// The low and the high words.
    fn halves(sums: Self::Sums) -> (Self, Self);

    fn zero_floats() -> Self::Floats;
    fn add_float_products(sums: Self::Floats, terms: &[f64], factor: f64) -> Self::Floats;
    fn add_floats_to(sums: Self::Floats, target: &mut [f64]);

    /// Starts bringing an address into the cache. It may be any address.
    #[inline(always)]
    fn prefetch<T>(_address: *const T) {}

    #[inline(always)]
    fn add_products(sums: Self::Sums, terms: &[u32], factor: u32) -> Self::Sums {
        Self::add_paired_products(sums, Self::load(terms), Self::splat(factor))
    }

    /// The same, where `next` is `terms` moved down a lane, which spares a shuffle.
    #[inline(always)]
    fn add_shifted_products(sums: Self::Sums, terms: Self, _next: Self, factor: u32) -> Self::Sums {
        Self::add_paired_products(sums, terms, Self::splat(factor))
    }

    #[inline(always)]
    fn high_product(self, factor: u32) -> Self {
        Self::halves(Self::add_paired_products(Self::zero_sums(), self, Self::splat(factor))).1
    }

    /// Shoup's product: any lanes times `factor` modulo `prime`, below twice the prime.
    #[inline(always)]
    fn times(self, factor: Factor, prime: u32) -> Self {
        self.low_product(factor.value).minus(self.high_product(factor.quotient).low_product(prime))
    }

    /// These residues plus any `terms` times `factor`, below the prime.
    #[inline(always)]
    fn plus_scaled(self, terms: Self, factor: Factor, prime: u32) -> Self {
        self.plus(terms.times(factor, prime).below(prime)).below(prime)
    }
}
