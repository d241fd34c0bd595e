//! `prob show`.

use crate::{problem_parser, Problem};
use prob_core::Result;
use std::io::{self, Write};

#[derive(clap::Args)]
pub struct Options {
    #[arg(value_parser = problem_parser())]
    problem: Problem,
    /// Add the derivation and cost of each variant, and the traps
    #[arg(long)]
    editorial: bool,
}

pub fn run(&Options { problem, editorial }: &Options) -> Result<()> {
    let whole = prob::readme(problem);
    let statement = whole.split("\n## Editorial").next().unwrap_or(whole);
    Ok(io::stdout().write_all(if editorial { whole } else { statement }.as_bytes())?)
}
