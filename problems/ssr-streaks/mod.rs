//! The chance of a run of rare cards.

mod generator;
mod series;
mod solution;
pub mod streak;
mod variants;

use crate::variant::{one, Measure, Method, Numbers, Variant};
use crate::{About, Solver, Tolerance};
use prob_core::judge::Problem;
use prob_core::{DoubleDouble, DynMod};
use solution::{Draws, Solution};
use streak::exact_by;
use variants::{bostan_mori, linear_dp, matrix_power};

const N: Measure<Draws> = Measure { name: "n", of: |draws| draws.streak.run as f64 };
const M: Measure<Draws> = Measure { name: "m", of: |draws| draws.streak.trials as f64 };
const BITS: Measure<Draws> = Measure {
    name: "m × the bits of q's denominator",
    of: |draws| streak::exact_bits(&draws.streak),
};

pub static SOLVER: Solver<Solution> = Solver {
    about: About {
        title: "The chance of n rare cards in a row",
        judge: "CSU 1917",
        input: "cases of `p q n m`",
        end_marker: "",
        tolerance: Tolerance::Absolute(1e-6),
    },
    generator: generator::GENERATOR,
    variants: &[
        Variant {
            name: "series",
            summary: "inclusion and exclusion over where runs start, at most 150 terms",
            first_for: &[],
            methods: &[Method::float(&[], Solution::solve)],
        },
        Variant {
            name: "bostan-mori",
            summary: "one coefficient of the generating function, O(n log n log m)",
            first_for: &[],
            methods: &[
                Method::modular(&[N.at_most(2e5)], |d| one(bostan_mori::<DynMod>(&d.streak))),
                Method::exact(&[N.at_most(300.0), BITS.at_most(1e5)], |d| {
                    one(exact_by(&d.streak, bostan_mori))
                }),
            ],
        },
        // Rounding errors grow with m, so these two take their floats in double-double.
        Variant {
            name: "linear-dp",
            summary: "the chance of no run, draw by draw, O(m)",
            first_for: &[Numbers::Exact],
            methods: &[
                Method::float(&[M.at_most(5e7)], |d| one(linear_dp::<DoubleDouble>(&d.streak))),
                Method::modular(&[M.at_most(1e8)], |d| one(linear_dp::<DynMod>(&d.streak))),
                Method::exact(&[M.at_most(3e4), BITS.at_most(4e5)], |d| {
                    one(streak::exact_chance(&d.streak))
                }),
            ],
        },
        Variant {
            name: "matrix-power",
            summary: "the chain on the current run's length, squared again and again, O(n³ log m)",
            first_for: &[],
            methods: &[
                Method::float(&[N.at_most(100.0)], |d| {
                    one(matrix_power::<DoubleDouble>(&d.streak))
                }),
                Method::modular(&[N.at_most(400.0)], |d| one(matrix_power::<DynMod>(&d.streak))),
                Method::exact(&[N.at_most(50.0), BITS.at_most(3e4)], |d| {
                    one(exact_by(&d.streak, matrix_power))
                }),
            ],
        },
    ],
};
