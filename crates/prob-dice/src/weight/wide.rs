//! Floats that cannot overflow or underflow.

use super::{convolve_directly, Weight};
use crate::Quantity;
use num_bigint::BigUint;
use num_traits::ToPrimitive;
use prob_core::{fair_dice, Result, Scientific};
use std::cmp::Ordering;
use std::ops::{Add, Div, Mul, Neg, Sub};

/// `mantissa × 2^exponent`, the mantissa being zero, or at least 1 and less than 2 in size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wide {
    mantissa: f64,
    exponent: i64,
}

/// Zero below the range of normal floats.
fn power_of_two(exponent: i64) -> f64 {
    f64::from_bits(((exponent + 1023).clamp(0, 2047) as u64) << 52)
}

impl Wide {
    pub const ZERO: Wide = Wide { mantissa: 0.0, exponent: i64::MIN / 4 };

    /// The most that exponents differ within a block of [`Weight::convolve`], so that no product of
    /// two entries underflows.
    pub const BLOCK_BITS: i64 = 480;

    /// `value × 2^exponent`, for a `value` that is zero or normal.
    #[inline]
    fn new(value: f64, exponent: i64) -> Wide {
        if value == 0.0 {
            return Wide::ZERO;
        }
        let bits = value.to_bits();
        Wide {
            mantissa: f64::from_bits(bits & !(0x7ff << 52) | 1023 << 52),
            exponent: exponent + (bits >> 52 & 0x7ff) as i64 - 1023,
        }
    }

    /// The value over `2^exponent`.
    #[inline]
    fn in_units_of(self, exponent: i64) -> f64 {
        self.mantissa * power_of_two(self.exponent - exponent)
    }

    pub fn power_of_ten(exponent: i64) -> Wide {
        // 10^22 is the largest power that a float holds exactly.
        let size = exponent.unsigned_abs();
        let power = Wide::from(1e22).power(size / 22) * Wide::from(10f64.powi((size % 22) as i32));
        if exponent < 0 {
            Wide::from(1.0) / power
        } else {
            power
        }
    }

    pub fn to_f64(self) -> f64 {
        let exponent = self.exponent.clamp(-2000, 2000);
        self.mantissa * power_of_two(exponent / 2) * power_of_two(exponent - exponent / 2)
    }

    pub fn to_scientific(self) -> Scientific {
        if self.is_zero() || self.exponent.abs() < 1000 {
            return Scientific::new(self.to_f64(), 0);
        }
        let tens = (self.log2() * std::f64::consts::LOG10_2).floor() as i64;
        Scientific::new((self / Wide::power_of_ten(tens)).to_f64(), tens)
    }

    /// Of the size; minus infinity for zero.
    pub fn log2(self) -> f64 {
        self.mantissa.abs().log2() + self.exponent as f64
    }

    pub fn ln(self) -> f64 {
        self.log2() * std::f64::consts::LN_2
    }

    /// About the number of bits in a count of this size.
    pub fn bits(self) -> f64 {
        self.exponent.max(0) as f64 + 1.0
    }
}

impl From<f64> for Wide {
    fn from(value: f64) -> Wide {
        Wide::new(value, 0)
    }
}

impl Add for Wide {
    type Output = Wide;

    #[inline]
    fn add(self, other: Wide) -> Wide {
        let exponent = self.exponent.max(other.exponent);
        Wide::new(self.in_units_of(exponent) + other.in_units_of(exponent), exponent)
    }
}

impl Neg for Wide {
    type Output = Wide;

    fn neg(self) -> Wide {
        Wide::new(-self.mantissa, self.exponent)
    }
}

impl Sub for Wide {
    type Output = Wide;

    fn sub(self, other: Wide) -> Wide {
        self + -other
    }
}

impl Mul for Wide {
    type Output = Wide;

    #[inline]
    fn mul(self, other: Wide) -> Wide {
        Wide::new(self.mantissa * other.mantissa, self.exponent + other.exponent)
    }
}

impl Div for Wide {
    type Output = Wide;

    #[inline]
    fn div(self, other: Wide) -> Wide {
        Wide::new(self.mantissa / other.mantissa, self.exponent - other.exponent)
    }
}

