//! What each piece of the language means, in cases that can be worked out by hand.

use crate::{headline, solve, PRIME};
use itertools::Itertools;
use prob_core::budget::Budget;
use prob_models::{Value, Wanted};
use prob_rules::{Coverage, Detail};

/// Each report's chance or means, as fractions.
pub fn exactly(text: &str) -> String {
    let brief = Budget { seconds: 3.0, bytes: 2e8 };
    let outcome = brief
        .apply(|| solve(text, "", Wanted::Fractions, Detail::Tables))
        .unwrap_or_else(|error| panic!("{text}\n{error}"));
    let spelled = |value: Option<&Value>| {
        value.map_or("inf".into(), |value| value.fraction().unwrap().to_string())
    };
    let report = |report: &prob_rules::Report| match &report.answer.means {
        Some(means) => means.iter().map(|mean| spelled(Some(&mean))).join(","),
        None => spelled(headline(&report.answer)),
    };
    outcome.reports.iter().map(report).join(" ")
}

#[track_caller]
pub fn assert_all(cases: &[(&str, &str)]) {
    cases.iter().for_each(|(text, truth)| assert_eq!(exactly(text), *truth, "{text}"));
}

#[test]
fn numbers_are_exact() {
    assert_all(&[
        ("report 0.1 + 0.2 == 0.3; report 1e18 / 1e-0; report .5; report 25e-2", "1 1000000000000000000 1/2 1/4"),
        ("x = 7; report 0.6%; report 7%4; report 7%x; report 7%(4); report 50% * x; report x % 4", "3/500 3 0 3 7/2 3"),
        ("report -7 // 2; report 7 % -2; report 7/2 // 1; report -7/2 % 1; report 2 - -1; report 1--1", "-4 -1 3 1/2 3 2"),
        ("report 9e18 / 7 * (7 / 9e18); report 9223372036854775807 - 1", "1 9223372036854775806"),
        ("report true + true; report true == 1; report \"a\" == 1; report 1 < 2 < 2", "2 1 0 0"),
    ]);
}

#[test]
fn lists_are_values_and_ranges_take_no_memory() {
    assert_all(&[
        ("g = [[0] * 2] * 2; h = g; g[d2 - 1][1] += 1; report g; report h", "0,1/2,0,1/2 0,0,0,0"),
        ("xs = 1 to 1e18; report len(xs); report xs[5 to 7]; report 1e17 in xs; report max(xs)", "1000000000000000000 6,7,8 1 1000000000000000000"),
        ("report sum(1 to 1e9); report len(5 to 1); report (1 to 3) == [1, 2, 3]", "500000000500000000 0 1"),
        ("report sorted([[2, 1], [1, 9], [1]])[1]; report max([1, 2], [1, 3])", "1,9 1,3"),
        ("xs = [1, 2]; for x in xs { xs += [x] }; x = 9; ys = [x for x in xs]; report xs; report x", "1,2,1,2 9"),
        ("report pool(0, 6) == []; report draw([2, 0, 1], 3); report 0d6; report roll(\"2d6 > 7\")", "1 2,0,1 0 5/12"),
    ]);
}

#[test]
fn control_reads_as_in_python() {
    assert_all(&[
        ("x = d6; if x < 3 { y = 0 } elif x < 6 { y = 1 } else { y = 5 }; report y", "4/3"),
        ("x = d3; y = 0\nif x == 1 { y = 3 }\nelif (x == 2)\n{ y = 6 }\nelif [x] == [3] { y = 9 }\nreport y", "6"),
        ("report [1 if x > 4 else -1 for x in [d6, 6]]", "-1/3,1"),
        ("x = d3; report 1 if x == 1 or false else 10 if x == 2 else 100; report 0 if true else 1 / 0", "37 0"),
        ("x = 100; x //= d6; x %= 7; x /= 2; report x", "5/3"),
        ("x = [3]; x[0] **= 2; x[0] <<= 2; x[0] |= 3; x[0] &= 30; x[0] >>= 1; report x", "3"),
    ]);
}

#[test]
fn operators_bind_as_in_python() {
    assert_all(&[
        ("report -2 ** 2 + 2 ** 3 ** 2 + 2 ** -1; report (2/3) ** -2; report 0 ** 0", "1017/2 9/4 1"),
        ("report (-1) ** (1e30 + 1); report 0 ** 1e30; report [2, 3][1] ** 2; report 3 ** 40", "-1 0 9 12157665459056928801"),
        ("report xor(d6, d6) & 3 | 1 << 3; report 1 << 2 + 1; report 6 & 3 == 2; report 1 to 1 << 1", "19/2 8 1 1,2"),
        ("report -5 >> 1; report -5 >> 1e30; report -1 & 1e20; report 1 << 63; report 0 << 1e30", "-3 -1 100000000000000000000 9223372036854775808 0"),
        ("x = 0; if (d2 == 1) & (d2 == 1) | xor(true, true) { x = 1 }; report x; report 0 < (3 & 1) < 2", "1/4 1"),
        ("report d6 not in [1, 2]; report 1 < d6 not in [2]; report not 1 not in [1]; report pick([-1, +3])", "2/3 2/3 1 1"),
    ]);
}

