//! Explores a game into a chain or into decisions, and finds the variable to blame if it is too large.

use super::field::Field;
use super::flow::{Flow, Takings};
use super::unbounded::{Excess, Lookout};
use crate::explanation::Explanation;
use crate::explore::{
    Chance, Expansion, Explorer, Packer, Rewards, States, Step, ENDED, FIXED_STATES, START,
};
use crate::reduce::Reduced;
use crate::Game;
use foldhash::{HashMap, HashSet};
use itertools::Itertools;
use prob_core::budget::Budget;
use prob_core::{Aim, Chain, Decisions, Error, Result, Row};
use std::cell::Cell;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::atomic::Ordering;

/// So many states are looked at to find the variable with the most values.
const SAMPLED_STATES: usize = 5000;
/// So few are not what a refusal is about.
const FEW_STATES: usize = 100;
/// For finding a mistake again with all the values that led to it.
pub const SEARCH_SECONDS: f64 = 1.0;
/// Of the rewrites that nearly applied.
const SHOWN_MISSES: usize = 3;

pub struct Explored<Graph> {
    pub graph: Graph,
    pub states: States,
    pub rewards: Rewards,
    pub widest: Widest,
}

/// What to say if the budget runs out: which variable took the most values, and what to try.
#[derive(Default)]
pub struct Widest(Option<String>);

impl Widest {
    fn of(game: &Game, states: &States) -> Widest {
        let (rules, count) = (&game.prelude.rules, states.count());
        let (mut values, mut places) = (HashMap::<usize, HashSet<&[u8]>>::default(), Vec::new());
        // At random, since the states come in patterns.
        let mut random = fastrand::Rng::with_seed(0);
        let sample = (0..count.min(SAMPLED_STATES)).map(|_| random.u64(..count as u64) as usize);
        for (place, mut bytes) in
            sample.filter(|_| count > FEW_STATES).filter_map(|state| states.packed(state))
        {
            places.push(place);
            for &slot in states.live_at(place) {
                values.entry(slot).or_default().insert(Packer::take_value(&mut bytes));
            }
        }
        let widest = values.iter().max_by_key(|(&slot, values)| (values.len(), Reverse(slot)));
        let simulating = if rules.has_choices() { "" } else { ", or try --simulate" };
        Widest(widest.map(|(&slot, _)| {
            let has_it = places.iter().filter(|&&place| states.live_at(place).contains(&slot));
            let busiest = has_it.sorted().dedup_with_count().max().map_or(0, |(_, &place)| place);
            let line = rules.source.line_of(states.program.code.instructions[busiest].span);
            let name = rules.name_of(slot);
            let near_misses = game.remarks(|remark| !remark.is_applied).into_iter();
            let near_misses: String = near_misses.take(SHOWN_MISSES).map(|miss| format!("; {miss}")).collect();
            format!("`{name}` took the most values among {count} states, most of them at line {line} (give it fewer, or only add to it and report it as it is{simulating}{near_misses})")
        }))
    }

    pub fn blamed(&self, error: Error) -> Error {
        match (&self.0, error.shortfall()) {
            (Some(advice), Some(_)) => error.within(advice),
            _ => error,
        }
    }
}

/// Starts again whenever a counter turns out to be something else.
pub fn explore<Graph>(
    game: &Game,
    floats_will_do: bool,
    build: impl Fn(&mut Explorer, &mut Lookout) -> Result<Graph>,
) -> Result<Explored<Graph>> {
    let (mut modes, plain) = (BTreeMap::new(), game.without_rewrites());
    // That of a run in which a list was a bag. It stands if it is not soon found again as written.
    let mut mistake = None::<Error>;
    loop {
        let program = Reduced::of(game, &modes)?;
        let mut explorer = Explorer::new(game, program, floats_will_do)?;
        let mut build = || {
            let program = &explorer.states.program;
            let mut lookout = Lookout::new([game, &plain], &modes, program, floats_will_do);
            (build(&mut explorer, &mut lookout), lookout)
        };
        let (graph, lookout) = match mistake {
            Some(_) => Budget { seconds: SEARCH_SECONDS, ..Budget::left() }.apply(build),
            None => build(),
        };
        if graph.as_ref().is_err_and(|error| error.shortfall().is_some()) {
            mistake.take().map_or(Ok(()), Err)?;
        }
        let excess = explorer.unlisted().map(Excess::Draw).or(lookout.excess(graph.as_ref().err()));
        if let Some((slot, mode)) = explorer.miscounted() {
            mistake = graph.err().filter(|error| error.span().is_some()).or(mistake);
            modes.insert(slot, mode);
            continue;
        }
        game.explanation.replace(Explanation { excess, ..explorer.explanation() });
        let Explorer { states, rewards, .. } = explorer;
        let widest = Widest::of(game, &states);
        return Ok(Explored {
            graph: graph.map_err(|error| widest.blamed(error))?,
            states,
            rewards,
            widest,
        });
    }
}

