//! Sweeps and rivals, for `prob run` and `prob ask` alike.

mod charts;
mod strategies;
mod sweeps;

use crate::support::{run, Outcome};

const HIT: &str = "param modifier = 3; param armour = 15; report \"hit\": d20 + modifier >= armour";
const MOVE: &str = "param stat = 0; x = 2d6 + stat; outcome = \"miss\"\n\
                    if x >= 7 { outcome = \"partial\" }; if x >= 10 { outcome = \"hit\" }; report outcome";
const DAMAGE: &str = "param dice = 1; report \"damage\": sum(pool(dice, 6))";

/// `line` is split as a shell would.
fn prob(line: &str, input: &str) -> Outcome {
    let words = shlex::split(line).unwrap();
    run("prob", &Vec::from_iter(words.iter().map(String::as_str)), input)
}

fn play(rules: &str, options: &str) -> Outcome {
    prob(&format!("run - {options}"), rules)
}

fn ask(line: &str) -> Outcome {
    prob(&format!("ask {line}"), "")
}
