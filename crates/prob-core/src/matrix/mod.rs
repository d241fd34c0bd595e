//! Dense matrices.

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
    /// A matrix of zeros.
    pub fn zeros(rows: usize, columns: usize) -> Self {
        Matrix { rows, columns, entries: vec![T::zero(); rows * columns] }
    }

    /// The square matrix with ones on its diagonal.
    pub fn identity(size: usize) -> Self {
        Matrix::from_fn(size, size, |row, column| T::whole((row == column).into()))
    }

    /// The matrix of `entry(row, column)`, called row by row.
    pub fn from_fn(rows: usize, columns: usize, mut entry: impl FnMut(usize, usize) -> T) -> Self {
        let mut entries = Vec::with_capacity(rows * columns);
        for row in 0..rows {
            entries.extend((0..columns).map(|column| entry(row, column)));
        }
        Matrix { rows, columns, entries }
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.columns
    }

    fn row(&self, row: usize) -> &[T] {
        &self.entries[row * self.columns..][..self.columns]
    }

    fn expect_columns(&self, count: usize, what: &str) -> Result<()> {
        if self.columns == count {
            return Ok(());
        }
        let (rows, columns) = (self.rows, self.columns);
        Err(Error::invalid(format!(
            "a {rows}x{columns} matrix needs {columns} {what}, found {count}"
        )))
    }

    /// This matrix times `other`.
    pub fn product(&self, other: &Matrix<T>) -> Result<Matrix<T>> {
        self.expect_columns(other.rows, "rows in the other factor")?;
        let mut result = Matrix::zeros(self.rows, other.columns);
        for (row, sums) in result.entries.chunks_mut(other.columns.max(1)).enumerate() {
            for (inner, factor) in self.row(row).iter().enumerate() {
                T::add_scaled(sums, other.row(inner), factor);
            }
        }
        Ok(result)
    }

    /// This matrix times the column `vector`.
    pub fn apply(&self, vector: &[T]) -> Result<Vec<T>> {
        let column = Matrix { rows: vector.len(), columns: 1, entries: vector.to_vec() };
        Ok(self.product(&column)?.entries)
    }

    /// This square matrix to the power `exponent`.
    pub fn power(&self, exponent: u64) -> Result<Matrix<T>> {
        self.expect_columns(self.rows, "rows to be square")?;
        let mut result = Matrix::identity(self.rows);
        for bit in (0..u64::BITS - exponent.leading_zeros()).rev() {
            result = result.product(&result)?;
            if exponent >> bit & 1 == 1 {
                result = result.product(self)?;
            }
        }
        Ok(result)
    }

    /// The vector that this square matrix takes to `values`.
    pub fn solve(&self, values: &[T]) -> Result<Vec<T>> {
        self.expect_columns(self.rows, "rows to be square")?;
        self.expect_columns(values.len(), "values")?;
        let size = self.rows;
        let mut rows: Vec<_> = (0..size).map(|r| [self.row(r), &values[r..=r]].concat()).collect();
        for step in 0..size {
            let merit = |row: usize| rows[row][step].magnitude();
            let best = (step..size).fold(step, |a, b| if merit(b) > merit(a) { b } else { a });
            rows.swap(step, best);
            let singular = |_| Error::new(ErrorKind::DivisionByZero, "the matrix is singular");
            let scale = rows[step][step].inverse().map_err(singular)?;
            rows[step].iter_mut().for_each(|entry| *entry *= scale.clone());
            let pivot = std::mem::take(&mut rows[step]);
            for row in rows.iter_mut().filter(|row| !row.is_empty()) {
                let factor = -row[step].clone();
                T::add_scaled(&mut row[step..], &pivot[step..], &factor);
            }
            rows[step] = pivot;
        }
        Ok(rows.iter().map(|row| row[size].clone()).collect())
    }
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
