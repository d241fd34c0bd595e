//! Splits a clean text into words, each with its line.

const PAIRS: [&str; 19] = [
    "//=", "**=", "<<=", ">>=", "&=", "|=", "==", "!=", "<=", ">=", "+=", "-=", "*=", "/=", "%=",
    "//", "**", "<<", ">>",
];

pub fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// The end of a line is a `;`, unless it is inside `( )` or `[ ]`. The last word is empty.
pub fn words(text: &str) -> Vec<(&str, usize)> {
    let (mut words, mut depth) = (Vec::new(), 0);
    for (line, mut rest) in (1..).zip(text.lines().map(str::trim)) {
        while !rest.is_empty() && !rest.starts_with('#') {
            let (word, after) = rest.split_at(first_length(rest));
            depth += i32::from(["(", "["].contains(&word)) - i32::from([")", "]"].contains(&word));
            words.push((word, line));
            rest = after.trim_start();
        }
        words.extend((depth == 0).then_some((";", line)));
    }
    words.push(("", 0));
    words
}

fn first_length(text: &str) -> usize {
    let end_from = |start: usize| {
        start + text[start..].find(|c| !is_word(c) && c != '.').unwrap_or(text.len() - start)
    };
    if let Some(inside) = text.strip_prefix('"') {
        return inside.find('"').expect("a closing quote") + 2;
    }
    let mut end = end_from(0);
    if end == 0 {
        return PAIRS.iter().find(|pair| text.starts_with(**pair)).map_or(1, |pair| pair.len());
    }
    if text.starts_with(|c: char| c.is_ascii_digit() || c == '.') && !text[..end].contains('d') {
        if text[..end].ends_with('e') {
            end = end_from(end + 1);
        }
        let after_percent = text[end..].strip_prefix('%');
        end +=
            usize::from(after_percent.is_some_and(|s| !s.starts_with(|c| is_word(c) || c == '(')));
    }
    end
}
