//! The parts that generators and shrinkers are made of.

use prob_core::judge::Field;
use prob_core::Real;
use std::ops::RangeInclusive;

pub struct Generator<C> {
    /// A case inside the judge's limits.
    pub random: fn(&mut Random, Size) -> C,
    /// Simpler cases, the boldest first. Those outside the judge's limits are dropped unseen.
    pub simpler: fn(&C) -> Vec<C>,
    /// What grows in the benchmarks.
    pub size_name: &'static str,
    pub sizes: &'static [u64],
    pub of_size: fn(&mut Random, u64) -> C,
}

#[derive(clap::ValueEnum, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    /// Small enough to work through by hand or by brute force
    Small,
    /// At the ends of the ranges, and where solutions tend to go wrong
    Edge,
    /// As large as the judge allows
    Max,
}

/// A seeded source. It draws 64-bit integers only, so that every platform draws the same.
pub struct Random(fastrand::Rng);

impl Random {
    pub fn new(seed: u64) -> Self {
        Random(fastrand::Rng::with_seed(seed))
    }

    pub fn within(&mut self, range: RangeInclusive<i64>) -> i64 {
        self.0.i64(range)
    }

    pub fn one_in(&mut self, count: i64) -> bool {
        self.within(1..=count) == 1
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.within(0..=choices.len() as i64 - 1) as usize].clone()
    }

    /// A value that the judge allows for `field`; a small one is at most `small`.
    pub fn sized(&mut self, field: &Field<i64>, size: Size, small: i64) -> u64 {
        let (least, most) = (*field.judge.start(), *field.judge.end());
        let value = match size {
            Size::Small => self.within(least..=small.clamp(least, most)),
            Size::Edge => {
                let any_magnitude =
                    self.within(least..=most) >> self.within(0..=most.ilog2().into());
                self.pick(&[least, least + 1, most - 1, most, any_magnitude, any_magnitude])
            }
            Size::Max if self.one_in(2) => most,
            Size::Max => self.within(most / 2..=most),
        };
        value.clamp(least, most) as u64
    }

    /// A value with `decimals` decimals that the judge allows for `field`.
    pub fn decimal(&mut self, field: &Field<Real>, size: Size, decimals: u32) -> Real {
        let scale = 10u64.pow(decimals);
        let units = |end: &Real| (end.to_f64() * scale as f64).round() as i64;
        let (least, most) = (units(field.judge.start()), units(field.judge.end()));
        let any = self.within(least..=most);
        let ends = [least, least + 1, most - 1, most, any, any];
        Real::fraction(if size == Size::Edge { self.pick(&ends) } else { any }, scale)
    }
}

/// Values below `value`, from 0 upwards in ever shorter strides.
pub fn smaller(value: u64) -> impl Iterator<Item = u64> {
    let strides = std::iter::successors(Some(value / 2), |stride| Some(stride / 2));
    let near = strides.take_while(|&stride| stride > 0).map(move |stride| value - stride);
    (0..value.min(4)).chain(near)
}

/// The lists with one value made smaller, after those with all of them made smaller together.
pub fn each_smaller(values: &[u64]) -> Vec<Vec<u64>> {
    let scaled = [(1, 1000), (1, 10), (1, 2), (3, 4), (9, 10)]
        .map(|(keep, of)| values.iter().map(|value| value - value * (of - keep) / of).collect());
    let mut lists = scaled.to_vec();
    lists.push(values.iter().map(|value| value.saturating_sub(1)).collect());
    for (index, &value) in values.iter().enumerate() {
        lists.extend(smaller(value).map(|less| replaced(values, index, less)));
    }
    lists
}

/// The lists with a stretch cut out, the longest stretches first.
pub fn each_shorter<T: Clone>(items: &[T]) -> Vec<Vec<T>> {
    let lengths = std::iter::successors(Some((items.len() + 1) / 2), |length| Some(length / 2));
    let cuts = lengths.take_while(|&length| length > 0).flat_map(|length| {
        (0..items.len()).step_by(length).map(move |start| (start, items.len().min(start + length)))
    });
    cuts.map(|(start, end)| [&items[..start], &items[end..]].concat()).collect()
}

/// One half, then the value cut to fewer decimals.
pub fn plainer(chance: &Real) -> Vec<Real> {
    let half = Real::fraction(5, 10);
    let Some((top, bottom)) = chance.to_fraction().filter(|_| *chance != half) else {
        return Vec::new();
    };
    let scales = (1..18).map(|decimals| 10u64.pow(decimals)).take_while(|&scale| scale < bottom);
    let cut = scales.map(|scale| Real::fraction(top / (bottom / scale) as i64, scale));
    std::iter::once(half).chain(cut).collect()
}

pub fn replaced<T: Clone>(items: &[T], index: usize, item: T) -> Vec<T> {
    let mut items = items.to_vec();
    items[index] = item;
    items
}
