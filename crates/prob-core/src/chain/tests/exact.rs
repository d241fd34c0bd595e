//! Every number type against fractions, and those against plain elimination.

use super::*;
use crate::exact::{to_f64, to_residue, BigRational};
use crate::testing::for_each_prime;
use crate::DynMod;

/// The endings, then never, then the mean if there is one.
fn flattened<T: Number>(found: Absorption<T>) -> Vec<T> {
    found.endings.into_iter().map(|e| e.1).chain([found.never]).chain(found.mean_steps).collect()
}

/// Each state's whole row of the transition matrix.
fn transitions(weights: &Weights, states: &[usize]) -> Vec<Vec<BigRational>> {
    let chance = |from: usize, to: usize| {
        let weight =
            |only: bool| weights[from].iter().filter(|m| !only || m.0 == to).map(|m| m.1).sum();
        BigRational::ratio(weight(true), weight(false))
            .unwrap_or(Number::whole((from == to).into()))
    };
    states.iter().map(|&from| states.iter().map(|&to| chance(from, to)).collect()).collect()
}

/// By Gauss–Jordan on the equations of the visits.
fn literal_absorption(moves: &[Vec<BigRational>]) -> Absorption<BigRational> {
    let (size, zero) = (moves.len(), BigRational::zero());
    let absorbs: Vec<bool> = (0..size).map(|s| moves[s][s] == Number::one()).collect();
    let mut can_end = absorbs.clone();
    for (from, to) in (0..size.pow(3)).map(|i| (i / size % size, i % size)) {
        can_end[from] |= can_end[to] && moves[from][to] != zero;
    }
    let is_passing = |state: usize| state < size && can_end[state] && !absorbs[state];
    let entry = |to: usize, from: usize| {
        let own = BigRational::whole((from == to || (from, to) == (size, 0)).into());
        own - if is_passing(from) { &moves[from][to] } else { &zero }
    };
    let mut rows: Vec<Vec<_>> =
        (0..size).map(|r| (0..=size).map(|c| entry(r, c)).collect()).collect();
    for step in 0..size {
        let pivot: Vec<_> = rows[step].iter().map(|x| x / &rows[step][step]).collect();
        for row in &mut rows {
            let factor = -row[step].clone();
            BigRational::add_scaled(row, &pivot, &factor);
        }
        rows[step] = pivot;
    }
    let sum =
        |keep: &dyn Fn(usize) -> bool| (0..size).filter(|&s| keep(s)).map(|s| &rows[s][size]).sum();
    Absorption {
        huge_mean: None,
        mean: can_end.iter().all(|&can| can).then(|| Wide::new(sum(&is_passing))),
        endings: (0..size).filter(|&s| absorbs[s]).map(|s| (s, rows[s][size].clone())).collect(),
        never: sum(&|state| !can_end[state]),
        mean_steps: can_end.iter().all(|&can| can).then(|| sum(&is_passing)),
    }
}

/// Holds floats and residues to `truth`.
fn check_other_types(
    weights: &Weights,
    truth: &[BigRational],
    floats: impl Fn(Chain<f64>) -> Result<Vec<f64>>,
    residues: impl Fn(Chain<DynMod>) -> Result<Vec<DynMod>>,
) {
    on_every_path(|| {
        let found = floats(chain_of(weights).unwrap().0).unwrap();
        assert_eq!(found.len(), truth.len());
        found.iter().zip(truth).for_each(|(&found, truth)| assert_close(found, to_f64(truth)));
    });
    for_each_prime(|| match chain_of(weights).and_then(|(chain, _)| residues(chain)) {
        Ok(found) => assert_eq!(Ok(found), truth.iter().map(to_residue).collect()),
        Err(error) => {
            assert!(error.kind() == ErrorKind::DivisionByZero && DynMod::modulus() < 1 << 20);
        }
    });
}

fn check_absorption(weights: &Weights, truth: Absorption<BigRational>) {
    let (floats, residues) =
        (|c: Chain<_>| c.absorb().map(flattened), |c: Chain<_>| c.absorb().map(flattened));
    check_other_types(weights, &flattened(truth), floats, residues);
}

#[test]
fn small_chains_match_plain_elimination() {
    let rng = &mut fastrand::Rng::with_seed(31);
    let shapes = (0..600).map(|round| (1 + round % 12, round % 3 / 2..4));
    for (size, degrees) in shapes.chain([(20, 0..20), (28, 0..30), (36, 0..12)]) {
        let weights = random_weights(rng, size, degrees);
        let (chain, states) = chain_of::<BigRational>(&weights).unwrap();
        let truth = literal_absorption(&transitions(&weights, &states));
        assert_eq!(chain.absorb().as_ref(), Ok(&truth));
        check_absorption(&weights, truth);
    }
}

#[test]
fn large_chains_agree_across_number_types() {
    let rng = &mut fastrand::Rng::with_seed(32);
    for (size, degrees) in [(200, 6..7), (500, 2..4), (900, 1..3)] {
        let mut weights = random_weights(rng, size, degrees);
        weights[size - 5..].iter_mut().for_each(Vec::clear);
        // Two hubs, whose rows are long enough to be indexed.
        for hub in 0..2 {
            weights[hub] = (0..size).map(|target| (target, rng.i128(1..9))).collect();
            (2..size - 5).step_by(9).for_each(|state| weights[state].push((hub, 1)));
        }
        check_absorption(&weights, chain_of(&weights).unwrap().0.absorb().unwrap());
    }
}

