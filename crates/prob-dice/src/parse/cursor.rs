//! Reading an expression's characters.

use super::{fault, Parsed};
use crate::span::MAX_TOTAL;
use crate::syntax::Comparator;

pub struct Cursor {
    characters: Vec<char>,
    pub position: usize,
}

/// Folds away letter case, and the forms that web pages and East Asian keyboards give.
fn plain(character: char) -> char {
    let ascii = match character {
        '−' | '–' => '-',
        '×' => '*',
        '÷' => '/',
        '！'..='～' => char::from((u32::from(character) - u32::from('！')) as u8 + b'!'),
        _ => character,
    };
    ascii.to_ascii_lowercase()
}

impl Cursor {
    pub fn new(text: &str) -> Cursor {
        Cursor { characters: text.chars().map(plain).collect(), position: 0 }
    }

    pub fn peek(&self) -> Option<char> {
        self.characters.get(self.position).copied()
    }

    pub fn sees(&self, word: &str) -> bool {
        self.characters[self.position..].iter().copied().take(word.chars().count()).eq(word.chars())
    }

    pub fn take(&mut self, word: &str) -> bool {
        let seen = self.sees(word);
        if seen {
            self.position += word.chars().count();
        }
        seen
    }

    pub fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> String {
        let start = self.position;
        while self.peek().is_some_and(&wanted) {
            self.position += 1;
        }
        self.characters[start..self.position].iter().collect()
    }

    pub fn skip_spaces(&mut self) {
        self.take_while(char::is_whitespace);
    }

    pub fn number(&mut self) -> Parsed<Option<i64>> {
        let start = self.position;
        let digits = self.take_while(|character| character.is_ascii_digit());
        match digits.parse() {
            _ if digits.is_empty() => Ok(None),
            Ok(number) if number <= MAX_TOTAL => Ok(Some(number)),
            _ => fault(start, "past the limit of 10^18 for a number"),
        }
    }

    pub fn signed_number(&mut self, due: &str) -> Parsed<i64> {
        let sign = if self.take("-") { -1 } else { 1 };
        match self.number()? {
            Some(size) => Ok(sign * size),
            None => self.expected(due),
        }
    }

    pub fn comparator(&mut self) -> Option<Comparator> {
        let spellings = [
            ("<=", Comparator::AtMost),
            ("≤", Comparator::AtMost),
            (">=", Comparator::AtLeast),
            ("≥", Comparator::AtLeast),
            ("==", Comparator::Equal),
            ("=", Comparator::Equal),
            ("<", Comparator::Less),
            (">", Comparator::Greater),
        ];
        spellings.into_iter().find(|(word, _)| self.take(word)).map(|(_, comparator)| comparator)
    }

    pub fn expected<T>(&self, due: &str) -> Parsed<T> {
        let found = self.peek().map_or("the end".into(), |next| format!("{:?}", next.to_string()));
        fault(self.position, format!("expected {due}, found {found}"))
    }
}
