//! The `prob` command.

mod ask;
mod list;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Parser, Subcommand};
use prob::{Entry, SolveOptions};
use prob_core::Result;
use std::process::ExitCode;

/// Contest probability solvers and an odds calculator: right to the last digit, exact on request.
#[derive(Parser)]
#[command(
    version,
    after_help = "Exit codes: 0 done, 1 a wrong answer was found, 2 bad input or usage."
)]
struct Prob {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Give the odds for your own dice, board, streak, banner, lottery, race or chain
    Ask(Box<ask::Options>),
    /// List the problems, their judges and their variants
    List(list::Options),
    /// Answer a judge-format input, as the problem's own binary does
    Solve {
        #[arg(value_parser = problem_parser())]
        problem: Problem,
        #[command(flatten)]
        options: SolveOptions,
    },
}

type Problem = &'static dyn Entry;

fn problem_parser() -> impl TypedValueParser<Value = Problem> {
    let names = prob::PROBLEMS.iter().map(|problem| problem.name());
    PossibleValuesParser::new(names).try_map(|name| prob::find_problem(&name))
}

fn run(command: Command) -> Result<ExitCode> {
    let done = |()| ExitCode::SUCCESS;
    match command {
        Command::Ask(options) => ask::run(*options).map(done),
        Command::List(options) => list::run(&options).map(done),
        Command::Solve { problem, options } => Ok(prob::solve(problem, &options)),
    }
}

fn main() -> ExitCode {
    prob::exit_code("prob", run(Prob::parse().command))
}
