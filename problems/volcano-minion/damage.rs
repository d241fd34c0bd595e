//! The general model: any set of targets, and every minion's own chance.

pub use super::solution::Board;

use super::{exact_clocks, poisson_clocks};
use crate::variant::{rebuilt, within_limit};
use itertools::Itertools;
use prob_core::exact::BigRational;
use prob_core::{Error, Result};

/// The chance that all the `targets` (distinct positions from 0) die, to 12 significant digits.
pub fn kill_chance(board: &Board, targets: &[usize]) -> Result<f64> {
    check_targets(board, targets)?;
    check_float_cost(board)?;
    Ok(poisson_clocks::kill_chances(board, &[targets.to_vec()])[0])
}

/// Each minion's chance to die, to 12 significant digits.
pub fn death_chances(board: &Board) -> Result<Vec<f64>> {
    check_float_cost(board)?;
    by_health(board, |singles| Ok(poisson_clocks::kill_chances(board, singles)))
}

pub fn exact_kill_chance(board: &Board, targets: &[usize]) -> Result<BigRational> {
    check_targets(board, targets)?;
    check_exact_cost(board, 1)?;
    rebuilt(&exact_clocks::denominator(board), || exact_clocks::kill_chance(board, targets))
}

pub fn exact_death_chances(board: &Board) -> Result<Vec<BigRational>> {
    by_health(board, |singles| {
        check_exact_cost(
            board,
            singles.iter().filter_map(|single| board.spare_hits(single)).count(),
        )?;
        singles.iter().map(|single| exact_kill_chance(board, single)).collect()
    })
}

/// Asks about one minion of each health, as the others of that health have the same chance.
fn by_health<T: Clone>(
    board: &Board,
    ask: impl FnOnce(&[Vec<usize>]) -> Result<Vec<T>>,
) -> Result<Vec<T>> {
    let asked = (0..board.healths.len()).unique_by(|&minion| board.healths[minion]).collect_vec();
    let chances = ask(&asked.iter().map(|&minion| vec![minion]).collect_vec())?;
    let of_health = asked.iter().map(|&minion| board.healths[minion]).zip(chances).into_group_map();
    Ok(board.healths.iter().map(|health| of_health[health][0].clone()).collect())
}

fn check_targets(board: &Board, targets: &[usize]) -> Result<()> {
    let exist = targets.iter().all(|&target| target < board.healths.len());
    if targets.is_empty() || !exist || !targets.iter().all_unique() {
        return Err(Error::invalid("the targets must be different minions of the board"));
    }
    Ok(())
}

/// The number of hits, and the damage that the minions could take if each had them all.
fn checked_size(board: &Board) -> Result<(f64, f64)> {
    if board.healths.contains(&0) {
        return Err(Error::invalid("every health must be at least 1"));
    }
    let hits = board.landing_hits();
    within_limit("the number of minions", board.healths.len() as f64, 1000.0)?;
    within_limit("the number of hits", hits as f64, 20_000.0)?;
    Ok((hits as f64, board.healths.iter().map(|&health| health.min(hits) as f64 + 1.0).sum()))
}

fn check_float_cost(board: &Board) -> Result<()> {
    let (hits, reach) = checked_size(board)?;
    let nodes = 5.0 * hits.sqrt();
    within_limit("the estimated number of steps", nodes * hits * reach, 5e10)
}

fn check_exact_cost(board: &Board, questions: usize) -> Result<()> {
    let ((hits, reach), minions) = (checked_size(board)?, board.healths.len() as f64);
    // lcm(1..k) has about 1.44 k bits, and each prime gives 30 bits of the answer.
    let primes = 1.0 + 1.44 * minions * hits / 30.0;
    let steps = questions as f64 * primes * minions * (hits + 50.0) * hits * reach / 2.0;
    within_limit("the estimated number of steps to the exact answer", steps, 4e10)
}
