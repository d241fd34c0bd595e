//! Tables with every row. Each keeps only what it needs to write any one row from its document.

use super::chart::chance_text;
use crate::bins::{all_totals, Ordered};
use crate::document::Document;
use crate::figure::Figure;
use crate::notation::{decimal, percent, short_fraction, SHORT_FRACTION};
use crate::reply::{Place, Reply};
use crate::rows::{self, cells};
use crate::spread::{Spread, Sum};
use itertools::Itertools;
use prob_models::Wanted;

/// Besides those of the labels.
pub const MOST_COLUMNS: usize = 40;
const FIRST_ROWS: usize = 100;
const DIGITS: usize = 6;
/// Short fractions are shown unasked only if every row has one, which is looked into for so many.
const MOST_FRACTIONS: usize = 1000;

pub struct Table {
    pub headings: Vec<String>,
    pub count: usize,
    pub row: Box<Writer>,
    /// Whether columns are left out.
    pub is_cut: bool,
    /// How many rows come with the view. Only a table that comes whole may wrap its cells.
    pub first_rows: usize,
}

type Writer = dyn Fn(&Document, usize) -> Vec<String>;

impl Table {
    pub fn new(
        headings: Vec<String>,
        count: usize,
        row: impl Fn(&Document, usize) -> Vec<String> + 'static,
    ) -> Table {
        Table { headings, count, row: Box::new(row), is_cut: false, first_rows: FIRST_ROWS }
    }
}

/// Each case's. One past the last report is the chance of going on for ever.
pub fn replies(document: &Document, report: usize) -> Vec<&Reply> {
    document
        .cases
        .iter()
        .filter_map(|case| case.replies.get(report).or(case.never.as_ref()))
        .collect()
}

/// The distribution behind a probability, or else the reply itself.
pub fn charted(reply: &Reply) -> &Reply {
    reply.charted.as_deref().unwrap_or(reply)
}

/// A chance in floats is in percent.
pub fn figure_text(figure: &Figure, is_chance: bool) -> String {
    match figure.wanted == Wanted::Floats && figure.estimate.is_none() && is_chance {
        true => chance_text(figure.float()),
        false => figure.for_people(),
    }
}

pub fn of_report(document: &Document, report: usize, sum: Sum) -> Option<Table> {
    let all = replies(document, report);
    let replies = all.iter().take(MOST_COLUMNS).map(|reply| charted(reply)).collect_vec();
    let first = replies[0].listed().next()?;
    let heading = if first.is_chance() { &replies[0].heading } else { "position" };
    let names = document.names().into_iter().take(MOST_COLUMNS);
    let headings = [heading].into_iter().chain(names).map(String::from).collect_vec();
    let distributions = rows::distributions(&replies);
    let sums = (distributions.is_none() && sum != Sum::Exactly)
        .then(|| Spread::of(&replies, sum, usize::MAX));
    let table = match (&replies[..], distributions, sums.flatten()) {
        (_, _, Some(spread)) => of_spread(headings, spread),
        ([reply], ..) => of_one(heading, reply, report),
        (_, Some(distributions), _) => of_totals(headings, &distributions, report, sum),
        _ => of_labels(headings, &replies),
    };
    Some(Table { is_cut: all.len() > MOST_COLUMNS, ..table })
}

fn of_one(heading: &str, reply: &Reply, report: usize) -> Table {
    let (count, is_list) = (reply.listed().count(), reply.table().is_none());
    let place = move |row| if is_list { Place::Item(row) } else { Place::Row(row) };
    let fraction = |figure: &Figure| short_fraction(figure.value.as_ref()?, SHORT_FRACTION);
    let has_fractions = reply.is_brief()
        && count <= MOST_FRACTIONS
        && reply.listed().all(|own| fraction(&reply.figure(own)).is_some());
    let running = Ordered::of(&reply.answer).map(|ordered| ordered.running());
    let has_sums = running.is_some() && !reply.is_estimate();
    let columns = [
        (heading, true),
        ("percent", !is_list),
        ("at least", has_sums),
        ("at most", has_sums),
        (if is_list { "mean" } else { "chance" }, !has_fractions || is_list),
        ("fraction", has_fractions),
    ];
    let are_shown = columns.map(|(_, is_shown)| is_shown);
    let headings = columns.iter().filter(|own| own.1).map(|own| own.0.into()).collect();
    Table::new(headings, count, move |document, row| {
        let reply = charted(replies(document, report)[0]);
        let (figure, sums) =
            (reply.figure(place(row)), running.as_ref().map(|all| all[row]).unwrap_or_default());
        let in_full = match &figure.value {
            Some(value) if reply.is_brief() && !reply.is_estimate() && !is_list => {
                decimal(value, DIGITS)
            }
            _ => figure.for_people(),
        };
        let cells = [
            if is_list { row.to_string() } else { reply.caption(row) },
            figure.value.as_ref().map(percent).unwrap_or_default(),
            chance_text(sums.at_least),
            chance_text(sums.at_most),
            in_full,
            fraction(&figure).unwrap_or_default(),
        ];
        cells
            .into_iter()
            .zip(are_shown)
            .filter_map(|(cell, is_shown)| is_shown.then_some(cell))
            .collect()
    })
}

/// A column for each distribution of a whole number.
fn of_totals(headings: Vec<String>, distributions: &[Ordered], report: usize, sum: Sum) -> Table {
    let totals = all_totals(distributions);
    let running =
        distributions
            .iter()
            .map(|own| if sum == Sum::Exactly { Vec::new() } else { own.running() });
    let running = running.collect_vec();
    Table::new(headings, totals.len(), move |document, row| {
        let total = totals[row];
        let cell = |(running, reply): (&Vec<crate::bins::Running>, &Reply)| {
            let reply = charted(reply);
            let own = Ordered::of(&reply.answer).filter(|own| !own.leaves_out(total))?;
            let (found, rows_up_to) =
                (own.totals.binary_search(&total), own.totals.partition_point(|&own| own <= total));
            Some(match (sum, found) {
                (Sum::Exactly, Ok(row)) => figure_text(&reply.figure(Place::Row(row)), true),
                (Sum::Exactly, Err(_)) => return None,
                (Sum::AtLeast, Ok(row) | Err(row)) => chance_text(running.get(row)?.at_least),
                (Sum::AtMost, _) => chance_text(running[rows_up_to.checked_sub(1)?].at_most),
            })
        };
        let sign = match sum {
            Sum::Exactly => "",
            Sum::AtLeast => "≥ ",
            Sum::AtMost => "≤ ",
        };
        let cells =
            running.iter().zip(replies(document, report)).map(cell).map(Option::unwrap_or_default);
        [format!("{sign}{total}")].into_iter().chain(cells).collect()
    })
}

/// The running sums of numbers that are not all whole.
fn of_spread(mut headings: Vec<String>, Spread { labels, columns, .. }: Spread) -> Table {
    if let [_, only] = &mut headings[..] {
        *only = "chance".into();
    }
    Table::new(headings, labels.len(), move |_, row| {
        let cells = columns.iter().map(|own| own[row].map(chance_text).unwrap_or_default());
        [labels[row].clone()].into_iter().chain(cells).collect()
    })
}

fn of_labels(headings: Vec<String>, replies: &[&Reply]) -> Table {
    let rows = rows::listed(replies).collect_vec();
    let text: fn(&Figure) -> String = match replies[0].table() {
        Some(_) => |figure| figure_text(figure, true),
        None => Figure::for_people,
    };
    Table::new(headings, rows.len(), move |_, row| {
        cells(rows[row].label.clone(), &rows[row].figures, text)
    })
}
