//! What a program computes with: numbers, truths, labels and lists, and what can be done to them.
//! Each operation is written here once, with all its cases and errors.

mod arithmetic;
pub mod bags;
mod builtins;
mod cards;
mod exact;
mod fuel;
mod kept;
mod lists;
mod operators;
pub mod stacks;
mod values;

pub use arithmetic::Operator;
pub use builtins::{Builtin, MemoStep, BUILTINS};
pub use cards::kinds;
pub use exact::{plain_float, Exact};
pub use fuel::Fuel;
pub use kept::Kept;
pub use operators::{index, position, Comparator};
pub use values::{flatten, List, Value, MOST_LIST_DEPTH};
