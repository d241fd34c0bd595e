//! Works out, beside the machine, how each value depends on the state's numbers, and writes the trace.
//!
//! A value's *shadow* says how to get it from the registers. Whatever has no rule here *pins* its
//! inputs: the trace then holds only for states that give those the same values, so the machine's
//! result is a constant. That is right for any instruction, and the rules only let more states share a trace.
//!
//! Invariant: what is written depends only on the state's shape and on the tests and pins so far. It
//! never depends on a number that is not pinned, so every state that comes to a node would write the same one.

use super::tree::{Forest, Node, Operation, Registers, Term, MOST_NUMBER, UNKNOWN, UNTRACED};
use crate::explore::Packer;
use crate::typed::{Action, Instruction};
use crate::value::{position, Builtin, Comparator, Operator, Value};
use std::mem::discriminant;

/// Sorting more items than this takes too many registers.
const MOST_SORTED: usize = 8;

#[derive(Clone, Default)]
pub enum Shadow {
    /// The same in every state that comes this way.
    #[default]
    Fixed,
    /// Of a whole number or a truth.
    Number(Term),
    /// Of a list that is not long.
    List(Vec<Shadow>),
}

/// One of the machine's values, and its shadow.
#[derive(Clone)]
pub struct Shadowed(pub Value, pub Shadow);

impl Shadowed {
    /// Of a state's value, whose numbers are in the registers after the `last` that is in use.
    pub fn loaded(value: &Value, last: &mut u8) -> Shadowed {
        let whole = Shadowed(value.clone(), Shadow::Fixed);
        let shadow = match (value, whole.items()) {
            (Value::Whole(_) | Value::Truth(_), _) => {
                *last += 1;
                Shadow::Number(Term { register: *last, offset: 0 })
            }
            (Value::List(_), Some(items)) => {
                Shadow::List(items.iter().map(|item| Shadowed::loaded(&item.0, last).1).collect())
            }
            _ => Shadow::Fixed,
        };
        Shadowed(whole.0, shadow)
    }

    fn item(&self, index: usize) -> Shadowed {
        let shadow = if let Shadow::List(items) = &self.1 { items.get(index) } else { None };
        Shadowed(self.0.item(index), shadow.cloned().unwrap_or_default())
    }

    /// Of a list that is not long.
    pub fn items(&self) -> Option<Vec<Shadowed>> {
        let length = self.0.length().ok().filter(|&own| own.max(self.0.size()) <= Packer::SHORT)?;
        Some((0..length).map(|index| self.item(index)).collect())
    }
}

/// What a trace has settled on its way to a node.
#[derive(Clone)]
pub struct Trail {
    pub node: usize,
    pub last_register: u8,
    pinned: Vec<u8>,
    tests: Vec<(Comparator, [Term; 2])>,
}

pub struct Tracer<'a> {
    pub forest: &'a mut Forest,
    pub registers: &'a mut Registers,
    pub trail: Trail,
}

impl<'a> Tracer<'a> {
    pub fn new(forest: &'a mut Forest, registers: &'a mut Registers, root: usize) -> Self {
        let trail = Trail { node: root, last_register: 0, pinned: vec![0], tests: Vec::new() };
        Tracer { forest, registers, trail }
    }

    /// Leaves every state that comes this way to the machine.
    pub fn give_up(&mut self) {
        self.forest.fill(self.trail.node, Node::Untraced);
        self.trail.node = UNTRACED;
    }

    pub fn has_given_up(&self) -> bool {
        matches!(self.forest.get(self.trail.node).0, Node::Untraced)
    }

    /// Adds a fork or a leaf, and gives its first child.
    pub fn end_with(&mut self, node: Node) -> Option<usize> {
        self.forest.fill(self.trail.node, node);
        (!self.has_given_up()).then(|| self.forest.get(self.trail.node).1)
    }

    fn write(&mut self, node: Node) {
        self.forest.fill(self.trail.node, node);
        self.trail.node = self.forest.step(self.trail.node, self.registers).unwrap_or(UNTRACED);
    }

