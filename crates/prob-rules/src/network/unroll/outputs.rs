//! What must be known of a stretch: the nodes to ask about, and what each means to the explorer.
//!
//! If runs go on after it, that is all of its effects together. If all end in it, each report is asked
//! about alone, and a mean is the sum of the means of its terms, whether or not those are independent.

use super::symbols::{stand_in, Symbol};
use super::{Attempt, Check, Unroller};
use crate::network::builder::ZERO;
use crate::network::node::{Fold, Id, Node, Op};
use crate::typed::{ReportInfo, Role};
use crate::value::{Comparator, Exact, Operator, Value};
use itertools::Itertools;
use prob_core::budget::Meter;
use std::collections::BTreeMap;

/// A sum inside so many `if`s is still taken apart.
const DEEPEST_TERM: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effect {
    /// The place where the run goes on.
    Exit,
    Slot(usize),
    /// Of the counter with this number: its first value, or what is added to each of its cells.
    Start(usize),
    Add(usize),
    Report(usize),
}

/// Nodes, each with its factor.
pub type Terms = Vec<(Exact, Id)>;

/// An effect of which only the mean matters.
pub struct Mean {
    pub effect: Effect,
    /// Its value, with a stand-in for each of the sums, by their numbers.
    pub shape: Value,
    /// Each taken apart, and each whole. Their terms are 0 in a run that is discarded.
    pub sums: [Vec<Terms>; 2],
}

pub struct Stretch {
    pub nodes: Vec<Node>,
    /// The varying slots that it depends on.
    pub reads: Vec<usize>,
    /// Each with the tuple of whether it fails and of its inputs.
    pub checks: Vec<(Check, Id)>,
    /// Tuples of whether a run is kept and of these effects, the exit first. They differ only in their
    /// reports.
    pub tuples: Vec<(Vec<Effect>, Id)>,
    pub means: Vec<Mean>,
    /// The place of the instruction that made each node.
    places: Vec<usize>,
    pub is_at_the_end: bool,
    /// The chance that some draw falls in its tail. The network is of the other runs.
    pub cut: prob_core::Wide,
    _memory: Meter,
}

impl Stretch {
    pub fn place_of(&self, id: Id) -> Option<usize> {
        self.places.get(id).copied()
    }
}

