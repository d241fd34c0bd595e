//! Finds the modules of a network: the nodes through which alone the rest sees their draws.
//!
//! A module is independent of everything outside it. A depth-first walk tells them in linear time: all
//! that is under one is first met after the walk enters it, and last met before the walk leaves it.

use crate::network::node::{Id, Node};

#[derive(Clone, Copy, Default)]
struct Dates {
    entered: usize,
    left: usize,
    last_met: usize,
}

pub struct Walker<'a> {
    nodes: &'a [Node],
    dates: Vec<Dates>,
    /// The first and the last date on which anything under each node was met.
    under: Vec<[usize; 2]>,
    is_module: Vec<bool>,
    /// It never goes back, so no walk needs to clear the dates.
    today: usize,
}

impl<'a> Walker<'a> {
    pub fn new(nodes: &'a [Node]) -> Self {
        let count = nodes.len();
        let (dates, under) = (vec![Dates::default(); count], vec![[0; 2]; count]);
        Walker { nodes, dates, under, is_module: vec![false; count], today: 0 }
    }

    /// The inputs of a node that vary.
    fn inputs(&self, id: Id) -> impl DoubleEndedIterator<Item = Id> + 'a {
        let nodes = self.nodes;
        nodes[id].inputs.iter().copied().filter(|&input| nodes[input].known().is_none())
    }

    /// The roots and all that varies under them, each after its inputs. Unless it goes into modules, it
    /// has nothing under any but the roots.
    pub fn walk(&mut self, roots: &[Id], goes_into_modules: bool) -> Vec<Id> {
        let (start, mut cone) = (self.today + 1, Vec::new());
        let mut waiting = Vec::from_iter(roots.iter().rev().map(|&root| (root, false)));
        while let Some((id, is_leaving)) = waiting.pop() {
            self.today += 1;
            self.dates[id].last_met = self.today;
            if is_leaving {
                self.dates[id].left = self.today;
                cone.push(id);
            } else if self.dates[id].entered < start {
                self.dates[id].entered = self.today;
                waiting.push((id, true));
                if goes_into_modules || !self.is_module[id] || roots.contains(&id) {
                    waiting.extend(self.inputs(id).rev().map(|input| (input, false)));
                }
            }
        }
        cone
    }

    /// A [`walk`](Self::walk), after which it knows the modules for these roots.
    pub fn find_modules(&mut self, roots: &[Id]) -> Vec<Id> {
        let cone = self.walk(roots, true);
        for &id in &cone {
            let [mut first, mut last] = [usize::MAX, 0];
            for input in self.inputs(id) {
                first = first.min(self.dates[input].entered).min(self.under[input][0]);
                last = last.max(self.dates[input].last_met).max(self.under[input][1]);
            }
            self.under[id] = [first, last];
            self.is_module[id] = first > self.dates[id].entered && last < self.dates[id].left;
        }
        cone
    }

    pub fn is_module(&self, id: Id) -> bool {
        self.is_module[id]
    }
}
