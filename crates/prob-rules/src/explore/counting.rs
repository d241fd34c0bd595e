//! Carries out what runs do to counters, and notices when one is not the counter that it seemed.
//!
//! What a move adds to a counter goes to the move's rewards, so between moves a counter holds nothing,
//! or only as much as its comparisons need. A wrong guess about a counter fails the exploring, which
//! starts again with the next weaker [`Mode`].

use super::rewards::{Column, Rewards};
use crate::machine::Machine;
use crate::reduce::{Counter, Mode, Reduced};
use crate::typed::{Action, Instruction, Slot};
use crate::value::{bags, flatten, index, Exact, Fuel, Operator, Value};
use prob_core::{Error, Result};

/// The cells of one counter.
#[derive(Clone, Default)]
struct Cells {
    /// The counter's own shape, with the number of a cell in place of each of its numbers.
    shape: Value,
    first: u32,
    /// What they hold before the first chance or choice.
    initial: Vec<Exact>,
}

pub struct Counts {
    cells: Vec<Cells>,
    /// The slot and the cell of each simple counter.
    simple: Vec<(usize, u32)>,
    /// What was last added to the only simple counter, and the label of that.
    last: (i64, usize),
    pub miscounted: Option<(Slot, Mode)>,
}

/// `value` with the numbers from `next` on in place of its own, unless it holds anything else.
fn numbered(value: &Value, next: &mut i64, fuel: &mut Fuel) -> Result<Option<Value>> {
    if value.is_list() {
        let items = value.items(fuel)?.map(|item| numbered(&item, next, fuel));
        return items.collect::<Result<Option<_>>>()?.map(Value::list).transpose();
    }
    *next += 1;
    Ok(matches!(value, Value::Whole(_) | Value::Rational(_)).then_some(Value::Whole(*next - 1)))
}

impl Counts {
    pub fn new(counters: usize) -> Counts {
        Counts {
            cells: vec![Cells::default(); counters],
            simple: Vec::new(),
            last: (0, 0),
            miscounted: None,
        }
    }

    /// Fails, so that exploring starts again with the counter in another mode.
    fn take_as<T>(&mut self, counter: &Counter, mode: Mode) -> Result<T> {
        self.miscounted = Some((counter.slot, mode));
        Err(Error::invalid("a counter must be explored in another way"))
    }

    /// Counts the values that counters have before the first chance or choice.
    pub fn begin(
        &mut self,
        program: &Reduced,
        machine: &mut Machine,
        rewards: &mut Rewards,
    ) -> Result<()> {
        for (number, counter) in program.counters.iter().enumerate() {
            if counter.initial != Value::Unset {
                self.cells[number].initial.clear();
                self.cells[number].initial =
                    self.start(number, counter, &counter.initial, machine, rewards)?;
            }
        }
        let simple =
            program.counters.iter().zip(&self.cells).filter(|(counter, _)| counter.is_simple);
        self.simple = simple.map(|(counter, cells)| (counter.slot as usize, cells.first)).collect();
        self.set_simple(&Value::Whole(0), machine);
        Ok(())
    }

    pub fn set_simple(&self, value: &Value, machine: &mut Machine) {
        self.simple.iter().for_each(|&(slot, _)| machine.slots[slot] = value.clone());
    }

    /// The label of all that the move at hand has counted and reported.
    #[inline(always)]
    pub fn label(&mut self, machine: &mut Machine, rewards: &mut Rewards) -> Result<usize> {
        let (&[(slot, _)], []) = (&self.simple[..], &rewards.pending[..]) else {
            return self.empty_simple(machine, rewards).and_then(|()| rewards.label());
        };
        // Most often one counter gains what it did on the last move.
        match &mut machine.slots[slot] {
            Value::Whole(0) => return Ok(0),
            Value::Whole(amount) if *amount == self.last.0 => *amount = 0,
            other => {
                let amount = if let Value::Whole(whole) = *other { whole } else { 0 };
                self.empty_simple(machine, rewards)?;
                self.last = (amount, rewards.label()?);
            }
        }
        Ok(self.last.1)
    }

    /// Moves what was added to the simple counters into the rewards.
    #[inline]
    pub fn empty_simple(&self, machine: &mut Machine, rewards: &mut Rewards) -> Result<()> {
        for &(slot, cell) in &self.simple {
            rewards.add(cell, machine.slots[slot].number()?)?;
            machine.slots[slot].set_whole(0);
        }
        Ok(())
    }

