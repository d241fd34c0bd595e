//! Each fault is named, at its place.

use crate::solve;
use prob_core::budget::Budget;
use prob_models::Wanted;
use prob_rules::{Detail, Rules};

fn refusal(text: &str, input: &str) -> String {
    let outcome = Budget { seconds: 0.3, bytes: 1e8 }
        .apply(|| solve(text, input, Wanted::Floats, Detail::Tables));
    outcome.err().unwrap_or_else(|| panic!("{text} is answered")).to_string()
}

#[track_caller]
pub fn assert_all(cases: &[(&str, &str)]) {
    for (text, cause) in cases {
        let said = refusal(text, "");
        assert!(said.contains(cause), "{text}\n{said}\ndoes not say {cause}");
    }
}

#[test]
fn an_error_in_a_run_shows_its_line_and_its_values() {
    let shown = "line 3, column 8: this divides by zero\n  |\n3 | report y / (x - 2)\n  |        ^^^^^^^^^^^\n  |\n  = with x = 2, y = 5";
    assert_eq!(refusal("x = d6\ny = x + 3; if x == 1 { z = 1 }\nreport y / (x - 2)", ""), shown);
    assert!(refusal("report 1 / (d6 - 1)", "").ends_with("= with d6 - 1 = 0"));
}

#[test]
fn an_error_has_its_span_in_the_text_as_it_was_given() {
    for (text, marked) in [
        ("x = d6; report 1 / (x - 1)", "1 / (x - 1)"),
        (
            "\u{FEFF}cafe\u{301} = d6\r\nreport “a”: 1 ／ (cafe\u{301} − 1)\r\n",
            "1 ／ (cafe\u{301} − 1)",
        ),
        ("x\u{A0}=\u{3000}1\r\n\r\nreport y", "y"),
        ("x = 1 +\u{200B}", ""),
    ] {
        let error = solve(text, "", Wanted::Floats, Detail::Tables).err().unwrap();
        assert_eq!(&text[error.span().unwrap()], marked);
    }
}

#[test]
fn habits_get_the_spelling_to_use() {
    assert_all(&[
        ("for i in range(6) { }; report 1", "`0 to 5`"),
        ("report true && false", "write `and`"),
        ("if true { } elsif false { }; report 1", "`elif`"),
        ("report 0..6", "`1 to 6`"),
        ("x = 1; x++; report x", "`+= 1`"),
        ("x = 1; x--; report x", "`-= 1`"),
        ("d1 = d6; report d1", "`die1`"),
        ("let x = 1; report x", "no declaration"),
        ("if 1 = 1 { }; report 1", "`==`"),
        ("if true: report 1", "`{ }`"),
        ("// a comment\nreport 1", "`#`"),
        ("report 4d6kh3", "roll(\"4d6kh3\")"),
        ("print(1)", "`report x`"),
        ("score = 1; report scor", "did you mean `score`"),
        ("xs = [1]; i = -1; report xs[i]", "only a written number"),
        ("x = 0; fn f() { x = x + 1 }; f(); report 1", "is its own"),
        ("report 2 ^ 3", "`a ** b` for a power, or `xor(a, b)`"),
        ("import random\nreport random.randint(1, 6)", "line 1, column 1: `import`"),
        ("report random.randint(1, 6)", "`pick(1 to 6)`"),
        ("dice = []; dice.append(d6); report dice", "`xs += [x]`"),
        ("report math.floor(2.5)", "`floor(…)`"),
        ("for i in range(6):\n    x = d6\nreport x", "`for i in 0 to 5 { … }`"),
        ("def f(x):\n    return x\nreport f(1)", "`fn name(a, b) { … }`"),
        ("while True { }; report 1", "write `true`"),
        ("if true { } else if: { }; report 1", "`else if c { … }`"),
        ("if true { } elif { }; report 1", "`elif c { … }`"),
        ("report [1, 2][:1]", "`xs[i to j]`"),
        ("report [x if x > 1 for x in 1 to 3]", "a filter comes last"),
        ("report (1, 2)", "a list stands in `[ ]`"),
        ("for (int i = 0; i < 3; i++) { }; report 1", "`for i in 1 to n { … }`"),
        ("report d6 > 3 ? 1 : 0", "`a if c else b`"),
        ("report !true", "`not c`"),
        ("x = d6 // it's a roll\nreport x", "starts with `#`"),
        ("x = d6 // roll\nreport x", "starts with `#`"),
        ("output 3d6", "`report x`"),
        ("report d6 > 3 & d6 > 3", "write `and`"),
        ("report [highest 3 of 4d6]", "`pool(4, 6)`"),
        ("report max(4d6)", "`pool(3, 6)` is the list"),
        ("report d{1, 2}", "`pick([1, 2, 4])`"),
        ("n = 2; report (n)d6", "`roll(\"(n)d6\")`"),
        ("report d20kh1", "`roll("),
        ("loop N over {1..3} { }; report 1", "`for i in 1 to n { … }`"),
        ("d6 + d6", "`report x`"),
    ]);
}

