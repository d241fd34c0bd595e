//! Dense matrices.
//!
//! Everything slow comes down to the `product`: `elimination` is arranged in products, and `inverse` and
//! `power` build on those two. `fractions` hands its work to residues.
//!
//! Invariant: `entries` holds rows × columns numbers, row after row.

pub(crate) mod elimination;
#[cfg(feature = "exact")]
mod fractions;
mod inverse;
pub(crate) mod kernels;
mod power;
mod product;
#[cfg(test)]
mod tests;

use crate::{Error, ErrorKind, Number, Result};
use std::ops::{Index, IndexMut};

/// A dense matrix, indexed by `(row, column)` from 0. An index outside it panics, as for a slice.
///
/// ```
/// let mut matrix = prob_core::Matrix::identity(2);
/// matrix[(0, 1)] = 3.0;
/// assert_eq!(matrix.apply(&[1.0, 1.0])?, [4.0, 1.0]);
/// # Ok::<(), prob_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Matrix<T> {
    rows: usize,
    columns: usize,
    entries: Vec<T>,
}

impl<T: Number> Matrix<T> {
    /// A matrix of zeros, in O(rows × columns). Either size may be 0.
    ///
    /// ```
    /// assert_eq!(prob_core::Matrix::<f64>::zeros(2, 3)[(1, 2)], 0.0);
    /// ```
    pub fn zeros(rows: usize, columns: usize) -> Self {
        Matrix { rows, columns, entries: vec![T::zero(); rows.saturating_mul(columns)] }
    }

    /// The square matrix with ones on its diagonal and zeros elsewhere, in O(size²).
    ///
    /// ```
    /// assert_eq!(prob_core::Matrix::<f64>::identity(3)[(2, 2)], 1.0);
    /// ```
    pub fn identity(size: usize) -> Self {
        Matrix::from_fn(size, size, |row, column| T::whole((row == column).into()))
    }

    /// The matrix of `entry(row, column)`, which is called once for each entry, row by row.
    ///
    /// ```
    /// let table = prob_core::Matrix::from_fn(3, 4, |row, column| (row * column) as f64);
    /// assert_eq!(table[(2, 3)], 6.0);
    /// ```
    pub fn from_fn(rows: usize, columns: usize, mut entry: impl FnMut(usize, usize) -> T) -> Self {
        let mut entries = Vec::with_capacity(rows.saturating_mul(columns));
        for row in 0..rows {
            entries.extend((0..columns).map(|column| entry(row, column)));
        }
        Matrix { rows, columns, entries }
    }

    /// The number of rows, in O(1).
    ///
    /// ```
    /// assert_eq!(prob_core::Matrix::<f64>::zeros(2, 3).rows(), 2);
    /// ```
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns, in O(1).
    ///
    /// ```
    /// assert_eq!(prob_core::Matrix::<f64>::zeros(2, 3).columns(), 3);
    /// ```
    pub fn columns(&self) -> usize {
        self.columns
    }

    pub(crate) fn row(&self, row: usize) -> &[T] {
        &self.entries[row * self.columns..][..self.columns]
    }

    pub(crate) fn row_mut(&mut self, row: usize) -> &mut [T] {
        &mut self.entries[row * self.columns..][..self.columns]
    }

    /// Makes it a matrix of zeros, in the memory that it has.
    pub(crate) fn reset(&mut self, rows: usize, columns: usize) {
        (self.rows, self.columns) = (rows, columns);
        self.entries.clear();
        self.entries.resize(rows * columns, T::zero());
    }

    fn expect_columns(&self, count: usize, what: &str) -> Result<()> {
        let (rows, columns) = (self.rows, self.columns);
        if columns == count {
            return Ok(());
        }
        Err(Error::invalid(format!(
            "a {rows}x{columns} matrix needs {columns} {what}, found {count}"
        )))
    }

    /// This matrix times `other`, which must have a row for each of its columns.
    ///
    /// Takes O(rows × columns × `other.columns()`). Fractions draw on the
    /// [budget](crate::budget).
    ///
    /// ```
    /// let ones = prob_core::Matrix::from_fn(3, 3, |_, _| 1.0);
    /// assert_eq!(ones.product(&ones)?[(0, 2)], 3.0);
    /// # Ok::<(), prob_core::Error>(())
    /// ```
    pub fn product(&self, other: &Matrix<T>) -> Result<Matrix<T>> {
        self.expect_columns(other.rows, "rows in the other factor")?;
        T::multiply_matrices(self, other)
    }

    /// This matrix times the column `vector`, which must have an entry for each of its columns.
    /// Takes O(rows × columns).
    ///
    /// ```
    /// let ones = prob_core::Matrix::from_fn(1, 3, |_, _| 1.0);
    /// assert_eq!(ones.apply(&[1.0, 2.0, 3.0])?, [6.0]);
    /// # Ok::<(), prob_core::Error>(())
    /// ```
    pub fn apply(&self, vector: &[T]) -> Result<Vec<T>> {
        self.expect_columns(vector.len(), "values")?;
        let add_term = |sum: T, (entry, value): (&T, &T)| sum + entry.clone() * value.clone();
        Ok((0..self.rows)
            .map(|r| self.row(r).iter().zip(vector).fold(T::zero(), add_term))
            .collect())
    }

