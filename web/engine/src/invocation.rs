//! `prob ask`, `prob run` and `prob solve`, from their words.

use crate::{abi, failure};
use clap::Parser;
use prob_core::budget::Budget;
use prob_core::judge::Reader;
use prob_core::{Error, Result};
use prob_front::{Failure, Host, Precision, Progress, Purpose, Request};
use prob_report::{Document, Screen};
use serde::Deserialize;
use serde_json::{json, Value};
use std::io::Read;
use std::path::Path;
use std::rc::Rc;

#[derive(Deserialize, PartialEq)]
pub struct Invocation {
    /// Those after `prob`.
    words: Vec<String>,
    input: Rc<str>,
    /// In place of the command's own budget. No word can change that, as a link may have brought it.
    allowance: Option<Allowance>,
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
struct Allowance {
    seconds: f64,
    megabytes: f64,
}

#[derive(Parser)]
#[command(name = "prob", no_binary_name = true)]
pub enum Line {
    #[command(flatten)]
    Answer(Request),
    Solve(Solve),
}

#[derive(clap::Args)]
pub struct Solve {
    problem: String,
    #[command(flatten)]
    precision: Precision,
    #[arg(long)]
    variant: Option<String>,
    #[arg(long)]
    strict: bool,
}

/// The page, whose only file is its standard input.
struct Page(Rc<str>);

impl Host for Page {
    fn open(&self, name: &Path, _: Purpose) -> Result<Box<dyn Read + '_>> {
        match name == Path::new("-") {
            true => Ok(Box::new(self.0.as_bytes())),
            false => Err(Error::invalid(format!("the page has no file {name:?}"))),
        }
    }

    fn watch(&self, progress: Progress) -> Result<()> {
        abi::report(progress);
        Ok(())
    }
}

impl Invocation {
    /// Fails with the reply that says why.
    pub fn line(&self) -> std::result::Result<Line, Value> {
        Line::try_parse_from(&self.words)
            .map_err(|error| json!({ "failure": failure::of_words(&error) }))
    }

    fn budget_or(&self, default: Budget) -> Budget {
        self.allowance
            .map_or(default, |own| Budget { seconds: own.seconds, bytes: own.megabytes * 1e6 })
    }

    /// What `present` makes of the request's document, within the same budget.
    pub fn answer(
        &self,
        request: Request,
        present: impl FnOnce(Document) -> Result<Value>,
    ) -> Value {
        let (budget, page) =
            (self.budget_or(request.default_budget()), Rc::new(Page(self.input.clone())));
        let reply = budget.apply(|| Ok(present(prob_front::answer(request, budget, page)?)?));
        reply.unwrap_or_else(|own: Failure| json!({ "failure": failure::of_work(&own, budget) }))
    }

    /// What the binary would print, or draw for `--svg`.
    pub fn print(&self) -> Value {
        let request = match self.line() {
            Ok(Line::Answer(request)) => request,
            Ok(Line::Solve(solve)) => return self.solve(solve),
            Err(reply) => return reply,
        };
        let (is_chart, format) = (request.chart_file().is_some(), request.format());
        self.answer(request, |document| {
            let mut text = Vec::new();
            match is_chart {
                true => text = document.chart().into(),
                false => document.write(&mut text, format, Screen::default())?,
            }
            Ok(json!({ "text": String::from_utf8_lossy(&text), "notes": document.notes }))
        })
    }

    /// The cases before a bad one keep their output, as in a terminal.
    fn solve(&self, Solve { problem, precision, variant, strict }: Solve) -> Value {
        let budget = self.budget_or(Budget::DEFAULT);
        let request =
            prob::Request { wanted: precision.into(), variant: variant.as_deref(), budget };
        let (mut input, mut text) = (Reader::new(self.input.as_bytes()).strict(strict), Vec::new());
        let solved =
            prob::find_problem(&problem).and_then(|own| own.solve(&mut input, &mut text, request));
        let failure = solved.err().map(|error| failure::of_work(&error.into(), budget));
        json!({ "text": String::from_utf8_lossy(&text), "failure": failure })
    }
}
