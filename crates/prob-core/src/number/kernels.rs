//! The inner loops that each number type supplies.

use super::residue::{Modulus, Residue};
use super::DoubleDouble;

/// Unnameable outside the crate: it seals `Number` and keeps these hooks out of the public API.
pub trait Kernels: Sized + PartialEq {
    /// How good a pivot this is: zero for zero, and for floats the larger the better.
    fn pivot_merit(&self) -> f64;
}

impl Kernels for f64 {
    fn pivot_merit(&self) -> f64 {
        self.abs()
    }
}

impl Kernels for DoubleDouble {
    fn pivot_merit(&self) -> f64 {
        self.to_f64().abs()
    }
}

impl<M: Modulus> Kernels for Residue<M> {
    fn pivot_merit(&self) -> f64 {
        self.value().min(1).into()
    }
}

#[cfg(feature = "exact")]
impl Kernels for crate::exact::BigRational {
    fn pivot_merit(&self) -> f64 {
        self.numer().bits().min(1) as f64
    }
}