#[test]
fn faults_are_named() {
    assert_all(&[
        ("", "asks nothing"),
        ("report 1; x = 2", "come last"),
        ("report (1", "never closed"),
        ("if d6 { }; report 1", "expected a truth"),
        ("report [1] == 1", "no list"),
        ("a, b = 1 to 3; report a", "2 items to unpack, found 3"),
        ("for xs[0] in [1] { }; report 1", "not an item"),
        ("report [1][-2]", "no item -2"),
        ("report 2 ** 0.5", "whole exponent"),
        ("report 0 ** -1", "divides by zero"),
        ("report 1 << -1", "0 places or more"),
        ("report 0.5 & 1", "a whole number"),
        ("report comb(-1, 0)", "0 things or more"),
        ("report any([1])", "a truth"),
        ("report remove([1], 2)", "not in the list"),
        ("report sum([[1], [1, 2]])", "have 1 and 2 items"),
        ("report 1e1001", "1000 digits"),
        ("x = 3 ** 5000 / 2; report [1][x]", "found about 2.019e2385\n"),
        ("report [1][1e19]", "fits 64 bits"),
        ("read n in 1 to 1e19; report n", "fit 64 bits"),
        ("report pick([1, 2], [0, 0])", "no item has a weight"),
        ("report draw([1, 1], 3)", "3 of only 2"),
        ("fn f() { return f() }; report f()", "call itself"),
        ("fn f() { }; report f()", "without returning"),
        ("if d2 == 1 { x = 1 }; report x", "`x` has no value"),
        ("if d2 == 1 { n = 0 }; n += 1; report n", "`n` has no value"),
        ("n = [0, 0]; n[d3 - 1] += 1; report n", "no item 2"),
        ("report [1] * d2", "same length"),
        ("x = d2; read n in 1 to 2; report n", "before any chance"),
        ("observe choose_max([true]); report 1", "both `observe` and a choice"),
        ("report choose_max([\"a\", \"b\"])", "a truth or one number"),
        ("n = 0; while choose_max([true, false]) or choose_min([true, false]) { n -= 1 }; report n", "two choosers"),
    ]);
    let reading = "read n in 1 to 9, xs[n] in 0.1 to 0.9\nrequire n != 3\nreport sum(xs)";
    for (input, cause) in [
        ("2 0.5", "item 2 of 2"),
        ("1 0.95", "from 0.1 to 0.9"),
        ("1.5", "whole"),
        ("3 .1 .1 .1", "line 2"),
        ("1 .1 7", "goes on"),
    ] {
        assert!(refusal(reading, input).contains(cause), "{input}: {}", refusal(reading, input));
    }
}

#[test]
fn what_is_too_large_is_refused() {
    let doubling: String =
        (1..40).map(|n| format!("fn f{n}() {{ return f{0}() + f{0}() }}\n", n - 1)).collect();
    let calls: String =
        (1..400).map(|n| format!("fn f{n}() {{ return f{}() }}\n", n - 1)).collect();
    let cycles: String =
        (1..400).map(|n| format!("fn f{n}() {{ return f{}() or f{n}() }}\n", n - 1)).collect();
    assert_all(&[
        (&format!("report {}1", "-".repeat(9999)), "limit of 60"),
        (&format!("{}{}report 1", "if true {".repeat(9999), "}".repeat(9999)), "limit of 60"),
        (&format!("x = d2; report x{}", " + x".repeat(30_000)), "limit of 20000 steps"),
        (&format!("fn f0() {{ return d2 }}\n{doubling}report f39()"), "limit of 20000 steps"),
        (&format!("fn f0() {{ return d2 }}\n{calls}report f399()"), "limit of 200"),
        (&" ".repeat(Rules::MOST_BYTES + 1), "limit of 1 MB"),
        ("x = []; loop { x = [x] }; report 1", "limit of 20"),
        ("x = [1] * 999; repeat 19 { x = [x, x] }; report 1", "limit of 10000000 items"),
        (&format!("report {}1{}", "abs(".repeat(99), ")".repeat(99)), "limit of 60"),
        (&format!("report 1{}", " ** 1".repeat(9999)), "limit of 60"),
        (
            &format!("for {}x{} in [] {{ }}; report 1", "[".repeat(9999), "]".repeat(9999)),
            "limit of 60",
        ),
        (&format!("report [1{}]", " for x in [1]".repeat(9999)), "limit of 200"),
        (&format!("fn f0() {{ return d2 }}\n{cycles}report f399()"), "limit of 200"),
        ("report len(subsets(1 to 70))", "limit of 10000000 items"),
        ("report len(zip(1 to 1e9, 1 to 1e9))", "limit of 10000000 items"),
        ("report [0] * 1e18", "limit of 10000000 items"),
        ("report pick(1 to 1e18)", "limit of"),
        ("report pool(1000, 1000)", "limit of"),
        ("report pool(1e7, 1e18)", "limit of"),
        ("report draw([1e18, 1e18], 1e18)", "limit of"),
        ("repeat 1e18 { }; report 1", "still at line 1"),
        (
            "side = d2; far = 0; while far < 1e9 { far += d2 }; report side",
            "`far` took the most values",
        ),
    ]);
}
