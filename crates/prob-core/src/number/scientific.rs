//! Floats that carry their own power of ten.

/// `mantissa × 10^exponent`, for chances and means outside the range of `f64`.
///
/// ```
/// use prob_core::Scientific;
///
/// let tiny = Scientific::new(250.0, -1000);
/// assert_eq!((tiny.mantissa(), tiny.exponent()), (2.5, -998));
/// assert_eq!(tiny.to_f64(), 0.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scientific {
    mantissa: f64,
    exponent: i64,
}

impl Scientific {
    /// `value × 10^exponent`, for a finite `value`, to a relative error of a few 10⁻¹⁶.
    #[inline]
    pub fn new(value: f64, exponent: i64) -> Self {
        if (1.0..10.0).contains(&value.abs()) {
            return Scientific { mantissa: value, exponent };
        }
        // The standard formatter divides by a power of ten exactly, which floats cannot.
        let text = format!("{value:e}");
        match text
            .split_once('e')
            .map(|(digits, tens)| (digits.parse::<f64>(), tens.parse::<i64>()))
        {
            Some((Ok(mantissa), Ok(tens))) if mantissa.abs() == 10.0 => {
                Scientific { mantissa: mantissa / 10.0, exponent: exponent + tens + 1 }
            }
            Some((Ok(mantissa), Ok(tens))) if value != 0.0 => {
                Scientific { mantissa, exponent: exponent + tens }
            }
            _ => Scientific { mantissa: value.abs(), exponent: 0 },
        }
    }

    /// Zero, or at least 1 and less than 10 in size.
    #[inline]
    pub fn mantissa(self) -> f64 {
        self.mantissa
    }

    /// The power of ten.
    #[inline]
    pub fn exponent(self) -> i64 {
        self.exponent
    }

    /// The value to a relative error of a few 10⁻¹⁵: infinite or zero outside the range of `f64`.
    pub fn to_f64(self) -> f64 {
        let exponent = self.exponent.clamp(-400, 400) as i32;
        self.mantissa * 10f64.powi(exponent / 2) * 10f64.powi(exponent - exponent / 2)
    }
}
