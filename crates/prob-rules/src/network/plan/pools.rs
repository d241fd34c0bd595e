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
//!
//! Dice of no group are dealt in order of size too, if they are only compared with each other for
//! equality and no root can tell them apart.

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
    /// Whether they are cards, of which `die` is the first. A card is not put back.
    pub is_deck: bool,
    pub is_from_top: bool,
    /// How many are drawn in order of size.
    pub dealt: usize,
    /// The faces that are counted, in order.
    pub counted: Vec<Word>,
}

/// What stands for a rank, a card or a die.
#[derive(Clone, Copy)]
pub struct Item {
    pub node: Id,
    /// Where it stands, if its pool is dealt in order of size.
    in_order: Option<InOrder>,
}

#[derive(Clone, Copy)]
struct InOrder {
    pool: u32,
    rank: usize,
    run: Id,
}

/// What a group's tallies are made of.
pub enum Tallies {
    Drawn(HashMap<Word, Id>),
    /// All of its numbers, in some order.
    Numbers(Vec<Id>),
}

impl Pool {
    pub fn of(die: Id, dice: usize, is_deck: bool) -> Pool {
        Pool { die, dice, is_deck, is_from_top: false, dealt: 0, counted: Vec::new() }
    }
}

impl From<Id> for Item {
    fn from(node: Id) -> Item {
        Item { node, in_order: None }
    }
}

