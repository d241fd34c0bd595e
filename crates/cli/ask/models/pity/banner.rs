//! The pulls that a gacha banner takes.
//!
//! The waits between successes are independent, and each wanted item takes one wait or, after a
//! miss, two. So the table is a product of polynomials, with no subtraction in it. Exact weights
//! are whole numbers: that of t pulls is over Dᵗ, for the common denominator D of the chances.

use crate::ask::answer::{Answer, Key, Labels, Value};
use num_integer::Integer;
use num_traits::{One, Pow, ToPrimitive, Zero};
use prob_core::exact::{self, BigInt, BigRational};
use prob_core::{Error, Result};
use std::ops::{AddAssign, Mul};

/// An endless table stops once less than this is left.
const TAIL: f64 = 1e-12 * (1.0 - 1e-9);
const MAX_PULLS: f64 = 6e6;

pub struct Banner {
    pub base: BigRational,
    pub soft: u64,
    pub step: BigRational,
    pub hard: Option<u64>,
    pub featured: BigRational,
    pub copies: u64,
    pub since: u64,
    pub guaranteed: bool,
    pub pulls: Option<u64>,
}

trait Weight:
    Clone + Zero + One + for<'a> AddAssign<&'a Self> + for<'a> Mul<&'a Self, Output = Self>
{
    /// The weight of the chance `numerator / denominator`, where the denominator is understood.
    fn of(numerator: BigInt, denominator: &BigInt) -> Self;
}

impl Weight for f64 {
    fn of(numerator: BigInt, denominator: &BigInt) -> f64 {
        exact::to_f64(&BigRational::new_raw(numerator, denominator.clone()))
    }
}

impl Weight for BigInt {
    fn of(numerator: BigInt, _: &BigInt) -> BigInt {
        numerator
    }
}

/// The weights of a chance and of its complement.
fn both_ways<W: Weight>(numerator: BigInt, denominator: &BigInt) -> [W; 2] {
    [numerator.clone(), denominator - numerator].map(|part| W::of(part, denominator))
}

fn add_scaled<W: Weight>(sums: &mut [W], terms: &[W], factor: &W) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += &(term.clone() * factor);
    }
}

impl Banner {
    pub fn check(&self) -> Result<()> {
        match self.certain_pull() {
            None if self.base.is_zero() => {
                Err(Error::invalid("with a base chance of 0 and no pity, no pull succeeds"))
            }
            Some(certain) if self.since >= certain => Err(Error::invalid(format!(
                "--since must be below {certain}, since that pull always succeeds"
            ))),
            _ => Ok(()),
        }
    }

    /// The first pull after a success that cannot fail.
    fn certain_pull(&self) -> Option<u64> {
        let by_steps = (!self.step.is_zero()).then(|| {
            let steps = ((BigRational::one() - &self.base) / &self.step).ceil();
            steps.to_integer().to_u64().unwrap_or(u64::MAX).saturating_add(self.soft - 1)
        });
        [self.base.is_one().then_some(1), by_steps.map(|pull| pull.max(1)), self.hard]
            .into_iter()
            .flatten()
            .min()
    }

    fn denominator(&self) -> BigInt {
        self.base.denom().lcm(self.step.denom())
    }

    /// The copies that a miss can come before.
    fn uncertain_copies(&self) -> u64 {
        if self.featured.is_one() {
            0
        } else {
            self.copies - u64::from(self.guaranteed)
        }
    }

    fn most_successes(&self) -> f64 {
        (self.copies + self.uncertain_copies()) as f64
    }

    /// The most pulls that it can take or, if there is no most, all but a chance of 10⁻²⁴.
    pub fn horizon(&self) -> f64 {
        let successes = self.most_successes();
        if let Some(certain) = self.certain_pull() {
            return (successes - 1.0) * certain as f64 + (certain - self.since) as f64;
        }
        // Chernoff's bound on too few successes, solved for their expected number.
        let expected = (0..200).fold(successes + 55.0, |mean, _| {
            successes + 55.0 + successes * (mean / successes).ln()
        });
        (expected.max(successes + (110.0 * successes).sqrt()) / exact::to_f64(&self.base)).ceil()
    }

