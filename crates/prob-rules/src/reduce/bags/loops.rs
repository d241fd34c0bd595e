//! Turns a loop over an exchangeable list's items or indices into one over its distinct values.
//!
//! The loop must only compute. Whatever it *carries* from round to round must be a sum, a list that is
//! read in no order, a least or greatest value, or a flag that is only ever set to one constant. So a
//! round does the same for equal items, and is run once for them all. It may also be left early, if
//! nothing tells at which item, and no round can go wrong that another order would not come to.

use super::roles::{Header, Role};
use super::{Checked, Obstacle, Sorter};
use crate::typed::{Action, BagStep, Instruction, Slot, Type};
use crate::value::{Builtin, Comparator, Operator};
use fixedbitset::FixedBitSet;
use itertools::Itertools;

const IN_ORDER: &str = "goes through it in a way that may depend on its order";

impl Sorter<'_> {
    fn summed(&self) -> impl Iterator<Item = Header> + '_ {
        self.roles.headers.iter().copied().filter(|own| self.roles.is_summed(own))
    }

    /// Those in which the loops now keep the bags that they go through.
    pub(super) fn loop_slots(&self) -> impl Iterator<Item = Slot> + '_ {
        self.summed().map(|own| own.length)
    }

    pub(super) fn rewrite_loops(&mut self) -> Checked<()> {
        for header in self.summed().collect_vec() {
            let Header { test, end, .. } = header;
            if let Some(inner) = self.summed().find(|own| test < own.test && own.test < end) {
                return Err(Obstacle(inner.test, "goes through it inside another such loop"));
            }
            let mut body = self.code.leading_to(end, test..end);
            body.remove_range(..test + 3);
            let written = body.ones().filter_map(|at| self.code.instructions[at].output);
            let written = written.chain([header.variable]).unique().collect_vec();
            self.check_body(&header, &body, &written)?;
            let is_carried = |&slot: &Slot| self.code.live[test][slot as usize];
            for slot in written.iter().copied().filter(is_carried).collect_vec() {
                self.carry(slot, &header, &body)?;
            }
            body.ones().try_for_each(|at| self.count_each(at, &header))?;
            self.rewrite_header(&header, &body, &written)?;
        }
        Ok(())
    }

    fn check_body(&self, header: &Header, body: &FixedBitSet, written: &[Slot]) -> Checked<()> {
        let (code, mut exits) = (self.code, Vec::new());
        for at in body.ones().chain([header.test + 2]) {
            let own = &code.instructions[at];
            let is_call =
                matches!(own.action, Action::Call(Builtin::Save | Builtin::Top | Builtin::Pop));
            let is_count = matches!(own.action, Action::Count { .. });
            if !(own.is_step() || is_count) || own.action == Action::Again || is_call {
                return Err(Obstacle(at, "does more than compute, in a loop over it"));
            }
            exits.extend(own.successors(at).filter(|&next| !body[next] && next != header.end));
        }
        let is_told = |&exit: &usize| written.iter().any(|&slot| code.live[exit][slot as usize]);
        let may_fail = || body.ones().any(|at| !self.is_sure(at));
        if !exits.is_empty()
            && (!exits.iter().all_equal() || exits.iter().any(is_told) || may_fail())
        {
            return Err(Obstacle(header.test, IN_ORDER));
        }
        Ok(())
    }

    /// Whether an instruction cannot fail.
    fn is_sure(&self, at: usize) -> bool {
        let (code, own) = (self.code, &self.code.instructions[at]);
        let none_is =
            |kinds: Type| own.inputs.iter().all(|&slot| !code.types[slot as usize].may_be(kinds));
        let is_set = |&slot: &Slot| {
            let clears = code.places(|own| own.action == Action::Clear && own.output == Some(slot));
            !self.draft.typed.code.live[0][slot as usize]
                && clears.iter().all(|at| !code.live[at + 1][slot as usize])
        };
        let is_fit = match own.action {
            Action::Nothing | Action::Jump | Action::Copy | Action::Clear => true,
            Action::Index => self.role(own.inputs[0]) == Some(Role::Indexed),
            Action::Branch(_) | Action::Call(Builtin::Not) => {
                none_is(Type::WHOLE | Type::FRACTION | Type::LABEL | Type::LIST)
            }
            Action::Compare(comparator) | Action::BranchOn(comparator, _) => match comparator {
                Comparator::In => false,
                Comparator::Equal | Comparator::Unequal => none_is(Type::LIST),
                _ => none_is(Type::LIST | Type::LABEL),
            },
            Action::Arithmetic(operator) => {
                let divides =
                    || self.constant(own.inputs[1]).is_some_and(|own| own.as_whole() > Some(0));
                none_is(Type::LIST | Type::LABEL)
                    && match operator {
                        Operator::Add | Operator::Subtract | Operator::Multiply => true,
                        Operator::FloorDivide | Operator::Remainder => divides(),
                        _ => false,
                    }
            }
            _ => false,
        };
        is_fit && own.inputs.iter().all(is_set)
    }

    fn count_each(&mut self, at: usize, header: &Header) -> Checked<()> {
        let own = &self.code.instructions[at];
        let Action::Count { counter, operator } = own.action else { return Ok(()) };
        if own.inputs.iter().any(|&slot| self.role(slot).is_some()) {
            return Err(self.obstacle(at));
        }
        let inputs = own.inputs.iter().copied().chain([header.length, header.done]);
        self.put(at, Action::CountEach { counter, operator }, inputs);
        Ok(())
    }

    /// Rewrites what the body does to a slot that it carries.
    fn carry(&mut self, slot: Slot, header: &Header, body: &FixedBitSet) -> Checked<()> {
        let code = self.code;
        let names_it = |own: &Instruction| own.output == Some(slot) || own.inputs.contains(&slot);
        let places = body.ones().filter(|&at| names_it(&code.instructions[at])).collect_vec();
        let uses = || places.iter().map(|&at| &code.instructions[at]);
        let takes_another = |own: &Instruction| {
            own.output == Some(slot) && matches!(*own.inputs, [_, other] if other != slot)
        };
        let is_sum = !code.types[slot as usize].may_be(Type::LIST)
            && uses().all(|own| own.added_to().is_some() && takes_another(own));
        let is_counted = uses().all(|own| matches!(own.action, Action::Count { .. }));
        let is_gathered = matches!(self.role(slot), Some(Role::Bag | Role::Listed(_)))
            && uses().all(|own| own.action == Action::Push && takes_another(own));
        let set_to = |own: &Instruction| {
            self.constant(*own.inputs.first().filter(|_| own.action == Action::Copy)?)
        };
        let is_flag = matches!(uses().map(set_to).all_equal_value(), Ok(Some(_)));
        if slot == header.variable
            || !(is_sum || is_counted || is_gathered || is_flag || self.is_extreme(slot, &places))
        {
            return Err(Obstacle(places.first().copied().unwrap_or(header.test), IN_ORDER));
        }
        for at in places.into_iter().filter(|_| is_sum || is_gathered) {
            let own = &code.instructions[at];
            let step = match own.action {
                Action::Update(Some(operator)) => BagStep::AddEach(operator),
                _ => BagStep::PushEach,
            };
            let item = match self.role(slot) {
                Some(Role::Listed(offset)) if self.role(header.items).is_none() => {
                    Some(Role::Ticket(offset))
                }
                Some(Role::Bag) | None => None,
                Some(_) => return Err(Obstacle(at, IN_ORDER)),
            };
            if self.role(own.inputs[1]) != item {
                return Err(Obstacle(at, "uses an index as a number"));
            }
            self.put(at, Action::Bag(step), [slot, own.inputs[1], header.length, header.done]);
        }
        Ok(())
    }

    /// Whether these places are `best = max(best, x)` or `if x > best { best = x }`, or the like.
    fn is_extreme(&self, best: Slot, places: &[usize]) -> bool {
        let (&[first, last], code) = (places, self.code) else { return false };
        let (test, copy) = (&code.instructions[first], &code.instructions[last]);
        let (&[a, b], &[copied], Action::Copy) = (&test.inputs[..], &copy.inputs[..], copy.action)
        else {
            return false;
        };
        let other = if a == best { b } else { a };
        let is_number =
            |slot: Slot| !code.types[slot as usize].may_be(Type::TRUTH | Type::LABEL | Type::LIST);
        // Between the two, `xs[i]` may be read once more.
        let is_read_again = || {
            let (read, again) = (&code.instructions[first - 1], &code.instructions[first + 1]);
            (read.action, read.output, again.action, again.output)
                == (Action::Index, Some(other), Action::Index, Some(copied))
                && read.inputs == again.inputs
                && !read.inputs.contains(&other)
        };
        let is_entered = |at: usize| {
            code.instructions
                .iter()
                .enumerate()
                .any(|(from, own)| from + 1 != at && own.successors(from).contains(&at))
        };
        let is_kept = match test.action {
            Action::Call(Builtin::Least | Builtin::Greatest) => {
                last == first + 1
                    && test.output == Some(copied)
                    && !code.live[last + 1][copied as usize]
            }
            Action::BranchOn(
                Comparator::Less | Comparator::AtMost | Comparator::Greater | Comparator::AtLeast,
                _,
            ) => {
                let is_copied = last == first + 1 && copied == other
                    || last == first + 2 && is_read_again() && !is_entered(first);
                test.target == last + 1 && is_copied
            }
            _ => false,
        };
        is_kept
            && copy.output == Some(best)
            && other != best
            && is_number(best)
            && is_number(other)
            && !(first + 1..=last).any(is_entered)
    }

    /// The loop now keeps a bag in `length`, and counts `done` down through its entries.
    fn rewrite_header(
        &mut self,
        header: &Header,
        body: &FixedBitSet,
        written: &[Slot],
    ) -> Checked<()> {
        let Header { test, items, length, done, variable, .. } = *header;
        let (action, inputs) = match (self.role(items), self.role(variable)) {
            (Some(_), None) if self.set.is_none() => (Action::Copy, vec![items]),
            (None, Some(Role::Ticket(offset))) => {
                let is_held = |&slot: &Slot| {
                    self.role(slot).is_some_and(Role::is_held) && !written.contains(&slot)
                };
                let tells_apart = |own: &Instruction| match own.action {
                    Action::Index => is_held(&own.inputs[0]),
                    _ => own.inputs.iter().any(is_held),
                };
                let is_split = body.ones().any(|at| tells_apart(&self.code.instructions[at]));
                let held = if is_split { self.live(test, Role::is_held) } else { Vec::new() };
                let step = BagStep::Classes { first: self.first(test, offset)? };
                let inputs = [items, self.list_at(test)?].into_iter().chain(held).collect();
                self.splits.extend(self.gathers_indices(body).then_some(is_split));
                (Action::Bag(step), inputs)
            }
            _ => return Err(Obstacle(test, "uses its items in another way")),
        };
        let old = &self.draft.typed.code.instructions;
        let (zero, one) = (old[test - 1].inputs[0], old[test + 2].inputs[1]);
        let steps = [
            (action, Some(length), inputs),
            (Action::Bag(BagStep::Entries), Some(done), vec![length]),
            (old[test].action, None, vec![done, zero]),
            (Action::Update(Some(Operator::Subtract)), Some(done), vec![done, one]),
            (Action::Bag(BagStep::Entry), Some(variable), vec![length, done]),
        ];
        for (at, (action, output, inputs)) in (test - 2..).zip(steps) {
            self.rewritten[at] =
                Some(Instruction { action, output, inputs: inputs.into(), ..old[at] });
        }
        Ok(())
    }

    fn gathers_indices(&self, body: &FixedBitSet) -> bool {
        let mut outputs = body.ones().filter_map(|at| self.code.instructions[at].output);
        outputs.any(|slot| self.role(slot).is_some_and(Role::is_listed))
    }
}
