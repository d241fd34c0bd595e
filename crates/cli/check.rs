//! `prob check`.

use crate::judging::{decode, Truth, Verdict};
use crate::{problem_parser, Problem};
use prob::open_input;
use prob_core::judge::Reader;
use prob_core::{Error, Result};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Options {
    #[arg(value_parser = problem_parser())]
    problem: Problem,
    /// The judge-format input, or - for stdin
    input: PathBuf,
    /// The output to judge, or - for stdin
    output: PathBuf,
}

/// Returns whether the output is right.
pub fn run(Options { problem, input, output }: &Options) -> Result<bool> {
    if input == Path::new("-") && output == input {
        return Err(Error::invalid("only one of INPUT and OUTPUT can be stdin"));
    }
    let (source, claimed) = (open_input(input)?, open_input(output)?);
    let cases = problem
        .split(&mut Reader::new(source))
        .map_err(|error| error.within(format_args!("{input:?}")))?;
    let truth = Truth::of(*problem, &cases)?;
    let mut bytes = Vec::new();
    let read = claimed.take(truth.output_limit() + 1).read_to_end(&mut bytes);
    let length =
        read.map_err(|error| Error::from(error).within(format_args!("cannot read {output:?}")))?;
    let verdict = if length as u64 > truth.output_limit() {
        Verdict::OutputLimit
    } else {
        truth.judge(&decode(&bytes))
    };
    crate::report(verdict.is_accepted(), writeln!(io::stdout(), "{verdict}"))
}