#[inline]
fn expand<'a>(game: &Game, explorer: &'a mut Explorer, state: usize) -> Result<Expansion<'a>> {
    game.progress.store(explorer.states.count(), Ordering::Relaxed);
    explorer.expand(state)
}

#[inline]
fn fill<T: Field>(row: &mut Row<T>, steps: &[Step]) -> Result<()> {
    // Outcomes tend to be equally likely, and a residue's inverse is dear.
    let mut last: Option<([u64; 2], T)> = None;
    let mut steps = steps.iter().peekable();
    while let Some(Step { target, label, chance }) = steps.next() {
        let number = match *chance {
            Chance::Short(mut ways, all) => {
                // Moves in a row that are alike become one, while their ways are still whole.
                while let Some(&&Step { chance: Chance::Short(more, _), .. }) =
                    steps.peek().filter(|next| (next.target, next.label) == (*target, *label))
                {
                    ways += more;
                    steps.next();
                }
                match &last {
                    Some((same, number)) if [ways, all] == *same => number.clone(),
                    _ => last.insert(([ways, all], T::of_ways(ways, all)?)).1.clone(),
                }
            }
            _ => T::of_chance(chance)?,
        };
        row.label(*label).add(*target, number);
    }
    Ok(())
}

/// The chain of a game with no choice; or one that ends at once, and the takings of the game's [`Flow`].
type Walked<T> = (Chain<T>, Option<Takings<T>>);

pub fn chain<T: Field>(game: &Game) -> Result<Explored<Walked<T>>> {
    let may_flow = Cell::new(true);
    loop {
        let Explored { graph, states, rewards, widest } =
            explore(game, T::IS_FLOAT, |explorer, lookout| {
                explorer.allow_residues(!T::IS_FLOAT && !T::IS_LONG);
                explorer.powers.matrix_of = Some(super::powers::matrix_of::<T>);
                let flow = Flow::new(game, &explorer.states.program).filter(|_| may_flow.get());
                store_or_flow(game, explorer, lookout, flow)
            })?;
        match graph {
            Some(graph) => return Ok(Explored { graph, states, rewards, widest }),
            None => may_flow.set(false),
        }
    }
}

/// None if the flow has failed once its moves were no longer stored.
fn store_or_flow<T: Field>(
    game: &Game,
    explorer: &mut Explorer,
    lookout: &mut Lookout,
    mut flow: Option<Flow<T>>,
) -> Result<Option<Walked<T>>> {
    // What faint chances come to is judged on the chain.
    let is_faint = |own: &Explorer| own.rewards.powered.is_some_and(|own| own.faint.is_some());
    let mut first_unstored = None;
    let chain = Chain::from_rows(FIXED_STATES, |state, row| {
        if flow.as_ref().is_some_and(Flow::is_trusted) && !is_faint(explorer) {
            first_unstored = Some(state);
            return Err(Error::limit("no more moves are stored"));
        }
        lookout.pass(state, explorer)?;
        let expansion = expand(game, explorer, state)?;
        if flow.as_mut().map(|flow| flow.pass(state, &expansion)).transpose()? == Some(false) {
            flow = None;
        }
        for steps in expansion.options() {
            fill(row, steps)?;
        }
        Ok(())
    });
    let Some((mut state, mut flow)) = first_unstored.zip(flow) else {
        return chain.map(|chain| Some((chain, None)));
    };
    while state < explorer.states.count() {
        explorer.states.forget_before(state);
        lookout.pass(state, explorer)?;
        if !flow.pass(state, &expand(game, explorer, state)?)? || is_faint(explorer) {
            return Ok(None);
        }
        state += 1;
    }
    explorer.rewards.summed_moves += flow.moves;
    let ending = Chain::from_rows(FIXED_STATES, |state, row| {
        if state == START {
            row.add(ENDED, T::one());
        }
        Ok(())
    })?;
    Ok(Some((ending, Some(flow.takings))))
}

/// With `everyone`, that is the aim of every choice.
pub fn decisions<T: Field>(game: &Game, everyone: Option<Aim>) -> Result<Explored<Decisions<T>>> {
    explore(game, T::IS_FLOAT, |explorer, lookout| {
        explorer.allow_residues(!T::IS_FLOAT && !T::IS_LONG);
        explorer.powers.matrix_of = Some(super::powers::matrix_of::<T>);
        Decisions::from_rows(FIXED_STATES, |state, options| {
            lookout.pass(state, explorer)?;
            let expansion = expand(game, explorer, state)?;
            expansion.options().try_for_each(|steps| fill(options.add(), steps))?;
            Ok(everyone.or(expansion.aim).unwrap_or(Aim::Max))
        })
    })
}
