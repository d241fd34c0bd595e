//! Eliminating the states of one component singly, for as long as that adds few moves.
//!
//! To eliminate a state is to send each move into it straight on to where it leads. The chance of
//! leaving a state is taken as the sum of its other moves, and never as 1 minus its loop (the
//! method of Grassmann, Taksar and Heyman), so nothing is subtracted.
//!
//! A *link* is a move within the component, and the *exit* is a state's chance of leaving the
//! component. The state that makes the fewest new links goes next (Markowitz's rule). Links are not
//! merged or unlinked when they change, but only when their state is next *gathered*, which lists them.
//!
//! Invariant: the links and exits of the states that are left describe the same walk, watched only
//! while it is at those states, and without its loops.

use super::components::Layout;
use super::numbering::check_count;
use super::{is_lean, Chain, NONE};
use crate::budget::{Cost, Meter};
use crate::{Number, Result, Wide};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::mem::{size_of, size_of_val};
use std::ops::Range;

/// A link is in the list of its source's outward links, and in that of its target's inward ones.
pub(super) const OUT: usize = 0;
pub(super) const IN: usize = 1;
/// Passing over a link in a list.
const WALK_NANOSECONDS: f64 = 12.0;
/// Making a link, and dropping it again.
const LINK_NANOSECONDS: f64 = 35.0;
const STATE_NANOSECONDS: f64 = 300.0;
const HUB_FACTOR: usize = 8;
const QUEUE_BYTES: usize = 16;
/// For so many links past the first few, a state may lose one more before it is looked at again.
const LINKS_PER_LOSS: u32 = 3;
const FEW_LINKS: u32 = 6;
/// So few states are worth neither an order nor a matrix for their own sake.
pub(super) const FEW: usize = 48;
/// Once elimination has added an eighth and so many more links, it takes only states of this cost.
const MOST_GROWTH: usize = 300_000;
const CHEAP: u32 = 128;

/// A move between two states of the component, which are numbered from 0.
pub(super) struct Link<T> {
    /// Its source and its target, or `NONE` once it was added to a parallel link.
    pub(super) ends: [u32; 2],
    next: [u32; 2],
    pub(super) chance: Wide<T>,
}

#[derive(Clone)]
pub(super) struct Node<T> {
    /// The chance of leaving the component.
    pub(super) exit: Wide<T>,
    heads: [u32; 2],
    /// The last link to or from it that a walk along another's list met.
    last_met: u32,
    /// It is looked at again after losing so many neighbours, so that a hub is seldom walked.
    patience: u32,
    /// The cost at which it stands in the queue.
    queued: u32,
    /// Whether far more moves reach it than reach most states, as they do a restart.
    pub(super) is_hub: bool,
    pub(super) is_left: bool,
}

/// A state as it was when it was eliminated.
pub(super) struct Step<T> {
    pub(super) state: u32,
    /// The mean length of a stay: the factor that makes its outward chances sum to 1.
    pub(super) stay: Wide<T>,
    /// Where its outward links start in the list of all steps' links, then its inward ones, and
    /// where those end.
    pub(super) bounds: [u32; 3],
}

/// The states of a component that are left, and the moves between them but for loops.
pub(super) struct Graph<'a, T> {
    /// Each one's number in the chain.
    pub(super) states: &'a [u32],
    pub(super) nodes: Vec<Node<T>>,
    pub(super) links: Vec<Link<T>>,
    /// The links that no list holds.
    unused: Vec<u32>,
    /// The links from and to the state that was last gathered.
    pub(super) around: [Vec<u32>; 2],
    pub(super) left: usize,
    /// Whether it has many far links, and has not been looked at for that yet.
    #[cfg(feature = "foresight")]
    pub(super) may_be_tangled: bool,
    meter: Meter,
}

