//! The spellings of a sweep: `1..8`, `0.1..0.9:0.1`, `1,2,5`, and lists that hold ranges.
//!
//! No single value has a `..` or a comma outside its brackets and quotes, so a text that has one is
//! a sweep or an error. A range is stepped in fractions, so it meets its end exactly.

use itertools::Itertools;
use num_traits::{Signed, ToPrimitive};
use prob_core::exact::{to_fixed, BigRational};
use prob_core::{Error, Number, Real, Result};
use prob_report::{quoted, Setting};

/// In all, over every axis.
pub const MOST_VALUES: usize = 10_000;
pub const SPELLINGS: &str = "a sweep is written 1..8, 0.1..0.9:0.1 or 1,2,5";
const BEFORE_A_STEP: [&str; 4] = [":", "..", "step", "by"];
/// Of a number that was typed.
const MOST_DECIMALS: u32 = 340;

/// The values that `text` sweeps, unless it is one value.
pub fn sweep(text: &str) -> Result<Option<Vec<Setting>>> {
    let mut items = split(text, ",");
    if items.len() == 1 && !is_range(text) {
        return Ok(None);
    }
    check_commas(&items)?;
    // As in Python, `5,` is a list of one.
    items.pop_if(|last| last.trim().is_empty());
    let mut values = Vec::new();
    for item in items.into_iter().map(str::trim) {
        match item {
            "" => return Err(misspelt("a value is missing before a comma")),
            _ if is_range(item) => values.extend(range(item)?),
            _ => values.push(Setting::new(item.into(), number(item))),
        }
        if values.len() > MOST_VALUES {
            return Err(too_many());
        }
    }
    let mut identities = values.iter().map(|value| value.name()).duplicates();
    match identities.next() {
        Some(twice) => Err(misspelt(&format!("{} comes twice", quoted(twice)))),
        None => Ok(Some(values)),
    }
}

/// What to say of a text that is read by the rules here, and may well mean something else.
pub fn doubt(text: &str) -> Option<String> {
    if let Some((first, last)) = text.split_once('-').filter(|ends| are_digits(&[ends.0, ends.1])) {
        return Some(format!("{text} is read as a subtraction; a sweep is {first}..{last}"));
    }
    if text == "0%..100%" {
        return Some(format!("{text} is read in steps of 1; for others, write {text}:10%"));
    }
    let (before, after) = text.split_once(',').filter(|parts| are_digits(&[parts.0, parts.1]))?;
    let otherwise = match before {
        "0" if after != "1" => format!("for a decimal comma, write 0.{after}"),
        _ if before.len() < 3 && after.len() == 3 => format!("one number is {before}{after}"),
        _ => return None,
    };
    Some(format!("{text} is read as the two values {before} and {after}; {otherwise}"))
}

/// The pieces between the `separator`s that are outside all brackets, quotes and comments.
pub fn split<'a>(text: &'a str, separator: &str) -> Vec<&'a str> {
    let (mut pieces, mut start, mut depth, mut is_quoted) = (Vec::new(), 0, 0, false);
    for (at, character) in text.char_indices() {
        match character {
            '"' => is_quoted = !is_quoted,
            _ if is_quoted => {}
            '#' => break,
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth -= 1,
            _ if depth == 0 && at >= start && text[at..].starts_with(separator) => {
                pieces.push(&text[start..at]);
                start = at + separator.len();
            }
            _ => {}
        }
    }
    pieces.push(&text[start..]);
    pieces
}

pub fn too_many() -> Error {
    Error::invalid(format!("a sweep is past the limit of {MOST_VALUES} values in all"))
}

fn misspelt(cause: &str) -> Error {
    Error::invalid(format!("{cause}; {SPELLINGS}"))
}

fn is_range(text: &str) -> bool {
    split(text, "..").len() > 1
}

fn are_digits(texts: &[&str]) -> bool {
    texts.iter().all(|text| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit()))
}

pub fn number(text: &str) -> Option<BigRational> {
    BigRational::from_real(&text.trim().parse::<Real>().ok()?).ok()
}

