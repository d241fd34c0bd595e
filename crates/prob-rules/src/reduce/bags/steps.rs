//! Puts a step on bags in place of each instruction that names a slot with a role, or finds that the
//! list's order may matter there.
//!
//! Invariant: all live copies of the list that are indexed are equal, and each live ticket and list of
//! tickets has the values that the list has now.

use super::roles::{shift, Role};
use super::{Checked, Obstacle, Sorter};
use crate::typed::{Action, BagPick, BagStep, BagTest, Draw, Slot, Type};
use crate::value::{Builtin, Comparator, Operator, Value};
use itertools::Itertools;

/// Those that give the same for any order of their list, or for `distinct` a list in some order.
const SYMMETRIC: [Builtin; 9] = {
    use Builtin::*;
    [Length, Sum, Least, Greatest, Any, All, Product, Sorted, Distinct]
};

impl Sorter<'_> {
    pub(super) fn rewrite_steps(&mut self) -> Checked<()> {
        for at in 0..self.code.instructions.len() {
            let own = &self.code.instructions[at];
            let has_role =
                own.inputs.iter().chain(&own.output).any(|&slot| self.role(slot).is_some());
            if has_role && self.rewritten[at].is_none() {
                if let Some((action, inputs)) = self.step(at)? {
                    self.put(at, action, inputs);
                }
            }
        }
        Ok(())
    }

    /// What takes the place of an instruction, unless it can stay as it is.
    fn step(&self, at: usize) -> Checked<Option<(Action, Vec<Slot>)>> {
        use Role::*;
        let own = &self.code.instructions[at];
        let (inputs, output) = (own.inputs.to_vec(), own.output.and_then(|slot| self.role(slot)));
        let roles = inputs.iter().map(|&slot| self.role(slot)).collect_vec();
        let are_plain = |roles: &[Option<Role>]| roles.iter().all(Option::is_none);
        if let Some(numbers) = &self.set {
            if output == Some(Indexed) || roles.contains(&Some(Indexed)) {
                return self.step_on_set(at, numbers).map(Some);
            }
        }
        let step = |step: BagStep| Ok(Some((Action::Bag(step), inputs.clone())));
        match (own.action, output, &roles[..]) {
            (Action::Clear, Some(Indexed), _) if self.is_live_after(at) => {
                self.check_replaced(at).map(|()| None)
            }
            (Action::Clear, ..) => Ok(None),
            (Action::Copy, _, [input]) if *input == output => Ok(None),
            (Action::Copy | Action::Call(Builtin::Reversed), Some(Bag), [Some(Indexed | Bag)]) => {
                Ok(Some((Action::Copy, inputs)))
            }
            (Action::Copy, Some(Bag), [None]) => step(BagStep::Fill([0, 0])),
            (Action::Copy, Some(Indexed), [None]) => {
                self.check_replaced(at).and(step(BagStep::Fill(self.unreached)))
            }
            (Action::Copy, Some(Indexed), [Some(Bag)]) if self.unreached == [0, 0] => {
                self.check_replaced(at).map(|()| None)
            }
            (Action::Copy, Some(Hand(_) | Listed(_)), [None]) if self.is_empty_list(inputs[0]) => {
                Ok(None)
            }
            (Action::Call(Builtin::List), Some(Bag | Listed(_)), []) => Ok(None),

            (Action::Index, None, [Some(Indexed), Some(Ticket(0))]) => step(BagStep::Read),
            (Action::Update(operator), _, [Some(Indexed), None, Some(Ticket(0)), path @ ..])
                if are_plain(path) =>
            {
                self.check_changed(at)?;
                let step = BagStep::Write(operator, 1 + path.len() as u32);
                Ok(Some((Action::Bag(step), [inputs, self.live(at + 1, Role::is_held)].concat())))
            }
            (
                Action::Push | Action::Update(Some(Operator::Add)),
                Some(role @ (Indexed | Bag)),
                [_, None],
            ) if role == Bag || self.unreached[1] == 0 => {
                if role == Indexed {
                    self.check_changed(at)?;
                }
                step(if own.action == Action::Push { BagStep::Push } else { BagStep::Extend })
            }
            (Action::Call(builtin), _, [Some(Indexed | Bag)])
                if SYMMETRIC.contains(&builtin)
                    && output == (builtin == Builtin::Distinct).then_some(Bag) =>
            {
                step(BagStep::Call(builtin))
            }
            (Action::Call(builtin @ Builtin::Count), None, [Some(Indexed | Bag), None])
            | (Action::Call(builtin @ Builtin::Length), None, [Some(Listed(_))]) => {
                step(BagStep::Call(builtin))
            }
            (
                Action::Compare(comparator) | Action::BranchOn(comparator, _),
                None,
                &[left, right],
            ) => {
                let is_equality = matches!(comparator, Comparator::Equal | Comparator::Unequal);
                let side = match (left, right) {
                    (Some(Ticket(a)), Some(Ticket(b))) if is_equality && a == b => return Ok(None),
                    (Some(Ticket(a)), Some(Hand(b))) if comparator == Comparator::In && a == b => {
                        return Ok(None)
                    }
                    (None, Some(Indexed | Bag)) if comparator == Comparator::In => 1,
                    (Some(Indexed | Bag | Listed(_)), None) if is_equality => 0,
                    (None, Some(Indexed | Bag | Listed(_))) if is_equality => 1,
                    _ => return Err(self.obstacle(at)),
                };
                match own.action {
                    Action::BranchOn(_, truth) => Ok(Some((
                        Action::BranchOnBag(BagTest::Compare(comparator, side), truth),
                        inputs,
                    ))),
                    _ => step(BagStep::Test(BagTest::Compare(comparator, side))),
                }
            }

            (Action::Arithmetic(_), Some(Ticket(offset)), _) => {
                match shift(own, self.code, self.draft) {
                    Some((input, by))
                        if self.role(input) == offset.checked_add(by).map(Ticket)
                            && self.role(input).is_some() =>
                    {
                        Ok(Some((Action::Copy, vec![input])))
                    }
                    _ => Err(self.obstacle(at)),
                }
            }
            (Action::Push, _, [Some(Hand(a)), Some(Ticket(b))]) if a == b => Ok(None),
            (Action::Call(Builtin::List), Some(Hand(offset)), items)
                if items.iter().all(|item| *item == Some(Ticket(offset))) =>
            {
                Ok(None)
            }
            (Action::Call(Builtin::Length), None, [Some(Hand(_))]) => Ok(None),
            (Action::Index, Some(Ticket(a)), [Some(Hand(b)), None])
                if a == *b && !self.code.types[inputs[1] as usize].may_be(Type::LIST) =>
            {
                Ok(None)
            }
            (Action::Chance(Draw::Pick), Some(Ticket(a)), [Some(Hand(b))]) if a == *b => Ok(None),

            (Action::Chance(Draw::Pick), None, [Some(Indexed | Bag)]) => {
                Ok(Some((Action::PickFromBag(BagPick::Item), inputs)))
            }
            (Action::Chance(Draw::Cards), Some(Hand(offset)), [None, None]) => {
                self.pick(at, Draw::Cards, offset, &roles).map(Some)
            }
            // What is left of the deck would tell which indices were dealt.
            (Action::Call(Builtin::WithoutCards), None, [None, Some(Hand(_))])
                if !self.is_live_after(at) =>
            {
                Ok(Some((Action::Clear, Vec::new())))
            }
            (Action::Chance(draw), Some(Ticket(offset)), _) if draw != Draw::Cards => {
                self.pick(at, draw, offset, &roles).map(Some)
            }
            _ => Err(self.obstacle(at)),
        }
    }

    fn pick(
        &self,
        at: usize,
        draw: Draw,
        offset: i32,
        roles: &[Option<Role>],
    ) -> Checked<(Action, Vec<Slot>)> {
        let (own, first) = (&self.code.instructions[at], self.first(at, offset)?);
        let is_split = self.splits.contains(&true);
        if is_split
            && (self.splits.contains(&false) || !self.live(at + 1, Role::is_listed).is_empty())
        {
            return Err(Obstacle(at, "picks again while a list of other indices is kept"));
        }
        let pick = match (draw, roles) {
            (Draw::Pick, [Some(Role::Listed(own))]) if *own == offset => {
                BagPick::Listed { is_split }
            }
            (Draw::Pick, [None, Some(Role::Indexed)]) if self.unreached == [0, 0] => {
                BagPick::Weighted { first }
            }
            (Draw::Cards, [None, None]) => BagPick::Hand { first },
            (Draw::Pick, [None]) | (Draw::Dice | Draw::Roll { .. }, [None, None]) => {
                BagPick::Index { draw, arity: roles.len() as u8, first }
            }
            _ => return Err(Obstacle(at, "does not pick evenly among its indices")),
        };
        let list =
            if let BagPick::Weighted { .. } = pick { None } else { Some(self.list_at(at + 1)?) };
        let held =
            self.live(at + 1, Role::is_held).into_iter().filter(|&slot| Some(slot) != own.output);
        Ok((
            Action::PickFromBag(pick),
            own.inputs.iter().copied().chain(list).chain(held).collect(),
        ))
    }

    pub(super) fn is_empty_list(&self, slot: Slot) -> bool {
        matches!(self.constant(slot), Some(Value::List(list)) if list.items().is_empty())
    }

    /// Whether an instruction's output may be read.
    pub(super) fn is_live_after(&self, at: usize) -> bool {
        self.code.instructions[at].output.is_some_and(|slot| self.code.live[at + 1][slot as usize])
    }

    /// Where the list is changed, no other copy of it and no list of its indices may outlast that.
    pub(super) fn check_changed(&self, at: usize) -> Checked<()> {
        let stale = self.live(at + 1, |role| role == Role::Indexed || role.is_listed());
        if stale.iter().any(|&slot| Some(slot) != self.code.instructions[at].output) {
            return Err(Obstacle(at, "changes it while a copy, a list of its indices or another list that they index is kept"));
        }
        Ok(())
    }

    /// Where it is replaced, no index may either.
    pub(super) fn check_replaced(&self, at: usize) -> Checked<()> {
        if !self.live(at + 1, Role::is_held).is_empty() {
            return Err(Obstacle(at, "replaces it while an index is kept"));
        }
        self.check_changed(at)
    }

    pub(super) fn obstacle(&self, at: usize) -> Obstacle {
        let own = &self.code.instructions[at];
        let role = |number: usize| own.inputs.get(number).and_then(|&slot| self.role(slot));
        let cause = match (own.action, role(0)) {
            (Action::Index | Action::Update(_), Some(Role::Indexed | Role::Bag)) => {
                "takes an item by its position"
            }
            (Action::Index | Action::Update(_), None)
                if role(1).or(role(2)).is_some_and(Role::is_held) =>
            {
                "uses its index for another list"
            }
            _ if (0..own.inputs.len()).filter_map(role).any(Role::is_bag) => {
                "needs it in its order"
            }
            _ if (0..own.inputs.len()).any(|number| role(number).is_some()) => {
                "uses an index as a number"
            }
            _ => "makes an index or a list in another way",
        };
        Obstacle(at, cause)
    }
}
