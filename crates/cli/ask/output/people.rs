//! The answer as text: the question read back, the summary, and the table with its bars.

use super::bins::{caption, likeliest, Ordered, MOST_ROWS};
use super::notation::{decimal, one_in, percent, short_fraction, FULL};
use super::{printable, shortened};
use crate::ask::answer::{Answer, Key, Table, Value};
use crate::ask::question::{fixed, Numbers};
use console::{measure_text_width, pad_str, Alignment, Style, Term};
use std::io::{IsTerminal, Result, Write};

const LABEL_WIDTH: usize = 40;
/// The width of a page, where no terminal gives one.
const PAGE_WIDTH: usize = 92;

struct Column {
    heading: &'static str,
    alignment: Alignment,
    cells: Vec<String>,
}

fn column(
    heading: &'static str,
    alignment: Alignment,
    cells: impl Iterator<Item = String>,
) -> Column {
    Column { heading, alignment, cells: cells.collect() }
}

impl Column {
    fn width(&self) -> usize {
        self.cells.iter().map(|cell| measure_text_width(cell)).fold(self.heading.len(), usize::max)
    }
}

fn style() -> Style {
    let unwanted = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    Style::new()
        .force_styling(std::io::stdout().is_terminal() && !unwanted && console::colors_enabled())
}

pub fn write(out: &mut dyn Write, reading: &str, answer: &Answer, numbers: Numbers) -> Result<()> {
    writeln!(out, "{}", style().bold().apply_to(printable(reading)))?;
    let lines = summary(answer, numbers);
    if !lines.is_empty() {
        writeln!(out)?;
    }
    let width = lines.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
    for (name, text) in lines {
        writeln!(out, "{name:width$}  {text}")?;
    }
    match &answer.table {
        Some(table) if !table.chances.is_empty() => write_table(out, answer, table, numbers),
        _ => Ok(()),
    }
}

pub(super) fn summary(answer: &Answer, numbers: Numbers) -> Vec<(&'static str, String)> {
    let line = |(key, value): &(Key, Option<Value>)| {
        (
            key.name(),
            value.as_ref().map_or("infinite".into(), |value| in_full(*key, value, numbers)),
        )
    };
    let mut lines: Vec<_> = answer.summary.iter().map(line).collect();
    if let Some(ordered) = Ordered::of(answer) {
        let points = [50, 90, 99]
            .map(|share| format!("{share}% ≤ {}", ordered.point(f64::from(share) / 100.0)));
        lines.push(("points", points.join(", ")));
    }
    lines
}

fn in_full(key: Key, value: &Value, numbers: Numbers) -> String {
    let mut text = as_decimal(value, numbers, FULL);
    let exact = match numbers {
        Numbers::Floats | Numbers::Decimals(_) => {
            short_fraction(value, 21).filter(|_| key != Key::Tail)
        }
        _ => as_asked(value, numbers),
    };
    let mut asides = Vec::new();
    if key == Key::Tail {
        asides.push("left out of this endless table".into());
    } else if key == Key::Probability && value.is_zero() && value.exact.is_none() {
        asides.push("or below 1e-300".into());
    } else if key.is_chance() {
        asides.push(percent(value));
        asides.extend(one_in(value).map(|odds| format!("1 in {odds}")));
    }
    match (numbers, exact) {
        (Numbers::Residues(prime), Some(residue)) => asides.push(format!("{residue} mod {prime}")),
        (_, Some(fraction)) if fraction != text => asides.push(fraction),
        _ => {}
    }
    if !asides.is_empty() {
        text += &format!("  ({})", asides.join(", "));
    }
    text
}

fn as_decimal(value: &Value, numbers: Numbers, digits: usize) -> String {
    match numbers {
        Numbers::Decimals(decimals) => fixed(value, decimals),
        _ => decimal(value, digits),
    }
}

/// The residue or the fraction, however long.
fn as_asked(value: &Value, numbers: Numbers) -> Option<String> {
    match numbers {
        Numbers::Residues(_) => value.residue.map(|residue| residue.to_string()),
        _ => value.exact.as_ref().map(ToString::to_string),
    }
}

