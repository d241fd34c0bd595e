//! What the cases of a document differ by: a swept name with its values, or the names of rivals.

use crate::notation::size;
use crate::words::{listed, shortened};
use itertools::Itertools;
use prob_core::exact::BigRational;
use serde_json::{json, Value};

/// One thing that varies.
#[derive(Clone)]
pub struct Axis {
    /// As the user wrote it.
    pub name: String,
    /// In the user's order. There is at least one.
    pub values: Vec<Setting>,
    is_of_rivals: bool,
}

/// One value of an [`Axis`].
#[derive(Clone)]
pub struct Setting {
    /// As a program would write it.
    pub text: String,
    /// If it is one.
    pub number: Option<BigRational>,
}

impl Axis {
    /// That of a swept name.
    pub fn swept(name: String, values: Vec<Setting>) -> Axis {
        Axis { name, values, is_of_rivals: false }
    }

    /// That of some rivals.
    pub fn of_rivals(names: Vec<String>) -> Axis {
        let values = names.iter().map(|name| Setting::label(name)).collect();
        Axis { name: "design".into(), values, is_of_rivals: true }
    }

    /// Whether it is not a swept name.
    pub fn is_of_rivals(&self) -> bool {
        self.is_of_rivals
    }

    /// Whether every value is a number.
    pub fn is_numeric(&self) -> bool {
        self.values.iter().all(|value| value.number.is_some())
    }

    /// Which value of each axis the case with this `number` has. The last changes fastest.
    pub fn positions(axes: &[Axis], mut number: usize) -> Vec<usize> {
        let mut positions = vec![0; axes.len()];
        for (position, axis) in positions.iter_mut().zip(axes).rev() {
            (number, *position) = (number / axis.values.len(), number % axis.values.len());
        }
        positions
    }

    /// The values at these rising `positions`, as in `n = 1 and 4 to 9`.
    pub fn some(&self, positions: &[usize]) -> String {
        const VALUE_WIDTH: usize = 40;
        let name = |position: &usize| shortened(self.values[*position].name(), VALUE_WIDTH);
        let is_numeric = self.is_numeric();
        let runs =
            positions.chunk_by(|before, after| before + 1 == *after).flat_map(|run| match run {
                [first, _, .., last] if is_numeric => {
                    vec![format!("{} to {}", name(first), name(last))]
                }
                _ => run.iter().map(name).collect(),
            });
        format!("{} = {}", self.name, listed(runs, "and"))
    }

    pub(crate) fn names(&self) -> Vec<&str> {
        self.values.iter().map(Setting::name).collect()
    }

    /// Its values as floats, if a chart can tell all of those apart.
    pub(crate) fn places(&self) -> Option<Vec<f64>> {
        let places: Vec<f64> = self.values.iter().map(Setting::float).collect::<Option<_>>()?;
        let (least, most) = places.iter().copied().minmax().into_option()?;
        let size = least.abs().max(most.abs());
        (size < 1e300 && most - least > 1e-9 * size.max(1e-290)).then_some(places)
    }
}

impl Setting {
    /// One that was typed as `text`.
    pub fn new(text: String, number: Option<BigRational>) -> Setting {
        Setting { text, number }
    }

    pub(crate) fn label(name: &str) -> Setting {
        Setting::new(format!("\"{name}\""), None)
    }

    /// For people: a label has no quotes.
    pub fn name(&self) -> &str {
        self.text.strip_prefix('"').and_then(|own| own.strip_suffix('"')).unwrap_or(&self.text)
    }

    fn float(&self) -> Option<f64> {
        Some(size(&self.number.clone()?.into()).narrow())
    }

    /// A number as any program reads one: whole, or else a float.
    pub(crate) fn numeral(&self) -> Option<String> {
        let number = self.number.as_ref()?;
        Some(match number.is_integer() {
            true => number.to_string(),
            false => crate::figure::float_text(size(&number.clone().into())),
        })
    }

    /// A number, a truth or a list where JSON can say it, and otherwise a string.
    pub(crate) fn json(&self) -> String {
        self.numeral().unwrap_or_else(|| {
            let read = serde_json::from_str(&self.text).ok();
            let read = read.filter(|own: &Value| own.is_boolean() || own.is_array());
            read.unwrap_or_else(|| json!(self.name())).to_string()
        })
    }

    /// As one word of a line: in JSON's form, unless it is a label without spaces.
    pub(crate) fn word(&self) -> String {
        let is_bare = |own: char| own.is_alphanumeric() || "_-+.=/%".contains(own);
        match self.name() {
            name if self.number.is_none() && !name.is_empty() && name.chars().all(is_bare) => {
                name.into()
            }
            _ => self.json(),
        }
    }
}
