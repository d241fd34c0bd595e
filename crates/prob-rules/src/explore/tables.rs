//! The outcomes of dice, pools and draws, counted in whole numbers of any length.

use super::outcomes::{afford_moves, Chance, Outcomes, TAIL};
use crate::typed::Draw;
use crate::value::{Fuel, List, Value};
use foldhash::HashMap;
use num_integer::Integer;
use num_traits::{ToPrimitive, Zero};
use prob_core::budget::Cost;
use prob_core::exact::{self, BigInt, BigRational};
use prob_core::{Error, Result};
use prob_dice::{Expression, Odds, Quantity};
use std::collections::hash_map::Entry;
use std::mem::size_of;

/// An operation on a long number, before its words are counted, as so many steps of the machine.
const LONG_STEPS: usize = 10;

fn words(number: &BigInt) -> usize {
    1 + number.bits() as usize / 64
}

/// Outcomes with chances in proportion to their weights.
pub fn in_proportion(weighted: Vec<(Value, BigRational)>, fuel: &mut Fuel) -> Result<Outcomes> {
    let mut common = BigInt::from(1);
    for (_, weight) in &weighted {
        fuel.spend(LONG_STEPS + words(&common) * words(weight.denom()))?;
        if !common.is_multiple_of(weight.denom()) {
            common *= exact::fraction(weight.denom().clone(), common.clone()).numer();
        }
    }
    fuel.keep(weighted.len() * words(&common) * 2 * size_of::<u64>())?;
    let ways = weighted
        .into_iter()
        .map(|(value, weight)| (value, weight.numer() * (&common / weight.denom())));
    of_all_ways(ways.collect(), fuel)
}

pub fn of_all_ways(ways: Vec<(Value, BigInt)>, fuel: &mut Fuel) -> Result<Outcomes> {
    let all: BigInt = ways.iter().map(|(_, ways)| ways).sum();
    let length = words(&all);
    fuel.spend(ways.len().saturating_mul(if length > 1 {
        (100 + length) * length
    } else {
        LONG_STEPS
    }))?;
    let chance = |ways: BigInt| match ways.to_u64().zip(all.to_u64()) {
        Some((ways, all)) => Chance::Short(ways, all),
        None => Chance::Long(exact::fraction(ways, all.clone()).into()),
    };
    Ok(ways.into_iter().map(|(value, ways)| (value, chance(ways))).collect())
}

/// For the `numbers` that a draw is given: counts, and then sides or how many.
pub fn table(draw: Draw, numbers: &[i64], fuel: &mut Fuel) -> Result<Outcomes> {
    let (&last, counts) = numbers.split_last().unwrap_or((&0, &[]));
    match (draw, counts) {
        (Draw::Dice, [0]) => Ok(vec![(Value::Whole(0), Chance::SURE)]),
        (Draw::Dice, [count]) => of_roll(&Expression::dice(*count, last)?, false, fuel),
        (Draw::Pool, [count]) => of_all_ways(pools(*count as usize, last, fuel)?, fuel),
        _ => of_all_ways(hands(counts, last, fuel)?, fuel),
    }
}

/// Of a roll with finitely many outcomes. Explosions may still leave their chances no exact form.
pub fn of_roll(roll: &Expression, floats_will_do: bool, fuel: &mut Fuel) -> Result<Outcomes> {
    let chances = match roll.exact_odds()? {
        Odds::Probability(chance) => vec![(Value::Truth(true), chance)],
        Odds::Totals(totals) => {
            totals.chances.into_iter().map(|(total, own)| (Value::Whole(total), own)).collect()
        }
    };
    if chances.iter().all(|(_, chance)| chance.exact().is_some()) {
        let exactly = |(value, chance): (Value, Quantity)| Some((value, chance.into_exact()?));
        let mut weighted = Vec::from_iter(chances.into_iter().filter_map(exactly));
        if roll.is_comparison() {
            weighted.push((Value::Truth(false), -&weighted[0].1 + BigInt::from(1)));
        }
        weighted.retain(|(_, chance)| !chance.is_zero());
        return in_proportion(weighted, fuel);
    }
    if !floats_will_do {
        return Err(Error::invalid(
            "this roll can explode without end, so only floats can follow it",
        ));
    }
    let floats = chances.into_iter().map(|(value, chance)| (value, chance.to_wide()));
    let floats = floats.chain([(Value::Truth(false), roll.chance_of_failing()?)]);
    let possible = floats.filter(|(_, chance)| !chance.is_zero());
    Ok(possible.map(|(value, chance)| (value, Chance::Float(chance))).collect())
}

