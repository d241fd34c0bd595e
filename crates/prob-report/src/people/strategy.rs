//! A strategy, with its like states folded into ranges.

use super::page::{left, Page};
use super::wrapping::{fitted_widths, packed, wrapped};
use crate::digits::Digits;
use crate::notation::decimal;
use crate::reply::Reply;
use crate::strategy::{is_tight, Advice};
use crate::words::{printable, shortened, width};
use itertools::Itertools;
use prob_rules::{Coverage, Digest};
use std::io::{Error, Result};

/// Of a choice that numbers decide, whose first rows show the pattern.
const MOST_ROWS: usize = 30;
/// Of a choice that lists decide, which have no pattern to go on with.
const MOST_LINES: usize = 2000;
const WIDTH: usize = 100;
/// More columns than this leave each too little room.
const MOST_COLUMNS: usize = 9;

/// Its headings and its rows.
type Grid = (Vec<String>, Vec<Vec<String>>);

/// The `aim` is the reply that the worths are of.
pub fn write(page: &mut Page, advice: &Advice, aim: &Reply) -> Result<()> {
    let (digests, coverage) = advice.folded().map_err(Error::other)?;
    for digest in digests.iter().filter(|digest| !digest.rows.is_empty()) {
        let worths = digest.rows.iter().flat_map(|row| row.worths.iter().flatten().flatten());
        let is_chance = aim.lines().next().is_some_and(|line| line.is_chance());
        let digits = Digits::of(worths.copied(), is_chance, page.percent);
        let grid = grid(digest, digits);
        page.gap()?;
        page.titles(&[format!("Line {}: {}", digest.line, shortened(&digest.text, 70))])?;
        let mut cells =
            digest.rows.iter().flat_map(|row| row.conditions.iter().chain([&row.choice]));
        let has_lists = cells.any(|cell| cell.starts_with('['));
        write_grid(page, grid, if has_lists { MOST_LINES } else { MOST_ROWS })?;
    }
    let mut remarks = Vec::new();
    if *coverage == Coverage::BestPlay {
        remarks.push("These are the states that best play leads to; --csv has all.");
    }
    if advice.strategy.aims_at_counter() {
        remarks.push("A worth is what is still to be counted.");
    }
    if !remarks.is_empty() {
        writeln!(page.out, "\n{}", remarks.join(" "))?;
    }
    Ok(())
}

pub fn grid(digest: &Digest, digits: Digits) -> Grid {
    let is_narrow = digest.variables.len() + 2 * digest.options.len() <= MOST_COLUMNS + 1;
    match is_tight(digest) && is_narrow {
        true => by_option(digest, digits),
        false => by_state(digest, digits),
    }
}

/// A cell that is too wide goes on in the next line, so that no value is cut.
fn write_grid(page: &mut Page, (headings, mut rows): Grid, most_rows: usize) -> Result<()> {
    rows.iter_mut().flatten().for_each(|cell| *cell = packed(cell));
    let shown = &rows[..rows.len().min(most_rows)];
    let widest = |column: usize| {
        let cells = shown.iter().map(|row| width(&printable(&row[column])));
        cells.max().unwrap_or(0).max(width(&printable(&headings[column])))
    };
    let mut widths = (0..headings.len()).map(widest).collect_vec();
    if !page.is_markdown {
        widths = fitted_widths(widths, WIDTH);
    }
    let lines_of = |row: &Vec<String>| {
        let cells =
            row.iter().zip(&widths).map(|(cell, &width)| wrapped(cell, width)).collect_vec();
        let line = |line: usize| {
            cells.iter().map(|own| own.get(line).cloned().unwrap_or_default()).collect_vec()
        };
        (0..cells.iter().map(Vec::len).max().unwrap_or(0)).map(line).collect_vec()
    };
    let mut lines = lines_of(&headings);
    let columns = lines.remove(0).into_iter().map(left).collect();
    // If they are too many, each row has an equal share of the lines.
    let (share, mut is_cut) = (MOST_LINES.div_ceil(shown.len()), false);
    let mut all = shown.iter().map(lines_of).collect_vec();
    if all.iter().map(Vec::len).sum::<usize>() > MOST_LINES {
        for own in all.iter_mut().filter(|own| own.len() > share + 1) {
            let is_filled = own[share].iter().map(|cell| if cell.is_empty() { "" } else { "…" });
            own[share] = is_filled.map(String::from).collect();
            own.truncate(share + 1);
            is_cut = true;
        }
    }
    lines.extend(all.into_iter().flatten());
    page.grid(columns, lines)?;
    match rows.len() - shown.len() {
        0 if is_cut => writeln!(page.out, "\nA … stands for more values; --csv lists every state"),
        0 => Ok(()),
        left_out => writeln!(page.out, "\n… and {left_out} more; --csv lists every state"),
    }
}

/// The conditions of a row, without those that it shares with the one above.
fn new_conditions(own: &[String], above: &[String]) -> Vec<String> {
    let shared = own.iter().zip(above).take_while(|(own, above)| own == above).count();
    [vec![String::new(); shared], own[shared..].to_vec()].concat()
}

fn by_state(Digest { variables, options, rows, .. }: &Digest, digits: Digits) -> Grid {
    let is_crowded = variables.len() + 1 + options.len() > MOST_COLUMNS;
    let mut headings = if is_crowded { vec!["if".into()] } else { variables.clone() };
    headings.push("choose".into());
    headings.extend(options.iter().map(|own| format!("worth of {own}")));
    let (mut above, mut lines): (&[String], _) = (&[], Vec::new());
    for row in rows {
        let mut cells = new_conditions(&row.conditions, above);
        if is_crowded {
            let named = variables.iter().zip(&row.conditions).filter(|(_, own)| *own != "any");
            cells = vec![named.map(|(name, own)| format!("{name}: {own}")).join("; ")];
        }
        cells.push(row.choice.clone());
        cells.extend(
            row.worths.iter().map(|own| own.map(|own| range(own, digits)).unwrap_or_default()),
        );
        lines.push(cells);
        above = &row.conditions;
    }
    (headings, lines)
}

/// Tighter: for each option, the last variable's values at which to take it, and its worth there.
fn by_option(Digest { variables, options, rows, .. }: &Digest, digits: Digits) -> Grid {
    let last = variables.len() - 1;
    let mut headings = variables[..last].to_vec();
    for option in options {
        headings.extend([format!("{option} if {}", variables[last]), "worth".into()]);
    }
    let (mut above, mut lines): (&[String], _) = (&[], Vec::new());
    for group in rows.chunk_by(|a, b| a.conditions[..last] == b.conditions[..last]) {
        let mut cells = new_conditions(&group[0].conditions[..last], above);
        above = &group[0].conditions;
        for (number, option) in options.iter().enumerate() {
            let own = || group.iter().filter(|row| row.choice == *option);
            let worths =
                own().filter_map(|row| row.worths[number]).flatten().minmax().into_option();
            cells.push(own().map(|row| &row.conditions[last]).join(", "));
            cells.push(worths.map(|ends| range(ends.into(), digits)).unwrap_or_default());
        }
        lines.push(cells);
    }
    (headings, lines)
}

/// One worth in full, or the ends of several in short.
fn range(ends: [f64; 2], digits: Digits) -> String {
    let written = |significant| match digits {
        Digits::Own => ends.map(|end| decimal(&end.into(), significant)),
        _ => ends.map(|end| digits.float(end)),
    };
    match [6, 4].map(written) {
        [[least, most], _] if least == most => least,
        [_, [least, most]] => format!("{least} to {most}"),
    }
}
