//! Chooses the variant and the number type that answer a request.

use super::variant::{Method, Numbers, Variant};
use itertools::Itertools;
use prob_core::exact::{to_residue, BigRational};
use prob_core::judge::{Answers, Notation};
use prob_core::{with_modulus, Error, ErrorKind, Result};

/// The most decimals that are taken from floats.
const FLOAT_DECIMALS: u32 = 10;
/// A float this close to a rounding tie has its last digit settled exactly, where that is in reach.
const TIE_WIDTH: f64 = 1e-13;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Wanted {
    /// Whatever the judge wants.
    #[default]
    Judge,
    /// The same, with floats in full, to measure errors against.
    Reference,
    Digits(u32),
    Exact,
    Modulo(u32),
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Request<'a> {
    pub wanted: Wanted,
    pub variant: Option<&'a str>,
}

/// A method, and the name of its variant.
type Attempt<C> = (&'static str, &'static Method<C>);

pub(super) struct Plan<C: 'static> {
    pub(super) notation: Notation,
    modulus: Option<u32>,
    /// Whether fractions are to be rounded.
    rounds: bool,
    attempts: Vec<Attempt<C>>,
    tie_breakers: Vec<Attempt<C>>,
}

impl<C> Plan<C> {
    /// `judge` is the judge's notation and, if it wants residues, its modulus.
    pub(super) fn new(
        variants: &'static [Variant<C>],
        judge: (Notation, Option<u32>),
        request: Request,
    ) -> Result<Self> {
        let with_decimals = |count| match judge.0 {
            Notation::Exponential(_) => Notation::Exponential(count),
            _ => Notation::Fixed(count),
        };
        let (notation, modulus) = match request.wanted {
            Wanted::Reference if judge.0 != Notation::Unrounded => (with_decimals(14), None),
            Wanted::Judge | Wanted::Reference => judge,
            Wanted::Digits(count) => (with_decimals(count), None),
            Wanted::Exact => (Notation::Unrounded, None),
            Wanted::Modulo(prime) => (Notation::Unrounded, Some(prime)),
        };
        let rounds = notation != Notation::Unrounded;
        let numbers = match request.wanted {
            _ if modulus.is_some() => Numbers::Modular,
            Wanted::Digits(count) if count > FLOAT_DECIMALS => Numbers::Exact,
            _ if rounds => Numbers::Float,
            _ => Numbers::Exact,
        };
        if let Some(name) = request.variant.filter(|name| variants.iter().all(|v| v.name != *name))
        {
            let names = variants.iter().map(|variant| variant.name).join(", ");
            return Err(Error::invalid(format!(
                "no variant is called {name:?}; there are {names}"
            )));
        }
        let mut attempts = attempts_in(variants, numbers);
        attempts.retain(|(name, _)| request.variant.map_or(true, |chosen| chosen == *name));
        if attempts.is_empty() {
            let name = request.variant.unwrap_or("this problem");
            let others =
                attempts_in(variants, numbers).iter().map(|(name, _)| name).unique().join(", ");
            let message =
                format!("{name} works in floats alone, which cannot give that; use {others}");
            return Err(Error::limit(message));
        }
        let tie_breakers = match request.wanted {
            Wanted::Reference => Vec::new(),
            _ => attempts_in(variants, Numbers::Exact),
        };
        Ok(Plan { notation, modulus, rounds, attempts, tie_breakers })
    }

    pub(super) fn answer(&self, case: &C) -> Result<Answers> {
        if let Some(prime) = self.modulus {
            return with_modulus(prime, || match first_that_fits(&self.attempts, case)? {
                residues @ Answers::Residues(_) => Ok(residues),
                exact => {
                    let residue = |value| Ok(to_residue(value)?.value());
                    fractions(exact).iter().map(residue).try_collect().map(Answers::Residues)
                }
            });
        }
        let mut answers = first_that_fits(&self.attempts, case)?;
        if !self.tie_breakers.is_empty() && is_near_tie(&answers, self.notation) {
            answers = first_that_fits(&self.tie_breakers, case).unwrap_or(answers);
        }
        Ok(match answers {
            Answers::Fractions(_) if self.rounds => Answers::Exact(fractions(answers)),
            _ => answers,
        })
    }
}

/// Each variant in `numbers` and then in fractions, which can stand in for any number type.
fn attempts_in<C>(variants: &'static [Variant<C>], numbers: Numbers) -> Vec<Attempt<C>> {
    let methods = |variant: &'static Variant<C>| {
        let kinds = [numbers, Numbers::Exact].into_iter().dedup();
        let of_kind = kinds.filter_map(|kind| variant.methods.iter().find(|m| m.numbers == kind));
        of_kind.map(|method| (variant.name, method))
    };
    variants.iter().sorted_by_key(|v| !v.first_for.contains(&numbers)).flat_map(methods).collect()
}

/// If all refuse, the first refusal is reported, as that method reaches furthest.
fn first_that_fits<C>(attempts: &[Attempt<C>], case: &C) -> Result<Answers> {
    let mut refusal = None;
    for (variant, method) in attempts {
        match method.run(case, variant) {
            Err(error) if error.kind() == ErrorKind::Limit => refusal = refusal.or(Some(error)),
            // The prime may divide only an intermediate value, which another method avoids.
            Err(error) if error.kind() == ErrorKind::DivisionByZero => {
                let message = format!("{error} on the way, and the exact answer is out of reach");
                refusal = refusal.or(Some(Error::limit(message)));
            }
            outcome => return outcome,
        }
    }
    Err(refusal.unwrap_or_else(|| Error::limit("no variant has this number type")))
}

fn fractions(exact: Answers) -> Vec<BigRational> {
    match exact {
        Answers::Exact(values) => values,
        Answers::Fractions(pairs) => {
            pairs.into_iter().map(|(a, b)| BigRational::new_raw(a.into(), b.into())).collect()
        }
        _ => unreachable!("a method in fractions answers in fractions"),
    }
}

fn is_near_tie(answers: &Answers, notation: Notation) -> bool {
    let (Notation::Fixed(decimals) | Notation::Exponential(decimals)) = notation else {
        return false;
    };
    const SCALES: [f64; FLOAT_DECIMALS as usize + 1] =
        [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10];
    let scale = SCALES[decimals.min(FLOAT_DECIMALS) as usize];
    let near = |value: f64| {
        let units = value * scale;
        (units - units as i64 as f64 - 0.5).abs() < TIE_WIDTH * scale
    };
    match (answers, notation) {
        (Answers::Chances(chances), Notation::Fixed(_)) => chances.iter().any(|&c| near(c)),
        (Answers::Tails(chances), _) => chances.iter().any(|chance| near(chance.mantissa())),
        _ => false,
    }
}
