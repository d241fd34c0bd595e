//! Gaussian elimination, with nearly all of its work in matrix products.
//!
//! Pivots are taken row by row, and the unknown is a row vector, so every inner loop runs along a
//! row. Each finished row is divided by minus its pivot, so every update is an addition: on a
//! chain's matrix, nothing is ever subtracted.
//!
//! The rows are halved: finish the upper half, apply all its steps to the lower half in one product, and
//! finish that. A *step* is the work of one pivot, and a *multiplier* is how much of the pivot's row a
//! lower row gets.
//!
//! Invariant: when a stretch of rows is taken up, every earlier step has been applied to all of it.

use super::product::Shape;
use super::Matrix;
use crate::vector::{LANES, MOST_LANES};
use crate::{Number, Result};
use std::ops::Range;

/// So many rows are eliminated one at a time.
const BLOCK: usize = 8;
/// So many steps find their multipliers in one product.
const STRETCH: usize = 2 * BLOCK;
/// Up to this size, products do not repay their setting up.
const SMALL: usize = 24;
/// Nor do they up to so many steps times rows, where only the first steps are taken.
const FEW_ROW_STEPS: usize = 200;

/// A way to find pivots.
trait Pivot {
    /// Brings the pivot of `step` to the diagonal within `rows`, and returns minus that pivot.
    fn divisor<T: Number>(of: &mut Elimination<T>, rows: &Range<usize>, step: usize) -> T;

    /// Makes in `rows` the exchanges of columns that `steps` made in their own.
    fn follow<T: Number>(_of: &mut Elimination<T>, _rows: &Range<usize>, _steps: Range<usize>) {}
}

/// The largest entry left in the row.
struct Largest;

/// Minus the sum of the entries right of the diagonal, as each row of Q − I sums to zero.
struct RowSum;

impl Pivot for Largest {
    fn divisor<T: Number>(of: &mut Elimination<T>, rows: &Range<usize>, step: usize) -> T {
        of.swaps.push(step + largest(&of.factors.row(step)[step..of.factors.rows]));
        Self::follow(of, rows, step..step + 1);
        -of.factors.row(step)[step].clone()
    }

    fn follow<T: Number>(of: &mut Elimination<T>, rows: &Range<usize>, steps: Range<usize>) {
        let width = of.factors.columns;
        let entries = &mut of.factors.entries[rows.start * width..rows.end * width];
        let swaps = steps.clone().zip(&of.swaps[steps]);
        if swaps.clone().any(|(step, &column)| step != column) {
            for row in entries.chunks_exact_mut(width) {
                swaps.clone().for_each(|(step, &column)| row.swap(step, column));
            }
        }
    }
}

impl Pivot for RowSum {
    #[inline]
    fn divisor<T: Number>(of: &mut Elimination<T>, _rows: &Range<usize>, step: usize) -> T {
        // Several sums at once do not wait for one another.
        let (mut sums, entries) = ([(); 4].map(|()| T::zero()), &of.factors.row(step)[step + 1..]);
        let fours = entries.chunks_exact(4);
        let rest = fours.remainder();
        for four in fours {
            sums.iter_mut().zip(four).for_each(|(sum, entry)| *sum += entry.clone());
        }
        sums.iter().chain(rest).sum()
    }
}

/// The factors of a matrix M. Columns past its square part count in row sums only.
pub(crate) struct Elimination<T> {
    /// Multipliers left of the diagonal, −1/pivot on it, and divided rows right of it.
    factors: Matrix<T>,
    /// The column that each step exchanged with its own.
    swaps: Vec<usize>,
    /// From the last to the first, the steps from which on the earlier rows lack the exchanges.
    late_swaps: Vec<usize>,
}

impl<T: Number> Elimination<T> {
    fn starting(factors: Matrix<T>) -> Self {
        Elimination { factors, swaps: Vec::new(), late_swaps: Vec::new() }
    }

