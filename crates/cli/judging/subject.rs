//! What a program is held to: one of our problems, or a rules file.

use super::Truth;
use crate::terminal::load_rules;
use crate::{problem_parser, Problem};
use clap::builder::{PossibleValue, TypedValueParser};
use prob::{Size, Tolerance};
use prob_core::judge::Reader;
use prob_core::{Error, Real, Result};
use prob_front::Settings;
use prob_models::Wanted;
use prob_report::{Case, Figure, INFINITE};
use prob_rules::{Detail, Game, Rules, Scale};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

const DEFAULT_TOLERANCE: f64 = 1e-6;

#[derive(Clone)]
pub enum Named {
    Problem(Problem),
    File(PathBuf),
}

/// A problem's name comes first, so a file that is called like one needs `./`.
#[derive(Clone)]
pub struct NamedParser;

impl TypedValueParser for NamedParser {
    type Value = Named;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        value: &OsStr,
    ) -> std::result::Result<Named, clap::Error> {
        let is_path =
            Path::new(value).is_file() || value.to_string_lossy().contains(['.', '/', '\\']);
        match problem_parser().parse_ref(command, arg, value) {
            Err(_) if is_path => Ok(Named::File(value.into())),
            parsed => parsed.map(Named::Problem),
        }
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(prob::PROBLEMS.iter().map(|problem| PossibleValue::new(problem.name()))))
    }
}

/// How an output is compared with what a rules file reports.
#[derive(clap::Args)]
#[command(next_help_heading = "With a rules file")]
pub struct Comparing {
    #[command(flatten)]
    settings: Settings,
    /// The absolute or relative error that is allowed [default: 1e-6]
    #[arg(long, value_name = "E", value_parser = tolerance, conflicts_with_all = ["exact", "modulus"])]
    tolerance: Option<f64>,
    /// The answers are reduced fractions, which must match
    #[arg(long, conflicts_with = "modulus")]
    exact: bool,
    /// The answers are residues modulo the prime P, which must match
    #[arg(long = "mod", value_name = "P", value_parser = prob::prime)]
    modulus: Option<u32>,
    /// What the judge prints for a mean that does not exist [default: inf]
    #[arg(long, value_name = "WORD", allow_hyphen_values = true)]
    infinite: Option<String>,
}

fn tolerance(text: &str) -> std::result::Result<f64, &'static str> {
    let error = text.parse::<Real>().ok().map(|real| real.to_f64());
    error
        .filter(|error| (1e-10..=1.0).contains(error))
        .ok_or("it is from 1e-10 to 1; --exact and --mod allow no error")
}

impl Comparing {
    /// These options again, one word each.
    pub fn words(&self) -> Vec<String> {
        let valued = [
            self.tolerance.map(|error| format!("--tolerance={error:e}")),
            self.exact.then(|| "--exact".into()),
            self.modulus.map(|prime| format!("--mod={prime}")),
            self.infinite.as_ref().map(|word| format!("--infinite={word}")),
        ];
        self.settings.words().chain(valued.into_iter().flatten()).collect()
    }

    /// A problem has its own judge's ways.
    pub fn check_unused(&self) -> Result<()> {
        match self.words().first().and_then(|word| word.split('=').next()) {
            Some(option) => Err(Error::invalid(format!(
                "{option} is for a rules file, and a problem has its judge's own rules"
            ))),
            None => Ok(()),
        }
    }

    pub fn load(&self, path: &Path) -> Result<RulesFile<'_>> {
        Ok(RulesFile { rules: self.settings.apply(load_rules(path)?)?, comparing: self })
    }
}

pub struct RulesFile<'a> {
    pub rules: Rules,
    comparing: &'a Comparing,
}

pub fn scale(size: Size) -> Scale {
    match size {
        Size::Small => Scale::Small,
        Size::Edge => Scale::Edge,
        Size::Max => Scale::Max,
    }
}

impl RulesFile<'_> {
    /// The plain output of each case, with floats in full if `is_reference`.
    pub fn outputs(&self, input: Reader, is_reference: bool) -> Result<Vec<String>> {
        let output = |(game, number): (Result<Game>, u64)| {
            self.output(&game?, is_reference).map_err(|error| match self.rules.has_cases() {
                true => error.within(format_args!("case {number}")),
                false => error,
            })
        };
        self.rules.start_each(input).zip(1..).map(output).collect()
    }

    fn output(&self, game: &Game, is_reference: bool) -> Result<String> {
        let wanted = match *self.comparing {
            Comparing { exact: true, .. } => Wanted::Fractions,
            Comparing { modulus: Some(prime), .. } => Wanted::Residues(prime),
            _ => Wanted::Floats,
        };
        let mut request = prob_models::Request::from(wanted);
        request.sizes = true;
        let outcome = game.solve(request, Detail::Means)?;
        let text = |figure: &Figure| match (figure.for_judges(), figure.in_full()) {
            (text, _) if text == INFINITE => self.comparing.infinite.clone().unwrap_or(text),
            (text, _) if !is_reference || wanted != Wanted::Floats => text,
            // The checker allows an error only where there is a point.
            (_, full) if !full.contains('.') => full.replace('e', ".0e"),
            (_, full) => full,
        };
        let mut lines = Vec::new();
        Case::solved(String::new(), outcome, wanted).write_plain(&mut lines, &text)?;
        Ok(String::from_utf8_lossy(&lines).into())
    }

    pub fn truth_of(&self, input: Reader) -> Result<Truth> {
        let tolerance =
            Tolerance::AbsoluteOrRelative(self.comparing.tolerance.unwrap_or(DEFAULT_TOLERANCE));
        Ok(Truth::of_outputs(self.outputs(input, true)?, tolerance))
    }
}
