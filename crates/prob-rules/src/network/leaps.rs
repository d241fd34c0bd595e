//! From a stretch to its leaps: plans for all that must be known of it, and their sums as outcomes.

use super::lexicon::{Lexicon, Word};
use super::node::{Id, Op};
use super::plan::Plan;
use super::sum::{sum, Amounts, Effort, Sums, Table, Weight};
use super::unroll::{stood_for, Cause, Check, Effect, Entry, Mean, Stretch};
use crate::explore::{afford_moves, Chance};
use crate::typed::Variable;
use crate::value::{Exact, Operator, Value};
use itertools::Itertools;
use prob_core::{Error, Result, Wide};
use std::mem::size_of;
use std::rc::Rc;

/// The outcomes of a stretch.
///
/// Where several reports have tables, each has an equal share of the leaps, in which its row counts that
/// many times. That gives each the table that it would have beside the others.
pub struct Leaps {
    pub all: Vec<Leap>,
    pub shares: usize,
    /// The chance of a draw's tail, which is what the leaps' chances leave of 1.
    pub cut: Wide,
}

pub struct Leap {
    pub chance: Chance,
    /// None if the run is discarded.
    pub effects: Option<Vec<(Effect, Value)>>,
    pub means: Means,
}

/// Effects that stand for their means.
pub type Means = Rc<[(Effect, Value)]>;

pub enum Found {
    Leaps(Leaps),
    /// Some run fails.
    Mistake(Error),
    TooLong,
}

/// Plans that give a table for each of some roots.
struct Question(Vec<Plan>);

pub struct Plans {
    checks: Question,
    tuples: Vec<Plan>,
    terms: Question,
    /// Which of a [`Mean`]'s lists of sums those are of.
    split: usize,
}

impl Leaps {
    pub fn bytes(&self) -> usize {
        let effects = self.all.iter().flat_map(|leap| &leap.effects).map(Vec::len).sum::<usize>();
        self.all.len() * (size_of::<Leap>() + 100) + effects * size_of::<(Effect, Value)>()
    }
}

impl Question {
    fn of(
        stretch: &Stretch,
        roots: &[Id],
        lexicon: &mut Lexicon,
        allowance: &mut isize,
    ) -> Result<Option<Self>> {
        // One plan shares its tables among the roots, but deals every card that any of them reads.
        let has_cards = stretch.nodes.iter().any(|node| node.op == Op::Shuffled);
        let parts = roots.chunks(if has_cards { 1 } else { roots.len().max(1) });
        let plans = parts.map(|roots| Plan::of(&stretch.nodes, roots, lexicon, allowance));
        let plans: Result<Option<_>> = plans.collect();
        Ok(plans?.map(Question))
    }

    fn steps(&self) -> f64 {
        self.0.iter().map(|plan| plan.steps).sum()
    }
}

/// What sums plans, until their effort is too much.
struct Summing<'a> {
    lexicon: &'a mut Lexicon,
    effort: &'a mut Effort,
    most_steps: f64,
}

impl Summing<'_> {
    fn all<W: Weight>(&mut self, plans: &[Plan]) -> Result<Option<Vec<Sums<W>>>> {
        plans.iter().map(|plan| sum(plan, self.lexicon, self.effort, self.most_steps)).collect()
    }
}

fn tables<W>(sums: &[Sums<W>]) -> impl Iterator<Item = &Table<W>> {
    sums.iter().flat_map(|sums| &sums.tables).map(|table| &**table)
}

