//! Formulas of means that random runs have estimated.
//!
//! Each mean's interval is taken for its radius. Errors that would partly cancel are then added up, so
//! the formula's interval is, if anything, too wide. An order has no interval, and is refused.

use super::{work_out, Rough, Roughs, Verdict};
use crate::typed::{Formula, Role};
use crate::value::{Exact, Value};
use crate::{Estimate, EstimatedReport, Rules};
use prob_core::{ErrorKind, Result, Wide};
use prob_models::Key;

const SURE: Estimate = Estimate { value: 1.0, low: 1.0, high: 1.0 };

/// Puts each formula in the place of its terms.
pub fn estimate_formulas(
    rules: &Rules,
    samples: &[Value],
    mut reports: Vec<EstimatedReport>,
) -> Result<Vec<EstimatedReport>> {
    for formula in rules.typed.formulas.iter().rev() {
        let report = estimate(rules, formula, samples, &reports)?;
        reports.splice(formula.terms.clone(), [report]);
    }
    Ok(reports)
}

fn estimate(
    rules: &Rules,
    formula: &Formula,
    samples: &[Value],
    terms: &[EstimatedReport],
) -> Result<EstimatedReport> {
    let mut report = EstimatedReport { label: formula.label.clone(), ..EstimatedReport::default() };
    let lacks_mean = |term: usize| {
        rules.typed.reports[term].role == Role::Term && terms[term].summary == [(Key::Mean, None)]
    };
    if formula.terms.clone().any(lacks_mean) {
        report.summary.push((Key::Mean, None));
        return Ok(report);
    }
    let mut means = |term: usize, roughs: &mut Roughs| {
        let lone = terms[term].summary.iter().filter_map(|line| line.1.as_ref());
        let rough = |&Estimate { value, low, high }: &Estimate| {
            let (centre, radius) = (Wide::new(value), Wide::new((high - low) / 2.0));
            roughs.add(Rough { centre, radius, residue: None })
        };
        lone.chain(&terms[term].means).map(rough).collect()
    };
    let refusal = |cause: &str| Err(rules.source.error(formula.span.fault(cause), None));
    let mut roughs = Roughs::default();
    let verdict = match work_out(rules, formula, samples, &mut roughs, &mut means) {
        _ if roughs.has_decided => {
            return refusal(
                "--simulate cannot compare or round means, as it only estimates them: report the \
                 means or their difference",
            )
        }
        Err(error) if error.kind() == ErrorKind::Limit && error.shortfall().is_none() => {
            return refusal(
                "--simulate cannot tell whether this has a value, as it only estimates the means: \
                 a divisor may be 0",
            )
        }
        verdict => verdict?,
    };
    let estimate = |number: &Exact| {
        let Rough { centre, radius, .. } = roughs.get(number);
        // The digits that mark a rough number are no part of its interval.
        let (value, reach) = (centre.narrow(), radius.narrow());
        let reach = if reach < 1e-13 * value.abs() { 0.0 } else { reach };
        Estimate { value, low: value - reach, high: value + reach }
    };
    match verdict {
        Verdict::Truth(truth) => {
            report.summary.push((Key::Probability, Some(estimate(&i64::from(truth).into()))))
        }
        Verdict::Number(number) => report.summary.push((Key::Mean, Some(estimate(&number)))),
        Verdict::Numbers(numbers) => report.means.extend(numbers.iter().map(estimate)),
        Verdict::Words(words) => report.table.push((words, SURE)),
    }
    Ok(report)
}