/// Refuses a comma that is likelier to be inside a number than between two.
fn check_commas(items: &[&str]) -> Result<()> {
    for (before, after) in items.iter().tuple_windows() {
        let is_padded =
            after.starts_with('0') && after.get(..2).is_some_and(|two| are_digits(&[two]));
        let shares_percent = are_digits(&[before.trim()])
            && after.strip_suffix('%').is_some_and(|digits| are_digits(&[digits]));
        let cause = if is_padded && before.ends_with(|last: char| last.is_ascii_digit()) {
            "write a point for a decimal comma, and no thousands separators"
        } else if shares_percent {
            "write a point for a decimal comma, or give each value its %"
        } else {
            continue;
        };
        return Err(Error::invalid(format!(
            "a comma stands between the values of a sweep: {cause}"
        )));
    }
    Ok(())
}

/// `FIRST..LAST`, perhaps with a step.
fn range(text: &str) -> Result<Vec<Setting>> {
    let (first, rest) = text.split_once("..").unwrap_or_default();
    let rest = rest.strip_prefix('=').unwrap_or(rest);
    let stepped = BEFORE_A_STEP.iter().find_map(|word| rest.split_once(word));
    let (last, step) =
        stepped.map_or((rest, "1"), |(last, step)| (last, step.trim_start_matches([' ', '='])));
    let [Some(start), Some(end), Some(stride)] = [first, last, step].map(number) else {
        return Err(misspelt("the ends of a range and its step are numbers"));
    };
    let are_whole = start.is_integer() && end.is_integer();
    if text.contains("...") && !(are_whole && stepped.is_none()) {
        return Err(misspelt("a range has two dots"));
    }
    if stepped.is_none() && !are_whole {
        let example = match text.contains('/') {
            true => format!("1/{}", start.denom().max(end.denom())),
            false => notation(text, &[])(&round_step(&start, &end)),
        };
        return Err(Error::invalid(format!(
            "a range of fractions needs its step, as in {text}:{example}"
        )));
    }
    let steps = Some(&stride).filter(|own| own.abs().is_positive()).map(|own| (end - &start) / own);
    let Some(steps) = steps.filter(|steps| !steps.is_negative()) else {
        return Err(misspelt("a range rises to its end, or falls to it by a negative step"));
    };
    let steps = steps.to_integer().to_usize().filter(|&steps| steps < MOST_VALUES);
    let count = steps.ok_or_else(too_many)? + 1;
    let written = notation(if stepped.is_some() { text } else { "" }, &[&start, &stride]);
    let values = std::iter::successors(Some(start), |value| Some(value + &stride));
    Ok(values.take(count).map(|value| Setting::new(written(&value), Some(value))).collect())
}

/// A power of ten that takes a few steps from one end to the other.
fn round_step(start: &BigRational, end: &BigRational) -> BigRational {
    let span = (end - start).abs().to_f64().unwrap_or(1.0);
    number(&format!("1e{:.0}", (span / 3.0).log10().floor())).unwrap_or_default()
}

/// Writes values as they were `typed`, in percents, fractions or decimals, and all with as many
/// decimals as any of `alike` has.
fn notation(typed: &str, alike: &[&BigRational]) -> impl Fn(&BigRational) -> String {
    let (scale, sign) = if typed.contains('%') { (100, "%") } else { (1, "") };
    let scale = BigRational::from_integer(scale.into());
    let shared = alike.iter().filter_map(|&value| decimals(&(value * &scale))).max();
    let is_fraction = typed.contains('/');
    move |value| {
        let scaled = value * &scale;
        match shared.or_else(|| decimals(&scaled)) {
            Some(decimals) if !is_fraction => to_fixed(&scaled, decimals) + sign,
            _ => value.to_string(),
        }
    }
}

/// How many it takes to write the value, if any number does.
fn decimals(value: &BigRational) -> Option<u32> {
    let ten = BigRational::from_integer(10.into());
    let mut shifted = std::iter::successors(Some(value.clone()), |value| Some(value * &ten));
    (0..=MOST_DECIMALS).find(|_| shifted.next().is_some_and(|value| value.is_integer()))
}
