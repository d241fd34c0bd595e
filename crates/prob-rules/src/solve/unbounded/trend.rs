//! Tells from the values that pass through the machine whether a variable grows without bound.
//!
//! No test of the code alone can tell, so this is a guess. It decides only when cutting is tried and
//! when it is given up, and never what an answer is.
//!
//! The values come in *spells*, each about as long as all before it. A variable *grows* if a spell has
//! widened its range by a good share. It is not taken to be free while any slot, be it only a part of an
//! expression, is *nearing* a number that may end the game: one that it is compared with, divided by
//! and so on, or 0 as it counts down.

use crate::reduce::{Mode, Reduced};
use crate::typed::{Action, Instruction, Variable};
use crate::value::{Builtin, Operator, Value};
use crate::Rules;
use prob_core::budget::{Cost, Meter};
use prob_core::Result;

/// Of its range, what a spell adds to one that grows.
const GROWTH: f64 = 1.0 / 8.0;
/// A slot is catching up with another if a spell makes its ratio to that so many times as large.
const CATCHING_UP: f64 = 1.5;
/// Of a longer list, only so many items at each end are looked at.
const END_ITEMS: usize = 32;
const NUMBER_NANOSECONDS: f64 = 6.0;

/// The least and the greatest that was seen.
#[derive(Clone, Copy, PartialEq)]
struct Range {
    low: f64,
    high: f64,
}

impl Range {
    const EMPTY: Range = Range { low: f64::INFINITY, high: f64::NEG_INFINITY };

    fn take(&mut self, number: f64) {
        (self.low, self.high) = (self.low.min(number), self.high.max(number));
    }

    fn mirrored(self) -> Range {
        Range { low: -self.high, high: -self.low }
    }

    /// Whether it is much wider than it was `before`, downwards and upwards.
    fn growth(self, before: Range) -> [bool; 2] {
        [before.low - self.low, self.high - before.high]
            .map(|gain| gain > GROWTH * (self.high - self.low))
    }

    fn has_grown(self, before: Range) -> bool {
        self.growth(before).contains(&true)
    }
}

/// What one slot has held.
#[derive(Clone, Copy)]
struct Extent {
    /// Its numbers, or a list's items and length.
    numbers: Range,
    /// The items of a list, or the words of a long number.
    size: Range,
    /// Of a list's items.
    total: Range,
}

impl Extent {
    const EMPTY: Extent = Extent { numbers: Range::EMPTY, size: Range::EMPTY, total: Range::EMPTY };

    /// Returns how many numbers it looked at.
    fn take(&mut self, value: &Value) -> usize {
        let (mut total, mut count) = (0.0, 0);
        if *value != Value::Unset {
            each_number(value, &mut |number, is_item| {
                self.numbers.take(number);
                (total, count) = (total + if is_item { number } else { 0.0 }, count + 1);
            });
            let words = if let Value::Rational(number) = value { number.words() } else { 0 };
            self.size.take((value.size() + words) as f64);
            self.total.take(total);
        }
        count
    }

    fn ranges(&self) -> [Range; 2] {
        [self.numbers, self.size]
    }
}

/// With whether it is an item, and no length.
fn each_number(value: &Value, visit: &mut dyn FnMut(f64, bool)) {
    if !value.is_list() {
        return visit(value.as_number().map_or(0.0, |number| number.to_f64()), true);
    }
    let length = value.length().unwrap_or(0);
    visit(length as f64, false);
    let ends =
        (0..length.min(END_ITEMS)).chain(length.saturating_sub(END_ITEMS).max(END_ITEMS)..length);
    ends.for_each(|index| each_number(&value.item(index), visit));
}

/// Whether what it does may change once one of its inputs has passed another.
fn has_threshold(instruction: &Instruction) -> bool {
    use Operator::{Add, Multiply, Subtract};
    !matches!(
        instruction.action,
        Action::Arithmetic(Add | Subtract | Multiply)
            | Action::Update(None | Some(Add | Subtract | Multiply))
            | Action::Push
            | Action::Count { .. }
            | Action::Call(Builtin::List | Builtin::Range | Builtin::Save)
    )
}

pub struct Trend {
    now: Vec<Extent>,
    /// At the start of this spell.
    before: Vec<Extent>,
    /// How often each slot has passed its range in this spell.
    records: Vec<usize>,
    meter: Meter,
}

/// What a spell has shown.
#[derive(Clone, Copy, Default)]
pub struct Spell {
    /// The variable that made the state grow, and how often that passed its range.
    pub grown: Option<(usize, usize)>,
    pub is_nearing: bool,
}

impl Spell {
    /// The variable that seems to have no bound.
    pub fn free(self) -> Option<usize> {
        self.grown.filter(|_| !self.is_nearing).map(|(slot, _)| slot)
    }
}

