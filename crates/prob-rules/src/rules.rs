//! A program, with the values of its parameters.

use crate::machine::Machine;
use crate::notes::commas;
use crate::text::syntax::{Expression, Program, Step, Term};
use crate::text::{habits, parse_expression, parse_program, Fault, Source, Span};
use crate::typed::{lower, Action, Code, Draw, Instruction, Settings, Slot, Typed, Variable};
use crate::value::Value;
use itertools::Itertools;
use prob_core::budget::{Cost, Meter};
use prob_core::{Error, Result};
use std::collections::BTreeMap;
use std::sync::Arc;

/// An error in a run shows so many variables, and so many items of each list.
const SHOWN_VARIABLES: usize = 8;
const SHOWN_ITEMS: usize = 12;
/// Compiling again, which a sweep does for each value.
const BYTE_NANOSECONDS: f64 = 200.0;

/// A checked and compiled program. It is cheap to clone, and can be shared between threads.
#[derive(Clone)]
pub struct Rules {
    pub(crate) source: Arc<Source>,
    program: Arc<Program>,
    settings: Settings,
    /// On the text of the value that each parameter was set to.
    pub(crate) setting_notes: BTreeMap<String, Vec<(Span, String)>>,
    pub(crate) typed: Arc<Typed>,
}

impl Rules {
    /// The most bytes that a program's text may have.
    pub const MOST_BYTES: usize = 1_000_000;

    /// Fails with the line, the column and the cause, and under those the line itself with a caret.
    /// An error that is about a place, now or in a later run, also has its [`span`](Error::span) in `text`.
    pub fn parse(text: &str) -> Result<Rules> {
        let source = source_of(text)?;
        let program = parse_program(&source).map_err(|fault| misread(&source, fault))?;
        Rules::lowered(source.into(), program.into(), Settings::new())
    }

    fn lowered(source: Arc<Source>, program: Arc<Program>, settings: Settings) -> Result<Rules> {
        let typed = lower(&program, &settings).map_err(|fault| misread(&source, fault))?;
        Ok(Rules { source, program, settings, setting_notes: BTreeMap::new(), typed: typed.into() })
    }

    pub(crate) fn with_typed(&self, typed: Typed) -> Rules {
        Rules { typed: typed.into(), ..self.clone() }
    }

    pub(crate) fn parameters(&self) -> impl Iterator<Item = (&str, &Expression)> {
        self.program.statements.iter().filter_map(|statement| match &statement.kind {
            Step::Parameter { name, default } => Some((name.text.as_str(), default)),
            _ => None,
        })
    }

    /// The name of each `param`, and its own value as the text has it.
    #[doc(hidden)]
    pub fn defaults(&self) -> impl Iterator<Item = (&str, String)> {
        self.parameters().map(|(name, default)| (name, self.source.words(default.span)))
    }

    /// The same rules with another value for a `param`: a number, a truth, a label or a list, as a
    /// program would write it. A label of one word needs no quotes.
    pub fn with(&self, parameter: &str, value: &str) -> Result<Rules> {
        let Some((_, default)) = self.parameters().find(|(name, _)| *name == parameter) else {
            let names = || self.parameters().map(|(name, _)| name);
            let cause = match names().join(", ") {
                all if all.is_empty() => {
                    format!("the program has no `param`, so none is called {parameter:?}")
                }
                all => habits::with_advice(
                    format!("{parameter:?} is not a `param` ({all})"),
                    parameter,
                    names(),
                ),
            };
            return Err(Error::invalid(cause));
        };
        let source = source_of(value)?;
        let mut setting = parse_expression(&source).map_err(|fault| Error::invalid(fault.cause))?;
        if let (Term::Name(word), Term::Label(_)) = (&setting.kind, &default.kind) {
            setting.kind = Term::Label(word.clone());
        }
        if setting
            .any(&mut |term| matches!(term, Term::Name(_) | Term::Call(..) | Term::Dice { .. }))
        {
            return Err(Error::invalid("a value is a number, a truth, a label in quotes or a list, with no name or roll in it"));
        }
        Meter::start().charge(Cost::work(self.source.text.len() as f64 * BYTE_NANOSECONDS))?;
        let mut settings = self.settings.clone();
        settings.insert(parameter.into(), setting.into());
        let (mut setting_notes, notes) = (self.setting_notes.clone(), commas::find(&source));
        setting_notes
            .insert(parameter.into(), notes.into_iter().map(|n| (default.span, n.1)).collect());
        let rules = Rules::lowered(self.source.clone(), self.program.clone(), settings)?;
        Ok(Rules { setting_notes, ..rules })
    }

    /// Whether it has a `read` or a `cases`.
    pub fn reads_input(&self) -> bool {
        self.typed.code.instructions.iter().any(|i| matches!(i.action, Action::Read { .. }))
    }

    /// Whether it has a `cases`.
    pub fn has_cases(&self) -> bool {
        let starts_case =
            |action| matches!(action, Action::Read { form, .. } if form.starts_case());
        self.typed.code.instructions.iter().any(|i| starts_case(i.action))
    }

