//! Best play in a whole game: a component at a time, from the endings back.

use super::attractor::{Sources, Use};
use super::game::{beats, Game, Play, Verdict};
use super::{Aim, Decisions, Strategy, Worth};
use crate::budget::{Cost, Meter};
use crate::chain::components::{Fate, Layout};
use crate::chain::solved::{at_most_one, checked};
use crate::{Error, Move, Number, Result, Wide};
use std::iter::FromIterator;
use std::mem::size_of;
use std::ops::Range;

/// Weighing a move, and comparing an option.
const MOVE_NANOSECONDS: f64 = 20.0;
const OPTION_NANOSECONDS: f64 = 60.0;
/// Setting up a cyclic component, however small.
const COMPONENT_NANOSECONDS: f64 = 5000.0;
#[cfg(feature = "foresight")]
const FETCHED_STATES: usize = 64;

pub(super) enum Objective<'a, T> {
    /// Of the endings for which this holds.
    Chance(&'a mut dyn FnMut(usize) -> bool),
    /// Of this reward.
    Mean(&'a mut dyn FnMut(Move) -> T),
}

/// What is known of the walks from a state, or through an option. Later kinds outweigh earlier ones.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Finite,
    Unbounded,
    Endless,
}

/// An option, apart from its moves within its component.
struct Outlook<T> {
    gain: Wide<T>,
    kind: Kind,
    /// Whether it has a move to an earlier component, from which best play may end.
    can_end: bool,
    moves: usize,
}

/// A state under best play.
struct Solved<T> {
    value: Wide<T>,
    kind: Kind,
    can_end: bool,
    choice: u32,
}

struct Solver<'a, 'b, T> {
    whole: &'a Decisions<T>,
    layout: &'a Layout,
    objective: Objective<'b, T>,
    has_two_choosers: bool,
    /// Of the state at each place, as far as the components are solved.
    solved: Vec<Solved<T>>,
    /// Of each option.
    worths: Vec<Worth<T>>,
    meter: Meter,
}

impl<T: Number> Decisions<T> {
    #[inline(never)]
    pub(super) fn best_play(&self, objective: Objective<T>) -> Result<Strategy<T>> {
        if T::prime().is_some() {
            return Err(Error::invalid(NO_ORDER));
        }
        let (size, options, mut meter) = (self.size(), self.rows.size(), Meter::start());
        let starts = Vec::from_iter(self.firsts.iter().map(|&row| self.rows.starts[row as usize]));
        let bytes =
            size * (size_of::<(Wide<T>, Worth<T>, [usize; 3])>()) + options * size_of::<Worth<T>>();
        let moves = self.rows.targets.len() as f64;
        let nanoseconds = moves * MOVE_NANOSECONDS + options as f64 * OPTION_NANOSECONDS;
        meter.charge(self.rows.held() + Cost { nanoseconds, bytes: bytes as f64 })?;
        meter.charge(Layout::cost(&starts, &self.rows.targets))?;
        let layout = Layout::of(&starts, &self.rows.targets);
        drop(starts);
        let chooses =
            |aim: Aim| (0..size).any(|s| self.options(s).len() > 1 && self.aims[s] == aim);
        let mut solver = Solver {
            whole: self,
            layout: &layout,
            objective,
            has_two_choosers: chooses(Aim::Max) && chooses(Aim::Min),
            solved: Vec::with_capacity(size),
            worths: vec![Worth::Endless; options],
            meter,
        };
        let mut outlooks = Vec::new();
        #[cfg(feature = "foresight")]
        let mut fetched = 0;
        for run in layout.runs() {
            #[cfg(feature = "foresight")]
            if run.end > fetched {
                let places = fetched..size.min(run.end.max(fetched + FETCHED_STATES));
                fetched = places.end;
                self.fetch(&layout, places);
            }
            outlooks.clear();
            for &state in &layout.states[run.clone()] {
                for option in self.options(state as usize) {
                    outlooks.push(solver.outlook(state as usize, option)?);
                }
            }
            if run.len() > 1 || !solver.solve_alone(layout.states[run.start] as usize, &outlooks)? {
                solver.solve_component(run, &outlooks)?;
            }
        }
        let (states, is_chance) = (self.states(), solver.is_chance());
        let Solver { solved, worths, .. } = solver;
        let places = { layout }.places;
        let solved = places[..states].iter().map(|&place| &solved[place as usize]);
        Ok(Strategy {
            values: solved.clone().map(|own| worth_of(own.kind, &own.value, is_chance)).collect(),
            choices: solved.map(|own| own.choice as usize).collect(),
            firsts: self.firsts[..=states].to_vec(),
            worths,
        })
    }

