//! Tables of lists, reports made of means, and notes on wrong models, as the command gives them.

use super::run_rules;

const IDLE: &str = "param n = 2\nreport sum(draw(1 to 5, n))";

#[test]
fn a_table_has_a_row_for_each_whole_list() {
    let hand = "report table(reversed(sorted(draw([13] * 4, 13))))";
    let rows = run_rules(hand, &["--csv", "--exact"], "").success();
    assert!(rows.contains("\"[4, 3, 3, 3]\",836323202/7937669495"), "{rows}");
    let plain = |rules: &str| run_rules(rules, &["--plain", "--exact"], "").success();
    assert_eq!(plain("report table(pool(2, 2)); report table(2d2)"), "1/4 1/2 1/4\n".repeat(2));
    assert!(plain("n = 0; while d2 == 1 { n += 1 }; report table(n)").starts_with("1/2 1/4 1/8 "));
}

#[test]
fn a_report_of_means_is_one_line_among_the_others() {
    let rules = "param n = 1; x = d6; report mean(x) - n; report x > 3
        report \"yes\" if mean(x) > 3 * n else \"no\"";
    assert_eq!(run_rules(rules, &["--plain", "--exact"], "").success(), "5/2\n1/2\n1\n");
    let swept = run_rules(rules, &["--plain", "--set=n=1..2"], "").success();
    assert_eq!(swept, "1 2.5 0.5 1 0\n2 1.5 0.5 0 1\n");
}

#[test]
fn a_note_is_told_once_however_the_game_is_solved() {
    for option in ["--json", "--exact", "--mod=7", "--simulate=9", "--set=n=1..4", "--vs=n=3"] {
        let notes = run_rules(IDLE, &[option], "").stderr;
        assert!(notes.contains("line 2: ") && notes.lines().count() == 1, "{option}: {notes}");
    }
}
