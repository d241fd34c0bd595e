//! Why a command has no answer: the message, its place, and a budget that might do.

use prob_core::budget::{Budget, Shortfall};
use prob_core::ErrorKind;
use prob_front::{Failure, Location};
use serde_json::{json, Value};

/// WebAssembly has 4 GB of addresses, and the estimates leave out the allocator's waste.
const MOST_BYTES: f64 = 3.5e9;
const MOST_SECONDS: f64 = 1e5;

/// Clap's first paragraph, without its advice on a terminal's help.
pub fn of_words(error: &clap::Error) -> Value {
    let text = error.to_string();
    let cause = text.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default();
    json!({ "message": Vec::from_iter(cause.lines().map(str::trim)).join(" "), "isRefusal": false })
}

pub fn of_work(failure: &Failure, budget: Budget) -> Value {
    let Failure { error, location, .. } = failure;
    json!({
        "message": error.to_string(),
        "place": location.as_ref().map(place),
        "isRefusal": error.kind() == ErrorKind::Limit,
        "larger": error.shortfall().and_then(|needed| larger(budget, needed)),
    })
}

/// In UTF-16 units, as JavaScript counts. The page names no file, so a source is its own text.
fn place(Location { source, span, .. }: &Location) -> Value {
    let units = |end: usize| source.get(..end).unwrap_or(source).encode_utf16().count();
    json!({ "source": source, "from": units(span.start), "to": units(span.end) })
}

/// Ten times the time, as often as that takes to reach what is foreseen, and all the memory there is.
fn larger(budget: Budget, needed: Shortfall) -> Option<Value> {
    let least_seconds = needed.microseconds.map_or(0.0, |needed| needed as f64 / 1e6);
    let tenfold = std::iter::successors(Some(10.0 * budget.seconds), |less| Some(10.0 * less));
    let seconds =
        tenfold.take_while(|&own| own <= MOST_SECONDS).find(|&own| own >= least_seconds)?;
    let has_room = |needed: u64| budget.bytes < MOST_BYTES && needed as f64 <= MOST_BYTES;
    needed
        .bytes
        .is_none_or(has_room)
        .then(|| json!({ "seconds": seconds, "megabytes": MOST_BYTES / 1e6 }))
}
