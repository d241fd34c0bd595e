//! Long loops, taken as a power of one round.

use super::{assert_all_agree, assert_found, game, solved, Grammar};
use crate::{headline, PRIME};
use prob_core::budget::Budget;
use prob_core::{with_modulus, DynMod, Number};
use prob_models::{Value, Wanted};
use prob_rules::Detail;

const GRAMMAR: &Grammar = &[
    ("program", &[
        "@start\n@loop\n@after\n@reports",
        "@start\n@loop\n@after\n@reports",
        "@start\nrepeat @few { x = (x + flip(1/3)) % 2; @plain }\n@reports",
        "@start\nrepeat 2 {\n@loop\n}\n@reports",
        "@start\nwhile d2 == 1 {\n@loop\n}\n@reports",
        "@start\nrepeat @many {\n@step\nobserve x != 2 or flip(1/2)\n}\n@after\n@reports",
        "@start\nx = choose_max([0, 1])\n@loop\nif choose_max([0, 1]) == 1 { total += x }\nreport mean(total)",
        "@start\nrepeat @few { @step; x = choose_min([x, 1]) }\nreport x == 1",
    ]),
    ("start", &["x = @first; total = 0; cells = [0, 0, 0]; t = 0; n = @many"]),
    ("first", &["0", "0", "1", "d2", "d3 - 1"]),
    ("few", &["4", "5", "6"]),
    ("many", &["5", "6", "7", "12", "25"]),
    ("loop", &[
        "repeat @many {\n@step\n@extra\n}",
        "repeat n + d2 {\n@step\n@extra\n}",
        "for i in 1 to @many {\n@extra\n@step\n}",
        "t = 0; while t < n {\n@step\n@extra\nt += 1\n}",
        "t = 30; while t > 5/2 and x != 2 {\nt -= 2\n@step\n@extra\n}",
        "t = 0; loop {\nt += 1\nif t == 20 { break }\nif t > 9 { @step } else { @step }\n}",
        "t = 0; while t < @many {\nif flip(1/2) { t += 1; @extra } else { @step }\n}",
        "repeat 8 { repeat @few { @step } }",
        "for i in 1 to @many {\n@step\nif i % 3 == 0 { x = 0 }\n}",
        "t = 0; while t < n and x != 2 {\n@step\nt += 1\n}\ntotal += t",
        "t = 0; while t < n {\n@step\nt += 1\nif x == 1 { t += 2 }\n}",
    ]),
    ("step", &[
        "x = (x + d2) % 3", "x = (x + 1) % 3", "if x < 2 and flip(1/3) { x += 1 }", "x = 1 if x != 1 else 2 * flip(1/4)",
        "if x == 0 { x = flip(1/5) + 0 }", "while flip(1/3) { x = (x + 1) % 3; total += 1 }", "x = min(x + pick(0 to 5) // 5, 2)",
    ]),
    ("plain", &["total += x", "cells[x] += 1", "if x == 1 { total -= 1/2 }", ""]),
    ("extra", &[
        "@plain", "@plain", "@plain", "if x == 2 { break }", "if x == 1 and flip(1/2) { total += 3; stop }",
        "if x == 2 and flip(1/9) { loop { } }", "while x == 2 { total += d2 }", "if x == 2 { total += 1 / (x - @first) }",
    ]),
    ("after", &["", "", "x += d2", "total += 1 / (x - 1)", "if x == 0 { total += d2 }"]),
    ("reports", &[
        "report x\nreport mean(total)\nreport cells", "report x == 1\nreport mean(total)", "report mean(x)\nreport total",
        "report total > 2\nreport x",
    ]),
];

const REMARKS: [&str; 2] = ["as a power of one", "is followed round by round"];

#[test]
fn random_loops_agree_with_the_walker() {
    assert_all_agree(GRAMMAR, 60, REMARKS[0], Some(REMARKS[1]));
}

fn streak(flips: &str, length: u32) -> String {
    format!(
        "run = 0; repeat {flips} {{ if run < {length} {{ if flip(1/2) {{ run += 1 }} else {{ run = 0 }} }} }}
        report run == {length}"
    )
}

fn survival(days: &str) -> String {
    format!("alive = true; repeat {days} {{ if alive and flip(1 / {days}) {{ alive = false }} }}; report alive")
}

