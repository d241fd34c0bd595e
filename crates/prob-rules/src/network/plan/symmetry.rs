//! Tells whether the order of some nodes can matter to any root.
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

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Part {
    /// A node that stands for itself.
    Node(Id),
    Formula(usize),
}

/// Each with its parts, and whether those are negated.
type Formulas = HashMap<(Op, Vec<(Part, bool)>), usize>;

impl Rebuilder<'_> {
    /// Of two or more nodes, none of which reads another.
    pub fn is_symmetric(&mut self, items: &[Id]) -> bool {
        let first = items.iter().min();
        let later = &self.cone[self.cone.partition_point(|id| Some(id) < first)..];
        let cost = 3 * later.len() as isize;
        if cost > (*self.allowance / SHARES).max(1000) {
            return false;
        }
        *self.allowance -= cost;
        let mut orders = [items.to_vec(), items.to_vec(), items.to_vec()];
        orders[1].swap(0, 1);
        orders[2].rotate_left(1);
        let mut formulas = Formulas::default();
        let roots = |order: Vec<Id>| {
            let parts = items.iter().copied().zip(order.into_iter().map(Part::Node)).collect();
            self.formulas_of_roots(later, parts, &mut formulas)
        };
        orders.map(roots).iter().all_equal()
    }

    fn formulas_of_roots(
        &self,
        later: &[Id],
        mut parts: HashMap<Id, Part>,
        formulas: &mut Formulas,
    ) -> Vec<Part> {
        let part = |parts: &HashMap<Id, Part>, id: Id| *parts.get(&id).unwrap_or(&Part::Node(id));
        for &id in later {
            if self.folds.is_inner[id] || parts.contains_key(&id) {
                continue;
            }
            let (op, inputs) =
                (self.old[id].op, self.old[id].inputs.iter().map(|&input| (input, false)));
            let inputs = self.folds.terms.get(&id).cloned().unwrap_or_else(|| inputs.collect());
            let mut own =
                inputs.into_iter().map(|(input, not)| (part(&parts, input), not)).collect_vec();
            match op {
                Op::Fold(_) | Op::Group | Op::Compare(Comparator::Equal | Comparator::Unequal) => {
                    own.sort_unstable()
                }
                Op::Draw(..) | Op::Shuffled => own.push((Part::Node(id), false)),
                _ => {}
            }
            let next = formulas.len();
            parts.insert(id, Part::Formula(*formulas.entry((op, own)).or_insert(next)));
        }
        self.roots.iter().map(|&root| part(&parts, root)).collect()
    }
}
