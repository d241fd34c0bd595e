//! The spread of a counter, which no state holds: its variance, and its table where it has one.
//!
//! The variance comes from the chain as it is. A table needs a second chain, whose states are pairs of a
//! state and a count. That is finite if no cycle counts, and can be cut off if the count only rises.

use super::field::Field;
use super::runs::Runs;
use crate::explore::{DISCARDED, ENDED, START, WON};
use crate::value::{Exact, Operator};
use itertools::Itertools;
use prob_core::budget::Cost;
use prob_core::exact::BigRational;
use prob_core::{Chain, Error, Move, Number, Result, Wide};

/// What a state of the chain that also holds the count takes, at the least.
const PAIR_COST: Cost = Cost { nanoseconds: 300.0, bytes: 100.0 };
/// An endless table is first tried to so many standard deviations past the mean, as a geometric
/// wait needs.
const DEVIATIONS: f64 = 30.0;

/// In floats, a deviation this much smaller than what is counted needs a second pass.
const SWAMPED: f64 = 1e-2;

type Amount<'a, T> = &'a dyn Fn(Move) -> Result<Wide<T>>;

#[derive(Clone, Copy, PartialEq)]
pub enum Growth {
    /// It has finitely many values.
    Bounded,
    /// It has no bound, and from where that is so it only rises, by whole numbers.
    Rising,
    Other,
}

/// Numbers in order, each with the chance of ending well with it.
pub type Rows<T> = Vec<(Exact, Wide<T>)>;

/// In order, with equal numbers in one row, as a truth and the number that it counts as are.
pub fn merged<T: Field>(mut rows: Rows<T>) -> Rows<T> {
    rows.sort_unstable_by(|a, b| a.0.cmp(&b.0));
    rows.into_iter()
        .coalesce(|a, b| if a.0 == b.0 { Ok((a.0, a.1 + b.1)) } else { Err((a, b)) })
        .collect()
}

/// The chance of ending well with each count, in order, and with any count past those.
pub struct Masses<T> {
    pub rows: Rows<T>,
    pub tail: Wide<T>,
}

pub struct Counted<'a, T> {
    runs: &'a Runs<'a, T>,
    /// What each label adds to it.
    amounts: Vec<Exact>,
    pub growth: Growth,
    /// Of each state.
    may_fall: Vec<bool>,
    /// The most states in a cycle that counts.
    largest_cycle: usize,
}

/// A state and a count, or no count once that is past the table for good.
type Pair = (u32, Option<Exact>);

impl<'a, T: Field> Counted<'a, T> {
    pub fn of(runs: &'a Runs<'a, T>, cell: u32) -> Result<Self> {
        runs.pay_for_passes(3)?;
        let own = |label| {
            runs.rewards
                .entries(label)
                .iter()
                .find(|entry| entry.0 == cell)
                .map(|entry| entry.1.clone())
        };
        let amounts =
            (0..runs.rewards.labels()).map(|label| own(label).unwrap_or_default()).collect();
        let states = runs.chain.states();
        let mut counted = Counted {
            runs,
            amounts,
            growth: Growth::Bounded,
            may_fall: vec![false; states],
            largest_cycle: 0,
        };
        let (mut is_whole, mut offsets, mut component_of) =
            (true, vec![None; states], vec![0; states]);
        for (number, members) in (1u32..).zip(runs.solved.components()) {
            members.iter().for_each(|&state| component_of[state as usize] = number);
            let mut may_fall = false;
            for (step, _) in members.iter().flat_map(|&state| counted.hopeful_moves(state as usize))
            {
                let amount = &counted.amounts[step.label];
                may_fall |= amount.sign() < 0 || counted.may_fall[step.to];
                is_whole &= amount.is_whole() || step.from == START;
            }
            members.iter().for_each(|&state| counted.may_fall[state as usize] = may_fall);
            if counted.has_counting_cycle(
                members[0] as usize,
                |state| component_of[state] == number,
                &mut offsets,
            )? {
                counted.largest_cycle = counted.largest_cycle.max(members.len());
                counted.growth = if may_fall || counted.growth == Growth::Other {
                    Growth::Other
                } else {
                    Growth::Rising
                };
            }
        }
        if counted.growth == Growth::Rising && !is_whole {
            counted.growth = Growth::Other;
        }
        Ok(counted)
    }

