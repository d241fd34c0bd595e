//! The answer for programs: JSON and CSV.

use super::printable;
use crate::ask::answer::{Answer, Labels, Value};
use crate::ask::question::{fixed, Numbers};
use prob_core::exact::{BigInt, BigRational};
use std::collections::HashMap;
use std::io::{Error, Result, Write};

/// Writes fractions. A table repeats its denominators, and turning them to decimal is the main cost
/// of printing it.
#[derive(Default)]
struct Fractions<'a>(HashMap<&'a BigInt, String>);

impl<'a> Fractions<'a> {
    fn text(&mut self, fraction: &'a BigRational) -> String {
        let mut digits =
            |whole: &'a BigInt| self.0.entry(whole).or_insert_with(|| whole.to_string()).clone();
        let numerator = digits(fraction.numer());
        if fraction.is_integer() {
            return numerator;
        }
        numerator + "/" + &digits(fraction.denom())
    }
}

/// A JSON number, which may be outside the range of `f64`.
fn float_text(value: &Value) -> String {
    match value.far {
        Some(far) => format!("{:.11}e{}", far.mantissa(), far.exponent()),
        None => format!("{:?}", value.float),
    }
}

/// The form of the value that was asked for, other than the float.
fn asked_text<'a>(
    value: &'a Value,
    numbers: Numbers,
    fractions: &mut Fractions<'a>,
) -> Option<String> {
    match numbers {
        Numbers::Floats => None,
        Numbers::Fractions => value.exact.as_ref().map(|fraction| fractions.text(fraction)),
        Numbers::Residues(_) => value.residue.map(|residue| residue.to_string()),
        Numbers::Decimals(decimals) => Some(fixed(value, decimals)),
    }
}

/// Streamed, one row a line, since a table may have millions.
pub fn write_json<'a>(out: &mut dyn Write, answer: &'a Answer, numbers: Numbers) -> Result<()> {
    let mut fractions = Fractions::default();
    let mut write_value = |out: &mut dyn Write, value: &'a Value| {
        write!(out, r#"{{"float": {}"#, float_text(value))?;
        match (numbers, asked_text(value, numbers, &mut fractions)) {
            (_, None) => write!(out, "}}"),
            (Numbers::Residues(_), Some(text)) => write!(out, r#", "mod": {text}}}"#),
            (Numbers::Decimals(_), Some(text)) => write!(out, r#", "digits": "{text}"}}"#),
            (_, Some(text)) => write!(out, r#", "exact": "{text}"}}"#),
        }
    };
    let separator = |index: usize| if index == 0 { "\n  " } else { ",\n  " };
    write!(out, r#"{{"summary": {{"#)?;
    for (index, (key, value)) in answer.summary.iter().enumerate() {
        write!(out, r#"{}"{}": "#, separator(index), key.name())?;
        match value {
            Some(value) => write_value(out, value)?,
            None => write!(out, "null")?,
        }
    }
    write!(out, "}}")?;
    if let Some(table) = &answer.table {
        write!(out, ",\n \"table\": [")?;
        for (row, chance) in table.chances.iter().enumerate() {
            let label = serde_json::to_string(&table.label(row))?;
            write!(out, r#"{}{{"label": {label}, "chance": "#, separator(row))?;
            write_value(out, chance)?;
            write!(out, "}}")?;
        }
        write!(out, "]")?;
    }
    writeln!(out, "}}")
}

/// The label as a spreadsheet will take it for text or a number, never for a formula.
fn inert(label: &str) -> String {
    let label = printable(label);
    let unsigned = label.strip_prefix('-').unwrap_or(&label);
    let is_number =
        unsigned.chars().all(|c| c.is_ascii_digit() || c == '.') && label.parse::<f64>().is_ok();
    if !is_number && label.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
    {
        return format!("'{label}");
    }
    label
}

pub fn write_csv<'a>(out: &mut dyn Write, answer: &'a Answer, numbers: Numbers) -> Result<()> {
    let mut fractions = Fractions::default();
    let mut text = |value: &'a Value| {
        asked_text(value, numbers, &mut fractions).unwrap_or_else(|| float_text(value))
    };
    // Where semicolons separate cells, an unquoted one could start a formula in the middle of a label.
    let quoting = match answer.table.as_ref().map(|table| &table.labels) {
        Some(Labels::Names(names)) if names.iter().any(|name| name.contains(';')) => {
            csv::QuoteStyle::NonNumeric
        }
        _ => csv::QuoteStyle::Necessary,
    };
    writeln!(out, "label,chance")?;
    let mut writer = csv::WriterBuilder::new().quote_style(quoting).from_writer(out);
    let mut write_row = |label: &str, chance: &str| {
        writer.write_record([label, chance]).map_err(|error| match error.into_kind() {
            csv::ErrorKind::Io(error) => error,
            other => Error::new(std::io::ErrorKind::Other, format!("{other:?}")),
        })
    };
    if let Some(table) = &answer.table {
        for (row, chance) in table.chances.iter().enumerate() {
            write_row(&inert(&table.label(row)), &text(chance))?;
        }
    } else {
        for (key, value) in &answer.summary {
            write_row(key.name(), &value.as_ref().map_or("inf".into(), &mut text))?;
        }
    }
    writer.flush()
}
