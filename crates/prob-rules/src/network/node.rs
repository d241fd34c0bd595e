//! The nodes of a network, and what each kind computes.
//!
//! A node is a *draw*, or a function of earlier nodes. No node fails: one that stands for an operation
//! that can fail then takes a harmless value, and a [`Op::Fails`] beside it tells. So every node can
//! be worked out in every run, even in one that never comes to its instruction.

use super::domain::Domain;
use super::lexicon::{Lexicon, Verb, Word};
use crate::typed::Action;
use crate::value::{Builtin, Comparator, Operator};
use prob_core::Result;

/// A node's place in its network, which is after those of its inputs.
pub type Id = usize;

/// An operation on two values whose order and grouping do not matter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fold {
    Add,
    Multiply,
    Least,
    Greatest,
    And,
    Or,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    Known(Word),
    /// Any action of the machine that only gives an output, and the value if it fails.
    Apply(Verb, Word),
    /// One that only a limit can stop.
    Surely(Verb),
    /// Whether that action, or that chance, fails on these inputs.
    Fails(Verb),
    /// Its second input if its first is true, and else its third.
    Select,
    Fold(Fold),
    /// Of two numbers or truths.
    Compare(Comparator),
    /// Of a whole number, by this positive one.
    Remainder(i64),
    /// The number nearest to a whole one between these bounds.
    Clamp(i64, i64),
    /// All of its inputs together. Nothing reads it.
    Tuple,
    /// A chance, the value if it fails, and the most outcomes that it has for any inputs.
    Draw(Verb, Word, usize),
    /// Its inputs, which are numbers, in no order. This and its two readers stand only in a network
    /// as written: see `plan/pools.rs`.
    Group,
    /// The item of a group that has so many before it, from the least.
    Rank(usize),
    /// How many of a group are this number.
    Tally(Word),
    /// An order of the known deck that is its input, and the card with so many before it. These too stand
    /// only in a network as written.
    Shuffled,
    Card(usize),
    /// Draws the next die of a pool, in order of size. Its value is a [`Run`], and its input the last one.
    Next(PoolStep),
    /// The number on the die of a run.
    Face(PoolStep),
    /// Whether so many more dice continue a run.
    Continues(usize),
    /// Draws how many of a pool show this face. Its input is how many show none that was drawn before.
    Showing(PoolStep, Word),
}

/// A pool's number in its plan, and how many draws of that pool come before this one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PoolStep {
    pub pool: u32,
    pub step: u32,
}

/// Where the dealing of a pool stands: the face that the latest die shows, by its place in the order of
/// dealing, and how many more dice show it.
#[derive(Clone, Copy)]
pub struct Run {
    pub face: usize,
    pub left: usize,
}

impl Run {
    const LEFT_BITS: u32 = 24;
    pub const MOST_DICE: usize = 1 << Run::LEFT_BITS;

    #[inline]
    pub fn word(self) -> Word {
        // Both together need more than a `usize` of 32 bits.
        Word(2 * ((self.face as i64) << Run::LEFT_BITS | self.left as i64))
    }

    #[inline]
    pub fn of(word: Word) -> Run {
        let face = (word.0 >> 1 >> Run::LEFT_BITS) as usize;
        Run { face, left: word.as_count() % Run::MOST_DICE }
    }
}

/// When the program makes a draw: its place among all nodes as written, and how many draws the same
/// instruction or pool made before.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Time {
    pub written: usize,
    pub round: usize,
}

#[derive(Clone)]
pub struct Node {
    pub op: Op,
    pub inputs: Box<[Id]>,
    pub domain: Domain,
    /// That of the latest draw that it depends on.
    pub time: Time,
}

impl Node {
    pub fn known(&self) -> Option<Word> {
        let Op::Known(word) = self.op else { return None };
        Some(word)
    }
}

impl Op {
    pub fn is_draw(self) -> bool {
        matches!(self, Op::Draw(..) | Op::Next(_) | Op::Showing(..))
    }

    /// Its value for these inputs, if that needs nothing else.
    #[inline(always)]
    pub fn evaluate(self, inputs: &[Word], lexicon: &mut Lexicon) -> Result<Word> {
        match self.on_wholes(inputs) {
            Some(word) => Ok(word),
            None => self.on_any(inputs, lexicon),
        }
    }

    #[inline(always)]
    fn on_wholes(self, inputs: &[Word]) -> Option<Word> {
        let whole = |number: usize| inputs[number].as_whole();
        match self {
            Op::Select => Some(inputs[if inputs[0] == Word::TRUE { 1 } else { 2 }]),
            Op::Fold(Fold::And) => Some(inputs[0].min(inputs[1])),
            Op::Fold(Fold::Or) => Some(inputs[0].max(inputs[1])),
            Op::Fold(Fold::Add) => Word::whole(whole(0)? + whole(1)?),
            Op::Fold(Fold::Multiply) => Word::whole(whole(0)?.checked_mul(whole(1)?)?),
            Op::Fold(Fold::Least) => Word::whole(whole(0)?.min(whole(1)?)),
            Op::Fold(Fold::Greatest) => Word::whole(whole(0)?.max(whole(1)?)),
            Op::Compare(comparator) => {
                Some(Word::truth(comparator.holds_for(whole(0)?.cmp(&whole(1)?))))
            }
            Op::Remainder(modulus) => Word::whole(whole(0)?.rem_euclid(modulus)),
            Op::Clamp(least, most) => Word::whole(whole(0)?.clamp(least, most)),
            Op::Continues(more) => Some(Word::truth(Run::of(inputs[0]).left >= more)),
            _ => None,
        }
    }

    #[inline(never)]
    fn on_any(self, inputs: &[Word], lexicon: &mut Lexicon) -> Result<Word> {
        let action = match self {
            Op::Apply(verb, harmless) => {
                return Ok(lexicon.apply(lexicon.action(verb), inputs)?.unwrap_or(harmless))
            }
            Op::Fails(verb) => {
                return Ok(Word::truth(match lexicon.action(verb) {
                    Action::Chance(_) => lexicon.die(verb, inputs)?.is_none(),
                    action => lexicon.apply(action, inputs)?.is_none(),
                }))
            }
            Op::Remainder(modulus) => {
                let inputs = [inputs[0], Word(2 * modulus)];
                let action = Action::Arithmetic(Operator::Remainder);
                return Ok(lexicon.apply(action, &inputs)?.unwrap_or(Word::ZERO));
            }
            Op::Surely(verb) => lexicon.action(verb),
            Op::Fold(Fold::Add) => Action::Arithmetic(Operator::Add),
            Op::Fold(Fold::Multiply) => Action::Arithmetic(Operator::Multiply),
            Op::Fold(Fold::Least) => Action::Call(Builtin::Least),
            Op::Fold(Fold::Greatest) => Action::Call(Builtin::Greatest),
            Op::Compare(comparator) => Action::Compare(comparator),
            _ => unreachable!("{self:?} is worked out by whoever sums the network"),
        };
        // Only a limit can stop these.
        let values = inputs.iter().map(|&word| lexicon.value(word)).collect();
        let value = lexicon.compute(action, values)?;
        lexicon.word(&value)
    }
}
