//! Expressions as instructions. Their parts are worked out from left to right.

use super::{Compiler, Constant};
use crate::text::syntax::{Clause, Expression, Relation, Term};
use crate::text::{Checked, Span};
use crate::typed::{Action, Draw, Slot, Variable};
use crate::value::{Builtin, Exact, Operator, MOST_LIST_DEPTH};

/// Of two written numbers together, if they are worked out before the run.
const FOLDED_WORDS: usize = 16;

impl<'a> Compiler<'a> {
    /// The slot that holds the expression's value, which may be a variable's own.
    pub(super) fn value(&mut self, expression: &'a Expression) -> Checked<Slot> {
        match self.literal(expression, 0) {
            Some(value) => Ok(self.constant(value, expression.span)),
            None => self.nested(expression.span, |compiler| compiler.work_out(expression)),
        }
    }

    /// Calls nest deepest, so they go through a function that takes little stack.
    fn work_out(&mut self, expression: &'a Expression) -> Checked<Slot> {
        match &expression.kind {
            Term::Name(name) => self.variable(name, expression.span),
            Term::Call(name, arguments) => self.call(name, arguments, expression.span),
            _ => self.operation(expression),
        }
    }

    fn operation(&mut self, expression: &'a Expression) -> Checked<Slot> {
        let span = expression.span;
        let (action, inputs) = match &expression.kind {
            Term::Each(each) => {
                let list = self.computed(Action::Call(Builtin::List), [], span)?;
                return self.comprehension(list, &each.item, &each.clauses).map(|()| list);
            }
            Term::Conditional { branches, otherwise } => {
                let result = self.part(span);
                self.conditional(branches, otherwise, |compiler, value| {
                    let slot = compiler.value(value)?;
                    compiler.copy(result, slot, value.span)
                })?;
                return Ok(result);
            }
            Term::Index(list, path) => {
                let steps = path.iter().map(|index| (Action::Index, index));
                return self.left_to_right(list, steps, span);
            }
            Term::Arithmetic(first, rest) => {
                let steps =
                    rest.iter().map(|(operator, term)| (Action::Arithmetic(*operator), term));
                return self.left_to_right(first, steps, span);
            }
            Term::Comparison(left, rest) if rest.len() == 1 => {
                let (Relation { comparator, is_negated }, right) = &rest[0];
                let (compare, sides) =
                    (Action::Compare(*comparator), self.values([&**left, right])?);
                match is_negated {
                    true => {
                        (Action::Call(Builtin::Not), vec![self.computed(compare, sides, span)?])
                    }
                    false => (compare, sides),
                }
            }
            Term::Dice { count, sides } => {
                let inputs = [count, sides].map(|number| self.whole(*number, span));
                (Action::Chance(Draw::Dice), inputs.into())
            }
            Term::List(items) => (Action::Call(Builtin::List), self.values(items)?),
            Term::Range(ends) => (Action::Call(Builtin::Range), self.values(ends.iter())?),
            Term::Negate(part) => (Action::Call(Builtin::Negate), vec![self.value(part)?]),
            Term::Not(part) => (Action::Call(Builtin::Not), vec![self.value(part)?]),
            _ => return self.truth_by_jumps(expression),
        };
        self.computed(action, inputs, span)
    }