    /// Whether it has a `choose_max` or a `choose_min`.
    pub fn has_choices(&self) -> bool {
        self.typed.has_choices
    }

    /// What to call a slot.
    pub(crate) fn name_of(&self, slot: usize) -> String {
        match &self.typed.variables[slot] {
            Variable::Named(name) => name.clone(),
            Variable::Hidden(what, span) => {
                format!("{what} on line {}", self.source.line_of(*span))
            }
            Variable::Part(span) => self.source.excerpt(*span),
            Variable::Saved(slot) => format!("{} of the callers", self.name_of(*slot as usize)),
        }
    }

    /// An error of the instruction that the machine is at, with its place and the values around it.
    #[cold]
    pub(crate) fn explained(&self, error: Error, code: &Code, machine: &Machine) -> Error {
        if error.shortfall().is_some() {
            return error;
        }
        let (instruction, variables) = (&code.instructions[machine.at], &self.typed.variables);
        let is_unset = |slot: usize| machine.slots[slot] == Value::Unset;
        let inputs = || instruction.inputs.iter().map(|&slot: &Slot| slot as usize);
        let missing = inputs().find(|&slot| is_unset(slot));
        let cause =
            missing.map_or_else(|| self.cause_of(&error, instruction), |slot| self.lack_of(slot));
        let missing = missing.map(|slot| self.name_of(slot));
        let is_named = |&slot: &usize| {
            matches!(&variables[slot], Variable::Named(name) if Some(name) != missing.as_ref())
                && !is_unset(slot)
        };
        // A constant may have been worked out ahead of a run that never comes to it.
        let words = self.source.words(instruction.span);
        let is_mentioned = |&slot: &usize| {
            words
                .split(|c: char| !c.is_alphanumeric() && c != '_')
                .contains(&self.name_of(slot).as_str())
        };
        let mentioned = (0..variables.len()).filter(is_named).filter(is_mentioned);
        let nearest_first = inputs()
            .chain(code.live[machine.at].ones())
            .chain(code.varying.ones())
            .chain(mentioned);
        let mut shown = nearest_first
            .filter(is_named)
            .unique_by(|&slot| self.name_of(slot))
            .take(SHOWN_VARIABLES)
            .collect_vec();
        if shown.is_empty() {
            // With no variable to show, the operands themselves are what led there.
            shown.extend(
                inputs()
                    .filter(|&slot| code.varying[slot] && !is_unset(slot))
                    .unique()
                    .take(SHOWN_VARIABLES),
            );
        }
        let value = |slot: usize| machine.slots[slot].text(&self.typed.labels, SHOWN_ITEMS);
        let values = shown
            .into_iter()
            .sorted()
            .map(|slot| format!("{} = {}", self.name_of(slot), value(slot)))
            .join(", ");
        self.source.error(
            instruction.span.fault(cause),
            (!values.is_empty()).then(|| format!("with {values}")),
        )
    }

    /// A refusal of the budget, with the line that the machine is at.
    #[cold]
    pub(crate) fn with_line(&self, error: Error, code: &Code, machine: &Machine) -> Error {
        if error.shortfall().is_none() {
            return error;
        }
        error.within(format_args!(
            "at line {}",
            self.source.line_of(code.instructions[machine.at].span)
        ))
    }

    /// With advice, if a total of dice was taken for the dice themselves.
    fn cause_of(&self, error: &Error, instruction: &Instruction) -> String {
        let is_total = |earlier: &Instruction| {
            earlier.action == Action::Chance(Draw::Dice)
                && earlier.output == instruction.inputs.first().copied()
        };
        match error.to_string() {
            cause
                if cause.starts_with("expected a list,")
                    && self.typed.code.instructions.iter().any(is_total) =>
            {
                format!("{cause}: `3d6` is a total, and `pool(3, 6)` is the list of its dice")
            }
            cause => cause,
        }
    }

    pub(crate) fn lack_of(&self, slot: usize) -> String {
        let (name, variables) = (self.name_of(slot), &self.typed.variables);
        let is_namesake =
            |other: &Variable| matches!(other, Variable::Named(other) if *other == name);
        match variables[slot] {
            Variable::Named(_) if variables[..slot].iter().any(is_namesake) => format!(
                "`{name}` has no value yet: a name that a function sets with `=` is its own, and `+=` changes the outer one"
            ),
            Variable::Named(_) => format!("`{name}` has no value yet"),
            _ => format!("`{name}` has no value: the function ended without returning one"),
        }
    }
}

fn misread(source: &Source, fault: Fault) -> Error {
    source.error(habits::after_slashes(fault, &source.text), None)
}

fn source_of(text: &str) -> Result<Source> {
    if text.len() > Rules::MOST_BYTES {
        return Err(Error::invalid("the program is past the limit of 1 MB"));
    }
    Ok(Source::new(text))
}
