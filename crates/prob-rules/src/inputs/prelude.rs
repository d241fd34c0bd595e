//! Runs the *prelude*: the part of a program before its first fork, which is the same in every run and
//! reads all the input.

use super::part::{Part, Shape};
use crate::explanation::{Explanation, Remark};
use crate::machine::{Halt, Machine};
use crate::typed::Action;
use crate::value::Value;
use crate::{Detail, Rules};
use prob_core::{Error, Result};
use std::cell::RefCell;
use std::rc::Rc;
use std::sync::atomic::AtomicUsize;
use std::sync::Arc;

/// Reading a number, as so many steps of the machine.
const READ_STEPS: usize = 10;

/// [`Rules`] that have read their input.
#[derive(Clone)]
pub struct Game {
    pub(crate) prelude: Rc<Prelude>,
    pub(crate) progress: Arc<AtomicUsize>,
    pub(crate) may_rewrite: bool,
    pub(crate) is_eager: bool,
    pub(crate) may_power: bool,
    /// What it is being solved for.
    pub(crate) detail: Detail,
    /// On how it was restated, if it was.
    pub(crate) remarks: Rc<[Remark]>,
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

pub trait Input {
    fn read(&mut self, part: &Part, slots: &[Value]) -> Result<Value>;

    /// Hears that a `require` has failed, and says whether to read the last line again instead.
    fn takes_back(&mut self, _may_retry: bool) -> bool {
        false
    }
}

impl Game {
    pub(super) fn new(prelude: Prelude) -> Game {
        let (progress, remarks, explanation) = Default::default();
        Game {
            prelude: prelude.into(),
            progress,
            may_rewrite: true,
            is_eager: false,
            may_power: true,
            detail: Detail::Tables,
            remarks,
            explanation,
        }
    }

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
            Action::Read { form, ends_line, .. } => {
                let shape = Shape::of(form, instruction, &machine.slots, &rules.typed.labels)?;
                let value = input.read(&Part { place, shape, ends_line }, &machine.slots)?;
                machine.fuel.spend((2 + value.size()) * READ_STEPS + instruction.inputs.len())?;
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