    /// What is written out in full, inside so many lists, unless working it out fails.
    fn literal(&mut self, expression: &Expression, depth: u8) -> Option<Constant> {
        let mut apply = |operator: Operator, left: &Exact, right: &Expression| {
            let Constant::Number(right) = self.literal(right, depth)? else { return None };
            // What may take long is left for the run, which has a budget.
            let is_quick = !matches!(operator, Operator::Power | Operator::ShiftLeft)
                && left.words() + right.words() <= FOLDED_WORDS;
            is_quick.then(|| operator.on_numbers(left, &right).ok())?.map(Constant::Number)
        };
        match &expression.kind {
            Term::Number { value, .. } => Some(Constant::Number(value.clone())),
            Term::Truth(truth) => Some(Constant::Truth(*truth)),
            Term::Negate(part) => apply(Operator::Subtract, &Exact::ZERO, part),
            Term::Arithmetic(first, rest) => match (&first.kind, &rest[..]) {
                (Term::Number { value, .. }, [(operator, right)]) => apply(*operator, value, right),
                _ => None,
            },
            Term::Label(text) => {
                let next = self.labels.len() as u32;
                let number = *self.label_numbers.entry(text.clone()).or_insert(next);
                self.labels.extend((number == next).then(|| text.clone()));
                Some(Constant::Label(number))
            }
            Term::List(items) if depth < MOST_LIST_DEPTH => {
                let items = items.iter().map(|item| self.literal(item, depth + 1));
                items.collect::<Option<_>>().map(Constant::List)
            }
            _ => None,
        }
    }

    /// The value given for the parameter at `span`. It is compiled as if it stood there.
    pub(super) fn setting(&mut self, setting: &'a Expression, span: Span) -> Checked<Slot> {
        let (instructions, variables) = (self.here(), self.variables.len());
        let slot = self.value(setting).map_err(|fault| span.fault(fault.cause))?;
        self.instructions[instructions..]
            .iter_mut()
            .for_each(|instruction| instruction.span = span);
        self.variables[variables..].fill(Variable::Part(span));
        Ok(slot)
    }

    /// The value that `slot` has now, in a slot that nothing else changes.
    pub(super) fn kept(&mut self, slot: Slot, span: Span) -> Checked<Slot> {
        match self.variables[slot as usize] {
            Variable::Named(_) => self.computed(Action::Copy, [slot], span),
            _ => Ok(slot),
        }
    }

    /// The value of an operand, which must outlast a `later_call` of one of the program's functions.
    fn operand(&mut self, expression: &'a Expression, later_call: bool) -> Checked<Slot> {
        let slot = self.value(expression)?;
        match &expression.kind {
            Term::Name(name) if later_call && self.changed_by_calls.contains(name.as_str()) => {
                self.kept(slot, expression.span)
            }
            _ => Ok(slot),
        }
    }

    pub(super) fn values(
        &mut self,
        all: impl IntoIterator<Item = &'a Expression>,
    ) -> Checked<Vec<Slot>> {
        let all = Vec::from_iter(all);
        let last_call = all.iter().rposition(|expression| self.calls_function(expression));
        let operands = all.into_iter().enumerate();
        operands.map(|(number, operand)| self.operand(operand, Some(number) < last_call)).collect()
    }

