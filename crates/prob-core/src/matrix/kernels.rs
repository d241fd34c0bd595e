//! How each number type multiplies and eliminates matrices.

use super::elimination::Elimination;
use super::product::{add_row_by_row, Left, Product, Shape};
use super::{inverse, singular, Matrix};
use crate::number::finite;
use crate::vector::tile::{Modular, Rounded};
use crate::vector::{as_words, as_words_mut};
use crate::{DoubleDouble, Modulus, Number, Residue, Result, Wide};

/// Up to so many products, a kernel does not repay its setting up.
const FEW_PRODUCTS: usize = 64;

/// Machine numbers have inner loops of their own. Fractions replace whole algorithms, in `fractions`.
pub trait MatrixKernels: Sized {
    /// Adds `left` times `right` to `sums`.
    fn add_matrix_product(sums: &mut [Self], left: Left<Self>, right: &[Self], shape: Shape)
    where
        Self: Number,
    {
        add_row_by_row(sums, left, right, shape);
    }

    /// Divides `row` by `pivot`, whose inverse is given too.
    fn divide_by_pivot(row: &mut [Self], _pivot: &Self, inverse: &Self)
    where
        Self: Number,
    {
        row.iter_mut().for_each(|entry| *entry *= inverse.clone());
    }

    /// The product of two matrices that fit each other.
    fn multiply_matrices(left: &Matrix<Self>, right: &Matrix<Self>) -> Result<Matrix<Self>>
    where
        Self: Number,
    {
        let (rows, depth, columns) = (left.rows, left.columns, right.columns);
        let shape = Shape { rows, depth, columns, strides: [columns; 2], skip: 0 };
        let mut result = Matrix::zeros(rows, columns);
        Self::add_matrix_product(&mut result.entries, Some(&left.entries), &right.entries, shape);
        Ok(result)
    }

    /// The column that a square matrix takes to `values`.
    fn solve_system(matrix: &Matrix<Self>, values: &[Self]) -> Result<Vec<Self>>
    where
        Self: Number,
    {
        let mut solution: Vec<Self> = values.iter().map(|value| -value.clone()).collect();
        let elimination = Elimination::with_pivoting(matrix.transposed());
        elimination.map_err(|_| singular())?.substitute(&mut solution, Self::add_scaled);
        finite(solution)
    }

    fn find_determinant(matrix: &Matrix<Self>) -> Result<Self>
    where
        Self: Number,
    {
        inverse::determinant(matrix)
    }

    fn invert_matrix(matrix: &Matrix<Self>) -> Result<Matrix<Self>>
    where
        Self: Number,
    {
        inverse::inverse(matrix)
    }
}

impl MatrixKernels for DoubleDouble {}
impl<T: Number> MatrixKernels for Wide<T> {}

impl MatrixKernels for f64 {
    fn add_matrix_product(sums: &mut [f64], left: Left<f64>, right: &[f64], shape: Shape) {
        if shape.rows * shape.depth * shape.columns <= FEW_PRODUCTS {
            return add_row_by_row(sums, left, right, shape);
        }
        Product { arithmetic: Rounded, sums, left, right, shape }.add();
    }

    /// A true division, so that equal rows cancel to a pivot of exactly zero.
    #[inline]
    fn divide_by_pivot(row: &mut [f64], pivot: &f64, _inverse: &f64) {
        row.iter_mut().for_each(|entry| *entry /= pivot);
    }
}

impl<M: Modulus> MatrixKernels for Residue<M> {
    fn add_matrix_product(sums: &mut [Self], left: Left<Self>, right: &[Self], shape: Shape) {
        if shape.rows * shape.depth * shape.columns <= FEW_PRODUCTS {
            return add_row_by_row(sums, left, right, shape);
        }
        let (sums, left, right) = (as_words_mut(sums), left.map(as_words), as_words(right));
        add_product_of_words(sums, left, right, shape, M::prime());
    }
}

/// Not generic, so that the kernel is compiled once for all primes.
#[inline(never)]
fn add_product_of_words(
    sums: &mut [u32],
    left: Left<u32>,
    right: &[u32],
    shape: Shape,
    prime: u32,
) {
    Product { arithmetic: Modular::new(prime), sums, left, right, shape }.add();
}
