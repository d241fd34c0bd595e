//! Titles and grids, where text and Markdown differ.

use crate::digits::Percent;
use crate::words::{printable, width};
use std::io::{Result, Write};

/// What text is shown on.
#[derive(Clone, Copy, Debug)]
pub struct Screen {
    /// In characters. Bars take the room that the numbers leave.
    pub width: usize,
    /// Whether it takes a terminal's escape codes.
    pub has_colour: bool,
}

/// A file or a pipe.
impl Default for Screen {
    fn default() -> Screen {
        Screen { width: 92, has_colour: false }
    }
}

/// Each is its number in an escape code.
#[derive(Clone, Copy)]
pub enum Style {
    Bold = 1,
    Dim = 2,
    Cyan = 36,
}

impl Screen {
    pub(super) fn styled(self, style: Style, text: String) -> String {
        match self.has_colour {
            true => format!("\x1b[{}m{text}\x1b[0m", style as u8),
            false => text,
        }
    }
}

/// Of a grid. Its heading may be users' text.
#[derive(Clone)]
pub struct Column {
    pub heading: String,
    pub is_right: bool,
    /// Of its widest cell.
    pub width: usize,
}

pub fn left(heading: impl Into<String>) -> Column {
    Column { heading: heading.into(), is_right: false, width: 0 }
}

pub fn right(heading: impl Into<String>) -> Column {
    Column { is_right: true, ..left(heading) }
}

pub struct Page<'a> {
    pub out: &'a mut dyn Write,
    pub is_markdown: bool,
    pub screen: Screen,
    pub percent: Option<Percent>,
}

impl Page<'_> {
    /// Users' text, as the page can show it.
    pub fn shown(&self, text: &str) -> String {
        if self.is_markdown {
            escaped(text)
        } else {
            printable(text)
        }
    }

    pub fn gap(&mut self) -> Result<()> {
        writeln!(self.out)
    }

    /// A line of users' text that heads what follows, in bold.
    pub fn title(&mut self, text: &str) -> Result<()> {
        match self.is_markdown {
            true => writeln!(self.out, "**{}**", escaped(text.trim())),
            false => writeln!(self.out, "{}", self.screen.styled(Style::Bold, printable(text))),
        }
    }

    /// Each on its own line, and then a gap.
    pub fn titles(&mut self, texts: &[String]) -> Result<()> {
        for (number, text) in texts.iter().enumerate() {
            self.title(text)?;
            if self.is_markdown || number + 1 == texts.len() {
                self.gap()?;
            }
        }
        Ok(())
    }

    /// Each row has a cell for each column, which may be users' text.
    pub fn grid(&mut self, mut columns: Vec<Column>, mut rows: Vec<Vec<String>>) -> Result<()> {
        for row in &mut rows {
            for (cell, column) in row.iter_mut().zip(&mut columns) {
                *cell = self.shown(cell);
                column.width = column.width.max(width(cell));
            }
        }
        self.headings(&mut columns)?;
        rows.iter().try_for_each(|row| self.row(&columns, row))
    }

    /// The same, but columns that the screen has no room for go on below, after the first again.
    pub fn wide_grid(&mut self, mut columns: Vec<Column>, rows: Vec<Vec<String>>) -> Result<()> {
        /// A grid is worth a little scrolling, and a file has no width.
        const LEAST_ROOM: usize = 110;
        let room_of = |(number, column): (usize, &Column)| {
            let cells = rows.iter().map(|row| &row[number]).chain([&column.heading]);
            cells.map(|cell| width(cell) + 2).max().unwrap_or(0)
        };
        let rooms = Vec::from_iter(columns.iter().enumerate().map(room_of));
        let room = self.screen.width.max(LEAST_ROOM) + 2;
        if self.is_markdown || rooms.iter().sum::<usize>() <= room {
            return self.grid(columns, rows);
        }
        let (first, mut start) = (columns.remove(0), 1);
        while start < rooms.len() {
            let mut used = rooms[0];
            let fits = |own: &&usize| {
                used += **own;
                used <= room
            };
            let count = rooms[start..].iter().take_while(fits).count().max(1);
            let cells = |row: &Vec<String>| [&row[..1], &row[start..start + count]].concat();
            let own = [first.clone()].into_iter().chain(columns.drain(..count)).collect();
            if start > 1 {
                self.gap()?;
            }
            self.grid(own, rows.iter().map(cells).collect())?;
            start += count;
        }
        Ok(())
    }

    /// Starts a grid, whose columns are widened to hold their headings.
    pub fn headings(&mut self, columns: &mut [Column]) -> Result<()> {
        /// Markdown's rule under a heading needs this many characters.
        const LEAST_RULE: usize = 3;
        let (mut texts, mut rules) = (Vec::new(), Vec::new());
        for column in columns.iter_mut() {
            let text = self.shown(&column.heading);
            column.width = column.width.max(width(&text));
            if self.is_markdown {
                column.width = column.width.max(LEAST_RULE);
                rules.push("-".repeat(column.width - 1) + if column.is_right { ":" } else { "-" });
            }
            texts.push(text);
        }
        let headings = self.line(columns, &texts);
        match self.is_markdown {
            true => writeln!(self.out, "{headings}").and_then(|()| self.row(columns, &rules)),
            false => writeln!(self.out, "{}", self.screen.styled(Style::Dim, headings)),
        }
    }

    /// The cells are written as they are.
    pub fn row(&mut self, columns: &[Column], cells: &[String]) -> Result<()> {
        let line = self.line(columns, cells);
        writeln!(self.out, "{line}")
    }

    fn line(&self, columns: &[Column], cells: &[String]) -> String {
        let (start, between) = if self.is_markdown { ("| ", " | ") } else { ("", "  ") };
        let mut line = String::from(start);
        for (column, cell) in columns.iter().zip(cells) {
            let padding = " ".repeat(column.width.saturating_sub(width(cell)));
            let [first, second] = if column.is_right { [&padding, cell] } else { [cell, &padding] };
            line.extend([first, second, between]);
        }
        line.truncate(line.trim_end().len());
        line
    }

    /// The line under a grid that leaves so many `rows` out.
    pub fn rest(&mut self, rows: usize, which: &str) -> Result<()> {
        match (rows, self.is_markdown) {
            (0, _) => Ok(()),
            (_, true) => writeln!(self.out, "\n… and {rows} more{which}"),
            _ => writeln!(self.out, "… and {rows} more{which}; --csv lists them all"),
        }
    }
}

/// The text with a backslash before whatever could start emphasis, a link, a tag or a cell.
fn escaped(text: &str) -> String {
    let text = printable(text);
    let (mut characters, mut escaped) = (text.chars().peekable(), String::new());
    while let Some(character) = characters.next() {
        let could_open_tag = |next: &char| !(next.is_ascii_digit() || " =".contains(*next));
        let is_markup = match character {
            '<' => characters.peek().is_some_and(could_open_tag),
            _ => "\\`*_[]|~&$^".contains(character),
        };
        if is_markup {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}
