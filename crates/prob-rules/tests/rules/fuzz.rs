//! Mangled programs must be answered or refused, inside a small budget and a small stack.

use crate::programs::random_program;
use crate::{rounds, seeds, solve, KINDS};
use fastrand::Rng;
use itertools::Itertools;
use prob_core::budget::Budget;
use prob_core::judge::Reader;
use prob_models::Wanted;
use prob_rules::{Coverage, Detail, Rules, Scale};

const BUDGET: Budget = Budget { seconds: 0.01, bytes: 2e7 };
const PIECES: &str = "0 1 2 -1 1e18 9223372036854775807 (-9223372036854775807-1) 0.5 1e-18 50% d1 d6 99d99 true \"a\" [] [0] [[1]] \
    (1 to 1e18) xs a x + - * / // % == < in to and not = += *= ( ) [ ] { } , ; \n # \" loop while repeat for if else break \
    stop return observe require read report mean pick flip pool draw roll choose_max choose_min sum sorted min len é 漢 \u{202E} \0";

fn mangled(text: &str, random: &mut Rng) -> String {
    let is_word = |c: &char| c.is_alphanumeric() || "_.".contains(*c);
    let mut tokens = text
        .chars()
        .chunk_by(is_word)
        .into_iter()
        .map(|(_, run)| String::from_iter(run))
        .collect_vec();
    let pieces = PIECES.split(' ').collect_vec();
    for _ in 0..random.usize(1..4) {
        let [at, other] = [0; 2].map(|_| random.usize(..tokens.len()));
        // Most changes keep the syntax, so that the machine is reached.
        let is_operand = tokens[at].starts_with(char::is_alphanumeric);
        tokens[at] = match random.u8(..8) {
            0 => tokens[other].clone(),
            1 => format!("{} {} ", tokens[at], pieces[random.usize(..pieces.len())]),
            _ if is_operand && tokens[at].len() < 4 => pieces[random.usize(..18)].into(),
            2 => pieces[random.usize(..pieces.len())].into(),
            _ => continue,
        };
    }
    tokens.concat()
}

#[test]
fn no_program_panics_or_hangs() {
    let examples = prob_rules::examples()
        .map(|(_, text)| text.replace("100", "9").replace("300", "9"))
        .collect_vec();
    let mut answered = 0;
    for seed in seeds(1500) {
        let mut random = Rng::with_seed(seed);
        let original = if random.bool() {
            random_program(seed)
        } else {
            examples[random.usize(..examples.len())].clone()
        };
        let text = mangled(&original, &mut random);
        let tried = std::panic::catch_unwind(|| {
            let rules = Rules::parse(&text).ok()?;
            let sample = BUDGET
                .apply(|| rules.generate(seed, [Scale::Small, Scale::Edge][seed as usize % 2]))
                .ok();
            BUDGET.apply(|| sample.iter().flat_map(|sample| rules.simpler(sample)).take(5).count());
            let input = sample.as_ref().map_or("", |sample| sample.text());
            let _ =
                BUDGET.apply(|| rules.start(&mut Reader::new(input.as_bytes()))?.simulate(5, seed));
            let wanted =
                [KINDS[0], KINDS[1], KINDS[2], Wanted::Residues(3)][(seed / 2) as usize % 4];
            let outcome = BUDGET.apply(|| solve(&text, input, wanted, Detail::Strategy)).ok()?;
            Some(BUDGET.apply(|| {
                outcome.strategy.map(|strategy| strategy.digests(Coverage::BestPlay).is_ok())
            }))
        });
        answered += u64::from(tried.unwrap_or_else(|_| panic!("seed {seed}:\n{text}")).is_some());
    }
    assert!(answered > rounds(1500) / 5, "{answered}");
}
