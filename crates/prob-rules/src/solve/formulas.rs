//! Puts the answer of each formula in the place of its terms.
//!
//! Fractions are computed with as they are. Floats are rough numbers with their errors as radii, and so
//! are residues, whose sizes are those of the floats that guide them.

use super::answers::Findings;
use super::doubt::CANCELLED;
use super::finder::NOISE;
use super::Report;
use crate::formula::{size, work_out, Rough, Roughs, Verdict};
use crate::typed::{Formula, Role};
use crate::value::Exact;
use crate::Rules;
use prob_core::{DynMod, Number, Result, Wide};
use prob_models::{Answer, ErrorBound, Key, Value, Values};

/// With a `guide`, the numbers are residues.
pub fn work_out_formulas(
    rules: &Rules,
    mut found: Findings,
    is_float: bool,
    guide: Option<&Findings>,
) -> Result<Findings> {
    if rules.typed.formulas.is_empty() {
        return Ok(found);
    }
    found.terms = found.reports.iter().map(|report| report.answer.clone()).collect();
    let mut reports = Vec::new();
    for formula in &rules.typed.formulas {
        reports.push(report(rules, formula, &mut found, is_float, guide)?);
    }
    for (formula, report) in rules.typed.formulas.iter().zip(reports).rev() {
        found.reports.splice(formula.terms.clone(), [report]);
    }
    Ok(found)
}

pub fn means_of(answer: &Answer) -> impl Iterator<Item = Value> + '_ {
    answer.get(Key::Mean).cloned().into_iter().chain(answer.means.iter().flat_map(|all| all.iter()))
}

/// The numbers that stand for a term's means, which are about those of `sizes`.
fn numbers(own: &Answer, sizes: &Answer, roughs: &mut Roughs) -> Result<Vec<Exact>> {
    let number = |(own, sized): (Value, Value)| {
        let centre = sized.size().unwrap_or(Wide::ZERO);
        let radius =
            Wide::new(sizes.error.absolute) + Wide::new(sizes.error.relative) * size(centre);
        let residue = match own {
            Value::Fraction(fraction) => return Exact::from_long(fraction),
            // No run adds to it.
            _ if radius.is_zero() => return Ok(Exact::ZERO),
            Value::Residue(residue) => Some(DynMod::whole(residue.into())),
            Value::Float(_) => None,
        };
        roughs.add(Rough { centre, radius, residue })
    };
    means_of(own).zip(means_of(sizes)).map(number).collect()
}

fn report(
    rules: &Rules,
    formula: &Formula,
    found: &mut Findings,
    is_float: bool,
    guide: Option<&Findings>,
) -> Result<Report> {
    let (label, terms) = (&formula.label, &found.terms);
    let answer = Answer::mean(None::<Value>);
    let mut report = Report { label: label.clone(), answer, rows: None, items: None };
    let lacks_mean = |term: usize| {
        rules.typed.reports[term].role == Role::Term && terms[term].summary == [(Key::Mean, None)]
    };
    if formula.terms.clone().any(lacks_mean) {
        found
            .notes
            .push(format!("{label}: it has no value, as a run that never ends leaves no mean"));
        return Ok(report);
    }
    let (sizes, mut roughs) = (guide.map_or(terms, |guide| &guide.terms), Roughs::default());
    let mut means = |term: usize, roughs: &mut Roughs| numbers(&terms[term], &sizes[term], roughs);
    let verdict = work_out(rules, formula, &found.samples, &mut roughs, &mut means)?;
    let relative = terms[formula.terms.start].error.relative;
    let mut error = ErrorBound { absolute: 0.0, relative: f64::EPSILON };
    let mut figures = |numbers: &[Exact]| -> Result<Values> {
        let numbers = numbers.iter();
        Ok(match guide {
            Some(_) => numbers.map(|own| roughs.residue(own)).collect::<Result<Vec<_>>>()?.into(),
            None if is_float => {
                Vec::from_iter(numbers.map(|own| shown(roughs.get(own), relative, &mut error)))
                    .into()
            }
            None => Vec::from_iter(numbers.map(Exact::to_long)).into(),
        })
    };
    report.answer = match verdict {
        Verdict::Truth(truth) => Answer::probability(figures(&[i64::from(truth).into()])?.get(0)),
        Verdict::Number(number) => Answer::mean(Some(figures(&[number])?.get(0))),
        Verdict::Numbers(numbers) => {
            report.items = Some(numbers.len());
            Answer::means(figures(&numbers)?)
        }
        Verdict::Words(words) => {
            report.rows = Some(vec![words]);
            Answer::chances(figures(&[1.into()])?)
        }
    };
    report.answer.error = error;
    if roughs.has_guessed {
        found.has_guessed = true;
        found.cast_doubt(&format!(
            "{label}: it turns on numbers that are too close for floats to tell apart, so it may be wrong"
        ));
    } else if error.absolute > 0.0 {
        let error = error.absolute;
        found.is_doubtful = true;
        found.notes.push(format!(
            "{label}: floats lose its digits, so it is right only to within {error:.0e}"
        ));
    }
    Ok(report)
}

/// The float to give for it, in an answer whose `error` must cover it. Only one that has lost too many
/// digits, beside terms that were right to this `relative` error, adds to the absolute error.
fn shown(Rough { centre, radius, .. }: Rough, relative: f64, error: &mut ErrorBound) -> Wide {
    let share = if radius.is_zero() { 0.0 } else { (radius / size(centre)).narrow() };
    if share <= relative / CANCELLED {
        error.relative = error.relative.max(share);
        return centre;
    }
    let is_noise = share > relative / NOISE;
    let reach = if is_noise { radius + size(centre) } else { radius };
    error.absolute = error.absolute.max(reach.narrow()).max(f64::MIN_POSITIVE);
    if is_noise {
        return Wide::ZERO;
    }
    centre
}
