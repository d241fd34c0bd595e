//! Dice notation: parse an [`Expression`], then ask for its [`Odds`] in floats or exactly.
//!
//! ```
//! use prob_dice::{Expression, Odds};
//!
//! let ability: Expression = "4d6kh3".parse()?;
//! let Odds::Totals(totals) = ability.exact_odds()? else { unreachable!() };
//! assert_eq!(totals.mean.exact().unwrap().to_string(), "15869/1296");
//!
//! let far_out: Expression = "d6! >= 61".parse()?;
//! let Odds::Probability(chance) = far_out.odds()? else { unreachable!() };
//! assert!((chance.to_f64() * 6f64.powi(10) - 1.0).abs() < 1e-14);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | Notation | Meaning |
//! |---|---|
//! | `3d6`, `d%`, `4dF`, `d{1,1,2}`, `d{1:0.1,6:0.9}`, `(1d4)d6` | Dice |
//! | `r1`, `ro<=2` | Reroll until the condition fails, or once |
//! | `!`, `!>=9`, `!!`, `!p` | Explode into a new die or the same die, or penetrate |
//! | `min2`, `max5` | Raise or lower each die to a number |
//! | `kh3`, `kl1`, `dh1`, `dl1` | Keep or drop the highest or lowest |
//! | `cs>=5`, `cs>=5f1` | Count successes, less failures |
//! | `{4d6,3d8}kh1` | Keep, drop or count whole totals |
//! | `+ - * /`, `min(…)`, `max(…)`, `abs(…)` | Arithmetic; division rounds down |
//! | `< <= = >= >` | One comparison of totals at the top, or a range such as `7 <= 2d6 <= 9` |
//!
//! Common spellings such as `4d6d1` and `d20adv` are read too, and so are the [`Dialect`]s.

// The modules, each of which uses only those above it:
//
//   span, condition, selection, faces   ranges, tests of a die, keeps and drops, one die
//   syntax, describe                    the tree of an expression, and its words
//   weight, quantity, bounds            the numbers that are counted in, and each part's range
//   parse                               text to a tree
//   engine, evaluate                    operations on tables, and a tree's table from them
//   moments, reading, odds              from a table to an answer

#![warn(missing_docs)]

mod bounds;
mod condition;
mod describe;
mod engine;
mod evaluate;
mod faces;
mod moments;
mod odds;
mod parse;
mod quantity;
mod reading;
mod selection;
mod span;
mod syntax;
mod threshold;
#[doc(hidden)]
pub mod weight;

pub use odds::{Forecast, Odds, Totals};
pub use parse::{Dialect, SyntaxError};
pub use quantity::Quantity;
pub use reading::Tail;
pub use syntax::Expression;
#[doc(hidden)]
pub use threshold::Threshold;

use faces::Faces;
use num_bigint::BigUint;
use prob_core::budget::Budget;
use prob_core::{Error, Result, Wide};
use std::str::FromStr;
use std::time::Duration;
use syntax::{Comparison, Die, Node, Roll, MAX_DICE, MAX_FACE};

impl Expression {
    /// Reads the text as another tool would. [`str::parse`] reads [`Dialect::Native`].
    ///
    /// ```
    /// use prob_dice::{Dialect, Expression};
    ///
    /// let pool = Expression::parse("3d6>3", Dialect::Roll20)?;
    /// assert_eq!(pool.describe(), "three 6-sided dice (counting dice that show 3 or more)");
    /// # Ok::<(), prob_dice::SyntaxError>(())
    /// ```
    pub fn parse(text: &str, dialect: Dialect) -> std::result::Result<Self, SyntaxError> {
        parse::expression(text, dialect)
    }

    /// The sum of `count` fair dice with faces from 1 to `sides`, as `3d6` is, with no text to parse.
    ///
    /// Fails unless there are 0 to 1,000,000 dice, of 1 to 10⁹ sides.
    ///
    /// ```
    /// assert_eq!(prob_dice::Expression::dice(3, 6)?.describe(), "three 6-sided dice");
    /// assert!(prob_dice::Expression::dice(3, 0).is_err());
    /// # Ok::<(), prob_core::Error>(())
    /// ```
    pub fn dice(count: i64, sides: i64) -> Result<Self> {
        let fault = match (count, sides) {
            (..=-1, _) => "the number of dice cannot be negative".into(),
            (_, ..=0) => "a die needs at least one side".into(),
            _ if count > MAX_DICE => format!("past the limit of {MAX_DICE} dice"),
            _ if sides > MAX_FACE => format!("past the limit of {MAX_FACE} sides"),
            _ => {
                let roll =
                    Roll::plain(Node::Number(count), Die::Sides(sides), Faces::fair(1, sides));
                let total = Node::Roll(Box::new(roll));
                return Ok(Expression { total, comparison: None, notes: Vec::new() });
            }
        };
        Err(Error::invalid(fault))
    }

