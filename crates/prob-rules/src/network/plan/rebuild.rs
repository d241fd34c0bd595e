//! Rebuilds a network so that summing it keeps less.
//!
//! - What no root depends on is left out.
//! - A fold takes its terms in the order in which they are drawn, so that none waits for another.
//!   Condition: nothing else reads its partial results.
//! - Sums and products that are only read `% m` are kept `% m`. Condition: they are of whole numbers.
//! - A sum that is only compared with known numbers stops at the point from which its other terms
//!   cannot bring it back among them. Condition: all are whole numbers with bounds.
//! - Groups give way to draws that `pools.rs` chooses.

use super::modules::Walker;
use super::pools::{Pool, Reading};
use super::Gains;
use crate::network::builder::{Builder, ZERO};
use crate::network::domain::Kind;
use crate::network::lexicon::Lexicon;
use crate::network::node::{Fold, Id, Node, Op};
use foldhash::HashMap;
use num_integer::Integer;
use prob_core::budget::Meter;
use prob_core::Result;

const MOST_MODULUS: i128 = 1 << 60;

/// How much of a node's value its readers can tell.
#[derive(Clone, Copy, PartialEq)]
enum Demand {
    Nothing,
    Remainder(i64),
    /// Its value between these, or else on which side of them it is.
    Between(i64, i64),
    All,
}

impl Demand {
    fn and(self, other: Demand) -> Demand {
        match (self, other) {
            (Demand::Nothing, only) | (only, Demand::Nothing) => only,
            (Demand::Between(a, b), Demand::Between(c, d)) => Demand::Between(a.min(c), b.max(d)),
            (Demand::Remainder(a), Demand::Remainder(b)) => match i128::from(a).lcm(&b.into()) {
                both @ ..MOST_MODULUS => Demand::Remainder(both as i64),
                _ => Demand::All,
            },
            _ => Demand::All,
        }
    }
}

pub struct Rebuilt {
    pub nodes: Vec<Node>,
    pub roots: Vec<Id>,
    pub pools: Vec<Pool>,
    pub gains: Gains,
    pub memory: Meter,
}

pub struct Rebuilder<'a> {
    pub old: &'a [Node],
    pub roots: &'a [Id],
    /// The old nodes that vary and that a root depends on, in order.
    pub cone: &'a [Id],
    /// Those of each old node, in order. A root is also its own.
    pub readers: Vec<Vec<Id>>,
    pub walker: Walker<'a>,
    demands: Vec<Demand>,
    pub builder: Builder<'a>,
    /// What stands for each old node.
    new: Vec<Option<Id>>,
    pub readings: HashMap<Id, Reading>,
    /// The groups that are all that is read of a deck, each with a node for that deck's first card.
    pub hands: HashMap<Id, Id>,
    pub pools: Vec<Pool>,
    pub gains: Gains,
    pub allowance: &'a mut isize,
}

/// None if that takes more than the allowance.
pub fn rebuilt(
    old: &[Node],
    roots: &[Id],
    lexicon: &mut Lexicon,
    allowance: &mut isize,
) -> Result<Option<Rebuilt>> {
    let (mut walker, mut readers) = (Walker::new(old), vec![Vec::new(); old.len()]);
    let mut cone = walker.find_modules(roots);
    cone.sort_unstable();
    *allowance -= old.len() as isize / 8;
    lexicon.fuel().spend(4 * old.len())?;
    for &id in &cone {
        old[id].inputs.iter().for_each(|&input| readers[input].push(id));
    }
    roots.iter().for_each(|&root| readers[root].push(root));
    let (readings, hands, pools, gains) = Default::default();
    let mut rebuilder = Rebuilder {
        old,
        roots,
        cone: &cone,
        readers,
        walker,
        demands: demands(old, roots, &cone),
        builder: Builder::new(lexicon)?,
        new: vec![None; old.len()],
        readings,
        hands,
        pools,
        gains,
        allowance,
    };
    for &id in &cone {
        *rebuilder.allowance -= 1;
        rebuilder.new[id] = rebuilder.node(id)?;
        if *rebuilder.allowance < 0 {
            return Ok(None);
        }
    }
    let roots = rebuilder.all(roots)?;
    let Rebuilder { builder, pools, gains, .. } = rebuilder;
    let (nodes, memory) = builder.finish();
    Ok(Some(Rebuilt { nodes, roots, pools, gains, memory }))
}

fn demands(old: &[Node], roots: &[Id], cone: &[Id]) -> Vec<Demand> {
    let mut demands = vec![Demand::Nothing; old.len()];
    roots.iter().for_each(|&root| demands[root] = Demand::All);
    for &id in cone.iter().rev() {
        let Node { op, inputs, .. } = &old[id];
        let is_whole = |&input: &Id| old[input].domain.kind <= Kind::Whole;
        let known = inputs.iter().find_map(|&input| old[input].known()?.as_whole());
        for (number, &input) in inputs.iter().enumerate() {
            let demand = match (*op, demands[id], known) {
                (Op::Remainder(modulus), ..) => Demand::Remainder(modulus),
                (Op::Compare(_), _, Some(whole)) => Demand::Between(whole, whole),
                (Op::Select, ..) if number == 0 => Demand::All,
                (
                    Op::Select | Op::Fold(Fold::Add | Fold::Multiply),
                    own @ Demand::Remainder(_),
                    _,
                ) if inputs.iter().all(is_whole) => own,
                _ => Demand::All,
            };
            demands[input] = demands[input].and(demand);
        }
    }
    demands
}

