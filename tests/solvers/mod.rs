//! The ten problem binaries.

mod fuzz;
mod input_rules;
mod limits;
mod literal;
mod options;
mod registry;
mod stored;
mod variants;
