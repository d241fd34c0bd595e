//! What was done with a stretch, or why nothing was, in the user's own names.

use super::leaps::Plans;
use super::unroll::{Effect, Entry, Findings, Stretch};
use crate::explanation::Remark;
use crate::text::Span;
use crate::typed::{Action, Variable};
use itertools::Itertools;
use prob_core::Error;

/// A list that the explorer holds in fewer moves is not worth a remark.
const MANY_MOVES: f64 = 1e5;

fn span(entry: &Entry, place: usize) -> Span {
    entry.program.code.instructions[place].span
}

/// The stretch's first list of draws, by the name of a variable if it comes to have one.
fn list(entry: &Entry, findings: &Findings) -> Option<String> {
    let slot = findings.list?;
    let is_named =
        |&slot: &usize| matches!(entry.rules.typed.variables.get(slot), Some(Variable::Named(_)));
    let code = &entry.rules.typed.code.instructions;
    let copy = code.iter().find(|own| own.action == Action::Copy && *own.inputs == [slot as u32]);
    let named = copy.and_then(|copy| copy.output).map(|slot| slot as usize).filter(is_named);
    Some(format!("`{}`", entry.rules.name_of(named.filter(|_| !is_named(&slot)).unwrap_or(slot))))
}

pub fn applied(
    entry: &Entry,
    stretch: &Stretch,
    plans: &Plans,
    findings: &Findings,
) -> Vec<Remark> {
    let (rules, start) = (entry.rules, span(entry, entry.place));
    let pools =
        plans.all().flat_map(|plan| &plan.gains.pools).filter_map(|&group| stretch.place_of(group));
    let dealt = |place| {
        let words = rules.source.excerpt(span(entry, place));
        Remark::applied(
            span(entry, place),
            format!("`{words}` is dealt face by face, as far as it is read"),
        )
    };
    let mut remarks = pools.unique().map(dealt).collect_vec();
    let summary = match list(entry, findings) {
        Some(list) => format!("{list} is read as it is drawn, and each item is then forgotten"),
        None => {
            "the chances from here on are summed in one pass, and what never meets is kept apart"
                .into()
        }
    };
    remarks.extend(remarks.is_empty().then(|| Remark::applied(start, summary)));
    if plans.all().any(|plan| plan.gains.is_coarse) {
        remarks.push(Remark::applied(start, "a total keeps only what later tests can tell apart"));
    }
    for mean in &stretch.means {
        let reports = match mean.effect {
            Effect::Report(number) => vec![number],
            Effect::Start(counter) | Effect::Add(counter) => {
                entry.program.counters[counter].reports.clone()
            }
            _ => {
                let own = entry
                    .program
                    .counters
                    .iter()
                    .find(|own| mean.effect == Effect::Slot(own.slot as usize));
                own.map_or(Vec::new(), |counter| counter.reports.clone())
            }
        };
        if let (Some(&number), terms @ 2..) = (reports.first(), plans.terms(mean)) {
            let report = &rules.typed.reports[number];
            let text = format!(
                "the mean of `{}` is taken apart into {terms} terms",
                rules.source.excerpt(report.span)
            );
            remarks.push(Remark::applied(report.span, text));
        }
    }
    remarks
}

pub fn declined(entry: &Entry, findings: &Findings) -> Option<Remark> {
    let list = list(entry, findings).filter(|_| findings.plain_moves > MANY_MOVES)?;
    let cause = match findings.obstacle {
        Some((place, reason)) => {
            format!("on line {} {reason}", entry.rules.source.line_of(span(entry, place)))
        }
        None => "too many of its items are needed together".into(),
    };
    Some(Remark::declined(
        span(entry, entry.place),
        format!("{list} cannot be read as it is drawn: {cause}"),
    ))
}

/// A refusal, with the stretch that was being summed.
pub fn blamed(entry: &Entry, findings: &Findings, error: Error) -> Error {
    if error.shortfall().is_none() {
        return error;
    }
    let (line, list) =
        (entry.rules.source.line_of(span(entry, entry.place)), list(entry, findings));
    let how =
        list.map_or("summed in one pass".into(), |list| format!("with {list} read as it is drawn"));
    error.within(format_args!("the chances from line {line} on are too many, even {how}"))
}
