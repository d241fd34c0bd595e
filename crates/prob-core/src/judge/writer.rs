//! Answers as judge output.

use super::digits::{exponential_mean, fixed_mean, push_digits, push_exponential, push_fixed};
#[cfg(feature = "exact")]
use crate::exact::{self, BigRational};
use crate::{Error, Result, Scientific};
use std::io::Write;

const CHUNK: usize = 1 << 16;
/// Up to here a float times a power of ten rounds to a whole number that a float holds exactly.
const MOST_FLOAT_DECIMALS: u32 = 14;

/// The answers to one case. The [module](super) has an example.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Answers {
    /// Chances. Rounding noise outside [0, 1] is removed; anything further out is an error.
    Chances(Vec<f64>),
    /// Chances that may be too small for `f64`.
    Tails(Vec<Scientific>),
    /// Finite numbers of any size and sign, rounded with ties to even. Zero has no sign.
    Means(Vec<f64>),
    /// What the judge wants in place of a number, such as `-1`, written as is in every notation.
    Word(&'static str),
    /// Reduced fractions, written as such in every notation.
    Fractions(Vec<(u64, u64)>),
    /// Residues, written as such in every notation.
    Residues(Vec<u32>),
    /// Reduced fractions of any size, rounded to the notation with ties to even.
    #[cfg(feature = "exact")]
    Exact(Vec<BigRational>),
}

/// How a number is written. Floats can be written with 14 decimals at most.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notation {
    /// With this many decimals, as C's `%.8f`.
    Fixed(u32),
    /// With this many decimals and a power of ten, as C's `%.6e`.
    Exponential(u32),
    /// A fraction or a residue, which floats cannot give.
    Unrounded,
}

/// How the answers to one case are arranged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layout {
    /// On one line.
    Row,
    /// On one line, after `Case #k:`.
    Numbered,
    /// One a line.
    Column,
    /// One a line, each after a label and a colon. The labels count up from this one.
    Labelled(u64),
}

pub(super) struct Writer<'a> {
    output: &'a mut dyn Write,
    buffer: Vec<u8>,
    notation: Notation,
}

impl<'a> Writer<'a> {
    pub(super) fn new(output: &'a mut dyn Write, notation: Notation) -> Self {
        Writer { output, buffer: Vec::new(), notation }
    }

    pub(super) fn flush(&mut self) -> Result<()> {
        let written = self.output.write_all(&self.buffer).and_then(|()| self.output.flush());
        self.buffer.clear();
        written.map_err(|error| Error::from(error).within("cannot write the output"))
    }

    pub(super) fn case(&mut self, number: u64, layout: Layout, answers: &Answers) -> Result<()> {
        let notation = self.notation;
        match answers {
            Answers::Chances(chances) => {
                check_chances(chances.iter().copied())?;
                let decimals = float_decimals(notation)?;
                self.arrange(number, layout, chances, |text, chance| match notation {
                    Notation::Exponential(_) => {
                        push_exponential(text, Scientific::new(chance.clamp(0.0, 1.0), 0), decimals)
                    }
                    _ => push_fixed(text, chance.clamp(0.0, 1.0), decimals),
                })
            }
            Answers::Tails(chances) => {
                let is_large =
                    |chance: &&Scientific| chance.exponent() >= 0 || chance.mantissa() < 0.0;
                check_chances(chances.iter().filter(is_large).map(|chance| chance.to_f64()))?;
                let decimals = float_decimals(notation)?;
                self.arrange(number, layout, chances, |text, chance| match notation {
                    Notation::Fixed(_) => push_fixed(text, chance.to_f64().max(0.0), decimals),
                    _ => push_exponential(text, *chance, decimals),
                })
            }
            Answers::Means(means) => {
                if let Some(stray) = means.iter().find(|mean| !mean.is_finite()) {
                    return Err(Error::invalid(format!("the solver gave {stray}, not a mean")));
                }
                let decimals = float_decimals(notation)?;
                self.arrange(number, layout, means, |text, &mean| {
                    text.extend(String::into_bytes(match notation {
                        Notation::Exponential(_) => exponential_mean(mean, decimals),
                        _ => fixed_mean(mean, decimals),
                    }));
                })
            }
            Answers::Word(word) => {
                self.arrange(number, layout, &[word], |text, word| text.extend(word.bytes()))
            }
            Answers::Fractions(fractions) => {
                self.arrange(number, layout, fractions, |text, &(numerator, denominator)| {
                    push_digits(text, numerator, 1);
                    if denominator != 1 {
                        text.push(b'/');
                        push_digits(text, denominator, 1);
                    }
                })
            }
            Answers::Residues(residues) => {
                self.arrange(number, layout, residues, |text, &r| push_digits(text, r.into(), 1))
            }
            #[cfg(feature = "exact")]
            Answers::Exact(values) => self.arrange(number, layout, values, |text, value| {
                text.extend(String::into_bytes(match notation {
                    Notation::Fixed(decimals) => exact::to_fixed(value, decimals),
                    Notation::Exponential(decimals) => exact::to_exponential(value, decimals),
                    Notation::Unrounded => value.to_string(),
                }));
            }),
        }
    }

