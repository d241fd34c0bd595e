//! A list of picks that is only asked what it holds, such as `seen`, is a *set* of the picked numbers.
//!
//! It stands for a list with an item for each number that can be picked: how often that one is in it.
//! The picks are indices into that list, which is exchangeable like any other.

use super::roles::Role;
use super::{Checked, Sorter};
use crate::typed::{Action, BagStep, BagTest, Instruction, Slot};
use crate::value::{Builtin, Comparator, Value};
use std::ops::Range;

/// Of the numbers that a set's picks are among.
const MOST_NUMBERS: i64 = 1 << 20;

/// Whether the program asks if a number is in this list.
pub fn is_searched(all: &[Instruction], list: Slot) -> bool {
    let searches = |own: &Instruction| {
        matches!(own.action, Action::Compare(Comparator::In) | Action::BranchOn(Comparator::In, _))
    };
    all.iter().any(|own| searches(own) && own.inputs[1] == list)
}

/// How often each of these numbers is in a list, unless it holds anything else.
pub fn tallies(list: &Value, numbers: &Range<i64>) -> Option<Value> {
    let Value::List(list) = list else { return None };
    let length =
        Some(numbers.end.checked_sub(numbers.start)?).filter(|&own| own <= MOST_NUMBERS)?;
    let mut tallies = vec![0; length as usize];
    for item in list.items() {
        let number = item.as_whole().filter(|number| numbers.contains(number))?;
        tallies[(number - numbers.start) as usize] += 1;
    }
    Value::list(tallies.into_iter().map(Value::Whole).collect()).ok()
}

impl Sorter<'_> {
    /// What takes the place of an instruction that names a set of these numbers.
    pub(super) fn step_on_set(
        &self,
        at: usize,
        numbers: &Range<i64>,
    ) -> Checked<(Action, Vec<Slot>)> {
        use Role::{Indexed, Ticket};
        let own = &self.code.instructions[at];
        let (inputs, output) = (own.inputs.to_vec(), own.output.and_then(|slot| self.role(slot)));
        let roles = Vec::from_iter(inputs.iter().map(|&slot| self.role(slot)));
        let step = match (own.action, output, &roles[..]) {
            (Action::Copy, Some(Indexed), [Some(Indexed)]) => return Ok((own.action, inputs)),
            (Action::Clear, ..) if !self.is_live_after(at) => return Ok((own.action, inputs)),
            (Action::Copy, Some(Indexed), [None]) if self.is_empty_list(inputs[0]) => {
                self.check_replaced(at)?;
                BagStep::Blank(
                    u32::try_from(numbers.end - numbers.start).map_err(|_| self.obstacle(at))?,
                )
            }
            (Action::Push, _, [Some(Indexed), Some(Ticket(0))]) => {
                self.check_changed(at)?;
                let held = self.live(at + 1, Role::is_held);
                return Ok((Action::Bag(BagStep::Mark), [inputs, held].concat()));
            }
            (Action::BranchOn(Comparator::In, truth), _, [Some(Ticket(0)), Some(Indexed)]) => {
                return Ok((Action::BranchOnBag(BagTest::IsMarked, truth), inputs))
            }
            (Action::Compare(Comparator::In), None, [Some(Ticket(0)), Some(Indexed)]) => {
                BagStep::Test(BagTest::IsMarked)
            }
            (Action::Call(Builtin::Length), None, _) => BagStep::Call(Builtin::Sum),
            (Action::Call(Builtin::Count), None, [Some(Indexed), Some(Ticket(0))]) => BagStep::Read,
            _ => return Err(self.obstacle(at)),
        };
        Ok((Action::Bag(step), inputs))
    }
}
