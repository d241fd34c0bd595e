//! The statements that describe a contest's input: `read` and `cases`.
//!
//! None of their new words is reserved. A call is a shape only where no `to` follows it, and `cases`
//! starts a statement only where no variable of that name could.

use super::lexer::Token;
use super::parser::Parser;
use super::syntax::{each_step, Expression, Name, Program, Step, Term};
use super::{habits, Checked, Span};
use itertools::Itertools;

const SHAPES: [&str; 5] = ["tree", "graph", "dag", "permutation", "letters"];
/// What may stand for a stretch of an alphabet. Any other `-` is a letter.
const STRETCHES: [(char, char); 3] = [('a', 'z'), ('A', 'Z'), ('0', '9')];

/// What one part of a `read` takes from the input. Each says what its arguments are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Number,
    /// The length.
    Numbers,
    /// The number of vertices, and but for a tree that of the edges.
    Edges(GraphKind),
    /// The length.
    Permutation,
    /// The alphabet, as a list of labels.
    Letter,
    /// The alphabet, and the length or a range of lengths.
    Word,
    /// The number of cases.
    CaseCount,
    /// Nothing, unless the cases are over. The terminator, if there is one.
    NextCase,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GraphKind {
    Tree,
    Connected,
    Dag,
}

/// One part of a `read`, or a `cases`.
pub struct Field {
    pub name: Name,
    pub form: Form,
    /// The ends of the range of its numbers, or of each weight of its edges.
    pub ranges: Vec<[Expression; 2]>,
    pub arguments: Vec<Expression>,
    pub span: Span,
}

impl Form {
    pub fn starts_case(self) -> bool {
        matches!(self, Form::CaseCount | Form::NextCase)
    }

    /// The most arguments that it has.
    pub fn arguments(self) -> usize {
        match self {
            Form::Number | Form::CaseCount => 0,
            Form::Edges(GraphKind::Connected | GraphKind::Dag) | Form::Word => 2,
            _ => 1,
        }
    }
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
        if *self.peek() == Token::Mark("[") {
            return Err(self.span().fault(
                "a grid is read by rows: write `grid = []; repeat h { read row[w] in …; grid += [row] }`",
            ));
        }
        if !self.take("in") {
            return Err(self.unexpected("a range, as in `read n in 1 to 9, xs[n] in 0 to 1`"));
        }
        let least = self.bits()?;
        let (form, ranges, arguments) = match least.kind {
            _ if self.take("to") => {
                let form = if length.is_some() { Form::Numbers } else { Form::Number };
                (form, vec![[least, self.bits()?]], Vec::from_iter(length))
            }
            Term::Call(word, arguments) => shape(&word, arguments, length, least.span)?,
            Term::Label(_) => {
                return Err(least.span.fault("a word is read as in `read s[n] in letters(\"ab\")`"))
            }
            _ => return Err(self.unexpected("`to`")),
        };
        Ok(Field { span: self.since(name.span), name, form, ranges, arguments })
    }

    pub(super) fn is_at_cases(&self) -> bool {
        matches!(self.peek(), Token::Name(word) if word == "cases")
            && matches!(
                self.ahead(1),
                Token::Name(_) | Token::Break | Token::End | Token::Mark("in" | "}")
            )
    }

    /// `cases t in 1 to 100`, `cases` or `cases until "0 0"`, as a `read` of one part.
    pub(super) fn cases(&mut self) -> Checked<Step> {
        let (mut name, mut form) = (self.name()?, Form::NextCase);
        let (start, mut ranges, mut arguments) = (name.span, Vec::new(), Vec::new());
        match (self.peek(), self.ahead(1)) {
            (Token::Name(_), Token::Mark("in")) => {
                (name, form) = (self.name()?, Form::CaseCount);
                self.advance();
                let least = self.bits()?;
                self.expect("to")?;
                ranges.push([least, self.bits()?]);
            }
            (Token::Name(word), Token::Label(text))
                if word == "until" && !text.trim().is_empty() =>
            {
                self.advance();
                arguments.push(self.primary()?);
            }
            (Token::Name(_) | Token::Mark("in"), _) => {
                return Err(self
                    .span()
                    .fault("write `cases t in 1 to 100`, `cases until \"0 0\"`, or `cases` alone"))
            }
            _ => {}
        }
        Ok(Step::Read(vec![Field { name, form, ranges, arguments, span: self.since(start) }]))
    }
}