#[test]
fn tiny_chances_in_a_dense_chain_keep_their_digits() {
    let rng = &mut fastrand::Rng::with_seed(33);
    // Every step up is rare, so each ending's chance is a product of several rare ones.
    let weight = |from: usize, to: usize| if to > from { 1 } else { 10i128.pow(30) };
    let row = |from: usize| {
        (0..(from + 4).min(30)).map(|to| (to, weight(from, to) * rng.i128(1..9))).collect()
    };
    let mut weights: Weights = (0..30).map(row).collect();
    weights[29].clear();
    weights[1].clear();
    let truth = chain_of::<BigRational>(&weights).unwrap().0.absorb().unwrap();
    assert!((1e-300..1e-250).contains(&to_f64(&truth.endings[1].1)));
    check_absorption(&weights, truth);
}

#[test]
fn floats_keep_their_digits_whatever_the_sizes_of_the_chances() {
    let rng = &mut fastrand::Rng::with_seed(35);
    for round in 0..24 {
        // One likely move a state; the others have chances down to 2^-1000.
        let (size, rarest) = (24, [60, 400, 1000][round % 3]);
        let mut row = |state: usize| {
            let count = if state + 3 < size { 2 + round / 2 } else { 0 };
            let mut moves: Vec<_> = (0..count)
                .map(|_| {
                    (rng.usize(..size), BigRational::whole(2).power(rng.u64(5..rarest)).recip())
                })
                .collect();
            let rest = BigRational::one() - moves.iter().map(|m| &m.1).sum::<BigRational>();
            moves.push((if count > 0 { rng.usize(..size - 3) } else { state }, rest));
            moves
        };
        let rows: Vec<_> = (0..size).map(&mut row).collect();
        let truth = Chain::explore(0, |&state| rows[state].clone()).unwrap().0.absorb().unwrap();
        let rounded = |&state: &usize| rows[state].iter().map(|m| (m.0, to_f64(&m.1))).collect();
        let found = Chain::explore(0, rounded).unwrap().0.absorb().unwrap();
        for (found, truth) in flattened(found).into_iter().zip(flattened(truth)) {
            let [found, truth] = [found, to_f64(&truth)].map(|x| x.clamp(1e-300, f64::MAX));
            assert_close(found, truth);
        }
    }
}

#[test]
fn steps_match_the_definition() {
    let rng = &mut fastrand::Rng::with_seed(34);
    for round in 0..60 {
        let weights = random_weights(rng, 1 + round % 9, 0..4);
        let (chain, states) = chain_of::<BigRational>(&weights).unwrap();
        let (moves, size) = (transitions(&weights, &states), states.len());
        let mut truth: Vec<_> = (0..size).map(|s| BigRational::whole((s == 0).into())).collect();
        for steps in 0..20 {
            assert_eq!(chain.after(steps).as_ref(), Ok(&truth));
            assert_eq!(chain.by_squaring(steps).as_ref(), Ok(&truth));
            check_other_types(&weights, &truth, |c| c.after(steps), |c| c.after(steps));
            check_other_types(&weights, &truth, |c| c.by_squaring(steps), |c| c.by_squaring(steps));
            truth =
                (0..size).map(|to| (0..size).map(|s| &truth[s] * &moves[s][to]).sum()).collect();
        }
    }
}

#[test]
fn short_answers_are_found_however_large_their_bound() {
    let goal = 50_000;
    let fair = |at: usize| {
        if at % goal == goal - 1 || at == goal {
            vec![]
        } else {
            vec![(at + 1, 1), ((at + goal) % (goal + 1), 1)]
        }
    };
    let found = chain_of::<BigRational>(&(0..=goal).map(fair).collect()).unwrap().0.absorb();
    assert_eq!(found.unwrap().mean_steps, Some(BigRational::whole(goal as i128 - 1)));
    let (cycle, _) = chain_of::<BigRational>(&vec![vec![(1, 1)], vec![(0, 1)]]).unwrap();
    assert_eq!(cycle.after(u64::MAX), Ok(vec![Number::zero(), Number::one()]));
}

#[test]
fn a_long_answer_of_an_acyclic_chain_is_refused_before_it_uses_the_budget() {
    let size = 30_000;
    let die =
        |at: usize| (1..=3).filter(|_| at < size).map(|face| ((at + face).min(size), 1)).collect();
    let (chain, _) = chain_of::<BigRational>(&(0..=size).map(die).collect()).unwrap();
    let budget = Budget { seconds: 3.0, ..Budget::DEFAULT };
    let (refusal, left) = budget.apply(|| (chain.absorb().unwrap_err(), Budget::left()));
    assert!(refusal.shortfall().is_some() && left.seconds > 2.5, "{left:?}");
}

#[test]
fn an_unlucky_prime_is_passed_over_and_long_answers_are_refused() {
    let prime = crate::exact::lifting::primes().next().unwrap().into();
    let (chain, _) = chain_of::<BigRational>(&vec![vec![(0, 1), (1, prime)], vec![]]).unwrap();
    assert_eq!(chain.absorb().unwrap().mean_steps, BigRational::ratio(prime + 1, prime).ok());
    assert_eq!(chain.after(1 << 50).unwrap_err().kind(), ErrorKind::Limit);
}
