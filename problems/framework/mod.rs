//! What every problem shares: how it is registered, how its inputs are generated, and the solver's
//! command line. A browser has no process to run or to measure, so the page goes without those parts.

mod allowance;
#[cfg(not(target_family = "wasm"))]
mod command;
mod entry;
mod files;
pub(crate) mod generate;
#[cfg(not(target_family = "wasm"))]
mod guard;
mod request;
mod solver;
mod tolerance;

pub use allowance::{with_advice, Allowance};
#[cfg(not(target_family = "wasm"))]
pub use command::{exit_code, open_input, solve, solver_main, SolveOptions};
pub use entry::{About, Entry, Prepared, VariantInfo};
pub use files::{readme, rules, stored_cases, StoredCase, FILES};
pub use generate::{each_shorter, replaced, Random, Size};
#[cfg(not(target_family = "wasm"))]
pub use guard::guarded;
pub use prob_front::{prime, Precision};
pub use request::{Request, Wanted};
pub use solver::Solver;
pub use tolerance::{half_unit, mixed_error, relative_error, Tolerance};
