//! `prob run`: the odds and the best play of a game that is written as rules.

mod cases;
mod file;

pub use file::read_rules;

use crate::compare::settings::{pairs, set, Settings};
use crate::compare::{rival_context, Comparison, Design, Notes};
use crate::failure::Failure;
use crate::host::{Host, Progress, Purpose, Session};
use crate::options::Output;
use crate::precision::whole;
use cases::Answers;
use file::Source;
use prob_core::budget::Budget;
use prob_core::judge::Reader;
use prob_core::Error;
use prob_report::{printable, Axis, Case, Document, Format};
use prob_rules::{Detail, Game, Rules};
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
    #[command(flatten, next_help_heading = crate::compare::HEADING)]
    settings: Settings,
    /// Show another rules file beside it, or other values as in 'n=3; k=2'; may be repeated
    #[arg(long, value_name = "FILE|NAME=VALUE", conflicts_with = "strategy")]
    vs: Vec<String>,
    #[command(flatten)]
    pub(crate) output: Output,
}

fn runs(text: &str) -> Result<u64, &'static str> {
    whole(text).filter(|&runs| runs >= 2).ok_or("N is a whole number of 2 or more, such as 1e6")
}

/// The first design's rules or a rival's, with every value but those that are swept.
struct Rival {
    source: Source,
    rules: Rules,
}

impl Run {
    pub(crate) fn answer(&self, session: &Session) -> Result<Document> {
        let (mut comparison, mut file_notes) =
            (Comparison::of(&self.settings.settings)?, Vec::new());
        let rival_names = self.vs.iter().map(|word| word.trim().to_owned());
        comparison.add_rivals([self.name(&comparison)].into_iter().chain(rival_names).collect())?;
        let source = match self.rules_file() {
            Some(file) => Source::read(&*session.host, file, &mut file_notes)?,
            None => Source::typed(self.text.as_deref().unwrap_or_default()),
        };
        // Every rival is read before any is solved, so that a slip in the last wastes no work.
        let mut rivals = vec![Rival::of(source, &comparison)?];
        self.check(&rivals[0].rules, comparison.is_sweep())?;
        for word in &self.vs {
            let rival = rivals[0].rival(word, &comparison, &*session.host, &mut file_notes);
            rivals.push(rival.map_err(|failure| failure.within(Some(rival_context(word))))?);
        }
        let is_read = rivals.iter().any(|rival| rival.rules.reads_input());
        let mut input = self.open_input(is_read, &*session.host)?;
        let mut shared_input = Vec::new();
        if !comparison.is_lone() {
            shared_input =
                session.read_all(std::mem::replace(&mut input, Box::new(io::empty())))?;
        }
        let doubts = Vec::from_iter(rivals.iter().map(|rival| rival.doubts(&comparison)));
        let (mut answers, mut notes) = (Answers::new(&comparison), Notes::default());
        for design in comparison.designs() {
            let Rival { source, rules } = &rivals[design.rival];
            // Input that nobody reads is an error, but one reader is enough.
            let own = if is_read && !rules.reads_input() { &[] } else { &shared_input[..] };
            let with = |rules: Rules, &(name, value): &(&str, &str)| rules.with(name, value);
            let find = |game, is_early| self.find(game, is_early, &design, &comparison, session);
            let added = (design.swept.iter().try_fold(rules.clone(), with)).and_then(|rules| {
                answers.add(&rules, Reader::new(own.chain(&mut input)), session, &find)
            });
            let placed = |error| comparison.placed(source.locate(error), &design);
            notes.add(design.number, doubts[design.rival].clone());
            notes.add(design.number, added.map_err(placed)?);
        }
        let mut document = answers.document(self.output.svg.is_some())?;
        document.notes.extend(file_notes.iter().map(|note| printable(note)));
        document.notes.extend(notes.sentences(&comparison));
        if let (Some(runs), Format::Plain) = (self.simulate, self.output.format()) {
            document.notes.push(format!("these figures are estimates from {runs} random runs"));
        }
        Ok(document)
    }

    fn rules_file(&self) -> Option<&Path> {
        self.file.as_deref().filter(|_| self.text.is_none())
    }