/// Of a roll whose totals have no end, down to a tail of about 10 to the minus `digits`.
pub fn of_endless_roll(roll: &Expression, digits: u32) -> Result<Outcomes> {
    let (totals, tail) = roll.likely_totals(digits)?;
    let listed = totals.into_iter().map(|(total, chance)| (Value::Whole(total), chance.to_wide()));
    Ok(listed.chain([(TAIL, tail)]).map(|(value, own)| (value, Chance::Float(own))).collect())
}

/// Each way for dice to fall, highest first, and in how many orders.
fn pools(count: usize, sides: i64, fuel: &mut Fuel) -> Result<Vec<(Value, BigInt)>> {
    List::check_size(count)?;
    let (fewer, more) = (count.min(sides as usize - 1), count.max(sides as usize - 1) as f64);
    let pools: f64 = (1..=fewer).map(|taken| (more + taken as f64) / taken as f64).product();
    let length = 1.0 + count as f64 * (sides as f64).log2() / 64.0;
    let bytes = pools * (count as f64 * size_of::<Value>() as f64 + 200.0 + 16.0 * length);
    Cost { nanoseconds: pools * count as f64 * (20.0 + 8.0 * length), bytes }.afford()?;
    let (mut faces, mut all) = (vec![sides; count], Vec::new());
    loop {
        let (mut orders, mut run) = (BigInt::from(1), 0u64);
        for (die, face) in faces.iter().enumerate() {
            run = if die > 0 && faces[die - 1] == *face { run + 1 } else { 1 };
            orders = orders * (die + 1) / run;
        }
        fuel.spend(count * (2 + length as usize))?;
        all.push((Value::list(faces.iter().copied().map(Value::Whole).collect())?, orders));
        let Some(last) = faces.iter().rposition(|&face| face > 1) else { return Ok(all) };
        let lower = faces[last] - 1;
        faces[last..].fill(lower);
    }
}

/// Each way to take `wanted` cards as counts of each kind, and in how many ways.
fn hands(counts: &[i64], wanted: i64, fuel: &mut Fuel) -> Result<Vec<(Value, BigInt)>> {
    afford_hands(counts, wanted, fuel)?;
    let mut later: i64 = counts.iter().sum();
    let mut hands = vec![(Value::list(Vec::new())?, wanted, BigInt::from(1))];
    for &count in counts {
        later -= count;
        let (mut longer, mut binomials) = (Vec::new(), HashMap::default());
        for (hand, missing, ways) in hands {
            let (least, most) = ((missing - later).max(0), missing.min(count));
            afford_moves(longer.len().saturating_add((most - least) as usize))?;
            for taken in least..=most {
                let own = match binomials.entry(taken) {
                    Entry::Occupied(known) => known.into_mut(),
                    Entry::Vacant(free) => free.insert(binomial(count, taken, fuel)?),
                };
                let mut hand = hand.clone();
                hand.own_list(fuel)?.push(Value::Whole(taken))?;
                fuel.spend(LONG_STEPS + words(&ways) * words(own))?;
                longer.push((hand, missing - taken, &ways * &*own));
            }
        }
        hands = longer;
    }
    Ok(hands.into_iter().map(|(hand, _, ways)| (hand, ways)).collect())
}

/// Refuses at once too many hands of a few cards, which are quickly counted.
fn afford_hands(counts: &[i64], wanted: i64, fuel: &mut Fuel) -> Result<()> {
    const FEW_CARDS: i64 = 60;
    if wanted > FEW_CARDS {
        return Ok(());
    }
    // Of each size, from the kinds so far.
    let (wanted, mut hands) = (wanted as usize, [0.0; FEW_CARDS as usize + 1]);
    hands[0] = 1.0;
    for &count in counts {
        let most = count.min(FEW_CARDS) as usize;
        fuel.spend(1 + wanted * most.min(wanted) / 8)?;
        for size in (1..=wanted).rev() {
            hands[size] = hands[size.saturating_sub(most)..=size].iter().sum::<f64>();
        }
    }
    afford_moves(hands[wanted] as usize).map(drop)
}

fn binomial(count: i64, taken: i64, fuel: &mut Fuel) -> Result<BigInt> {
    (0..taken.min(count - taken)).try_fold(BigInt::from(1), |ways, step| {
        fuel.spend(LONG_STEPS + words(&ways))?;
        Ok(ways * (count - step) / (step + 1))
    })
}
