//! The walker's own syntax tree and parser. It panics on text that is no program.

use super::things::{whole, Thing};
use super::tokens::{is_word, words};
use prob_core::exact::BigRational;
use std::collections::HashMap;
use std::ops::RangeInclusive;

pub type Lines = RangeInclusive<usize>;

/// Those that stand between two operands, the loosest first.
const LEVELS: [&[&str]; 9] = [
    &["or"],
    &["and"],
    &["==", "!=", "<", "<=", ">", ">=", "in", "not"],
    &["to"],
    &["|"],
    &["&"],
    &["<<", ">>"],
    &["+", "-"],
    &["*", "/", "//", "%"],
];
const COMPARISONS: usize = 2;

#[derive(Clone)]
pub enum Expression {
    Literal(Thing),
    Name(String),
    /// The mark is `[]` for an index, `else` for a condition with its two values, and `,` for a list.
    Operation(String, Vec<Expression>),
    Chain(Box<Expression>, Vec<(String, Expression)>),
    Each(Box<Expression>, Vec<Clause>),
    Call(String, Vec<Expression>),
}

#[derive(Clone)]
pub enum Clause {
    For(Expression, Expression),
    If(Expression),
}

pub enum Step {
    /// What is set, which is a list for several, and the operator before the `=`.
    Assign(Expression, String, Expression),
    If(Expression, Block, Block),
    While(Expression, Block),
    Repeat(Expression, Block),
    For(Expression, Expression, Block),
    /// A keyword, perhaps with a value. It is empty for a call.
    Simple(String, Option<Expression>),
}

/// A statement's lines are those before its block.
pub type Block = Vec<(Step, Lines)>;

pub struct Function {
    pub parameters: Vec<Expression>,
    pub body: Block,
}

pub struct Report {
    pub value: Expression,
    pub lines: Lines,
}

#[derive(Default)]
pub struct Program {
    pub functions: HashMap<String, Function>,
    pub statements: Block,
    pub reports: Vec<Report>,
}

impl Program {
    /// The argument, if this is a call of that built-in name.
    pub fn inside<'a>(&self, name: &str, call: &'a Expression) -> Option<&'a Expression> {
        let Expression::Call(called, arguments) = call else { return None };
        arguments.first().filter(|_| called == name && !self.functions.contains_key(name))
    }
}

struct Parser<'a> {
    words: Vec<(&'a str, usize)>,
    at: usize,
}

pub fn parse(text: &str) -> Program {
    let (mut parser, mut program) = (Parser { words: words(text), at: 0 }, Program::default());
    while !parser.peek(0).is_empty() {
        let line = parser.words[parser.at].1;
        if parser.take("fn") {
            let name = parser.next().into();
            parser.expect("(");
            let (parameters, body) = (parser.arguments(), parser.block());
            program.functions.insert(name, Function { parameters, body });
        } else if parser.take("report") {
            parser.at += if parser.peek(1) == ":" { 2 } else { 0 };
            program.reports.push(Report { value: parser.expression(), lines: parser.since(line) });
        } else if !parser.take(";") {
            program.statements.push(parser.statement());
        }
    }
    program
}

fn operation(mark: &str, parts: impl Into<Vec<Expression>>) -> Expression {
    Expression::Operation(mark.into(), parts.into())
}

fn number(word: &str) -> BigRational {
    if let Some(percent) = word.strip_suffix('%') {
        return number(percent) / whole(100);
    }
    let (digits, exponent) = word.split_once('e').unwrap_or((word, "0"));
    let (before, after) = digits.split_once('.').unwrap_or((digits, ""));
    let shift = exponent.parse::<i32>().unwrap() - after.len() as i32;
    format!("{before}{after}").parse::<BigRational>().expect(word) * whole(10).pow(shift)
}

