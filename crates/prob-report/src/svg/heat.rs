//! A heat map: a cell for each pair of values, whose colour is its figure.

use super::axes::Bands;
use super::canvas::{room, Canvas, FAINT_INK, GRID, LINE_HEIGHT, MARGIN, SMALL, WIDTH};
use super::scale::{is_drawn, Scale, Unit};
use crate::digits::Digits;
use itertools::Itertools;

/// Even steps along viridis, of van der Walt and Smith, which grows evenly lighter to any eye.
const VIRIDIS: [u32; 9] =
    [0x440154, 0x472d7b, 0x3b528b, 0x2c728e, 0x21918c, 0x28ae80, 0x5ec962, 0xaddc30, 0xfde725];
/// Past so many cells, the columns are thinned to about one for every two pixels.
const MOST_CELLS: usize = 20_000;
const MOST_COLUMNS: usize = 300;
const USUAL_HEIGHT: f64 = 380.0;
const LARGEST_CELL: [f64; 2] = [130.0, 36.0];
const KEY_WIDTH: f64 = 320.0;

/// The colour at this share of the scale.
pub fn shade(share: f64) -> String {
    let position = share.clamp(0.0, 1.0) * (VIRIDIS.len() - 1) as f64;
    let step = (position as usize).min(VIRIDIS.len() - 2);
    let [from, to] = [VIRIDIS[step], VIRIDIS[step + 1]].map(u32::to_be_bytes);
    let mixed = |part: usize| {
        let (from, to) = (f64::from(from[part]), f64::from(to[part]));
        (from + (to - from) * (position - step as f64)).round() as u8
    };
    format!("#{:02x}{:02x}{:02x}", mixed(1), mixed(2), mixed(3))
}

/// The style of small text that can be read on that [`shade`].
pub fn ink_on(share: f64) -> String {
    format!("{SMALL} fill=\"{}\"", if share < 0.5 { "white" } else { "black" })
}

pub struct HeatMap {
    pub down: Bands,
    pub across: Bands,
    /// For each row, its figures. NaN leaves a cell empty.
    pub rows: Vec<Vec<f64>>,
    /// What the colour stands for.
    pub measure: String,
    pub is_chance: bool,
    /// Whether small chances must be told apart beside large ones.
    pub has_small_chances: bool,
}

impl HeatMap {
    /// With words down the side, where they have room, and no more columns than can be seen.
    fn arranged(mut self) -> HeatMap {
        let (rows, columns) = (self.down.labels.len(), self.across.labels.len());
        if !self.across.is_numeric && (self.down.is_numeric || rows < columns) {
            let column = |column: usize| self.rows.iter().map(|row| row[column]).collect();
            self.rows = (0..columns).map(column).collect();
            (self.down, self.across) = (self.across, self.down);
        }
        if rows * columns > MOST_CELLS && self.across.is_numeric {
            let stride = self.across.labels.len().div_ceil(MOST_COLUMNS);
            self.across.labels = self.across.labels.into_iter().step_by(stride).collect();
            self.rows
                .iter_mut()
                .for_each(|row| *row = row.iter().copied().step_by(stride).collect());
        }
        self
    }

    fn figures(&self) -> impl Iterator<Item = f64> + Clone + '_ {
        self.rows.iter().flatten().copied()
    }

    fn scale(&self) -> Scale {
        /// Of the largest chance, below which all look alike.
        const FAINTEST: f64 = 1e-3;
        let wide = Scale::of_figures(self.figures(), self.is_chance);
        let unit = if self.is_chance { Unit::Percent } else { Unit::Plain };
        let mut scale = Scale::tight(self.figures(), unit).filter(|_| !wide.is_log).unwrap_or(wide);
        if self.has_small_chances && scale.low < FAINTEST * scale.high {
            (scale.low, scale.is_log) = (FAINTEST * scale.high, true);
        }
        scale
    }
}

