//! Convolution by its definition, a tile of sums at a time.
//!
//! A *tile* is a few vectors of neighbouring sums, which stay in registers while all their products are
//! added.
//!
//! Invariant: the long list has a tile's width of zeros at each end, so no load needs a test.

use crate::vector::tile::{add_clipped, tile, Arithmetic};
use crate::vector::{Kernel, Lanes};

const VECTORS: usize = 4;
/// So many factors, and the terms that they meet, fit the first cache.
const DEPTH: usize = 1024;

/// Adds the convolution of `short` and `long` to `sums`.
pub(super) struct Direct<'a, A: Arithmetic> {
    pub(super) arithmetic: A,
    pub(super) sums: &'a mut [A::Item],
    pub(super) short: &'a [A::Item],
    pub(super) long: &'a [A::Item],
}

impl<A: Arithmetic> Direct<'_, A> {
    pub(super) fn add(self) {
        // A wider tile has more zeros at the ends of each list.
        let fills_wide_tiles = self.long.len() >= 128;
        self.run_wide(fills_wide_tiles);
    }
}

impl<A: Arithmetic> Kernel for Direct<'_, A> {
    #[inline(always)]
    fn run_on<L: Lanes>(self) {
        let Direct { arithmetic, sums, short, long } = self;
        let width = VECTORS * L::COUNT;
        let mut padded = Vec::with_capacity(long.len() + 2 * width);
        padded.resize(width, A::Item::default());
        padded.extend_from_slice(long);
        padded.resize(long.len() + 2 * width, A::Item::default());
        for (part, factors) in short.chunks(DEPTH).enumerate() {
            let sums = &mut sums[part * DEPTH..][..factors.len() + long.len() - 1];
            for (index, target) in sums.chunks_mut(width).enumerate() {
                let start = index * width;
                let first = (start + 1).saturating_sub(long.len());
                let factors = &factors[first..factors.len().min(start + width)];
                let (terms, top) = (&padded[..], width + start - first);
                let found = tile::<A, L, _, VECTORS>(arithmetic, 0..factors.len(), |k, r| {
                    (&terms[top - k..][..width][r * L::COUNT..], factors[k])
                });
                for (target, &sums) in target.chunks_mut(L::COUNT).zip(&found) {
                    add_clipped::<A, L>(arithmetic, sums, target);
                }
            }
        }
    }
}
