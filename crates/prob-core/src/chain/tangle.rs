//! Foreseeing that a large component is too tangled to eliminate, before its time is spent.
//!
//! A component is *tangled* if no small set of states cuts it in two, as in a random graph. Any order of
//! elimination then ends in a dense matrix as wide as such a cut, at the cube of that width.
//!
//! Invariant: this only ever refuses; it changes no answer.

use super::sparse::Graph;
use crate::budget::{Cost, Meter};
use crate::{Chain, Number, Result};

/// Fewer states than this are ordered quickly, whatever their shape.
const LARGE: usize = 20_000;
/// A link between states numbered so far apart misses the caches each time that it is followed.
const FAR: usize = 1 << 14;
const FAR_LINK_NANOSECONDS: f64 = 1600.0;
const UNSEEN: u8 = 0;
/// Added to the side of a state that is an end of a counted link.
const MATCHED: u8 = 4;

/// Counts the work of the far links of `states`, and says whether there are many. A small component
/// stays in the caches.
pub(super) fn pay_for_far_links<T: Number>(
    chain: &Chain<T>,
    states: &[u32],
    meter: &mut Meter,
) -> Result<bool> {
    let (mut count, mut last_far) = (0, 0);
    for &state in states.iter().filter(|_| states.len() >= LARGE) {
        for (target, _) in chain.moves_from(state as usize) {
            // A restart is far from most states, but always at hand.
            if target.abs_diff(state as usize) > FAR
                && std::mem::replace(&mut last_far, target) != target
            {
                count += 1;
            }
        }
    }
    meter.charge(Cost::work(count as f64 * FAR_LINK_NANOSECONDS))?;
    Ok(count > states.len() / 4)
}

/// Grows two regions from two states, and counts links between them that share no end. So many
/// states part the two, and the last matrix holds some such set. Lines, trees and grids are parted
/// by few; only where it takes an eighth of all the states is the count believed, less a quarter.
pub(super) fn foresee<T: Number>(graph: &mut Graph<T>) -> Result<()> {
    if !std::mem::take(&mut graph.may_be_tangled) || graph.left < LARGE {
        return Ok(());
    }
    let mut sides = vec![UNSEEN; graph.nodes.len()];
    let left = (0..sides.len()).filter(|&state| graph.nodes[state].is_left);
    let mut met: Vec<usize> = left.skip(graph.left / 3).step_by(graph.left / 2).collect();
    (sides[met[0]], sides[met[1]]) = (1, 2);
    let (mut next, mut cut) = (0, 0);
    while let Some(&state) = met.get(next) {
        next += 1;
        graph.gather(state);
        for &link in graph.around.iter().flatten() {
            let [from, to] = graph.links[link as usize].ends;
            let other = (from ^ to) as usize ^ state;
            if sides[other] == UNSEEN && !graph.nodes[other].is_hub {
                sides[other] = sides[state] % MATCHED;
                met.push(other);
            } else if sides[other] + sides[state] == 1 + 2 {
                sides[state] += MATCHED;
                sides[other] += MATCHED;
                cut += 1;
            }
        }
    }
    let width = if 8 * cut > graph.left { 0.75 * cut as f64 } else { 0.0 };
    Cost::work(width.powi(3) / 3.0 * T::PRODUCT_NANOSECONDS).afford()
}

#[cfg(test)]
mod tests {
    use crate::budget::Budget;
    use crate::Chain;

    const STATES: usize = 60_000;

    #[test]
    fn a_tangle_is_refused_before_it_uses_the_budget() {
        let mut rng = fastrand::Rng::with_seed(1);
        let tangle = Chain::from_rows(STATES + 1, |state, row| {
            (0..6)
                .filter(|_| state < STATES)
                .for_each(|_| row.add(rng.usize(..=STATES), 1.0 / 6.0));
            Ok(())
        });
        let (refusal, left) =
            Budget::DEFAULT.apply(|| (tangle.unwrap().absorb().unwrap_err(), Budget::left()));
        assert!(refusal.shortfall().is_some() && left.seconds > 8.5);
    }

    #[test]
    fn a_band_is_solved_however_its_states_are_numbered() {
        let mean = |name: &[usize]| {
            let mut place = vec![0; name.len()];
            name.iter().enumerate().for_each(|(index, &state)| place[state] = index);
            let band = Chain::from_rows(name.len(), |state, row| {
                let here = place[state];
                for step in (1..=3).filter(|_| here < STATES) {
                    row.add(name[(here + step).min(STATES)], 0.25);
                    row.add(name[here.saturating_sub(step)], 1.0 / 12.0);
                }
                Ok(())
            });
            band.unwrap().absorb().unwrap().mean_steps.unwrap()
        };
        let mut names: Vec<usize> = (0..=STATES).collect();
        let in_order: f64 = mean(&names);
        fastrand::Rng::with_seed(2).shuffle(&mut names[1..]);
        assert!((mean(&names) / in_order - 1.0).abs() < 1e-10);
    }
}
