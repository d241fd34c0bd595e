//! The outcomes of each kind of chance: all of them with their chances, or one at random.

use super::deals::Deal;
use super::outcomes::{afford_moves, is_tail, Chance, Outcomes, Unlisted};
use super::tables::{in_proportion, of_endless_roll, of_roll, table};
use super::trials::{poisson, Binomial};
use crate::machine::Machine;
use crate::typed::{notation, Action, Draw, Instruction};
use crate::value::{Exact, Fuel, List, Operator, Value};
use foldhash::HashMap;
use itertools::Itertools;
use num_integer::Integer;
use prob_core::{Error, Result};
use std::mem::size_of;

/// A tail with so many zeros after the point is finer than a random float.
const SAMPLED_DIGITS: u32 = 20;
/// Chances above 10 to the minus this are well inside the range of floats.
const FLOAT_DIGITS: u32 = 280;

/// Lists outcomes, and keeps the lists that took work.
#[derive(Default)]
pub struct OutcomeCache {
    /// Whether the game is being solved in floats, so that a chance need not be exact.
    pub floats_will_do: bool,
    /// With it, a draw's least likely outcomes may be given as one tail, with a chance of about
    /// 10 to the minus this. Without it, a draw that needs a tail fails.
    pub cut_digits: Option<u32>,
    /// Why a draw has failed so.
    pub unlisted: Option<Unlisted>,
    latest: Outcomes,
    known: HashMap<Request, Outcomes>,
    /// For sampling: each outcome with the sum of the chances up to its own.
    cumulative: HashMap<Request, Vec<(Value, f64)>>,
}

/// All that the outcomes of a draw that is worth keeping depend on.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Request {
    draw: Draw,
    numbers: Vec<i64>,
    /// The chance of a `binomial`'s trial, or the rate of a `poisson`.
    rate: Exact,
    cut_digits: Option<u32>,
}

impl Request {
    fn of(
        draw: Draw,
        instruction: &Instruction,
        machine: &mut Machine,
        cut_digits: Option<u32>,
    ) -> Result<Request> {
        let input = |number: usize| machine.input(instruction, number);
        let (numbers, rate) = match draw {
            Draw::Binomial => (vec![input(0).count()? as i64], checked_chance(input(1))?),
            Draw::Poisson => {
                let rate = input(0).as_number().filter(|rate| rate.sign() >= 0);
                (Vec::new(), rate.ok_or_else(|| input(0).is_not("a rate of 0 or more"))?)
            }
            _ => (checked_numbers(draw, instruction, machine)?, Exact::ZERO),
        };
        let may_be_cut = matches!(draw, Draw::Binomial | Draw::Poisson | Draw::Roll { .. });
        Ok(Request { draw, numbers, rate, cut_digits: cut_digits.filter(|_| may_be_cut) })
    }
}

#[inline]
fn checked_chance(value: &Value) -> Result<Exact> {
    let chance = value.number()?;
    if !(Exact::ZERO..=1.into()).contains(&chance) {
        return Err(value.is_not("a chance from 0 to 1"));
    }
    Ok(chance)
}

/// The whole numbers that a draw is given: for `draw` the counts and then how many, and for `roll`
/// its label and then its variables.
fn checked_numbers(
    draw: Draw,
    instruction: &Instruction,
    machine: &mut Machine,
) -> Result<Vec<i64>> {
    let input = |number: usize| &machine.slots[instruction.inputs[number] as usize];
    match (draw, input(0)) {
        (Draw::Roll { .. }, Value::Label(label)) => {
            let variables = (1..instruction.inputs.len()).map(|number| input(number).whole());
            [Ok((*label).into())].into_iter().chain(variables).collect()
        }
        (Draw::Roll { .. }, other) => Err(other.is_not("dice notation in quotes")),
        (Draw::Deal, counts) => {
            let numbers = counts.items(&mut machine.fuel)?.map(|count| Ok(count.count()? as i64));
            let (mut numbers, wanted) =
                (numbers.collect::<Result<Vec<_>>>()?, input(1).count()? as i64);
            match numbers.iter().try_fold(0, |sum: i64, &count| sum.checked_add(count)) {
                Some(all) if all >= wanted => numbers.push(wanted),
                Some(all) => {
                    return Err(Error::invalid(format!("this draws {wanted} of only {all}")))
                }
                None => return Err(Error::invalid("the sum of these counts does not fit 64 bits")),
            }
            Ok(numbers)
        }
        (_, count) => match (count.count()? as i64, input(1).whole()?) {
            (_, ..=0) => Err(input(1).is_not("a die of 1 side or more")),
            (count, sides) if draw == Draw::Dice && count.checked_mul(sides).is_none() => {
                Err(Error::invalid("the total of these dice may not fit 64 bits"))
            }
            (count, sides) => Ok(vec![count, sides]),
        },
    }
}

