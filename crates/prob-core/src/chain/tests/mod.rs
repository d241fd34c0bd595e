#[cfg(feature = "exact")]
mod exact;
mod questions;

use super::*;
use crate::budget::Budget;
use crate::testing::on_every_path;
use crate::{DoubleDouble, ErrorKind, Wide};

/// Each state's targets, with whole weights.
type Weights = Vec<Vec<(usize, i128)>>;

fn chain_of<T: Number>(weights: &Weights) -> Result<(Chain<T>, Vec<usize>)> {
    let share =
        |row: &Vec<(usize, i128)>| T::ratio(1, row.iter().map(|m| m.1).sum::<i128>().max(1));
    let shares = weights.iter().map(share).collect::<Result<Vec<T>>>()?;
    Chain::explore(0, |&state| {
        weights[state].iter().map(|&(to, w)| (to, T::whole(w) * shares[state].clone())).collect()
    })
}

fn random_weights(
    rng: &mut fastrand::Rng,
    size: usize,
    degrees: std::ops::Range<usize>,
) -> Weights {
    let mut row =
        |_| (0..rng.usize(degrees.clone())).map(|_| (rng.usize(..size), rng.i128(1..9))).collect();
    (0..size).map(&mut row).collect()
}

fn assert_close(found: f64, truth: f64) {
    assert!((found - truth).abs() <= 1e-10 * truth, "{found:e} is not {truth:e}");
}

/// The chances of ending at 0 and at `goal`, and the mean steps.
fn walk(start: u32, goal: u32, up: f64) -> [f64; 3] {
    let step =
        |&at: &u32| if at % goal == 0 { vec![] } else { vec![(at + 1, up), (at - 1, 1.0 - up)] };
    let (chain, states) = Chain::explore(start, step).unwrap();
    let found = chain.absorb().unwrap();
    let chance = |end| found.endings.iter().find(|e| states[e.0] == end).unwrap().1;
    [chance(0), chance(goal), found.mean_steps.unwrap()]
}

#[test]
fn walks_match_the_gamblers_ruin() {
    let [_, win, steps] = walk(1000, 100_000, 0.5);
    assert_close(win, 0.01);
    assert_close(steps, 99e6);
    assert_close(walk(1, 620, 0.25)[1], 2.0 / 3f64.powi(620));
    assert_eq!(walk(1, 50_000, 0.25)[..2], [1.0, 0.0]);
}

/// Rings of `width` states, all joined to the next ring in and out, drawn towards ring 0. The
/// ends are at ±`depth`, and the last step to the negative one is three times less likely.
fn well<T: Number>(depth: i32, width: i32, outward: T) -> Absorption<T> {
    let step = |&(ring, _): &(i32, i32)| {
        let out = outward.clone() * T::ratio(1, if ring == 1 - depth { 3 } else { 1 }).unwrap();
        let moves = match ring.signum() {
            _ if ring.abs() == depth => vec![],
            0 => vec![(1, T::ratio(1, 2).unwrap()), (-1, T::ratio(1, 2).unwrap())],
            side => vec![(ring + side, out.clone()), (ring - side, T::one() - out)],
        };
        let spread = |(ring, chance): (i32, T)| {
            let width = if ring.abs() == depth { 1 } else { width };
            (0..width)
                .map(move |i| ((ring, i), chance.clone() * T::ratio(1, width.into()).unwrap()))
        };
        moves.into_iter().flat_map(spread).collect()
    };
    Chain::explore((0, 0), step).unwrap().0.absorb().unwrap()
}

#[test]
fn a_mean_past_the_range_of_floats_spoils_no_ending() {
    for (depth, width) in [(3000, 1), (12, 9), (5, 30)] {
        let found = well(depth, width, 1e-100);
        assert_eq!(found.mean_steps, Some(f64::INFINITY));
        assert_close(found.endings[0].1, 0.75);
        assert_close(found.endings[1].1, 0.25);
        let precise = well(depth, width, DoubleDouble::from(1e-100));
        assert_eq!(precise.mean_steps.unwrap().to_f64(), f64::INFINITY);
        assert!((precise.endings[1].1 - DoubleDouble::from(0.25)).to_f64().abs() < 1e-25);
    }
}

