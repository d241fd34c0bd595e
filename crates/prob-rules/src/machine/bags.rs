//! Carries out the steps on bags. Each costs by the distinct values, and not by the list's length.

use super::{update_at, Machine};
use crate::typed::{even_range, BagPick, BagStep, BagTest, Draw, Instruction, Slot};
use crate::value::bags::{self, entries, needs_order, ANYONE};
use crate::value::{Builtin, Comparator, Exact, Fuel, Operator, Value};
use prob_core::Result;
use std::ops::Range;

/// Making a ticket, as so many steps.
const TICKET_STEPS: usize = 5;

fn ticket_in(value: &Value) -> Result<(i64, &Value)> {
    bags::as_ticket(value).ok_or_else(|| value.is_not("an index"))
}

fn held<'a>(hands: &[Slot], slots: &'a [Value]) -> Vec<(i64, &'a Value)> {
    let mut held = Vec::new();
    hands.iter().for_each(|&hand| bags::gather(&slots[hand as usize], &mut held));
    held
}

/// Fails unless these are the indices of just the items that picks reach.
fn check_indices(indices: Option<Range<i64>>, first: i32, bag: &Value) -> Result<()> {
    let reached: i64 = entries(bag)?.map(|entry| entry.1.max(0)).sum();
    let is_whole = |indices: Range<i64>| indices == (first.into()..i64::from(first) + reached);
    indices.is_some_and(is_whole).then_some(()).ok_or_else(needs_order)
}

fn unused_number(held: &[(i64, &Value)]) -> i64 {
    (0..).find(|number| held.iter().all(|own| own.0 != *number)).unwrap_or(0)
}

/// The list of the hands of so many different tickets, in order, and that of the ways to deal each.
fn hands(bag: &Value, held: &[(i64, &Value)], cards: usize, fuel: &mut Fuel) -> Result<[Value; 2]> {
    let mut hands = vec![(Value::list(Vec::new())?, Exact::from(1))];
    for _ in 0..cards {
        for (hand, ways) in std::mem::take(&mut hands) {
            let (mut taken, dealt) = (held.to_vec(), Vec::from_iter(hand.items(fuel)?));
            bags::gather(&hand, &mut taken);
            for (ticket, count) in bags::classes(entries(bag)?, &taken, unused_number(&taken))? {
                if !dealt.contains(&ticket) {
                    fuel.spend(TICKET_STEPS * (2 + taken.len()))?;
                    let longer = Value::list([&dealt[..], &[ticket]].concat())?;
                    hands.push((longer, Operator::Multiply.on_numbers(&ways, &count.into())?));
                }
            }
        }
        if hands.is_empty() {
            return Err(prob_core::Error::invalid("the deck has too few cards"));
        }
    }
    let (hands, ways): (Vec<_>, Vec<_>) =
        hands.into_iter().map(|(hand, ways)| (hand, ways.into())).unzip();
    Ok([Value::list(hands)?, Value::list(ways)?])
}

fn as_range(list: &Value) -> Option<Range<i64>> {
    let Value::Range { first, length } = *list else { return None };
    Some(first..first.checked_add(length)?)
}

