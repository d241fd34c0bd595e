//! Programs as they are first written, against values that were computed in other ways.

use crate::{headline, is, solve, KINDS};
use prob_core::budget::Budget;
use prob_core::judge::Reader;
use prob_models::Wanted;
use prob_rules::{Detail, Rules};

/// Each with its answer as it stands, a large `n`, and its answer for that.
const PROGRAMS: [(&str, &str, &str, f64); 10] = [
    (include_str!("keep.prob"), "416603/25000", "60", 175.07397021922515),
    (include_str!("successes.prob"), "23589/50000", "100", 0.22074223875774063),
    (include_str!("birthday.prob"), "1/365", "23", 0.5072972343239854),
    (include_str!("risk.prob"), "3347/7776", "14", 0.47594514387626374),
    (include_str!("abilities.prob"), "31812638051/2176782336", "12", 86.38267091043043),
    (include_str!("full-house.prob"), "6/4165", "17", 0.8207203319751624),
    (include_str!("eights.prob"), "22103/23328", "72", 0.00026611966274139225),
    (include_str!("checksum.prob"), "7561/10000", "40", 0.11330279464729114),
    (include_str!("ends.prob"), "17728249/19531250", "200", 0.5001423038376348),
    (include_str!("inversions.prob"), "2529/1976", "50", 561.5508332079615),
];

#[track_caller]
fn assert_answered(text: &str, n: &str, truth: f64) {
    let game = Rules::parse(text).unwrap().with("n", n).unwrap().start(&mut Reader::new(&b""[..]));
    let outcome = Budget { seconds: 5.0, bytes: 1e9 }
        .apply(|| game?.solve(Wanted::Floats.into(), Detail::Tables));
    let found = headline(&outcome.unwrap().reports[0].answer).unwrap().size().unwrap().narrow();
    assert!((found / truth - 1.0).abs() < 1e-10, "{text}\n{found} is not {truth}");
}

#[test]
fn each_is_right_when_small_and_answered_when_large() {
    for (text, fraction, n, truth) in PROGRAMS {
        for wanted in KINDS {
            let outcome = solve(text, "", wanted, Detail::Tables).unwrap();
            assert!(
                is(headline(&outcome.reports[0].answer).unwrap(), &fraction.parse().unwrap()),
                "{text}"
            );
        }
        assert_answered(text, n, truth);
    }
}

#[test]
#[ignore = "slow"]
fn the_machine_alone_collects_cards_of_unequal_rarity() {
    assert_answered(include_str!("cards.prob"), "5", 31.122557997557998);
    assert_answered(include_str!("cards.prob"), "19", 251.03084045651417);
}

#[test]
fn what_plainly_has_too_many_states_is_refused_with_most_of_the_budget_left() {
    for text in [
        "xs = [d6 for i in 1 to 40]; report table(xs)",
        "got = [false] * 40; while not all(got) { got[pick(0 to 39, 1 to 40)] = true }; report true",
    ] {
        let (refusal, left) = Budget { seconds: 10.0, bytes: 2e8 }
            .apply(|| (solve(text, "", Wanted::Fractions, Detail::Means).err(), Budget::left()));
        let refusal = refusal.unwrap().to_string();
        assert!(refusal.contains("line 1") && refusal.contains("random runs show"), "{refusal}");
        assert!(left.seconds > 7.0, "{text}");
    }
}
