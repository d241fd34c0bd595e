//! A sweep: a chart for each of its figures, and one table of them all.

use super::chart::{float, Chart, Kind, MOST_CELLS, MOST_LINES};
use super::table::{figure_text, replies, Table, MOST_COLUMNS};
use super::Section;
use crate::axis::Axis;
use crate::bins::MOST_ROWS;
use crate::document::Document;
use crate::reply::Place;
use crate::rows;
use crate::sweep::Sweep;
use itertools::Itertools;
use prob_models::Key;

const MOST_CHARTS: usize = 12;

pub fn section(document: &Document, sweep: &Sweep) -> Section {
    let mut charts = charts(document, sweep).take(MOST_CHARTS + 1).collect_vec();
    let mut remarks = Vec::from_iter(document.first_reading());
    if charts.drain(charts.len().min(MOST_CHARTS)..).count() > 0 {
        remarks.push(format!("Only the first {MOST_CHARTS} figures have a chart."));
    }
    let first = &document.cases[0];
    let reports = first.is_game().then(|| rows::readings(&first.replies.iter().collect_vec()));
    let subject = reports.map(|all| all.replace("  vs  ", ", ")).or(document.subject.clone());
    let title = format!("{}, {}", subject.as_deref().unwrap_or("The odds"), sweep.by());
    Section { title, charts, table: Some(table(document, sweep)), remarks, ..Section::default() }
}

fn table(document: &Document, sweep: &Sweep) -> Table {
    let columns = sweep.order.iter().copied().take(MOST_COLUMNS).collect_vec();
    let axes = sweep.axes.iter().map(|axis| axis.name.clone());
    let headings =
        axes.chain(columns.iter().map(|&own| sweep.columns[own].heading.clone())).collect();
    let table = Table::new(headings, document.cases.len(), move |document, case| {
        let Some(sweep) = &document.sweep else { return Vec::new() };
        let cell = |&column: &usize| {
            let figure = sweep.figure(&document.cases, case, column);
            figure
                .map(|own| figure_text(&own, sweep.columns[column].place.is_chance()))
                .unwrap_or_default()
        };
        let values = sweep.settings(case).into_iter().map(|value| value.name().to_owned());
        values.chain(columns.iter().map(cell)).collect()
    });
    Table { is_cut: sweep.order.len() > MOST_COLUMNS, ..table }
}

/// Over one axis, the rows of a table share a chart, and so do the means of a list.
fn charts<'a>(document: &'a Document, sweep: &'a Sweep) -> impl Iterator<Item = Chart> + 'a {
    let values =
        |column: usize| sweep.column(&document.cases, column).iter().map(float).collect_vec();
    let are_alike = |a: &usize, b: &usize| {
        let (a, b) = (&sweep.columns[*a], &sweep.columns[*b]);
        let are_listed = matches!(
            (a.place, b.place),
            (Place::Row(_), Place::Row(_)) | (Place::Item(_), Place::Item(_))
        );
        sweep.axes.len() == 1 && a.reply == b.reply && are_listed
    };
    sweep.order.chunk_by(are_alike).filter_map(move |columns| {
        let first = &sweep.columns[columns[0]];
        let series = columns
            .iter()
            .take(MOST_CELLS)
            .map(|&own| (sweep.columns[own].label.clone(), values(own)));
        let series = series.collect_vec();
        let is_zero = series[0].1.iter().all(|own| *own == Some(0.0));
        let is_idle = is_zero && matches!(first.place, Place::Line(Key::Tie | Key::Never));
        let reply = replies(document, first.reply)[0];
        let value_name = match (document.cases[0].is_game(), first.place, columns.len()) {
            (false, Place::Line(_), _) | (false, _, 2..) => reply.measure(first.place).into(),
            (true, _, 2..) => reply.reading.clone(),
            _ => first.heading.clone(),
        };
        let (series_name, is_chance) = (reply.row_name().into(), first.place.is_chance());
        let chart = Chart { value_name, series_name, is_chance, series, ..Chart::default() };
        (!is_idle).then(|| match &sweep.axes[..] {
            [slow, fast] => grid(chart, slow, fast),
            axes => along(chart, &axes[0]),
        })
    })
}

fn along(chart: Chart, axis: &Axis) -> Chart {
    let labels = axis.names().into_iter().map(String::from).collect_vec();
    // A line must not run back on itself.
    let positions = axis.places().filter(|all| all.is_sorted() || all.iter().rev().is_sorted());
    let is_of_names = !axis.is_numeric() && labels.len() <= MOST_ROWS && chart.kind == Kind::Lines;
    let kind = if is_of_names { Kind::Rows } else { chart.kind };
    Chart { kind, label_name: axis.name.clone(), labels, positions, ..chart }
}

/// One figure over two axes: a line for each value of the shorter if they are few, and else a heat map.
fn grid(chart: Chart, slow: &Axis, fast: &Axis) -> Chart {
    let (values, width) = (&chart.series[0].1, fast.values.len());
    let (few, many, steps) = if slow.values.len() <= width {
        (slow, fast, [width, 1])
    } else {
        (fast, slow, [1, width])
    };
    let has_lines = few.values.len() <= MOST_LINES / 2;
    let series = few.names().into_iter().enumerate().map(|(row, name)| {
        let name = if has_lines { format!("{} = {name}", few.name) } else { name.into() };
        (
            name,
            (0..many.values.len())
                .map(|column| values[row * steps[0] + column * steps[1]])
                .collect(),
        )
    });
    let (kind, series) = (if has_lines { Kind::Lines } else { Kind::Heat }, series.collect());
    along(Chart { kind, series, series_name: few.name.clone(), ..chart }, many)
}