    /// Sets a counter that has not been added to, and returns its numbers.
    pub fn start(
        &mut self,
        number: usize,
        counter: &Counter,
        value: &Value,
        machine: &mut Machine,
        rewards: &mut Rewards,
    ) -> Result<Vec<Exact>> {
        let cells = &mut self.cells[number];
        let is_new = cells.shape == Value::Unset;
        let first = if is_new { rewards.cells } else { cells.first };
        let fits = |shape: &Value| {
            (is_new || *shape == cells.shape) && !(value.is_list() && counter.compared.is_some())
        };
        let Some(shape) = numbered(value, &mut first.into(), &mut machine.fuel)?.filter(fits)
        else {
            return self.take_as(counter, Mode::Plain);
        };
        let (mut numbers, zero) = (Vec::new(), Exact::ZERO);
        flatten(value, &mut numbers, &mut machine.fuel)?;
        if is_new {
            let own = rewards.new_cells(numbers.len())?;
            let column = if value.is_list() { Column::Means(own) } else { Column::Count(first) };
            for &report in &counter.reports {
                (rewards.columns[report], rewards.samples[report]) =
                    (column.clone(), shape.clone());
            }
            (cells.shape, cells.first) = (shape, first);
        }
        for (offset, amount) in numbers.iter().enumerate().filter(|_| !counter.reports.is_empty()) {
            let before = cells.initial.get(offset).unwrap_or(&zero);
            rewards.add(first + offset as u32, Operator::Subtract.on_numbers(amount, before)?)?;
        }
        if counter.compared.is_some() {
            machine.slots[counter.slot as usize] = counter.kept(numbers[0].clone()).into();
        }
        Ok(numbers)
    }

    #[inline(never)]
    pub fn carry_out(
        &mut self,
        instruction: &Instruction,
        program: &Reduced,
        machine: &mut Machine,
        rewards: &mut Rewards,
    ) -> Result<()> {
        let value = machine.input(instruction, 0).assigned()?;
        match instruction.action {
            Action::Count { counter: number, operator }
            | Action::CountEach { counter: number, operator } => {
                let counter = &program.counters[number];
                let mut amount = match (value.as_number(), operator) {
                    (Some(amount), Operator::Add) => amount,
                    (Some(amount), _) => operator.on_numbers(&Exact::ZERO, &amount)?,
                    (None, _) => return self.take_as(counter, Mode::Plain),
                };
                let mut path = &instruction.inputs[1..];
                if let (Action::CountEach { .. }, [own @ .., bag, entry]) =
                    (instruction.action, path)
                {
                    let [bag, entry] = [bag, entry].map(|&slot| &machine.slots[slot as usize]);
                    let times = bags::entry(bag, entry)?.1.into();
                    (amount, path) = (Operator::Multiply.on_numbers(&amount, &times)?, own);
                }
                self.add(number, counter, amount, path, machine, rewards)
            }
            Action::StartCount { counter: number } => self
                .start(number, &program.counters[number], &value.clone(), machine, rewards)
                .map(drop),
            _ => Ok(()),
        }
    }

    #[inline]
    fn add(
        &mut self,
        number: usize,
        counter: &Counter,
        amount: Exact,
        path: &[Slot],
        machine: &mut Machine,
        rewards: &mut Rewards,
    ) -> Result<()> {
        let mut cell = self.cells[number].shape.clone();
        for &step in &path[..path.len() - usize::from(counter.compared.is_some())] {
            let position = Value::Whole(machine.slots[step as usize].whole()?);
            cell = index(&cell, &position, &mut machine.fuel)?;
        }
        let Value::Whole(cell) = cell else { return self.take_as(counter, Mode::Plain) };
        self.keep(counter, &amount, machine)?;
        machine.fuel.spend(1 + amount.steps())?;
        if counter.reports.is_empty() {
            return Ok(());
        }
        rewards.add(cell as u32, amount)
    }

    /// Adds to what the state keeps of a counter that is compared.
    #[inline]
    fn keep(&mut self, counter: &Counter, amount: &Exact, machine: &mut Machine) -> Result<()> {
        match (counter.mode, amount.sign()) {
            _ if counter.compared.is_none() => return Ok(()),
            (Mode::Rising, -1) => return self.take_as(counter, Mode::Falling),
            (Mode::Falling, 1) => return self.take_as(counter, Mode::Wandering),
            _ => {}
        }
        let kept = &mut machine.slots[counter.slot as usize];
        *kept = counter.kept(Operator::Add.on_numbers(&kept.number()?, amount)?).into();
        Ok(())
    }

    /// Adds to each cell of a counter its own number among the `amounts`.
    pub fn add_to_all(
        &mut self,
        number: usize,
        amounts: &Value,
        is_read_later: bool,
        (program, machine, rewards): (&Reduced, &mut Machine, &mut Rewards),
    ) -> Result<()> {
        let (counter, mut numbers) = (&program.counters[number], Vec::new());
        flatten(amounts, &mut numbers, &mut machine.fuel)?;
        let Cells { ref shape, first, .. } = self.cells[number];
        if numbers.iter().all(|amount| amount.sign() == 0) {
            return Ok(());
        } else if shape.is_list() != amounts.is_list() || *shape == Value::Unset {
            return self.take_as(counter, Mode::Plain);
        } else if is_read_later {
            self.keep(counter, &numbers[0], machine)?;
        }
        let mut cells = (first..).zip(numbers).filter(|_| !counter.reports.is_empty());
        cells.try_for_each(|(cell, amount)| rewards.add(cell, amount))
    }
}
