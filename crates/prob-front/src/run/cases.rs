//! Answers each case of an input, for one design after another.

use crate::compare::Comparison;
use crate::host::Session;
use prob_core::judge::Reader;
use prob_core::{Error, Result};
use prob_report::{counted, listed, Case, Document};
use prob_rules::{Game, Rules};
use std::collections::HashMap;

/// Only so many cases are tried in fractions that nobody asked for.
const FIRST_CASES: usize = 50;
/// A document with no answer yet, and each swept value in it.
const PART_BYTES: f64 = 2000.0;
const VALUE_BYTES: f64 = 150.0;
/// So many different notes are told.
const MOST_NOTES: usize = 30;

/// Answers a game, and gives its notes. It hears whether this is among the first cases of its input.
pub type Find<'a> = dyn Fn(Game, bool) -> Result<(Case, Vec<String>)> + 'a;

/// A document for each case of the input, which every design adds to. Without `cases`, it has one.
pub struct Answers<'a> {
    comparison: &'a Comparison,
    parts: Vec<Document>,
    has_cases: bool,
    is_first_design: bool,
}

impl<'a> Answers<'a> {
    pub fn new(comparison: &'a Comparison) -> Self {
        Answers { comparison, parts: Vec::new(), has_cases: false, is_first_design: true }
    }

    /// Adds a design's answers, and returns its notes.
    pub fn add(
        &mut self,
        rules: &Rules,
        input: Reader,
        session: &Session,
        find: &Find,
    ) -> Result<Vec<String>> {
        let (has_cases, mut count, mut notes) = (rules.has_cases(), 0, Vec::new());
        self.has_cases |= has_cases;
        for game in rules.start_each(input) {
            let game = game?;
            count += 1;
            if self.is_first_design {
                let values = self.comparison.axes.iter().map(|axis| axis.values.len());
                session.keep(PART_BYTES + values.sum::<usize>() as f64 * VALUE_BYTES)?;
                self.parts.push(self.comparison.document());
            }
            let Some(part) = self.parts.get_mut(count - 1) else { continue };
            let added = find(game, count <= FIRST_CASES).and_then(|(case, own)| {
                if has_cases {
                    session.keep(case.bytes())?;
                }
                notes.extend(own.into_iter().map(|note| (note, count)));
                part.add(case)
            });
            let placed = |error: Error| error.within(format_args!("case {count}"));
            added.map_err(|error| if has_cases { placed(error) } else { error })?;
        }
        if count != self.parts.len() {
            let (own, first) = (counted(count as u64, "case"), self.parts.len());
            return Err(Error::invalid(format!("this reads {own} where the first reads {first}")));
        }
        self.is_first_design = false;
        Ok(told_once(notes, count))
    }

    pub fn document(mut self, has_chart: bool) -> Result<Document> {
        let mut document =
            if self.has_cases { Document::of_parts(self.parts) } else { self.parts.remove(0) };
        if has_chart {
            document.add_overview().map_err(|error| error.within("--svg"))?;
        }
        Ok(document)
    }
}

/// Each note after the cases that have it, unless all `count` do.
fn told_once(notes: Vec<(String, usize)>, count: usize) -> Vec<String> {
    if count == 0 {
        return vec!["the input has no case".into()];
    }
    let (mut turns, mut told) = (HashMap::new(), Vec::<(String, Vec<usize>)>::new());
    for (note, case) in notes {
        let turn = *turns.entry(note.clone()).or_insert(told.len());
        told.extend((turn == told.len()).then(|| (note, Vec::new())));
        told[turn].1.push(case);
    }
    if count > 1 && told.len() > MOST_NOTES {
        let cases = told.drain(MOST_NOTES..).flat_map(|(_, cases)| cases).collect();
        told.push(("more notes, which an input of fewer cases would show".into(), cases));
    }
    let sentence = |(note, mut cases): (String, Vec<usize>)| {
        cases.sort_unstable();
        cases.dedup();
        match cases[..] {
            _ if cases.len() == count => note,
            [case] => format!("case {case}: {note}"),
            _ => format!("cases {}: {note}", listed(cases, "and")),
        }
    };
    told.into_iter().map(sentence).collect()
}
