//! Compares the figures of two rounds, and leaves out of the later what the cut has not settled.

use crate::formula::{self, larger};
use crate::solve::answers::Findings;
use crate::solve::formulas::means_of;
use crate::Report;
use prob_core::Wide;
use prob_models::{Answer, Key, Value};

/// A figure has settled if a round moves it by less than this share.
pub const SETTLED: f64 = 1e-11;
/// An endless table leaves out less than this.
const TAIL: f64 = 1e-12;

fn size(value: &Value) -> Wide {
    formula::size(value.size().unwrap_or(Wide::ZERO))
}

/// All that a mean gains and loses, where it does both. That must settle too, or there is no mean.
fn terms(answer: &Answer) -> Wide {
    Wide::new(answer.error.absolute / answer.error.relative.max(f64::MIN_POSITIVE))
}

/// How far two figures are apart, as a share of the larger or of `scale`.
fn apart(now: Wide, before: Wide, scale: Wide) -> f64 {
    let scale = [now, before].map(formula::size).into_iter().fold(scale, larger);
    let share = if scale.is_zero() { 0.0 } else { ((now - before) / scale).narrow().abs() };
    if share.is_nan() {
        return f64::INFINITY;
    }
    share
}

/// The share by which the means of a report have moved.
fn movement(now: &Answer, before: &Answer) -> f64 {
    if means_of(now).count() != means_of(before).count() {
        return f64::INFINITY;
    }
    let signed = |mean: Value| mean.size().unwrap_or(Wide::ZERO);
    let pairs = means_of(now).map(signed).zip(means_of(before).map(signed));
    let shares = pairs.map(|(own, earlier)| apart(own, earlier, terms(now)));
    shares.fold(apart(terms(now), terms(before), Wide::ZERO), f64::max)
}

pub fn has_means(found: &Findings) -> bool {
    found.reports.iter().any(|report| means_of(&report.answer).next().is_some())
}

/// The report whose means have moved most, and by what share. Chances count `with_chances`.
pub fn most_moved(now: &Findings, before: &Findings, with_chances: bool) -> (usize, f64) {
    let chance = |report: &Report| {
        report.answer.get(Key::Probability).filter(|_| with_chances).map_or(Wide::ZERO, size)
    };
    let movements = now.reports.iter().zip(&before.reports).map(|(now, before)| {
        movement(&now.answer, &before.answer).max(apart(chance(now), chance(before), Wide::ZERO))
    });
    movements.enumerate().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default()
}

fn has_settled_variance(now: &Report, before: &Report) -> bool {
    let [now, before] = [now, before].map(|report| report.answer.get(Key::Variance).map(size));
    now.zip(before).is_none_or(|(now, before)| apart(now, before, Wide::ZERO) <= SETTLED)
}

pub fn have_settled_variances(now: &Findings, before: &Findings) -> bool {
    now.reports.iter().zip(&before.reports).all(|(now, before)| has_settled_variance(now, before))
}

/// Whether a chance or a mean is so small that `doubt` could change its digits.
pub fn has_faint_figure(found: &Findings, doubt: Wide) -> bool {
    found.reports.iter().any(|Report { answer, .. }| {
        let figure = answer.get(Key::Probability).or(answer.get(Key::Mean));
        figure
            .is_some_and(|figure| larger(size(figure), terms(answer)) * Wide::new(SETTLED) < doubt)
    })
}

/// Widens each error by the `doubt`, drops the variances that have moved since the round `before`, and
/// gives a tail to the tables that have grown.
pub fn allow_for(doubt: Wide, found: &mut Findings, before: Option<&Findings>) {
    let least_error = doubt.narrow().max(f64::MIN_POSITIVE);
    found.never.error.absolute += least_error;
    for (number, report) in found.reports.iter_mut().enumerate() {
        let before = before.map(|before| &before.reports[number]);
        if before.is_some_and(|before| !has_settled_variance(report, before)) {
            report.answer.summary.retain(|(key, _)| *key != Key::Variance);
            found
                .notes
                .push(format!("{}: its variance does not settle, and is left out", report.label));
        }
        let rows = |report: &Report| report.answer.table.as_ref().map(|table| table.chances.len());
        if before.is_some_and(|before| rows(before) != rows(report)) {
            give_tail(report, doubt);
        }
        let error = &mut report.answer.error;
        error.absolute += least_error;
        if means_of(&report.answer).next().is_some() {
            report.answer.error.relative += SETTLED;
        }
    }
}

/// The rarest rows at the ends of a number's table are those that the cut has taken most from.
fn give_tail(Report { answer, rows: names, .. }: &mut Report, cut: Wide) {
    let mut tail = answer.get(Key::Tail).map_or(Wide::ZERO, size) + cut;
    let is_of_numbers = !answer.summary.is_empty();
    let Some(table) = answer.table.as_mut().filter(|_| is_of_numbers) else { return };
    let chances = Vec::from_iter(table.chances.iter().map(|chance| size(&chance)));
    let (mut kept, mut below) = (0..chances.len(), Wide::ZERO);
    while kept.len() > 1 {
        let is_first = chances[kept.start] < chances[kept.end - 1];
        let rarer = chances[if is_first { kept.start } else { kept.end - 1 }];
        if tail + rarer >= Wide::new(TAIL) {
            break;
        }
        tail += rarer;
        if is_first {
            (kept.start, below) = (kept.start + 1, below + rarer);
        } else {
            kept.end -= 1;
        }
    }
    table.chances = chances[kept.clone()].to_vec().into();
    if let Some(totals) = &mut table.totals {
        (totals.values, totals.below) = (totals.values[kept.clone()].to_vec(), below.narrow());
    }
    if let Some(names) = names {
        *names = names[kept].to_vec();
    }
    answer.summary.retain(|(key, _)| *key != Key::Tail);
    answer.summary.push((Key::Tail, Some(tail.into())));
}