impl Rebuilder<'_> {
    /// The new nodes for old ones that came before.
    pub fn all(&mut self, ids: &[Id]) -> Result<Vec<Id>> {
        let new = |&id: &Id| match self.old[id].known() {
            Some(word) => self.builder.known(word),
            None => Ok(self.new[id].expect("a node is rebuilt before its readers")),
        };
        ids.iter().map(new).collect()
    }

    /// None for a node that is built as a part of its readers.
    fn node(&mut self, id: Id) -> Result<Option<Id>> {
        let Node { op, ref inputs, ref domain, time } = self.old[id];
        let new = match op {
            Op::Known(word) => self.builder.known(word)?,
            Op::Group => return self.read_group(id).map(|()| None),
            Op::Shuffled => return self.read_deck(id).map(|()| None),
            Op::Rank(rank) | Op::Card(rank) => match self.rank(inputs[0], rank) {
                Some(item) => item,
                None => return Ok(None),
            },
            Op::Tally(number) => {
                let terms = self.tally(inputs[0], number)?;
                self.chain(Fold::Add, [vec![ZERO], terms].concat(), self.demands[id])?
            }
            Op::Fold(_) if self.is_inner(id) => return Ok(None),
            Op::Fold(fold) => {
                let terms = self.all(&self.terms(id))?;
                self.chain(fold, terms, self.demands[id])?
            }
            Op::Compare(comparator) => match self.comparison_in_pool(comparator, inputs)? {
                Some(truth) => truth,
                None => {
                    let new = self.all(inputs)?;
                    self.builder.compare(comparator, new[0], new[1])?
                }
            },
            _ => {
                let new = self.all(inputs)?;
                match op {
                    Op::Select => self.builder.plain_select(new[0], new[1], new[2])?,
                    Op::Remainder(modulus) => self.builder.remainder(new[0], modulus)?,
                    Op::Draw(..) => self.builder.draw(op, &new, domain.clone(), time)?,
                    _ => self.builder.function(op, &new, domain.clone())?,
                }
            }
        };
        self.coarse(new, self.demands[id]).map(Some)
    }

    /// The input of a fold that is the same fold so far, if only it reads that. Where both are, they
    /// stay apart, as each may be a module.
    fn inner(&self, id: Id) -> Option<Id> {
        let Node { op: op @ Op::Fold(_), inputs, .. } = &self.old[id] else { return None };
        match [inputs[0], inputs[1]].map(|input| (input, self.old[input].op == *op)) {
            [(inner, true), (_, false)] | [(_, false), (inner, true)] => {
                (self.readers[inner].len() == 1).then_some(inner)
            }
            _ => None,
        }
    }

    pub fn is_inner(&self, id: Id) -> bool {
        matches!(self.readers[id][..], [reader] if self.inner(reader) == Some(id))
    }

    /// Those of a fold and of its inner ones.
    pub fn terms(&self, mut id: Id) -> Vec<Id> {
        let mut terms = Vec::new();
        while let Some(inner) = self.inner(id) {
            terms.extend(self.old[id].inputs.iter().filter(|&&input| input != inner));
            id = inner;
        }
        terms.extend(self.old[id].inputs.iter().rev());
        terms.reverse();
        terms
    }

    fn coarse(&mut self, new: Id, demand: Demand) -> Result<Id> {
        let domain = self.builder.domain(new);
        match demand {
            Demand::Remainder(modulus)
                if domain.kind == Kind::Whole
                    && domain.bounds.is_none_or(|[least, most]| least < 0 || most >= modulus) =>
            {
                self.gains.is_coarse = true;
                self.builder.remainder(new, modulus)
            }
            _ => Ok(new),
        }
    }

    fn chain(&mut self, fold: Fold, mut terms: Vec<Id>, demand: Demand) -> Result<Id> {
        *self.allowance -= terms.len() as isize;
        terms.sort_by_key(|&term| self.builder.nodes[term].time);
        let bounds =
            terms.iter().map(|&term| Some(self.builder.domain(term).bounds?.map(i128::from)));
        let bounds: Option<Vec<[i128; 2]>> = bounds.collect();
        let are_whole = terms.iter().all(|&term| self.builder.kind(term) <= Kind::Whole);
        // The least and the most that the terms to come add.
        let mut rest =
            [0, 1].map(|end| bounds.iter().flatten().skip(1).map(|own| own[end]).sum::<i128>());
        let mut so_far = terms[0];
        for (number, &term) in terms.iter().enumerate().skip(1) {
            so_far = self.builder.fold(fold, so_far, term)?;
            match (fold, demand, &bounds) {
                (Fold::Add, Demand::Between(least, most), Some(bounds)) => {
                    rest = [0, 1].map(|end| rest[end] - bounds[number][end]);
                    let window = [i128::from(least) - rest[1] - 1, i128::from(most) - rest[0] + 1];
                    let clamped = self.builder.clamp(so_far, window)?;
                    self.gains.is_coarse |= clamped != so_far && number + 1 < terms.len();
                    so_far = clamped;
                }
                (Fold::Add | Fold::Multiply, ..) if are_whole => {
                    so_far = self.coarse(so_far, demand)?
                }
                _ => {}
            }
        }
        Ok(so_far)
    }
}
