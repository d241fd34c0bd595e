//! What can be read off a table, and whether a cut in the explosions leaves it standing.

use crate::engine::Entries;
use crate::moments::Moments;
use crate::quantity::Quantity;
use crate::span::{Span, ENDLESS};
use crate::weight::{sum, Weight};
use prob_core::Wide;

/// An endless table stops once less than this is left.
pub const TAIL: f64 = 1e-12;

/// A cut in the explosions may change a float by this share of it at most.
const TOLERANCE: f64 = 1e-17;

/// The chance of the totals left out of an endless table.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tail {
    /// The whole of it, which is less than 10⁻¹².
    pub chance: Quantity,
    /// The part below the first total listed.
    pub below: Quantity,
}

/// Something to read off a table.
pub trait Reading {
    type Answer;

    /// The answer, and whether it stands when any chance in the table may be off by `doubt`.
    fn read<W: Weight>(&self, table: Entries<W>, doubt: Wide) -> (Self::Answer, bool);

    /// Whether an answer that does not stand is still true, only less complete.
    fn degrades(&self) -> bool {
        false
    }
}

fn outweighs(value: Wide, doubt: Wide) -> bool {
    value * Wide::new(TOLERANCE) >= doubt
}

/// The chance of a total in this span.
pub struct Within(pub Span);

impl Within {
    /// The totals that it can tell apart.
    pub fn window(&self) -> Span {
        match self.0 {
            Span { low, high } if low == -ENDLESS => Span::new(high, high + 1),
            Span { low, high: ENDLESS } => Span::new(low - 1, low),
            span => span + Span::around_zero(1),
        }
    }
}

impl Reading for Within {
    type Answer = Quantity;

    fn read<W: Weight>(&self, table: Entries<W>, doubt: Wide) -> (Quantity, bool) {
        let holding = |(total, weight): &(i64, W)| {
            if self.0.contains(*total) {
                weight.clone()
            } else {
                W::zero()
            }
        };
        let chance =
            Quantity::shares(&sum(&table, &|entry| entry.1.clone()))(sum(&table, &holding));
        if outweighs(chance.to_wide(), doubt) {
            return (chance, true);
        }
        (Quantity::approximately(Wide::ZERO), false)
    }
}

/// The mean and the variance.
pub struct Spread;

impl Reading for Spread {
    type Answer = Moments;

    fn read<W: Weight>(&self, table: Entries<W>, doubt: Wide) -> (Moments, bool) {
        let moments = Moments::of_table(&table);
        let width = Wide::whole(table[table.len() - 1].0.abs_diff(table[0].0) + 1);
        let stands = outweighs(moments.variance.to_wide(), doubt * width * width);
        (moments, stands)
    }
}

/// The chance of each total, short of the tail at each endless end of `span`.
pub struct Listing {
    pub span: Span,
    /// Less than this is left out.
    pub tail: Wide,
    pub with_moments: bool,
}

impl Reading for Listing {
    type Answer = (Vec<(i64, Quantity)>, Option<Tail>, Option<Moments>);

    fn read<W: Weight>(&self, mut table: Entries<W>, doubt: Wide) -> (Self::Answer, bool) {
        let weight_of = |entries: &[(i64, W)]| sum(entries, &|entry| entry.1.clone());
        let moments = (self.with_moments && doubt.is_zero()).then(|| Moments::of_table(&table));
        let total = weight_of(&table);
        let endless = [self.span.low == -ENDLESS, self.span.high == ENDLESS];
        // A tail of exactly 10⁻¹² is not less than it, however the floats round.
        let share = (1.0 - 1e-9) / if endless == [true; 2] { 2.0 } else { 1.0 };
        let allowed = |endless: bool| {
            total.to_wide() * (self.tail * Wide::new(if endless { share } else { 0.0 }))
        };
        let end = table.len() - count_within(table.iter().rev(), allowed(endless[1]));
        let mut left_out = weight_of(&table.split_off(end));
        let start = count_within(table.iter(), allowed(endless[0]));
        let below = weight_of(&table[..start]);
        left_out.add(&below);
        let share = Quantity::shares(&total);
        let (mut chances, mut stands) = (Vec::with_capacity(end - start), true);
        for (value, weight) in table.into_iter().skip(start) {
            if doubt.is_zero() || outweighs(weight.to_wide() / total.to_wide(), doubt) {
                chances.push((value, share(weight)));
            } else {
                left_out.add(&weight);
                stands = false;
            }
        }
        let tail =
            self.span.is_endless().then(|| Tail { chance: share(left_out), below: share(below) });
        stands &= tail.iter().all(|tail| outweighs(tail.chance.to_wide(), doubt));
        ((chances, tail, moments), stands)
    }

    /// Totals too unlikely to vouch for join the tail.
    fn degrades(&self) -> bool {
        self.span.is_endless()
    }
}

/// How many of the first entries weigh less than `allowed` together.
fn count_within<'a, W: Weight + 'a>(
    entries: impl Iterator<Item = &'a (i64, W)>,
    allowed: Wide,
) -> usize {
    let mut weight = Wide::ZERO;
    let within = entries.take_while(|entry| {
        weight += entry.1.to_wide();
        weight < allowed
    });
    within.count()
}