/// The form, the ranges and the arguments of a part that is read `in word(arguments)`.
fn shape(
    word: &Name,
    mut arguments: Vec<Expression>,
    length: Option<Expression>,
    span: Span,
) -> Checked<(Form, Vec<[Expression; 2]>, Vec<Expression>)> {
    let (form, usage) = match word.text.as_str() {
        "tree" => (Form::Edges(GraphKind::Tree), "`tree(n)`, or with weights `tree(n, 1 to 9)`"),
        "graph" => (
            Form::Edges(GraphKind::Connected),
            "`graph(n, m)`, or with weights `graph(n, m, 1 to 9)`",
        ),
        "dag" => (Form::Edges(GraphKind::Dag), "`dag(n, m)`, or with weights `dag(n, m, 1 to 9)`"),
        "permutation" => (Form::Permutation, "`permutation(n)`"),
        "letters" => {
            let [Expression { kind: Term::Label(text), span }] = &arguments[..] else {
                return Err(span.fault("write the letters in one label, as in `letters(\"+-?\")`"));
            };
            let form = if length.is_some() { Form::Word } else { Form::Letter };
            return Ok((
                form,
                Vec::new(),
                [alphabet(text, *span)?].into_iter().chain(length).collect(),
            ));
        }
        other => {
            let cause = format!("expected a range with `to`, or one of {}", SHAPES.join(", "));
            return Err(span.fault(habits::with_advice(cause, other, SHAPES.into_iter())));
        }
    };
    if let Some(length) = length {
        return Err(length
            .span
            .fault(format!("a {} has its own length: leave this out", word.text)));
    }
    let misused = |span: Span| span.fault(format!("write {usage}"));
    let is_range = |size: &Expression| matches!(size.kind, Term::Range(_));
    let sizes = arguments.get(..form.arguments()).ok_or_else(|| misused(span))?;
    if let Some(size) = sizes.iter().find(|size| is_range(size)) {
        return Err(misused(size.span));
    }
    let ends = |weight: Expression| match weight.kind {
        Term::Range(ends) if form != Form::Permutation => Ok(*ends),
        _ => Err(misused(weight.span)),
    };
    let ranges = arguments.drain(form.arguments()..).map(ends).collect::<Checked<_>>()?;
    Ok((form, ranges, arguments))
}

/// The letters of `text`, as a list of labels.
fn alphabet(text: &str, span: Span) -> Checked<Expression> {
    if text.is_empty() || text.contains(char::is_whitespace) {
        return Err(span.fault("write one letter or more, with no space, as in `letters(\"+-?\")`"));
    }
    let letters = STRETCHES.iter().fold(text.to_owned(), |text, &(first, last)| {
        text.replace(&format!("{first}-{last}"), &String::from_iter(first..=last))
    });
    let label = |letter: char| Expression { kind: Term::Label(letter.into()), span };
    Ok(Expression { kind: Term::List(letters.chars().unique().map(label).collect()), span })
}

/// A `cases` may stand only before all statements but `param`.
pub fn check_cases(program: &Program) -> Checked<()> {
    let mut steps = program.statements.iter().map(|statement| &statement.kind);
    let first = steps.find(|step| !matches!(step, Step::Parameter { .. }));
    let mut misplaced = None;
    for block in program.functions.iter().map(|own| &own.body).chain([&program.statements]) {
        each_step(block, &mut |step| match step {
            _ if first.is_some_and(|first| std::ptr::eq(first, step)) => {}
            Step::Read(fields) if fields[0].form.starts_case() => {
                misplaced.get_or_insert(fields[0].span);
            }
            _ => {}
        });
    }
    let cause =
        "`cases` comes first, after any `param` and `fn`, and all the rest runs for each case";
    misplaced.map_or(Ok(()), |span| Err(span.fault(cause)))
}
