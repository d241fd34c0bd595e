//! The notes of several designs: each stands once, after the values that it holds for.

use super::{Comparison, VALUE_WIDTH};
use itertools::Itertools;
use prob_report::{listed, printable, quoted, shortened, Axis};
use std::collections::HashMap;

/// Of notes that differ only in their numbers.
const MOST_ALIKE: usize = 10;

#[derive(Default)]
pub struct Notes {
    /// Each text's turn among them, and the numbers of the designs that have it.
    said: HashMap<String, (usize, Vec<usize>)>,
}

impl Notes {
    /// Designs come in order.
    pub fn add(&mut self, design: usize, notes: impl IntoIterator<Item = String>) {
        for note in notes {
            let turn = self.said.len();
            let (_, designs) = self.said.entry(note).or_insert((turn, Vec::new()));
            if designs.last() != Some(&design) {
                designs.push(design);
            }
        }
    }

    pub fn sentences(self, comparison: &Comparison) -> Vec<String> {
        let (mut sentences, mut counts, mut unsaid) =
            (comparison.doubts.clone(), HashMap::new(), Vec::new());
        for (note, (_, designs)) in self.said.into_iter().sorted_by_key(|(_, (turn, _))| *turn) {
            let is_numeral =
                |character: char| character.is_ascii_digit() || ".e-".contains(character);
            let alike = counts.entry(note.replace(is_numeral, "")).or_insert(0);
            *alike += 1;
            if *alike > MOST_ALIKE && comparison.is_sweep() {
                unsaid.extend(designs);
            } else {
                sentences.push(scope(comparison, &designs) + &printable(&note));
            }
        }
        if !unsaid.is_empty() {
            let designs = unsaid.into_iter().sorted().dedup().collect_vec();
            sentences.push(scope(comparison, &designs) + "more such notes, with other numbers");
        }
        sentences
    }
}

/// What stands before a note of these `designs`, which is nothing if they are all.
fn scope(comparison: &Comparison, designs: &[usize]) -> String {
    if designs.len() == comparison.count() {
        return String::new();
    }
    let taken = |axis: usize| {
        let positions = designs.iter().map(|&design| comparison.positions(design)[axis]);
        positions.sorted().dedup().collect_vec()
    };
    let taken = (0..comparison.axes.len()).map(taken).collect_vec();
    if taken.iter().map(Vec::len).product::<usize>() > designs.len() {
        let name =
            |&design| format!("({})", shortened(&comparison.design(design).name, 2 * VALUE_WIDTH));
        return format!("with {}: ", listed(designs.iter().map(name), "and"));
    }
    let axes =
        comparison.axes.iter().zip(taken).filter(|(axis, own)| own.len() < axis.values.len());
    format!("{}: ", axes.map(|(axis, positions)| some_of(axis, &positions)).join(", "))
}

/// Such as `with n = 1 and 4 to 9`.
fn some_of(axis: &Axis, positions: &[usize]) -> String {
    let name = |&position: &usize| quoted(axis.values[position].name());
    match axis.is_of_rivals() {
        true => format!("for {}", listed(positions.iter().map(name), "and")),
        false => format!("with {}", axis.some(positions)),
    }
}
