//! The typed form: the one form of a program that passes rewrite and the machine runs.
//!
//! A program is a list of instructions over numbered *slots*, and each slot has a [`Type`]. A slot is
//! a variable, a constant or a part of an expression. Each call has its own copy of the function, and a
//! recursive one keeps its callers in hidden lists. So a *place* in the list and the slots' values are
//! all there is to the state of a run. Jumps need not nest as loops do.

mod bag_steps;
mod code;
mod instruction;
#[cfg(test)]
pub mod listing;
mod lower;
mod notation;
mod reports;
mod types;

pub use bag_steps::{BagPick, BagStep, BagTest};
pub use code::{Code, ReportInfo, Typed, Variable};
pub use instruction::{even_range, Action, Draw, Instruction, Slot};
pub use lower::{built_in_names, lower, Settings};
pub use notation::notation;
pub use reports::{Formula, Role};
pub use types::{of_output, Type};
