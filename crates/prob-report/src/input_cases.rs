//! The answers to an input with `cases`. Each case has a whole document of its own, a *part*, so that
//! rivals, sweeps and strategies look for it as they do alone.

use crate::axis::{Axis, Setting};
use crate::case::Case;
use crate::document::{Document, Format};
use crate::people::{self, Screen};
use csv::{QuoteStyle, ReaderBuilder, StringRecord, WriterBuilder};
use itertools::Itertools;
use prob_core::budget::Cost;
use prob_core::exact::BigRational;
use prob_core::{Error, Result};
use std::collections::HashMap;
use std::io::{self, Write};

impl Document {
    /// Of an input with `cases`, from the document of each. There may be none.
    pub fn of_parts(mut parts: Vec<Document>) -> Document {
        parts.iter_mut().for_each(|part| part.is_part = true);
        Document { parts: Some(parts), ..Document::default() }
    }

    /// Lets the chart show several parts, as a sweep over the cases' numbers.
    pub fn add_overview(&mut self) -> Result<()> {
        let (parts, first) = match self.parts.as_deref() {
            None | Some([_]) => return Ok(()),
            Some([]) => return Err(Error::invalid("the input has no case to draw")),
            Some(parts) => (parts, &parts[0]),
        };
        let setting = |number: usize| {
            Setting::new(number.to_string(), Some(BigRational::from_integer(number.into())))
        };
        let mut axes = vec![Axis::swept("case".into(), (1..=parts.len()).map(setting).collect())];
        axes.extend(first.sweep.iter().flat_map(|sweep| sweep.axes.clone()));
        let rivals = || Axis::of_rivals(first.names().into_iter().map(String::from).collect());
        axes.extend(first.has_rivals().then(rivals));
        if axes.len() > 2 {
            return Err(Error::invalid(
                "a chart of several cases can show one more thing that varies, not two",
            ));
        }
        Cost::memory(parts.iter().flat_map(|part| &part.cases).map(Case::bytes).sum()).afford()?;
        let mut overview = Document { caption: first.caption.clone(), ..Document::sweep(axes) };
        for (part, number) in parts.iter().zip(1..) {
            for case in &part.cases {
                let design = (part.cases.len() > 1).then_some(&case.name);
                let name = [&format!("case = {number}")].into_iter().chain(design).join(", ");
                let (replies, never) = (case.replies.clone(), case.never.clone());
                overview.add(Case { name, replies, never, advice: None, ..*case })?;
            }
        }
        self.overview = Some(overview.into());
        Ok(())
    }

    /// Visits the document of each case of the input and their overview, or this one if the input has
    /// no `cases`. Notes that `visit` adds to a part are kept once.
    pub fn each_part(&mut self, visit: &mut dyn FnMut(&mut Document) -> Result<()>) -> Result<()> {
        let Some(parts) = &mut self.parts else { return visit(self) };
        for (part, number) in parts.iter_mut().zip(1..) {
            visit(part).map_err(|error| error.within(format_args!("case {number}")))?;
            for note in part.notes.drain(..) {
                self.notes.extend((!self.notes.contains(&note)).then_some(note));
            }
        }
        self.overview.as_deref_mut().map_or(Ok(()), visit)
    }
}

pub fn write(
    out: &mut dyn Write,
    parts: &[Document],
    format: Format,
    screen: Screen,
) -> io::Result<()> {
    match format {
        Format::Csv => return write_csv(out, parts),
        Format::Json => write!(out, r#"{{"cases": ["#)?,
        _ => {}
    }
    for (part, number) in parts.iter().zip(1..) {
        match format {
            Format::Json => write!(out, "{}", if number > 1 { "," } else { "\n" })?,
            Format::Text | Format::Markdown => people::head_case(out, number, format, screen)?,
            _ => {}
        }
        part.write(out, format, screen)?;
    }
    if format == Format::Json {
        writeln!(out, "]}}")?;
    }
    Ok(())
}

/// One table, with `case` before the columns of all parts. Their cells are already safe.
fn write_csv(out: &mut dyn Write, parts: &[Document]) -> io::Result<()> {
    let text_of = |part: &Document| {
        let mut text = Vec::new();
        part.write(&mut text, Format::Csv, Screen::default()).map(|()| text)
    };
    // A heading may stand twice in one part, and then names two columns.
    let (mut columns, mut headings) = (HashMap::new(), vec!["case".to_owned()]);
    let (mut placings, mut has_semicolon) = (Vec::new(), false);
    for part in parts {
        let (text, mut repeats) = (text_of(part)?, HashMap::new());
        has_semicolon |= text.contains(&b';');
        let column = |heading: &str| {
            let repeat =
                *repeats.entry(heading.to_owned()).and_modify(|own| *own += 1).or_insert(0);
            *columns.entry((heading.to_owned(), repeat)).or_insert_with(|| {
                headings.push(heading.into());
                headings.len() - 1
            })
        };
        placings.push(
            ReaderBuilder::new().from_reader(&text[..]).headers()?.iter().map(column).collect_vec(),
        );
    }
    let quoting = if has_semicolon { QuoteStyle::NonNumeric } else { QuoteStyle::Necessary };
    let mut writer = WriterBuilder::new().quote_style(quoting).from_writer(out);
    writer.write_record(&headings).map_err(crate::csv::io_error)?;
    for ((part, placing), number) in parts.iter().zip(placings).zip(1u64..) {
        let (text, number, mut row) = (text_of(part)?, number.to_string(), StringRecord::new());
        let mut rows = ReaderBuilder::new().from_reader(&text[..]);
        while rows.read_record(&mut row)? {
            let mut cells = vec![""; headings.len()];
            cells[0] = &number;
            placing.iter().zip(&row).for_each(|(&column, cell)| cells[column] = cell);
            writer.write_record(cells).map_err(crate::csv::io_error)?;
        }
    }
    writer.flush()
}
