//! A `read` as instructions.

use super::Compiler;
use crate::text::syntax::{Field, Term};
use crate::text::Checked;
use crate::typed::Action;

impl<'a> Compiler<'a> {
    pub(super) fn read(&mut self, fields: &'a [Field]) -> Checked<()> {
        for (number, field) in fields.iter().enumerate() {
            self.field(field, number + 1 == fields.len())?;
        }
        Ok(())
    }

    fn field(
        &mut self,
        Field { name, length, least, most }: &'a Field,
        ends_line: bool,
    ) -> Checked<()> {
        let mut decimals = 0;
        for bound in [least, most] {
            bound.any(&mut |term| {
                if let Term::Number { decimals: written, .. } = term {
                    decimals = decimals.max(*written);
                }
                false
            });
        }
        let inputs = self.values([least, most].into_iter().chain(length))?;
        let variable = self.variable(&name.text, name.span)?;
        let action = Action::Read { decimals, ends_line };
        self.emit(action, Some(variable), inputs, name.span.to(most.span)).map(drop)
    }
}
