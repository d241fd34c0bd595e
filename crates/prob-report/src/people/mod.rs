//! The document for people, as text or as Markdown.

mod page;
mod reply;
mod side_by_side;
mod strategy;
mod table;

pub use page::Screen;
pub use reply::summary;
pub use side_by_side::cost;

use crate::document::{Document, Format};
use crate::figure::Figure;
use crate::rows::{self, cells};
use crate::words::shortened;
use page::{left, right, Page};
use std::io::{Result, Write};

/// Of a sweep's columns.
const HEADING_WIDTH: usize = 40;

pub fn write(
    out: &mut dyn Write,
    document: &Document,
    format: Format,
    screen: Screen,
) -> Result<()> {
    let page = &mut Page { out, is_markdown: format == Format::Markdown, screen };
    let (first, names) = (&document.cases[0], document.names());
    if let Some(sweep) = document.sweep_in_rows() {
        let mut columns = vec![right(&sweep.parameter)];
        columns
            .extend(sweep.columns.iter().map(|own| left(shortened(&own.heading, HEADING_WIDTH))));
        let row = |(value, row): (i64, Vec<_>)| cells(value.to_string(), &row, Figure::for_people);
        return page.grid(columns, sweep.rows(&document.cases).map(row).collect());
    }
    if let Some(caveat) = document.caveat() {
        writeln!(page.out, "{caveat}\n")?;
    }
    for (number, replies) in document.endless().iter().chain(&document.reports()).enumerate() {
        if number > 0 {
            page.gap()?;
        }
        if let ([alone], None) = (&replies[..], &document.sweep) {
            reply::write(page, alone)?;
            continue;
        }
        let named = names.iter().zip(replies).map(|(name, own)| format!("{name}: {}", own.reading));
        let titles = if first.is_game() { vec![rows::readings(replies)] } else { named.collect() };
        page.titles(&titles)?;
        side_by_side::write(page, &names, replies, document.at_least)?;
    }
    first.advice.as_ref().map_or(Ok(()), |advice| strategy::write(page, advice))
}

/// What stands before the part for a case of the input, which counts from 1.
pub fn head_case(out: &mut dyn Write, number: u64, format: Format, screen: Screen) -> Result<()> {
    let page = &mut Page { out, is_markdown: format == Format::Markdown, screen };
    if number > 1 {
        page.gap()?;
    }
    page.titles(&[format!("Case {number}")])
}
