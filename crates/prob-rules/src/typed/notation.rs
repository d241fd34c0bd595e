//! Dice notation in a program, where a name in parentheses is a variable.

use prob_core::{Error, Result};
use prob_dice::Expression;
use std::ops::Range;
use unicode_ident::{is_xid_continue, is_xid_start};

/// The functions of dice notation that may have one argument, and so need its parentheses.
const FUNCTIONS: [&str; 4] = ["abs", "floor", "ceil", "round"];

/// A variable's place in the text.
pub struct Blank {
    pub name: Range<usize>,
    /// With its parentheses.
    whole: Range<usize>,
}

/// In order. What is a roll itself, such as `(d4)`, is none, and neither is a word of a label or a comment.
pub fn blanks(text: &str) -> Vec<Blank> {
    let (mut blanks, mut is_in_label) = (Vec::new(), false);
    for (open, mark) in text.char_indices().take_while(|&(_, mark)| mark != '#') {
        is_in_label = mark == '[' || is_in_label && mark != ']';
        if mark != '(' || is_in_label {
            continue;
        }
        let inside = text[open + 1..].trim_start();
        let (name, rest) = inside.split_at(inside.find(|c| !is_xid_continue(c)).unwrap_or(0));
        let is_name = name.starts_with(|first| is_xid_start(first) || first == '_')
            && name.parse::<Expression>().is_err();
        if let Some(after) = rest.trim_start().strip_prefix(')').filter(|_| is_name) {
            let start = text.len() - inside.len();
            let (name, whole) = (start..start + name.len(), open..text.len() - after.len());
            blanks.push(Blank { name, whole });
        }
    }
    blanks
}

/// Whether it is `d(sides)` or `1d(sides)`, for a roll that has one variable.
pub fn is_one_die(text: &str) -> bool {
    let sides = text.strip_prefix('1').unwrap_or(text).strip_prefix("d(");
    sides.and_then(|sides| sides.strip_suffix(')')).is_some_and(|s| s.chars().all(is_xid_continue))
}

/// The roll, with these values for its variables.
pub fn notation(text: &str, values: &[i64]) -> Result<Expression> {
    let blanks = blanks(text);
    if blanks.len() != values.len() {
        return Err(Error::invalid(
            "dice notation can hold a variable only where it is written in the call of `roll`",
        ));
    }
    // The filled text, and for each of its characters the byte of `text` that it stands for.
    let (mut filled, mut origins, mut done) = (String::new(), Vec::new(), 0);
    let ends = blanks.iter().map(|blank| blank.whole.clone()).zip(values.iter().map(Some));
    for (whole, value) in ends.chain([(text.len()..text.len(), None)]) {
        filled.push_str(&text[done..whole.start]);
        origins.extend(text[done..whole.start].char_indices().map(|(offset, _)| done + offset));
        let number = value.map(|&value| spelled(value, &filled, &text[whole.end..]));
        filled.extend(number.iter().flat_map(|number| number.chars()));
        origins.extend(std::iter::repeat_n(whole.start, number.map_or(0, |number| number.len())));
        done = whole.end;
    }
    filled.parse().map_err(|error: prob_dice::SyntaxError| {
        let message = error.to_string();
        let message = match (message.split_once(": "), values) {
            (Some((_, cause)), [_, ..]) => {
                let origin = origins.get(error.column() - 1).map_or(text.len(), |origin| *origin);
                format!("column {}: {cause}", text[..origin].chars().count() + 1)
            }
            _ => message,
        };
        Error::invalid(format!("in the dice notation, {message}"))
    })
}

/// Bare, as a condition needs its number, unless it would run into its neighbours.
fn spelled(value: i64, before: &str, after: &str) -> String {
    let (word, is_digit) = (before.trim_end().to_ascii_lowercase(), |c: char| c.is_ascii_digit());
    let needs_parentheses = word.ends_with(is_digit)
        || after.starts_with(is_digit)
        || FUNCTIONS.iter().any(|function| word.ends_with(function))
        || value < 0 && !word.ends_with(['<', '=', '>', '{', ',']);
    if needs_parentheses {
        return format!("({value})");
    }
    value.to_string()
}
