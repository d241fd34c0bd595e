//! The general model: any groups of weighted entrants, drawn without replacement.

use super::clock_integral::{newcomer_chances, Clocks};
use super::round_dp::{self, Entrants};
use crate::variant::within_limit;
use itertools::Itertools;
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive};
use prob_core::exact::{from_residues, to_f64, BigInt, BigRational};
use prob_core::{DynMod, Error, Number, Real, Result};
use std::collections::BTreeMap;

#[derive(Clone, Debug)]
pub struct Group {
    /// Entrants of weight zero are never drawn.
    pub weight: Real,
    pub count: u64,
}

#[derive(Clone, Debug)]
pub struct Lottery {
    pub groups: Vec<Group>,
    pub draws: u64,
}

/// The number of entrants of each positive weight, from the lightest up.
type Pool = BTreeMap<BigRational, u64>;

/// Solves for each distinct positive weight, and gives each group the chance of its weight.
fn by_weight<T: Number>(
    lottery: &Lottery,
    solve: impl FnOnce(&Pool) -> Result<Vec<T>>,
) -> Result<Vec<T>> {
    let weights: Vec<_> =
        lottery.groups.iter().map(|group| BigRational::from_real(&group.weight)).try_collect()?;
    if weights.iter().any(Signed::is_negative)
        || lottery.groups.iter().any(|group| group.count == 0)
    {
        return Err(Error::invalid("a group has at least one member, and no negative weight"));
    }
    let entrants: u128 = lottery.groups.iter().map(|group| u128::from(group.count)).sum();
    within_limit("the number of entrants", entrants as f64, 1e15)?;
    let mut pool = Pool::new();
    for (weight, group) in
        weights.iter().zip(&lottery.groups).filter(|(weight, _)| weight.is_positive())
    {
        *pool.entry(weight.clone()).or_default() += group.count;
    }
    let chances = match lottery.draws {
        0 => vec![T::zero(); pool.len()],
        draws if draws >= pool.values().sum() => vec![T::one(); pool.len()],
        draws => {
            within_limit("the number of draws", draws as f64, 1e7).and_then(|()| solve(&pool))?
        }
    };
    let chances: BTreeMap<_, _> = pool.keys().zip(chances).collect();
    Ok(weights.iter().map(|weight| chances.get(weight).cloned().unwrap_or_else(T::zero)).collect())
}

/// For each group, the chance of a given member to be drawn, to 11 significant digits.
pub fn chances(lottery: &Lottery) -> Result<Vec<f64>> {
    by_weight(lottery, |pool| {
        let heaviest = pool.keys().next_back().cloned().unwrap_or_else(BigRational::one);
        let clocks = pool
            .iter()
            .map(|(weight, &count)| Clocks { rate: to_f64(&(weight / &heaviest)), count })
            .collect_vec();
        if clocks[0].rate < 1e-300 {
            return Err(Error::limit("the ratio of two weights is past the limit of 1e300"));
        }
        check_float_cost(&clocks, lottery.draws)?;
        let member_chance = |group: usize| {
            let mut others = clocks.clone();
            others[group].count -= 1;
            newcomer_chances(&others, lottery.draws, &[clocks[group].rate])[0].min(1.0)
        };
        Ok((0..clocks.len()).map(member_chance).collect())
    })
}

fn check_float_cost(clocks: &[Clocks], draws: u64) -> Result<()> {
    let width =
        |count: u64| (count as f64 + 1.0).min(20.0 * (count.min(draws) as f64).sqrt() + 20.0);
    let all_widths: f64 = clocks.iter().map(|group| width(group.count)).sum();
    let convolutions =
        if clocks.len() > 2 { all_widths * width(u64::MAX).min(all_widths) } else { 0.0 };
    // The bump also grows wide where the last draws wait for far lighter entrants, but the tables
    // are short there.
    let (root, spread) = ((draws as f64).sqrt(), if clocks[0].rate < 1e-6 { 50.0 } else { 1.0 });
    let (full_nodes, all_nodes) = (60.0 + 200.0 / root, 250.0 + spread * root);
    let groups = clocks.len() as f64;
    let steps = groups * (full_nodes * convolutions + all_nodes * 500.0 * groups);
    within_limit("the estimated number of steps", steps, 5e10)
}

/// The groups with their weights scaled to whole numbers, and the steps that one pass takes.
fn whole_weights(pool: &Pool, draws: u64) -> Result<(Vec<Entrants>, f64)> {
    const MOST_STEPS: f64 = 3e7;
    let unit = pool.keys().fold(BigInt::from(1), |unit, weight| unit.lcm(weight.denom()));
    let scaled = pool.keys().map(|weight| (weight * &unit).to_integer()).collect_vec();
    let common = scaled.iter().fold(BigInt::from(0), |common, weight| common.gcd(weight));
    let entrants = |(weight, &count): (&BigInt, &u64)| {
        let weight = (weight / &common).to_i128().filter(|weight| weight >> 75 == 0);
        let refusal = || {
            Error::limit(
                "the weights as whole numbers are past the limit of 2^75 for an exact answer",
            )
        };
        Ok(Entrants { weight: weight.ok_or_else(refusal)?, count })
    };
    let groups: Vec<Entrants> =
        scaled.iter().zip(pool.values()).map(entrants).collect::<Result<_>>()?;
    let steps = groups.len() as f64 * round_dp::tally_count(&groups, draws, MOST_STEPS);
    within_limit("tallies of winners × weights, for an exact answer,", steps, MOST_STEPS)?;
    Ok((groups, steps))
}

/// The chances modulo the current prime.
pub fn modular_chances(lottery: &Lottery) -> Result<Vec<DynMod>> {
    by_weight(lottery, |pool| {
        round_dp::member_chances(&whole_weights(pool, lottery.draws)?.0, lottery.draws)
    })
}

pub fn exact_chances(lottery: &Lottery) -> Result<Vec<BigRational>> {
    by_weight(lottery, |pool| {
        let (groups, steps) = whole_weights(pool, lottery.draws)?;
        // One pass gives 30 bits.
        let denominator = round_dp::denominator(&groups, lottery.draws, (3e9 / steps).min(2e5))?;
        from_residues(&denominator, || round_dp::member_chances(&groups, lottery.draws))
    })
}
