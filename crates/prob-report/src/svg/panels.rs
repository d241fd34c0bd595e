//! Which chart suits some figures over an axis: lines over numbers, bars beside words, stacks for the
//! shares of a whole, and a heat map for more series than any of those can show.

use super::axes::Bands;
use super::canvas::Canvas;
use super::heat::HeatMap;
use super::lines::{LineChart, Series, COLOURS};
use super::scale::{excuse, is_drawn};
use super::stacks::MOST_LABELS;
use crate::axis::Axis;
use crate::spread::{Spread, Sum};
use crate::words::{listed, shortened};
use itertools::Itertools;

/// Three small plots.
const MOST_LINES: usize = 3 * COLOURS.len();
/// Of bars, one below the other.
const MOST_PLOTS: usize = 3;

/// Figures of one kind, which can share a scale.
#[derive(Default)]
pub struct Panel {
    /// What they are of, if the chart has other panels.
    pub subject: String,
    /// What they are, such as `chance`.
    pub measure: String,
    pub is_chance: bool,
    /// Whether they are the chances of a table, of which only one comes true.
    pub is_whole: bool,
    /// What its series differ by.
    pub series_name: String,
    /// Each with its name, and its figure for each value of the axis. NaN is no figure.
    pub series: Vec<(String, Vec<f64>)>,
}

impl Panel {
    /// The largest size that can be drawn.
    pub fn size(&self) -> f64 {
        let figures = self.series.iter().flat_map(|(_, figures)| figures);
        figures.filter(|own| is_drawn(**own)).fold(0.0, |most, own| own.abs().max(most))
    }

    fn bands(&self) -> Bands {
        let names = self.series.iter().map(|(name, _)| name.as_str()).collect_vec();
        Bands::new(&self.series_name, &names, names.iter().all(|name| name.parse::<i64>().is_ok()))
    }

    pub fn heat_map(self, down: Bands, across: Bands) -> HeatMap {
        let rows = self.series.into_iter().map(|(_, figures)| figures).collect();
        HeatMap {
            down,
            across,
            rows,
            measure: self.measure,
            is_chance: self.is_chance,
            has_small_chances: false,
        }
    }
}

/// What the chances of a spread are called.
pub fn sum_name(spread: &Spread, sum: Sum) -> &'static str {
    match sum {
        Sum::AtLeast => "chance of at least this much",
        Sum::AtMost => "chance of at most this much",
        Sum::Exactly if spread.is_binned => "chance of each bin",
        Sum::Exactly => "chance",
    }
}

impl Canvas {
    pub fn panel(&mut self, axis: &Axis, panel: Panel) {
        let (bands, count) = (Bands::of(axis), panel.series.len());
        match axis.places() {
            _ if panel.is_whole && count <= MOST_LABELS => {
                let shares = panel.series.iter().map(|(name, own)| (name.as_str(), &own[..]));
                self.stacks(&bands, &shares.collect_vec(), &panel.measure);
            }
            Some(places) if !panel.is_whole && count <= MOST_LINES => {
                self.lines_over(axis, &places, panel)
            }
            None if axis.values.len() == 1 && count > 1 => {
                self.sentence(&format!("With {} = {}.", axis.name, bands.labels[0]));
                let figures = panel.series.iter().map(|(_, figures)| figures[0]).collect_vec();
                self.bars(&panel.bands(), &figures, &panel.measure, panel.is_chance);
            }
            None if count <= MOST_PLOTS => {
                for (name, figures) in &panel.series {
                    let measure = if count > 1 {
                        format!("{name}: {}", panel.measure)
                    } else {
                        panel.measure.clone()
                    };
                    self.bars(&bands, figures, &measure, panel.is_chance);
                }
            }
            _ => {
                let down = panel.bands();
                self.heat_map(panel.heat_map(down, bands));
            }
        }
    }

    /// What has no place on the plot is named under it.
    fn lines_over(&mut self, axis: &Axis, places: &[f64], panel: Panel) {
        let order =
            (0..places.len()).sorted_by(|&a, &b| places[a].total_cmp(&places[b])).collect_vec();
        let series = panel.series.iter().map(|(name, figures)| Series {
            name: if panel.series.len() > 1 { name.clone() } else { String::new() },
            points: order.iter().map(|&value| (places[value], figures[value])).collect(),
        });
        self.lines(&LineChart {
            x_name: axis.name.clone(),
            y_name: panel.measure.clone(),
            series: series.collect(),
            is_chance: panel.is_chance,
            swept: order.iter().map(|&own| (places[own], axis.values[own].name().into())).collect(),
            ..LineChart::default()
        });
        for ((name, figures), is_infinite) in panel.series.iter().cartesian_product([true, false]) {
            let is_lost =
                |own: &f64| !own.is_nan() && !is_drawn(*own) && own.is_infinite() == is_infinite;
            let lost = figures.iter().positions(is_lost).collect_vec();
            if let Some(&first) = lost.first() {
                let (name, values) = (shortened(name, 50), axis.some(&lost));
                self.sentence(&format!("{name} is {} with {values}.", excuse(figures[first])));
            }
        }
    }

    /// The distributions of the `cases`, of which so many in a row are a `family`.
    pub fn spread(
        &mut self,
        spread: Spread,
        sum: Sum,
        total: &str,
        cases: Bands,
        family: Option<usize>,
    ) {
        let measure = sum_name(&spread, sum);
        let is_lost = |own: &Vec<Option<f64>>| own.iter().all(Option::is_none);
        let lost =
            spread.columns.iter().positions(is_lost).map(|own| shortened(&cases.labels[own], 40));
        let lost = listed(lost, "or");
        let prefix = if cases.is_numeric { format!("{} = ", cases.name) } else { String::new() };
        if cases.labels.len() <= MOST_LINES {
            let series = cases.labels.iter().enumerate().map(|(case, name)| Series {
                name: format!("{prefix}{name}"),
                points: spread.points(case),
            });
            let (x_name, y_name, series) = (total.into(), measure.into(), series.collect());
            self.lines(&LineChart {
                x_name,
                y_name,
                series,
                is_chance: true,
                family,
                ..LineChart::default()
            });
        } else {
            let absent = spread
                .columns
                .iter()
                .map(|own| if is_lost(own) { f64::NAN } else { 0.0 })
                .collect_vec();
            let (rows, labels) = (spread.places.iter().enumerate())
                .filter_map(|(row, place)| {
                    let chances = spread
                        .columns
                        .iter()
                        .zip(&absent)
                        .map(|(own, absent)| own[row].unwrap_or(*absent));
                    let label = spread.labels[row].trim_start_matches(['≥', '≤', ' ']);
                    place.map(|_| {
                        (
                            chances.collect_vec(),
                            label.split("..").next().unwrap_or(label).to_owned(),
                        )
                    })
                })
                .unzip();
            self.heat_map(HeatMap {
                down: Bands { name: total.into(), labels, is_numeric: true },
                across: cases,
                rows,
                measure: measure.into(),
                is_chance: true,
                has_small_chances: sum == Sum::Exactly,
            });
        }
        if !lost.is_empty() {
            self.sentence(&format!("There is no table to draw for {prefix}{lost}."));
        }
    }
}
