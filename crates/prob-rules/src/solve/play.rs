//! Settles the choices, which leaves a chain.

use super::build::{self, Explored, Widest};
use super::doubt::{Bounded, Doubt, ERROR_PARTS};
use super::field::Field;
use super::flow::Takings;
use super::Detail;
use crate::explore::{Column, Reported, Rewards, States, ENDED, FIXED_STATES, START, WON};
use crate::value::{Exact, Operator};
use crate::{Game, Rules, Strategy};
use foldhash::HashMap;
use prob_core::budget::Budget;
use prob_core::{Aim, Chain, Decisions, Error, ErrorKind, Result, Worth};
use std::rc::Rc;

/// Of the budget that is left, for bounding the worths.
const BOUNDING_SHARE: f64 = 1.0 / 3.0;

pub type Best<T> = prob_core::Strategy<T>;

/// The choices, apart from the numbers that settled them.
#[derive(Clone)]
pub struct Plan {
    choices: Rc<[u32]>,
    /// What the first report is worth.
    pub worth: Worth<()>,
    pub doubt: Doubt,
}

pub struct Played<T> {
    /// A run can reach each of its states, but for the fixed ones.
    pub chain: Chain<T>,
    /// Of the moves that were summed as a flow, and are not in the chain.
    pub takings: Option<Takings<T>>,
    pub rewards: Rewards,
    pub widest: Widest,
    pub plan: Option<Plan>,
    pub strategy: Option<Rc<Strategy>>,
    /// Whether runs are discarded at a cut.
    pub is_cut: bool,
}

/// Follows `plan` if there is one, and otherwise plays as well as possible.
pub fn play<T: Field>(game: &Game, detail: Detail, plan: Option<&Plan>) -> Result<Played<T>> {
    let rules = &game.prelude.rules;
    if !rules.has_choices() {
        let Explored { graph: (chain, takings), rewards, widest, .. } = build::chain(game)?;
        return Ok(Played {
            chain,
            takings,
            rewards,
            widest,
            plan: None,
            strategy: None,
            is_cut: false,
        });
    }
    let Explored { graph, states, rewards, widest } = build::decisions::<T>(game, None)?;
    let states = (detail == Detail::Strategy).then_some(states);
    if let Some(plan) = plan {
        let choices = Vec::from_iter(plan.choices.iter().map(|&choice| choice as usize));
        let (chain, _) = reached(graph, &choices)?;
        return Ok(Played {
            chain,
            takings: None,
            rewards,
            widest,
            plan: Some(plan.clone()),
            strategy: None,
            is_cut: false,
        });
    }
    let hurried = || Ok(build::decisions::<T>(game, Some(Aim::Max))?.graph);
    let Settled { chain, plan, best, met } =
        settle(rules, graph, &rewards, &hurried).map_err(|error| widest.blamed(error))?;
    let strategy = states.map(|states| Rc::new(strategy(rules, states, best, &met)));
    Ok(Played { chain, takings: None, rewards, widest, plan: Some(plan), strategy, is_cut: false })
}

/// Best play, and the chain that it leaves.
pub struct Settled<T> {
    pub chain: Chain<T>,
    pub plan: Plan,
    pub best: Best<T>,
    /// Which of the game's states each of the chain's is.
    pub met: Vec<u32>,
}

/// `hurried` gives the same game with every chooser a maximiser.
pub fn settle<T: Field>(
    rules: &Rules,
    graph: Decisions<T>,
    rewards: &Rewards,
    hurried: &dyn Fn() -> Result<Decisions<T>>,
) -> Result<Settled<T>> {
    let gains = gains(rules, rewards)?;
    let mut best = best_play(rules, &graph, gains.as_deref(), 0)?;
    let worth = match best.values[START] {
        Worth::Finite(_) => Worth::Finite(()),
        Worth::Unbounded => Worth::Unbounded,
        Worth::Endless => Worth::Endless,
    };
    if worth == Worth::Endless {
        best.choices = hurried()?.best_chance(|state| [ENDED, WON].contains(&state))?.choices;
    }
    let needs_bounds = T::IS_FLOAT && worth != Worth::Endless;
    let both_signs = gains.as_deref().filter(|gains| needs_bounds && has_both_signs(gains));
    let extremes = both_signs.map(|gains| extremes(rules, &graph, gains)).transpose();
    let (chain, met) = reached(graph, &best.choices)?;
    let doubt = match extremes {
        _ if !T::IS_FLOAT => Doubt::None,
        _ if worth == Worth::Endless => Doubt::Ties,
        Ok(extremes) => Bounded { best: &best, extremes }.doubt(&met),
        Err(_) => Doubt::Aim(f64::INFINITY),
    };
    let choices = best.choices.iter().map(|&choice| choice as u32).collect();
    Ok(Settled { chain, plan: Plan { choices, worth, doubt }, best, met })
}

