//! meeting-geometry against a literal reading of its game, at its limits, and on its traps.

use crate::support::agreement::assert_variants_agree;
use crate::support::limits::{answered, at_limit, residue, EXACT, MODULO};
use crate::support::literal::{assert_close, ratio, SAMPLING_ERROR, TRIALS};
use crate::support::run;
use crate::support::traps::assert_caught;
use itertools::Itertools;
use prob_core::exact::{to_fixed, BigRational};

const NAME: &str = "meeting-geometry";

#[test]
fn it_matches_a_literal_reading_of_the_game() {
    assert_close(NAME, 60, SAMPLING_ERROR, |rng| {
        let mut quarters = |most: u8| f64::from(rng.u8(..=most)) / 4.0;
        let [t1, s1, first, second, wait] =
            [quarters(8) - 1.0, quarters(8) - 1.0, quarters(5), quarters(5), quarters(6)];
        let met = (0..TRIALS)
            .filter(|_| (t1 + first * rng.f64() - s1 - second * rng.f64()).abs() <= wait);
        (
            format!("{t1} {} {s1} {} {wait}\n", t1 + first, s1 + second),
            vec![met.count() as f64 / TRIALS as f64],
        )
    });
}

#[test]
fn variants_agree_outside_the_judges_limits() {
    assert_variants_agree(NAME, 240, "0 1e-300 0 3e-300 1e-300|0 1e-300 0 1e18 0|-268435455 268435455 -268435455 268435455 268435455|268435454 268435455 -268435455 268435455 268435455|-1e18 1e18 -1e18 1e18 1e18|1/3 1/2 2/7 5/7 1/11|5 5 5 5 0|1 1 0 4 0.5|0 1e18 7 7 1e17|999999999999999999.25 1e18 999999999999999999.5 1e18 0.125");
}

#[test]
fn the_answers_at_the_limits_are_right() {
    let windows = |end| format!("1 -{end} 0 0 {end} 5");
    // They meet in a triangle with legs of 5.
    let chance = ratio(25, 2) * ratio(1, 10).pow(36);
    for (flags, truth) in
        [(&[][..], "0.00000000".into()), (EXACT, chance.to_string()), (MODULO, residue(&chance))]
    {
        assert_eq!(at_limit(NAME, flags, 10u64.pow(18), windows), [truth]);
    }
}

/// Small cases skip the planner, which must still settle these: their ninth decimal is a last 5.
#[test]
fn ties_round_as_the_fractions_do() {
    let cases = (1..200).map(|wait| format!("0 4000 0 25000 {wait}\n"));
    let input = format!("199\n{}", cases.collect::<String>());
    let exact = answered(NAME, EXACT, &input).into_iter().map(|text| text.parse().unwrap());
    let exact: Vec<BigRational> = exact.collect();
    let is_tie = |chance: &&BigRational| *(*chance * ratio(100_000_000, 1)).denom() == 2.into();
    assert!(exact.iter().filter(is_tie).count() >= 20);
    assert_eq!(answered(NAME, &[], &input), exact.iter().map(|c| to_fixed(c, 8)).collect_vec());
}

// The traps of the editorial.

/// The area of the rectangle with y − x ≤ z, in floats.
fn area_under(case: &[f64], z: f64) -> f64 {
    let corner = |x: f64, y: f64| (z + x - y).max(0.0).powi(2) / 2.0;
    corner(case[1], case[2]) - corner(case[0], case[2]) - corner(case[1], case[3])
        + corner(case[0], case[3])
}

/// Windows of length zero are a trap of their own, so they are answered rightly.
fn meeting(case: &[f64], area: impl Fn(f64) -> f64) -> String {
    match (case[1] - case[0]) * (case[3] - case[2]) {
        all if all > 0.0 => (area(all) / all).to_string(),
        _ => {
            run(NAME, &[], format!("1 {}", case.iter().join(" "))).success().replace("Case #1:", "")
        }
    }
}

#[test]
fn lines_told_apart_by_the_sign_of_the_wait() {
    assert_caught(NAME, |case| {
        let outside = |all: f64, z: f64| {
            if z > 0.0 {
                all - area_under(case, z)
            } else {
                area_under(case, z)
            }
        };
        meeting(case, |all| all - outside(all, case[4]) - outside(all, -case[4]))
    });
}

#[test]
fn a_wait_cut_to_a_whole_number() {
    assert_caught(NAME, |case| {
        meeting(case, |_| area_under(case, case[4].trunc()) - area_under(case, -case[4].trunc()))
    });
}

#[test]
fn an_area_in_floats_far_from_zero() {
    assert_caught(NAME, |case| {
        // The integral of y − x is taken as a difference of squares of the coordinates themselves.
        let ramp_integral = |y: f64| {
            (case[1].max(y).powi(2) - case[0].max(y).powi(2)) / 2.0
                - y * (case[1].max(y) - case[0].max(y))
        };
        let under = |z: f64| ramp_integral(case[2] - z) - ramp_integral(case[3] - z);
        meeting(case, |_| under(case[4]) - under(-case[4]))
    });
}
