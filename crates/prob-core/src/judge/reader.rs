//! Numbers from judge input, each checked against its limits.

use super::tokens::{Tokens, LONGEST_WORD};
use crate::number::written::{whole_number, Written};
use crate::{Error, Real, Result};
use std::fmt::Display;
use std::io::{self, Read};
use std::ops::RangeInclusive;

/// The name and limits of one number of the input. See [`Reader`] for an example.
#[derive(Clone, Debug)]
pub struct Field<T> {
    /// What errors call it.
    pub name: &'static str,
    /// The values that the judge promises, which a [strict](Reader::strict) reader enforces.
    pub judge: RangeInclusive<T>,
    /// The values that the solver can take.
    pub ours: RangeInclusive<T>,
}

/// Reads numbers from a stream, in O(1) memory and O(1) time a byte.
///
/// It takes any whitespace and line ends, and a trailing Ctrl-Z. With the default feature `text`
/// it also takes UTF-8, UTF-16 with a byte order mark, and no-break and
/// full-width spaces and digits; without it, as in a bundle, ASCII alone. An error gives the line,
/// the field, what was due and what was found.
///
/// ```
/// use prob_core::judge::{Field, Reader};
///
/// const N: Field<i64> = Field { name: "n", judge: 1..=100, ours: 1..=1000 };
/// let mut input = Reader::new("1e3\r\nx".as_bytes());
/// assert_eq!(input.whole(&N)?, 1000);
/// let error = input.whole(&N).unwrap_err().to_string();
/// assert_eq!(error, r#"line 2: n must be a whole number from 1 to 1000, found "x""#);
/// # Ok::<(), prob_core::Error>(())
/// ```
pub struct Reader<'a> {
    pub(super) tokens: Tokens<'a>,
    strict: bool,
    pub(super) typed: bool,
}

impl<'a> Reader<'a> {
    /// A reader of `source`, which needs no buffer of its own.
    pub fn new(source: impl Read + 'a) -> Self {
        #[cfg(feature = "text")]
        let source = super::tidy::Tidy::new(source);
        Reader { tokens: Tokens::new(Box::new(source)), strict: false, typed: false }
    }

    /// A reader of the standard input.
    pub fn stdin() -> Self {
        Reader::new(io::stdin())
    }

    /// Whether to enforce the judge's limits in place of the solver's.
    #[must_use]
    pub fn strict(mut self, strict: bool) -> Self {
        self.strict = strict;
        self
    }

    /// Whether a person types the input, and should not be waited for after the last case.
    #[must_use]
    pub fn typed(mut self, typed: bool) -> Self {
        self.typed = typed;
        self
    }

    /// Whether only whitespace is left.
    #[inline]
    pub fn at_end(&mut self) -> Result<bool> {
        Ok(!self.tokens.seek_word()?)
    }

    /// Takes these `words` if they come next, as a terminator such as `0 0` does, and otherwise none.
    ///
    /// ```
    /// let mut input = prob_core::judge::Reader::new("0 7  0\n0".as_bytes());
    /// assert!(!input.skip_if_next("0 0")? && input.read::<(u8, u8)>()? == (0, 7));
    /// assert!(input.skip_if_next("0 0")? && input.at_end()?);
    /// # Ok::<(), prob_core::Error>(())
    /// ```
    pub fn skip_if_next(&mut self, words: &str) -> Result<bool> {
        #[cfg(feature = "text")]
        let words = &String::from_iter(words.chars().filter_map(crate::text::plain));
        if !self.tokens.starts_with(words)? {
            return Ok(false);
        }
        words
            .split_whitespace()
            .try_for_each(|word| self.tokens.word_up_to(word.len()).map(drop))?;
        Ok(true)
    }

    /// The next number, which must be whole and within the field's limits: `7`, `+3`, `1e9`.
    #[inline(always)]
    pub fn whole(&mut self, field: &Field<i64>) -> Result<i64> {
        let range = if self.strict { &field.judge } else { &field.ours };
        match self.tokens.plain_number(|value| range.contains(&value)) {
            Some(value) => Ok(value),
            None => self.ranged(field.name, "a whole number", range, whole_number),
        }
    }

