//! A program's input: reading it, making one up, and making one simpler.
//!
//! All three run the program's `prelude`, and differ in who answers each `part` of a `read`. `reading`
//! takes it from a user's text and checks it. `writing` spells it out from *decisions*, which `generate`
//! draws at random, with `spreads` of numbers and `shapes` of the rest, and which `shrink` takes from an
//! earlier input, cut down and `refit`ted.

mod generate;
mod graphs;
mod part;
mod prelude;
mod reading;
mod refit;
mod shapes;
mod shrink;
mod spreads;
mod writing;

pub use generate::Scale;
pub use prelude::{Game, Prelude};
pub use writing::Sample;
