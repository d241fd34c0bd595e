//! The text of some rules, and where it came from.

use crate::failure::Failure;
use crate::host::{Host, Purpose};
use prob_core::text::decode;
use prob_core::{Error, Result};
use prob_rules::Rules;
use std::io::Read;
use std::path::Path;
use std::rc::Rc;

#[derive(Clone)]
pub struct Source {
    /// The word of the request that names the text, or is it.
    word: Rc<str>,
    pub text: Rc<str>,
}

/// The rules in a file, in whatever encoding it was saved. A guess at that is added to the `notes`.
pub fn read_rules(host: &dyn Host, file: &Path, notes: &mut Vec<String>) -> Result<Rules> {
    Rules::parse(&Source::read(host, file, notes)?.text)
}

impl Source {
    pub fn typed(text: &str) -> Source {
        Source { word: text.into(), text: text.into() }
    }

    pub fn read(host: &dyn Host, file: &Path, notes: &mut Vec<String>) -> Result<Source> {
        // As UTF-16, the longest program has twice the bytes.
        let (most, mut bytes) = (2 * Rules::MOST_BYTES + 2, Vec::new());
        let read = host.open(file, Purpose::Rules)?.take(most as u64 + 1).read_to_end(&mut bytes);
        read.map_err(|error| Error::from(error).within(format_args!("cannot read {file:?}")))?;
        if bytes.len() > most {
            return Err(Error::invalid(format!("{file:?} is past the limit of 1 MB")));
        }
        let decoded = decode(&bytes);
        if decoded.is_damaged {
            let cause = "is not text in one encoding: save it as UTF-8";
            return Err(Error::invalid(format!("{file:?} {cause}")));
        }
        notes.extend(
            decoded.guessed.map(|name| format!("{file:?} is not UTF-8, and was read as {name}")),
        );
        Ok(Source { word: file.to_string_lossy().into(), text: decoded.text.into() })
    }

    /// An error in these rules.
    pub fn locate(&self, error: Error) -> Failure {
        Failure::located(error, &self.word, &self.text)
    }
}
