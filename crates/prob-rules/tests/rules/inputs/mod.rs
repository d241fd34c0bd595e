//! Inputs are checked when read, and those that are made up, and made simpler, stay valid.

mod any_reads;
mod cases;
mod corners;
mod reading;
mod shapes;

use prob_core::judge::Reader;
use prob_models::{Key, Wanted};
use prob_rules::{Detail, Rules, Sample, Scale};

/// The first report's chance or mean in each case, or the first error.
fn answers(text: &str, input: impl AsRef<[u8]>) -> Result<Vec<String>, String> {
    let rules = Rules::parse(text).map_err(|error| error.to_string())?;
    let answer = |game: prob_core::Result<prob_rules::Game>| {
        let answer = game?.solve(Wanted::Fractions.into(), Detail::Means)?.reports.remove(0).answer;
        let value = answer.get(Key::Probability).or(answer.get(Key::Mean)).unwrap();
        Ok(value.fraction().unwrap().to_string())
    };
    let all = rules.start_each(Reader::new(input.as_ref())).map(answer);
    all.collect::<prob_core::Result<_>>().map_err(|error| error.to_string())
}

#[track_caller]
fn assert_refused(text: &str, input: &str, cause: &str) {
    let error = answers(text, input).expect_err(text);
    assert!(error.contains(cause), "{text} on {input:?}: {error}");
}

/// The simplest input that still `fails`.
fn shrunk(rules: &Rules, mut sample: Sample, fails: impl Fn(&Sample) -> bool) -> Sample {
    let first_that_fails = |sample: &Sample| rules.simpler(sample).flatten().find(&fails);
    while let Some(simpler) = first_that_fails(&sample) {
        sample = simpler;
    }
    sample
}

/// The whole numbers of each line.
fn rows(sample: &Sample) -> Vec<Vec<usize>> {
    let row = |line: &str| line.split(' ').map(|word| word.parse().expect(line)).collect();
    sample.text().lines().map(row).collect()
}

const EDGES: &str = "read n in 2 to 50, m in 1 to 60, p in 0.25 to 0.75
    require n % 2 == 0
    repeat m { read u in 1 to n, v in 1 to n; require u < v }
    read k in 0 to n, weights[k] in -5 to 1e9
    report p";

fn numbers(line: &str) -> Vec<f64> {
    line.split_whitespace().map(|word| word.parse().unwrap()).collect()
}

fn assert_valid(sample: &Sample) {
    let lines: Vec<Vec<f64>> = sample.text().lines().map(numbers).collect();
    let (&[n, m, p], last) = (&lines[0][..], &lines[lines.len() - 1]) else { panic!("{sample:?}") };
    assert!(
        n % 2.0 == 0.0 && n <= 50.0 && (0.25..=0.75).contains(&p) && lines.len() == m as usize + 2
    );
    assert_eq!(sample.text().split_whitespace().nth(2).unwrap().len(), "0.25".len());
    assert!(lines[1..=m as usize]
        .iter()
        .all(|edge| 1.0 <= edge[0] && edge[0] < edge[1] && edge[1] <= n));
    assert!(
        last[0] <= n
            && last.len() == last[0] as usize + 1
            && last[1..].iter().all(|weight| (-5.0..=1e9).contains(weight))
    );
}

#[test]
fn made_up_inputs_hold_every_range_and_requirement() {
    let rules = Rules::parse(EDGES).unwrap();
    for (seed, scale) in itertools::iproduct!(1..40, [Scale::Small, Scale::Edge, Scale::Max]) {
        let sample = rules.generate(seed, scale).unwrap();
        assert_valid(&sample);
        assert_eq!(sample, rules.generate(seed, scale).unwrap());
        assert!(scale != Scale::Max || sample.text().starts_with("50 60 "));
        assert!(
            scale != Scale::Small || numbers(sample.text()).iter().all(|&number| number < 15.0)
        );
        rules.simpler(&sample).take(30).flatten().for_each(|simpler| assert_valid(&simpler));
    }
}

#[test]
fn counts_and_what_depends_on_them_shrink_together() {
    let rules = Rules::parse(EDGES).unwrap();
    let fails = |sample: &Sample| {
        let lines: Vec<Vec<f64>> = sample.text().lines().map(numbers).collect();
        lines[1..lines.len() - 1].iter().any(|edge| edge[1] - edge[0] > 2.0)
            && lines[lines.len() - 1][1..].iter().any(|&weight| weight >= 9e8)
    };
    for seed in 1..5 {
        let sample = shrunk(&rules, rules.generate(seed, Scale::Max).unwrap(), fails);
        assert_eq!(sample.text(), "4 1 0.25\n1 4\n1 900000000\n");
        assert!(rules.start(&mut Reader::new(sample.text().as_bytes())).is_ok());
    }
}

#[test]
fn an_input_that_cannot_be_made_up_is_refused() {
    for (text, cause) in [
        ("report d6", "no `read`"),
        ("read n in 1 to 9; require n > 9; report n", "no valid input"),
    ] {
        assert!(Rules::parse(text)
            .unwrap()
            .generate(1, Scale::Small)
            .unwrap_err()
            .to_string()
            .contains(cause));
    }
    let huge = Rules::parse("read n in 1 to 1e18, xs[n] in 0 to 1; report n").unwrap();
    assert!(huge.generate(1, Scale::Edge).is_ok());
}
