//! The answer to an expression, and how deep its explosions are followed to get it.
//!
//! Where the question can tell only finitely many totals apart, the table is exact. Otherwise runs of
//! explosions are *cut* at a [`Depth`], which leaves each chance in *doubt* by a known bound. An answer
//! *stands* if that doubt is below the last digit of a float, and the cut goes deeper until it does.

use crate::bounds::Depth;
use crate::condition::Condition;
use crate::engine::cost::{bits, Outline, Prices};
use crate::engine::{Counter, Entries, Estimate, Refusal, Step};
use crate::evaluate::Evaluator;
use crate::moments::Moments;
use crate::quantity::Quantity;
use crate::reading::{Listing, Reading, Spread, Tail, Within, TAIL};
use crate::span::{Span, ENDLESS};
use crate::syntax::{Comparison, Expression, Node, Roll, MAX_DICE};
use crate::weight::{Kind, Weight};
use prob_core::budget::{Budget, Cost, Meter};
use prob_core::Wide;
use prob_core::{Error, ErrorKind, Result};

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

/// What an answer takes, unless its explosions turn out to need following deeper.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Forecast {
    pub cost: Cost,
    /// The most totals in its table.
    pub rows: f64,
    /// The most bits in the denominator of a chance.
    pub bits: f64,
}

#[inline(never)]
pub fn of<W: Weight>(expression: &Expression) -> Result<Odds> {
    let _all_tables = Meter::start();
    Ok(match asked(expression) {
        Some((total, within)) => {
            Odds::Probability(answer::<W, _>(&total, within.window(), &within)?)
        }
        None => Odds::Totals(Plan::new::<W>(&expression.total).totals::<W>()?),
    })
}

#[inline(never)]
pub fn forecast<W: Weight>(expression: &Expression) -> Result<Forecast> {
    match asked(expression) {
        Some((total, within)) => foresee::<W>(&total, within.window(), "probability"),
        None => Plan::new::<W>(&expression.total).forecast::<W>(),
    }
}

/// The totals of an endless `node` and their tail, which is about 10 to the minus `digits`.
pub fn likely_totals(node: &Node, digits: u32) -> Result<(Vec<(i64, Quantity)>, Wide)> {
    let (span, depth) = (node.span(Depth::Unlimited), Depth::Digits(digits + 25));
    let window = (node.span(Depth::Digits(digits + 4)) + Span::around_zero(1)).within(span);
    let listing =
        Listing { span, tail: Wide::power_of_ten(-i64::from(digits)), with_moments: false };
    let ((chances, tail, _), _) = listing.read(table::<Wide>(node, window, depth)?, depth.doubt());
    Ok((chances, tail.map_or(Wide::ZERO, |tail| tail.chance.to_wide()) + depth.doubt()))
}

/// The chance that a comparison fails, which 1 less that of its holding may have no digit of.
pub fn of_failing(expression: &Expression) -> Result<Wide> {
    let Some((total, Within(Span { low, high }))) = asked(expression) else {
        return Ok(Wide::ZERO);
    };
    let below = (low > -ENDLESS).then(|| Span { low: -ENDLESS, high: low - 1 });
    let above = (high < ENDLESS).then(|| Span { low: high + 1, high: ENDLESS });
    let chance = |side: Within| Ok(answer::<Wide, _>(&total, side.window(), &side)?.to_wide());
    below.into_iter().chain(above).map(Within).map(chance).sum()
}

/// A comparison as one total, and the span that it must lie in.
pub fn asked(expression: &Expression) -> Option<(Node, Within)> {
    let total = expression.total.clone();
    Some(match expression.comparison.as_ref()? {
        Comparison::Between(span) => (total, Within(*span)),
        &Comparison::With(comparator, ref other) => {
            (total.minus(other.clone()), Within(Condition { comparator, target: 0 }.span()))
        }
    })
}

/// How the distribution of a total is to be found.
struct Plan<'a> {
    node: &'a Node,
    window: Span,
    listing: Listing,
    closed_form: Option<Moments>,
}

