//! Notes on wrong models: each where it is due, and none where it is not.

use crate::programs::random_program;
use crate::seeds;
use crate::walker::walk;
use itertools::Itertools;
use prob_rules::Rules;

/// The text that each note is about.
fn noted(text: &str) -> Vec<&str> {
    let rules = Rules::parse(text).unwrap_or_else(|error| panic!("{text}\n{error}"));
    rules.notes().into_iter().map(|note| &text[note.span]).collect()
}

#[track_caller]
fn assert_noted(cases: &[(&str, &str)]) {
    cases.iter().for_each(|(text, marked)| assert_eq!(noted(text).join(" | "), *marked, "{text}"));
}

#[track_caller]
fn assert_quiet(texts: &[&str]) {
    texts.iter().for_each(|text| assert_eq!(noted(text), [""; 0], "{text}"));
}

const LARGE: &str = "far = 0; while far < 1e9 { far += d6 }";

#[test]
fn a_chance_that_can_never_matter_is_noted() {
    assert_noted(&[
        ("report sum(draw(1 to 10, 3))", "draw(1 to 10, 3)"),
        ("report (pick([[1], [0]]) + pick([[0], [1]]))[0]", "pick([[0], [1]])"),
        (
            &format!("read n in 1 to 99; hand = draw(1 to n, 5); {LARGE}; report sum(hand) + far"),
            "draw(1 to n, 5)",
        ),
        (
            &format!("r = pick([[1], [0]]) + pick([[0], [1]]); {LARGE}; report r[0] + far"),
            "pick([[0], [1]])",
        ),
        (
            "param n = 50; t = [0] * 2; repeat n { t += pick([[1, 0], [0, 1]]) }; report t[0] > t[1]",
            "pick([[1, 0], [0, 1]])",
        ),
        ("param n = 1; x = d4; x = d6; y = 2 * d8; report x + len(pool(n, 6))", "d4 | d8 | pool(n, 6)"),
        ("x = d6; y = d4; report x == \"6\" or y > 2", "d6"),
        ("x = d6; n = 0; while d4 > 1 { n += max(x, 6) }; report n", "d6"),
        ("fn f() { return d6 }\r\nf(); f(); report d2", "d6"),
    ]);
    let said = |text: &str| Rules::parse(text).unwrap().notes()[0].to_string();
    assert!(said("\nreport sum(draw([2, 2], 3))").starts_with("line 2: the result of `draw("));
    assert!(said("report ([1] + pick([[1], [0]]))[0]").contains("`+` joins"));
}

#[test]
fn a_chance_that_may_matter_is_not() {
    assert_quiet(&[
        "x = d6; if flip(1/2) { x = 0 }; report x",
        "wins = 0; repeat 5 { wins += roll(\"d20 > 10\") }; report wins >= 3",
        "read n in 1 to 5, xs[n] in 1 to 9; report pick(xs)",
        "param p = 0; param need = 1; report flip(p) or d20 >= need",
        "report flip(1) and d1 == pick([1])",
        "fn f() { return d6 }; f(); report f()",
        "report (d6 + d6) % 6",
        "while d6 != 6 { }; report 1",
        "observe d6 > 2; report 1",
        "a = [1, 2]; b = a; b[0] = d6; report a",
        "r = pick([[], [1]]) + pick([[1], [0]]); report r[0]",
        "r = pick([[1], [0]]) + pick([[1], [0]]); report r[0] + r[-1]",
        "deck = [1, 2, 3]; deal(deck); report sum(deck)",
        "x = d2; repeat 200 { y = d2 }; report x == y",
        "k = choose_max([0, 1]); x = d2; report x * k",
    ]);
    prob_rules::examples().for_each(|(_, text)| assert_quiet(&[text]));
}

/// A die that is idle may as well be loaded.
#[test]
fn a_noted_die_changes_no_run() {
    let mut tried = 0;
    for text in seeds(100).map(random_program) {
        let table = |text: &str| {
            let walked = walk(text, 100).filter(|walked| walked.failures.is_empty())?;
            Some(walked.runs.into_iter().map(|run| (run.1, run.0)).into_grouping_map().sum())
        };
        let mut notes = Rules::parse(&text).unwrap().notes();
        notes.retain(|note| ["d2", "d3"].contains(&&text[note.span.clone()]));
        let Some(before) = notes.first().and_then(|_| table(&text)) else { continue };
        for (note, face) in notes.iter().cartesian_product([1, 2]) {
            let loaded = format!("{}{face}{}", &text[..note.span.start], &text[note.span.end..]);
            assert_eq!(table(&loaded).as_ref(), Some(&before), "{text}\n{note}");
            tried += 1;
        }
    }
    assert!(tried > 20, "{tried}");
}

#[test]
fn a_choice_that_sees_into_a_shuffle_is_noted() {
    let choice = "choose_max([0, 1])";
    for text in [
        "p = shuffle([0, 1]); i = CHOICE; report p[i] == 1",
        "t = 0; for card in shuffle([1, -1] * 2) { t += card * CHOICE }; report t",
        "d = shuffle(1 to 4); t = d[0]; d = d[1 to 3]; k = CHOICE; report t + k * d[0]",
        "d = shuffle(1 to 4); hand, rest = d[0 to 1], d[2 to 3]; report hand[CHOICE] > rest[0]",
        "fn top(xs) { return xs[0] }; d = reversed(shuffle([1, 2])); report CHOICE * top(d)",
    ] {
        assert_noted(&[(&text.replace("CHOICE", choice), choice)]);
    }
    for text in [
        "i = CHOICE; p = shuffle([0, 1]); report p[i] == 1",
        "p = shuffle(1 to 3); seen = p[0]; report seen * CHOICE",
        "hand = shuffle(1 to 4)[0 to 1]; report hand[CHOICE]",
        "p = shuffle(1 to 3); first = p[0]; report choose_max(p) * first + len(p)",
        "t = 0; repeat 2 { p = shuffle([1, 2]); t += p[0] * CHOICE }; report t",
        "d = [1, -1] * 2; t = 0; repeat 4 { t += CHOICE * deal(d) }; report t",
    ] {
        assert_quiet(&[&text.replace("CHOICE", choice)]);
    }
}

#[test]
fn a_comma_in_a_number_is_noted() {
    assert_noted(&[
        ("report pick([1,000, 2,500])", "1,000 | 2,500"),
        ("report pick([50, 1,250,000.5])", "1,250,000.5"),
        ("report d20 < max(5,10,000)", "5,10,000"),
        ("report [5,1,000]", "5,1,000"),
    ]);
    let rules = Rules::parse("param prizes = [1]; report pick(prizes)").unwrap();
    let set = rules.with("prizes", "[5, 2,500]").unwrap();
    assert!(set.notes()[0].text.contains("`2,500`"));
    assert_eq!(set.with("prizes", "[2500]").unwrap().notes(), []);
    assert_quiet(&[
        "report pick([1,2,3,100])",
        "report pick([100,200,300], [1, 2, 3])",
        "report [[1,100], [2,500]]",
        "report [1,100,\n 2,200, # rows\n 3,300]",
        "report [0,100, 1, 000, 1000,500, 1.5,200]",
        "report \"1,000\": max(1,200, 3) # 1,000",
    ]);
}

#[test]
fn a_slice_up_to_a_negative_end_is_noted() {
    assert_noted(&[("xs = [1, 2, 3]; report len(xs[1 to -1])", "[1 to -1]")]);
    assert_quiet(&["xs = [1, 2, 3]; i = -2; report xs[-2 to -1] + xs[0 to -0] + [i to -1][0]"]);
}
