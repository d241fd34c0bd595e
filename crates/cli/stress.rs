//! `prob stress`.

use crate::judging::{Judged, Program, Verdict};
use crate::output_file::OutputFile;
use crate::{problem_parser, progress, report, Problem};
use clap::ValueEnum;
use indicatif::ProgressBar;
use prob::{each_shorter, replaced, Random, Request, Size};
use prob_core::Result;
use std::collections::HashSet;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

/// Shrinking stops after this many time limits, or a minute if that is longer.
const SHRINK_TIME_LIMITS: u32 = 30;
/// The most lines of an output that are shown.
const SHOWN_LINES: usize = 60;

#[derive(clap::Args)]
#[command(mut_arg("command", |command| command.required(true)))]
pub struct Options {
    #[arg(value_parser = problem_parser())]
    problem: Problem,
    /// The seed of the first run; each later run takes the next
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// Stop after this many runs without a failure
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..))]
    runs: u64,
    /// Generate this size only [default: small first, then a mix]
    #[arg(long, value_enum)]
    size: Option<Size>,
    /// Write the failing input to this new file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    program: Program,
}

struct Failure {
    cases: Vec<String>,
    judged: Judged,
}

/// Small inputs come first, as a failure among them is the easiest to understand.
fn size_of_run(run: u64) -> Size {
    match run % 10 {
        _ if run < 30 => Size::Small,
        0..=4 => Size::Small,
        5..=8 => Size::Edge,
        _ => Size::Max,
    }
}

/// Returns whether the program passed every run.
pub fn run(options: &Options) -> Result<bool> {
    let Options { problem, program, .. } = options;
    let save = options.save.as_deref().map(|path| OutputFile::claim(path, None)).transpose()?;
    let (bar, start) = (progress::bar(options.runs, String::new()), Instant::now());
    for run in 0..options.runs {
        let (seed, size) =
            (options.seed.wrapping_add(run), options.size.unwrap_or(size_of_run(run)));
        let cases = problem.generate(&mut Random::new(seed), size);
        let judged = program.judge(*problem, &cases)?;
        bar.inc(1);
        if judged.verdict.is_accepted() {
            continue;
        }
        let smallest = shrink(options, Failure { cases, judged }, &bar)?;
        drop(bar);
        let size =
            size.to_possible_value().map(|size| size.get_name().to_owned()).unwrap_or_default();
        let repeat = format!(
            "prob stress {} --seed {seed} --size {size} --runs 1 {}",
            problem.name(),
            program.as_arguments()
        );
        let shown = show(*problem, run + 1, &smallest, &repeat);
        save.map_or(Ok(()), |file| file.write(&problem.join(&smallest.cases)))?;
        return report(false, shown);
    }
    drop(bar);
    let rate = options.runs as f64 / start.elapsed().as_secs_f64();
    report(true, writeln!(io::stdout(), "no fault in {} runs ({rate:.0} a second)", options.runs))
}

/// Takes the first simpler input that fails in the same way, until none does.
fn shrink(
    Options { problem, program, .. }: &Options,
    mut failure: Failure,
    bar: &ProgressBar,
) -> Result<Failure> {
    let deadline =
        Instant::now() + (program.time_limit * SHRINK_TIME_LIMITS).max(Duration::from_secs(60));
    let mut tried = HashSet::from([failure.cases.clone()]);
    'simpler: loop {
        let cases = failure.cases.clone();
        bar.set_message(format!(
            "{}; shrinking from {} bytes",
            failure.judged.verdict.name(),
            cases.concat().len()
        ));
        let blamed = failure.judged.verdict.failed_case().and_then(|number| cases.get(number - 1));
        let fewer = blamed.map(|case| vec![case.clone()]).into_iter().chain(each_shorter(&cases));
        let with_simpler_case = |index: usize| {
            let cases = &cases;
            problem.shrink(&cases[index]).into_iter().map(move |case| replaced(cases, index, case))
        };
        for candidate in fewer.chain((0..cases.len()).flat_map(with_simpler_case)) {
            if Instant::now() > deadline {
                break;
            }
            if !candidate.is_empty() && tried.insert(candidate.clone()) {
                let judged = program.judge(*problem, &candidate)?;
                if judged.verdict.name() == failure.judged.verdict.name() {
                    failure = Failure { cases: candidate, judged };
                    continue 'simpler;
                }
            }
        }
        return Ok(failure);
    }
}

fn show(
    problem: Problem,
    run: u64,
    Failure { cases, judged }: &Failure,
    repeat: &str,
) -> Result<()> {
    let mut out = io::stdout().lock();
    writeln!(out, "run {run} failed, and shrinks to this {}", judged.verdict)?;
    write!(out, "\ninput:\n{}", problem.join(cases))?;
    write!(out, "\nexpected:\n{}", problem.output(cases, Request::default())?)?;
    writeln!(out, "\nfound:")?;
    let most = if matches!(judged.verdict, Verdict::WrongAnswer(_)) { SHOWN_LINES } else { 5 };
    for line in judged.output.lines().take(most) {
        // The program's text must not steer the terminal.
        let plain =
            line.chars()
                .take(400)
                .map(|c| if c.is_control() && c != '\t' { '\u{FFFD}' } else { c });
        writeln!(out, "{}", String::from_iter(plain))?;
    }
    match judged.output.lines().count() {
        0 => writeln!(out, "(nothing)")?,
        lines if lines > most => writeln!(out, "({} more lines)", lines - most)?,
        _ => {}
    }
    Ok(writeln!(out, "\nrepeat with: {repeat}")?)
}
