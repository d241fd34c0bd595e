//! Fitting a long table to a screen or a chart.

use crate::notation::size;
use crate::spread::Sum;
use itertools::Itertools;
use num_integer::Integer;
use prob_models::{Answer, Key, Table, Value, Values};
use std::ops::Range;

/// The chance that may be lumped together at each end of a long table.
const FRINGE: f64 = 1e-4;

/// Sends a sum that is exactly on the fringe the same way, however it was rounded.
const NUDGE: f64 = 1.0 - 1e-11;
/// The most rows that a screen or a chart shows.
pub const MOST_ROWS: usize = 40;
/// The most bins of a histogram.
pub const MOST_BARS: usize = 120;

/// The distribution of a number.
pub struct Ordered<'a> {
    pub totals: &'a [i64],
    table: &'a Table,
    /// The chances left out below and above the table.
    tails: [f64; 2],
}

/// Neighbouring totals, from `first` to `last`. An end that is open has no number.
#[derive(Clone, Copy)]
pub struct Stretch {
    /// The least.
    pub first: Option<i64>,
    /// The greatest.
    pub last: Option<i64>,
}

pub struct Bin {
    pub totals: Stretch,
    pub chance: Value,
}

/// The chances of a row or any later one, and of a row or any earlier one.
#[derive(Clone, Copy, Default)]
pub struct Running {
    pub at_least: f64,
    pub at_most: f64,
}

impl Stretch {
    pub(crate) fn contains(&self, total: i64) -> bool {
        self.first.is_none_or(|first| first <= total) && self.last.is_none_or(|last| total <= last)
    }

    pub(crate) fn label(&self) -> String {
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
        let table = answer.table.as_ref()?;
        let totals = table.totals.as_ref().filter(|totals| !totals.values.is_empty())?;
        let tail = answer.get(Key::Tail).map_or(0.0, |tail| size(tail).narrow());
        let tails = [totals.below, (tail - totals.below).max(0.0)];
        Some(Ordered { totals: &totals.values, table, tails })
    }

    /// Whether the total lies in the tail of an endless table.
    pub fn leaves_out(&self, total: i64) -> bool {
        let [has_below, has_above] = self.tails.map(|tail| tail > 0.0);
        has_below && total < self.totals[0]
            || has_above && total > self.totals[self.totals.len() - 1]
    }

    /// The rows whose totals lie in `stretch`.
    fn rows_in(&self, stretch: Stretch) -> Range<usize> {
        let start =
            self.totals.partition_point(|&total| stretch.first.is_some_and(|first| total < first));
        let end =
            self.totals.partition_point(|&total| stretch.last.is_none_or(|last| total <= last));
        start..end.max(start)
    }

    /// The chance of a total in `stretch`. An open end holds the tail.
    pub fn chance_of(&self, stretch: Stretch) -> f64 {
        let tail = |end: Option<i64>, tail: f64| if end.is_none() { tail } else { 0.0 };
        let listed: f64 = self.rows_in(stretch).map(|row| self.table.chances.float(row)).sum();
        listed + tail(stretch.first, self.tails[0]) + tail(stretch.last, self.tails[1])
    }

    /// The chance of each stretch, of its first total or more, or of its last or less. It is `None`
    /// where no total is listed.
    pub fn chances_of(&self, stretches: &[Stretch], sum: Sum) -> Vec<Option<f64>> {
        let running = if sum == Sum::Exactly { Vec::new() } else { self.running() };
        let chance = |&stretch: &Stretch| {
            let rows = self.rows_in(stretch);
            match sum {
                Sum::Exactly => (!rows.is_empty()).then(|| self.chance_of(stretch)),
                Sum::AtLeast => running.get(rows.start).map(|sums| sums.at_least),
                Sum::AtMost => Some(running[rows.end.checked_sub(1)?].at_most),
            }
        };
        stretches.iter().map(chance).collect()
    }

