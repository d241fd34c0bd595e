//! What each slot can hold, found before any run.
//!
//! A variable may be a number in one run and a list in another, so a type is a set of kinds of value.
//! Every value that a slot has in any run is in the slot's type. An operation that fails on a kind
//! adds nothing for it: a mistake is an error only in a run that comes to it.

use super::instruction::{Action, Draw, Instruction};
use crate::text::syntax::Form;
use crate::value::{stacks, Builtin, Operator, Value, MOST_LIST_DEPTH};
use std::collections::VecDeque;
use std::ops::BitOr;

/// A bit for each kind. The lowest bits are for the value itself, the next for its items if it is a
/// list, the next for their items, and so on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Type(u128);

const KINDS: u32 = 5;

impl Type {
    pub const NOTHING: Type = Type(0);
    pub const TRUTH: Type = Type(1);
    pub const WHOLE: Type = Type(2);
    /// A number that is not whole.
    pub const FRACTION: Type = Type(4);
    pub const LABEL: Type = Type(8);
    pub const LIST: Type = Type(16);
    /// Whatever arithmetic takes for a number.
    pub const NUMERIC: Type = Type(7);
    pub const ANY: Type = Type((1 << (KINDS * (MOST_LIST_DEPTH as u32 + 1))) - 1);

    /// Whether any value is of both types, leaving aside the items of lists.
    pub fn may_be(self, kinds: Type) -> bool {
        self.0 & kinds.0 != 0
    }

    /// Whether all its values are of these kinds, leaving aside the items of lists.
    pub fn is_only(self, kinds: Type) -> bool {
        !self.may_be(Type(!kinds.0 & ((1 << KINDS) - 1)))
    }

    /// Whether such a value may be in it, as itself or as an item at any depth.
    pub fn holds(self, kinds: Type) -> bool {
        self != Type::NOTHING && (self.may_be(kinds) || self.items().holds(kinds))
    }

    /// Of a value that is no list.
    pub fn of(value: &Value) -> Type {
        let kinds = [Type::TRUTH, Type::WHOLE, Type::FRACTION, Type::LABEL];
        kinds.into_iter().find(|kind| kind.admits(value)).unwrap_or(Type::ANY)
    }

    pub fn list_of(items: Type) -> Type {
        Type(items.0 << KINDS & Type::ANY.0) | Type::LIST
    }

    pub fn items(self) -> Type {
        Type(self.0 >> KINDS)
    }

    /// Of a list it looks only at the last item, so that checking every step of a run stays quick.
    pub fn admits(self, value: &Value) -> bool {
        match value {
            Value::Unset => true,
            _ if *value == stacks::UNSET => true,
            Value::Truth(_) => self.may_be(Type::TRUTH),
            Value::Label(_) => self.may_be(Type::LABEL),
            Value::Rational(number) if !number.is_whole() => self.may_be(Type::FRACTION),
            Value::Whole(_) | Value::Rational(_) => self.may_be(Type::WHOLE),
            Value::Range { .. } | Value::List(_) => {
                let last = value.length().ok().and_then(|length| length.checked_sub(1));
                self.may_be(Type::LIST)
                    && last.is_none_or(|last| self.items().admits(&value.item(last)))
            }
        }
    }

    fn only_if(self, is_possible: bool) -> Type {
        Type(self.0 * u128::from(is_possible))
    }

    /// Its lists alone.
    fn lists(self) -> Type {
        Type::list_of(self.items()).only_if(self.may_be(Type::LIST))
    }

    /// What adding, subtracting or multiplying its numbers can give.
    fn numbers(self) -> Type {
        Type::WHOLE.only_if(self.may_be(Type::NUMERIC)) | Type(self.0 & Type::FRACTION.0)
    }

    /// What adding its values can give, where lists are added item by item.
    fn sums(self) -> Type {
        match self.may_be(Type::LIST) {
            true => self.numbers() | Type::list_of(self.items().sums()),
            false => self.numbers(),
        }
    }
}

impl BitOr for Type {
    type Output = Type;

    fn bitor(self, other: Type) -> Type {
        Type(self.0 | other.0)
    }
}

/// Widens the types of the constants until each instruction's output holds all that it can give.
pub fn infer(instructions: &[Instruction], mut types: Vec<Type>) -> Vec<Type> {
    let mut readers = vec![Vec::new(); types.len()];
    for (at, instruction) in instructions.iter().enumerate() {
        instruction.inputs.iter().for_each(|&slot| readers[slot as usize].push(at));
    }
    let mut waiting = VecDeque::from_iter(0..instructions.len());
    let mut is_waiting = vec![true; instructions.len()];
    while let Some(at) = waiting.pop_front() {
        is_waiting[at] = false;
        let Some(slot) = instructions[at].output.map(|slot| slot as usize) else { continue };
        let inputs =
            Vec::from_iter(instructions[at].inputs.iter().map(|&slot| types[slot as usize]));
        let wider = types[slot] | of_output(instructions[at].action, &inputs);
        if std::mem::replace(&mut types[slot], wider) != wider {
            let is_new = |&&reader: &&usize| !std::mem::replace(&mut is_waiting[reader], true);
            waiting.extend(readers[slot].iter().filter(is_new));
        }
    }
    types
}

