//! The document as one table of CSV. Users' text always goes through [`inert`], and a figure never.

use crate::axis::Axis;
use crate::case::Case;
use crate::document::Document;
use crate::figure::{Figure, Fractions};
use crate::reply::Reply;
use crate::rows::{self, Row};
use crate::spreadsheet::inert;
use crate::strategy::Advice;
use crate::sweep::Sweep;
use csv::QuoteStyle;
use itertools::Itertools;
use prob_rules::Situation;
use std::io::{Error, Result, Write};

const ESTIMATE_PARTS: [&str; 3] = ["estimate", "low", "high"];

struct Sheet<'a> {
    writer: csv::Writer<&'a mut dyn Write>,
    fractions: Fractions,
    /// Whether a figure takes a cell for each of the [`ESTIMATE_PARTS`].
    has_intervals: bool,
}

pub fn write(out: &mut dyn Write, document: &Document) -> Result<()> {
    match (&document.sweep, &document.cases[0].advice) {
        (Some(_), _) if document.lists_tables && document.has_totals() => {
            write_replies(out, document)
        }
        (Some(sweep), _) => write_sweep(out, sweep, &document.cases),
        (_, Some(advice)) => write_strategy(out, advice),
        _ => write_replies(out, document),
    }
}

impl<'a> Sheet<'a> {
    /// `texts` are all of users' text that it will hold.
    fn new(out: &'a mut dyn Write, texts: &[&str], has_intervals: bool) -> Self {
        // Where semicolons separate cells, an unquoted one could start a formula in the middle of a label.
        let has_semicolon = texts.iter().any(|text| text.contains(';'));
        let quoting = if has_semicolon { QuoteStyle::NonNumeric } else { QuoteStyle::Necessary };
        let writer = csv::WriterBuilder::new().quote_style(quoting).from_writer(out);
        Sheet { writer, fractions: Fractions::default(), has_intervals }
    }

    fn cell(&mut self, text: &str) -> Result<()> {
        self.writer.write_field(text).map_err(io_error)
    }

    /// Ends the row with cells that are already safe.
    fn end_row(&mut self, cells: &[String]) -> Result<()> {
        self.writer.write_record(cells).map_err(io_error)
    }

    /// The row of headings: those of the `labels`, and then those of the `figures`.
    fn headings(&mut self, labels: &[&str], figures: &[&str]) -> Result<()> {
        let mut cells = labels.iter().map(|label| inert(label)).collect_vec();
        for name in figures {
            match self.has_intervals {
                true => cells.extend(ESTIMATE_PARTS.map(|part| inert(&format!("{name} ({part})")))),
                false => cells.push(inert(name)),
            }
        }
        self.end_row(&cells)
    }

    /// A label that is already safe, and its figures.
    fn labelled(&mut self, label: &str, figures: &[Option<Figure>]) -> Result<()> {
        self.cell(label)?;
        for figure in figures.iter().map(Option::as_ref) {
            let text = figure.map(|figure| figure.for_csv(&mut self.fractions)).unwrap_or_default();
            self.cell(&text)?;
            if self.has_intervals {
                let ends = figure.and_then(|own| own.estimate).map(|own| [own.low, own.high]);
                for end in ends.map_or([text.clone(), text], |ends| ends.map(|end| end.to_string()))
                {
                    self.cell(&end)?;
                }
            }
        }
        Ok(())
    }
}

/// Keeps the kind, by which a closed pipe is known.
pub fn io_error(error: csv::Error) -> Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => Error::other(format!("{other:?}")),
    }
}