    /// Those after which a run can end well.
    fn hopeful_moves(&self, state: usize) -> impl Iterator<Item = (Move, &'a T)> + 'a {
        let runs = self.runs;
        runs.chain.moves(state).filter(move |(step, _)| runs.can_end(step.to))
    }

    /// Whether two ways from `first` to a state of its component count differently.
    fn has_counting_cycle(
        &self,
        first: usize,
        is_member: impl Fn(usize) -> bool,
        offsets: &mut [Option<Exact>],
    ) -> Result<bool> {
        let mut waiting = vec![(first, Exact::default())];
        while let Some((state, offset)) = waiting.pop() {
            match offsets[state].replace(offset.clone()) {
                Some(known) if known != offset => return Ok(true),
                Some(_) => continue,
                None => {}
            }
            for (step, _) in self.hopeful_moves(state).filter(|(step, _)| is_member(step.to)) {
                waiting
                    .push((step.to, Operator::Add.on_numbers(&offset, &self.amounts[step.label])?));
            }
        }
        Ok(false)
    }

    /// The variance among the runs that end well, times their chance. It adds up how far each move
    /// shifts the mean to come, which unlike the mean square cancels little. `size` is that of all
    /// that the counter gains and loses, times the same chance.
    pub fn variance_mass(&self, size: Wide) -> Result<Wide<T>> {
        let amounts = self.amounts.iter().map(T::wide_of_exact).collect::<Result<Vec<_>>>()?;
        let (variance, to_come) = self.variance_of(&|step| Ok(amounts[step.label].clone()))?;
        let is_swamped = T::size(&variance) * T::size(&self.runs.chance_of_ending(START)?)
            < size * size * Wide::new(SWAMPED * SWAMPED);
        if !T::IS_FLOAT || !is_swamped {
            return Ok(variance);
        }
        // What follows is in plain floats.
        self.amounts.iter().try_for_each(|amount| T::of_exact(amount).map(drop))?;
        if to_come.iter().any(|mean| T::size(mean).narrow().is_infinite()) {
            return Ok(variance);
        }
        // The means to come have errors as large as the shifts. But a run's shifts add up to its count
        // less a constant whatever those means are, so they have the same variance, and small means.
        let shift = |step: Move| {
            T::shift(&self.amounts[step.label], &to_come[step.from], &to_come[step.to])
        };
        Ok(self.variance_of(&shift)?.0)
    }

    /// That of the total of `amount` over the moves, and each state's mean to come.
    fn variance_of(&self, amount: Amount<T>) -> Result<(Wide<T>, Vec<Wide<T>>)> {
        let (runs, states) = (self.runs, 0..self.runs.chain.states());
        runs.pay_for_passes(4)?;
        let mean_over_moves = |state: usize, of: Amount<T>| {
            let moves = self.hopeful_moves(state).filter(|_| state != START);
            moves
                .map(|(step, chance)| Ok(runs.and_ending(chance, step.to)? * of(step)?))
                .sum::<Result<Wide<T>>>()
        };
        let gains = states.clone().map(|state| mean_over_moves(state, amount));
        let mut to_come = runs.solved.total_gains(gains.collect::<Result<_>>()?)?;
        for (state, mean) in
            to_come.iter_mut().enumerate().filter(|&(state, _)| runs.can_end(state))
        {
            T::pay_for(mean, 1)?;
            *mean *= runs.chance_of_ending(state)?.inverse()?;
        }
        let squared_shift = |step: Move| {
            T::pay_for(&to_come[step.from], 12)?;
            let shift = amount(step)? + (to_come[step.to].clone() - to_come[step.from].clone());
            Ok(shift.clone() * shift)
        };
        let terms = states.map(|state| Ok((0, state, mean_over_moves(state, &squared_shift)?)));
        let terms = terms.collect::<Result<Vec<_>>>()?;
        Ok((runs.solved.weighted_visits(START, 1, terms.into_iter())?.remove(0), to_come))
    }

    /// The shortest table that leaves out less than `most_left`.
    pub fn up_to_the_tail(&self, mean: f64, deviation: f64, most_left: Wide) -> Result<Masses<T>> {
        /// Not every state of a cycle is met with every count.
        const SHARE_MET: f64 = 0.25;
        let longest_step = self.amounts.iter().map(Exact::to_f64).fold(1.0, f64::max);
        let mut width = DEVIATIONS * deviation + 1.0;
        loop {
            let pairs = SHARE_MET * self.largest_cycle as f64 * width / longest_step;
            Cost { nanoseconds: pairs * PAIR_COST.nanoseconds, bytes: pairs * PAIR_COST.bytes }
                .afford()?;
            let most = BigRational::from_float((mean + width).ceil()).map(Exact::from_long);
            let Some(Ok(most)) = most else { return Err(Error::limit("the table has no end")) };
            let Masses { mut rows, tail } = self.masses(Some(&most))?;
            let (mut left_out, mut masses) = (T::size(&tail), vec![tail]);
            if left_out < most_left {
                while let Some((_, mass)) =
                    rows.last().filter(|row| left_out + T::size(&row.1) < most_left)
                {
                    left_out += T::size(mass);
                    masses.extend(rows.pop().map(|row| row.1));
                }
                return Ok(Masses { rows, tail: T::total(&masses) });
            }
            width *= 2.0;
        }
    }

    /// From the chain whose states also hold the count, up to `most` if that is given.
    pub fn masses(&self, most: Option<&Exact>) -> Result<Masses<T>> {
        let (runs, mut fault) = (self.runs, Ok(()));
        let pair = |step: Move, count: &Exact| -> Result<Pair> {
            if !runs.can_end(step.to) {
                return Ok((DISCARDED as u32, None));
            }
            let count = Operator::Add.on_numbers(count, &self.amounts[step.label])?;
            let is_past = most.is_some_and(|most| count > *most) && !self.may_fall[step.to];
            Ok((if step.to == WON { ENDED } else { step.to } as u32, (!is_past).then_some(count)))
        };
        let (chain, pairs) =
            Chain::explore((START as u32, Some(Exact::ZERO)), |(state, count): &Pair| {
                let Some(count) = count.as_ref().filter(|_| fault.is_ok()) else {
                    return Vec::new();
                };
                let moves = runs.chain.moves(*state as usize);
                let moves = moves.map(|(step, chance)| Ok((pair(step, count)?, chance.clone())));
                moves.collect::<Result<_>>().map_err(|error| fault = Err(error)).unwrap_or_default()
            })?;
        fault?;
        let (mut counts, mut terms) = (Vec::new(), Vec::new());
        for (number, (state, count)) in pairs.into_iter().enumerate() {
            match count {
                None => terms.push((0, number, runs.chance_of_ending(state as usize)?)),
                Some(count) if state as usize == ENDED => {
                    counts.push(count);
                    terms.push((counts.len(), number, Wide::one()));
                }
                Some(_) => {}
            }
        }
        let mut sums =
            chain.solve()?.weighted_visits(START, 1 + counts.len(), terms.into_iter())?;
        let rows = merged(counts.into_iter().zip(sums.split_off(1)).collect());
        Ok(Masses { rows, tail: sums.remove(0) })
    }
}
