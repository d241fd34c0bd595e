//! The chart of a sweep: its figures in panels, under a title that says what they are.

use super::axes::Bands;
use super::canvas::Canvas;
use super::lines::COLOURS;
use super::panels::Panel;
use super::{float, is_whole, GAP};
use crate::axis::Axis;
use crate::bins::MOST_BARS;
use crate::document::Document;
use crate::reply::{Place, Reply};
use crate::spread::{Spread, Sum};
use crate::sweep::Sweep;
use crate::words::{listed, shortened};
use itertools::Itertools;
use prob_models::Key;

/// Means share a plot if their sizes are within this factor.
const LIKE_SIZES: f64 = 8.0;
/// Of a report in a title.
const SUBJECT_WIDTH: usize = 60;

enum Part {
    Figures(Panel),
    Distributions { subject: String, total: String, spread: Spread },
}

impl Part {
    fn subject(&self) -> &str {
        match self {
            Part::Figures(Panel { subject, .. }) | Part::Distributions { subject, .. } => subject,
        }
    }

    fn measure(&self) -> String {
        match self {
            Part::Figures(panel) => panel.measure.clone(),
            Part::Distributions { subject, total, .. }
                if subject.is_empty() && total != "total" =>
            {
                format!("distribution of {total}")
            }
            Part::Distributions { .. } => "distribution".into(),
        }
    }
}

/// A panel for the figures of each table and each list, and one for each other figure.
fn panels(sweep: &Sweep, document: &Document, report: usize) -> Vec<Panel> {
    let first = &document.cases[0];
    let Some(reply) = first.replies.get(report).or(first.never.as_ref()) else { return Vec::new() };
    let own =
        sweep.order.iter().copied().filter(|&own| sweep.columns[own].reply == report).collect_vec();
    let are_alike = |a: &usize, b: &usize| {
        let places = (sweep.columns[*a].place, sweep.columns[*b].place);
        matches!(places, (Place::Row(_), Place::Row(_)) | (Place::Item(_), Place::Item(_)))
    };
    let panel = |columns: &[usize]| {
        let place = sweep.columns[columns[0]].place;
        let is_alone = matches!(place, Place::Line(_));
        let series = columns.iter().map(|&column| {
            let own = &sweep.columns[column];
            let figures = sweep.column(&document.cases, column).iter().map(float).collect();
            let is_bare =
                !is_alone && own.label.parse::<u64>().is_err() || columns.len() > 3 * COLOURS.len();
            (if is_bare { &own.label } else { &own.heading }.clone(), figures)
        });
        let series = series.collect_vec();
        Panel {
            subject: if first.is_game() { reply.reading.clone() } else { String::new() },
            measure: reply.measure(place).into(),
            is_chance: place.is_chance(),
            is_whole: matches!(place, Place::Row(_)) && is_whole(&series, first.is_game()),
            series_name: match place {
                Place::Row(_) => reply.row_name().into(),
                Place::Item(_) => "position".into(),
                Place::Line(_) => REPORT.into(),
            },
            series,
        }
    };
    // A chance that was not asked for needs no plot to say that it is always 0.
    let is_idle = |columns: &&[usize]| {
        matches!(sweep.columns[columns[0]].place, Place::Line(Key::Tie | Key::Never))
            && sweep.column(&document.cases, columns[0]).iter().all(|own| float(own) == 0.0)
    };
    own.chunk_by(are_alike).filter(|own| !is_idle(own)).map(panel).collect()
}

/// What the series of a panel differ by if each is a whole report.
const REPORT: &str = "report";

/// Those of every report. Over one axis, reports of one figure share a panel if they can.
fn parts(sweep: &Sweep, document: &Document) -> Vec<Part> {
    let (mut parts, reports) = (Vec::new(), document.reports());
    for report in 0..=reports.len() {
        let replies: &[&Reply] = reports
            .get(report)
            .filter(|_| document.sweep_in_rows().is_none())
            .map_or(&[], |own| own);
        if let Some(spread) = Spread::of(replies, document.sum, MOST_BARS) {
            let subject = if document.cases[0].is_game() {
                replies[0].reading.clone()
            } else {
                String::new()
            };
            parts.push(Part::Distributions {
                subject,
                total: replies[0].row_name().into(),
                spread,
            });
            continue;
        }
        for panel in panels(sweep, document, report) {
            let suits = |other: &Panel| {
                let [own, others] = [panel.size(), other.size()];
                sweep.axes.len() == 1
                    && [&panel, other].iter().all(|own| own.series_name == REPORT)
                    && other.measure == panel.measure
                    && (panel.is_chance || own.max(others) <= LIKE_SIZES * own.min(others))
            };
            match parts.iter_mut().find(|own| matches!(own, Part::Figures(other) if suits(other))) {
                Some(Part::Figures(other)) => {
                    other.series.extend(panel.series);
                    other.subject = subjects(other.series.iter().map(|(name, _)| name.as_str()));
                }
                _ => parts.push(Part::Figures(panel)),
            }
        }
    }
    parts
}

