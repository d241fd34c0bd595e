//! `prob run` on an input of several cases, in each format.

use super::run_rules;
use crate::support::text;
use serde_json::{json, Value};

const COUNTED: &str =
    "param k = 1; cases t in 0 to 1e4; read n in 1 to 20; report \"hit\": pick(1 to n) <= k";
const INPUT: &str = "3\n1\n2\n5\n";

fn printed(options: &[&str]) -> String {
    run_rules(COUNTED, options, INPUT).success()
}

#[test]
fn plain_output_has_the_cases_in_turn() {
    assert_eq!(printed(&["--plain", "--exact"]), "1\n1/2\n1/5\n");
    assert_eq!(printed(&["--plain", "--mod=7", "--vs=k=2"]), "1\n1\n4\n1\n3\n6\n");
    assert_eq!(printed(&["--plain", "--set=k=1..2"]), "1 1\n2 1\n1 0.5\n2 1\n1 0.2\n2 0.4\n");
    assert_eq!(run_rules(COUNTED, &["--plain"], "0\n").success(), "");
}

#[test]
fn json_has_for_each_case_what_it_would_be_alone() {
    let alone = COUNTED.replace("cases t in 0 to 1e4; ", "");
    let parsed = |text: String| serde_json::from_str::<Value>(&text).unwrap();
    for option in ["--exact", "--vs=k=2", "--set=k=1..3", "--simulate=100"] {
        let each =
            ["1", "2", "5"].map(|n| parsed(run_rules(&alone, &["--json", option], n).success()));
        assert_eq!(parsed(printed(&["--json", option])), json!({ "cases": each }));
    }
    assert_eq!(parsed(run_rules(COUNTED, &["--json"], "0").success()), json!({ "cases": [] }));
}

#[test]
fn csv_is_one_table_with_a_column_for_the_case() {
    assert_eq!(
        printed(&["--csv", "--exact"]),
        "case,report,label,value\n1,hit,probability,1\n2,hit,probability,1/2\n3,hit,probability,1/5\n"
    );
    let labels = "param k = 1; cases; read n in 0 to 1; report \"x\": [\"=a;b\", \"c\"][n]";
    assert_eq!(
        run_rules(labels, &["--csv", "--set=k=1..2"], "0 1").success().replace('"', ""),
        "case,k,x: =a;b,x: c\n1,1,1.0,\n1,2,1.0,\n2,1,,1.0\n2,2,,1.0\n"
    );
}

#[test]
fn people_see_each_case_under_its_number() {
    let text = printed(&[]);
    assert!(text.starts_with("Case 1\n\nhit\n") && text.contains("1/2)\n\nCase 3\n"), "{text}");
    assert_eq!(printed(&["--markdown"]).matches("**Case ").count(), 3);
    let choosing = "cases; read n in 1 to 9; report mean(choose_max([n, 5]))";
    assert_eq!(
        run_rules(choosing, &["--strategy"], "2 7")
            .success()
            .matches("choose_max([n, 5])\n")
            .count(),
        2
    );
}

#[test]
fn a_chart_has_the_cases_along_an_axis() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("cases.svg");
    for option in ["--plain", "--vs=k=2", "--set=k=1..3"] {
        printed(&["--svg", text(&path), "--title=Hits", option]);
        let chart = std::fs::read_to_string(&path).unwrap();
        assert!(chart.contains(">case<") && chart.contains(">Hits<"), "{chart}");
    }
    run_rules(COUNTED, &["--svg", text(&path)], "0").refused("no case to draw");
}

#[test]
fn an_error_or_a_note_names_its_case() {
    let failing = "cases; read n in 0 to 9; report d6 / n";
    assert_eq!(run_rules(failing, &["--plain"], "1 2 0").refused("case 3: line 1").stdout, "");
    run_rules(failing, &["--plain"], "1\nx").refused("case 2: line 1");
    let slow = "cases; read n in 1 to 9; x = 0; repeat 50 { x = (x + d20) % 30 }; report x";
    run_rules(slow, &["--max-time=0.05"], "1").success();
    run_rules(slow, &["--max-time=0.05"], &"1\n".repeat(1000)).refused("case ");
    let tied = "cases; read n in 0 to 1; x = 0; while n == 1 and choose_max([true, false]) { x += 1 }; report mean(x)";
    let notes = run_rules(tied, &["--plain"], "0 1 0 1").stderr;
    assert!(notes.contains("cases 2 and 4: ") && notes.lines().count() == 1, "{notes}");
}

#[test]
fn ten_thousand_cases_are_within_a_small_budget() {
    let input = format!("10000\n{}", "2\n4\n".repeat(5000));
    let output = run_rules(COUNTED, &["--plain", "--max-time=5"], &input).success();
    assert_eq!(output, "0.5\n0.25\n".repeat(5000));
}