#[test]
fn lists_unpack() {
    assert_all(&[
        ("a, b = d6, d4; a, b = b, a; report a", "5/2"),
        ("xs = [1, 2, 3]; i = d2; xs[0], xs[i] = xs[i], xs[0]; report xs", "5/2,3/2,2"),
        ("xs = [[5], 6]; xs, y = xs; i, xs[i] = 0, 7; report xs; report y", "7 6"),
        ("t = 0; for i, x in enumerate(pool(3, 6)) { t += i * x }; report t", "91/12"),
        ("report [i * u + v for i, (u, v) in enumerate([[1, 2], 3 to 4], 1)]", "3,10"),
        ("fn f(x) { a, b = x, 2; return b, a }; a = 9; (p, q) = f(1); [r] = [3]; report [a, p, q, r]", "9,2,1,3"),
        ("xs = [1, 2]; fn swap() { xs[0], xs[1] = xs[1], xs[0]; return [] }; report xs + swap() + xs", "1,2,2,1"),
    ]);
}

#[test]
fn a_written_negative_index_counts_from_the_end() {
    assert_all(&[
        ("report pool(3, 6)[-1]; report (1 to 9)[-3 to -2]", "49/24 7,8"),
        ("g = [[1], [2, 3]]; g[-1][-2] += 5; g[0][-1] = 0; g[-1][1], x = 4, 0; report g", "0,7,4"),
        ("xs = [1]; fn f() { xs += [2]; return 9 }; xs[-1] = f(); report xs", "1,9"),
    ]);
}

#[test]
fn comprehensions_nest() {
    assert_all(&[
        ("d = [d6, d6, d6]; report any([d[i] + d[j] == 7 for i in 0 to 2 for j in 0 to 2 if i < j])", "5/12"),
        ("x = [[1, 2], [], [3, 4]]; report [x for x in x if len(x) > 0 for x in x if x > 1 if x < 4]", "2,3"),
        ("report sum(x * x for x in 1 to 3); report max(d2 for i in 1 to 2)", "14 7/4"),
    ]);
}

#[test]
fn built_in_functions() {
    assert_all(&[
        ("x = d6; report [floor(x / 4), ceil(x / 4), round(x / 4), gcd(x, 4), comb(x, 2)]", "1/2,4/3,1,11/6,35/6"),
        ("report [floor(-0.5), ceil(-0.5), round(-0.5), round(-1.5), round(2.5)]", "-1,0,0,-1,3"),
        ("report [gcd(0, 0), gcd(-4, 6, 8), gcd([]), gcd(1e30, -15), gcd(-1e20, 0)]", "0,2,0,5,100000000000000000000"),
        ("report [comb(0, 0), comb(3, 4), comb(3, -1), comb(1e20, 1e20 - 1), comb(100, 50)]", "1,0,0,100000000000000000000,100891344545564193334812497256"),
        ("report [any([]), all([]), product([]), product([1/2, 6, true])]", "0,1,1,3"),
        ("report all([a > b for a, b in zip(pool(2, 6), pool(2, 6))]); report zip(1 to 1e18, [5], [6, 7])", "295/1296 1,5,6"),
        ("report len(distinct(pool(5, 6))); report distinct([3, true, 1, 3, [1, 2], 1 to 2])", "4651/1296 3,1,1,2"),
        ("xs = [d6, d6, 3]; report [index(xs, 3), product(remove(xs, 3))]", "55/36,49/4"),
        ("report subsets([1, 2]) == [[], [1], [2], [1, 2]]; report subsets([]) == [[]]", "1 1"),
        ("report sum([pick([[1, 0], [0, 2]]) for i in 1 to 3]); report sum([[true, [1/2]], [1, [1]]])", "3/2,3 2,3/2"),
    ]);
}

