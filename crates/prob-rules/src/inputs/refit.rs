//! Makes valid offsets for a topic out of those that an earlier input had for it. They stay as they are
//! if they are still valid, and otherwise keep as much of their shape as they can.

use super::graphs::{all_pairs, ordered, Components, Edge, Graph};
use super::writing::{Steps, Topic};
use crate::text::syntax::GraphKind;
use foldhash::HashSet;
use itertools::Itertools;

/// An edge with its weights' offsets.
type Row<'a> = (Edge, &'a [u64]);

/// Hears that there were so many items, vertices or edges, and that so many are wanted.
pub type Observe<'a> = dyn FnMut(usize, usize) + 'a;

/// `items` without so many from `start` on, or without the last ones if that is too late.
pub fn cut<T: Clone>(items: &[T], start: usize, count: usize) -> Vec<T> {
    let start = start.min(items.len() - count);
    [&items[..start], &items[start + count..]].concat()
}

/// What is now smaller loses its items or vertices from `start` on, and what is missing is lowest.
pub fn refit(topic: Topic, had: &[u64], start: usize, observe: &mut Observe) -> Vec<u64> {
    let mut resized = |length: usize, greatest: u64| {
        observe(had.len(), length);
        let mut offsets = cut(had, start, had.len().saturating_sub(length));
        offsets.resize(length, 0);
        offsets.into_iter().map(|offset| offset.min(greatest)).collect_vec()
    };
    match topic {
        Topic::CaseCount(steps) | Topic::Number(steps) => resized(1, steps.greatest),
        Topic::Numbers(length, steps) => resized(length, steps.greatest),
        Topic::Letters(length, letters) => resized(length, letters as u64 - 1),
        Topic::Permutation(length) => ranks(&resized(length, u64::MAX)),
        Topic::Edges(graph, weights) => {
            let rows = had.chunks_exact(2 + weights.len());
            let rows =
                rows.map(|row| ([row[0] as usize, row[1] as usize], &row[2..])).collect_vec();
            let vertices = rows.iter().map(|([u, v], _)| u.max(v) + 1).max().unwrap_or(0);
            observe(vertices, graph.vertices);
            let rows = contracted(rows, vertices, graph.vertices, start);
            let offsets = |(edge, had): Row| {
                let weight = |(column, steps): (usize, &Steps)| {
                    had.get(column).map_or(0, |&offset| offset.min(steps.greatest))
                };
                let ends = edge.into_iter().map(|end| end as u64);
                ends.chain(weights.iter().enumerate().map(weight)).collect_vec()
            };
            repaired(rows, graph, start, observe).into_iter().flat_map(offsets).collect()
        }
    }
}

/// The permutation whose items are in the same order. Of equal ones, the first is the lowest.
fn ranks(items: &[u64]) -> Vec<u64> {
    let mut ranks = vec![0; items.len()];
    for (rank, at) in (0..items.len()).sorted_by_key(|&at| items[at]).enumerate() {
        ranks[at] = rank as u64;
    }
    ranks
}

/// Each vertex that must go merges into a neighbour, so a leaf drops off and a path gets shorter.
fn contracted(rows: Vec<Row>, had: usize, vertices: usize, start: usize) -> Vec<Row> {
    let start = start.min(vertices);
    let (gone, mut merged) = (start..start + had.saturating_sub(vertices), Components::new(had));
    for (edge, _) in &rows {
        let [u, v] = edge.map(|end| merged.root(end));
        if gone.contains(&v) {
            merged.join([u, v]);
        } else if gone.contains(&u) {
            merged.join([v, u]);
        }
    }
    let mut name = |end: usize| match merged.root(end) {
        root if root < gone.start => Some(root),
        root => (root >= gone.end).then(|| root - gone.len()),
    };
    rows.into_iter().filter_map(|([u, v], weights)| Some(([name(u)?, name(v)?], weights))).collect()
}

/// Simple, connected if it can be, and with the right number of edges.
fn repaired<'a>(
    rows: Vec<Row<'a>>,
    graph: Graph,
    start: usize,
    observe: &mut Observe,
) -> Vec<Row<'a>> {
    let (mut seen, mut components) = (HashSet::default(), Components::new(graph.vertices));
    let to_the_first = (1..graph.vertices).map(|vertex| ([0, vertex], &[][..]));
    let (old, mut kept, mut spare) = (rows.len(), Vec::new(), Vec::new());
    for (number, (edge, weights)) in rows.into_iter().chain(to_the_first).enumerate() {
        let is_needed = graph.can_be_connected() && components.join(edge);
        if (is_needed || number < old) && edge[0] != edge[1] && seen.insert(ordered(edge)) {
            spare.extend((!is_needed).then_some(kept.len()));
            kept.push(Some((
                if graph.kind == GraphKind::Dag { ordered(edge) } else { edge },
                weights,
            )));
        }
    }
    let surplus = kept.len().saturating_sub(graph.edges);
    observe(spare.len(), spare.len() - surplus);
    for &number in &spare[start.min(spare.len() - surplus)..][..surplus] {
        kept[number] = None;
    }
    let new = all_pairs(graph.vertices).filter(|edge| !seen.contains(edge));
    kept.into_iter().flatten().chain(new.map(|edge| (edge, &[][..]))).take(graph.edges).collect()
}
