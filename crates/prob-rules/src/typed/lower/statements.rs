//! Statements as instructions.

use super::{Compiler, Loop};
use crate::text::syntax::{Expression, Statement, Step, Target};
use crate::text::{Checked, Span};
use crate::typed::{Action, Slot, Variable};
use crate::value::{Builtin, Comparator, Operator};

impl<'a> Compiler<'a> {
    pub(super) fn block(&mut self, block: &'a [Statement]) -> Checked<()> {
        // Where the latest read starts, for as long as only conditions follow it.
        let mut retry = None;
        for Statement { kind, span } in block {
            retry = match kind {
                Step::Read(_) => Some(self.here()),
                Step::Require(_) => retry,
                _ => None,
            };
            self.nested(*span, |compiler| compiler.statement(kind, *span, retry))?;
        }
        Ok(())
    }

    fn statement(&mut self, step: &'a Step, span: Span, retry: Option<usize>) -> Checked<()> {
        match step {
            Step::Assign { name, path, operator, value } => {
                self.assign(name, path, *operator, value, span)?
            }
            Step::Unpack { target, value } => self.unpack(target, value)?,
            Step::Call(call) => self.call_for_its_effect(call)?,
            Step::If { branches, otherwise } => self.branches(branches, otherwise, span)?,
            Step::While { condition, body } => {
                let start = self.here();
                let exits = condition.as_ref().map(|c| self.jumps_if(c, false)).transpose()?;
                let breaks = self.body(body)?;
                self.close_loop(Action::Again, start, span)?;
                self.land(exits.into_iter().flatten().chain(breaks));
            }
            Step::Repeat { times, body } => self.repeat(times, body, span)?,
            Step::For { target, list, body } => {
                let items = self.value(list)?;
                self.each(items, list.span, target, |compiler| compiler.body(body))?;
            }
            Step::Break | Step::Continue => {
                let jump = self.jump(span)?;
                let outside =
                    || span.fault("this is not inside a loop: `stop` goes to the reports");
                let Loop { breaks, continues } =
                    self.frame().loops.last_mut().ok_or_else(outside)?;
                (if let Step::Break = step { breaks } else { continues }).push(jump);
            }
            Step::Stop => {
                let jump = self.jump(span)?;
                let late =
                    || span.fault("a function that a report calls cannot `stop`: use `return`");
                self.stops.as_mut().ok_or_else(late)?.push(jump);
            }
            Step::Return(value) => self.leave_function(value.as_ref(), span)?,
            Step::Observe(condition) | Step::Require(condition) => {
                let retry = retry.filter(|_| !self.calls_function(condition));
                let action = if let Step::Observe(_) = step {
                    Action::Observe
                } else {
                    Action::Require { retry }
                };
                let truth = self.value(condition)?;
                self.emit(action, None, [truth], condition.span)?;
            }
            Step::Parameter { name, default } => {
                let value = match self.settings.get(&name.text) {
                    Some(setting) => self.setting(setting, name.span)?,
                    None => self.value(default)?,
                };
                self.copy(self.variable(&name.text, name.span)?, value, default.span)?;
            }
            Step::Read(fields) => self.read(fields)?,
        }
        Ok(())
    }

    fn branches(
        &mut self,
        branches: &'a [(Expression, Vec<Statement>)],
        otherwise: &'a [Statement],
        span: Span,
    ) -> Checked<()> {
        let mut exits = Vec::new();
        for (number, (condition, body)) in branches.iter().enumerate() {
            let skips = self.jumps_if(condition, false)?;
            self.block(body)?;
            if number + 1 < branches.len() || !otherwise.is_empty() {
                exits.push(self.jump(span)?);
            }
            self.land(skips);
        }
        self.block(otherwise)?;
        self.land(exits);
        Ok(())
    }

    /// A loop's body. Returns the jumps that leave the loop.
    fn body(&mut self, body: &'a [Statement]) -> Checked<Vec<usize>> {
        self.frame().loops.push(Loop::default());
        self.block(body)?;
        let Loop { breaks, continues } = self.frame().loops.pop().unwrap_or_default();
        self.land(continues);
        Ok(breaks)
    }

    pub(super) fn close_loop(&mut self, action: Action, start: usize, span: Span) -> Checked<()> {
        let jump = self.emit(action, None, [], span)?;
        self.instructions[jump].target = start;
        Ok(())
    }

    fn step_by_one(&mut self, slot: Slot, operator: Operator, span: Span) -> Checked<()> {
        let one = self.whole(1, span);
        self.emit(Action::Update(Some(operator)), Some(slot), [slot, one], span).map(drop)
    }

    /// It counts down, so that runs with as many rounds left merge.
    fn repeat(&mut self, times: &'a Expression, body: &'a [Statement], span: Span) -> Checked<()> {
        let (count, zero) = (self.value(times)?, self.whole(0, span));
        let left = self.slot(Variable::Hidden("rounds left", span));
        self.emit(Action::Call(Builtin::Times), Some(left), [count], times.span)?;
        let start =
            self.emit(Action::BranchOn(Comparator::Equal, true), None, [left, zero], span)?;
        self.step_by_one(left, Operator::Subtract, span)?;
        let breaks = self.body(body)?;
        self.close_loop(Action::Jump, start, span)?;
        self.land(breaks.into_iter().chain([start]));
        Ok(())
    }

    /// Runs `body` with `target` set to each item of the list as it was at the start.
    pub(super) fn each(
        &mut self,
        list: Slot,
        span: Span,
        target: &'a Target,
        body: impl FnOnce(&mut Self) -> Checked<Vec<usize>>,
    ) -> Checked<()> {
        let items = self.kept(list, span)?;
        let length = self.length(items, span)?;
        let done = self.slot(Variable::Hidden("items taken", span));
        let zero = self.whole(0, span);
        self.copy(done, zero, span)?;
        let start =
            self.emit(Action::BranchOn(Comparator::Equal, true), None, [done, length], span)?;
        if let Target::Place { name, .. } = target {
            let variable = self.variable(&name.text, name.span)?;
            self.emit(Action::Index, Some(variable), [items, done], span)?;
        } else {
            let item = self.computed(Action::Index, [items, done], span)?;
            self.store(target, item)?;
        }
        self.step_by_one(done, Operator::Add, span)?;
        let breaks = body(self)?;
        self.close_loop(Action::Jump, start, span)?;
        self.land(breaks.into_iter().chain([start]));
        Ok(())
    }
}
