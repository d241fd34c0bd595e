//! Finds numbers written like `1,000`, whose comma parts two values.
//!
//! `[1,100]` may well be two numbers. So there must be a sign that it is one: digits after the comma
//! that start with 0, or a space after the other commas of its list.

use crate::text::{tokens, Source, Span, Token};

/// What is known of the commas right inside one pair of brackets.
#[derive(Default)]
struct Brackets {
    is_list: bool,
    has_spaced_comma: bool,
    /// The numbers that need such a comma for a sign.
    doubtful: Vec<Span>,
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether it is three digits, perhaps with decimals.
fn is_group(number: &str) -> bool {
    let whole = number.split('.').next().unwrap_or(number);
    whole.len() == 3 && is_digits(whole)
}

fn can_lead(number: &str) -> bool {
    number.len() <= 3 && is_digits(number) && !number.starts_with('0')
}

pub fn find(source: &Source) -> Vec<(Span, String)> {
    let (text, tokens) = (&source.text, tokens(&source.text).0);
    let (mut found, mut open, mut rest) = (Vec::new(), Vec::<Brackets>::new(), &tokens[..]);
    while let [(token, span), later @ ..] = rest {
        rest = later;
        match (token, open.last_mut()) {
            (Token::Mark(mark @ ("(" | "[")), _) => {
                open.push(Brackets { is_list: *mark == "[", ..Brackets::default() })
            }
            (Token::Mark(")" | "]"), _) => {
                let closed = open.pop().filter(|own| own.is_list && own.has_spaced_comma);
                found.extend(closed.into_iter().flat_map(|own| own.doubtful));
            }
            (Token::Mark(","), Some(brackets)) => {
                let gap = later.first().map_or("", |(_, next)| &text[span.end..next.start]);
                brackets.has_spaced_comma |= !gap.is_empty() && !gap.contains('\n');
            }
            (Token::Number { .. }, Some(brackets)) => {
                let mut run = *span;
                while let [(Token::Mark(","), _), (Token::Number { .. }, next), later @ ..] = rest {
                    if next.start != run.end + 1 {
                        break;
                    }
                    (run, rest) = (run.to(*next), later);
                }
                let numbers = Vec::from_iter(text[run.start..run.end].split(','));
                let is_padded = |pair: &[&str]| {
                    can_lead(pair[0]) && is_group(pair[1]) && pair[1].starts_with('0')
                };
                if numbers.windows(2).any(is_padded) {
                    found.push(run);
                } else if let [first, groups @ ..] = &numbers[..] {
                    let is_one = can_lead(first) && groups.iter().all(|group| is_group(group));
                    brackets.doubtful.extend((is_one && !groups.is_empty()).then_some(run));
                }
            }
            _ => {}
        }
    }
    let note = |span: Span| {
        let words = source.excerpt(span);
        (span, format!("each comma in `{words}` starts another value: write a thousand as `1000`"))
    };
    found.into_iter().map(note).collect()
}
