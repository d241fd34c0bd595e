//! One step of a program.

use super::bag_steps::{BagPick, BagStep, BagTest};
use super::notation::is_one_die;
use crate::text::syntax::Form;
use crate::text::Span;
use crate::value::{Builtin, Comparator, Operator, Value};
use prob_core::Aim;
use std::ops::Range;

pub type Slot = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Draw {
    Dice,
    /// Of dice notation. If that is written in the call, it is known whether it is a comparison.
    /// The values of its variables follow the text.
    Roll {
        is_comparison: Option<bool>,
    },
    Flip,
    Pick,
    Pool,
    /// Of `draw`: how many of each kind.
    Deal,
    /// One item of a deck, or so many in order. What takes them out of it is the next instruction.
    Card,
    Cards,
    Shuffle,
    Binomial,
    Poisson,
}

impl Draw {
    pub fn gives_list(self) -> bool {
        matches!(self, Draw::Pool | Draw::Deal | Draw::Cards | Draw::Shuffle)
    }
}

/// Its tag is a byte of its own, for the machine to jump on.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(u8)]
pub enum Action {
    /// What a pass leaves in place of an instruction that it takes out.
    Nothing,
    Copy,
    Clear,
    Arithmetic(Operator),
    Compare(Comparator),
    Index,
    Call(Builtin),
    /// Changes its output, which is also its first input, by the second input and at the indices
    /// that follow.
    Update(Option<Operator>),
    /// Adds the second input to the first, which is a list.
    Push,
    Jump,
    /// Jumps back in a loop that might never end.
    Again,
    /// Jumps if its input is this truth.
    Branch(bool),
    /// Jumps if the comparison of its inputs is this truth.
    BranchOn(Comparator, bool),
    /// On a list that is kept as counts of each value. The second jumps if its test gives this truth.
    Bag(BagStep),
    BranchOnBag(BagTest, bool),
    Observe,
    /// This and the rest are left to whoever runs the machine.
    Chance(Draw),
    PickFromBag(BagPick),
    Choose(Aim),
    /// Its inputs are the form's arguments, and then for each range its least value, its most, and
    /// the decimals that those are written with.
    Read {
        form: Form,
        has_decimals: bool,
        ends_line: bool,
    },
    /// Where the reads start that a generator may simply draw again if it fails.
    Require {
        retry: Option<usize>,
    },
    /// Its output, if it has one, is whether the value is `true`.
    Report(usize),
    /// Adds its first input to a counter, or takes it away, at the indices that follow.
    Count {
        counter: usize,
        operator: Operator,
    },
    /// The same as often as an entry of a bag counts. The bag and the entry's number come last.
    CountEach {
        counter: usize,
        operator: Operator,
    },
    /// Steps the clock of a loop that may be powered, as an `Update` would.
    Tick {
        clock: usize,
        operator: Operator,
    },
    /// Gives a counter its first value.
    StartCount {
        counter: usize,
    },
    /// Its input, if it has one, is whether the choosers' goal was met.
    End,
}

#[derive(Clone)]
pub struct Instruction {
    pub action: Action,
    pub output: Option<Slot>,
    pub inputs: Box<[Slot]>,
    /// Where it jumps to, if it does.
    pub target: usize,
    pub span: Span,
}

impl Instruction {
    /// Whether it is a *fork*: a chance or a choice, where runs part.
    pub fn is_fork(&self) -> bool {
        matches!(self.action, Action::Chance(_) | Action::PickFromBag(_) | Action::Choose(_))
    }

    /// Whether the explorer keeps runs as states here.
    #[inline]
    pub fn has_states(&self) -> bool {
        self.is_fork() || matches!(self.action, Action::Tick { .. })
    }

    /// Whether all that it does is to make its output from its inputs.
    pub fn is_pure(&self) -> bool {
        use Action::*;
        !matches!(self.action, Call(Builtin::Memo(_)))
            && matches!(
                self.action,
                Copy | Clear | Arithmetic(_) | Compare(_) | Index | Call(_) | Update(_) | Push
            )
    }

    /// Whether it only computes or jumps, so that the machine can take it as a single step.
    pub fn is_step(&self) -> bool {
        use Action::*;
        self.is_pure() || matches!(self.action, Nothing | Jump | Again | Branch(_) | BranchOn(..))
    }

    /// Its action, but for a tick the update that it stands for.
    pub fn plain_action(&self) -> Action {
        match self.action {
            Action::Tick { operator, .. } => Action::Update(Some(operator)),
            other => other,
        }
    }

    /// The slot that it only adds to or takes from.
    pub fn added_to(&self) -> Option<Slot> {
        let adds =
            matches!(self.plain_action(), Action::Update(Some(Operator::Add | Operator::Subtract)));
        self.output.filter(|slot| adds && !self.inputs[1..].contains(slot))
    }

    /// Whether it ends a round of a loop, if it stands `at` this place.
    pub fn goes_back(&self, at: usize) -> bool {
        matches!(self.action, Action::Jump | Action::Again) && self.target <= at
    }

    pub fn erase(&mut self) {
        (self.action, self.output, self.inputs) = (Action::Nothing, None, Box::default());
    }

    /// What may come after it, if it stands `at` this place.
    pub fn successors(&self, at: usize) -> impl Iterator<Item = usize> {
        let (next, target) = match self.action {
            Action::End => (None, None),
            Action::Jump | Action::Again => (None, Some(self.target)),
            Action::Branch(_) | Action::BranchOn(..) | Action::BranchOnBag(..) => {
                (Some(at + 1), Some(self.target))
            }
            _ => (Some(at + 1), None),
        };
        next.into_iter().chain(target)
    }
}

/// The outcomes of a chance, if they are whole numbers in a row and all as likely.
#[inline]
pub fn even_range(
    draw: Draw,
    inputs: &[Slot],
    slots: &[Value],
    labels: &[String],
) -> Option<Range<i64>> {
    let value = |slot: &Slot| &slots[*slot as usize];
    let (first, length) = match (draw, inputs, value(inputs.first()?)) {
        (Draw::Pick, [_], &Value::Range { first, length }) => (first, length),
        (Draw::Dice, [_, sides], Value::Whole(1)) => (1, value(sides).as_whole()?),
        (Draw::Roll { .. }, [_, sides], &Value::Label(text))
            if is_one_die(&labels[text as usize]) =>
        {
            (1, value(sides).as_whole()?)
        }
        _ => return None,
    };
    (length > 0).then_some(first..first.checked_add(length)?)
}