fn write_table(
    out: &mut dyn Write,
    answer: &Answer,
    table: &Table,
    numbers: Numbers,
) -> Result<()> {
    use Alignment::{Left, Right};
    // Whoever names a kind of number wants it for every row.
    let most = (numbers == Numbers::Floats).then_some(MOST_ROWS);
    let (mut columns, mut running, mut left_out) = (Vec::new(), Vec::new(), 0);
    let (chances, digits): (Vec<Value>, _) = if let Some(ordered) = Ordered::of(answer) {
        let bins = ordered.bins(most);
        columns.push(column(table.heading, Right, bins.iter().map(|bin| bin.label())));
        running.push(column(
            "at least",
            Right,
            bins.iter().map(|bin| percent(&bin.at_least.into())),
        ));
        running.push(column("at most", Right, bins.iter().map(|bin| percent(&bin.at_most.into()))));
        (bins.into_iter().map(|bin| bin.chance).collect(), 6)
    } else {
        let rows = likeliest(table, most);
        left_out = table.chances.len() - rows.len();
        let captions = rows.iter().map(|&row| shortened(&caption(table, row), LABEL_WIDTH));
        columns.push(column(table.heading, Left, captions));
        (rows.iter().map(|&row| table.chances[row].clone()).collect(), FULL)
    };
    let cells = |text: &dyn Fn(&Value) -> Option<String>| {
        chances
            .iter()
            .map(|chance| text(chance).unwrap_or_default())
            .collect::<Vec<_>>()
            .into_iter()
    };
    columns.push(column(
        "chance",
        Left,
        cells(&|chance| Some(as_decimal(chance, numbers, digits))),
    ));
    columns.push(column("percent", Right, cells(&|chance| Some(percent(chance)))));
    columns.push(column("1 in", Right, cells(&one_in)));
    let mut long_fractions = None;
    let short = column("fraction", Left, cells(&|chance| short_fraction(chance, 21)));
    match numbers {
        Numbers::Residues(_) => {
            columns.push(column("residue", Right, cells(&|chance| as_asked(chance, numbers))))
        }
        _ if !short.cells.contains(&String::new()) && (digits == FULL || short.width() <= 13) => {
            columns.push(short)
        }
        Numbers::Fractions => {
            long_fractions =
                Some(column("fraction", Left, cells(&|chance| as_asked(chance, numbers))))
        }
        _ => {}
    }
    columns.append(&mut running);
    columns.retain(|column| column.cells.iter().any(|cell| !cell.is_empty()));
    let used: usize = columns.iter().map(|column| column.width() + 2).sum();
    let page = Term::stdout().size_checked().map_or(PAGE_WIDTH, |(_, width)| width.into());
    columns.push(bars(&chances, page.saturating_sub(used).clamp(10, 30)));
    columns.extend(long_fractions.filter(|column| {
        column.width() > column.heading.len() || !column.cells.contains(&String::new())
    }));
    writeln!(out)?;
    write_columns(out, &columns)?;
    if left_out > 0 {
        writeln!(out, "… and {left_out} more, none likelier than these; --csv lists them all")?;
    }
    Ok(())
}

fn bars(chances: &[Value], width: usize) -> Column {
    const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let largest = chances.iter().map(|chance| chance.float).fold(f64::MIN_POSITIVE, f64::max);
    let colour = style().cyan();
    let bar = |chance: &Value| match (chance.float / largest * (8 * width) as f64 + 1e-9).round()
        as usize
    {
        0 => String::new(),
        eighths => colour.apply_to("█".repeat(eighths / 8) + EIGHTHS[eighths % 8]).to_string(),
    };
    column("", Alignment::Left, chances.iter().map(bar))
}

fn write_columns(out: &mut dyn Write, columns: &[Column]) -> Result<()> {
    // The last column is not padded, and may be very wide.
    let (last, padded) = (columns.len() - 1, &columns[..columns.len() - 1]);
    let widths: Vec<usize> = padded.iter().map(Column::width).collect();
    let line = |cell: &dyn Fn(&Column) -> &str| {
        let mut line = String::new();
        for (column, &width) in padded.iter().zip(&widths) {
            line += &pad_str(cell(column), width, column.alignment, None);
            line += "  ";
        }
        (line + cell(&columns[last])).trim_end().to_owned()
    };
    writeln!(out, "{}", style().dim().apply_to(line(&|column| column.heading)))?;
    (0..columns[last].cells.len())
        .try_for_each(|row| writeln!(out, "{}", line(&|column| &column.cells[row])))
}
