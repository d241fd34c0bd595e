//! Charts of lines. Each line of a plot has its own colour and its own shape of marker, and more lines
//! than there are shapes are shared out among small plots with the same axes.

use super::axes::{Plot, PLOT_HEIGHT};
use super::canvas::{title, Canvas};
use super::scale::{is_drawn, Scale, Unit};
use crate::digits::Digits;
use crate::notation::decimal;
use itertools::Itertools;

/// Okabe and Ito's colours, which stay apart for colour-blind readers, with a grey for their yellow.
pub const COLOURS: [&str; 8] =
    ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#222222", "#8c8c8c"];
/// Each marker's outline around its point, and whether it is hollow.
const MARKERS: [(&str, bool); COLOURS.len()] = [
    (CIRCLE, false),
    (SQUARE, true),
    (TRIANGLE, false),
    (DIAMOND, true),
    (SQUARE, false),
    (CIRCLE, true),
    (DIAMOND, false),
    (TRIANGLE, true),
];
const CIRCLE: &str = "m-3.3 0a3.3 3.3 0 1 0 6.6 0a3.3 3.3 0 1 0-6.6 0";
const SQUARE: &str = "m-3-3h6v6h-6z";
const TRIANGLE: &str = "m0-4.2l4 7h-8z";
const DIAMOND: &str = "m0-4.4l4.2 4.4l-4.2 4.4l-4.2-4.4z";
/// A line with hollow markers is dashed, so that one that it covers shows through.
const DASHES: &str = r#" stroke-dasharray="7 3""#;
const SMALL_PLOT_HEIGHT: f64 = 160.0;
/// The least pixels between two markers of a line that has room for all, and of one that has not.
const MARKER_GAP: f64 = 13.0;
const SPARSE_MARKER_GAP: f64 = 64.0;
/// A longer line is thinned to about two points a pixel.
const MOST_POINTS: usize = 1500;
/// Between the plot's sides and the outermost points.
const INSET: f64 = 14.0;
const KEY_WIDTH: f64 = 28.0;

pub struct Series {
    /// A lone line without one has no legend.
    pub name: String,
    /// In rising order of x. A point that is not finite leaves a gap, and NaN is no value at all.
    pub points: Vec<(f64, f64)>,
}

#[derive(Default)]
pub struct LineChart {
    pub x_name: String,
    pub y_name: String,
    pub series: Vec<Series>,
    /// Whether y is shown in percent.
    pub is_chance: bool,
    /// The values of a sweep as they were written, in rising order.
    pub swept: Vec<(f64, String)>,
    /// How many series belong in one plot, if that matters.
    pub family: Option<usize>,
    /// Whether there must be room for a [`mark`](Canvas::mark).
    pub is_marked: bool,
}

/// A plot, with the values across it.
pub struct Frame {
    pub plot: Plot,
    across: Scale,
}

impl Frame {
    pub fn x_of(&self, value: f64) -> f64 {
        self.plot.left + INSET + self.across.share(value) * self.width()
    }

    fn width(&self) -> f64 {
        self.plot.right - self.plot.left - 2.0 * INSET
    }
}

fn stroke(index: usize) -> String {
    let dashes = if MARKERS[index].1 { DASHES } else { "" };
    format!(
        r#"fill="none" stroke="{}" stroke-width="2" stroke-linejoin="round"{dashes}"#,
        COLOURS[index]
    )
}

impl LineChart {
    fn points(&self) -> impl Iterator<Item = (f64, f64)> + Clone + '_ {
        self.series.iter().flat_map(|series| series.points.iter().copied())
    }

    fn across(&self) -> Option<Scale> {
        /// Of swept values such as 1, 10, 100.
        const WIDE_RATIO: f64 = 100.0;
        let xs = || self.points().map(|(x, _)| x);
        let unit = match xs().all(|x| x.fract() == 0.0) {
            _ if self.swept.iter().any(|(_, text)| text.ends_with('%')) => Unit::Percent,
            true => Unit::Whole,
            false => Unit::Plain,
        };
        let mut scale = Scale::tight(xs(), unit)?;
        scale.is_log = self.swept.len() > 2 && scale.suits_logs(xs(), WIDE_RATIO);
        Some(scale)
    }
}

