//! Random programs, against the walker that follows each run alone.

use crate::programs::random_program;
use crate::walker::{assert_agrees, mean, walk};
use crate::{rounds, seeds};
use prob_core::judge::Reader;
use prob_rules::Rules;

#[test]
fn random_programs_agree_with_the_walker() {
    let mut branching = 0;
    for seed in seeds(300) {
        let text = random_program(seed).to_string();
        let Some(walked) = walk(&text, 500) else { continue };
        branching += u64::from(walked.runs.len() > 3);
        walked.assert_agrees(&text);
    }
    assert!(branching > rounds(300) / 5, "only {branching} programs had several runs");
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
    for seed in seeds(900).filter(|seed| seed % 3 > 0) {
        let program = random_program(seed);
        let Some(runs) =
            walk(&program.to_string(), 200).map(|walked| walked.runs).filter(|runs| runs.len() > 3)
        else {
            continue;
        };
        let game =
            Rules::parse(&program.to_string()).unwrap().start(&mut Reader::new(&b""[..])).unwrap();
        let estimates = game.simulate(2000, seed).unwrap();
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