    /// Writes a node that puts its result in a new register.
    fn work_out(&mut self, node: impl FnOnce(u8) -> Node) -> Term {
        match self.trail.last_register.checked_add(1) {
            Some(register) => {
                self.trail.last_register = register;
                self.write(node(register));
            }
            None => self.give_up(),
        }
        Term { register: self.trail.last_register, offset: 0 }
    }

    pub fn is_fixed(&self, shadow: &Shadow) -> bool {
        match shadow {
            Shadow::Fixed => true,
            Shadow::Number(term) => self.trail.pinned.contains(&term.register),
            Shadow::List(items) => items.iter().all(|item| self.is_fixed(item)),
        }
    }

    pub fn pin(&mut self, shadow: &Shadow) {
        match *shadow {
            Shadow::Number(Term { register, .. }) if !self.is_fixed(shadow) => {
                let pin = self.trail.node;
                self.write(Node::Pin(register));
                if self.trail.node == UNKNOWN {
                    let value = self.registers[usize::from(register)];
                    self.trail.node = self.forest.add_pinned(pin, value);
                }
                self.trail.pinned.push(register);
            }
            Shadow::List(ref items) => items.iter().for_each(|item| self.pin(item)),
            _ => {}
        }
    }

    /// Of a whole number or a truth.
    pub fn term(&self, Shadowed(value, shadow): &Shadowed) -> Option<Term> {
        match (value, shadow) {
            (_, Shadow::Number(term)) if !self.is_fixed(shadow) => Some(*term),
            (Value::Whole(whole), _) => Some(Term::constant(*whole)),
            (Value::Truth(truth), _) => Some(Term::constant((*truth).into())),
            _ => None,
        }
    }

    fn terms(&self, all: &[Shadowed]) -> Option<Vec<Term>> {
        all.iter().map(|own| self.term(own)).collect()
    }

    /// Whether it holds, as it then does for every state that goes on this way.
    fn test(&mut self, comparator: Comparator, operands @ [left, right]: [Term; 2]) -> bool {
        if left.register != right.register && !self.trail.tests.contains(&(comparator, operands)) {
            self.trail.tests.push((comparator, operands));
            self.write(Node::Test { comparator, operands });
        }
        comparator.holds_for(left.value(self.registers).cmp(&right.value(self.registers)))
    }

    /// Tests pairs until one is equal, or one is not, as `is_equal` says.
    fn find(&mut self, pairs: impl IntoIterator<Item = [Term; 2]>, is_equal: bool) {
        pairs.into_iter().any(|pair| self.test(Comparator::Equal, pair) == is_equal);
    }

    /// Settles whether two values are the very same, and is false if a test finds that they are not.
    pub fn may_be_same(&mut self, one: &Shadowed, other: &Shadowed) -> bool {
        match (self.term(one).zip(self.term(other)), one.items().zip(other.items())) {
            (Some(terms), _) => self.test(Comparator::Equal, terms.into()),
            (_, Some((own, others))) => {
                own.iter().zip(&others).all(|(a, b)| self.may_be_same(a, b))
            }
            _ => true,
        }
    }

    fn combine(&mut self, operation: Operation, left: Term, right: Term) -> Term {
        let offset = operation.apply(left.offset, right.offset);
        let near = offset.filter(|offset| offset.unsigned_abs() <= MOST_NUMBER / 2);
        let folded = match (operation, left.register, right.register) {
            (_, 0, 0) => offset.map(Term::constant),
            (Operation::Arithmetic(Operator::Add | Operator::Subtract), register, 0)
            | (Operation::Arithmetic(Operator::Add), 0, register) => {
                near.map(|offset| Term { register, offset })
            }
            _ => None,
        };
        let operands = [left, right];
        folded.unwrap_or_else(|| {
            self.work_out(|output| Node::Compute { operation, operands, output })
        })
    }

