//! Rebuilds a network so that summing it keeps less.
//!
//! What no root depends on is left out. Folds become the chains of `folds.rs`, and groups and decks give
//! way to the draws that `pools.rs` and `decks.rs` choose.

use super::folds::{demands, Demand, Folds};
use super::modules::Walker;
use super::pools::{Item, Pool, Tallies};
use super::Gains;
use crate::network::builder::{Builder, ZERO};
use crate::network::lexicon::Lexicon;
use crate::network::node::{Fold, Id, Node, Op};
use foldhash::HashMap;
use prob_core::budget::Meter;
use prob_core::Result;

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
    pub folds: Folds,
    demands: Vec<Demand>,
    pub builder: Builder<'a>,
    /// What stands for each old node.
    new: Vec<Option<Id>>,
    /// Of each rank, card or die that is drawn with others.
    pub items: HashMap<Id, Item>,
    pub tallies: HashMap<Id, Tallies>,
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
    let (items, tallies, hands, pools, gains) = Default::default();
    let mut rebuilder = Rebuilder {
        old,
        roots,
        cone: &cone,
        folds: Folds::of(old, &cone, &readers),
        readers,
        walker,
        demands: demands(old, roots, &cone),
        builder: Builder::new(lexicon)?,
        new: vec![None; old.len()],
        items,
        tallies,
        hands,
        pools,
        gains,
        allowance,
    };
    rebuilder.sort_the_compared()?;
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
            _ if self.folds.is_inner[id] => return Ok(None),
            Op::Known(word) => self.builder.known(word)?,
            Op::Group => return self.read_group(id).map(|()| None),
            Op::Shuffled => return self.read_deck(id).map(|()| None),
            _ if self.items.contains_key(&id) => self.items[&id].node,
            // It is dealt only as a part of a group.
            Op::Card(_) => return Ok(None),
            Op::Tally(number) => {
                let terms = self.tally(inputs[0], number)?;
                self.chain(Fold::Add, [vec![ZERO], terms].concat(), self.demands[id])?
            }
            Op::Fold(fold) => {
                let mut terms = Vec::new();
                for (term, is_negated) in self.folds.terms[&id].clone() {
                    let term = self.all(&[term])?[0];
                    terms.push(if is_negated { self.builder.not(term)? } else { term });
                }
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
}
