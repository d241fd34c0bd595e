//! The syntax tree. Long runs of operators are lists, so that only real nesting makes it deep.

pub use super::reads::{Field, Form, GraphKind};
use super::Span;
use crate::value::{Comparator, Exact, Operator};
use std::collections::BTreeSet;

pub struct Program {
    pub statements: Vec<Statement>,
    pub functions: Vec<Function>,
    pub reports: Vec<Report>,
}

#[derive(Clone)]
pub struct Name {
    pub text: String,
    pub span: Span,
}

pub struct Function {
    pub name: Name,
    pub parameters: Vec<Name>,
    pub body: Vec<Statement>,
    /// The names that stand before a `(` in it.
    pub called: BTreeSet<String>,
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
    /// `a, b = value`.
    Unpack {
        target: Target,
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
        target: Target,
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

/// Where a value goes.
#[derive(Clone)]
pub enum Target {
    /// `name[path…]`.
    Place { name: Name, path: Vec<Expression> },
    /// Each item of a list goes to a target of its own.
    Items(Vec<Target>, Span),
}

impl Target {
    /// The name and the path of each place in it.
    pub fn places(&self) -> Vec<(&Name, &[Expression])> {
        match self {
            Target::Place { name, path } => vec![(name, path)],
            Target::Items(targets, _) => targets.iter().flat_map(Target::places).collect(),
        }
    }
}

#[derive(Clone)]
pub struct Expression {
    pub kind: Term,
    pub span: Span,
}

#[derive(Clone)]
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
    Comparison(Box<Expression>, Vec<(Relation, Expression)>),
    Not(Box<Expression>),
    /// An `or` is settled by the first part that is true, and an `and` by one that is false.
    Logic {
        settled_by: bool,
        parts: Vec<Expression>,
    },
    /// `a if c else b`. Each branch is a condition and its value.
    Conditional {
        branches: Vec<(Expression, Expression)>,
        otherwise: Box<Expression>,
    },
}

#[derive(Clone, Copy)]
pub struct Relation {
    pub comparator: Comparator,
    /// As `in` is by `not in`.
    pub is_negated: bool,
}

/// `[item for x in xs if c]`.
#[derive(Clone)]
pub struct Comprehension {
    pub item: Expression,
    pub clauses: Vec<Clause>,
}

#[derive(Clone)]
pub enum Clause {
    For(Target, Expression),
    If(Expression),
}

impl Expression {
    /// Whether `holds` for this or for any expression inside it.
    pub fn any(&self, holds: &mut dyn FnMut(&Term) -> bool) -> bool {
        holds(&self.kind) || self.parts().into_iter().any(|part| part.any(holds))
    }

    /// The expressions right inside it, in no order.
    pub fn parts(&self) -> Vec<&Expression> {
        match &self.kind {
            Term::List(parts) | Term::Call(_, parts) | Term::Logic { parts, .. } => {
                parts.iter().collect()
            }
            Term::Each(each) => {
                let parts =
                    each.clauses.iter().map(|(Clause::For(_, part) | Clause::If(part))| part);
                parts.chain([&each.item]).collect()
            }
            Term::Conditional { branches, otherwise } => {
                let parts = branches.iter().flat_map(|(condition, value)| [condition, value]);
                parts.chain([&**otherwise]).collect()
            }
            Term::Index(list, path) => path.iter().chain([&**list]).collect(),
            Term::Negate(part) | Term::Not(part) => vec![part],
            Term::Arithmetic(first, rest) => rest.iter().map(|r| &r.1).chain([&**first]).collect(),
            Term::Comparison(first, rest) => rest.iter().map(|r| &r.1).chain([&**first]).collect(),
            Term::Range(ends) => ends.iter().collect(),
            _ => Vec::new(),
        }
    }
}

impl Step {
    /// The names that it writes to, each with whether it sets it whole, as `x = …` and `for` do.
    pub fn written(&self) -> Vec<(&Name, bool)> {
        match self {
            Step::Assign { name, path, operator, .. } => {
                vec![(name, path.is_empty() && operator.is_none())]
            }
            Step::Unpack { target, .. } | Step::For { target, .. } => {
                target.places().into_iter().map(|(name, path)| (name, path.is_empty())).collect()
            }
            _ => Vec::new(),
        }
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
