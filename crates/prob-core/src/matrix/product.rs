//! The matrix product, in tiles that fit the registers and blocks that fit the caches.
//!
//! The left factor is copied into *bands* of a few rows, and a *block* of the right one into *panels*, each
//! one vector wide. A band meets each panel in turn, and their *tile* of sums stays in registers meanwhile.
//!
//! Invariant: a short panel takes in what lies beyond the block, and a short band repeats its last row, so
//! every tile is whole; the spare sums are dropped.

use crate::vector::tile::{add_clipped, tile, Arithmetic};
use crate::vector::{Kernel, Lanes, LANES, MOST_LANES};
use crate::Number;
use std::array::from_fn;
use std::mem::size_of;

/// Three quarters of the registers hold sums. Wide lanes have twice as many.
const TILE_ROWS: usize = 6;
/// A band and a panel fit the first cache, and a block the second.
const BLOCK_DEPTH: usize = 160;
const BLOCK_BYTES: usize = 256 << 10;
const CACHE_LINE_BYTES: usize = 64;
/// Wide lanes read a panel faster than the processor foresees.
const LINES_AHEAD: usize = 8;

/// A product of `rows` × `depth` by `depth` × `columns`.
#[derive(Clone, Copy)]
pub struct Shape {
    pub(crate) rows: usize,
    pub(crate) depth: usize,
    pub(crate) columns: usize,
    /// The distance between rows of the sum, and of the right factor.
    pub(crate) strides: [usize; 2],
    /// The sums start at this column of their rows.
    pub(crate) skip: usize,
}

/// A left factor with no gaps, or `None` for the first columns of the sums' own rows. The two may be
/// the same few columns, if the right factor is strictly upper triangular.
pub type Left<'a, T> = Option<&'a [T]>;

impl Shape {
    #[inline(always)]
    fn left_row<'a, T>(self, sums: &'a [T], left: Left<'a, T>, row: usize) -> &'a [T] {
        let start =
            left.map_or_else(|| &sums[row * self.strides[0]..], |left| &left[row * self.depth..]);
        &start[..self.depth]
    }
}

pub(crate) fn add_row_by_row<T: Number>(sums: &mut [T], left: Left<T>, right: &[T], shape: Shape) {
    for row in 0..shape.rows {
        // From the last, so that a factor among the sums is read before it changes.
        for inner in (0..shape.depth).rev() {
            let factor = shape.left_row(sums, left, row)[inner].clone();
            let sums = &mut sums[row * shape.strides[0] + shape.skip..][..shape.columns];
            T::add_scaled(sums, &right[inner * shape.strides[1]..], &factor);
        }
    }
}

pub(super) struct Product<'a, A: Arithmetic> {
    pub(super) arithmetic: A,
    pub(super) sums: &'a mut [A::Item],
    pub(super) left: Left<'a, A::Item>,
    pub(super) right: &'a [A::Item],
    pub(super) shape: Shape,
}

impl<A: Arithmetic> Product<'_, A> {
    pub(super) fn add(self) {
        let columns = self.shape.columns;
        self.run_wide(columns % MOST_LANES == 0 || columns > 4 * MOST_LANES);
    }
}

