//! Carries out a plan: each pass goes from states to states, a draw at a time, and ends in a table.
//!
//! Nothing is ever subtracted, so small chances keep their digits in floats. No move is stored.

mod faces;
mod pools;
mod residues;
mod states;
mod weights;

pub use residues::Residue;
pub use weights::{Amounts, Float, Weight};

use super::lexicon::{Lexicon, Word};
use super::node::{Id, Op, Run};
use super::plan::{Pass, Plan, Step};
use faces::Faces;
use foldhash::HashMap;
use itertools::Itertools;
use prob_core::budget::{Cost, Meter};
use prob_core::Result;
use states::States;
use std::mem::size_of;
use std::rc::Rc;

/// A node's values, each with its weight.
pub struct Table<W> {
    pub rows: Vec<(Word, W)>,
    /// The sum of those.
    pub all: W,
}

pub struct Sums<W> {
    /// Of each root.
    pub tables: Vec<Rc<Table<W>>>,
    /// The parts of each tuple, by its number.
    pub tuples: Vec<Vec<Word>>,
    _memory: Meter,
}

/// What summing has taken so far.
#[derive(Default)]
pub struct Effort {
    pub steps: f64,
    pub states: usize,
    pub moves: usize,
}

struct Summer<'a, W> {
    plan: &'a Plan,
    lexicon: &'a mut Lexicon,
    /// Of each node, in the move at hand.
    values: Vec<Word>,
    inputs: Vec<Word>,
    tables: HashMap<Id, Rc<Table<W>>>,
    /// By their numbers in the lexicon.
    dice: HashMap<usize, Rc<Table<W>>>,
    /// Of each pool.
    faces: Vec<Rc<Faces<W>>>,
    tuples: HashMap<Vec<Word>, usize>,
    /// The weight of all the states at hand.
    all: W,
    effort: &'a mut Effort,
    most_steps: f64,
    meter: Meter,
}

impl<W: Weight> Table<W> {
    fn bytes(&self) -> f64 {
        ((2 + self.rows.len()) * (size_of::<(Word, W)>() + 8 * self.all.words())) as f64
    }
}

/// None if the effort comes to more than so many steps.
pub fn sum<W: Weight>(
    plan: &Plan,
    lexicon: &mut Lexicon,
    effort: &mut Effort,
    most_steps: f64,
) -> Result<Option<Sums<W>>> {
    let values = plan.nodes.iter().map(|node| node.known().unwrap_or(Word::UNSET)).collect();
    let (inputs, tables, dice, faces, tuples) = Default::default();
    let (all, meter) = (W::count(1), Meter::start());
    let mut summer = Summer {
        plan,
        lexicon,
        values,
        inputs,
        tables,
        dice,
        faces,
        tuples,
        all,
        effort,
        most_steps,
        meter,
    };
    let drawn_from =
        |pass: &Pass| pass.steps.iter().filter(|s| s.is_table).map(|s| s.draw).collect_vec();
    let kept = plan.roots.iter().copied().chain(plan.pools.iter().map(|pool| pool.die));
    let mut uses = plan.passes.iter().flat_map(drawn_from).chain(kept).counts();
    for pass in &plan.passes {
        let Some(table) = summer.pass(pass)? else { return Ok(None) };
        summer.meter.charge(Cost::memory(table.bytes()))?;
        summer.tables.insert(pass.root, table.into());
        for id in drawn_from(pass) {
            if *uses.entry(id).and_modify(|left| *left -= 1).or_default() == 0 {
                let bytes = summer.tables.remove(&id).map_or(0.0, |table| table.bytes());
                summer.meter.charge(Cost::memory(-bytes))?;
            }
        }
        summer.add_faces()?;
    }
    let tables = plan.roots.iter().map(|root| summer.tables[root].clone()).collect();
    let tuples = summer.tuples.into_iter().sorted_by_key(|tuple| tuple.1).map(|tuple| tuple.0);
    Ok(Some(Sums { tables, tuples: tuples.collect(), _memory: summer.meter }))
}

