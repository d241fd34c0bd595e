//! A chain with all of its components eliminated, and the two ways to pass through it: forwards
//! for the visits from a start, and backwards for the gains from every start.
//!
//! Each component was eliminated in single steps and then in fronts. A pass goes through the steps in
//! their order, through the fronts and back, and through the steps in reverse.
//!
//! Invariant: a pass comes to a component only when all that flows into it is known: the arrivals from
//! earlier in the walk, or the totals of the states that it leads to.

use super::components::Layout;
use super::fronts::{eliminate_groups, Front};
use super::ordering::plan;
use super::sparse::{Graph, Step};
use super::substitution::{substitute, Gains, Visits};
use super::Chain;
use crate::budget::{Cost, Meter};
use crate::{Number, Result, Wide};
use std::mem::size_of;
use std::ops::Range;

/// A pass's work for each move, link or state, and for each entry of a front.
const LINK_NANOSECONDS: f64 = 15.0;
const ENTRY_NANOSECONDS: f64 = 6.0;
/// The inverse of a residue.
const INVERSE_NANOSECONDS: f64 = 150.0;

pub(super) struct Reduced<T> {
    /// The passing components of several states, in the layout's order.
    components: Vec<Component<T>>,
    steps: Vec<Step<T>>,
    /// The steps' neighbours, each with the chance of the move to it or from it.
    links: Vec<(u32, Wide<T>)>,
    /// For each passing state that is a component alone and has a loop, the length of a stay.
    /// Floats keep none, as they divide quickly.
    stays: Vec<T>,
    /// How many moves, links and states a pass goes over, and how many entries of fronts.
    pub(super) scattered: usize,
    pub(super) entries: usize,
    meter: Meter,
}

struct Component<T> {
    steps: Range<usize>,
    #[cfg(not(lean))]
    fronts: Vec<Front<T>>,
    #[cfg(lean)]
    fronts: [T; 0],
}

/// Eliminates the states that are left, and adds to the count of `entries`.
fn fronts_of<T: Number>(
    mut graph: Graph<T>,
    entries: &mut usize,
    meter: &mut Meter,
) -> Result<Vec<Front<T>>> {
    if graph.left == 0 {
        return Ok(Vec::new());
    }
    let groups = plan(&mut graph)?;
    let fronts = eliminate_groups(graph, &groups, meter)?;
    fronts.iter().for_each(|front| *entries += front.factors.len() + front.wide_factors.len());
    Ok(fronts)
}

/// The chance of the other moves of a row of `state`, if it has a loop.
#[inline]
pub(crate) fn leaving_loop<T: Number>(chain: &Chain<T>, row: usize, state: usize) -> Option<T> {
    let loops = chain.moves_from(row).any(|(target, _)| target == state);
    let others = chain.moves_from(row).filter(|&(target, _)| target != state);
    loops.then(|| others.fold(T::zero(), |sum, (_, chance)| sum + chance.clone()))
}

/// Multiplies the value of a state that is a component alone by the length of a stay there.
#[inline]
fn stay<'a, T: Number>(
    chain: &Chain<T>,
    state: usize,
    values: &mut [Wide<T>],
    stays: &mut impl Iterator<Item = &'a T>,
) {
    if let Some(leaving) = leaving_loop(chain, state, state) {
        match stays.next() {
            Some(stay) => values[state] *= Wide::new(stay.clone()),
            None => values[state] /= Wide::new(leaving),
        }
    }
}

impl<T: Number> Reduced<T> {
    #[inline(never)]
    pub(super) fn of_chain(chain: &Chain<T>, layout: &Layout) -> Result<Self> {
        let (components, steps, links, stays) = Default::default();
        let (scattered, meter) = (chain.size() + chain.targets.len(), Meter::start());
        let mut reduced = Reduced { components, steps, links, stays, scattered, entries: 0, meter };
        for run in layout.passing() {
            let state = layout.states[run.start] as usize;
            if run.len() > 1 {
                reduced.add_component(Graph::of_run(chain, layout, run)?)?;
            } else if let Some(leaving) = leaving_loop(chain, state, state) {
                let stay = leaving.inverse()?;
                if !T::IS_FLOAT {
                    let bytes = size_of::<T>() as f64;
                    reduced.meter.owe(Cost { nanoseconds: INVERSE_NANOSECONDS, bytes })?;
                    reduced.stays.push(stay);
                }
            }
        }
        reduced.scattered += reduced.links.len();
        Ok(reduced)
    }

