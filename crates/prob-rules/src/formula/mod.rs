//! Works out a report that computes with means, once those are known.
//!
//! Such a report is a *formula*. Its *terms* are reports that nobody sees: one for each `mean(…)` in it,
//! and one for each variable that it reads outside those, which must be the same in every run. The rest
//! is a little program of its own, which the machine runs once, with the terms in its slots.
//!
//! The machine knows only exact numbers. Means that are not exact are `rough`: it is watched at each of
//! its `steps` with those, and `corners` bounds what it makes of them.

mod corners;
mod estimates;
mod rough;
mod steps;

pub use estimates::estimate_formulas;
pub use rough::{larger, size, Rough, Roughs};

use crate::explore::Reported;
use crate::machine::Machine;
use crate::typed::{Action, Formula, Role};
use crate::value::{flatten, Exact, Fuel, Value};
use crate::Rules;
use prob_core::{Error, ErrorKind, Result};

/// What a formula comes to.
pub enum Verdict {
    Truth(bool),
    Number(Exact),
    /// Those of a list, through its inner lists.
    Numbers(Vec<Exact>),
    /// A label or a list of labels, as a table would name it.
    Words(String),
}

/// The value with other numbers in place of its own.
fn renumbered(
    value: &Value,
    fuel: &mut Fuel,
    number: &mut dyn FnMut(Exact) -> Result<Exact>,
) -> Result<Value> {
    match value.as_number() {
        Some(own) => Ok(number(own)?.into()),
        None if value.is_list() => {
            let items = value.items(fuel)?.map(|item| renumbered(&item, fuel, number));
            Value::list(items.collect::<Result<_>>()?)
        }
        None => Ok(value.clone()),
    }
}

/// `samples` has a value that some run gave for each of the rules' reports, and `means` gives the
/// numbers of one of them.
pub fn work_out(
    rules: &Rules,
    formula: &Formula,
    samples: &[Value],
    roughs: &mut Roughs,
    means: &mut dyn FnMut(usize, &mut Roughs) -> Result<Vec<Exact>>,
) -> Result<Verdict> {
    let code = &formula.typed.code;
    let mut machine = Machine::new(formula.typed.first_values()?, 0);
    for (term, &slot) in formula.terms.clone().zip(&formula.slots) {
        machine.slots[slot as usize] = match rules.typed.reports[term].role {
            Role::Fixed => samples[term].item(0),
            _ => {
                let mut means = means(term, roughs)?.into_iter();
                let shape = if samples[term].is_list() { &samples[term] } else { &Value::Whole(0) };
                renumbered(shape, &mut machine.fuel, &mut |_| Ok(means.next().unwrap_or_default()))?
            }
        };
    }
    let mut run = || {
        while code.instructions[machine.at].action != Action::End {
            roughs.step(&mut machine, code)?;
        }
        let value = machine.input(&code.instructions[machine.at], 0).assigned()?.clone();
        verdict(&value, rules, &mut machine.fuel)
    };
    run().map_err(|error| match error.kind() {
        ErrorKind::Invalid => {
            let mut own = rules.clone();
            own.typed = formula.typed.clone();
            own.explained(error, code, &machine)
        }
        _ => error.within(&formula.label),
    })
}

fn has_numbers(value: &Value) -> bool {
    let mut numbers = Vec::new();
    rough::gather(value, &mut numbers);
    !numbers.is_empty()
}

fn verdict(value: &Value, rules: &Rules, fuel: &mut Fuel) -> Result<Verdict> {
    let mut numbers = Vec::new();
    Ok(match (value, flatten(value, &mut numbers, fuel)) {
        (Value::Truth(truth), _) => Verdict::Truth(*truth),
        (_, Ok(())) if value.is_list() => Verdict::Numbers(numbers),
        (_, Ok(())) => Verdict::Number(numbers.remove(0)),
        (_, Err(error)) if error.kind() != ErrorKind::Invalid => return Err(error),
        _ if has_numbers(value) => {
            return Err(Error::invalid("this list mixes numbers with labels: report them apart"))
        }
        _ => Verdict::Words(Reported::of(value, fuel)?.text(&rules.typed.labels)),
    })
}
