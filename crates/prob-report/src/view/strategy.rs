//! Best play: a table for each choice, and a map where two numbers decide it.

use super::chart::{Chart, Kind, MOST_CELLS, MOST_LINES};
use super::table::Table;
use super::Section;
use crate::digits::Digits;
use crate::people::strategy_grid;
use crate::strategy::Advice;
use itertools::Itertools;
use prob_core::Real;
use prob_rules::{Coverage, Digest};
use std::collections::HashMap;

/// A condition can be a long list of values.
const WRAPPED_ROWS: usize = 1000;

pub fn sections(advice: &Advice) -> Vec<Section> {
    let Ok((digests, coverage)) = advice.folded() else { return Vec::new() };
    let section = |digest: &Digest| {
        let (headings, rows) = strategy_grid(digest, Digits::Own);
        Section {
            title: format!("Best play at line {}: {}", digest.line, digest.text),
            charts: Vec::from_iter(map(advice, digest)),
            table: Some(Table {
                first_rows: WRAPPED_ROWS,
                ..Table::new(headings, rows.len(), move |_, row| rows[row].clone())
            }),
            ..Section::default()
        }
    };
    let mut sections =
        digests.iter().filter(|digest| !digest.rows.is_empty()).map(section).collect_vec();
    let remarks = [
        (
            *coverage == Coverage::BestPlay,
            "The table has the states that best play leads to, and the CSV has all.",
        ),
        (advice.strategy.aims_at_counter(), "A worth is what is still to be counted."),
    ];
    if let Some(last) = sections.last_mut() {
        last.remarks.push(remarks.iter().filter(|own| own.0).map(|own| own.1).join(" "));
        last.remarks.retain(|remark| !remark.is_empty());
    }
    sections
}

/// There is none if the choice depends on more than the digest's two variables in some state.
fn map(advice: &Advice, digest: &Digest) -> Option<Chart> {
    let [across, up] = &digest.variables[..] else { return None };
    if advice.strategy.count() > MOST_CELLS * MOST_CELLS {
        return None;
    }
    let (mut options, mut cells) = (digest.options.clone(), HashMap::new());
    let mut made = Vec::new();
    for situation in advice.situations() {
        let situation = situation.ok()?;
        if situation.line != digest.line {
            continue;
        }
        let value =
            |name: &String| Some(situation.variables.iter().find(|own| own.0 == *name)?.1.clone());
        let choice = &situation.options[situation.choice].0;
        let number = made.iter().position(|own| own == choice).unwrap_or(made.len());
        made.extend((number == made.len()).then(|| choice.clone()));
        if *cells.entry([value(across)?, value(up)?]).or_insert(number) != number
            || made.len() > MOST_LINES
        {
            return None;
        }
    }
    // The options keep the program's order, and so their colours as a parameter changes.
    options.retain(|own| made.contains(own));
    let options = options.into_iter().chain(made.iter().cloned()).unique().collect_vec();
    let [columns, rows] = [0, 1].map(|axis| in_order(cells.keys().map(|key| &key[axis])));
    let (columns, rows) = (columns?, rows?);
    let series = rows.into_iter().map(|row| {
        let cell = |column: &String| {
            let choice = &made[*cells.get(&[column.clone(), row.clone()])?];
            Some(options.iter().position(|own| own == choice)? as f64)
        };
        let choices = columns.iter().map(cell).collect();
        (row, choices)
    });
    Some(Chart {
        kind: Kind::Choices,
        label_name: across.clone(),
        series_name: up.clone(),
        value_name: "best choice".into(),
        series: series.collect(),
        labels: columns,
        options,
        ..Chart::default()
    })
}

/// The distinct values by size, if they are numbers and not too many.
fn in_order<'a>(values: impl Iterator<Item = &'a String>) -> Option<Vec<String>> {
    let sized = values.unique().map(|own| Some((own.parse::<Real>().ok()?.to_f64(), own.clone())));
    let mut sized = sized.collect::<Option<Vec<_>>>().filter(|all| all.len() <= MOST_CELLS)?;
    sized.sort_by(|a, b| a.0.total_cmp(&b.0));
    Some(sized.into_iter().map(|own| own.1).collect())
}
