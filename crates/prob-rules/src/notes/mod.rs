//! Notes on a program that runs, but is probably not the model that was meant.
//!
//! They come from the rules alone, with no input, so they are the same however a game is then solved.
//! A needless note is a fault, so each kind keeps quiet where it is unsure, or runs out of its budget.

pub(crate) mod commas;
mod needs;
mod rehearsal;
mod shuffles;
mod slices;

use crate::text::Span;
use crate::typed::{Action, Draw};
use crate::Rules;
use fixedbitset::FixedBitSet;
use itertools::Itertools;
use prob_core::budget::Budget;
use prob_core::Result;
use std::fmt;
use std::ops::Range;

/// What a look at the code may take, and what running it may.
const READING_SECONDS: f64 = 0.05;
const REHEARSAL_SECONDS: f64 = 0.003;
/// Neither takes more of the budget that is left.
const LARGEST_SHARE: f64 = 0.02;
const MOST_NOTES: usize = 20;

/// Something in a program that is probably not what was meant. It prints with its line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Note {
    /// From 1.
    pub line: usize,
    /// The bytes of the program's text that it is about.
    pub span: Range<usize>,
    /// One sentence, whose wording may change.
    pub text: String,
}

impl fmt::Display for Note {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "line {}: {}", self.line, self.text)
    }
}

fn within<T: Default>(seconds: f64, work: impl FnOnce() -> Result<T>) -> T {
    let seconds = seconds.min(Budget::left().seconds * LARGEST_SHARE);
    Budget { seconds, ..Budget::left() }.apply(work).unwrap_or_default()
}

impl Rules {
    /// The first 20 signs of a wrong model, in the order of the text: a chance whose result can never
    /// matter, a choice that sees into a shuffled list, a number written like `1,000`, or a slice like
    /// `xs[1 to -1]`.
    pub fn notes(&self) -> Vec<Note> {
        let mut found = commas::find(&self.source);
        found.extend(slices::find(&self.source));
        found.extend(self.setting_notes.values().flatten().cloned());
        found.extend(within(READING_SECONDS, || shuffles::find(self)));
        found.extend(self.idle_chances());
        let note = |(span, text): (Span, String)| Note {
            line: self.source.line_of(span),
            span: self.source.given_range(span),
            text,
        };
        found.sort_by_key(|(span, _)| span.start);
        found.into_iter().dedup().take(MOST_NOTES).map(note).collect()
    }

    /// A chance is *idle* if its result can never matter.
    fn idle_chances(&self) -> Vec<(Span, String)> {
        let code = &self.typed.code;
        let (mut is_idle, is_joined): (FixedBitSet, FixedBitSet) =
            within(READING_SECONDS, || needs::idle_and_joined(&self.typed));
        // With other values, a chance that is idle with these may well matter.
        if !self.reads_input() && self.parameters().next().is_none() {
            is_idle.union_with(&within(REHEARSAL_SECONDS, || rehearsal::idle(self)));
        }
        // A chance in a function has a place for each call.
        let chances = code.places(|instruction| matches!(instruction.action, Action::Chance(_)));
        let span = |&at: &usize| code.instructions[at].span;
        let written = chances.into_iter().into_group_map_by(|at| (span(at).start, span(at).end));
        let note = |places: Vec<usize>| {
            let advice = match code.instructions[places[0]].action {
                _ if is_joined.contains(places[0]) => {
                    ": `+` joins two lists, and `sum([a, b])` adds them item by item"
                }
                Action::Chance(Draw::Deal) => {
                    ": `draw` gives how many of each kind are drawn, and `deal` gives the items"
                }
                _ => "",
            };
            let words = self.source.excerpt(span(&places[0]));
            (span(&places[0]), format!("the result of `{words}` can never matter{advice}"))
        };
        // A result that goes straight into an item of a list is taken to be kept on purpose.
        let is_stored = |at: usize| code.instructions[at + 1].action == Action::Update(None);
        let is_always_idle =
            |places: &Vec<usize>| places.iter().all(|&at| is_idle.contains(at) && !is_stored(at));
        written.into_values().filter(is_always_idle).map(note).collect()
    }
}
