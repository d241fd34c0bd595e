//! The crate's one error type.

use std::fmt;

/// A result whose error is [`Error`].
pub type Result<T> = std::result::Result<T, Error>;

/// What kind of thing went wrong, for callers that have another method to try.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input is malformed or means nothing.
    Invalid,
    /// The input is sound, but past what this method can do in reasonable time, memory or accuracy.
    Limit,
    /// A division by zero, which includes a singular matrix and a multiple of the modulus.
    DivisionByZero,
    /// A read or a write failed.
    Io,
    /// Whoever read the output has stopped reading.
    ClosedPipe,
}

/// A refusal, with one line that names its cause.
///
/// ```
/// use prob_core::{Error, ErrorKind};
///
/// let error = Error::new(ErrorKind::Limit, "n is past 100").within("line 3");
/// assert_eq!(error.kind(), ErrorKind::Limit);
/// assert_eq!(error.to_string(), "line 3: n is past 100");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<(ErrorKind, String)>);

impl Error {
    /// An error of the given kind.
    #[cold]
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Error(Box::new((kind, message.into())))
    }

    /// An error of kind [`ErrorKind::Invalid`].
    pub fn invalid(message: impl Into<String>) -> Self {
        Error::new(ErrorKind::Invalid, message)
    }

    /// An error of kind [`ErrorKind::Limit`].
    pub fn limit(message: impl Into<String>) -> Self {
        Error::new(ErrorKind::Limit, message)
    }

    /// What kind of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        (self.0).0
    }

    /// The same error, with the place where it arose in front.
    #[must_use]
    pub fn within(self, place: impl fmt::Display) -> Self {
        Error::new(self.kind(), format!("{place}: {self}"))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&(self.0).1)
    }
}

impl std::error::Error for Error {}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        let closed = error.kind() == std::io::ErrorKind::BrokenPipe;
        Error::new(if closed { ErrorKind::ClosedPipe } else { ErrorKind::Io }, error.to_string())
    }
}