    fn add_component(&mut self, mut graph: Graph<T>) -> Result<()> {
        let first_step = self.steps.len();
        graph.thin_out(&mut self.steps, &mut self.links, &mut self.meter)?;
        #[cfg(any(lean, test))]
        if super::is_lean() {
            graph.finish_in_one_matrix(&mut self.steps, &mut self.links, &mut self.meter)?;
        }
        self.components.push(Component {
            steps: first_step..self.steps.len(),
            #[cfg(not(lean))]
            fronts: fronts_of(graph, &mut self.entries, &mut self.meter)?,
            #[cfg(lean)]
            fronts: [],
        });
        self.meter.charge(Cost::memory(size_of::<Component<T>>() as f64))
    }

    /// Of one pass over `states`, with their values.
    pub(super) fn pass_cost(&self, states: usize) -> Cost {
        let nanoseconds =
            self.scattered as f64 * LINK_NANOSECONDS + self.entries as f64 * ENTRY_NANOSECONDS;
        Cost { nanoseconds, bytes: (states * size_of::<Wide<T>>()) as f64 }
    }

    /// A step's outward links and its inward ones.
    #[inline]
    fn links_of(&self, step: &Step<T>) -> [&[(u32, Wide<T>)]; 2] {
        [0, 1].map(|side| &self.links[step.bounds[side] as usize..step.bounds[side + 1] as usize])
    }

    /// Turns the chance of starting at each state into the mean visits to it if it is passing, and
    /// otherwise into the chance that it is the first such state to be reached.
    #[inline(never)]
    pub(super) fn count_visits(&self, chain: &Chain<T>, layout: &Layout, values: &mut [Wide<T>]) {
        let (mut components, mut stays) = (self.components.len(), self.stays.iter().rev());
        for run in layout.passing().rev() {
            if run.len() > 1 {
                components -= 1;
                self.visit_component(&self.components[components], values);
            } else {
                stay(chain, layout.states[run.start] as usize, values, &mut stays);
            }
            for &state in &layout.states[run.clone()] {
                let visits = values[state as usize].clone();
                for (target, chance) in chain.moves_from(state as usize) {
                    if (layout.places[target] as usize) < run.start {
                        values[target] += visits.clone() * Wide::new(chance.clone());
                    }
                }
            }
        }
    }

    fn visit_component(&self, component: &Component<T>, values: &mut [Wide<T>]) {
        let steps = &self.steps[component.steps.clone()];
        for step in steps {
            hand_on(self.links_of(step)[0], step, values);
        }
        #[cfg(not(lean))]
        substitute::<Visits, T>(&component.fronts, values);
        for step in steps.iter().rev() {
            take_in(self.links_of(step)[1], step, values);
            values[step.state as usize] *= step.stay.clone();
        }
    }

    /// Turns the mean gain of one step from each passing state into that of all steps from it. The
    /// value of any other state is gained on reaching it.
    #[inline(never)]
    pub(super) fn sum_gains(&self, chain: &Chain<T>, layout: &Layout, values: &mut [Wide<T>]) {
        let (mut components, mut stays) = (0, self.stays.iter());
        for run in layout.passing() {
            for &state in &layout.states[run.clone()] {
                for (target, chance) in chain.moves_from(state as usize) {
                    if (layout.places[target] as usize) < run.start {
                        let onward = values[target].clone() * Wide::new(chance.clone());
                        values[state as usize] += onward;
                    }
                }
            }
            if run.len() > 1 {
                self.sum_in_component(&self.components[components], values);
                components += 1;
            } else {
                stay(chain, layout.states[run.start] as usize, values, &mut stays);
            }
        }
    }

    fn sum_in_component(&self, component: &Component<T>, values: &mut [Wide<T>]) {
        let steps = &self.steps[component.steps.clone()];
        for step in steps {
            values[step.state as usize] *= step.stay.clone();
            hand_on(self.links_of(step)[1], step, values);
        }
        #[cfg(not(lean))]
        substitute::<Gains, T>(&component.fronts, values);
        for step in steps.iter().rev() {
            take_in(self.links_of(step)[0], step, values);
        }
    }
}

/// Adds the value of a step's state to each linked state's, times the link's chance.
#[inline]
fn hand_on<T: Number>(links: &[(u32, Wide<T>)], step: &Step<T>, values: &mut [Wide<T>]) {
    let own = values[step.state as usize].clone();
    for (other, chance) in links {
        values[*other as usize] += own.clone() * chance.clone();
    }
}

/// The other way round.
#[inline]
fn take_in<T: Number>(links: &[(u32, Wide<T>)], step: &Step<T>, values: &mut [Wide<T>]) {
    for (other, chance) in links {
        let share = values[*other as usize].clone() * chance.clone();
        values[step.state as usize] += share;
    }
}
