//! The chance that the last knight in a line survives every duel.

mod generator;
mod lattice_paths;
mod solution;
mod variants;

use crate::variant::{one, rebuilt, Measure, Method, Variant};
use crate::{About, Solver, Tolerance};
use prob_core::exact::BigUint;
use prob_core::judge::Answers;
use prob_core::{DynMod, Result};
use solution::{Line, Solution, PRIME};
use variants::{cubic_dp, prefix_dp};

const N: Measure<Line> = Measure { name: "N", of: |line| line.faces_right.len() as f64 };

fn fraction(line: &Line, residue: fn(&Line) -> Result<DynMod>) -> Result<Answers> {
    one(rebuilt(&(BigUint::from(1u32) << line.faces_right.len()), || residue(line)))
}

pub static SOLVER: Solver<Solution> = Solver {
    about: About {
        title: "The chance that the last knight survives",
        judge: "HDU 5819",
        input: "T, then T cases of N and N directions (0 left, 1 right)",
        end_marker: "",
        tolerance: Tolerance::Residues(PRIME),
    },
    generator: generator::GENERATOR,
    variants: &[
        Variant {
            name: "lattice-paths",
            summary: "weighted lattice paths by divide and conquer, O(N log² N)",
            first_for: &[],
            methods: &[
                Method::modular(&[], |l| one(lattice_paths::chance::<DynMod>(l))),
                Method::exact(&[N.at_most(1e4)], |l| fraction(l, lattice_paths::chance)),
            ],
        },
        Variant {
            name: "prefix-dp",
            summary: "how many still walk right, each entry from its neighbour, O(N²)",
            first_for: &[],
            methods: &[
                Method::float(&[N.at_most(2e4)], |l| one(prefix_dp::<f64>(l))),
                Method::modular(&[N.at_most(2e4)], |l| one(prefix_dp::<DynMod>(l))),
                Method::exact(&[N.at_most(2000.0)], |l| fraction(l, prefix_dp)),
            ],
        },
        Variant {
            name: "cubic-dp",
            summary: "how many still walk right, summing over every outcome of the duels, O(N³)",
            first_for: &[],
            methods: &[
                Method::float(&[N.at_most(1000.0)], |l| one(cubic_dp::<f64>(l))),
                Method::modular(&[N.at_most(1000.0)], |l| one(cubic_dp::<DynMod>(l))),
                Method::exact(&[N.at_most(300.0)], |l| fraction(l, cubic_dp)),
            ],
        },
    ],
};
