//! An order of elimination that fills in few moves, found before any arithmetic is done.
//!
//! Moves are taken to go both ways. Eliminating a state, the *pivot*, links all its neighbours with
//! each other: the new links are *fill*. Those neighbours are kept as one list, a *clique*, and not as
//! their links. States with the same neighbours are merged into one vertex, whose *weight* is their
//! number. The next pivot is the one that seems to add the least fill for its weight: the approximate
//! minimum degree method, scored by mean fill.
//!
//! Invariant: two open vertices are linked just if one lists the other or both list one clique. So no
//! open vertex's list ever grows, however much fill there is.

use super::numbering::check_count;
use super::sparse::{Graph, FEW};
use super::NONE;
use crate::budget::{Cost, Meter};
use crate::{Number, Result};
use std::ops::Range;

/// Looking at one neighbour, or at one entry of its list.
const ENTRY_NANOSECONDS: f64 = 40.0;
/// A score is the root of the fill for each state, in so many steps to the unit.
const SCORE_STEPS: f64 = 4.0;
const VERTEX_BYTES: usize = 100;
/// A group joins the next one if that pads their matrix with at most so many zeros a side.
const CHEAP_PADDING: f64 = 16.0;
/// From this border on, it also joins if the zeros cost no more products than handing the border
/// on would, at so many an entry.
const LARGE_BORDER: u32 = 400;
const PRODUCTS_PER_ENTRY: f64 = 30.0;

/// States that are eliminated together, in one matrix.
#[derive(Clone, Default)]
pub(super) struct Group {
    pub(super) pivots: Vec<u32>,
    /// The number of later states that they are linked with.
    pub(super) border: usize,
    /// How many earlier groups hand their borders on to this one. They are the latest that wait.
    pub(super) children: usize,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Role {
    /// It is still to be eliminated.
    #[default]
    Open,
    /// It has so many neighbours that it is left to the last group, and its list is not kept up.
    Hub,
    /// It was eliminated, and stands for the clique of its neighbours.
    Clique,
    /// Its clique lies within its parent's.
    Absorbed,
    /// It is eliminated together with its parent.
    Merged,
}

#[derive(Clone, Copy, Default)]
struct Vertex {
    role: Role,
    /// Where its list starts and ends: its neighbours in ascending order, then its cliques from the
    /// oldest. A clique's list is its members.
    first: u32,
    end: u32,
    /// How many states it stands for.
    weight: u32,
    /// The weight of a clique's members, or a bound on that of a state's neighbours.
    degree: u32,
    /// The weight that a clique has outside the newest one, or a state's place in the queue.
    score: u32,
    parent: u32,
    /// The last pivot that met it, plus 1.
    met: u32,
}

impl Vertex {
    #[inline]
    fn list(&self) -> Range<usize> {
        self.first as usize..self.end as usize
    }
}

#[derive(Default)]
struct Ordering {
    /// The last one stands for the last group.
    vertices: Vec<Vertex>,
    /// A state's list never grows, and a new clique's is added at the end.
    lists: Vec<u32>,
    /// The open vertices by score, among stale entries.
    queue: Vec<Vec<u32>>,
    lowest: usize,
    /// The vertices that are no longer open, each before its parent.
    retired: Vec<u32>,
}

/// The states that are left in `graph`, in groups, each after those that it takes over from. It
/// gives up once a matrix of `T` is sure to be past the budget.
pub(super) fn plan<T: Number>(graph: &mut Graph<T>) -> Result<Vec<Group>> {
    let (size, mut meter) = (graph.nodes.len(), Meter::start());
    let left = (0..size as u32).filter(|&state| graph.nodes[state as usize].is_left);
    let mut left: Vec<u32> = left.collect();
    if left.len() <= FEW || graph.is_dense() {
        return Ok(vec![Group { pivots: left, ..Group::default() }]);
    }
    meter.charge(Cost::memory((size * VERTEX_BYTES + 8 * graph.links.len()) as f64))?;
    let neighbours = Neighbours::in_graph(graph);
    // Ties go by number. Numbered in waves from a far corner, a grid is cut up as regularly as by
    // nested dissection.
    let waves = neighbours.breadth_first(&left, |_| {});
    left.insert(0, waves[waves.len() - 1]);
    let (count, hub_degree) = (waves.len() as u32, 5 * (waves.len() as f64).sqrt() as usize);
    let mut order = Ordering::default();
    order.vertices.reserve(waves.len() + 1);
    let left = neighbours.breadth_first(&left, |list| {
        let (number, degree) = (order.vertices.len() as u32, list.len() as u32);
        order.vertices.push(Vertex { weight: 1, degree, parent: count, ..Vertex::default() });
        if list.len() > hub_degree {
            order.at(number).role = Role::Hub;
        } else {
            list.sort_unstable();
            order.enqueue(number, 0);
            order.give_list(number, list);
        }
    });
    order.vertices.push(Vertex { parent: count, ..Vertex::default() });
    drop((neighbours, waves));
    let mut list = Vec::new();
    let mut weight_left = left.len() as f64;
    while let Some(bucket) = order.queue.get_mut(order.lowest) {
        let Some(pivot) = bucket.pop() else {
            order.lowest += 1;
            continue;
        };
        if order.at(pivot).role == Role::Open && order.at(pivot).score as usize == order.lowest {
            let nanoseconds = order.eliminate(pivot, &mut list) as f64 * ENTRY_NANOSECONDS;
            meter.owe(Cost { nanoseconds, bytes: 4.0 * list.len() as f64 })?;
            order.give_list(pivot, &mut list);
            check_count(order.lists.len() / 2)?;
            weight_left -= f64::from(order.at(pivot).weight);
            let clique = f64::from(order.at(pivot).degree);
            #[cfg(feature = "foresight")]
            order.least_cost::<T>(clique, weight_left).afford()?;
            if clique > LARGE_BORDER.into() && 2.0 * clique > weight_left {
                break;
            }
        }
    }
    let vertices = &order.vertices;
    let is_last = |&vertex: &u32| matches!(vertices[vertex as usize].role, Role::Open | Role::Hub);
    order.retired.extend((0..left.len() as u32).filter(is_last));
    Ok(order.groups(&left))
}

/// The states that each one is linked with, either way.
struct Neighbours {
    /// Where each state's list starts, and where the last one ends.
    starts: Vec<usize>,
    lists: Vec<u32>,
}

impl Neighbours {
    fn in_graph<T: Number>(graph: &mut Graph<T>) -> Self {
        let (mut starts, mut lists) = (vec![0], Vec::with_capacity(graph.links.len()));
        let mut last_listed_by = vec![usize::MAX; graph.nodes.len()];
        for state in 0..graph.nodes.len() {
            if graph.nodes[state].is_left {
                graph.gather(state);
                for &link in graph.around.iter().flatten() {
                    let [from, to] = graph.links[link as usize].ends;
                    let other = from ^ to ^ state as u32;
                    if std::mem::replace(&mut last_listed_by[other as usize], state) != state {
                        lists.push(other);
                    }
                }
            }
            starts.push(lists.len());
        }
        Neighbours { starts, lists }
    }