impl PartialOrd for Wide {
    fn partial_cmp(&self, other: &Wide) -> Option<Ordering> {
        (*self - *other).mantissa.partial_cmp(&0.0)
    }
}

/// Neighbouring entries of a polynomial, as plain floats over one power of two.
struct Block {
    start: usize,
    exponent: i64,
    values: Vec<f64>,
}

fn blocks(entries: &[Wide]) -> Vec<Block> {
    const MAX_LENGTH: usize = 1024;
    let mut blocks = Vec::new();
    let mut start = 0;
    while let Some(first) = entries.get(start) {
        if first.is_zero() {
            start += 1;
            continue;
        }
        let (mut least, mut most) = (first.exponent, first.exponent);
        let fitting = entries[start..].iter().take(MAX_LENGTH).take_while(|entry| {
            if !entry.is_zero() {
                (least, most) = (least.min(entry.exponent), most.max(entry.exponent));
            }
            most - least <= Wide::BLOCK_BITS
        });
        let exponent = first.exponent;
        let values: Vec<f64> = fitting.map(|entry| entry.in_units_of(exponent)).collect();
        let length = values.len();
        blocks.push(Block { start, exponent, values });
        start += length;
    }
    blocks
}

impl Weight for Wide {
    const EXACT: bool = false;

    fn whole(value: u64) -> Wide {
        Wide::from(value as f64)
    }

    fn count(value: &BigUint) -> Wide {
        let extra_bits = value.bits().saturating_sub(128);
        let leading = if extra_bits == 0 { value.to_f64() } else { (value >> extra_bits).to_f64() };
        Wide::new(leading.unwrap_or_default(), extra_bits as i64)
    }

    fn to_wide(&self) -> Wide {
        *self
    }

    fn is_zero(&self) -> bool {
        self.mantissa == 0.0
    }

    #[inline]
    fn add(&mut self, other: &Wide) {
        *self = *self + *other;
    }

    #[inline]
    fn times(&self, other: &Wide) -> Wide {
        *self * *other
    }

    fn over(&self, other: &Wide) -> Wide {
        *self / *other
    }

    fn power(&self, exponent: u64) -> Wide {
        (0..u64::BITS - exponent.leading_zeros()).rev().fold(Wide::from(1.0), |power, bit| {
            if exponent >> bit & 1 == 1 {
                power * power * *self
            } else {
                power * power
            }
        })
    }

    fn equalizers(&self, other: &Wide) -> [Wide; 2] {
        [Wide::from(1.0), *self / *other]
    }

    fn fair(dice: u32, sides: u32) -> Result<Vec<Wide>> {
        let (mut tens, mut scale) = (0, Wide::from(1.0));
        let chances = fair_dice::chances(dice, sides)?.into_iter().map(|chance| {
            if chance.exponent() != tens {
                (tens, scale) = (chance.exponent(), Wide::power_of_ten(chance.exponent()));
            }
            Wide::from(chance.mantissa()) * scale
        });
        Ok(chances.collect())
    }

    /// Directly, since a transform would drown the small entries; by blocks, to use vector code.
    fn convolve(long: &[Wide], short: &[Wide]) -> Vec<Wide> {
        if short.len() < 4 {
            return convolve_directly(long, short);
        }
        let mut product = vec![Wide::ZERO; long.len() + short.len() - 1];
        let (short_blocks, mut sums) = (blocks(short), Vec::new());
        for left in blocks(long) {
            for right in &short_blocks {
                sums.clear();
                sums.resize(left.values.len() + right.values.len() - 1, 0.0);
                for (offset, factor) in right.values.iter().enumerate() {
                    <f64 as prob_core::Number>::add_scaled(
                        &mut sums[offset..],
                        &left.values,
                        factor,
                    );
                }
                for (entry, &sum) in product[left.start + right.start..].iter_mut().zip(&sums) {
                    *entry = *entry + Wide::new(sum, left.exponent + right.exponent);
                }
            }
        }
        product
    }

    fn shares(&total: &Wide) -> Box<dyn Fn(Wide) -> Quantity> {
        Box::new(move |weight| Quantity::approximately(weight / total))
    }
}
