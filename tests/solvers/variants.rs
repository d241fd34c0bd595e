//! Each problem's variants against one another, across floats, fractions and residues.

use crate::support::{answers, problem};
use fastrand::Rng;
use itertools::Itertools;
use prob::{Entry, Random, Request, Size, Wanted, PROBLEMS};
use prob_core::exact::{to_f64, to_residue, BigRational};
use prob_core::{with_modulus, ErrorKind, Result};
use std::collections::HashSet;

fn solved(
    problem: &dyn Entry,
    case: &str,
    wanted: Wanted,
    variant: Option<&str>,
) -> Result<Vec<String>> {
    let output = problem.output(&[case.to_owned()], Request { wanted, variant })?;
    Ok(answers(&output).into_iter().map(str::to_owned).collect())
}

/// The answers, unless the variant refuses the case.
fn if_it_fits(
    problem: &dyn Entry,
    case: &str,
    wanted: Wanted,
    variant: &str,
) -> Option<Vec<String>> {
    let outcome = solved(problem, case, wanted, Some(variant));
    assert!(
        outcome.as_ref().err().map_or(true, |error| error.kind() == ErrorKind::Limit),
        "{case}: {outcome:?}"
    );
    outcome.ok()
}

#[track_caller]
fn assert_within(tolerance: f64, found: &[String], truth: &[f64], context: &str) {
    for (found, truth) in found.iter().zip_eq(truth) {
        let found = found.parse().unwrap_or_else(|_| to_f64(&found.parse().unwrap()));
        assert!((found - truth).abs() <= tolerance, "{context}: {found} is not {truth}");
    }
}

/// Holds every variant, in every number type, to the exact answer. Returns those that answered.
fn hold_to_exact(problem: &dyn Entry, case: &str) -> Vec<&'static str> {
    let exact = solved(problem, case, Wanted::Exact, None).unwrap();
    let values: Vec<BigRational> = exact.iter().map(|text| text.parse().unwrap()).collect();
    let floats = values.iter().map(to_f64).collect_vec();
    let in_full = matches!(
        problem.about().tolerance,
        prob::Tolerance::Absolute(_) | prob::Tolerance::Relative(_)
    );
    let (rounded, tolerance) =
        if in_full { (Wanted::Reference, 1e-13) } else { (Wanted::Digits(10), 5.001e-11) };
    let mut answered = Vec::new();
    for variant in problem.variants().iter().map(|variant| variant.name) {
        let context = format!("{variant} on {case}");
        if let Some(found) = if_it_fits(problem, case, rounded, variant) {
            assert_within(tolerance, &found, &floats, &context);
            answered.push(variant);
        }
        assert!(
            if_it_fits(problem, case, Wanted::Exact, variant).map_or(true, |found| found == exact),
            "{context}"
        );
        for prime in [2, 3, 7, 101, 2_147_483_647] {
            let truth: Result<Vec<String>> = with_modulus(prime, || {
                values.iter().map(|v| Ok(to_residue(v)?.to_string())).collect()
            });
            match solved(problem, case, Wanted::Modulo(prime), Some(variant)) {
                Err(refusal) if refusal.kind() == ErrorKind::Limit => {}
                found => assert_eq!(found.ok(), truth.ok(), "{context} modulo {prime}"),
            }
        }
    }
    answered
}

#[test]
fn variants_agree_on_generated_cases() {
    for &problem in PROBLEMS {
        let generated =
            (0..12).flat_map(|seed| problem.generate(&mut Random::new(seed), Size::Small));
        let cases = generated.chain([problem.ladder().1.swap_remove(0).1]).unique();
        let answered: HashSet<_> = cases.flat_map(|case| hold_to_exact(problem, &case)).collect();
        assert_eq!(
            answered.len(),
            problem.variants().len(),
            "{}: only {answered:?}",
            problem.name()
        );
    }
}