impl Machine {
    /// It never jumps.
    #[inline(never)]
    pub(super) fn step_on_bag(&mut self, step: BagStep, instruction: &Instruction) -> Result<bool> {
        let (inputs, slots, fuel) = (&instruction.inputs[..], &self.slots, &mut self.fuel);
        let input = |number: usize| &slots[inputs[number] as usize];
        let entry = |bag: usize| bags::entry(input(bag), input(bag + 1));
        let output = match step {
            BagStep::Fill(unreached) => bags::of_list(input(0), unreached, fuel)?,
            BagStep::Read => input(0).length().and(ticket_in(input(1)))?.1.clone(),
            BagStep::Write(operator, depth) => {
                let (operand, (path, hands)) =
                    (input(1).assigned()?.clone(), inputs[2..].split_at(depth as usize));
                self.write_item(inputs[0], path, (operator, operand), hands)?
            }
            BagStep::Mark => {
                let change = (Some(Operator::Add), Value::Whole(1));
                self.write_item(inputs[0], &inputs[1..2], change, &inputs[2..])?
            }
            BagStep::Push => bags::changed(input(0), &[(input(1).assigned()?, 1)], fuel)?,
            BagStep::Extend => {
                let more = Vec::from_iter(input(1).items(fuel)?);
                bags::changed(input(0), &Vec::from_iter(more.iter().map(|item| (item, 1))), fuel)?
            }
            BagStep::Call(builtin) => self.call_on_bag(builtin, inputs)?,
            BagStep::Test(test) => Value::Truth(self.holds_of_bag(test, instruction)?),
            BagStep::Blank(length) => bags::of(vec![(Value::Whole(0), length.into())], fuel)?,
            BagStep::Classes { first } => {
                check_indices(as_range(input(0)), first, input(1))?;
                let classes =
                    bags::classes(entries(input(1))?, &held(&inputs[2..], slots), ANYONE)?;
                bags::of(classes, fuel)?
            }
            BagStep::Entries => Value::Whole(input(0).length()? as i64 / 2),
            BagStep::Entry => entry(0)?.0.clone(),
            BagStep::AddEach(operator) => {
                let amount =
                    Operator::Multiply.on_numbers(&input(1).number()?, &entry(2)?.1.into())?;
                fuel.spend(2 * amount.steps())?;
                operator.on_numbers(&input(0).number()?, &amount)?.into()
            }
            BagStep::PushEach => {
                bags::changed(input(0), &[(input(1).assigned()?, entry(2)?.1)], fuel)?
            }
        };
        instruction
            .output
            .into_iter()
            .zip([output])
            .for_each(|(slot, own)| self.slots[slot as usize] = own);
        Ok(false)
    }

    /// Gives the new bag.
    fn write_item(
        &mut self,
        bag: Slot,
        path: &[Slot],
        (operator, operand): (Option<Operator>, Value),
        hands: &[Slot],
    ) -> Result<Value> {
        let (bag, fuel) = (&self.slots[bag as usize], &mut self.fuel);
        let (number, old) = ticket_in(&self.slots[path[0] as usize])?;
        let mut new = old.clone();
        update_at(&mut new, &path[1..], &self.slots, operator, operand, fuel)?;
        let bag = bags::changed(bag, &[(&new, 1), (old, -1)], fuel)?;
        for &hand in hands {
            let hand = &mut self.slots[hand as usize];
            fuel.spend(TICKET_STEPS + hand.size())?;
            *hand = bags::followed(hand, &bags::ticket(number, &new)?)?;
        }
        Ok(bag)
    }

    fn call_on_bag(&mut self, builtin: Builtin, inputs: &[Slot]) -> Result<Value> {
        let (bag, fuel) = (&self.slots[inputs[0] as usize], &mut self.fuel);
        let mut all = entries(bag)?.map(|(value, count)| (value, count.abs()));
        fuel.spend(bag.size())?;
        let list = match builtin {
            Builtin::Length => return Ok(Value::Whole(all.map(|entry| entry.1).sum())),
            Builtin::Count => {
                let wanted = self.slots[inputs[1] as usize].assigned()?;
                let add = |sum: i64, (value, count): (&Value, i64)| {
                    Ok(sum + count * i64::from(Comparator::Equal.holds(value, wanted, fuel)?))
                };
                return all.try_fold(0, add).map(Value::Whole);
            }
            Builtin::Sum => {
                let add = |sum: Exact, (value, count): (&Value, i64)| {
                    let number = value.as_number().ok_or_else(needs_order)?;
                    fuel.spend(sum.steps())?;
                    Operator::Add
                        .on_numbers(&sum, &Operator::Multiply.on_numbers(&number, &count.into())?)
                };
                return all.try_fold(Exact::ZERO, add).map(Value::from);
            }
            Builtin::Sorted | Builtin::Product => {
                fuel.spend(all.clone().map(|entry| entry.1 as usize).sum())?;
                all.flat_map(|(value, count)| std::iter::repeat_n(value.clone(), count as usize))
                    .collect()
            }
            // To the rest, an item that is there twice is as one.
            _ => all.map(|entry| entry.0.clone()).collect(),
        };
        bags::check_unlike(bag)?;
        let output = builtin.call(&[0], &[Value::list(list)?], fuel)?;
        if builtin == Builtin::Distinct {
            return bags::of_list(&output, [0, 0], fuel);
        }
        Ok(output)
    }

