//! What a model can be asked, and which of its methods each kind of number needs.

use super::answer::{Answer, Key, Value};
use itertools::Itertools;
use prob_core::exact::{self, BigRational};
use prob_core::{with_modulus, Error, ErrorKind, Result};

/// The kind of number to print.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Numbers {
    Floats,
    Fractions,
    Residues(u32),
    Decimals(u32),
}

pub trait Question {
    /// How the question was read, as a sentence.
    fn reading(&self) -> String;

    fn floats(&self) -> Result<Answer>;

    fn fractions(&self) -> Result<Answer>;

    /// Whether the fractions surely take no time that anyone would notice.
    fn is_small(&self) -> bool {
        false
    }

    /// The fractions, if they are that quick.
    fn quick_fractions(&self) -> Option<Answer> {
        self.is_small().then(|| self.fractions().ok())?
    }

    /// The answer modulo the current prime, if that can be had more cheaply than the fractions.
    fn residues(&self) -> Option<Result<Answer>> {
        None
    }

    /// A bound on the relative error of [`floats`](Question::floats).
    fn float_error(&self) -> f64 {
        1e-10
    }
}

pub fn answer(question: &dyn Question, numbers: Numbers) -> Result<Answer> {
    match numbers {
        Numbers::Floats => floats(question),
        Numbers::Fractions => question.fractions(),
        Numbers::Residues(prime) => with_modulus(prime, || residues(question)),
        Numbers::Decimals(decimals) => right_decimals(question, decimals),
    }
}

/// The names of the parts of an answer that have no fraction.
pub fn inexact_parts(answer: &Answer) -> Vec<&'static str> {
    let inexact = answer.values().filter(|(_, value)| value.exact.is_none());
    inexact.map(|(key, _)| name(key)).dedup().collect()
}

fn name(key: Option<Key>) -> &'static str {
    key.map_or("table", Key::name)
}

fn floats(question: &dyn Question) -> Result<Answer> {
    let mut answer = match question.floats() {
        Ok(answer) if !answer.values().any(|(_, value)| value.is_lost()) => answer,
        Err(error) if error.kind() != ErrorKind::DivisionByZero => return Err(error),
        _ => question
            .fractions()
            .map_err(|error| error.within("the numbers leave the range of floats"))?,
    };
    // Rounding can carry a certainty just past 1, and the smallest floats have few right digits.
    for (_, chance) in answer.values_mut().filter(|(key, _)| key.map_or(true, Key::is_chance)) {
        chance.float = if chance.float < f64::MIN_POSITIVE { 0.0 } else { chance.float.min(1.0) };
    }
    Ok(answer)
}

fn residues(question: &dyn Question) -> Result<Answer> {
    let mut unlucky = None;
    match question.residues() {
        Some(Ok(residues)) => {
            let mut answer = floats(question)?;
            for ((_, value), (_, half)) in answer.values_mut().zip(residues.values()) {
                value.residue = half.residue;
            }
            return Ok(answer);
        }
        // The prime may divide only a value on the way, so the fractions decide.
        Some(Err(error)) if error.kind() == ErrorKind::DivisionByZero => unlucky = Some(error),
        Some(Err(error)) if error.kind() != ErrorKind::Limit => return Err(error),
        _ => {}
    }
    let mut answer = question.fractions().map_err(|error| match unlucky {
        Some(_) => error.within("the modulus divides a denominator on the way"),
        None => error,
    })?;
    for (key, value) in answer.values_mut() {
        let no_form =
            || Error::limit(format!("the {} has no exact form here, so no residue", name(key)));
        value.residue = Some(exact::to_residue(value.exact.as_ref().ok_or_else(no_form)?)?.value());
    }
    Ok(answer)
}

/// An answer whose every value rounds rightly to `decimals`.
fn right_decimals(question: &dyn Question, decimals: u32) -> Result<Answer> {
    let doubtful = |answer: &Answer| {
        // A mean near zero may be the difference of terms as large as the spread.
        let spread = answer.get(Key::Variance).map_or(0.0, |variance| variance.float.sqrt());
        let error = |key, value: &Value| {
            let size = value.float.abs() + if key == Some(Key::Mean) { spread } else { 0.0 };
            size * question.float_error()
        };
        let mut values = answer.values();
        values
            .find(|&(key, value)| !rounds_surely(value, error(key, value), decimals))
            .map(|(key, _)| name(key))
    };
    match floats(question) {
        Ok(answer) if doubtful(&answer).is_none() => return Ok(answer),
        Err(error) if error.kind() != ErrorKind::Limit => return Err(error),
        _ => {}
    }
    let past_floats = format!("floats cannot vouch for {decimals} decimals");
    let answer = question.fractions().map_err(|error| error.within(&past_floats))?;
    match doubtful(&answer) {
        Some(name) => {
            Err(Error::limit(format!("{past_floats}: the {name} has no exact form here")))
        }
        None => Ok(answer),
    }
}

/// Whether every number within `error` of the value has the same `decimals`.
fn rounds_surely(value: &Value, error: f64, decimals: u32) -> bool {
    const MOST_FLOAT_DECIMALS: u32 = 290;
    let unit = 10f64.powi(decimals.min(MOST_FLOAT_DECIMALS) as i32);
    let (units, doubt) = (value.float * unit, (error + 1e-15 * value.float.abs()) * unit);
    let from_tie = (units - units.floor() - 0.5).abs();
    value.exact.is_some() || decimals <= MOST_FLOAT_DECIMALS && from_tie > doubt
}

/// The value with this many decimals, ties to even.
pub fn fixed(value: &Value, decimals: u32) -> String {
    match &value.exact {
        Some(fraction) => exact::to_fixed(fraction, decimals),
        None if value.float >= 0.0 => format!("{:.*}", decimals as usize, value.float),
        None => {
            exact::to_fixed(&BigRational::from_float(value.float).unwrap_or_default(), decimals)
        }
    }
}
