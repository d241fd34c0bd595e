//! Splits the text into tokens, and matches its brackets.

use super::{habits, Checked, Fault, Span};
use crate::value::Exact;
use prob_core::exact::{fraction, BigInt};
use prob_core::{Error, Result};
use unicode_ident::{is_xid_continue, is_xid_start};

const KEYWORDS: [&str; 23] = [
    "and", "break", "continue", "else", "false", "fn", "for", "if", "in", "loop", "not", "observe",
    "or", "param", "read", "repeat", "report", "require", "return", "stop", "to", "true", "while",
];
/// Longer ones first, where one starts another.
const SYMBOLS: [&str; 37] = [
    "//=", "**=", "<<=", ">>=", "==", "!=", "<=", ">=", "+=", "-=", "*=", "/=", "%=", "&=", "|=",
    "//", "**", "<<", ">>", "=", "<", ">", "+", "-", "*", "/", "%", "&", "|", "(", ")", "[", "]",
    "{", "}", ",", ":",
];
/// Of a written number, and the most that its exponent may add. Reading the text is not charged to the budget.
const MOST_DIGITS: u64 = 1000;
const TYPESET: [(&str, &str); 3] = [("≤", "<="), ("≥", ">="), ("≠", "!=")];

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    Number {
        value: Exact,
        decimals: u32,
    },
    Dice {
        count: i64,
        sides: i64,
    },
    Label(String),
    Name(String),
    /// A keyword or a symbol.
    Mark(&'static str),
    /// A line's end, or `;`.
    Break,
    End,
}

struct Lexer<'a> {
    text: &'a str,
    start: usize,
    /// The brackets that are open.
    open: Vec<(&'static str, Span)>,
}

/// They end where there is a fault, if there is one.
pub fn tokens(text: &str) -> (Vec<(Token, Span)>, Option<Fault>) {
    let (mut lexer, mut tokens) = (Lexer { text, start: 0, open: Vec::new() }, Vec::new());
    let fault = lexer.read_into(&mut tokens).err();
    tokens.push((Token::End, lexer.span(0)));
    (tokens, fault)
}

/// How many bytes at the start of `text` are characters for which `holds`.
fn run_of(text: &str, holds: impl Fn(char) -> bool) -> usize {
    text.find(|c| !holds(c)).unwrap_or(text.len())
}

fn digits(text: &str) -> usize {
    run_of(text, |c| c.is_ascii_digit())
}

/// The number with these digits, of which the last `decimals` are after the point.
fn decimal(figures: &str, decimals: i64) -> Result<Exact> {
    if figures.len() as u64 > MOST_DIGITS || decimals.unsigned_abs() > MOST_DIGITS {
        return Err(Error::invalid(format!(
            "a written number is past the limit of {MOST_DIGITS} digits: work it out, as in `10 ** 5000`"
        )));
    }
    let ten_to = |exponent: i64| BigInt::from(10).pow(exponent.max(0) as u32);
    let top = figures.parse::<BigInt>().unwrap_or_default();
    Exact::from_long(fraction(top * ten_to(-decimals), ten_to(decimals)))
}

impl<'a> Lexer<'a> {
    fn read_into(&mut self, tokens: &mut Vec<(Token, Span)>) -> Checked<()> {
        while let Some(first) = self.rest().chars().next() {
            let (token, length) = self.token(first)?;
            tokens.extend(token.map(|token| (token, self.span(length))));
            self.start += length;
        }
        match self.open.pop() {
            Some((bracket, span)) => Err(span.fault(format!("this `{bracket}` is never closed"))),
            None => Ok(()),
        }
    }

