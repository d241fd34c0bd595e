//! Figures that are read against each other, and so are written with the same digits.

use crate::figure::{Figure, INFINITE_IN_WORDS};
use crate::notation::{decimal, percent, size};
use prob_models::Value;

/// The wish for percentages.
#[derive(Clone, Copy, Debug, Default)]
pub struct Percent {
    /// Without it, two, or more if all chances of a column are small.
    pub decimals: Option<u32>,
}

impl Percent {
    /// All that floats vouch for.
    pub const MOST_DECIMALS: u32 = 6;
}

/// A float that is this near to 1 may be 1.
const ROUNDING: f64 = 1e-12;
/// Sends a tie, such as 1/32, the same way whichever side its float fell on.
const NUDGE: f64 = 1.0 + 1e-13;

/// How each figure of a column is written.
#[derive(Clone, Copy)]
pub enum Digits {
    /// By itself, in the kind of number that was asked for.
    Own,
    /// With so many decimals.
    Percent(usize),
    Chance(usize),
    Fixed(usize),
    /// For sizes that no decimals suit.
    Scientific,
}

/// The greatest finite size.
fn largest(floats: impl IntoIterator<Item = f64>) -> f64 {
    floats.into_iter().filter(|own| own.is_finite()).fold(0.0, |most, own| own.abs().max(most))
}

/// How many decimals show so many `significant` digits of a size.
fn decimals_for(size: f64, significant: usize) -> usize {
    match size {
        0.0 => 0,
        _ => (significant as f64 - 1.0 - (size * NUDGE).log10().floor()).max(0.0) as usize,
    }
}

impl Digits {
    /// For a column of a table, which is aligned only if the user wants percentages.
    pub fn of(
        floats: impl IntoIterator<Item = f64>,
        is_chance: bool,
        percent: Option<Percent>,
    ) -> Digits {
        percent.map_or(Digits::Own, |_| Digits::aligned(floats, is_chance, percent))
    }

    pub fn aligned(
        floats: impl IntoIterator<Item = f64>,
        is_chance: bool,
        percent: Option<Percent>,
    ) -> Digits {
        let (size, most) = (largest(floats), Percent::MOST_DECIMALS as usize);
        let asked = percent.and_then(|own| own.decimals).map(|decimals| decimals as usize);
        let in_percent = asked.unwrap_or(decimals_for(100.0 * size, 3).clamp(2, most));
        match is_chance {
            true if percent.is_some() => Digits::Percent(in_percent),
            _ if size >= 1e9 || 0.0 < size && size < 1e-6 => Digits::Scientific,
            true => Digits::Chance(in_percent + 2),
            false => Digits::Fixed(
                asked.unwrap_or(decimals_for(size, 3).max(2)).min(decimals_for(size, 9)),
            ),
        }
    }

    /// For a chart, where room is short: about three significant digits.
    pub fn brief(
        floats: impl IntoIterator<Item = f64>,
        is_chance: bool,
        percent: Option<Percent>,
    ) -> Digits {
        let size = largest(floats);
        match Digits::aligned([size], is_chance, percent.or(Some(Percent::default()))) {
            asked if percent.is_some_and(|own| own.decimals.is_some()) => asked,
            _ if is_chance && 0.0 < size && size < 1e-6 => Digits::Scientific,
            Digits::Percent(_) => Digits::Percent(decimals_for(100.0 * size, 3).max(1)),
            Digits::Fixed(_) => Digits::Fixed(decimals_for(size, 3).max(usize::from(size < 1e3))),
            other => other,
        }
    }

    /// A chance is never 0 or 1 for what is only nearly so.
    pub fn float(self, value: f64) -> String {
        let chance = |scale: f64, decimals: usize, sign: &str| {
            let unit = 10f64.powi(-(decimals as i32));
            let (before, shown) = match value * scale * NUDGE {
                own if 0.0 < value && own < unit / 2.0 => ("<", unit),
                own if value < 1.0 - ROUNDING && own >= scale - unit / 2.0 => (">", scale - unit),
                own => ("", own + 0.0),
            };
            format!("{before}{shown:.decimals$}{sign}")
        };
        match self {
            _ if value.is_infinite() => INFINITE_IN_WORDS.into(),
            Digits::Own => decimal(&value.into(), 6),
            Digits::Percent(decimals) => chance(100.0, decimals, "%"),
            Digits::Chance(decimals) => chance(1.0, decimals, ""),
            Digits::Fixed(decimals) => match format!("{:.decimals$}", value * NUDGE) {
                zero if zero.trim_matches(['-', '0', '.']).is_empty() => zero.replace('-', ""),
                text => text,
            },
            Digits::Scientific => format!("{:.3e}", value + 0.0),
        }
    }

    /// For a chance that is shown in percent even unasked.
    pub fn percent(self, chance: &Value) -> String {
        match self {
            Digits::Own => percent(chance),
            _ => self.float(size(chance).narrow()),
        }
    }

    /// Nothing for a figure that is not known.
    pub fn text(self, figure: Option<&Figure>) -> String {
        let Some(figure) = figure else { return String::new() };
        match (self, &figure.value, figure.estimate) {
            (Digits::Own, ..) => figure.for_people(),
            (_, _, Some(own)) => {
                let [value, low, high] = [own.value, own.low, own.high].map(|end| self.float(end));
                format!("≈ {value} ({low} to {high})")
            }
            (_, Some(value), _) if figure.float().is_infinite() => decimal(value, 4),
            _ => self.float(figure.float()),
        }
    }
}

/// The texts of figures that are read against each other.
pub fn texts(figures: &[Option<Figure>], is_chance: bool, percent: Option<Percent>) -> Vec<String> {
    let digits = Digits::of(figures.iter().flatten().map(Figure::float), is_chance, percent);
    figures.iter().map(|figure| digits.text(figure.as_ref())).collect()
}