    /// What the first design is called beside its rivals.
    fn name(&self, comparison: &Comparison) -> String {
        let file = self.rules_file().map(|file| file.to_string_lossy().into_owned());
        let file = file.filter(|file| file != STDIN);
        let values = comparison.fixed.iter().map(|(name, value)| format!("{name}={value}"));
        match Vec::from_iter(file.into_iter().chain(values)).join("; ") {
            name if name.is_empty() => "as written".into(),
            name => name,
        }
    }

    fn check(&self, rules: &Rules, is_swept: bool) -> Result<(), Error> {
        Err(Error::invalid(if is_swept && self.strategy {
            "--strategy takes one value of each parameter, and no sweep"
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
            _ if self.output.needs_tables() => Detail::Tables,
            Format::Plain => Detail::Means,
            _ if is_swept => Detail::Means,
            _ => Detail::Tables,
        }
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
        game: Game,
        is_early: bool,
        design: &Design,
        comparison: &Comparison,
        session: &Session,
    ) -> Result<(Case, Vec<String>), Error> {
        let (name, mut notes) = (design.name.clone(), Vec::new());
        let game = if self.no_rewrites { game.without_rewrites() } else { game };
        let case = if let Some(runs) = self.simulate {
            session.begin(game.progress(), Progress::Runs)?;
            Case::estimated(name, game.simulate(runs, self.seed.unwrap_or(1))?, runs)
        } else {
            session.begin(game.progress(), Progress::States)?;
            let detail = self.detail(comparison.is_sweep());
            let solve = |request: prob_models::Request| game.solve(request, detail);
            // Only a lone case shows fractions beside its floats.
            let outcome = match comparison.is_lone() && is_early {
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

impl Rival {
    /// With the values of `--set`.
    fn of(source: Source, comparison: &Comparison) -> Result<Rival> {
        let read = || {
            let mut rules = Rules::parse(&source.text)?;
            for (name, value) in &comparison.fixed {
                rules = set(&rules, name, value)?;
            }
            // One number stands for all, and any other value may have a slip of its own.
            for axis in comparison.swept() {
                let others = axis.values[1..].iter().filter(|value| value.number.is_none());
                for value in others.chain(&axis.values[..1]) {
                    rules = set(&rules, &axis.name, &value.text)?;
                }
            }
            Ok(rules)
        };
        Ok(Rival { rules: read().map_err(|error| source.locate(error))?, source })
    }

    /// The signs of a wrong model. One that an end of a sweep lacks is only of an extreme value.
    fn doubts(&self, comparison: &Comparison) -> Vec<String> {
        let of = |rules: &Rules| Vec::from_iter(rules.notes().iter().map(ToString::to_string));
        let mut doubts = of(&self.rules);
        if comparison.is_sweep() && !doubts.is_empty() {
            let with_last = |rules: Rules, axis: &Axis| {
                rules.with(&axis.name, &axis.values[axis.values.len() - 1].text)
            };
            if let Ok(others) =
                comparison.swept().try_fold(self.rules.clone(), with_last).map(|own| of(&own))
            {
                doubts.retain(|doubt| others.contains(doubt));
            }
        }
        doubts
    }

    /// That of a word of `--vs`. One that starts with a name and `=` gives these rules other values,
    /// so a file that is called so needs `./`.
    fn rival(
        &self,
        word: &str,
        comparison: &Comparison,
        host: &dyn Host,
        notes: &mut Vec<String>,
    ) -> Result<Rival> {
        if word == STDIN || word.contains("report ") {
            let cause = "a rival is a rules file's name, or values as in n=20";
            return Err(Error::invalid(cause).into());
        }
        if word.split_once('=').is_none_or(|(name, _)| name.contains(['.', '/', '\\'])) {
            return Rival::of(Source::read(host, Path::new(word), notes)?, comparison);
        }
        let pairs = pairs(word)?;
        comparison.check_rival(&pairs)?;
        if Comparison::of(&pairs)?.is_sweep() {
            return Err(Error::invalid("a rival has one value for a name; --set sweeps it").into());
        }
        let rules =
            pairs.iter().try_fold(self.rules.clone(), |own, (name, value)| own.with(name, value));
        Ok(Rival {
            rules: rules.map_err(|error| self.source.locate(error))?,
            source: self.source.clone(),
        })
    }
}
