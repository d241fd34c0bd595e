//! Random programs, against the walker that follows each run alone.

use crate::programs::random_program;
use crate::walker::{assert_agrees, mean, walk};
use crate::{rounds, seeds};
use itertools::Itertools;
use prob_core::judge::Reader;
use prob_rules::Rules;
use std::collections::BTreeSet;

/// What the walker calls the constructs that random programs must come to.
const CONSTRUCTS: &str =
    "+ - * / // % ** & | << >> == != < <= > >= in and or not else to [] [-] [for] \
    = += -= *= /= //= %= **= unpacking elif break continue stop return observe recursion abs min max len sum \
    sorted reversed count floor ceil round xor gcd comb any all product zip enumerate index remove \
    distinct subsets dice flip pick pool draw roll (name) binomial shuffle deal(deck) choose_max \
    choose_min table mean";
const LONGER_CONSTRUCTS: [&str; 3] = ["not in", "[for for]", "deal(deck, n)"];

fn check_random_programs(count: u64) {
    let (mut branching, mut failing, mut exercised) = (0, 0, BTreeSet::new());
    for text in seeds(count).map(random_program) {
        let Some(mut walked) = walk(&text, 300) else { continue };
        walked.assert_agrees(&text);
        if walked.failures.is_empty() && !walked.runs.is_empty() {
            branching += u64::from(walked.runs.len() > 3);
            exercised.append(&mut walked.exercised);
        }
        failing += u64::from(!walked.failures.is_empty());
    }
    assert!(branching > rounds(count) / 5, "only {branching} programs had several runs");
    assert!(failing > 0, "no program went wrong");
    let all = CONSTRUCTS.split(' ').chain(LONGER_CONSTRUCTS);
    assert_eq!(all.filter(|construct| !exercised.contains(*construct)).collect_vec(), [""; 0]);
}

#[test]
fn random_programs_agree_with_the_walker() {
    check_random_programs(200);
}

#[test]
#[ignore = "slow"]
fn many_random_programs_agree_with_the_walker() {
    check_random_programs(10_000);
}

#[test]
fn written_programs_agree_with_the_walker() {
    for text in [
        "report roll(\"4d2kh3 - d2 + 1\"); report roll(\"2d3kl1 >= 2\"); report 25% + .5e-1 * 7%4",
        "report pick([\"b\", \"a\", 1, true]); report [[d2], [1, d3]]; report \"low\": mean(d4 < 2)",
        "x = d3\nif x == 1 { y = 1 }\nelse if x == 2 { y = [1][x] }\nreport y",
        "fn f(n) {\nreturn 1 / n }\nx = f(d2)\nreport f(x - 1)",
        "x = d2\nreport [1] * x",
        "observe d2 > 2; report 1",
    ] {
        assert!(assert_agrees(text), "{text}");
    }
    assert!(!assert_agrees("while d2 == 1 { }; report 1"));
}

#[test]
fn simulated_intervals_hold_the_truth_about_as_often_as_they_say() {
    let (mut held, mut tried) = (0, 0);
    for seed in seeds(1200).filter(|seed| seed % 3 > 0) {
        let program = random_program(seed);
        if program.contains("\"yes\" if mean(") {
            continue;
        }
        let Some(runs) = walk(&program, 200)
            .filter(|walked| walked.failures.is_empty())
            .map(|walked| walked.runs)
            .filter(|runs| runs.len() > 3)
        else {
            continue;
        };
        let game = Rules::parse(&program).unwrap().start(&mut Reader::new(&b""[..])).unwrap();
        let estimates = game.simulate(1000, seed).unwrap();
        for (number, report) in estimates.reports.iter().enumerate() {
            if let Some(estimate) = report
                .summary
                .first()
                .and_then(|line| line.1)
                .filter(|estimate| estimate.low < estimate.high)
            {
                let truth = prob_core::exact::to_f64(&mean(&runs, |reports| {
                    reports[number].number().ok().unwrap()
                }));
                assert!(
                    (estimate.value - truth).abs() < 3.0 * (estimate.high - estimate.low),
                    "{seed}:\n{program}"
                );
                (held, tried) =
                    (held + u32::from((estimate.low..=estimate.high).contains(&truth)), tried + 1);
            }
        }
    }
    assert!(tried > 100 && held * 100 > tried * 90 && held < tried, "{held} of {tried}");
}
