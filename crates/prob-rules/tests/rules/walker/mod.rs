//! The language a second time, as literally as it can be had: from a program's text to each of its
//! runs, one at a time. It merges nothing, and shares no code with the crate.
//!
//! A *tape* lists the outcomes and options that a run takes. The program is run from its start with
//! each tape, and where a tape runs out, it is made longer in every possible way.

mod agreement;
mod chances;
mod functions;
mod means;
mod run;
mod syntax;
mod things;
mod tokens;

pub use agreement::assert_agrees;

use means::Asked;
use prob_core::exact::BigRational;
use run::{Run, Scope};
use std::collections::BTreeSet;
use std::rc::Rc;
use syntax::{Lines, Program};
use things::{whole, Thing};

/// Past so many forks in one run, a program is taken to have no end.
const LONGEST_TAPE: usize = 60;

/// What cuts a run short.
pub enum Exit {
    /// The tape has run out at a chance with these weights.
    Chance(Vec<BigRational>),
    Choice {
        options: usize,
        is_max: bool,
    },
    Discarded,
    Failed,
    /// The run is too long or too large, or does what the manual leaves open.
    GaveUp,
    Break,
    Continue,
    Stop,
    Return(Option<Thing>),
}

pub type Walk<T> = Result<T, Exit>;

/// Each with its chance and the values that it reports.
pub type Runs = Vec<(BigRational, Vec<Thing>)>;

pub struct Walked {
    program: Rc<Program>,
    asked: Option<Asked>,
    /// Those that are kept, under best play.
    pub runs: Runs,
    /// What is reported under any play.
    ends: Vec<Vec<Thing>>,
    /// The variables at each of those ends.
    finals: Vec<Scope>,
    /// The lines where some run goes wrong.
    pub failures: BTreeSet<usize>,
    /// The keywords, marks and functions that some run came to.
    pub exercised: BTreeSet<String>,
    walks_left: u32,
}

/// Nothing, if that takes more than so many walks.
pub fn walk(text: &str, walks: u32) -> Option<Walked> {
    let mut walked = Walked::of(Rc::new(syntax::parse(text)), None, walks)?;
    walked.compute_with_means(walks).map(|()| walked)
}

/// Among the runs that are kept.
pub fn mean(runs: &Runs, of: impl Fn(&[Thing]) -> BigRational) -> BigRational {
    runs.iter().map(|(chance, reports)| chance * of(reports)).sum::<BigRational>()
        / runs.iter().map(|run| &run.0).sum::<BigRational>()
}

impl Walked {
    fn of(program: Rc<Program>, asked: Option<Asked>, walks_left: u32) -> Option<Walked> {
        let (runs, ends, finals, failures, exercised) = Default::default();
        let mut walked =
            Walked { program, asked, runs, ends, finals, failures, exercised, walks_left };
        walked.runs = walked.runs_after(&[])?;
        Some(walked)
    }

    fn fail(&mut self, lines: Lines) -> Option<Runs> {
        self.failures.extend(lines);
        Some(Vec::new())
    }

    fn runs_after(&mut self, tape: &[usize]) -> Option<Runs> {
        self.walks_left = self.walks_left.checked_sub(1).filter(|_| tape.len() <= LONGEST_TAPE)?;
        let mut run = Run::new(&self.program, tape, &mut self.exercised);
        let (ending, scope, lines) = (run.reports(self.asked.as_ref()), run.top_scope(), run.lines);
        let mut after = |next: usize| self.runs_after(&[tape, &[next]].concat());
        match ending {
            Ok(reports) => {
                self.ends.push(reports.clone());
                self.finals.push(scope);
                Some(vec![(whole(1), reports)])
            }
            Err(Exit::Chance(weights)) => {
                let (sum, mut all) = (weights.iter().sum::<BigRational>(), Vec::new());
                for (outcome, weight) in weights.iter().enumerate().filter(|w| *w.1 != whole(0)) {
                    let runs = after(outcome)?.into_iter();
                    all.extend(runs.map(|(chance, reports)| (chance * weight / &sum, reports)));
                }
                Some(all)
            }
            Err(Exit::Choice { options, is_max }) => {
                let options = (0..options).map(after).collect::<Option<Vec<_>>>()?;
                if options.iter().flatten().any(|run| run.1[0].number().is_err()) {
                    return self.fail(self.program.reports[0].lines.clone());
                }
                let part = |run: &(BigRational, Vec<Thing>)| Some(&run.0 * run.1[0].number().ok()?);
                let worth = |runs: &Runs| runs.iter().filter_map(part).sum::<BigRational>();
                options
                    .into_iter()
                    .min_by_key(|runs| if is_max { -worth(runs) } else { worth(runs) })
            }
            Err(Exit::Discarded) => Some(Vec::new()),
            Err(Exit::GaveUp) => None,
            Err(_) => self.fail(lines),
        }
    }
}
