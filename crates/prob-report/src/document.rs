//! The one thing that every format is a view of.

use crate::axis::Axis;
use crate::case::{Case, Sample};
use crate::digits::Percent;
use crate::figure::Figure;
use crate::notation::decimals;
use crate::people::{self, Screen};
use crate::reply::Reply;
use crate::spread::Sum;
use crate::sweep::Sweep;
use crate::{csv, json, rows, svg};
use prob_core::budget::Cost;
use prob_core::{Error, Result};
use prob_models::{Printing, Wanted};
use std::io::{self, Write};

/// A way to write a [`Document`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// For people, in lines and columns.
    Text,
    /// The same without the bars, for a forum.
    Markdown,
    /// Every figure.
    Json,
    /// One table.
    Csv,
    /// A line of bare numbers for each reply, as a judge wants them.
    Plain,
}

impl Format {
    /// Whether it is text or Markdown.
    pub fn is_for_people(self) -> bool {
        matches!(self, Format::Text | Format::Markdown)
    }

    /// What writing a reply costs.
    pub fn printing(self, wanted: Wanted) -> Printing {
        const DECIMAL_NANOSECONDS: f64 = 15.0;
        let (row_nanoseconds, fraction_passes) = match self {
            Format::Json | Format::Csv => (1400.0, 2.0),
            // A row is only added into its bin.
            _ if wanted == Wanted::Floats => (100.0, 0.5),
            // Every cell is made twice, the first time for its width.
            _ => (7000.0, 5.0),
        };
        let digits = f64::from(decimals(wanted).unwrap_or(0)) * DECIMAL_NANOSECONDS;
        Printing { row_nanoseconds: row_nanoseconds + digits, fraction_passes }
    }
}

/// All that one request found. It must be given a case before it is written.
#[derive(Default)]
pub struct Document {
    /// What the user should know beside the answer, each in a sentence. No format has them.
    pub notes: Vec<String>,
    /// The user's own, for a chart and for people.
    pub title: Option<String>,
    /// What its cases have in common, such as a roll with names in it.
    pub subject: Option<String>,
    /// What a chart says under its title, such as the values that do not vary.
    pub caption: Option<String>,
    /// How a chart and people see a distribution.
    pub sum: Sum,
    /// Whether a sweep shows each case's table, and not only the figures that sum it up.
    pub lists_tables: bool,
    /// For a chart and for people.
    pub percent: Option<Percent>,
    /// Each has as many replies as the first. Several are rivals, unless there is a sweep.
    pub(crate) cases: Vec<Case>,
    pub(crate) sweep: Option<Sweep>,
    /// If the input has `cases`, a document for each of those stands for all of the above but the notes.
    pub(crate) parts: Option<Vec<Document>>,
    pub(crate) is_part: bool,
    /// All parts as one sweep, for the chart.
    pub(crate) overview: Option<Box<Document>>,
}

impl Document {
    /// One that will have a case for each value of one axis, or for each pair of values of two.
    pub fn sweep(axes: Vec<Axis>) -> Document {
        Document { sweep: Some(Sweep::new(axes)), ..Document::default() }
    }

    /// Adds a rival, or the case of a sweep's next value.
    pub fn add(&mut self, case: Case) -> Result<()> {
        let (own, others) = (case.replies.len(), self.cases.first().unwrap_or(&case).replies.len());
        if own != others {
            return Err(Error::invalid(format!(
                "reports are compared in order, and this has {own} where the first has {others}"
            )));
        }
        if let Some(sweep) = &mut self.sweep {
            sweep.add(&case)?;
        }
        self.cases.push(case);
        Ok(())
    }

    /// Whether it has several cases that are no sweep.
    pub fn has_rivals(&self) -> bool {
        self.cases.len() > 1 && self.sweep.is_none()
    }

    /// Whether any reply is the distribution of a number.
    pub fn has_totals(&self) -> bool {
        self.replies().any(|reply| reply.charted.as_deref().unwrap_or(reply).is_distribution())
    }

    /// Whether any reply has the chances of totals or of labels.
    pub fn has_tables(&self) -> bool {
        self.has_totals() || self.replies().any(|reply| reply.table().is_some())
    }

    fn replies(&self) -> impl Iterator<Item = &Reply> {
        self.cases.iter().flat_map(|case| &case.replies)
    }