/// The list that the instruction picks from, if all of its items are equally likely.
#[inline]
fn even_list(instruction: &Instruction, machine: &Machine) -> Result<Option<Value>> {
    let list = match (instruction.action, machine.input(instruction, 0)) {
        (Action::Chance(Draw::Dice), Value::Whole(1)) => {
            Value::range(1, machine.input(instruction, 1).whole()?)?
        }
        (Action::Chance(Draw::Pick), list) if instruction.inputs.len() == 1 => list.clone(),
        _ => return Ok(None),
    };
    if list.length()? == 0 {
        return Err(Error::invalid("there is nothing to pick from"));
    }
    Ok(Some(list))
}

impl OutcomeCache {
    pub fn new(floats_will_do: bool) -> OutcomeCache {
        OutcomeCache { floats_will_do, ..OutcomeCache::default() }
    }

    /// Those of an instruction of chance, but for any of chance 0.
    #[inline]
    pub fn outcomes(
        &mut self,
        instruction: &Instruction,
        machine: &mut Machine,
        labels: &[String],
    ) -> Result<&[(Value, Chance)]> {
        self.latest.clear();
        if let Some(list) = even_list(instruction, machine)? {
            let length = afford_moves(list.length()?)?;
            self.latest.extend(
                (0..length).map(|index| (list.item(index), Chance::Short(1, length as u64))),
            );
            return Ok(&self.latest);
        }
        let input = |number: usize| &machine.slots[instruction.inputs[number] as usize];
        match instruction.action {
            Action::PickFromBag(pick) => {
                let [list, weights] = machine.bag_outcomes(pick, instruction, labels)?;
                weigh(&list, &weights, &mut self.latest, &mut machine.fuel)?
            }
            Action::Chance(Draw::Pick) => {
                weigh(input(0), input(1), &mut self.latest, &mut machine.fuel)?
            }
            Action::Chance(draw @ (Draw::Card | Draw::Cards | Draw::Shuffle)) => {
                let deal = Deal::of(draw, instruction, &machine.slots)?;
                self.latest = deal.outcomes(&mut machine.fuel)?
            }
            Action::Chance(draw) if draw != Draw::Flip => {
                let request = Request::of(draw, instruction, machine, self.cut_digits)?;
                if !self.known.contains_key(&request) {
                    let outcomes = self.listed(&request, labels, &mut machine.fuel)?;
                    let size = request.numbers.len() + outcomes.len() + 4;
                    machine.fuel.keep(size * size_of::<(Value, Chance)>())?;
                    self.known.insert(request.clone(), outcomes);
                }
                return Ok(&self.known[&request]);
            }
            _ => {
                let chance = checked_chance(input(0))?;
                let Some((ways, all)) = chance.parts() else {
                    let rest = Operator::Subtract.on_numbers(&1.into(), &chance)?;
                    let sides = [(true, chance), (false, rest)].map(|(truth, chance)| {
                        (Value::Truth(truth), Chance::Long(chance.to_long().into()))
                    });
                    self.latest.extend(sides);
                    return Ok(&self.latest);
                };
                let sides =
                    [(true, ways), (false, all - ways)].into_iter().filter(|side| side.1 > 0);
                self.latest.extend(sides.map(|(truth, ways)| {
                    (Value::Truth(truth), Chance::Short(ways as u64, all as u64))
                }));
            }
        }
        Ok(&self.latest)
    }