pub fn of_output(action: Action, inputs: &[Type]) -> Type {
    match action {
        Action::Copy => inputs[0],
        Action::Arithmetic(operator) => of_arithmetic(operator, inputs[0], inputs[1]),
        Action::Compare(_) | Action::Report(_) | Action::Chance(Draw::Flip) => Type::TRUTH,
        Action::Index => {
            inputs[0].items() | inputs[0].lists().only_if(inputs[1].may_be(Type::LIST))
        }
        Action::Call(builtin) => of_call(builtin, inputs),
        Action::Update(operator) => {
            let path = &inputs[2..];
            let old = path.iter().fold(inputs[0], |list, _| list.items());
            let new =
                operator.map_or(inputs[1], |operator| of_arithmetic(operator, old, inputs[1]));
            path.iter().fold(new, |item, _| Type::list_of(item))
        }
        Action::Push => Type::list_of(inputs[1]),
        Action::Chance(Draw::Dice | Draw::Binomial | Draw::Poisson) => Type::WHOLE,
        Action::Chance(Draw::Roll { is_comparison }) => {
            Type::TRUTH.only_if(is_comparison != Some(false))
                | Type::WHOLE.only_if(is_comparison != Some(true))
        }
        Action::Chance(Draw::Pool | Draw::Deal) => Type::list_of(Type::WHOLE),
        Action::Chance(Draw::Cards | Draw::Shuffle) => inputs[0].lists(),
        Action::Chance(Draw::Pick | Draw::Card) | Action::Choose(_) => inputs[0].items(),
        Action::Read { form, has_decimals, .. } => of_read(form, has_decimals, inputs),
        _ => Type::NOTHING,
    }
}

fn of_read(form: Form, has_decimals: bool, inputs: &[Type]) -> Type {
    let mut bounds = inputs.iter().skip(form.arguments());
    let is_real = has_decimals || bounds.any(|bound| bound.may_be(Type::FRACTION));
    let number = Type::WHOLE | Type::FRACTION.only_if(is_real);
    match form {
        Form::Number | Form::CaseCount | Form::NextCase => number,
        Form::Numbers | Form::Permutation => Type::list_of(number),
        Form::Edges(_) => Type::list_of(Type::list_of(number)),
        Form::Letter => Type::LABEL,
        Form::Word => Type::list_of(Type::LABEL),
    }
}

fn of_arithmetic(operator: Operator, left: Type, right: Type) -> Type {
    let number = match operator {
        Operator::Divide | Operator::Power => Type::WHOLE | Type::FRACTION,
        Operator::FloorDivide | Operator::ShiftLeft | Operator::ShiftRight => Type::WHOLE,
        Operator::And | Operator::Or | Operator::Xor => {
            Type::WHOLE | Type::TRUTH.only_if(left.may_be(Type::TRUTH) && right.may_be(Type::TRUTH))
        }
        _ => (left | right).numbers(),
    };
    let list = match operator {
        Operator::Add => left.may_be(Type::LIST) && right.may_be(Type::LIST),
        _ => operator == Operator::Multiply,
    };
    number.only_if(left.may_be(Type::NUMERIC) && right.may_be(Type::NUMERIC))
        | (left | right).lists().only_if(list)
}

fn of_call(builtin: Builtin, inputs: &[Type]) -> Type {
    let all = inputs.iter().fold(Type::NOTHING, |all, &input| all | input);
    match builtin {
        Builtin::Length | Builtin::Count | Builtin::Times => Type::WHOLE,
        Builtin::Floor | Builtin::Ceiling | Builtin::Round | Builtin::Gcd => Type::WHOLE,
        Builtin::Combinations | Builtin::Position | Builtin::FromEnd | Builtin::Unpacks => {
            Type::WHOLE
        }
        Builtin::Xor => of_arithmetic(Operator::Xor, inputs[0], inputs[1]),
        Builtin::Sum => Type::WHOLE | all.items().sums(),
        Builtin::Product => Type::WHOLE | all.items().numbers(),
        Builtin::Zip => Type::list_of(Type::list_of(all.items())),
        Builtin::Enumerate => Type::list_of(Type::list_of(Type::WHOLE | inputs[0].items())),
        Builtin::Subsets => Type::list_of(all.lists()),
        Builtin::Remove | Builtin::Distinct => inputs[0].lists(),
        Builtin::WithoutCard | Builtin::WithoutCards => inputs[0].lists(),
        Builtin::Least | Builtin::Greatest => {
            let compared = if inputs.len() > 1 { all } else { all.items() };
            compared.numbers() | compared.lists()
        }
        Builtin::Size | Builtin::Negate => all.numbers(),
        Builtin::Sorted | Builtin::Reversed => all.lists(),
        Builtin::Shorten(kept) => {
            all.lists() | Type::list_of(all.items().numbers()).only_if(kept.least || kept.greatest)
        }
        Builtin::Save => inputs[0] | Type::list_of(inputs[1]),
        Builtin::Top => inputs[0].items(),
        Builtin::Pop => inputs[0],
        // It only gives again what its output has held before.
        Builtin::Memo(_) => Type::NOTHING,
        Builtin::IsSet => Type::TRUTH,
        Builtin::List => Type::list_of(all),
        Builtin::Range => Type::list_of(Type::WHOLE),
        Builtin::Not | Builtin::Any | Builtin::All => Type::TRUTH,
    }
}
