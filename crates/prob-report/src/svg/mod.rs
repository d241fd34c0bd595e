//! The document as a picture. Every series is drawn, or else a sentence says why not.

mod axes;
mod bars;
mod canvas;
mod heat;
mod lines;
mod panels;
mod scale;
mod stacks;
mod sweep;

pub use canvas::SVG_OPENING;
pub use lines::COLOURS;

use crate::axis::Axis;
use crate::bins::{likeliest, Ordered, Stretch, MOST_BARS};
use crate::document::Document;
use crate::figure::Figure;
use crate::notation::{percent, size};
use crate::reply::{Place, Reply};
use crate::spread::{Spread, Sum};
use crate::{people, rows};
use axes::Bands;
use canvas::{fitted, Canvas, MARGIN, SPAN};
use itertools::Itertools;
use lines::{LineChart, Series};
use panels::{sum_name, Panel};
use prob_models::{Key, Table, Wanted};

/// Between one reply's chart and the next.
const GAP: f64 = 24.0;

pub fn draw(document: &Document) -> String {
    let mut canvas = Canvas::new(document.percent);
    match &document.sweep {
        Some(sweep) => canvas.sweep(sweep, document),
        None => canvas.reports(document),
    }
    if let Some(caveat) = document.caveat() {
        canvas.sentence(&caveat);
    }
    canvas.finish()
}

/// NaN for one that is not known. Only one that does not exist is infinite.
fn float(figure: &Option<Figure>) -> f64 {
    let float = |own: &Figure| {
        own.value.as_ref().map_or(f64::INFINITY, |_| own.float().clamp(f64::MIN, f64::MAX))
    };
    figure.as_ref().map_or(f64::NAN, float)
}

/// Whether only one row of these tables comes true. In a game's, none may.
fn is_whole(series: &[(String, Vec<f64>)], is_game: bool) -> bool {
    let sum = |case: usize| series.iter().map(|(_, chances)| chances[case]).sum::<f64>();
    let cases = series.first().map_or(0, |(_, chances)| chances.len());
    (0..cases).map(sum).all(|sum| sum < 1.0 + 1e-9 && (is_game || sum > 1.0 - 1e-9))
}

/// The marked totals, with their chance if the probability is about them alone.
fn mark_text(reply: &Reply, ordered: &Ordered, marked: Stretch) -> String {
    match reply.answer.get(Key::Probability) {
        Some(asked) if (size(asked).narrow() - ordered.chance_of(marked)).abs() < 1e-9 => {
            format!("{}: {}", marked.label(), percent(asked))
        }
        _ => marked.label(),
    }
}

/// The means of lists as lines, if each reply has them.
fn means(names: &[&str], replies: &[&Reply]) -> Option<LineChart> {
    let series = names.iter().zip(replies).map(|(&name, reply)| {
        let means = reply.answer.means.as_ref()?;
        let points = (0..means.len()).map(|item| (item as f64, means.float(item))).collect();
        Some(Series { name: name.into(), points })
    });
    let series = series.collect::<Option<_>>()?;
    Some(LineChart {
        x_name: "position".into(),
        y_name: "mean".into(),
        series,
        ..LineChart::default()
    })
}

impl Canvas {
    /// The user's title with the `usual` one under it, or else that alone.
    fn titles(&mut self, document: &Document, usual: &str) {
        self.heading(document.title.as_deref().unwrap_or(usual));
        if document.title.is_some() {
            self.sentence(usual);
        }
    }

    /// Those of one case or of rivals, one below the other.
    fn reports(&mut self, document: &Document) {
        let (is_game, names) = (document.cases[0].is_game(), document.names());
        let reports = document.reports().into_iter().chain(document.endless()).collect_vec();
        if reports.len() > 1 {
            let labels = reports.iter().map(|replies| replies[0].reading.as_str());
            self.heading(&document.title.clone().unwrap_or_else(|| sweep::subjects(labels)));
        }
        for replies in &reports {
            self.bottom += if reports.len() > 1 { GAP / 2.0 } else { 0.0 };
            let title = if is_game { rows::readings(replies) } else { rows::versus(&names) };
            match reports.len() {
                1 => self.titles(document, &title),
                _ => self.heading(&title),
            }
            if let [alone] = &replies[..] {
                (!is_game).then(|| self.sentence(&alone.reading));
                self.reply(alone, document.sum);
            } else {
                let reading = document.first_reading().filter(|_| document.subject.is_none());
                reading.inspect(|text| self.sentence(text));
                self.rivals(&names, replies, document.sum, is_game);
            }
        }
    }

