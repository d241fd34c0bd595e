//! Several cases' replies to one question, with a column for each.

use super::page::{left, right, Column, Page};
use super::reply::{deviation_text, DEVIATION, PERCENTILES};
use crate::bins::{likeliest, MOST_ROWS};
use crate::digits::{texts, Digits, Percent};
use crate::document::Format;
use crate::figure::Figure;
use crate::notation::{decimals, deviation, percent, size};
use crate::reply::Reply;
use crate::rows::{self, Row};
use crate::spread::{Spread, Sum};
use crate::words::shortened;
use itertools::Itertools;
use prob_core::budget::Cost;
use prob_models::Key;
use std::io::Result;

const NAME_WIDTH: usize = 30;

/// What setting them side by side takes, beyond the printing of each.
pub fn cost(replies: &[&Reply], format: Format) -> Cost {
    const CELL_NANOSECONDS: f64 = 200.0;
    const TOTAL_BYTES: f64 = 48.0;
    const CELL_BYTES: f64 = 64.0;
    const BYTES_A_BIT: f64 = 0.6;
    let rows = replies.iter().map(|reply| reply.listed().count()).sum::<usize>() as f64;
    // Whole totals that overlap share their rows.
    let ends = rows::distributions(replies)
        .into_iter()
        .flatten()
        .flat_map(|own| [own.totals[0], own.totals[own.totals.len() - 1]]);
    let span =
        ends.minmax().into_option().map_or(rows, |(least, most)| most.abs_diff(least) as f64 + 1.0);
    let cells = rows.min(span) * replies.len() as f64;
    let digits = replies.iter().map(|reply| reply.bits()).sum::<f64>() * BYTES_A_BIT
        + rows * f64::from(decimals(replies[0].wanted).unwrap_or(0));
    let holds_every_cell = format.is_for_people() && !replies[0].is_brief();
    let grid = if holds_every_cell { cells * CELL_BYTES + digits } else { 0.0 };
    Cost { nanoseconds: cells * CELL_NANOSECONDS, bytes: rows * TOTAL_BYTES + grid }
}

pub fn write(page: &mut Page, names: &[&str], replies: &[&Reply], sum: Sum) -> Result<()> {
    let columns = |first: Column| {
        let names = names.iter().map(|name| right(shortened(name, NAME_WIDTH)));
        [first].into_iter().chain(names).collect()
    };
    let is_list = replies[0].answer.means.is_some();
    let spread = replies[0].is_brief().then(|| Spread::of(replies, sum, MOST_ROWS)).flatten();
    let (table, left_out) = match spread {
        Some(spread) => (percents(&spread, page.percent), spread.left_out),
        None => listing(replies, is_list, page.percent),
    };
    let summary = summaries(replies, page.percent);
    let has_both = !summary.is_empty() && !table.is_empty();
    if !summary.is_empty() {
        page.wide_grid(columns(left("")), summary)?;
    }
    if has_both {
        page.gap()?;
    }
    if !table.is_empty() {
        page.wide_grid(
            columns(right(if is_list { "position" } else { &replies[0].heading })),
            table,
        )?;
    }
    page.rest(left_out, "")
}

/// The rows of their tables or lists, and how many more there are.
fn listing(
    replies: &[&Reply],
    is_list: bool,
    percent: Option<Percent>,
) -> (Vec<Vec<String>>, usize) {
    let rows = rows::listed(replies).collect_vec();
    let floats = |row: usize| rows[row].figures.iter().flatten().map(Figure::float);
    let size = |row: usize| if is_list { 0.0 } else { floats(row).fold(0.0, f64::max) };
    let kept = match replies[0].is_brief() {
        true => likeliest(rows.len(), &size),
        false => (0..rows.len()).collect(),
    };
    let digits = Digits::of(kept.iter().flat_map(|&row| floats(row)), !is_list, percent);
    let line = |&row: &usize| {
        let cells = rows[row].figures.iter().map(|figure| digits.text(figure.as_ref()));
        [rows[row].label.clone()].into_iter().chain(cells).collect()
    };
    (kept.iter().map(line).collect(), rows.len() - kept.len())
}

fn summaries(replies: &[&Reply], wish: Option<Percent>) -> Vec<Vec<String>> {
    let lines = rows::summaries(replies).into_iter().filter(|row| row.label != Key::Tail.name());
    let line = |Row { label, figures, .. }: Row| {
        let mut keys = replies.iter().flat_map(|reply| &reply.answer.summary).map(|(key, _)| key);
        let is_chance = keys.any(|key| key.name() == label && key.is_chance());
        [vec![label], texts(&figures, is_chance, wish)].concat()
    };
    let mut rows = lines.map(line).collect_vec();
    let mut add_row = |name: &str, cell: &dyn Fn(&Reply) -> Option<String>| {
        let cells = replies.iter().map(|reply| cell(reply)).collect_vec();
        if cells.iter().any(Option::is_some) {
            let cells = cells.into_iter().map(Option::unwrap_or_default);
            rows.push([name.to_owned()].into_iter().chain(cells).collect());
        }
    };
    // These would pass for true values.
    if !replies[0].is_estimate() {
        let probability = |reply: &Reply| reply.answer.get(Key::Probability).map(percent);
        add_row("percent", &|reply| probability(reply).filter(|_| wish.is_none()));
        let root =
            |reply: &Reply| Some(size(&deviation(reply.answer.get(Key::Variance)?)).narrow());
        let digits = Digits::of(replies.iter().filter_map(|reply| root(reply)), false, wish);
        add_row(DEVIATION, &|reply| match root(reply)
            .filter(|own| wish.is_some() && own.is_finite())
        {
            Some(root) => Some(digits.float(root)),
            None => deviation_text(reply),
        });
        for share in PERCENTILES {
            let point = |reply: &Reply| Some(reply.answer.percentile(share)?.to_string());
            add_row(&format!("{share}% ≤"), &point);
        }
    }
    rows
}

fn percents(spread: &Spread, wish: Option<Percent>) -> Vec<Vec<String>> {
    let digits = Digits::of(spread.columns.iter().flatten().flatten().copied(), true, wish);
    let text = |chance: f64| digits.percent(&chance.into());
    let row = |(row, label): (usize, &String)| {
        let cells = spread.columns.iter().map(|column| column[row].map(text).unwrap_or_default());
        [label.clone()].into_iter().chain(cells).collect()
    };
    spread.labels.iter().enumerate().map(row).collect()
}
