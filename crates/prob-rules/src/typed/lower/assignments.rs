//! Assignments and unpacking as instructions, and the indices that count from the end.

use super::Compiler;
use crate::text::syntax::{Expression, Name, Target, Term};
use crate::text::{Checked, Span};
use crate::typed::{Action, Slot, Variable};
use crate::value::{Builtin, Operator};

/// The number, if the index is written as one below zero.
pub(super) fn written_negative(index: &Expression) -> Option<i64> {
    let Term::Negate(part) = &index.kind else { return None };
    let Term::Number { value, .. } = &part.kind else { return None };
    value.to_i64().filter(|&whole| whole > 0).map(|whole| -whole)
}

impl<'a> Compiler<'a> {
    pub(super) fn assign(
        &mut self,
        name: &'a Name,
        path: &'a [Expression],
        operator: Option<Operator>,
        value: &'a Expression,
        span: Span,
    ) -> Checked<()> {
        let variable = self.variable(&name.text, name.span)?;
        if operator.is_some() || !path.is_empty() {
            let operands = self.values(path.iter().chain([value]))?;
            return self.update(variable, path, operands, operator, span);
        }
        let Some(terms) = self.added_terms(&name.text, value) else {
            let slot = self.value(value)?;
            return self.copy(variable, slot, value.span);
        };
        for (operator, term) in terms {
            let amount = self.value(term)?;
            self.emit(Action::Update(Some(*operator)), Some(variable), [variable, amount], span)?;
        }
        Ok(())
    }

    /// The terms of `x = x + a - b`, if adding them one at a time is the same. So spelled, `x` may
    /// still be a counter.
    fn added_terms(
        &self,
        name: &str,
        value: &'a Expression,
    ) -> Option<&'a [(Operator, Expression)]> {
        let Term::Arithmetic(first, terms) = &value.kind else { return None };
        let is_own = |term: &Term| matches!(term, Term::Name(other) if other == name);
        let may_call = terms.len() == 1 && !self.changed_by_calls.contains(name);
        let is_plain = |(operator, term): &(Operator, Expression)| {
            matches!(operator, Operator::Add | Operator::Subtract)
                && (terms.len() == 1 || !term.any(&mut { is_own }))
                && (may_call || !self.calls_function(term))
        };
        (is_own(&first.kind) && terms.iter().all(is_plain)).then_some(terms)
    }

    /// Changes `variable[path…]`. The `operands` are the path's values and then the new one.
    fn update(
        &mut self,
        variable: Slot,
        path: &'a [Expression],
        mut operands: Vec<Slot>,
        operator: Option<Operator>,
        span: Span,
    ) -> Checked<()> {
        let last_negative = path.iter().rposition(|index| written_negative(index).is_some());
        let mut list = variable;
        for (number, index) in
            path.iter().enumerate().take_while(|step| Some(step.0) <= last_negative)
        {
            if number > 0 {
                list = self.computed(Action::Index, [list, operands[number - 1]], span)?;
            }
            if let Some(offset) = written_negative(index) {
                operands[number] = self.counted_from_end(list, offset, span)?;
            }
        }
        operands.rotate_right(1);
        let inputs = [variable].into_iter().chain(operands);
        self.emit(Action::Update(operator), Some(variable), inputs, span).map(drop)
    }

    /// What to index `list` by. `xs[1 to -1]` has no end that counts back, as it is an empty range.
    pub(super) fn index(&mut self, list: Slot, index: &'a Expression, span: Span) -> Checked<Slot> {
        if let Some(offset) = written_negative(index) {
            return self.counted_from_end(list, offset, span);
        }
        let Term::Range(ends) = &index.kind else { return self.value(index) };
        match ends.each_ref().map(written_negative) {
            [Some(first), Some(last)] if first <= last => {
                let first = self.counted_from_end(list, first, span)?;
                let last = self.counted_from_end(list, last, span)?;
                self.computed(Action::Call(Builtin::Range), [first, last], index.span)
            }
            _ => self.value(index),
        }
    }

    fn counted_from_end(&mut self, list: Slot, offset: i64, span: Span) -> Checked<Slot> {
        let (length, offset) = (self.length(list, span)?, self.whole(offset, span));
        let position = self.slot(Variable::Hidden("an index", span));
        self.emit(Action::Call(Builtin::FromEnd), Some(position), [length, offset], span)?;
        Ok(position)
    }

    pub(super) fn length(&mut self, list: Slot, span: Span) -> Checked<Slot> {
        let length = self.slot(Variable::Hidden("items", span));
        self.emit(Action::Call(Builtin::Length), Some(length), [list], span).map(|_| length)
    }

    /// All values are worked out first, and then go to their targets from left to right.
    pub(super) fn unpack(&mut self, target: &'a Target, value: &'a Expression) -> Checked<()> {
        let pairs: Vec<(&Target, &Expression)> = match (target, &value.kind) {
            (Target::Items(targets, _), Term::List(items)) if targets.len() == items.len() => {
                targets.iter().zip(items).collect()
            }
            _ => vec![(target, value)],
        };
        let mut slots = Vec::new();
        for (_, value) in &pairs {
            let slot = self.value(value)?;
            slots.push(self.kept(slot, value.span)?);
        }
        pairs.iter().zip(slots).try_for_each(|((target, _), slot)| self.store(target, slot))
    }

    /// `value` is no variable's own slot.
    pub(super) fn store(&mut self, target: &'a Target, value: Slot) -> Checked<()> {
        match *target {
            Target::Place { ref name, ref path } => {
                let variable = self.variable(&name.text, name.span)?;
                let Some(last) = path.last() else { return self.copy(variable, value, name.span) };
                let mut operands = self.values(path)?;
                operands.push(value);
                self.update(variable, path, operands, None, name.span.to(last.span))
            }
            Target::Items(ref targets, span) => {
                let lengths = [self.length(value, span)?, self.whole(targets.len() as i64, span)];
                self.computed(Action::Call(Builtin::Unpacks), lengths, span)?;
                for (number, target) in targets.iter().enumerate() {
                    let number = self.whole(number as i64, span);
                    let item = self.computed(Action::Index, [value, number], span)?;
                    self.store(target, item)?;
                }
                Ok(())
            }
        }
    }
}
