//! Works out one report from the sums over runs: its chance, its means, its variance and its table.

use super::answers::{Cut, Findings};
use super::counter_table::{merged, Counted, Growth, Masses, Rows};
use super::doubt::CANCELLED;
use super::field::Field;
use super::runs::{Runs, Sums};
use super::{Detail, Report};
use crate::explore::{Column, Reported, START};
use crate::typed::{ReportInfo, Role};
use crate::value::{Exact, Operator};
use crate::Rules;
use itertools::Itertools;
use prob_core::budget::Budget;
use prob_core::{Error, ErrorKind, Number, Result, Wide};
use prob_models::{Answer, ErrorBound, Key, Value, Values};

/// An endless table leaves out less than this.
const TAIL: f64 = 1e-12;
/// A float that is this much smaller than the terms that made it has no digit left, and is given as 0.
pub const NOISE: f64 = 64.0 * f64::EPSILON;
/// A table in floats leaves the rest of the budget to the other reports.
const TABLE_SHARE: f64 = 0.75;

pub struct Finder<'a, T> {
    rules: &'a Rules,
    info: &'a ReportInfo,
    runs: &'a Runs<'a, T>,
    sums: &'a Sums<T>,
    /// One over the chance that a run is not discarded, unless none is.
    scale: &'a Option<Wide<T>>,
    error: ErrorBound,
    row_names: Option<Vec<String>>,
    cut: Cut,
    has_cancelled: bool,
    has_swamped_variance: bool,
    lacks_table: bool,
}

/// A sum over all runs, as one over those that are not discarded.
pub fn given<T: Field>(sum: Wide<T>, scale: &Option<Wide<T>>) -> Result<Wide<T>> {
    let Some(scale) = scale else { return Ok(sum) };
    T::pay_for(scale, 2).map(|()| sum * scale.clone())
}

/// The sum of each row's mass times `weight` of its number.
fn moment<'r, T: Field>(
    rows: impl Iterator<Item = &'r (Exact, Wide<T>)>,
    weight: impl Fn(&Exact) -> Result<Wide<T>>,
) -> Result<Wide<T>> {
    let term = |(number, mass): &(Exact, Wide<T>)| {
        T::pay_for(mass, 1)?;
        Ok(mass.clone() * weight(number)?)
    };
    Ok(T::total(&rows.map(term).collect::<Result<Vec<_>>>()?))
}

