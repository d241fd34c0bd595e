//! From the syntax tree to the typed form: names become slots, and blocks become jumps.

mod assignments;
mod calls;
mod cycle;
mod draws;
mod expressions;
mod reads;
mod recursion;
mod reports;
mod statements;

pub use calls::built_in_names;

use super::code::{Code, Constant, Typed, Variable};
use super::instruction::{Action, Instruction, Slot};
use super::types::{infer, Type};
use crate::text::syntax::{each_step, Expression, Function, Name, Program, Statement, Step};
use crate::text::{habits, Checked, Span};
use foldhash::{HashMap, HashSet};
use std::collections::BTreeMap;
use std::sync::Arc;

/// Of instructions, and of slots.
const MOST_STEPS: usize = 20_000;
/// Of blocks, brackets and calls inside each other.
const MOST_DEPTH: usize = 200;

/// The values given for parameters.
pub type Settings = BTreeMap<String, Arc<Expression>>;

/// The top level, or one call of a function.
#[derive(Default)]
struct Frame<'a> {
    names: BTreeMap<&'a str, Slot>,
    /// The variables of the comprehensions around, the innermost last.
    bound: Vec<(&'a str, Slot)>,
    loops: Vec<Loop>,
    result: Option<Slot>,
    returns: Vec<usize>,
}

/// Jumps that wait for their targets.
#[derive(Default)]
struct Loop {
    breaks: Vec<usize>,
    continues: Vec<usize>,
}

struct Compiler<'a> {
    functions: BTreeMap<&'a str, &'a Function>,
    settings: &'a Settings,
    /// The names that a `deal` takes from, or that some function changes without having them as its own.
    changed_by_calls: HashSet<String>,
    instructions: Vec<Instruction>,
    variables: Vec<Variable>,
    constants: Vec<Option<Constant>>,
    labels: Vec<String>,
    label_numbers: HashMap<String, u32>,
    frames: Vec<Frame<'a>>,
    /// Those whose functions are being lowered, the innermost last.
    open_cycles: Vec<cycle::OpenCycle<'a>>,
    /// The jumps of `stop`, or nothing once the reports have begun.
    stops: Option<Vec<usize>>,
    reports: reports::Reports<'a>,
    depth: usize,
}

pub fn lower(program: &Program, settings: &Settings) -> Checked<Typed> {
    let means = reports::means(program)?;
    let mut compiler = Compiler::of(program, settings)?;
    let names = compiler.declare(own_names(&program.statements));
    compiler.frames.push(Frame { names, ..Frame::default() });
    compiler.block(&program.statements)?;
    let (stops, ending) = (compiler.stops.take().unwrap_or_default(), compiler.here());
    compiler.land(stops);
    compiler.reports(program, &means)?;
    let has_choices = compiler.instructions.iter().any(|i| matches!(i.action, Action::Choose(_)));
    let (first, span) = (&program.reports[0], program.reports[0].value.span);
    let verdict = (has_choices && !first.is_mean).then(|| compiler.part(span));
    compiler.emit(Action::End, None, verdict, span)?;
    let Compiler { mut instructions, variables, constants, labels, reports, .. } = compiler;
    for report in instructions.iter_mut().filter(|i| i.action == Action::Report(0)) {
        report.output = verdict;
    }
    let own_types =
        constants.iter().map(|own| own.as_ref().map_or(Type::NOTHING, Constant::own_type));
    let types = infer(&instructions, own_types.collect());
    let (reports, formulas) = reports.finish(&types);
    let code = Code::new(instructions, types);
    check_order(&code, has_choices)?;
    Ok(Typed { code, variables, constants, labels, reports, formulas, ending, has_choices })
}

fn check_order(code: &Code, has_choices: bool) -> Checked<()> {
    let is_late = code.after(code.places(Instruction::is_fork));
    for (at, Instruction { action, span, .. }) in code.instructions.iter().enumerate() {
        let cause = match action {
            Action::Read { .. } if is_late[at] => "`read` must come before any chance or choice",
            Action::Require { .. } if is_late[at] => {
                "`require` must come before any chance or choice: `observe` discards runs"
            }
            Action::Observe if has_choices => "a program cannot have both `observe` and a choice",
            _ => continue,
        };
        return Err(span.fault(cause));
    }
    Ok(())
}

/// The names that a block sets, and so has as its own.
fn own_names(block: &[Statement]) -> Vec<&Name> {
    let mut names = Vec::new();
    each_step(block, &mut |step| match step {
        Step::Parameter { name, .. } => names.push(name),
        Step::Read(fields) => names.extend(fields.iter().map(|field| &field.name)),
        _ => names.extend(step.written().into_iter().filter(|name| name.1).map(|name| name.0)),
    });
    names
}

