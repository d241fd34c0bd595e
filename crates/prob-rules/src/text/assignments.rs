//! Assignments, and the targets that they and `for` give values to.

use super::habits::AN_ASSIGNMENT;
use super::lexer::Token;
use super::parser::Parser;
use super::syntax::{Expression, Step, Target, Term};
use super::Checked;
use crate::value::Operator;

pub const ASSIGNMENTS: [(&str, Option<Operator>); 12] = [
    ("=", None),
    ("+=", Some(Operator::Add)),
    ("-=", Some(Operator::Subtract)),
    ("*=", Some(Operator::Multiply)),
    ("/=", Some(Operator::Divide)),
    ("//=", Some(Operator::FloorDivide)),
    ("%=", Some(Operator::Remainder)),
    ("**=", Some(Operator::Power)),
    ("&=", Some(Operator::And)),
    ("|=", Some(Operator::Or)),
    ("<<=", Some(Operator::ShiftLeft)),
    (">>=", Some(Operator::ShiftRight)),
];

impl Parser<'_> {
    /// A statement that starts with a name.
    pub(super) fn assignment_or_call(&mut self) -> Checked<Step> {
        if *self.ahead(1) == Token::Mark("(") {
            return Ok(Step::Call(self.primary()?));
        }
        let (name, path) = match self.targets()? {
            Target::Place { name, path } => (name, path),
            target => {
                self.expect("=")?;
                return Ok(Step::Unpack { target, value: self.values()? });
            }
        };
        match (self.take_one_of(&ASSIGNMENTS), self.peek(), self.ahead(1)) {
            (Some(operator), ..) => {
                Ok(Step::Assign { name, path, operator, value: self.expression()? })
            }
            (_, Token::Mark("-"), Token::Mark("-")) => {
                Err(self.span().fault("`--` means nothing here: write `-= 1`"))
            }
            _ => Err(self.unexpected(AN_ASSIGNMENT)),
        }
    }

    /// A statement that starts with a bracket, which only `(a, b) = pair` does.
    pub(super) fn bracketed_unpacking(&mut self) -> Checked<Step> {
        let target = self.attempt(|parser| {
            let target = parser.targets()?;
            parser.expect("=").map(|()| target)
        });
        let target = target.ok_or_else(|| self.unexpected("a statement"))?;
        Ok(Step::Unpack { target, value: self.values()? })
    }

    /// One expression, or the list of several.
    pub(super) fn values(&mut self) -> Checked<Expression> {
        let start = self.span();
        let mut items = vec![self.expression()?];
        while self.take(",") {
            items.push(self.expression()?);
        }
        if items.len() == 1 {
            return Ok(items.remove(0));
        }
        Ok(Expression { kind: Term::List(items), span: self.since(start) })
    }

    /// What stands between `for` and `in`, and that word.
    pub(super) fn loop_target(&mut self) -> Checked<Target> {
        let (start, is_bracketed) = (self.span(), *self.peek() == Token::Mark("("));
        let habit = || start.fault("a loop is written `for i in 1 to n { … }`");
        let target = self.targets().map_err(|fault| if is_bracketed { habit() } else { fault })?;
        if let Some((_, [index, ..])) = target.places().iter().find(|place| !place.1.is_empty()) {
            return Err(index.span.fault("`for` sets a name, and not an item of a list"));
        }
        self.take("in").then_some(target).ok_or_else(habit)
    }

    fn targets(&mut self) -> Checked<Target> {
        let start = self.span();
        let mut targets = vec![self.target()?];
        while self.take(",") {
            targets.push(self.target()?);
        }
        if targets.len() == 1 {
            return Ok(targets.remove(0));
        }
        Ok(Target::Items(targets, self.since(start)))
    }

    fn target(&mut self) -> Checked<Target> {
        let start = self.span();
        if self.take("(") {
            let inner = self.nested(Self::targets)?;
            return self.expect(")").map(|()| inner);
        }
        if self.take("[") {
            let targets = self.nested(|parser| parser.separated("]", Self::target))?;
            return Ok(Target::Items(targets, self.since(start)));
        }
        Ok(Target::Place { name: self.name()?, path: self.indices()? })
    }
}
