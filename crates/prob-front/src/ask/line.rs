//! A model's arguments as they were typed, so that a design can give one of them another value.
//!
//! Numbers are first taken as text, since any may be a sweep. Each design then has its own line read
//! by the model's own parsers.

use super::Model;
use crate::compare::settings::{pairs, Pair};
use crate::compare::values::split;
use clap::parser::ValueSource;
use clap::{value_parser, Arg, ArgMatches, Command, FromArgMatches, Subcommand};
use itertools::Itertools;
use prob_core::budget::{Cost, Meter};
use prob_core::{Error, Result};
use prob_report::{listed, printable, quoted};
use std::any::TypeId;
use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

/// Reading a line, and each of its words.
const LINE_NANOSECONDS: f64 = 20_000.0;
const WORD_NANOSECONDS: f64 = 2000.0;

#[derive(Clone)]
pub struct Line {
    pub model: String,
    words: Vec<Word>,
}

/// An option, or one of the other arguments.
#[derive(Clone, PartialEq)]
struct Word {
    /// What `--set` and `--vs` know it by.
    name: String,
    is_option: bool,
    /// A switch has none.
    value: Option<OsString>,
    /// What stands around the value, as `lands=` and `:2..4` do in `lands=24:2..4`.
    around: [String; 2],
    may_sweep: bool,
}

/// The parsers of all models.
pub struct Parsers(Command);

/// Whether its values are numbers, in whose own spelling `..` has no part.
fn may_sweep(argument: &Arg) -> bool {
    let kind = argument.get_value_parser().type_id();
    argument.get_action().takes_values()
        && kind != TypeId::of::<String>()
        && kind != TypeId::of::<PathBuf>()
        && argument.get_value_delimiter().is_none()
        && argument.get_possible_values().is_empty()
        && !form(argument).contains("..")
}

/// How the help writes its value, such as `[NAME=]COUNT[:WANT]`.
fn form(argument: &Arg) -> &str {
    argument.get_value_names().and_then(<[_]>::first).map_or("", |name| name.as_str())
}

/// The same model, which takes any text for a number.
pub fn lenient(model: Command) -> Command {
    model
        .mut_args(|own| if may_sweep(&own) { own.value_parser(value_parser!(String)) } else { own })
}

/// The same model, whose required options may come from `--set`. Its usage still shows them.
pub fn settable(model: Command) -> Command {
    let is_needed = |own: &Arg| own.is_required_set() && !own.is_positional();
    if !model.get_arguments().any(is_needed) {
        return model;
    }
    let name = format!("prob ask {}", model.get_name());
    let usage = model.clone().bin_name(name).render_usage().to_string();
    let loosened = |own: Arg| {
        if is_needed(&own) {
            own.required(false).required_unless_present("set")
        } else {
            own
        }
    };
    model.override_usage(usage.trim_start_matches("Usage: ").to_owned()).mut_args(loosened)
}

impl Parsers {
    pub fn new() -> Parsers {
        Parsers(Model::augment_subcommands(Command::new("prob ask").no_binary_name(true)))
    }

    fn arguments(&self, model: &str) -> impl Iterator<Item = &Arg> {
        let all = self.0.find_subcommand(model).into_iter().flat_map(Command::get_arguments);
        all.filter(|argument| argument.get_id() != "help")
    }

    fn option(&self, model: &str, name: &str) -> Option<&Arg> {
        self.arguments(model).find(|argument| argument.get_long() == Some(name))
    }

    pub(super) fn read(&mut self, line: &Line) -> Result<Model> {
        let work = LINE_NANOSECONDS + line.words.len() as f64 * WORD_NANOSECONDS;
        Meter::start().charge(Cost::work(work))?;
        let matches = self.0.try_get_matches_from_mut(line.for_clap()).map_err(plain)?;
        Model::from_arg_matches(&matches).map_err(plain)
    }
}

/// The cause alone, as the usage is of a line that nobody typed.
fn plain(error: clap::Error) -> Error {
    let text = error.to_string();
    let cause = text.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default();
    Error::invalid(printable(&cause.split_whitespace().join(" ")))
}

impl Word {
    fn option(name: &str, value: Option<OsString>, may_sweep: bool) -> Word {
        Word { name: name.into(), is_option: true, value, around: Default::default(), may_sweep }
    }

