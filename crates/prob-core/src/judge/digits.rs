//! Numbers as decimal text, several times faster than the standard formatter.

use crate::Scientific;

/// So many digits are written at once.
const BLOCK: usize = 16;
const TEN_TO: [u64; BLOCK + 1] = {
    let (mut powers, mut index) = ([1; BLOCK + 1], 1);
    while index < powers.len() {
        powers[index] = 10 * powers[index - 1];
        index += 1;
    }
    powers
};
static FOUR_DIGITS: [[u8; 4]; 10_000] = {
    let (mut table, mut number) = ([*b"0000"; 10_000], 1);
    while number < table.len() {
        let [_, a, b, c] = table[number / 10];
        table[number] = [a, b, c, b'0' + (number % 10) as u8];
        number += 1;
    }
    table
};

/// With zeros in front to make `least_digits`, which is from 1 to 16.
#[inline(always)]
pub(super) fn push_digits(text: &mut Vec<u8>, value: u64, least_digits: u32) {
    if value >= TEN_TO[BLOCK] {
        return push_many_digits(text, value);
    }
    // 1233 / 4096 is the logarithm of 2. A branch on the length would often be mispredicted.
    let shorter = ((((value | 1).ilog2() + 1) * 1233) >> 12) as usize;
    let length = (shorter + usize::from(value >= TEN_TO[shorter])).max(least_digits as usize);
    // The digits are moved to the left of a block, as a copy of fixed length needs no call.
    let (aligned, end) = (value * TEN_TO[BLOCK - length], text.len() + length);
    let halves = [(aligned / TEN_TO[8]) as u32, (aligned % TEN_TO[8]) as u32];
    let mut block = [0; BLOCK];
    for (eight, half) in block.chunks_exact_mut(8).zip(halves) {
        eight[..4].copy_from_slice(&FOUR_DIGITS[(half / 10_000) as usize]);
        eight[4..].copy_from_slice(&FOUR_DIGITS[(half % 10_000) as usize]);
    }
    text.extend_from_slice(&block);
    text.truncate(end);
}

#[cold]
fn push_many_digits(text: &mut Vec<u8>, value: u64) {
    text.extend(value.to_string().bytes());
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
    push_digits(text, units, decimals + 2);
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
