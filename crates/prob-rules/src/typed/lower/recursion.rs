//! Functions that call themselves or each other.
//!
//! A call from outside gets its own copy of the whole *cycle* of functions, and a call inside the copy
//! is a jump. Around that jump the caller saves each of its slots that is still live on a *stack* of
//! that slot's own, which is a hidden list, and the call's number on one more. Returning branches on
//! that number. So a place and the slots' values are still the whole state of a run.
//!
//! Where the cycle has a chance or a choice, states should merge. A *tail call*, whose value is only
//! returned, then saves nothing. Nor does `return x + f(…)`, which adds `x` to what is *owed* to the
//! result. Where it has none and changes nothing outside, the machine remembers its results.

use super::cycle::{Call, Cycle, Sequel};
use super::{Compiler, Constant};
use crate::text::syntax::Function;
use crate::text::{Checked, Span};
use crate::typed::{Action, Slot, Variable};
use crate::value::{Builtin, Comparator, MemoStep, Operator};
use std::collections::BTreeMap;

/// The hidden slots of one copy of a cycle.
#[derive(Default)]
struct Ledger {
    /// Of each slot that some call saves.
    stacks: BTreeMap<Slot, Slot>,
    /// The numbers of the calls that wait for a result, on top of a 0 for the one from outside.
    waiting: Option<Slot>,
    /// What is to be added before the result and after it. Each is unset if there is nothing.
    owed: [Option<Slot>; 2],
}

impl<'a> Compiler<'a> {
    /// Writes out `functions` for a call of the first from outside, and returns the slot of its value.
    pub(super) fn write_out_cycle(
        &mut self,
        functions: Vec<&'a Function>,
        arguments: Vec<Slot>,
        span: Span,
    ) -> Checked<Slot> {
        let start = self.jump(span)?;
        let cycle = self.bodies(functions)?;
        let mut ledger = Ledger::default();
        self.pay_what_is_owed(&cycle, &mut ledger)?;
        let waiting = Vec::from_iter(cycle.calls.iter().filter(|call| call.sequel.waits()));
        let (returns, exit) =
            (self.branch_on_caller(&waiting, &mut ledger, span)?, self.jump(span)?);
        for (number, (call, back)) in (1..).zip(waiting.into_iter().zip(returns)) {
            self.call_and_wait(&cycle, call, (number, back), &mut ledger)?;
        }
        for call in cycle.calls.iter().filter(|call| !call.sequel.waits()) {
            self.tail_call(&cycle, call, &ledger)?;
        }

        self.land([start]);
        if let Some(reads) = &cycle.remembered_by {
            let fixed = cycle.fixed_positions.iter().map(|&position| arguments[position]);
            let inputs =
                [self.table_of(&cycle, span)].into_iter().chain(reads.clone()).chain(fixed);
            self.emit(Action::Call(Builtin::Memo(MemoStep::Check)), None, inputs, span)?;
        }
        let known = self.recall(&cycle, 0, &arguments, span)?;
        self.open_ledger(&ledger, span)?;
        self.enter(&cycle, 0, &arguments, Action::Jump, span)?;
        self.land([exit]);
        self.remember(&cycle, 0, &arguments, span)?;
        self.land(known);
        Ok(cycle.result)
    }

    fn open_ledger(&mut self, ledger: &Ledger, span: Span) -> Checked<()> {
        let empty = self.constant(Constant::List(Vec::new()), span);
        ledger.stacks.values().try_for_each(|&stack| self.copy(stack, empty, span))?;
        if let Some(waiting) = ledger.waiting {
            let outside = self.constant(Constant::List(vec![Constant::Number(0.into())]), span);
            self.copy(waiting, outside, span)?;
        }
        self.clear(ledger.owed.into_iter().flatten(), span)
    }

    /// Sets the parameters all at once, and jumps into the function.
    fn enter(
        &mut self,
        cycle: &Cycle,
        callee: usize,
        arguments: &[Slot],
        jump: Action,
        span: Span,
    ) -> Checked<()> {
        let (body, mut changes) = (&cycle.bodies[callee], Vec::new());
        for (&parameter, &argument) in body.parameters.iter().zip(arguments) {
            match body.parameters.contains(&argument) {
                true if argument == parameter => {}
                true => changes.push((parameter, self.kept(argument, span)?)),
                false => changes.push((parameter, argument)),
            }
        }
        changes.into_iter().try_for_each(|(parameter, value)| self.copy(parameter, value, span))?;
        self.close_loop(jump, body.entry, span)
    }

    /// The jumps that return to each of these calls, which are numbered from 1.
    fn branch_on_caller(
        &mut self,
        calls: &[&Call],
        ledger: &mut Ledger,
        span: Span,
    ) -> Checked<Vec<usize>> {
        if calls.is_empty() {
            return Ok(Vec::new());
        }
        let waiting = *ledger.waiting.insert(self.slot(Variable::Hidden("calls waiting", span)));
        let caller = self.computed(Action::Call(Builtin::Top), [waiting], span)?;
        let branch = |number: i64| {
            let inputs = [caller, self.whole(number, span)];
            self.emit(Action::BranchOn(Comparator::Equal, true), None, inputs, span)
        };
        (1..=calls.len() as i64).map(branch).collect()
    }

