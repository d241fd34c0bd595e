//! From a game's states to its answers. All solving is prob-core's, and the planner is prob-models'.
//!
//! `build` explores the states into a chain, or into decisions, which `play` settles into a chain.
//! A large game with no cycle needs none, and is summed as a `flow`.
//! `runs` finds the mean of each cell of the rewards on that chain, and `answers` makes the reports of
//! those. All of it is done in one kind of number at a time, and again in fractions where floats leave a
//! `doubt`. A game that cannot be explored whole is left to `unbounded`.

mod answers;
mod build;
mod census;
mod counter_table;
mod doubt;
mod field;
mod finder;
mod flow;
mod formulas;
mod play;
mod powers;
mod runs;
mod unbounded;

pub(crate) use build::explore;
pub(crate) use unbounded::Excess;

use crate::explore::Unlisted;
use crate::restate::restated;
use crate::{Game, Strategy};
use answers::Findings;
use doubt::Doubt;
use field::Field;
use prob_core::budget::{Budget, Meter};
use prob_core::exact::BigRational;
use prob_core::{DynMod, Error, Result, Wide};
use prob_models::{answer, Answer, Forecast, Method, Question, Request, Variant, Wanted};
use std::cell::{Cell, OnceCell};
use std::rc::Rc;

/// What fractions may take, to settle what floats leave in doubt.
const DOUBT_SECONDS: f64 = 0.5;

/// How much [`Game::solve`] is to find.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// Only each report's chance or means, and the table of a label.
    Means,
    /// Variances and tables too.
    Tables,
    /// Those, and the [`Strategy`].
    Strategy,
}

/// The answers to a program's reports, under best play.
#[non_exhaustive]
pub struct Outcome {
    /// Its one line is the chance that a run goes on for ever.
    pub never: Answer,
    /// Of a game with no bound, the chance of the runs that were not followed.
    pub cut: Option<Wide>,
    /// In the program's order.
    pub reports: Vec<Report>,
    /// If it was asked for, and there are choices.
    pub strategy: Option<Rc<Strategy>>,
    /// What the numbers alone do not say, each in a sentence.
    pub notes: Vec<String>,
}

/// The answer to one `report`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// Its own label, or else its text.
    pub label: String,
    /// A probability; or a mean, perhaps with a variance and a table; or the means of a list.
    pub answer: Answer,
    /// What each row of the table is the chance of, unless the table has totals.
    pub rows: Option<Vec<String>>,
    /// How many items it has, if it is of a list.
    pub items: Option<usize>,
}

/// One request, and what was found for it in each kind of number.
struct Session {
    game: Game,
    detail: Detail,
    floats: OnceCell<Result<Findings>>,
    fractions: OnceCell<Result<Findings>>,
    residues: OnceCell<Result<Findings>>,
    has_tried_briefly: Cell<bool>,
    /// Whether floats may cut a game short, which is of no use to exact numbers.
    may_cut: bool,
    /// Whether they had to, for a reason that holds in fractions too.
    is_past_fractions: Cell<bool>,
    /// Until a power of a loop has given chances too small for floats.
    may_power: Cell<bool>,
    wants_residues: bool,
}

/// One report, or else the chance of never ending. The planner takes them one at a time.
struct Part {
    session: Rc<Session>,
    report: Option<usize>,
    must_prove_digits: bool,
}

const STATES: Variant<Part> = Variant {
    name: "states",
    summary: "follows every outcome, and solves the chain of the states that it meets",
    methods: &[
        Method::float(|_| Ok(Forecast::METERED), |part| Ok(part.of(part.session.best_floats()?))),
        Method::modular(|_| Ok(Forecast::METERED), |part| Ok(part.of(part.session.residues()?))),
        Method::exact(|_| Ok(Forecast::METERED), |part| Ok(part.of(part.session.fractions()?))),
    ],
};

impl Question for Part {
    const VARIANTS: &'static [&'static Variant<Self>] = &[&STATES];
}

impl Part {
    fn of(&self, findings: &Findings) -> Answer {
        let mut answer =
            self.report.map_or(&findings.never, |report| &findings.reports[report].answer).clone();
        if findings.has_open_choices && self.must_prove_digits {
            answer.error.absolute = f64::INFINITY;
        }
        answer
    }
}

fn kept(
    cell: &OnceCell<Result<Findings>>,
    find: impl FnOnce() -> Result<Findings>,
) -> Result<&Findings> {
    cell.get_or_init(find).as_ref().map_err(Error::clone)
}

impl Session {
    /// `guide` has made the choices and cut the tables, for numbers that have no order.
    fn find<T: Field>(&self, guide: Option<&Findings>) -> Result<Findings> {
        // What floats could not afford, no other numbers can.
        if let Some(Err(refusal)) = self.floats.get() {
            if refusal.shortfall().is_some() || self.is_past_fractions.get() {
                return Err(refusal.clone());
            }
        }
        let game = Game { may_power: self.may_power.get(), ..self.game.clone() };
        let played =
            play::play::<T>(&game, self.detail, guide.and_then(|guide| guide.plan.as_ref()))?;
        let rules = &self.game.prelude.rules;
        let found = answers::find(rules, &played, self.detail, guide.map(|guide| &guide.cuts[..]))?;
        if found.faint.is_some_and(|faint| (faint.cost * 2.0).afford().is_ok()) {
            drop(played);
            self.may_power.set(false);
            return self.find::<T>(guide);
        }
        formulas::work_out_formulas(rules, found, T::IS_FLOAT, guide)
    }

