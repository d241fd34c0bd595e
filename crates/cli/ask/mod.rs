//! `prob ask`: the odds for a question of your own.

mod answer;
mod arguments;
mod models;
mod output;
mod question;

use crate::output_file::OutputFile;
use crate::progress;
use clap::{Args, Subcommand};
use models::{chain, damage, dice, lottery, meet, pity, race, streak, urn};
use prob::Precision;
use prob_core::{Error, Result};
use question::{Numbers, Question};
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

#[derive(Args)]
#[command(after_help = "\
Each model's --help has a worked example.

Example: how likely is 8 or more on two dice?
  $ prob ask dice '2d6 >= 8'
  probability  0.416666667  (41.67%, 5/12)")]
pub struct Options {
    #[command(subcommand)]
    model: Model,
}

#[derive(Subcommand)]
enum Model {
    /// The totals of a dice roll, or the chance that one total beats another
    #[command(after_help = dice::HELP)]
    Dice(Asked<dice::Options>),
    /// Who dies when hits land on living targets at random
    #[command(after_help = damage::HELP)]
    Damage(Asked<damage::Options>),
    /// Whether two people who come at random times meet
    #[command(after_help = meet::HELP)]
    Meet(Asked<meet::Options>),
    /// Which colour runs out first when balls are drawn from an urn
    #[command(after_help = urn::HELP)]
    Urn(Asked<urn::Options>),
    /// How soon a run of successes comes
    #[command(after_help = streak::HELP)]
    Streak(Asked<streak::Options>),
    /// How many pulls a gacha banner takes
    #[command(after_help = pity::HELP)]
    Pity(Asked<pity::Options>),
    /// Who is drawn in a weighted lottery without replacement
    #[command(after_help = lottery::HELP)]
    Lottery(Asked<lottery::Options>),
    /// Which pattern comes first in a stream of coin flips, rolls or other symbols
    #[command(after_help = race::HELP)]
    Race(Asked<race::Options>),
    /// Where a Markov chain ends, or where it is after some steps
    #[command(after_help = chain::HELP)]
    Chain(Asked<chain::Options>),
}

#[derive(Args)]
struct Asked<M: Args> {
    #[command(flatten)]
    model: M,
    #[command(flatten, next_help_heading = "Output")]
    output: Output,
}

#[derive(Args)]
struct Output {
    #[command(flatten)]
    precision: Precision,
    /// Print JSON
    #[arg(long, conflicts_with = "csv")]
    json: bool,
    /// Print CSV, with the columns label,chance
    #[arg(long)]
    csv: bool,
    /// Also draw the chart to FILE
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

pub fn run(options: Options) -> Result<()> {
    match options.model {
        Model::Dice(asked) => asked.output.give(&asked.model.question()?),
        Model::Damage(asked) => asked.output.give(&asked.model.question()?),
        Model::Meet(asked) => asked.output.give(&asked.model.question()?),
        Model::Urn(asked) => asked.output.give(&asked.model),
        Model::Streak(asked) => asked.output.give(&asked.model),
        Model::Pity(asked) => asked.output.give(&asked.model.question()?),
        Model::Lottery(asked) => asked.output.give(&asked.model.question()),
        Model::Race(asked) => asked.output.give(&asked.model.question()?),
        Model::Chain(asked) => asked.output.give(&asked.model.question()?),
    }
}

impl Output {
    fn numbers(&self) -> Numbers {
        match self.precision {
            Precision { exact: true, .. } => Numbers::Fractions,
            Precision { modulus: Some(prime), .. } => Numbers::Residues(prime),
            Precision { digits: Some(decimals), .. } => Numbers::Decimals(decimals),
            _ => Numbers::Floats,
        }
    }

    fn give(&self, question: &dyn Question) -> Result<()> {
        let (numbers, reading) = (self.numbers(), question.reading());
        let claim = |path| OutputFile::claim(path, Some(output::svg::OPENING));
        let chart = self.svg.as_deref().map(claim).transpose()?;
        // People are shown short fractions unasked.
        let wants_fractions = numbers == Numbers::Floats && !self.json && !self.csv;
        let answer = match wants_fractions.then(|| question.quick_fractions()).flatten() {
            Some(answer) => answer,
            None => progress::with_spinner(|| question::answer(question, numbers))?,
        };
        if let Some(file) = chart {
            file.write(&output::svg::draw(&reading, &answer))?;
        }
        let out = &mut BufWriter::with_capacity(1 << 16, io::stdout().lock());
        let written = if self.json {
            output::data::write_json(out, &answer, numbers)
        } else if self.csv {
            output::data::write_csv(out, &answer, numbers)
        } else {
            output::people::write(out, &reading, &answer, numbers)
        };
        written
            .and_then(|()| out.flush())
            .map_err(|error| Error::from(error).within("cannot write the output"))?;
        let inexact = question::inexact_parts(&answer);
        if numbers == Numbers::Fractions && !inexact.is_empty() {
            let parts = arguments::listed(inexact, "or");
            writeln!(io::stderr(), "prob: these endless rolls have no exact {parts} that prob can compute, so floats stand in")?;
        }
        Ok(())
    }
}
