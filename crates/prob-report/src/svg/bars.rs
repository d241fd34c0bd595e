//! Charts of bars: one a row, or a histogram.

use super::axes::{Bands, PLOT_HEIGHT};
use super::canvas::{room, Canvas, BAR, MARGIN, SMALL, WIDTH};
use super::mark_text;
use super::scale::{excuse, is_drawn, round_step, Scale};
use crate::bins::{Bin, Ordered, MOST_BARS};
use crate::digits::Digits;
use crate::notation::{decimal, one_in, percent, size};
use crate::reply::Reply;
use itertools::Itertools;

/// For the totals that were not asked about.
const PALE_BAR: &str = "#b9cde5";
const BAR_HEIGHT: f64 = 20.0;

impl Canvas {
    /// A bar beside each label, with its figure at its end. One that is NaN has no figure.
    pub fn bars(&mut self, bands: &Bands, figures: &[f64], measure: &str, is_chance: bool) {
        let digits = Digits::aligned(
            figures.iter().copied().filter(|&own| is_drawn(own)),
            is_chance,
            self.percent,
        );
        let text = |&figure: &f64| match is_chance && self.percent.is_none() {
            _ if figure.is_nan() => String::new(),
            _ if !is_drawn(figure) => excuse(figure).into(),
            true => {
                let odds = one_in(&figure.into()).map(|odds| format!(" (1 in {odds})"));
                percent(&figure.into()) + &odds.unwrap_or_default()
            }
            false => digits.float(figure),
        };
        let texts = figures.iter().map(text).collect_vec();
        // A lone chance is seen against certainty.
        let certainty = (is_chance && figures.len() == 1).then_some(1.0);
        let scale = Scale::from_zero(figures.iter().copied().chain(certainty), is_chance);
        self.side_name(&bands.name);
        let widest = texts.iter().map(|text| room(text)).fold(0.0, f64::max);
        let (left, right, top) = (bands.left(), WIDTH - MARGIN - widest - 8.0, self.bottom + 8.0);
        let x_of = |figure: f64| left + scale.share(figure) * (right - left);
        let step = bands.least_height().max(BAR_HEIGHT + 6.0);
        let middle = |band: usize| top + (band as f64 + 0.5) * step;
        for (band, (&figure, text)) in figures.iter().zip(&texts).enumerate() {
            let figure = if is_drawn(figure) { figure } else { 0.0 };
            let (start, end) = (x_of(figure.min(0.0)), x_of(figure.max(0.0)));
            let area = [start, middle(band) - BAR_HEIGHT / 2.0, end - start, BAR_HEIGHT];
            self.rectangle(area, BAR, &format!("{} {text}", bands.labels[band]));
            self.text([end + 8.0, middle(band) + 4.5], "start", "", text);
        }
        self.labels_down(bands, step, &middle);
        self.scale_across(scale, [left, right], top + figures.len() as f64 * step + 4.0, measure);
    }

    pub fn histogram(&mut self, reply: &Reply, ordered: &Ordered) {
        // The lumps at the ends are too small to see, and have no width.
        let bins = ordered.bins(MOST_BARS);
        let closed = |bin: &'_ Bin| Some((bin.totals.first?, bin.totals.last?));
        let bins: Vec<_> = bins.iter().filter_map(|bin| Some((closed(bin)?, bin))).collect();
        let largest = bins.iter().map(|(_, bin)| size(&bin.chance).narrow()).fold(1e-9, f64::max);
        self.side_name("chance");
        self.bottom += if reply.marked.is_some() { 22.0 } else { 6.0 };
        let plot = self.plot(Scale::from_zero([largest].into_iter(), true), PLOT_HEIGHT);
        let digits = Digits::of([largest], true, self.percent);
        let (low, high, stride) = (bins[0].0 .0, bins[bins.len() - 1].0 .1, ordered.stride());
        let unit = (plot.right - plot.left) / ((high - low) as f64 + stride as f64);
        let centre = |total: i64| {
            plot.left + (total.saturating_sub(low) as f64 + stride as f64 / 2.0) * unit
        };
        for &((first, last), bin) in &bins {
            let space = ((last - first) as f64 + stride as f64) * unit;
            let (width, top) =
                ((space * 0.86).clamp(1.5, 80.0), plot.y_of(size(&bin.chance).narrow()));
            let middle = (centre(first) + centre(last)) / 2.0;
            let hover = format!("{}: {}", bin.totals.label(), decimal(&bin.chance, 6));
            let is_asked =
                reply.marked.is_none_or(|marked| marked.contains(first + (last - first) / 2));
            let colour = if is_asked { BAR } else { PALE_BAR };
            self.rectangle([middle - width / 2.0, top, width, plot.base - top], colour, &hover);
            let text = digits.percent(&bin.chance);
            if space >= 42f64.max(0.85 * room(&text)) {
                self.text([middle, top - 5.0], "middle", SMALL, &text);
            }
        }
        let least_gap = (room(&low.to_string()).max(room(&high.to_string())) + 14.0) / unit;
        let (first_tick, gap) = if stride as f64 >= least_gap {
            (low, stride)
        } else {
            let gap = round_step(least_gap).round() as i64;
            (low + (-low).rem_euclid(gap), gap)
        };
        for total in (first_tick..=high).step_by(gap as usize) {
            self.tick([centre(total), plot.base], &total.to_string());
        }
        if let Some(marked) = reply.marked {
            let before = marked.first.map(|first| centre(first) - unit / 2.0);
            let after = marked.last.map(|last| centre(last) + unit / 2.0);
            let xs = Vec::from_iter(before.into_iter().chain(after));
            self.mark(&plot, &xs, &mark_text(reply, ordered, marked));
        }
        let ((first, last), _) = bins[bins.len() / 2];
        let mut name = reply.row_name().to_owned();
        if first < last {
            name += &format!(", in bins of {}", last - first + stride);
        }
        self.base_name([plot.left, plot.right], plot.base, &name);
    }
}
