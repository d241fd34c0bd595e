//! `prob ask dice`.

use crate::ask::question::{planned, Question};
use crate::ask::words::Words;
use crate::failure::Failure;
use prob_core::Error;
use prob_dice::{Dialect, Expression, SyntaxError};
use prob_report::{printable, width, Stretch};

pub const HELP: &str = "\
Notation:
  3d6  d%  4dF  d{1,1,2}  d{1:0.1,6:0.9}  (1d4)d6    dice
  r1  ro<=2                                          reroll every time, or once
  !  !>=9  !!  !p                                    explode: new die, same die, penetrating
  min2  max5                                         raise or lower each die
  kh3  kl1  dh1  dl1  adv  dis                       keep or drop the highest or lowest
  cs>=5  cs>=5f1                                     count successes, less failures
  {4d6,3d8}kh1                                       keep, drop or count whole totals
  + - * /  min(a,b)  max(a,b)  abs(a)                arithmetic; division rounds down
  9d4 > 6d6    d6! >= 13    7 <= 2d6 <= 9            compare totals, with spaces
  (n)d6 + bonus                                      names, for --set n=1..8 --set bonus=2
For a roll that this cannot say, see `prob run`.

Example: with advantage and +5 to hit, how likely is 15 or more?
  $ prob ask dice '2d20kh1+5 >= 15'
  probability  0.7975  (79.75%, 319/400)";

#[derive(clap::Args)]
pub struct Options {
    /// Dice notation such as 4d6kh3, best in quotes
    #[arg(value_name = "EXPR", allow_hyphen_values = true)]
    expression: String,
    #[command(flatten)]
    rest: Words,
    /// Read the notation of another tool
    #[arg(long, value_name = "TOOL", ignore_case = true)]
    dialect: Option<Tool>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Tool {
    Roll20,
    Foundry,
}

impl Options {
    pub fn question(self) -> Result<Question, Failure> {
        let dialect = match self.dialect {
            None => Dialect::Native,
            Some(Tool::Roll20) => Dialect::Roll20,
            Some(Tool::Foundry) => Dialect::Foundry,
        };
        let text = [vec![self.expression], self.rest.0].concat().join(" ");
        let roll = Expression::parse(&text, dialect).map_err(|error| pointed_at(&text, &error))?;
        Ok(question(&text, roll))
    }
}

fn question(text: &str, roll: Expression) -> Question {
    let subject = if roll.is_comparison() { "The chance that the result" } else { "The result" };
    let (reading, threshold) = (format!("{subject} of {}.", roll.describe()), roll.threshold());
    let mut question = Question {
        is_comparison: roll.is_comparison(),
        title: Some(text.trim().into()),
        notes: roll.notes().iter().map(|note| printable(note)).collect(),
        ..Question::new(reading, planned(roll))
    };
    if let Some(threshold) = threshold {
        if threshold.is_difference {
            question.heading = "left side less right side".into();
        }
        question.marked = Some(Stretch { first: threshold.first, last: threshold.last });
        question.distribution = Some(planned(threshold.total));
    }
    question
}

/// The error, then the text around it with a caret under the fault.
fn pointed_at(text: &str, error: &SyntaxError) -> Failure {
    const CONTEXT: usize = 60;
    let (characters, fault): (Vec<char>, _) = (text.chars().collect(), error.column() - 1);
    let (start, end) = (fault.saturating_sub(CONTEXT), characters.len().min(fault + CONTEXT));
    let piece = |from: usize, to: usize| printable(&String::from_iter(&characters[from..to]));
    let ellipsis = |cut: bool| if cut { "…" } else { "" };
    let before = ellipsis(start > 0).to_owned() + &piece(start, fault);
    let after = piece(fault, end) + ellipsis(end < characters.len());
    let indent = " ".repeat(width(&before));
    let byte = |character| text.char_indices().nth(character).map_or(text.len(), |(byte, _)| byte);
    let is_name = characters.get(fault).is_some_and(|own| own.is_alphabetic())
        && (fault == 0 || " (+-*/<>=".contains(characters[fault - 1]));
    let advice = match is_name && error.to_string().contains("found") || text.contains("..") {
        true => "; a name such as (n)d6 takes its values from --set n=1..8",
        false => "",
    };
    let error = Error::invalid(format!("{error}{advice}\n  {before}{after}\n  {indent}^"));
    Failure::located(error.at(byte(fault)..byte(fault + 1)), text, text)
}