    fn listed(
        &mut self,
        request: &Request,
        labels: &[String],
        fuel: &mut Fuel,
    ) -> Result<Outcomes> {
        let Request { draw, ref numbers, ref rate, cut_digits } = *request;
        let surely = |count: i64| Ok(vec![(Value::Whole(count), Chance::SURE)]);
        let mut digits = |unlisted: Unlisted, cause: &str| {
            self.unlisted = self.unlisted.or(cut_digits.is_none().then_some(unlisted));
            cut_digits.ok_or_else(|| Error::invalid(cause))
        };
        match draw {
            Draw::Binomial | Draw::Poisson if rate.sign() == 0 => surely(0),
            Draw::Binomial if *rate == 1.into() => surely(numbers[0]),
            Draw::Binomial => {
                let binomial = Binomial { trials: numbers[0], chance: rate };
                if cut_digits.is_none() && !self.floats_will_do || binomial.bits() < 63.0 {
                    return binomial.exactly(fuel);
                }
                if cut_digits.is_none() && binomial.least_digits() < f64::from(FLOAT_DIGITS) {
                    return binomial.in_floats(FLOAT_DIGITS + 1, fuel);
                }
                let cause = "some chances of this `binomial` are below the range of floats";
                binomial.in_floats(digits(Unlisted::Tiny, cause)?, fuel)
            }
            Draw::Poisson => {
                let cause = "`poisson` has endlessly many outcomes, so only floats can follow it";
                poisson(rate, digits(Unlisted::Endless, cause)?, fuel)
            }
            Draw::Roll { .. } => {
                let roll = notation(&labels[numbers[0] as usize], &numbers[1..])?;
                if !roll.is_endless() {
                    return of_roll(&roll, self.floats_will_do || cut_digits.is_some(), fuel);
                }
                let cause = "this roll can explode without end, so only floats can follow it: cap it with `min`";
                of_endless_roll(&roll, digits(Unlisted::Endless, cause)?)
            }
            _ => table(draw, numbers, fuel),
        }
    }

    /// The same as [`sample`](Self::sample), by a search among the sums of the chances.
    fn look_up(
        &mut self,
        request: Request,
        labels: &[String],
        fuel: &mut Fuel,
        share: f64,
    ) -> Result<Value> {
        if !self.cumulative.contains_key(&request) {
            let (mut outcomes, mut sum) = (self.listed(&request, labels, fuel)?, 0.0);
            outcomes.retain(|(value, _)| !is_tail(value));
            fuel.keep((outcomes.len() + 4) * size_of::<(Value, Chance)>())?;
            let sums = outcomes.into_iter().map(|(value, chance)| {
                sum += chance.to_f64();
                (value, sum)
            });
            self.cumulative.insert(request.clone(), sums.collect());
        }
        let sums = &self.cumulative[&request];
        fuel.spend(10 + sums.len().ilog2() as usize)?;
        Ok(sums[sums.partition_point(|&(_, sum)| sum <= share).min(sums.len() - 1)].0.clone())
    }

    /// One outcome at random. Dice and cards are taken singly, however many outcomes they have.
    pub fn sample(
        &mut self,
        instruction: &Instruction,
        machine: &mut Machine,
        labels: &[String],
        random: &mut fastrand::Rng,
    ) -> Result<Value> {
        if let Some(list) = even_list(instruction, machine)? {
            return Ok(list.item(random.u64(..list.length()? as u64) as usize));
        }
        match instruction.action {
            Action::Chance(draw @ (Draw::Dice | Draw::Pool | Draw::Deal)) => {
                let numbers = checked_numbers(draw, instruction, machine)?;
                return take_singly(draw, numbers, &mut machine.fuel, random);
            }
            Action::Chance(draw @ (Draw::Card | Draw::Cards | Draw::Shuffle)) => {
                let deal = Deal::of(draw, instruction, &machine.slots)?;
                return deal.sample(&mut machine.fuel, random);
            }
            Action::Chance(draw @ (Draw::Binomial | Draw::Poisson | Draw::Roll { .. })) => {
                let request = Request::of(draw, instruction, machine, Some(SAMPLED_DIGITS))?;
                return self.look_up(request, labels, &mut machine.fuel, random.f64());
            }
            _ => {}
        }
        let (outcomes, mut left) = (self.outcomes(instruction, machine, labels)?, random.f64());
        machine.fuel.spend(outcomes.len())?;
        let reached = outcomes.iter().find_or_last(|(_, chance)| {
            left -= chance.to_f64();
            left < 0.0
        });
        Ok(reached.map(|(value, _)| value.clone()).unwrap_or_default())
    }
}

