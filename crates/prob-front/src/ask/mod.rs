//! `prob ask`: the odds for a question of your own.

mod arguments;
mod designs;
mod line;
mod models;
mod question;
mod template;
mod words;

use crate::compare::settings::{pair, Pair};
use crate::compare::{Notes, HEADING};
use crate::failure::Failure;
use crate::host::{Progress, Session};
use crate::options::Output;
use clap::{ArgMatches, Args, Command, FromArgMatches, Subcommand};
use designs::Designs;
use line::{lenient, settable, Line};
use models::{chain, damage, deck, dice, lottery, meet, pity, race, streak, urn};
use prob_models::{Answer, Request};
use prob_report::Document;
use question::Question;

/// No time that anyone would notice.
const UNASKED_FRACTIONS_SECONDS: f64 = 0.02;
const HELP: &str = "\
Each model's --help has a worked example. For a game with rules of its own, see `prob run`.

Example: how likely is 8 or more on two dice?
  $ prob ask dice '2d6 >= 8'
  probability  0.416666667  (41.67%, 5/12)";

/// The options of `prob ask`.
pub struct Ask {
    line: Line,
    variations: Variations,
    pub(crate) output: Output,
}

#[derive(Args)]
#[command(next_help_heading = HEADING)]
struct Variations {
    /// Give an argument, or a name in dice notation such as (n)d6, a value or a sweep: n=1..8, p=0.1..0.9:0.1 or n=1,2,5. A sweep can also stand in place of a number
    #[arg(long, value_name = "NAME=VALUE", value_parser = pair)]
    set: Vec<Pair>,
    /// Show another roll beside it, or the question with other arguments, as in 'hard=80; base=1%'; may be repeated
    #[arg(long, value_name = "RIVAL", allow_hyphen_values = true)]
    vs: Vec<String>,
}

#[derive(Subcommand)]
enum Model {
    /// The totals of a dice roll, or the chance that one total beats another
    #[command(after_help = dice::HELP)]
    Dice(dice::Options),
    /// Which cards come in a hand drawn from a deck
    #[command(after_help = deck::HELP)]
    Deck(deck::Options),
    /// Who dies when hits land on living targets at random
    #[command(after_help = damage::HELP)]
    Damage(damage::Options),
    /// Whether two people who come at random times meet
    #[command(after_help = meet::HELP)]
    Meet(meet::Options),
    /// Which colour runs out first when balls are drawn from an urn
    #[command(after_help = urn::HELP)]
    Urn(urn::Options),
    /// How soon a run of successes comes
    #[command(after_help = streak::HELP)]
    Streak(streak::Options),
    /// How many pulls a gacha banner takes
    #[command(after_help = pity::HELP)]
    Pity(pity::Options),
    /// Who is drawn in a weighted lottery without replacement
    #[command(after_help = lottery::HELP)]
    Lottery(lottery::Options),
    /// Which pattern comes first in a stream of coin flips, rolls or other symbols
    #[command(after_help = race::HELP)]
    Race(race::Options),
    /// Where a Markov chain ends, or where it is after some steps or in the long run
    #[command(after_help = chain::HELP)]
    Chain(chain::Options),
}

impl Model {
    fn question(self, open: chain::Opener) -> Result<Question, Failure> {
        Ok(match self {
            Model::Dice(options) => options.question()?,
            Model::Deck(options) => options.question(),
            Model::Damage(options) => options.question()?,
            Model::Meet(options) => options.question()?,
            Model::Urn(options) => options.question(),
            Model::Streak(options) => options.question(),
            Model::Pity(options) => options.question()?,
            Model::Lottery(options) => options.question(),
            Model::Race(options) => options.question()?,
            Model::Chain(options) => options.question(open)?,
        })
    }
}

impl Ask {
    pub(crate) fn answer(&self, session: &Session) -> Result<Document, Failure> {
        let Variations { set, vs } = &self.variations;
        let designs = Designs::new(&self.line, set, vs, session)?;
        let (comparison, output) = (&designs.comparison, &self.output);
        let (mut document, mut notes) = (comparison.document(), Notes::default());
        // A sweep's questions are read one at a time, as each may hold a long chain.
        let (mut rest, batch) =
            (comparison.designs(), if comparison.is_sweep() { 1 } else { vs.len() + 1 });
        while let batch @ [_, ..] = &Vec::from_iter(rest.by_ref().take(batch))[..] {
            let questions = batch.iter().map(|design| designs.question(design));
            let questions = questions.collect::<Result<Vec<_>, _>>()?;
            session.begin(Default::default(), |_| Progress::Solving)?;
            let solve = |request: Request| {
                let answers = questions.iter().zip(batch).map(|(question, design)| {
                    let answer = (question.solve)(request);
                    answer.map_err(|error| comparison.placed(error.into(), design).error)
                });
                answers.collect()
            };
            let answers: Vec<Answer> = match comparison.is_sweep() {
                true => solve(output.request_for_sweep())?,
                false => output.with_unasked_fractions(UNASKED_FRACTIONS_SECONDS, &solve)?,
            };
            for ((question, answer), design) in questions.into_iter().zip(answers).zip(batch) {
                let name = match &question.title {
                    Some(title) if !comparison.is_sweep() => title.clone(),
                    _ if comparison.is_lone() => designs.typed(),
                    _ => design.name.clone(),
                };
                let (case, own) = question.case(name, answer, output, comparison);
                notes.add(design.number, own);
                if comparison.is_sweep() {
                    session.keep(case.bytes())?;
                }
                document.add(case)?;
            }
        }
        document.notes.extend(notes.sentences(comparison));
        document.subject = designs.subject();
        Ok(document)
    }
}

/// Each model gets the options for comparing and for output after its own.
impl Args for Ask {
    fn augment_args(command: Command) -> Command {
        let command =
            command.after_help(HELP).subcommand_required(true).arg_required_else_help(true);
        let complete =
            |model| settable(Output::augment_args(Variations::augment_args(lenient(model))));
        Model::augment_subcommands(command).mut_subcommands(complete)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Ask::augment_args(command)
    }
}

impl FromArgMatches for Ask {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Ask, clap::Error> {
        let (model, own) = matches.subcommand().unwrap_or(("", matches));
        let (variations, output) =
            (Variations::from_arg_matches(own)?, Output::from_arg_matches(own)?);
        Ok(Ask { line: Line::of(model, own), variations, output })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Ask::from_arg_matches(matches).map(|ask| *self = ask)
    }
}
