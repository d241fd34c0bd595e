//! Compares an output with the true values.

use super::Verdict;
use crate::Problem;
use prob::{Request, Tolerance, Wanted};
use prob_core::{Result, Scientific};

/// The true output of each case, with real numbers in full.
pub struct Truth {
    cases: Vec<String>,
    tolerance: Tolerance,
}

/// Cut short and escaped, as a program may print anything.
pub fn quoted(text: &str, most: usize) -> String {
    let shown: String = text.chars().take(most).collect();
    format!("{shown:?}{}", if shown.len() < text.len() { "…" } else { "" })
}

impl Truth {
    pub fn of(problem: Problem, cases: &[String]) -> Result<Truth> {
        let request = Request::from(Wanted::Reference);
        let outputs = (0..cases.len()).map(|index| problem.case_output(cases, index, request));
        Ok(Truth { cases: outputs.collect::<Result<_>>()?, tolerance: problem.about().tolerance })
    }

    pub fn of_outputs(cases: Vec<String>, tolerance: Tolerance) -> Truth {
        Truth { cases, tolerance }
    }

    /// The most bytes that a right output could reasonably take.
    pub fn output_limit(&self) -> u64 {
        (16 << 20) + 2 * self.cases.iter().map(|case| case.len() as u64).sum::<u64>()
    }

    /// Only ASCII's whitespace parts tokens, as for Kattis's validator.
    pub fn judge(&self, output: &str) -> Verdict {
        const END: &str = "the end of the output";
        let mut tokens =
            output.split([' ', '\t', '\n', '\x0B', '\x0C', '\r']).filter(|token| !token.is_empty());
        let (mut largest_error, mut place) = (0.0, (1, 0));
        let wrong = |(case, position), expected: &str, found: Option<&str>| {
            let found = found.map_or(END.to_owned(), |token| quoted(token, 60));
            let fault = format!("token {position}: expected {expected}, found {found}");
            Verdict::WrongAnswer { case, fault }
        };
        for (case, text) in self.cases.iter().enumerate() {
            for (position, expected) in text.split_whitespace().enumerate() {
                place = (case + 1, position + 1);
                let found = tokens.next();
                match found.and_then(|found| self.error(expected, found)) {
                    Some(error) => largest_error = error.max(largest_error),
                    None => return wrong(place, &self.shown(expected), found),
                }
            }
        }
        match tokens.next() {
            None => Verdict::Accepted(largest_error),
            extra => wrong((place.0, place.1 + 1), END, extra),
        }
    }

    /// The error of an acceptable token. Only real numbers have a point, and only they have a
    /// tolerance: a label, or a word such as `-1`, must match.
    fn error(&self, expected: &str, found: &str) -> Option<f64> {
        let error = match expected {
            _ if expected == found => Some(0.0),
            _ if expected.contains('.') => {
                self.tolerance.accepted_error(real(found)?, real(expected)?)
            }
            _ => None,
        };
        error.filter(|_| self.tolerance.takes_spelling(found))
    }

    fn shown(&self, expected: &str) -> String {
        match (self.tolerance, expected.parse::<f64>()) {
            (Tolerance::Rounded(decimals), Ok(value)) => format!("{value:.*}", decimals as usize),
            _ => shortened(expected),
        }
    }

    /// Whether more than one output is right, although the judge compares text.
    pub fn has_tie(&self) -> bool {
        let tokens = self.cases.iter().flat_map(|case| case.split_whitespace());
        tokens.filter_map(real).any(|truth| self.tolerance.is_tie(truth))
    }
}

/// A true value with the digits that floats vouch for: 12 decimals, and fewer from 10 upwards.
fn shortened(token: &str) -> String {
    let (digits, exponent) = token.split_at(token.find('e').unwrap_or(token.len()));
    match (digits.parse::<f64>(), digits.trim_start_matches('-').find('.')) {
        (Ok(value), Some(units)) if units <= 13 => format!("{value:.*}{exponent}", 13 - units),
        (Ok(value), Some(_)) if value.is_finite() => format!("{value:.12e}"),
        _ => token.to_owned(),
    }
}

/// A finite decimal. The exponent is read apart, as it may be outside the range of `f64`.
fn real(token: &str) -> Option<Scientific> {
    let (digits, exponent) = token.split_once(['e', 'E']).unwrap_or((token, "0"));
    let value = digits.parse::<f64>().ok().filter(|value| value.is_finite())?;
    Some(Scientific::new(value, exponent.parse::<i32>().ok()?.into()))
}
