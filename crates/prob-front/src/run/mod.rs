//! `prob run`: the odds and the best play of a game that is written as rules.

mod cases;
mod file;
mod settings;

pub use file::read_rules;
pub use settings::Settings;

use crate::failure::Failure;
use crate::host::{Host, Progress, Purpose, Session};
use crate::options::Output;
use crate::precision::whole;
use cases::Answers;
use file::Source;
use prob_core::budget::Budget;
use prob_core::judge::Reader;
use prob_core::Error;
use prob_report::{printable, quoted, Case, Document, Format};
use prob_rules::{Detail, Game, Rules};
use settings::{rival_values, Sweep};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

type Result<T, E = Failure> = std::result::Result<T, E>;

/// A game of the user's own may take longer than a question that was foreseen.
pub const RULES_BUDGET: Budget = Budget { seconds: 30.0, bytes: 2e9 };
/// Fractions that nobody asked for are found only by trying, so they get less time than in `ask`.
const UNASKED_SECONDS: f64 = 0.006;
const STDIN: &str = "-";

/// The options of `prob run`.
#[derive(clap::Args)]
#[command(
    override_usage = "prob run [OPTIONS] FILE [INPUT]\n       prob run [OPTIONS] -e TEXT [INPUT]",
    after_help = "\
`prob examples` lists programs to learn the language from.

Example: how many rolls does it take to get a 6?
  $ prob run -e 'rolls = 1; while d6 != 6 { rolls += 1 }; report mean(rolls)'
  mean  6"
)]
pub struct Run {
    /// The rules, or - for stdin
    #[arg(required_unless_present = "text")]
    file: Option<PathBuf>,
    /// What the rules read [default: stdin]
    #[arg(conflicts_with = "text")]
    input: Option<PathBuf>,
    /// The rules themselves, in place of a file
    #[arg(short = 'e', value_name = "TEXT", allow_hyphen_values = true)]
    text: Option<String>,
    #[command(flatten)]
    settings: Settings,
    /// Show another rules file beside it, or other values as in 'n=3; k=2'; may be repeated
    #[arg(long, value_name = "FILE|NAME=VALUE", conflicts_with = "strategy")]
    vs: Vec<String>,
    /// Also say what to choose, and what each option is worth
    #[arg(long, conflicts_with_all = ["plain", "simulate"])]
    strategy: bool,
    /// Say on stderr how the rules were rewritten, and how many states remained
    #[arg(long, conflicts_with = "simulate")]
    explain: bool,
    /// Follow every outcome as it is written, to check the rewrites against
    #[arg(long, conflicts_with = "simulate")]
    no_rewrites: bool,
    /// Estimate from N random runs, for a game too large to solve
    #[arg(long, value_name = "N", value_parser = runs, conflicts_with_all = ["exact", "modulus", "digits"])]
    simulate: Option<u64>,
    /// The seed of those runs [default: 1]
    #[arg(long, value_name = "S", requires = "simulate")]
    seed: Option<u64>,
    #[command(flatten)]
    pub(crate) output: Output,
}

fn runs(text: &str) -> Result<u64, &'static str> {
    whole(text).filter(|&runs| runs >= 2).ok_or("N is a whole number of 2 or more, such as 1e6")
}

/// Rules with a value for each parameter, which make one case of the document.
struct Design {
    name: String,
    /// What stands before its errors and notes, if there are other designs.
    context: Option<String>,
    source: Source,
    rules: Rules,
}

impl Run {
    pub(crate) fn answer(&self, session: &Session) -> Result<Document> {
        let mut notes = Vec::new();
        let source = match self.rules_file() {
            Some(file) => Source::read(&*session.host, file, &mut notes)?,
            None => Source::typed(self.text.as_deref().unwrap_or_default()),
        };
        let set = Rules::parse(&source.text).and_then(|rules| self.settings.apply_or_sweep(rules));
        let (rules, sweep) = set.map_err(|error| source.locate(error, None))?;
        self.check(&rules, sweep.is_some())?;
        // Every design is read before any is solved, so that a slip in the last wastes no work.
        let mut designs = vec![Design { name: self.name(), context: None, source, rules }];
        for word in &self.vs {
            designs.push(self.rival(word, &designs[0], &*session.host, &mut notes)?);
        }
        notes.extend(notes_on_models(&designs));
        let is_read = designs.iter().any(|design| design.rules.reads_input());
        let input = self.open_input(is_read, &*session.host)?;
        let blank = || match &sweep {
            Some(Sweep { name, values }) => Document::sweep(name, *values.start()),
            None => Document::default(),
        };
        let detail = self.detail(sweep.is_some());
        let mut answers = Answers::new(&blank);
        let mut add = |design: &Design, input: Reader| {
            let find = |game, is_early| self.find(design, game, is_early, detail, session);
            let own = answers.add(&design.rules, input, session, &find);
            let context = design.context.as_ref().map_or(String::new(), |own| format!("{own}: "));
            own.map(|own| notes.extend(own.iter().map(|note| format!("{context}{note}"))))
                .map_err(|error| design.locate(error))
        };
        if let Some(Sweep { name: parameter, values }) = &sweep {
            let (input, design) = (read_all(input, session)?, &mut designs[0]);
            for value in values.clone() {
                design.name = format!("{parameter} = {value}");
                design.context = Some(format!("with {}", design.name));
                let rules = design.rules.with(parameter, &value.to_string());
                design.rules = rules.map_err(|error| design.locate(error))?;
                add(design, Reader::new(&input[..]))?;
            }
        } else if let [design] = &designs[..] {
            add(design, Reader::new(input))?;
        } else {
            let input = read_all(input, session)?;
            for design in &designs {
                // Input that nobody reads is an error, but one reader is enough.
                let own = if is_read && !design.rules.reads_input() { &[] } else { &input[..] };
                add(design, Reader::new(own))?;
            }
        }
        if let (Some(runs), Format::Plain) = (self.simulate, self.output.format()) {
            notes.push(format!("these figures are estimates from {runs} random runs"));
        }
        let mut document = answers.document(self.output.svg.is_some())?;
        document.notes = notes.iter().map(|note| printable(note)).collect();
        Ok(document)
    }

