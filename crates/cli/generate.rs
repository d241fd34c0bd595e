//! `prob gen`.

use crate::{problem_parser, Problem};
use prob::{Random, Size};
use prob_core::Result;
use std::io::{self, Write};

#[derive(clap::Args)]
pub struct Options {
    #[arg(value_parser = problem_parser())]
    problem: Problem,
    /// The same seed gives the same bytes on every platform, within a release
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    #[arg(long, value_enum, default_value_t = Size::Small)]
    size: Size,
}

pub fn run(&Options { problem, seed, size }: &Options) -> Result<()> {
    let cases = problem.generate(&mut Random::new(seed), size);
    Ok(io::stdout().write_all(problem.join(&cases).as_bytes())?)
}
