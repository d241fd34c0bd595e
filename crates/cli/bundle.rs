//! `prob bundle`: hands the sources that the binary carries to prob-bundle.

use crate::terminal::note;
use crate::Problem;
use include_dir::Dir;
use prob_core::text::decode;
use prob_core::{Error, Result};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

/// What most judges take.
const JUDGE_BYTES: usize = 64 * 1024;
const MOST_SOURCE_BYTES: u64 = 128 * 1024;
/// Rust parsers recurse on nested code, so this is enough for the deepest file of the size allowed.
const STACK_BYTES: usize = 1 << 30;

#[derive(clap::Args)]
pub struct Options {
    /// A problem's name, or your own FILE.rs that calls prob_core
    #[arg(value_name = "PROBLEM|FILE.rs")]
    source: PathBuf,
    /// The judge's limit, which your own file's bundle is made to fit
    #[arg(long, value_name = "BYTES", default_value_t = JUDGE_BYTES)]
    max_bytes: usize,
}

pub fn run(&Options { ref source, max_bytes }: &Options) -> Result<()> {
    let text = if source.extension().is_some() {
        of_file(source, max_bytes).map_err(|error| error.within(format_args!("{source:?}")))?
    } else {
        solution(prob::find_problem(&source.to_string_lossy())?)?
    };
    io::stdout().write_all(text.as_bytes())?;
    if text.len() >= max_bytes {
        note(format!(
            "the bundle has {} bytes, and the judge's limit is taken to be {max_bytes}",
            text.len()
        ))?;
    }
    Ok(())
}

/// The problem's default solver.
pub fn solution(problem: Problem) -> Result<String> {
    const MAIN: &str = "fn main() -> std::process::ExitCode {
        prob_core::judge::run::<problem::solution::Solution>()
    }";
    with_main(problem, MAIN)
}

/// A program with the given `main`, which finds the problem's `solution.rs` as `problem::solution`.
pub fn with_main(problem: Problem, main: &str) -> Result<String> {
    let (name, judge) = (problem.name(), problem.about().judge);
    let code = prob_bundle::of_solution(
        main,
        &|path| text_in(&prob::FILES, &format!("{name}/{path}")),
        &|path| text_in(&prob_models::SOURCE_TEXT, path),
        &|path| text_in(&prob_core::SOURCE_TEXT, path),
    );
    Ok(format!("// {name} ({judge})\n{}", code.map_err(Error::invalid)?))
}

fn of_file(path: &Path, max_bytes: usize) -> Result<String> {
    let mut bytes = Vec::new();
    prob::open_input(path)?.take(MOST_SOURCE_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MOST_SOURCE_BYTES {
        return Err(Error::limit("the file is past the limit of 128 KiB"));
    }
    let text = decode(&bytes).text;
    let work = move || {
        prob_bundle::of_file(&text, &|path| text_in(&prob_core::SOURCE_TEXT, path), max_bytes)
    };
    let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(work)?;
    let bundle = thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
    let bundle = bundle.map_err(Error::invalid)?;
    if bundle.is_lean {
        note("to fit, the bundle leaves out the dense kernels, so a large grid or a dense chain is slower; \
            if your judge takes more, raise --max-bytes")?;
    }
    Ok(bundle.text)
}

fn text_in(folder: &'static Dir, path: &str) -> Option<&'static str> {
    folder.get_file(path)?.contents_utf8()
}
