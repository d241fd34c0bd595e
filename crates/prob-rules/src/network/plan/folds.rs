//! Rebuilds a fold as one chain that keeps little.
//!
//! - It takes its terms in the order in which they are drawn, so that none waits for another.
//!   Condition: nothing else reads its partial results.
//! - Sums and products that are only read `% m` are kept `% m`. Condition: they are of whole numbers.
//! - A sum that is only compared with known numbers stops at the point from which its other terms
//!   cannot bring it back among them, and so do the items of a `max`, a `min` or a sorted list that is
//!   only compared so. Condition: all are whole numbers with bounds.

use super::rebuild::Rebuilder;
use crate::network::builder::{FALSE, TRUE};
use crate::network::domain::Kind;
use crate::network::node::{Fold, Id, Node, Op};
use foldhash::HashMap;
use num_integer::Integer;
use prob_core::Result;

const MOST_MODULUS: i128 = 1 << 60;

/// The folds of a network, each with all the terms of its *inner* ones: those that only it reads.
#[derive(Default)]
pub struct Folds {
    /// Each term with whether it is negated.
    pub terms: HashMap<Id, Vec<(Id, bool)>>,
    pub is_inner: Vec<bool>,
}

impl Folds {
    pub fn of(old: &[Node], cone: &[Id], readers: &[Vec<Id>]) -> Folds {
        let mut folds = Folds { terms: HashMap::default(), is_inner: vec![false; old.len()] };
        for &id in cone.iter().rev() {
            if let (Op::Fold(fold), false) = (old[id].op, folds.is_inner[id]) {
                let terms = folds.gather(fold, id, old, readers);
                folds.terms.insert(id, terms);
            }
        }
        folds
    }

    fn gather(&mut self, fold: Fold, id: Id, old: &[Node], readers: &[Vec<Id>]) -> Vec<(Id, bool)> {
        let is_logic = matches!(fold, Fold::And | Fold::Or);
        let (mut terms, mut waiting) = (Vec::new(), vec![(id, false)]);
        while let Some((inner, is_negated)) = waiting.pop() {
            let inputs = &old[inner].inputs;
            // Two sums of sums stay apart, as each may be a module.
            let stay_apart =
                !is_logic && inputs.iter().all(|&input| old[input].op == Op::Fold(fold));
            for &input in inputs.iter().rev() {
                let (mut term, mut is_negated, mut is_own) =
                    (input, is_negated, readers[input].len() == 1);
                if let (Op::Select, &[opposite, FALSE, TRUE], true) =
                    (old[term].op, &*old[term].inputs, is_logic)
                {
                    self.is_inner[term] = is_own;
                    (term, is_negated, is_own) =
                        (opposite, !is_negated, is_own && readers[opposite].len() == 1);
                }
                // Under a `not`, `and` and `or` change places.
                let same = match (fold, is_negated) {
                    (Fold::And, true) => Fold::Or,
                    (Fold::Or, true) => Fold::And,
                    _ => fold,
                };
                if is_own && !stay_apart && old[term].op == Op::Fold(same) {
                    self.is_inner[term] = true;
                    waiting.push((term, is_negated));
                } else {
                    terms.push((term, is_negated));
                }
            }
        }
        terms.reverse();
        terms
    }
}

/// How much of a node's value its readers can tell.
#[derive(Clone, Copy, PartialEq)]
pub enum Demand {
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

pub fn demands(old: &[Node], roots: &[Id], cone: &[Id]) -> Vec<Demand> {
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
                // These keep the order of their inputs.
                (
                    Op::Select | Op::Group | Op::Rank(_) | Op::Fold(Fold::Least | Fold::Greatest),
                    own @ Demand::Between(..),
                    _,
                ) => own,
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
    pub fn coarse(&mut self, new: Id, demand: Demand) -> Result<Id> {
        let domain = self.builder.domain(new);
        match demand {
            Demand::Remainder(modulus)
                if domain.kind == Kind::Whole
                    && domain.bounds.is_none_or(|[least, most]| least < 0 || most >= modulus) =>
            {
                self.gains.is_coarse = true;
                self.builder.remainder(new, modulus)
            }
            Demand::Between(least, most) if domain.kind == Kind::Whole => {
                self.builder.clamp(new, [i128::from(least) - 1, i128::from(most) + 1])
            }
            _ => Ok(new),
        }
    }

    pub fn chain(&mut self, fold: Fold, mut terms: Vec<Id>, demand: Demand) -> Result<Id> {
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
                (Fold::Add | Fold::Multiply, Demand::Remainder(_), _) if are_whole => {
                    so_far = self.coarse(so_far, demand)?
                }
                _ => {}
            }
        }
        Ok(so_far)
    }
}
