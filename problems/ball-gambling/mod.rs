//! The chance of each colour to run out first.

mod generator;
mod solution;
pub mod urn;
mod variants;

use crate::variant::{all, Measure, Method, Variant};
use crate::{About, Solver, Tolerance};
use prob_core::exact::{from_residues, BigRational, BigUint};
use prob_core::judge::{Answers, Problem};
use prob_core::{DynMod, Result};
use solution::{Bag, Solution};
use variants::{orderings, state_dp};

const BALLS: Measure<Bag> =
    Measure { name: "a + b + c", of: |bag| bag.0.iter().sum::<u64>() as f64 };
const STATES: Measure<Bag> =
    Measure { name: "a × b × c", of: |bag| bag.0.iter().map(|&count| count as f64).product() };

fn closed_form(bag: &Bag) -> Result<Answers> {
    Solution::solve(bag).or_else(|_too_many_for_words| all(urn::exact_chances(&bag.0)))
}

fn exact_state_dp(bag: &Bag) -> Result<Answers> {
    let orders: BigUint = (1..=bag.0.iter().sum::<u64>()).product();
    all(from_residues(&orders, || state_dp(&bag.0)))
}

pub static SOLVER: Solver<Solution> = Solver {
    about: About {
        title: "Which colour runs out first",
        judge: "XTU 1244",
        input: "cases of `a b c`",
        end_marker: "",
        tolerance: Tolerance::Fractions,
    },
    generator: generator::GENERATOR,
    variants: &[
        Variant {
            name: "closed-form",
            summary: "one fraction a colour, O(1)",
            first_for: &[],
            methods: &[Method::exact(&[], closed_form)],
        },
        Variant {
            name: "orderings",
            summary: "sum over the six orders in which the colours can run out, O(1)",
            first_for: &[],
            methods: &[
                Method::float(&[], |bag| all(orderings::<f64>(&bag.0))),
                Method::modular(&[], |bag| all(orderings::<DynMod>(&bag.0))),
                Method::exact(&[], |bag| all(orderings::<BigRational>(&bag.0))),
            ],
        },
        Variant {
            name: "state-dp",
            summary: "the chance of each bag on the way, O(abc)",
            first_for: &[],
            methods: &[
                Method::float(&[STATES.at_most(1e7), BALLS.at_most(3000.0)], |bag| {
                    all(state_dp::<f64>(&bag.0))
                }),
                Method::modular(&[STATES.at_most(1e7)], |bag| all(state_dp::<DynMod>(&bag.0))),
                Method::exact(&[STATES.at_most(3e5), BALLS.at_most(500.0)], exact_state_dp),
            ],
        },
    ],
};
