//! What every model returns, and every format prints.

use prob_core::exact::{self, BigRational};
use prob_core::{DynMod, Scientific};

/// A number, in each of the forms that have been asked for or came free.
#[derive(Clone, Debug)]
pub struct Value {
    pub float: f64,
    /// In place of `float`, outside that type's range.
    pub far: Option<Scientific>,
    pub exact: Option<Box<BigRational>>,
    pub residue: Option<u32>,
}

impl Value {
    /// `scientific` is called only if `float` cannot hold the value.
    pub fn of_any_size(float: f64, scientific: impl FnOnce() -> Scientific) -> Value {
        let far = (!float.is_normal()).then(scientific).filter(|far| far.mantissa() != 0.0);
        Value { far, ..Value::from(float) }
    }

    pub fn scientific(&self) -> Scientific {
        self.far.unwrap_or_else(|| Scientific::new(self.float, 0))
    }

    pub fn is_zero(&self) -> bool {
        self.float == 0.0 && self.far.is_none()
    }

    /// Whether float arithmetic broke down on the way here.
    pub fn is_lost(&self) -> bool {
        !self.float.is_finite() && self.far.is_none()
    }
}

impl From<f64> for Value {
    fn from(float: f64) -> Value {
        // Adding zero turns −0 into 0.
        Value { float: float + 0.0, far: None, exact: None, residue: None }
    }
}

impl From<Scientific> for Value {
    fn from(number: Scientific) -> Value {
        let written = format!("{}e{}", number.mantissa(), number.exponent());
        Value::of_any_size(written.parse().unwrap_or(f64::NAN), || number)
    }
}

impl From<BigRational> for Value {
    fn from(fraction: BigRational) -> Value {
        let value =
            Value::of_any_size(exact::to_f64(&fraction), || exact::to_scientific(&fraction));
        Value { exact: Some(Box::new(fraction)), ..value }
    }
}

/// Half a value: its float has to come from another computation.
impl From<DynMod> for Value {
    fn from(residue: DynMod) -> Value {
        Value { residue: Some(residue.value()), ..Value::from(f64::NAN) }
    }
}

/// What a line of the summary gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Probability,
    Mean,
    Variance,
    Tie,
    Never,
    Tail,
}

impl Key {
    pub fn name(self) -> &'static str {
        match self {
            Key::Probability => "probability",
            Key::Mean => "mean",
            Key::Variance => "variance",
            Key::Tie => "tie",
            Key::Never => "never",
            Key::Tail => "tail",
        }
    }

    pub fn is_chance(self) -> bool {
        !matches!(self, Key::Mean | Key::Variance)
    }
}

pub enum Labels {
    /// Rising numbers. `below` is the part of the tail that comes before the first.
    Totals {
        totals: Vec<i64>,
        below: f64,
    },
    Names(Vec<String>),
    /// Positions from 1, each with a few words for people on what stands there.
    Positions(Vec<String>),
}

pub struct Table {
    /// What the labels are.
    pub heading: &'static str,
    pub labels: Labels,
    pub chances: Vec<Value>,
}

impl Table {
    pub fn label(&self, row: usize) -> String {
        match &self.labels {
            Labels::Totals { totals, .. } => totals[row].to_string(),
            Labels::Names(names) => names[row].clone(),
            Labels::Positions(_) => (row + 1).to_string(),
        }
    }
}

#[derive(Default)]
pub struct Answer {
    /// An infinite mean has no value.
    pub summary: Vec<(Key, Option<Value>)>,
    pub table: Option<Table>,
}

impl Answer {
    pub fn with(mut self, key: Key, value: impl Into<Value>) -> Answer {
        self.summary.push((key, Some(value.into())));
        self
    }

    pub fn with_mean(mut self, finite_mean: Option<impl Into<Value>>) -> Answer {
        self.summary.push((Key::Mean, finite_mean.map(Into::into)));
        self
    }

    pub fn with_table<T: Into<Value>>(
        self,
        heading: &'static str,
        labels: Labels,
        chances: impl IntoIterator<Item = T>,
    ) -> Answer {
        let chances = chances.into_iter().map(Into::into).collect();
        Answer { table: Some(Table { heading, labels, chances }), ..self }
    }

    pub fn get(&self, key: Key) -> Option<&Value> {
        self.summary.iter().find(|line| line.0 == key)?.1.as_ref()
    }

    /// Every value, with its key unless it is in the table.
    pub fn values(&self) -> impl Iterator<Item = (Option<Key>, &Value)> {
        let lines =
            self.summary.iter().filter_map(|(key, value)| Some((Some(*key), value.as_ref()?)));
        lines.chain(self.table.iter().flat_map(|table| &table.chances).map(|chance| (None, chance)))
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = (Option<Key>, &mut Value)> {
        let lines =
            self.summary.iter_mut().filter_map(|(key, value)| Some((Some(*key), value.as_mut()?)));
        lines.chain(
            self.table.iter_mut().flat_map(|table| &mut table.chances).map(|chance| (None, chance)),
        )
    }
}