    /// The value of `argument` at this `position` of so many.
    fn positional(argument: &Arg, text: &OsStr, position: usize, count: usize) -> Word {
        let (form, may_sweep) = (form(argument), may_sweep(argument));
        let kind = form.trim_start_matches("[NAME=]").split('[').next().unwrap_or_default();
        let mut word = Word { is_option: false, ..Word::option("", Some(text.into()), may_sweep) };
        word.name = match count {
            _ if kind.contains("..") => argument.get_id().to_string(),
            1 => kind.to_lowercase(),
            _ => format!("{}{}", kind.to_lowercase(), position + 1),
        };
        let Some(mut text) = text.to_str().filter(|_| may_sweep) else { return word };
        if let Some((name, rest)) = text.rsplit_once('=').filter(|_| form.starts_with("[NAME=]")) {
            (word.name, word.around[0], text) = (name.trim().into(), format!("{name}="), rest);
        }
        // The form ends with its optional part, as in `[:WANT]`.
        let joint = form.strip_suffix(']').and_then(|form| form.rsplit('[').next()?.chars().next());
        let (value, rest) =
            text.split_at(joint.and_then(|own| text.find(own)).unwrap_or(text.len()));
        (word.value, word.around[1]) = (Some(value.into()), rest.into());
        word
    }

    fn text(&self) -> OsString {
        let [before, after] = self.around.each_ref().map(OsStr::new);
        OsString::from_iter([before, self.value.as_deref().unwrap_or_default(), after])
    }

    fn typed(&self) -> String {
        let text = self.text().to_string_lossy().into_owned();
        match (self.is_option, &self.value) {
            (false, _) => text,
            (true, None) => format!("--{}", self.name),
            (true, Some(_)) => format!("--{} {text}", self.name),
        }
    }
}

impl Line {
    /// From what the [`lenient`] model found.
    pub fn of(model: &str, matches: &ArgMatches) -> Line {
        let (parsers, mut words) = (Parsers::new(), BTreeMap::new());
        for argument in parsers.arguments(model) {
            let id = argument.get_id().as_str();
            if matches.value_source(id) != Some(ValueSource::CommandLine) {
                continue;
            }
            let texts = matches.get_raw(id).into_iter().flatten().collect_vec();
            let indices = matches.indices_of(id).into_iter().flatten();
            if let Some(name) = argument.get_long() {
                let value =
                    argument.get_action().takes_values().then(|| texts.join(OsStr::new(",")));
                // The comma of `W[,W2]` is no sweep.
                let has_own_comma =
                    form(argument).contains(',') && texts[0].to_string_lossy().contains(',');
                let word = Word::option(name, value, may_sweep(argument) && !has_own_comma);
                words.insert(matches.index_of(id), word);
            } else {
                for (position, (index, text)) in indices.zip(&texts).enumerate() {
                    words.insert(
                        Some(index),
                        Word::positional(argument, text, position, texts.len()),
                    );
                }
            }
        }
        Line { model: model.into(), words: words.into_values().collect() }
    }

    /// The model and its own arguments, as they were given.
    pub fn typed(&self) -> String {
        format!("{} {}", self.model, self.words.iter().map(Word::typed).join(" "))
    }

    /// The arguments that are no options.
    pub fn operands(&self) -> Vec<String> {
        self.words.iter().filter(|word| !word.is_option).map(Word::typed).collect()
    }

    fn for_clap(&self) -> Vec<OsString> {
        let (options, operands): (Vec<_>, Vec<_>) =
            self.words.iter().partition(|own| own.is_option);
        let option = |word: &Word| {
            let joint = if word.value.is_some() { "=" } else { "" };
            OsString::from_iter([format!("--{}{joint}", word.name).into(), word.text()])
        };
        let start =
            [OsString::from(&self.model)].into_iter().chain(options.into_iter().map(option));
        start.chain(["--".into()]).chain(operands.into_iter().map(Word::text)).collect()
    }

    /// The sweeps that stand in place of a number, as `--set` would give them.
    pub fn sweeps(&self) -> Vec<Pair> {
        let sweep = |word: &Word| {
            let text = word.value.as_ref().filter(|_| word.may_sweep)?.to_str()?;
            let is_sweep = [",", ".."].iter().any(|mark| split(text, mark).len() > 1);
            is_sweep.then(|| (word.name.clone(), text.trim().to_owned()))
        };
        self.words.iter().filter_map(sweep).collect()
    }