    /// Brings the moves of some states into the cache. They lie far apart, and asked for together
    /// they come from memory together.
    #[cfg(feature = "foresight")]
    fn fetch(&self, layout: &Layout, places: Range<usize>) {
        let crate::Chain { starts, targets, chances, .. } = &self.rows;
        let moves_of = |&state: &u32| {
            let options = self.options(state as usize);
            starts[options.start] as usize..starts[options.end] as usize
        };
        for moves in layout.states[places].iter().map(moves_of).filter(|moves| !moves.is_empty()) {
            for index in [moves.start, (moves.start + moves.end) / 2, moves.end - 1] {
                let place = layout.places[targets[index] as usize];
                std::hint::black_box((place, chances[index].magnitude()));
            }
        }
    }
}

pub(crate) const NO_ORDER: &str =
    "residues have no order: settle the choices in floats or fractions, and follow them";

#[inline]
fn worth_of<T: Number>(kind: Kind, value: &Wide<T>, is_chance: bool) -> Worth<T> {
    match kind {
        Kind::Finite if is_chance => Worth::Finite(at_most_one(value.narrow())),
        Kind::Finite => Worth::Finite(value.narrow()),
        Kind::Unbounded => Worth::Unbounded,
        Kind::Endless => Worth::Endless,
    }
}

impl<T: Number> Solver<'_, '_, T> {
    fn is_chance(&self) -> bool {
        matches!(self.objective, Objective::Chance(_))
    }

    fn worth(&self, kind: Kind, value: &Wide<T>) -> Worth<T> {
        worth_of(kind, value, self.is_chance())
    }

    /// Of an option of `state`, whose component is the next to be solved.
    fn outlook(&mut self, state: usize, option: usize) -> Result<Outlook<T>> {
        let (rows, states) = (&self.whole.rows, self.whole.states());
        let (mut gain, mut fault) = (Wide::zero(), Ok(()));
        if let (Objective::Mean(reward), true) = (&mut self.objective, state < states) {
            for index in rows.span(option) {
                let reward = checked(reward(rows.describe(index, state, states)), &mut fault);
                if reward.magnitude() != 0.0 {
                    gain.add_product(&Wide::new(reward), &Wide::new(rows.chances[index].clone()));
                }
            }
        }
        let (mut kind, mut can_end) = (Kind::Finite, false);
        let (solved, places) = (&self.solved, &self.layout.places);
        let outward = rows.moves_from(option).filter_map(|(target, chance)| {
            let target = solved.get(places[target] as usize)?;
            can_end |= target.can_end;
            kind = kind.max(target.kind);
            Some((chance, &target.value))
        });
        let gain = T::add_weighted(gain, outward);
        gain.pay_for_digits(&mut self.meter)?;
        fault.map(|()| Outlook { gain, kind, can_end, moves: rows.span(option).len() })
    }