    fn fold(&mut self, operation: Operation, terms: Vec<Term>) -> Option<Shadow> {
        terms.into_iter().reduce(|all, own| self.combine(operation, all, own)).map(Shadow::Number)
    }

    /// The shadow of the output of an instruction that is about to be carried out. If that fails,
    /// it does not matter what this has done.
    pub fn follow(&mut self, instruction: &Instruction, inputs: &[Shadowed]) -> Shadow {
        if inputs.iter().all(|input| self.is_fixed(&input.1)) {
            return Shadow::Fixed;
        }
        self.by_rule(instruction.action, inputs).unwrap_or_else(|| {
            inputs.iter().for_each(|input| self.pin(&input.1));
            Shadow::Fixed
        })
    }

    fn by_rule(&mut self, action: Action, inputs: &[Shadowed]) -> Option<Shadow> {
        match (action, inputs) {
            (Action::Copy, [own]) => Some(own.1.clone()),
            (Action::Arithmetic(operator) | Action::Tick { operator, .. }, [left, right]) => {
                self.arithmetic(operator, left, right)
            }
            (Action::Branch(_) | Action::Observe, [truth]) => {
                self.test(Comparator::Equal, [self.term(truth)?, Term::constant(0)]);
                Some(Shadow::Fixed)
            }
            (Action::Compare(comparator), [left, right])
                if comparator != Comparator::In && !left.0.is_list() =>
            {
                self.fold(
                    Operation::Compare(comparator),
                    self.terms(&[left.clone(), right.clone()])?,
                )
            }
            (Action::Compare(comparator) | Action::BranchOn(comparator, _), [left, right]) => {
                self.settle(comparator, left, right).map(|()| Shadow::Fixed)
            }
            (Action::Index, [list, index]) => self.index(list, index),
            (Action::Update(operator), [target, operand, path @ ..]) => {
                self.updated(target, path, operator, operand)
            }
            (Action::Push, [list, item]) => {
                Some(list_of([list.items()?, vec![item.clone()]].concat()))
            }
            (Action::Call(builtin), _) => self.call(builtin, inputs),
            _ => None,
        }
    }

    fn arithmetic(
        &mut self,
        operator: Operator,
        left: &Shadowed,
        right: &Shadowed,
    ) -> Option<Shadow> {
        match operator {
            Operator::Divide => None,
            Operator::Add if left.0.is_list() => {
                Some(list_of([left.items()?, right.items()?].concat()))
            }
            _ => self
                .fold(Operation::Arithmetic(operator), vec![self.term(left)?, self.term(right)?]),
        }
    }

    /// Writes tests that leave a comparison only one result.
    fn settle(&mut self, comparator: Comparator, left: &Shadowed, right: &Shadowed) -> Option<()> {
        match (comparator, &right.0) {
            (Comparator::In, &Value::Range { first, length: length @ 1.. }) => {
                let own = self.term(left)?;
                if self.test(Comparator::AtLeast, [own, Term::constant(first)]) {
                    self.test(Comparator::AtMost, [own, Term::constant(first + (length - 1))]);
                }
            }
            (Comparator::In, _) => {
                let (own, items) = (self.term(left)?, self.terms(&right.items()?)?);
                self.find(items.into_iter().map(|item| [item, own]), true);
            }
            (Comparator::Equal | Comparator::Unequal, list) if list.is_list() => {
                let (own, others) = (self.terms(&left.items()?)?, self.terms(&right.items()?)?);
                self.find(own.into_iter().zip(others).map(Into::into), false);
            }
            _ => _ = self.test(comparator, [self.term(left)?, self.term(right)?]),
        }
        Some(())
    }

