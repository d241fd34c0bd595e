//! The answers on the part of a game that one round has explored, and how far the cut leaves them open.
//!
//! A run that is cut is discarded, as by `observe`. So it is neither reported nor counted as endless,
//! and a chance is off by at most the cut's share of the runs that are kept or cut.
//!
//! Under choices the cut is worth nothing, and the true worth of a chance lies between that and its
//! worth if the cut wins. The cut may be worth anything to a mean, so there the *gap* is the greatest
//! chance with which any play comes to it.

use super::part::{Endings, Part};
use crate::explore::{Rewards, DISCARDED, START, WON};
use crate::formula::larger;
use crate::solve::answers::{self, Findings};
use crate::solve::build::Widest;
use crate::solve::play::{settle, Best, Plan, Played, Settled};
use crate::{Detail, Rules};
use fixedbitset::FixedBitSet;
use prob_core::{Aim, Chain, Number, Result, Wide, Worth};

/// A choice is shown if the cut leaves its worths right to within this.
const SHOWN_ERROR: f64 = 1e-9;
/// A gap that is this much smaller than a worth is lost in that worth's own error.
const NOISE: f64 = 1e-13;

pub struct Round {
    /// The share of the runs that are cut, under best play.
    pub cut: Wide,
    /// At least that, and at least the gap.
    pub doubt: Wide,
    pub choices: Option<Choices>,
}

#[derive(Clone)]
pub struct Choices {
    pub best: Best<f64>,
    pub met: Vec<u32>,
    /// From each state.
    gaps: Vec<f64>,
    is_expanded: FixedBitSet,
}

/// Under choices, the chain that best play leaves.
pub struct Play(Option<(Chain<f64>, Plan)>);

impl Round {
    pub fn of(
        rules: &Rules,
        part: &Part,
        endings: Endings,
        rewards: &Rewards,
    ) -> Result<(Round, Play)> {
        if !rules.has_choices() {
            let Endings { cut, reported } = endings;
            let cut =
                if rules.typed.observes() && !cut.is_zero() { cut / (cut + reported) } else { cut };
            return Ok((Round { cut, doubt: cut, choices: None }, Play(None)));
        }
        let (graph, hurried) = (part.decisions(None)?, || part.decisions(Some(Aim::Max)));
        let is_chance = rewards.columns[0].is_of_truths(&rules.typed.reports[0]);
        let highest = match is_chance {
            true => graph.best_chance(|state| [WON, DISCARDED].contains(&state))?,
            false => hurried()?.best_chance(|state| state == DISCARDED)?,
        };
        let Settled { chain, plan, best, met } = settle(rules, graph, rewards, &hurried)?;
        let gap = |(high, low): (&Worth<f64>, &Worth<f64>)| {
            let low = low.finite().filter(|_| is_chance).unwrap_or(0.0);
            Some(high.finite().unwrap_or(1.0) - low).filter(|&gap| gap > NOISE * low).unwrap_or(0.0)
        };
        let gaps = Vec::from_iter(highest.values.iter().zip(&best.values).map(gap));
        let terms = [(0, DISCARDED, Wide::one())].into_iter();
        let cut = chain.solve()?.weighted_visits(START, 1, terms)?[0];
        let doubt = larger(cut, Wide::new(gaps[START]));
        let is_expanded = (0..gaps.len()).filter(|&state| part.is_expanded(state)).collect();
        let choices = Some(Choices { best, met, gaps, is_expanded });
        Ok((Round { cut, doubt, choices }, Play(Some((chain, plan)))))
    }
}

impl Play {
    pub fn answers(
        self,
        rules: &Rules,
        part: &Part,
        rewards: &mut Rewards,
        detail: Detail,
    ) -> Result<Findings> {
        let (chain, plan) = match self.0 {
            Some((chain, plan)) => (chain, Some(plan)),
            None => (part.chain()?, None),
        };
        let lent = std::mem::replace(rewards, Rewards::new(&[]));
        let (widest, is_cut) = (Widest::default(), !part.is_whole());
        let played =
            Played { chain, takings: None, rewards: lent, widest, plan, strategy: None, is_cut };
        let found = answers::find(rules, &played, detail, None);
        *rewards = played.rewards;
        found
    }
}

impl Choices {
    /// The states whose choices are no artefacts of the cut: the `earlier` round gave their options the
    /// same worths, and they are as far from the cut as the start is.
    pub fn trusted(&self, earlier: &Choices) -> FixedBitSet {
        let is_same = |(now, before): (&Worth<f64>, &Worth<f64>)| match (now, before) {
            (Worth::Finite(now), Worth::Finite(before)) => {
                (now - before).abs() <= SHOWN_ERROR * now.abs()
            }
            _ => now == before,
        };
        let is_trusted = |&state: &usize| {
            (self.gaps[state] <= SHOWN_ERROR || self.gaps[START] > SHOWN_ERROR)
                && self.best.worths(state).iter().zip(earlier.best.worths(state)).all(is_same)
        };
        earlier.is_expanded.ones().filter(is_trusted).collect()
    }
}
