//! Products of polynomials.

use crate::Number;

/// The list whose entry k is the sum of `a[i] * b[k - i]`: empty if either list is.
///
/// ```
/// assert_eq!(prob_core::convolve(&[0.5, 0.5], &[0.5, 0.5]), [0.25, 0.5, 0.25]);
/// ```
pub fn convolve<T: Number>(a: &[T], b: &[T]) -> Vec<T> {
    let (short, long) = if a.len() < b.len() { (a, b) } else { (b, a) };
    if short.is_empty() {
        return Vec::new();
    }
    let mut sums = vec![T::zero(); a.len() + b.len() - 1];
    for (shift, factor) in short.iter().enumerate() {
        T::add_scaled(&mut sums[shift..], long, factor);
    }
    sums
}