    /// The next number, in any form that [`Real`] parses, which must be within the field's limits.
    #[inline(always)]
    pub fn real(&mut self, field: &Field<Real>) -> Result<Real> {
        let range = if self.strict { &field.judge } else { &field.ours };
        let is_within = |value| {
            let (Some((least, 1)), Some((most, 1))) =
                (range.start().to_fraction(), range.end().to_fraction())
            else {
                return false;
            };
            (least..=most).contains(&value)
        };
        match self.tokens.plain_number(is_within) {
            Some(value) => Ok(Real::fraction(value, 1)),
            // Built anew, so that the usual case need not pass through memory.
            None => Ok(self.ranged(field.name, "a number", range, spelled_real)?),
        }
    }

    /// An error that gives the line of the last number read, for a rule that spans several fields.
    pub fn error(&self, message: impl Display) -> Error {
        Error::invalid(message.to_string()).within(self.place())
    }

    pub(super) fn place(&self) -> String {
        format!("line {}", self.tokens.word_line)
    }

    /// Fails if the reader is strict and a further `rule` of the judge's does not hold.
    #[inline(always)]
    pub fn judge_rule(&self, holds: bool, rule: impl Display) -> Result<()> {
        if self.strict && !holds {
            return Err(self.error(format_args!("the judge requires {rule}")));
        }
        Ok(())
    }

    #[cold]
    #[inline(never)]
    pub(super) fn ranged<T: Display + PartialOrd>(
        &mut self,
        name: &str,
        kind: &str,
        range: &RangeInclusive<T>,
        parse: fn(&[u8]) -> Option<T>,
    ) -> Result<T> {
        let within = |word: &[u8]| parse(word).filter(|value| range.contains(value));
        self.spelled(
            name,
            &format_args!("{kind} from {} to {}", range.start(), range.end()),
            within,
        )
    }

    /// What `parse` makes of the next word, or an error that says what was `due`.
    pub(super) fn spelled<T>(
        &mut self,
        name: &str,
        due: &dyn Display,
        parse: impl Fn(&[u8]) -> Option<T>,
    ) -> Result<T> {
        let word = self.tokens.word_up_to(LONGEST_WORD)?;
        let Some(value) = parse(word).filter(|_| word.len() < LONGEST_WORD) else {
            let found = found(word);
            return Err(self.error(format_args!("{name} must be {due}, found {found}")));
        };
        Ok(value)
    }
}

pub(super) fn spelled_real(word: &[u8]) -> Option<Real> {
    Some(Real::from_written(&Written::parse(word).ok()?))
}

/// The word quoted, and why it is no number if it looks like one.
#[cold]
pub(super) fn found(word: &[u8]) -> String {
    let text = String::from_utf8_lossy(word);
    let mut shown: String = text.chars().take(48).collect();
    if shown.len() < text.len() {
        shown.push('…');
    }
    if word.is_empty() {
        return "the end of the input".to_owned();
    }
    if word.contains(&0) {
        return format!("{shown:?} (binary, or UTF-16 with no byte order mark)");
    }
    // Advice on spelling is for people's input, and not worth its room in a bundle.
    #[cfg(feature = "text")]
    if let (Err(why), true) = (Written::parse(word), word.iter().any(u8::is_ascii_digit)) {
        return format!("{shown:?} ({why})");
    }
    format!("{shown:?}")
}

#[cfg(test)]
mod tests {
    use super::*;

    const ANY: Field<i64> = Field { name: "n", judge: 0..=9, ours: -99..=99 };