    /// Takes n³/3 products. Fails on a pivot of zero.
    #[inline(never)]
    pub(crate) fn with_pivoting(matrix: Matrix<T>) -> Result<Self> {
        let size = matrix.rows;
        let mut elimination = Elimination::starting(matrix);
        if size <= SMALL {
            elimination.eliminate_singly::<Largest>(0..size, size)?;
        } else {
            elimination.eliminate::<Largest>(0..size)?;
        }
        Ok(elimination)
    }

    /// The factors of a chain's matrix after its first `count` steps, which leave the moves among
    /// the other states in their own rows and columns. The columns past those steps are [`in_whole_vectors`].
    #[inline(never)]
    pub(crate) fn of_first_states(matrix: Matrix<T>, count: usize) -> Result<Matrix<T>> {
        let (steps, rest) = (0..count, count..matrix.rows);
        let mut part = Elimination::starting(matrix);
        if count * rest.end <= FEW_ROW_STEPS {
            part.eliminate_singly::<RowSum>(steps, rest.end)?;
            return Ok(part.factors);
        }
        part.eliminate::<RowSum>(steps.clone())?;
        if !rest.is_empty() {
            part.find_multipliers(&rest, steps.clone());
            part.update(&rest, &steps, count..part.factors.columns);
        }
        Ok(part.factors)
    }

    /// Finishes `rows`, which every earlier step has already reached.
    fn eliminate<P: Pivot>(&mut self, rows: Range<usize>) -> Result<()> {
        if rows.len() <= BLOCK {
            return self.eliminate_singly::<P>(rows.clone(), rows.end);
        }
        let (upper, lower) = bisect(&rows);
        self.eliminate::<P>(upper.clone())?;
        P::follow(self, &lower, upper.clone());
        self.find_multipliers(&lower, upper.clone());
        self.update(&lower, &upper, lower.start..self.factors.columns);
        self.eliminate::<P>(lower.clone())?;
        // No later product reads the upper rows, if these are the last.
        if lower.end < self.factors.rows {
            P::follow(self, &upper, lower);
        } else {
            self.late_swaps.push(lower.start);
        }
        Ok(())
    }

    /// Finishes `rows`, and applies their steps to all rows before `end`.
    fn eliminate_singly<P: Pivot>(&mut self, rows: Range<usize>, end: usize) -> Result<()> {
        let width = self.factors.columns;
        for step in rows.clone() {
            let divisor = P::divisor(self, &rows, step);
            let block = &mut self.factors.entries[step * width..end * width];
            let (row, below) = block.split_at_mut(width);
            row[step] = divisor.inverse()?;
            let (inverse, rest) = (row[step].clone(), &mut row[step + 1..]);
            T::divide_by_pivot(rest, &divisor, &inverse);
            for lower in below.chunks_exact_mut(width) {
                let (done, remaining) = lower.split_at_mut(step + 1);
                T::add_scaled(remaining, rest, &done[step]);
            }
        }
        Ok(())
    }

    /// Applies `steps` to `rows`, within the steps' own columns.
    fn find_multipliers(&mut self, rows: &Range<usize>, steps: Range<usize>) {
        if steps.len() > STRETCH {
            let (early, late) = bisect(&steps);
            self.find_multipliers(rows, early.clone());
            self.update(rows, &early, late.clone());
            return self.find_multipliers(rows, late);
        }
        let (width, columns) = (self.factors.columns, (steps.len() + BLOCK - 1) / BLOCK * BLOCK);
        // What each of a lower row's entries in these columns adds to the later ones.
        let mut effect = vec![T::zero(); steps.len() * columns];
        for (index, step) in steps.clone().enumerate().rev() {
            let (row, later) = effect[index * columns..].split_at_mut(columns);
            let factors = &self.factors.row(step)[step + 1..steps.end];
            row[index + 1..steps.len()].clone_from_slice(factors);
            for (factor, later_row) in factors.iter().zip(later.chunks(columns)) {
                T::add_scaled(row, later_row, factor);
            }
        }
        let sums = &mut self.factors.entries[rows.start * width + steps.start..];
        let strides = [width, columns];
        let shape = Shape { rows: rows.len(), depth: steps.len(), columns, strides, skip: 0 };
        T::add_matrix_product(sums, None, &effect, shape);
    }