pub fn strategy<T: Field>(
    rules: &Rules,
    states: States,
    mut best: Best<T>,
    met: &[u32],
) -> Strategy {
    let choices =
        std::mem::take(&mut best.choices).into_iter().map(|choice| choice as u32).collect();
    best.values = Vec::new();
    let worths = move |state| {
        best.worths(state).iter().map(|worth| worth.clone().finite().map(Into::into)).collect()
    };
    Strategy::new(rules, states, choices, met, Box::new(worths))
}

fn refusal(rules: &Rules, cause: String) -> Error {
    rules.source.error(rules.typed.reports[0].span.fault(cause), None)
}

/// What each label adds to the first report, unless that is a truth.
fn gains(rules: &Rules, rewards: &Rewards) -> Result<Option<Vec<Exact>>> {
    let cause = "choices aim at the first report, so it must be a truth or one number";
    let no_aim = || refusal(rules, cause.into());
    if rewards.columns[0].is_of_truths(&rules.typed.reports[0]) {
        return Ok(None);
    }
    let cell_worths: HashMap<u32, Exact> = match &rewards.columns[0] {
        Column::Empty => HashMap::default(),
        Column::Mean(cell) | Column::Count(cell) => [(*cell, 1.into())].into_iter().collect(),
        Column::Rows(rows) => {
            let worth = |(row, cell): (&Reported, &u32)| Some((*cell, row.number()?));
            rows.iter().map(worth).collect::<Option<_>>().ok_or_else(no_aim)?
        }
        Column::Means(_) => return Err(no_aim()),
    };
    // A move adds to at most one of a report's cells.
    let reward = |label: usize| {
        let mut entries = rewards.entries(label).iter();
        let own = entries.find_map(|(cell, amount)| Some((amount, cell_worths.get(cell)?)));
        own.map_or(Ok(0.into()), |(amount, worth)| Operator::Multiply.on_numbers(amount, worth))
    };
    (0..rewards.labels()).map(reward).collect::<Result<_>>().map(Some)
}

fn has_both_signs(gains: &[Exact]) -> bool {
    [-1, 1].iter().all(|&sign| gains.iter().any(|reward| reward.sign() == sign))
}

/// For the `gains`, each moved by `lean` times its error; or else for the chance of winning.
fn best_play<T: Field>(
    rules: &Rules,
    decisions: &Decisions<T>,
    gains: Option<&[Exact]>,
    lean: i64,
) -> Result<Best<T>> {
    let Some(gains) = gains else { return decisions.best_chance(|state| state == WON) };
    let leaning = |reward: &Exact| {
        let parts = ERROR_PARTS.wrapping_add_signed(lean * reward.sign());
        Ok(T::of_exact(reward)? * T::of_ways(parts, ERROR_PARTS)?)
    };
    let numbers = gains.iter().map(leaning).collect::<Result<Vec<T>>>()?;
    let reward = |step: prob_core::Move| numbers[step.label].clone();
    let best = match has_both_signs(gains) {
        true => T::best_mean_with_bets(decisions, &reward),
        false => decisions.best_mean(reward),
    };
    best.map_err(|error| match error.kind() {
        ErrorKind::Invalid => {
            refusal(rules, format!("{error}: report a truth, or make the game end"))
        }
        _ => error,
    })
}

fn extremes<T: Field>(
    rules: &Rules,
    decisions: &Decisions<T>,
    gains: &[Exact],
) -> Result<[Best<T>; 2]> {
    let leaning = |lean| best_play(rules, decisions, Some(gains), lean);
    let share = Budget { seconds: Budget::left().seconds * BOUNDING_SHARE, ..Budget::left() };
    share.apply(|| Ok([leaning(-1)?, leaning(1)?]))
}

/// The chain of the states that these choices reach, and which of the game's states each one is.
fn reached<T: Field>(decisions: Decisions<T>, choices: &[usize]) -> Result<(Chain<T>, Vec<u32>)> {
    const UNMET: u32 = u32::MAX;
    let whole = decisions.follow(choices)?;
    drop(decisions);
    let mut met = Vec::from_iter(0..FIXED_STATES as u32);
    let mut numbers = met.clone();
    numbers.resize(choices.len(), UNMET);
    let chain = Chain::from_rows(FIXED_STATES, |state, row| {
        for (step, chance) in whole.moves(met[state] as usize) {
            if numbers[step.to] == UNMET {
                numbers[step.to] = met.len() as u32;
                met.push(step.to as u32);
            }
            row.label(step.label).add(numbers[step.to] as usize, chance.clone());
        }
        Ok(())
    })?;
    Ok((chain, met))
}
