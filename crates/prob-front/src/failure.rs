//! An error, with its place in what the user wrote.

use prob_core::Error;
use std::ops::Range;

/// Why a request has no answer.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Failure {
    /// Its message is whole: the first line has the place and the cause, and more may show the text.
    pub error: Error,
    /// For a fault in dice notation or in rules.
    pub location: Option<Location>,
}

/// What an editor should mark.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Location {
    /// Which text: the name of its file, or the text itself if the request holds it.
    pub source: String,
    /// In bytes of that text as UTF-8.
    pub span: Range<usize>,
    /// Where the span starts, from 1.
    pub line: usize,
    /// In characters, from 1.
    pub column: usize,
}

impl Failure {
    /// An error whose span, if it has one, is of `text`.
    pub(crate) fn located(error: Error, source: &str, text: &str) -> Failure {
        let location = error.span().and_then(|span| {
            let before =
                text.get(..span.start)?.trim_start_matches('\u{FEFF}').replace("\r\n", "\n");
            let lines = || before.split(['\n', '\r']);
            let column = lines().next_back()?.chars().count() + 1;
            Some(Location { source: source.into(), span, line: lines().count(), column })
        });
        Failure { error, location }
    }

    /// The same, with its `context` in front.
    pub(crate) fn within(self, context: Option<String>) -> Failure {
        Failure { error: context.into_iter().fold(self.error, Error::within), ..self }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        Failure { error, location: None }
    }
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Error {
        failure.error
    }
}
