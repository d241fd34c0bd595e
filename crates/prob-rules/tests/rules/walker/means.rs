//! Reports that compute with means. The whole program is walked again for each mean that one comes to.

use super::run::{Run, Scope};
use super::syntax::{Clause, Expression, Program};
use super::things::{need, Thing};
use super::{mean, Exit, Walk, Walked};
use itertools::Itertools;

/// A mean's argument, to be reported in place of the report that it stands in.
pub struct Asked {
    pub report: usize,
    pub value: Expression,
    /// Those of the comprehensions around it.
    pub scopes: Vec<Scope>,
}

impl Program {
    /// Whether a mean stands inside it.
    pub fn has_inner_mean(&self, whole: &Expression) -> bool {
        let parts = match whole {
            Expression::Literal(_) | Expression::Name(_) => Vec::new(),
            Expression::Operation(_, parts) | Expression::Call(_, parts) => parts.iter().collect(),
            Expression::Chain(first, rest) => rest.iter().map(|r| &r.1).chain([&**first]).collect(),
            Expression::Each(item, clauses) => {
                let parts = clauses.iter().map(|(Clause::For(_, part) | Clause::If(part))| part);
                parts.chain([&**item]).collect()
            }
        };
        parts.iter().any(|part| self.inside("mean", part).is_some() || self.has_inner_mean(part))
    }
}

/// Of the values that `part` finds in each run, which have the shape of `like`.
fn mean_of(walked: &Walked, like: &Thing, part: &dyn Fn(&[Thing]) -> Thing) -> Walk<Thing> {
    let parts = || walked.ends.iter().map(|reports| part(reports));
    let Thing::List(items) = like else {
        need(parts().all(|part| part.number().is_ok()))?;
        return Ok(mean(&walked.runs, |reports| part(reports).number().ok().unwrap()).into());
    };
    need(parts().all(|part| part.items().is_ok_and(|own| own.len() == items.len())))?;
    let item = |at: usize, reports: &[Thing]| part(reports).items().ok().unwrap()[at].clone();
    (0..items.len()).map(|at| mean_of(walked, &items[at], &|reports| item(at, reports))).collect()
}

impl Walked {
    /// Puts the value of each such report into every run. Nothing, if the walker gives up.
    pub(super) fn compute_with_means(&mut self, walks: u32) -> Option<()> {
        let program = self.program.clone();
        for (number, report) in program.reports.iter().enumerate() {
            if !program.has_inner_mean(&report.value) || self.runs.is_empty() {
                continue;
            }
            // A variable that varies has no value here.
            let mut fixed = self.finals[0].clone();
            fixed.retain(|name, _| self.finals.iter().map(|scope| scope.get(name)).all_equal());
            let mut failures = Vec::new();
            let mut find = |value: &Expression, scopes: Vec<Scope>| {
                let asked = Some(Asked { report: number, value: value.clone(), scopes });
                let walked = Walked::of(program.clone(), asked, walks).ok_or(Exit::GaveUp)?;
                failures.extend(walked.failures.clone());
                need(walked.failures.is_empty())?;
                mean_of(&walked, &walked.runs[0].1[number], &|reports| reports[number].clone())
            };
            let mut run = Run::new(&program, &[], &mut self.exercised);
            run.lines = report.lines.clone();
            let (value, lines) = (run.with_means(&report.value, fixed, &mut find), run.lines);
            match value {
                Ok(value) => {
                    let runs = self.runs.iter_mut().map(|run| &mut run.1);
                    runs.chain(&mut self.ends).for_each(|reports| reports[number] = value.clone());
                }
                Err(Exit::GaveUp) => return None,
                Err(_) => self.failures.extend(lines.chain(failures)),
            }
        }
        Some(())
    }
}
