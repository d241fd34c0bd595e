//! `prob ask streak`.

use crate::ask::answer::{Answer, Key, Value};
use crate::ask::arguments::{chance, counted, fraction, positive, spelled, whole};
use crate::ask::question::Question;
use prob::models::streak::{self, Streak};
use prob_core::exact::{self, BigRational};
use prob_core::{Number, Real, Result, Scientific};

pub const HELP: &str = "\
Example: how likely are 5 heads in a row somewhere in 20 flips?
  $ prob ask streak --chance 1/2 --run 5 --trials 20
  probability  0.249870300  (24.99%, 32751/131072)
  mean         62";

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Options {
    /// The chance of a success in each trial
    #[arg(long, value_name = "P", value_parser = chance)]
    chance: Real,
    /// How many successes must come in a row
    #[arg(long, value_name = "N", value_parser = positive)]
    run: u64,
    /// Also give the chance of the run within this many trials
    #[arg(long, value_name = "M", value_parser = whole)]
    trials: Option<u64>,
}

/// A chance too small for `f64` is qⁿ(1 + (m − n)(1 − q)), as two runs are rarer still; and the
/// mean is then 1/(qⁿ(1 − q)).
fn float_chance(streak: &Streak) -> Result<Value> {
    let chance = streak::chance(streak)?;
    Ok(match (streak::mean(&streak.chance, streak.run)?, streak.trials.checked_sub(streak.run)) {
        (Some(mean), Some(later_starts)) if chance < 1e-290 => {
            let failure = exact::to_f64(&(BigRational::one() - fraction(&streak.chance)?));
            Scientific::new(
                (1.0 / failure + later_starts as f64) / mean.mantissa(),
                -mean.exponent(),
            )
            .into()
        }
        _ => chance.into(),
    })
}

impl Options {
    fn answer<P: Into<Value>, M: Into<Value>>(
        &self,
        within: fn(&Streak) -> Result<P>,
        mean: fn(&Real, u64) -> Result<Option<M>>,
    ) -> Result<Answer> {
        let mean = mean(&self.chance, self.run)?;
        let mut answer = Answer::default();
        if let Some(trials) = self.trials {
            answer = answer.with(
                Key::Probability,
                within(&Streak { chance: self.chance.clone(), run: self.run, trials })?,
            );
        }
        Ok(answer.with_mean(mean))
    }
}

impl Question for Options {
    fn reading(&self) -> String {
        let run = format!(
            "Trials until a run of {}, each succeeding with chance {}",
            self.run,
            spelled(&self.chance)
        );
        match self.trials {
            Some(trials) => {
                format!("{run}, and the chance of one within {}.", counted(trials, "trial"))
            }
            None => run + ".",
        }
    }

    fn floats(&self) -> Result<Answer> {
        self.answer(float_chance, streak::mean)
    }

    fn fractions(&self) -> Result<Answer> {
        self.answer(streak::exact_chance, streak::exact_mean)
    }

    fn residues(&self) -> Option<Result<Answer>> {
        Some(self.answer(streak::modular_chance, streak::modular_mean))
    }

    fn is_small(&self) -> bool {
        self.run <= 100 && self.trials <= Some(100)
    }
}