#[test]
fn long_loops_keep_their_digits() {
    assert_found(&streak("10", 3), 0.5078125, 1000);
    assert_found(&streak("1e9", 28), 0.8447386106771274, 300);
    assert_found(&survival("10"), 0.3486784401, 100);
    assert_found(&survival("1e6"), 0.3678792572316451, 20);
    let e = std::f64::consts::E;
    for (text, truth) in [
        (survival("1e18"), 1.0 / e),
        ("ok = true; for day in 1 to 1e18 { if flip(2e-16) { ok = false; break } }; report ok".into(), e.powi(-200)),
        ("days = 0; t = 0; while t < 1e18 { t += 1; days += 1; if flip(1e-18) { stop } }; report mean(days)".into(), 1e18 * (1.0 - 1.0 / e)),
        ("hits = 0; repeat 1e15 { if flip(3e-15) { hits += 1 } }; report hits >= 2".into(), 1.0 - 4.0 * e.powi(-3)),
        ("rate = d2; repeat 1e15 { observe not flip(rate / 1e15) }; report rate == d4 // 2".into(), (2.0 * e + 1.0) / (e + 1.0) / 4.0),
        ("wet = false; days = 0; repeat 1e18 { wet = flip(0.7 if wet else 0.2); days += wet }; report mean(days)".into(), 4e17),
    ] {
        assert_found(&text, truth, 100);
    }
}

const NO_HEADS: &str =
    "seen = false; repeat ROUNDS { if flip(1/2) { seen = true } }; report not seen";

#[test]
fn a_chance_below_floats_is_right_or_refused() {
    let outcome = game(&NO_HEADS.replace("ROUNDS", "1500"))
        .unwrap()
        .solve(Wanted::Floats.into(), Detail::Means);
    let chance = headline(&outcome.unwrap().reports[0].answer).unwrap().size().unwrap();
    assert!((chance.log2() + 1500.0).abs() < 1e-9);
    let long = NO_HEADS.replace("ROUNDS", "1e9");
    assert!(solved(&long).unwrap_err().to_string().contains("too small for floats"));
    assert_found(&long.replace("not seen", "seen"), 1.0, 20);
    let rare = "x = d2; repeat 1e9 { observe flip(x / 3) }; report x == 2";
    assert!(solved(rare).unwrap_err().to_string().contains("too small for floats"));
}

#[test]
fn residues_take_any_length_and_fractions_only_a_short_answer() {
    let solve = |text: &str, wanted: Wanted| {
        let outcome = Budget { seconds: 0.05, bytes: 1e8 }
            .apply(|| crate::solve(text, "", wanted, Detail::Means));
        outcome.map(|outcome| headline(&outcome.reports[0].answer).unwrap().clone())
    };
    let truth = with_modulus(PRIME, || Ok(DynMod::ratio(1, 2)?.power(10u64.pow(18)).value()));
    assert_eq!(
        solve(&NO_HEADS.replace("ROUNDS", "1e18"), Wanted::Residues(PRIME)),
        truth.map(Value::Residue)
    );
    let total =
        solve("total = 0; repeat 1e18 { total += d6 }; report mean(total)", Wanted::Fractions);
    assert_eq!(total.unwrap().fraction().unwrap().to_string(), "3500000000000000000");
    let refusal = solve(&streak("1e9", 3), Wanted::Fractions).unwrap_err();
    assert!(refusal.shortfall().unwrap().microseconds > Some(1_000_000_000), "{refusal}");
}

#[test]
fn only_what_a_run_can_come_to_is_an_error() {
    let text = |rounds: &str| {
        format!("x = 0; repeat {rounds} {{ x = (x + 2 * d2 - 1) % 4 }}\nreport 1 / (x - 1) > 0")
    };
    assert_found(&text("1e9"), 0.5, 100);
    let said = solved(&text("1e9 + 1")).unwrap_err().to_string();
    assert!(said.starts_with("line 2") && said.contains("x = 1"), "{said}");
    let inside =
        "x = 0; repeat 1e9 { if x < 5 and flip(1/9) { x += 1; y = 1 / (4 - x) } }; report x";
    assert!(solved(inside).unwrap_err().to_string().contains("x = 4"));
}

#[test]
fn a_short_loop_stays_as_it_is() {
    assert!(!solved(&streak("900", 3)).unwrap().1.contains("power"));
}
