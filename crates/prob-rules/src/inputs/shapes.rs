//! Random graphs, permutations and words. An even draw almost never gives a path, a star or a constant
//! word, so a `style` first picks the shape, and `random` then fills it in.

use super::graphs::{all_pairs, ordered, Edge, Graph};
use super::spreads::below;
use crate::text::syntax::GraphKind;
use fastrand::Rng;
use foldhash::HashSet;
use itertools::Itertools;

/// As `Rng::shuffle`, but the same on every platform.
fn shuffle<T>(items: &mut [T], random: &mut Rng) {
    for last in 1..items.len() {
        items.swap(last, below(last + 1, random));
    }
}

/// Each edge is a parent and its child, which is the later vertex.
fn tree(vertices: usize, style: &mut Rng, random: &mut Rng) -> Vec<Edge> {
    let (shape, spine) = (style.u64(..9), 1 + below(vertices, random));
    let mut parent = |child: usize| match shape {
        // A path, a star and a binary tree.
        0 => child - 1,
        1 => 0,
        2 => (child - 1) / 2,
        // A caterpillar and a broom.
        3 | 4 if child < spine => child - 1,
        3 => below(spine, random),
        4 => spine - 1,
        // A deep random tree, and a shallow one.
        5 => child - 1 - below(child.min(3), random),
        _ => below(child, random),
    };
    (1..vertices).map(|child| [parent(child), child]).collect()
}

/// A tree, or a part of one, and then as many other edges as it takes.
fn unlabelled(graph: Graph, style: &mut Rng, random: &mut Rng) -> Vec<Edge> {
    let (n, mut edges) = (graph.vertices, tree(graph.vertices, style, random));
    if !graph.can_be_connected() {
        if style.bool() {
            shuffle(&mut edges, random);
        }
        edges.truncate(graph.edges);
    }
    let mut seen = HashSet::from_iter(edges.iter().copied());
    let is_dense = graph.edges as u64 * 4 >= n as u64 * (n as u64 - 1);
    let others: Box<dyn Iterator<Item = Edge>> = match style.u64(..5) {
        // A clique with tails, a band, and any edges at all.
        0 => Box::new(all_pairs(n)),
        1 => Box::new((1..n).flat_map(|gap| (gap..n).map(move |v| [v - gap, v]))),
        _ if is_dense => {
            let mut pairs = all_pairs(n).collect_vec();
            shuffle(&mut pairs, random);
            Box::new(pairs.into_iter())
        }
        _ => Box::new(std::iter::repeat_with(|| ordered([below(n, random), below(n, random)]))),
    };
    let missing = graph.edges - edges.len();
    edges.extend(others.filter(|&[u, v]| u != v && seen.insert([u, v])).take(missing));
    edges
}

/// With the vertices renamed or not, and the edges in any order and direction.
pub fn edges(graph: Graph, style: &mut Rng, random: &mut Rng) -> Vec<Edge> {
    let (mut edges, mut names) =
        (unlabelled(graph, style, random), (0..graph.vertices).collect_vec());
    match style.u64(..6) {
        0 | 1 => {}
        2 => names.reverse(),
        // Vertex 1 is often the root.
        3 => shuffle(&mut names[1..], random),
        _ => shuffle(&mut names, random),
    }
    let direction = style.u64(..6);
    for edge in &mut edges {
        let [u, v] = edge.map(|end| names[end]);
        *edge = match direction {
            _ if graph.kind == GraphKind::Dag => ordered([u, v]),
            0 => ordered([u, v]),
            1 => [u, v],
            2 => [v, u],
            _ if random.bool() => [u, v],
            _ => [v, u],
        };
    }
    match style.u64(..6) {
        0 => {}
        1 => edges.reverse(),
        2 => edges.sort_unstable(),
        _ => shuffle(&mut edges, random),
    }
    edges
}

/// Of the numbers from 0.
pub fn permutation(length: usize, style: &mut Rng, random: &mut Rng) -> Vec<u64> {
    let mut items = (0..length as u64).collect_vec();
    match style.u64(..9) {
        _ if length < 2 => {}
        0 => {}
        1 => items.reverse(),
        2 => items.rotate_left(below(length, random)),
        3 => items.swap(below(length, random), below(length, random)),
        // Sattolo's shuffle gives one long cycle.
        4 => (1..length).for_each(|last| items.swap(last, below(last, random))),
        _ => shuffle(&mut items, random),
    }
    items
}

/// Of so many `letters`, as their places in the alphabet. The rows of a grid share their style.
pub fn word(length: usize, letters: usize, style: &mut Rng, random: &mut Rng) -> Vec<u64> {
    let mut palette = (0..letters as u64).collect_vec();
    shuffle(&mut palette, style);
    let (shape, rarity) = (style.u64(..10), 2 << style.u64(..8));
    if style.u64(..4) == 0 {
        palette.truncate(2);
    }
    let any = |random: &mut Rng| palette[below(palette.len(), random)];
    let mut word: Vec<u64> = (0..length).map(|_| any(random)).collect();
    let period = 2 + below(3, style);
    for at in 0..length {
        word[at] = match shape {
            // Constant, and then with a few other letters.
            0 => palette[0],
            1 | 2 if random.u64(..rarity) > 0 => palette[0],
            // Long runs, a repeated piece, and a palindrome.
            3 if at > 0 && random.u64(..rarity) > 0 => word[at - 1],
            4 => word[at % period],
            5 => word[at.min(length - 1 - at)],
            _ => word[at],
        };
    }
    word
}