    /// Hands over one byte a read, so that every character and word is split.
    struct Trickle<'a>(&'a [u8]);

    impl Read for Trickle<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            self.0.read(&mut buffer[..1])
        }
    }

    fn numbers(bytes: &[u8]) -> std::result::Result<Vec<i64>, String> {
        let read_all = |mut input: Reader| {
            let mut values = Vec::new();
            while !input.at_end()? {
                values.push(input.whole(&ANY)?);
            }
            Ok(values)
        };
        let whole: Result<_> = read_all(Reader::new(bytes));
        assert_eq!(whole, read_all(Reader::new(Trickle(bytes))));
        whole.map_err(|error| error.to_string())
    }

    #[cfg(feature = "text")]
    #[test]
    fn a_lone_no_break_space_of_windows_parts_any_numbers() {
        let mut rng = fastrand::Rng::with_seed(4);
        for _ in 0..500 {
            let values: Vec<i64> = (0..rng.usize(1..9)).map(|_| rng.i64(-20..=99)).collect();
            let gaps: [&[u8]; 6] = [b"\xA0", b"\xA0", b"\xA0\xA0", b" \xA0", b"\xA0\r\n", b"\n"];
            let spaced =
                |value: &i64| [value.to_string().as_bytes(), gaps[rng.usize(..6)]].concat();
            let bytes: Vec<u8> = values.iter().flat_map(spaced).collect();
            assert_eq!(numbers(&bytes), Ok(values), "{bytes:?}");
        }
    }

    #[test]
    fn whole_numbers_agree_with_their_exact_value() {
        let mut rng = fastrand::Rng::with_seed(6);
        for _ in 0..5000 {
            let mut digits = |most| -> String {
                (0..rng.usize(..most)).map(|_| ['0', '0', '0', '1', '9'][rng.usize(..5)]).collect()
            };
            let text = format!("-{}.{}e{}", digits(22), digits(6), rng.i32(-4..6));
            let exact = text.parse::<Real>().ok().and_then(|real| real.to_whole());
            assert_eq!(whole_number::<i64>(text.as_bytes()), exact, "{text}");
            let junk: String =
                (0..rng.usize(..7)).map(|_| b"0013.+-eE"[rng.usize(..9)] as char).collect();
            let exact = junk.parse::<Real>().ok().and_then(|real| real.to_whole());
            assert_eq!(whole_number::<i64>(junk.as_bytes()), exact, "{junk}");
        }
    }

    #[cfg(not(feature = "text"))]
    #[test]
    fn without_the_feature_only_ascii_is_read() {
        assert_eq!(numbers(b"1\n2\xA03").unwrap_err(), "line 2: the input must be plain ASCII");
    }

    #[cfg(feature = "text")]
    #[test]
    fn untidy_text_reads_as_clean_text_however_it_is_split() {
        let text = "\u{FEFF}\r\n１２\u{3000}\u{2212}3\u{A0}\t+4e1\u{200B}\r\u{1A}";
        let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        let half_ended = [&little[..little.len() - 2], b"\x1A"].concat();
        for bytes in [text.as_bytes(), &little, &big, &half_ended, b"12\xA0-3 40"] {
            assert_eq!(numbers(bytes), Ok(vec![12, -3, 40]));
        }
    }

    #[test]
    fn errors_give_the_line_under_every_line_end() {
        for text in ["1\n\n2 x", "1\r\n\r\n2 x", "1\r\r2 x", "1\r2\nx"] {
            assert!(numbers(text.as_bytes()).unwrap_err().starts_with("line 3: "), "{text:?}");
        }
    }

    #[cfg(feature = "text")]
    #[test]
    fn faults_are_named() {
        let faults: [(&[u8], &str); 7] = [
            (b"0,5", "decimal comma"),
            (b"1 \x1A 2", "Ctrl-Z"),
            (b"1\x00\n\x00", "UTF-16"),
            (b"4/2", "whole number"),
            (b"100", "from -99 to 99"),
            (b"1\xE2\x80", "\u{FFFD}"),
            (&[b'1'; 500], "40 digits"),
        ];
        for (bytes, cause) in faults {
            assert!(numbers(bytes).unwrap_err().contains(cause), "{cause}");
        }
    }

    #[test]
    fn plain_digits_of_every_length_read_as_written() {
        let any = Field { name: "n", judge: 0..=0, ours: 0..=i64::MAX };
        let mut rng = fastrand::Rng::with_seed(8);
        let values: Vec<i64> = (0..5000).map(|_| rng.i64(0..) >> rng.u32(..63)).collect();
        let text = values.iter().map(|value| format!("{value:0width$}", width = rng.usize(..5)));
        let text = text.collect::<Vec<_>>().join(" ");
        let mut input = Reader::new(text.as_bytes());
        assert!(values.iter().all(|&value| input.whole(&any) == Ok(value)));
        for stray in (0..=255).filter(|byte| !b"0123456789. \t\n\x0B\x0C\r\x1A\xA0".contains(byte))
        {
            assert!(numbers(&[b"1 2", &[stray][..], b"          "].concat()).is_err(), "{stray}");
        }
    }

    #[test]
    fn an_endless_word_is_refused() {
        assert!(Reader::new(std::io::repeat(b'7')).whole(&ANY).is_err());
        assert!(numbers(format!("1e{}1", "0".repeat(98)).as_bytes()).is_err());
    }
}