    /// Refuses a table of `length` rows if it takes too long, at the given nanoseconds for one
    /// product and for one finished row.
    fn afford(&self, length: f64, [product, row]: [f64; 2], seconds: f64) -> Result<()> {
        if length > MAX_PULLS {
            let is_plain = self.certain_pull().is_none() && self.most_successes() == 1.0;
            let hint = if is_plain { "; streak with --run 1 needs no table" } else { "" };
            return Err(Error::limit(format!(
                "the table would pass the limit of {MAX_PULLS} pulls{hint}"
            )));
        }
        let wait = self.certain_pull().map_or(6.0, |certain| certain as f64 / 2.0 + 2.0);
        let products = length * (2.0 + (self.most_successes() - 1.0) * wait);
        if products * product + length * row > seconds * 1e9 {
            return Err(Error::limit(format!(
                "the answer would pass the limit of {seconds}s of work"
            )));
        }
        Ok(())
    }

    /// The weight of the next success coming at pull 0, 1, 2, …, when `since` pulls have failed.
    fn wait<W: Weight>(&self, since: u64, certain: u64) -> Vec<W> {
        let denominator = self.denominator();
        let [base, step] =
            [&self.base, &self.step].map(|chance| (chance * &denominator).to_integer());
        let (mut weights, mut all_failed) = (vec![W::zero()], W::one());
        for pull in since + 1..=certain {
            let raised = &base + &step * (pull + 1).saturating_sub(self.soft);
            let chance = if pull == certain { denominator.clone() } else { raised };
            let [succeeds, fails] = both_ways::<W>(chance, &denominator);
            weights.push(succeeds * &all_failed);
            all_failed = all_failed * &fails;
        }
        weights
    }

    /// The weight of needing 0, 1, …, `horizon` pulls.
    fn weights<W: Weight>(&self, horizon: usize) -> Vec<W> {
        let certain = self.certain_pull();
        let several = self.most_successes() > 1.0;
        let later_wait = certain.filter(|_| several).map(|certain| self.wait::<W>(0, certain));
        let [succeeds, fails] = both_ways::<W>(self.base.numer().clone(), self.base.denom());
        let one_more_success = |before: &[W]| match &later_wait {
            Some(wait) => {
                let mut after = vec![W::zero(); before.len() + wait.len() - 1];
                wait.iter()
                    .enumerate()
                    .for_each(|(pulls, weight)| add_scaled(&mut after[pulls..], before, weight));
                after
            }
            None => {
                let mut after = vec![W::zero(); horizon + 1];
                add_scaled(&mut after[1..], before, &succeeds);
                for pulls in 1..horizon {
                    let one_more_failure = after[pulls].clone() * &fails;
                    after[pulls + 1] += &one_more_failure;
                }
                after
            }
        };
        let mut weights = match certain {
            Some(certain) => self.wait(self.since, certain),
            None => one_more_success(&[W::one()]),
        };
        for _ in 1..self.copies {
            weights = one_more_success(&weights);
        }
        let [wanted, missed] = both_ways::<W>(self.featured.numer().clone(), self.featured.denom());
        for _ in 0..self.uncertain_copies() {
            let mut either: Vec<W> =
                one_more_success(&weights).into_iter().map(|weight| weight * &missed).collect();
            add_scaled(&mut either, &weights, &wanted);
            weights = either;
        }
        weights
    }

    /// The last row of the table, and the chance of needing more pulls if there is any.
    fn table_end(&self, chances: &[f64]) -> (usize, Option<f64>) {
        let (mut end, mut tail) = (chances.len() - 1, 0.0);
        if self.certain_pull().is_some() {
            return (end, None);
        }
        while tail + chances[end] < TAIL {
            (end, tail) = (end - 1, tail + chances[end]);
        }
        (end, Some(tail))
    }

