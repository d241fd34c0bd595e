//! Games with no bound, against closed forms and against the same games with a cap.

use crate::{headline, seeds, solve, PRIME};
use prob_core::budget::Budget;
use prob_core::judge::Notation;
use prob_core::{Result, Wide};
use prob_models::{Key, Value, Wanted};
use prob_rules::{Detail, Outcome};

const PIG: &str = "points = 0
while choose_max([\"roll\", \"hold\"]) == \"roll\" {
    face = d6; if face == 1 { points = 0; break }; points += face
}\n";
const WALK: &str = "x = 0; top = 0; while flip(3/4) { x += pick([-1, 1]); top = max(top, x) }\n";

/// A small budget also shortens the patience with a game that does not settle.
fn briefly(text: &str, wanted: Wanted, detail: Detail) -> Result<Outcome> {
    Budget { seconds: 0.4, bytes: 2e8 }.apply(|| solve(text, "", wanted, detail))
}

#[track_caller]
fn in_floats(text: &str, detail: Detail) -> Outcome {
    briefly(text, Wanted::Floats, detail).unwrap_or_else(|error| panic!("{text}\n{error}"))
}

fn size(value: Option<&Value>) -> Wide {
    value.unwrap().size().unwrap()
}

fn figure(outcome: &Outcome) -> f64 {
    size(headline(&outcome.reports[0].answer)).narrow()
}

#[track_caller]
fn assert_near(found: f64, truth: f64, text: &str) {
    assert!((found - truth).abs() <= 1e-10 * truth.abs(), "{text}\n{found} is not {truth}");
}

#[test]
fn known_figures_are_found_and_the_cut_is_told() {
    let e = std::f64::consts::E;
    // The walk ever gets one step higher with this chance.
    let rise = (4.0 - 7f64.sqrt()) / 3.0;
    for (text, truth, is_proved) in [
        (&*format!("{PIG}report mean(points)"), 8.141794893727033, false),
        (&format!("{WALK}report top >= 2"), rise * rise, true),
        ("n = 1; t = 0; while n > 0 { n += pick([-1, 1], [2, 1]); t += 1 }; report t", 3.0, false),
        ("n = 1; all = 0; while n > 0 { all += n; n = poisson(n / 2) }; report all", 2.0, false),
        ("n = 1; all = 0; while n > 0 { all += n; n = binomial(2 * n, 0.3) }; report all", 2.5, false),
        ("a = 0; b = 0; while abs(a - b) < 2 { if flip(0.6) { a += 1 } else { b += 1 } }; report a > b", 9.0 / 13.0, true),
        ("fn f() { if flip(1/3) { return 1 }; return 2 * f() % 5 }; report f() == 1", 27.0 / 65.0, true),
        ("fn f() { if flip(1/2) { return 0 }; return 1 + f() }; report f()", 1.0, false),
        ("n = 0; fn grow() { n += 1; if flip(0.3) { grow(); grow() } }; grow(); report n", 2.5, false),
        ("prize = 1; while flip(1/3) { prize *= 2 }; report mean(prize)", 2.0, false),
        ("n = poisson(20); observe binomial(n, 1/4) == 3; report mean(n)", 18.0, false),
        ("n = poisson(1); observe n >= 50 and n <= 51; report n == 51", 1.0 / 52.0, true),
        ("report poisson(2) == 0", e.powi(-2), true),
        ("report mean(3 ** poisson(30))", e.powi(60), false),
        ("report mean(roll(\"5d12!!kh1\"))", 13.123906074900678, false),
        ("report roll(\"d6!\") > 600", 6f64.powi(-100), true),
        ("report mean(roll(\"d6! - 2d4!\"))", 4.2 - 20.0 / 3.0, false),
        ("report mean(binomial(1000000, 0.3))", 3e5, false),
        ("report binomial(1000000, 0.3) == 300000", 8.705631546367e-4, true),
    ] {
        let outcome = in_floats(text, Detail::Means);
        assert_near(figure(&outcome), truth, text);
        assert!(outcome.cut.unwrap().narrow() < 1e-12, "{text}");
        assert!(size(outcome.never.get(Key::Never)).is_zero(), "{text}");
        assert_eq!(outcome.notes[0].contains("no proof"), !is_proved, "{text}");
    }
}

#[test]
fn far_tails_keep_their_digits() {
    let log10 = |text| {
        let outcome = in_floats(text, Detail::Means);
        let chance = size(headline(&outcome.reports[0].answer));
        (chance.log2() * std::f64::consts::LOG10_2, outcome.cut.is_some())
    };
    let (all, is_cut) = log10("report binomial(3000, 0.3) == 3000");
    assert!((all - 3000.0 * 0.3f64.log10()).abs() < 1e-10 && !is_cut);
    let factorial: f64 = (1..=200).map(|factor| f64::from(factor).log10()).sum();
    let (far, _) = log10("report poisson(1) == 200");
    assert!((far + factorial + std::f64::consts::LOG10_E).abs() < 1e-10);
    let exact = solve("report binomial(700, 0.3) >= 230", "", Wanted::Fractions, Detail::Means);
    let floats = in_floats("report binomial(700, 0.3) >= 230", Detail::Means);
    assert_near(figure(&floats), figure(&exact.unwrap()), "700 trials");
    let huge = "report mean(10 ** binomial(560, 0.3))";
    let huge = solve(huge, "", Wanted::Floats, Detail::Means).unwrap();
    let digits = size(headline(&huge.reports[0].answer)).log2();
    assert_near(digits, 560.0 * 3.7f64.log2(), "a mean past the range of floats");
    let rare = in_floats("report roll(\"d6! + 200 > d6!\") == false", Detail::Means);
    assert!((1e-27..1e-25).contains(&figure(&rare)));
}

#[test]
fn random_games_agree_with_themselves_under_a_far_cap() {
    for seed in seeds(12) {
        let random = &mut fastrand::Rng::with_seed(seed);
        let (sides, step, goal) = (random.u8(3..=6), random.u8(1..=3), random.u8(2..=9));
        let report = ["x >= GOAL", "mean(x)", "mean(x * x)"][random.usize(..3)];
        let (game, cap) = match seed % 4 {
            0 => ("x = 0; n = STEP; while n > 0 { n -= 1; f = dSIDES; x += f > 2; n += f == 1; CAP }", "x > 70"),
            1 => ("x = 0; y = 0; while flip(1/2) { y += dSIDES - STEP; x = max(x, y); CAP }", "abs(y) > 90"),
            2 => ("x = 0; while choose_max([true, false]) { f = dSIDES; x += STEP * f; if f == 1 { x = 0; break }; CAP }", "x > 400"),
            _ => ("x = STEP; while flip(1/2) { x += dSIDES; if x % 3 == 0 { x //= 2 }; CAP }; observe x > GOAL", "x > 400"),
        };
        let text = format!("{game}; report {}", if seed % 4 == 2 { "mean(x)" } else { report });
        let text = text.replace("SIDES", &sides.to_string()).replace("STEP", &step.to_string());
        let text = text.replace("GOAL", &goal.to_string());
        let free = in_floats(&text.replace("CAP", ""), Detail::Means);
        let capped = text.replace("CAP", &format!("if {cap} {{ break }}"));
        let capped = solve(&capped, "", Wanted::Floats, Detail::Means).unwrap();
        assert_near(figure(&free), figure(&capped), &text);
        assert!(capped.cut.is_none(), "{text}");
    }
}

#[test]
fn a_finite_game_is_never_cut_however_far_its_cap() {
    let walk = |condition: &str, step: &str| {
        format!("x = 1; y = 0; while x > 0 and {condition} {{ x += pick([-1, 1], [3, 1]); {step} }}; report x == 0")
    };
    for text in [
        walk("x < 30000", ""),
        walk("x != 30000", ""),
        walk("x * x < 1e9", ""),
        walk("x // 10000 < 3", ""),
        walk("x in 1 to 30000", ""),
        walk("true", "x = min(x, 30000)"),
        walk("true", "x %= 30000"),
        walk("flip(1 - x / 30000)", ""),
        walk("y < 200", "y += 1"),
        walk("x * x < 30000 * x", ""),
        walk("10 * x < 9 * x + 30000", ""),
        "left = [30000, 3]; x = 0; while min(left) > 0 and flip(1/2) { left[0] -= 1; x += 2 }; report x % 3 == 0".into(),
        "n = 0; while flip(1/2) { n += 1 }; report n > 30000".into(),
        "x = 0; repeat 200 { x += d2; while flip(1/2) { } }; report x % 7 == 0".into(),
    ] {
        let outcome = solve(&text, "", Wanted::Floats, Detail::Means).unwrap();
        assert!(outcome.cut.is_none() && outcome.notes.is_empty(), "{text}");
    }
}

#[test]
fn a_game_whose_cap_is_past_the_budget_is_cut() {
    let text = "x = 0; while x < 1e9 and flip(1/2) { x += 1 }; report x % 2 == 0";
    let outcome = Budget { seconds: 0.05, bytes: 2e8 }.apply(|| in_floats(text, Detail::Means));
    assert_near(figure(&outcome), 2.0 / 3.0, text);
    assert!(outcome.notes[0].contains("too large for the budget"));
}

#[test]
fn what_does_not_settle_is_refused_with_its_variable() {
    let doubling = "prize = 1; while flip(1/2) { prize *= 2 }\n";
    let branching =
        |odds| format!("n = 1; t = 0; while n > 0 {{ n += pick([-1, 1], {odds}); t += 1 }}\n");
    for (text, cause) in [
        (format!("{doubling}report mean(prize)"), "does not settle as `prize`"),
        (format!("{doubling}report mean(prize * pick([-1, 1]))"), "does not settle as `prize`"),
        (branching("[1, 1]") + "report mean(t)", "`n` has no bound, and too many"),
        (
            branching("[1, 2]") + "report n == 0",
            "0.50, which hardly falls): give it a cap, as in `if abs(n) > 1000 { stop }`",
        ),
        (
            "x = 1; while choose_max([true, false]) { x *= 2; if flip(0.4) { x = 0; break } }; report x".into(),
            "does not settle as `x`",
        ),
        ("observe poisson(2) < 0; report 1".into(), "no run is left"),
    ] {
        let error = briefly(&text, Wanted::Floats, Detail::Means).err().unwrap();
        assert!(error.to_string().contains(cause) && error.shortfall().is_none(), "{text}\n{error}");
    }
}

#[test]
fn only_what_is_proved_has_exact_figures_or_digits() {
    let digits = |count| Wanted::Proven(Notation::Fixed(count));
    for (text, name) in [
        (&*format!("{WALK}report top >= 2"), "has no bound"),
        ("report poisson(2) == 0", "`poisson`"),
        ("report roll(\"d6!\") % 2 == 0", "explode without end"),
    ] {
        for wanted in [Wanted::Fractions, Wanted::Residues(PRIME), digits(30)] {
            let error = briefly(text, wanted, Detail::Means).err().unwrap();
            assert!(error.to_string().contains(name) && error.shortfall().is_none(), "{error}");
        }
        assert!(briefly(text, digits(6), Detail::Means).is_ok());
    }
    assert!(briefly("report mean(poisson(2))", digits(6), Detail::Means).is_err());
    let brood = "n = 1; while n > 0 { n = binomial(2 * n, 0.4) }; report n == 0";
    let error = solve(brood, "", Wanted::Fractions, Detail::Means).err().unwrap();
    assert!(error.to_string().contains("`n` has no bound"), "{error}");
    let finite = "report binomial(600, 0.3) == 0";
    assert!(briefly(finite, Wanted::Residues(PRIME), Detail::Means).unwrap().cut.is_none());
}

#[test]
fn the_cut_is_no_part_of_an_endless_run() {
    let text = "x = 0; while flip(1/2) { x += 1 }; if x % 2 == 1 { loop { } }; report x == 0";
    let outcome = in_floats(text, Detail::Means);
    assert_near(size(outcome.never.get(Key::Never)).narrow(), 1.0 / 3.0, text);
    assert_near(figure(&outcome), 0.5, text);
}

#[test]
fn a_table_gets_its_tail_and_a_variance_must_settle() {
    let answer = in_floats("report poisson(100)", Detail::Tables).reports.remove(0).answer;
    assert_near(size(answer.get(Key::Variance)).narrow(), 100.0, "variance");
    let (table, tail) = (answer.table.as_ref().unwrap(), size(answer.get(Key::Tail)).narrow());
    let listed: f64 = (0..table.chances.len()).map(|row| table.chances.float(row)).sum();
    assert!(tail < 1e-12 && tail > 1e-14 && (listed + tail - 1.0).abs() < 1e-14);
    assert!(table.totals.as_ref().unwrap().values[0] > 30 && answer.percentile(50) == Some(100));

    let outcome = in_floats("x = 1; while flip(1/3) { x *= 2 }; report x", Detail::Tables);
    assert_near(figure(&outcome), 2.0, "mean");
    assert!(outcome.reports[0].answer.summary.iter().all(|(key, _)| *key != Key::Variance));
    assert!(outcome.notes.iter().any(|note| note.contains("its variance does not settle")));
}

#[test]
fn a_strategy_shows_no_choice_that_the_cut_has_made() {
    // With nothing to lose, rolling on is best at any score.
    let endless = "x = 0; while choose_max([\"hold\", \"roll\"]) == \"roll\" { x += 1; if d6 == 1 { break } }\n";
    for (text, holds_from) in [
        (PIG.to_owned() + "report mean(points)", 21.0),
        (endless.to_owned() + "report mean(x + 1)", 1e9),
    ] {
        let strategy = in_floats(&text, Detail::Strategy).strategy.unwrap();
        assert!(strategy.count() > 30, "{text}");
        for situation in strategy.situations().map(Result::unwrap) {
            let score: f64 = situation.variables[0].1.parse().unwrap();
            let (choice, worth) = &situation.options[situation.choice];
            assert!(score == 20.0 || (choice == "hold") == (score >= holds_from), "{situation:?}");
            if holds_from > 100.0 {
                assert!((size(worth.as_ref()).narrow() / (score + 7.0) - 1.0).abs() < 1e-8);
            }
        }
    }
}