    /// `back` is the jump that returns to the call of this number.
    fn call_and_wait(
        &mut self,
        cycle: &Cycle,
        call: &Call,
        (number, back): (i64, usize),
        ledger: &mut Ledger,
    ) -> Checked<()> {
        let &Call { place, callee, ref arguments, span, .. } = call;
        let Sequel::GoesOn { live, output, dead } = &call.sequel else { return Ok(()) };
        let owed = || ledger.owed.into_iter().flatten();
        let mut saved = Vec::new();
        for slot in live.iter().copied().chain(owed()) {
            let stack =
                *ledger.stacks.entry(slot).or_insert_with(|| self.slot(Variable::Saved(slot)));
            saved.push((slot, stack));
        }
        let own_number = ledger.waiting.map(|waiting| (self.whole(number, span), waiting));

        self.land([place]);
        let known = self.recall(cycle, callee, arguments, span)?;
        for &(slot, stack) in own_number.iter().chain(&saved) {
            self.emit(Action::Call(Builtin::Save), Some(stack), [stack, slot], span)?;
        }
        self.clear(owed(), span)?;
        self.enter(cycle, callee, arguments, Action::Jump, span)?;

        self.land([back]);
        for &(slot, stack) in &saved {
            self.emit(Action::Call(Builtin::Top), Some(slot), [stack], span)?;
        }
        for &(_, stack) in own_number.iter().chain(&saved) {
            self.emit(Action::Call(Builtin::Pop), Some(stack), [stack], span)?;
        }
        // An error must not show the values of an inner call as the caller's.
        self.clear(dead.iter().copied(), span)?;
        self.remember(cycle, callee, arguments, span)?;
        self.land(known);
        output.iter().try_for_each(|&output| self.copy(output, cycle.result, span))?;
        self.close_loop(Action::Jump, place + 1, span)
    }

    fn tail_call(&mut self, cycle: &Cycle, call: &Call, ledger: &Ledger) -> Checked<()> {
        self.land([call.place]);
        if let Sequel::Adds { side, term, span } = call.sequel {
            let owed = ledger.owed[side].expect("every side that is added to has a slot");
            let sum = self.computed(Action::Copy, [term], span)?;
            self.add_owed(owed, side, sum, span)?;
            self.copy(owed, sum, span)?;
        }
        self.enter(cycle, call.callee, &call.arguments, Action::Again, call.span)
    }

    fn pay_what_is_owed(&mut self, cycle: &Cycle, ledger: &mut Ledger) -> Checked<()> {
        for call in &cycle.calls {
            let Sequel::Adds { side, span, .. } = call.sequel else { continue };
            if ledger.owed[side].is_none() {
                let owed = self.slot(Variable::Hidden("the sum so far", span));
                ledger.owed[side] = Some(owed);
                self.add_owed(owed, side, cycle.result, span)?;
            }
        }
        Ok(())
    }

    /// Adds anything that is owed to `sum`, on its side, since lists are joined in order.
    fn add_owed(&mut self, owed: Slot, side: usize, sum: Slot, span: Span) -> Checked<()> {
        let skip = self.jump_if_set(owed, false, span)?;
        let terms = if side == 0 { [owed, sum] } else { [sum, owed] };
        self.emit(Action::Arithmetic(Operator::Add), Some(sum), terms, span)?;
        self.land([skip]);
        Ok(())
    }

    fn jump_if_set(&mut self, slot: Slot, truth: bool, span: Span) -> Checked<usize> {
        let is_set = self.computed(Action::Call(Builtin::IsSet), [slot], span)?;
        self.emit(Action::Branch(truth), None, [is_set], span)
    }

    /// A number for the results of this copy of the cycle.
    fn table_of(&mut self, cycle: &Cycle, span: Span) -> Slot {
        self.whole(cycle.bodies[0].entry as i64, span)
    }

    /// The table, and what a call's result is under in it.
    fn key(&mut self, cycle: &Cycle, callee: usize, arguments: &[Slot], span: Span) -> Vec<Slot> {
        let mut key = vec![self.table_of(cycle, span), self.whole(callee as i64, span)];
        let is_free = |position: &usize| !cycle.fixed_positions.contains(position);
        key.extend((0..arguments.len()).filter(is_free).map(|position| arguments[position]));
        key
    }

    /// The jump that is taken if the result is known already, and then in its slot.
    fn recall(
        &mut self,
        cycle: &Cycle,
        callee: usize,
        arguments: &[Slot],
        span: Span,
    ) -> Checked<Option<usize>> {
        if cycle.remembered_by.is_none() {
            return Ok(None);
        }
        let key = self.key(cycle, callee, arguments, span);
        self.emit(Action::Call(Builtin::Memo(MemoStep::Recall)), Some(cycle.result), key, span)?;
        self.jump_if_set(cycle.result, true, span).map(Some)
    }

    fn remember(
        &mut self,
        cycle: &Cycle,
        callee: usize,
        arguments: &[Slot],
        span: Span,
    ) -> Checked<()> {
        if cycle.remembered_by.is_some() {
            let inputs = self.key(cycle, callee, arguments, span).into_iter().chain([cycle.result]);
            self.emit(Action::Call(Builtin::Memo(MemoStep::Remember)), None, inputs, span)?;
        }
        Ok(())
    }
}
