//! What a chart shows: series of values over some labels. The page draws it.

use super::with;
use crate::figure::Figure;
use crate::notation::{decimal, percent};
use serde_json::{json, Value};

/// As many as there are colours. More series are rows of a heat map.
pub const MOST_LINES: usize = 8;
/// The rows and the columns of a map that a screen can tell apart.
pub const MOST_CELLS: usize = 400;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Kind {
    Bars,
    #[default]
    Lines,
    /// A bar across for each label.
    Rows,
    Heat,
    /// A map whose values count through its options.
    Choices,
}

#[derive(Default)]
pub struct Chart {
    pub kind: Kind,
    pub label_name: String,
    pub series_name: String,
    pub value_name: String,
    pub is_chance: bool,
    pub labels: Vec<String>,
    /// Where each label stands, if they are numbers.
    pub positions: Option<Vec<f64>>,
    /// Which labels were asked about.
    pub marked: Option<Vec<bool>>,
    pub options: Vec<String>,
    /// Each with its name, and a value for each label where that is known.
    pub series: Vec<(String, Vec<Option<f64>>)>,
}

pub fn float(figure: &Option<Figure>) -> Option<f64> {
    figure.as_ref().map(Figure::float)
}

/// In percent, unless that would hide its size.
pub fn chance_text(chance: f64) -> String {
    match chance {
        tiny if 0.0 < tiny && tiny < 1e-6 => decimal(&tiny.into(), 3),
        small if 0.0 < small && small < 1e-4 => decimal(&(100.0 * small).into(), 3) + "%",
        _ => percent(&chance.into()),
    }
}

impl Chart {
    fn text(&self, value: f64) -> String {
        match self.kind {
            Kind::Choices => self.options[value as usize].clone(),
            _ if self.is_chance => chance_text(value),
            _ if value.is_finite() => decimal(&value.into(), 6),
            _ => crate::figure::INFINITE_IN_WORDS.into(),
        }
    }

    pub fn into_json(self) -> Value {
        let series = |(name, values): &(String, Vec<Option<f64>>)| {
            let texts =
                values.iter().map(|value| value.map(|own| self.text(own)).unwrap_or_default());
            with(json!({ "name": name, "values": values }), "texts", Value::from_iter(texts))
        };
        let kind = match self.kind {
            Kind::Choices => "choices",
            Kind::Heat => "heat",
            _ if self.series.len() > MOST_LINES => "heat",
            Kind::Bars => "bars",
            Kind::Lines => "lines",
            Kind::Rows => "rows",
        };
        let rest = json!({
            "kind": kind,
            "labelName": self.label_name,
            "seriesName": self.series_name,
            "valueName": self.value_name,
            "isChance": self.is_chance,
            "labels": self.labels,
            "positions": self.positions,
            "marked": self.marked,
            "options": self.options,
        });
        with(rest, "series", Value::from_iter(self.series.iter().map(series)))
    }
}