impl<'a, T: Number> Graph<'a, T> {
    pub(super) fn of_run(chain: &Chain<T>, layout: &'a Layout, run: Range<usize>) -> Result<Self> {
        let (states, left, mut meter) = (&layout.states[run.clone()], run.len(), Meter::start());
        let moves: usize = states.iter().map(|&state| chain.span(state as usize).len()).sum();
        meter.charge(Cost {
            nanoseconds: left as f64 * STATE_NANOSECONDS + moves as f64 * LINK_NANOSECONDS,
            bytes: (left * (size_of::<Node<T>>() + QUEUE_BYTES) + moves * size_of::<Link<T>>())
                as f64,
        })?;
        let (exit, heads) = (Wide::zero(), [NONE; 2]);
        let node = Node {
            exit,
            heads,
            last_met: NONE,
            patience: 0,
            queued: NONE,
            is_hub: false,
            is_left: true,
        };
        let (nodes, links) = (vec![node; left], Vec::with_capacity(moves));
        let (unused, around) = Default::default();
        let mut graph = Graph {
            states,
            nodes,
            links,
            unused,
            around,
            left,
            #[cfg(feature = "foresight")]
            may_be_tangled: super::tangle::pay_for_far_links(chain, states, &mut meter)?,
            meter,
        };
        let mut arrivals = vec![0; left];
        for (source, &state) in states.iter().enumerate() {
            for (target, chance) in chain.moves_from(state as usize) {
                let chance = Wide::new(chance.clone());
                if let Some(target) = layout.places[target].checked_sub(run.start as u32) {
                    arrivals[target as usize] += 1;
                    graph.connect([source as u32, target], chance);
                } else {
                    graph.nodes[source].exit += chance;
                }
            }
        }
        for (node, arrivals) in graph.nodes.iter_mut().zip(arrivals) {
            node.is_hub = arrivals > HUB_FACTOR * moves / left;
        }
        Ok(graph)
    }

    #[inline]
    fn connect(&mut self, ends: [u32; 2], chance: Wide<T>) {
        if ends[OUT] == ends[IN] {
            return;
        }
        let index = self.unused.pop().unwrap_or(self.links.len() as u32);
        let mut link = Link { ends, next: [index; 2], chance };
        for side in [OUT, IN] {
            std::mem::swap(&mut link.next[side], &mut self.nodes[ends[side] as usize].heads[side]);
        }
        match self.links.get_mut(index as usize) {
            Some(old) => *old = link,
            None => self.links.push(link),
        }
    }

    /// Lists a state's links in `around`. On the way it adds up parallel links, and
    /// drops those whose other end is gone.
    pub(super) fn gather(&mut self, state: usize) {
        for side in [OUT, IN] {
            self.around[side].clear();
            let mut next = std::mem::replace(&mut self.nodes[state].heads[side], NONE);
            while let Some(link) = self.links.get(next as usize) {
                let (index, ends) = (next as usize, link.ends);
                next = link.next[side];
                let other = self.nodes.get_mut(ends[1 - side] as usize);
                let Some(other) = other.filter(|other| other.is_left) else {
                    self.links[index].ends = [NONE; 2];
                    self.unused.push(index as u32);
                    continue;
                };
                let twin = other.last_met as usize;
                if twin != index && self.links.get(twin).is_some_and(|twin| twin.ends == ends) {
                    let chance = self.links[index].chance.clone();
                    self.links[twin].chance += chance;
                    self.links[index].ends = [NONE; 2];
                } else {
                    other.last_met = index as u32;
                    let head = &mut self.nodes[state].heads[side];
                    self.links[index].next[side] = std::mem::replace(head, index as u32);
                    self.around[side].push(index as u32);
                }
            }
        }
    }

    /// Whether most moves around the gathered state have a move back, from no hub. A matrix wastes
    /// nothing on such states, while around others it would hold mostly zeros.
    fn is_two_way(&self) -> bool {
        let is_returned = |&&link: &&u32| {
            let target = &self.nodes[self.links[link as usize].ends[IN] as usize];
            target.last_met != link && !target.is_hub
        };
        let returned = self.around[OUT].iter().filter(is_returned).count();
        2 * returned > self.around[OUT].len().max(self.around[IN].len())
    }

    /// Whether so many pairs of states are linked that one matrix is best.
    pub(super) fn is_dense(&self) -> bool {
        self.left > FEW && 8 * (self.links.len() - self.unused.len()) > self.left * self.left
    }

    /// Gathers a state, and returns Markowitz's count for it: the links that eliminating it would
    /// make. That is `NONE` for one that is better left to a matrix.
    fn weigh(&mut self, state: usize) -> Result<u32> {
        self.gather(state);
        let [outward, inward] = [OUT, IN].map(|side| self.around[side].len() as u32);
        self.nodes[state].patience =
            (outward + inward).saturating_sub(FEW_LINKS) / LINKS_PER_LOSS + 1;
        self.meter.owe(Cost::work(f64::from(outward + inward) * WALK_NANOSECONDS))?;
        // What only the entry leads to goes first. If every cycle passes there, that is a sweep in
        // topological order, which adds no link.
        if inward == 1 && self.links[self.around[IN][0] as usize].ends[OUT] == 0 {
            return Ok(0);
        }
        let cost = outward.saturating_mul(inward);
        Ok(if cost > outward + inward && !is_lean() && self.is_two_way() { NONE } else { cost })
    }

