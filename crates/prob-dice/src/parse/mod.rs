//! The grammar of totals, by recursive descent.

mod cursor;
mod roll;

use crate::syntax::{Node, Operator};
use crate::Expression;
use cursor::Cursor;

const MAX_LENGTH: usize = 2000;
const MAX_NESTING: usize = 50;

/// Why a text is not a dice expression, and where.
///
/// ```
/// let error = "3d6 +".parse::<prob_dice::Expression>().unwrap_err();
/// assert_eq!(error.column(), 6);
/// assert_eq!(error.to_string(), "column 6: expected a number, dice or \"(\", found the end");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("column {column}: {message}")]
pub struct SyntaxError {
    column: usize,
    message: String,
}

impl SyntaxError {
    /// The place of the fault, in characters from 1.
    pub fn column(&self) -> usize {
        self.column
    }
}

type Parsed<T> = Result<T, SyntaxError>;

/// A fault at the character with this index.
fn fault<T>(position: usize, message: impl Into<String>) -> Parsed<T> {
    Err(SyntaxError { column: position + 1, message: message.into() })
}

pub fn expression(text: &str) -> Parsed<Expression> {
    if text.chars().nth(MAX_LENGTH).is_some() {
        return fault(MAX_LENGTH, format!("past the limit of {MAX_LENGTH} characters"));
    }
    let cursor = &mut Cursor::new(text);
    let total = sum(cursor, 0)?;
    let comparison = match cursor.comparator() {
        Some(comparator) => Some((comparator, sum(cursor, 0)?)),
        None => None,
    };
    if cursor.peek().is_some() {
        return unexpected(cursor, "an operator or the end");
    }
    Ok(Expression { total, comparison })
}

/// The fault where a total has ended and something else than `due` follows.
fn unexpected<T>(cursor: &Cursor, due: &str) -> Parsed<T> {
    let hint = match cursor.peek() {
        _ if cursor.sees("!=") || cursor.sees("≠") => "there is no not-equal: ask with = instead",
        Some('<' | '=' | '>' | '≤' | '≥') => {
            "only one comparison fits, outside all parentheses"
        }
        Some('!') => "\"!\" must touch the dice that explode, as in d6!",
        Some('.') => "totals are whole numbers: for a half, write /2",
        _ => return cursor.expected(due),
    };
    fault(cursor.position, hint)
}

fn sum(cursor: &mut Cursor, nesting: usize) -> Parsed<Node> {
    let mut total = product(cursor, nesting)?;
    loop {
        total = if cursor.take("+") {
            Node::binary(Operator::Add, total, product(cursor, nesting)?)
        } else if cursor.take("-") {
            total.minus(product(cursor, nesting)?)
        } else {
            return Ok(total);
        };
    }
}

fn product(cursor: &mut Cursor, nesting: usize) -> Parsed<Node> {
    let mut total = factor(cursor, nesting)?;
    loop {
        cursor.skip_spaces();
        let operator = if cursor.take("*") {
            Operator::Multiply
        } else if cursor.take("/") {
            Operator::Divide
        } else {
            return Ok(total);
        };
        total = Node::binary(operator, total, factor(cursor, nesting)?);
    }
}

fn factor(cursor: &mut Cursor, nesting: usize) -> Parsed<Node> {
    cursor.skip_spaces();
    let start = cursor.position;
    if nesting > MAX_NESTING {
        return fault(start, format!("past the limit of {MAX_NESTING} levels of nesting"));
    }
    if cursor.take("-") {
        return Ok(Node::Negate(Box::new(factor(cursor, nesting + 1)?)));
    }
    if cursor.take("+") {
        return factor(cursor, nesting + 1);
    }
    let value = if cursor.sees("d") {
        Node::Number(1)
    } else if let Some(number) = cursor.number()? {
        Node::Number(number)
    } else if cursor.take("(") {
        let inner = sum(cursor, nesting + 1)?;
        close(cursor, "an operator or \")\"")?;
        inner
    } else if cursor.take("min") {
        extreme(cursor, Operator::Min, nesting + 1)?
    } else if cursor.take("max") {
        extreme(cursor, Operator::Max, nesting + 1)?
    } else {
        return cursor.expected("a number, dice or \"(\"");
    };
    if cursor.take("d") {
        return Ok(Node::Roll(Box::new(roll::roll(cursor, value, start)?)));
    }
    Ok(value)
}

fn extreme(cursor: &mut Cursor, operator: Operator, nesting: usize) -> Parsed<Node> {
    cursor.skip_spaces();
    if !cursor.take("(") {
        return cursor.expected("\"(\"");
    }
    let mut total = sum(cursor, nesting)?;
    if cursor.sees(")") {
        let hint = "min and max take two totals or more; for one die of a pool, write kl1 or kh1";
        return fault(cursor.position, hint);
    }
    while cursor.take(",") {
        total = Node::binary(operator, total, sum(cursor, nesting)?);
    }
    close(cursor, "an operator, \",\" or \")\"")?;
    Ok(total)
}

fn close(cursor: &mut Cursor, due: &str) -> Parsed<()> {
    if cursor.take(")") {
        return Ok(());
    }
    unexpected(cursor, due)
}
