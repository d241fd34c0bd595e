//! Holds the crate's answers to the walker's runs.

use super::things::{whole, Thing};
use super::{mean, walk, Runs, Walked};
use crate::{is, KINDS};
use itertools::Itertools;
use prob_core::exact::BigRational;
use prob_core::judge::Reader;
use prob_core::{ErrorKind, Result};
use prob_models::{Answer, Key, Request, Wanted};
use prob_rules::{Detail, Outcome, Report, Rules};
use std::collections::BTreeMap;

const WALKS: u32 = 2000;

/// What an answer should have, and no more.
#[derive(Debug, Default)]
struct Expected {
    summary: Vec<(Key, BigRational)>,
    means: Option<Vec<BigRational>>,
    rows: Option<Vec<(String, BigRational)>>,
    /// Labels come in the order of the text, which the walker does not keep.
    is_in_any_order: bool,
}

/// Panics unless every report of a program with no `read` is what its runs give one by one, in floats,
/// fractions and residues, with rewrites and without. If any run goes wrong, the program must fail at a
/// line where one does.
///
/// It is false if the walker gave up, so that nothing was checked.
#[track_caller]
pub fn assert_agrees(text: &str) -> bool {
    walk(text, WALKS).map(|walked| walked.assert_agrees(text)).is_some()
}

#[derive(Clone, Copy, Debug)]
enum Rewrites {
    None,
    Usual,
    Eager,
}

fn solve(text: &str, wanted: Wanted, rewrites: Rewrites) -> Result<Outcome> {
    let mut request = Request::from(wanted);
    request.sizes = true;
    let game = Rules::parse(text)?.start(&mut Reader::new(&b""[..]))?;
    let game = match rewrites {
        Rewrites::None => game.without_rewrites(),
        Rewrites::Usual => game,
        Rewrites::Eager => game.with_eager_rewrites(),
    };
    game.solve(request, Detail::Tables)
}

impl Walked {
    /// [`assert_agrees`], for the text that was walked.
    #[track_caller]
    pub fn assert_agrees(&self, text: &str) {
        let (mut failures, mut expected) = (self.failures.clone(), Vec::new());
        for (number, report) in self.program.reports.iter().enumerate() {
            match self.expected(number) {
                Some(answer) => expected.push(answer),
                None => failures.extend(report.lines.clone()),
            }
        }
        let all = [Rewrites::None, Rewrites::Eager].into_iter().cartesian_product(KINDS);
        for (rewrites, wanted) in all.chain([(Rewrites::Usual, Wanted::Floats)]) {
            let fault = match solve(text, wanted, rewrites) {
                Err(error) if self.runs.is_empty() && failures.is_empty() => {
                    (!error.to_string().contains("no run is left")).then(|| error.to_string())
                }
                Err(error) => {
                    let line = error.span().map(|span| text[..span.start].split('\n').count());
                    let is_right = error.kind() == ErrorKind::Invalid
                        && line.is_some_and(|line| failures.contains(&line));
                    (!is_right).then(|| format!("{error}\nRuns fail at lines {failures:?}"))
                }
                Ok(_) if self.runs.is_empty() || !failures.is_empty() => {
                    Some(format!("answered, but runs fail at lines {failures:?} or none is left"))
                }
                Ok(outcome) => {
                    let mut pairs = outcome.reports.iter().zip_eq(&expected);
                    let wrong = pairs.find(|(report, expected)| !expected.is_met_by(report));
                    let ends = outcome.never.get(Key::Never).is_some_and(|v| is(v, &whole(0)));
                    assert!(ends, "{text}\n{wanted:?}: {:?}", outcome.never);
                    wrong.map(|(report, expected)| format!("{report:?}\nis not {expected:?}"))
                }
            };
            if let Some(fault) = fault {
                panic!("{text}\n{wanted:?}, rewrites {rewrites:?}: {fault}");
            }
        }
    }