    /// Eliminates the cheapest states, and adds them to `steps`. `meter` pays for what is kept.
    pub(super) fn thin_out(
        &mut self,
        steps: &mut Vec<Step<T>>,
        kept: &mut Vec<(u32, Wide<T>)>,
        meter: &mut Meter,
    ) -> Result<()> {
        let most_links = self.links.len() * 9 / 8 + MOST_GROWTH;
        let (mut changed, mut queue) = ((0..self.left).collect::<Vec<_>>(), BinaryHeap::new());
        #[cfg(feature = "foresight")]
        let first_links = self.links.len();
        while !self.is_dense() {
            for state in changed.drain(..) {
                let cost = self.weigh(state)?;
                if cost < self.nodes[state].queued {
                    self.nodes[state].queued = cost;
                    queue.push(Reverse((cost, state as u32)));
                }
            }
            let Some(Reverse((cost, state))) = queue.pop() else { break };
            let node = &mut self.nodes[state as usize];
            if !node.is_left || node.queued != cost {
                continue;
            }
            node.queued = NONE;
            let dense_step = (self.left as f64).powi(2) * T::PRODUCT_NANOSECONDS;
            let is_filled = f64::from(cost) * LINK_NANOSECONDS > dense_step + STATE_NANOSECONDS;
            let links = self.links.len() - self.unused.len();
            #[cfg(feature = "foresight")]
            if links > first_links + first_links / 32 {
                super::tangle::foresee(self)?;
            }
            if !is_lean() && (is_filled || cost > CHEAP && links > most_links) {
                break;
            }
            if self.weigh(state as usize)? > cost {
                changed.push(state as usize);
            } else {
                steps.push(self.eliminate(state as usize, kept, meter, &mut changed)?);
            }
        }
        #[cfg(feature = "foresight")]
        super::tangle::foresee(self)?;
        Ok(())
    }

    /// Eliminates the gathered state.
    fn eliminate(
        &mut self,
        state: usize,
        kept: &mut Vec<(u32, Wide<T>)>,
        meter: &mut Meter,
        changed: &mut Vec<usize>,
    ) -> Result<Step<T>> {
        let (start, old_links) = (kept.len(), self.links.len());
        let middle = start + self.around[OUT].len();
        for side in [OUT, IN] {
            for &link in &self.around[side] {
                let Link { ends, chance, .. } = &self.links[link as usize];
                kept.push((ends[1 - side], chance.clone()));
            }
        }
        let (outward, inward) = kept[start..].split_at_mut(middle - start);
        let exit = self.nodes[state].exit.clone();
        let stay = outward.iter().fold(exit.clone(), |sum, link| sum + link.1.clone()).inverse()?;
        outward.iter_mut().for_each(|link| link.1 *= stay.clone());
        let (exit, products) = (exit * stay.clone(), inward.len() * outward.len());
        for (source, chance) in inward {
            self.nodes[*source as usize].exit += chance.clone() * exit.clone();
            for (target, onward) in &*outward {
                self.connect([*source, *target], chance.clone() * onward.clone());
            }
        }
        (self.nodes[state].is_left, self.left) = (false, self.left - 1);
        for (neighbour, _) in &mut kept[start..] {
            let node = &mut self.nodes[*neighbour as usize];
            if node.patience == 1 {
                changed.push(*neighbour as usize);
            }
            node.patience = node.patience.saturating_sub(1);
            *neighbour = self.states[*neighbour as usize];
        }
        let bytes = (self.links.len() - old_links) * size_of::<Link<T>>();
        let nanoseconds = products as f64 * LINK_NANOSECONDS;
        self.meter.owe(Cost { nanoseconds, bytes: bytes as f64 })?;
        meter.owe(Cost::memory((size_of_val(&kept[start..]) + size_of::<Step<T>>()) as f64))?;
        check_count(self.links.len().max(kept.len()))?;
        let bounds = [start, middle, kept.len()].map(|bound| bound as u32);
        Ok(Step { state: self.states[state], stay, bounds })
    }
}