impl<W: Weight> Summer<'_, W> {
    fn pass(&mut self, pass: &Pass) -> Result<Option<Table<W>>> {
        let mut states = States::new(Vec::new());
        self.all = W::count(1);
        states.add(&self.values, &self.all)?;
        for step in &pass.steps {
            let held =
                states.held.iter().filter(|id| !step.forgotten.contains(id)).chain(&step.kept);
            let mut next = States::new(held.copied().collect());
            match self.plan.nodes[step.draw].op {
                Op::Next(own) if !step.is_table => self.deal_next(step, own, &states, &mut next)?,
                Op::Showing(own, face) if !step.is_table => {
                    self.deal_face(step, own, face, &states, &mut next)?
                }
                _ => self.roll(step, &states, &mut next)?,
            }
            if self.is_spent() {
                return Ok(None);
            }
            self.effort.states += next.weights.len();
            states = next;
        }
        let mut value = |state: usize| {
            states.load(state, &mut self.values);
            self.values[pass.root]
        };
        let values = (0..states.weights.len()).map(&mut value).collect_vec();
        Ok(Some(Table {
            rows: values.into_iter().zip(states.weights).collect(),
            all: self.all.clone(),
        }))
    }

    /// A step that finds this stops short, and its states are thrown away.
    fn is_spent(&self) -> bool {
        self.effort.steps > self.most_steps
    }

    fn gather(&mut self, id: Id) {
        self.inputs.clear();
        self.inputs.extend(self.plan.nodes[id].inputs.iter().map(|&input| self.values[input]));
    }

    /// What the step draws from in the state that is loaded, and a number that tells it from others.
    fn die(&mut self, step: &Step) -> Result<(usize, Rc<Table<W>>)> {
        if step.is_table {
            return Ok((0, self.tables[&step.draw].clone()));
        }
        self.gather(step.draw);
        let (die, otherwise) = match self.plan.nodes[step.draw].op {
            Op::Draw(verb, harmless, _) => (self.lexicon.die(verb, &self.inputs)?, harmless),
            _ => (None, self.values[step.draw]),
        };
        let Some(die) = die else {
            let sure = Table { rows: vec![(otherwise, W::count(1))], all: W::count(1) };
            return Ok((usize::MAX, sure.into()));
        };
        if !self.dice.contains_key(&die.number) {
            let table = W::table(&die)?;
            self.meter.charge(Cost { nanoseconds: 10.0 * table.bytes(), bytes: table.bytes() })?;
            self.dice.insert(die.number, table.into());
        }
        Ok((die.number, self.dice[&die.number].clone()))
    }

    fn roll(&mut self, step: &Step, states: &States<W>, next: &mut States<W>) -> Result<()> {
        let inputs = &self.plan.nodes[step.draw].inputs;
        let varies = !step.is_table && inputs.iter().any(|input| states.held.contains(input));
        // The dice of all states first, for a denominator that they share.
        let (mut dice, mut numbers, mut own) = (Vec::new(), HashMap::default(), Vec::new());
        for state in 0..if varies { states.weights.len() } else { 1 } {
            states.load(state, &mut self.values);
            let (number, die) = self.die(step)?;
            own.push(*numbers.entry(number).or_insert(dice.len()));
            dice.extend((numbers.len() > dice.len()).then_some(die));
        }
        let common =
            dice.iter().fold(dice[0].all.clone(), |all, die| all.common_multiple(&die.all));
        let shares = dice.iter().map(|die| (die.all != common).then(|| common.over(&die.all)));
        let shares = shares.collect_vec();
        self.all = self.all.times(&common);
        for (state, weight) in states.weights.iter().enumerate() {
            let own = own[if varies { state } else { 0 }];
            let scaled = shares[own].as_ref().map(|share| weight.times(share));
            states.load(state, &mut self.values);
            let rows = dice[own].rows.iter().map(|(value, ways)| (*value, ways));
            self.spread(step, scaled.as_ref().unwrap_or(weight), rows, next)?;
            if self.is_spent() {
                break;
            }
        }
        Ok(())
    }

    /// Makes a move from the state that is loaded for each outcome, with its ways.
    fn spread<'w>(
        &mut self,
        step: &Step,
        weight: &W,
        outcomes: impl Iterator<Item = (Word, &'w W)>,
        next: &mut States<W>,
    ) -> Result<()>
    where
        W: 'w,
    {
        let (mut moves, mut long_steps) = (0, 0);
        // Outcomes tend to be equally likely.
        let mut last: Option<(&W, W)> = None;
        for (value, ways) in outcomes {
            let product = match &last {
                Some((same, product)) if *same == ways => product,
                _ => {
                    long_steps += weight.words() * ways.words() / 4 + 6 * ways.words().min(1);
                    &last.insert((ways, weight.times(ways))).1
                }
            };
            self.arrive(step, value, product, next)?;
            moves += 1;
        }
        self.pay(step, moves, long_steps, next)
    }

    fn pay(
        &mut self,
        step: &Step,
        moves: usize,
        long_steps: usize,
        next: &States<W>,
    ) -> Result<()> {
        let steps = moves as f64 * step.cost(next.held.len());
        (self.effort.moves, self.effort.steps) =
            (self.effort.moves + moves, self.effort.steps + steps);
        self.lexicon.fuel().spend(steps as usize + long_steps + moves * self.all.words() / 4)
    }

    #[inline]
    fn arrive(&mut self, step: &Step, drawn: Word, weight: &W, next: &mut States<W>) -> Result<()> {
        self.values[step.draw] = drawn;
        for &id in &step.then {
            let node = &self.plan.nodes[id];
            self.values[id] = match (node.op, &*node.inputs) {
                (Op::Tuple, _) => self.tuple(id)?,
                (Op::Face(own), &[run]) => {
                    self.faces[own.pool as usize].rows[Run::of(self.values[run]).face].0
                }
                (op, &[a]) => op.evaluate(&[self.values[a]], self.lexicon)?,
                (op, &[a, b]) => op.evaluate(&[self.values[a], self.values[b]], self.lexicon)?,
                (op, _) => {
                    self.gather(id);
                    op.evaluate(&self.inputs, self.lexicon)?
                }
            };
        }
        next.add(&self.values, weight)
    }

    fn tuple(&mut self, id: Id) -> Result<Word> {
        self.gather(id);
        if let Some(&number) = self.tuples.get(&self.inputs) {
            return Ok(Word::count(number));
        }
        self.meter
            .charge(Cost { nanoseconds: 200.0, bytes: 100.0 + 8.0 * self.inputs.len() as f64 })?;
        self.tuples.insert(self.inputs.clone(), self.tuples.len());
        Ok(Word::count(self.tuples.len() - 1))
    }
}
