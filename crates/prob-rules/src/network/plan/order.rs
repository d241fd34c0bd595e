//! Puts the draws of one module in order.
//!
//! A pass makes the draws one at a time, works out each function as soon as its inputs are there, and
//! keeps a value only until its last reader. No choice comes between the draws, so any order is right,
//! but one can have far more states than another. Three are estimated, and the least is taken.

use super::modules::Walker;
use crate::network::builder::TRUE;
use crate::network::node::{Id, Node, Op};
use foldhash::HashMap;
use itertools::Itertools;

/// Packing a state, looking it up and adding to its weight, as so many steps of the machine.
const MOVE_STEPS: f64 = 7.0;
/// Past this an estimate only says that it is hopeless.
const MOST_STATES: f64 = 1e100;

pub struct Pass {
    pub root: Id,
    pub steps: Vec<Step>,
    /// The most rows of its table, and the most steps of the machine that it takes.
    pub rows: f64,
    pub cost: f64,
}

#[derive(Default)]
pub struct Step {
    /// A pass with nothing to draw has a known value here.
    pub draw: Id,
    /// Whether it draws from the table of an earlier pass.
    pub is_table: bool,
    /// The functions that can be worked out after it.
    pub then: Vec<Id>,
    /// What joins the state with it, and what leaves it.
    pub kept: Vec<Id>,
    pub forgotten: Vec<Id>,
}

impl Step {
    /// Of one move, from a state of so many values.
    pub fn cost(&self, held: usize) -> f64 {
        MOVE_STEPS + self.then.len() as f64 + held as f64 / 2.0
    }
}

/// Whether it is a chance whose outcomes are known, which needs no pass to be a table.
pub fn is_die(nodes: &[Node], id: Id) -> bool {
    let Node { op, inputs, .. } = &nodes[id];
    matches!(op, Op::Draw(..)) && inputs.iter().all(|&input| nodes[input].known().is_some())
}

/// A node of a module, with its inputs as places among the module's nodes.
struct Member {
    id: Id,
    inputs: Vec<usize>,
    is_draw: bool,
    is_table: bool,
    values: f64,
}

impl Pass {
    /// `rows` has those of the modules under this one.
    pub fn of(root: Id, nodes: &[Node], rows: &[Option<f64>], walker: &mut Walker) -> Pass {
        let ids = walker.walk(&[root], false);
        let places: HashMap<Id, usize> = ids.iter().copied().zip(0..).collect();
        let member = |&id: &Id| {
            let table = rows[id].filter(|_| walker.is_module(id));
            let inputs = nodes[id].inputs.iter().filter(|_| table.is_none());
            Member {
                id,
                inputs: inputs.filter_map(|input| places.get(input).copied()).collect(),
                is_draw: table.is_some() || nodes[id].op.is_draw(),
                is_table: table.is_some(),
                values: nodes[id].domain.count.min(table.unwrap_or(MOST_STATES)),
            }
        };
        let members = ids.iter().map(member).collect_vec();
        let on_demand = (0..members.len()).filter(|&at| members[at].is_draw).collect_vec();
        if on_demand.is_empty() {
            let then = ids.into_iter().filter(|&id| nodes[id].known().is_none()).collect();
            let step = Step { draw: TRUE, then, kept: vec![root], ..Step::default() };
            return Pass { root, steps: vec![step], rows: 1.0, cost: 0.0 };
        }
        let sorted_by = |key: fn(&Node) -> [usize; 2]| {
            let mut keys = Vec::new();
            for Member { id, inputs, .. } in &members {
                keys.push(inputs.iter().map(|&at| keys[at]).fold(key(&nodes[*id]), Ord::max));
            }
            on_demand.iter().copied().sorted_by_key(|&at| keys[at]).collect_vec()
        };
        let as_written = sorted_by(|node| [node.time.written, node.time.round]);
        let in_step = sorted_by(|node| [node.time.round, node.time.written]);
        let orders = [&as_written, &on_demand, &in_step].into_iter().unique();
        let passes = orders.map(|draws| Pass::in_order(draws, &members, nodes));
        passes.min_by(|a, b| a.cost.total_cmp(&b.cost)).expect("there are three")
    }

    /// The last member is the root.
    fn in_order(draws: &[usize], members: &[Member], nodes: &[Node]) -> Pass {
        let mut steps = Vec::from_iter(draws.iter().map(|_| Step::default()));
        let (mut made, mut last_read) = (vec![0; members.len()], vec![0; members.len()]);
        draws.iter().enumerate().for_each(|(step, &at)| made[at] = step);
        for (at, Member { id, inputs, is_draw, is_table, .. }) in members.iter().enumerate() {
            if *is_draw {
                (steps[made[at]].draw, steps[made[at]].is_table) = (*id, *is_table);
            } else {
                made[at] = inputs.iter().map(|&input| made[input]).max().unwrap_or(0);
                steps[made[at]].then.push(*id);
            }
            inputs.iter().for_each(|&input| last_read[input] = last_read[input].max(made[at]));
        }
        last_read[members.len() - 1] = steps.len();
        // What each step does to the logarithm of how many values the state can have.
        let mut growth = vec![0.0; steps.len() + 1];
        for (at, member) in members.iter().enumerate().filter(|&(at, _)| last_read[at] > made[at]) {
            steps[made[at]].kept.push(member.id);
            steps
                .get_mut(last_read[at])
                .into_iter()
                .for_each(|step| step.forgotten.push(member.id));
            growth[made[at]] += member.values.ln();
            growth[last_read[at]] -= member.values.ln();
        }
        let (mut states, mut bound, mut held, mut cost) = (1.0, 0.0, 0, 0.0);
        for ((step, growth), &at) in steps.iter().zip(growth).zip(draws) {
            (bound, held) = (bound + growth, held + step.kept.len() - step.forgotten.len());
            let op = Some(nodes[step.draw].op).filter(|_| !step.is_table);
            let outcomes = match op {
                Some(Op::Draw(.., most)) => most as f64,
                _ => members[at].values,
            };
            let next = f64::exp(bound).min(states * outcomes).min(MOST_STATES);
            let moves = match op {
                // Most of its states only go on with their run.
                Some(Op::Next(_)) => states + outcomes.max(2.0 * next),
                _ => states * outcomes,
            };
            (states, cost) = (next, cost + moves * step.cost(held));
        }
        Pass { root: members[members.len() - 1].id, steps, rows: states, cost }
    }

    /// How many nodes it has.
    pub fn size(&self) -> usize {
        self.steps.iter().map(|step| 1 + step.then.len()).sum()
    }
}