fn take_singly(
    draw: Draw,
    mut numbers: Vec<i64>,
    fuel: &mut Fuel,
    random: &mut fastrand::Rng,
) -> Result<Value> {
    if draw != Draw::Deal {
        fuel.spend((numbers[0] as usize).saturating_mul(if draw == Draw::Pool { 4 } else { 1 }))?;
        let faces = (0..numbers[0]).map(|_| random.i64(1..=numbers[1]));
        if draw == Draw::Dice {
            return Ok(Value::Whole(faces.sum()));
        }
        List::check_size(numbers[0] as usize)?;
        return Value::list(faces.sorted_unstable().rev().map(Value::Whole).collect());
    }
    let wanted = numbers.pop().unwrap_or_default();
    fuel.spend((wanted as usize).saturating_mul(1 + numbers.len() / 4))?;
    let (all, mut drawn) = (numbers.iter().sum::<i64>(), vec![0; numbers.len()]);
    for taken in 0..wanted {
        let (mut card, mut kind) = (random.i64(0..all - taken), 0);
        while card >= numbers[kind] - drawn[kind] {
            (card, kind) = (card - (numbers[kind] - drawn[kind]), kind + 1);
        }
        drawn[kind] += 1;
    }
    Value::list(drawn.into_iter().map(Value::Whole).collect())
}

#[inline]
fn weigh(list: &Value, weights: &Value, outcomes: &mut Outcomes, fuel: &mut Fuel) -> Result<()> {
    let (length, found) = (list.length()?, weights.length()?);
    if length != found {
        return Err(Error::invalid(format!("{length} items need a weight each, found {found}")));
    }
    if let Some((weights, all)) = with_whole_sum(weights) {
        fuel.spend(2 * afford_moves(length)?)?;
        for (index, weight) in weights.iter().enumerate() {
            match (list, weight) {
                (Value::Range { first, .. }, &Value::Whole(ways @ 1..)) => outcomes
                    .push((Value::Whole(first + index as i64), Chance::Short(ways as u64, all))),
                (_, &Value::Whole(ways @ 1..)) => {
                    outcomes.push((list.item(index), Chance::Short(ways as u64, all)))
                }
                _ => {}
            }
        }
        return Ok(());
    }
    // The weights' sum over their common denominator, for as long as both are short.
    let mut sum = Some((0u64, 1u64));
    for weight in weights.items(fuel)? {
        let number = weight.as_number().filter(|number| number.sign() >= 0);
        let parts = number.ok_or_else(|| weight.is_not("a weight of 0 or more"))?.parts();
        sum = sum
            .zip(parts)
            .and_then(|(sum, (top, bottom))| add_short(sum, top as u64, bottom as u64));
    }
    let weight = |index: usize| weights.item(index).as_number().unwrap_or_default();
    let possible = (0..afford_moves(length)?)
        .map(|index| (index, weight(index)))
        .filter(|(_, weight)| weight.sign() > 0);
    match sum {
        Some((0, _)) => return Err(Error::invalid("no item has a weight above 0")),
        Some((all, common)) => outcomes.extend(possible.filter_map(|(index, weight)| {
            let (top, bottom) = weight.parts()?;
            Some((list.item(index), Chance::Short(top as u64 * (common / bottom as u64), all)))
        })),
        None => {
            *outcomes = in_proportion(
                possible.map(|(index, weight)| (list.item(index), weight.to_long())).collect(),
                fuel,
            )?
        }
    }
    Ok(())
}

/// The usual weights and their sum: whole numbers, none negative and not all 0.
#[inline]
fn with_whole_sum(weights: &Value) -> Option<(&[Value], u64)> {
    let Value::List(list) = weights else { return None };
    let add = |sum: u64, weight: &Value| {
        if let Value::Whole(weight @ 0..) = *weight {
            sum.checked_add(weight as u64)
        } else {
            None
        }
    };
    list.items().iter().try_fold(0, add).filter(|&sum| sum > 0).map(|sum| (list.items(), sum))
}

#[inline]
fn add_short((sum, common): (u64, u64), top: u64, bottom: u64) -> Option<(u64, u64)> {
    if bottom == common {
        return Some((sum.checked_add(top)?, common));
    }
    let shared = common.gcd(&bottom);
    let scaled =
        sum.checked_mul(bottom / shared)?.checked_add(top.checked_mul(common / shared)?)?;
    Some((scaled, common.checked_mul(bottom / shared)?))
}
