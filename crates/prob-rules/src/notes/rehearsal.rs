//! Finds the idle chances of a small game by exploring it, as it is written.
//!
//! Two states are *alike* if their moves, taken in order, have the same chances, count and report the
//! same, and lead to states that are alike. The states of each place start as one class, and classes are
//! split until that holds. A chance is idle if, in each of its states, all moves are then the same.

use crate::explore::{Chance, Explorer, FIXED_STATES};
use crate::solve::explore;
use crate::typed::Action;
use crate::value::Fuel;
use crate::Rules;
use fixedbitset::FixedBitSet;
use foldhash::HashMap;
use itertools::Itertools;
use prob_core::judge::Reader;
use prob_core::Result;

/// Keeping a move or comparing it, as so many steps of the machine.
const MOVE_STEPS: usize = 5;

struct Move {
    target: usize,
    label: usize,
    /// Equal only for equal chances in the same option.
    kind: (usize, u64, u64),
}

/// The moves of each state.
fn all_moves(explorer: &mut Explorer) -> Result<Vec<Vec<Move>>> {
    let (mut states, mut fuel) = (Vec::new(), Fuel::start());
    while states.len() < explorer.states.count() {
        let (state, mut moves) = (states.len(), Vec::new());
        for (option, steps) in explorer.expand(state)?.options().enumerate() {
            moves.extend(steps.iter().map(|step| {
                let kind = match step.chance {
                    Chance::Short(ways, all) => (option, ways, all),
                    _ => (option, state as u64, 0),
                };
                Move { target: step.target, label: step.label, kind }
            }));
        }
        fuel.spend(moves.len() * MOVE_STEPS)?;
        states.push(moves);
    }
    Ok(states)
}

/// The places of the idle chances, for rules that read nothing.
pub fn idle(rules: &Rules) -> Result<FixedBitSet> {
    let game = rules.start(&mut Reader::new(&b""[..]))?.without_rewrites();
    let (explored, code) =
        (explore(&game, false, |explorer, _| all_moves(explorer))?, &rules.typed.code);
    let moves = &explored.graph;
    let place = |state: usize| explored.states.packed(state).map(|(place, _)| place);
    let places = Vec::from_iter((0..moves.len()).map(place));
    // A chance after a choice may have become part of an option, and so have no state.
    let choices = code.places(|i| matches!(i.action, Action::Choose(_)));
    let is_late = code.after(choices);
    let is_suspect =
        |&at: &usize| matches!(code.instructions[at].action, Action::Chance(_)) && !is_late[at];
    let branching = places.iter().zip(moves).filter(|(_, moves)| moves.len() > 1);
    let mut is_idle: FixedBitSet = branching.filter_map(|own| *own.0).filter(is_suspect).collect();

    let first_class = |(state, place): (usize, &Option<usize>)| {
        place.map_or(state.min(FIXED_STATES), |at| FIXED_STATES + 1 + at)
    };
    let mut classes = Vec::from_iter(places.iter().enumerate().map(first_class));
    let (mut count, mut fuel) = (0, Fuel::start());
    while !is_idle.is_clear() {
        let (mut numbers, mut finer) = (HashMap::default(), Vec::new());
        for (state, moves) in moves.iter().enumerate() {
            fuel.spend((1 + moves.len()) * MOVE_STEPS)?;
            let future = |own: &Move| (own.label, classes[own.target]);
            if let Some(at) = places[state].filter(|&at| is_idle.contains(at)) {
                is_idle.set(at, moves.iter().map(future).all_equal());
            }
            let key =
                (classes[state], moves.iter().map(|own| (future(own), own.kind)).collect_vec());
            let next = numbers.len();
            finer.push(*numbers.entry(key).or_insert(next));
        }
        if std::mem::replace(&mut count, numbers.len()) == numbers.len() {
            break;
        }
        classes = finer;
    }
    Ok(is_idle)
}
