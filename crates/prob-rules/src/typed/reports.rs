//! What reports are for, and those that compute with means.

use super::{Slot, Typed};
use crate::text::Span;
use std::ops::Range;
use std::sync::Arc;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// It is shown as its value suggests, which for a list is by the means of its items.
    Plain,
    /// It stands in `table(…)`, so a list counts as a whole.
    Table,
    /// A mean that a formula computes with.
    Term,
    /// A list of one variable that a formula reads, which must be the same in every run.
    Fixed,
}

/// A report that computes with means: see `formula/mod.rs`.
#[derive(Clone)]
pub struct Formula {
    pub label: String,
    pub span: Span,
    /// The reports that stand in its place, and the slot that takes each.
    pub terms: Range<usize>,
    pub slots: Vec<Slot>,
    /// It has no fork, and its `End` has its value as an input.
    pub typed: Arc<Typed>,
}

impl Typed {
    /// The labels of the reports that the user wrote.
    pub fn report_labels(&self) -> Vec<&str> {
        let mut labels = Vec::from_iter(self.reports.iter().map(|info| info.label.as_str()));
        for formula in self.formulas.iter().rev() {
            labels.splice(formula.terms.clone(), [formula.label.as_str()]);
        }
        labels
    }
}
