//! The chance that a minion dies to hits dealt at random.

pub mod damage;
mod exact_clocks;
mod generator;
mod poisson_clocks;
mod solution;
mod variants;

use crate::variant::{one, rebuilt, Measure, Method, Variant};
use crate::{About, Solver, Tolerance};
use prob_core::judge::{Answers, Problem};
use prob_core::{DynMod, Result};
use solution::{Board, Solution};
use variants::{dfs, state_count, state_dp, two_phase};

const K: Measure<Board> = Measure { name: "k", of: |board| board.healths.len() as f64 };
const HITS: Measure<Board> = Measure { name: "hits", of: |board| board.landing_hits() as f64 };
const STATES: Measure<Board> = Measure { name: "the number of states", of: state_count };
const PATHS: Measure<Board> = Measure {
    name: "k^hits",
    of: |board| (board.healths.len() as f64).powf(board.landing_hits() as f64),
};

fn clocks(board: &Board) -> Result<DynMod> {
    exact_clocks::kill_chance(board, &[0])
}

fn fraction(board: &Board, residue: fn(&Board) -> Result<DynMod>) -> Result<Answers> {
    one(rebuilt(&exact_clocks::denominator(board), || residue(board)))
}

pub static SOLVER: Solver<Solution> = Solver {
    about: About {
        title: "The chance that a minion dies to random hits",
        judge: "Hearthstone's Volcano",
        input: "cases of `k hits` and k healths",
        end_marker: "",
        tolerance: Tolerance::Absolute(1e-7),
    },
    generator: generator::GENERATOR,
    variants: &[
        Variant {
            name: "poisson-clocks",
            summary: "a clock for each minion, then a convolution inside an integral",
            first_for: &[],
            methods: &[
                Method::float(&[], Solution::solve),
                Method::modular(&[K.at_most(30.0), HITS.at_most(300.0)], |b| one(clocks(b))),
                Method::exact(&[K.at_most(12.0), HITS.at_most(120.0)], |b| fraction(b, clocks)),
            ],
        },
        Variant {
            name: "two-phase",
            summary: "for healths h 2 2 alone: sum over when each small minion dies, O(h²)",
            first_for: &[],
            methods: &[
                Method::float(&[], |b| one(two_phase::<f64>(b))),
                Method::modular(&[], |b| one(two_phase::<DynMod>(b))),
                Method::exact(&[K.at_most(3.0)], |b| fraction(b, two_phase)),
            ],
        },
        Variant {
            name: "state-dp",
            summary: "the chance of each list of sorted healths, hit by hit",
            first_for: &[],
            methods: &[
                Method::float(&[STATES.at_most(5e5)], |b| one(state_dp::<f64>(b))),
                Method::modular(&[STATES.at_most(5e5)], |b| one(state_dp::<DynMod>(b))),
                Method::exact(&[STATES.at_most(2e4), K.at_most(20.0), HITS.at_most(200.0)], |b| {
                    fraction(b, state_dp)
                }),
            ],
        },
        Variant {
            name: "dfs",
            summary: "follow every order of hits, O(k^hits)",
            first_for: &[],
            methods: &[
                Method::float(&[PATHS.at_most(5e7)], |b| one(dfs::<f64>(b))),
                Method::modular(&[PATHS.at_most(5e7)], |b| one(dfs::<DynMod>(b))),
                Method::exact(&[PATHS.at_most(2e7)], |b| fraction(b, dfs)),
            ],
        },
    ],
};
