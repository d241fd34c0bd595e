//! Finds between which numbers each slot stays in every run. For a list, those bound all its items.

use crate::reduce::Survey;
use crate::typed::{Action, Draw, Instruction, Slot, Type};
use crate::value::{Builtin, Operator, Value};

/// Floats add whole numbers up to this exactly.
const FAR: f64 = (1u64 << 50) as f64;
/// What still grows after so many sweeps through the program is taken to have no end; and after so
/// many, it is given up.
pub const EXACT_SWEEPS: usize = 6;
pub const MOST_SWEEPS: usize = 40;

/// Whole numbers, or infinite.
#[derive(Clone, Copy, PartialEq)]
pub struct Interval {
    pub low: f64,
    pub high: f64,
}

impl Interval {
    pub const ALL: Interval = Interval { low: f64::NEG_INFINITY, high: f64::INFINITY };
    const EMPTY: Interval = Interval { low: f64::INFINITY, high: f64::NEG_INFINITY };
    const COUNT: Interval = Interval { low: 0.0, high: f64::INFINITY };

    /// It is made wider where it is too far out to be exact, or where it is not a number.
    pub fn new(low: f64, high: f64) -> Interval {
        Interval {
            low: if low >= -FAR { low.min(FAR) } else { f64::NEG_INFINITY },
            high: if high <= FAR { high.max(-FAR) } else { f64::INFINITY },
        }
    }

    pub fn hull(self, other: Interval) -> Interval {
        Interval { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    /// With no end on each side where it is past `old`.
    pub fn widened(self, old: Interval) -> Interval {
        Interval {
            low: if self.low < old.low { f64::NEG_INFINITY } else { self.low },
            high: if self.high > old.high { f64::INFINITY } else { self.high },
        }
    }

    pub fn negated(self) -> Interval {
        Interval { low: -self.high, high: -self.low }
    }

    fn is_empty(self) -> bool {
        self.low > self.high
    }

    fn of(value: &Value) -> Interval {
        let between = |low: i64, high: i64| Interval::new(low as f64, high as f64);
        match *value {
            Value::Unset | Value::Label(_) | Value::Range { length: ..=0, .. } => Interval::EMPTY,
            Value::Whole(whole) => between(whole, whole),
            Value::Truth(truth) => between(truth.into(), truth.into()),
            Value::Range { first, length } => between(first, first + (length - 1)),
            Value::List(ref list) => {
                list.items().iter().map(Interval::of).fold(Interval::EMPTY, Interval::hull)
            }
            _ => Interval::ALL,
        }
    }

    fn apply(self, operator: Operator, other: Interval) -> Interval {
        match operator {
            _ if self.is_empty() || other.is_empty() => Interval::EMPTY,
            Operator::Add => Interval::new(self.low + other.low, self.high + other.high),
            Operator::Subtract => self.apply(Operator::Add, other.negated()),
            Operator::Multiply if self.low >= 0.0 && other.low >= 0.0 => {
                Interval::new(self.low * other.low, self.high * other.high)
            }
            Operator::FloorDivide if other.low > 0.0 => self.hull(Interval::new(0.0, 0.0)),
            Operator::Remainder if other.low > 0.0 => Interval::new(0.0, other.high - 1.0),
            _ => Interval::ALL,
        }
    }
}

/// None if that takes too long.
pub fn of_slots(survey: &Survey) -> Option<Vec<Interval>> {
    let mut bounds = Vec::from_iter(survey.values.iter().map(Interval::of));
    for sweep in 0..MOST_SWEEPS {
        let mut has_changed = false;
        for own in &survey.code.instructions {
            let Some(slot) = own.output else { continue };
            let old = bounds[slot as usize];
            let mut new = old.hull(of_output(survey, own, slot, &bounds));
            // Only arithmetic can go on growing, and so `min(x + 1, 100)` keeps its end.
            let computes = matches!(own.action, Action::Arithmetic(_) | Action::Update(Some(_)));
            if computes && sweep >= EXACT_SWEEPS && !old.is_empty() {
                new = new.widened(old);
            }
            (has_changed, bounds[slot as usize]) = (has_changed || new != old, new);
        }
        if !has_changed {
            return Some(bounds);
        }
    }
    None
}

fn of_output(survey: &Survey, own: &Instruction, output: Slot, bounds: &[Interval]) -> Interval {
    use {Action::*, Builtin::*};
    let input = |number: usize| bounds[own.inputs[number] as usize];
    let inputs = || (0..own.inputs.len()).map(input);
    let hull = || inputs().fold(Interval::EMPTY, Interval::hull);
    let has_lists = own.inputs.iter().any(|&slot| survey.type_of(slot).may_be(Type::LIST));
    match own.action {
        _ if survey.type_of(output).holds(Type::FRACTION) => Interval::ALL,
        Compare(_) | Report(_) | Chance(Draw::Flip) | Call(Not | Any | All) => {
            Interval::new(0.0, 1.0)
        }
        Clear => Interval::EMPTY,
        Copy | Index | Choose(_) | Call(Sorted | Reversed | Remove | Distinct | Shorten(_)) => {
            input(0)
        }
        Chance(Draw::Pick | Draw::Card | Draw::Cards | Draw::Shuffle) => input(0),
        Call(WithoutCard | WithoutCards) => input(0),
        Push | Update(None) => input(0).hull(input(1)),
        // Lists are joined or repeated, and an update leaves the other items as they are.
        Arithmetic(operator) | Update(Some(operator)) => {
            let joins = survey.type_of(own.inputs[1]).may_be(Type::LIST);
            let new = input(0).apply(operator, input(1));
            let new = if has_lists { new.hull(input(0)) } else { new };
            new.hull(if joins { input(1) } else { Interval::EMPTY })
        }
        Call(extreme @ (Least | Greatest)) if !has_lists && !inputs().any(Interval::is_empty) => {
            let best = if extreme == Least { f64::min } else { f64::max };
            let both =
                |a: Interval, b: Interval| Interval::new(best(a.low, b.low), best(a.high, b.high));
            inputs().reduce(both).unwrap_or(Interval::EMPTY)
        }
        Call(Least | Greatest) if !has_lists => Interval::EMPTY,
        Call(Least | Greatest | List | Range) => hull(),
        Call(Negate) => input(0).negated(),
        Chance(Draw::Dice) => Interval::new(input(0).low, input(0).high * input(1).high),
        Chance(Draw::Pool) => Interval::new(1.0, input(1).high.max(1.0)),
        Chance(Draw::Deal | Draw::Binomial | Draw::Poisson) => Interval::COUNT,
        Call(Length | Count | Times | Size | Position) => Interval::COUNT,
        Call(Sum) if input(0).low >= 0.0 => Interval::COUNT,
        _ => Interval::ALL,
    }
}
