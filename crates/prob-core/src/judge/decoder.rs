//! Turns text as editors save it and web pages show it into plain UTF-8.

use std::io::{self, ErrorKind, Read};

const CHUNK: usize = 1 << 16;

#[derive(Clone, Copy)]
enum Encoding {
    Undecided,
    Utf8,
    Utf16(fn([u8; 2]) -> u16),
}

pub(super) struct Decoder<'a> {
    source: Box<dyn Read + 'a>,
    encoding: Encoding,
    raw: Vec<u8>,
    /// Bytes at the start of `raw` that ended the last read in the middle of a character.
    pending: usize,
    ended: bool,
}

impl<'a> Decoder<'a> {
    pub(super) fn new(source: Box<dyn Read + 'a>) -> Self {
        let raw = vec![0; CHUNK];
        Decoder { source, encoding: Encoding::Undecided, raw, pending: 0, ended: false }
    }

    /// Appends the text of one read, so that a terminal is never asked for a line too many.
    /// Returns false once the source has ended.
    pub(super) fn read_into(&mut self, text: &mut Vec<u8>) -> io::Result<bool> {
        if self.ended {
            return Ok(false);
        }
        let count = match self.source.read(&mut self.raw[self.pending..]) {
            Err(error) if error.kind() == ErrorKind::Interrupted => return Ok(true),
            count => count?,
        };
        self.ended = count == 0;
        let raw = &self.raw[..self.pending + count];
        if let Encoding::Undecided = self.encoding {
            self.encoding = match raw {
                [0xFF] | [0xFE] => Encoding::Undecided,
                [0xFF, 0xFE, ..] => Encoding::Utf16(u16::from_le_bytes),
                [0xFE, 0xFF, ..] => Encoding::Utf16(u16::from_be_bytes),
                _ => Encoding::Utf8,
            };
        }
        let used = match self.encoding {
            Encoding::Undecided => 0,
            Encoding::Utf8 => decode_utf8(raw, text),
            Encoding::Utf16(unit) => {
                // Nothing outside the basic plane is valid input, so surrogates need no pairing.
                for pair in raw.chunks_exact(2) {
                    let symbol = char::from_u32(unit([pair[0], pair[1]]).into());
                    push_plain(symbol.unwrap_or(char::REPLACEMENT_CHARACTER), text);
                }
                raw.len() & !1
            }
        };
        self.pending = raw.len() - used;
        self.raw.copy_within(used..used + self.pending, 0);
        if self.ended && self.pending > 0 {
            // Tools that append Ctrl-Z write one byte, even to UTF-16.
            push_plain(if self.raw[0] == 0x1A { ' ' } else { char::REPLACEMENT_CHARACTER }, text);
        }
        Ok(true)
    }
}

/// Returns how many bytes it used: all but an unfinished last character.
fn decode_utf8(raw: &[u8], text: &mut Vec<u8>) -> usize {
    if raw.is_ascii() {
        text.extend_from_slice(raw);
        return raw.len();
    }
    let mut used = 0;
    loop {
        let fault = std::str::from_utf8(&raw[used..]).err();
        let end = fault.map_or(raw.len(), |fault| used + fault.valid_up_to());
        String::from_utf8_lossy(&raw[used..end]).chars().for_each(|c| push_plain(c, text));
        match fault.and_then(|fault| fault.error_len()) {
            None => return end,
            Some(length) => used = end + length,
        }
        // A lone A0 is the no-break space of Windows' own code pages.
        push_plain(if raw[end] == 0xA0 { ' ' } else { char::REPLACEMENT_CHARACTER }, text);
    }
}

fn push_plain(symbol: char, text: &mut Vec<u8>) {
    match symbol {
        '\u{FEFF}' | '\u{200B}'..='\u{200F}' | '\u{2060}' => {} // invisible, like a byte order mark
        '\u{FF01}'..='\u{FF5E}' => text.push((symbol as u32 - 0xFEE0) as u8), // full-width ASCII
        '\u{2212}' => text.push(b'-'),
        '\u{85}' | '\u{2028}' | '\u{2029}' => text.push(b'\n'),
        _ if symbol.is_whitespace() && !symbol.is_ascii() => text.push(b' '),
        _ => text.extend_from_slice(symbol.encode_utf8(&mut [0; 4]).as_bytes()),
    }
}