impl Unroller<'_> {
    pub(super) fn slot_of(&self, effect: Effect) -> usize {
        let (first, counters) = (self.entry.slots.len(), self.entry.program.counters.len());
        match effect {
            Effect::Slot(slot) => slot,
            Effect::Exit => first,
            Effect::Start(counter) => first + 1 + counter,
            Effect::Add(counter) => first + 1 + counters + counter,
            Effect::Report(number) => first + 1 + 2 * counters + number,
        }
    }

    /// Those that the explorer may need, each with the reports that read it.
    fn effects(&self, is_at_the_end: bool) -> Vec<(Effect, Vec<usize>)> {
        let (counters, mut effects) =
            (&self.entry.program.counters, vec![(Effect::Exit, Vec::new())]);
        for slot in (0..self.entry.slots.len())
            .filter(|&slot| self.exits.iter().any(|&at| self.is_live(at, slot)))
        {
            if counters.iter().all(|counter| counter.slot as usize != slot) {
                effects.push((Effect::Slot(slot), Vec::new()));
            }
        }
        for (number, counter) in counters.iter().enumerate() {
            let own = match counter.is_simple {
                _ if is_at_the_end && counter.reports.is_empty() => continue,
                true => vec![Effect::Slot(counter.slot as usize)],
                false => vec![Effect::Start(number), Effect::Add(number)],
            };
            effects.extend(own.into_iter().map(|effect| (effect, counter.reports.clone())));
        }
        effects.extend(
            (0..self.entry.rules.typed.reports.len())
                .map(|number| (Effect::Report(number), vec![number])),
        );
        effects
    }

    pub(super) fn into_stretch(mut self) -> Attempt<Stretch> {
        let (is_at_the_end, is_kept) = (self.is_at_the_end(), self.builder.not(self.discarded)?);
        let (mut together, mut tables, mut means) = (Vec::new(), Vec::new(), Vec::new());
        let slots = self.left.take().map_or(Vec::new(), |path| path.slots);
        for (effect, reports) in self.effects(is_at_the_end) {
            let Some(value) =
                slots.get(self.slot_of(effect)).filter(|&own| *own != Symbol::Untouched)
            else {
                continue;
            };
            let is_mean = |&number: &usize| match self.entry.rules.typed.reports[number] {
                ReportInfo { role: Role::Table | Role::Fixed, .. } => false,
                ReportInfo { is_mean, .. } => is_mean || value.has_items(),
            };
            let is_reported = is_at_the_end && !reports.is_empty();
            if is_reported && reports.iter().all(is_mean) && self.is_regular(value)? {
                let mut sums = Default::default();
                means.push(Mean { effect, shape: self.sums(value, is_kept, &mut sums)?, sums });
            } else if is_reported && matches!(effect, Effect::Report(_)) {
                tables.push(Some((effect, self.node(value)?)));
            } else {
                together.push((effect, self.node(value)?));
            }
        }
        tables.extend(tables.is_empty().then_some(None));
        let mut tuples = Vec::new();
        for table in tables {
            let (effects, nodes): (_, Vec<Id>) = together.iter().copied().chain(table).unzip();
            tuples.push((effects, self.builder.tuple(&[vec![is_kept], nodes].concat())?));
        }
        let mut checks = Vec::new();
        for check in std::mem::take(&mut self.checks) {
            let tuple = self.builder.tuple(&[&[check.fails], check.cause.inputs()].concat())?;
            checks.push((check, tuple));
        }
        if let Some((at, _)) = self.whole_read {
            self.findings.obstacle.get_or_insert((at, "it is read as a whole"));
        }
        let Unroller { builder, reads, places, cut, .. } = self;
        let (nodes, _memory) = builder.finish();
        Ok(Stretch { nodes, reads, checks, tuples, means, places, is_at_the_end, cut, _memory })
    }

    /// The shape of a regular value. It adds the terms of each of its numbers.
    fn sums(&mut self, value: &Symbol, is_kept: Id, sums: &mut [Vec<Terms>; 2]) -> Attempt<Value> {
        if value.has_items() {
            let items = self.items(value)?.into_iter();
            let shapes =
                items.map(|item| self.sums(&item.value, is_kept, sums)).collect::<Attempt<_>>()?;
            return Ok(Value::list(shapes)?);
        }
        let number = self.node(value)?;
        let number = self.builder.plain_select(is_kept, number, ZERO)?;
        sums[0].push(self.terms(number, DEEPEST_TERM)?);
        sums[1].push(vec![(1.into(), number)]);
        Ok(stand_in(sums[1].len() - 1))
    }

    /// Nodes whose multiples add up to this one, and that are no sums themselves.
    fn terms(&mut self, sum: Id, depth: usize) -> Attempt<Terms> {
        let (mut factors, mut terms) = (BTreeMap::from([(sum, Exact::from(1))]), Vec::new());
        while let Some((id, factor)) = factors.pop_last() {
            let parts = self.parts(id, depth)?;
            self.spend(parts.len())?;
            for (own, part) in parts.iter().filter(|_| factor.sign() != 0) {
                let own = Operator::Multiply.on_numbers(own, &factor)?;
                if *part < id {
                    let so_far = factors.entry(*part).or_default();
                    *so_far = Operator::Add.on_numbers(so_far, &own)?;
                } else {
                    terms.push((own, *part));
                }
            }
        }
        Ok(terms)
    }

    /// One step of that. A node that is not earlier is a term as it is.
    fn parts(&mut self, id: Id, depth: usize) -> Attempt<Terms> {
        let Node { op, inputs, .. } = self.builder.nodes[id].clone();
        let (one, known) =
            (Exact::from(1), |id: Id| self.symbol(id).known().and_then(Value::as_number));
        let is_sum =
            |&id: &Id| matches!(self.builder.nodes[id].op, Op::Fold(Fold::Add) | Op::Tally(_));
        Ok(match (op, &*inputs) {
            (Op::Fold(Fold::Add), &[a, b]) => vec![(one.clone(), a), (one, b)],
            (Op::Fold(Fold::Multiply), &[a, b]) => {
                vec![known(a).map(|a| (a, b)).or(known(b).map(|b| (b, a))).unwrap_or((one, id))]
            }
            (Op::Tally(number), &[group]) => {
                let (number, members) =
                    (self.builder.known(number)?, self.builder.nodes[group].inputs.clone());
                let is_it = |&member: &Id| self.builder.compare(Comparator::Equal, member, number);
                members.iter().map(is_it).map_ok(|term| (one.clone(), term)).try_collect()?
            }
            (Op::Select, &[truth, yes, no]) if depth > 0 && [yes, no].iter().any(is_sum) => {
                let mut parts = Vec::new();
                for (truth, side) in [(truth, yes), (self.builder.not(truth)?, no)] {
                    for (factor, term) in self.terms(side, depth - 1)? {
                        parts.push((factor, self.builder.plain_select(truth, term, ZERO)?));
                    }
                }
                parts
            }
            _ => vec![(one, id)],
        })
    }
}