    /// The states in the order that a search from each of `roots` meets them. `visit` is given each
    /// one's neighbours in turn, by their places in that order.
    fn breadth_first(&self, roots: &[u32], mut visit: impl FnMut(&mut Vec<u32>)) -> Vec<u32> {
        let (mut met, mut places) =
            (Vec::with_capacity(roots.len()), vec![NONE; self.starts.len()]);
        let (mut roots, mut next, mut list) = (roots.chunks(1), 0, Vec::new());
        loop {
            let own = met.get(next).map(|&state: &u32| {
                &self.lists[self.starts[state as usize]..self.starts[state as usize + 1]]
            });
            let Some(states) = own.or_else(|| roots.next()) else { return met };
            list.clear();
            for &state in states {
                if places[state as usize] == NONE {
                    places[state as usize] = met.len() as u32;
                    met.push(state);
                }
                list.push(places[state as usize]);
            }
            if own.is_some() {
                next += 1;
                visit(&mut list);
            }
        }
    }
}

impl Ordering {
    #[inline]
    fn at(&mut self, vertex: u32) -> &mut Vertex {
        &mut self.vertices[vertex as usize]
    }

    fn give_list(&mut self, vertex: u32, list: &mut Vec<u32>) {
        self.at(vertex).first = self.lists.len() as u32;
        self.lists.append(list);
        self.at(vertex).end = self.lists.len() as u32;
    }

    #[inline]
    fn list_of(&self, vertex: u32) -> &[u32] {
        &self.lists[self.vertices[vertex as usize].list()]
    }

    /// Of the matrices, once a clique has this weight and so much is left.
    #[cfg(feature = "foresight")]
    fn least_cost<T: Number>(&self, clique: f64, weight_left: f64) -> Cost {
        // Each state left has about so many neighbours or more, and each pair takes two entries.
        let neighbours = (self.lowest as f64 / SCORE_STEPS).min(clique);
        let products = clique.powi(3).max(weight_left * neighbours.powi(2)) / 3.0;
        let bytes = weight_left * neighbours * std::mem::size_of::<T>() as f64;
        Cost { nanoseconds: products * T::PRODUCT_NANOSECONDS, bytes }
    }

    /// `joined` of its neighbours are linked with each other already.
    fn enqueue(&mut self, state: u32, joined: u32) {
        let vertex = self.at(state);
        let fill = (vertex.degree - joined) as f32 * (vertex.degree + joined) as f32;
        let score = (SCORE_STEPS as f32 * (fill / vertex.weight as f32).sqrt()) as u32 as usize;
        vertex.score = score as u32;
        if self.queue.len() <= score {
            self.queue.resize(score + 1, Vec::new());
        }
        self.queue[score].push(state);
        self.lowest = self.lowest.min(score);
    }

    fn retire(&mut self, vertex: u32, role: Role, parent: u32) {
        let own = self.at(vertex);
        (own.role, own.parent, own.end) = (role, parent, own.first);
        if role == Role::Merged {
            self.at(parent).weight += self.at(vertex).weight;
            self.retired.push(vertex);
        }
    }

