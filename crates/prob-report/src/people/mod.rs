//! The document for people, as text or as Markdown.

mod page;
mod reply;
mod side_by_side;
mod strategy;
mod sweep;
mod table;
mod wrapping;

pub use page::Screen;
pub use reply::summary;
pub use side_by_side::cost;
#[cfg(feature = "view")]
pub use {reply::PERCENTILES, strategy::grid as strategy_grid};

use crate::document::{Document, Format};
use crate::rows;
use page::Page;
use std::io::{Result, Write};

pub fn write(
    out: &mut dyn Write,
    document: &Document,
    format: Format,
    screen: Screen,
) -> Result<()> {
    let page = &mut Page {
        out,
        is_markdown: format == Format::Markdown,
        screen,
        percent: document.percent,
    };
    let (first, names) = (&document.cases[0], document.names());
    let reading = document.first_reading().filter(|_| document.sweep.is_some());
    page.titles(&Vec::from_iter(document.title.iter().cloned().chain(reading)))?;
    if let Some(caveat) = document.caveat() {
        writeln!(page.out, "{caveat}\n")?;
    }
    if let Some(swept) = document.sweep_in_rows() {
        return sweep::write(page, swept, &document.cases);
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
        if first.is_game() {
            page.titles(&[rows::readings(replies)])?;
        } else if document.sweep.is_none() {
            page.titles(&named.collect::<Vec<_>>())?;
        }
        side_by_side::write(page, &names, replies, document.sum)?;
    }
    first.advice.as_ref().map_or(Ok(()), |advice| strategy::write(page, advice, &first.replies[0]))
}

/// What stands before the part for a case of the input, which counts from 1.
pub fn head_case(out: &mut dyn Write, number: u64, format: Format, screen: Screen) -> Result<()> {
    let page = &mut Page { out, is_markdown: format == Format::Markdown, screen, percent: None };
    if number > 1 {
        page.gap()?;
    }
    page.titles(&[format!("Case {number}")])
}