    /// Solves a state that is a component alone, unless one of its options only loops.
    fn solve_alone(&mut self, state: usize, outlooks: &[Outlook<T>]) -> Result<bool> {
        let (rows, options, aim) =
            (&self.whole.rows, self.whole.options(state), self.whole.aims[state]);
        let (mut best, zero) = (None::<(usize, Wide<T>)>, Wide::zero());
        for (choice, (option, outlook)) in options.clone().zip(outlooks).enumerate() {
            let leaving = rows.moves_from(option).filter(|m| m.0 != state);
            let mut value = outlook.gain.clone();
            match leaving.clone().count() {
                0 => return Ok(false),
                count if count == rows.span(option).len() => {}
                _ => value *= Wide::new(leaving.map(|m| m.1).sum::<T>()).inverse()?,
            }
            let is_better = |(old_choice, old_value): &(usize, Wide<T>)| {
                let old = &outlooks[*old_choice];
                let ends_sooner = outlook.can_end && !old.can_end;
                match (outlook.kind, old.kind) {
                    (Kind::Finite, Kind::Finite) if ends_sooner => {
                        !beats(aim, old_value, &value, &zero)
                    }
                    (Kind::Finite, Kind::Finite) => beats(aim, &value, old_value, &zero),
                    (Kind::Endless, _) | (_, Kind::Unbounded) => false,
                    _ => true,
                }
            };
            if best.as_ref().map_or(true, is_better) {
                best = Some((choice, value));
            }
        }
        let Some((choice, value)) = best else {
            let is_won = match &mut self.objective {
                Objective::Chance(is_goal) => is_goal(state),
                _ => false,
            };
            let value = Wide::whole(is_won.into());
            self.solved.push(Solved { value, kind: Kind::Finite, can_end: true, choice: 0 });
            return Ok(true);
        };
        let Outlook { kind, can_end, .. } = outlooks[choice];
        for (option, outlook) in options.zip(outlooks) {
            let loops = rows.moves_from(option).filter(|m| m.0 == state);
            let is_carried = loops.clone().count() > 0 && kind > outlook.kind;
            let worth = T::add_weighted(outlook.gain.clone(), loops.map(|m| (m.1, &value)));
            self.worths[option] = self.worth(if is_carried { kind } else { outlook.kind }, &worth);
        }
        self.solved.push(Solved { value, kind, can_end, choice: choice as u32 });
        Ok(true)
    }

    /// The component at `run` as a game of its own, with the options that are `kept`.
    fn game_of(
        &self,
        run: &Range<usize>,
        outlooks: &[Outlook<T>],
        kept: impl Fn(usize) -> bool,
    ) -> Game<T> {
        let (mut game, mut index) = (Game::starting(self.is_chance()), 0);
        let rows = &self.whole.rows;
        game.reserve(run.len() + 1, outlooks.len(), outlooks.iter().map(|o| o.moves).sum());
        for state in self.layout.states[run.clone()].iter().map(|&state| state as usize) {
            for option in self.whole.options(state) {
                if kept(index) {
                    let mut exit = None;
                    for (to, chance) in rows.moves_from(option) {
                        match (self.layout.places[to] as usize).checked_sub(run.start) {
                            Some(local) => game.add_move(local, chance.clone()),
                            None => *exit.get_or_insert_with(T::zero) += chance.clone(),
                        }
                    }
                    let exit = exit.map(|chance| (run.len(), chance));
                    game.add_option(outlooks[index].gain.clone(), exit.into_iter());
                }
                index += 1;
            }
            game.end_state(self.whole.aims[state]);
        }
        game.end_state(Aim::Max);
        game
    }

