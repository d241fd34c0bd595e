//! The rows of a chain file, as editors and spreadsheets save them.

use crate::ask::output::quoted;
use csv::StringRecord;
use prob_core::{Error, Real, Result};
use std::borrow::Cow;
use unicode_normalization::{is_nfc, UnicodeNormalization};

/// A move, with its chance still as text.
pub struct Row<'a> {
    pub from: &'a str,
    pub to: &'a str,
    pub chance: &'a str,
}

/// UTF-8, or UTF-16 with a byte order mark, or else Windows' western code page.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let is_utf8 = std::str::from_utf8(bytes).is_ok();
    let fallback = if is_utf8 { encoding_rs::UTF_8 } else { encoding_rs::WINDOWS_1252 };
    // Tools that append Ctrl-Z write one byte, even to UTF-16.
    let is_utf16_unit = bytes.starts_with(b"\xFE\xFF") && bytes.len() % 2 == 0;
    let bytes = bytes.strip_suffix(b"\x1A").filter(|_| !is_utf16_unit).unwrap_or(bytes);
    let (text, _, damaged) = fallback.decode(bytes);
    if damaged || text.contains('\0') {
        return Err(Error::invalid("this is not text: save it as CSV in UTF-8"));
    }
    if text.split(['\r', '\n']).any(|line| line.len() > 1_000_000) {
        return Err(Error::limit("a line is past the limit of 1 MB"));
    }
    Ok(composed(text))
}

/// An accented letter has two spellings, which must not make two states.
pub fn composed(text: Cow<'_, str>) -> Cow<'_, str> {
    if text.is_ascii() || is_nfc(&text) {
        return text;
    }
    text.nfc().collect()
}

/// A number that may have a decimal comma, which in a chance cannot be a thousands separator.
pub fn number(text: &str) -> Result<Real> {
    let plain = text.chars().filter_map(|character| match character {
        ',' => Some('.'),
        '−' => Some('-'),
        '⁄' => Some('/'),
        '！'..='～' => char::from_u32(u32::from(character) - u32::from('！') + u32::from('!')),
        _ => Some(character),
    });
    let plain: String = plain.collect();
    let (digits, percent) = plain.strip_suffix('%').map_or((&*plain, ""), |digits| (digits, "%"));
    (digits.split('/').map(str::trim).collect::<Vec<_>>().join("/") + percent).parse()
}

fn trimmed(field: &str) -> &str {
    let blank = |c: char| c.is_whitespace() || matches!(c, '\u{FEFF}' | '\u{200B}' | '\u{1A}');
    field.trim_matches(blank)
}

fn cell(record: &StringRecord, index: usize) -> &str {
    let field = record.get(index).unwrap_or("");
    // After a space, the CSV reader takes quotes for part of the text.
    let unquoted = || trimmed(field).strip_prefix('"')?.strip_suffix('"');
    trimmed(if field.starts_with(' ') { unquoted().unwrap_or(field) } else { field })
}

fn reader(text: &str, delimiter: u8) -> csv::Reader<&[u8]> {
    csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .from_reader(text.as_bytes())
}

/// The columns that are not empty.
fn filled(record: &StringRecord) -> impl Iterator<Item = usize> + '_ {
    (0..record.len()).filter(|&index| !cell(record, index).is_empty())
}

/// The separator under which the first rows look most like moves.
fn delimiter(text: &str) -> u8 {
    let likeness = |&delimiter: &u8| {
        let records = reader(text, delimiter).into_records().flatten();
        let scores =
            records.filter(|record| filled(record).next().is_some()).take(200).map(|record| {
                let columns: Vec<usize> = filled(&record).collect();
                let has_number = columns.len() >= 3
                    && columns.iter().any(|&index| number(cell(&record, index)).is_ok());
                usize::from(columns.len() >= 3)
                    + usize::from(has_number) * if columns.len() == 3 { 4 } else { 2 }
            });
        scores.sum::<usize>()
    };
    [b',', b';', b'\t'].into_iter().max_by_key(likeness).unwrap_or(b',')
}

/// Where the three fields of a move are.
struct Layout {
    columns: [usize; 3],
    /// Other columns that the header names, such as notes.
    ignored: Vec<usize>,
}

impl Layout {
    /// Three columns from the first that `record` fills.
    fn plain(record: &StringRecord) -> Layout {
        // A row that starts with a gap and ends early has lost a field, and has no margin.
        let margin = filled(record)
            .next()
            .filter(|&first| filled(record).last() >= Some(first + 2))
            .unwrap_or(0);
        Layout { columns: [margin, margin + 1, margin + 2], ignored: Vec::new() }
    }

