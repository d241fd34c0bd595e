//! `NAME=VALUE`, as `--set` and `--vs` take it.

use super::values::{split, SPELLINGS};
use super::Comparison;
use itertools::Itertools;
use prob_core::{Error, Result};
use prob_report::quoted;
use prob_rules::Rules;

/// A name and its value, as they were typed.
pub type Pair = (String, String);

// The option `--set`. A doc comment would replace the help of each command that has it.
#[allow(missing_docs)]
#[derive(clap::Args)]
pub struct Settings {
    /// Give a `param` of the rules another value; `prob run` sweeps one or two, as in n=1..8, p=0.1..0.9:0.1 or n=1,2,5
    #[arg(long = "set", value_name = "NAME=VALUE", value_parser = pair)]
    pub(crate) settings: Vec<Pair>,
}

pub fn pair(text: &str) -> std::result::Result<Pair, &'static str> {
    let (name, value) = text.split_once('=').ok_or("it is a name and a value, as in n=20")?;
    Ok((name.trim().into(), value.trim().into()))
}

impl Settings {
    /// Whether none was given.
    pub fn is_empty(&self) -> bool {
        self.settings.is_empty()
    }

    /// These options again, one word each.
    pub fn words(&self) -> impl Iterator<Item = String> + '_ {
        self.settings.iter().flat_map(|(name, value)| ["--set".into(), format!("{name}={value}")])
    }

    /// The rules with these values, none of which may be a sweep.
    pub fn apply(&self, rules: Rules) -> Result<Rules> {
        let comparison = Comparison::of(&self.settings)?;
        if comparison.is_sweep() {
            return Err(Error::invalid("only `prob run` sweeps a parameter: give it one value"));
        }
        comparison.fixed.iter().try_fold(rules, |rules, (name, value)| set(&rules, name, value))
    }
}

/// The rules with a value that `--set` gave.
pub fn set(rules: &Rules, name: &str, value: &str) -> Result<Rules> {
    rules.with(name, value).map_err(|error| {
        let is_attempted_sweep =
            [":", "step", " by ", "range", "{"].iter().any(|own| value.contains(own));
        let is_phrase = value.starts_with(char::is_alphabetic) && value.contains([' ', '-']);
        let error = match error.span() {
            None if is_attempted_sweep => Error::new(error.kind(), format!("{error}; {SPELLINGS}")),
            None if is_phrase => {
                let advice =
                    "a label of several words needs quotes inside the shell's, as in 'x=\"a b\"'";
                Error::new(error.kind(), format!("{error}; {advice}"))
            }
            _ => error,
        };
        placed(error, name, value)
    })
}

pub fn placed(error: Error, name: &str, value: &str) -> Error {
    error.within(format_args!("--set {}", quoted(&format!("{name}={value}"))))
}

/// Those of a rival, as in `n=3; k=2`.
pub fn pairs(word: &str) -> Result<Vec<Pair>> {
    let parts = split(word, ";").into_iter().filter(|part| !part.trim().is_empty());
    let pairs: Vec<_> = parts.map(pair).try_collect().map_err(Error::invalid)?;
    check_distinct(&pairs).map(|()| pairs)
}

pub fn check_distinct(pairs: &[Pair]) -> Result<()> {
    match pairs.iter().map(|(name, _)| name).duplicates().next() {
        Some(name) => Err(Error::invalid(format!("{} is set twice; {SPELLINGS}", quoted(name)))),
        None => Ok(()),
    }
}