impl<'a> Parser<'a> {
    fn peek(&self, ahead: usize) -> &'a str {
        self.words.get(self.at + ahead).map_or("", |word| word.0)
    }

    fn next(&mut self) -> &'a str {
        self.at += 1;
        self.words[self.at - 1].0
    }

    fn take(&mut self, word: &str) -> bool {
        let is_next = self.peek(0) == word;
        self.at += usize::from(is_next);
        is_next
    }

    /// The same, perhaps on a later line.
    fn take_later(&mut self, words: &[&str]) -> bool {
        let ends = (0..).take_while(|&ahead| self.peek(ahead) == ";").count();
        let is_next = words.iter().enumerate().all(|(n, word)| self.peek(ends + n) == *word);
        self.at += if is_next { ends + words.len() } else { 0 };
        is_next
    }

    fn expect(&mut self, word: &str) {
        assert!(self.take_later(&[word]), "no `{word}` at {:?}", self.words[self.at]);
    }

    fn since(&self, line: usize) -> Lines {
        line..=self.words[self.at - 1].1
    }

    fn block(&mut self) -> Block {
        self.expect("{");
        let mut block = Vec::new();
        while !self.take_later(&["}"]) {
            while self.take(";") {}
            block.push(self.statement());
        }
        block
    }

    fn statement(&mut self) -> (Step, Lines) {
        let (word, line) = self.words[self.at];
        if ["if", "while", "loop", "repeat", "for"].contains(&word) {
            self.at += 1;
            return self.compound(word, line);
        }
        let step = if ["break", "continue", "stop", "return", "observe", "require"].contains(&word)
        {
            self.at += 1;
            let has_value = ![";", "}"].contains(&self.peek(0));
            Step::Simple(word.into(), has_value.then(|| self.several(Self::expression)))
        } else {
            self.take("param");
            let target = self.several(Self::indexed);
            match self.peek(0).strip_suffix('=') {
                Some(operator) => {
                    self.at += 1;
                    Step::Assign(target, operator.into(), self.several(Self::expression))
                }
                None => Step::Simple(String::new(), Some(target)),
            }
        };
        (step, self.since(line))
    }

    fn compound(&mut self, word: &str, line: usize) -> (Step, Lines) {
        let names = (word == "for").then(|| self.names());
        let head = match word {
            "loop" => Expression::Literal(Thing::Truth(true)),
            _ => self.expression(),
        };
        let (lines, body) = (self.since(line), self.block());
        let step = match (word, names) {
            (_, Some(names)) => Step::For(names, head, body),
            ("if", _) => Step::If(head, body, self.otherwise()),
            ("repeat", _) => Step::Repeat(head, body),
            _ => Step::While(head, body),
        };
        (step, lines)
    }

    fn otherwise(&mut self) -> Block {
        let before = self.at;
        if self.take_later(&["else", "if"]) || self.take_later(&["elif"]) {
            if !self.peek(0).ends_with('=') {
                let (word, line) = self.words[self.at - 1];
                let mark = (word == "elif").then(|| (Step::Simple(word.into(), None), line..=line));
                return mark.into_iter().chain([self.compound("if", line)]).collect();
            }
            // It is a variable of that name.
            self.at = before;
        }
        if self.take_later(&["else"]) {
            return self.block();
        }
        Vec::new()
    }

    fn names(&mut self) -> Expression {
        let names = self.several(Self::primary);
        self.expect("in");
        names
    }

    /// One part, or with commas a list of them.
    fn several(&mut self, part: fn(&mut Self) -> Expression) -> Expression {
        let mut parts = vec![part(self)];
        while self.take(",") {
            parts.push(part(self));
        }
        if parts.len() == 1 {
            return parts.remove(0);
        }
        operation(",", parts)
    }

    fn arguments(&mut self) -> Vec<Expression> {
        let mut items = Vec::new();
        while !self.take(")") {
            let item = self.expression();
            items.push(self.clauses(item));
            self.take(",");
        }
        items
    }

    fn expression(&mut self) -> Expression {
        let value = self.level(0);
        if !self.take("if") {
            return value;
        }
        let condition = self.level(0);
        self.expect("else");
        operation("else", [condition, value, self.expression()])
    }

    fn level(&mut self, level: usize) -> Expression {
        let Some(marks) = LEVELS.get(level) else { return self.signed() };
        if level == COMPARISONS && self.take("not") {
            return operation("not", [self.level(level)]);
        }
        let (first, mut rest) = (self.level(level + 1), Vec::new());
        while marks.contains(&self.peek(0)) {
            let mark = if self.take_later(&["not", "in"]) { "not in" } else { self.next() };
            rest.push((mark.to_owned(), self.level(level + 1)));
        }
        if level == COMPARISONS && !rest.is_empty() {
            return Expression::Chain(first.into(), rest);
        }
        rest.into_iter().fold(first, |left, (mark, right)| operation(&mark, [left, right]))
    }

    fn signed(&mut self) -> Expression {
        if self.take("-") {
            return operation("-", [self.signed()]);
        }
        let base = self.indexed();
        if self.take("**") {
            return operation("**", [base, self.signed()]);
        }
        base
    }

    fn indexed(&mut self) -> Expression {
        let mut list = self.primary();
        while self.take("[") {
            list = operation("[]", [list, self.expression()]);
            self.expect("]");
        }
        list
    }

    fn primary(&mut self) -> Expression {
        let word = self.next();
        let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
        let is_dice = |(count, sides): (&str, &str)| {
            is_digits(count) && is_digits(sides) && !sides.is_empty()
        };
        Expression::Literal(match word {
            "(" => {
                let inner = self.several(Self::expression);
                self.expect(")");
                return inner;
            }
            "[" => return self.list(),
            "true" | "false" => Thing::Truth(word == "true"),
            _ if word.starts_with('"') => Thing::Label(word.trim_matches('"').into()),
            _ if word.split_once('d').is_some_and(is_dice) => {
                return operation("dice", [Expression::Literal(Thing::Label(word.into()))])
            }
            _ if word.starts_with(|c: char| c.is_ascii_digit() || c == '.') => number(word).into(),
            _ if !word.starts_with(is_word) => panic!("no value at {:?}", self.words[self.at - 1]),
            _ if self.take("(") => return Expression::Call(word.into(), self.arguments()),
            _ => return Expression::Name(word.into()),
        })
    }

    fn list(&mut self) -> Expression {
        let mut items = Vec::new();
        while !self.take("]") {
            items.push(self.expression());
            if self.peek(0) == "for" {
                let each = self.clauses(items.remove(0));
                self.expect("]");
                return each;
            }
            self.take(",");
        }
        operation(",", items)
    }

    /// The item as it is, unless clauses follow it.
    fn clauses(&mut self, item: Expression) -> Expression {
        let mut clauses = Vec::new();
        while ["for", "if"].contains(&self.peek(0)) {
            clauses.push(match self.next() {
                "for" => Clause::For(self.names(), self.level(0)),
                _ => Clause::If(self.level(0)),
            });
        }
        if clauses.is_empty() {
            return item;
        }
        Expression::Each(item.into(), clauses)
    }
}
