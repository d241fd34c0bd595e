//! The one thing that every format is a view of.

use crate::bins::Ordered;
use crate::case::{Case, Sample};
use crate::figure::Figure;
use crate::notation::decimals;
use crate::people::{self, Screen};
use crate::reply::Reply;
use crate::sweep::Sweep;
use crate::{csv, json, rows, svg};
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
    /// Whether a distribution is shown as the chance of each total or more.
    pub at_least: bool,
    /// Each has as many replies as the first. Several are rivals, unless there is a sweep.
    pub(crate) cases: Vec<Case>,
    pub(crate) sweep: Option<Sweep>,
    /// If the input has `cases`, a document for each of those stands for all of the above but the notes.
    pub(crate) parts: Option<Vec<Document>>,
    pub(crate) is_part: bool,
}

impl Document {
    /// One whose cases will be those of a parameter's values, from `first` upwards.
    pub fn sweep(parameter: &str, first: i64) -> Document {
        Document { sweep: Some(Sweep::new(parameter, first)), ..Document::default() }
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

    /// Whether any reply is the distribution of a whole number.
    pub fn has_totals(&self) -> bool {
        let mut replies = self.cases.iter().flat_map(|case| &case.replies);
        replies
            .any(|reply| Ordered::of(&reply.charted.as_deref().unwrap_or(reply).answer).is_some())
    }

    /// Its sweep, if that is shown as a row for each value, and not as rivals' distributions are.
    pub(crate) fn sweep_in_rows(&self) -> Option<&Sweep> {
        self.sweep.as_ref().filter(|_| !(self.at_least && self.has_totals()))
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
        }
        Ok(())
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
            (Format::Plain, Some(sweep)) => sweep.rows(&self.cases).try_for_each(|(value, row)| {
                writeln!(
                    out,
                    "{}",
                    rows::cells(value.to_string(), &row, Figure::for_judges).join(" ")
                )
            }),
            (Format::Plain, None) => {
                self.cases.iter().try_for_each(|case| case.write_plain(out, &Figure::for_judges))
            }
        }
    }

    /// The chart, as a whole SVG file.
    pub fn chart(&self) -> String {
        svg::draw(self.parts.iter().flatten().next().unwrap_or(self))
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