#[test]
fn a_hub_with_many_spokes_is_quick() {
    let spokes = 200_000;
    let step = |&state: &i32| match state {
        0 => (1..=spokes).map(|spoke| (spoke, 1.0 / f64::from(spokes))).collect(),
        -1 => vec![],
        _ => vec![(0, 0.75), (-1, 0.25)],
    };
    assert_close(Chain::explore(0, step).unwrap().0.absorb().unwrap().mean_steps.unwrap(), 8.0);
}

#[test]
fn floats_stay_right_over_very_many_steps() {
    let steps = 10u64.pow(18);
    // Round a cycle of three, with a slow leak and a far slower one.
    let leaky = |&state: &u8| match state {
        3 | 4 => vec![],
        _ => vec![((state + 1) % 3, 0.3), (state, 0.7), (3, 2e-18), (4, 1e-305)],
    };
    let (chain, states) = Chain::explore(0, leaky).unwrap();
    let left = (-2f64).exp();
    on_every_path(|| {
        for (&state, chance) in states.iter().zip(chain.after(steps).unwrap()) {
            let truths = [left / 3.0, 1.0 - left, (1.0 - left) * 5e-288];
            assert_close(chance, truths[usize::from(state.saturating_sub(2))]);
        }
    });
    let rng = &mut fastrand::Rng::with_seed(36);
    for size in 2..30 {
        let mut weights = random_weights(rng, size, 1..4);
        weights.iter_mut().flatten().for_each(|m| m.1 *= 10i128.pow(rng.u32(..3) * 9));
        let steps = rng.u64(..) >> rng.u32(..40);
        let precise = chain_of::<DoubleDouble>(&weights).unwrap().0.after(steps).unwrap();
        for (found, truth) in
            chain_of::<f64>(&weights).unwrap().0.after(steps).unwrap().iter().zip(precise)
        {
            assert_close(found.max(1e-280), truth.to_f64().max(1e-280));
        }
    }
    let (cycle, _) = Chain::explore(0, |&state| vec![((state + 1) % 7, 1.0)]).unwrap();
    assert_eq!(cycle.after(steps).unwrap()[(steps % 7) as usize], 1.0);
    let line = |&at: &u32| if at < 9000 { vec![(at + 1, 1.0)] } else { vec![] };
    assert_eq!(Chain::explore(0, line).unwrap().0.after(steps).unwrap()[9000], 1.0);
}

#[test]
#[ignore = "slow"]
fn bad_and_oversized_chains_are_refused() {
    for chances in [[0.5, 0.4], [1.5, -0.5], [f64::NAN, 1.0], [f64::INFINITY, 1.0]] {
        let error = Chain::explore(0, |_| vec![(0, chances[0]), (1, chances[1])]).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Invalid);
    }
    let endless = Budget { seconds: 0.1, bytes: 1e7 }
        .apply(|| Chain::explore(0u32, |&state| vec![(state + 1, 1.0)]));
    assert_eq!(endless.unwrap_err().kind(), ErrorKind::Limit);
    let mut weights = random_weights(&mut fastrand::Rng::with_seed(30), 20_000, 20..21);
    weights[1].clear();
    let (tangle, _) = chain_of::<f64>(&weights).unwrap();
    assert_eq!(tangle.absorb().unwrap_err().kind(), ErrorKind::Limit);
    assert_eq!(tangle.after(1 << 40).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn faint_chances_keep_their_digits_beside_fainter_ones() {
    // Each of 64 states fades into state 65 at a rate of its own.
    let staying = |state: usize| 1.0 - state as f64 / 65536.0;
    let chain = Chain::from_rows(66, |state, row| {
        match state {
            0 => (1..=64).for_each(|target| row.add(target, 1.0 / 64.0)),
            1..=64 => [(state, staying(state)), (65, 1.0 - staying(state))]
                .into_iter()
                .for_each(|(target, chance)| row.add(target, chance)),
            _ => {}
        }
        Ok(())
    });
    let (chain, mut faint) = (chain.unwrap(), 0);
    for steps in [1_500_000, 2_100_000, 3_333_333, 12_345_678] {
        for (state, found) in chain.after(steps).unwrap().into_iter().enumerate().skip(1).take(64) {
            let truth = staying(state).powf((steps - 1) as f64) / 64.0;
            assert!((found - truth).abs() <= 1e-9 * truth + 1e-310, "{state}, {steps}: {found}");
            faint += u32::from((1e-300..1e-200).contains(&truth));
        }
    }
    assert!(faint > 10);
}
