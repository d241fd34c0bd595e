//! From numbers to positions, and the round numbers that an axis shows.

use super::canvas::room;
use crate::figure::INFINITE_IN_WORDS;
use itertools::Itertools;

/// Numbers past this have no room for their differences.
const LARGEST: f64 = 1e300;
/// Forgives the rounding of a number that is meant to be on a tick.
const SLACK: f64 = 1e-9;
/// Figures that differ by such a factor would lie flat on an even scale.
const WIDE_RATIO: f64 = 1e3;

pub fn is_drawn(value: f64) -> bool {
    value.abs() < LARGEST
}

/// What a figure is that is not drawn.
pub fn excuse(figure: f64) -> &'static str {
    if figure.is_infinite() {
        INFINITE_IN_WORDS
    } else {
        "too large to draw"
    }
}

/// The least of 1, 2 or 5 times a power of ten that is at least `least`.
pub fn round_step(least: f64) -> f64 {
    let power = 10f64.powf(least.log10().floor());
    power
        * [1.0, 2.0, 5.0]
            .into_iter()
            .find(|digit| digit * power >= least * (1.0 - SLACK))
            .unwrap_or(10.0)
}

#[derive(Clone, Copy, PartialEq)]
pub enum Unit {
    Plain,
    /// No tick stands between two whole numbers.
    Whole,
    Percent,
}

#[derive(Clone, Copy)]
pub struct Scale {
    /// At its two ends. They differ.
    pub low: f64,
    pub high: f64,
    pub is_log: bool,
    unit: Unit,
}

impl Scale {
    /// From the least of the values to the most, if any can be drawn.
    pub fn tight(values: impl Iterator<Item = f64>, unit: Unit) -> Option<Scale> {
        let (low, high) = values.filter(|&own| is_drawn(own)).minmax().into_option()?;
        let size = low.abs().max(high.abs());
        let (low, high) = match unit {
            _ if high - low > (SLACK * size).max(1.0 / LARGEST) => (low, high),
            Unit::Percent => (0.0, 1.0),
            _ => (low - (1e-6 * size).max(1.0), high + (1e-6 * size).max(1.0)),
        };
        Some(Scale { low, high, is_log: false, unit })
    }

    /// For figures: from zero, to round ends.
    pub fn from_zero(values: impl Iterator<Item = f64>, is_chance: bool) -> Scale {
        let unit = if is_chance { Unit::Percent } else { Unit::Plain };
        let (low, high) = values
            .filter(|&own| is_drawn(own))
            .fold((0.0, 0.0), |(low, high), own| (own.min(low), own.max(high)));
        let high = if high - low < 1.0 / LARGEST { 1.0 } else { high };
        let step = round_step((high - low) / 6.0);
        let (low, high) =
            ((low / step + SLACK).floor() * step, (high / step - SLACK).ceil() * step);
        Scale { low, high, is_log: false, unit }
    }

    /// The same, unless the figures are means that only a log scale can show together.
    pub fn of_figures(values: impl Iterator<Item = f64> + Clone, is_chance: bool) -> Scale {
        let even = Scale::from_zero(values.clone(), is_chance);
        let is_wide = |own: &Scale| !is_chance && own.suits_logs(values.clone(), WIDE_RATIO);
        Scale::tight(values.clone(), Unit::Plain).filter(is_wide).map_or(even, |own| {
            let (low, high) =
                ((own.low.log10() + SLACK).floor(), (own.high.log10() - SLACK).ceil());
            Scale { low: 10f64.powf(low), high: 10f64.powf(high), is_log: true, ..own }
        })
    }

    /// Whether its ends differ by the `ratio`, and most of the values crowd at the lower.
    pub fn suits_logs(&self, values: impl Iterator<Item = f64>, ratio: f64) -> bool {
        let shares = values.filter(|&own| is_drawn(own)).map(|own| self.share(own));
        let crowding: i64 = shares.map(|share| if share <= 0.1 { 1 } else { -1 }).sum();
        self.low > 1.0 / LARGEST && self.high >= ratio * self.low && crowding > 0
    }

    /// How far along it the value is, from 0 to 1.
    pub fn share(&self, value: f64) -> f64 {
        let [low, value, high] =
            [self.low, value, self.high].map(|own| if self.is_log { own.log10() } else { own });
        (value - low) / (high - low)
    }

    /// The name of its axis, which owns up to logs.
    pub fn named(&self, name: &str) -> String {
        format!("{name}{}", if self.is_log { " (log scale)" } else { "" })
    }

    /// Round values with their texts, at least this share of it `apart`.
    pub fn ticks(&self, apart: f64) -> Vec<(f64, String)> {
        let multiples = |low: f64, high: f64, step: f64| {
            let (first, last) = ((low / step - SLACK).ceil(), (high / step + SLACK).floor());
            (0..(last - first + 1.0) as usize).map(move |tick| (first + tick as f64) * step + 0.0)
        };
        if self.is_log {
            let (low, high) = (self.low.log10(), self.high.log10());
            let powers = multiples(low, high, round_step(((high - low) * apart).max(1.0)));
            return powers
                .map(|own| 10f64.powf(own))
                .map(|own| {
                    (own, self.text(own, own, if self.high < 1e7 { own } else { self.high }))
                })
                .collect();
        }
        let least = if self.unit == Unit::Whole { 1.0 } else { 0.0 };
        let (step, size) =
            (round_step(((self.high - self.low) * apart).max(least)), self.high.max(-self.low));
        multiples(self.low, self.high, step).map(|own| (own, self.text(own, step, size))).collect()
    }

    /// As many as fit side by side in so many pixels.
    pub fn ticks_across(&self, pixels: f64) -> Vec<(f64, String)> {
        let tries = std::iter::successors(Some(30.0 / pixels), |apart| Some(apart * 1.3));
        tries
            .map(|apart| self.ticks(apart))
            .find(|ticks| self.fit(ticks, pixels))
            .unwrap_or_default()
    }

    /// Whether the texts of these rising ticks stay apart.
    pub fn fit(&self, ticks: &[(f64, String)], pixels: f64) -> bool {
        ticks.iter().tuple_windows().all(|(before, after)| {
            let gap = (self.share(after.0) - self.share(before.0)) * pixels;
            gap >= (room(&before.1) + room(&after.1)) / 2.0 + 16.0
        })
    }

    /// A multiple of the `step`, on an axis whose values are up to this `size`.
    fn text(&self, value: f64, step: f64, size: f64) -> String {
        let (times, sign) = if self.unit == Unit::Percent { (100.0, "%") } else { (1.0, "") };
        let [finest, largest] = [step, size].map(|own| ((own * times).log10() + SLACK).floor());
        match value * times {
            0.0 => format!("0{sign}"),
            value
                if (-4.0..7.0).contains(&largest)
                    || !self.is_log && finest < 3.0 && largest > 0.0 =>
            {
                format!("{value:.*}{sign}", -finest as usize)
            }
            value => {
                let digits = (value.abs().log10() + SLACK).floor() - finest;
                format!("{value:.*e}{sign}", digits as usize)
            }
        }
    }
}