impl Canvas {
    /// Gives the last plot. With no point to draw, there is none.
    pub fn lines(&mut self, chart: &LineChart) -> Option<Frame> {
        let across = chart.across().filter(|_| chart.points().any(|(_, y)| is_drawn(y)))?;
        let heights = Scale::of_figures(chart.points().map(|(_, y)| y), chart.is_chance);
        let even_share = chart.series.len().div_ceil(chart.series.len().div_ceil(COLOURS.len()));
        let count =
            chart.family.filter(|own| (2..=COLOURS.len()).contains(own)).unwrap_or(even_share);
        let height = if count < chart.series.len() { SMALL_PLOT_HEIGHT } else { PLOT_HEIGHT };
        let mut last = None;
        for group in chart.series.chunks(count) {
            if !group[0].name.is_empty() || group.len() > 1 {
                let names = group.iter().map(|series| series.name.as_str()).collect_vec();
                self.legend(&names, KEY_WIDTH, &|canvas, index, [x, y]| {
                    canvas.body +=
                        &format!("<path d=\"M{x:.1} {y:.1}h{KEY_WIDTH}\" {}/>\n", stroke(index));
                    canvas.marker([x + KEY_WIDTH / 2.0, y], index, "");
                });
            }
            self.side_name(&heights.named(&chart.y_name));
            self.bottom += if chart.is_marked { 22.0 } else { 0.0 };
            let frame = Frame { plot: self.plot(heights, height), across };
            let ticks = match !chart.swept.is_empty() && across.fit(&chart.swept, frame.width()) {
                true => chart.swept.clone(),
                false => across.ticks_across(frame.width()),
            };
            for (value, text) in ticks {
                self.tick([frame.x_of(value), frame.plot.base], &text);
            }
            for (index, series) in group.iter().enumerate() {
                self.line(&frame, series, index);
            }
            for index in 0..group.len() {
                self.markers(&frame, group, index, chart.is_chance);
            }
            let Plot { left, right, base, .. } = frame.plot;
            self.base_name([left, right], base, &across.named(&chart.x_name));
            last = Some(frame);
        }
        last
    }

    fn line(&mut self, frame: &Frame, series: &Series, index: usize) {
        let at = |&(x, y): &(f64, f64)| format!("{:.1},{:.1}", frame.x_of(x), frame.plot.y_of(y));
        let thinning = series.points.len() / MOST_POINTS + 1;
        for piece in pieces(series) {
            let path = piece.iter().step_by(thinning).chain(piece.last()).dedup().map(at).join(" ");
            self.body += &format!("<polyline points=\"{path}\" {}/>\n", stroke(index));
        }
    }

    /// On every point if there is room. Otherwise on a few, and out of step with the other lines.
    fn markers(&mut self, frame: &Frame, group: &[Series], index: usize, is_chance: bool) {
        let xs = group.iter().map(|own| own.points.iter().map(|point| frame.x_of(point.0)));
        let gaps = xs.flat_map(|own| own.tuple_windows().map(|(before, after)| after - before));
        let (count, total) =
            gaps.fold((0.0, 0.0), |(count, total), gap| (count + 1.0, total + gap));
        let stride = if total >= MARKER_GAP * count {
            1
        } else {
            (SPARSE_MARKER_GAP * count / total.max(1.0)) as usize
        };
        let series = &group[index];
        let digits = Digits::of(series.points.iter().map(|own| own.1), is_chance, self.percent);
        for piece in pieces(series) {
            // A point between two gaps makes no line, and a lone line needs no telling apart.
            let first = (stride * index / group.len()).min(piece.len() / 2);
            let is_marked = stride == 1 || group.len() > 1 || piece.len() == 1;
            for &(x, y) in piece[first..].iter().step_by(stride).filter(|_| is_marked) {
                let hover =
                    format!("{} at {}: {}", series.name, decimal(&x.into(), 6), digits.float(y));
                self.marker([frame.x_of(x), frame.plot.y_of(y)], index, hover.trim());
            }
        }
    }

    fn marker(&mut self, [x, y]: [f64; 2], index: usize, hover: &str) {
        let ((outline, is_hollow), colour) = (MARKERS[index], COLOURS[index]);
        let (fill, hover) = (if is_hollow { "white" } else { colour }, title(hover));
        self.body += &format!(
            "<path d=\"M{x:.1} {y:.1}{outline}\" fill=\"{fill}\" stroke=\"{colour}\" stroke-width=\"1.5\">{hover}</path>\n"
        );
    }
}

/// The runs of points between its gaps.
fn pieces(series: &Series) -> impl Iterator<Item = &[(f64, f64)]> {
    series.points.split(|point| !is_drawn(point.1)).filter(|piece| !piece.is_empty())
}
