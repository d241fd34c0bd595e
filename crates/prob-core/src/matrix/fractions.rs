//! Products and solutions for matrices of fractions, computed in whole numbers.

use super::elimination::{Elimination, Pivot};
use super::product::Shape;
use super::{singular, Matrix};
use crate::exact::lifting::{primes, System, DIGIT_BITS};
use crate::exact::products::{afford, over_one_denominator, reduction_cost, words_in, OVERHEAD};
use crate::exact::{fraction, residue_of, BigInt, BigRational};
use crate::{with_modulus, DynMod, Number, Result};
use num_traits::Signed;

/// Sets `sums` to `left` times `right`.
pub(super) fn multiply(
    sums: &mut [BigRational],
    left: &[BigRational],
    right: &[BigRational],
    shape: Shape,
) -> Result<()> {
    if sums.is_empty() || shape.depth == 0 {
        return Ok(());
    }
    let rows: Vec<_> =
        left.chunks(shape.depth).map(|row| over_one_denominator(row.iter())).collect();
    let column = |start: usize| over_one_denominator(right[start..].iter().step_by(shape.columns));
    let columns: Vec<_> = (0..shape.columns).map(column).collect();
    let [across, down] = [&rows, &columns].map(|lines| {
        let numbers = lines.iter().flat_map(|(tops, bottom)| tops.iter().chain([bottom]));
        numbers.map(words_in).fold(0.0, f64::max)
    });
    let each = shape.depth as f64 * (OVERHEAD + across * down) + reduction_cost(across + down);
    afford(sums.len() as f64 * each)?;
    for (sums, (row, row_bottom)) in sums.chunks_mut(shape.columns).zip(&rows) {
        for (sum, (column, column_bottom)) in sums.iter_mut().zip(&columns) {
            let top = row.iter().zip(column).map(|(a, b)| a * b).sum();
            *sum = fraction(top, row_bottom * column_bottom);
        }
    }
    Ok(())
}

/// The solution of the square system with these `entries`, row by row, and right-hand `values`.
pub(super) fn solve(entries: &[BigRational], values: &[BigRational]) -> Result<Vec<BigRational>> {
    let size = values.len();
    if size == 0 {
        return Ok(Vec::new());
    }
    let whole =
        |(row, value): (&[BigRational], _)| over_one_denominator(row.iter().chain([value])).0;
    let equations: Vec<Vec<BigInt>> = entries.chunks(size).zip(values).map(whole).collect();
    // Hadamard's bound on every determinant in Cramer's rule.
    let square_length = |row: &Vec<BigInt>| row.iter().map(|x| x * x).sum::<BigInt>();
    let bound: f64 = equations.iter().map(|row| square_length(row).bits() as f64 / 2.0).sum();
    let area = (size * size) as f64;
    let elimination_cost = area * (size as f64 / 20.0 + OVERHEAD + bound / size as f64 / 4.0);
    // Primes whose product is past the bound can all divide the determinant only if it is zero.
    for (failures, prime) in primes().take((bound / DIGIT_BITS) as usize + 1).enumerate() {
        afford((failures + 1) as f64 * elimination_cost)?;
        let found = with_modulus(prime, || {
            let negated = Matrix::from_fn(size, size, |unknown, equation| {
                let entry = &equations[equation][unknown];
                residue_of(entry.magnitude())
                    * DynMod::whole(if entry.is_negative() { 1 } else { -1 })
            });
            let Ok(elimination) = Elimination::new(negated, Pivot::Largest) else {
                return Ok(None);
            };
            let mut system = System::new(size);
            for (equation, row) in equations.iter().enumerate() {
                (0..size).for_each(|unknown| system.add_term(equation, unknown, &row[unknown]));
                system.add_value(equation, &row[size]);
            }
            let solve = |values: &mut [DynMod]| elimination.substitute(values, DynMod::add_scaled);
            system.lift(&(0..size).collect::<Vec<_>>(), bound, area / 4.0, solve).map(Some)
        })?;
        if let Some(solution) = found {
            return Ok(solution);
        }
    }
    Err(singular())
}
