//! The language against slow, literal twins, and against text that is out to break it.

mod cancelling;
mod cycles;
mod draws;
mod errors;
mod fuzz;
mod inputs;
mod language;
mod natural;
mod notes;
mod numbers;
mod programs;
mod recursion;
mod reports;
mod rewrites;
mod stretches;
mod trees;
mod unbounded;
mod walker;

use prob_core::exact::BigRational;
use prob_core::judge::Reader;
use prob_core::Result;
use prob_models::{Answer, Key, Request, Value, Wanted};
use prob_rules::{Detail, Outcome, Rules};

const PRIME: u32 = 998_244_353;

fn setting(name: &str, usual: u64) -> u64 {
    std::env::var(name).map_or(usual, |value| value.parse().unwrap())
}

/// How many random cases to try.
fn rounds(usual: u64) -> u64 {
    setting("PROB_FUZZ_RUNS", usual)
}

/// Their seeds.
fn seeds(usual: u64) -> std::ops::Range<u64> {
    let first = setting("PROB_FUZZ_SEED", 0) << 32;
    first..first + rounds(usual)
}

fn solve(text: &str, input: &str, wanted: Wanted, detail: Detail) -> Result<Outcome> {
    let mut request = Request::from(wanted);
    request.sizes = true;
    Rules::parse(text)?.start(&mut Reader::new(input.as_bytes()))?.solve(request, detail)
}

/// A report's chance or mean.
fn headline(answer: &Answer) -> Option<&Value> {
    answer.get(Key::Probability).or(answer.get(Key::Mean))
}

/// Whether a value in any kind of number is this fraction.
fn is(value: &Value, truth: &BigRational) -> bool {
    match value {
        Value::Fraction(fraction) => fraction == truth,
        Value::Residue(residue) => {
            prob_core::with_modulus(PRIME, || Ok(prob_core::exact::to_residue(truth)?.value()))
                == Ok(*residue)
        }
        Value::Float(float) => {
            let truth = prob_core::exact::to_f64(truth);
            (float.narrow() - truth).abs() <= 1e-11 * truth.abs() + 1e-14
        }
    }
}

const KINDS: [Wanted; 3] = [Wanted::Floats, Wanted::Fractions, Wanted::Residues(PRIME)];
