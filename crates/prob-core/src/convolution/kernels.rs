//! How each number type convolves.

use super::direct::Direct;
use super::modular::{self, Wrap};
use super::{blocks, convolution_cost, convolve};
use crate::budget::Cost;
#[cfg(feature = "exact")]
use crate::exact::{products, BigRational};
use crate::number::scalar::Scalar;
use crate::vector::tile::Rounded;
use crate::vector::{as_words, as_words_mut, dot};
use crate::{DoubleDouble, Modulus, Number, Residue, Wide};

/// Up to here, a pass for each term beats setting up anything better.
const FEW_TERMS: usize = 3;

/// The size of a factor's transform that a product has left in the thread's work space.
#[derive(Clone, Copy, PartialEq)]
pub struct Held(usize);

impl Held {
    pub(crate) const NONE: Held = Held(0);
}

pub trait ConvolutionKernels: Sized {
    /// Adds the convolution of `short`, which is not empty, and `long` to `sums`, which are zero.
    fn add_convolution(sums: &mut [Self], short: &[Self], long: &[Self]);

    /// What convolving these very terms costs.
    fn cost_of_convolving(a: &[Self], b: &[Self]) -> Cost
    where
        Self: Number,
    {
        convolution_cost::<Self>(a.len() as f64, b.len() as f64)
    }

    /// Adds the terms of a convolution from `first` on to `sums`. `held` is `Held::NONE`, or what
    /// the call just before returned, if that had the same `factor`.
    fn add_convolution_part(
        sums: &mut [Self],
        first: usize,
        factor: &[Self],
        other: &[Self],
        _held: Held,
    ) -> Held
    where
        Self: Number,
    {
        add_part_of_whole(sums, first, factor, other)
    }

    /// The sum of `a[i] * b[i]`: one term of a convolution.
    fn sum_of_products(a: &[Self], b: &[Self]) -> Self
    where
        Self: Number,
    {
        let mut sum = [Self::zero()];
        for (term, factor) in a.chunks(1).zip(b) {
            Self::add_scaled(&mut sum, term, factor);
        }
        sum[0].clone()
    }

    /// The work of `sum_of_products` or of `add_scaled` on these very terms.
    fn cost_of_pairing(a: &[Self], _b: &[Self]) -> Cost
    where
        Self: Number,
    {
        /// Nothing stays in a register, as it does in a tile.
        const SLOWDOWN: f64 = 4.0;
        Cost::work(SLOWDOWN * Self::PRODUCT_NANOSECONDS * (a.len() + 100) as f64)
    }
}

fn add_term_by_term<T: Number>(sums: &mut [T], short: &[T], long: &[T]) {
    for (shift, factor) in short.iter().enumerate() {
        T::add_scaled(&mut sums[shift..], long, factor);
    }
}

fn add_part_of_whole<T: Number>(sums: &mut [T], first: usize, a: &[T], b: &[T]) -> Held {
    T::add_scaled(sums, convolve(a, b).get(first..).unwrap_or(&[]), &T::one());
    Held::NONE
}

impl ConvolutionKernels for f64 {
    fn add_convolution(sums: &mut [f64], short: &[f64], long: &[f64]) {
        // The kernel pads with zeros, which an infinite factor would turn into NaN.
        if short.len() <= FEW_TERMS || !short.iter().all(|term| term.is_finite()) {
            return add_term_by_term(sums, short, long);
        }
        Direct { arithmetic: Rounded, sums, short, long }.add();
    }
}

impl ConvolutionKernels for DoubleDouble {
    fn add_convolution(sums: &mut [Self], short: &[Self], long: &[Self]) {
        add_term_by_term(sums, short, long);
    }

    fn cost_of_convolving(a: &[Self], b: &[Self]) -> Cost {
        let (m, n) = (a.len() as f64, b.len() as f64);
        convolution_cost::<Self>(m, n) + Cost::work(m * n * Self::PRODUCT_NANOSECONDS)
    }
}

impl<T: Number> ConvolutionKernels for Wide<T> {
    fn add_convolution(sums: &mut [Self], short: &[Self], long: &[Self]) {
        blocks::add_convolution(sums, short, long);
    }
}

impl<M: Modulus> ConvolutionKernels for Residue<M> {
    fn add_convolution(sums: &mut [Self], short: &[Self], long: &[Self]) {
        if short.len() <= FEW_TERMS {
            return add_term_by_term(sums, short, long);
        }
        modular::add_convolution(as_words_mut(sums), as_words(short), as_words(long), M::prime());
    }

    /// A shorter transform will do, if what wraps around lands below the `first` term wanted.
    fn add_convolution_part(
        sums: &mut [Self],
        first: usize,
        factor: &[Self],
        other: &[Self],
        held: Held,
    ) -> Held {
        let (short, long) = (factor.len().min(other.len()), factor.len().max(other.len()));
        let unwrapped = (short + long).saturating_sub(first + 1);
        let size = unwrapped.max(first + sums.len()).max(long).next_power_of_two();
        let is_held = held == Held(size);
        if !is_held && !modular::is_worth_wrapping(short, long, size) {
            return add_part_of_whole(sums, first, factor, other);
        }
        let (pair, wrap) = ([as_words(factor), as_words(other)], Wrap { size, first, is_held });
        let stays = modular::add_wrapped(as_words_mut(sums), pair, wrap, M::prime());
        Held(if stays { size } else { 0 })
    }

    fn sum_of_products(a: &[Self], b: &[Self]) -> Self {
        dot::sum_of_products(a, b)
    }
}

#[cfg(feature = "exact")]
impl ConvolutionKernels for BigRational {
    fn add_convolution(sums: &mut [Self], short: &[Self], long: &[Self]) {
        products::convolve_fractions(sums, short, long);
    }

    fn cost_of_convolving(a: &[Self], b: &[Self]) -> Cost {
        products::convolution_cost(a, b)
    }

    fn cost_of_pairing(a: &[Self], b: &[Self]) -> Cost {
        let words = 3.0 * (products::most_words(a) + products::most_words(b));
        Cost::work(products::fractions_cost(a.len() as f64, words).nanoseconds)
    }
}
