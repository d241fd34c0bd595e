//! `prob ask` and `prob run` as one call: [`answer`] takes a [`Request`], and gives a
//! [`Document`] or a [`Failure`] with its place.
//!
//! A request is made of the words of the command line, so whoever asks can show the equal command.
//! The crate touches no file, terminal, process, thread, environment or clock: a [`Host`] gives it the
//! files that a request names, hears of its progress, and can cancel it.
//!
//! **Its Rust API is not yet stable.** It serves prob's own terminal and page, and may change in any
//! release. The commands and their options are stable.

#![warn(missing_docs)]

mod ask;
mod compare;
mod failure;
mod host;
mod options;
mod precision;
mod run;

pub use ask::Ask;
pub use compare::settings::Settings;
pub use failure::{Failure, Location};
pub use host::{Host, Progress, Purpose};
pub use precision::{prime, Precision};
pub use run::{read_rules, Run, RULES_BUDGET};

use clap::Parser;
use host::Session;
use options::Output;
use prob_core::budget::Budget;
use prob_report::{Document, Format};
use std::path::Path;
use std::rc::Rc;

/// A command with its options, but for those of the budget.
#[derive(Parser)]
#[command(name = "prob", no_binary_name = true)]
pub enum Request {
    /// A question for one of the models.
    Ask(Box<Ask>),
    /// A game's rules.
    Run(Box<Run>),
}

impl Request {
    /// From the words after `prob`, such as `["ask", "dice", "2d6"]`.
    pub fn from_words(words: &[&str]) -> Result<Request, clap::Error> {
        Request::try_parse_from(words)
    }

    /// What it may take unless the user says otherwise.
    pub fn default_budget(&self) -> Budget {
        match self {
            // The longest chain that a file may hold takes more than a solver's memory.
            Request::Ask(_) => Budget { bytes: 2e9, ..Budget::DEFAULT },
            Request::Run(_) => RULES_BUDGET,
        }
    }

    /// The one that it asks for. Its document has what that format shows, and can be written in any.
    pub fn format(&self) -> Format {
        self.output().format()
    }

    /// The file of `--svg`, which is the caller's to write.
    pub fn chart_file(&self) -> Option<&Path> {
        self.output().svg.as_deref()
    }

    /// The same for a screen that draws its own charts. Its document has the totals behind a roll's
    /// probability, and if it `keeps_tables`, the distribution of each value of a sweep.
    pub fn for_screen(mut self, keeps_tables: bool) -> Request {
        let output = match &mut self {
            Request::Ask(ask) => &mut ask.output,
            Request::Run(run) => &mut run.output,
        };
        (output.is_on_screen, output.keeps_tables) = (true, keeps_tables);
        self
    }

    fn output(&self) -> &Output {
        match self {
            Request::Ask(ask) => &ask.output,
            Request::Run(run) => &run.output,
        }
    }
}

/// Reads the request and solves it, inside a `budget` that must also afford writing the document.
pub fn answer(request: Request, budget: Budget, host: Rc<dyn Host>) -> Result<Document, Failure> {
    let output = request.output();
    output.check()?;
    let find = |session: &Session| {
        let mut document = match &request {
            Request::Ask(ask) => ask.answer(session)?,
            Request::Run(run) => run.answer(session)?,
        };
        document.each_part(&mut |part| output.present(part))?;
        Ok(document)
    };
    budget.apply(|| Session::hold(host, find))
}