impl Trend {
    pub fn new(program: &Reduced) -> Trend {
        let mut now = vec![Extent::EMPTY; program.slots.len()];
        for constant in program.code.varying.zeroes() {
            now[constant].take(&program.slots[constant]);
        }
        Trend { before: now.clone(), records: vec![0; now.len()], now, meter: Meter::start() }
    }

    /// At the machine's slots, after it has made some moves.
    pub fn look(&mut self, program: &Reduced, slots: &[Value]) -> Result<()> {
        let mut numbers = 0;
        for slot in program.code.varying.ones() {
            let ranges = self.now[slot].ranges();
            numbers += 1 + self.now[slot].take(&slots[slot]);
            self.records[slot] += usize::from(self.now[slot].ranges() != ranges);
        }
        self.meter.charge(Cost::work(numbers as f64 * NUMBER_NANOSECONDS))
    }

    pub fn end_spell(&mut self, rules: &Rules, program: &Reduced) -> Spell {
        let code = &program.code;
        let forks = code.places(Instruction::is_fork);
        let is_in_state = |&slot: &usize| forks.iter().any(|&at| code.live[at][slot]);
        let is_named = |slot: usize| matches!(rules.typed.variables[slot], Variable::Named(_));
        let grown = code.varying.ones().filter(|&slot| self.has_grown(slot)).filter(is_in_state);
        let grown = grown.max_by_key(|&slot| (is_named(slot), self.records[slot]));
        // A counter that is compared stops once it is past the number, and other reports stop nothing.
        let is_counting = program.counters.iter().any(|counter| {
            let slot = counter.slot as usize;
            counter.compared.is_some() && counter.mode != Mode::Wandering && self.records[slot] > 0
        });
        let mut thresholds = code.instructions[..rules.typed.ending].iter();
        let is_nearing = is_counting
            || code.varying.ones().any(|slot| self.is_counting_down(slot))
            || thresholds.any(|own| has_threshold(own) && self.is_nearing_in(own));
        // The state may hold a variable only in another form, such as the rounds left of a loop.
        let named = code.varying.ones().find(|&slot| is_named(slot) && self.has_grown(slot));
        let blamed = |slot: usize| if is_named(slot) { slot } else { named.unwrap_or(slot) };
        let spell =
            Spell { grown: grown.map(|slot| (blamed(slot), self.records[slot])), is_nearing };
        self.before.clone_from(&self.now);
        self.records.fill(0);
        spell
    }

    fn has_grown(&self, slot: usize) -> bool {
        let mut ranges = self.now[slot].ranges().into_iter().zip(self.before[slot].ranges());
        ranges.any(|(now, before)| now.has_grown(before))
    }

    /// Towards 0, or towards 1 as a chance does. A list may hide that in all but its total, and a slot
    /// that is used for the first time shows that the game has come to a new part.
    fn is_counting_down(&self, slot: usize) -> bool {
        let (now, before) = (self.now[slot], self.before[slot]);
        let [falls, rises] = now.numbers.growth(before.numbers);
        falls && before.numbers.low >= 0.0
            || rises && before.numbers.high <= 1.0
            || now.total.has_grown(before.total) && !self.has_grown(slot)
    }

    /// Whether an input moves towards another, and had not passed it when the spell began.
    fn is_nearing_in(&self, instruction: &Instruction) -> bool {
        let inputs = || instruction.inputs.iter().map(|&slot| slot as usize);
        let nears = |own: usize, other: usize, kind: usize| {
            let ranges = [own, other].map(|slot| {
                [&self.before[slot], &self.now[slot]].map(|extent| extent.ranges()[kind])
            });
            let is_moving = self.records[other] > 0;
            let mirrored = ranges.map(|both| both.map(Range::mirrored));
            [ranges, mirrored].into_iter().any(|[own, goal]| rises_towards(own, goal, is_moving))
        };
        inputs().filter(|&own| self.records[own] > 0).any(|own| {
            inputs().any(|other| other != own && (nears(own, other, 0) || nears(own, other, 1)))
        })
    }
}

/// Each is a range before a spell and after it. A goal that moves too is neared only by catching up.
fn rises_towards([before, now]: [Range; 2], [old_goal, goal]: [Range; 2], is_moving: bool) -> bool {
    let (old_gap, gap) = (old_goal.high - before.high, goal.high - now.high);
    let is_catching_up = now.high < goal.low
        || gap > 0.0 && old_gap - gap > GROWTH * GROWTH * (now.high - before.high)
        || gap > 0.0 && now.high / goal.high > CATCHING_UP * before.high / old_goal.high;
    now.high > before.high && if is_moving { is_catching_up } else { before.high <= goal.high }
}
