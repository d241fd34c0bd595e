//! The chance that two people who arrive at random meet.

mod generator;
pub mod meet;
mod polygon_clip;
mod ramp_formula;
mod solution;

use crate::variant::{one, Method, Variant};
use crate::{About, Solver, Tolerance};
use prob_core::exact::to_f64;
use prob_core::judge::Problem;
use solution::Solution;

pub static SOLVER: Solver<Solution> = Solver {
    about: About {
        title: "The chance that two people meet",
        judge: "UVa 11722",
        input: "T, then T cases of `t1 t2 s1 s2 w`",
        end_marker: "",
        tolerance: Tolerance::Absolute(1e-6),
    },
    generator: generator::GENERATOR,
    variants: &[
        Variant {
            name: "ramp-formula",
            summary: "a signed sum of squared ramps over the corners, O(1)",
            first_for: &[],
            methods: &[
                Method::float(&[], Solution::solve),
                Method::exact(&[], |m| one(meet::exact_chance(m))),
            ],
        },
        Variant {
            name: "polygon-clip",
            summary: "clip the rectangle to the band and take its area, O(1)",
            first_for: &[],
            methods: &[
                Method::float(&[], |m| one(polygon_clip::chance(m, to_f64))),
                Method::exact(&[], |m| one(polygon_clip::chance(m, Clone::clone))),
            ],
        },
    ],
};
