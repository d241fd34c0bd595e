//! A sweep as one table: a row for each case, and a column for each of the figures that sum up a
//! reply. A label may come up for some values only, so columns are added as they appear.

use crate::axis::{Axis, Setting};
use crate::case::{Case, NEVER};
use crate::figure::Figure;
use crate::reply::{Place, Reply};
use prob_core::{Error, Result};
use std::collections::HashMap;

const MOST_COLUMNS: usize = 1000;

#[derive(Default)]
pub struct Sweep {
    /// One or two.
    pub axes: Vec<Axis>,
    /// In the order in which they came, which programs get.
    pub columns: Vec<Column>,
    /// Their numbers for people: one that came late stands among those of its own reply.
    pub order: Vec<usize>,
    /// Of each column, by its reply's number and its heading.
    numbers: HashMap<(usize, String), usize>,
    /// For each case, where it has each column's figure. It ends at the last column then known.
    places: Vec<Vec<Option<Place>>>,
}

pub struct Column {
    pub heading: String,
    /// What tells it from the other columns of its reply.
    pub label: String,
    /// Where it first stood.
    pub place: Place,
    /// One past the last reply is the chance of going on for ever.
    pub reply: usize,
}

impl Sweep {
    pub fn new(axes: Vec<Axis>) -> Sweep {
        Sweep { axes, ..Sweep::default() }
    }

    pub fn add(&mut self, case: &Case) -> Result<()> {
        let (mut places, mut previous) = (Vec::new(), None);
        for (number, reply) in case.replies.iter().chain(case.endless()).enumerate() {
            for place in if case.is_game() { reply.headline() } else { reply.outline() } {
                let label = reply.label(place);
                let heading = match place {
                    _ if number == case.replies.len() => reply.label(NEVER),
                    Place::Line(_) if case.is_game() => reply.reading.clone(),
                    _ if case.is_game() => format!("{}: {label}", reply.reading),
                    Place::Line(_) => label.clone(),
                    _ => format!("{} {label}", reply.heading),
                };
                let next = self.columns.len();
                let column = *self.numbers.entry((number, heading.clone())).or_insert(next);
                if column == next {
                    self.columns.push(Column { heading, label, place, reply: number });
                    let before = self.order.iter().position(|&own| Some(own) == previous);
                    self.order.insert(before.map_or(0, |before| before + 1), column);
                    self.order.sort_by_key(|&own| self.columns[own].reply);
                }
                if column == MOST_COLUMNS {
                    return Err(Error::invalid(format!(
                        "a sweep's row is past the limit of {MOST_COLUMNS} figures"
                    )));
                }
                places.resize(self.columns.len(), None);
                (places[column], previous) = (Some(place), Some(column));
            }
        }
        self.places.push(places);
        Ok(())
    }

    /// Those of the case with this number, one for each axis.
    pub fn settings(&self, case: usize) -> Vec<&Setting> {
        let positions = Axis::positions(&self.axes, case);
        self.axes.iter().zip(positions).map(|(axis, position)| &axis.values[position]).collect()
    }

    /// A chance that the case lacks is 0, and a mean that it lacks is `None`.
    fn figure(&self, cases: &[Case], case: usize, column: usize) -> Option<Figure> {
        let (Column { reply, place: usual, .. }, own) = (&self.columns[column], &cases[case]);
        let reply: Option<&Reply> = own.replies.get(*reply).or(own.never.as_ref());
        match reply.zip(self.places[case].get(column).copied().flatten()) {
            Some((reply, place)) => Some(reply.figure(place)),
            // A rival may not have asked what another did.
            None if matches!(usual, Place::Line(_)) && !own.is_game() => None,
            None => usual.is_chance().then(Figure::zero),
        }
    }

    /// Each case's values with its figures.
    pub fn rows<'a>(
        &'a self,
        cases: &'a [Case],
    ) -> impl Iterator<Item = (Vec<&'a Setting>, Vec<Option<Figure>>)> + 'a {
        (0..cases.len()).map(move |case| {
            let figures = (0..self.columns.len()).map(|column| self.figure(cases, case, column));
            (self.settings(case), figures.collect())
        })
    }

    /// That figure of every case.
    pub fn column(&self, cases: &[Case], column: usize) -> Vec<Option<Figure>> {
        (0..cases.len()).map(|case| self.figure(cases, case, column)).collect()
    }

    /// Such as `by modifier and armour`.
    pub fn by(&self) -> String {
        format!("by {}", Vec::from_iter(self.axes.iter().map(|axis| &*axis.name)).join(" and "))
    }
}