    /// Its sweep, if that is shown as a row for each value, and not as rivals' distributions are.
    pub(crate) fn sweep_in_rows(&self) -> Option<&Sweep> {
        let is_spread = self.lists_tables || self.sum != Sum::Exactly;
        self.sweep.as_ref().filter(|_| !(is_spread && self.has_totals()))
    }

    /// Does the part of writing that the budget may refuse, so that it fails before any output.
    pub fn prepare(&self, format: Format) -> Result<()> {
        for advice in self.cases.iter().filter_map(|case| case.advice.as_ref()) {
            advice.prepare(format).map_err(|error| error.within("the strategy"))?;
        }
        if self.has_rivals() || self.sweep.is_some() && self.sweep_in_rows().is_none() {
            let costs = self.reports().into_iter().map(|replies| people::cost(&replies, format));
            let cost = costs.fold(Default::default(), |sum, cost| cost + sum);
            cost.afford().map_err(|error| error.within("printing"))?;
        } else if format.is_for_people() {
            self.sweep_cost().afford().map_err(|error| error.within("printing"))?;
        }
        Ok(())
    }

    /// Fails unless the budget affords the [chart](Document::chart).
    pub fn prepare_chart(&self) -> Result<()> {
        self.sweep_cost().afford().map_err(|error| error.within("the chart"))
    }

    /// Of holding a text or a shape for each figure of a sweep.
    fn sweep_cost(&self) -> Cost {
        const FIGURE: Cost = Cost { nanoseconds: 800.0, bytes: 120.0 };
        let figures =
            self.sweep.as_ref().map_or(0, |own| own.columns.len() * self.cases.len()) as f64;
        Cost { nanoseconds: figures * FIGURE.nanoseconds, bytes: figures * FIGURE.bytes }
    }

    /// Only text makes use of the `screen`.
    pub fn write(&self, out: &mut dyn Write, format: Format, screen: Screen) -> io::Result<()> {
        if let Some(parts) = &self.parts {
            return crate::input_cases::write(out, parts, format, screen);
        }
        match (format, &self.sweep) {
            (Format::Text | Format::Markdown, _) => people::write(out, self, format, screen),
            (Format::Json, _) => json::write(out, self),
            (Format::Csv, _) => csv::write(out, self),
            (Format::Plain, Some(sweep)) => {
                sweep.rows(&self.cases).try_for_each(|(values, row)| {
                    let values = Vec::from_iter(values.iter().map(|value| value.word())).join(" ");
                    writeln!(out, "{}", rows::cells(values, &row, Figure::for_judges).join(" "))
                })
            }
            (Format::Plain, None) => {
                self.cases.iter().try_for_each(|case| case.write_plain(out, &Figure::for_judges))
            }
        }
    }

    /// The chart, as a whole SVG file.
    pub fn chart(&self) -> String {
        svg::draw(self.overview.as_deref().or(self.parts.iter().flatten().next()).unwrap_or(self))
    }

    /// For each report, every case's reply to it.
    pub(crate) fn reports(&self) -> Vec<Vec<&Reply>> {
        let replies = |report| self.cases.iter().map(|case| &case.replies[report]).collect();
        (0..self.cases[0].replies.len()).map(replies).collect()
    }

    /// Every case's chance of going on for ever, unless they are all 0.
    pub(crate) fn endless(&self) -> Option<Vec<&Reply>> {
        let is_possible = self.cases.iter().any(|case| case.endless().is_some());
        is_possible.then(|| self.cases.iter().filter_map(|case| case.never.as_ref()).collect())
    }

    /// How the first of several questions was read, as the others differ little from it.
    pub(crate) fn first_reading(&self) -> Option<String> {
        let first = self.cases.first().filter(|first| !first.is_game())?;
        let joint = if self.sweep.is_some() { "With " } else { "" };
        Some(format!("{joint}{}: {}", first.name, first.replies[0].reading))
    }

    pub(crate) fn names(&self) -> Vec<&str> {
        self.cases.iter().map(|case| case.name.as_str()).collect()
    }

    /// What must be said of its figures, if they come from random runs.
    pub(crate) fn caveat(&self) -> Option<String> {
        let samples = self.cases.iter().filter_map(|case| case.sample);
        let Sample { runs, kept } = samples.min_by_key(|sample| sample.kept)?;
        let more = if self.cases.len() > 1 { " or more" } else { "" };
        Some(match kept < runs {
            true => format!("Estimates from {runs} random runs, of which {kept}{more} were kept."),
            false => format!("Estimates from {runs} random runs."),
        })
    }
}
