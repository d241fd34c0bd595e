//! One part of a `read`, with its bounds and sizes worked out.

use crate::text::syntax::{Form, GraphKind};
use crate::typed::Instruction;
use crate::value::{Exact, Value};
use prob_core::{Error, Result};
use std::ops::RangeInclusive;

/// For a bound such as 1/3, whose own never end.
const USUAL_DECIMALS: u32 = 6;
const MOST_DECIMALS: u32 = 18;

pub struct Part<'a> {
    pub place: usize,
    pub shape: Shape<'a>,
    pub ends_line: bool,
}

pub enum Shape<'a> {
    Number(Bounds),
    Numbers(usize, Bounds),
    /// The sizes may be impossible.
    Edges {
        kind: GraphKind,
        vertices: usize,
        edges: usize,
        weights: Vec<Bounds>,
    },
    Permutation(usize),
    Letter(Vec<Letter>),
    Word(RangeInclusive<usize>, Vec<Letter>),
    CaseCount(Bounds),
    NextCase {
        terminator: Option<&'a str>,
    },
}

#[derive(Clone, Copy)]
pub struct Bounds {
    /// Each as a numerator and a denominator.
    pub least: (i64, i64),
    pub most: (i64, i64),
    /// 0 for whole numbers.
    pub decimals: u32,
}

#[derive(Clone, Copy)]
pub struct Letter {
    pub written: char,
    pub label: u32,
}

impl<'a> Shape<'a> {
    pub fn of(
        form: Form,
        read: &Instruction,
        slots: &[Value],
        labels: &'a [String],
    ) -> Result<Self> {
        let inputs = Vec::from_iter(read.inputs.iter().map(|&slot| &slots[slot as usize]));
        let (arguments, ranges) = inputs.split_at(form.arguments().min(inputs.len()));
        let ranges = ranges.chunks(3).map(Bounds::of).collect::<Result<Vec<_>>>()?;
        Ok(match form {
            Form::Number => Shape::Number(ranges[0]),
            Form::Numbers => Shape::Numbers(arguments[0].count()?, ranges[0]),
            Form::Edges(kind) => {
                let vertices = arguments[0].count()?;
                let edges =
                    arguments.get(1).map_or(Ok(vertices.saturating_sub(1)), |m| m.count())?;
                Shape::Edges { kind, vertices, edges, weights: ranges }
            }
            Form::Permutation => Shape::Permutation(arguments[0].count()?),
            Form::Letter => Shape::Letter(alphabet(arguments[0], labels)?),
            Form::Word => Shape::Word(lengths(arguments[1])?, alphabet(arguments[0], labels)?),
            Form::CaseCount if ranges[0].decimals > 0 || ranges[0].least.0 < 0 => {
                return Err(Error::invalid("the number of cases is a whole number of 0 or more"))
            }
            Form::CaseCount => Shape::CaseCount(ranges[0]),
            Form::NextCase => Shape::NextCase {
                terminator: match arguments {
                    [Value::Label(label)] => Some(&labels[*label as usize]),
                    _ => None,
                },
            },
        })
    }
}

impl Bounds {
    /// From the least value, the most, and the decimals that they are written with.
    fn of(inputs: &[&Value]) -> Result<Bounds> {
        let (least, most, written) = (inputs[0].number()?, inputs[1].number()?, inputs[2].count()?);
        let needed = |bound: &Exact| bound.decimals().unwrap_or(USUAL_DECIMALS);
        let decimals = (written as u32).max(needed(&least)).max(needed(&most)).min(MOST_DECIMALS);
        let (least, most) = least
            .parts()
            .zip(most.parts())
            .ok_or_else(|| Error::invalid("the bounds of a `read` must fit 64 bits"))?;
        Ok(Bounds { least, most, decimals })
    }

    pub fn wholes(least: i64, most: i64) -> Bounds {
        Bounds { least: (least, 1), most: (most, 1), decimals: 0 }
    }
}

fn alphabet(list: &Value, labels: &[String]) -> Result<Vec<Letter>> {
    let letter = |index| match list.item(index) {
        Value::Label(label) => {
            Some(Letter { written: labels[label as usize].chars().next()?, label })
        }
        _ => None,
    };
    Ok((0..list.length()?).filter_map(letter).collect())
}

fn lengths(given: &Value) -> Result<RangeInclusive<usize>> {
    match *given {
        Value::Range { length: 0, .. } => Ok(RangeInclusive::new(1, 0)),
        Value::Range { first, length } => {
            let least = Value::Whole(first).count()?;
            Ok(least..=least.saturating_add(length as usize - 1))
        }
        _ => given.count().map(|length| length..=length),
    }
}
