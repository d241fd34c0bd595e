//! Every case's reply to one question or one `report`.

use super::chart::{float, Chart, Kind, MOST_CELLS};
use super::table::{self, replies};
use super::{summary, Section};
use crate::bins::{likeliest, shared_stretches, Ordered, Stretch, MOST_BARS};
use crate::document::Document;
use crate::reply::{Place, Reply};
use crate::rows;
use crate::spread::{Spread, Sum};
use itertools::Itertools;
use prob_models::Key;
use serde_json::json;

/// More rivals than this are in the chart and the table alone.
const MOST_SUMMARIES: usize = 24;

pub fn section(document: &Document, report: usize, sum: Sum) -> Section {
    let (replies, names) = (replies(document, report), document.names());
    let (is_game, is_lone) = (document.cases[0].is_game(), replies.len() == 1);
    let summary = |(name, reply): (&&str, &&Reply)| {
        let (name, reading) =
            ((!is_lone).then_some(name), (!is_lone && !is_game).then_some(&reply.reading));
        json!({ "name": name, "reading": reading, "figures": summary::figures(reply) })
    };
    let summaries =
        names.iter().zip(&replies).take(if document.sweep.is_some() { 0 } else { MOST_SUMMARIES });
    let title = match &document.sweep {
        _ if is_game => rows::readings(&replies),
        Some(_) => document.subject.clone().unwrap_or("The whole distributions".into()),
        None if is_lone => replies[0].reading.clone(),
        None => String::new(),
    };
    let charted = replies.iter().map(|reply| table::charted(reply)).collect_vec();
    let chart = distributions(&charted, sum)
        .or_else(|| listed(&charted))
        .or_else(|| chances(&charted, &names));
    let chart = chart.map(|mut chart| {
        if chart.series.len() == names.len() {
            chart
                .series
                .iter_mut()
                .zip(&names)
                .for_each(|(series, name)| series.0 = name.to_string());
        }
        if let Some([axis]) = document
            .sweep
            .as_ref()
            .map(|sweep| &sweep.axes[..])
            .filter(|_| chart.series.len() > super::chart::MOST_LINES)
        {
            chart
                .series
                .iter_mut()
                .zip(axis.names())
                .for_each(|(series, name)| series.0 = name.into());
            chart.series_name = axis.name.clone();
        }
        let step = chart.series.len().div_ceil(MOST_CELLS);
        Chart { series: chart.series.into_iter().step_by(step).collect(), ..chart }
    });
    Section {
        title,
        summaries: summaries.map(summary).collect(),
        charts: Vec::from_iter(chart),
        table: table::of_report(document, report, sum),
        remarks: Vec::new(),
    }
}

/// Which of a lone reply's bars lie wholly inside what was asked about, if that is some of them.
fn marked(reply: &Reply) -> Option<Vec<bool>> {
    let (asked, ordered) = (reply.marked?, Ordered::of(&reply.answer)?);
    let stretches = shared_stretches(&[ordered], MOST_BARS).into_iter();
    let is_inside = |own: Stretch| Some(asked.contains(own.first?) && asked.contains(own.last?));
    Some(stretches.filter_map(is_inside).collect())
}

fn distributions(replies: &[&Reply], sum: Sum) -> Option<Chart> {
    let Spread { labels, places, columns, is_binned, .. } = Spread::of(replies, sum, MOST_BARS)?;
    // The lumps at the open ends are too small to see.
    let mut kept = places.iter().positions(Option::is_some).collect_vec();
    if kept.len() > MOST_CELLS {
        let largest = |row: &usize| columns.iter().filter_map(|own| own[*row]).fold(0.0, f64::max);
        kept = kept
            .into_iter()
            .k_largest_by(MOST_CELLS, |a, b| largest(a).total_cmp(&largest(b)))
            .sorted()
            .collect();
    }
    let is_lone = replies.len() == 1;
    Some(Chart {
        kind: if is_lone { Kind::Bars } else { Kind::Lines },
        label_name: replies[0].heading.clone(),
        value_name: match sum {
            Sum::AtLeast => "chance of that or more",
            Sum::AtMost => "chance of that or less",
            Sum::Exactly if is_binned => "chance of each range",
            Sum::Exactly => "chance",
        }
        .into(),
        is_chance: true,
        labels: kept.iter().map(|&row| labels[row].clone()).collect(),
        positions: kept.iter().map(|&row| places[row]).collect(),
        marked: marked(replies[0]).filter(|_| is_lone),
        series: columns
            .iter()
            .map(|own| (String::new(), kept.iter().map(|&row| own[row]).collect()))
            .collect(),
        ..Chart::default()
    })
}

/// The likeliest labels, or the means of a list.
fn listed(replies: &[&Reply]) -> Option<Chart> {
    let first = replies[0].listed().next()?;
    let row = |row: rows::Row| (row.label, row.figures.iter().map(float).collect_vec());
    let mut rows = rows::listed(replies).map(row).collect_vec();
    if let ([reply], Place::Row(_)) = (replies, first) {
        rows.iter_mut().enumerate().for_each(|(number, row)| row.0 = reply.caption(number));
    }
    let largest = |row: usize| rows[row].1.iter().flatten().copied().fold(0.0, f64::max);
    let kept = match first.is_chance() {
        true => likeliest(rows.len(), &largest),
        false => (0..rows.len()).step_by(rows.len().div_ceil(MOST_CELLS)).collect(),
    };
    let measure = replies[0].measure(first);
    Some(Chart {
        kind: match (first.is_chance(), replies) {
            (true, _) => Kind::Rows,
            (false, [_]) => Kind::Bars,
            (false, _) => Kind::Lines,
        },
        label_name: if first.is_chance() { replies[0].heading.clone() } else { "position".into() },
        value_name: match kept.len() < rows.len() {
            true => format!("{measure}, for {} of {}", kept.len(), rows.len()),
            false => measure.into(),
        },
        is_chance: first.is_chance(),
        labels: kept.iter().map(|&row| rows[row].0.clone()).collect(),
        series: (0..replies.len())
            .map(|own| (String::new(), kept.iter().map(|&row| rows[row].1[own]).collect()))
            .collect(),
        ..Chart::default()
    })
}

/// A bar for each rival's probability.
fn chances(replies: &[&Reply], names: &[&str]) -> Option<Chart> {
    let chance = |reply: &&Reply| {
        reply
            .answer
            .get(Key::Probability)
            .map(|_| Some(reply.figure(Place::Line(Key::Probability)).float()))
    };
    let chances =
        replies.iter().map(chance).collect::<Option<Vec<_>>>().filter(|all| all.len() > 1)?;
    Some(Chart {
        kind: Kind::Rows,
        value_name: "chance".into(),
        is_chance: true,
        labels: names.iter().map(ToString::to_string).collect(),
        series: vec![(String::new(), chances)],
        ..Chart::default()
    })
}