    fn rules_file(&self) -> Option<&Path> {
        self.file.as_deref().filter(|_| self.text.is_none())
    }

    /// What the first design is called beside its rivals.
    fn name(&self) -> String {
        let file = self.rules_file().map(|file| file.to_string_lossy().into_owned());
        match Vec::from_iter(file.into_iter().chain(self.settings.texts())).join("; ") {
            name if name.is_empty() => "as written".into(),
            name => name,
        }
    }

    fn check(&self, rules: &Rules, is_swept: bool) -> Result<(), Error> {
        Err(Error::invalid(if is_swept && self.strategy {
            "--strategy takes one value of each parameter, and no sweep"
        } else if is_swept && !self.vs.is_empty() {
            "--vs takes one value of each parameter, and no sweep"
        } else if self.strategy && !rules.has_choices() {
            "--strategy needs a `choose_max` or a `choose_min`, and the rules have none"
        } else {
            return Ok(());
        }))
    }

    /// No more than will be shown.
    fn detail(&self, is_swept: bool) -> Detail {
        match self.output.format() {
            _ if self.strategy => Detail::Strategy,
            format if self.output.at_least || format == Format::Json => Detail::Tables,
            Format::Plain => Detail::Means,
            _ if is_swept => Detail::Means,
            _ => Detail::Tables,
        }
    }

    fn rival(
        &self,
        word: &str,
        first: &Design,
        host: &dyn Host,
        notes: &mut Vec<String>,
    ) -> Result<Design> {
        let context = format!("--vs {}", quoted(word));
        let (source, rules) = match rival_values(word).map_err(|error| error.within(&context))? {
            Some(settings) => {
                let set = |rules: Rules, (name, value): &(String, String)| rules.with(name, value);
                (first.source.clone(), settings.iter().try_fold(first.rules.clone(), set))
            }
            None => {
                let source = Source::read(host, Path::new(word), notes)?;
                let rules = Rules::parse(&source.text).and_then(|rules| self.settings.apply(rules));
                (source, rules)
            }
        };
        let rules = rules.map_err(|error| source.locate(error, Some(&context)))?;
        Ok(Design { name: word.trim().into(), context: Some(context), source, rules })
    }

    /// The input of the designs, which is stdin if none is named and it `is_read`.
    fn open_input<'a>(
        &self,
        is_read: bool,
        host: &'a dyn Host,
    ) -> Result<Box<dyn Read + 'a>, Error> {
        let named = if self.text.is_some() { &self.file } else { &self.input };
        match named.as_deref().or(is_read.then_some(Path::new(STDIN))) {
            None => Ok(Box::new(io::empty())),
            Some(file) if file == Path::new(STDIN) && self.rules_file() == Some(file) => {
                Err(Error::invalid("the rules came from stdin, so name a file for what they read"))
            }
            Some(file) => host.open(file, Purpose::Input),
        }
    }

    /// Solves or simulates a game of the design, and gives its notes.
    fn find(
        &self,
        design: &Design,
        game: Game,
        is_early: bool,
        detail: Detail,
        session: &Session,
    ) -> Result<(Case, Vec<String>), Error> {
        let (name, mut notes) = (design.name.clone(), Vec::new());
        let game = if self.no_rewrites { game.without_rewrites() } else { game };
        let case = if let Some(runs) = self.simulate {
            session.begin(game.progress(), Progress::Runs)?;
            Case::estimated(name, game.simulate(runs, self.seed.unwrap_or(1))?, runs)
        } else {
            session.begin(game.progress(), Progress::States)?;
            let solve = |request: prob_models::Request| game.solve(request, detail);
            // Only a lone case shows fractions beside its floats.
            let outcome = match design.context.is_none() && self.vs.is_empty() && is_early {
                true => self.output.with_unasked_fractions(UNASKED_SECONDS, &solve)?,
                false => solve(self.output.request())?,
            };
            let explanation = if self.explain { game.explanation() } else { Vec::new() };
            notes.extend(explanation.into_iter().chain(outcome.notes.clone()));
            Case::solved(name, outcome, self.output.wanted())
        };
        drop(game);
        // A lone case was afforded while it was solved, but others add up.
        if design.context.is_some() {
            session.keep(case.bytes())?;
        }
        Ok((case, notes))
    }
}

impl Design {
    fn locate(&self, error: Error) -> Failure {
        self.source.locate(error, self.context.as_deref())
    }
}

/// Each once, however many designs are made of one text.
fn notes_on_models(designs: &[Design]) -> Vec<String> {
    let mut told = Vec::new();
    for (number, Design { context, source, rules, .. }) in designs.iter().enumerate() {
        if designs[..number].iter().all(|earlier| earlier.source.text != source.text) {
            let context = context.as_ref().map_or(String::new(), |own| format!("{own}: "));
            told.extend(rules.notes().iter().map(|note| format!("{context}{note}")));
        }
    }
    told
}

/// All of an input that several designs read.
fn read_all(source: Box<dyn Read + '_>, session: &Session) -> Result<Vec<u8>, Error> {
    let mut input = Vec::new();
    let read = source.take(Budget::left().bytes as u64 / 2).read_to_end(&mut input);
    read.map_err(|error| Error::from(error).within("cannot read the input"))?;
    session.keep(2.0 * input.len() as f64 + 2.0).map(|()| input)
}
