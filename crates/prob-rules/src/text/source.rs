//! The text of a program, and errors that point into it.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use itertools::Itertools;
use prob_core::Error;
use unicode_normalization::UnicodeNormalization;

/// The most characters of the text that stand for a value with no name.
const LONGEST_EXCERPT: usize = 30;

/// Byte positions in the tidied text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub fn to(self, last: Span) -> Span {
        Span { start: self.start, end: last.end }
    }

    pub fn fault(self, cause: impl Into<String>) -> Fault {
        Fault { span: self, cause: cause.into() }
    }
}

/// What is wrong at one place of the text.
#[derive(Debug)]
pub struct Fault {
    pub span: Span,
    pub cause: String,
}

pub type Checked<T> = Result<T, Fault>;

pub struct Source {
    pub text: String,
    /// As the user gave it.
    given: String,
}

/// Line ends become line feeds, and what looks the same becomes the same.
fn tidied(text: &str) -> String {
    let text = text.replace("\r\n", "\n");
    let plain = |c: char| match c {
        '\r' => Some('\n'),
        '\u{B}' | '\u{C}' => Some(' '),
        _ => prob_core::text::plain(c),
    };
    // A label keeps its own punctuation, and the marks that join or direct its letters.
    let mut is_quoted = false;
    let outside_labels = |c: char| match plain(c) {
        Some(mark @ ('"' | '\n')) => {
            is_quoted = mark == '"' && !is_quoted;
            Some(mark)
        }
        Some(other) if is_quoted && other != ' ' => Some(c),
        None if is_quoted && matches!(c, '\u{200C}'..='\u{200F}') => Some(c),
        other => other,
    };
    text.nfc().filter_map(outside_labels).collect()
}

impl Source {
    pub fn new(given: &str) -> Source {
        let given = given.trim_end().trim_end_matches('\u{1A}');
        Source { text: tidied(given), given: given.into() }
    }

    /// Where a position of the text is in what was given: after the longest start of that which is no
    /// longer when tidied.
    fn given_position(&self, position: usize) -> usize {
        if self.given == self.text {
            return position;
        }
        let ends =
            Vec::from_iter((0..=self.given.len()).filter(|&end| self.given.is_char_boundary(end)));
        ends[ends.partition_point(|&end| tidied(&self.given[..end]).len() <= position) - 1]
    }

    pub fn given_range(&self, span: Span) -> std::ops::Range<usize> {
        self.given_position(span.start)..self.given_position(span.end)
    }

    /// From 1.
    pub fn line_of(&self, span: Span) -> usize {
        self.text[..span.start].matches('\n').count() + 1
    }

    /// The text at `span`, on one line.
    pub fn words(&self, span: Span) -> String {
        let lines = self.text[span.start..span.end].lines();
        let code = lines.map(|line| if line.contains('"') { line } else { uncommented(line) });
        harmless(&code.flat_map(str::split_whitespace).join(" "))
    }

    /// [`words`](Self::words), cut short.
    pub fn excerpt(&self, span: Span) -> String {
        let words = self.words(span);
        match words.char_indices().nth(LONGEST_EXCERPT) {
            Some((cut, _)) => format!("{}…", &words[..cut]),
            None => words,
        }
    }

    /// The place and the cause, then the line with a caret, then any `values` that led there.
    pub fn error(&self, Fault { span, cause }: Fault, values: Option<String>) -> Error {
        let start = self.text[..span.start].rfind('\n').map_or(0, |before| before + 1);
        let end = self.text[start..].find('\n').map_or(self.text.len(), |length| start + length);
        let (before, marked) =
            (&self.text[start..span.start], &self.text[span.start..span.end.min(end)]);
        let (line, column) = (self.line_of(span), before.chars().count() + 1);
        let mark = harmless(before).len()..harmless(before).len() + harmless(marked).len();
        let snippet = Snippet::source(harmless(&self.text[start..end]))
            .line_start(line)
            .annotation(AnnotationKind::Primary.span(mark));
        let values = values.map(|values| harmless(&values));
        let note = values.as_ref().map(|values| Level::NOTE.no_name().message(values));
        let group = Group::with_level(Level::ERROR).element(snippet).elements(note);
        // A browser's editor marks the place itself, and is spared the renderer's download.
        let picture = match cfg!(target_family = "wasm") {
            true => values.iter().map(|values| format!("= {values}")).collect(),
            false => Renderer::plain().term_width(100).render(&[group]),
        };
        Error::invalid(format!("line {line}, column {column}: {}\n{picture}", harmless(&cause)))
            .at(self.given_range(span))
    }
}

fn uncommented(line: &str) -> &str {
    line.split('#').next().unwrap_or(line)
}

/// Without the characters that could drive a terminal.
fn harmless(text: &str) -> String {
    let reorders = |c: char| matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    text.replace('\t', " ").replace(|c: char| c.is_control() || reorders(c), "\u{FFFD}")
}