impl Rebuilder<'_> {
    pub fn read_group(&mut self, group: Id) -> Result<()> {
        let (old, read) = (self.old, self.items_of(group));
        let (dice, deck) = (old[group].inputs.len(), self.hands.get(&group).copied());
        let mut members =
            deck.map_or_else(|| self.all(&old[group].inputs), |first| Ok(vec![first]))?;
        members.sort_by_key(|&member| self.builder.nodes[member].time);
        let (mut ranks, mut counted) = (Vec::new(), Vec::new());
        for &reader in read.iter().chain(&self.readers[group]).unique() {
            match old[reader].op {
                Op::Rank(rank) => ranks.push(rank),
                Op::Tally(number) => counted.push(number),
                _ => {}
            }
        }
        let (are_alike, mut pool) =
            (deck.is_some() || self.are_alike(group), Pool::of(members[0], dice, deck.is_some()));
        let is_all_read = ranks.len() == dice && dice > FEW_RANKS && deck.is_none();
        let mut tallies = Tallies::Numbers(members.clone());
        let items = if are_alike && ranks.is_empty() {
            tallies = Tallies::Drawn(self.by_faces(group, Pool { counted, ..pool })?);
            Vec::new()
        } else if ranks.is_empty() || is_all_read && self.is_symmetric(&read) {
            members.into_iter().map(Item::from).collect()
        } else if are_alike {
            pool.is_from_top = is_read_from_top(&ranks, dice);
            // The ranks that only a tally needs come after those that are read.
            let all = ranks.iter().copied().chain((0..dice).filter(|_| !counted.is_empty()));
            let items = self.in_order_of_size(group, pool, &all.unique().collect_vec())?;
            tallies = Tallies::Numbers(items.iter().map(|item| item.node).collect());
            items
        } else {
            self.by_insertion(&members, &ranks)?
        };
        self.items.extend(read.into_iter().zip(items));
        self.tallies.insert(group, tallies);
        Ok(())
    }

    /// The ranks of a group or the cards of a deck, in the order in which the program reads them.
    pub fn items_of(&self, group: Id) -> Vec<Id> {
        let is_item = |&id: &Id| matches!(self.old[id].op, Op::Rank(_) | Op::Card(_));
        let items = self.readers[group].iter().copied().filter(is_item);
        items.sorted_by_key(|&item| self.readers[item][0]).collect()
    }

    /// The terms of a tally.
    pub fn tally(&mut self, group: Id, number: Word) -> Result<Vec<Id>> {
        let wanted = self.builder.known(number)?;
        match &self.tallies[&group] {
            Tallies::Drawn(counts) => Ok(vec![counts[&number]]),
            Tallies::Numbers(all) => all
                .iter()
                .map(|&own| self.builder.compare(Comparator::Equal, own, wanted))
                .collect(),
        }
    }

    pub fn sort_the_compared(&mut self) -> Result<()> {
        let (old, cone) = (self.old, self.cone.iter().copied());
        let is_equality = |&id: &Id| {
            let are_same_die =
                old[id].inputs.iter().map(|&side| (old[side].op, &old[side].inputs)).all_equal();
            matches!(old[id].op, Op::Compare(Comparator::Equal | Comparator::Unequal))
                && are_same_die
        };
        let is_compared = |&id: &Id| {
            super::order::is_die(old, id)
                && old[id].domain.kind.is_number()
                && self.readers[id].iter().all(is_equality)
        };
        let sets = cone.filter(is_compared).into_group_map_by(|&id| (old[id].op, &old[id].inputs));
        for dice in sets.into_values().sorted().filter(|dice| dice.len() > FEW_RANKS) {
            if self.is_symmetric(&dice) {
                let (first, inputs) = (&old[dice[0]], self.all(&old[dice[0]].inputs)?);
                let die = self.builder.draw(first.op, &inputs, first.domain.clone(), first.time)?;
                let (pool, ranks) =
                    (Pool::of(die, dice.len(), false), (0..dice.len()).collect_vec());
                let items = self.in_order_of_size(dice[0], pool, &ranks)?;
                self.items.extend(dice.into_iter().zip(items));
            }
        }
        Ok(())
    }

    /// Two dice of a pool that is dealt in order are equal if one run covers both, whatever its face.
    pub fn comparison_in_pool(
        &mut self,
        comparator: Comparator,
        inputs: &[Id],
    ) -> Result<Option<Id>> {
        let [a, b] =
            [0, 1].map(|side| self.items.get(&inputs[side]).and_then(|item| item.in_order));
        let Some((a, b)) = a.zip(b).filter(|(a, b)| a.pool == b.pool) else { return Ok(None) };
        let (op, earlier) = (Op::Continues(a.rank.abs_diff(b.rank)), a.run.min(b.run));
        let are_equal = self.builder.function(op, &[earlier], Domain::TRUTH)?;
        let truth = |order| if comparator.holds_for(order) { TRUE } else { FALSE };
        self.builder.select(are_equal, truth(Ordering::Equal), truth(a.rank.cmp(&b.rank))).map(Some)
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

    /// For the old node that it stands for. It returns what numbers and dates the pool's draws.
    fn new_pool(&mut self, source: Id, pool: Pool) -> impl Fn(usize) -> (PoolStep, Time) {
        let (number, written) = (self.pools.len() as u32, self.old[source].time.written);
        self.pools.push(pool);
        self.gains.pools.push(source);
        move |round| (PoolStep { pool: number, step: round as u32 }, Time { written, round })
    }

    fn by_faces(&mut self, group: Id, pool: Pool) -> Result<HashMap<Word, Id>> {
        let (dice, counted, mut counts) = (pool.dice, pool.counted.clone(), HashMap::default());
        let (step, mut left) = (self.new_pool(group, pool), self.builder.whole(dice as i64)?);
        let some = Domain::between([0, dice as i128], f64::INFINITY);
        for (round, face) in counted.into_iter().enumerate() {
            let (step, time) = step(round);
            let showing =
                self.builder.draw(Op::Showing(step, face), &[left], some.clone(), time)?;
            left = self.builder.subtract(left, showing)?;
            self.builder.nodes[left].domain = some.clone();
            counts.insert(face, showing);
        }
        Ok(counts)
    }

    /// An item for each of the ranks.
    pub fn in_order_of_size(
        &mut self,
        source: Id,
        mut pool: Pool,
        ranks: &[usize],
    ) -> Result<Vec<Item>> {
        let (dice, is_from_top) = (pool.dice, pool.is_from_top);
        let round_of = |rank: usize| if is_from_top { dice - 1 - rank } else { rank };
        let dealt = ranks.iter().map(|&rank| round_of(rank) + 1).max().unwrap_or(0);
        pool.dealt = dealt;
        let (faces, step) = (self.builder.domain(pool.die).clone(), self.new_pool(source, pool));
        let (mut runs, first) = (Vec::new(), step(0).0);
        for round in 0..dealt {
            let (step, time) = step(round);
            let domain = Domain::any(Kind::Any, faces.count * (dealt - round) as f64);
            let last = &runs[round.saturating_sub(1)..];
            runs.push(self.builder.draw(Op::Next(step), last, domain, time)?);
        }
        let item = |&rank: &usize| {
            let run = runs[round_of(rank)];
            let node = self.builder.function(Op::Face(first), &[run], faces.clone())?;
            Ok(Item { node, in_order: Some(InOrder { pool: first.pool, rank, run }) })
        };
        ranks.iter().map(item).collect()
    }

    fn by_insertion(&mut self, members: &[Id], ranks: &[usize]) -> Result<Vec<Item>> {
        let (dice, sorted) = (members.len(), ranks.iter().copied().sorted().collect_vec());
        // How many of the lowest and of the highest it takes, if so many ranks are reached from below.
        let depths = |split: usize| {
            let (low, high) = sorted.split_at(split);
            [low.last().map_or(0, |rank| rank + 1), high.first().map_or(0, |rank| dice - rank)]
        };
        let split = (0..=sorted.len()).min_by_key(|&split| depths(split).iter().sum::<usize>());
        let [low, high] = depths(split.unwrap_or(0));
        *self.allowance -= (2 * dice * (low + high)) as isize;
        if *self.allowance < 0 {
            return Ok(Vec::new());
        }
        let lowest = self.best(members, low, [Fold::Least, Fold::Greatest])?;
        let highest = self.best(members, high, [Fold::Greatest, Fold::Least])?;
        let item = |&rank: &usize| if rank < low { lowest[rank] } else { highest[dice - 1 - rank] };
        Ok(ranks.iter().map(item).map(Item::from).collect())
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