    fn float_weights(&self, seconds: f64) -> Result<Vec<f64>> {
        let product = if self.certain_pull().is_some() { 2.0 } else { 5.0 };
        self.afford(self.horizon(), [product, 400.0], seconds)?;
        Ok(self.weights(self.horizon() as usize))
    }

    pub fn floats(&self) -> Result<Answer> {
        let chances = self.float_weights(10.0)?;
        let (end, tail) = self.table_end(&chances);
        let within =
            |pulls: u64| match chances.split_at((pulls + 1).min(chances.len() as u64) as usize) {
                (done, _) if done.iter().sum::<f64>() < 0.5 => done.iter().sum(),
                (_, later) => 1.0 - later.iter().rev().sum::<f64>(),
            };
        let mean = || {
            chances
                .iter()
                .enumerate()
                .map(|(pulls, chance)| pulls as f64 * chance)
                .sum::<f64>()
                .into()
        };
        Ok(self.answer(
            end,
            |pulls| chances[pulls].into(),
            |pulls| within(pulls).into(),
            mean,
            tail.map(Value::from),
        ))
    }

    pub fn fractions(&self, seconds: f64) -> Result<Answer> {
        let (end, tail) = self.table_end(&self.float_weights(seconds)?);
        let horizon =
            if tail.is_some() { self.pulls.unwrap_or(0).max(end as u64) } else { end as u64 };
        let denominator = self.denominator();
        let words = |pulls: f64| pulls * denominator.bits() as f64 / 64.0 + 1.0;
        let longest =
            words(horizon as f64) + (self.copies * self.featured.denom().bits()) as f64 / 64.0;
        let wait = words(self.certain_pull().map_or(1.0, |certain| certain as f64 / 2.0));
        // Reducing and printing a fraction are quadratic in its length.
        let row = 2.0 * longest * longest * end as f64 / horizon as f64 + 40.0 * longest + 500.0;
        self.afford(horizon as f64, [60.0 + longest * wait * 0.7, row], seconds)
            .map_err(|error| error.within("in fractions"))?;
        let weights = self.weights::<BigInt>(horizon as usize);
        let misses = Pow::pow(self.featured.denom(), self.uncertain_copies());
        let chance = |weight: BigInt, pulls: usize| {
            exact::fraction(weight, Pow::pow(&denominator, pulls) * &misses)
        };
        let sum_up_to = |last: usize, factor: &dyn Fn(usize) -> usize| {
            let add =
                |sum: BigInt, pulls: usize| sum * &denominator + &weights[pulls] * factor(pulls);
            chance((0..=last).fold(BigInt::zero(), add), last)
        };
        let within = |pulls: u64| sum_up_to(pulls.min(horizon) as usize, &|_| 1);
        let tail = tail.map(|_| {
            let (listed, all) = within(end as u64).into();
            BigRational::new_raw(&all - listed, all).into()
        });
        let row = |pulls: usize| chance(weights[pulls].clone(), pulls).into();
        Ok(self.answer(
            end,
            row,
            |pulls| within(pulls).into(),
            || sum_up_to(end, &|pulls| pulls).into(),
            tail,
        ))
    }

    fn answer(
        &self,
        end: usize,
        row: impl Fn(usize) -> Value,
        within: impl Fn(u64) -> Value,
        table_mean: impl Fn() -> Value,
        tail: Option<Value>,
    ) -> Answer {
        let mut answer = Answer::default();
        if let Some(pulls) = self.pulls {
            answer = answer.with(Key::Probability, within(pulls));
        }
        answer = match tail {
            None => answer.with(Key::Mean, table_mean()),
            Some(tail) => {
                let misses =
                    (BigRational::one() - &self.featured) * BigInt::from(self.uncertain_copies());
                answer
                    .with(Key::Mean, (misses + BigInt::from(self.copies)) / &self.base)
                    .with(Key::Tail, tail)
            }
        };
        let rows = self.copies as usize..=end;
        let labels =
            Labels::Totals { totals: rows.clone().map(|pulls| pulls as i64).collect(), below: 0.0 };
        answer.with_table("pulls", labels, rows.map(row))
    }
}