    #[inline(never)]
    pub(super) fn holds_of_bag(
        &mut self,
        test: BagTest,
        instruction: &Instruction,
    ) -> Result<bool> {
        let BagTest::Compare(comparator, side) = test else {
            self.input(instruction, 1).length()?;
            return Ok(*ticket_in(self.input(instruction, 0))?.1 != Value::Whole(0));
        };
        let [bag, other] =
            [side, 1 - side].map(|at| &self.slots[instruction.inputs[at as usize] as usize]);
        let (mut all, fuel) = (entries(bag)?, &mut self.fuel);
        fuel.spend(bag.size() + other.assigned()?.size() / 8)?;
        if comparator == Comparator::In {
            return all.try_fold(false, |is_in, own| {
                Ok(is_in | Comparator::Equal.holds(own.0, other, fuel)?)
            });
        }
        let mut is_equal = other.length()? as i64 == all.clone().map(|entry| entry.1.abs()).sum();
        if is_equal && bag.size() > 0 {
            let (Value::List(list), item) = (other, other.item(0)) else {
                return Err(needs_order());
            };
            if item.is_list() || list.items().iter().any(|own| *own != item) {
                return Err(needs_order());
            }
            for (value, _) in all {
                is_equal &= Comparator::Equal.holds(value, &item, fuel)?;
            }
        }
        Ok(is_equal == (comparator == Comparator::Equal))
    }

    /// The list of a pick's outcomes, and that of their weights.
    pub fn bag_outcomes(
        &mut self,
        pick: BagPick,
        instruction: &Instruction,
        labels: &[String],
    ) -> Result<[Value; 2]> {
        let own = match pick {
            BagPick::Index { arity, .. } => arity.into(),
            BagPick::Weighted { .. } | BagPick::Listed { .. } => 1,
            BagPick::Hand { .. } => 2,
            BagPick::Item => 0,
        };
        let (inputs, slots) = (&instruction.inputs[..], &self.slots);
        let (list, bag) = (&slots[inputs[0] as usize], &slots[inputs[own] as usize]);
        let held = held(&inputs[own + 1..], slots);
        let fresh = unused_number(&held);
        let outcomes = match pick {
            BagPick::Item => {
                entries(bag)?.map(|(value, count)| (value.clone(), count.abs())).collect()
            }
            BagPick::Index { first, .. } | BagPick::Weighted { first } => {
                let (draw, inputs) = match pick {
                    BagPick::Index { draw, .. } => (draw, &inputs[..own]),
                    _ => (Draw::Pick, &inputs[..1]),
                };
                check_indices(even_range(draw, inputs, slots, labels), first, bag)?;
                bags::classes(entries(bag)?, &held, fresh)?
            }
            BagPick::Hand { first } => {
                check_indices(as_range(list), first, bag)?;
                return hands(bag, &held, slots[inputs[1] as usize].count()?, &mut self.fuel);
            }
            BagPick::Listed { is_split: true } => {
                let named = |(ticket, count)| match ticket_in(ticket)? {
                    (ANYONE, value) => Ok((bags::ticket(fresh, value)?, count)),
                    _ => Ok((ticket.clone(), count)),
                };
                entries(list)?.map(named).collect::<Result<_>>()?
            }
            BagPick::Listed { is_split: false } => {
                // Only a list with each item of a value once is sure to have those that are held.
                let whole = |(ticket, count)| {
                    let entry = (ticket_in(ticket)?.1, count);
                    entries(bag)?.find(|own| *own == entry).ok_or_else(needs_order)
                };
                let listed = entries(list)?.map(whole).collect::<Result<Vec<_>>>()?;
                bags::classes(listed.into_iter(), &held, fresh)?
            }
        };
        if outcomes.is_empty() {
            return Err(prob_core::Error::invalid("there is nothing to pick from"));
        }
        self.fuel.spend(outcomes.len() * (TICKET_STEPS + held.len()))?;
        let weight = |(outcome, count): &(Value, i64)| match pick {
            BagPick::Weighted { .. } => Ok(Operator::Multiply
                .on_numbers(&ticket_in(outcome)?.1.number()?, &(*count).into())?
                .into()),
            _ => Ok(Value::Whole(*count)),
        };
        let weights = Value::list(outcomes.iter().map(weight).collect::<Result<_>>()?)?;
        Ok([Value::list(outcomes.into_iter().map(|own| own.0).collect())?, weights])
    }
}