    fn rest(&self) -> &'a str {
        &self.text[self.start..]
    }

    fn span(&self, length: usize) -> Span {
        Span { start: self.start, end: self.start + length }
    }

    /// The token that starts here, unless it is only space or a comment, and its length.
    fn token(&mut self, first: char) -> Checked<(Option<Token>, usize)> {
        let rest = self.rest();
        let goes_on = self.open.last().is_some_and(|(bracket, _)| *bracket != "{");
        let (token, length) = match first {
            ' ' | '\t' => return Ok((None, 1)),
            '#' => return Ok((None, run_of(rest, |c| c != '\n'))),
            '\n' if goes_on => return Ok((None, 1)),
            '\n' | ';' => (Token::Break, 1),
            '"' => self.label()?,
            _ if digits(rest.strip_prefix('.').unwrap_or(rest)) > 0 => self.number()?,
            _ if is_xid_start(first) || first == '_' => self.word()?,
            _ => self.symbol(first)?,
        };
        Ok((Some(token), length))
    }

    fn label(&self) -> Checked<(Token, usize)> {
        let inside = &self.rest()[1..];
        let length = run_of(inside, |c| c != '"' && c != '\n');
        if !inside[length..].starts_with('"') {
            return Err(self.span(length + 1).fault("this label is never closed with `\"`"));
        }
        Ok((Token::Label(inside[..length].into()), length + 2))
    }

    fn word(&self) -> Checked<(Token, usize)> {
        let word = &self.rest()[..run_of(self.rest(), is_xid_continue)];
        let token = match KEYWORDS.iter().find(|keyword| **keyword == word) {
            Some(keyword) => Token::Mark(keyword),
            None => self.dice(word)?.unwrap_or_else(|| Token::Name(word.into())),
        };
        Ok((token, word.len()))
    }

    /// `word` as `d6` or `3d6`, if that is its form.
    fn dice(&self, word: &str) -> Checked<Option<Token>> {
        let (count, rest) = word.split_at(digits(word));
        let Some(sides) = rest.strip_prefix('d').filter(|s| !s.is_empty() && digits(s) == s.len())
        else {
            return Ok(None);
        };
        match (if count.is_empty() { Ok(1) } else { count.parse() }, sides.parse()) {
            (Ok(count), Ok(sides @ 1..)) => Ok(Some(Token::Dice { count, sides })),
            (_, Ok(0)) => Err(self
                .span(word.len())
                .fault("a die has at least one side, and no variable can be called `d0`")),
            _ => Err(self.span(word.len()).fault("this number does not fit 64 bits")),
        }
    }

    fn number(&self) -> Checked<(Token, usize)> {
        let rest = self.rest();
        let word = &rest[..run_of(rest, is_xid_continue)];
        if let Some(dice) = self.dice(word)? {
            return Ok((dice, word.len()));
        }
        let (mut length, mut decimals) = (digits(rest), 0);
        if let Some(after) = rest[length..].strip_prefix('.').filter(|after| digits(after) > 0) {
            length += 1 + digits(after);
            decimals = digits(after) as i64;
        }
        let figures = rest[..length].replace('.', "");
        if let Some(after) = rest[length..].strip_prefix(['e', 'E']) {
            let sign = usize::from(after.starts_with(['+', '-']));
            if let Ok(exponent) = after[..sign + digits(&after[sign..])].parse::<i32>() {
                length += 1 + sign + digits(&after[sign..]);
                decimals -= i64::from(exponent);
            }
        }
        let stuck = run_of(&rest[length..], is_xid_continue);
        if stuck > 0 {
            let (written, advice) = (
                &rest[..length + stuck],
                match &rest[length..] {
                    _ if rest[..length + stuck].parse::<prob_dice::Expression>().is_ok() => {
                        format!(
                            "write `3d6`, or for other notation `roll(\"{}\")`",
                            &rest[..length + stuck]
                        )
                    }
                    after if after.starts_with(['d', 'D']) => {
                        "a variable in dice notation is written `roll(\"2d(sides)\")`".into()
                    }
                    after if after.starts_with(['b', 'o', 'x']) && &rest[..length] == "0" => {
                        "write it in decimal, or as `1 << 3 | 1`".into()
                    }
                    after if after.starts_with('_') => {
                        "write its digits together, or as `1e6`".into()
                    }
                    _ => "a product needs `*`".into(),
                },
            );
            return Err(self.span(written.len()).fault(format!("this is no number: {advice}")));
        }
        let is_operand = |c: char| is_xid_continue(c) || c == '(';
        if rest[length..].strip_prefix('%').is_some_and(|after| !after.starts_with(is_operand)) {
            (length, decimals) = (length + 1, decimals + 2);
        }
        let value = decimal(&figures, decimals);
        let value = value.map_err(|error| self.span(length).fault(error.to_string()))?;
        Ok((Token::Number { value, decimals: decimals.max(0) as u32 }, length))
    }

    fn symbol(&mut self, first: char) -> Checked<(Token, usize)> {
        let rest = self.rest();
        if let Some((habit, advice)) = habits::SYMBOLS.iter().find(|h| rest.starts_with(h.0)) {
            let cause = format!("`{habit}` means nothing here: {advice}");
            return Err(self.span(habit.len()).fault(cause));
        }
        let mut spellings = SYMBOLS.iter().map(|&symbol| (symbol, symbol)).chain(TYPESET);
        let Some((written, symbol)) = spellings.find(|(written, _)| rest.starts_with(written))
        else {
            let cause = match first {
                '!' => {
                    "`!` means nothing here: write `not c`, `roll(\"d6!\")` to explode, or `product(1 to n)`".into()
                }
                '.' => {
                    let member = &rest[..1 + run_of(&rest[1..], is_xid_continue)];
                    let advice = habits::instead_of_member(&member[1..]);
                    return Err(self.span(member.len()).fault(format!("`{member}` means nothing here: {advice}")));
                }
                '\0' => "this file is binary, or UTF-16 with no byte order mark".into(),
                _ => format!("the character {first:?} means nothing here"),
            };
            return Err(self.span(first.len_utf8()).fault(cause));
        };
        self.match_bracket(symbol)?;
        Ok((Token::Mark(symbol), written.len()))
    }

    fn match_bracket(&mut self, symbol: &'static str) -> Checked<()> {
        for (opening, closing) in [("(", ")"), ("[", "]"), ("{", "}")] {
            if symbol == opening {
                self.open.push((symbol, self.span(1)));
            } else if symbol == closing {
                return match self.open.pop() {
                    Some((bracket, _)) if bracket == opening => Ok(()),
                    Some((bracket, span)) => {
                        Err(span
                            .fault(format!("this `{bracket}` is not closed before a `{symbol}`")))
                    }
                    None => Err(self.span(1).fault(format!("this `{symbol}` closes nothing"))),
                };
            }
        }
        Ok(())
    }
}
