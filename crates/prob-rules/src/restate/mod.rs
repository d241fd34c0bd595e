//! Restates a game so that its variables keep only what later steps can tell apart.
//!
//! Inside a stretch, the [network](crate::network) does that. These passes are for what a run carries past
//! a *barrier*, where a stretch must end: a choice, or the end of a round in a loop that is long or may
//! go on. They may add instructions and variables, so each gives a new game, which the later stages take
//! for one that the user wrote. `tests.rs` shows what each does to a small program.

mod bounds;
mod edit;
mod folds;
mod narrowing;
#[cfg(test)]
mod tests;

use crate::reduce::{Survey, LONG_LOOP};
use crate::typed::{Action, Instruction, Slot};
use crate::value::Builtin;
use crate::{Detail, Game};
use edit::Edit;
use fixedbitset::FixedBitSet;
use prob_core::Result;
use std::rc::Rc;

/// It is given the slots that are live at a barrier.
type Pass = fn(&Survey, &[Slot], &mut Edit);

/// A list's folds are numbers that may then be narrowed.
const PASSES: [Pass; 2] = [folds::keep_the_folds, narrowing::narrow];

/// It has the same prelude if it is best as it is. A strategy shows the user's own variables.
pub fn restated(game: &Game) -> Result<Game> {
    let mut game = game.clone();
    if !game.may_rewrite || game.detail == Detail::Strategy && game.prelude.rules.has_choices() {
        return Ok(game);
    }
    let mut survey = Survey::of(&game)?;
    for pass in PASSES {
        let mut edit = Edit::of(&game);
        pass(&survey, &carried(&survey), &mut edit);
        let edited = edit.finish();
        if !edited.is_stated_like(&game) {
            survey = Survey::of(&edited)?;
        }
        game = edited;
    }
    Ok(game)
}

impl Game {
    pub(crate) fn is_stated_like(&self, other: &Game) -> bool {
        Rc::ptr_eq(&self.prelude, &other.prelude)
    }
}

/// The slots that are live at a barrier, and that something depends on.
fn carried(survey: &Survey) -> Vec<Slot> {
    let (code, mut live) = (&survey.code, FixedBitSet::with_capacity(survey.values.len()));
    for (at, own) in code.instructions.iter().enumerate() {
        let has_fork = || code.instructions[own.target..at].iter().any(Instruction::is_fork);
        let is_barrier = match own.action {
            Action::Choose(_) => true,
            _ if !own.goes_back(at) => false,
            Action::Again => has_fork(),
            _ => has_fork() && is_long(survey, &code.instructions[own.target]),
        };
        if is_barrier {
            live.union_with(&code.live[at]);
        }
    }
    live.intersection(&survey.needed).map(|slot| slot as Slot).collect()
}

/// Whether the `repeat` or the `for` that starts with this test is known to have many rounds.
fn is_long(survey: &Survey, test: &Instruction) -> bool {
    let counts = |&slot: &Slot| {
        let setters =
            survey.writers(slot).filter(|own| own.1.action == Action::Call(Builtin::Times));
        setters.map(|own| own.1.inputs[0]).chain([slot])
    };
    let mut counts = test.inputs.iter().flat_map(counts);
    counts.any(|count| survey.values[count as usize].as_whole() >= Some(LONG_LOOP as i64))
}
