//! Folds, narrowing, bags, ranges and powers, on random programs that meet their conditions or just miss them.
//!
//! Each program is held to the walker if its runs are few, and always to itself with no rewrites.

mod bags;
mod folds;
mod narrowing;
mod powers;
mod ranges;
mod together;

use crate::walker::walk;
use crate::{headline, is, rounds, seeds, KINDS};
use fastrand::Rng;
use itertools::Itertools;
use prob_core::budget::Budget;
use prob_core::judge::Reader;
use prob_core::{ErrorKind, Result};
use prob_models::{Key, Value, Wanted};
use prob_rules::{Detail, Game, Outcome, Rules};

/// Each name with the texts that may take the place of `@name`. A program is `@program`.
type Grammar = [(&'static str, &'static [&'static str])];

fn filled(text: &str, grammar: &Grammar, random: &mut Rng) -> String {
    let Some((before, rest)) = text.split_once('@') else { return text.into() };
    let (name, after) =
        rest.split_at(rest.find(|c: char| !c.is_alphabetic()).unwrap_or(rest.len()));
    let (_, texts) = grammar.iter().find(|rule| rule.0 == name).unwrap();
    let own = filled(texts[random.usize(..texts.len())], grammar, random);
    format!("{before}{own}{}", filled(after, grammar, random))
}

fn game(text: &str) -> Result<Game> {
    Rules::parse(text).unwrap().start(&mut Reader::new(&b""[..]))
}

/// All but those of an endless table, which may be cut a row apart.
fn figures(outcome: &Outcome) -> Vec<Option<Value>> {
    let mut figures = Vec::new();
    for answer in outcome.reports.iter().map(|report| &report.answer).chain([&outcome.never]) {
        let lines = answer.summary.iter().filter(|line| line.0 != Key::Tail);
        figures.extend(lines.map(|line| line.1.clone()));
        let table = answer.table.iter().filter(|_| answer.get(Key::Tail).is_none());
        let columns = table.map(|table| &table.chances).chain(&answer.means);
        figures.extend(columns.flat_map(|column| column.iter()).map(Some));
    }
    figures
}

/// What was done to a program, unless it is too large as it is written.
fn explanation_if_unchanged(text: &str, detail: Detail) -> Option<String> {
    let (game, brief) = (game(text).ok()?, Budget { seconds: 0.02, bytes: 1e8 });
    let plain = brief.apply(|| game.without_rewrites().solve(Wanted::Fractions.into(), detail));
    if plain.as_ref().is_err_and(|error| error.kind() == ErrorKind::Limit) {
        return None;
    }
    let eager = game.with_eager_rewrites();
    for wanted in KINDS {
        match (&plain, eager.solve(wanted.into(), detail)) {
            (Ok(plain), Ok(found)) => {
                let (truths, found) = (figures(plain), figures(&found));
                let agrees = |pair: (&Option<Value>, &Option<Value>)| match pair {
                    (Some(truth), Some(found)) => is(found, truth.fraction().unwrap()),
                    (truth, found) => truth.is_none() && found.is_none(),
                };
                let is_same = truths.len() == found.len() && truths.iter().zip(&found).all(agrees);
                assert!(is_same, "{text}\n{wanted:?}: {found:?}\nis not {truths:?}");
            }
            (Err(_), Err(error))
                if error.kind() == ErrorKind::Invalid && error.span().is_some() => {}
            (plain, found) => {
                panic!("{text}\n{wanted:?}: {:?} for {:?}", found.err(), plain.as_ref().err())
            }
        }
    }
    Some(eager.explanation().join("\n"))
}

/// Of so many programs, a third must have the remark that is `applied`, and a twentieth the one that
/// is `declined`, if it has one. A tenth must be walked with the rewrite applied.
fn assert_all_agree(grammar: &Grammar, count: u64, applied: &str, declined: Option<&str>) {
    let mut counts = [0; 3];
    for seed in seeds(count) {
        let text = filled("@program", grammar, &mut Rng::with_seed(seed));
        let detail = if seed % 2 == 0 { Detail::Tables } else { Detail::Means };
        let Some(said) = explanation_if_unchanged(&text, detail) else { continue };
        // What nothing reads is not computed, so the walker may meet an error that is none.
        let walked =
            walk(&text, 400).filter(|own| own.failures.is_empty() || solved(&text).is_err());
        walked.iter().for_each(|own| own.assert_agrees(&text));
        let (is_applied, is_declined) =
            (said.contains(applied), declined.is_none_or(|own| said.contains(own)));
        let marks = [is_applied, is_declined, is_applied && walked.is_some()];
        counts.iter_mut().zip(marks).for_each(|(count, mark)| *count += u64::from(mark));
    }
    let shares = counts.iter().zip([3, 20, 10]);
    assert!(shares.into_iter().all(|(&own, one_in)| own >= rounds(count) / one_in), "{counts:?}");
}

/// Each report's chance or mean in floats, and what was done.
fn solved(text: &str) -> Result<(Vec<f64>, String)> {
    let game = game(text)?;
    let outcome = game.solve(Wanted::Floats.into(), Detail::Means)?;
    let figures = outcome.reports.iter().filter_map(|report| headline(&report.answer)?.size());
    Ok((figures.map(|size| size.narrow()).collect(), game.explanation().join("\n")))
}

/// The first report is the `truth`, and is found in no more than so many moves.
#[track_caller]
fn assert_found(text: &str, truth: f64, most_moves: usize) {
    let (figures, said) = solved(text).unwrap_or_else(|error| panic!("{text}\n{error}"));
    assert!((figures[0] / truth - 1.0).abs() < 1e-10, "{text}\n{figures:?} is not {truth}");
    let moves = said.split(' ').rev().collect_vec()[2].parse::<usize>().unwrap();
    assert!(moves <= most_moves, "{text}\n{said}");
}

fn harmonic(count: u32) -> f64 {
    (1..=count).rev().map(|term| 1.0 / f64::from(term)).sum()
}
