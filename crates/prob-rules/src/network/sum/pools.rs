//! Deals a pool face by face, deciding only how many of its dice show each.
//!
//! A pool's first draw multiplies every weight by the ways for all its dice to fall. From then on a
//! state's weight still holds the ways for the dice that are left to fall on the faces that are left.
//! So a later draw can divide by those, and whole numbers stay whole.

use super::faces::{Faces, Split, Stock};
use super::states::States;
use super::{Summer, Weight};
use crate::network::lexicon::Word;
use crate::network::node::{PoolStep, Run};
use crate::network::plan::Step;
use crate::value::kinds;
use foldhash::HashMap;
use itertools::Itertools;
use prob_core::budget::Cost;
use prob_core::Result;
use std::collections::hash_map::Entry;

impl<W: Weight> Summer<'_, W> {
    /// Puts in order the faces of each pool whose die has got its table.
    pub(super) fn add_faces(&mut self) -> Result<()> {
        while let Some(pool) = self.plan.pools.get(self.faces.len()) {
            let Some(die) = self.tables.get(&pool.die) else { break };
            let rows = die.rows.iter().map(|(word, weight)| (*word, Stock::Dice(weight.clone())));
            let mut faces = Faces { rows: rows.collect(), all: Stock::Dice(die.all.clone()) };
            if pool.is_deck {
                let deck = self.lexicon.value(self.values[self.plan.nodes[pool.die].inputs[0]]);
                let kinds = kinds(&deck, self.lexicon.fuel())?.into_iter();
                let row =
                    |(card, copies)| Ok((self.lexicon.word(&card)?, Stock::Cards(copies as usize)));
                faces = Faces {
                    rows: kinds.map(row).collect::<Result<_>>()?,
                    all: Stock::Cards(deck.length()?),
                };
            }
            faces.rows.sort_by_cached_key(|row| self.lexicon.value(row.0).as_number());
            if pool.is_from_top {
                faces.rows.reverse();
            }
            self.faces.push(faces.into());
        }
        Ok(())
    }

    /// What a step of a pool multiplies all weights by.
    fn opening(&mut self, PoolStep { pool, step }: PoolStep) -> Result<Option<W>> {
        if step > 0 {
            return Ok(None);
        }
        let (all, dice) = (&self.faces[pool as usize].all, self.plan.pools[pool as usize].dice);
        let words = (all.words() * dice) as f64 / 16.0;
        Cost { nanoseconds: words * dice as f64, bytes: 8.0 * words }.afford()?;
        let ways = all.ways(dice);
        self.all = self.all.times(&ways);
        Ok(Some(ways))
    }

    fn split(
        &mut self,
        dice: usize,
        own: &Stock<W>,
        later: &Stock<W>,
        most: usize,
    ) -> Result<Split<W>> {
        let long_steps = 30 * own.words().min(1) + self.all.words() * own.words();
        self.effort.steps += dice as f64;
        Cost::memory((8 * most.min(dice) * self.all.words()) as f64).afford()?;
        self.lexicon.fuel().spend((dice + 1) * (4 + long_steps))?;
        Ok(Split::of(dice, own, later, most))
    }

    /// The states whose run has ended go down the faces together, and some stop at each.
    pub(super) fn deal_next(
        &mut self,
        step: &Step,
        own: PoolStep,
        states: &States<W>,
        next: &mut States<W>,
    ) -> Result<()> {
        let (pool, faces) =
            (&self.plan.pools[own.pool as usize], self.faces[own.pool as usize].clone());
        let (last_run, opening) = (self.plan.nodes[step.draw].inputs.first(), self.opening(own)?);
        let mut joining = vec![Vec::new(); faces.rows.len()];
        for (state, weight) in states.weights.iter().enumerate() {
            states.load(state, &mut self.values);
            match last_run.map(|&id| Run::of(self.values[id])) {
                None => joining[0].push(state),
                Some(Run { face, left: 0 }) => joining[face + 1].push(state),
                Some(Run { face, left }) => {
                    self.arrive(step, Run { face, left: left - 1 }.word(), weight, next)?;
                    self.pay(step, 1, 0, next)?;
                }
            }
        }
        let mut later = vec![faces.all.none(); faces.rows.len()];
        for face in (1..later.len()).rev() {
            later[face - 1] = later[face].clone();
            later[face - 1].add(&faces.rows[face].1);
        }
        let others = states.held.iter().filter(|&id| Some(id) != last_run);
        let mut seeking = States::new(others.copied().collect());
        let (dice, most) = (pool.dice - own.step as usize, pool.dealt - own.step as usize);
        for (face, joining) in joining.into_iter().enumerate() {
            for state in joining {
                let weight = &states.weights[state];
                states.load(state, &mut self.values);
                let opened = opening.as_ref().map(|ways| weight.times(ways));
                seeking.add(&self.values, opened.as_ref().unwrap_or(weight))?;
            }
            if seeking.weights.is_empty() {
                continue;
            }
            let split = self.split(dice, &faces.rows[face].1, &later[face], most)?;
            for state in 0..seeking.weights.len() {
                let unit = seeking.weights[state].over(&split.all);
                seeking.load(state, &mut self.values);
                let runs = split.outcomes().filter(|(showing, _)| *showing > 0);
                let runs =
                    runs.map(|(showing, ways)| (Run { face, left: showing - 1 }.word(), ways));
                self.spread(step, &unit, runs, next)?;
                seeking.weights[state] = unit.times(&split.ways[0]);
                if self.is_spent() {
                    return Ok(());
                }
            }
            if split.ways[0] == W::count(0) {
                seeking = States::new(seeking.held);
            }
        }
        Ok(())
    }

    pub(super) fn deal_face(
        &mut self,
        step: &Step,
        own: PoolStep,
        face: Word,
        states: &States<W>,
        next: &mut States<W>,
    ) -> Result<()> {
        let (pool, faces) =
            (&self.plan.pools[own.pool as usize], self.faces[own.pool as usize].clone());
        let counted = pool.counted[..own.step as usize].iter().sorted().collect_vec();
        let mut sides = [faces.all.none(), faces.all.none()];
        for (word, ways) in faces.rows.iter().filter(|row| counted.binary_search(&&row.0).is_err())
        {
            sides[usize::from(*word != face)].add(ways);
        }
        self.lexicon.fuel().spend(4 * (faces.rows.len() + counted.len()))?;
        let (opening, mut splits) = (self.opening(own)?, HashMap::default());
        for (state, weight) in states.weights.iter().enumerate() {
            states.load(state, &mut self.values);
            let dice = self.values[self.plan.nodes[step.draw].inputs[0]].as_count();
            if let Entry::Vacant(free) = splits.entry(dice) {
                free.insert(self.split(dice, &sides[0], &sides[1], dice)?);
            }
            let (split, opened) = (&splits[&dice], opening.as_ref().map(|ways| weight.times(ways)));
            let unit = opened.as_ref().unwrap_or(weight).over(&split.all);
            let counts = split.outcomes().map(|(showing, ways)| (Word::count(showing), ways));
            self.spread(step, &unit, counts, next)?;
            if self.is_spent() {
                break;
            }
        }
        Ok(())
    }
}