    fn solve_component(&mut self, run: Range<usize>, outlooks: &[Outlook<T>]) -> Result<()> {
        let (game, mut meter) = (self.game_of(&run, outlooks, |_| true), Meter::start());
        meter.charge(
            game.footprint() + game.sweep_cost() * 2.0 + Cost::work(COMPONENT_NANOSECONDS),
        )?;
        let sources = game.sources();
        let mut kinds: Vec<Kind> = outlooks.iter().map(|outlook| outlook.kind).collect();
        if !self.is_chance() {
            self.check_that_nobody_stalls(&game, sources)?;
            mark_endless(&game, sources, &mut kinds, &mut meter)?;
        }
        let (play, is_kept) = loop {
            meter.charge(game.sweep_cost())?;
            let is_kept = mark_unbounded(sources, &mut kinds);
            let rest =
                is_kept.contains(&false).then(|| self.game_of(&run, outlooks, |o| is_kept[o]));
            match T::settle_game(rest.as_ref().unwrap_or(&game))? {
                Verdict::Best(play) => break (play, is_kept),
                Verdict::Unbounded(options) => {
                    let kept = Vec::from_iter((0..is_kept.len()).filter(|&option| is_kept[option]));
                    options.into_iter().for_each(|option| kinds[kept[option]] = Kind::Unbounded);
                }
                Verdict::InDoubt => {
                    return Err(Error::limit(
                        "these choices are too close to call without fractions",
                    ))
                }
            }
        };
        let play = with_all_options(play, &game, sources, &is_kept, &kinds);
        let (choices, can_end) = first_that_end(&game, sources, &play, outlooks);
        for (local, state) in self.layout.states[run].iter().map(|&s| s as usize).enumerate() {
            for (own, option) in game.options(local).zip(self.whole.options(state)) {
                self.worths[option] = self.worth(kinds[own], &play.worths[own]);
            }
            self.solved.push(Solved {
                value: play.values[local].clone(),
                kind: kinds[play.choices[local]],
                can_end: can_end[local],
                choice: (choices[local] - game.options(local).start) as u32,
            });
        }
        Ok(())
    }

    fn check_that_nobody_stalls(&self, game: &Game<T>, sources: &Sources) -> Result<()> {
        let forced = || sources.attract(sources.reaching(game.exit()), |_, _| Use::Needed);
        if self.has_two_choosers && forced().through.contains(&None) {
            return Err(Error::invalid(
                "a game of two choosers has no mean if it can go on for ever",
            ));
        }
        Ok(())
    }
}

/// Marks the options after which no strategy surely ends.
fn mark_endless<T: Number>(
    game: &Game<T>,
    sources: &Sources,
    kinds: &mut [Kind],
    meter: &mut Meter,
) -> Result<()> {
    let mut is_lost = vec![false; game.exit()];
    let mut options_left = vec![0; game.exit()];
    for (&state, _) in sources.owners.iter().zip(&*kinds).filter(|pair| *pair.1 != Kind::Endless) {
        options_left[state as usize] += 1;
    }
    loop {
        meter.charge(game.sweep_cost())?;
        let usable = |_, option: usize| {
            if kinds[option] == Kind::Endless {
                Use::Never
            } else {
                Use::Enough
            }
        };
        let through = sources.attract(sources.reaching(game.exit()), usable).through;
        let mut lost =
            Vec::from_iter((0..game.exit()).filter(|&s| through[s].is_none() && !is_lost[s]));
        if lost.is_empty() {
            return Ok(());
        }
        while let Some(state) = lost.pop() {
            if std::mem::replace(&mut is_lost[state], true) {
                continue;
            }
            for option in sources.reaching(state).chain(game.options(state)) {
                let owner = sources.owners[option] as usize;
                if std::mem::replace(&mut kinds[option], Kind::Endless) != Kind::Endless {
                    options_left[owner] -= 1;
                    lost.extend((options_left[owner] == 0).then_some(owner));
                }
            }
        }
    }
}

/// Marks the options that can lead to an unbounded one. Returns which options are left to compare:
/// the finite ones of the states that have no unbounded one.
fn mark_unbounded(sources: &Sources, kinds: &mut [Kind]) -> Vec<bool> {
    if !kinds.contains(&Kind::Unbounded) {
        return kinds.iter().map(|&kind| kind == Kind::Finite).collect();
    }
    let unbounded = (0..kinds.len()).filter(|&option| kinds[option] == Kind::Unbounded);
    let usable =
        |_, option: usize| if kinds[option] == Kind::Endless { Use::Never } else { Use::Enough };
    let found = sources.attract(unbounded, usable);
    for (kind, _) in
        kinds.iter_mut().zip(&found.leads).filter(|(kind, leads)| **leads && **kind == Kind::Finite)
    {
        *kind = Kind::Unbounded;
    }
    let is_left = |(&kind, &state): (&Kind, &u32)| {
        kind == Kind::Finite && found.through[state as usize].is_none()
    };
    kinds.iter().zip(&sources.owners).map(is_left).collect()
}