/// Several as one title.
pub fn subjects<'a>(all: impl Iterator<Item = &'a str>) -> String {
    let mut all = all.unique().map(|own| shortened(own, SUBJECT_WIDTH)).collect_vec();
    if all.len() > 4 {
        let rest = all.split_off(3);
        all.push(format!("{} more", rest.len()));
    }
    listed(all, "and")
}

/// Such as `damage: mean by dice`.
fn title(sweep: &Sweep, document: &Document, parts: &[Part]) -> String {
    let first = &document.cases[0];
    let reports =
        first.is_game().then(|| subjects(first.replies.iter().map(|own| own.reading.as_str())));
    let measures = parts.iter().map(Part::measure).collect_vec();
    let (measures, by) = (subjects(measures.iter().map(String::as_str)), sweep.by());
    match reports.or(document.subject.clone()) {
        Some(subject) if parts.len() > 1 || subject.starts_with("mean(") => {
            format!("{subject}, {by}")
        }
        Some(subject) => format!("{subject}: {measures} {by}"),
        // These words are ours, and so start with an ASCII letter.
        None => format!("{}{}, {by}", measures[..1].to_uppercase(), &measures[1..]),
    }
}

impl Canvas {
    pub fn sweep(&mut self, sweep: &Sweep, document: &Document) {
        let parts = parts(sweep, document);
        if parts.is_empty() {
            return self.heading("There is no figure to draw");
        }
        self.titles(document, &title(sweep, document, &parts));
        let reading = document.first_reading().filter(|_| document.subject.is_none());
        document.caption.iter().chain(&reading).for_each(|text| self.sentence(text));
        let has_headings = parts.len() > 1 && document.cases[0].replies.len() > 1;
        for (number, part) in parts.into_iter().enumerate() {
            self.bottom += if number > 0 || has_headings { GAP / 2.0 } else { 0.0 };
            if has_headings && !part.subject().is_empty() {
                self.heading(part.subject());
            }
            match (part, &sweep.axes[..]) {
                (Part::Figures(panel), [down, across]) => self.grids(down, across, panel),
                (Part::Figures(panel), axes) => self.panel(&axes[0], panel),
                (Part::Distributions { total, spread, .. }, axes) => {
                    self.distributions(axes, &document.names(), spread, document.sum, &total)
                }
            }
        }
    }

    fn distributions(
        &mut self,
        axes: &[Axis],
        names: &[&str],
        spread: Spread,
        sum: Sum,
        total: &str,
    ) {
        let cases = match axes {
            [axis] if axis.is_numeric() => Bands::of(axis),
            _ => Bands::new(&axes.iter().map(|axis| &axis.name).join(" and "), names, false),
        };
        self.spread(spread, sum, total, cases, axes.get(1).map(|axis| axis.values.len()));
    }

    /// For each figure a heat map, or a line for each of a few labels over the other axis.
    fn grids(&mut self, down: &Axis, across: &Axis, panel: Panel) {
        let is_few = |axis: &Axis| !axis.is_numeric() && axis.values.len() <= COLOURS.len();
        let (has_headings, width) = (panel.series.len() > 1, across.values.len());
        for (name, figures) in &panel.series {
            if has_headings {
                self.heading(name);
            }
            let over = |axis: &Axis, series: Vec<Vec<f64>>| {
                let name = |own: &str| {
                    if axis.is_of_rivals() {
                        own.into()
                    } else {
                        format!("{} = {own}", axis.name)
                    }
                };
                let series = axis.names().into_iter().map(name).zip(series).collect();
                Panel {
                    series,
                    measure: panel.measure.clone(),
                    is_chance: panel.is_chance,
                    ..Panel::default()
                }
            };
            let rows = over(down, figures.chunks(width).map(<[f64]>::to_vec).collect());
            if is_few(across) && down.places().is_some() {
                let column =
                    |first: usize| figures[first..].iter().copied().step_by(width).collect();
                self.panel(down, over(across, (0..width).map(column).collect()));
            } else if is_few(down) && across.places().is_some() {
                self.panel(across, rows);
            } else {
                self.heat_map(rows.heat_map(Bands::of(down), Bands::of(across)));
            }
        }
    }
}
