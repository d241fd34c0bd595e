//! Splits a stream into words and counts its lines, in constant memory.

use super::decoder::Decoder;
use crate::{Error, Result};

/// Longer than any valid number, so that an endless word is refused without being read.
const LONGEST_WORD: usize = 100;
const CONTROL_Z: u8 = 0x1A;

pub(super) struct Tokens<'a> {
    decoder: Decoder<'a>,
    text: Vec<u8>,
    position: usize,
    line: u64,
    after_return: bool,
    /// The line of the last word that was looked at.
    pub(super) word_line: u64,
}

#[inline]
fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r' | CONTROL_Z)
}

impl<'a> Tokens<'a> {
    pub(super) fn new(decoder: Decoder<'a>) -> Self {
        Tokens {
            decoder,
            text: Vec::new(),
            position: 0,
            line: 1,
            after_return: false,
            word_line: 1,
        }
    }

    #[cold]
    fn refill(&mut self) -> Result<bool> {
        self.text.drain(..self.position);
        self.position = 0;
        let read = self.decoder.read_into(&mut self.text);
        read.map_err(|error| Error::from(error).within("cannot read the input"))
    }

    /// Moves to the next word, and says whether there is one.
    #[inline]
    pub(super) fn seek_word(&mut self) -> Result<bool> {
        let mut marked_end = false;
        loop {
            match self.text.get(self.position).copied() {
                Some(byte) if is_space(byte) => {
                    self.line += u64::from(byte == b'\r' || (byte == b'\n' && !self.after_return));
                    self.after_return = byte == b'\r';
                    marked_end |= byte == CONTROL_Z;
                    self.position += 1;
                }
                Some(_) if marked_end => {
                    let message = format!("line {}: the input goes on after a Ctrl-Z", self.line);
                    return Err(Error::invalid(message));
                }
                Some(_) => {
                    (self.word_line, self.after_return) = (self.line, false);
                    return Ok(true);
                }
                None => {
                    if !self.refill()? {
                        return Ok(false);
                    }
                }
            }
        }
    }

    /// Takes the next word if it is plain digits after one space or line feed, as nearly every word is.
    #[inline(always)]
    pub(super) fn plain_number(&mut self, accept: impl Fn(i64) -> bool) -> Option<i64> {
        let window = self.text.get(self.position..self.position + 20)?;
        let new_line = window[0] == b'\n' && !self.after_return;
        let (mut value, start) = (0, usize::from(new_line || window[0] == b' '));
        for (index, &byte) in window.iter().enumerate().skip(start) {
            if byte.is_ascii_digit() && index < 18 {
                value = value * 10 + i64::from(byte - b'0');
            } else if index > start && is_space(byte) && accept(value) {
                self.line += u64::from(new_line);
                (self.word_line, self.after_return) = (self.line, false);
                self.position += index;
                return Some(value);
            } else {
                break;
            }
        }
        None
    }

    /// The next word, which is empty at the end of the input.
    #[inline]
    pub(super) fn word(&mut self) -> Result<&[u8]> {
        let mut length = 0;
        let mut more = self.seek_word()?;
        while more && length < LONGEST_WORD {
            match self.text.get(self.position + length) {
                Some(&byte) if is_space(byte) => break,
                Some(_) => length += 1,
                None => more = self.refill()?,
            }
        }
        self.position += length;
        Ok(&self.text[self.position - length..self.position])
    }

    /// Whether the next word may have to be waited for.
    pub(super) fn is_drained(&self) -> bool {
        self.text[self.position..].iter().all(|&byte| is_space(byte))
    }
}
