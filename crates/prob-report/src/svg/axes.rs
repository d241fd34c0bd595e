//! The axes around a plot: a scale of numbers, or bands with a label each.

use super::canvas::{
    broken, fitted, room, Canvas, FAINT_INK, GRID, LINE_HEIGHT, MARGIN, SPAN, WIDTH,
};
use super::scale::{round_step, Scale};
use crate::axis::Axis;

pub const PLOT_HEIGHT: f64 = 270.0;
const MARK: &str = "#b3261e";
/// The most pixels for the labels beside a plot, and for a slanted one under it.
const SIDE_ROOM: f64 = 250.0;
const SLANTED_ROOM: f64 = 190.0;
const WIDE_BAND: f64 = 90.0;

/// The area between a chart's axes.
pub struct Plot {
    pub left: f64,
    pub right: f64,
    pub top: f64,
    pub base: f64,
    heights: Scale,
}

impl Plot {
    pub fn y_of(&self, value: f64) -> f64 {
        self.base - self.heights.share(value) * (self.base - self.top)
    }
}

/// An axis whose values each take the same room.
#[derive(Clone)]
pub struct Bands {
    pub name: String,
    pub labels: Vec<String>,
    /// Then a few labels can stand for all.
    pub is_numeric: bool,
}

impl Bands {
    pub fn of(axis: &Axis) -> Bands {
        Bands::new(&axis.name, &axis.names(), axis.is_numeric())
    }

    pub fn new(name: &str, labels: &[&str], is_numeric: bool) -> Bands {
        Bands {
            name: name.into(),
            labels: labels.iter().map(|&own| own.into()).collect(),
            is_numeric,
        }
    }

    fn widest(&self) -> f64 {
        self.labels.iter().map(|label| room(label)).fold(0.0, f64::max)
    }

    /// Where a plot starts that has these down its side.
    pub fn left(&self) -> f64 {
        MARGIN + self.widest().clamp(24.0, SIDE_ROOM) + 10.0
    }

    /// The least height of a band that shows its whole label.
    pub fn least_height(&self) -> f64 {
        LINE_HEIGHT * (self.widest() / SIDE_ROOM).ceil().clamp(1.0, 3.0) + 3.0
    }

    /// The numbers of the labels to show, if each needs the room of so many `bands`. Of the ways to
    /// take them evenly, it is that with the roundest.
    fn thinned(&self, bands: f64) -> impl Iterator<Item = usize> {
        let (stride, count) = (round_step(bands.max(1.0)).round() as usize, self.labels.len());
        let roughness = |first: &usize| {
            let taken = self.labels[*first..].iter().step_by(stride);
            let digits = taken.clone().map(|own| own.trim_end_matches(['0', '.', '%']).len());
            100 * digits.sum::<usize>() / taken.len()
        };
        ((0..stride.min(count)).min_by_key(roughness).unwrap_or(0)..count).step_by(stride)
    }
}

impl Canvas {
    /// Names what runs up the plot that follows.
    pub fn side_name(&mut self, name: &str) {
        if !name.is_empty() {
            self.bottom += 22.0;
            self.text([MARGIN, self.bottom], "start", "", &fitted(name, SPAN));
        }
    }

    /// Starts a plot under its [`side_name`](Canvas::side_name), with a line at each round value.
    pub fn plot(&mut self, heights: Scale, height: f64) -> Plot {
        let ticks = heights.ticks(if heights.is_log { 1.0 / 10.0 } else { 1.0 / 7.5 });
        let widest = ticks.iter().map(|(_, text)| room(text)).fold(30.0, f64::max);
        let (left, top) = (MARGIN + widest + 8.0, self.bottom + 16.0);
        let plot = Plot { left, right: WIDTH - MARGIN, top, base: top + height, heights };
        for (value, text) in ticks {
            let y = plot.y_of(value).round();
            self.rectangle(
                [left, y, plot.right - left, 1.0],
                if value == 0.0 { FAINT_INK } else { GRID },
                "",
            );
            self.label([left - 8.0, y + 4.5], "end", &text);
        }
        plot
    }

    /// Under a plot whose base is at `y`.
    pub fn tick(&mut self, [x, y]: [f64; 2], text: &str) {
        self.rectangle([x - 0.5, y, 1.0, 5.0], FAINT_INK, "");
        let half = (room(text) / 2.0).min(SPAN / 2.0);
        self.label([x.clamp(half + 2.0, WIDTH - half - 2.0), y + 19.0], "middle", text);
    }

