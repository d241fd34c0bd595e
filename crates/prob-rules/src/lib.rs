//! Write a game as you would simulate it, and get its exact odds and its best strategy.
//!
//! [`Rules`] are parsed once. [`Rules::start`] reads their input and gives a [`Game`], which
//! [solves](Game::solve) in floats, fractions or residues inside the current
//! [budget](prob_core::budget), or is [simulated](Game::simulate). The project's manual describes
//! the language, and [`examples`] are programs in it.
//!
//! ```
//! use prob_core::judge::Reader;
//! use prob_models::{Key, Value, Wanted};
//! use prob_rules::{Detail, Rules};
//!
//! let rules = Rules::parse("rolls = 1; while d6 != 6 { rolls += 1 }; report mean(rolls)")?;
//! let game = rules.start(&mut Reader::new(&b""[..]))?;
//! let outcome = game.solve(Wanted::Fractions.into(), Detail::Tables)?;
//! let mean = outcome.reports[0].answer.get(Key::Mean).and_then(Value::fraction);
//! assert_eq!(mean.unwrap().to_string(), "6");
//! # Ok::<(), prob_core::Error>(())
//! ```
//!
//! Inside, each stage is a folder: `text` → `typed` → `restate` → `reduce` → `explore` → `solve`. One `machine`
//! runs the typed form, on the numbers and lists of `value`.

#![warn(missing_docs)]

mod explanation;
mod explore;
mod formula;
mod inputs;
mod machine;
mod network;
mod notes;
mod reduce;
mod restate;
mod rules;
mod simulate;
mod solve;
mod strategy;
mod text;
mod typed;
mod value;

pub use inputs::{Game, Sample, Scale};
pub use notes::Note;
pub use rules::Rules;
pub use simulate::{Estimate, EstimatedReport, Estimates};
pub use solve::{Detail, Outcome, Report};
pub use strategy::{Coverage, Digest, DigestRow, Situation, Strategy};
#[doc(hidden)]
pub use typed::built_in_names;

use include_dir::{include_dir, Dir};

static GAMES: Dir = include_dir!("$CARGO_MANIFEST_DIR/games");

/// The name and the text of each example program, whose first line says what it is.
pub fn examples() -> impl Iterator<Item = (&'static str, &'static str)> {
    GAMES
        .files()
        .filter_map(|file| Some((file.path().file_stem()?.to_str()?, file.contents_utf8()?)))
}
