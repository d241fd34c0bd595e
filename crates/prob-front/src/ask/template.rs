//! Names in dice notation, as in `(n)d6 + bonus`, which `--set` gives their values.

use crate::compare::values::number;
use prob_core::{Error, Result};
use prob_report::quoted;
use std::ops::Range;

/// Their parentheses are their own.
const FUNCTIONS: [&str; 4] = ["abs", "floor", "ceil", "round"];

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// Where `name` stands for a value: as a word of its own that is no modifier, or as in `nd6`.
fn places(text: &str, name: &str) -> Vec<Range<usize>> {
    let is_value = |place: &Range<usize>| {
        let (before, after) = (&text[..place.start], &text[place.end..]);
        let starts_sides = |first: char| first.is_ascii_digit() || "(%{F".contains(first);
        let counts_dice =
            after.strip_prefix(['d', 'D']).is_some_and(|own| own.starts_with(starts_sides));
        !before.ends_with(|last| is_in_word(last) || "!)}%".contains(last))
            && (counts_dice || !after.starts_with(|next| is_in_word(next) || "({%".contains(next)))
    };
    let is_name = name.starts_with(char::is_alphabetic);
    let found = text.match_indices(name).map(|(start, _)| start..start + name.len());
    found.filter(|place| is_name && is_value(place)).collect()
}

pub fn has_name(text: &str, name: &str) -> bool {
    !places(text, name).is_empty()
}

/// The notation with each name's value in its place. A value is a number, or notation itself.
pub fn filled(text: &str, values: &[(&str, &str)]) -> Result<String> {
    let mut all = Vec::new();
    for &(name, value) in values {
        all.extend(places(text, name).into_iter().map(|place| (place, name, value)));
    }
    all.sort_by_key(|(place, ..)| (place.start, usize::MAX - place.end));
    let (mut filled, mut done) = (String::new(), 0);
    for (mut place, name, value) in all {
        if place.start < done {
            continue;
        }
        let outside =
            text[done..place.start].strip_suffix('(').zip(text[place.end..].strip_prefix(')'));
        if outside.is_some_and(|(before, after)| are_needless(before, after)) {
            place = place.start - 1..place.end + 1;
        }
        filled += &text[done..place.start];
        filled += &written(name, value, &filled)?;
        done = place.end;
    }
    Ok(filled + &text[done..])
}

/// Whether the parentheses between these two texts only set a name apart.
fn are_needless(before: &str, after: &str) -> bool {
    let before = before.trim_end().to_lowercase();
    !before.ends_with(|last: char| last.is_ascii_digit() || last == ')')
        && !FUNCTIONS.iter().any(|function| before.ends_with(function))
        && !after.trim_start().starts_with(|next: char| next.is_ascii_digit() || next == '(')
}

/// The value as it can follow the text `before`.
fn written(name: &str, value: &str, before: &str) -> Result<String> {
    let Some(number) = number(value) else { return Ok(format!("({})", value.trim_matches('"'))) };
    let before = before.trim_end();
    // A condition and a listed face take a sign, and no parentheses.
    let is_bare = !value.starts_with('-') || before.ends_with(['<', '>', '=', '{', ',']);
    match number.is_integer() {
        true if is_bare => Ok(number.to_string()),
        true => Ok(format!("({number})")),
        // The chance of a listed face.
        false if before.ends_with(':') => Ok(number.to_string()),
        false => {
            Err(Error::invalid(format!("dice take whole numbers, and {} is not one", quoted(name))))
        }
    }
}
