//! Far terms of linear recurrences, by the method of Bostan and Mori.

use crate::{convolve, Error, Number, Result};

/// The coefficient of x^`index` in the power series `numerator / denominator`.
///
/// Both list their coefficients from the constant up, and the denominator's constant must not be
/// zero. Takes 2 log₂ `index` convolutions of their length.
///
/// ```
/// use prob_core::series_coefficient;
///
/// // x / (1 - x - x²) lists the Fibonacci numbers.
/// assert_eq!(series_coefficient(&[0.0, 1.0], &[1.0, -1.0, -1.0], 10)?, 55.0);
/// # Ok::<(), prob_core::Error>(())
/// ```
pub fn series_coefficient<T: Number>(numerator: &[T], denominator: &[T], index: u64) -> Result<T> {
    let scale = denominator.first().unwrap_or(&T::zero()).inverse()?;
    let scaled = |terms: &[T]| terms.iter().map(|term| term.clone() * scale.clone()).collect();
    let (mut top, mut bottom, mut index): (Vec<T>, Vec<T>, _) =
        (scaled(numerator), scaled(denominator), index);
    while index > 0 {
        let mut mirror = bottom.clone();
        mirror.iter_mut().skip(1).step_by(2).for_each(|term| *term = -term.clone());
        top = convolve(&top, &mirror).into_iter().skip(index as usize & 1).step_by(2).collect();
        bottom = convolve(&bottom, &mirror).into_iter().step_by(2).collect();
        index /= 2;
    }
    Ok(top.into_iter().next().unwrap_or_else(T::zero))
}

/// Term number `index`, from 0, of the sequence that starts with `first_terms` and goes on by
/// a\[n\] = `coefficients[0]`·a\[n−1\] + `coefficients[1]`·a\[n−2\] + ….
///
/// Needs at least as many first terms as coefficients; the rule holds from the first term not
/// given. Costs the same as [`series_coefficient`].
///
/// ```
/// assert_eq!(prob_core::recurrence_term(&[0.0, 1.0], &[1.0, 1.0], 10)?, 55.0);
/// # Ok::<(), prob_core::Error>(())
/// ```
pub fn recurrence_term<T: Number>(first_terms: &[T], coefficients: &[T], index: u64) -> Result<T> {
    let order = coefficients.len();
    let Some(spare) = first_terms.len().checked_sub(order) else {
        let found = first_terms.len();
        return Err(Error::invalid(format!(
            "a recurrence of order {order} needs as many first terms, found {found}"
        )));
    };
    if index < first_terms.len() as u64 {
        return Ok(first_terms[index as usize].clone());
    }
    let mut denominator = vec![T::one()];
    denominator.extend(coefficients.iter().map(|coefficient| -coefficient.clone()));
    let mut numerator = convolve(&first_terms[spare..], &denominator);
    numerator.truncate(order);
    series_coefficient(&numerator, &denominator, index - spare as u64)
}
