//! The inputs that `prob stress` tries: how they are made, answered and made simpler.

use super::subject::{scale, RulesFile};
use super::Truth;
use crate::Problem;
use prob::{each_shorter, replaced, Random, Request, Size};
use prob_core::budget::Budget;
use prob_core::judge::Reader;
use prob_core::{Error, ErrorKind, Result};
use prob_front::RULES_BUDGET;
use prob_report::shortened;
use prob_rules::Sample;

/// An input that the rules would take longer on is skipped.
const STRESS_BUDGET: Budget = Budget { seconds: 1.0, ..RULES_BUDGET };

#[derive(Clone)]
pub enum Input<'a> {
    Cases(Problem, Vec<String>),
    Sample(&'a RulesFile<'a>, Sample),
}

fn unless_too_large<T>(outcome: Result<T>) -> Result<Option<T>> {
    match outcome {
        Err(error) if error.kind() == ErrorKind::Limit => Ok(None),
        outcome => outcome.map(Some),
    }
}

impl<'a> Input<'a> {
    pub fn of_problem(problem: Problem, seed: u64, size: Size) -> Self {
        Input::Cases(problem, problem.generate(&mut Random::new(seed), size))
    }

    /// None if it would take too long.
    pub fn of_rules(file: &'a RulesFile, seed: u64, size: Size) -> Result<Option<Self>> {
        let sample = unless_too_large(file.rules.generate(seed, scale(size)))?;
        Ok(sample.map(|sample| Input::Sample(file, sample)))
    }

    pub fn text(&self) -> String {
        match self {
            Input::Cases(problem, cases) => problem.join(cases),
            Input::Sample(_, sample) => sample.text().into(),
        }
    }

    /// None if it would take too long.
    pub fn truth(&self) -> Result<Option<Truth>> {
        const SHOWN_LINES: usize = 12;
        let (file, text) = match self {
            Input::Cases(problem, cases) => return Truth::of(*problem, cases).map(Some),
            Input::Sample(file, sample) => (file, sample.text()),
        };
        let truth = STRESS_BUDGET.apply(|| file.truth_of(Reader::new(text.as_bytes())));
        unless_too_large(truth).map_err(|error| {
            let lines = text.lines().take(SHOWN_LINES).map(|line| shortened(line, 100) + "\n");
            let input = String::from_iter(lines);
            Error::invalid(format!("the rules fail on an input that they allow, so they may lack a `require`:\n{input}{error}"))
        })
    }

    /// The right output, as it is shown.
    pub fn expected(&self) -> Result<String> {
        match self {
            Input::Cases(problem, cases) => problem.output(cases, Request::default()),
            Input::Sample(file, sample) => RULES_BUDGET
                .apply(|| Ok(file.outputs(Reader::new(sample.text().as_bytes()), false)?.concat())),
        }
    }

    /// Simpler inputs, the boldest first, with `None` for a try that gave none.
    pub fn simpler(
        &self,
        failed_case: Option<usize>,
    ) -> Box<dyn Iterator<Item = Option<Self>> + '_> {
        let (problem, cases) = match *self {
            Input::Cases(problem, ref cases) => (problem, cases),
            Input::Sample(file, ref sample) => {
                let simpler = file.rules.simpler(sample);
                return Box::new(simpler.map(move |found| Some(Input::Sample(file, found?))));
            }
        };
        let blamed = failed_case.and_then(|number| cases.get(number - 1));
        let fewer = blamed.map(|case| vec![case.clone()]).into_iter().chain(each_shorter(cases));
        let with_simpler_case = move |index: usize| {
            problem.shrink(&cases[index]).into_iter().map(move |case| replaced(cases, index, case))
        };
        let simpler = fewer.chain((0..cases.len()).flat_map(with_simpler_case));
        Box::new(
            simpler.map(move |cases| (!cases.is_empty()).then_some(Input::Cases(problem, cases))),
        )
    }
}
