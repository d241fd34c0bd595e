//! Reports as instructions. One that computes with means becomes its terms, and a formula.

use super::{own_names, Compiler, Frame};
use crate::text::syntax::{Clause, Comprehension, Expression, Program, Report, Term};
use crate::text::{Checked, Span};
use crate::typed::types::{infer, Type};
use crate::typed::{Action, Code, Formula, Instruction, ReportInfo, Role, Slot, Typed};
use crate::value::Builtin;
use std::sync::Arc;

/// One `mean(…)` in a formula.
pub struct Mean {
    span: Span,
    /// What each run reports for it.
    value: Expression,
    /// If it reads variables of the comprehensions around it, `value` has an item for each of their
    /// rounds. These are then the list of those variables, and the list of that in each round.
    rounds: Option<[Expression; 2]>,
}

/// The argument, if this is a call of a word that only reports have, and the program has not taken it.
fn inside<'a>(word: &str, call: &'a Expression, program: &Program) -> Option<&'a Expression> {
    let Term::Call(name, arguments) = &call.kind else { return None };
    let is_ours = name.text == word && program.functions.iter().all(|own| own.name.text != word);
    arguments.first().filter(|_| is_ours && arguments.len() == 1)
}

/// Those of each report.
pub fn means(program: &Program) -> Checked<Vec<Vec<Mean>>> {
    let of_report = |report: &Report| {
        let means = means_in(&report.value, &[], program)?;
        match means.first() {
            Some(mean) if report.is_mean => Err(inner_mean(mean)),
            Some(mean) if inside("table", &report.value, program).is_some() => {
                Err(mean.span.fault("a mean is one number, and has no table: leave out `table`"))
            }
            _ => Ok(means),
        }
    };
    program.reports.iter().map(of_report).collect()
}

fn inner_mean(mean: &Mean) -> crate::text::Fault {
    mean.span.fault(
        "a mean cannot stand inside another: multiply it out, as in `mean(x * x) - mean(x) ** 2`",
    )
}

/// `around` are the clauses whose variables the expression can see.
fn means_in(whole: &Expression, around: &[&Clause], program: &Program) -> Checked<Vec<Mean>> {
    if let Some(value) = inside("mean", whole, program) {
        return match means_in(value, &[], program)?.first() {
            Some(inner) => Err(inner_mean(inner)),
            None => Ok(vec![mean(whole.span, value, around, program)?]),
        };
    }
    let (mut means, mut around) = (Vec::new(), around.to_vec());
    if let Term::Each(each) = &whole.kind {
        for clause @ (Clause::For(_, part) | Clause::If(part)) in &each.clauses {
            let own = means_in(part, &around, program)?;
            // A condition on means cannot pick the rounds that runs report.
            around.extend((own.is_empty() || matches!(clause, Clause::For(..))).then_some(clause));
            means.extend(own);
        }
        means.extend(means_in(&each.item, &around, program)?);
        return Ok(means);
    }
    for part in whole.parts() {
        means.extend(means_in(part, &around, program)?);
    }
    means.sort_by_key(|mean| mean.span.start);
    Ok(means)
}

fn mean(span: Span, value: &Expression, around: &[&Clause], program: &Program) -> Checked<Mean> {
    let made = |kind: Term| Expression { kind, span };
    let mut names = Vec::new();
    for clause in around {
        if let Clause::For(target, _) = clause {
            names.extend(target.places().into_iter().map(|(name, _)| name.text.clone()));
        }
    }
    if !value.any(&mut |term| matches!(term, Term::Name(name) if names.contains(name))) {
        return Ok(Mean { span, value: value.clone(), rounds: None });
    }
    for Clause::For(_, part) | Clause::If(part) in around {
        if let Some(inner) = means_in(part, &[], program)?.first() {
            return Err(inner_mean(inner));
        }
    }
    let clauses = || around.iter().copied().cloned().collect();
    let each = |item| made(Term::Each(Comprehension { item, clauses: clauses() }.into()));
    let round = made(Term::List(names.into_iter().map(|name| made(Term::Name(name))).collect()));
    Ok(Mean { span, value: each(value.clone()), rounds: Some([round.clone(), each(round)]) })
}

/// What the compiler has made of the reports so far.
#[derive(Default)]
pub struct Reports<'a> {
    /// Each with the slot that it reports.
    infos: Vec<(ReportInfo, Slot)>,
    formulas: Vec<Formula>,
    /// While a formula is compiled: its means, each with the slot that will be given it.
    given: Vec<(&'a Mean, Slot)>,
}

impl Reports<'_> {
    pub fn finish(self, types: &[Type]) -> (Vec<ReportInfo>, Vec<Formula>) {
        let typed = |(info, slot): (ReportInfo, Slot)| ReportInfo {
            may_be_truth: types[slot as usize].may_be(Type::TRUTH),
            ..info
        };
        (self.infos.into_iter().map(typed).collect(), self.formulas)
    }
}

