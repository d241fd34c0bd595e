//! Tables of whole lists, and reports that compute with means.

use crate::walker::assert_agrees;
use crate::{headline, is, solve, KINDS, PRIME};
use itertools::Itertools;
use prob_core::budget::Budget;
use prob_core::exact::{to_f64, BigRational};
use prob_core::judge::Reader;
use prob_core::Result;
use prob_models::{Key, Value, Wanted};
use prob_rules::{Detail, Estimates, Outcome, Rules};

const ROUNDS: &str = "gain = 0; turns = 1; while d6 != 6 { turns += 1; gain += 2 }\n";
/// Floats solve it at once, and fractions not inside [`briefly`].
const LONG: &str =
    "a = 0; b = 0; repeat 600 { if flip(1/1009) { a += 1 }; if flip(1/1009) { b += 1 }
    if flip(1/1013) { break } }\n";

fn briefly(text: &str, wanted: Wanted) -> Result<Outcome> {
    Budget { seconds: 0.05, bytes: 1e8 }.apply(|| solve(text, "", wanted, Detail::Tables))
}

fn simulate(text: &str, seed: u64) -> Result<Estimates> {
    Rules::parse(text)?.start(&mut Reader::new(&b""[..]))?.simulate(500, seed)
}

#[track_caller]
fn assert_last(text: &str, truth: &str) {
    for wanted in KINDS {
        let outcome = briefly(text, wanted).unwrap_or_else(|error| panic!("{text}\n{error}"));
        let found = headline(&outcome.reports.last().unwrap().answer).unwrap();
        assert!(is(found, &truth.parse().unwrap()), "{text}\n{found:?}");
        assert_eq!(outcome.notes, [""; 0], "{text}");
    }
}

#[test]
fn tables_and_formulas_agree_with_the_walker() {
    for report in [
        "table(xs)",
        "table([xs, [], 1 to x, [x / 2, x > 1]])",
        "table([\"b\" if x > 1 else \"a\"] * y)",
        "table(x); report table(x > 1); report table(pick([1, true, \"a\", [1]]))",
        "table(tally); report tally",
        "mean(x * x) - mean(x) ** 2; report x; report mean(x) ** -3 - n",
        "[mean(x), mean(y > 1), n]; report mean(xs)[-1]; report mean([xs, [x]])[0][1]",
        "\"yes\" if mean(x) > 2 else \"no\"; report mean(x) == 2; report 2 <= mean(x) <= mean(y)",
        "max(mean(xs)) + min(mean(x), 2) + abs(mean(y) - 9) + abs(mean(x - 2))",
        "[floor(mean(x)), ceil(mean(x)), round(mean(y)), mean(x) // 0.3, mean(x) % 0.3]",
        "sorted([mean(x), 1, mean(y)]); report index(mean(xs), max(mean(xs)))",
        "sum([mean(xs), mean(tally)]); report product(mean([x, -y, x - 2]))",
        "[mean(x == k) / n for k in 1 to 3 if k != 2]; report [m / mean(x) for m in mean(xs)]",
        "[[mean(xs[i] * j) if i < j else 0 for j in 0 to i + 1] for i in 0 to 1]",
        "[k for k in 1 to 4 if mean(x == k) > 0]; report xs0[mean(x)]; report n ** mean(x)",
        "halved(mean(xs)); report mean(d4) + mean(d4)",
        "[\"x\", \"y\"][mean(x) < mean(y)]; report [\"x\", \"y\"][0 to len(mean([x]))]",
        "mean(x) / (mean(x) - 2)",
        "mean(x) / 0",
        "mean(x) + y",
        "mean(xs)[2]",
        "mean([1] * x)[0]",
    ] {
        let text = format!(
            "fn halved(list) {{ list[0] /= 2; list[1] = list[1] / n; return list }}
            xs0 = [5, 6, 7]; tally = [0, 0]; x = d3; y = d2; xs = [x, x * y]; tally[y - 1] += x; n = 3
            report {report}"
        );
        assert!(assert_agrees(&text), "{text}");
    }
    assert!(assert_agrees("x = d4; observe x > 1; report 1 / mean(x); report table([x])"));
    assert!(assert_agrees("x = choose_max([d3, 2]); report x > 1; report mean(x) / mean(x > 2)"));
    assert!(assert_agrees("n = 2; report mean(n) * n; report table([n])"));
}

