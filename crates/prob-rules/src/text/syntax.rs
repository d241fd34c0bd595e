//! The syntax tree. Long runs of operators are lists, so that only real nesting makes it deep.

pub use super::reads::Field;
use super::Span;
use crate::value::{Comparator, Exact, Operator};

pub struct Program {
    pub statements: Vec<Statement>,
    pub functions: Vec<Function>,
    pub reports: Vec<Report>,
}

pub struct Name {
    pub text: String,
    pub span: Span,
}

pub struct Function {
    pub name: Name,
    pub parameters: Vec<Name>,
    pub body: Vec<Statement>,
}

pub struct Report {
    pub label: String,
    pub value: Expression,
    /// Whether it stands in `mean(…)`.
    pub is_mean: bool,
}

pub struct Statement {
    pub kind: Step,
    pub span: Span,
}

pub enum Step {
    /// `name[path…] = value`, or `+=` and the like if there is an operator.
    Assign {
        name: Name,
        path: Vec<Expression>,
        operator: Option<Operator>,
        value: Expression,
    },
    Call(Expression),
    If {
        branches: Vec<(Expression, Vec<Statement>)>,
        otherwise: Vec<Statement>,
    },
    /// A `loop` has no condition.
    While {
        condition: Option<Expression>,
        body: Vec<Statement>,
    },
    Repeat {
        times: Expression,
        body: Vec<Statement>,
    },
    For {
        name: Name,
        list: Expression,
        body: Vec<Statement>,
    },
    Break,
    Continue,
    Stop,
    Return(Option<Expression>),
    Observe(Expression),
    Require(Expression),
    Parameter {
        name: Name,
        default: Expression,
    },
    Read(Vec<Field>),
}

pub struct Expression {
    pub kind: Term,
    pub span: Span,
}

pub enum Term {
    Number {
        value: Exact,
        decimals: u32,
    },
    Truth(bool),
    Label(String),
    Name(String),
    Dice {
        count: i64,
        sides: i64,
    },
    List(Vec<Expression>),
    Each(Box<Comprehension>),
    Index(Box<Expression>, Vec<Expression>),
    Call(Name, Vec<Expression>),
    Negate(Box<Expression>),
    Arithmetic(Box<Expression>, Vec<(Operator, Expression)>),
    Range(Box<[Expression; 2]>),
    Comparison(Box<Expression>, Vec<(Comparator, Expression)>),
    Not(Box<Expression>),
    /// An `or` is settled by the first part that is true, and an `and` by one that is false.
    Logic {
        settled_by: bool,
        parts: Vec<Expression>,
    },
}

/// `[item for name in list if condition]`.
pub struct Comprehension {
    pub item: Expression,
    pub name: Name,
    pub list: Expression,
    pub condition: Option<Expression>,
}

impl Expression {
    /// Whether `holds` for this or for any expression inside it.
    pub fn any(&self, holds: &mut dyn FnMut(&Term) -> bool) -> bool {
        let parts: Vec<&Expression> = match &self.kind {
            Term::List(parts) | Term::Call(_, parts) | Term::Logic { parts, .. } => {
                parts.iter().collect()
            }
            Term::Each(each) => {
                [&each.item, &each.list].into_iter().chain(&each.condition).collect()
            }
            Term::Index(list, path) => path.iter().chain([&**list]).collect(),
            Term::Negate(part) | Term::Not(part) => vec![part],
            Term::Arithmetic(first, rest) => rest.iter().map(|r| &r.1).chain([&**first]).collect(),
            Term::Comparison(first, rest) => rest.iter().map(|r| &r.1).chain([&**first]).collect(),
            Term::Range(ends) => ends.iter().collect(),
            _ => Vec::new(),
        };
        holds(&self.kind) || parts.into_iter().any(|part| part.any(holds))
    }
}

/// Calls `visit` with each statement, those in inner blocks too.
pub fn each_step<'a>(block: &'a [Statement], visit: &mut dyn FnMut(&'a Step)) {
    for Statement { kind, .. } in block {
        visit(kind);
        match kind {
            Step::If { branches, otherwise } => {
                branches.iter().for_each(|(_, body)| each_step(body, visit));
                each_step(otherwise, visit);
            }
            Step::While { body, .. } | Step::Repeat { body, .. } | Step::For { body, .. } => {
                each_step(body, visit)
            }
            _ => {}
        }
    }
}
