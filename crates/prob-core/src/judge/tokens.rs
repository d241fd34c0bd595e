//! Splits a stream into words and counts its lines, in constant memory.

use crate::{Error, Result};
use std::convert::TryInto;
use std::io::{ErrorKind, Read};

/// Longer than any valid number, so that an endless word is refused without being read.
pub(super) const LONGEST_WORD: usize = 100;
const CHUNK: usize = 1 << 16;
const CONTROL_Z: u8 = 0x1A;

pub(super) struct Tokens<'a> {
    source: Box<dyn Read + 'a>,
    ended: bool,
    text: Vec<u8>,
    position: usize,
    line: u64,
    after_return: bool,
    /// The line of the last word that was looked at.
    pub(super) word_line: u64,
}

#[inline]
fn is_space(byte: u8) -> bool {
    const SPACES: u64 = 1 << b' ' | 0b11111 << b'\t' | 1 << CONTROL_Z;
    byte < 64 && SPACES >> byte & 1 == 1
}

impl<'a> Tokens<'a> {
    pub(super) fn new(source: Box<dyn Read + 'a>) -> Self {
        Tokens {
            source,
            ended: false,
            text: Vec::new(),
            position: 0,
            line: 1,
            after_return: false,
            word_line: 1,
        }
    }

    /// Appends the text of one read, so that a terminal is never asked for a line too many.
    /// Returns false once the source has ended.
    #[cold]
    fn refill(&mut self) -> Result<bool> {
        self.text.drain(..self.position);
        self.position = 0;
        if !self.ended {
            let kept = self.text.len();
            self.text.resize(kept + CHUNK, 0);
            let read = self.source.read(&mut self.text[kept..]);
            self.text.truncate(kept + read.as_ref().unwrap_or(&0));
            match read {
                Ok(count) => self.ended = count == 0,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(Error::from(error).within("cannot read the input")),
            }
        }
        Ok(!self.ended)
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

    /// Takes the next word if it is up to seven plain digits after at most one space or line feed, as nearly
    /// every word is. Eight bytes are read as one number, so that the length costs no branch.
    #[inline(always)]
    pub(super) fn plain_number(&mut self, accept: impl Fn(i64) -> bool) -> Option<i64> {
        const EACH: u64 = 0x0101_0101_0101_0101;
        let window = self.text.get(self.position..self.position + 9)?;
        let word = u64::from_le_bytes(window[..8].try_into().ok()?);
        let new_line = window[0] == b'\n' && !self.after_return;
        let start = usize::from(new_line || window[0] == b' ');
        let digits = (if start == 1 { word >> 8 } else { word }) ^ (EACH * 0x30);
        let past_nine = (digits | digits.wrapping_add(EACH * 6)) & (EACH * 0xF0);
        let length = past_nine.trailing_zeros() as usize / 8;
        if !(1..8).contains(&length) || !is_space(window[start + length]) {
            return None;
        }
        // Neighbouring digits are joined, then neighbouring pairs, then the two fours.
        let twos =
            (digits << (64 - 8 * length)).wrapping_mul(10 << 8 | 1) >> 8 & 0x00FF_00FF_00FF_00FF;
        let fours = twos.wrapping_mul(100 << 16 | 1) >> 16 & 0x0000_FFFF_0000_FFFF;
        let value = (fours.wrapping_mul(10_000 << 32 | 1) >> 32) as i64;
        accept(value).then(|| {
            self.line += u64::from(new_line);
            (self.word_line, self.after_return) = (self.line, false);
            self.position += start + length;
            value
        })
    }

    /// The first byte of the next word, or 0 at the end of the input.
    pub(super) fn first_byte(&mut self) -> Result<u8> {
        Ok(if self.seek_word()? { self.text[self.position] } else { 0 })
    }

    /// The next word, cut after `most` bytes. It is empty at the end of the input.
    #[inline]
    pub(super) fn word_up_to(&mut self, most: usize) -> Result<&[u8]> {
        let mut length = 0;
        let mut more = self.seek_word()?;
        while more && length < most {
            match self.text.get(self.position + length) {
                Some(&byte) if is_space(byte) => break,
                Some(_) => length += 1,
                None => more = self.refill()?,
            }
        }
        self.position += length;
        let word = &self.text[self.position - length..self.position];
        #[cfg(not(feature = "text"))]
        if !word.is_ascii() {
            return Err(Error::invalid(format!(
                "line {}: the input must be plain ASCII",
                self.line
            )));
        }
        Ok(word)
    }

    /// Whether the next word may have to be waited for.
    #[inline]
    pub(super) fn is_drained(&self) -> bool {
        self.text[self.position..].iter().all(|&byte| is_space(byte))
    }

    /// Whether these words come next, with at most a chunk of space between them. It takes none.
    pub(super) fn starts_with(&mut self, words: &str) -> Result<bool> {
        self.seek_word()?;
        let mut ahead = 0;
        for word in words.split_whitespace() {
            while ahead < CHUNK && self.peek(ahead)?.is_some_and(is_space) {
                ahead += 1;
            }
            for byte in word.bytes() {
                if self.peek(ahead)? != Some(byte) {
                    return Ok(false);
                }
                ahead += 1;
            }
            if self.peek(ahead)?.is_some_and(|next| !is_space(next)) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn peek(&mut self, ahead: usize) -> Result<Option<u8>> {
        while self.position + ahead >= self.text.len() && self.refill()? {}
        Ok(self.text.get(self.position + ahead).copied())
    }
}
