//! The distributions of several replies over the same totals, in floats, for a screen or a chart.

use crate::bins::{likeliest, shared_stretches, Ordered, Stretch, MOST_ROWS};
use crate::figure::Figure;
use crate::reply::Reply;
use crate::rows;
use itertools::Itertools;
use prob_core::Real;

/// Which chance is shown for each total of a distribution.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sum {
    /// Of that total.
    #[default]
    Exactly,
    /// Of that total or more.
    AtLeast,
    /// Of that total or less.
    AtMost,
}

pub struct Spread {
    /// Of each row, in rising order.
    pub labels: Vec<String>,
    /// Where each row stands on an axis. A lump at an open end has no place.
    pub places: Vec<Option<f64>>,
    /// For each reply, the chance of each row, unless none of its totals is there.
    pub columns: Vec<Vec<Option<f64>>>,
    /// Whether a row stands for several totals.
    pub is_binned: bool,
    /// How many totals have no row.
    pub left_out: usize,
}

impl Spread {
    /// In about so many rows at `most`, if the replies that have a table are all of numbers.
    pub fn of(replies: &[&Reply], sum: Sum, most: usize) -> Option<Spread> {
        let tabled =
            replies.iter().copied().filter(|own| own.listed().next().is_some()).collect_vec();
        if tabled.is_empty() || !tabled.iter().all(|reply| reply.is_distribution()) {
            return None;
        }
        let mut spread = match rows::distributions(&tabled) {
            Some(distributions) => Spread::of_wholes(&distributions, sum, most),
            None => Spread::of_fractions(&tabled, sum, most)?,
        };
        let mut known = std::mem::take(&mut spread.columns).into_iter();
        let column = |reply: &&Reply| reply.listed().next().and_then(|_| known.next());
        let unknown = || vec![None; spread.labels.len()];
        spread.columns =
            replies.iter().map(column).map(|own| own.unwrap_or_else(unknown)).collect();
        Some(spread)
    }

    /// The place and the chance of each row that this reply has.
    pub fn points(&self, reply: usize) -> Vec<(f64, f64)> {
        self.places.iter().zip(&self.columns[reply]).filter_map(|(x, y)| x.zip(*y)).collect()
    }

    fn of_wholes(distributions: &[Ordered], sum: Sum, most: usize) -> Spread {
        let stretches = shared_stretches(distributions, most);
        let lowest = distributions.iter().map(|own| own.totals[0]).min();
        let highest = distributions.iter().filter_map(|own| own.totals.last().copied()).max();
        let label = |own: &Stretch| match sum {
            Sum::Exactly => own.label(),
            Sum::AtLeast => Stretch { first: own.first.or(lowest), last: None }.label(),
            Sum::AtMost => Stretch { first: None, last: own.last.or(highest) }.label(),
        };
        let place = |own: &Stretch| {
            let (first, last) = (own.first? as f64, own.last? as f64);
            Some(match sum {
                Sum::Exactly => (first + last) / 2.0,
                Sum::AtLeast => first,
                Sum::AtMost => last,
            })
        };
        Spread {
            labels: stretches.iter().map(label).collect(),
            places: stretches.iter().map(place).collect(),
            columns: distributions.iter().map(|own| own.chances_of(&stretches, sum)).collect(),
            is_binned: stretches.iter().any(|own| own.first.is_some() && own.first < own.last),
            left_out: 0,
        }
    }

    /// Totals that are not all whole have no bins. Sums lose little by skipping rows evenly.
    fn of_fractions(replies: &[&Reply], sum: Sum, most: usize) -> Option<Spread> {
        let place = |label: &str| Some(label.parse::<Real>().ok()?.to_f64());
        let (mut totals, mut columns) = (Vec::new(), vec![Vec::new(); replies.len()]);
        for row in rows::listed(replies) {
            totals.push((place(&row.label)?, row.label));
            for (column, figure) in columns.iter_mut().zip(&row.figures) {
                column.push(figure.as_ref().map_or(0.0, Figure::float));
            }
        }
        let add = |so_far: f64, chance: &mut f64| {
            *chance = (*chance + so_far).min(1.0);
            *chance
        };
        for column in &mut columns {
            match sum {
                Sum::Exactly => 0.0,
                Sum::AtLeast => column.iter_mut().rfold(0.0, add),
                Sum::AtMost => column.iter_mut().fold(0.0, add),
            };
        }
        let largest = |row: usize| columns.iter().map(|own| own[row]).fold(0.0, f64::max);
        let (kept, sign) = match sum {
            Sum::Exactly if most <= MOST_ROWS => (likeliest(totals.len(), &largest), ""),
            Sum::Exactly => ((0..totals.len()).collect(), ""),
            _ => {
                let rows = (0..totals.len()).step_by(totals.len().div_ceil(most));
                (rows.collect(), if sum == Sum::AtLeast { "≥ " } else { "≤ " })
            }
        };
        let column = |all: &Vec<f64>| {
            kept.iter().map(|&row| Some(all[row]).filter(|own| *own > 0.0)).collect()
        };
        Some(Spread {
            labels: kept.iter().map(|&row| format!("{sign}{}", totals[row].1)).collect(),
            places: kept.iter().map(|&row| Some(totals[row].0)).collect(),
            columns: columns.iter().map(column).collect(),
            is_binned: false,
            left_out: totals.len() - kept.len(),
        })
    }
}
