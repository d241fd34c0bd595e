//! `prob stress`.

use crate::judging::{Comparing, Input, Judged, Named, NamedParser, Program};
use crate::output_file::OutputFile;
use crate::{progress, report};
use clap::ValueEnum;
use indicatif::ProgressBar;
use prob::Size;
use prob_core::{Error, Result};
use std::collections::HashSet;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

/// Shrinking stops after this many time limits, or a minute if that is longer.
const SHRINK_TIME_LIMITS: u32 = 30;
/// The most lines of an output that are shown.
const SHOWN_LINES: usize = 60;
/// Once so many of the largest inputs were skipped and none was solved, smaller ones take their turns.
const HOPELESS_SKIPS: u64 = 5;

#[derive(clap::Args)]
#[command(mut_arg("command", |command| command.required(true)))]
pub struct Options {
    /// A problem's name, or a rules file
    #[arg(value_parser = NamedParser)]
    problem: Named,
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
    #[command(flatten)]
    comparing: Comparing,
}

/// Small inputs come first, as a failure among them is the easiest to understand. How small they are
/// goes round in ten seeds, so a round here has eleven runs, and meets them all.
fn size_of_run(run: u64) -> Size {
    match run % 11 {
        _ if run < 30 => Size::Small,
        0..=4 => Size::Small,
        5..=9 => Size::Edge,
        _ => Size::Max,
    }
}

/// Returns whether the program passed every run.
pub fn run(options: &Options) -> Result<bool> {
    match &options.problem {
        &Named::Problem(problem) => {
            options.comparing.check_unused()?;
            stress(
                problem.name(),
                &|seed, size| Ok(Some(Input::of_problem(problem, seed, size))),
                options,
            )
        }
        Named::File(path) => {
            let file = options.comparing.load(path)?;
            stress(
                &path.to_string_lossy(),
                &|seed, size| Input::of_rules(&file, seed, size),
                options,
            )
        }
    }
}

/// From a seed, an input, unless it would take too long.
type Generator<'a> = dyn Fn(u64, Size) -> Result<Option<Input<'a>>> + 'a;

fn stress(name: &str, generate: &Generator, options: &Options) -> Result<bool> {
    let save = options.save.as_deref().map(|path| OutputFile::claim(path, None)).transpose()?;
    let (bar, start) = (progress::bar(options.runs, String::new()), Instant::now());
    let (mut skipped, mut largest_skipped, mut has_solved_largest) = (0, 0, false);
    for run in 0..options.runs {
        let (mut size, seed) = (size_of_run(run), options.seed.wrapping_add(run));
        if size == Size::Max && largest_skipped >= HOPELESS_SKIPS && !has_solved_largest {
            size = Size::Edge;
        }
        let size = options.size.unwrap_or(size);
        let input = generate(seed, size)?;
        let truth = input.as_ref().map_or(Ok(None), Input::truth)?;
        bar.inc(1);
        let Some((input, truth)) = input.zip(truth) else {
            skipped += 1;
            largest_skipped += u64::from(size == Size::Max);
            continue;
        };
        has_solved_largest |= size == Size::Max;
        let judged = options.program.judge(&truth, &input.text())?;
        if judged.verdict.is_accepted() {
            continue;
        }
        let (input, judged) = shrink(&options.program, input, judged, &bar)?;
        drop(bar);
        let size = size.to_possible_value().unwrap_or_default();
        let words = [vec![name.into()], options.comparing.words()].concat();
        let subject = shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default();
        let (size, program) = (size.get_name(), options.program.as_arguments());
        let repeat =
            format!("prob stress {subject} --seed {seed} --size {size} --runs 1 {program}");
        let shown = show(run + 1, &input, &judged, &repeat);
        save.map_or(Ok(()), |file| file.write(&input.text()))?;
        return report(false, shown);
    }
    drop(bar);
    let done = options.runs - skipped;
    if done == 0 {
        return Err(Error::limit("the rules would take over a second on every input, so nothing was tested: try --size small"));
    }
    let rate = done as f64 / start.elapsed().as_secs_f64();
    let mut line = format!("no fault in {done} runs ({rate:.0} a second)");
    if skipped > 0 {
        line += &format!(
            "; {skipped} more were skipped, as the rules would take over a second on them"
        );
    }
    report(true, writeln!(io::stdout(), "{line}"))
}

/// Takes the first simpler input that fails in the same way, until none does.
fn shrink<'a>(
    program: &Program,
    mut input: Input<'a>,
    mut judged: Judged,
    bar: &ProgressBar,
) -> Result<(Input<'a>, Judged)> {
    let time = (program.time_limit * SHRINK_TIME_LIMITS).max(Duration::from_secs(60));
    let (start, fault) = (Instant::now(), judged.verdict.name());
    let mut tried = HashSet::from([input.text()]);
    'simpler: loop {
        bar.set_message(format!("{fault}; shrinking from {} bytes", input.text().len()));
        let failing = input.clone();
        let candidates = failing.simpler(judged.verdict.failed_case());
        for candidate in candidates.take_while(|_| start.elapsed() < time).flatten() {
            if !tried.insert(candidate.text()) {
                continue;
            }
            // An input that has no answer shows nothing about the program.
            let Ok(Some(truth)) = candidate.truth() else { continue };
            let own = program.judge(&truth, &candidate.text())?;
            if own.verdict.name() == fault {
                (input, judged) = (candidate, own);
                continue 'simpler;
            }
        }
        return Ok((input, judged));
    }
}

fn show(run: u64, input: &Input, judged: &Judged, repeat: &str) -> Result<()> {
    let mut out = io::stdout().lock();
    writeln!(out, "run {run} failed, and shrinks to this {}", judged.verdict)?;
    write!(out, "\ninput:\n{}", input.text())?;
    write!(out, "\nexpected:\n{}", input.expected()?)?;
    writeln!(out, "\nfound:")?;
    let most = if judged.verdict.failed_case().is_some() { SHOWN_LINES } else { 5 };
    for line in judged.output.lines().take(most) {
        // The program's text must not steer the terminal.
        let plain = |c: char| if c.is_control() && c != '\t' { '\u{FFFD}' } else { c };
        writeln!(out, "{}", String::from_iter(line.chars().take(400).map(plain)))?;
    }
    match judged.output.lines().count() {
        0 => writeln!(out, "(nothing)")?,
        lines if lines > most => writeln!(out, "({} more lines)", lines - most)?,
        _ => {}
    }
    Ok(writeln!(out, "\nrepeat with: {repeat}")?)
}
