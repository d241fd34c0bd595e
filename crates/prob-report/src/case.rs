//! All that one question, or one game with one value of each parameter, comes to.

use crate::figure::Figure;
use crate::notation::size;
use crate::reply::{Captions, Place, Reply};
use crate::strategy::Advice;
use itertools::Itertools;
use prob_core::Wide;
use prob_models::{Key, Wanted};
use prob_rules::{EstimatedReport, Estimates, Outcome};
use std::io::{Result, Write};

pub const NEVER: Place = Place::Line(Key::Never);
const NEVER_READING: &str = "Some runs go on for ever";

/// All that one question, or one game with one value of each parameter, comes to.
pub struct Case {
    /// What tells it from its rivals, such as what was typed.
    pub(crate) name: String,
    pub(crate) replies: Vec<Reply>,
    /// The chance of going on for ever, which a game has and a question has not.
    pub(crate) never: Option<Reply>,
    /// The chance that was cut off a game with no bound.
    pub(crate) cut: Option<Wide>,
    pub(crate) sample: Option<Sample>,
    pub(crate) advice: Option<Advice>,
}

/// The random runs behind a case's estimates.
#[derive(Clone, Copy)]
pub struct Sample {
    pub runs: u64,
    /// Those that no `observe` discarded.
    pub kept: u64,
}

impl Case {
    /// A question of `prob ask`.
    pub fn asked(name: String, reply: Reply) -> Case {
        Case { name, replies: vec![reply], never: None, cut: None, sample: None, advice: None }
    }

    /// A game that was solved in the `wanted` numbers. Its notes are left to the caller.
    pub fn solved(name: String, outcome: Outcome, wanted: Wanted) -> Case {
        Case {
            name,
            replies: outcome.reports.into_iter().map(|own| Reply::solved(own, wanted)).collect(),
            never: Some(Reply::new(NEVER_READING.into(), Captions::Totals, outcome.never, wanted)),
            cut: outcome.cut,
            sample: None,
            advice: outcome.strategy.map(|strategy| Advice::new(strategy, wanted)),
        }
    }

    /// A game that was played so many times.
    pub fn estimated(name: String, estimates: Estimates, runs: u64) -> Case {
        let mut never = EstimatedReport::default();
        never.label = NEVER_READING.into();
        never.summary.push((Key::Never, Some(estimates.never)));
        Case {
            name,
            replies: estimates.reports.into_iter().map(Reply::estimated).collect(),
            never: Some(Reply::estimated(never)),
            cut: None,
            sample: Some(Sample { runs, kept: estimates.kept }),
            advice: None,
        }
    }

    /// About the memory that it holds.
    pub fn bytes(&self) -> f64 {
        const ROW_BYTES: usize = 24;
        let bytes = |reply: &Reply| {
            (size_of::<Reply>() + reply.listed().count() * ROW_BYTES) as f64 + reply.bits() / 4.0
        };
        self.replies.iter().map(bytes).sum()
    }

    pub(crate) fn is_game(&self) -> bool {
        self.never.is_some()
    }

    /// The chance of going on for ever, unless it is 0.
    pub(crate) fn endless(&self) -> Option<&Reply> {
        let is_possible =
            |never: &&Reply| never.answer.get(Key::Never).is_some_and(|own| !size(own).is_zero());
        self.never.as_ref().filter(is_possible)
    }

    /// A line for each reply, with the `text` of its chance, its means or its labels' chances.
    pub fn write_plain(&self, out: &mut dyn Write, text: &dyn Fn(&Figure) -> String) -> Result<()> {
        self.replies.iter().try_for_each(|reply| {
            let figures = reply.headline().into_iter().map(|place| text(&reply.figure(place)));
            writeln!(out, "{}", figures.format(" "))
        })
    }
}