#[test]
fn counters_stay_counters() {
    assert_last(&format!("{ROUNDS}report mean(gain) / mean(turns)"), "5/3");
    assert_last(&format!("param n = 4; {ROUNDS}report mean(turns > 1) * mean(turns) - n"), "1");
    assert_last(
        "g = [[0, 0], [0]]; while d3 > 1 { g[0][d2 - 1] -= 1 }; report mean(g)[0][1]",
        "-1",
    );
    let outcome = briefly(&format!("{ROUNDS}report table(turns)"), Wanted::Floats).unwrap();
    let answer = &outcome.reports[0].answer;
    assert!(is(&answer.table.as_ref().unwrap().chances.get(1), &"5/36".parse().unwrap()));
    assert_eq!(answer.summary.iter().map(|line| line.0).collect_vec(), [Key::Tail]);
}

#[test]
fn a_program_keeps_its_own_mean_and_table() {
    assert_last("fn mean(xs) { return sum(xs) / len(xs) }; report 2 * mean([d2, d2]) == 3", "1/2");
    assert_last("fn mean(x) { return 7 }; report mean(d2)", "3/2");
    assert_last("fn table(x) { return x > 2 }; report table(d4)", "1/2");
    assert_last("mean = 2; table = d2; report mean(table) * mean", "3");
}

#[test]
fn what_floats_cannot_tell_goes_to_fractions() {
    assert_last("report mean(d3 / 10) * 3 == 0.6", "1");
    assert_last("report mean(d3) + 1e-30 > mean(d3)", "1");
    assert_last("report floor(mean(d3) - 1e-30)", "1");
    assert_last("x = 1e9 + d2; report mean(x * x) - mean(x) ** 2", "1/4");
    assert_last("report 1e-30 / (mean(d3) - 2 + 1e-30)", "1");
    assert_eq!(
        headline(
            &briefly("report mean(d2) * 7 / 7", Wanted::Residues(7)).unwrap().reports[0].answer
        ),
        Some(&Value::Residue(5))
    );
}

#[test]
fn without_fractions_a_doubt_is_told_and_residues_need_none() {
    let text = |report: &str| format!("{LONG}report {report}");
    assert!(briefly(&text("mean(a)"), Wanted::Fractions).is_err());
    let notes = |report: &str| briefly(&text(report), Wanted::Floats).unwrap().notes.join("; ");
    assert!(notes("mean(a) > mean(b)").contains("too close"));
    assert!(notes("mean(a) - mean(b)").contains("right only to within"));
    assert_eq!(notes("[max(mean(a), mean(b)), mean(a) > 0, mean(d3 - 2) + 1]"), "");
    let ratio = "fn times(x, n) { return 1 if n == 0 else times(x, n - 1) * x }\n".to_owned()
        + &text("times(max(0, abs(-mean(a))), 3) / mean(b) ** 3 if mean(a) < 9 else 0");
    let outcome = briefly(&ratio, Wanted::Residues(PRIME)).unwrap();
    assert_eq!(headline(&outcome.reports[0].answer), Some(&Value::Residue(1)));
    assert!(briefly(&text("mean(a) > mean(b)"), Wanted::Residues(PRIME)).is_err());
}