/// Each of these ran before the words and marks in it meant anything else.
#[test]
fn new_syntax_takes_no_meaning_from_old_programs() {
    assert_all(&[
        ("elif = 1; if false { }\nelif += 1; if false { } elif = elif * 2; report elif", "4"),
        ("elif = [1]; if false { }\nelif[0] = 5; if true { } elif [0] += 1; report elif", "6"),
        ("n = 0; fn elif(x) { n += x }; if true { }\nelif(2)\nif true { } elif (3); report n", "5"),
        ("fn floor(x) { return 7 }; fn zip(x) { return x }; all = 2; report floor(1) + zip(all)", "9"),
        ("c = true; report [x for x in [1, 2] if c]; report [x for x in 1 to 3 if x > 1 or not c]", "1,2 2,3"),
        ("x = 0; if true { x = 1 } if x == 1 { x = 2 }; y = x\nif true { y += 1 }; report y", "3"),
        ("x = 3; report 5%==0.05; report x -1; report x<-1; report 7%-2; report x- -1", "1 2 0 -193/100 4"),
        ("xs = [4, 5]; report xs[-0]; report xs[- -1]; report len(xs[0 to -1]); report len(xs[-5 to -9])", "4 5 0 0"),
        ("xs = [1]; report not 1 in xs; report sum([])", "0 0"),
    ]);
}

#[test]
fn a_roll_may_explode_if_its_result_is_bounded() {
    assert_all(&[("report roll(\"min(d6!, 10)\"); report roll(\"d6! >= 13\")", "4 1/36")]);
}

#[test]
fn functions_have_their_own_names_and_may_add_to_others() {
    assert_all(&[
        ("x = 1; fn f() { x = 5; return x }; report f() + x", "6"),
        ("x = 1; fn f() { x += 1; return 10 }; report x + f(); report x", "11 2"),
        ("count = 2; fn sum(a, b) { return a * b }; report sum(count, count([1, 1], 1))", "4"),
        ("fn f() { if d2 == 1 { stop } }; x = 0; f(); x = 1; report x", "1/2"),
        (
            "n = 0; fn f() { n += 1; return true }; n += d2; report n; report f(); report n",
            "3/2 1 5/2",
        ),
    ]);
}

#[test]
fn a_counter_may_be_unbounded_however_it_is_written() {
    assert_all(&[
        ("n = 0; while d6 != 6 { n = n + 1 }; report mean(n)", "5"),
        ("n = d3 - 2; while d2 == 1 { n += 1 }; report n; report n >= 1", "1 7/12"),
        ("k = d2; n = [0] * 2; while d2 == 1 { n[k - 1] -= 1/3 }; report n", "-1/6,-1/6"),
        ("n = 0; while d2 == 1 { n -= 1 }; report -2 <= n <= -1; report n", "3/8 -1"),
        ("param m = 4; n = 0; while d2 == 1 { n += 1 }; report n > m / 2", "1/8"),
        ("seen = []; n = 1; while d2 == 1 { seen += [n]; n = 2 * n + 1 }; report true", "1"),
        ("n = 0; repeat 3 { n += d3 - 2 }; report n > 0", "10/27"),
        ("xs = []; repeat 2 { xs += [d2] }; report xs", "3/2,3/2"),
        ("won = false; if d2 == 1 { won += 2 }; report won", "1"),
    ]);
}

#[test]
fn what_never_changes_costs_nothing_for_each_state() {
    let text = "big = [i % 7 for i in 1 to 20000]; fn at(xs, i) { return xs[i] * d1 }
        total = 0; x = d2; for i in 0 to 1999 { total += at(big, i) }; report mean(total)";
    assert_eq!(exactly(text), "6000");
}

#[test]
fn runs_that_never_end_are_counted() {
    assert_all(&[
        ("n = 0; loop { n += 1 }; report mean(n); report n > 0", "inf 0"),
        ("x = d2; while x > 0 { x = 2 * (x - 1) }; report x == 0; report x", "1/2 inf"),
        ("x = d3; observe x > 1; while x == 2 { }; report true", "1/2"),
        ("n = 0; while choose_max([true, false]) { n += 1 }; report mean(n)", "inf"),
        ("while choose_min([true, false]) { }; report true", "0"),
    ]);
}

#[test]
fn a_chooser_who_aims_at_a_comparison_knows_the_count() {
    let text = "n = 0; n += d2; n += choose_max([1, 2]); report n == 3; report mean(n)";
    assert_eq!(exactly(text), "1 3");
    assert_eq!(exactly("n = 0; while d6 <= choose_max([3, 5]) { n += 1 }; report n == 1"), "5/12");
}