    fn floats(&self) -> Result<&Findings> {
        kept(&self.floats, || self.find::<f64>(None).or_else(|refusal| self.cut_short(refusal)))
    }

    /// In floats, once the whole game has met with this `refusal`.
    fn cut_short(&self, refusal: Error) -> Result<Findings> {
        let excess = self.game.explanation.borrow().excess;
        match excess {
            Some(excess) if self.may_cut => {
                let is_open = unbounded::has_open_loop(&self.game.prelude.rules.typed.code);
                self.is_past_fractions.set(is_open || excess != Excess::Draw(Unlisted::Tiny));
                let found = unbounded::find(&self.game, self.detail, excess, refusal)?;
                formulas::work_out_formulas(&self.game.prelude.rules, found, true, None)
            }
            Some(Excess::Draw(Unlisted::Tiny)) => Err(Error::limit(refusal.to_string())),
            _ => Err(refusal),
        }
    }

    fn fractions(&self) -> Result<&Findings> {
        kept(&self.fractions, || self.find::<BigRational>(None))
    }

    /// Fractions instead, if floats leave a doubt that those quickly settle.
    fn best_floats(&self) -> Result<&Findings> {
        let floats = self.floats()?;
        if let Some(faint) = floats.faint.filter(|faint| !(faint.is_slight && self.wants_residues))
        {
            return Err(faint.refusal());
        }
        if floats.is_doubtful
            && !self.has_tried_briefly.replace(true)
            && self.fractions.get().is_none()
        {
            // A first report that may be quite wrong is worth a longer try.
            let most = if floats.doubt() > Doubt::Ties { f64::INFINITY } else { DOUBT_SECONDS };
            let brief =
                Budget { seconds: most.min(Budget::left().seconds / 2.0), ..Budget::left() };
            if let Ok(fractions) = brief.apply(|| self.find::<BigRational>(None)) {
                self.fractions.get_or_init(|| Ok(fractions));
            }
        }
        Ok(self.found().next().filter(|_| floats.is_doubtful).unwrap_or(floats))
    }

    fn residues(&self) -> Result<&Findings> {
        kept(&self.residues, || {
            let guide = self.floats()?;
            if let Some(faint) = guide.faint.filter(|_| guide.plan.is_some()) {
                return Err(faint.refusal());
            }
            if guide.doubt() != Doubt::None {
                // An option that is better by a hair has quite another residue.
                return Err(Error::limit("options this close need fractions"));
            }
            self.find::<DynMod>(Some(guide))
        })
    }

    /// What has been found in real numbers, the exact first.
    fn found(&self) -> impl Iterator<Item = &Findings> {
        [&self.fractions, &self.floats].into_iter().filter_map(|cell| cell.get()?.as_ref().ok())
    }
}

impl Game {
    /// Follows every outcome, and plays each choice as well as it can be played.
    ///
    /// # Constraints
    /// Floats are right to a relative 10⁻¹⁰, which for terms of both signs is of the total of their
    /// sizes. Fails if any run goes wrong, or with [`Limit`](prob_core::ErrorKind::Limit) past the
    /// budget. Floats follow a game with no bound as far as it is likely: see [`Outcome::cut`].
    ///
    /// # Complexity
    /// Linear in the states and moves, and then that of [`Chain::solve`](prob_core::Chain::solve).
    pub fn solve(&self, request: Request, detail: Detail) -> Result<Outcome> {
        let (_all_reports, game) = (Meter::start(), Game { detail, ..self.clone() });
        let restated = restated(&game)?;
        restated.solve_as_stated(request).map_err(|error| {
            // A mistake is best shown with the user's own variables, if it is soon found so.
            let brief = Budget { seconds: build::SEARCH_SECONDS, ..Budget::left() };
            let again = error
                .span()
                .filter(|_| !restated.is_stated_like(&game))
                .and_then(|_| brief.apply(|| game.solve_as_stated(request)).err());
            again.filter(|own| own.span().is_some()).unwrap_or(error)
        })
    }

    fn solve_as_stated(&self, request: Request) -> Result<Outcome> {
        let (floats, fractions, residues, has_tried_briefly) = Default::default();
        let session = Rc::new(Session {
            game: self.clone(),
            detail: self.detail,
            floats,
            fractions,
            residues,
            has_tried_briefly,
            may_cut: !matches!(request.wanted, Wanted::Fractions | Wanted::Residues(_)),
            may_power: Cell::new(true),
            wants_residues: matches!(request.wanted, Wanted::Residues(_)),
            is_past_fractions: Cell::new(false),
        });
        let must_prove_digits = matches!(request.wanted, Wanted::Proven(_));
        let ask =
            |report| answer(&Part { session: session.clone(), report, must_prove_digits }, request);
        let mut reports = Vec::new();
        for (number, label) in self.prelude.rules.typed.report_labels().into_iter().enumerate() {
            let answer = ask(Some(number))?;
            // Floats and fractions may cut an endless table a row apart.
            let length = |answer: &Answer| answer.table.as_ref().map(|table| table.chances.len());
            let alike = session
                .found()
                .map(|found| &found.reports[number])
                .find(|own| length(&own.answer) == length(&answer));
            let (rows, items) = alike.map(|own| (own.rows.clone(), own.items)).unwrap_or_default();
            reports.push(Report { label: label.into(), rows, items, answer });
        }
        let never = ask(None)?;
        let (strategy, notes, cut) = session
            .found()
            .next()
            .map(|found| (found.strategy.clone(), found.notes.clone(), found.cut))
            .unwrap_or_default();
        Ok(Outcome { never, cut, reports, strategy, notes })
    }
}
