//! The determinant and the inverse, from the factors that elimination leaves.
//!
//! Elimination writes the matrix as a lower triangle times an upper one, with some columns exchanged.
//! The determinant is the product of the pivots. The inverse is that of each triangle in turn, with the
//! exchanges undone on its rows.
//!
//! Invariant: a row is added to others only once it is finished for the triangle at hand.

use super::elimination::Elimination;
use super::product::Shape;
use super::{singular, Matrix};
use crate::budget::Cost;
use crate::number::{finite, past_the_range};
use crate::{Number, Result, Wide};
use std::ops::Range;

/// What the determinant of a matrix of floats or residues costs.
pub(super) fn determinant_cost<T: Number>(size: usize) -> Cost {
    /// Of all that is no product of blocks.
    const ENTRY_NANOSECONDS: f64 = 30.0;
    let (size, bytes) = (size as f64, 2.0 * std::mem::size_of::<T>() as f64);
    let nanoseconds = ENTRY_NANOSECONDS + size * T::PRODUCT_NANOSECONDS / 3.0;
    Cost { nanoseconds: size * size * nanoseconds, bytes: size * size * bytes }
}

pub(super) fn inverse_cost<T: Number>(size: usize) -> Cost {
    determinant_cost::<T>(size) * 3.0 + Cost::memory(determinant_cost::<T>(size).bytes)
}

pub(crate) fn determinant<T: Number>(matrix: &Matrix<T>) -> Result<T> {
    determinant_cost::<T>(matrix.rows).foresee(|| {
        let copy = Matrix { entries: finite(matrix.entries.clone())?, ..*matrix };
        let Ok(elimination) = Elimination::with_pivoting(copy) else { return Ok(T::zero()) };
        // The diagonal holds −1/pivot, and each exchange changes the sign.
        let mut reciprocal = Wide::<T>::one();
        for (step, &column) in elimination.swaps().iter().enumerate() {
            let factor = Wide::new(elimination.factors()[(step, step)].clone());
            reciprocal *= if column == step { -factor } else { factor };
        }
        let found = reciprocal.inverse().map_err(|_| past_the_range())?.narrow();
        if T::IS_FLOAT && !found.magnitude().is_normal() {
            return Err(past_the_range());
        }
        Ok(found)
    })
}

pub(crate) fn inverse<T: Number>(matrix: &Matrix<T>) -> Result<Matrix<T>> {
    let size = matrix.rows;
    inverse_cost::<T>(size).foresee(|| {
        let mut elimination = Elimination::with_pivoting(matrix.clone()).map_err(|_| singular())?;
        elimination.finish_swaps();
        let (factors, found) = (elimination.factors(), Matrix::zeros(size, size));
        let mut sweep = Sweep { factors, found, copy: Vec::new() };
        sweep.down(0..size);
        sweep.up(0..size);
        let mut entries = sweep.found.entries;
        for (step, &row) in elimination.swaps().iter().enumerate().rev() {
            if row != step {
                let (above, below) = entries.split_at_mut(row * size);
                above[step * size..][..size].swap_with_slice(&mut below[..size]);
            }
        }
        Ok(Matrix { entries: finite(entries)?, ..*matrix })
    })
}

/// Inverts the two triangles in turn, by halves, so that the work is in matrix products.
struct Sweep<'a, T> {
    factors: &'a Matrix<T>,
    found: Matrix<T>,
    copy: Vec<T>,
}

impl<T: Number> Sweep<'_, T> {
    /// The lower triangle, whose inverse is zero right of the diagonal too.
    fn down(&mut self, rows: Range<usize>) {
        if let Some((upper, lower)) = halves(&rows) {
            self.down(upper.clone());
            self.add_rows(&lower, &upper, upper.end);
            return self.down(lower);
        }
        for step in rows {
            let (row, scale) =
                (&mut self.found.row_mut(step)[..=step], &self.factors[(step, step)]);
            row[step] = -T::one();
            self.copy.clear();
            self.copy.extend_from_slice(row);
            row.fill(T::zero());
            T::add_scaled(row, &self.copy, scale);
        }
    }

    /// The upper triangle, whose diagonal is all ones.
    fn up(&mut self, rows: Range<usize>) {
        if let Some((upper, lower)) = halves(&rows) {
            self.up(lower.clone());
            self.add_rows(&upper, &lower, self.found.columns);
            self.up(upper);
        }
    }

    /// Adds to each of `targets` its factors' multiples of `sources`, in the first `columns`.
    fn add_rows(&mut self, targets: &Range<usize>, sources: &Range<usize>, columns: usize) {
        /// So few rows go faster one by one than in tiles.
        const FEW_ROWS: usize = 2;
        let size = self.found.columns;
        self.copy.clear();
        for row in targets.clone() {
            self.copy.extend_from_slice(&self.factors.row(row)[sources.clone()]);
        }
        let (above, below) =
            self.found.entries.split_at_mut(targets.start.max(sources.start) * size);
        let upper = &mut above[targets.start.min(sources.start) * size..];
        let (sums, right) =
            if targets.start < sources.start { (upper, below) } else { (below, upper) };
        let shape = Shape {
            rows: targets.len(),
            depth: sources.len(),
            columns,
            strides: [size; 2],
            skip: 0,
        };
        if sources.len() <= FEW_ROWS {
            return super::product::add_row_by_row(sums, Some(&self.copy), right, shape);
        }
        T::add_matrix_product(sums, Some(&self.copy), right, shape);
    }
}

fn halves(rows: &Range<usize>) -> Option<(Range<usize>, Range<usize>)> {
    let middle = rows.start + rows.len() / 2;
    (rows.len() > 1).then_some((rows.start..middle, middle..rows.end))
}
