//! Which cards come in a hand.

use crate::dice::{column, value};
use crate::rebuild::reduction_nanoseconds;
use crate::{Answer, Forecast, Key, Method, Question, Variant};
use prob_core::budget::Cost;
use prob_core::exact::{fraction, BigInt, BigUint};
use prob_core::{Error, Result, Wide};
use prob_dice::weight::{sum, Kind, Modular, Weight};
use prob_dice::Quantity;
use std::ops::RangeInclusive;

const MOST_CARDS: u64 = 1_000_000_000_000_000_000;

/// Cards that count as alike. No card is in two groups.
#[derive(Clone, Debug)]
pub struct Group {
    /// How many the deck has.
    pub count: u64,
    /// How many the hand should have.
    pub wanted: RangeInclusive<u64>,
}

/// A hand drawn without replacement. The probability is that it has the wanted number of every
/// group. The table, the mean and the variance are of the number that it has of the first.
///
/// ```
/// use prob_models::deck::{Deck, Group};
/// use prob_models::{answer, Key, Value, Wanted};
///
/// // At least one of four copies among the first 7 cards of 60.
/// let deck = Deck { size: 60, draws: 7, groups: vec![Group { count: 4, wanted: 1..=4 }] };
/// let hand = answer(&deck, Wanted::Fractions.into())?;
/// assert_eq!(hand.get(Key::Probability).and_then(Value::fraction).unwrap().to_string(), "38962/97527");
/// # Ok::<(), prob_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Deck {
    /// All its cards, those in no group included: from 1 to 10¹⁸.
    pub size: u64,
    /// The size of the hand.
    pub draws: u64,
    /// At least one.
    pub groups: Vec<Group>,
}

static POLYNOMIALS: Variant<Deck> = Variant {
    name: "polynomials",
    summary: "the product of each group's wanted binomial coefficients",
    methods: &[
        Method::float(Deck::forecast::<Wide>, Deck::solve::<Wide>),
        Method::modular(Deck::forecast::<Modular>, Deck::solve::<Modular>),
        Method::exact(Deck::forecast::<BigUint>, Deck::solve::<BigUint>),
    ],
};

impl Question for Deck {
    const VARIANTS: &'static [&'static Variant<Self>] = &[&POLYNOMIALS];

    fn check(&self) -> Result<()> {
        let (size, draws) = (self.size, self.draws);
        let grouped: u128 = self.groups.iter().map(|group| u128::from(group.count)).sum();
        let fault = if !(1..=MOST_CARDS).contains(&size) || self.groups.is_empty() {
            "a deck has from 1 to 10^18 cards, and a question needs a group of them".into()
        } else if draws > size {
            format!("{draws} cards cannot be drawn from a deck of {size}")
        } else if grouped > size.into() {
            format!("the groups have {grouped} cards, and the deck has only {size}: no card can be in two groups")
        } else {
            return Ok(());
        };
        Err(Error::invalid(fault))
    }
}

/// The ways to choose 0, 1, …, `most` of `count` cards, as far as there are any.
fn choices<W: Weight>(count: u64, most: u64) -> Vec<W> {
    let mut ways = vec![W::whole(1)];
    for chosen in 0..most.min(count) {
        ways.push(
            ways[chosen as usize].times(&W::whole(count - chosen)).over(&W::whole(chosen + 1)),
        );
    }
    ways
}

/// About the bits of the largest of those [`choices`].
fn choice_bits(count: u64, most: u64) -> f64 {
    let chosen = most.min(count).max(1) as f64;
    (chosen * (std::f64::consts::E * count.max(1) as f64 / chosen).log2()).min(count as f64) + 1.0
}

impl Deck {
    /// The most cards of a group that a wanted hand has.
    fn most_of(&self, group: &Group) -> u64 {
        self.draws.min(group.count).min(*group.wanted.end())
    }

