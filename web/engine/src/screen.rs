//! The documents on the screen, one in each slot. They are kept so that a long table can be read a few
//! rows at a time, and so that seeing one from another angle does not solve it again.

use crate::invocation::{Invocation, Line};
use prob_report::view::{self, View};
use prob_report::{Document, Sum};
use serde::Deserialize;
use serde_json::{json, Value};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::Range;

#[derive(Deserialize)]
pub struct Angle {
    sum: String,
    spread: bool,
}

struct Shown {
    /// With whether a sweep kept its tables.
    question: (Invocation, bool),
    document: Document,
    view: View,
}

thread_local! {
    static SLOTS: RefCell<BTreeMap<usize, Shown>> = const { RefCell::new(BTreeMap::new()) };
}

pub fn show(invocation: Invocation, Angle { sum, spread }: Angle, slot: usize) -> Value {
    let sum = match &*sum {
        "at-least" => Sum::AtLeast,
        "at-most" => Sum::AtMost,
        _ => Sum::Exactly,
    };
    let (question, mut seen) = ((invocation, spread), None);
    let mut look_at = |document: Document| {
        let (view, sections) = View::of(&document, view::Angle { sum, is_spread: spread });
        let reply = view::with(json!({ "notes": document.notes }), "view", sections);
        seen = Some((document, view));
        reply
    };
    let kept =
        SLOTS.with_borrow_mut(|slots| slots.remove(&slot)).filter(|own| own.question == question);
    let reply = match (kept, question.0.line()) {
        (Some(kept), _) => look_at(kept.document),
        (None, Ok(Line::Answer(request))) => {
            question.0.answer(request.for_screen(spread), |document| Ok(look_at(document)))
        }
        (None, Ok(Line::Solve(_))) => question.0.print(),
        (None, Err(reply)) => reply,
    };
    let shown = seen.map(|(document, view)| (slot, Shown { question, document, view }));
    SLOTS.with_borrow_mut(|slots| slots.extend(shown));
    reply
}

pub fn rows(slot: usize, table: usize, rows: Range<usize>) -> Value {
    let found = |own: &Shown| own.view.rows(&own.document, table, rows);
    SLOTS.with_borrow(|slots| json!(slots.get(&slot).map(found).unwrap_or_default()))
}