    /// A header that calls columns "from" and "to" is believed, in whatever order they come.
    fn named(header: &StringRecord) -> Option<Layout> {
        let named = |names: &[&str]| {
            filled(header).find(|&index| {
                names.iter().any(|name| cell(header, index).eq_ignore_ascii_case(name))
            })
        };
        let (from, to) = (named(&["from", "source"])?, named(&["to", "target"])?);
        let next = || filled(header).find(|&index| index > from.max(to));
        let chance = named(&["probability", "chance", "prob", "p"]).or_else(next)?;
        // Columns without a name before the table are row numbers.
        let ignored = (0..from.min(to).min(chance)).chain(filled(header)).collect();
        Some(Layout { columns: [from, to, chance], ignored })
    }

    fn row<'a>(&self, record: &'a StringRecord, delimiter: u8) -> Result<Row<'a>> {
        let [from, to, chance] = self.columns.map(|index| cell(record, index));
        let is_digits =
            |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
        let after = cell(record, self.columns[2] + 1);
        let extra = filled(record)
            .find(|index| !self.columns.contains(index) && !self.ignored.contains(index));
        let fault = match extra {
            Some(_) if delimiter == b',' && is_digits(chance) && is_digits(after.trim_end_matches('%')) => format!(
                "{chance},{after} may be two fields or have a decimal comma: write a point, or separate fields with semicolons"
            ),
            Some(index) => format!("a row has three fields, from, to and probability, found also {}", quoted(cell(record, index))),
            None if [from, to, chance].contains(&"") => {
                let found = record.iter().collect::<Vec<_>>().join(&char::from(delimiter).to_string());
                format!("a row has three fields, from, to and probability, found {}", quoted(&found))
            }
            None => return Ok(Row { from, to, chance }),
        };
        Err(Error::invalid(fault))
    }
}

/// The line of the record that the reader met at `offset`, blank lines before it apart.
fn line_at(text: &str, offset: u64) -> usize {
    let rest = text.get(offset as usize..).unwrap_or("").trim_start_matches(['\r', '\n']);
    let before = &text[..text.len() - rest.len()];
    1 + before.matches(['\r', '\n']).count() - before.matches("\r\n").count()
}

/// A leading row that was passed over, though it has the shape of a move.
pub struct Skipped {
    pub line: usize,
    pub names: [String; 2],
    pub third: String,
}

impl Skipped {
    /// Whether its third field is a gap where a number should be, and so no column's title.
    pub fn lacks_number(&self) -> bool {
        const GAPS: [&str; 8] = ["", "na", "nan", "inf", "infinity", "null", "none", "tbd"];
        let letters: String =
            self.third.chars().filter(|character| character.is_alphabetic()).collect();
        self.third.starts_with('#') || GAPS.contains(&letters.to_lowercase().as_str())
    }
}

/// Calls `visit` for each move. Any error is given its line.
pub fn each_row(text: &str, mut visit: impl FnMut(Row) -> Result<()>) -> Result<Vec<Skipped>> {
    const MOST_SKIPPED: usize = 100;
    let delimiter = delimiter(text);
    let (mut reader, mut record) = (reader(text, delimiter), StringRecord::new());
    let (mut layout, mut started, mut skipped) = (None, false, Vec::new());
    while reader.read_record(&mut record).map_err(|error| Error::invalid(error.to_string()))? {
        // Text copied from a web page may come with the fence of its code block.
        if filled(&record).next().is_none() || record.len() == 1 && record[0].starts_with("```") {
            continue;
        }
        let line = || line_at(text, record.position().map_or(0, csv::Position::byte));
        let at_line = |error: Error| error.within(format_args!("line {}", line()));
        let has_rows = |field: &str| {
            field.contains(['\r', '\n']) && field.matches(char::from(delimiter)).count() >= 2
        };
        if record.iter().any(has_rows) {
            return Err(at_line(Error::invalid("a quote opens here and runs on into other rows")));
        }
        if !started {
            let columns = layout.as_ref().unwrap_or(&Layout::plain(&record)).columns;
            let [from, to, third] = columns.map(|index| cell(&record, index));
            started = third.chars().any(char::is_numeric);
            if !started {
                if !from.is_empty() && !to.is_empty() {
                    skipped.push(Skipped {
                        line: line(),
                        names: [from.into(), to.into()],
                        third: third.into(),
                    });
                }
                if skipped.len() > MOST_SKIPPED {
                    break;
                }
                layout = Layout::named(&record).or(layout);
                continue;
            }
        }
        let layout = layout.get_or_insert_with(|| Layout::plain(&record));
        layout.row(&record, delimiter).and_then(&mut visit).map_err(at_line)?;
    }
    if !started {
        return Err(Error::invalid("no row has a number in its third field: write from,to,probability, as in start,win,1/2"));
    }
    Ok(skipped)
}
