//! A `read` or a `cases` as instructions.

use super::Compiler;
use crate::text::syntax::{Expression, Field, Form, Term};
use crate::text::Checked;
use crate::typed::{Action, Instruction};

impl<'a> Compiler<'a> {
    pub(super) fn read(&mut self, fields: &'a [Field]) -> Checked<()> {
        for (number, field) in fields.iter().enumerate() {
            self.field(field, number + 1 == fields.len())?;
        }
        Ok(())
    }

    fn field(&mut self, field: &'a Field, ends_line: bool) -> Checked<()> {
        let &Field { ref name, form, ref ranges, ref arguments, span } = field;
        let slots = self.values(ranges.iter().flatten().chain(arguments))?;
        let (ends, arguments) = slots.split_at(2 * ranges.len());
        let mut inputs = arguments.to_vec();
        for (range, ends) in ranges.iter().zip(ends.chunks(2)) {
            inputs.extend([ends[0], ends[1], self.whole(written_decimals(range).into(), span)]);
        }
        let is_read = |earlier: &Instruction| matches!(earlier.action, Action::Read { .. });
        if form.starts_case() && self.instructions.iter().any(is_read) {
            return Err(span.fault("nothing can be read before `cases`"));
        }
        let variable = self.variable(&name.text, name.span)?;
        let has_decimals = ranges.iter().any(|range| written_decimals(range) > 0);
        let output = (form != Form::NextCase).then_some(variable);
        self.emit(Action::Read { form, has_decimals, ends_line }, output, inputs, span).map(drop)
    }
}

/// The most that any number in the bounds is written with.
fn written_decimals(bounds: &[Expression; 2]) -> u32 {
    let mut most = 0;
    for bound in bounds {
        bound.any(&mut |term| {
            if let Term::Number { decimals, .. } = term {
                most = most.max(*decimals);
            }
            false
        });
    }
    most
}
