//! Tells whether the order of a group's ranks, or of a deck's cards, can matter to any root.
//!
//! Swapping two of them and turning all by one make up every order. So it is enough that those two leave
//! each root's formula as it is, but for the order of a fold's terms, of a group, and of the sides of `==`.

use super::rebuild::Rebuilder;
use crate::network::node::{Id, Op};
use crate::value::Comparator;
use foldhash::HashMap;
use itertools::Itertools;

/// One search may take a share of the allowance, as a network can have many groups.
const SHARES: isize = 20;

/// The number of a formula, or else a node that stands for itself.
type Part = Result<usize, Id>;

impl Rebuilder<'_> {
    /// Of these two or more ranks, which are all that are read.
    pub fn is_symmetric(&mut self, group: Id, ranks: &[usize]) -> bool {
        let later = &self.cone[self.cone.partition_point(|&id| id <= group)..];
        let cost = 3 * later.len() as isize;
        if cost > (*self.allowance / SHARES).max(1000) {
            return false;
        }
        *self.allowance -= cost;
        let mut orders = [ranks.to_vec(), ranks.to_vec(), ranks.to_vec()];
        orders[1].swap(0, 1);
        orders[2].rotate_left(1);
        let mut formulas = HashMap::default();
        let roots = |order: Vec<usize>| {
            self.formulas_of_roots(
                group,
                later,
                &ranks.iter().copied().zip(order).collect(),
                &mut formulas,
            )
        };
        orders.map(roots).iter().all_equal()
    }

    fn formulas_of_roots(
        &self,
        group: Id,
        later: &[Id],
        order: &HashMap<usize, usize>,
        formulas: &mut HashMap<(Op, Vec<Part>), usize>,
    ) -> Vec<Part> {
        let mut numbers = HashMap::<Id, usize>::default();
        let part = |numbers: &HashMap<Id, usize>, id: &Id| numbers.get(id).copied().ok_or(*id);
        for &id in later.iter().filter(|&&id| !self.is_inner(id)) {
            let (mut op, mut inputs) = (self.old[id].op, self.old[id].inputs.to_vec());
            match op {
                Op::Rank(rank) | Op::Card(rank) if inputs[0] == group => {
                    op = Op::Rank(order[&rank])
                }
                Op::Fold(_) => inputs = self.terms(id),
                _ => {}
            }
            let mut parts = inputs.iter().map(|input| part(&numbers, input)).collect_vec();
            match op {
                Op::Fold(_) | Op::Group | Op::Compare(Comparator::Equal | Comparator::Unequal) => {
                    parts.sort_unstable()
                }
                Op::Draw(..) | Op::Shuffled => parts.push(Err(id)),
                _ => {}
            }
            let next = formulas.len();
            numbers.insert(id, *formulas.entry((op, parts)).or_insert(next));
        }
        self.roots.iter().map(|root| part(&numbers, root)).collect()
    }
}
