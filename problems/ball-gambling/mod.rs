//! The chance of each colour to run out first.

mod generator;
mod solution;
mod variants;

use crate::{About, Entry, Solver, Tolerance};
use prob_models::Question;
use solution::{Bag, Solution};

pub static SOLVER: &dyn Entry = &Solver::<Solution> {
    about: About {
        title: "Which colour runs out first",
        judge: "XTU 1244",
        input: "cases of `a b c`",
        end_marker: "",
        infinite: "inf",
        tolerance: Tolerance::Fractions,
    },
    generator: generator::GENERATOR,
    question: |bag| bag,
    variants: Bag::VARIANTS,
};