impl Plans {
    pub fn of(
        stretch: &Stretch,
        lexicon: &mut Lexicon,
        allowance: &mut isize,
    ) -> Result<Option<Plans>> {
        let fails = stretch.checks.iter().map(|(check, _)| check.fails).collect_vec();
        let Some(checks) = Question::of(stretch, &fails, lexicon, allowance)? else {
            return Ok(None);
        };
        let plan = |(_, tuple): &(_, Id)| Plan::of(&stretch.nodes, &[*tuple], lexicon, allowance);
        let Some(tuples) = stretch.tuples.iter().map(plan).collect::<Result<_>>()? else {
            return Ok(None);
        };
        // Terms that share a long past are quicker together.
        let (mut ways, mut last_roots) = (Vec::new(), None);
        for split in [1, 0] {
            let terms = stretch.means.iter().flat_map(|mean| mean.sums[split].iter().flatten());
            let roots = terms.map(|term| term.1).collect_vec();
            if last_roots.replace(roots.clone()).is_none_or(|last| last != roots) {
                ways.extend(
                    Question::of(stretch, &roots, lexicon, allowance)?.map(|own| (own, split)),
                );
            }
        }
        let best = ways.into_iter().min_by(|a, b| a.0.steps().total_cmp(&b.0.steps()));
        Ok(best.map(|(terms, split)| Plans { checks, tuples, terms, split }))
    }

    /// The most that they can take, in steps of the machine.
    pub fn steps(&self) -> f64 {
        self.checks.steps() + self.all().map(|plan| plan.steps).sum::<f64>()
    }

    /// Those that give the leaps.
    pub fn all(&self) -> impl Iterator<Item = &Plan> {
        self.tuples.iter().chain(&self.terms.0)
    }

    /// Into how many terms this mean is taken apart.
    pub fn terms(&self, mean: &Mean) -> usize {
        mean.sums[self.split].iter().map(Vec::len).sum()
    }

    pub fn leaps<W: Weight>(
        &self,
        entry: &Entry,
        stretch: &Stretch,
        lexicon: &mut Lexicon,
        effort: &mut Effort,
        most_steps: f64,
    ) -> Result<Found> {
        let mut summing = Summing { lexicon, effort, most_steps };
        let Some(checks) = summing.all::<W>(&self.checks.0)? else { return Ok(Found::TooLong) };
        let can_fail = |table: &Table<W>| table.rows.iter().any(|row| row.0 == Word::TRUE);
        // No earlier one can fail, so some run gets to this one.
        if let Some(first) = tables(&checks).position(can_fail) {
            return mistake::<W>(entry, stretch, &stretch.checks[first], &mut summing);
        }
        let Some((tuples, terms)) =
            summing.all::<W>(&self.tuples)?.zip(summing.all(&self.terms.0)?)
        else {
            return Ok(Found::TooLong);
        };
        let (lexicon, first) = (&*summing.lexicon, &tuples[0].tables[0]);
        let (mut kept, is_kept) =
            (W::count(0), |row: &&(Word, W)| tuples[0].tuples[row.0.as_count()][0] == Word::TRUE);
        first.rows.iter().filter(is_kept).for_each(|row| kept.add(&row.1));
        let sides = match kept == W::count(0) {
            true => vec![Rc::from([])],
            false => self.means(&stretch.means, tables(&terms), [&kept, &first.all], lexicon)?,
        };
        let mut all = Vec::new();
        for ((effects, _), Sums { tables, tuples: parts, .. }) in stretch.tuples.iter().zip(&tuples)
        {
            afford_moves(all.len() + sides.len() * parts.len())?;
            let whole = tables[0].all.times(&W::count(sides.len() * tuples.len()));
            for ((tuple, weight), means) in tables[0].rows.iter().cartesian_product(&sides) {
                let parts = &parts[tuple.as_count()];
                let values = parts[1..].iter().map(|&word| lexicon.value(word));
                let effects =
                    (parts[0] == Word::TRUE).then(|| effects.iter().copied().zip(values).collect());
                let chance = match weight.chance(&whole)? {
                    chance if stretch.cut.is_zero() => chance,
                    chance => {
                        Chance::Float(chance.to_wide() * Wide::new(1.0 - stretch.cut.narrow()))
                    }
                };
                all.push(Leap { chance, effects, means: means.clone() });
            }
        }
        Ok(Found::Leaps(Leaps { all, shares: tuples.len(), cut: stretch.cut }))
    }

