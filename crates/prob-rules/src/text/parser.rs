//! Statements, by recursive descent.

use super::assignments::ASSIGNMENTS;
use super::lexer::{tokens, Token};
use super::syntax::{Expression, Function, Name, Program, Report, Statement, Step, Term};
use super::{habits, Checked, Fault, Source, Span};

/// Of blocks and brackets inside each other.
const MOST_DEPTH: usize = 60;

pub struct Parser<'a> {
    source: &'a Source,
    tokens: Vec<(Token, Span)>,
    next: usize,
    depth: usize,
}

pub fn parse_program(source: &Source) -> Checked<Program> {
    parse(source, program)
}

/// Of a fault in the tokens and one in the grammar, it gives the earlier.
fn parse<T>(source: &Source, rule: fn(&mut Parser) -> Checked<T>) -> Checked<T> {
    let (tokens, stray) = tokens(&source.text);
    let mut parser = Parser { source, tokens, next: 0, depth: 0 };
    match (rule(&mut parser), stray) {
        (Err(fault), Some(stray)) if parser.is_before(stray.span) => Err(fault),
        (_, Some(stray)) => Err(stray),
        (parsed, None) => parsed,
    }
}

fn program(parser: &mut Parser) -> Checked<Program> {
    let (statements, functions, reports) = Default::default();
    let mut program = Program { statements, functions, reports };
    while parser.skip_breaks() != &Token::End {
        let first = parser.next;
        if parser.take("report") {
            program.reports.push(parser.report()?);
        } else if !program.reports.is_empty() {
            return Err(parser.span().fault("the reports come last: move this above them"));
        } else if parser.take("fn") {
            program.functions.push(parser.function()?);
        } else {
            program.statements.push(parser.statement()?);
        }
        parser.end_statement(first)?;
    }
    if program.reports.is_empty() {
        return Err(parser.span().fault("the program asks nothing: end it with `report x`"));
    }
    super::reads::check_cases(&program).map(|()| program)
}

pub fn parse_expression(source: &Source) -> Checked<Expression> {
    parse(source, |parser| {
        let expression = parser.expression()?;
        match parser.peek() {
            Token::End => Ok(expression),
            _ => Err(parser.unexpected("the end")),
        }
    })
}

