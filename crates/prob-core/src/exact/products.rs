//! Sums of products of fractions, in whole numbers over one denominator.

use super::{fraction, gcd, BigInt, BigRational};

/// The least common multiple of two positive numbers.
pub(crate) fn lcm(a: BigInt, b: &BigInt) -> BigInt {
    if a == *b {
        return a;
    }
    let common = BigInt::from(gcd(a.magnitude(), b.magnitude()));
    a * (b / common)
}

/// The numerators of `values` over their least common denominator, and that denominator.
pub(crate) fn over_one_denominator<'a>(
    values: impl Iterator<Item = &'a BigRational> + Clone,
) -> (Vec<BigInt>, BigInt) {
    let common = values.clone().fold(1.into(), |common, value| lcm(common, value.denom()));
    (values.map(|value| value.numer() * (&common / value.denom())).collect(), common)
}

/// Sets `sums` to the convolution of `a` and `b`.
pub(crate) fn convolve_fractions(sums: &mut [BigRational], a: &[BigRational], b: &[BigRational]) {
    let ((a, a_denominator), (b, b_denominator)) =
        (over_one_denominator(a.iter()), over_one_denominator(b.iter()));
    let mut totals = vec![BigInt::default(); sums.len()];
    for (shift, factor) in a.iter().enumerate().filter(|(_, factor)| factor.bits() > 0) {
        totals[shift..].iter_mut().zip(&b).for_each(|(total, term)| *total += factor * term);
    }
    let denominator = a_denominator * b_denominator;
    for (sum, total) in sums.iter_mut().zip(totals) {
        *sum = fraction(total, denominator.clone());
    }
}