impl<'a> Plan<'a> {
    fn new<W: Weight>(node: &'a Node) -> Plan<'a> {
        let span = node.span(Depth::Unlimited);
        let mut window = (node.span(TABLE_DEPTH) + Span::around_zero(1)).within(span);
        let closed_form = Moments::of(node, &|_| Err(Error::invalid("no closed form"))).ok();
        let with_moments = closed_form.is_none() && !span.is_endless();
        let listing = Listing { span, tail: Wide::new(TAIL), with_moments };
        if W::KIND != Kind::Floats && span.is_endless() {
            // Floats find the end of the table cheaply, and much more tightly than the bounds do.
            let small_share = Budget { seconds: Budget::left().seconds / 20.0, ..Budget::left() };
            let floats = small_share.apply(|| answer::<Wide, _>(node, window, &listing));
            let chances = floats.map(|(chances, ..)| chances).unwrap_or_default();
            if let (Some(first), Some(last)) = (chances.first(), chances.last()) {
                window = Span::new(first.0 - 1, last.0 + 1).within(span);
            }
        }
        Plan { node, window, listing, closed_form }
    }

    /// Whether the moments need tables of their own.
    fn has_two_stages(&self) -> bool {
        self.closed_form.is_none() && !self.listing.with_moments
    }

    fn forecast<W: Weight>(&self) -> Result<Forecast> {
        let mut forecast = foresee::<W>(self.node, self.window, "table")?;
        if self.has_two_stages() {
            for part in Moments::tabled_parts(self.node) {
                forecast.cost = forecast.cost + foresee::<W>(part, Span::ALL, "mean")?.cost;
            }
        }
        Ok(forecast)
    }

    fn totals<W: Weight>(self) -> Result<Totals> {
        if self.has_two_stages() {
            self.forecast::<W>()?.cost.afford()?;
        }
        let (chances, tail, table_moments) = answer::<W, _>(self.node, self.window, &self.listing)?;
        let from_table = |part: &Node| answer::<W, _>(part, Span::ALL, &Spread);
        let Moments { mean, variance } = match self.closed_form.or(table_moments) {
            Some(moments) => moments,
            None => Moments::of(self.node, &from_table)?,
        };
        Ok(Totals { chances, tail, mean, variance })
    }
}

/// The first table that [`answer`] would compute for the `part` of an answer.
fn foresee<W: Weight>(node: &Node, window: Span, part: &str) -> Result<Forecast> {
    let in_floats = || {
        let cut = estimate::<Wide>(node, window, depths(node)[0]);
        cut.or_else(|refusal| estimate::<Wide>(node, window, Depth::Unlimited).map_err(|_| refusal))
    };
    let (cost, table) = match W::KIND {
        Kind::Floats => in_floats()?,
        kind => match estimate::<W>(node, window, Depth::Unlimited) {
            Err(Refusal::Endless) if kind == Kind::Residues && depths(node).len() > 1 => {
                return Err(Error::invalid(format!(
                    "the {part} has no exact form here, so no residue"
                )))
            }
            Err(Refusal::Endless) => in_floats()?,
            estimate => estimate?,
        },
    };
    Ok(Forecast { cost, rows: table.length, bits: bits(table.total) })
}

fn explodes(node: &Node) -> bool {
    rolls(node).iter().any(|roll| roll.explosion.is_some())
}

fn depths(node: &Node) -> &'static [Depth] {
    if explodes(node) {
        &DEPTHS
    } else {
        &[Depth::Unlimited]
    }
}

/// In `W` if that is possible, and else in floats at the first depth where the answer stands.
fn answer<W: Weight, R: Reading>(node: &Node, window: Span, reading: &R) -> Result<R::Answer> {
    if W::KIND != Kind::Floats {
        match table::<W>(node, window, Depth::Unlimited) {
            Err(Refusal::Endless) => {}
            table => return Ok(reading.read(table?, Wide::ZERO).0),
        }
    }
    let (mut outcome, mut too_deep) = (Err(Refusal::Endless), false);
    for &depth in depths(node) {
        let is_cut = depth != Depth::Unlimited;
        if is_cut && too_deep {
            break;
        }
        let table = table::<Wide>(node, window, depth);
        too_deep |= is_cut && table.is_err();
        match table {
            Ok(table) => match reading.read(table, depth.doubt()) {
                (answer, true) => return Ok(answer),
                (answer, false) => outcome = Ok(answer),
            },
            Err(Refusal::Error(error)) if error.kind() != ErrorKind::Limit => return Err(error),
            Err(_) if outcome.is_ok() && reading.degrades() => {}
            Err(Refusal::Endless) if too_deep && !is_cut => {}
            Err(refusal) => outcome = Err(refusal),
        }
    }
    Ok(outcome?)
}

fn prices<W: Weight>(node: &Node) -> Prices {
    Prices { kind: W::KIND, steepness: steepness(node) }
}

fn estimate<W: Weight>(node: &Node, window: Span, depth: Depth) -> Step<(Cost, Outline)> {
    let estimate = Estimate::new(prices::<W>(node));
    let table = Evaluator { engine: &estimate, depth }.table(node, window)?;
    Ok((estimate.finish(&table)?, table))
}

fn table<W: Weight>(node: &Node, window: Span, depth: Depth) -> Step<Entries<W>> {
    let (cost, _) = estimate::<W>(node, window, depth)?;
    let evaluator = Evaluator { engine: &Counter::<W>::new(prices::<W>(node)), depth };
    cost.foresee(|| Ok(evaluator.table(node, window)))?
}

fn rolls(node: &Node) -> Vec<&Roll> {
    match node {
        Node::Number(_) => Vec::new(),
        Node::Roll(roll) => [vec![&**roll], rolls(&roll.count)].concat(),
        Node::Group(group) => group.members.iter().flat_map(rolls).collect(),
        Node::Negate(inner) | Node::Absolute(inner) => rolls(inner),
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