    /// Turns `pivot` into a clique of `members`, and returns the number of entries that it looked at.
    fn eliminate(&mut self, pivot: u32, members: &mut Vec<u32>) -> usize {
        let stamp = pivot + 1;
        members.extend(self.list_of(pivot));
        for index in 0..members.len() {
            let clique = members[index];
            if self.at(clique).role == Role::Clique {
                members.extend(self.list_of(clique));
                self.retire(clique, Role::Absorbed, pivot);
            }
        }
        let mut entries = members.len();
        self.at(pivot).role = Role::Clique;
        members.retain(|&member| {
            let vertex = self.at(member);
            matches!(vertex.role, Role::Open | Role::Hub)
                && std::mem::replace(&mut vertex.met, stamp) != stamp
        });
        for &member in &*members {
            let (list, weight) = (self.at(member).list(), self.at(member).weight);
            entries += 2 * list.len() + 2;
            for &entry in &self.lists[list] {
                let clique = &mut self.vertices[entry as usize];
                if clique.role == Role::Clique && entry != pivot {
                    let is_new = std::mem::replace(&mut clique.met, stamp) != stamp;
                    clique.score = if is_new { clique.degree } else { clique.score } - weight;
                }
            }
        }
        members.iter().for_each(|&member| self.prune(member, pivot));
        members.sort_unstable_by_key(|&member| self.list_of(member));
        members.dedup_by(|&mut member, &mut first| {
            let is_twin =
                self.at(member).role == Role::Open && self.list_of(member) == self.list_of(first);
            if is_twin {
                self.retire(member, Role::Merged, first);
            }
            is_twin
        });
        members.retain(|&member| self.at(member).role != Role::Merged);
        let total: u32 = members.iter().map(|&member| self.at(member).weight).sum();
        for &member in &*members {
            let vertex = self.at(member);
            if vertex.role == Role::Open {
                let joined = total - vertex.weight;
                vertex.degree += joined;
                self.enqueue(member, joined);
            }
        }
        self.at(pivot).degree = total;
        self.retired.push(pivot);
        entries
    }

    /// Drops from a member's list what the new clique covers, and weighs the rest.
    fn prune(&mut self, member: u32, pivot: u32) {
        if self.at(member).role == Role::Hub {
            return;
        }
        let list = self.at(member).list();
        let (mut end, mut outside) = (list.start, 0u32);
        for index in list.clone() {
            let entry = self.lists[index];
            let vertex = self.at(entry);
            let weight = match vertex.role {
                Role::Open | Role::Hub if vertex.met != pivot + 1 => vertex.weight,
                Role::Clique if entry != pivot => vertex.score,
                _ => continue,
            };
            if weight == 0 {
                self.retire(entry, Role::Absorbed, pivot);
            } else {
                outside = outside.saturating_add(weight);
                self.lists[end] = entry;
                end += 1;
            }
        }
        if end == list.start {
            return self.retire(member, Role::Merged, pivot);
        }
        // There is room, as the pivot or a clique that it absorbed was dropped.
        self.lists[end] = pivot;
        self.at(member).end = end as u32 + 1;
        self.at(member).degree = outside.min(self.vertices.len() as u32);
    }

    /// `states` says which state each vertex is.
    fn groups(mut self, states: &[u32]) -> Vec<Group> {
        let (retired, root) = (std::mem::take(&mut self.retired), self.vertices.len() as u32 - 1);
        for &vertex in &retired {
            let Vertex { role, weight, degree, parent, .. } = *self.at(vertex);
            let width = self.at(parent).weight + self.at(parent).degree;
            let padding = f64::from(weight) * f64::from(width.saturating_sub(degree));
            let is_repaid =
                2.0 * padding * f64::from(width) < PRODUCTS_PER_ENTRY * f64::from(degree).powi(2);
            if role == Role::Absorbed
                && (padding <= CHEAP_PADDING || degree >= LARGE_BORDER && is_repaid)
            {
                self.at(vertex).role = Role::Merged;
                self.at(parent).weight += weight;
            }
        }
        // From here on, a vertex's score is the number of its group.
        let mut tree = vec![(Group::default(), Vec::new())];
        self.at(root).score = 0;
        for &vertex in retired.iter().rev() {
            let Vertex { role, degree, parent, .. } = *self.at(vertex);
            let mut group = self.at(parent).score as usize;
            if matches!(role, Role::Clique | Role::Absorbed) {
                let parent = std::mem::replace(&mut group, tree.len());
                tree[parent].1.push(group);
                tree.push((Group { border: degree as usize, ..Group::default() }, Vec::new()));
            }
            self.at(vertex).score = group as u32;
            tree[group].0.pivots.push(states[vertex as usize]);
        }
        let (mut groups, mut waiting) = (Vec::new(), vec![0]);
        while let Some(next) = waiting.pop() {
            let (group, children) = std::mem::take(&mut tree[next]);
            groups.push(Group { children: children.len(), ..group });
            waiting.extend(children);
        }
        groups.reverse();
        groups
    }
}
