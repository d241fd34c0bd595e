//! A sweep's figures: one table for one axis, and a grid of each figure for two.

use super::page::{left, right, Column, Page};
use crate::axis::Axis;
use crate::case::Case;
use crate::digits::{texts, Digits};
use crate::figure::Figure;
use crate::sweep::Sweep;
use crate::words::shortened;
use itertools::Itertools;
use std::io::Result;

const HEADING_WIDTH: usize = 40;

pub fn write(page: &mut Page, sweep: &Sweep, cases: &[Case]) -> Result<()> {
    let [down, across] = &sweep.axes[..] else { return write_table(page, sweep, cases) };
    for (number, &column) in sweep.order.iter().enumerate() {
        if number > 0 {
            page.gap()?;
        }
        let (own, figures) = (&sweep.columns[column], sweep.column(cases, column));
        let title =
            format!("{}, by {} (down) and {} (across)", own.heading, down.name, across.name);
        page.titles(&[title])?;
        let floats = figures.iter().flatten().map(Figure::float);
        let digits = match cases[0].replies[0].is_brief()
            && (cases[0].sample.is_none() || page.percent.is_some())
        {
            true => Digits::aligned(floats, own.place.is_chance(), page.percent),
            false => Digits::Own,
        };
        let mut rows = first_cells(down);
        for (row, figures) in rows.iter_mut().zip(figures.chunks(across.values.len())) {
            row.extend(figures.iter().map(|figure| digits.text(figure.as_ref())));
        }
        let headings = across.names().into_iter().map(|name| right(shortened(name, HEADING_WIDTH)));
        page.wide_grid([first_column(down)].into_iter().chain(headings).collect(), rows)?;
    }
    Ok(())
}

fn write_table(page: &mut Page, sweep: &Sweep, cases: &[Case]) -> Result<()> {
    let axis = &sweep.axes[0];
    let (mut columns, mut rows) = (vec![first_column(axis)], first_cells(axis));
    for &column in &sweep.order {
        let own = &sweep.columns[column];
        let heading = shortened(&own.heading, HEADING_WIDTH);
        columns.push(if page.percent.is_some() { right(heading) } else { left(heading) });
        let cells = texts(&sweep.column(cases, column), own.place.is_chance(), page.percent);
        rows.iter_mut().zip(cells).for_each(|(row, cell)| row.push(cell));
    }
    page.wide_grid(columns, rows)
}

fn first_column(axis: &Axis) -> Column {
    Column { is_right: axis.is_numeric(), ..left(&axis.name) }
}

fn first_cells(axis: &Axis) -> Vec<Vec<String>> {
    axis.names().into_iter().map(|name| vec![name.to_owned()]).collect_vec()
}
