//! Random programs of reads: whatever is made up for one, or made simpler, is also read by it.

use crate::seeds;
use fastrand::Rng;
use prob_core::budget::Budget;
use prob_core::judge::Reader;
use prob_rules::{Rules, Scale};

const OPENINGS: [&str; 5] = ["", "", "cases;", "cases t in 0 to 5;", "cases until \"0\";"];
const SIZES: [&str; 7] = ["n", "n", "m", "m", "n + 1", "0", "3"];
const RANGES: [&str; 6] =
    ["0 to 1", "1 to n", "-9e18 to 9e18", "0.01 to 0.99", "m to n", "1/3 to 1/2"];
/// Each `$` becomes a size, and each `%` a range.
const PARTS: [&str; 12] = [
    "x in %",
    "x[$] in %",
    "x in tree($)",
    "x in tree($, %)",
    "x in graph(n, m)",
    "x in graph($, $, %, %)",
    "x in dag($, $, %)",
    "x in permutation($)",
    "x in letters(\"01\")",
    "x[$] in letters(\"a-z\")",
    "x[$ to 7] in letters(\"0\")",
    "x[1 to $] in letters(\".#\")",
];

fn program(random: &mut Rng) -> String {
    let mut any = |choices: &[&'static str]| choices[random.u32(..choices.len() as u32) as usize];
    let mut text = format!("{} read n in 0 to 7, m in 0 to 9", any(&OPENINGS));
    for _ in 0..2 {
        let (before, after) =
            any(&[", |", "; read |", "; repeat n { read | }"]).split_once('|').unwrap();
        text += if text.ends_with('}') && before == ", " { "; read " } else { before };
        for symbol in any(&PARTS).chars() {
            match symbol {
                '$' => text += any(&SIZES),
                '%' => text += any(&RANGES),
                _ => text.push(symbol),
            }
        }
        text += after;
    }
    text + "; report 1"
}

#[test]
fn what_is_made_up_or_made_simpler_can_be_read() {
    let mut refused = 0;
    for seed in seeds(100) {
        let text = program(&mut Rng::with_seed(seed));
        let rules = Rules::parse(&text).unwrap();
        let scale = [Scale::Small, Scale::Edge, Scale::Max][(seed % 3) as usize];
        // Some sizes never fit, and it takes long to be sure.
        let Ok(mut sample) =
            Budget { seconds: 0.002, ..Budget::DEFAULT }.apply(|| rules.generate(seed, scale))
        else {
            refused += 1;
            continue;
        };
        for turn in 0..6 {
            let is_read =
                rules.start_each(Reader::new(sample.text().as_bytes())).all(|game| game.is_ok());
            assert!(is_read, "{text}\n{}", sample.text());
            let Some(simpler) = rules.simpler(&sample).skip(turn * 3).take(40).flatten().next()
            else {
                break;
            };
            sample = simpler;
        }
    }
    assert!(refused < seeds(100).count() / 4, "{refused}");
}
