//! The tree that an expression parses to.

use crate::faces::Faces;
use std::cmp::Ordering;
use std::ops::Range;

/// The most dice in a roll, before explosions.
pub const MAX_DICE: i64 = 1_000_000;

#[derive(Clone, Debug)]
pub enum Node {
    Number(i64),
    Roll(Box<Roll>),
    Negate(Box<Node>),
    /// Subtraction is the addition of a negation.
    Binary(Operator, Box<Node>, Box<Node>),
}

impl Node {
    pub fn binary(operator: Operator, left: Node, right: Node) -> Node {
        Node::Binary(operator, Box::new(left), Box::new(right))
    }

    pub fn minus(self, right: Node) -> Node {
        Node::binary(Operator::Add, self, Node::Negate(Box::new(right)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Multiply,
    Divide,
    Min,
    Max,
}

impl Operator {
    /// Division rounds down, and its divisor must not be zero.
    pub fn apply(self, left: i128, right: i128) -> i128 {
        match self {
            Operator::Add => left + right,
            Operator::Multiply => left * right,
            Operator::Divide => num_integer::div_floor(left, right),
            Operator::Min => left.min(right),
            Operator::Max => left.max(right),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparator {
    Less,
    AtMost,
    Equal,
    AtLeast,
    Greater,
}

impl Comparator {
    pub fn accepts(self, ordering: Ordering) -> bool {
        match self {
            Comparator::Less => ordering.is_lt(),
            Comparator::AtMost => ordering.is_le(),
            Comparator::Equal => ordering.is_eq(),
            Comparator::AtLeast => ordering.is_ge(),
            Comparator::Greater => ordering.is_gt(),
        }
    }
}

/// A test of one die, such as `>=5`.
#[derive(Clone, Copy, Debug)]
pub struct Condition {
    pub comparator: Comparator,
    pub target: i64,
}

impl Condition {
    pub fn holds(self, face: i64) -> bool {
        self.comparator.accepts(face.cmp(&self.target))
    }
}

/// Some dice of one kind, with their modifiers.
#[derive(Clone, Debug)]
pub struct Roll {
    pub count: Node,
    pub die: Die,
    pub rerolls: Vec<Reroll>,
    pub explosion: Option<Explosion>,
    pub selection: Selection,
    pub success: Option<Condition>,
    /// The faces that end a die's rolling, weighted as they are after rerolls.
    pub stopping: Faces,
    /// The other faces, on the same scale.
    pub exploding: Faces,
}

impl Roll {
    /// Whether explosions add to the die that rolled them.
    pub fn compounds(&self) -> bool {
        self.explosion.is_some_and(|explosion| explosion.compounds)
    }

    /// Whether explosions add dice to the pool.
    pub fn grows(&self) -> bool {
        self.explosion.is_some_and(|explosion| !explosion.compounds)
    }

    /// Whether the total is a plain sum of what each face rolled scores.
    pub fn is_sum(&self) -> bool {
        self.selection.keeps_all() && !(self.compounds() && self.success.is_some())
    }

    /// What the stopping and the exploding faces score, each taken alone.
    pub fn scores(&self) -> [Faces; 2] {
        [&self.stopping, &self.exploding].map(|faces| match self.success {
            Some(condition) => faces.successes(condition),
            None => faces.clone(),
        })
    }
}

/// A die as it was written.
#[derive(Clone, Debug)]
pub enum Die {
    Sides(i64),
    Fudge,
    /// The text between the braces.
    Listed(String),
}

#[derive(Clone, Copy, Debug)]
pub struct Reroll {
    pub condition: Condition,
    pub once: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Explosion {
    pub condition: Condition,
    pub compounds: bool,
}

/// Keeps and drops. A die counts only if all of them let it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Selection {
    pub keep_highest: Option<u64>,
    pub keep_lowest: Option<u64>,
    pub drop_highest: u64,
    pub drop_lowest: u64,
}

impl Selection {
    pub fn keeps_all(self) -> bool {
        self == Selection::default()
    }

    /// The most dice that count, however large the pool.
    pub fn most_kept(self) -> Option<u64> {
        self.keep_highest.into_iter().chain(self.keep_lowest).min()
    }

    pub fn dropped(self) -> u64 {
        self.drop_highest + self.drop_lowest
    }

    /// The places that count in a pool of `size` dice, the highest die being at place 0.
    pub fn places(self, size: u64) -> Range<u64> {
        let start = self.drop_highest.max(size.saturating_sub(self.keep_lowest.unwrap_or(size)));
        let end = size.saturating_sub(self.drop_lowest).min(self.keep_highest.unwrap_or(size));
        start.min(end)..end
    }

    /// The same choice of dice, from a pool sorted the other way.
    pub fn reversed(self) -> Selection {
        Selection {
            keep_highest: self.keep_lowest,
            keep_lowest: self.keep_highest,
            drop_highest: self.drop_lowest,
            drop_lowest: self.drop_highest,
        }
    }
}