    /// Gives the argument of this name another value. A switch takes `true` or `false`.
    pub fn set(&mut self, name: &str, value: &str, parsers: &Parsers) -> Result<()> {
        let name = name.trim_start_matches("--");
        let long = name.replace('_', "-");
        let position = self.words.iter().position(|word| word.name == name || word.name == long);
        let option = parsers.option(&self.model, &long);
        match (position, option) {
            (_, Some(switch)) if !switch.get_action().takes_values() => {
                let is_on = value.parse::<bool>();
                let is_on =
                    is_on.map_err(|_| Error::invalid(format!("{long} is true or false")))?;
                self.words.retain(|word| word.name != long);
                self.words.extend(is_on.then(|| Word::option(&long, None, false)));
            }
            (Some(position), _) => {
                let word = &mut self.words[position];
                // In `lands=26:3+`, the value brings its own ending.
                if word.around[1].chars().next().is_some_and(|joint| value.contains(joint)) {
                    word.around[1].clear();
                }
                word.value = Some(value.into());
            }
            (None, Some(_)) => self.words.push(Word::option(&long, Some(value.into()), false)),
            (None, None) => {
                let operands = self.words.iter().filter(|own| !own.is_option).map(|own| &*own.name);
                let options = parsers.arguments(&self.model).filter_map(Arg::get_long);
                return Err(Error::invalid(format!(
                    "`{}` has no argument {}, only {}",
                    self.model,
                    quoted(name),
                    printable(&listed(operands.chain(options).unique(), "and"))
                )));
            }
        }
        Ok(())
    }

    /// Puts other arguments in place of those that are no options.
    pub fn replace_operands(&mut self, texts: &[&str], parsers: &Parsers) -> Result<()> {
        self.words.retain(|word| word.is_option);
        let (mut rest, model) = (texts, self.model.clone());
        for argument in parsers.arguments(&model).filter(|own| own.is_positional()) {
            let is_list = matches!(argument.get_action(), clap::ArgAction::Append);
            let own;
            (own, rest) = rest.split_at(if is_list { rest.len() } else { rest.len().min(1) });
            let word = |(at, text)| Word::positional(argument, OsStr::new(text), at, own.len());
            self.words.extend(own.iter().enumerate().map(word));
        }
        match rest.first() {
            Some(extra) => {
                Err(Error::invalid(format!("`{model}` has no place for {}", quoted(extra))))
            }
            None => Ok(()),
        }
    }

    /// Makes the changes that a word of `--vs` asks for, and gives the values among them. The word is
    /// `hard=80; base=1%`, or `--hard 80 --base 1%`, or has other arguments for those that are no
    /// options.
    pub fn change(&mut self, word: &str, parsers: &Parsers) -> Result<Vec<Pair>> {
        let has_names = word.split_once('=').is_some_and(|(name, _)| {
            !name.trim().contains([' ', '.', '/', '\\']) && !name.starts_with('-')
        });
        if has_names {
            return pairs(word);
        }
        // A file's name may have spaces.
        if self.model == "chain" && !word.starts_with("--") {
            return Ok(vec![("file".into(), word.into())]);
        }
        let (mut tokens, mut values, mut operands) =
            (word.split_whitespace(), Vec::new(), Vec::new());
        while let Some(token) = tokens.next() {
            let Some(option) = token.strip_prefix("--") else {
                operands.push(token);
                continue;
            };
            let is_switch = |own: &Arg| !own.get_action().takes_values();
            let (name, value) = match option.split_once('=') {
                Some(pair) => pair,
                None if parsers.option(&self.model, option).is_some_and(is_switch) => {
                    (option, "true")
                }
                None => (option, tokens.next().unwrap_or_default()),
            };
            values.push((name.into(), value.into()));
        }
        if !operands.is_empty() {
            self.replace_operands(&operands, parsers)?;
        }
        Ok(values)
    }

    /// What it has that some of the `others` have not.
    pub fn beside(&self, others: &[Line]) -> String {
        let is_own = |word: &&Word| others.iter().any(|other| !other.words.contains(word));
        let has_own_operands = self
            .words
            .iter()
            .filter(is_own)
            .any(|word| !word.is_option && word.around[0].is_empty());
        let own =
            self.words.iter().filter(|word| is_own(word) || has_own_operands && !word.is_option);
        let text = |word: &Word| match (word.is_option, &word.value) {
            (true, Some(value)) => format!("{}={}", word.name, value.to_string_lossy()),
            _ => word.typed(),
        };
        own.map(text).join(if has_own_operands { " " } else { "; " })
    }
}