impl<'a> Compiler<'a> {
    pub(super) fn reports(&mut self, program: &'a Program, means: &'a [Vec<Mean>]) -> Checked<()> {
        for (Report { label, value, is_mean }, means) in program.reports.iter().zip(means) {
            if !means.is_empty() {
                self.formula(program, label, value, means)?;
                continue;
            }
            let table = inside("table", value, program).filter(|_| !is_mean);
            let slot = self.value(table.unwrap_or(value))?;
            let role = if table.is_some() { Role::Table } else { Role::Plain };
            self.report(label, (role, *is_mean), slot, value.span)?;
        }
        let has_choices = self.instructions.iter().any(|i| matches!(i.action, Action::Choose(_)));
        match self.reports.formulas.first() {
            Some(first) if has_choices && first.terms.start == 0 => Err(first.span.fault(
                "choices aim at the first report, so that cannot compute with means: put one \
                 `mean(…)` or a truth before it",
            )),
            _ => Ok(()),
        }
    }

    fn report(&mut self, label: &str, kind: (Role, bool), slot: Slot, span: Span) -> Checked<()> {
        let ((role, is_mean), number) = (kind, self.reports.infos.len());
        let info = ReportInfo { label: label.into(), is_mean, role, may_be_truth: false, span };
        self.reports.infos.push((info, slot));
        self.emit(Action::Report(number), None, [slot], span).map(drop)
    }

    /// What stands for the call at `span`, if that is a mean of the formula at hand.
    pub(super) fn given_mean(&mut self, span: Span) -> Checked<Option<Slot>> {
        let given = self.reports.given.iter().find(|(mean, _)| mean.span == span);
        let Some(&(mean, slot)) = given else { return Ok(None) };
        let Some([round, rounds]) = &mean.rounds else { return Ok(Some(slot)) };
        let (list, item) = (self.value(rounds)?, self.value(round)?);
        let position = self.computed(Action::Call(Builtin::Position), [list, item], span)?;
        self.computed(Action::Index, [slot, position], span).map(Some)
    }

    fn formula(
        &mut self,
        program: &'a Program,
        label: &str,
        value: &'a Expression,
        means: &'a [Mean],
    ) -> Checked<()> {
        let (first_term, mut own) =
            (self.reports.infos.len(), Compiler::of(program, self.settings)?);
        let names = own.declare(own_names(&program.statements));
        own.frames.push(Frame { names: names.clone(), ..Frame::default() });
        own.stops = None;
        let mut slots = Vec::new();
        for mean in means {
            let reported = self.value(&mean.value)?;
            self.report(label, (Role::Term, true), reported, mean.span)?;
            slots.push(own.part(mean.span));
        }
        own.reports.given = means.iter().zip(slots.clone()).collect();
        self.share_labels(&mut own);
        let result = own.value(value)?;
        self.share_labels(&mut own);
        own.emit(Action::End, None, [result], value.span)?;
        for instruction in &own.instructions {
            check_outside_means(instruction, names.len())?;
        }
        for (name, slot) in names {
            let Some(reader) = own.instructions.iter().find(|i| i.inputs.contains(&slot)) else {
                continue;
            };
            let variable = self.variable(name, reader.span)?;
            let list = self.computed(Action::Call(Builtin::List), [variable], reader.span)?;
            self.report(name, (Role::Fixed, false), list, reader.span)?;
            slots.push(slot);
        }
        let (terms, span) = (first_term..self.reports.infos.len(), value.span);
        let typed = Arc::new(own.into_formula(&slots, &self.labels));
        self.reports.formulas.push(Formula { label: label.into(), span, terms, slots, typed });
        Ok(())
    }

    /// Hands the labels over, or takes them back, so that a label has one number everywhere.
    fn share_labels(&mut self, other: &mut Compiler) {
        std::mem::swap(&mut self.labels, &mut other.labels);
        std::mem::swap(&mut self.label_numbers, &mut other.label_numbers);
    }

    fn into_formula(self, given: &[Slot], labels: &[String]) -> Typed {
        let Compiler { instructions, variables, constants, .. } = self;
        let own_types = constants.iter().map(|own| own.as_ref().map(|own| own.own_type()));
        let mut types = Vec::from_iter(own_types.map(Option::unwrap_or_default));
        given.iter().for_each(|&slot| types[slot as usize] = Type::ANY);
        let types = infer(&instructions, types);
        Typed {
            code: Code::new(instructions, types),
            variables,
            constants,
            labels: labels.to_vec(),
            reports: Vec::new(),
            formulas: Vec::new(),
            ending: 0,
            has_choices: false,
        }
    }
}

/// A formula is worked out once, after all runs. The program's variables are its first slots.
fn check_outside_means(instruction: &Instruction, variables: usize) -> Checked<()> {
    let what = match instruction.action {
        _ if instruction.is_fork() => "this varies from run to run",
        Action::Observe | Action::Require { .. } | Action::Read { .. } => "this is part of a run",
        _ if instruction.output.is_some_and(|slot| (slot as usize) < variables) => {
            "this changes a variable of a run"
        }
        _ => return Ok(()),
    };
    let cause =
        format!("{what}, so in a report that computes with means it must be inside a `mean(…)`");
    Err(instruction.span.fault(cause))
}
