//! `prob run`, and the commands that take a rules file.

mod answers;
mod cases;
mod formats;
mod problems;
mod reports;
#[cfg(unix)]
mod stress;

use crate::support::{prob, run, Outcome};

fn example(name: &str) -> String {
    prob(&["examples", name]).success()
}

fn run_rules(rules: &str, options: &[&str], input: &str) -> Outcome {
    run("prob", &[&["run", "-e", rules], options].concat(), input)
}