    /// A line for each part of the text that another tool reads otherwise, with both spellings.
    ///
    /// ```
    /// assert!("2d10r<2".parse::<prob_dice::Expression>()?.notes()[0].contains("r<=2"));
    /// assert!("2d10r1".parse::<prob_dice::Expression>()?.notes().is_empty());
    /// # Ok::<(), prob_dice::SyntaxError>(())
    /// ```
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// How the expression was read, in words.
    ///
    /// ```
    /// let expression: prob_dice::Expression = "2d20kl1+7".parse()?;
    /// assert_eq!(expression.describe(), "two 20-sided dice (keeping the lowest 1) plus 7");
    /// # Ok::<(), prob_dice::SyntaxError>(())
    /// ```
    pub fn describe(&self) -> String {
        describe::expression(self)
    }

    /// Whether its odds are one [`Odds::Probability`].
    ///
    /// ```
    /// assert!("9d4 > 6d6".parse::<prob_dice::Expression>()?.is_comparison());
    /// # Ok::<(), prob_dice::SyntaxError>(())
    /// ```
    pub fn is_comparison(&self) -> bool {
        self.comparison.is_some()
    }

    /// A generous estimate of the relative error of its floats, which grows with the number of
    /// dice. The error of a mean is relative to its size plus the standard deviation.
    ///
    /// ```
    /// assert!("2d6!!k1".parse::<prob_dice::Expression>()?.float_error() < 1e-13);
    /// # Ok::<(), prob_dice::SyntaxError>(())
    /// ```
    pub fn float_error(&self) -> f64 {
        self.sides().map(odds::float_error).sum()
    }

    fn sides(&self) -> impl Iterator<Item = &Node> {
        let other = match &self.comparison {
            Some(Comparison::With(_, other)) => Some(other),
            _ => None,
        };
        std::iter::once(&self.total).chain(other)
    }

    /// The odds in floats. Every chance above 10⁻³⁰⁰ has at least 9 right significant digits.
    ///
    /// Fails if a divisor can be zero, or with [`prob_core::ErrorKind::Limit`] if an estimate made
    /// beforehand passes the [budget](prob_core::budget).
    ///
    /// ```
    /// use prob_dice::{Expression, Odds};
    ///
    /// let Odds::Totals(totals) = "d6!".parse::<Expression>()?.odds()? else { unreachable!() };
    /// assert_eq!(totals.mean.to_f64(), 4.2);
    /// assert!("1000000d1000000".parse::<Expression>()?.odds().is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn odds(&self) -> Result<Odds> {
        odds::of::<Wide>(self)
    }

    /// The odds as fractions, within the limits of [`odds`](Self::odds).
    ///
    /// A value that depends on infinitely many rolls, and has no closed form here, stays a float.
    ///
    /// ```
    /// use prob_dice::{Expression, Odds};
    ///
    /// let odds = "2d6!!k1".parse::<Expression>()?.exact_odds()?;
    /// let Odds::Totals(totals) = odds else { unreachable!() };
    /// assert_eq!(totals.chances[0].1.exact().unwrap().to_string(), "1/36");
    /// assert!(totals.mean.exact().is_none());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn exact_odds(&self) -> Result<Odds> {
        odds::of::<BigUint>(self)
    }

    /// [`exact_odds`](Self::exact_odds), with another limit on the estimated time.
    ///
    /// ```
    /// use std::time::Duration;
    ///
    /// let expression: prob_dice::Expression = "1000d6".parse()?;
    /// assert!(expression.exact_odds_within(Duration::from_micros(10)).is_err());
    /// # Ok::<(), prob_dice::SyntaxError>(())
    /// ```
    pub fn exact_odds_within(&self, time: Duration) -> Result<Odds> {
        Budget { seconds: time.as_secs_f64(), ..Budget::left() }.apply(|| self.exact_odds())
    }

    /// Whether its table of totals has a tail.
    #[doc(hidden)]
    pub fn is_endless(&self) -> bool {
        !self.is_comparison() && self.total.span(bounds::Depth::Unlimited).is_endless()
    }

    #[doc(hidden)]
    pub fn likely_totals(&self, digits: u32) -> Result<(Vec<(i64, Quantity)>, Wide)> {
        odds::likely_totals(&self.total, digits)
    }

    #[doc(hidden)]
    pub fn chance_of_failing(&self) -> Result<Wide> {
        odds::of_failing(self)
    }

    #[doc(hidden)]
    pub fn odds_in<W: weight::Weight>(&self) -> Result<Odds> {
        odds::of::<W>(self)
    }

    #[doc(hidden)]
    pub fn forecast<W: weight::Weight>(&self) -> Result<Forecast> {
        odds::forecast::<W>(self)
    }
}

impl FromStr for Expression {
    type Err = SyntaxError;

    fn from_str(text: &str) -> std::result::Result<Self, SyntaxError> {
        Expression::parse(text, Dialect::Native)
    }
}