    /// Its summary and its chart.
    fn reply(&mut self, reply: &Reply, sum: Sum) {
        const NAME_ROOM: f64 = 96.0;
        let reply = reply.charted.as_deref().unwrap_or(reply);
        let lines = people::summary(reply, Wanted::Floats, self.percent).into_iter();
        for (name, text) in lines.filter(|(name, _)| *name != Key::Tail.name()) {
            self.bottom += 18.0;
            self.label([MARGIN, self.bottom], "start", name);
            self.text(
                [MARGIN + NAME_ROOM, self.bottom],
                "start",
                "",
                &fitted(&text, SPAN - NAME_ROOM),
            );
        }
        self.bottom += 6.0;
        let spread = (sum != Sum::Exactly).then(|| Spread::of(&[reply], sum, MOST_BARS)).flatten();
        match (
            spread,
            Ordered::of(&reply.answer),
            reply.table(),
            reply.answer.get(Key::Probability),
        ) {
            (Some(spread), ..) => self.curve(reply, &spread, sum),
            (_, Some(ordered), ..) => self.histogram(reply, &ordered),
            (.., Some(table), _) => self.likeliest_rows(reply, table),
            (.., Some(chance)) => self.bars(
                &Bands::new("", &[""], false),
                &[size(chance).narrow()],
                reply.measures.chance,
                true,
            ),
            _ => drop(means(&[""], &[reply]).map(|chart| self.lines(&chart))),
        }
    }

    /// The running sum of one distribution.
    fn curve(&mut self, reply: &Reply, spread: &Spread, sum: Sum) {
        let frame = self.lines(&LineChart {
            x_name: reply.row_name().into(),
            y_name: sum_name(spread, sum).into(),
            series: vec![Series { name: String::new(), points: spread.points(0) }],
            is_chance: true,
            is_marked: reply.marked.is_some(),
            ..LineChart::default()
        });
        if let (Some(frame), Some(marked), Some(ordered)) =
            (frame, reply.marked, Ordered::of(&reply.answer))
        {
            let ends = marked.first.into_iter().chain(marked.last);
            let xs = ends.map(|end| frame.x_of(end as f64)).collect_vec();
            self.mark(&frame.plot, &xs, &mark_text(reply, &ordered, marked));
        }
    }

    fn likeliest_rows(&mut self, reply: &Reply, table: &Table) {
        let kept = likeliest(table.chances.len(), &|row| table.chances.float(row));
        let (labels, chances): (_, Vec<f64>) =
            kept.iter().map(|&row| (reply.caption(row), table.chances.float(row))).unzip();
        let bands = Bands { name: reply.row_name().into(), labels, is_numeric: false };
        self.bars(&bands, &chances, reply.measures.rows, true);
        if let more @ 1.. = table.chances.len() - kept.len() {
            self.sentence(&format!("and {more} more, none likelier than these"));
        }
    }

    /// Bars for the figure that sums each up, unless that is only the mean of what follows: their
    /// distributions, lists or tables, in one plot.
    fn rivals(&mut self, names: &[&str], replies: &[&Reply], sum: Sum, is_game: bool) {
        let (axis, first) =
            (Axis::of_rivals(names.iter().map(|&own| own.into()).collect()), replies[0]);
        let spread = Spread::of(replies, sum, MOST_BARS);
        let places = replies.iter().flat_map(|reply| reply.outline());
        let keys =
            places.filter_map(|place| if let Place::Line(key) = place { Some(key) } else { None });
        for key in
            keys.unique_by(|key| key.name()).filter(|key| *key != Key::Mean || spread.is_none())
        {
            let figure = |reply: &&Reply| {
                let has_line = reply.answer.summary.iter().any(|(own, _)| *own == key);
                float(&has_line.then(|| reply.figure(Place::Line(key))))
            };
            let figures = replies.iter().map(figure).collect_vec();
            if !matches!(key, Key::Tie | Key::Never) || figures.iter().any(|own| *own > 0.0) {
                self.bars(
                    &Bands::of(&axis),
                    &figures,
                    first.measure(Place::Line(key)),
                    key.is_chance(),
                );
            }
        }
        if let Some(spread) = spread {
            self.spread(spread, sum, first.row_name(), Bands::of(&axis), None);
        } else if let Some(chart) = means(names, replies) {
            self.lines(&chart);
        } else if replies.iter().all(|reply| reply.answer.means.is_none()) {
            let series = rows::listed(replies)
                .map(|row| (row.label, row.figures.iter().map(float).collect()));
            self.tables(&axis, first, series.collect(), is_game);
        } else {
            for (name, reply) in
                names.iter().zip(replies).filter(|own| own.1.listed().next().is_some())
            {
                self.heading(name);
                self.reply(reply, sum);
            }
        }
    }

    /// The rows of the rivals' tables, each with its chances.
    fn tables(
        &mut self,
        axis: &Axis,
        first: &Reply,
        mut series: Vec<(String, Vec<f64>)>,
        is_game: bool,
    ) {
        let (is_whole, all) = (is_whole(&series, is_game), series.len());
        let kept = likeliest(all, &|row| series[row].1.iter().copied().fold(0.0, f64::max));
        series = kept.iter().map(|&row| std::mem::take(&mut series[row])).collect();
        for (name, _) in
            series.iter_mut().filter(|(name, _)| !is_game && name.parse::<u64>().is_ok())
        {
            *name = format!("{} {name}", first.heading);
        }
        let (measure, series_name) = (first.measures.rows.into(), first.row_name().into());
        if all > 0 {
            self.panel(
                axis,
                Panel {
                    measure,
                    is_chance: true,
                    is_whole,
                    series_name,
                    series,
                    ..Panel::default()
                },
            );
        }
        if let more @ 1.. = all - kept.len() {
            self.sentence(&format!("and {more} more, none likelier than these"));
        }
    }
}