impl Parser<'_> {
    fn is_before(&self, place: Span) -> bool {
        self.tokens.get(self.next).is_some_and(|(_, span)| span.start < place.start)
    }

    pub(super) fn peek(&self) -> &Token {
        self.ahead(0)
    }

    pub(super) fn ahead(&self, distance: usize) -> &Token {
        self.tokens.get(self.next + distance).map_or(&Token::End, |(token, _)| token)
    }

    pub(super) fn span(&self) -> Span {
        self.tokens[self.next].1
    }

    /// From `start` to the last token that was taken.
    pub(super) fn since(&self, start: Span) -> Span {
        start.to(self.tokens[self.next - 1].1)
    }

    pub(super) fn advance(&mut self) {
        self.next += 1;
    }

    pub(super) fn take(&mut self, mark: &'static str) -> bool {
        let is_next = *self.peek() == Token::Mark(mark);
        self.next += usize::from(is_next);
        is_next
    }

    /// What the next mark stands for, if it is one of these.
    pub(super) fn take_one_of<T: Copy>(&mut self, marks: &[(&'static str, T)]) -> Option<T> {
        marks.iter().find(|(mark, _)| self.take(mark)).map(|(_, meaning)| *meaning)
    }

    pub(super) fn expect(&mut self, mark: &'static str) -> Checked<()> {
        if self.take(mark) {
            return Ok(());
        }
        Err(self.unexpected(&format!("`{mark}`")))
    }

    pub(super) fn unexpected(&self, expected: &str) -> Fault {
        let written = self.source.excerpt(self.span());
        let found = match self.peek() {
            Token::End => "the end of the program".into(),
            Token::Break if written.is_empty() => "the end of the line".into(),
            _ => format!("`{written}`"),
        };
        let before = self.next.checked_sub(1).map_or(&Token::Break, |last| &self.tokens[last].0);
        let advice = habits::instead_of_token(before, self.peek(), expected);
        let advice = advice.map(|advice| format!(": {advice}")).unwrap_or_default();
        self.span().fault(format!("expected {expected}, found {found}{advice}"))
    }

    /// Parses one level further in.
    pub(super) fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Checked<T>) -> Checked<T> {
        if self.depth == MOST_DEPTH {
            return Err(self
                .span()
                .fault(format!("this is nested past the limit of {MOST_DEPTH}")));
        }
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    pub(super) fn name(&mut self) -> Checked<Name> {
        let Token::Name(text) = self.peek() else { return Err(self.unexpected("a name")) };
        let name = Name { text: text.clone(), span: self.span() };
        self.advance();
        Ok(name)
    }

    /// Items with commas between them, and then `closing`.
    pub(super) fn separated<T>(
        &mut self,
        closing: &'static str,
        item: fn(&mut Self) -> Checked<T>,
    ) -> Checked<Vec<T>> {
        let mut items = Vec::new();
        while !self.take(closing) {
            items.push(item(self)?);
            if !self.take(",") {
                self.expect(closing)?;
                break;
            }
        }
        Ok(items)
    }

    fn skip_breaks(&mut self) -> &Token {
        while *self.peek() == Token::Break {
            self.advance();
        }
        self.peek()
    }

    /// Takes `mark` from this line or a later one, or else stays where it is.
    fn take_across_lines(&mut self, mark: &'static str) -> bool {
        let here = self.next;
        self.skip_breaks();
        let is_next = self.take(mark);
        if !is_next {
            self.next = here;
        }
        is_next
    }

    /// Checks that the statement which began at the token `first` ends here.
    fn end_statement(&self, first: usize) -> Checked<()> {
        let ends_in_block = self.tokens[self.next - 1].0 == Token::Mark("}");
        if ends_in_block || self.is_at_end_of_statement() {
            return Ok(());
        }
        Err(self.habit_at(first).unwrap_or_else(|| self.unexpected("the end of the statement")))
    }

    fn habit_at(&self, token: usize) -> Option<Fault> {
        let (Token::Name(word), span) = &self.tokens[token] else { return None };
        let advice = habits::instead_of(word).filter(|_| !self.is_assignment_mark(token + 1))?;
        Some(span.fault(format!("`{word}` means nothing here: {advice}")))
    }

    fn block(&mut self) -> Checked<Vec<Statement>> {
        if !self.take_across_lines("{") {
            return Err(self.unexpected("`{`"));
        }
        self.nested(|parser| {
            let mut statements = Vec::new();
            while !parser.take_across_lines("}") {
                parser.skip_breaks();
                let first = parser.next;
                statements.push(parser.statement()?);
                parser.end_statement(first)?;
            }
            Ok(statements)
        })
    }

    fn function(&mut self) -> Checked<Function> {
        let name = self.name()?;
        self.expect("(")?;
        let (first, parameters, body) =
            (self.next, self.separated(")", Self::name)?, self.block()?);
        let called = self.tokens[first..self.next].windows(2).filter_map(|pair| match pair {
            [(Token::Name(name), _), (Token::Mark("("), _)] => Some(name.clone()),
            _ => None,
        });
        Ok(Function { name, parameters, body, called: called.collect() })
    }

    fn report(&mut self) -> Checked<Report> {
        let mut label = None;
        if let (Token::Label(text), Token::Mark(":")) = (self.peek(), self.ahead(1)) {
            label = Some(text.clone());
            self.next += 2;
        }
        let start = self.span();
        let value = self.expression()?;
        let label = label.unwrap_or_else(|| self.source.words(self.since(start)));
        Ok(match value.kind {
            Term::Call(name, mut arguments) if name.text == "mean" && arguments.len() == 1 => {
                Report { label, value: arguments.remove(0), is_mean: true }
            }
            _ => Report { label, value, is_mean: false },
        })
    }

    fn statement(&mut self) -> Checked<Statement> {
        let (first, start) = (self.next, self.span());
        let kind = match *self.peek() {
            Token::Name(_) if self.is_at_cases() => self.cases()?,
            Token::Name(_) => {
                self.assignment_or_call().map_err(|fault| self.habit_at(first).unwrap_or(fault))?
            }
            Token::Dice { .. } if matches!(self.ahead(1), Token::Mark("=" | "+=" | "-=")) => {
                return Err(self.unexpected("a name"))
            }
            Token::Mark("(" | "[") => self.bracketed_unpacking()?,
            Token::Mark(keyword) if *self.ahead(1) != Token::Mark("=") => self.keyword(keyword)?,
            Token::Mark(_) => return Err(self.unexpected("a name")),
            _ => return Err(self.unexpected("a statement")),
        };
        Ok(Statement { kind, span: self.since(start) })
    }

    fn keyword(&mut self, keyword: &'static str) -> Checked<Step> {
        let start = self.span();
        self.advance();
        Ok(match keyword {
            "if" => self.branches()?,
            "while" => Step::While { condition: Some(self.expression()?), body: self.block()? },
            "loop" => Step::While { condition: None, body: self.block()? },
            "repeat" => Step::Repeat { times: self.expression()?, body: self.block()? },
            "for" => {
                let (target, list) = (self.loop_target()?, self.expression()?);
                let is_range = matches!(&list.kind, Term::Call(name, _) if name.text == "range");
                if is_range && *self.peek() == Token::Mark(":") {
                    return Err(list.span.fault(habits::PYTHON_LOOP));
                }
                Step::For { target, list, body: self.block()? }
            }
            "break" => Step::Break,
            "continue" => Step::Continue,
            "stop" => Step::Stop,
            "return" => {
                Step::Return((!self.is_at_end_of_statement()).then(|| self.values()).transpose()?)
            }
            "observe" => Step::Observe(self.expression()?),
            "require" => Step::Require(self.expression()?),
            "read" => self.read()?,
            "param" if self.depth == 0 => {
                let name = self.name()?;
                self.expect("=")?;
                Step::Parameter { name, default: self.expression()? }
            }
            "param" | "fn" | "report" => {
                return Err(start.fault(format!("`{keyword}` cannot stand inside a block")))
            }
            _ => {
                self.next -= 1;
                return Err(self.unexpected("a statement"));
            }
        })
    }

    fn branches(&mut self) -> Checked<Step> {
        let mut branches = Vec::new();
        loop {
            branches.push((self.expression()?, self.block()?));
            if self.take_elif() {
                continue;
            }
            if !self.take_across_lines("else") {
                return Ok(Step::If { branches, otherwise: Vec::new() });
            }
            if !self.take("if") {
                return Ok(Step::If { branches, otherwise: self.block()? });
            }
        }
    }

    /// Takes an `elif` from this line or a later one, unless it starts a statement as a name.
    fn take_elif(&mut self) -> bool {
        let here = self.next;
        if matches!(self.skip_breaks(), Token::Name(word) if word == "elif") {
            let word = self.next;
            let is_name = self.is_assignment_mark(word + 1)
                || self.assignment_or_call().is_ok() && self.is_statement_over();
            if !is_name {
                self.next = word + 1;
                return true;
            }
        }
        self.next = here;
        false
    }

    /// Whether the line ends here, with no block after it.
    fn is_statement_over(&mut self) -> bool {
        self.is_at_end_of_statement() && !self.take_across_lines("{")
    }

    fn is_at_end_of_statement(&self) -> bool {
        matches!(self.peek(), Token::Break | Token::End | Token::Mark("}"))
    }

    fn is_assignment_mark(&self, token: usize) -> bool {
        ASSIGNMENTS.iter().any(|(mark, _)| self.tokens[token].0 == Token::Mark(mark))
    }

    /// What `parse` makes of the text here, or else nothing, and it stays where it is.
    pub(super) fn attempt<T>(&mut self, parse: impl FnOnce(&mut Self) -> Checked<T>) -> Option<T> {
        let here = self.next;
        let parsed = parse(self).ok();
        if parsed.is_none() {
            self.next = here;
        }
        parsed
    }
}
