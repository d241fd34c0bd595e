//! Chooses how each group is drawn. A group comes from `pool`, `sorted`, `max`, `min` or `count`.
//!
//! Its members are *alike* if they are made in the same way from draws of their own, and nothing else
//! reads them. They are then a pool of independent dice, which need not be rolled one by one.
//!
//! | Condition | How it is drawn |
//! |---|---|
//! | Alike, and only counted | How many show each face that is counted |
//! | No root can tell its ranks apart | Member by member, unsorted |
//! | Alike | In order of size, face by face, as far as its ranks are read |
//! | Otherwise | Member by member, keeping only the few highest or lowest that are read |

use super::rebuild::Rebuilder;
use crate::network::builder::{FALSE, TRUE};
use crate::network::domain::{Domain, Kind};
use crate::network::lexicon::Word;
use crate::network::node::{Fold, Id, Op, PoolStep, Run, Time};
use crate::value::Comparator;
use foldhash::HashMap;
use itertools::Itertools;
use prob_core::Result;
use std::cmp::Ordering;

/// So few ranks can wait in the state until they are read.
const FEW_RANKS: usize = 3;

pub struct Pool {
    /// A node that is distributed as each die is.
    pub die: Id,
    pub dice: usize,
    pub is_from_top: bool,
    /// How many are drawn in order of size.
    pub dealt: usize,
    /// Whether they are cards, of which `die` is the first. A card is not put back.
    pub is_deck: bool,
    /// The faces that are counted, in order.
    pub counted: Vec<Word>,
}

/// What stands for a group.
#[derive(Default)]
pub struct Reading {
    /// For each rank that is read.
    pub ranks: HashMap<usize, Id>,
    /// The run at each such rank, if it is dealt in order of size.
    runs: HashMap<usize, Id>,
    tallies: HashMap<Word, Id>,
    /// All of its numbers in some order, for the tallies that are not drawn.
    numbers: Vec<Id>,
}

