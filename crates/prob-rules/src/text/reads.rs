//! The statements that describe a contest's input.

use super::parser::Parser;
use super::syntax::{Expression, Name, Step};
use super::Checked;

/// One part of a `read`.
pub struct Field {
    pub name: Name,
    pub length: Option<Expression>,
    pub least: Expression,
    pub most: Expression,
}

impl Parser<'_> {
    pub(super) fn read(&mut self) -> Checked<Step> {
        let mut fields = vec![self.field()?];
        while self.take(",") {
            fields.push(self.field()?);
        }
        Ok(Step::Read(fields))
    }

    fn field(&mut self) -> Checked<Field> {
        let (name, mut length) = (self.name()?, None);
        if self.take("[") {
            length = Some(self.expression()?);
            self.expect("]")?;
        }
        if !self.take("in") {
            return Err(self.unexpected("a range, as in `read n in 1 to 9, xs[n] in 0 to 1`"));
        }
        let least = self.sum()?;
        self.expect("to")?;
        Ok(Field { name, length, least, most: self.sum()? })
    }
}
