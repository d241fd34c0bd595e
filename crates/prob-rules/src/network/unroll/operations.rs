//! The instructions that only compute, on symbols.
//!
//! Any of them can be one node on whole values. Arithmetic and lists have ways that keep more apart.

use super::symbols::{Item, Symbol, UNSET};
use super::{Attempt, Cause, Check, Path, Stop, Unroller};
use crate::network::builder::{FALSE, TRUE, ZERO};
use crate::network::domain::{Domain, Kind};
use crate::network::lexicon::Word;
use crate::network::node::{Fold, Id, Op};
use crate::typed::{Action, Instruction, Slot};
use crate::value::{Builtin, Comparator, Exact, Operator, Value};
use itertools::Itertools;
use std::rc::Rc;

/// Of a range whose ends vary, if a loop over it is written out.
const MOST_NUMBERS: i64 = 1000;

impl Unroller<'_> {
    pub(super) fn compute(&mut self, path: &mut Path) -> Attempt<()> {
        let (at, instruction) = (self.at, self.instruction(self.at));
        let (mut inputs, Some(output)) = (self.inputs(path, instruction), instruction.output)
        else {
            return Ok(());
        };
        // A list that nothing else holds is changed in place.
        path.slots[output as usize] = UNSET;
        path.slots[output as usize] = match (instruction.action, inputs.first()) {
            (Action::Call(Builtin::Length), Some(Symbol::Filtered(items)))
                if self.starts_each(at) =>
            {
                self.filtered_loops.insert(at);
                Symbol::Known(Value::Whole(items.len() as i64))
            }
            (Action::Index, Some(Symbol::Filtered(items)))
                if at >= 3 && self.starts_each(at - 3) =>
            {
                let done = inputs[1].known().ok_or(Stop::Unsupported)?.count()?;
                self.skip_unless(items[done].is_there, done, path)?;
                items[done].value.clone()
            }
            (Action::Call(Builtin::Distinct), Some(list)) if self.is_order_unread(at) => {
                let sorted = self.on_list(Builtin::Sorted, list, &[]);
                inputs[0] = self.unless_unsupported(sorted)?.unwrap_or(list.clone());
                self.operate(instruction.action, inputs)?
            }
            (Action::Call(Builtin::Range), _) if self.starts_sure_loop(at + 1, output) => {
                let numbers = self.numbers_between(&inputs);
                match self.unless_unsupported(numbers)? {
                    Some(numbers) => numbers,
                    None => self.operate(instruction.action, inputs)?,
                }
            }
            _ => self.operate(instruction.plain_action(), inputs)?,
        };
        Ok(())
    }

    /// Whether a `for` takes its list's length here. It then goes through all the items of a filtered
    /// list, and skips each in the runs that lack it.
    fn starts_each(&self, at: usize) -> bool {
        let [length, _, test, item, ..] = &self.entry.program.code.instructions[at..] else {
            return false;
        };
        (length.action, test.action, item.action)
            == (
                Action::Call(Builtin::Length),
                Action::BranchOn(Comparator::Equal, true),
                Action::Index,
            )
            && length.output == Some(test.inputs[1])
            && *item.inputs == [length.inputs[0], test.inputs[0]]
            && self.is_hidden(test.inputs[0])
    }

    /// Whether a `for` over this list starts here, and has no chance or choice in it.
    fn starts_sure_loop(&self, at: usize, list: Slot) -> bool {
        let body = || &self.entry.program.code.instructions[at..self.instruction(at + 2).target];
        self.starts_each(at)
            && self.instruction(at).inputs[0] == list
            && !body().iter().any(Instruction::is_fork)
    }

    /// For a path that leaves the stretch here, perhaps inside such a loop. The machine counts only the
    /// items that are there.
    pub(super) fn recount_filtered_loops(&mut self, at: usize, path: &mut Path) -> Attempt<()> {
        for start in self.filtered_loops.clone() {
            let (list, test) = (self.instruction(start).inputs[0], self.instruction(start + 2));
            let Symbol::Filtered(items) = path.slots[list as usize].clone() else { continue };
            for slot in test.inputs.iter().map(|&slot| slot as usize) {
                if self.is_live(at, slot) {
                    let count = path.slots[slot].known().ok_or(Stop::Unsupported)?.count()?;
                    let there = self.length(&items[..count])?;
                    path.slots[slot] = self.symbol(there);
                }
            }
        }
        Ok(())
    }

    /// A range whose ends vary, for a `for` to go through: each number that it may have, in some runs.
    fn numbers_between(&mut self, ends: &[Symbol]) -> Attempt<Symbol> {
        let (first, last) = (self.number(&ends[0])?, self.number(&ends[1])?);
        let bounds = |id: Id| {
            self.builder.domain(id).bounds.filter(|_| self.builder.kind(id) == Kind::Whole)
        };
        let ([least, _], [_, most]) = bounds(first).zip(bounds(last)).ok_or(Stop::Unsupported)?;
        if ends.iter().all(|end| end.known().is_some()) || most.saturating_sub(least) > MOST_NUMBERS
        {
            return Err(Stop::Unsupported);
        }
        let mut items = Vec::new();
        for number in least..=most {
            let own = self.builder.whole(number)?;
            let [has_begun, goes_on] = [(first, own), (own, last)]
                .map(|(less, more)| self.builder.compare(Comparator::AtMost, less, more));
            let is_there = self.builder.fold(Fold::And, has_begun?, goes_on?)?;
            items.push(Item { is_there, value: Symbol::Known(Value::Whole(number)) });
        }
        self.spend(items.len())?;
        self.list(items)
    }

    fn skip_unless(&mut self, is_there: Id, done: usize, path: &mut Path) -> Attempt<()> {
        let (test, is_missing) = (self.instruction(self.at - 1), self.builder.not(is_there)?);
        let Some(mut skipping) = self.split(path, is_missing)? else { return Ok(()) };
        skipping.slots[test.inputs[0] as usize] = Symbol::Known(Value::Whole(done as i64 + 1));
        self.arrive(test.target - 1, skipping)
    }

    /// Whether the list that is made here is only read by the next instruction, and in no order.
    fn is_order_unread(&self, at: usize) -> bool {
        use Builtin::*;
        let (own, next) = (self.instruction(at), self.instruction(at + 1));
        matches!(next.action, Action::Call(Length | Sum | Product | Sorted))
            && own.output == Some(next.inputs[0])
            && !self.is_live(at + 2, next.inputs[0] as usize)
    }

    pub(super) fn unless_unsupported<T>(&self, attempt: Attempt<T>) -> Attempt<Option<T>> {
        match attempt {
            Err(Stop::Unsupported) => Ok(None),
            other => other.map(Some),
        }
    }

    pub(super) fn operate(&mut self, action: Action, mut inputs: Vec<Symbol>) -> Attempt<Symbol> {
        if inputs.iter().all(|input| input.known().is_some()) {
            return self.by_machine(action, inputs).map(Symbol::Known);
        }
        let may_be_unset = |input: &Symbol| match *input {
            Symbol::Node(id) => self.builder.kind(id) == Kind::MaybeUnset,
            _ => *input == UNSET,
        };
        if !inputs.iter().any(may_be_unset) {
            if action == Action::Copy {
                return Ok(inputs.swap_remove(0));
            } else if self.only_moves_items(action, &inputs) {
                return self.by_machine(action, inputs).map(Symbol::of);
            }
            let kept_apart = self.kept_apart(action, &inputs);
            if let Some(output) = self.unless_unsupported(kept_apart)? {
                return Ok(output);
            }
        }
        let inputs = inputs.iter().map(|input| self.node(input)).collect::<Attempt<Vec<_>>>()?;
        let output = self.apply(action, &inputs)?;
        self.opened(output)
    }

    fn by_machine(&mut self, action: Action, inputs: Vec<Symbol>) -> Attempt<Value> {
        if inputs.contains(&UNSET) {
            let known = |input: &Symbol| if *input == UNSET { Word::UNSET } else { Word::ZERO };
            let nodes = inputs.iter().map(|input| self.builder.known(known(input)));
            return Err(Stop::Mistake(Cause::Inputs(action, nodes.try_collect()?)));
        }
        let values =
            inputs.into_iter().map(|input| self.shape(input)).collect::<Attempt<Vec<_>>>()?;
        let read = match (action, values.first()) {
            (Action::Index | Action::Copy | Action::Call(Builtin::Length), _) => 0,
            (Action::Update(_) | Action::Push, Some(Value::List(list)))
                if Rc::strong_count(list) == 1 =>
            {
                0
            }
            _ => values.iter().map(Value::size).sum(),
        };
        self.spend(read / 16)?;
        Ok(self.builder.lexicon.compute(action, values)?)
    }

    /// Whether the machine would look at no stand-in.
    fn only_moves_items(&self, action: Action, inputs: &[Symbol]) -> bool {
        use Builtin::*;
        let is_list = |input: &Symbol| input.has_items() && !matches!(input, Symbol::Filtered(_));
        let is_known = |input: &Symbol| input.known().is_some();
        match (action, inputs) {
            (Action::Call(List), _) => true,
            (Action::Call(Length | Reversed | Subsets | Zip), all) => all.iter().all(is_list),
            (Action::Index | Action::Call(Enumerate), [list, rest @ ..]) => {
                is_list(list) && rest.iter().all(is_known)
            }
            (Action::Push, [list, _]) => is_list(list),
            (Action::Update(None), [list, _, index]) => is_list(list) && is_known(index),
            (Action::Arithmetic(operator) | Action::Update(Some(operator)), [a, b]) => {
                match operator {
                    Operator::Add => is_list(a) && is_list(b),
                    Operator::Multiply => is_list(a) && is_known(b) || is_known(a) && is_list(b),
                    _ => false,
                }
            }
            _ => false,
        }
    }

    fn kept_apart(&mut self, action: Action, inputs: &[Symbol]) -> Attempt<Symbol> {
        use Builtin::*;
        let node = match (action, inputs) {
            (Action::Update(operator), [list, operand, index, deeper @ ..]) if list.has_items() => {
                return self.update(list, index, &mut |unroller, item| match (operator, deeper) {
                    (None, []) => Ok(operand.clone()),
                    _ => unroller.operate(action, [&[item, operand.clone()], deeper].concat()),
                })
            }
            (Action::Index, [list, index]) if list.has_items() => return self.item_at(list, index),
            (Action::Push, [list, value]) if list.has_items() => {
                let mut items = self.items(list)?;
                items.push(Item { is_there: TRUE, value: value.clone() });
                return self.list(items);
            }
            (Action::Arithmetic(Operator::Add) | Action::Update(Some(Operator::Add)), [a, b])
                if a.has_items() && b.has_items() =>
            {
                let items = [self.items(a)?, self.items(b)?].concat();
                return self.list(items);
            }
            (
                Action::Call(WithoutCard | WithoutCards | Length),
                [Symbol::Deck(..) | Symbol::Known(_), ..],
            ) => return self.on_deck(action, inputs),
            (Action::Compare(Comparator::In), [wanted, list]) if list.has_items() => {
                self.contains(list, wanted)?
            }
            (Action::Compare(comparator), [a, b]) if a.has_items() && b.has_items() => {
                self.compare_lists(comparator, a, b)?
            }
            (Action::Call(builtin @ (Least | Greatest)), [_, _, ..])
                if inputs.iter().all(|input| self.is_draw(input)) =>
            {
                let pool = self.whole_list(inputs.to_vec())?;
                return self.on_list(builtin, &pool, &[]);
            }
            (Action::Call(builtin), [list, rest @ ..]) if list.has_items() => {
                return self.on_list(builtin, list, rest)
            }
            _ => {
                let numbers =
                    inputs.iter().map(|input| self.number(input)).collect::<Attempt<Vec<_>>>()?;
                self.on_numbers(action, &numbers)?
            }
        };
        Ok(self.symbol(node))
    }

    fn is_draw(&self, symbol: &Symbol) -> bool {
        let is_it =
            |id: Id| self.builder.nodes[id].op.is_draw() && self.builder.kind(id).is_number();
        matches!(*symbol, Symbol::Node(id) if is_it(id))
    }

    /// The node of what is always a number or a truth.
    pub(super) fn number(&mut self, symbol: &Symbol) -> Attempt<Id> {
        match *symbol {
            Symbol::Node(id) if self.builder.kind(id).is_numeric() => Ok(id),
            Symbol::Known(ref value) if value.as_number().is_some() => self.node(symbol),
            _ => Err(Stop::Unsupported),
        }
    }

    fn on_numbers(&mut self, action: Action, numbers: &[Id]) -> Attempt<Id> {
        let last = self.symbol(numbers[numbers.len() - 1]);
        let (known, builder) = (last.known().and_then(Value::as_number), &mut self.builder);
        Ok(match (action, numbers) {
            (Action::Arithmetic(operator) | Action::Update(Some(operator)), &[a, b]) => {
                match (operator, known) {
                    (Operator::Add, _) => builder.fold(Fold::Add, a, b)?,
                    (Operator::Subtract, _) => builder.subtract(a, b)?,
                    (Operator::Multiply, _) => builder.fold(Fold::Multiply, a, b)?,
                    (Operator::Divide, Some(divisor)) if divisor.sign() != 0 => {
                        let inverse = builder
                            .value(&operator.on_numbers(&Exact::from(1), &divisor)?.into())?;
                        builder.fold(Fold::Multiply, a, inverse)?
                    }
                    (Operator::Remainder, Some(divisor)) if builder.kind(a) <= Kind::Whole => {
                        let modulus = divisor
                            .to_i64()
                            .filter(|&whole| whole > 0 && Word::whole(whole).is_some());
                        builder.remainder(a, modulus.ok_or(Stop::Unsupported)?)?
                    }
                    _ => return Err(Stop::Unsupported),
                }
            }
            (Action::Compare(comparator), &[a, b]) if comparator != Comparator::In => {
                builder.compare(comparator, a, b)?
            }
            (Action::Call(Builtin::Negate), &[a]) => builder.subtract(ZERO, a)?,
            (Action::Call(Builtin::Not), &[a]) if builder.kind(a) == Kind::Truth => {
                builder.not(a)?
            }
            (Action::Call(Builtin::Least), [a, rest @ ..]) if !rest.is_empty() => {
                builder.fold_all(Fold::Least, *a, rest)?
            }
            (Action::Call(Builtin::Greatest), [a, rest @ ..]) if !rest.is_empty() => {
                builder.fold_all(Fold::Greatest, *a, rest)?
            }
            _ => return Err(Stop::Unsupported),
        })
    }

    /// The node of a condition, which is an error unless it is a truth.
    pub(super) fn truth(&mut self, symbol: &Symbol) -> Attempt<Id> {
        let id = self.node(symbol)?;
        if self.builder.kind(id) == Kind::Truth {
            return Ok(id);
        }
        let opposite = self.apply(Action::Call(Builtin::Not), &[id])?;
        Ok(self.builder.not(opposite)?)
    }

    /// Notes that the path fails in the runs in which `truth` holds.
    pub(super) fn check(&mut self, truth: Id, action: Action, inputs: &[Id]) -> Attempt<()> {
        let fails = self.builder.fold(Fold::And, self.guard, truth)?;
        let cause = Cause::Inputs(action, inputs.to_vec());
        self.checks.extend((fails != FALSE).then_some(Check { place: self.at, fails, cause }));
        Ok(())
    }

    pub(super) fn check_whether_it_fails(&mut self, action: Action, inputs: &[Id]) -> Attempt<()> {
        let verb = self.builder.lexicon.verb(action);
        let fails = self.builder.function(Op::Fails(verb), inputs, Domain::TRUTH)?;
        self.check(fails, action, inputs)
    }

    /// One node that leaves the action to the machine. If its inputs have few values, trying them all
    /// tells its domain, and whether it can fail.
    pub(super) fn apply(&mut self, action: Action, inputs: &[Id]) -> Attempt<Id> {
        let (domain, can_fail) = match self.builder.combinations(inputs)? {
            Some(all) => {
                self.spend(all.len())?;
                let outputs = all.iter().map(|words| self.builder.lexicon.apply(action, words));
                let outputs: Vec<Word> = outputs.flatten_ok().try_collect()?;
                let can_fail = outputs.len() < all.len();
                if outputs.is_empty() {
                    return Err(Stop::Mistake(Cause::Inputs(action, inputs.to_vec())));
                }
                (Domain::of(outputs, self.builder.lexicon), can_fail)
            }
            None => (Domain::any(self.kind_of(action, inputs), self.builder.count(inputs)), true),
        };
        if can_fail {
            self.check_whether_it_fails(action, inputs)?;
        }
        let op = Op::Apply(self.builder.lexicon.verb(action), domain.sample());
        Ok(self.builder.function(op, inputs, domain)?)
    }

    /// Of what the action gives, if it gives anything.
    fn kind_of(&self, action: Action, inputs: &[Id]) -> Kind {
        let types = inputs.iter().map(|&id| self.builder.kind(id).own_type()).collect_vec();
        Kind::of_type(crate::typed::of_output(action, &types))
    }
}