    /// This square matrix to the power `exponent`, in O(log exponent) [products](Matrix::product).
    ///
    /// Floats are [accurate or refused](Number#floats). For a chain, [`Chain::after`] is faster.
    ///
    /// ```
    /// use prob_core::{Matrix, Mod};
    ///
    /// let fibonacci = Matrix::from_fn(2, 2, |r, c| Mod::<998_244_353>::new((r + c < 2).into()));
    /// assert_eq!(fibonacci.power(10)?[(0, 1)].value(), 55);
    /// # Ok::<(), prob_core::Error>(())
    /// ```
    ///
    /// [`Chain::after`]: crate::Chain::after
    #[inline(never)]
    pub fn power(&self, exponent: u64) -> Result<Matrix<T>> {
        self.expect_columns(self.rows, "rows to be square")?;
        let entries =
            T::run_compounding(&power::Power { size: self.rows, exponent }, &self.entries)?;
        Ok(Matrix { entries, ..*self })
    }

    /// The determinant: 1 for a matrix with no rows.
    ///
    /// # Constraints
    /// The matrix is square. A float's error grows with the matrix's condition, so a singular one
    /// may get a tiny determinant. One outside the range of floats fails: use [`Wide`](crate::Wide).
    ///
    /// # Complexity
    /// n³/3 products, drawn from the [budget](crate::budget). Fractions take that for every 30 bits
    /// of Hadamard's bound.
    ///
    /// ```
    /// let matrix = prob_core::Matrix::from_fn(2, 2, |r, c| [[1.0, 2.0], [3.0, 4.0]][r][c]);
    /// assert_eq!(matrix.determinant()?, -2.0);
    /// # Ok::<(), prob_core::Error>(())
    /// ```
    pub fn determinant(&self) -> Result<T> {
        self.expect_columns(self.rows, "rows to be square")?;
        T::find_determinant(self)
    }

    /// The matrix whose product with this one is the identity.
    ///
    /// # Constraints
    /// The matrix is square, and not singular in the sense of [`solve`](Matrix::solve).
    ///
    /// # Complexity
    /// About three [determinants](Matrix::determinant).
    ///
    /// ```
    /// let matrix = prob_core::Matrix::from_fn(2, 2, |r, c| [[1.0, 2.0], [0.0, 4.0]][r][c]);
    /// assert_eq!(matrix.inverse()?[(0, 1)], -0.5);
    /// # Ok::<(), prob_core::Error>(())
    /// ```
    pub fn inverse(&self) -> Result<Matrix<T>> {
        self.expect_columns(self.rows, "rows to be square")?;
        T::invert_matrix(self)
    }

    /// The column that this square matrix takes to `values`, in n³/3 products.
    ///
    /// A singular matrix fails with [`ErrorKind::DivisionByZero`]. Floats use partial pivoting, and
    /// only a pivot of exactly zero counts as singular; their error grows with the matrix's
    /// condition, and a solution that is not finite fails. Fractions are lifted from one elimination
    /// in residues, and draw on the [budget](crate::budget).
    ///
    /// ```
    /// let matrix = prob_core::Matrix::from_fn(2, 2, |r, c| [[1.0, 1.0], [1.0, -1.0]][r][c]);
    /// assert_eq!(matrix.solve(&[10.0, 4.0])?, [7.0, 3.0]);
    /// # Ok::<(), prob_core::Error>(())
    /// ```
    #[inline(never)]
    pub fn solve(&self, values: &[T]) -> Result<Vec<T>> {
        self.expect_columns(self.rows, "rows to be square")?;
        self.expect_columns(values.len(), "values")?;
        T::solve_system(self, values)
    }

    fn transposed(&self) -> Matrix<T> {
        /// A patch of so many rows and columns is moved while it is in the cache.
        const PATCH: [usize; 2] = [8, 128];
        let mut entries = Vec::with_capacity(self.entries.len());
        for first in (0..self.columns).step_by(PATCH[1]) {
            let end = self.columns.min(first + PATCH[1]);
            entries.resize(end * self.rows, T::zero());
            for (index, rows) in self.entries.chunks(PATCH[0] * self.columns).enumerate() {
                for column in first..end {
                    let targets = entries[column * self.rows + index * PATCH[0]..].iter_mut();
                    let sources = rows[column..].iter().step_by(self.columns);
                    sources.zip(targets).for_each(|(source, target)| *target = source.clone());
                }
            }
        }
        Matrix { rows: self.columns, columns: self.rows, entries }
    }
}

fn singular() -> Error {
    Error::new(ErrorKind::DivisionByZero, "the matrix is singular")
}

impl<T> Index<(usize, usize)> for Matrix<T> {
    type Output = T;
    #[inline]
    fn index(&self, (row, column): (usize, usize)) -> &T {
        &self.entries[row * self.columns..][..self.columns][column]
    }
}

impl<T> IndexMut<(usize, usize)> for Matrix<T> {
    #[inline]
    fn index_mut(&mut self, (row, column): (usize, usize)) -> &mut T {
        &mut self.entries[row * self.columns..][..self.columns][column]
    }
}
