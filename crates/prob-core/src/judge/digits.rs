//! Numbers as decimal text, several times faster than the standard formatter.

use crate::Scientific;

const BLOCK: u64 = 100_000_000;
const ZEROS: u128 = u128::from_le_bytes([b'0'; 16]);
const TEN_TO: [u64; 16] = {
    let (mut powers, mut index) = ([1; 16], 1);
    while index < powers.len() {
        powers[index] = 10 * powers[index - 1];
        index += 1;
    }
    powers
};
/// The digits of each number, one a byte, with the first in the lowest.
static FOUR_DIGITS: [u32; 10_000] = {
    let (mut table, mut number) = ([0; 10_000], 1);
    while number < table.len() {
        table[number] = table[number / 10] >> 8 | (number as u32 % 10) << 24;
        number += 1;
    }
    table
};

/// The eight digits of `value`, a byte each, the leading one lowest. All the halves, and then all
/// the quarters, are split by one multiplication.
#[inline]
fn eight_digits(value: u32) -> u64 {
    let four = |group: u32| u64::from(FOUR_DIGITS[group as usize]);
    four(value / 10_000) | four(value % 10_000) << 32
}

/// Appends `value`, padded with zeros to `least_digits`, which is from 1 to 16.
#[inline(always)]
pub(super) fn push_digits(text: &mut Vec<u8>, value: u64, least_digits: u32) {
    if value < BLOCK && least_digits <= 8 {
        return push_block(text, value, least_digits);
    }
    push_long_digits(text, value, least_digits);
}

/// The same, with no branch on the length below 13 digits.
#[inline(always)]
pub(super) fn push_long_digits(text: &mut Vec<u8>, value: u64, mut least_digits: u32) {
    let upper = if value < 10_000 * BLOCK {
        u64::from(FOUR_DIGITS[(value / BLOCK) as usize]) << 32
    } else {
        if value >= BLOCK * BLOCK {
            push_leading_digits(text, value / (BLOCK * BLOCK));
            least_digits = 16;
        }
        eight_digits((value / BLOCK % BLOCK) as u32)
    };
    let digits = u128::from(upper) | u128::from(eight_digits((value % BLOCK) as u32)) << 64;
    let skipped = (digits.trailing_zeros() / 8).min(16 - least_digits);
    text.extend_from_slice(&(digits >> (8 * skipped) | ZEROS).to_le_bytes());
    text.truncate(text.len() - skipped as usize);
}

#[cold]
fn push_leading_digits(text: &mut Vec<u8>, value: u64) {
    push_block(text, value, 1);
}

#[inline(always)]
fn push_block(text: &mut Vec<u8>, value: u64, least_digits: u32) {
    let digits = eight_digits(value as u32);
    let skipped = (digits.trailing_zeros() / 8).min(8 - least_digits);
    // A copy of fixed length, then a cut, needs no call and no branch.
    text.extend_from_slice(&(digits >> (8 * skipped) | ZEROS as u64).to_le_bytes());
    text.truncate(text.len() - skipped as usize);
}

/// `value` in units of its last decimal.
#[inline]
fn rounded(value: f64, decimals: u32) -> u64 {
    // A float this large has no fraction bits, so the addition rounds, with ties to even.
    const WHOLE: f64 = (1u64 << 52) as f64;
    (value * TEN_TO[decimals as usize] as i64 as f64 + WHOLE).to_bits() - WHOLE.to_bits()
}

/// For a value below 10.
#[inline]
fn push_point(text: &mut Vec<u8>, units: u64, decimals: u32) {
    let start = text.len();
    if decimals == 0 {
        return text.push(b'0' + units as u8);
    }
    // With a zero in front, the first digit has room to make way for the point.
    push_long_digits(text, units, decimals + 2);
    text[start] = std::mem::replace(&mut text[start + 1], b'.');
}

#[inline]
pub(super) fn push_fixed(text: &mut Vec<u8>, value: f64, decimals: u32) {
    push_point(text, rounded(value, decimals), decimals);
}

pub(super) fn push_exponential(text: &mut Vec<u8>, value: Scientific, decimals: u32) {
    let units = rounded(value.mantissa().abs(), decimals);
    let carried = units >= TEN_TO[decimals as usize + 1];
    push_point(text, if carried { units / 10 } else { units }, decimals);
    let exponent = value.exponent() + i64::from(carried);
    text.extend_from_slice(if exponent < 0 { b"e-" } else { b"e+" });
    push_digits(text, exponent.unsigned_abs(), 2);
}

/// For any finite value. The standard formatter is slower, but rounds rightly at every size.
pub(super) fn fixed_mean(value: f64, decimals: u32) -> String {
    let digits = format!("{:.*}", decimals as usize, value.abs());
    let has_sign = value < 0.0 && digits.bytes().any(|digit| digit > b'0');
    format!("{}{digits}", if has_sign { "-" } else { "" })
}

pub(super) fn exponential_mean(value: f64, decimals: u32) -> String {
    // Adding zero takes the sign off a zero.
    let short = format!("{:.*e}", decimals as usize, value + 0.0);
    let (mantissa, exponent) = short.split_once('e').unwrap_or_default();
    format!("{mantissa}e{:+03}", exponent.parse::<i32>().unwrap_or(0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_four_digit_group_is_right_in_every_place() {
        for group in 0..10_000 {
            for (value, least) in [(group, 1), (group * 10_001, 8), (group * 1_000_100_010_001, 14)]
            {
                let mut text = Vec::new();
                push_digits(&mut text, value, least as u32);
                assert_eq!(text, format!("{value:0least$}").as_bytes());
            }
        }
    }
}
