//! The page's engine: JSON in, JSON out. `src/engine/protocol.ts` has the same messages as types.
//!
//! The page sends the words of a command, as a terminal would, so the two cannot answer differently.

#![cfg(target_family = "wasm")]

mod abi;
mod catalog;
mod failure;
mod invocation;
mod outline;
mod screen;

use invocation::Invocation;
use serde::Deserialize;
use serde_json::{json, Value};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Call {
    /// Answers a command for the screen, and keeps its document in a slot.
    Show {
        invocation: Invocation,
        angle: screen::Angle,
        slot: usize,
    },
    /// More rows of a table of the document in a slot.
    Rows {
        slot: usize,
        table: usize,
        start: usize,
        count: usize,
    },
    /// What the binary would print for a command, or draw for its `--svg`.
    Print(Invocation),
    Rolls {
        rolls: Vec<String>,
        dialect: String,
    },
    Rules {
        text: String,
    },
    /// An input for rules that read one.
    Sample {
        text: String,
    },
    Catalog {},
}

fn respond(message: &[u8]) -> Value {
    match serde_json::from_slice(message) {
        Ok(Call::Show { invocation, angle, slot }) => screen::show(invocation, angle, slot),
        Ok(Call::Rows { slot, table, start, count }) => {
            screen::rows(slot, table, start..start + count)
        }
        Ok(Call::Print(invocation)) => invocation.print(),
        Ok(Call::Rolls { rolls, dialect }) => outline::of_rolls(&rolls, &dialect),
        Ok(Call::Rules { text }) => outline::of_rules(&text),
        Ok(Call::Sample { text }) => catalog::sample(&text),
        Ok(Call::Catalog {}) => catalog::all(),
        Err(error) => panic!("the page sent no call: {error}"),
    }
}

/// The text of a file that the user opened, in whatever encoding it was saved.
fn decode(bytes: &[u8]) -> Value {
    let decoded = prob_core::text::decode(bytes);
    let is_text = !decoded.is_damaged && !decoded.text.contains('\0');
    json!({ "text": is_text.then_some(decoded.text), "guessed": decoded.guessed })
}
