//! The options that choose an answer's numbers and its format, which both commands have.

use crate::precision::Precision;
use prob_core::budget::Budget;
use prob_core::{Error, Result};
use prob_models::{Request, Wanted};
use prob_report::{Document, Format, Percent, Sum};
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct Output {
    #[command(flatten)]
    pub precision: Precision,
    /// Print JSON
    #[arg(long, conflicts_with_all = ["csv", "markdown", "plain"])]
    json: bool,
    /// Print the table as CSV
    #[arg(long, conflicts_with_all = ["markdown", "plain"])]
    csv: bool,
    /// Print Markdown, to paste into a forum
    #[arg(long, conflicts_with = "plain")]
    markdown: bool,
    /// Print a line for each answer, with its chance or means alone
    #[arg(long)]
    plain: bool,
    /// Also draw the chart to FILE
    #[arg(long, value_name = "FILE")]
    pub svg: Option<PathBuf>,
    /// The title of the chart, and of the text for people
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    title: Option<String>,
    /// Show people percentages, with the same decimals down a column; --digits says how many
    #[arg(long, alias = "percentages", conflicts_with_all = ["exact", "modulus"])]
    percent: bool,
    /// For each value of a sweep, show the chance of each total, and not the mean alone
    #[arg(long, aliases = ["exactly", "table"])]
    distribution: bool,
    /// Show the chance of each total or more, in the chart and in the table of a sweep or of --vs
    #[arg(long, conflicts_with = "at_most")]
    at_least: bool,
    /// The same for each total or less
    #[arg(long)]
    at_most: bool,
    /// Whether a screen will draw a chart of its own, and whether that is of a sweep's tables.
    #[arg(skip)]
    pub is_on_screen: bool,
    #[arg(skip)]
    pub keeps_tables: bool,
}

impl Output {
    pub fn wanted(&self) -> Wanted {
        match self.percent && self.format().is_for_people() {
            true => Wanted::Floats,
            false => self.precision.wanted(),
        }
    }

    /// The option that asks for whole distributions, if one was given.
    fn table_option(&self) -> Option<&'static str> {
        let given = [self.at_least, self.at_most, self.distribution];
        let names = ["--at-least", "--at-most", "--distribution"];
        names.into_iter().zip(given).find_map(|(name, is_given)| is_given.then_some(name))
    }

    /// Whether a sweep needs each number's table, and not only its mean.
    pub fn needs_tables(&self) -> bool {
        self.keeps_tables || self.table_option().is_some() || self.format() == Format::Json
    }

    /// Refuses, before any work, the options that could have no effect.
    pub fn check(&self) -> Result<()> {
        let is_seen = self.svg.is_some() || self.shows_percents();
        let has_many_digits = self.precision.digits.is_some_and(|own| own > Percent::MOST_DECIMALS);
        Err(Error::invalid(match self.table_option() {
            Some(option) if !is_seen && (self.at_least || self.at_most) => {
                format!("{option} shows in a chart, or in percents for people: add --svg FILE")
            }
            Some(option) if !is_seen && self.plain => {
                format!("{option} has no --plain form: use --csv")
            }
            _ if self.percent && has_many_digits => {
                format!("a percentage has at most {} decimals", Percent::MOST_DECIMALS)
            }
            _ => return Ok(()),
        }))
    }

    /// Tells the document how to show itself, and makes sure that the budget affords that.
    pub fn present(&self, document: &mut Document) -> Result<()> {
        let has_chart = self.svg.is_some();
        let is_lost = match self.at_least {
            true => has_chart && !document.has_rivals() && !document.has_totals(),
            false if self.at_most => !document.has_totals(),
            false => !document.has_tables(),
        };
        if let Some(option) = self.table_option().filter(|_| is_lost) {
            let cause = "needs a table of totals, and this question has none";
            return Err(Error::invalid(format!("{option} {cause}")));
        }
        if self.at_least && !document.has_totals() {
            document
                .notes
                .push("--at-least changes nothing, as there is no table of totals".into());
        }
        document.sum = match (self.at_least, self.at_most) {
            (true, _) => Sum::AtLeast,
            (_, true) => Sum::AtMost,
            _ => Sum::Exactly,
        };
        document.lists_tables = self.distribution;
        document.title = self.title.clone().filter(|title| !title.trim().is_empty());
        document.percent = self.percent.then_some(Percent { decimals: self.precision.digits });
        if !has_chart && !self.format().is_for_people() {
            let ignored = [("--percent", self.percent), ("--title", self.title.is_some())];
            document.notes.extend(ignored.into_iter().filter(|own| own.1).map(|(option, _)| {
                format!("{option} is for people and charts, and changes nothing in JSON, CSV or --plain")
            }));
        }
        if has_chart {
            document.prepare_chart()?;
        }
        document.prepare(self.format())
    }

    pub fn format(&self) -> Format {
        match self {
            Output { json: true, .. } => Format::Json,
            Output { csv: true, .. } => Format::Csv,
            Output { markdown: true, .. } => Format::Markdown,
            Output { plain: true, .. } => Format::Plain,
            _ => Format::Text,
        }
    }

    /// Whether people will read it, and have named no kind of number.
    pub fn shows_percents(&self) -> bool {
        self.format().is_for_people() && self.wanted() == Wanted::Floats
    }

    /// The wanted numbers, with the cost of printing them.
    pub fn request(&self) -> Request<'static> {
        let mut request = Request::from(self.wanted());
        (request.printing, request.sizes) = (self.format().printing(request.wanted), true);
        request
    }

    /// The same for one value of a sweep, whose table may never be printed.
    pub fn request_for_sweep(&self) -> Request<'static> {
        let mut request = self.request();
        if !self.needs_tables() {
            request.printing = Default::default();
        }
        request
    }

    /// What `solve` gives for the request. People are shown short fractions unasked, if those take at
    /// most so many `seconds`.
    pub fn with_unasked_fractions<R>(
        &self,
        seconds: f64,
        solve: &dyn Fn(Request) -> Result<R>,
    ) -> Result<R> {
        let mut in_fractions = self.request();
        in_fractions.wanted = Wanted::Fractions;
        let brief = Budget { seconds: seconds.min(Budget::left().seconds / 2.0), ..Budget::left() };
        match self.shows_percents().then(|| brief.apply(|| solve(in_fractions))) {
            Some(Ok(found)) => Ok(found),
            _ => solve(self.request()),
        }
    }
}
