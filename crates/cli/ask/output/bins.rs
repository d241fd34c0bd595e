//! Fitting a long table to a screen or a chart.

use crate::ask::answer::{Answer, Key, Labels, Table, Value};
use num_integer::Integer;

/// The chance that may be lumped together at each end of a long table.
const FRINGE: f64 = 1e-4;

/// The most rows that a screen or a chart shows.
pub const MOST_ROWS: usize = 40;

/// The distribution of a number.
pub struct Ordered<'a> {
    totals: &'a [i64],
    chances: &'a [Value],
    /// The chances left out below and above the table.
    tails: [f64; 2],
}

/// Neighbouring totals, from `first` to `last`. An end that is open has no number.
pub struct Bin {
    pub first: Option<i64>,
    pub last: Option<i64>,
    pub chance: Value,
    pub at_least: f64,
    pub at_most: f64,
}

impl Bin {
    pub fn label(&self) -> String {
        match (self.first, self.last) {
            (Some(first), Some(last)) if first == last => first.to_string(),
            (Some(first), Some(last)) => format!("{first}..{last}"),
            (Some(first), None) => format!("≥ {first}"),
            (None, last) => format!("≤ {}", last.unwrap_or_default()),
        }
    }
}

/// 1, 2, 5, 10, 20, …
fn round_numbers() -> impl Iterator<Item = i128> {
    (0..20).flat_map(|tens| [1, 2, 5].map(|digit| digit * 10i128.pow(tens)))
}

impl<'a> Ordered<'a> {
    pub fn of(answer: &'a Answer) -> Option<Ordered<'a>> {
        let Table { labels: Labels::Totals { totals, below }, chances, .. } =
            answer.table.as_ref()?
        else {
            return None;
        };
        let tail = answer.get(Key::Tail).map_or(0.0, |tail| tail.float);
        Some(Ordered { totals, chances, tails: [*below, (tail - below).max(0.0)] })
    }

    /// The first row by which the chances add up to `share`.
    fn row_at(&self, share: f64) -> usize {
        let mut sum = self.tails[0];
        let reached = self.chances.iter().position(|chance| {
            sum += chance.float;
            sum >= share * (1.0 - 1e-11)
        });
        reached.unwrap_or(self.chances.len() - 1)
    }

    /// The least total that is not exceeded with a chance of `share`.
    pub fn point(&self, share: f64) -> i64 {
        self.totals[self.row_at(share)]
    }

    /// The step that all totals are apart by.
    pub fn stride(&self) -> i64 {
        self.totals.windows(2).fold(0, |stride, pair| stride.gcd(&(pair[1] - pair[0]))).max(1)
    }

    /// At most `most` bins. A long table has its unlikely ends lumped, and the rest in equal stretches.
    /// With no `most`, each total is a bin.
    pub fn bins(&self, most: Option<usize>) -> Vec<Bin> {
        let length = self.totals.len();
        let (mut start, mut end) = (0, length);
        let most = most.filter(|_| length > MOST_ROWS);
        if most.is_some() {
            // A lump has to save a good share of the rows.
            let worth_it = |rows: usize| if rows > length / 20 { rows } else { 0 };
            start = worth_it(self.row_at(FRINGE));
            end -= worth_it(length - 1 - self.row_at(1.0 - FRINGE));
        }
        let stride = i128::from(self.stride());
        let (low, high) = (i128::from(self.totals[start]), i128::from(self.totals[end - 1]));
        let width = most.filter(|&most| end - start + 2 > most).and_then(|most| {
            let fits = |width: &i128| (high - low) / width + 4 <= most as i128;
            round_numbers().map(|size| size * stride).find(fits)
        });
        let width = width.unwrap_or(stride);
        let origin = if start == 0 || width == stride {
            low
        } else {
            low - (low / stride).rem_euclid(width / stride) * stride
        };
        let last_place = (high - origin) / width;
        let place =
            |total: i64| (i128::from(total) - origin).div_euclid(width).clamp(-1, last_place + 1);
        let (mut bins, mut row) = (Vec::new(), 0);
        while let Some(&total) = self.totals.get(row) {
            let here = place(total);
            let rows = self.totals[row..].partition_point(|&other| place(other) == here);
            let first = (origin + here * width).max(self.totals[0].into()) as i64;
            let last =
                (origin + (here + 1) * width - stride).min(self.totals[length - 1].into()) as i64;
            let (first, last, tail) = match here {
                -1 => (None, Some(last), self.tails[0]),
                _ if here > last_place => (Some(first), None, self.tails[1]),
                _ => (Some(first), Some(last), 0.0),
            };
            let chance = match &self.chances[row..row + rows] {
                [only] if tail == 0.0 => only.clone(),
                several => (several.iter().map(|chance| chance.float).sum::<f64>() + tail).into(),
            };
            bins.push(Bin { first, last, chance, at_least: 0.0, at_most: 0.0 });
            row += rows;
        }
        self.accumulate(&mut bins);
        bins
    }

    fn accumulate(&self, bins: &mut [Bin]) {
        let last = bins.len() - 1;
        let below = if bins[0].first.is_some() { self.tails[0] } else { 0.0 };
        let above = if bins[last].last.is_some() { self.tails[1] } else { 0.0 };
        // Only a sum that leaves nothing out may come to 1.
        let capped = |sum: f64, is_all: bool| {
            if is_all {
                1.0
            } else {
                sum.clamp(f64::MIN_POSITIVE, 1.0 - f64::EPSILON)
            }
        };
        let (mut at_most, mut at_least) = (below, above);
        for index in 0..=last {
            at_most += bins[index].chance.float;
            bins[index].at_most = capped(at_most, index == last && above == 0.0);
            at_least += bins[last - index].chance.float;
            bins[last - index].at_least = capped(at_least, index == last && below == 0.0);
        }
    }
}

/// The rows of the `most` likeliest entries, in the table's order.
pub fn likeliest(table: &Table, most: Option<usize>) -> Vec<usize> {
    let mut rows: Vec<usize> = (0..table.chances.len()).collect();
    rows.sort_by(|&a, &b| table.chances[b].float.total_cmp(&table.chances[a].float));
    rows.truncate(most.unwrap_or(usize::MAX));
    rows.sort_unstable();
    rows
}

/// A row's label, with what stands at that position.
pub fn caption(table: &Table, row: usize) -> String {
    match &table.labels {
        Labels::Positions(notes) => format!("{} ({})", row + 1, notes[row]),
        _ => table.label(row),
    }
}
