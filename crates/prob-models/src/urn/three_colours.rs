//! The closed form for three colours, in machine words.

use prob_core::vectorized;

/// The cube of this still fits 64 bits, and bounds every numerator and denominator.
const MOST_BALLS: u64 = 2_600_000;

/// Each colour's reduced chance to run out first, if there are three and few enough balls.
#[inline(always)]
pub fn chances(counts: &[u64]) -> Option<Vec<(u64, u64)>> {
    match *counts {
        [a, b, c] if a.saturating_add(b).saturating_add(c) <= MOST_BALLS => {
            let mut all =
                vec![runs_out_first(a, b, c), runs_out_first(b, a, c), runs_out_first(c, a, b)];
            vectorized(
                #[inline(always)]
                || reduce(&mut all),
            );
            Some(all)
        }
        _ => None,
    }
}

/// The last ball is c's and then the last of the rest is b's, or the other way round.
#[inline]
fn runs_out_first(a: u64, b: u64, c: u64) -> (u64, u64) {
    (b * c * (2 * a + b + c), (a + b + c) * (a + b) * (a + c))
}

/// Brings three positive fractions to lowest terms, by Stein's algorithm. Each of its steps waits for the last, so
/// the three go side by side.
#[inline(always)]
fn reduce(fractions: &mut [(u64, u64)]) {
    let odd_part = |number: u64| number >> number.trailing_zeros();
    let mut pairs =
        [0, 1, 2].map(|index| (odd_part(fractions[index].0), odd_part(fractions[index].1)));
    let step = |(a, b): (u64, u64)| {
        (a.abs_diff(b).wrapping_shr(a.wrapping_sub(b).trailing_zeros()), a.min(b))
    };
    // A pair is finished at a 1, or else stays at its divisor and zero.
    while pairs[0].1 | pairs[1].1 | pairs[2].1 > 1 {
        pairs = pairs.map(step).map(step);
    }
    for ((top, bottom), (a, b)) in fractions.iter_mut().zip(pairs) {
        let odd_divisor = if b == 1 { 1 } else { a };
        let (twos, inverse) = ((*top | *bottom).trailing_zeros(), wrapping_inverse(odd_divisor));
        (*top, *bottom) =
            ((*top >> twos).wrapping_mul(inverse), (*bottom >> twos).wrapping_mul(inverse));
    }
}

/// Modulo 2⁶⁴, by Newton's iteration from five right bits. To multiply by it is to divide exactly.
#[inline]
fn wrapping_inverse(odd: u64) -> u64 {
    let guess = odd.wrapping_mul(3) ^ 2;
    let step = |(x, error): (u64, u64), _| {
        (x.wrapping_mul(error.wrapping_add(1)), error.wrapping_mul(error))
    };
    (0..4).fold((guess, 1u64.wrapping_sub(odd.wrapping_mul(guess))), step).0
}

#[cfg(test)]
mod tests {
    use super::*;
    use num_integer::gcd;

    #[test]
    fn fractions_reduce_as_by_euclid() {
        let rng = &mut fastrand::Rng::with_seed(1);
        for _ in 0..20_000 {
            let fractions = [(); 3].map(|()| {
                let common = (rng.u64(..) >> rng.u32(..64)).max(1);
                let mut multiple =
                    || common * (rng.u64(..=u64::MAX / common) >> rng.u32(..64)).max(1);
                (multiple(), multiple())
            });
            let lowest = |(top, bottom)| (top / gcd(top, bottom), bottom / gcd(top, bottom));
            let mut reduced = fractions;
            reduce(&mut reduced);
            assert_eq!(reduced, fractions.map(lowest));
        }
    }
}
