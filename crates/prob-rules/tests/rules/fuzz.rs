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
/// A word is most often changed for another of its kind, so that the machine is reached.
const KINDS_OF_WORD: [&str; 6] = [
    "0 1 2 (-1) 1e18 9223372036854775807 (-9223372036854775807-1) 0.5 1e-18 1e400 1e-400 (2**9999) \
     50% d1 d6 99d99 true \"a\" [] [0] [[1]] [\"a\",1] (1\tto\t1e18) xs a x deck 1,000 mean(a) mean(xs) \
     poisson(2) roll(\"d6!\") roll(\"(a)d(b)\") shuffle(xs) deal(xs) down(a)",
    "+ - * / // % ** & | << >> == != < >= in not\tin to and or",
    "= += -= *= /= //= %= **= &= |= <<= >>=",
    "len sum min max abs sorted reversed floor ceil round any all product enumerate distinct subsets \
     mean table flip pick shuffle deal poisson roll choose_max choose_min tree permutation letters",
    "count gcd comb xor zip index remove pool draw binomial graph dag",
    "( ) [ ] { } , ; : \n # \" ^ not loop while repeat for if elif else break continue stop return fn \
     observe require read cases param report é 漢 \u{202E} \0",
];
/// What neither the examples nor the random programs have.
const ORIGINALS: [&str; 6] = [
    "read n in 1 to 5\nread edges in tree(n, 1 to 9)\nread p in permutation(n)\nreport pick(p) + len(edges)",
    "cases t in 1 to 3\nread n in 2 to 4, m in 1 to 3\nread edges in dag(n, m)\nreport table(pick(edges))",
    "read s[1 to 4] in letters(\"+-?\")\nreport mean(pick(s) == \"?\") / len(s)",
    "n = poisson(2); observe binomial(n, 1/4) == 1; report mean(n * n) - mean(n) ** 2",
    "a = 0; while flip(1/2) { a += pick([-1, 1]) * roll(\"d2!\") }; report a >= 2; report table([a > 0])",
    "fn down(a) { return 0 if a <= 0 else 1 + down(pick(0 to a - 1)) }; report floor(mean(down(4)))",
];

fn mangled(text: &str, random: &mut Rng) -> String {
    let class = |c: &char| [c.is_alphanumeric() || "_.".contains(*c), "+-*/%&|<>=!".contains(*c)];
    let runs = text.chars().chunk_by(class);
    let mut tokens = runs.into_iter().map(|(_, run)| String::from_iter(run)).collect_vec();
    let kinds = KINDS_OF_WORD.map(|words| words.split(' ').collect_vec());
    for _ in 0..random.usize(1..4) {
        let [at, other] = [0; 2].map(|_| random.usize(..tokens.len()));
        let is_operand = tokens[at].starts_with(char::is_alphanumeric) && tokens[at].len() < 4;
        let own = kinds[..5].iter().find(|words| words.contains(&tokens[at].as_str()));
        let any = &kinds[random.usize(..kinds.len())];
        let any = any[random.usize(..any.len())];
        tokens[at] = match (random.u8(..12), own.or(is_operand.then_some(&kinds[0]))) {
            (0, _) => tokens[other].clone(),
            (1, _) => format!("{} {any} ", tokens[at]),
            (2, _) => any.into(),
            (_, Some(words)) => words[random.usize(..words.len())].into(),
            _ => continue,
        };
    }
    tokens.concat()
}

#[test]
fn no_program_panics_or_hangs() {
    let examples = prob_rules::examples()
        .map(|(_, text)| text.replace("100", "9").replace("300", "9"))
        .chain(ORIGINALS.repeat(3).into_iter().map(String::from))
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
            assert!(rules.notes().iter().all(|note| text.get(note.span.clone()).is_some()));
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