#[test]
fn variants_agree_outside_the_judges_limits() {
    let awkward = [
        ("dice-sums", "40|0|-3"),
        ("volcano-minion", "3 9 9 2 2|3 10 9 2 2|3 11 9 2 2|3 12 9 2 2|3 13 9 2 2|3 1 1 2 2|3 40 9 1000000000 4|1 1000 999|9 14 1 1 2 1 3 1 1 2 3"),
        ("meeting-geometry", "0 1e-300 0 3e-300 1e-300|0 1e-300 0 1e18 0|-268435455 268435455 -268435455 268435455 268435455|268435454 268435455 -268435455 268435455 268435455|-1e18 1e18 -1e18 1e18 1e18|1/3 1/2 2/7 5/7 1/11|5 5 5 5 0|1 1 0 4 0.5|0 1e18 7 7 1e17|999999999999999999.25 1e18 999999999999999999.5 1e18 0.125"),
        ("ball-gambling", "1 1 300|866666 866667 866667|866667 866667 866667|1e18 1e18 1"),
        ("ssr-streaks", "0 1 3 3|1 0 2 9|0 2/3 2 200|0 0.999 40 90|0 1e-40 1 7|0 0.5 1 77|0 0.5 1 78|0 0.9999999999999999999999999999999999999999 3 9"),
        ("bonus-cards", "30 1000000000 1|30 1 1000000000|25 12 13|1 0 1|1 1 0|24 24 0|26 12 13"),
        ("lucky-coins", "2 1 0.9999 1 0.9999|3 2 0 1 0 1 0.5|2 1 1e-30 1 0.3|3 1 0.999 2 1/3 1 0.99|1 1e18 0.5"),
        ("dice-guessing", "2 14 1 1 1 1 1 1 1 1 1 1 1 1 1 1 2 1 1 1 1 1 1 1 1 1 1 1 1 1|6 1 1 2 3 4 5 6"),
        ("greater-number", "1 100|10 1|2 30|5 2"),
        ("knight-duels", "1 0|2 1 1|30 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0"),
    ];
    for (name, cases) in awkward {
        for case in cases.split('|') {
            assert!(!hold_to_exact(problem(name), &format!("{case}\n")).is_empty());
        }
    }
}

#[test]
fn floats_agree_on_large_cases() {
    let rivals = [
        ("volcano-minion", "state-dp", "3 200 66 70 74|2 990 495 1000000000|60 70 2 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2"),
        ("ssr-streaks", "matrix-power", "0 0.5 53 680000000000000000|0 0.5 55 1e18|0 1e-18 1 1e18|0 0.25 20 5e13"),
        ("ssr-streaks", "linear-dp", "0 0.999999 1000000 3000000|0 0.9999 50000 2000000"),
        ("bonus-cards", "round-dp", "1500 750 750|1500 1 1600|1000 1000000000 500000000|1200 3000 5000"),
    ];
    for (name, rival, cases) in rivals {
        for case in cases.split('|') {
            let truth = solved(problem(name), case, Wanted::Reference, Some(rival)).unwrap();
            let truth = truth.iter().map(|text| text.parse().unwrap()).collect_vec();
            assert_within(
                3e-13,
                &solved(problem(name), case, Wanted::Reference, None).unwrap(),
                &truth,
                case,
            );
        }
    }
}

#[test]
fn overlapping_guesses_agree_with_the_automaton() {
    let mut rng = Rng::with_seed(3);
    let rows = (0..60)
        .map(|_| (0..50).map(|_| 1 + u8::from(rng.u8(..25) == 0)).join(" "))
        .unique()
        .collect_vec();
    let (guessing, case) =
        (problem("dice-guessing"), format!("{} 50 {}", rows.len(), rows.join(" ")));
    let both = |wanted| {
        ["correlation", "automaton-gauss"]
            .map(|v| solved(guessing, &case, wanted, Some(v)).unwrap())
    };
    let ([by_overlaps, by_chain], [residues, other_residues]) =
        (both(Wanted::Reference), both(Wanted::Modulo(998_244_353)));
    assert_within(
        1e-13,
        &by_overlaps,
        &by_chain.iter().map(|text| text.parse().unwrap()).collect_vec(),
        "floats",
    );
    assert_eq!(residues, other_residues);
}

#[test]
fn long_lines_of_knights_agree_with_the_recurrence() {
    let mut rng = Rng::with_seed(4);
    let patterns: [&mut dyn FnMut(u32) -> bool; 5] = [
        &mut |_| rng.bool(),
        &mut |i| i < 5000,
        &mut |i| i % 3 > 0,
        &mut |i| i % 4000 < 2500,
        &mut |i| i > 6000,
    ];
    for (pattern, prime) in
        patterns.into_iter().zip([1_000_000_007, 998_244_353, 2_147_483_647, 7, 3])
    {
        let case = format!("9001 {}", (0..9001).map(|knight| u8::from(pattern(knight))).join(" "));
        let by = |variant| {
            solved(problem("knight-duels"), &case, Wanted::Modulo(prime), Some(variant)).unwrap()
        };
        assert_eq!(by("lattice-paths"), by("prefix-dp"));
    }
}
