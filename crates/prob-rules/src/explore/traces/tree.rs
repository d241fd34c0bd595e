//! Traces as they are kept: trees of small steps on whole numbers in registers.

use crate::explore::outcomes::Chance;
use crate::explore::packing::Blank;
use crate::value::{Comparator, Operator, Value};
use foldhash::HashMap;
use prob_core::Aim;

/// The first always holds 0. Then come a state's own numbers, with truths as 0 and 1, and then what a
/// trace works out. A byte can name no other, so no access needs a check.
pub type Registers = [i64; 256];

/// No register is further from 0, and no offset from a register half as far, so a term cannot overflow.
pub const MOST_NUMBER: u64 = 1 << 62;

/// A register plus a constant, so that `x += 1` takes no step.
#[derive(Clone, Copy, PartialEq)]
pub struct Term {
    pub register: u8,
    pub offset: i64,
}

impl Term {
    pub fn constant(offset: i64) -> Term {
        Term { register: 0, offset }
    }

    #[inline(always)]
    pub fn value(self, registers: &Registers) -> i64 {
        registers[usize::from(self.register)] + self.offset
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Operation {
    Arithmetic(Operator),
    Compare(Comparator),
    Least,
    Greatest,
}

impl Operation {
    #[inline(always)]
    pub fn apply(self, left: i64, right: i64) -> Option<i64> {
        match self {
            Operation::Arithmetic(operator) => operator.on_wholes(left, right),
            Operation::Compare(comparator) => Some(comparator.holds_for(left.cmp(&right)).into()),
            Operation::Least => Some(left.min(right)),
            Operation::Greatest => Some(left.max(right)),
        }
    }
}

/// A byte of a key, or a number that is to take its place.
#[derive(Clone, Copy, PartialEq)]
pub struct Piece {
    pub register: u8,
    pub blank: Blank,
}

pub enum Target {
    /// The state that the move leaves.
    Same,
    Ending(usize),
    Key(Box<[Piece]>),
}

pub enum Node {
    /// No state has been recorded that came this way.
    Unknown,
    /// Only the machine can go on from here.
    Untraced,
    Compute {
        operation: Operation,
        operands: [Term; 2],
        output: u8,
    },
    /// Of a constant list. It must be a truth or a whole number, as the first one is.
    Item {
        list: Value,
        index: Term,
        output: u8,
    },
    /// A child for when it fails, and one for when it holds.
    Test {
        comparator: Comparator,
        operands: [Term; 2],
    },
    /// A child for each value of this register.
    Pin(u8),
    /// A child for each option.
    Choose {
        aim: Aim,
        options: usize,
    },
    /// A child for each outcome of the chance at this place.
    Roll {
        place: usize,
        chances: Box<[Chance]>,
    },
    Weigh {
        place: usize,
        weights: Box<[Term]>,
    },
    Move {
        target: Target,
        label: usize,
    },
}

impl Node {
    fn children(&self) -> usize {
        match self {
            Node::Compute { .. } | Node::Item { .. } => 1,
            Node::Test { .. } => 2,
            Node::Pin(_) => SMALL_VALUES,
            Node::Choose { options, .. } => *options,
            Node::Roll { chances, .. } => chances.len(),
            Node::Weigh { weights, .. } => weights.len(),
            _ => 0,
        }
    }

    /// With its children's room, in lists that are doubled.
    fn bytes(&self) -> usize {
        let own = match self {
            Node::Move { target: Target::Key(pieces), .. } => size_of_val(&**pieces),
            _ => self.children() * size_of::<Chance>(),
        };
        own + (1 + self.children()) * 2 * size_of::<(Node, usize)>()
    }
}

/// A pin has its children for the values below this from the start.
const SMALL_VALUES: usize = 4;

/// Nodes that stand for all of their kind.
pub const UNKNOWN: usize = 0;
pub const UNTRACED: usize = 1;

/// The trees of all shapes.
pub struct Forest {
    /// Each with the first of its children, which stand in a row.
    nodes: Vec<(Node, usize)>,
    /// The children of pins, but for small values.
    pinned: HashMap<(usize, i64), usize>,
    pub bytes: usize,
}

impl Forest {
    pub fn new() -> Forest {
        let nodes = vec![(Node::Unknown, 0), (Node::Untraced, 0)];
        Forest { nodes, pinned: HashMap::default(), bytes: 0 }
    }

    #[inline(always)]
    pub fn get(&self, node: usize) -> &(Node, usize) {
        &self.nodes[node]
    }

    /// A new node that is unknown.
    pub fn sprout(&mut self) -> usize {
        self.bytes += Node::Unknown.bytes();
        self.nodes.push((Node::Unknown, 0));
        self.nodes.len() - 1
    }

    /// Makes `own` of the node, unless an earlier recording has.
    pub fn fill(&mut self, node: usize, own: Node) {
        if let Node::Unknown = self.nodes[node].0 {
            let (first, children) = (self.nodes.len(), own.children());
            self.bytes += own.bytes();
            self.nodes[node] = (own, first);
            self.nodes.resize_with(first + children, || (Node::Unknown, 0));
        }
    }

    /// Gives a pin a child for this value.
    pub fn add_pinned(&mut self, pin: usize, value: i64) -> usize {
        let child = self.sprout();
        self.pinned.insert((pin, value), child);
        child
    }

    /// Carries out a node and gives the next, unless it is a fork or a leaf.
    #[inline(always)]
    pub fn step(&self, node: usize, registers: &mut Registers) -> Option<usize> {
        let (own, first) = &self.nodes[node];
        let (number, output) = match *own {
            Node::Test { comparator, operands: [left, right] } => {
                let order = left.value(registers).cmp(&right.value(registers));
                return Some(first + usize::from(comparator.holds_for(order)));
            }
            Node::Pin(register) => {
                return Some(match registers[usize::from(register)] {
                    value if (value as u64) < SMALL_VALUES as u64 => first + value as usize,
                    value => self.pinned.get(&(node, value)).copied().unwrap_or(UNKNOWN),
                })
            }
            Node::Compute { operation, operands: [left, right], output } => {
                (operation.apply(left.value(registers), right.value(registers)), output)
            }
            Node::Item { ref list, index, output } => (item(list, index.value(registers)), output),
            _ => return None,
        };
        let Some(number) = number.filter(|number| number.unsigned_abs() <= MOST_NUMBER) else {
            return Some(UNTRACED);
        };
        registers[usize::from(output)] = number;
        Some(*first)
    }
}

#[inline]
fn item(list: &Value, index: i64) -> Option<i64> {
    let Value::List(list) = list else { return None };
    match (list.items().first()?, list.items().get(usize::try_from(index).ok()?)?) {
        (Value::Whole(_), Value::Whole(whole)) => Some(*whole),
        (Value::Truth(_), Value::Truth(truth)) => Some((*truth).into()),
        _ => None,
    }
}
