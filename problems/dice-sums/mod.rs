//! The distribution of the sum of n fair dice.

mod generator;
mod solution;
mod variants;

use crate::variant::{all, Measure, Method, Numbers, Variant};
use crate::{About, Solver, Tolerance};
use prob_core::exact::{from_residues, BigRational, BigUint};
use prob_core::judge::{Answers, Problem};
use prob_core::{DynMod, Result, Scientific};
use solution::{Solution, Throw, SIDES};
use variants::{convolution, enumerate, exact_recurrence, rolling_dp};

const N: Measure<Throw> = Measure { name: "n", of: |throw| throw.0 as f64 };
/// Past this, 6⁻ⁿ leaves the range of `f64`.
const MOST_FLOAT_DICE: f64 = 390.0;

fn floats(throw: &Throw, table: fn(u32) -> Result<Vec<f64>>) -> Result<Answers> {
    all(Ok(throw.table(table)?.into_iter().map(|chance| Scientific::new(chance, 0)).collect()))
}

fn fractions(throw: &Throw, table: fn(u32) -> Result<Vec<DynMod>>) -> Result<Answers> {
    all(throw.table(|dice| from_residues(&BigUint::from(SIDES).pow(dice), || table(dice))))
}

pub static SOLVER: Solver<Solution> = Solver {
    about: About {
        title: "The distribution of the sum of n dice",
        judge: "剑指 Offer 60",
        input: "values of n",
        end_marker: "",
        tolerance: Tolerance::Relative(1e-6),
    },
    generator: generator::GENERATOR,
    variants: &[
        Variant {
            name: "recurrence",
            summary: "each count from three earlier ones, O(n)",
            first_for: &[],
            methods: &[
                Method::float(&[], Solution::solve),
                Method::exact(&[N.at_most(3000.0)], |t| all(t.table(exact_recurrence))),
            ],
        },
        Variant {
            name: "convolution",
            summary:
                "repeated squaring of one die's table, O(n log n) in residues and O(n²) in floats",
            first_for: &[Numbers::Modular],
            methods: &[
                Method::float(&[N.at_most(MOST_FLOAT_DICE)], |t| floats(t, convolution)),
                Method::modular(&[N.at_most(2e5)], |t| all(t.table(convolution::<DynMod>))),
                Method::exact(&[N.at_most(2000.0)], |t| fractions(t, convolution)),
            ],
        },
        Variant {
            name: "rolling-dp",
            summary: "add one die at a time, O(n²)",
            first_for: &[],
            methods: &[
                Method::float(&[N.at_most(MOST_FLOAT_DICE)], |t| floats(t, rolling_dp)),
                Method::modular(&[N.at_most(1e4)], |t| all(t.table(rolling_dp::<DynMod>))),
                Method::exact(&[N.at_most(1000.0)], |t| fractions(t, rolling_dp)),
            ],
        },
        Variant {
            name: "enumerate",
            summary: "count every throw, O(n 6ⁿ)",
            first_for: &[],
            methods: &[
                Method::float(&[N.at_most(9.0)], |t| floats(t, enumerate)),
                Method::exact(&[N.at_most(9.0)], |t| all(t.table(enumerate::<BigRational>))),
            ],
        },
    ],
};
