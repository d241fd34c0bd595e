//! Keeps of a whole number only what later steps can tell: its remainder, or where it is between two ends.
//!
//! A slot's *need* says which of its values are alike. It is found backwards from each `%` and each
//! comparison, through sums, products, `min` and `max`. Any other use needs the number itself. The need of
//! a list is that of each of its items.
//!
//! Invariant: two runs whose slots are alike, and inside their [bounds], take the same
//! branches, meet the same errors, and stay alike. So a value may be replaced by any that is like it.

use super::bounds::{self, Interval, EXACT_SWEEPS, MOST_SWEEPS};
use super::edit::Edit;
use crate::explanation::Remark;
use crate::reduce::Survey;
use crate::typed::{Action, Instruction, Slot, Type, Variable};
use crate::value::{Builtin, Comparator, Operator, Value};
use num_integer::Integer;

/// Of the parts of a test that ends a loop.
const MOST_DEPTH: usize = 4;

#[derive(Clone, Copy, PartialEq)]
enum Need {
    Nothing,
    Remainder(i64),
    /// A number past an end is like that end.
    Between(Interval),
}

const ALL: Need = Need::Between(Interval::ALL);

impl Need {
    fn and(self, other: Need) -> Need {
        match (self, other) {
            (Need::Nothing, need) | (need, Need::Nothing) => need,
            (Need::Remainder(a), Need::Remainder(b)) => {
                (a / a.gcd(&b)).checked_mul(b).map_or(ALL, Need::Remainder)
            }
            (Need::Between(a), Need::Between(b)) => Need::Between(a.hull(b)),
            _ => ALL,
        }
    }

    fn negated(self) -> Need {
        let Need::Between(ends) = self else { return self };
        Need::Between(ends.negated())
    }

    /// Of one term of a sum that has this need.
    fn of_term(self, other: Interval) -> Need {
        let Need::Between(ends) = self else { return self };
        Need::Between(Interval::new(ends.low - other.high, ends.high - other.low))
    }

    /// Of the left side less the right one.
    fn of_gap(comparator: Comparator) -> Need {
        let [less, equal, greater] = [-1, 0, 1].map(|gap| comparator.holds_for(gap.cmp(&0)));
        Need::Between(Interval::new(-f64::from(less != equal), f64::from(greater != equal)))
    }
}

pub fn narrow(survey: &Survey, carried: &[Slot], edit: &mut Edit) {
    let rules = &edit.game.prelude.rules;
    let is_candidate = |&slot: &Slot| {
        matches!(rules.typed.variables[slot as usize], Variable::Named(_))
            && !survey.counters.contains(&slot)
    };
    let candidates = Vec::from_iter(carried.iter().copied().filter(is_candidate));
    let Some(bounds) = candidates.first().and_then(|_| bounds::of_slots(survey)) else { return };
    let Some(needs) = needs(survey, &bounds) else { return };
    for slot in candidates {
        let cuts = cuts(needs[slot as usize], bounds[slot as usize]);
        let may_grow = |&(at, own): &(usize, &Instruction)| {
            let is_bounded = || {
                matches!(needs[slot as usize], Need::Between(_)) && ends_its_loop(survey, slot, at)
            };
            !cuts.is_empty() && computes_whole(survey, own, slot) && !is_bounded()
        };
        let writes = Vec::from_iter(survey.writers(slot).filter(may_grow));
        let Some((_, first)) = writes.first() else { continue };
        for &(at, own) in &writes {
            let (steps, path) = (&mut edit.after(at), own.inputs.get(2..).unwrap_or_default());
            let mut value =
                path.iter().fold(slot, |list, &index| steps.compute(Action::Index, &[list, index]));
            for &(action, number) in &cuts {
                let number = steps.constant(Value::Whole(number));
                value = steps.compute(action, &[value, number]);
            }
            match path {
                [] => steps.write(slot, Action::Copy, &[value]),
                _ => steps.write(slot, Action::Update(None), &[&[slot, value], path].concat()),
            }
        }
        let name = rules.name_of(slot as usize);
        let kept = cuts.iter().fold(name.clone(), |inner, (action, number)| match action {
            Action::Call(extreme) => format!("{}({inner}, {number})", extreme.name()),
            _ => format!("{inner} % {number}"),
        });
        let text = format!("later steps can tell only `{kept}` of `{name}`, so no more is kept");
        edit.remarks.push(Remark::applied(first.span, text));
        edit.rename(slot, kept);
    }
}

/// The operations, each with its second operand, that narrow a value where it has no bound.
fn cuts(need: Need, Interval { low, high }: Interval) -> Vec<(Action, i64)> {
    match need {
        Need::Remainder(modulus) if low == f64::NEG_INFINITY || high == f64::INFINITY => {
            vec![(Action::Arithmetic(Operator::Remainder), modulus)]
        }
        Need::Between(ends) => {
            let sides = [
                (Builtin::Least, high, ends.high.max(low)),
                (Builtin::Greatest, -low, ends.low.min(high)),
            ];
            let cut = |(extreme, bound, end): (Builtin, f64, f64)| {
                (bound == f64::INFINITY && end.is_finite())
                    .then_some((Action::Call(extreme), end as i64))
            };
            sides.into_iter().filter_map(cut).collect()
        }
        _ => Vec::new(),
    }
}