impl Canvas {
    pub fn heat_map(&mut self, map: HeatMap) {
        let map = map.arranged();
        let (scale, HeatMap { down, across, rows, .. }) = (map.scale(), &map);
        self.key(scale, &map.measure);
        self.side_name(&down.name);
        let (left, top, count) = (down.left(), self.bottom + 10.0, rows.len() as f64);
        let width = ((WIDTH - MARGIN - left) / across.labels.len() as f64).min(LARGEST_CELL[0]);
        let digits =
            Digits::brief(map.figures().filter(|&own| is_drawn(own)), map.is_chance, self.percent);
        let text = |figure: f64| match figure {
            _ if figure.is_nan() => String::new(),
            _ if is_drawn(figure) => digits.float(figure),
            _ if figure.is_infinite() => "∞".into(),
            _ => "huge".into(),
        };
        let has_texts =
            rows.len() <= 40 && map.figures().all(|own| 0.85 * room(&text(own)) + 2.0 <= width);
        let least = if has_texts || !down.is_numeric { down.least_height() } else { 0.0 };
        let height = (USUAL_HEIGHT / count).min(LARGEST_CELL[1]).max(least);
        // Numbers rise upwards, as on any axis.
        let y_of = |row: usize| {
            top + height * if down.is_numeric { count - 1.0 - row as f64 } else { row as f64 }
        };
        let cells = || (0..rows.len()).cartesian_product(0..across.labels.len());
        let x_of = |column: usize| left + width * column as f64;
        let has_gaps = width.min(height) >= LINE_HEIGHT;
        self.tiled(|canvas| {
            for (row, column) in cells().filter(|&(row, column)| !rows[row][column].is_nan()) {
                let (figure, gap) = (rows[row][column], f64::from(has_gaps));
                let colour =
                    if is_drawn(figure) { shade(scale.share(figure)) } else { GRID.into() };
                let hover =
                    || format!("{}, {}: {}", down.labels[row], across.labels[column], text(figure));
                let hover = if width.min(height) >= 6.0 { hover() } else { String::new() };
                canvas.rectangle(
                    [x_of(column), y_of(row), width - gap, height - gap],
                    &colour,
                    &hover,
                );
            }
        });
        for (row, column) in cells().filter(|_| has_texts) {
            let figure = rows[row][column];
            let style = ink_on(if is_drawn(figure) { scale.share(figure) } else { 1.0 });
            self.text(
                [x_of(column) + width / 2.0, y_of(row) + height / 2.0 + 3.5],
                "middle",
                &style,
                &text(figure),
            );
        }
        self.labels_down(down, height, &|row| y_of(row) + height / 2.0);
        self.labels_across(across, [left, x_of(across.labels.len())], top + height * count);
        if map.figures().any(|own| !own.is_nan() && !is_drawn(own)) {
            self.sentence("A grey cell is infinite, or too large to draw.");
        }
    }

    /// The strip of colours, with the figures that they stand for.
    fn key(&mut self, scale: Scale, measure: &str) {
        const STEPS: usize = 64;
        let (name, left) = (scale.named(measure), WIDTH - MARGIN - KEY_WIDTH - 14.0);
        let (top, step) = (self.bottom + 12.0, KEY_WIDTH / STEPS as f64);
        self.text([left - 14.0, top + 10.5], "end", "", &name);
        self.tiled(|canvas| {
            for part in (0..STEPS).map(|part| part as f64) {
                canvas.rectangle(
                    [left + part * step, top, step, 12.0],
                    &shade((part + 0.5) / STEPS as f64),
                    "",
                );
            }
        });
        for (value, text) in scale.ticks_across(KEY_WIDTH) {
            let x = left + scale.share(value) * KEY_WIDTH;
            self.rectangle([x - 0.5, top + 12.0, 1.0, 3.0], FAINT_INK, "");
            self.text([x, top + 27.0], "middle", &format!("{SMALL} fill=\"{FAINT_INK}\""), &text);
        }
        self.bottom = top + 22.0;
    }
}