    fn left_to_right(
        &mut self,
        first: &'a Expression,
        steps: impl Iterator<Item = (Action, &'a Expression)>,
        whole: Span,
    ) -> Checked<Slot> {
        let mut steps = steps.peekable();
        let later_call = steps.peek().is_some_and(|(_, second)| self.calls_function(second));
        let mut left = self.operand(first, later_call)?;
        while let Some((action, term)) = steps.next() {
            let span = if steps.peek().is_some() { whole.to(term.span) } else { whole };
            let right = match action {
                Action::Index => self.index(left, term, span)?,
                _ => self.value(term)?,
            };
            left = self.computed(action, [left, right], span)?;
        }
        Ok(left)
    }

    /// Adds the item to `list` for each way through the clauses.
    fn comprehension(
        &mut self,
        list: Slot,
        item: &'a Expression,
        clauses: &'a [Clause],
    ) -> Checked<()> {
        self.nested(item.span, |compiler| match clauses {
            [] => {
                let value = compiler.value(item)?;
                compiler.emit(Action::Push, Some(list), [list, value], item.span).map(drop)
            }
            [Clause::If(condition), rest @ ..] => {
                let skips = compiler.jumps_if(condition, false)?;
                compiler.comprehension(list, item, rest)?;
                compiler.land(skips);
                Ok(())
            }
            [Clause::For(target, source), rest @ ..] => {
                let (items, outer) = (compiler.value(source)?, compiler.frame().bound.len());
                let variables = compiler.declare(target.places().into_iter().map(|place| place.0));
                compiler.frame().bound.extend(variables);
                compiler.each(items, source.span, target, |compiler| {
                    compiler.comprehension(list, item, rest).map(|()| Vec::new())
                })?;
                compiler.frame().bound.truncate(outer);
                Ok(())
            }
        })
    }

    /// Leaves the value of the branch that is taken to `deliver`.
    pub(super) fn conditional(
        &mut self,
        branches: &'a [(Expression, Expression)],
        otherwise: &'a Expression,
        mut deliver: impl FnMut(&mut Self, &'a Expression) -> Checked<()>,
    ) -> Checked<()> {
        let mut exits = Vec::new();
        for (condition, value) in branches {
            let skips = self.jumps_if(condition, false)?;
            deliver(self, value)?;
            exits.push(self.jump(value.span)?);
            self.land(skips);
        }
        deliver(self, otherwise)?;
        self.land(exits);
        Ok(())
    }

    fn truth_by_jumps(&mut self, condition: &'a Expression) -> Checked<Slot> {
        let span = condition.span;
        let [no, yes] = [false, true].map(|truth| self.constant(Constant::Truth(truth), span));
        let (failures, truth) = (self.jumps_if(condition, false)?, self.part(span));
        self.copy(truth, yes, span)?;
        let exit = self.jump(span)?;
        self.land(failures);
        self.copy(truth, no, span)?;
        self.land([exit]);
        Ok(truth)
    }

    /// Jumps that are taken if the condition is `truth`. Otherwise the code goes on.
    pub(super) fn jumps_if(
        &mut self,
        condition: &'a Expression,
        truth: bool,
    ) -> Checked<Vec<usize>> {
        self.nested(condition.span, |compiler| match &condition.kind {
            Term::Not(part) => compiler.jumps_if(part, !truth),
            Term::Logic { settled_by, parts } => compiler.stopping_early(
                parts.len(),
                *settled_by,
                truth,
                |compiler, number, truth| compiler.jumps_if(&parts[number], truth),
            ),
            Term::Comparison(first, rest) => compiler.comparisons(first, rest, truth),
            _ => {
                let value = compiler.value(condition)?;
                Ok(vec![compiler.emit(Action::Branch(truth), None, [value], condition.span)?])
            }
        })
    }

    /// [`jumps_if`](Self::jumps_if) for so many parts, of which the first that is `settled_by`
    /// settles the whole.
    fn stopping_early(
        &mut self,
        count: usize,
        settled_by: bool,
        truth: bool,
        mut part: impl FnMut(&mut Self, usize, bool) -> Checked<Vec<usize>>,
    ) -> Checked<Vec<usize>> {
        let mut early = Vec::new();
        for number in 0..count - 1 {
            early.extend(part(self, number, settled_by)?);
        }
        let mut jumps = part(self, count - 1, truth)?;
        if truth == settled_by {
            jumps.extend(early);
        } else {
            self.land(early);
        }
        Ok(jumps)
    }

    fn comparisons(
        &mut self,
        first: &'a Expression,
        rest: &'a [(Relation, Expression)],
        truth: bool,
    ) -> Checked<Vec<usize>> {
        let calls = Vec::from_iter(rest.iter().map(|(_, term)| self.calls_function(term)));
        let (mut left, mut left_span) = (self.operand(first, calls[0])?, first.span);
        self.stopping_early(rest.len(), false, truth, |compiler, number, truth| {
            let (relation, term) = &rest[number];
            let right = compiler.operand(term, calls.get(number + 1) == Some(&true))?;
            let action = Action::BranchOn(relation.comparator, truth != relation.is_negated);
            let jump = compiler.emit(action, None, [left, right], left_span.to(term.span))?;
            (left, left_span) = (right, term.span);
            Ok(vec![jump])
        })
    }
}