/// A column for each case. One report gives its table or its list, or else its summary. Several give
/// all that they have, and each row starts with its report.
fn write_replies(out: &mut dyn Write, document: &Document) -> Result<()> {
    let (mut reports, endless) = (document.reports(), document.endless());
    let (is_alone, is_estimate) =
        (document.cases.len() == 1 && document.sweep.is_none(), document.cases[0].sample.is_some());
    let is_short = reports.len() == 1 && endless.is_none() && !is_estimate && !document.is_part;
    let mut titles = reports.iter().map(|replies| rows::readings(replies)).collect_vec();
    if let Some(replies) = endless {
        titles.push(if is_estimate { String::new() } else { rows::readings(&replies) });
        reports.push(replies);
    }
    let names = if is_alone { Vec::new() } else { document.names() };
    let labels = reports.iter().flatten().flat_map(|reply| reply.names());
    let texts = labels.chain(titles.iter().filter(|_| !is_short)).map(String::as_str);
    if is_short && is_alone {
        let is_list = reports[0][0].answer.means.is_some();
        writeln!(out, "{}", if is_list { "position,mean" } else { "label,chance" })?;
    }
    let mut sheet = Sheet::new(out, &texts.chain(names.iter().copied()).collect_vec(), is_estimate);
    match (is_short, is_alone) {
        (true, true) => {}
        (true, false) => sheet.headings(&["label"], &names)?,
        (false, false) => sheet.headings(&["report", "label"], &names)?,
        _ if is_estimate => sheet.headings(&["report", "label", "estimate", "low", "high"], &[])?,
        _ => sheet.headings(&["report", "label", "value"], &[])?,
    }
    for (title, replies) in titles.iter().map(|title| inert(title)).zip(&reports) {
        let is_listed = |reply: &&Reply| reply.table().is_some() || reply.answer.means.is_some();
        let has_summary = !is_short || !replies.iter().any(is_listed);
        let summaries = rows::summaries(replies).into_iter().filter(|_| has_summary);
        for Row { label, is_name, figures } in summaries.chain(rows::listed(replies)) {
            if !is_short {
                sheet.cell(&title)?;
            }
            sheet.labelled(&if is_name { inert(&label) } else { label }, &figures)?;
            sheet.end_row(&[])?;
        }
    }
    sheet.writer.flush()
}

fn write_sweep(out: &mut dyn Write, sweep: &Sweep, cases: &[Case]) -> Result<()> {
    let headings = sweep.columns.iter().map(|column| column.heading.as_str()).collect_vec();
    let names = sweep.axes.iter().map(|axis| axis.name.as_str()).collect_vec();
    let texts =
        sweep.axes.iter().flat_map(Axis::names).chain(headings.iter().chain(&names).copied());
    let mut sheet = Sheet::new(out, &texts.collect_vec(), cases[0].sample.is_some());
    sheet.headings(&names, &headings)?;
    for (values, row) in sweep.rows(cases) {
        let mut cells = values.iter().map(|own| own.numeral().unwrap_or_else(|| inert(own.name())));
        let last = cells.next_back().unwrap_or_default();
        cells.try_for_each(|cell| sheet.cell(&cell))?;
        sheet.labelled(&last, &row)?;
        sheet.end_row(&[])?;
    }
    sheet.writer.flush()
}

/// A row for each option of each state.
fn write_strategy(out: &mut dyn Write, advice: &Advice) -> Result<()> {
    let names = advice.strategy.variables();
    let texts = names.iter().chain(advice.strategy.labels()).map(String::as_str);
    let mut sheet = Sheet::new(out, &texts.collect_vec(), false);
    let labels = ["line"].into_iter().chain(names.iter().map(String::as_str)).collect_vec();
    sheet.headings(&labels, &["option", "worth", "chosen"])?;
    for situation in advice.situations() {
        let Situation { line, variables, options, choice, .. } = situation?;
        let value = |name: &String| {
            let found = variables.iter().find(|(own, _)| own == name);
            found.map(|(_, value)| inert(value)).unwrap_or_default()
        };
        let state = [line.to_string()].into_iter().chain(names.iter().map(value)).collect_vec();
        for (number, (option, worth)) in options.into_iter().enumerate() {
            state.iter().try_for_each(|cell| sheet.cell(cell))?;
            sheet.labelled(&inert(&option), &[Some(advice.worth(worth))])?;
            sheet.end_row(&[(number == choice).to_string()])?;
        }
    }
    sheet.writer.flush()
}
