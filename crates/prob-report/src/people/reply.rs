//! One reply: the question read back, the summary, and the table.

use super::page::{left, right, Page};
use super::table;
use crate::bins::{likeliest, MOST_ROWS};
use crate::digits::{texts, Digits, Percent};
use crate::figure::{rounded, Figure, INFINITE_IN_WORDS};
use crate::notation::{
    decimal, decimal_as, deviation, one_in, percent, short_fraction, size, FULL, SHORT_FRACTION,
};
use crate::reply::{Place, Reply};
use itertools::Itertools;
use prob_models::{Key, Wanted};
use prob_rules::Estimate;
use std::io::Result;

pub const PERCENTILES: [u32; 4] = [50, 90, 95, 99];
pub const DEVIATION: &str = "std dev";

pub fn write(page: &mut Page, reply: &Reply) -> Result<()> {
    page.title(&reply.reading)?;
    if reply.is_estimate() {
        return write_estimates(page, reply);
    }
    let lines = summary(reply, reply.wanted, page.percent);
    if !lines.is_empty() {
        page.gap()?;
    }
    let width = lines.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
    for (name, text) in lines {
        match page.is_markdown {
            true => writeln!(page.out, "- {name}: {text}")?,
            false => writeln!(page.out, "{name:width$}  {text}")?,
        }
    }
    if let Some(table) = reply.table().filter(|table| !table.chances.is_empty()) {
        table::write(page, reply, table)?;
    }
    match &reply.answer.means {
        Some(means) if !means.is_empty() => write_means(page, reply, means.len()),
        _ => Ok(()),
    }
}

fn write_means(page: &mut Page, reply: &Reply, items: usize) -> Result<()> {
    let count = if reply.is_brief() { items.min(MOST_ROWS) } else { items };
    let mean = |item: usize| with_asides(Key::Mean, reply.figure(Place::Item(item)));
    let figures = || (0..count).map(|item| Some(reply.figure(Place::Item(item)))).collect_vec();
    let (column, means) = match page.percent {
        Some(_) => (right("mean"), texts(&figures(), false, page.percent)),
        None => (left("mean"), (0..count).map(mean).collect()),
    };
    let rows =
        means.into_iter().enumerate().map(|(item, mean)| vec![item.to_string(), mean]).collect();
    page.gap()?;
    page.grid(vec![right("position"), column], rows)?;
    page.rest(items - count, "")
}

fn write_estimates(page: &mut Page, reply: &Reply) -> Result<()> {
    let chances = reply.lines().chain(reply.listed()).filter(|place| place.is_chance());
    let digits = Digits::of(chances.map(|place| reply.figure(place).float()), true, page.percent);
    let written = |place: Place, own: Estimate| match digits {
        Digits::Percent(_) if place.is_chance() => {
            [own.value, own.low, own.high].map(|end| digits.float(end))
        }
        _ => rounded(own),
    };
    let row = |place: Place| match reply.figure(place).estimate.map(|own| written(place, own)) {
        Some([value, low, high]) => {
            vec![reply.label(place), format!("≈ {value}"), format!("{low} to {high}")]
        }
        None => vec![reply.label(place), INFINITE_IN_WORDS.into(), String::new()],
    };
    let listed = reply.listed().collect_vec();
    let kept =
        likeliest(listed.len(), &|row| reply.table().map_or(0.0, |own| own.chances.float(row)));
    let rows = reply.lines().chain(kept.iter().map(|&row| listed[row])).map(row).collect();
    page.gap()?;
    page.grid(["", "estimate", "95% interval"].map(left).into(), rows)?;
    page.rest(listed.len() - kept.len(), "")
}

/// The standard deviation, which has no exact form, if the summary has a variance.
pub fn deviation_text(reply: &Reply) -> Option<String> {
    let (_, variance) = reply.answer.summary.iter().find(|(key, _)| *key == Key::Variance)?;
    Some(variance.as_ref().map_or(INFINITE_IN_WORDS.into(), |own| decimal(&deviation(own), FULL)))
}

/// Each line's name and text, in the `wanted` numbers.
pub fn summary(
    reply: &Reply,
    wanted: Wanted,
    percent: Option<Percent>,
) -> Vec<(&'static str, String)> {
    let mut lines = Vec::new();
    for &(key, _) in &reply.answer.summary {
        let figure = Figure { wanted, ..reply.figure(Place::Line(key)) };
        let is_in_percent = percent.is_some() && key.is_chance() && key != Key::Tail;
        let text = match Digits::of([figure.float()], true, percent) {
            digits if is_in_percent => digits.text(Some(&figure)),
            _ => with_asides(key, figure),
        };
        lines.push((key.name(), text));
        if key == Key::Variance {
            lines.extend(deviation_text(reply).map(|text| (DEVIATION, text)));
        }
    }
    if reply.is_estimate() {
        return lines;
    }
    let point = |percent| Some(format!("{percent}% ≤ {}", reply.answer.percentile(percent)?));
    if let Some(points) = PERCENTILES.into_iter().map(point).collect::<Option<Vec<_>>>() {
        lines.push(("percentiles", points.join(", ")));
    }
    lines
}

/// The figure, with its other forms in brackets.
fn with_asides(key: Key, figure: Figure) -> String {
    let (Some(value), None) = (&figure.value, figure.estimate) else { return figure.for_people() };
    let (mut text, mut asides) = (decimal_as(figure.wanted, value, FULL), Vec::new());
    if key == Key::Tail {
        asides.push("left out of this table".into());
    } else if key == Key::Probability && value.fraction().is_none() && size(value).is_zero() {
        asides.push("or below 1e-300".into());
    } else if key.is_chance() {
        asides.push(percent(value));
        asides.extend(one_in(value).map(|odds| format!("1 in {odds}")));
    }
    let exact = match figure.wanted {
        Wanted::Residues(prime) => figure.residue.map(|residue| format!("{residue} mod {prime}")),
        Wanted::Fractions => value.fraction().map(ToString::to_string),
        _ => short_fraction(value, SHORT_FRACTION).filter(|_| key != Key::Tail),
    };
    asides.extend(exact.filter(|exact| *exact != text));
    if !asides.is_empty() {
        text += &format!("  ({})", asides.join(", "));
    }
    text
}
