//! Stacked bars, for labels whose chances make a whole. Each label is lighter than the one before
//! it, so that they can be told apart without their hues.

use super::axes::{Bands, PLOT_HEIGHT};
use super::canvas::{room, Canvas, LINE_HEIGHT, MARGIN, WIDTH};
use super::heat::{ink_on, shade};
use super::scale::Scale;
use crate::digits::Digits;

pub const MOST_LABELS: usize = 8;
/// With more labels, lightness is not enough, and every other one is striped.
const MOST_PLAIN: usize = 4;
const STRIPES: &str = "<defs><pattern id=\"stripes\" width=\"6\" height=\"6\" patternUnits=\"userSpaceOnUse\" \
    patternTransform=\"rotate(45)\"><path d=\"M3 0v6\" stroke=\"white\" stroke-opacity=\".4\" stroke-width=\"1.5\"/></pattern></defs>\n";
/// More bars than this are thinned.
const MOST_BARS: usize = 700;
const KEY_WIDTH: f64 = 16.0;

/// Each label with its chance in each band.
pub type Shares<'a> = [(&'a str, &'a [f64])];

/// Where a label is on the scale of colours.
fn tone(label: usize, count: usize) -> f64 {
    if count == 1 {
        0.3
    } else {
        0.06 + 0.82 * label as f64 / (count - 1) as f64
    }
}

impl Canvas {
    /// Upright over numbers, and lying beside words.
    pub fn stacks(&mut self, bands: &Bands, shares: &Shares, measure: &str) {
        let (count, scale) = (bands.labels.len(), Scale::from_zero([1.0].into_iter(), true));
        if shares.len() > MOST_PLAIN && !self.body.contains(STRIPES) {
            self.body += STRIPES;
        }
        let names = Vec::from_iter(shares.iter().map(|(name, _)| *name));
        self.legend(&names, KEY_WIDTH, &|canvas, label, [x, y]| {
            canvas.segment([x, y - 7.0, KEY_WIDTH, 14.0], label, names.len(), "");
        });
        if bands.is_numeric && count > 1 {
            self.side_name(measure);
            let plot = self.plot(scale, PLOT_HEIGHT);
            let (step, stride) =
                ((plot.right - plot.left) / count as f64, count.div_ceil(MOST_BARS));
            let width = if step >= 8.0 { (0.86 * step).min(110.0) } else { step * stride as f64 };
            for band in (0..count).step_by(stride) {
                let left = plot.left + band as f64 * step + (step - width).max(0.0) / 2.0;
                self.stack(shares, band, &bands.labels[band], &|from, to| {
                    [
                        left,
                        plot.y_of(to),
                        width.min(plot.right - left),
                        plot.y_of(from) - plot.y_of(to),
                    ]
                });
            }
            return self.labels_across(bands, [plot.left, plot.right], plot.base);
        }
        self.side_name(&bands.name);
        let (left, top, step) = (bands.left(), self.bottom + 8.0, bands.least_height().max(34.0));
        let (length, middle) =
            (WIDTH - MARGIN - 10.0 - left, |band: usize| top + (band as f64 + 0.5) * step);
        for (band, label) in bands.labels.iter().enumerate() {
            self.stack(shares, band, label, &|from, to| {
                [left + from * length, middle(band) - 14.0, (to - from) * length, 28.0]
            });
        }
        self.labels_down(bands, step, &middle);
        self.scale_across(scale, [left, left + length], top + count as f64 * step, measure);
    }

    /// `area` gives the rectangle between two sums of chances.
    fn stack(
        &mut self,
        shares: &Shares,
        band: usize,
        name: &str,
        area: &dyn Fn(f64, f64) -> [f64; 4],
    ) {
        let (digits, mut sum) = (Digits::brief([1.0], true, self.percent), 0.0);
        for (label, (own, chances)) in
            shares.iter().enumerate().filter(|(_, own)| own.1[band] > 0.0)
        {
            let ([x, y, width, height], text) =
                (area(sum, sum + chances[band]), digits.float(chances[band]));
            self.segment(
                [x, y, width, height],
                label,
                shares.len(),
                &format!("{name}, {own}: {text}"),
            );
            if height >= LINE_HEIGHT - 2.0 && width >= 0.85 * room(&text) + 2.0 {
                let style = ink_on(tone(label, shares.len()));
                self.text([x + width / 2.0, y + height / 2.0 + 4.0], "middle", &style, &text);
            }
            sum += chances[band];
        }
    }

    fn segment(&mut self, area: [f64; 4], label: usize, count: usize, hover: &str) {
        self.tiled(|canvas| canvas.rectangle(area, &shade(tone(label, count)), hover));
        if count > MOST_PLAIN && label % 2 == 1 {
            self.body += "<g pointer-events=\"none\">";
            self.rectangle(area, "url(#stripes)", "");
            self.body += "</g>";
        }
    }
}