    fn forecast<W: Weight>(&self) -> Result<Forecast> {
        let (length, bits) = (self.draws as f64 + 1.0, choice_bits(self.size, self.draws));
        let words = bits / 64.0 + 1.0;
        // A binomial coefficient, the memory of a weight, and a row of the table.
        let (step, bytes, row) = match W::KIND {
            Kind::Floats => (40.0, 16.0, 90.0),
            Kind::Residues => (300.0, 32.0, 200.0),
            Kind::Counts => (
                200.0 + 12.0 * words,
                64.0 + 8.0 * words,
                reduction_nanoseconds(bits) + words * words,
            ),
        };
        let (mut nanoseconds, mut hands) = (2.0 * length * step, 1.0);
        for group in &self.groups {
            let own = self.most_of(group) as f64 + 1.0;
            let own_words = choice_bits(group.count, self.draws) / 64.0 + 1.0;
            let product =
                if W::KIND == Kind::Counts { 40.0 + 0.7 * words * own_words } else { 1.2 };
            nanoseconds += (own + hands) * step + own * hands * product;
            hands = length.min(hands + own);
        }
        let rows = self.draws.min(self.groups[0].count) as f64 + 1.0;
        let cost = Cost {
            nanoseconds: nanoseconds + (rows + hands) * row,
            bytes: (length + 3.0 * (rows + hands)) * bytes,
        };
        let roundings = 6.0 * length + 10.0 * self.groups.len() as f64 + 20.0;
        let bits = if W::KIND == Kind::Counts { bits } else { 0.0 };
        Ok(Forecast::costing(cost).rows(rows).bits(bits).relative_error(roundings * f64::EPSILON))
    }

    /// The ways to draw each number of cards from the groups, with every want met.
    fn wanted_hands<W: Weight>(&self) -> Vec<W> {
        let mut hands = vec![W::whole(1)];
        for group in &self.groups {
            let mut own = choices::<W>(group.count, self.most_of(group));
            let too_few = (*group.wanted.start()).min(own.len() as u64) as usize;
            own.iter_mut().take(too_few).for_each(|ways| *ways = W::zero());
            hands = if hands.len() < own.len() {
                W::convolve(&own, &hands)
            } else {
                W::convolve(&hands, &own)
            };
            hands.truncate(self.draws as usize + 1);
        }
        hands
    }

    /// Each number of cards that `hands` can be filled up from, with the ways to do that from `others`.
    fn filled_up<W: Weight>(&self, hands: &[W], others: u64) -> Vec<(i64, W)> {
        let (fillings, draws) = (choices::<W>(others, self.draws), self.draws as usize);
        let fill = |(cards, ways): (usize, &W)| {
            Some((cards as i64, ways.times(fillings.get(draws - cards)?)))
        };
        hands.iter().enumerate().filter_map(fill).collect()
    }

    fn solve<W: Weight>(&self) -> Result<Answer> {
        let first = self.groups[0].count;
        let ungrouped = self.size - self.groups.iter().map(|group| group.count).sum::<u64>();
        let total = |rows: &[(i64, W)]| sum(rows, &|row| row.1.clone());
        let wanted = total(&self.filled_up(&self.wanted_hands::<W>(), ungrouped));
        let rows = self.filled_up(&choices::<W>(first, self.draws), self.size - first);
        let share = Quantity::shares(&total(&rows));

        let [size, draws, count] = [self.size, self.draws, first].map(BigInt::from);
        let mean = fraction(&draws * &count, size.clone());
        let spread = fraction((&size - count) * (&size - draws), size * (self.size - 1).max(1));
        let summary = Answer::probability(value::<W>(share(wanted))?)
            .with(Key::Mean, value::<W>(Quantity::exactly(mean.clone()))?)
            .with(Key::Variance, value::<W>(Quantity::exactly(mean * spread))?);
        let totals = rows.iter().map(|row| row.0).collect();
        let chances = column::<W>(rows.into_iter().map(|row| share(row.1)))?;
        Ok(summary.and(Answer::distribution(totals, chances, 0.0)))
    }
}
