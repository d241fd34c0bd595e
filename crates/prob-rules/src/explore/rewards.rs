//! What moves count and report: the rewards of a Markov reward process.
//!
//! A *cell* is one running total, and every result is the mean of some cells at the end of a run. A
//! counter has a cell for each of its numbers. A report adds 1 to the cell of the value that it gives,
//! or where only means are wanted, adds that value to a cell. A move's *label* numbers the list of what
//! it adds to which cell, so moves that add the same share a label.

use super::interner::Interner;
use super::packing::{put_exact, put_number};
use super::powers::Powered;
use super::reported::Reported;
use crate::inputs::Prelude;
use crate::machine::Machine;
use crate::typed::{Action, ReportInfo, Role};
use crate::value::{flatten, Exact, Fuel, Operator, Value};
use prob_core::budget::{Cost, Meter};
use prob_core::{Error, Result};
use std::collections::BTreeMap;
use std::mem::size_of;
use std::ops::Range;
use std::rc::Rc;

/// A row, in the tree and in an answer.
const ROW_COST: Cost = Cost { nanoseconds: 600.0, bytes: 150.0 };
/// An item of a list that has a row, with its text.
const ROW_ITEM_COST: Cost = Cost { nanoseconds: 100.0, bytes: 50.0 };
/// A cell's sums, and its mean in an answer.
const CELL_COST: Cost = Cost { nanoseconds: 50.0, bytes: 80.0 };
/// So many entries wait before those of one cell are added up.
const UNSORTED_ENTRIES: usize = 64;

/// A cell, and what is added to it.
pub type Entry = (u32, Exact);

/// The cells of one report.
#[derive(Clone)]
pub enum Column {
    /// No run has got there.
    Empty,
    Rows(BTreeMap<Reported, u32>),
    Mean(u32),
    Means(Range<u32>),
    /// That of a counter which is one number.
    Count(u32),
}

impl Column {
    /// Whether its report asks for a probability.
    pub fn is_of_truths(&self, info: &ReportInfo) -> bool {
        match self {
            Column::Rows(rows) => rows.keys().all(|row| matches!(row, Reported::Truth(_))),
            Column::Empty => info.may_be_truth && !info.is_mean,
            _ => false,
        }
    }
}

pub struct Rewards {
    /// What the move at hand has added so far.
    pub pending: Vec<Entry>,
    pub columns: Vec<Column>,
    pub cells: u32,
    /// Once some moves count for many rounds of a loop.
    pub powered: Option<Powered>,
    /// For each term of a formula, what some run gave. Every run's has its shape.
    pub samples: Vec<Value>,
    reports: Vec<ReportInfo>,
    /// The moves that were summed into leaps, each of which has rounded a float too.
    pub summed_moves: usize,
    /// The entries of all labels, and where each label's start and the last one's end.
    entries: Vec<Entry>,
    bounds: Vec<usize>,
    keys: Interner,
    key: Vec<u8>,
    last_label: usize,
    meter: Meter,
}

impl Rewards {
    pub fn new(reports: &[ReportInfo]) -> Rewards {
        Rewards {
            pending: Vec::new(),
            columns: vec![Column::Empty; reports.len()],
            cells: 0,
            powered: None,
            samples: vec![Value::Unset; reports.len()],
            reports: reports.to_vec(),
            summed_moves: 0,
            entries: Vec::new(),
            // Label 0 adds nothing.
            bounds: vec![0, 0],
            keys: Interner::new(),
            key: Vec::new(),
            last_label: 0,
            meter: Meter::start(),
        }
    }

    /// Starts a run, with the reports that came before any chance or choice.
    pub fn begin(&mut self, prelude: &Prelude, machine: &mut Machine) -> Result<()> {
        self.pending.clear();
        for (place, value) in &prelude.reported {
            machine.at = *place;
            if let Action::Report(number) = prelude.rules.typed.code.instructions[*place].action {
                self.report(number, value, &mut machine.fuel)?;
            }
        }
        machine.at = prelude.place;
        Ok(())
    }

    pub fn labels(&self) -> usize {
        self.bounds.len() - 1
    }

    #[inline]
    pub fn entries(&self, label: usize) -> &[Entry] {
        &self.entries[self.bounds[label]..self.bounds[label + 1]]
    }

    pub fn new_cells(&mut self, count: usize) -> Result<Range<u32>> {
        let Cost { nanoseconds, bytes } = CELL_COST;
        self.meter.charge(Cost {
            nanoseconds: nanoseconds * count as f64,
            bytes: bytes * count as f64,
        })?;
        let end = u32::try_from(self.cells as usize + count);
        let end =
            end.map_err(|_| Error::limit("the reports are past the limit of 2^32 numbers"))?;
        Ok(std::mem::replace(&mut self.cells, end)..end)
    }

    #[inline(always)]
    pub fn add(&mut self, cell: u32, amount: Exact) -> Result<()> {
        if amount.sign() == 0 {
            return Ok(());
        }
        // A long stretch with no chance in it must not keep every addition.
        if self.pending.len() >= UNSORTED_ENTRIES && self.pending.len() == self.pending.capacity() {
            self.add_up()?;
            self.pending.reserve(self.pending.len());
        }
        self.pending.push((cell, amount));
        Ok(())
    }

