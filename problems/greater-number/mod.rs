//! The first player's chance to build the greater number from random digits.

mod collapsed;
mod expectimax;
mod generator;
mod solution;

use crate::variant::{all, Measure, Method, Variant};
use crate::{About, Solver, Tolerance};
use prob_core::exact::fraction;
use prob_core::judge::{Answers, Problem};
use prob_core::Result;
use solution::{Game, Order, Solution};

const ROWS: Measure<Game> = Measure { name: "(b+1)^d", of: |game| game.rows() as f64 };

fn fractions(game: &Game, wins: fn(Game, Order) -> u64) -> Result<Answers> {
    all(Ok(game.odds(wins).map(|(wins, all)| fraction(wins.into(), all.into())).to_vec()))
}

pub static SOLVER: Solver<Solution> = Solver {
    about: About {
        title: "A duel of placing random digits",
        judge: "Codeforces Gym 100608 G",
        input: "cases of `d b`, then `0 0`",
        end_marker: "0 0\n",
        tolerance: Tolerance::Absolute(1e-6),
    },
    generator: generator::GENERATOR,
    variants: &[
        Variant {
            name: "collapsed",
            summary: "expectimax over the cells that can still matter, under (2b+1)^d positions",
            first_for: &[],
            methods: &[
                Method::float(&[], Solution::solve),
                Method::exact(&[], |g| fractions(g, collapsed::wins)),
            ],
        },
        Variant {
            name: "expectimax",
            summary: "expectimax over both rows in full, under (b+1)^2d positions",
            first_for: &[],
            methods: &[
                Method::float(&[ROWS.at_most(3000.0)], |g| Ok(g.chances(expectimax::wins))),
                Method::exact(&[ROWS.at_most(3000.0)], |g| fractions(g, expectimax::wins)),
            ],
        },
    ],
};