impl<'a> Compiler<'a> {
    fn of(program: &'a Program, settings: &'a Settings) -> Checked<Self> {
        let (mut functions, mut changed_by_calls) =
            (BTreeMap::new(), HashSet::from_iter(draws::decks(program)));
        for function @ Function { name, parameters, body, .. } in &program.functions {
            if functions.insert(name.text.as_str(), function).is_some() {
                return Err(name.span.fault(format!("`{}` is defined twice", name.text)));
            }
            let mut own = HashSet::default();
            if let Some(twice) = parameters.iter().find(|name| !own.insert(&name.text)) {
                return Err(twice.span.fault(format!("`{}` is named twice", twice.text)));
            }
            own.extend(own_names(body).into_iter().map(|name| &name.text));
            each_step(body, &mut |step| {
                let written = step.written().into_iter().map(|(name, _)| &name.text);
                changed_by_calls.extend(written.filter(|name| !own.contains(name)).cloned());
            });
        }
        let (instructions, variables, constants, labels, label_numbers, frames) =
            Default::default();
        Ok(Compiler {
            functions,
            settings,
            changed_by_calls,
            instructions,
            variables,
            constants,
            labels,
            label_numbers,
            frames,
            open_cycles: Vec::new(),
            stops: Some(Vec::new()),
            reports: Default::default(),
            depth: 0,
        })
    }

    fn slot(&mut self, variable: Variable) -> Slot {
        self.variables.push(variable);
        self.constants.push(None);
        (self.variables.len() - 1) as Slot
    }

    fn part(&mut self, span: Span) -> Slot {
        self.slot(Variable::Part(span))
    }

    fn constant(&mut self, value: Constant, span: Span) -> Slot {
        let slot = self.part(span);
        self.constants[slot as usize] = Some(value);
        slot
    }

    fn whole(&mut self, whole: i64, span: Span) -> Slot {
        self.constant(Constant::Number(whole.into()), span)
    }

    fn named(&mut self, name: &Name) -> Slot {
        self.slot(Variable::Named(name.text.clone()))
    }

    fn declare(&mut self, names: impl IntoIterator<Item = &'a Name>) -> BTreeMap<&'a str, Slot> {
        let mut slots = BTreeMap::new();
        for name in names {
            slots.entry(name.text.as_str()).or_insert_with(|| self.named(name));
        }
        slots
    }

    fn frame(&mut self) -> &mut Frame<'a> {
        let last = self.frames.len() - 1;
        &mut self.frames[last]
    }

    fn variable(&self, name: &str, span: Span) -> Checked<Slot> {
        let (top, own) = (&self.frames[0], &self.frames[self.frames.len() - 1]);
        let bound = own.bound.iter().rev().find(|(bound, _)| *bound == name).map(|(_, slot)| slot);
        bound.or(own.names.get(name)).or(top.names.get(name)).copied().ok_or_else(|| {
            if self.functions.contains_key(name) {
                return span.fault(format!("`{name}` is a function: call it as `{name}(…)`"));
            }
            let known = own.names.keys().chain(top.names.keys()).copied();
            span.fault(habits::with_advice(format!("`{name}` is never set with `=`"), name, known))
        })
    }

    fn here(&self) -> usize {
        self.instructions.len()
    }

    /// Adds an instruction, and returns its place.
    fn emit(
        &mut self,
        action: Action,
        output: Option<Slot>,
        inputs: impl IntoIterator<Item = Slot>,
        span: Span,
    ) -> Checked<usize> {
        if self.here().max(self.variables.len()) >= MOST_STEPS {
            return Err(span.fault(format!(
                "the program, with each call written out, is past the limit of {MOST_STEPS} steps"
            )));
        }
        let inputs = inputs.into_iter().collect();
        self.instructions.push(Instruction { action, output, inputs, target: 0, span });
        Ok(self.here() - 1)
    }

    /// Adds an instruction whose output is a new slot, and returns that.
    fn computed(
        &mut self,
        action: Action,
        inputs: impl IntoIterator<Item = Slot>,
        span: Span,
    ) -> Checked<Slot> {
        let output = self.part(span);
        self.emit(action, Some(output), inputs, span).map(|_| output)
    }

    fn copy(&mut self, to: Slot, from: Slot, span: Span) -> Checked<()> {
        self.emit(Action::Copy, Some(to), [from], span).map(drop)
    }

    fn clear(&mut self, slots: impl IntoIterator<Item = Slot>, span: Span) -> Checked<()> {
        slots
            .into_iter()
            .try_for_each(|slot| self.emit(Action::Clear, Some(slot), [], span).map(drop))
    }

    fn jump(&mut self, span: Span) -> Checked<usize> {
        self.emit(Action::Jump, None, [], span)
    }

    /// Makes these jumps lead to the next instruction.
    fn land(&mut self, jumps: impl IntoIterator<Item = usize>) {
        for jump in jumps {
            self.instructions[jump].target = self.instructions.len();
        }
    }

    fn nested<T>(&mut self, span: Span, work: impl FnOnce(&mut Self) -> Checked<T>) -> Checked<T> {
        if self.depth == MOST_DEPTH {
            return Err(
                span.fault(format!("calls and blocks are nested past the limit of {MOST_DEPTH}"))
            );
        }
        self.depth += 1;
        let outcome = work(self);
        self.depth -= 1;
        outcome
    }
}