    fn index(&mut self, list: &Shadowed, index: &Shadowed) -> Option<Shadow> {
        let term = self.term(index)?;
        if let (Value::List(own), true) = (&list.0, self.is_fixed(&list.1)) {
            if let first @ (Value::Whole(_) | Value::Truth(_)) = own.items().first()? {
                // A few items are looked at, so that a list of mixed kinds is mostly pinned instead.
                let mut items = own.items().iter().take(Packer::SHORT);
                if items.all(|item| discriminant(item) == discriminant(first)) {
                    let node = |output| Node::Item { list: list.0.clone(), index: term, output };
                    return Some(Shadow::Number(self.work_out(node)));
                }
            }
        }
        self.pin(&index.1);
        Some(list.item(position(&list.0, index.0.whole().ok()?).ok()?).1)
    }

    fn updated(
        &mut self,
        target: &Shadowed,
        path: &[Shadowed],
        operator: Option<Operator>,
        operand: &Shadowed,
    ) -> Option<Shadow> {
        let Some((index, deeper)) = path.split_first() else {
            let Some(operator) = operator else { return Some(operand.1.clone()) };
            return self.arithmetic(operator, target, operand);
        };
        self.pin(&index.1);
        let (mut items, at) = (target.items()?, position(&target.0, index.0.whole().ok()?).ok()?);
        items[at].1 = self.updated(&items[at], deeper, operator, operand)?;
        Some(list_of(items))
    }

    fn call(&mut self, builtin: Builtin, inputs: &[Shadowed]) -> Option<Shadow> {
        use Operation::{Arithmetic, Compare, Greatest, Least};
        let (first, zero) = (inputs.first()?, Term::constant(0));
        let items = |tracer: &Self| tracer.terms(&first.items()?);
        match builtin {
            Builtin::Length => Some(Shadow::Fixed),
            Builtin::List => Some(list_of(inputs.to_vec())),
            Builtin::Reversed => Some(list_of(first.items()?.into_iter().rev().collect())),
            Builtin::Sum => self.fold(Arithmetic(Operator::Add), items(self)?),
            Builtin::Least | Builtin::Greatest => {
                let terms = if inputs.len() > 1 { self.terms(inputs)? } else { items(self)? };
                self.fold(if builtin == Builtin::Least { Least } else { Greatest }, terms)
            }
            Builtin::Count => {
                let wanted = self.term(&inputs[1])?;
                let items = items(self)?.into_iter();
                let hits = items.map(|item| self.combine(Compare(Comparator::Equal), item, wanted));
                let hits = hits.collect();
                self.fold(Arithmetic(Operator::Add), hits)
            }
            Builtin::Any | Builtin::All => {
                let pairs = items(self)?.into_iter().map(|item| [item, zero]);
                self.find(pairs, builtin == Builtin::All);
                Some(Shadow::Fixed)
            }
            Builtin::Not => self.fold(Compare(Comparator::Equal), vec![self.term(first)?, zero]),
            Builtin::Xor => self.arithmetic(Operator::Xor, first, &inputs[1]),
            Builtin::Negate => {
                self.fold(Arithmetic(Operator::Subtract), vec![zero, self.term(first)?])
            }
            Builtin::Size => {
                let own = self.term(first)?;
                let negated = self.combine(Arithmetic(Operator::Subtract), zero, own);
                self.fold(Greatest, vec![own, negated])
            }
            Builtin::Sorted => self.sorted(&first.items()?),
            _ => None,
        }
    }

    /// By insertion, with no test, so that every order of the items shares one trace.
    fn sorted(&mut self, items: &[Shadowed]) -> Option<Shadow> {
        if items.len() > MOST_SORTED || items.iter().any(|item| item.0.as_whole().is_none()) {
            return None;
        }
        let mut terms = self.terms(items)?;
        for high in (1..terms.len()).flat_map(|new| (1..=new).rev()) {
            let (left, right) = (terms[high - 1], terms[high]);
            terms[high - 1] = self.combine(Operation::Least, left, right);
            terms[high] = self.combine(Operation::Greatest, left, right);
        }
        Some(Shadow::List(terms.into_iter().map(Shadow::Number).collect()))
    }
}

fn list_of(items: Vec<Shadowed>) -> Shadow {
    Shadow::List(items.into_iter().map(|item| item.1).collect())
}