    /// The means, given that a run is kept. Floats keep gains and losses apart, each twice as large in
    /// half of the leaps, so that what cancels is seen.
    fn means<'a, W: Weight + 'a>(
        &self,
        means: &[Mean],
        mut tables: impl Iterator<Item = &'a Table<W>>,
        kept: [&W; 2],
        lexicon: &Lexicon,
    ) -> Result<Vec<Means>> {
        let mut numbers: [Vec<Vec<Exact>>; 2] = Default::default();
        for mean in means {
            numbers.iter_mut().for_each(|side| side.push(Vec::new()));
            for terms in &mean.sums[self.split] {
                let mut sides: [Vec<Amounts<W>>; 2] = Default::default();
                for ((factor, _), table) in terms.iter().zip(&mut tables) {
                    let mut amounts = [Vec::new(), Vec::new()];
                    for (word, weight) in &table.rows {
                        let amount = Operator::Multiply
                            .on_numbers(factor, &lexicon.value(*word).number()?)?;
                        amounts[usize::from(W::IS_FLOAT && amount.sign() < 0)]
                            .push((amount, weight));
                    }
                    let own =
                        sides.iter_mut().zip(amounts).filter(|(_, amounts)| !amounts.is_empty());
                    own.for_each(|(side, amounts)| side.push((amounts, &table.all)));
                }
                for (side, amounts) in numbers.iter_mut().zip(sides) {
                    side.last_mut().expect("it was just added").push(W::mean(&amounts, kept)?);
                }
            }
        }
        let count = 1 + usize::from(numbers[1].iter().flatten().any(|loss| loss.sign() != 0));
        let side = |numbers: &Vec<Vec<Exact>>| {
            let own = |(mean, numbers): (&Mean, &Vec<Exact>)| {
                Ok((mean.effect, filled(&mean.shape, numbers, count)?))
            };
            means.iter().zip(numbers).map(own).collect()
        };
        numbers[..count].iter().map(side).collect()
    }
}

/// The shape with so many times each of the numbers in place of its stand-in.
fn filled(shape: &Value, numbers: &[Exact], times: usize) -> Result<Value> {
    match stood_for(shape) {
        Some(number) => {
            Ok(Operator::Multiply.on_numbers(&numbers[number], &(times as i64).into())?.into())
        }
        None => {
            let items = (0..shape.length()?).map(|at| filled(&shape.item(at), numbers, times));
            Value::list(items.collect::<Result<_>>()?)
        }
    }
}

/// The error of a check that can fail, with values for which it does.
fn mistake<W: Weight>(
    entry: &Entry,
    stretch: &Stretch,
    (check, tuple): &(Check, Id),
    summing: &mut Summing,
) -> Result<Found> {
    let (rules, instruction) = (entry.rules, &entry.program.code.instructions[check.place]);
    let located = |cause: String, values| {
        Found::Mistake(rules.source.error(instruction.span.fault(cause), values))
    };
    let action = match check.cause {
        Cause::Known(ref error) => return Ok(located(error.to_string(), None)),
        Cause::Inputs(action, _) => action,
    };
    let mut allowance = isize::MAX;
    let plans =
        Vec::from_iter(Plan::of(&stretch.nodes, &[*tuple], summing.lexicon, &mut allowance)?);
    let sums = summing.all::<W>(&plans)?.into_iter().flatten();
    let Some(parts) = sums.flat_map(|sums| sums.tuples).find(|parts| parts[0] == Word::TRUE) else {
        return Ok(Found::TooLong);
    };
    let inputs = instruction.inputs.iter().map(|&slot| slot as usize).zip(&parts[1..]);
    if let Some((slot, _)) = inputs.clone().find(|input| *input.1 == Word::UNSET) {
        return Ok(located(rules.lack_of(slot), None));
    }
    let shown = inputs.filter(|_| action == instruction.action).filter_map(|(slot, &word)| {
        let (value, variable) = (summing.lexicon.value(word), rules.typed.variables.get(slot));
        let is_shown = matches!(variable, Some(Variable::Named(_))) && !value.is_list();
        is_shown
            .then(|| format!("{} = {}", rules.name_of(slot), value.text(&rules.typed.labels, 0)))
    });
    let values = Some(shown.unique().join(", "))
        .filter(|all| !all.is_empty())
        .map(|all| format!("with {all}"));
    Ok(match summing.lexicon.try_out(action, &parts[1..]) {
        Err(error) => located(error.to_string(), values),
        Ok(()) => Found::TooLong,
    })
}