#[test]
fn floats_leave_no_doubt_to_chance() {
    let first = |text: &str, wanted| {
        headline(&solve(text, "", wanted, Detail::Tables).unwrap().reports.pop().unwrap().answer)
            .cloned()
            .unwrap()
    };
    let float = |text: &str| first(text, Wanted::Floats).size().unwrap().narrow();
    assert_eq!(float("report mean(pick([1e18, -1e18, 1]))"), 1.0 / 3.0);
    assert!(
        (float("ill = flip(1/3); repeat 3000 { observe flip(1/2) }; report ill") * 3.0 - 1.0).abs()
            < 1e-12
    );
    let hair = "p = choose_max([0.333333333333333333, 1/3]); report flip(p)";
    assert_eq!(first(hair, Wanted::Residues(PRIME)), Value::Residue(332_748_118));
    assert_eq!(float(&format!("{hair}; report p == 1/3")), 1.0);
    assert_eq!(first("report d7 <= 7", Wanted::Residues(7)), Value::Residue(1));
}

#[test]
fn a_strategy_folds_to_the_variables_that_decide() {
    let text = "noise = d2; face = d6\nif choose_max([\"keep\", \"again\"]) == \"again\" { face = d6 }\nreport face + noise";
    let strategy = solve(text, "", Wanted::Fractions, Detail::Strategy).unwrap().strategy.unwrap();
    assert_eq!(strategy.count(), 12);
    let digest = strategy.digests(Coverage::AnyPlay).unwrap().remove(0);
    let rows =
        digest.rows.iter().map(|row| format!("{} {}", row.conditions[0], row.choice)).join("; ");
    assert_eq!(
        (digest.line, digest.variables, rows.as_str()),
        (2, vec!["face".into()], "≤ 3 again; ≥ 4 keep")
    );
    assert_eq!(digest.rows[1].worths, [Some([5.0, 8.0]), Some([4.5, 5.5])]);
}

#[test]
fn text_as_people_save_it_reads_as_clean_text() {
    let clean = "x = d6 # a roll\nif x >= 3 { y = \"é\" }\nelse { y = \"no\" }\nreport (y == \"é\" and\n x - 1 != 2)\n";
    let saved = [
        format!("\u{FEFF}{}\u{1A}", clean.replace('\n', "\r\n")),
        clean.replace('\n', "\r"),
        clean.replace(' ', "\u{A0}"),
        clean.replace(' ', "\t").replace(" {", "\n{"),
        clean.replace("\"é\"", "“é”").replace(">=", "≥").replace("!=", "≠").replace('-', "−"),
        clean.replacen('é', "e\u{301}", 1).replace('(', "（").replace(')', "）"),
    ];
    saved.iter().for_each(|text| assert_eq!(exactly(text), "1/2", "{text:?}"));
}

#[test]
fn a_loop_takes_no_time_for_the_items_that_a_list_already_has() {
    assert_all(&[
        ("xs = []; while len(xs) < 200000 { xs += [1] }; report len(xs)", "200000"),
        ("xs = []; while len(xs) < 200000 { xs = xs + [len(xs)] }; report xs[199999]", "199999"),
        (
            "xs = [0] * 200000; while xs[199999] < 200000 { xs[199999] += 1 }; report sum(xs)",
            "200000",
        ),
        ("xs = [0] * 20000; while true { xs[19999] = (xs[19999] + 1) % 7 }; report true", "0"),
    ]);
}

#[test]
fn numbers_grow_past_64_bits() {
    assert_all(&[
        (
            "p = 1; repeat 30 { p *= d2 + 4 }; report mean(p)",
            "17449402268886407318558803753801/1073741824",
        ),
        ("x = 1e30 + d2; report x - 1e30; report x % 7 == 2; report x // 1e29", "3/2 1/2 10"),
        (
            "report flip(1e-30); report pick([0, 1], [1e20, 1])",
            "1/1000000000000000000000000000000 1/100000000000000000001",
        ),
        ("c = 0; while flip(1/2) { c -= 1e20 }; report mean(c)", "-100000000000000000000"),
        (
            "report sum(1 to 1e18); report -(-9223372036854775807 - 1)",
            "500000000000000000500000000000000000 9223372036854775808",
        ),
    ]);
}

#[test]
fn rules_can_be_solved_on_another_thread() {
    let rules = &prob_rules::Rules::parse("report pick([[1], [2, 3]])[0]").unwrap();
    let mean = move || {
        let game = rules.start(&mut prob_core::judge::Reader::new(&b""[..])).unwrap();
        let outcome = game.solve(Wanted::Fractions.into(), Detail::Means).unwrap();
        headline(&outcome.reports[0].answer).and_then(Value::fraction).unwrap().to_string()
    };
    assert_eq!(std::thread::scope(|scope| scope.spawn(mean).join().unwrap()), "3/2");
}
