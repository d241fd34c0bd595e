//! How a model declares its methods.

use crate::{Answer, ErrorBound, Forecast};
use prob_core::{Error, Result};

/// Something that [`answer`](crate::answer()) can be asked.
pub trait Question: Sized + 'static {
    /// Its algorithms, the usual one first.
    const VARIANTS: &'static [&'static Variant<Self>];

    /// Fails if the question means nothing. No method is given one that fails here.
    fn check(&self) -> Result<()> {
        Ok(())
    }
}

/// One algorithm for the questions `Q`.
///
/// Keep its methods in a `static` array. Those in a `const` are compiled again in each crate that names it.
pub struct Variant<Q: 'static> {
    /// In lower case, with hyphens.
    pub name: &'static str,
    /// The idea and its cost, in a line.
    pub summary: &'static str,
    /// One for each number type that it works in.
    pub methods: &'static [Method<Q>],
}

/// A number type to compute in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Numbers {
    /// Floats.
    Float,
    /// Fractions, which can stand in for the other two.
    Exact,
    /// Residues modulo the current prime of [`DynMod`](prob_core::DynMod).
    Modular,
}

impl Numbers {
    /// As a plural noun.
    pub fn name(self) -> &'static str {
        match self {
            Numbers::Float => "floats",
            Numbers::Exact => "fractions",
            Numbers::Modular => "residues",
        }
    }
}

type Foresee<Q> = fn(&Q) -> Result<Forecast>;
type Solve<Q> = fn(&Q) -> Result<Answer>;
type Round<Q> = fn(&Q, u32) -> Result<Answer>;

/// A variant in one number type: what it will cost, and how to run it.
pub struct Method<Q: 'static> {
    /// What it computes in.
    pub numbers: Numbers,
    /// What it cannot do at any cost.
    pub limits: &'static [Limit<Q>],
    foresee: Foresee<Q>,
    solve: Solve<Q>,
    pub(crate) round: Option<Round<Q>>,
    pub(crate) instant_error: Option<ErrorBound>,
}

impl<Q> Method<Q> {
    const fn new(numbers: Numbers, foresee: Foresee<Q>, solve: Solve<Q>) -> Self {
        Method { numbers, limits: &[], foresee, solve, round: None, instant_error: None }
    }

    /// A method in floats. Its forecast must bound their error.
    pub const fn float(foresee: Foresee<Q>, solve: Solve<Q>) -> Self {
        Method::new(Numbers::Float, foresee, solve)
    }

    /// A method in fractions.
    pub const fn exact(foresee: Foresee<Q>, solve: Solve<Q>) -> Self {
        Method::new(Numbers::Exact, foresee, solve)
    }

    /// A method in residues.
    pub const fn modular(foresee: Foresee<Q>, solve: Solve<Q>) -> Self {
        Method::new(Numbers::Modular, foresee, solve)
    }

    /// The same, but only within these limits.
    #[must_use]
    pub const fn within(self, limits: &'static [Limit<Q>]) -> Self {
        Method { limits, ..self }
    }

    /// The same, for a method that works more finely than its floats can show. Where one of those
    /// is too near a tie, `round` gives them all rightly rounded to so many decimals, at the same cost.
    #[must_use]
    pub const fn rounding_by(self, round: Round<Q>) -> Self {
        Method { round: Some(round), ..self }
    }

    /// The same, for a method that takes a few operations on any question, with at most this relative
    /// error: see [`Planner::instant_error`](crate::Planner::instant_error).
    #[doc(hidden)]
    #[must_use]
    pub const fn instant(self, relative: f64) -> Self {
        Method { instant_error: Some(ErrorBound { absolute: 0.0, relative }), ..self }
    }

    /// Fails if the question is past its limits.
    #[inline]
    pub fn forecast(&self, question: &Q) -> Result<Forecast> {
        for limit in self.limits {
            within_limit(limit.name, (limit.of)(question), limit.most)?;
        }
        (self.foresee)(question)
    }

    /// Runs it unchecked, which is for a [`Planner`](crate::Planner) or another method to do.
    #[inline]
    pub fn solve(&self, question: &Q) -> Result<Answer> {
        (self.solve)(question)
    }
}

/// A size past which a method is no longer accurate.
pub struct Limit<Q> {
    /// What the size is called.
    pub name: &'static str,
    /// The size of a question.
    pub of: fn(&Q) -> u64,
    /// The most that it may be.
    pub most: u64,
}

/// Refuses a `size` above `most`, naming both in full.
#[inline]
pub fn within_limit(name: &str, size: impl Into<u128>, most: u64) -> Result<()> {
    match size.into() {
        size if size <= most.into() => Ok(()),
        size => Err(Error::limit(format!("{name} is {size}, past the limit of {most}"))),
    }
}
