//! The chance of each sequence of rolls to come first.

mod automaton_nalgebra;
mod correlation;
mod generator;
pub mod race;
mod solution;

use crate::variant::{all, Measure, Method, Variant};
use crate::{About, Solver, Tolerance};
use prob_core::exact::BigRational;
use prob_core::judge::Problem;
use prob_core::{DynMod, Number, Real, Result};
use solution::{Guesses, Solution, SIDES};

const L: Measure<Guesses> = Measure { name: "L", of: |guesses| guesses.0[0].len() as f64 };
const CELLS: Measure<Guesses> =
    Measure { name: "N × L", of: |guesses| (guesses.0.len() * guesses.0[0].len()) as f64 };

fn automaton_gauss<T: Number>(guesses: &Guesses) -> Result<Vec<T>> {
    let odds = vec![Real::fraction(1, SIDES.into()); SIDES.into()];
    Ok(race::outcome(&race::Race { odds, patterns: guesses.0.clone() })?.alone)
}

pub static SOLVER: Solver<Solution> = Solver {
    about: About {
        title: "Which sequence of rolls comes first",
        judge: "HDU 5955",
        input: "T, then T cases of `N L` and N rows of L rolls",
        end_marker: "",
        tolerance: Tolerance::Absolute(1e-6),
    },
    generator: generator::GENERATOR,
    variants: &[
        Variant {
            name: "correlation",
            summary: "Conway's overlap matrix, N + 1 unknowns, O(N²L + N³)",
            first_for: &[],
            methods: &[
                Method::float(&[], Solution::solve),
                Method::modular(&[], |g| all(correlation::chances::<DynMod>(&g.0))),
                Method::exact(&[CELLS.at_most(3600.0)], |g| {
                    all(correlation::chances::<BigRational>(&g.0))
                }),
            ],
        },
        Variant {
            name: "automaton-gauss",
            summary: "the chain on the Aho–Corasick automaton, by sparse elimination",
            first_for: &[],
            methods: &[
                Method::float(&[], |g| all(automaton_gauss::<f64>(g))),
                Method::modular(&[], |g| all(automaton_gauss::<DynMod>(g))),
                Method::exact(&[CELLS.at_most(900.0)], |g| all(automaton_gauss::<BigRational>(g))),
            ],
        },
        Variant {
            name: "automaton-nalgebra",
            summary: "the same chain by nalgebra's dense LU, O((NL)³)",
            first_for: &[],
            methods: &[Method::float(&[L.at_most(15.0), CELLS.at_most(1500.0)], |g| {
                all(automaton_nalgebra::chances(&g.0))
            })],
        },
    ],
};
