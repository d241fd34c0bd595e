//! The document for a screen that draws its own charts and scrolls its own tables: the page's.
//!
//! Every number is summed and worded here, so the page only lays things out. The JSON is typed in
//! `web/src/engine/protocol.ts`. A table may have millions of rows, so its text is made on demand.

mod chart;
mod report;
mod strategy;
mod summary;
mod sweep;
mod table;

use crate::document::Document;
use crate::spread::Sum;
use chart::Chart;
use prob_models::Key;
use serde_json::{json, Value};
use std::ops::Range;
use table::Table;

/// Over all reports and choices, in all `cases` of an input.
const MOST_SECTIONS: usize = 40;
/// Of one number, past which a screen would be slow to lay it out.
const LONGEST_TEXT: usize = 2000;

/// How a document is to be seen.
#[derive(Clone, Copy)]
pub struct Angle {
    /// Which chance a distribution shows.
    pub sum: Sum,
    /// Whether a sweep shows each value's whole distribution.
    pub is_spread: bool,
}

/// What a [`View`] keeps of a document, to give more rows of its tables.
#[derive(Default)]
pub struct View {
    /// Each with the number of the part that it is of.
    tables: Vec<(usize, Table)>,
}

#[derive(Default)]
struct Section {
    title: String,
    summaries: Vec<Value>,
    charts: Vec<Chart>,
    table: Option<Table>,
    remarks: Vec<String>,
}

fn fitted(text: String) -> String {
    match text.len() > LONGEST_TEXT {
        true => {
            format!("{} (the downloads have it whole)", crate::shortened(&text, LONGEST_TEXT / 10))
        }
        false => text,
    }
}

/// The object with one more field. `json!` would copy its value, which can be most of a view.
pub fn with(mut object: Value, name: &str, value: impl Into<Value>) -> Value {
    object[name] = value.into();
    object
}

fn parts(document: &Document) -> &[Document] {
    document.parts.as_deref().unwrap_or(std::slice::from_ref(document))
}

fn sections(document: &Document, Angle { sum, is_spread }: Angle) -> Vec<Section> {
    let first = &document.cases[0];
    let reports = 0..first.replies.len().min(MOST_SECTIONS + 1);
    let mut sections = Vec::new();
    if let Some(swept) = &document.sweep {
        let spread = reports.filter(|&own| is_spread && first.replies[own].is_distribution());
        sections.extend(spread.map(|own| report::section(document, own, sum)));
        sections.push(sweep::section(document, swept));
    } else {
        let never = document.endless().map(|_| first.replies.len());
        sections.extend(reports.chain(never).map(|own| report::section(document, own, sum)));
        sections.extend(first.advice.iter().flat_map(strategy::sections));
    }
    sections[0].remarks.extend(document.caveat());
    sections
}

impl View {
    /// With all that the screen shows at first.
    pub fn of(document: &Document, angle: Angle) -> (View, Value) {
        let (mut view, mut shown, parts) = (View::default(), Vec::new(), parts(document));
        let numbered =
            |(number, part)| sections(part, angle).into_iter().map(move |own| (number, own));
        for (number, mut section) in parts.iter().enumerate().flat_map(numbered) {
            if shown.len() == MOST_SECTIONS {
                let remarks =
                    vec!["There is more than fits a page. The downloads have all.".into()];
                shown.push(view.add(Section { remarks, ..Section::default() }, document, 0));
                break;
            }
            if parts.len() > 1 {
                section.title = format!("Case {}: {}", number + 1, section.title);
            }
            shown.push(view.add(section, document, number));
        }
        let is_sweep = parts.iter().any(|part| part.sweep.is_some());
        let has_totals = (angle.is_spread || !is_sweep) && parts.iter().any(Document::has_totals);
        // A sweep drops the totals that it does not show, but keeps their means.
        let mut replies = parts.iter().flat_map(|part| &part.cases[0].replies);
        let can_spread =
            is_sweep && (has_totals || replies.any(|own| own.answer.get(Key::Mean).is_some()));
        (view, with(json!({ "hasTotals": has_totals, "canSpread": can_spread }), "sections", shown))
    }

    /// Those of these rows that a table has. The `document` is the one that this is a view of.
    pub fn rows(&self, document: &Document, table: usize, rows: Range<usize>) -> Vec<Vec<String>> {
        let Some((part, table)) = self.tables.get(table) else { return Vec::new() };
        let rows = rows.start..rows.end.min(table.count);
        let cells =
            |row| (table.row)(&parts(document)[*part], row).into_iter().map(fitted).collect();
        rows.map(cells).collect()
    }

    fn add(&mut self, section: Section, document: &Document, part: usize) -> Value {
        let Section { title, summaries, charts, table, mut remarks } = section;
        let table = table.map(|table| {
            let (number, headings, count) =
                (self.tables.len(), table.headings.clone(), table.count);
            if table.is_cut {
                remarks
                    .push("The table has only the first columns. The downloads have all.".into());
            }
            let first_rows = table.first_rows;
            self.tables.push((part, table));
            let rows = self.rows(document, number, 0..first_rows);
            json!({ "number": number, "headings": headings, "count": count, "rows": rows })
        });
        let charts = Value::from_iter(charts.into_iter().map(Chart::into_json));
        let rest =
            json!({ "title": title, "summaries": summaries, "table": table, "remarks": remarks });
        with(rest, "charts", charts)
    }
}
