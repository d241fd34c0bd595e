//! The truncated number-theoretic transform: its cost follows the length of the result, and does
//! not jump at a power of two.
//!
//! A polynomial modulo x²ⁿ − r² is known from its remainders modulo xⁿ − r and xⁿ + r. Splitting so
//! again and again leaves short polynomials, the *leaves*, which are multiplied pair by pair and joined
//! back. A product of k terms needs only the first k numbers of the leaves, so the rest are never made.
//!
//! Invariant: block i of any level holds a polynomial modulo xⁿ − roots\[i\]², where n is its length.

use super::butterflies::{LastLevels, Leaves, Mix, OneLevel, TwoLevels, BATCH};
use crate::vector::scaled::add_scaled_words;
use crate::vector::{widest_lanes, Factor, Kernel, LANES, MOST_LANES};

/// A block of so many numbers fits the first cache, and is done level by level.
const CACHED: usize = 4096;

/// A prime below 2³⁰, and as many of its roots of unity as have been needed.
pub(super) struct PrimeField {
    pub(super) prime: u32,
    /// In bit-reversed order, so that one table serves every length.
    roots: Vec<Factor>,
    inverse_roots: Vec<Factor>,
}

impl PrimeField {
    pub(super) fn new(prime: u32) -> Self {
        let one = vec![Factor::new(1, prime)];
        PrimeField { prime, roots: one.clone(), inverse_roots: one }
    }

    /// Whether a transform of `size`, a power of two, exists modulo `prime`.
    pub(super) fn exists(prime: u32, size: usize) -> bool {
        prime < 1 << 30 && (prime as usize - 1) % (size / LANES) == 0
    }

    pub(super) fn times(&self, a: u32, b: u32) -> u32 {
        (u64::from(a) * u64::from(b) % u64::from(self.prime)) as u32
    }

    pub(super) fn power(&self, base: u32, exponent: u32) -> u32 {
        (0..u32::BITS - exponent.leading_zeros()).rev().fold(1, |result, bit| {
            self.times(self.times(result, result), if exponent >> bit & 1 == 1 { base } else { 1 })
        })
    }

    /// Finds the roots for transforms up to `size`.
    pub(super) fn prepare(&mut self, size: usize) {
        let prime = self.prime;
        while self.roots.len() < size / LANES / 2 {
            let known = self.roots.len();
            let non_square = (2..prime).find(|&n| self.power(n, prime / 2) != 1).unwrap_or(1);
            let step = self.power(non_square, (prime - 1) / (4 * known as u32));
            for index in 0..known {
                self.roots.push(Factor::new(self.times(self.roots[index].value, step), prime));
            }
            // The new roots, in reverse order, are minus one another's inverses.
            let mirrored = self.roots[known..].iter().rev();
            self.inverse_roots.extend(mirrored.map(|root| Factor::new(prime - root.value, prime)));
        }
    }

    /// What undoes the factor that `multiply` and `add_backward` leave on a product of `size`.
    pub(super) fn correction(&self, size: usize) -> u32 {
        (((1 << 32) / (size / widest_lanes()) as u64) % u64::from(self.prime)) as u32
    }

    /// The first `needed` numbers of the transform of `source`, whose terms are below 4 × prime.
    /// `needed` is a multiple of `BATCH`.
    pub(super) fn forward(&self, values: &mut [u32], source: &[u32], needed: usize) {
        let filled = (source.len() + MOST_LANES - 1) / MOST_LANES * MOST_LANES;
        let (vectors, rest) = source.split_at(source.len() / MOST_LANES * MOST_LANES);
        values[vectors.len()..source.len()].copy_from_slice(rest);
        values[source.len()..filled].fill(0);
        self.split(values, vectors, 0, filled, needed);
    }

    /// The block's first numbers are still in `source`. Past `filled`, it counts as zero.
    fn split(
        &self,
        block: &mut [u32],
        mut source: &[u32],
        index: usize,
        filled: usize,
        needed: usize,
    ) {
        let half = block.len() / 2;
        let is_whole = needed == block.len() && (filled > half || needed == BATCH);
        if block.len() <= CACHED || filled > half && !is_whole {
            block[..source.len()].copy_from_slice(source);
            source = &[];
        }
        if is_whole {
            block[filled..].fill(0);
            return self.whole::<true>(block, source, index);
        }
        let (paired, rest) = (filled.saturating_sub(half), filled.min(half));
        let (low, high) = block.split_at_mut(half);
        self.one_level::<true>(low, &mut high[..paired], index);
        if needed > half {
            let unpaired = paired.max(source.len())..rest;
            high[unpaired.clone()].copy_from_slice(&low[unpaired]);
            self.split(high, source, 2 * index + 1, rest, needed - half);
        }
        self.split(low, source, 2 * index, rest, needed.min(half));
    }