impl Rebuilder<'_> {
    pub fn read_group(&mut self, group: Id) -> Result<()> {
        let (ranks, counted) = self.read_of(group);
        let (dice, deck) = (self.old[group].inputs.len(), self.hands.get(&group).copied());
        let mut members = match deck {
            Some(first_card) => vec![first_card],
            None => self.all(&self.old[group].inputs)?,
        };
        members.sort_by_key(|&member| self.builder.nodes[member].time);
        let (is_deck, are_alike) = (deck.is_some(), deck.is_some() || self.are_alike(group));
        let mut pool =
            Pool { die: members[0], dice, is_deck, is_from_top: true, dealt: 0, counted };
        let is_unsorted = ranks.is_empty()
            || !is_deck
                && ranks.len() == dice
                && dice > FEW_RANKS
                && self.is_symmetric(group, &ranks);
        let reading = if are_alike && ranks.is_empty() {
            self.by_faces(group, pool)?
        } else if is_unsorted {
            let ranks = members.iter().copied().enumerate().collect();
            Reading { ranks, numbers: members, ..Reading::default() }
        } else if are_alike {
            pool.is_from_top = is_read_from_top(&ranks, dice);
            let ranks = if std::mem::take(&mut pool.counted).is_empty() {
                ranks
            } else {
                (0..dice).collect()
            };
            self.in_order_of_size(group, pool, &ranks)?
        } else {
            Reading {
                ranks: self.by_insertion(&members, &ranks)?,
                numbers: members,
                ..Reading::default()
            }
        };
        self.readings.insert(group, reading);
        Ok(())
    }

    /// The ranks or cards that are read, in the order in which the program reads them; and the numbers
    /// that are counted.
    pub fn read_of(&self, group: Id) -> (Vec<usize>, Vec<Word>) {
        let (mut ranks, mut counted) = (Vec::new(), Vec::new());
        for &reader in &self.readers[group] {
            match self.old[reader].op {
                Op::Rank(rank) | Op::Card(rank) => ranks.push((self.readers[reader][0], rank)),
                Op::Tally(number) => counted.push(number),
                _ => {}
            }
        }
        (ranks.into_iter().sorted().map(|(_, rank)| rank).collect(), counted)
    }

    /// None for a card that is dealt only as a part of a group.
    pub fn rank(&self, group: Id, rank: usize) -> Option<Id> {
        self.readings.get(&group).map(|reading| reading.ranks[&rank])
    }

    /// The terms of a tally.
    pub fn tally(&mut self, group: Id, number: Word) -> Result<Vec<Id>> {
        let reading = &self.readings[&group];
        if let Some(&drawn) = reading.tallies.get(&number) {
            return Ok(vec![drawn]);
        }
        let wanted = self.builder.known(number)?;
        let is_it = |&own: &Id| self.builder.compare(Comparator::Equal, own, wanted);
        reading.numbers.iter().map(is_it).collect()
    }

    /// Two ranks of a pool that is dealt in order are equal if one run covers both, whatever its face.
    pub fn comparison_in_pool(
        &mut self,
        comparator: Comparator,
        inputs: &[Id],
    ) -> Result<Option<Id>> {
        let [left, right] = [0, 1].map(|side| &self.old[inputs[side]]);
        let (Op::Rank(a), Op::Rank(b)) = (left.op, right.op) else { return Ok(None) };
        let runs = &self.readings[&left.inputs[0]].runs;
        let Some((one, other)) =
            runs.get(&a).zip(runs.get(&b)).filter(|_| left.inputs == right.inputs)
        else {
            return Ok(None);
        };
        let (op, earlier) = (Op::Continues(a.abs_diff(b)), *one.min(other));
        let are_equal = self.builder.function(op, &[earlier], Domain::TRUTH)?;
        let truth = |order| if comparator.holds_for(order) { TRUE } else { FALSE };
        self.builder.select(are_equal, truth(Ordering::Equal), truth(a.cmp(&b))).map(Some)
    }

    fn are_alike(&mut self, group: Id) -> bool {
        let (old, mut shapes) = (self.old, Vec::new());
        for &member in &old[group].inputs {
            let is_private = self.walker.is_module(member) && self.readers[member].len() == 1;
            if old[member].known().is_some() || !is_private {
                return false;
            }
            let cone = self.walker.walk(&[member], true).into_iter().sorted().collect_vec();
            *self.allowance -= cone.len() as isize;
            // An input is a place in the cone, or else a known value, which has one node.
            let place = |input: &Id| cone.binary_search(input).map_err(|_| *input);
            let shape = |&id: &Id| (old[id].op, old[id].inputs.iter().map(place).collect_vec());
            shapes.push(cone.iter().map(shape).collect_vec());
            shapes.dedup();
        }
        shapes.len() == 1 && (2..Run::MOST_DICE).contains(&old[group].inputs.len())
    }

    fn new_pool(&mut self, group: Id, pool: Pool) -> impl Fn(usize) -> (PoolStep, Time) {
        let (number, written) = (self.pools.len() as u32, self.old[group].time.written);
        self.pools.push(pool);
        self.gains.pools.push(group);
        move |round| (PoolStep { pool: number, step: round as u32 }, Time { written, round })
    }

    fn by_faces(&mut self, group: Id, pool: Pool) -> Result<Reading> {
        let (dice, counted, mut reading) = (pool.dice, pool.counted.clone(), Reading::default());
        let (step, mut left) = (self.new_pool(group, pool), self.builder.whole(dice as i64)?);
        let some = Domain::between([0, dice as i128], f64::INFINITY);
        for (round, face) in counted.into_iter().enumerate() {
            let (step, time) = step(round);
            let showing =
                self.builder.draw(Op::Showing(step, face), &[left], some.clone(), time)?;
            left = self.builder.subtract(left, showing)?;
            self.builder.nodes[left].domain = some.clone();
            reading.tallies.insert(face, showing);
        }
        Ok(reading)
    }

    pub fn in_order_of_size(
        &mut self,
        group: Id,
        mut pool: Pool,
        ranks: &[usize],
    ) -> Result<Reading> {
        let (dice, is_from_top) = (pool.dice, pool.is_from_top);
        let round_of = |rank: usize| if is_from_top { dice - 1 - rank } else { rank };
        let dealt = ranks.iter().map(|&rank| round_of(rank) + 1).max().unwrap_or(0);
        pool.dealt = dealt;
        let (faces, step) = (self.builder.domain(pool.die).clone(), self.new_pool(group, pool));
        let (mut runs, mut reading) = (Vec::new(), Reading::default());
        for round in 0..dealt {
            let (step, time) = step(round);
            let domain = Domain::any(Kind::Any, faces.count * (dealt - round) as f64);
            let last = &runs[round.saturating_sub(1)..];
            runs.push(self.builder.draw(Op::Next(step), last, domain, time)?);
        }
        for &rank in ranks {
            let run = runs[round_of(rank)];
            let face = self.builder.function(Op::Face(step(0).0), &[run], faces.clone())?;
            reading.ranks.insert(rank, face);
            reading.runs.insert(rank, run);
            reading.numbers.push(face);
        }
        Ok(reading)
    }

    fn by_insertion(&mut self, members: &[Id], ranks: &[usize]) -> Result<HashMap<usize, Id>> {
        let dice = members.len();
        let sorted = ranks.iter().copied().sorted().collect_vec();
        // How many of the lowest and of the highest it takes, if so many ranks are reached from below.
        let depths = |split: usize| {
            let (low, high) = sorted.split_at(split);
            [low.last().map_or(0, |rank| rank + 1), high.first().map_or(0, |rank| dice - rank)]
        };
        let split = (0..=sorted.len()).min_by_key(|&split| depths(split).iter().sum::<usize>());
        let [low, high] = depths(split.unwrap_or(0));
        *self.allowance -= (2 * dice * (low + high)) as isize;
        let mut found = HashMap::from_iter(ranks.iter().map(|&rank| (rank, members[0])));
        if *self.allowance >= 0 {
            found.extend(
                self.best(members, low, [Fold::Least, Fold::Greatest])?.into_iter().enumerate(),
            );
            let highest = self.best(members, high, [Fold::Greatest, Fold::Least])?;
            found.extend((0..dice).rev().zip(highest));
        }
        Ok(found)
    }

    /// So many of the members, the best first.
    fn best(
        &mut self,
        members: &[Id],
        count: usize,
        [better, worse]: [Fold; 2],
    ) -> Result<Vec<Id>> {
        let mut best = Vec::new();
        for &member in members {
            let mut passed_on = member;
            for held in &mut best {
                let pair = (*held, passed_on);
                *held = self.builder.fold(better, pair.0, pair.1)?;
                passed_on = self.builder.fold(worse, pair.0, pair.1)?;
            }
            best.extend((best.len() < count).then_some(passed_on));
        }
        Ok(best)
    }
}

/// Dealing from the end at which the program starts lets it use each die as it comes.
fn is_read_from_top(ranks: &[usize], dice: usize) -> bool {
    let (least, most) = ranks.iter().minmax().into_option().unwrap_or((&0, &0));
    match ranks[0].cmp(&ranks[ranks.len() - 1]) {
        order if ranks.len() > FEW_RANKS => order == Ordering::Greater,
        _ => dice - least <= most + 1,
    }
}
