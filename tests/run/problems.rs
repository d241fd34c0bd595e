//! Each problem's rules file against its solver.

use super::run_rules;
use crate::support::{answers, problem};
use prob::{Entry, Random, Size, Wanted, PROBLEMS};
use prob_core::exact::BigRational;
use prob_core::judge::Reader;
use prob_rules::{Rules, Sample, Scale};
use std::fs;
use std::path::Path;

fn fractions(problem: &dyn Entry, output: &str) -> Vec<Option<BigRational>> {
    let is_infinite = |word: &str| word == "inf" || word == problem.about().infinite;
    answers(output)
        .into_iter()
        .map(|word| (!is_infinite(word)).then(|| word.parse().unwrap()))
        .collect()
}

/// Each problem that has a rules file, with its text.
fn games() -> impl Iterator<Item = (&'static dyn Entry, &'static str)> {
    assert!(prob::rules(problem("meeting-geometry")).is_none());
    let finite = PROBLEMS.iter().filter(|problem| problem.name() != "meeting-geometry");
    finite.map(|&problem| (problem, prob::rules(problem).unwrap()))
}

fn assert_agrees(problem: &dyn Entry, cases: &[String], found: &str) {
    let truth = problem.output(cases, Wanted::Exact.into()).unwrap();
    assert_eq!(
        fractions(problem, found),
        fractions(problem, &truth),
        "{}: {cases:?}",
        problem.name()
    );
}

/// The last digit of a seed is how far a small input's numbers are from their low ends.
const SEEDS: [u64; 6] = [1, 2, 11, 12, 22, 32];

#[test]
fn every_finite_game_has_rules_that_agree_with_its_solver_on_whole_inputs() {
    for (problem, text) in games() {
        let rules = Rules::parse(text).unwrap();
        let made_up = SEEDS.map(|seed| rules.generate(seed, Scale::Small).unwrap());
        let sample = prob::stored_cases(problem)[0].input;
        for input in made_up.iter().map(Sample::text).chain([sample]) {
            let cases =
                problem.split(&mut Reader::new(input.as_bytes()).strict(true)).expect(input);
            assert_agrees(
                problem,
                &cases,
                &run_rules(text, &["--plain", "--exact"], input).success(),
            );
        }
    }
}

#[test]
fn the_rules_and_the_judge_allow_the_same_inputs() {
    for (problem, text) in games() {
        let rules = Rules::parse(text).unwrap();
        for seed in 1..=4 {
            let cases = problem.generate(&mut Random::new(seed), Size::Small);
            let input = problem.join(&cases);
            let games = rules.start_each(Reader::new(input.as_bytes()));
            assert_eq!(games.collect::<Result<Vec<_>, _>>().expect(&input).len(), cases.len());
            let edgy = rules.generate(seed, Scale::Edge).unwrap();
            let read = problem.split(&mut Reader::new(edgy.text().as_bytes()).strict(true));
            assert_eq!(read.err(), None, "{}", problem.name());
        }
    }
}

/// Release b85f596 printed each problem's rules for one case, and users have saved them.
#[test]
fn the_files_of_one_case_that_users_saved_still_run() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/b85f596/problems");
    for (problem, _) in games() {
        let text = fs::read_to_string(folder.join(problem.name()).with_extension("prob")).unwrap();
        for seed in [2, 12] {
            let case = Rules::parse(&text)
                .unwrap()
                .generate(seed, Scale::Small)
                .unwrap()
                .text()
                .to_owned();
            let mut found = run_rules(&text, &["--plain", "--exact"], &case).success();
            if problem.name() == "greater-number" {
                found += &run_rules(&text, &["--plain", "--exact", "--set=in_turns=false"], &case)
                    .success();
            }
            assert_agrees(problem, &[case], &found);
        }
    }
}
