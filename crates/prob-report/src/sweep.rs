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
    /// Of each column, by its reply's number, whether it is of the summary, and its label.
    numbers: HashMap<(usize, bool, String), usize>,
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
        let (mut places, mut own, known) = (Vec::new(), Vec::new(), self.columns.len());
        for (number, reply) in case.replies.iter().chain(case.endless()).enumerate() {
            for place in if case.is_game() { reply.headline() } else { reply.outline() } {
                let column = self.column_for(case, number, reply, place)?;
                places.resize(self.columns.len(), None);
                places[column] = Some(place);
                own.push(column);
            }
        }
        self.places.push(places);
        // A new column stands before the one that follows it here, or else after all of its reply.
        let mut next = None;
        for &column in own.iter().rev() {
            if column >= known {
                let is_sibling =
                    |&other: &usize| self.columns[other].reply == self.columns[column].reply;
                let at =
                    self.order.iter().position(|other| next == Some(*other) && is_sibling(other));
                let end = self.order.partition_point(|&other| {
                    self.columns[other].reply <= self.columns[column].reply
                });
                self.order.insert(at.unwrap_or(end), column);
            }
            next = Some(column);
        }
        Ok(())
    }

    /// That of a figure of the reply with this `number`. Rivals' reports are matched in order, whatever
    /// they are called.
    fn column_for(
        &mut self,
        case: &Case,
        number: usize,
        reply: &Reply,
        place: Place,
    ) -> Result<usize> {
        let (label, is_line, next) =
            (reply.label(place), matches!(place, Place::Line(_)), self.columns.len());
        let key = (
            number,
            is_line,
            if is_line && case.is_game() { String::new() } else { label.clone() },
        );
        let column = *self.numbers.entry(key).or_insert(next);
        if column == MOST_COLUMNS {
            let cause = format!("a sweep's row is past the limit of {MOST_COLUMNS} figures");
            return Err(Error::invalid(cause));
        }
        if column == next {
            let heading = match (is_line, case.is_game()) {
                _ if number == case.replies.len() => reply.label(NEVER),
                (true, true) => reply.reading.clone(),
                (false, true) => format!("{}: {label}", reply.reading),
                (true, false) => label.clone(),
                (false, false) => format!("{} {label}", reply.heading),
            };
            self.columns.push(Column { heading, label, place, reply: number });
        } else if is_line && !place.is_chance() {
            // A chance is a mean too, but a mean is no chance.
            self.columns[column].place = place;
        }
        Ok(column)
    }

    /// Those of the case with this number, one for each axis.
    pub fn settings(&self, case: usize) -> Vec<&Setting> {
        let positions = Axis::positions(&self.axes, case);
        self.axes.iter().zip(positions).map(|(axis, position)| &axis.values[position]).collect()
    }

    /// A chance that the case lacks is 0, and a mean that it lacks is `None`.
    pub fn figure(&self, cases: &[Case], case: usize, column: usize) -> Option<Figure> {
        let (Column { reply, place: usual, .. }, own) = (&self.columns[column], &cases[case]);
        let (has_rivals, is_report) =
            (self.axes.iter().any(Axis::is_of_rivals), *reply < own.replies.len());
        let reply: Option<&Reply> = own.replies.get(*reply).or(own.never.as_ref());
        match reply.zip(self.places[case].get(column).copied().flatten()) {
            Some((reply, place)) => Some(reply.figure(place)),
            // A rival may not have asked what another did.
            None if matches!(usual, Place::Line(_)) && has_rivals && is_report => None,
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