    /// Leaves one entry for each cell, in order.
    #[inline(never)]
    fn add_up(&mut self) -> Result<()> {
        let mut outcome = Ok(());
        self.pending.sort_by_key(|entry| entry.0);
        self.pending.dedup_by(|later, kept| {
            if later.0 == kept.0 {
                match Operator::Add.on_numbers(&kept.1, &later.1) {
                    Ok(sum) => kept.1 = sum,
                    Err(error) => outcome = Err(error),
                }
            }
            later.0 == kept.0
        });
        self.pending.retain(|entry| entry.1.sign() != 0);
        outcome
    }

    /// The label of what is pending.
    #[inline(always)]
    pub fn label(&mut self) -> Result<usize> {
        if self.pending.is_empty() {
            return Ok(0);
        }
        self.label_of_entries()
    }

    #[inline(never)]
    fn label_of_entries(&mut self) -> Result<usize> {
        if self.pending.len() > 1 {
            self.add_up()?;
        }
        if self.pending.is_empty() {
            return Ok(0);
        }
        if self.entries(self.last_label) != self.pending {
            self.last_label = self.look_up()?;
        }
        Ok(self.last_label)
    }

    #[inline(never)]
    fn look_up(&mut self) -> Result<usize> {
        self.key.clear();
        for (cell, amount) in &self.pending {
            put_number((*cell).into(), &mut self.key);
            put_exact(amount, &mut self.key)?;
        }
        let label = 1 + self.keys.number(&self.key)?;
        if label == self.labels() {
            // Each amount is kept once more, in the numbers that are computed in.
            self.meter
                .charge(Cost::memory((2 * (1 + self.pending.len()) * size_of::<Entry>()) as f64))?;
            self.entries.extend_from_slice(&self.pending);
            self.bounds.push(self.entries.len());
        }
        Ok(label)
    }

    #[inline(never)]
    pub fn report(&mut self, report: usize, value: &Value, fuel: &mut Fuel) -> Result<()> {
        let ReportInfo { role, is_mean, .. } = self.reports[report];
        match role {
            Role::Fixed => return self.keep_fixed(report, value, fuel),
            Role::Term => self.keep_shape(report, value)?,
            _ => {}
        }
        if is_mean || value.is_list() && role != Role::Table {
            return self.report_means(report, value, fuel);
        }
        let row = Reported::of(value, fuel)?;
        let items = row.size();
        if let Column::Empty = self.columns[report] {
            self.columns[report] = Column::Rows(BTreeMap::new());
        }
        let Column::Rows(rows) = &mut self.columns[report] else { return Err(changes_shape()) };
        let comparisons = (rows.len() + 1).ilog2() as usize;
        let steps = row.total(&Exact::comparison_steps).saturating_add(4 + items / 4);
        fuel.spend(steps.saturating_mul(comparisons).saturating_add(2 * items))?;
        let words = row.total(&Exact::words).saturating_sub(items);
        let cell = *rows.entry(row).or_insert(self.cells);
        if cell == self.cells {
            let cost = ROW_COST + ROW_ITEM_COST * items as f64 + Exact::handling(words as f64);
            self.meter.charge(cost).and(self.new_cells(1))?;
        }
        self.add(cell, 1.into())
    }

    fn keep_fixed(&mut self, report: usize, value: &Value, fuel: &mut Fuel) -> Result<()> {
        let sample = &mut self.samples[report];
        if *sample == Value::Unset {
            *sample = value.clone();
        }
        let is_same = match (&*sample, value) {
            (Value::List(first), Value::List(own)) if Rc::ptr_eq(first, own) => true,
            _ => Reported::of(sample, fuel)? == Reported::of(value, fuel)?,
        };
        if is_same {
            return Ok(());
        }
        let name = &self.reports[report].label;
        Err(Error::invalid(format!(
            "`{name}` varies from run to run, so in a report that computes with means it must be \
             inside one, as in `mean({name})`"
        )))
    }

    fn keep_shape(&mut self, report: usize, value: &Value) -> Result<()> {
        let sample = &mut self.samples[report];
        if *sample == Value::Unset {
            *sample = value.clone();
        }
        have_one_shape(sample, value).then_some(()).ok_or_else(changes_shape)
    }

    fn report_means(&mut self, report: usize, value: &Value, fuel: &mut Fuel) -> Result<()> {
        let mut numbers = Vec::new();
        flatten(value, &mut numbers, fuel)?;
        if let Column::Empty = self.columns[report] {
            let cells = self.new_cells(numbers.len())?;
            self.columns[report] =
                if value.is_list() { Column::Means(cells) } else { Column::Mean(cells.start) };
        }
        let first = match (&self.columns[report], value.is_list()) {
            (Column::Mean(cell), false) => *cell,
            (Column::Means(cells), true) if cells.len() == numbers.len() => cells.start,
            _ => return Err(changes_shape()),
        };
        (first..).zip(numbers).try_for_each(|(cell, number)| self.add(cell, number))
    }
}

fn have_one_shape(one: &Value, other: &Value) -> bool {
    match (one, other) {
        (Value::Range { length, .. }, Value::Range { length: others, .. }) => length == others,
        _ if one.is_list() && other.is_list() => {
            let (length, others) = (one.length().unwrap_or(0), other.length().unwrap_or(0));
            length == others && (0..length).all(|at| have_one_shape(&one.item(at), &other.item(at)))
        }
        _ => one.is_list() == other.is_list(),
    }
}

fn changes_shape() -> Error {
    Error::invalid("a report of a list gives the mean of each item, so every run needs a list of the same length: `table(…)` has a row for each whole list")
}
