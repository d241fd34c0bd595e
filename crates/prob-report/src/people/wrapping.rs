//! Fitting a grid to a width without cutting any of its text.

use crate::words::{printable, width};

/// Between two columns.
const GAP: usize = 2;

/// The columns' widths, with the widest narrowed until all fit the `room`.
pub fn fitted_widths(mut widths: Vec<usize>, room: usize) -> Vec<usize> {
    let room = room.saturating_sub(GAP * widths.len().saturating_sub(1));
    let fits = |most: &usize| widths.iter().map(|own| own.min(most)).sum::<usize>() <= room;
    let most = (2..=room).rev().find(fits).unwrap_or(2);
    widths.iter_mut().for_each(|own| *own = most.min(*own));
    widths
}

/// The text without the spaces between the numbers of its lists.
pub fn packed(text: &str) -> String {
    let (mut packed, mut depth, mut is_quoted) = (String::new(), 0, false);
    for character in text.chars() {
        is_quoted ^= character == '"';
        depth +=
            if is_quoted { 0 } else { i32::from(character == '[') - i32::from(character == ']') };
        let follows_number = packed
            .strip_suffix(',')
            .is_some_and(|own| own.ends_with(|last: char| last.is_ascii_digit()));
        if !(character == ' ' && depth > 0 && !is_quoted && follows_number) {
            packed.push(character);
        }
    }
    packed
}

/// The text in lines of so many `columns`. A line ends after a comma, the further outside the
/// brackets the better, or failing that at a space.
pub fn wrapped(text: &str, columns: usize) -> Vec<String> {
    let text = printable(text);
    let (mut lines, mut rest, mut depth) = (Vec::new(), text.as_str(), 0);
    loop {
        let (mut used, mut inner, mut previous, mut is_quoted) = (0, depth, ' ', false);
        // How bad the best end is, where it is, and the depth there.
        let mut best: Option<(i32, usize, i32)> = None;
        let overflow = rest.char_indices().find(|&(at, character)| {
            let is_between_values = ",;".contains(previous) && !is_quoted;
            let badness = if is_between_values { inner } else { i32::MAX };
            if (character == ' ' || is_between_values)
                && at > 0
                && best.is_none_or(|(least, ..)| badness <= least)
            {
                best = Some((badness, at, inner));
            }
            is_quoted ^= character == '"';
            inner += i32::from(character == '[') - i32::from(character == ']');
            (used, previous) = (used + width(character.encode_utf8(&mut [0; 4])), character);
            used > columns && at > 0
        });
        let Some((end, _)) = overflow else { break };
        let cut;
        (_, cut, depth) = best.unwrap_or((0, end, inner));
        lines.push(rest[..cut].to_owned());
        rest = rest[cut..].trim_start();
    }
    lines.push(rest.to_owned());
    lines
}
