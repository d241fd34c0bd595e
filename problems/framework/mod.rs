//! What every problem shares: how variants are declared and chosen, how inputs are generated, and
//! the solver's command line.

mod command;
mod entry;
mod files;
pub(crate) mod generate;
mod plan;
mod precision;
pub(crate) mod variant;

pub use command::{exit_code, open_input, solve, solver_main, SolveOptions};
pub use entry::{find_problem, relative_error, About, Entry, Prepared, Solver, Tolerance};
pub use files::{readme, stored_cases, StoredCase, FILES};
pub use generate::{each_shorter, replaced, Random, Size};
pub use plan::{Request, Wanted};
pub use precision::Precision;
pub use variant::{within_limit, Numbers, VariantInfo};