    /// Multiplies two transforms.
    pub(super) fn multiply(&self, values: &mut [u32], others: &[u32]) {
        Leaves { values, others, roots: &self.roots, prime: self.prime }.run_wide(true);
    }

    /// Adds to `sums` the terms from the `first` on, times `factor`, of the polynomial of at most `known`
    /// terms whose transform starts as `values` does.
    pub(super) fn add_backward(
        &self,
        sums: &mut [u32],
        first: usize,
        factor: u32,
        values: &mut [u32],
        known: usize,
    ) {
        let (prime, mut added) = (self.prime, 0);
        if first == 0 && known == values.len() && known > CACHED {
            for (index, part) in values.chunks_exact_mut(known / 4).enumerate() {
                self.whole::<false>(part, &[], index);
            }
            added = sums.len() / MOST_LANES * MOST_LANES;
            let (root, factor) = (self.inverse_roots[1], Factor::new(factor, prime));
            LastLevels { values, sums: &mut sums[..added], root, factor, prime }.run_wide(true);
        } else {
            values[known..].fill(0);
            self.join(values, 0, known);
        }
        add_scaled_words(&mut sums[added..], &values[first + added..], factor, prime);
    }

    /// Van der Hoeven's inverse: the block holds `known` numbers of a transform, and after them
    /// the polynomial's own terms. Each level doubles the polynomial.
    fn join(&self, block: &mut [u32], index: usize, known: usize) {
        if known == block.len() {
            return self.whole::<false>(block, &[], index);
        }
        let (half, prime, root) = (block.len() / 2, self.prime, self.roots[index].value);
        let (low, high) = block.split_at_mut(half);
        let mix = |target: &mut [u32], keep: u32, source: &[u32], factor: u32| {
            let (keep, factor) = (Factor::new(keep, prime), Factor::new(factor, prime));
            Mix { target, keep, source, factor, prime }.run_wide(true);
        };
        if known > half {
            self.whole::<false>(low, &[], 2 * index);
            mix(&mut high[known - half..], prime - root, &low[known - half..], 1);
            self.join(high, 2 * index + 1, known - half);
            self.one_level::<false>(low, high, index);
        } else {
            let one_half = prime / 2 + 1;
            mix(&mut low[known..], one_half, &high[known..], self.times(root, one_half));
            self.join(low, 2 * index, known);
            mix(low, 2, high, prime - root);
        }
    }

    /// Every level of a block, depth first for the sake of the cache. Only one past the cache
    /// may have a `source`.
    fn whole<const FORWARD: bool>(&self, block: &mut [u32], source: &[u32], index: usize) {
        let length = block.len();
        let levels = (length / widest_lanes()).trailing_zeros() as usize;
        if length <= CACHED && levels % 2 == 0 {
            for pass in 0..levels / 2 {
                let blocks = 1 << (2 * if FORWARD { pass } else { levels / 2 - 1 - pass });
                self.two_levels::<FORWARD>(block, &[], length / blocks, index * blocks);
            }
            return;
        }
        let parts = if length <= CACHED { 2 } else { 4 };
        let top = |block: &mut [u32]| {
            if parts == 4 {
                return self.two_levels::<FORWARD>(block, source, length, index);
            }
            let (low, high) = block.split_at_mut(length / 2);
            self.one_level::<FORWARD>(low, high, index);
        };
        if FORWARD {
            top(block);
        }
        for (part, values) in block.chunks_exact_mut(length / parts).enumerate() {
            self.whole::<FORWARD>(values, &[], index * parts + part);
        }
        if !FORWARD {
            top(block);
        }
    }

    fn one_level<const FORWARD: bool>(&self, low: &mut [u32], high: &mut [u32], index: usize) {
        let root = if FORWARD { self.roots[index] } else { self.inverse_roots[index] };
        OneLevel::<FORWARD> { low, high, root, prime: self.prime }.run_wide(true);
    }

    fn two_levels<const FORWARD: bool>(
        &self,
        values: &mut [u32],
        source: &[u32],
        size: usize,
        index: usize,
    ) {
        let roots = if FORWARD { &self.roots } else { &self.inverse_roots };
        TwoLevels::<FORWARD> { values, source, size, index, roots, prime: self.prime }
            .run_wide(true);
    }
}
