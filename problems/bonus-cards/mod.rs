//! The chance to win a ticket with two slots and with one.

mod clock_integral;
mod generator;
pub mod lottery;
mod round_dp;
mod solution;

use crate::variant::{all, Measure, Method, Variant};
use crate::{About, Solver, Tolerance};
use prob_core::exact::{from_residues, BigRational};
use prob_core::judge::Problem;
use prob_core::{DynMod, Number, Result};
use round_dp::{member_chances, Entrants};
use solution::{Raffle, Solution};

const N: Measure<Raffle> = Measure { name: "n", of: |raffle| raffle.tickets as f64 };

/// The newcomer joins the two-slot group, then the one-slot group. That group comes first.
fn with_newcomer<T>(
    raffle: &Raffle,
    solve: impl Fn(&[Entrants], u64) -> Result<Vec<T>>,
) -> Result<Vec<T>> {
    let two = Entrants { weight: 2, count: raffle.two_slots };
    let one = Entrants { weight: 1, count: raffle.one_slot };
    let chance = |(own, other): (Entrants, Entrants)| {
        let mut groups = vec![Entrants { count: own.count + 1, ..own }, other];
        groups.retain(|group| group.count > 0);
        Ok(solve(&groups, raffle.tickets)?.swap_remove(0))
    };
    [(two, one), (one, two)].into_iter().map(chance).collect()
}

fn round_dp<T: Number>(raffle: &Raffle) -> Result<Vec<T>> {
    with_newcomer(raffle, member_chances)
}

fn exact_round_dp(raffle: &Raffle) -> Result<Vec<BigRational>> {
    with_newcomer(raffle, |groups, draws| {
        let denominator = round_dp::denominator(groups, draws, f64::INFINITY)?;
        from_residues(&denominator, || member_chances(groups, draws))
    })
}

pub static SOLVER: Solver<Solution> = Solver {
    about: About {
        title: "The chance to win a weighted ticket draw",
        judge: "UVALive 6672",
        input: "cases of `n a b`",
        end_marker: "",
        tolerance: Tolerance::Absolute(1e-9),
    },
    generator: generator::GENERATOR,
    variants: &[
        Variant {
            name: "clock-integral",
            summary: "an exponential clock for each entrant, then one integral, O(√n) a node",
            first_for: &[],
            methods: &[Method::float(&[], Solution::solve)],
        },
        Variant {
            name: "round-dp",
            summary: "the chance of each tally of winners, round by round, O(n²)",
            first_for: &[],
            methods: &[
                Method::float(&[N.at_most(3000.0)], |r| all(round_dp::<f64>(r))),
                Method::modular(&[N.at_most(3000.0)], |r| all(round_dp::<DynMod>(r))),
                Method::exact(&[N.at_most(150.0)], |r| all(exact_round_dp(r))),
            ],
        },
    ],
};