    /// Applies `steps` to `rows`, whose multipliers are known, within `columns`.
    fn update(&mut self, rows: &Range<usize>, steps: &Range<usize>, columns: Range<usize>) {
        let width = self.factors.columns;
        let (above, below) = self.factors.entries.split_at_mut(rows.start * width);
        let (strides, skip) = ([width, width], columns.start - steps.start);
        let shape =
            Shape { rows: rows.len(), depth: steps.len(), columns: columns.len(), strides, skip };
        let right = &above[steps.start * width + columns.start..];
        T::add_matrix_product(&mut below[steps.start..], None, right, shape);
    }

    /// Makes every exchange in every row, for a caller who reads right of the diagonal.
    pub(super) fn finish_swaps(&mut self) {
        let mut top = 0;
        for first in std::mem::take(&mut self.late_swaps).into_iter().rev() {
            Largest::follow(self, &(top..first), first..self.factors.rows);
            top = first;
        }
    }

    pub(super) fn swaps(&self) -> &[usize] {
        &self.swaps
    }

    pub(crate) fn factors(&self) -> &Matrix<T> {
        &self.factors
    }

    /// Replaces the row b by the row x for which x·M + b = 0, in n² products. The values may be of
    /// another type, given its form of [`Number::add_scaled`].
    pub(crate) fn substitute<V: Number>(
        &self,
        values: &mut [V],
        add_scaled: impl Fn(&mut [V], &[T], &V),
    ) {
        let mut first = 0;
        for &end in self.late_swaps.iter().rev().chain(&[values.len()]) {
            (first..end).for_each(|step| values.swap(step, self.swaps[step]));
            for step in std::mem::replace(&mut first, end)..end {
                let (done, later) = values.split_at_mut(step + 1);
                add_scaled(later, &self.factors.row(step)[step + 1..], &done[step]);
            }
        }
        for step in (0..values.len()).rev() {
            let (row, (earlier, rest)) = (self.factors.row(step), values.split_at_mut(step));
            let total = std::mem::replace(&mut rest[0], V::zero());
            add_scaled(&mut rest[..1], &row[step..], &total);
            add_scaled(earlier, row, &rest[0]);
        }
    }
}

/// So many columns or a few more, of which a product has no part of a vector left over.
pub(crate) fn in_whole_vectors(columns: usize) -> usize {
    let lanes = if columns > 3 * LANES { MOST_LANES } else { LANES };
    (columns + lanes - 1) / lanes * lanes
}

/// The first half is a whole number of blocks.
fn bisect(range: &Range<usize>) -> (Range<usize>, Range<usize>) {
    let grain = if range.len() > STRETCH { STRETCH } else { BLOCK };
    let middle = range.start + (range.len() / 2 + grain - 1) / grain * grain;
    (range.start..middle, middle..range.end)
}

/// The place of the first entry of the greatest magnitude.
fn largest<T: Number>(entries: &[T]) -> usize {
    let (mut best, mut most) = (0, 0.0);
    // Few stretches hold a new best, and that can be asked of a whole one at once.
    for (first, stretch) in (0..).step_by(MOST_LANES).zip(entries.chunks(MOST_LANES)) {
        if stretch.iter().fold(false, |any, entry| any | (entry.magnitude() > most)) {
            for (index, entry) in (first..).zip(stretch) {
                if entry.magnitude() > most {
                    (best, most) = (index, entry.magnitude());
                }
            }
            if !T::IS_FLOAT {
                break;
            }
        }
    }
    best
}
