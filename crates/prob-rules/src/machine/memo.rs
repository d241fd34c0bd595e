//! Remembers the results of recursive functions that do nothing but work them out.
//!
//! It is no part of a run's state: forgetting anything changes only the time that a run takes.

use crate::value::{Fuel, List, Value};
use foldhash::HashMap;
use prob_core::budget::{Budget, Cost, Meter};
use prob_core::Result;
use std::rc::{Rc, Weak};

/// A call with more items than this in its arguments or its result is not remembered. A long list is
/// dear to look up, and would have to be copied before each change once it was held here.
const MOST_ITEMS: usize = 2000;
/// Looking a call up, besides its items, as so many steps of the machine.
const LOOKUP_STEPS: usize = 10;
/// A result in a table that is half full, besides its items.
const ENTRY_BYTES: usize = 130;

/// What something outside the functions was, without holding on to a list.
enum Seen {
    Plain(Value),
    /// A list moves whenever it is changed while this points to it.
    List(Weak<List>),
}

impl Seen {
    fn of(value: &Value) -> Seen {
        match value {
            Value::List(list) => Seen::List(Rc::downgrade(list)),
            _ => Seen::Plain(value.clone()),
        }
    }

    fn is(&self, value: &Value) -> bool {
        match (self, value) {
            (Seen::List(seen), Value::List(list)) => seen.as_ptr() == Rc::as_ptr(list),
            (Seen::Plain(seen), _) => seen == value,
            _ => false,
        }
    }
}

/// The results of one copy of a cycle of functions.
struct Table {
    outside: Vec<Seen>,
    results: HashMap<Box<[Value]>, Value>,
    /// How many more bytes it may take before it starts again.
    room: f64,
    meter: Meter,
}

impl Table {
    fn new(outside: Vec<Seen>) -> Table {
        let room = Budget::left().bytes / 4.0;
        Table { outside, results: HashMap::default(), room, meter: Meter::start() }
    }
}

/// The first of each step's values is the number of its table.
#[derive(Default)]
pub struct Memo {
    tables: HashMap<Option<i64>, Table>,
}

/// Whether these are short enough to look up, which is then paid for.
fn are_short(values: &[Value], fuel: &mut Fuel) -> Result<bool> {
    let words = |value: &Value| value.as_number().map_or(1, |number| number.words());
    let items = values.iter().map(|value| words(value) + value.size()).sum();
    let are_short = items <= MOST_ITEMS;
    fuel.spend(LOOKUP_STEPS + if are_short { items } else { 0 }).map(|()| are_short)
}

/// What a value keeps alive. That is charged where it is made.
fn bytes_held(value: &Value) -> usize {
    match value {
        Value::List(_) => List::bytes(value.size()),
        Value::Rational(number) => 8 * number.words(),
        _ => 0,
    }
}

impl Memo {
    /// Empties the table unless all that its results depend on, besides their arguments, is as it was.
    pub fn check(&mut self, values: &[Value], fuel: &mut Fuel) -> Result<()> {
        let is_current =
            |table: &Table| table.outside.iter().zip(values).all(|(seen, value)| seen.is(value));
        if !self.tables.get(&values[0].as_whole()).is_some_and(is_current) {
            self.tables
                .insert(values[0].as_whole(), Table::new(values.iter().map(Seen::of).collect()));
        }
        fuel.spend(LOOKUP_STEPS + values.len())
    }

    /// Unset, unless it is known.
    pub fn recall(&self, values: &[Value], fuel: &mut Fuel) -> Result<Value> {
        let table =
            are_short(values, fuel)?.then(|| self.tables.get(&values[0].as_whole())).flatten();
        Ok(table.and_then(|table| table.results.get(&values[1..]).cloned()).unwrap_or_default())
    }

    /// The last value is the result for those before it.
    pub fn remember(&mut self, values: &[Value], fuel: &mut Fuel) -> Result<()> {
        let [number, key @ .., result] = values else { return Ok(()) };
        let is_short = are_short(key, fuel)? && result.size() <= MOST_ITEMS;
        let Some(table) = self.tables.get_mut(&number.as_whole()).filter(|_| is_short) else {
            return Ok(());
        };
        let own_bytes = (ENTRY_BYTES + size_of_val(key)) as f64;
        table.room -= own_bytes + values.iter().map(bytes_held).sum::<usize>() as f64;
        // A search that never meets a call twice must not run out of memory on that account.
        if table.room < 0.0 {
            *table = Table::new(std::mem::take(&mut table.outside));
        }
        table.meter.charge(Cost::memory(own_bytes))?;
        table.results.insert(key.into(), result.clone());
        Ok(())
    }
}
