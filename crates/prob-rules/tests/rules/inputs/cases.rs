//! Inputs of several cases.

use super::{answers, assert_refused, rows, shrunk};
use itertools::{iproduct, Itertools};
use prob_core::budget::Budget;
use prob_core::judge::Reader;
use prob_rules::{Rules, Sample, Scale};

const COUNTED: &str = "cases t in 0 to 9; read n in 1 to 20; report pick(1 to n) == 1";
const UNCOUNTED: &str = "cases\nread n in 1 to 20; report pick(1 to n) == 1";
const TERMINATED: &str = "cases until \"0 0\"; read a in 0 to 2, b in 0 to 20; report a + b";

#[test]
fn each_case_is_answered_in_turn_and_starts_afresh() {
    let afresh = "param seen = [0]; fn note(n) { seen += [n] }; cases t in 1 to 9
        read n in 1 to 9; note(n); report t * sum(seen)";
    for (text, input, truth) in [
        (COUNTED, "3\n1\n2\n5\n", "1 1/2 1/5"),
        (COUNTED, "0\n", ""),
        (UNCOUNTED, "\u{FEFF}2\r\n\r\n4", "1/2 1/4"),
        (UNCOUNTED, "\n", ""),
        (TERMINATED, "0 1\n1 0\n0 05\n0 0\n", "1 1 5"),
        (TERMINATED, "2 2\r\n0\r\n0\u{1A}", "4"),
        (TERMINATED, "2 2\n", "4"),
        (afresh, "2 3 4", "6 8"),
    ] {
        assert_eq!(answers(text, input).unwrap().join(" "), truth, "{text} on {input:?}");
    }
}

#[test]
fn a_fault_names_its_case_or_its_place() {
    for (text, input, cause) in [
        (
            COUNTED,
            "3\n1\n21\n5\n",
            "case 2: line 1, column 25: in the input: line 3: the value must",
        ),
        (COUNTED, "3\n1\n2\n", "case 3: "),
        (COUNTED, "1\n1\n2\n", "line 3: the input goes on after its last case"),
        (COUNTED, "10\n", "line 1: the number of cases must be a whole number from 0 to 9"),
        (TERMINATED, "0 0\n1 1\n", "line 2: the input goes on after its last case"),
        (TERMINATED, "1 1\n0", "case 2: "),
        ("cases; report d6", "1", "this case reads nothing"),
        ("cases; read n in 0 to 1; if n == 1 { x = 1 }; report x", "1 0", "case 2: "),
        ("x = 1; cases; report x", "", "`cases` comes first"),
        ("cases; cases; report 1", "", "column 8: `cases` comes first"),
        ("if true { cases }; report 1", "", "`cases` comes first"),
        ("fn f() { cases t in 1 to 2 }; report 1", "", "`cases` comes first"),
        (
            "fn f() { read n in 1 to 2; return n }; param k = f(); cases; report k",
            "",
            "before `cases`",
        ),
        ("cases t in 0.5 to 2; report 1", "1", "a whole number of 0 or more"),
        ("cases until 0 0; report 1", "", "`cases until \"0 0\"`"),
    ] {
        assert_refused(text, input, cause);
    }
}

#[test]
fn start_takes_an_input_of_one_case() {
    let rules = Rules::parse(COUNTED).unwrap();
    let is_taken = |input: &str| rules.start(&mut Reader::new(input.as_bytes())).is_ok();
    assert_eq!(["0", "1 5", "2 5 5", "1 5 5"].map(is_taken), [false, true, false, false]);
}

#[test]
fn all_cases_share_the_budget() {
    let rules = Rules::parse("cases t in 1 to 1e18; report 1").unwrap();
    let last = || rules.start_each(Reader::new(&b"1e18"[..])).last().unwrap();
    let refusal = Budget { seconds: 0.01, ..Budget::DEFAULT }.apply(last).err().unwrap();
    assert!(refusal.shortfall().is_some() && refusal.to_string().starts_with("case "));
}

#[test]
fn made_up_inputs_have_several_cases_and_stay_valid() {
    let shared_limit =
        "cases t in 2 to 12; read n in 1 to 100 // t; read p in permutation(n); report n";
    for text in [COUNTED, UNCOUNTED, TERMINATED, shared_limit] {
        let (rules, mut counts) = (Rules::parse(text).unwrap(), Vec::new());
        let count = |sample: &Sample| {
            let games = rules.start_each(Reader::new(sample.text().as_bytes()));
            games.collect::<Result<Vec<_>, _>>().unwrap().len()
        };
        for (seed, scale) in iproduct!(1..12, [Scale::Small, Scale::Edge, Scale::Max]) {
            let sample = rules.generate(seed, scale).unwrap();
            counts.push(count(&sample));
            assert_eq!(sample.text().ends_with("\n0 0\n"), text == TERMINATED);
            assert!(rules
                .simpler(&sample)
                .take(12)
                .flatten()
                .all(|own| count(&own) <= count(&sample)));
        }
        assert!(counts.iter().unique().count() >= 5 && !counts.contains(&0), "{text}: {counts:?}");
    }
}

#[test]
fn a_fault_shrinks_to_the_fewest_cases_that_show_it() {
    let rules =
        Rules::parse("cases t in 1 to 50; read a in 1 to 9, b in 1 to 9; report a").unwrap();
    let is_large = |sample: &Sample| rows(sample)[1..].iter().any(|case| case[1] > 6);
    let needs_a_left_over =
        |sample: &Sample| rows(sample)[1..].windows(2).any(|two| two[0][0] > two[1][0]);
    let largest = rules.generate(1, Scale::Max).unwrap();
    assert_eq!(rows(&largest).len(), 51);
    assert_eq!(shrunk(&rules, largest, is_large).text(), "1\n1 7\n");
    let samples = (1..30).map(|seed| rules.generate(seed, Scale::Edge).unwrap());
    let least = samples.filter(needs_a_left_over).map(|own| shrunk(&rules, own, needs_a_left_over));
    assert_eq!(least.map(|own| own.text().to_owned()).unique().collect_vec(), ["2\n2 1\n1 1\n"]);
}

#[test]
fn a_requirement_on_the_count_is_met() {
    let rules =
        Rules::parse("cases t in 1 to 30; require t % 7 == 0; read n in 1 to 9; report n").unwrap();
    let sample = rules.generate(1, Scale::Small).unwrap();
    assert_eq!(rows(&shrunk(&rules, sample, |_| true)).len(), 1 + 7);
}
