//! The outcomes of `binomial` and `poisson`.
//!
//! In floats, each chance is found from its neighbour's, outwards from the likeliest count, and all are
//! then divided by their sum. Nothing is subtracted, so a chance is off by a few roundings for each step
//! from there. The ratios only fall, so a geometric series bounds the *tail* that is left out.

use super::outcomes::{afford_moves, wide, Chance, Outcomes, TAIL};
use super::tables::of_all_ways;
use crate::value::{Exact, Fuel, Value};
use prob_core::budget::Cost;
use prob_core::exact::BigInt;
use prob_core::{Error, Result, Wide};

/// Finding one chance, as so many steps of the machine.
const COUNT_STEPS: usize = 6;
/// Counts past this are not exact as floats.
const MOST_COUNT: f64 = 1e15;

/// How many of so many trials succeed, each with a chance strictly between 0 and 1.
pub struct Binomial<'a> {
    pub trials: i64,
    pub chance: &'a Exact,
}

impl Binomial<'_> {
    /// The chances of a success and of a failure.
    fn sides(&self) -> [Wide; 2] {
        [self.chance.to_long(), -self.chance.to_long() + BigInt::from(1)].map(wide)
    }

    /// How many bits the chances' common denominator has.
    pub fn bits(&self) -> f64 {
        self.trials as f64 * wide(self.chance.to_long().denom().clone().into()).log2()
    }

    /// The least likely count has a chance of 10 to the minus this.
    pub fn least_digits(&self) -> f64 {
        let [success, failure] = self.sides();
        -(self.trials as f64) * success.log2().min(failure.log2()) * std::f64::consts::LOG10_2
    }

    pub fn exactly(&self, fuel: &mut Fuel) -> Result<Outcomes> {
        let (trials, words) = (self.trials, 1.0 + self.bits() / 64.0);
        let counts = trials as f64 + 1.0;
        Cost { nanoseconds: counts * words * words, bytes: counts * words * 24.0 }.afford()?;
        let (successes, all): (BigInt, BigInt) = self.chance.to_long().into();
        let failures = all - &successes;
        let mut ways = num_traits::pow(failures.clone(), afford_moves(trials as usize)?);
        let mut counted = Vec::new();
        for count in 0..=trials {
            let next = &ways * &successes * (trials - count) / (&failures * (count + 1));
            counted.push((Value::Whole(count), std::mem::replace(&mut ways, next)));
        }
        of_all_ways(counted, fuel)
    }

    pub fn in_floats(&self, digits: u32, fuel: &mut Fuel) -> Result<Outcomes> {
        let ([success, failure], trials) = (self.sides(), self.trials as f64);
        let (odds, likeliest) =
            (success / failure, (success.narrow() * (trials + 1.0)).min(trials));
        outwards(
            likeliest,
            &|count| odds * Wide::new((trials - count) / (count + 1.0)),
            digits,
            fuel,
        )
    }
}

/// The rate is above 0.
pub fn poisson(rate: &Exact, digits: u32, fuel: &mut Fuel) -> Result<Outcomes> {
    let rate = wide(rate.to_long());
    outwards(rate.narrow(), &|count| rate / Wide::new(count + 1.0), digits, fuel)
}

/// `ratio` is the chance of the next count over that of this one. Each side's tail is below 10 to the
/// minus `digits`.
fn outwards(
    likeliest: f64,
    ratio: &dyn Fn(f64) -> Wide,
    digits: u32,
    fuel: &mut Fuel,
) -> Result<Outcomes> {
    if likeliest > MOST_COUNT {
        return Err(Error::invalid("the mean of this count is past the limit of 1e15"));
    }
    let (likeliest, one) = (likeliest as i64, Wide::new(1.0));
    let (least, mut weights, mut tail) =
        (Wide::power_of_ten(-i64::from(digits)), vec![(likeliest, one)], Wide::ZERO);
    for step in [-1, 1] {
        weights.reverse();
        let (mut count, mut weight) = (likeliest, one);
        while count + step >= 0 {
            let factor =
                if step > 0 { ratio(count as f64) } else { one / ratio(count as f64 - 1.0) };
            (count, weight) = (count + step, weight * factor);
            if weight.is_zero() || weight < least * (one - factor) {
                tail += if weight.is_zero() { weight } else { weight / (one - factor) };
                break;
            }
            fuel.spend(COUNT_STEPS)?;
            weights.push((count, weight));
            afford_moves(weights.len())?;
        }
    }
    let all = weights.iter().fold(tail, |sum, &(_, weight)| sum + weight);
    let counts = weights.into_iter().map(|(count, weight)| (Value::Whole(count), weight));
    let outcomes = counts.chain((!tail.is_zero()).then_some((TAIL, tail)));
    Ok(outcomes.map(|(value, weight)| (value, Chance::Float(weight / all))).collect())
}