impl<'a, T: Field> Finder<'a, T> {
    pub fn new(
        (rules, info): (&'a Rules, &'a ReportInfo),
        (runs, sums): (&'a Runs<'a, T>, &'a Sums<T>),
        scale: &'a Option<Wide<T>>,
        error: ErrorBound,
    ) -> Self {
        Finder {
            rules,
            info,
            runs,
            sums,
            scale,
            error,
            row_names: None,
            cut: Cut::NoTable,
            has_cancelled: false,
            has_swamped_variance: false,
            lacks_table: false,
        }
    }

    pub fn add_to(mut self, found: &mut Findings, mut answer: Answer, column: &Column) {
        let items = if let Column::Means(cells) = column { Some(cells.len()) } else { None };
        let label = &self.info.label;
        // A formula has its own say on what its terms' errors come to.
        self.has_cancelled &= self.info.role != Role::Term;
        if self.has_cancelled {
            let error = self.error.absolute;
            found.notes.push(format!(
                "{label}: gains and losses cancel, so it is right only to within {error:.0e}"
            ));
        }
        if T::IS_FLOAT && self.has_swamped_variance {
            found
                .notes
                .push(format!("{label}: its variance is too small beside its mean for floats"));
        }
        if self.lacks_table {
            found
                .notes
                .push(format!("{label}: its table is too large for the budget, and is left out"));
        }
        answer.error = self.error;
        found.reports.push(Report { label: label.clone(), answer, rows: self.row_names, items });
        found.cuts.push(self.cut);
        found.is_doubtful |= self.has_cancelled || self.has_swamped_variance;
    }

    fn given(&self, sum: Wide<T>) -> Result<Wide<T>> {
        given(sum, self.scale)
    }

    pub fn answer(&mut self, column: &Column, detail: Detail, cut: Option<&Cut>) -> Result<Answer> {
        let is_bare = !self.info.is_mean && detail != Detail::Means;
        let is_table = self.info.role == Role::Table;
        match column {
            _ if column.is_of_truths(self.info) && !is_table => self.probability(column),
            Column::Rows(rows) => {
                let rows = rows.iter().filter(|(_, &cell)| self.sums.is_used[cell as usize]);
                let rows = rows.map(|(row, &cell)| (row, self.sums.added(cell))).collect_vec();
                let has_truths = || rows.iter().any(|row| matches!(row.0, Reported::Truth(_)));
                match rows.iter().map(|(row, mass)| Some((row.number()?, mass.clone()))).collect() {
                    Some(numbers) if !is_table => return self.of_numbers(merged(numbers), is_bare),
                    Some(numbers) if !has_truths() => return self.table(numbers),
                    _ => {}
                }
                self.row_names =
                    Some(rows.iter().map(|(row, _)| row.text(&self.rules.typed.labels)).collect());
                Ok(Answer::chances(self.chances(rows.into_iter().map(|(_, mass)| mass))?))
            }
            Column::Count(cell) if is_table && self.runs.can_end(START) => {
                let mut answer = self.of_counter(*cell, cut)?;
                if answer.table.is_none() {
                    return Err(Error::limit(format!(
                        "{}: this counter's table is too large, or has no end: report it bare, for its mean",
                        self.info.label
                    )));
                }
                answer.summary.retain(|(key, _)| *key == Key::Tail);
                (self.error.absolute, self.has_cancelled, self.has_swamped_variance) =
                    (0.0, false, false);
                Ok(answer)
            }
            Column::Count(cell) if is_bare && self.runs.can_end(START) => {
                self.of_counter(*cell, cut)
            }
            Column::Mean(cell) | Column::Count(cell) => {
                Ok(Answer::mean(self.mean(self.sums.sides(*cell))?.map(T::wide_value)))
            }
            Column::Means(cells) if self.runs.surely_ends() => {
                let means =
                    cells.clone().filter_map(|cell| self.mean(self.sums.sides(cell)).transpose());
                Ok(Answer::means(T::wide_column(means.collect::<Result<_>>()?)))
            }
            _ => Ok(Answer::mean(None::<Value>)),
        }
    }

    fn probability(&self, column: &Column) -> Result<Answer> {
        let mass = |truth: bool| match column {
            Column::Rows(rows) => {
                rows.get(&Reported::Truth(truth)).map(|&cell| self.sums.added(cell))
            }
            _ => None,
        };
        let [no, yes] = [false, true].map(|truth| mass(truth).unwrap_or_else(Wide::zero));
        // Over their own sum, floats give certainty as exactly 1.
        let chance = if T::IS_FLOAT {
            yes.clone() / (yes + no + self.sums.never.clone())
        } else {
            self.given(yes)?
        };
        Ok(Answer::probability(T::wide_value(chance)))
    }

    /// From all that is added and all that is taken away. There is none if a run may never end.
    fn mean(&mut self, [added, taken]: [Wide<T>; 2]) -> Result<Option<Wide<T>>> {
        if !self.runs.surely_ends() {
            return Ok(None);
        }
        T::pay_for(&taken, 1)?;
        let mean = self.given(if taken.is_zero() {
            added.clone()
        } else {
            added.clone() - taken.clone()
        })?;
        if !T::IS_FLOAT || added.is_zero() || taken.is_zero() {
            return Ok(Some(mean));
        }
        let terms = T::size(&self.given(added + taken)?);
        let share = (T::size(&mean) / terms).narrow().abs();
        self.error.absolute = self.error.absolute.max(terms.narrow() * self.error.relative);
        if share < CANCELLED {
            // The note gives the error as a plain float.
            self.has_cancelled = true;
            if !terms.narrow().is_normal() {
                return Err(Error::limit("gains and losses cancel, outside the range of floats"));
            }
        }
        Ok(Some(if share < NOISE { Wide::zero() } else { mean }))
    }

    fn chances(&self, masses: impl Iterator<Item = Wide<T>>) -> Result<Values> {
        Ok(T::wide_column(masses.map(|mass| self.given(mass)).collect::<Result<_>>()?))
    }

    fn table(&mut self, rows: Rows<T>) -> Result<Answer> {
        let (numbers, masses): (Vec<Exact>, Vec<_>) = rows.into_iter().unzip();
        let chances = self.chances(masses.into_iter())?;
        // Totals stand for a whole distribution, and their gaps must fit 64 bits.
        let total =
            |number: &Exact| number.to_i64().filter(|whole| whole.unsigned_abs() <= 10u64.pow(18));
        if let (Some(totals), true) = (numbers.iter().map(total).collect(), self.runs.surely_ends())
        {
            return Ok(Answer::distribution(totals, chances, 0.0));
        }
        self.row_names = Some(numbers.iter().map(Exact::to_string).collect());
        Ok(Answer::chances(chances))
    }

    fn of_numbers(&mut self, rows: Rows<T>, is_bare: bool) -> Result<Answer> {
        let side =
            |sign: i64| moment(rows.iter().filter(|row| row.0.sign() == sign), T::wide_of_exact);
        let mean = self.mean([side(1)?, -side(-1)?])?;
        let answer = Answer::mean(mean.clone().map(T::wide_value));
        if !is_bare {
            return Ok(answer);
        }
        let variance = mean.map(|_| self.variance(&rows)).transpose()?;
        Ok(answer.with_finite(Key::Variance, variance.map(T::wide_value)).and(self.table(rows)?))
    }

    /// Around the median, which is so near the mean that little cancels.
    fn variance(&self, rows: &Rows<T>) -> Result<Wide<T>> {
        let mut left = T::size(&self.sums.ended) * Wide::new(0.5);
        let reached = rows.iter().find_or_last(|(_, mass)| {
            left -= T::size(mass);
            left <= Wide::ZERO
        });
        let median = reached.map(|row| row.0.clone()).unwrap_or_default();
        let offset =
            |number: &Exact| T::wide_of_exact(&Operator::Subtract.on_numbers(number, &median)?);
        let shift = self.given(moment(rows.iter(), offset)?)?;
        let squares = self.given(moment(rows.iter(), |number| Ok(offset(number)?.power(2)))?)?;
        T::pay_for(&squares, 4).map(|()| squares - shift.clone() * shift)
    }

    fn of_counter(&mut self, cell: u32, cut: Option<&Cut>) -> Result<Answer> {
        let counted = Counted::of(self.runs, cell)?;
        let growth = if let Some(Cut::NoTable) = cut { Growth::Other } else { counted.growth };
        if growth == Growth::Bounded {
            if let Some(Masses { rows, .. }) = self.if_affordable(|| counted.masses(None))? {
                return self.of_numbers(rows, true);
            }
        }
        let ([added, taken], ended) = (self.sums.sides(cell), T::size(&self.sums.ended));
        let size = T::size(&added) + T::size(&taken);
        let variance = counted.variance_mass(size)?;
        let among_the_ended = |sum: &Wide<T>| (T::size(sum) / ended).narrow();
        let (centre, deviation) =
            (among_the_ended(&added) - among_the_ended(&taken), among_the_ended(&variance).sqrt());
        // The second pass has twice a float's digits to lose.
        self.has_swamped_variance = deviation < CANCELLED * f64::EPSILON * (size / ended).narrow();
        let mean = self.mean([added, taken])?;
        let variance = mean.as_ref().map(|_| self.given(variance)).transpose()?;
        let answer = Answer::mean(mean.map(T::wide_value))
            .with_finite(Key::Variance, variance.map(T::wide_value));
        let table = || match cut {
            Some(Cut::After(most)) => counted.masses(Some(most)),
            _ => counted.up_to_the_tail(centre, deviation, ended * Wide::new(TAIL)),
        };
        match (growth == Growth::Rising).then(|| self.if_affordable(table)).transpose()?.flatten() {
            Some(Masses { rows, tail }) => {
                Ok(answer.with(Key::Tail, T::wide_value(self.given(tail)?)).and(self.table(rows)?))
            }
            None => Ok(answer),
        }
    }

    /// Floats give the rest of a report whose table is too large. Other numbers must not differ
    /// from them in that, so they fail.
    fn if_affordable(
        &mut self,
        table: impl FnOnce() -> Result<Masses<T>>,
    ) -> Result<Option<Masses<T>>> {
        let share = if T::IS_FLOAT { TABLE_SHARE } else { 1.0 };
        match (Budget { seconds: Budget::left().seconds * share, ..Budget::left() }).apply(table) {
            Ok(masses) => {
                self.cut =
                    Cut::After(masses.rows.last().map(|row| row.0.clone()).unwrap_or_default());
                Ok(Some(masses))
            }
            Err(error) if error.kind() != ErrorKind::Limit => Err(error),
            Err(_) if T::IS_FLOAT => {
                self.lacks_table = true;
                Ok(None)
            }
            Err(error) => Err(error
                .within(format_args!("the table of {} (a `mean(…)` needs none)", self.info.label))),
        }
    }
}