    /// Nothing, if the runs' values cannot be reported.
    fn expected(&self, number: usize) -> Option<Expected> {
        let (runs, written) = (&self.runs, &self.program.reports[number].value);
        let [is_mean, is_table] =
            ["mean", "table"].map(|name| self.program.inside(name, written).is_some());
        // A number that was computed from means is shown as a mean is.
        let is_computed = |run: &(_, Vec<Thing>)| matches!(run.1[number], Thing::Number(_));
        let is_mean = is_mean
            || self.program.has_inner_mean(written) && runs.first().is_some_and(is_computed);
        let values = || self.ends.iter().map(|reports| &reports[number]);
        let has_labels = values().any(|value| value.flat().is_err());
        let is_table = is_table || has_labels && self.program.has_inner_mean(written);
        let has_lists = values().any(|value| value.items().is_ok());
        if !is_table && (is_mean || has_lists) {
            let shape = |value: &Thing| Some((value.items().is_ok(), value.flat().ok()?.len()));
            values().map(shape).collect::<Option<Vec<_>>>().filter(|all| all.iter().all_equal())?;
        }
        let mut expected = Expected::default();
        let Some((_, first)) = runs.first() else { return Some(expected) };
        let item = |reports: &[Thing], at: usize| reports[number].flat().ok().unwrap().remove(at);
        let centre = |at: usize| mean(runs, |reports| item(reports, at));
        if is_table || !has_lists && runs.iter().any(|run| run.1[number].number().is_err()) {
            expected.rows = Some(rows(runs, |reports| reports[number].clone()));
            expected.is_in_any_order = has_labels;
        } else if has_lists {
            expected.means = Some((0..first[number].flat().ok()?.len()).map(centre).collect());
        } else if is_mean {
            expected.summary = vec![(Key::Mean, centre(0))];
        } else if values().all(|value| value.truth().is_ok()) {
            expected.summary = vec![(Key::Probability, centre(0))];
        } else {
            let centre = centre(0);
            let variance = mean(runs, |reports| (item(reports, 0) - &centre).pow(2));
            expected.summary = vec![(Key::Mean, centre), (Key::Variance, variance)];
            expected.rows = Some(rows(runs, |reports| item(reports, 0).into()));
        }
        Some(expected)
    }
}

fn rows(runs: &Runs, row: impl Fn(&[Thing]) -> Thing) -> Vec<(String, BigRational)> {
    let (kept, mut rows) = (runs.iter().map(|run| &run.0).sum::<BigRational>(), BTreeMap::new());
    for (chance, reports) in runs {
        *rows.entry(row(reports)).or_insert_with(|| whole(0)) += chance / &kept;
    }
    let name = |row: Thing| if let Thing::Label(label) = row { label } else { row.to_string() };
    rows.into_iter().map(|(row, chance)| (name(row), chance)).collect()
}

impl Expected {
    fn is_met_by(&self, report: &Report) -> bool {
        let Answer { summary, means, table, .. } = &report.answer;
        let has_line =
            |(key, truth): &(Key, _)| report.answer.get(*key).is_some_and(|v| is(v, truth));
        let has_means = match (means, &self.means) {
            (Some(found), Some(truths)) => {
                found.len() == truths.len() && found.iter().zip(truths).all(|(v, t)| is(&v, t))
            }
            (found, truths) => found.is_none() && truths.is_none(),
        };
        let has_rows = match (table, &self.rows) {
            (Some(table), Some(rows)) => {
                let totals = table.totals.iter().flat_map(|totals| &totals.values);
                let names = report.rows.clone().unwrap_or(totals.map(i64::to_string).collect());
                let has_row = |(name, truth): &(String, _)| {
                    names
                        .iter()
                        .positions(|n| n == name)
                        .any(|at| is(&table.chances.get(at), truth))
                };
                (names.len(), table.chances.len()) == (rows.len(), rows.len())
                    && rows.iter().all(has_row)
                    && (self.is_in_any_order || names.iter().eq(rows.iter().map(|row| &row.0)))
            }
            (found, rows) => found.is_none() && rows.is_none(),
        };
        summary.len() == self.summary.len()
            && self.summary.iter().all(has_line)
            && has_means
            && has_rows
    }
}