    /// For each total.
    pub fn running(&self) -> Vec<Running> {
        running(self.totals.len(), |row| self.table.chances.float(row), self.tails)
    }

    /// For each of its `bins`. A lump holds its own tail.
    pub fn running_over(&self, bins: &[Bin]) -> Vec<Running> {
        let is_closed =
            [bins[0].totals.first.is_some(), bins[bins.len() - 1].totals.last.is_some()];
        let tails = [0, 1].map(|end| if is_closed[end] { self.tails[end] } else { 0.0 });
        running(bins.len(), |bin| size(&bins[bin].chance).narrow(), tails)
    }

    /// The step that all totals are apart by.
    pub fn stride(&self) -> i64 {
        self.totals.windows(2).fold(0, |stride, pair| stride.gcd(&(pair[1] - pair[0]))).max(1)
    }

    /// At most `most` bins. A long table has its unlikely ends lumped, and the rest in equal stretches.
    pub fn bins(&self, most: usize) -> Vec<Bin> {
        let length = self.totals.len();
        let (mut start, mut end) = (0, length);
        let most = Some(most).filter(|_| length > MOST_ROWS);
        if most.is_some() {
            // A lump has to save a good share of the rows.
            let worth_it = |rows: usize| if rows > length / 20 { rows } else { 0 };
            start = worth_it(self.table.row_at(FRINGE * NUDGE));
            end -= worth_it(length - 1 - self.table.row_at((1.0 - FRINGE) * NUDGE));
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
            let chances = &self.table.chances;
            let chance = match rows {
                1 if tail == 0.0 => chances.get(row),
                _ => ((row..row + rows).map(|row| chances.float(row)).sum::<f64>() + tail).into(),
            };
            bins.push(Bin { totals: Stretch { first, last }, chance });
            row += rows;
        }
        bins
    }
}

fn running(count: usize, chance: impl Fn(usize) -> f64, [below, above]: [f64; 2]) -> Vec<Running> {
    // Only a sum that leaves nothing out may come to 1.
    let capped = |sum: f64| sum.clamp(f64::MIN_POSITIVE, 1.0 - f64::EPSILON);
    let (mut sums, mut at_most, mut at_least) = (vec![Running::default(); count], below, above);
    for (rising, falling) in (0..count).zip((0..count).rev()) {
        at_most += chance(rising);
        sums[rising].at_most = if falling == 0 && above == 0.0 { 1.0 } else { capped(at_most) };
        at_least += chance(falling);
        sums[falling].at_least = if falling == 0 && below == 0.0 { 1.0 } else { capped(at_least) };
    }
    sums
}

pub fn all_totals(distributions: &[Ordered]) -> Vec<i64> {
    distributions.iter().map(|own| own.totals).kmerge().copied().dedup().collect()
}

/// At most `most` stretches that suit all the distributions: the bins of their average.
pub fn shared_stretches(distributions: &[Ordered], most: usize) -> Vec<Stretch> {
    let totals = all_totals(distributions);
    let average = |&total: &i64| {
        let only = Stretch { first: Some(total), last: Some(total) };
        distributions.iter().map(|own| own.chance_of(only)).sum::<f64>()
            / distributions.len() as f64
    };
    let chances = Values::Floats(totals.iter().map(average).collect());
    let blend = Answer::distribution(totals, chances, 0.0);
    let bins = Ordered::of(&blend).map(|ordered| ordered.bins(most)).unwrap_or_default();
    bins.into_iter().map(|bin| bin.totals).collect()
}

/// Of so many `rows`, the likeliest that fit a screen, in their own order. The earlier win a tie.
pub fn likeliest(rows: usize, chance: &dyn Fn(usize) -> f64) -> Vec<usize> {
    let rows = (0..rows).map(|row| (chance(row), row));
    let order = |a: &(f64, usize), b: &(f64, usize)| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1));
    let last = rows.clone().k_smallest_by(MOST_ROWS, order).next_back().unwrap_or_default();
    rows.positions(|row| order(&row, &last).is_le()).collect()
}
