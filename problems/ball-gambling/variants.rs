//! The model's closed form, and the slower variants.

use super::solution::Bag;
use itertools::Itertools;
use prob_core::exact::{from_residues, BigRational, BigUint};
use prob_core::{DynMod, Number, Result};
use prob_models::urn::{self, Urn};
use prob_models::{rebuild, Answer, Forecast, Limit, Method, Question, Variant};

impl Question for Bag {
    const VARIANTS: &'static [&'static Variant<Self>] = &[&CLOSED_FORM, &ORDERINGS, &STATE_DP];
}

const CLOSED_FORM: Variant<Bag> = Variant {
    name: urn::CLOSED_FORM.name,
    summary: urn::CLOSED_FORM.summary,
    methods: &[Method::exact(
        |_| Ok(Forecast::INSTANT),
        |bag: &Bag| urn::CLOSED_FORM.methods[0].solve(&Urn { counts: bag.counts.to_vec() }),
    )
    .instant(0.0)],
};

const ORDERINGS: Variant<Bag> = Variant {
    name: "orderings",
    summary: "sum over the six orders in which the colours can run out, O(1)",
    methods: &[
        Method::float(
            |_| Ok(Forecast::INSTANT.relative_error(16.0 * f64::EPSILON)),
            |bag| orderings::<f64>(&bag.counts).map(Answer::chances),
        ),
        Method::modular(
            |_| Ok(Forecast::INSTANT),
            |bag| orderings::<DynMod>(&bag.counts).map(Answer::chances),
        ),
        Method::exact(
            |_| Ok(Forecast::INSTANT),
            |bag| orderings::<BigRational>(&bag.counts).map(Answer::chances),
        ),
    ],
};

const STATE_DP: Variant<Bag> = Variant {
    name: "state-dp",
    summary: "the chance of each bag on the way, O(abc)",
    methods: &[
        Method::float(
            |bag| Ok(state_forecast(bag)),
            |bag| state_dp::<f64>(&bag.counts).map(Answer::chances),
        )
        .within(&[Limit { name: "a + b + c", of: balls, most: 3000 }]),
        Method::modular(
            |bag| Ok(state_forecast(bag)),
            |bag| state_dp::<DynMod>(&bag.counts).map(Answer::chances),
        ),
        Method::exact(
            |bag| {
                Ok(rebuild::forecast(
                    state_forecast(bag),
                    balls(bag) as f64 * (balls(bag) as f64).log2(),
                ))
            },
            |bag| {
                let orders: BigUint = (1..=balls(bag)).product();
                from_residues(&orders, || state_dp(&bag.counts)).map(Answer::chances)
            },
        ),
    ],
};

fn balls(bag: &Bag) -> u64 {
    bag.counts.iter().sum()
}

fn state_forecast(bag: &Bag) -> Forecast {
    const STATE_NANOSECONDS: f64 = 40.0;
    const INVERSE_NANOSECONDS: f64 = 150.0;
    let (states, balls) =
        (bag.counts.iter().map(|&count| count as f64).product::<f64>(), balls(bag) as f64);
    let forecast = Forecast::work(states * STATE_NANOSECONDS + balls * INVERSE_NANOSECONDS);
    forecast
        .memory(8.0 * (states + balls))
        .rows(3.0)
        .relative_error(2.0 * (balls + 10.0) * f64::EPSILON)
}

/// Given the colours that are left, the last ball is each one's in proportion to its count.
fn orderings<T: Number>(counts: &[u64]) -> Result<Vec<T>> {
    let mut chances = vec![T::zero(); counts.len()];
    for order in (0..counts.len()).permutations(counts.len()) {
        let (mut chance, mut balls) = (T::one(), 0);
        for count in order.iter().map(|&colour| i128::from(counts[colour])) {
            balls += count;
            chance *= T::ratio(count, balls)?;
        }
        chances[order[0]] += chance;
    }
    Ok(chances)
}

/// The chance to pass through each list of balls drawn, numbered in mixed radix.
fn state_dp<T: Number>(counts: &[u64]) -> Result<Vec<T>> {
    let inverses: Vec<T> =
        (1..=counts.iter().sum()).map(|balls: u64| T::ratio(1, balls.into())).try_collect()?;
    let mut reached = vec![T::zero(); counts.iter().product::<u64>() as usize];
    reached[0] = T::one();
    let mut chances = vec![T::zero(); counts.len()];
    let mut left = counts.to_vec();
    for state in 0..reached.len() {
        let share =
            reached[state].clone() * inverses[left.iter().sum::<u64>() as usize - 1].clone();
        let mut stride = 1;
        for (colour, &balls) in left.iter().enumerate() {
            let next = if balls == 1 { &mut chances[colour] } else { &mut reached[state + stride] };
            *next += share.clone() * T::whole(balls.into());
            stride *= counts[colour] as usize;
        }
        if let Some(colour) = left.iter().position(|&balls| balls > 1) {
            left[colour] -= 1;
            left[..colour].copy_from_slice(&counts[..colour]);
        }
    }
    Ok(chances)
}
