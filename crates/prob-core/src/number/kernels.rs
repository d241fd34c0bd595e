//! The inner loops that each number type supplies.

use super::residue::{Modulus, Residue};
use super::DoubleDouble;

/// Unnameable outside the crate: it seals `Number` and keeps these hooks out of the public API.
pub trait Kernels: Sized {}

impl Kernels for f64 {}

impl Kernels for DoubleDouble {}

impl<M: Modulus> Kernels for Residue<M> {}

#[cfg(feature = "exact")]
impl Kernels for crate::exact::BigRational {}