/// Play in the game of the options that were kept, told in the numbers of all options.
fn with_all_options<T: Number>(
    play: Play<T>,
    game: &Game<T>,
    sources: &Sources,
    is_kept: &[bool],
    kinds: &[Kind],
) -> Play<T> {
    if !is_kept.contains(&false) {
        return play;
    }
    let kept = Vec::from_iter((0..is_kept.len()).filter(|&option| is_kept[option]));
    let choice = |state: usize| {
        if game.options(state).any(|option| is_kept[option]) {
            return kept[play.choices[state]];
        }
        let unbounded = game.options(state).find(|&option| kinds[option] == Kind::Unbounded);
        unbounded.unwrap_or(game.options(state).start)
    };
    let choices: Vec<usize> = (0..game.exit()).map(choice).collect();
    let worth = |option: usize| {
        let onward =
            game.graph.rows.moves_from(option).map(|(to, chance)| (chance, &play.values[to]));
        T::add_weighted(game.gains[option].clone(), onward)
    };
    // No option is best at an unbounded state, and any will do that surely ends.
    let will_do = |(&state, &kind): (&u32, &Kind)| {
        kind != Kind::Endless && kinds[choices[state as usize]] == Kind::Unbounded
    };
    let mut is_tied: Vec<bool> = sources.owners.iter().zip(kinds).map(will_do).collect();
    kept.iter().zip(&play.is_tied).for_each(|(&option, &tied)| is_tied[option] = tied);
    Play { choices, worths: (0..is_kept.len()).map(worth).collect(), is_tied, values: play.values }
}

/// The first of each state's tied options, but for those that would put off the end for ever; and
/// whether each state can then end.
fn first_that_end<T: Number>(
    game: &Game<T>,
    sources: &Sources,
    play: &Play<T>,
    outlooks: &[Outlook<T>],
) -> (Vec<usize>, Vec<bool>) {
    let first_tied = |state: usize| game.options(state).find(|&option| play.is_tied[option]);
    let mut choices =
        Vec::from_iter((0..game.exit()).map(|s| first_tied(s).unwrap_or(play.choices[s])));
    // A minimiser who is owed a chance would stall with any tied option that allows it.
    let may_stall = |state: usize| {
        game.may_stall && game.chooser(state) == Some(Aim::Min) && !play.values[state].is_zero()
    };
    let attract = |spare: &dyn Fn(usize) -> Use| {
        let ending = (0..outlooks.len()).filter(|&option| outlooks[option].can_end);
        let found = sources.attract(ending, |state, option| match play.is_tied[option] {
            false => Use::Never,
            true if may_stall(state) => Use::Needed,
            true if option == choices[state] => Use::Enough,
            true => spare(state),
        });
        found.through
    };
    let mut through = attract(&|_| Use::Never);
    if through.contains(&None) {
        // States on the cycles give way before those that only lead there.
        let chain = game.chain_of(&choices);
        let fates = Layout::of(&chain.starts, &chain.targets).fates;
        through = attract(&|state| Use::Spare { rank: fates[state] == Fate::Closed });
    }
    for (state, choice) in choices.iter_mut().enumerate().filter(|&(state, _)| !may_stall(state)) {
        match through[state] {
            Some(option) => *choice = option as usize,
            None if !play.values[state].is_zero() => *choice = play.choices[state],
            None => {}
        }
    }
    (choices, through.iter().map(Option::is_some).collect())
}
