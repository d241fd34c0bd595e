//! The answer to an expression, and how deep its explosions are followed to get it.

use crate::bounds::Depth;
use crate::engine::cost::Prices;
use crate::engine::{Counter, Entries, Estimate, Refusal, Step};
use crate::evaluate::Evaluator;
use crate::moments::Moments;
use crate::reading::{Listing, Reading, Spread};
use crate::span::Span;
use crate::syntax::{Node, Roll, MAX_DICE};
use crate::weight::{Weight, Wide};
use crate::{Expression, Quantity};
use num_bigint::BigUint;
use prob_core::{Error, ErrorKind, Result};
use std::time::Duration;

/// Deep enough that the folded ends of a table lie inside its tail.
const TABLE_DEPTH: Depth = Depth::Digits(16);

/// The depths that floats try in turn. The last is past the range of `f64`.
const DEPTHS: [Depth; 4] =
    [Depth::Digits(40), Depth::Unlimited, Depth::Digits(110), Depth::Digits(345)];

/// The answer to an [`Expression`].
#[derive(Clone, Debug)]
pub enum Odds {
    /// The chance that a comparison holds.
    Probability(Quantity),
    /// The distribution of a total.
    Totals(Totals),
}

/// The distribution of a total.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Totals {
    /// The possible totals in rising order, each with its chance.
    pub chances: Vec<(i64, Quantity)>,
    /// What `chances` leaves out, if the totals have no end.
    pub tail: Option<Tail>,
    /// The mean of the whole distribution, tail included.
    pub mean: Quantity,
    /// The variance of the whole distribution, tail included.
    pub variance: Quantity,
}

/// The chance of the totals left out of an endless table.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tail {
    /// The whole of it, which is less than 10⁻¹².
    pub chance: Quantity,
    /// The part below the first total listed.
    pub below: Quantity,
}

#[derive(Clone, Copy)]
pub struct Effort {
    pub exact: bool,
    pub time: Duration,
}

pub fn of(expression: &Expression, effort: Effort) -> Result<Odds> {
    let total = &expression.total;
    Ok(match &expression.comparison {
        Some((comparator, other)) => {
            let difference = total.clone().minus(other.clone());
            Odds::Probability(effort.answer(&difference, Span::around_zero(1), comparator)?)
        }
        None => Odds::Totals(totals(total, effort)?),
    })
}

fn totals(node: &Node, effort: Effort) -> Result<Totals> {
    let span = node.span(Depth::Unlimited);
    let mut window = (node.span(TABLE_DEPTH) + Span::around_zero(1)).within(span);
    let closed_form = Moments::of(node, &|_| Err(Error::invalid("no closed form"))).ok();
    let listing = Listing { span, with_moments: closed_form.is_none() && !span.is_endless() };
    if effort.exact && span.is_endless() {
        // Floats find the end of the table cheaply, and much more tightly than the bounds do.
        let floats = Effort { exact: false, time: effort.time / 20 }.answer(node, window, &listing);
        let chances = floats.map(|(chances, ..)| chances).unwrap_or_default();
        if let (Some(first), Some(last)) = (chances.first(), chances.last()) {
            window = Span::new(first.0 - 1, last.0 + 1).within(span);
        }
    }
    let (chances, tail, table_moments) = effort.answer(node, window, &listing)?;
    let from_table = |part: &Node| effort.answer(part, Span::ALL, &Spread);
    let Moments { mean, variance } = match closed_form.or(table_moments) {
        Some(moments) => moments,
        None => Moments::of(node, &from_table)?,
    };
    Ok(Totals { chances, tail, mean, variance })
}

impl Effort {
    /// Exactly if that is wanted and possible, and else at the first depth where the answer stands.
    fn answer<R: Reading>(self, node: &Node, window: Span, reading: &R) -> Result<R::Answer> {
        if self.exact {
            match self.table::<BigUint>(node, window, Depth::Unlimited) {
                Err(Refusal::Endless) => {}
                table => return Ok(reading.read(table?, Wide::ZERO).0),
            }
        }
        let explodes = rolls(node).iter().any(|roll| roll.explosion.is_some());
        let (mut outcome, mut too_deep) = (Err(Refusal::Endless), false);
        for &depth in if explodes { &DEPTHS[..] } else { &[Depth::Unlimited] } {
            let is_cut = depth != Depth::Unlimited;
            if is_cut && too_deep {
                break;
            }
            let table = self.table::<Wide>(node, window, depth);
            too_deep |= is_cut && table.is_err();
            match table {
                Ok(table) => match reading.read(table, depth.doubt()) {
                    (answer, true) => return Ok(answer),
                    (answer, false) => outcome = Ok(answer),
                },
                Err(Refusal::Error(error)) if error.kind() != ErrorKind::Limit => {
                    return Err(error)
                }
                Err(_) if outcome.is_ok() && reading.degrades() => {}
                Err(Refusal::Endless) if too_deep && !is_cut => {}
                Err(refusal) => outcome = Err(refusal),
            }
        }
        Ok(outcome?)
    }

    fn table<W: Weight>(self, node: &Node, window: Span, depth: Depth) -> Step<Entries<W>> {
        let prices = Prices { exact: W::EXACT, steepness: steepness(node) };
        let estimate = Estimate::new(prices, self.time);
        estimate.finish(&Evaluator { engine: &estimate, depth }.table(node, window)?)?;
        Evaluator { engine: &Counter::<W>::new(prices), depth }.table(node, window)
    }
}

fn rolls(node: &Node) -> Vec<&Roll> {
    match node {
        Node::Number(_) => Vec::new(),
        Node::Roll(roll) => [vec![&**roll], rolls(&roll.count)].concat(),
        Node::Negate(inner) => rolls(inner),
        Node::Binary(_, left, right) => [rolls(left), rolls(right)].concat(),
    }
}

/// A rounding or so for each die, and less for each total that a running sum passes over.
pub fn float_error(node: &Node) -> f64 {
    let roundings = rolls(node).into_iter().map(|roll| {
        let dice = roll.count.span(TABLE_DEPTH).high.min(MAX_DICE);
        let dice = dice as f64 + roll.most_explosions(dice, TABLE_DEPTH) as f64;
        let faces = (roll.stopping.count() + roll.exploding.count()) as f64;
        2.0 * dice + (dice * faces).min(6e6) / 16.0
    });
    (f64::EPSILON * (20.0 + roundings.sum::<f64>())).min(1e-9)
}

/// The bits between the likeliest and the least likely face of the most lopsided die.
fn steepness(node: &Node) -> f64 {
    let spreads = rolls(node).into_iter().map(|roll| {
        let runs = roll.stopping.runs().iter().chain(roll.exploding.runs());
        let bits = runs.map(|run| run.weight.bits());
        bits.clone().max().unwrap_or(0) - bits.min().unwrap_or(0)
    });
    spreads.max().unwrap_or(0) as f64 + 2.0
}
