//! The chance of each kind of coin to be the last one left.

mod generator;
mod solution;
mod survival_sum;
mod variants;

use crate::variant::{all, Measure, Method, Variant};
use crate::{About, Solver, Tolerance};
use prob_core::exact::BigRational;
use prob_core::judge::Problem;
use prob_core::{DynMod, Number};
use solution::{Purse, Solution};
use variants::{closed_form, state_chain};

/// A lone kind is lucky at once, however many coins it has.
const COINS: Measure<Purse> = Measure {
    name: "the number of coins",
    of: |purse| if purse.0.len() == 1 { 0.0 } else { purse.coins() },
};
const BITS: Measure<Purse> = Measure { name: "the exact answer's size in bits", of: exact_bits };

/// Half of the closed form's series feed each answer, each with half of the coins on average.
fn exact_bits(Purse(kinds): &Purse) -> f64 {
    let bits = |p| BigRational::from_real(p).map_or(0.0, |p| p.denom().bits() as f64);
    let series: f64 = kinds.iter().map(|kind| kind.count as f64 + 1.0).product();
    let all_coins: f64 = kinds.iter().map(|kind| kind.count as f64 * bits(&kind.heads)).sum();
    if kinds.len() == 1 {
        return 0.0;
    }
    series * all_coins / 4.0
}

pub static SOLVER: Solver<Solution> = Solver {
    about: About {
        title: "Which kind of coin lasts longest",
        judge: "HDU 5985",
        input: "T, then T cases of k and k lines `count p`",
        end_marker: "",
        tolerance: Tolerance::Absolute(1e-6),
    },
    generator: generator::GENERATOR,
    variants: &[
        Variant {
            name: "survival-sum",
            summary: "sum over the round in which the lucky kind goes, O(k / (1 − p))",
            first_for: &[],
            methods: &[Method::float(&[], Solution::solve)],
        },
        Variant {
            name: "closed-form",
            summary: "expand the powers into Π (count + 1) geometric series",
            first_for: &[],
            methods: &[Method::exact(&[COINS.at_most(60.0), BITS.at_most(2e5)], |p| {
                all(closed_form(&p.0))
            })],
        },
        Variant {
            name: "state-chain",
            summary: "an absorbing chain on the coins left of each kind",
            first_for: &[],
            methods: &[
                Method::float(&[COINS.at_most(12.0)], |p| all(state_chain::<f64>(&p.0))),
                Method::modular(&[COINS.at_most(12.0)], |p| all(state_chain::<DynMod>(&p.0))),
                Method::exact(&[COINS.at_most(8.0), BITS.at_most(3000.0)], |p| {
                    all(state_chain::<BigRational>(&p.0))
                }),
            ],
        },
    ],
};
