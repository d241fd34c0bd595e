//! Gathers the answers to all reports, and the notes on them, in one kind of number.

use super::doubt::Doubt;
use super::field::Field;
use super::finder::{given, Finder};
use super::play::{Plan, Played};
use super::powers::{judge_faint, Faint};
use super::runs::Runs;
use super::{Detail, Report};
use crate::explore::START;
use crate::typed::Action;
use crate::value::{self, Exact};
use crate::{Rules, Strategy};
use prob_core::{ErrorKind, Number, Result, Wide, Worth};
use prob_models::chain::relative_error;
use prob_models::{Answer, ErrorBound, Key, Value};
use std::rc::Rc;

/// Where a counter's table ends.
#[derive(Clone)]
pub enum Cut {
    NoTable,
    After(Exact),
}

#[derive(Clone)]
pub struct Findings {
    pub never: Answer,
    /// The chance that was cut off a game with no bound.
    pub cut: Option<Wide>,
    pub reports: Vec<Report>,
    /// For formulas: the answers as they were before those took the place of their terms, and what
    /// some run gave for each term.
    pub terms: Vec<Answer>,
    pub samples: Vec<value::Value>,
    pub cuts: Vec<Cut>,
    pub plan: Option<Plan>,
    pub strategy: Option<Rc<Strategy>>,
    pub notes: Vec<String>,
    /// Whether fractions might give other digits than these floats.
    pub is_doubtful: bool,
    /// Whether they might be those of another strategy, which no error bound covers.
    pub has_open_choices: bool,
    /// Whether a formula turned on an order that floats could not tell.
    pub has_guessed: bool,
    pub faint: Option<Faint>,
}

/// With `cuts`, tables end where those say.
pub fn find<T: Field>(
    rules: &Rules,
    played: &Played<T>,
    detail: Detail,
    cuts: Option<&[Cut]>,
) -> Result<Findings> {
    let Played { chain, takings, rewards, plan, strategy, widest, is_cut } = played;
    let observation = rules
        .typed
        .code
        .instructions
        .iter()
        .rfind(|instruction| instruction.action == Action::Observe);
    let runs = &Runs::of(chain, rewards, observation.is_some() || *is_cut)
        .map_err(|error| widest.blamed(error))?;
    if let Some(observation) = observation.filter(|_| !runs.can_end(START) && runs.surely_ends()) {
        return Err(rules
            .source
            .error(observation.span.fault("no run is left: every one fails an `observe`"), None));
    }
    let sums =
        &runs.sums(takings.as_deref().unwrap_or_default()).map_err(|error| widest.blamed(error))?;
    let kept = || sums.ended.clone() + sums.never.clone();
    let scale = &runs.can_be_discarded(START).then(|| kept().inverse()).transpose()?;
    let size = if plan.is_some() || rewards.powered.is_some() {
        f64::INFINITY
    } else {
        (runs.moves + rewards.summed_moves) as f64
    };
    let error = ErrorBound { absolute: 0.0, relative: relative_error(size) };
    let chance = if runs.can_end(START) { given(sums.never.clone(), scale)? } else { Wide::one() };
    let mut never = Answer::default().with(Key::Never, T::wide_value(chance));
    never.error = error;

    let worth = plan.as_ref().map(|plan| plan.worth);
    let mut found = Findings {
        never,
        cut: None,
        reports: Vec::new(),
        terms: Vec::new(),
        samples: rewards.samples.clone(),
        cuts: Vec::new(),
        plan: plan.clone(),
        strategy: strategy.clone(),
        notes: Vec::new(),
        is_doubtful: false,
        has_open_choices: false,
        has_guessed: false,
        faint: None,
    };
    for (number, (info, column)) in rules.typed.reports.iter().zip(&rewards.columns).enumerate() {
        let refused = |cause: &str| rules.source.error(info.span.fault(cause), None);
        let mut finder = Finder::new((rules, info), (runs, sums), scale, error);
        let answer =
            match (worth, number) {
                (Some(Worth::Unbounded), 0) => Answer::mean(None::<Value>),
                (Some(Worth::Unbounded), _) => return Err(refused(
                    "the first report has no bound, so no strategy is best, and this has no value",
                )),
                _ => finder.answer(column, detail, cuts.map(|cuts| &cuts[number])).map_err(
                    |error| match error.kind() {
                        ErrorKind::Invalid => refused(&error.to_string()),
                        _ => error,
                    },
                )?,
            };
        finder.add_to(&mut found, answer, column);
    }
    found.notes.extend(match worth {
        Some(Worth::Unbounded) => {
            Some("strategies that surely end take the mean past every bound".into())
        }
        Some(Worth::Endless) => {
            Some("no strategy surely ends, so the figures are for one that is likeliest to".into())
        }
        _ => None,
    });
    judge_faint(rules, runs, &kept(), &mut found)?;
    // Whichever of two close options is better, only what they aim at is the same.
    let shows_more = found.reports.len() > 1
        || found.reports[0].answer.table.is_some()
        || detail == Detail::Strategy
        || !runs.surely_ends();
    match found.doubt() {
        Doubt::Ties if shows_more => found.cast_doubt(
            "some options are too close for floats to tell apart, so all but the first figure may be \
             those of a strategy that is worse by a hair",
        ),
        Doubt::Aim(f64::INFINITY) => found.cast_doubt(
            "gains and losses cancel, and floats cannot tell which strategy is best, or whether the \
             mean has a bound",
        ),
        Doubt::Aim(error) => found.cast_doubt(&format!(
            "gains and losses cancel, so floats find the best strategy only to within {error:.0e}"
        )),
        _ => {}
    }
    Ok(found)
}

impl Findings {
    pub fn doubt(&self) -> Doubt {
        if self.has_guessed {
            return Doubt::Aim(f64::INFINITY);
        }
        self.plan.as_ref().map_or(Doubt::None, |plan| plan.doubt)
    }

    pub fn cast_doubt(&mut self, note: &str) {
        (self.is_doubtful, self.has_open_choices) = (true, true);
        self.notes.push(note.into());
    }
}