    fn arrange<T>(
        &mut self,
        number: u64,
        layout: Layout,
        values: &[T],
        push: impl Fn(&mut Vec<u8>, &T),
    ) -> Result<()> {
        for (index, value) in values.iter().enumerate() {
            let text = &mut self.buffer;
            let gap = match layout {
                Layout::Row => b' ',
                Layout::Numbered => {
                    if index == 0 {
                        text.extend_from_slice(b"Case #");
                        push_digits(text, number, 1);
                        text.extend_from_slice(b": ");
                    }
                    b' '
                }
                Layout::Column => b'\n',
                Layout::Labelled(first) => {
                    push_digits(text, first + index as u64, 1);
                    text.extend_from_slice(b": ");
                    b'\n'
                }
            };
            push(text, value);
            text.push(if index + 1 < values.len() { gap } else { b'\n' });
            if text.len() >= CHUNK {
                self.flush()?;
            }
        }
        Ok(())
    }
}

#[inline]
fn check_chances(mut values: impl Iterator<Item = f64>) -> Result<()> {
    match values.find(|value| !(-1e-9..=1.0 + 1e-9).contains(value)) {
        Some(stray) => Err(Error::invalid(format!("the solver gave {stray}, not a chance"))),
        None => Ok(()),
    }
}

#[inline]
fn float_decimals(notation: Notation) -> Result<u32> {
    match notation {
        Notation::Fixed(n) | Notation::Exponential(n) if n <= MOST_FLOAT_DECIMALS => Ok(n),
        _ => Err(Error::limit("a float answer has at most 14 decimals")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn written(answers: Answers, notation: Notation) -> Result<String> {
        let mut output = Vec::new();
        let mut writer = Writer::new(&mut output, notation);
        writer.case(1, Layout::Row, &answers)?;
        writer.flush()?;
        Ok(String::from_utf8(output).unwrap())
    }

    #[test]
    fn digits_match_the_standard_formatter() {
        let mut rng = fastrand::Rng::with_seed(5);
        for _ in 0..3000 {
            let (chance, decimals) = (rng.f64().powi(5), rng.usize(..=10));
            let found = written(Answers::Chances(vec![chance]), Notation::Fixed(decimals as u32));
            assert_eq!(found.unwrap(), format!("{chance:.decimals$}\n"));
            let whole = rng.u64(..) >> rng.u32(..64);
            let found = written(Answers::Fractions(vec![(whole, 1)]), Notation::Unrounded);
            assert_eq!(found.unwrap(), format!("{whole}\n"));
        }
    }

    #[test]
    fn noise_is_clamped_and_nonsense_refused() {
        let noisy = Answers::Chances(vec![-0.0, -1e-17, 1.0 + 1e-15, 0.125]);
        assert_eq!(written(noisy, Notation::Fixed(2)).unwrap(), "0.00 0.00 1.00 0.12\n");
        for nonsense in [f64::NAN, 1.1, -0.1, 1e30] {
            let far = Answers::Tails(vec![Scientific::new(nonsense, 0)]);
            assert!(written(far, Notation::Fixed(2)).is_err());
            assert!(written(Answers::Chances(vec![nonsense]), Notation::Fixed(2)).is_err());
        }
        assert!(written(Answers::Chances(vec![0.5]), Notation::Fixed(15)).is_err());
    }

    #[test]
    fn means_of_any_size_and_sign_are_rounded_rightly() {
        let means = || Answers::Means(vec![-0.0, -0.004, -0.006, 0.125, 2.675, 99.999, 1e22]);
        assert_eq!(
            written(means(), Notation::Fixed(2)).unwrap(),
            "0.00 0.00 -0.01 0.12 2.67 100.00 10000000000000000000000.00\n"
        );
        assert_eq!(
            written(means(), Notation::Exponential(2)).unwrap(),
            "0.00e+00 -4.00e-03 -6.00e-03 1.25e-01 2.67e+00 1.00e+02 1.00e+22\n"
        );
        for nonsense in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY] {
            assert!(written(Answers::Means(vec![1.0, nonsense]), Notation::Fixed(2)).is_err());
        }
    }

    #[test]
    fn a_word_is_the_same_in_every_notation() {
        for notation in [Notation::Fixed(40), Notation::Exponential(2), Notation::Unrounded] {
            assert_eq!(written(Answers::Word("-1"), notation).unwrap(), "-1\n");
        }
    }

    #[test]
    fn a_mantissa_that_rounds_to_ten_carries() {
        let found = written(Answers::Chances(vec![0.099_999_999, 0.0]), Notation::Exponential(3));
        assert_eq!(found.unwrap(), "1.000e-01 0.000e+00\n");
    }
}