#[test]
fn the_error_bound_covers_the_truth() {
    for report in ["mean(x * x) - mean(x) ** 2", "1 / (mean(x) - 30)", "(mean(x) / 30) ** 300"] {
        let text = format!("x = 28 + pick([1, 2, 3], [1/7, 1/11, 1/6]); report {report}");
        let [float, exact] = [Wanted::Floats, Wanted::Fractions].map(|wanted| {
            solve(&text, "", wanted, Detail::Means).unwrap().reports.remove(0).answer
        });
        let Some(Value::Float(found)) = headline(&float) else { panic!("{float:?}") };
        let truth = headline(&exact).and_then(Value::fraction).unwrap();
        let miss = to_f64(&(BigRational::from_float(found.narrow()).unwrap() - truth)).abs();
        let bound = float.error.at(found.narrow().abs());
        assert!(miss <= bound && bound < 1e-8 * found.narrow().abs(), "{report}: {miss} {bound}");
    }
    let outcome = briefly("report 1 - (1 - mean(flip(1e-6))) ** 1e6", Wanted::Floats).unwrap();
    let found = headline(&outcome.reports[0].answer).unwrap().size().unwrap().narrow();
    assert!((found + (1e6 * (-1e-6f64).ln_1p()).exp_m1()).abs() < 1e-9, "{found}");
}

#[test]
fn a_mean_that_does_not_exist_leaves_no_value() {
    for wanted in KINDS {
        let outcome = briefly("x = d2; while x == 1 { }; report 1 / mean(x)", wanted).unwrap();
        assert_eq!(outcome.reports[0].answer.summary, [(Key::Mean, None)]);
        assert!(outcome.notes[0].contains("never ends"));
    }
}

#[test]
fn faults_teach() {
    for (text, cause) in [
        (&*format!("{ROUNDS}report mean(gain) / turns"), "as in `mean(turns)`"),
        ("report mean(d6) + d6", "column 19: this varies from run to run"),
        ("x = d6; report mean((x - mean(x)) ** 2)", "inside another"),
        ("n = 0; fn f() { n += 1; return n }; report mean(d6) * f()", "changes a variable"),
        ("x = choose_max([1, 2]); report mean(x) * 2", "cannot compute with means"),
        ("report table(choose_max([[1], [2]]))", "a truth or one number"),
        ("x = mean(d6); report x", "only in a report"),
        ("report 2 * table(d6)", "whole of a report"),
        ("report [1, 2][mean(d2)]", "found 1.5"),
        ("x = d6; report mean(x) / mean(x > 6)", "divides by zero"),
        ("report [\"a\", mean(d2)]", "mixes numbers with labels"),
        ("report table(1 to 1e18 + d2)", "limit"),
    ] {
        for wanted in KINDS {
            let said = briefly(text, wanted).err().unwrap_or_else(|| panic!("{text}")).to_string();
            assert!(said.contains(cause), "{text}\n{said}");
        }
    }
}

#[test]
fn simulation_gives_honest_intervals_or_refuses() {
    let text = format!("{ROUNDS}report mean(gain) / mean(turns); report [mean(turns) ** 2 - 30]");
    let holds = |seed: &u64| {
        let reports = simulate(&text, *seed).unwrap().reports;
        [(reports[0].summary[0].1.unwrap(), 5.0 / 3.0), (reports[1].means[0], 6.0)]
            .iter()
            .all(|(estimate, truth)| (estimate.low..estimate.high).contains(truth))
    };
    assert!((0..20).filter(holds).count() >= 17);
    let rows = simulate("report table([d2, \"a\"])", 1).unwrap().reports.remove(0).table;
    assert_eq!(rows.iter().map(|row| &row.0).collect_vec(), ["[1, \"a\"]", "[2, \"a\"]"]);
    for report in ["mean(flip(1e-9)) > 0", "floor(mean(d2))", "1 / mean(flip(1e-9))"] {
        let error = simulate(&format!("report {report}"), 1).unwrap_err();
        assert!(error.to_string().contains("--simulate cannot"), "{error}");
    }
}
