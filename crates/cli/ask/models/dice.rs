//! `prob ask dice`.

use crate::ask::answer::{Answer, Key, Labels, Value};
use crate::ask::output::printable;
use crate::ask::question::Question;
use prob_core::{Error, Result};
use prob_dice::{Expression, Odds, Quantity, SyntaxError};
use std::time::Duration;

pub const HELP: &str = "\
Notation:
  3d6  d%  4dF  d{1,1,2}  d{1:0.1,6:0.9}  (1d4)d6    dice
  r1  ro<=2                                          reroll every time, or once
  !  !>=9  !!                                        explode into a new die, or the same die
  kh3  kl1  dh1  dl1                                 keep or drop the highest or lowest
  cs>=5                                              count successes
  + - * /  min(a,b)  max(a,b)                        arithmetic; division rounds down
  9d4 > 6d6    d6! >= 13                             compare totals, with spaces

Example: with advantage and +5 to hit, how likely is 15 or more?
  $ prob ask dice '2d20kh1+5 >= 15'
  probability  0.7975  (79.75%, 319/400)";

#[derive(clap::Args)]
pub struct Options {
    /// Dice notation such as 4d6kh3, in quotes
    #[arg(value_name = "EXPR", allow_hyphen_values = true)]
    expression: String,
}

impl Options {
    pub fn question(self) -> Result<impl Question> {
        let text = self.expression;
        text.parse::<Expression>().map_err(|error| pointed_at(&text, &error))
    }
}

/// The error, then the text around it with a caret under the fault.
fn pointed_at(text: &str, error: &SyntaxError) -> Error {
    const CONTEXT: usize = 60;
    let (characters, fault): (Vec<char>, _) = (text.chars().collect(), error.column() - 1);
    let (start, end) = (fault.saturating_sub(CONTEXT), characters.len().min(fault + CONTEXT));
    let piece = |from: usize, to: usize| printable(&String::from_iter(&characters[from..to]));
    let ellipsis = |cut: bool| if cut { "…" } else { "" };
    let before = ellipsis(start > 0).to_owned() + &piece(start, fault);
    let after = piece(fault, end) + ellipsis(end < characters.len());
    let indent = " ".repeat(console::measure_text_width(&before));
    Error::invalid(format!("{error}\n  {before}{after}\n  {indent}^"))
}

fn value(quantity: Quantity) -> Value {
    let value = Value::of_any_size(quantity.to_f64(), || quantity.to_scientific());
    Value { exact: quantity.into_exact().map(Box::new), ..value }
}

fn answer(odds: Odds) -> Answer {
    let totals = match odds {
        Odds::Probability(chance) => {
            return Answer::default().with(Key::Probability, value(chance))
        }
        Odds::Totals(totals) => totals,
    };
    let mut answer = Answer::default()
        .with(Key::Mean, value(totals.mean))
        .with(Key::Variance, value(totals.variance));
    let mut below = 0.0;
    if let Some(tail) = totals.tail {
        below = tail.below.to_f64();
        answer = answer.with(Key::Tail, value(tail.chance));
    }
    let labels = Labels::Totals { totals: totals.chances.iter().map(|row| row.0).collect(), below };
    answer.with_table("total", labels, totals.chances.into_iter().map(|row| value(row.1)))
}

impl Question for Expression {
    fn reading(&self) -> String {
        let subject =
            if self.is_comparison() { "The chance that the result of" } else { "The result of" };
        format!("{subject} {}.", self.describe())
    }

    fn floats(&self) -> Result<Answer> {
        self.odds().map(answer)
    }

    fn fractions(&self) -> Result<Answer> {
        self.exact_odds().map(answer)
    }

    fn quick_fractions(&self) -> Option<Answer> {
        self.exact_odds_within(Duration::from_millis(10)).ok().map(answer)
    }

    fn float_error(&self) -> f64 {
        Expression::float_error(self)
    }
}
