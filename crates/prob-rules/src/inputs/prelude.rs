//! Runs the *prelude*: the part of a program before its first fork, which is the same in every run and
//! reads all the input.

use crate::explanation::Explanation;
use crate::machine::{Halt, Machine};
use crate::typed::{Action, Instruction};
use crate::value::{Exact, List, Value};
use crate::Rules;
use prob_core::judge::{Field, Reader};
use prob_core::{Error, Real, Result};
use std::cell::RefCell;
use std::rc::Rc;
use std::sync::atomic::AtomicUsize;
use std::sync::Arc;

/// For a bound such as 1/3, whose own never end.
const USUAL_DECIMALS: u32 = 6;
const MOST_DECIMALS: u32 = 18;
/// Reading a number, as so many steps of the machine.
const READ_STEPS: usize = 10;

/// [`Rules`] that have read their input.
#[derive(Clone)]
pub struct Game {
    pub(crate) prelude: Rc<Prelude>,
    pub(crate) progress: Arc<AtomicUsize>,
    pub(crate) may_rewrite: bool,
    pub(crate) explanation: Rc<RefCell<Explanation>>,
}

/// How all runs begin.
pub struct Prelude {
    pub rules: Rules,
    pub slots: Vec<Value>,
    /// Where the machine halted, and why.
    pub place: usize,
    pub halt: Halt,
    /// The reports that came before any chance or choice, each with its place.
    pub reported: Vec<(usize, Value)>,
}

/// One part of a `read`, with its bounds worked out.
pub struct ReadRange {
    pub place: usize,
    /// Each as a numerator and a denominator.
    pub least: (i64, i64),
    pub most: (i64, i64),
    /// 0 for whole numbers.
    pub decimals: u32,
    /// If it is a list.
    pub length: Option<usize>,
    pub ends_line: bool,
}

pub trait Input {
    fn numbers(&mut self, range: &ReadRange) -> Result<Vec<Exact>>;

    /// Hears that a `require` has failed, and says whether to read the last line again instead.
    fn takes_back(&mut self, _may_retry: bool) -> bool {
        false
    }
}

impl Input for Reader<'_> {
    fn numbers(&mut self, range: &ReadRange) -> Result<Vec<Exact>> {
        fn field<T: Clone>(least: T, most: T) -> Field<T> {
            Field { name: "the value", judge: least.clone()..=most.clone(), ours: least..=most }
        }
        List::check_size(range.length.unwrap_or(0))?;
        let real = |(top, bottom): (i64, i64)| {
            Exact::reduced(top, bottom)
                .spelled()
                .parse()
                .unwrap_or(Real::fraction(top, bottom as u64))
        };
        let wholes = field(range.least.0, range.most.0);
        let reals = (range.decimals > 0).then(|| field(real(range.least), real(range.most)));
        let next = |item: usize| {
            let number = match &reals {
                Some(reals) => self.real(reals).and_then(|real| Exact::from_real(&real)),
                None => self.whole(&wholes).map(Exact::from),
            };
            number.map_err(|error| match range.length {
                Some(length) => {
                    error.within(format_args!("item {} of {length} in the input", item + 1))
                }
                None => error.within("in the input"),
            })
        };
        (0..range.length.unwrap_or(1)).map(next).collect()
    }
}

impl Rules {
    /// Reads and checks the input, all of which must be used, and runs the program up to its first
    /// chance or choice. A program with no `read` takes an empty input.
    pub fn start(&self, input: &mut Reader) -> Result<Game> {
        let prelude = Prelude::of(self, input)?;
        if !input.at_end()? {
            return Err(input.error("the input goes on after all that the program reads"));
        }
        let (progress, explanation) = Default::default();
        Ok(Game { prelude: prelude.into(), progress, may_rewrite: true, explanation })
    }
}

impl Game {
    /// How many states have been found so far, or runs simulated, for another thread to show.
    pub fn progress(&self) -> Arc<AtomicUsize> {
        self.progress.clone()
    }
}

impl Prelude {
    pub fn of(rules: &Rules, input: &mut dyn Input) -> Result<Prelude> {
        let (mut machine, mut reported) =
            (Machine::new(rules.typed.first_values()?, 0), Vec::new());
        match machine
            .fuel
            .spend(machine.slots.iter().map(|value| 1 + value.size()).sum())
            .and_then(|()| run(rules, &mut machine, input, &mut reported))
        {
            Ok(halt) => Ok(Prelude {
                rules: rules.clone(),
                slots: machine.slots,
                place: machine.at,
                halt,
                reported,
            }),
            Err(error) if error.shortfall().is_some() => {
                let line = rules.source.line_of(rules.typed.code.instructions[machine.at].span);
                Err(error.within(format_args!("still at line {line}, before any chance or choice")))
            }
            Err(error) => Err(rules.explained(error, &rules.typed.code, &machine)),
        }
    }
}

fn run(
    rules: &Rules,
    machine: &mut Machine,
    input: &mut dyn Input,
    reported: &mut Vec<(usize, Value)>,
) -> Result<Halt> {
    let code = &rules.typed.code;
    loop {
        let halt = machine.run(code)?;
        let (place, instruction) = (machine.at, &code.instructions[machine.at]);
        match instruction.action {
            Action::Read { decimals, ends_line } => {
                let range = read_range(instruction, machine, decimals, ends_line)?;
                let mut numbers = input.numbers(&range)?.into_iter().map(Value::from);
                machine.fuel.spend((1 + numbers.len()) * READ_STEPS)?;
                let value = match range.length {
                    Some(_) => Value::list(numbers.collect())?,
                    None => numbers.next().unwrap_or_default(),
                };
                machine.resume(code, place, &value);
            }
            Action::Require { retry } if !machine.input(instruction, 0).truth()? => {
                match (input.takes_back(retry.is_some()), retry) {
                    (true, Some(read)) => machine.restart(read),
                    _ => return Err(Error::invalid("this is required, and does not hold")),
                }
            }
            Action::Require { .. } => machine.at += 1,
            Action::Report(_) => {
                reported.push((place, machine.input(instruction, 0).clone()));
                machine.at += 1;
            }
            _ => return Ok(halt),
        }
    }
}

fn read_range(
    instruction: &Instruction,
    machine: &Machine,
    written: u32,
    ends_line: bool,
) -> Result<ReadRange> {
    let (least, most) =
        (machine.input(instruction, 0).number()?, machine.input(instruction, 1).number()?);
    let length = (instruction.inputs.len() > 2)
        .then(|| machine.input(instruction, 2).count())
        .transpose()?;
    let needed = |bound: &Exact| bound.decimals().unwrap_or(USUAL_DECIMALS);
    let decimals = written.max(needed(&least)).max(needed(&most)).min(MOST_DECIMALS);
    let (least, most) = least
        .parts()
        .zip(most.parts())
        .ok_or_else(|| Error::invalid("the bounds of a `read` must fit 64 bits"))?;
    Ok(ReadRange { place: machine.at, least, most, decimals, length, ends_line })
}
