//! Arithmetic on rough numbers.
//!
//! An operation is done again at the *corners*, where each operand is as low or as high as it may be.
//! Away from a divisor of 0, the true result is no further from the centre than the furthest of those.

use super::renumbered;
use super::rough::{float_of, gather, larger, size, too_close, Rough, Roughs};
use crate::machine::Machine;
use crate::typed::{Action, Instruction};
use crate::value::{Builtin, Exact, Fuel, Operator, Value};
use itertools::Itertools;
use prob_core::{Result, Wide};

/// What the machine makes of other operands, in an instruction `like` that one.
pub fn computed(action: Action, operands: Vec<Value>, like: &Instruction) -> Result<Value> {
    let inputs = (0..operands.len() as u32).collect();
    Machine::new(operands, 0).compute(&Instruction { action, inputs, ..like.clone() })
}

impl Roughs {
    /// The results at the corners. A product is furthest out where all its factors are.
    fn corners(
        &self,
        action: Action,
        operands: &[Value],
        like: &Instruction,
        fuel: &mut Fuel,
    ) -> Result<Vec<Value>> {
        use Operator::{Divide, FloorDivide, Remainder};
        let divides = matches!(action, Action::Arithmetic(Divide | FloorDivide | Remainder));
        if let Some(divisor) = operands.last().filter(|last| divides && self.has_any_of(last)) {
            let [least, most] = self.ends(&divisor.number()?)?;
            (least.sign() == most.sign()).then_some(()).ok_or_else(too_close)?;
        }
        let is_product = action == Action::Call(Builtin::Product);
        let corner = |sides: usize| {
            let moved = operands.iter().enumerate().map(|(number, operand)| {
                renumbered(operand, fuel, &mut |own| {
                    let side = (sides >> number & 1) ^ usize::from(is_product && own.sign() < 0);
                    Ok(self.ends(&own)?[side].clone())
                })
            });
            computed(action, moved.try_collect()?, like)
        };
        (0..1 << operands.len()).map(corner).collect()
    }

    pub(super) fn round(
        &mut self,
        action: Action,
        operands: &[Value],
        like: &Instruction,
        fuel: &mut Fuel,
    ) -> Result<Value> {
        let corners = self.corners(action, operands, like, fuel)?;
        self.has_decided = true;
        self.has_guessed |= !corners.iter().all_equal();
        // A number that is so close to a step is most often on it.
        let results = corners.iter().filter_map(Value::as_number);
        let is_down = action != Action::Call(Builtin::Ceiling);
        Ok(if is_down { results.max() } else { results.min() }.unwrap_or_default().into())
    }

    pub(super) fn compute(
        &mut self,
        action: Action,
        operands: &[Value],
        like: &Instruction,
        fuel: &mut Fuel,
    ) -> Result<Value> {
        let result = computed(action, operands.to_vec(), like)?;
        if action == Action::Arithmetic(Operator::Remainder) {
            self.round(Action::Arithmetic(Operator::FloorDivide), operands, like, fuel)?;
        }
        let numbers_of = |value: Value| {
            let mut numbers = Vec::new();
            gather(&value, &mut numbers);
            numbers
        };
        let corners = self.corners(action, operands, like, fuel)?.into_iter().map(numbers_of);
        let (corners, mut items) = (corners.collect_vec(), 0..);
        let residues = self.on_residues(action, operands, like, fuel).map(numbers_of);
        renumbered(&result, fuel, &mut |number| {
            let (item, mut radius) = (items.next().unwrap_or_default(), Wide::ZERO);
            for corner in &corners {
                let distance = Operator::Subtract.on_numbers(&corner[item], &number)?;
                radius = larger(radius, size(float_of(&distance)));
            }
            if radius.is_zero() {
                return Ok(number);
            }
            let residue = residues.as_ref().and_then(|all| self.residue(&all[item]).ok());
            self.add(Rough { centre: float_of(&number), radius, residue })
        })
    }

    /// By squaring, so that the centres stay short.
    pub(super) fn power(
        &mut self,
        operands: &[Value],
        like: &Instruction,
        fuel: &mut Fuel,
    ) -> Result<Value> {
        let (exponent, mut power) = (operands[1].whole()?, Value::Whole(1));
        let mut apply = |operator: Operator, left: &Value, right: &Value| {
            self.compute(Action::Arithmetic(operator), &[left.clone(), right.clone()], like, fuel)
        };
        for bit in (0..u64::BITS - exponent.unsigned_abs().leading_zeros()).rev() {
            power = apply(Operator::Multiply, &power, &power)?;
            if exponent.unsigned_abs() >> bit & 1 == 1 {
                power = apply(Operator::Multiply, &power, &operands[0])?;
            }
        }
        if exponent < 0 {
            return apply(Operator::Divide, &Value::Whole(1), &power);
        }
        Ok(power)
    }

    /// The same arithmetic with each residue as a whole number, if that gives the result's residue.
    fn on_residues(
        &self,
        action: Action,
        operands: &[Value],
        like: &Instruction,
        fuel: &mut Fuel,
    ) -> Option<Value> {
        let action = match action {
            _ if !self.has_residues => return None,
            Action::Arithmetic(Operator::Remainder) => return None,
            Action::Call(Builtin::Size) => {
                match self.ends(&operands[0].as_number()?).ok()?.map(|end| end.sign()) {
                    [1, 1] => Action::Copy,
                    [-1, -1] => Action::Call(Builtin::Negate),
                    _ => return None,
                }
            }
            _ => action,
        };
        let mut residue = |number: Exact| Ok(i64::from(self.residue(&number)?.value()).into());
        let operands = operands.iter().map(|operand| renumbered(operand, fuel, &mut residue));
        computed(action, operands.try_collect().ok()?, like).ok()
    }

    pub(super) fn extreme(
        &mut self,
        action: Action,
        operands: &[Value],
        like: &Instruction,
    ) -> Result<Value> {
        let (result, mut numbers) = (computed(action, operands.to_vec(), like)?, Vec::new());
        operands.iter().for_each(|operand| gather(operand, &mut numbers));
        let Some(winner) = result.as_number() else {
            self.has_decided = true;
            self.has_guessed |= self.overlap(&numbers)?;
            return Ok(result);
        };
        // Whichever of its close rivals is the true one, it is no further off than the roughest.
        let mut radius = Wide::ZERO;
        for rival in numbers {
            if self.overlap(&[winner.clone(), rival.clone()])? {
                radius = [&winner, &rival].iter().map(|n| self.get(n).radius).fold(radius, larger);
            }
        }
        if radius.is_zero() {
            return Ok(result);
        }
        Ok(self.add(Rough { centre: float_of(&winner), radius, residue: None })?.into())
    }
}