impl<A: Arithmetic> Kernel for Product<'_, A> {
    #[inline(always)]
    fn run_on<L: Lanes>(self) {
        let Product { arithmetic, sums, left, right, shape } = self;
        let (tile_rows, stride) = (TILE_ROWS * L::COUNT / LANES, shape.strides[0]);
        let most_lines = BLOCK_BYTES / size_of::<A::Item>() / L::COUNT;
        let (mut bands, mut space) = (Vec::new(), Vec::new());
        for first in (0..shape.depth).step_by(BLOCK_DEPTH) {
            let depth = BLOCK_DEPTH.min(shape.depth - first);
            bands.clear();
            bands.reserve((shape.rows / TILE_ROWS + 2) * depth);
            for top in (0..shape.rows + tile_rows - TILE_ROWS).step_by(TILE_ROWS) {
                let rows: [_; TILE_ROWS] = from_fn(|r| {
                    &shape.left_row(sums, left, (top + r).min(shape.rows - 1))[first..][..depth]
                });
                bands.extend((0..depth).map(move |k| from_fn(|r| rows[r][k])));
            }
            let most_columns = most_lines / depth * L::COUNT;
            for column in (0..shape.columns).step_by(most_columns) {
                let width = most_columns.min(shape.columns - column);
                let block = &right[first * shape.strides[1] + column..];
                let panels = pack::<_, L>(&mut space, block, shape.strides[1], depth, width);
                for top in (0..shape.rows).step_by(tile_rows) {
                    let height = tile_rows.min(shape.rows - top);
                    let band = Band {
                        sums: &mut sums[top * stride + shape.skip + column..],
                        factors: &bands[top / TILE_ROWS * depth..][..tile_rows / TILE_ROWS * depth],
                        panels,
                        stride,
                        size: [height, depth, width],
                    };
                    match height {
                        #[cfg(avx512)]
                        9.. if L::COUNT > LANES => band.add::<A, L, 12>(arithmetic),
                        #[cfg(avx512)]
                        5.. if L::COUNT > LANES => band.add::<A, L, 8>(arithmetic),
                        1 | 2 => band.add::<A, L, 2>(arithmetic),
                        3 | 4 => band.add::<A, L, 4>(arithmetic),
                        _ => band.add::<A, L, TILE_ROWS>(arithmetic),
                    }
                }
            }
        }
    }
}

/// Copies a block into panels one vector wide, so that a tile reads memory in order.
#[inline(always)]
fn pack<'a, T: Copy + Default, L: Lanes>(
    space: &'a mut Vec<T>,
    block: &[T],
    stride: usize,
    depth: usize,
    width: usize,
) -> &'a [T] {
    space.clear();
    space.reserve((width + L::COUNT) * depth + CACHE_LINE_BYTES);
    // No load is to straddle two cache lines.
    let skip = (space.as_ptr() as usize).wrapping_neg() % CACHE_LINE_BYTES / size_of::<T>();
    space.resize(skip, T::default());
    for column in (0..width).step_by(L::COUNT) {
        for inner in 0..depth {
            let terms = &block[inner * stride + column..];
            prefetch_vector::<T, L>(terms, 2 * L::COUNT);
            if let Some(whole) = terms.get(..L::COUNT) {
                space.extend_from_slice(whole);
            } else {
                space
                    .extend((0..L::COUNT).map(|lane| terms.get(lane).copied().unwrap_or_default()));
            }
        }
    }
    &space[skip..]
}

/// Of the vector at this index, which may be past the end.
#[inline(always)]
fn prefetch_vector<T, L: Lanes>(items: &[T], index: usize) {
    for lane in (0..L::COUNT).step_by(CACHE_LINE_BYTES / size_of::<T>()) {
        L::prefetch(items.as_ptr().wrapping_add(index + L::COUNT - 1 - lane));
    }
}

/// The rows of one tile, across one block.
struct Band<'a, T> {
    sums: &'a mut [T],
    /// A band, and for wide lanes the next.
    factors: &'a [[T; TILE_ROWS]],
    panels: &'a [T],
    stride: usize,
    size: [usize; 3],
}

impl<T: Copy> Band<'_, T> {
    #[inline(always)]
    fn add<A: Arithmetic<Item = T>, L: Lanes, const ROWS: usize>(self, arithmetic: A) {
        let Band { sums, factors, panels, stride, size: [height, depth, width] } = self;
        for column in (0..width).step_by(L::COUNT) {
            // The sums are wanted only at the end, and by then they have come.
            for r in 0..ROWS {
                prefetch_vector::<T, L>(sums, r * stride + column);
            }
            let lines = panels[column * depth..].chunks_exact(L::COUNT);
            let steps = lines.zip(factors[..depth].iter().zip(&factors[factors.len() - depth..]));
            let found = tile::<A, L, _, ROWS>(arithmetic, steps, |(terms, (upper, lower)), r| {
                if r == 0 && L::COUNT > LANES {
                    prefetch_vector::<T, L>(terms, LINES_AHEAD * L::COUNT);
                }
                (terms, if r < TILE_ROWS { upper[r] } else { lower[r - TILE_ROWS] })
            });
            for (r, &row_sums) in found.iter().enumerate().take(height) {
                add_clipped::<A, L>(arithmetic, row_sums, &mut sums[r * stride..][column..width]);
            }
        }
    }
}
