//! Expressions, from the loosest operator to the tightest.

use super::lexer::Token;
use super::parser::Parser;
use super::syntax::{Clause, Comprehension, Expression, Relation, Term};
use super::{Checked, Span};
use crate::value::{Comparator, Operator};

type Parse<'a> = fn(&mut Parser<'a>) -> Checked<Expression>;

const COMPARATORS: [(&str, Comparator); 7] = [
    ("==", Comparator::Equal),
    ("!=", Comparator::Unequal),
    ("<", Comparator::Less),
    ("<=", Comparator::AtMost),
    (">", Comparator::Greater),
    (">=", Comparator::AtLeast),
    ("in", Comparator::In),
];
const SHIFTS: [(&str, Operator); 2] = [("<<", Operator::ShiftLeft), (">>", Operator::ShiftRight)];
const SUMS: [(&str, Operator); 2] = [("+", Operator::Add), ("-", Operator::Subtract)];
const PRODUCTS: [(&str, Operator); 4] = [
    ("*", Operator::Multiply),
    ("/", Operator::Divide),
    ("//", Operator::FloorDivide),
    ("%", Operator::Remainder),
];

/// `a > 1 & b > 2` would be `a > (1 & b) > 2`, which nobody means.
const BITS_BETWEEN_COMPARISONS: &str =
    "`&` and `|` bind before comparisons: write `and` or `or` for truths, or put this in `( )`";

impl<'a> Parser<'a> {
    pub(super) fn expression(&mut self) -> Checked<Expression> {
        self.nested(Self::conditional)
    }

    fn conditional(&mut self) -> Checked<Expression> {
        let start = self.span();
        let (mut branches, mut value) = (Vec::new(), self.either()?);
        while self.take("if") {
            branches.push((self.either()?, value));
            self.expect("else")?;
            value = self.either()?;
        }
        if branches.is_empty() {
            return Ok(value);
        }
        self.made(Term::Conditional { branches, otherwise: value.into() }, start)
    }

    fn either(&mut self) -> Checked<Expression> {
        self.logic("or", |parser| parser.logic("and", Self::negation))
    }

    fn made(&self, kind: Term, start: Span) -> Checked<Expression> {
        Ok(Expression { kind, span: self.since(start) })
    }