    /// Ends a plot with the name of what runs across it, under the ticks of its `base`.
    pub fn base_name(&mut self, [left, right]: [f64; 2], base: f64, name: &str) {
        self.bottom = base + 40.0;
        self.text([(left + right) / 2.0, self.bottom], "middle", "", &fitted(name, right - left));
        self.bottom += 4.0;
    }

    /// Ends a plot with the ticks of a scale that runs across it, and its name.
    pub fn scale_across(&mut self, scale: Scale, [left, right]: [f64; 2], base: f64, name: &str) {
        self.rectangle([left, base, right - left, 1.0], FAINT_INK, "");
        for (value, text) in scale.ticks_across(right - left) {
            self.tick([left + scale.share(value) * (right - left), base], &text);
        }
        self.base_name([left, right], base, name);
    }

    /// The labels beside a plot, where `middle` gives the height of each band.
    pub fn labels_down(&mut self, bands: &Bands, step: f64, middle: &dyn Fn(usize) -> f64) {
        let (right, most_lines) = (bands.left() - 10.0, ((step / LINE_HEIGHT) as usize).max(1));
        let spacing = if step >= LINE_HEIGHT { 1.0 } else { 1.6 * LINE_HEIGHT / step };
        for band in bands.thinned(spacing) {
            let lines = broken(&bands.labels[band], SIDE_ROOM, most_lines);
            let first = middle(band) + 4.5 - (lines.len() - 1) as f64 * LINE_HEIGHT / 2.0;
            for (number, line) in lines.iter().enumerate() {
                self.label([right, first + number as f64 * LINE_HEIGHT], "end", line);
            }
        }
    }

    /// Ends a plot with the labels under it, and their name. Words that do not fit are slanted.
    pub fn labels_across(&mut self, bands: &Bands, [left, right]: [f64; 2], mut base: f64) {
        let step = (right - left) / bands.labels.len() as f64;
        let middle = |band: usize| left + (band as f64 + 0.5) * step;
        let in_lines = |label: &String| broken(label, step - 6.0, 5);
        // Only a wide band may break a word.
        let is_whole = |label: &String| match in_lines(label) {
            lines if step >= WIDE_BAND => lines.concat().replace(' ', "") == label.replace(' ', ""),
            lines => lines.join(" ") == *label,
        };
        if bands.is_numeric {
            for band in bands.thinned((bands.widest() + 6.0) / step) {
                self.tick([middle(band), base], &fitted(&bands.labels[band], SIDE_ROOM));
            }
        } else if bands.labels.iter().all(is_whole) {
            let all = Vec::from_iter(bands.labels.iter().map(in_lines));
            for (band, lines) in all.iter().enumerate() {
                for (number, line) in lines.iter().enumerate() {
                    self.label(
                        [middle(band), base + 19.0 + number as f64 * LINE_HEIGHT],
                        "middle",
                        line,
                    );
                }
            }
            base += (all.iter().map(Vec::len).max().unwrap_or(1) - 1) as f64 * LINE_HEIGHT;
        } else {
            for band in bands.thinned(1.2 * LINE_HEIGHT / step) {
                let (x, y) = (middle(band) + 4.0, base + 12.0);
                let style =
                    format!(" fill=\"{FAINT_INK}\" transform=\"rotate(-60 {x:.1} {y:.1})\"");
                self.text(
                    [x, y],
                    "end",
                    &style,
                    &fitted(&bands.labels[band], SLANTED_ROOM.min(2.0 * (x - 8.0))),
                );
            }
            base += 0.87 * bands.widest().min(SLANTED_ROOM) - 8.0;
        }
        self.base_name([left, right], base, &bands.name);
    }

    /// A dashed line at each of `xs` that the plot has room for, and `text` above them.
    pub fn mark(&mut self, plot: &Plot, xs: &[f64], text: &str) {
        let top = plot.top - 16.0;
        for x in xs.iter().filter(|x| (plot.left - 1.0..=plot.right + 1.0).contains(*x)) {
            self.body += &format!(
                "<path d=\"M{x:.1} {top:.1}V{:.1}\" stroke=\"{MARK}\" stroke-width=\"1.5\" stroke-dasharray=\"5 3\"/>\n",
                plot.base
            );
        }
        let text = match xs {
            [first, ..] if *first > plot.right + 1.0 => format!("{text} →"),
            [.., last] if *last < plot.left - 1.0 => format!("← {text}"),
            _ => text.into(),
        };
        let half = (0.55 * room(&text)).min(WIDTH / 4.0);
        let middle = xs.iter().sum::<f64>() / xs.len().max(1) as f64;
        let at = [middle.clamp(plot.left + half, plot.right - half), top - 5.0];
        self.text(at, "middle", &format!(" fill=\"{MARK}\" font-weight=\"bold\""), &text);
    }
}