/// Whether the instruction works out a whole number, for the slot or for one of its items.
fn computes_whole(survey: &Survey, own: &Instruction, slot: Slot) -> bool {
    match own.action {
        Action::Copy => {
            survey.type_of(slot) == Type::WHOLE && survey.constant(own.inputs[0]).is_none()
        }
        Action::Update(operator) => {
            let path = &own.inputs[2..];
            let item = path.iter().fold(survey.type_of(slot), |list, _| list.items());
            item == Type::WHOLE && (operator.is_some() || survey.constant(own.inputs[1]).is_none())
        }
        _ => false,
    }
}

/// Whether the innermost loop around this place ends by a test of the slot, which then stays small as it is.
fn ends_its_loop(survey: &Survey, slot: Slot, at: usize) -> bool {
    let code = &survey.code;
    let around = |end: usize| {
        let head = code.instructions[end].target;
        let may_be = code.instructions[end].goes_back(end) && head <= at;
        may_be.then(|| code.loop_places(end)).filter(|places| places[at])
    };
    let Some(places) = (at..code.instructions.len()).find_map(around) else { return false };
    places.ones().any(|test| {
        let own = &code.instructions[test];
        matches!(own.action, Action::BranchOn(..))
            && own.successors(test).any(|next| !places[next])
            && own.inputs.iter().any(|&side| grows_with(survey, side, slot, MOST_DEPTH))
    })
}

fn grows_with(survey: &Survey, part: Slot, slot: Slot, depth: usize) -> bool {
    use {Action::*, Builtin::*};
    let passes_on = |(_, maker): (usize, &Instruction)| {
        matches!(maker.action, Copy | Index | Arithmetic(_) | Call(Sum | Greatest | Size))
            && maker.inputs.iter().any(|&input| grows_with(survey, input, slot, depth - 1))
    };
    part == slot || depth > 0 && survey.only_maker(part).is_some_and(passes_on)
}

/// Of each slot. None if that takes too long.
fn needs(survey: &Survey, bounds: &[Interval]) -> Option<Vec<Need>> {
    let mut needs = vec![Need::Nothing; bounds.len()];
    for sweep in 0..MOST_SWEEPS {
        let mut has_changed = false;
        for own in survey.code.instructions.iter().rev() {
            let output = own.output.map_or(Need::Nothing, |slot| needs[slot as usize]);
            for (number, &slot) in own.inputs.iter().enumerate() {
                let old = needs[slot as usize];
                let new = match (old, old.and(of_input(survey, bounds, own, number, output))) {
                    (Need::Between(old), Need::Between(new)) if sweep >= EXACT_SWEEPS => {
                        Need::Between(new.widened(old))
                    }
                    (_, new) => new,
                };
                (has_changed, needs[slot as usize]) = (has_changed || new != old, new);
            }
        }
        if !has_changed {
            return Some(needs);
        }
    }
    None
}

/// What an instruction needs of its input with this number, if `output` is needed of its result.
fn of_input(
    survey: &Survey,
    bounds: &[Interval],
    own: &Instruction,
    number: usize,
    output: Need,
) -> Need {
    use {Action::*, Builtin::*, Operator::*};
    let kind = |number: usize| survey.type_of(own.inputs[number]);
    let is_whole = |kind: Type| kind.is_only(Type::WHOLE | Type::TRUTH);
    let is_flat = |kind: Type| kind.is_only(Type::LIST) && is_whole(kind.items());
    let other = || bounds[own.inputs[1 - number] as usize];
    let of_difference = |need: Need| match number {
        0 => need.of_term(other().negated()),
        _ => need.negated().of_term(other().negated()),
    };
    let is_remainder = !matches!(output, Need::Between(_));
    match (own.action, number) {
        (Copy | Index, 0) | (Push | Update(None), 0 | 1) | (Call(List), _) => output,
        (Call(Length), _) => Need::Nothing,
        (Arithmetic(operator) | Update(Some(operator)), 0 | 1)
            if is_whole(own.inputs[2..].iter().fold(kind(0), |list, _| list.items()))
                && is_whole(kind(1)) =>
        {
            match (operator, survey.constant(own.inputs[1])) {
                (Add, _) => output.of_term(other()),
                (Subtract, _) => of_difference(output),
                (Multiply, _) if is_remainder => output,
                (Remainder, Some(&Value::Whole(modulus @ 1..))) if number == 0 => {
                    Need::Remainder(modulus)
                }
                _ => ALL,
            }
        }
        (Call(Negate), _) if is_whole(kind(0)) => output.negated(),
        (Call(Sum | Product), _) if is_flat(kind(0)) && is_remainder => output,
        (Call(Least | Greatest), _) if !matches!(output, Need::Remainder(_)) => {
            let is_plain = if own.inputs.len() == 1 {
                is_flat(kind(0))
            } else {
                (0..own.inputs.len()).map(kind).all(is_whole)
            };
            if is_plain {
                output
            } else {
                ALL
            }
        }
        (Call(Count), _) if is_flat(kind(0)) && is_whole(kind(1)) => {
            of_difference(Need::of_gap(Comparator::Equal))
        }
        (Compare(comparator) | BranchOn(comparator, _), _) if is_whole(kind(0)) => match comparator
        {
            Comparator::In if is_flat(kind(1)) => of_difference(Need::of_gap(Comparator::Equal)),
            _ if is_whole(kind(1)) && comparator != Comparator::In => {
                of_difference(Need::of_gap(comparator))
            }
            _ => ALL,
        },
        _ => ALL,
    }
}
