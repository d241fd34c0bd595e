//! `prob check`.

use crate::judging::{Comparing, Named, NamedParser, Truth, Verdict};
use crate::terminal::note;
use prob::open_input;
use prob_core::judge::Reader;
use prob_core::text::decode;
use prob_core::{Error, Result};
use prob_front::RULES_BUDGET;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Options {
    /// A problem's name, or a rules file
    #[arg(value_parser = NamedParser)]
    problem: Named,
    /// The judge-format input, or - for stdin
    input: PathBuf,
    /// The output to judge, or - for stdin
    output: PathBuf,
    #[command(flatten)]
    comparing: Comparing,
}

/// Returns whether the output is right.
pub fn run(Options { problem, input, output, comparing }: &Options) -> Result<bool> {
    if input == Path::new("-") && output == input {
        return Err(Error::invalid("only one of INPUT and OUTPUT can be stdin"));
    }
    let (source, claimed) = (open_input(input)?, open_input(output)?);
    let mut source = Reader::new(source);
    let truth = match problem {
        Named::Problem(problem) => {
            comparing.check_unused()?;
            let placed = |error: Error| error.within(format_args!("{input:?}"));
            Truth::of(*problem, &problem.split(&mut source).map_err(placed)?)?
        }
        Named::File(path) => RULES_BUDGET.apply(|| comparing.load(path)?.truth_of(source))?,
    };
    let mut bytes = Vec::new();
    let read = claimed.take(truth.output_limit() + 1).read_to_end(&mut bytes);
    let length =
        read.map_err(|error| Error::from(error).within(format_args!("cannot read {output:?}")))?;
    let verdict = if length as u64 > truth.output_limit() {
        Verdict::OutputLimit
    } else {
        judge_saved(&truth, &bytes)
    };
    crate::report(verdict.is_accepted(), writeln!(io::stdout(), "{verdict}"))
}

/// An editor or a shell may have added to a saved output what the program never wrote.
fn judge_saved(truth: &Truth, bytes: &[u8]) -> Verdict {
    let as_it_is = truth.judge(&String::from_utf8_lossy(bytes));
    if as_it_is.is_accepted() {
        return as_it_is;
    }
    let text = decode(bytes).text;
    let tidied = text.trim_end().trim_end_matches('\u{1A}').replace(char::is_whitespace, " ");
    let verdict = truth.judge(&tidied);
    if verdict.is_accepted() {
        // The verdict stands even if nobody is left to read the note.
        let _ = note("the output is not plain ASCII text, and a judge would reject a program that wrote a byte order mark, a no-break space or a Ctrl-Z");
    }
    verdict
}