    /// Parts with some of these marks between them.
    fn run<T: Copy>(
        &mut self,
        marks: &[(&'static str, T)],
        part: Parse<'a>,
        join: impl FnOnce(Expression, Vec<(T, Expression)>) -> Term,
    ) -> Checked<Expression> {
        let start = self.span();
        let (first, mut rest) = (part(self)?, Vec::new());
        while let Some(mark) = self.take_one_of(marks) {
            rest.push((mark, part(self)?));
        }
        if rest.is_empty() {
            return Ok(first);
        }
        self.made(join(first, rest), start)
    }

    fn logic(&mut self, word: &'static str, part: Parse<'a>) -> Checked<Expression> {
        self.run(&[(word, ())], part, |first, rest| {
            let parts = [first].into_iter().chain(rest.into_iter().map(|(_, part)| part));
            Term::Logic { settled_by: word == "or", parts: parts.collect() }
        })
    }

    fn negation(&mut self) -> Checked<Expression> {
        let start = self.span();
        if self.take("not") {
            let part = self.nested(Self::negation)?;
            return self.made(Term::Not(part.into()), start);
        }
        let (first, mut rest) = (self.range()?, Vec::new());
        let mut bare_bits = None;
        while let Some(relation) = self.relation() {
            if let Some(span) = bare_bits {
                return Err(Span::fault(span, BITS_BETWEEN_COMPARISONS));
            }
            let (opening, term) = (self.span(), self.range()?);
            let is_bits = matches!(&term.kind, Term::Arithmetic(_, rest) if matches!(rest[0].0, Operator::And | Operator::Or));
            bare_bits = (is_bits && term.span.start == opening.start).then_some(term.span);
            rest.push((relation, term));
        }
        if rest.is_empty() {
            return Ok(first);
        }
        self.made(Term::Comparison(first.into(), rest), start)
    }

    fn relation(&mut self) -> Option<Relation> {
        let is_negated = *self.ahead(1) == Token::Mark("in") && self.take("not");
        self.take_one_of(&COMPARATORS).map(|comparator| Relation { comparator, is_negated })
    }

    fn range(&mut self) -> Checked<Expression> {
        let start = self.span();
        let first = self.bits()?;
        if !self.take("to") {
            return Ok(first);
        }
        let last = self.bits()?;
        self.made(Term::Range([first, last].into()), start)
    }

    fn arithmetic(
        &mut self,
        marks: &[(&'static str, Operator)],
        part: Parse<'a>,
    ) -> Checked<Expression> {
        self.run(marks, part, |first, rest| Term::Arithmetic(first.into(), rest))
    }

    pub(super) fn bits(&mut self) -> Checked<Expression> {
        self.arithmetic(&[("|", Operator::Or)], Self::mask)
    }

    fn mask(&mut self) -> Checked<Expression> {
        self.arithmetic(&[("&", Operator::And)], |parser| parser.arithmetic(&SHIFTS, Self::sum))
    }

    fn sum(&mut self) -> Checked<Expression> {
        self.arithmetic(&SUMS, |parser| parser.arithmetic(&PRODUCTS, Self::signed))
    }

    fn signed(&mut self) -> Checked<Expression> {
        let start = self.span();
        if self.take("-") {
            let part = self.nested(Self::signed)?;
            return self.made(Term::Negate(part.into()), start);
        }
        if self.take("+") {
            let zero =
                Expression { kind: Term::Number { value: 0.into(), decimals: 0 }, span: start };
            let part = self.nested(Self::signed)?;
            return self.made(Term::Arithmetic(zero.into(), vec![(Operator::Add, part)]), start);
        }
        let (mut base, path) = (self.primary()?, self.indices()?);
        if !path.is_empty() {
            base = self.made(Term::Index(base.into(), path), start)?;
        }
        if !self.take("**") {
            return Ok(base);
        }
        let exponent = self.nested(Self::signed)?;
        self.made(Term::Arithmetic(base.into(), vec![(Operator::Power, exponent)]), start)
    }

    pub(super) fn indices(&mut self) -> Checked<Vec<Expression>> {
        let mut path = Vec::new();
        while self.take("[") {
            path.push(self.expression()?);
            self.expect("]")?;
        }
        Ok(path)
    }

    pub(super) fn primary(&mut self) -> Checked<Expression> {
        let start = self.span();
        if self.take("(") {
            let inner = self.expression_or_each()?;
            return self.expect(")").map(|()| inner);
        }
        if self.take("[") {
            let list = self.list()?;
            return self.made(list, start);
        }
        let kind = match (self.peek().clone(), self.ahead(1)) {
            (Token::Name(_), Token::Mark("(")) => {
                let name = self.name()?;
                self.advance();
                let arguments = self.arguments()?;
                return self.made(Term::Call(name, arguments), start);
            }
            (Token::Name(name), _) => Term::Name(name),
            (Token::Number { value, decimals }, _) => Term::Number { value, decimals },
            (Token::Dice { count, sides }, _) => Term::Dice { count, sides },
            (Token::Label(text), _) => Term::Label(text),
            (Token::Mark(word @ ("true" | "false")), _) => Term::Truth(word == "true"),
            _ => return Err(self.unexpected("a value")),
        };
        self.advance();
        self.made(kind, start)
    }

    /// After the opening bracket.
    fn list(&mut self) -> Checked<Term> {
        if self.take("]") {
            return Ok(Term::List(Vec::new()));
        }
        let item = self.expression()?;
        if self.take(",") {
            let rest = self.separated("]", Self::expression)?;
            return Ok(Term::List([item].into_iter().chain(rest).collect()));
        }
        let list = match self.peek() {
            Token::Mark("for") => self.each(item)?,
            _ => Term::List(vec![item]),
        };
        self.expect("]").map(|()| list)
    }

    /// After the opening parenthesis.
    fn arguments(&mut self) -> Checked<Vec<Expression>> {
        if self.take(")") {
            return Ok(Vec::new());
        }
        let first = self.expression_or_each()?;
        if !self.take(",") {
            return self.expect(")").map(|()| vec![first]);
        }
        Ok([first].into_iter().chain(self.separated(")", Self::expression)?).collect())
    }

    /// Inside parentheses, a comprehension needs no brackets of its own.
    fn expression_or_each(&mut self) -> Checked<Expression> {
        let (start, item) = (self.span(), self.expression()?);
        if *self.peek() != Token::Mark("for") {
            return Ok(item);
        }
        let each = self.each(item)?;
        self.made(each, start)
    }

    fn each(&mut self, item: Expression) -> Checked<Term> {
        let mut clauses = Vec::new();
        loop {
            clauses.push(if self.take("for") {
                Clause::For(self.loop_target()?, self.nested(Self::either)?)
            } else if self.take("if") {
                Clause::If(self.nested(Self::either)?)
            } else {
                return Ok(Term::Each(Comprehension { item, clauses }.into()));
            });
        }
    }
}
