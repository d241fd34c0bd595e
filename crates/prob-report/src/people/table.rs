//! A table for people, with its bars. It may have millions of rows, so no cell is kept: one pass
//! measures the columns, and a second writes them.

use super::page::{left, right, Column, Page, Screen, Style};
use crate::bins::{likeliest, Ordered, MOST_ROWS};
use crate::digits::Digits;
use crate::notation::{decimal_as, one_in, short_fraction, size, FULL, SHORT_FRACTION};
use crate::reply::{Place, Reply};
use crate::words::{shortened, width};
use prob_models::{Table, Value, Wanted};
use std::io::Result;

const LABEL_WIDTH: usize = 40;
/// Beside the running sums there is less room for digits and for fractions.
const CRAMPED_DIGITS: usize = 6;
const CRAMPED_FRACTION: usize = 13;
/// The column of short fractions, which is shown only if every line has one.
const FRACTION: usize = 5;

pub fn write(page: &mut Page, reply: &Reply, table: &Table) -> Result<()> {
    let (ordered, all) = (Ordered::of(&reply.answer), table.chances.len());
    // In brief, a distribution is shown in bins, and another table by its likeliest rows.
    let (mut bins, mut kept) = (None, None);
    let (count, running) = match &ordered {
        Some(ordered) if reply.is_brief() => {
            let bins = bins.insert(ordered.bins(MOST_ROWS));
            (bins.len(), ordered.running_over(bins))
        }
        Some(ordered) => (all, ordered.running()),
        None if reply.is_brief() => {
            (kept.insert(likeliest(all, &|row| table.chances.float(row))).len(), Vec::new())
        }
        None => (all, Vec::new()),
    };
    let (labels, digits, fraction_width) = match ordered {
        Some(_) => (right(&reply.heading), CRAMPED_DIGITS, CRAMPED_FRACTION),
        None => (left(&reply.heading), FULL, SHORT_FRACTION),
    };
    let has_residues = matches!(reply.wanted, Wanted::Residues(_));
    let mut columns = vec![labels, left("chance"), right("percent"), right("1 in")];
    columns.extend([right("residue"), left("fraction"), right("at least"), right("at most")]);
    let chances: Box<dyn Iterator<Item = f64>> = match &bins {
        Some(bins) => Box::new(bins.iter().map(|bin| size(&bin.chance).narrow())),
        None => Box::new((0..all).map(|row| table.chances.float(row))),
    };
    let [chance_digits, sum_digits] =
        [chances, Box::new([1.0].into_iter())].map(|own| Digits::of(own, true, page.percent));
    let line = |page: &Page, index: usize| {
        let row = kept.as_ref().map_or(index, |kept| kept[index]);
        let (label, chance) = match &bins {
            Some(bins) => (bins[index].totals.label(), bins[index].chance.clone()),
            None => (shortened(&reply.caption(row), LABEL_WIDTH), table.chances.get(row)),
        };
        let residue = has_residues.then(|| reply.figure(Place::Row(row)).residue).flatten();
        let cells = [
            Some(page.shown(&label)),
            page.percent.is_none().then(|| decimal_as(reply.wanted, &chance, digits)),
            Some(chance_digits.percent(&chance)),
            one_in(&chance),
            residue.map(|residue| residue.to_string()),
            (!has_residues).then(|| short_fraction(&chance, fraction_width)).flatten(),
            running.get(index).map(|sums| sum_digits.percent(&sums.at_least.into())),
            running.get(index).map(|sums| sum_digits.percent(&sums.at_most.into())),
        ];
        (cells.map(Option::unwrap_or_default), chance)
    };

    let (mut largest, mut are_fractions_short) = (f64::MIN_POSITIVE, true);
    for index in 0..count {
        let (cells, chance) = line(page, index);
        largest = largest.max(size(&chance).narrow());
        are_fractions_short &= !cells[FRACTION].is_empty();
        for (column, cell) in columns.iter_mut().zip(&cells) {
            column.width = column.width.max(width(cell));
        }
    }
    let mut is_shown: Vec<bool> = columns.iter().map(|column| column.width > 0).collect();
    is_shown[FRACTION] = are_fractions_short;
    let mut columns = only(&is_shown, columns);
    let used: usize = columns.iter().map(|own| own.width.max(width(&own.heading)) + 2).sum();
    let bar_width = page.screen.width.saturating_sub(used).clamp(10, 30);
    columns.extend((!page.is_markdown).then(|| Column { width: bar_width, ..left("") }));
    // These come last, where their width does no harm.
    let has_long_fractions = reply.wanted == Wanted::Fractions
        && !are_fractions_short
        && table.chances.get(0).fraction().is_some();
    columns.extend(has_long_fractions.then(|| left("fraction")));

    page.gap()?;
    page.headings(&mut columns)?;
    for index in 0..count {
        let (cells, chance) = line(page, index);
        let mut cells = only(&is_shown, cells.into());
        cells.extend((!page.is_markdown).then(|| bar(&chance, largest, bar_width, page.screen)));
        cells.extend(chance.fraction().filter(|_| has_long_fractions).map(ToString::to_string));
        page.row(&columns, &cells)?;
    }
    page.rest(if bins.is_none() { all - count } else { 0 }, ", none likelier than these")
}

fn only<T>(is_shown: &[bool], all: Vec<T>) -> Vec<T> {
    all.into_iter().zip(is_shown).filter(|(_, is_shown)| **is_shown).map(|(own, _)| own).collect()
}

/// The `largest` chance fills the `width`.
fn bar(chance: &Value, largest: f64, width: usize, screen: Screen) -> String {
    const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let eighths = (size(chance).narrow() / largest * (8 * width) as f64 + 1e-9).round() as usize;
    let bar = "█".repeat(eighths / 8) + EIGHTHS[eighths % 8];
    let bar = if eighths > 0 { screen.styled(Style::Cyan, bar) } else { bar };
    // Escape codes would be counted in its width, so it is padded here.
    bar + &" ".repeat(width.saturating_sub(eighths.div_ceil(8)))
}
