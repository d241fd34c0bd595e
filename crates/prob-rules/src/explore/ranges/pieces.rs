//! Finds how many neighbouring outcomes of a pick go the same way.
//!
//! The machine runs only the lowest outcome of a *piece*. A slot's *slope* is how much more it would
//! hold for each next one. Adding and scaling change slopes, and a comparison shortens the piece to
//! the outcomes that compare alike.
//!
//! Invariant: for each k below the length, the run of the lowest outcome plus k has come the same way,
//! and differs from the machine's only by k times each slope. Those values all fit 64 bits.

use crate::typed::{Action, Instruction, Slot};
use crate::value::{Builtin, Comparator, Operator, Value};
use std::cmp::Ordering;

/// A division may cut a piece into so many.
const MOST_QUOTIENTS: i128 = 4;

#[derive(Default)]
pub struct Piece {
    pub length: i64,
    /// Those that are not 0.
    pub slopes: Vec<(Slot, i64)>,
}

/// A number for each outcome of a piece.
#[derive(Clone, Copy)]
struct Line {
    first: i128,
    slope: i128,
}

impl Line {
    fn flat(first: i128) -> Line {
        Line { first, slope: 0 }
    }

    fn times(self, factor: i128) -> Line {
        Line { first: self.first * factor, slope: self.slope * factor }
    }

    fn minus(self, other: Line) -> Line {
        Line { first: self.first - other.first, slope: self.slope - other.slope }
    }

    /// For how many outcomes `holds` of its sign is what it is at first.
    fn steady(self, holds: impl Fn(Ordering) -> bool) -> i128 {
        if self.slope == 0 || self.first.signum() == self.slope.signum() {
            return i128::MAX;
        }
        let before_zero = self.first.abs() / self.slope.abs();
        let holds_at = |outcome: i128| holds((self.first + outcome * self.slope).cmp(&0));
        let change =
            [before_zero, before_zero + 1].into_iter().find(|&k| holds_at(k) != holds_at(0));
        change.unwrap_or(i128::MAX)
    }
}

impl Piece {
    pub fn slope(&self, slot: Slot) -> i64 {
        self.slopes.iter().find(|own| own.0 == slot).map_or(0, |own| own.1)
    }

    /// Takes in an instruction that is about to run, unless that needs each outcome by itself.
    /// Unless it `may_shorten`, so does one that they do not all pass alike.
    pub fn pass(&mut self, instruction: &Instruction, slots: &[Value], may_shorten: bool) -> bool {
        let mut effect = Some((Line::flat(0), i128::MAX));
        if instruction.inputs.iter().any(|&input| self.slope(input) != 0) {
            effect = self.effect(instruction, slots);
        }
        let Some((output, steady)) = effect else { return false };
        let length = steady.min(self.length.into());
        let Ok(slope) = i64::try_from(output.slope) else { return false };
        let fits = |outcome: i128| i64::try_from(output.first + outcome * output.slope).is_ok();
        if !(fits(0) && fits(length - 1)) || !may_shorten && length < self.length.into() {
            return false;
        }
        self.length = length as i64;
        self.slopes.retain(|own| Some(own.0) != instruction.output);
        self.slopes.extend(instruction.output.filter(|_| slope != 0).map(|slot| (slot, slope)));
        true
    }

    /// The output, which need not be told if it has no slope, and for how many outcomes that holds.
    fn effect(&self, instruction: &Instruction, slots: &[Value]) -> Option<(Line, i128)> {
        let inputs = &instruction.inputs[..];
        let line = |&slot: &Slot| {
            let first = slots[slot as usize].as_whole()?;
            Some(Line { first: first.into(), slope: self.slope(slot).into() })
        };
        let always = |output: Line| Some((output, i128::MAX));
        match (instruction.action, inputs) {
            (Action::Copy, [value]) => always(line(value)?),
            (Action::Call(Builtin::Negate), [value]) => always(line(value)?.times(-1)),
            (Action::Call(Builtin::Size), [value]) => {
                let value = line(value)?;
                let sign = if value.first < 0 { -1 } else { 1 };
                Some((value.times(sign), value.steady(Ordering::is_lt)))
            }
            (Action::Call(extreme @ (Builtin::Least | Builtin::Greatest)), [_, _, ..]) => {
                let sign = if extreme == Builtin::Least { 1 } else { -1 };
                let lines = inputs.iter().map(line).collect::<Option<Vec<_>>>()?;
                let best = *lines.iter().min_by_key(|own| (sign * own.first, sign * own.slope))?;
                let lead = |other: &Line| other.minus(best).times(sign).steady(Ordering::is_ge);
                Some((best, lines.iter().map(lead).min()?))
            }
            (Action::Arithmetic(operator) | Action::Update(Some(operator)), [left, right]) => {
                self.arithmetic(operator, line(left)?, line(right)?)
            }
            (
                Action::Compare(Comparator::In) | Action::BranchOn(Comparator::In, _),
                [item, list],
            ) => {
                let Value::Range { first, length } = slots[*list as usize] else { return None };
                let before =
                    |end: i128| Some(line(item)?.minus(Line::flat(end)).steady(Ordering::is_lt));
                let (first, length) = (i128::from(first), i128::from(length));
                Some((Line::flat(0), before(first)?.min(before(first + length)?)))
            }
            (Action::Compare(comparator) | Action::BranchOn(comparator, _), [left, right]) => {
                // Twice a whole number compares with twice a fraction as with the odd number beside it.
                let doubled = |slot: &Slot| match &slots[*slot as usize] {
                    Value::Rational(fraction) => {
                        let floor = Operator::FloorDivide.on_numbers(fraction, &1.into()).ok()?;
                        Some(Line::flat(2 * i128::from(floor.to_i64()?) + 1))
                    }
                    _ => Some(line(slot)?.times(2)),
                };
                let gap = doubled(left)?.minus(doubled(right)?);
                Some((Line::flat(0), gap.steady(|order| comparator.holds_for(order))))
            }
            _ => None,
        }
    }

    fn arithmetic(&self, operator: Operator, left: Line, right: Line) -> Option<(Line, i128)> {
        let output = match operator {
            Operator::Add => left.minus(right.times(-1)),
            Operator::Subtract => left.minus(right),
            Operator::Multiply if right.slope == 0 => left.times(right.first),
            Operator::Multiply if left.slope == 0 => right.times(left.first),
            Operator::FloorDivide | Operator::Remainder if right.slope == 0 && right.first > 0 => {
                if left.slope.abs() * i128::from(self.length) > MOST_QUOTIENTS * right.first {
                    return None;
                }
                let rest = Line { first: left.first.rem_euclid(right.first), ..left };
                let steady = [rest, rest.minus(right)].map(|end| end.steady(Ordering::is_lt));
                let output = if operator == Operator::Remainder { rest } else { Line::flat(0) };
                return Some((output, steady[0].min(steady[1])));
            }
            _ => return None,
        };
        Some((output, i128::MAX))
    }
}
