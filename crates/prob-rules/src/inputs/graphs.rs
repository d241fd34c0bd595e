//! What reading, making up and shrinking a graph share. Here vertices count from 0.

use crate::text::syntax::GraphKind;
use prob_core::{Error, Result};
use std::ops::RangeInclusive;

pub type Edge = [usize; 2];

/// A kind of simple graph, with sizes that it can have.
#[derive(Clone, Copy)]
pub struct Graph {
    pub kind: GraphKind,
    pub vertices: usize,
    pub edges: usize,
}

impl Graph {
    pub fn new(kind: GraphKind, vertices: usize, edges: usize) -> Result<Graph> {
        let name = match kind {
            GraphKind::Tree => "a tree",
            GraphKind::Connected => "a simple connected graph",
            GraphKind::Dag => "a dag",
        };
        let counts = edge_counts(kind, vertices);
        if vertices == 0 {
            return Err(Error::invalid(format!("{name} has at least one vertex, not 0")));
        }
        if !counts.contains(&(edges as i128)) {
            let (least, most) = counts.into_inner();
            return Err(Error::invalid(format!(
                "{name} with n = {vertices} has from {least} to {most} edges, not {edges}"
            )));
        }
        Ok(Graph { kind, vertices, edges })
    }

    /// Whether it has enough edges to be connected. A dag need not be, but one that is made up then
    /// is, so that it also suits a problem that promises so.
    pub fn can_be_connected(self) -> bool {
        self.edges + 1 >= self.vertices
    }
}

/// How many edges a graph with so many vertices can have.
pub fn edge_counts(kind: GraphKind, vertices: usize) -> RangeInclusive<i128> {
    let n = vertices as i128;
    match kind {
        GraphKind::Tree => n - 1..=n - 1,
        GraphKind::Connected => n - 1..=n * (n - 1) / 2,
        GraphKind::Dag => 0..=n * (n - 1) / 2,
    }
}

/// With its lower end first.
pub fn ordered([u, v]: Edge) -> Edge {
    [u.min(v), u.max(v)]
}

/// Every possible edge, those among the first vertices first.
pub fn all_pairs(vertices: usize) -> impl Iterator<Item = Edge> {
    (1..vertices).flat_map(|v| (0..v).map(move |u| [u, v]))
}

/// Union-find: each vertex points towards the root of its component.
pub struct Components(Vec<usize>);

impl Components {
    pub fn new(vertices: usize) -> Components {
        Components((0..vertices).collect())
    }

    pub fn root(&mut self, mut vertex: usize) -> usize {
        while self.0[vertex] != vertex {
            self.0[vertex] = self.0[self.0[vertex]];
            vertex = self.0[vertex];
        }
        vertex
    }

    /// Whether they were apart. The root of the first end stays a root.
    pub fn join(&mut self, edge: Edge) -> bool {
        let [kept, merged] = edge.map(|end| self.root(end));
        self.0[merged] = kept;
        kept != merged
    }
}
