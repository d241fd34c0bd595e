//! The numbers for a loop that the explorer powers: the matrix of one round, and a row of its power.
//!
//! A tally's mean comes from a chain of two *layers*, each a copy of the loop. A round also sends to the
//! second layer as much as it counts on average, so what is there in the end is the mean count, by
//! where runs are. A move with a fixed count, taken with just the right chance, then gives that mean.
//!
//! A chance may shrink past the range of floats. It is then *faint*: it is rounded up, and the answers
//! stand only if they are far too large for that to show.

use super::answers::Findings;
use super::field::Field;
use super::runs::Runs;
use crate::explore::{reached_after, Chance, Landing, Raise, Round, Target};
use crate::value::{Exact, Operator};
use crate::Rules;
use itertools::Itertools;
use prob_core::budget::{Cost, Meter};
use prob_core::exact::BigRational;
use prob_core::{Chain, Error, Matrix, Number, Result, Wide};
use prob_models::{Answer, Value};
use std::mem::size_of;

/// A smaller float may have lost digits in a power.
const FAINT: f64 = 1e-270;
/// Faint chances cannot show in a figure above this, unless runs take very many moves.
const LEAST_FIGURE: f64 = 1e-100;
const MOST_MOVES: f64 = 1e30;
/// Floats send so little to the second layer, as a power of 2, that 2⁶⁴ rounds take nothing from the first.
const SECOND_LAYER: i64 = -130;

/// The length of fractions is foreseen from so many steps, and as many again for a larger chain.
const FIRST_STEPS: u64 = 32;

/// For each end, in order, a number that is not 0.
type Sparse<T> = Vec<(usize, Wide<T>)>;
/// A mean unless that is none, and whether it is faint.
type Gain<T> = Option<(Wide<T>, bool)>;

/// The rows of the nodes that rounds start in.
struct OneRound<T> {
    chances: Vec<Sparse<T>>,
    /// Of each tally: the mean of what is added to it, with 0 for a run that comes to another end.
    counts: Vec<Vec<Sparse<T>>>,
}

pub fn matrix_of<T: Field>(round: &Round) -> Result<Box<dyn Raise>> {
    let (nodes, mut meter) = (round.nodes.len(), Meter::start());
    let (states, tallies) = (nodes + round.ends.len(), round.tallies.len());
    let mut counting = vec![Vec::new(); tallies];
    let chain = Chain::<T>::from_rows(states, |node, row| {
        for edge in round.nodes.get(node).into_iter().flatten() {
            let (target, chance) = (round.index(edge.target), T::of_chance(&edge.chance)?);
            for (tally, amount) in &edge.amounts {
                let mean = Wide::new(chance.clone()) * T::wide_of_exact(amount)?;
                counting[*tally].push((node, target, mean));
            }
            row.add(target, chance);
        }
        Ok(())
    })?;
    let solved = chain.solve()?;
    let rows = vec![Sparse::new(); nodes];
    let mut one = OneRound { counts: vec![rows.clone(); tallies], chances: rows };
    for end in 0..round.ends.len() {
        let mut add_column = |rows: &mut [Sparse<T>], column: &[Wide<T>]| {
            let mut starts = round.reach.keys().filter(|&&node| !column[node].is_zero());
            starts.try_for_each(|&node| {
                rows[node].push((end, column[node].clone()));
                meter.charge(Cost::memory(4.0 * size_of::<(usize, Wide<T>)>() as f64))
            })
        };
        let is_it = |state| Wide::whole((state == round.index(Target::End(end))).into());
        let chances = solved.total_gains((0..states).map(is_it).collect())?;
        add_column(&mut one.chances, &chances)?;
        for (moves, rows) in counting.iter().zip(&mut one.counts) {
            let mut gains = vec![Wide::zero(); states];
            for (node, target, mean) in moves {
                gains[*node] += mean.clone() * chances[*target].clone();
            }
            add_column(rows, &solved.total_gains(gains)?)?;
        }
    }
    Ok(Box::new(one))
}

/// Refuses fractions that are foreseen to be too long, by how their denominators grow at first.
fn afford_fractions<T: Field>(rows: &[Sparse<T>], steps: u64, is_layered: bool) -> Result<()> {
    let trial = FIRST_STEPS + (rows.len() as u64).min(FIRST_STEPS);
    if !T::IS_LONG || steps < 8 * trial {
        return Ok(());
    }
    let bits_after = |steps: u64| -> Result<f64> {
        let bits = |number| Some(T::wide_value(Wide::new(number)).fraction()?.denom().bits());
        Ok(after(rows, steps, is_layered)?.into_iter().filter_map(bits).max().unwrap_or(0) as f64)
    };
    let (early, late) = (bits_after(trial)?, bits_after(2 * trial)?);
    // Those that have stopped growing may still differ a little.
    let growth = if late > 1.5 * early + 8.0 { (late - early) / trial as f64 } else { 0.0 };
    (Exact::handling(growth * steps as f64 / 64.0) * rows.len() as f64).afford()
}

/// Where a walk from state 0 is after so many steps. A state with no moves keeps what it has.
fn after<T: Field>(rows: &[Sparse<T>], steps: u64, is_layered: bool) -> Result<Vec<T>> {
    afford_fractions(rows, steps, is_layered)?;
    if T::IS_LONG && is_layered {
        // These rows sum to more than 1, which a chain of fractions would notice.
        Cost::memory(rows.len().pow(2) as f64 * size_of::<T>() as f64).afford()?;
        let mut matrix = Matrix::<T>::zeros(rows.len(), rows.len());
        for (state, row) in rows.iter().enumerate() {
            matrix[(state, state)] = T::whole(row.is_empty().into());
            row.iter().for_each(|(target, number)| matrix[(state, *target)] += number.narrow());
        }
        let power = Matrix::power(&matrix, steps)?;
        return Ok((0..rows.len()).map(|state| power[(0, state)].clone()).collect());
    }
    let chain = Chain::from_rows(rows.len(), |state, row| {
        let Some(own) = rows.get(state).filter(|own| !own.is_empty()) else { return Ok(()) };
        own.iter().for_each(|(target, number)| row.add(*target, number.narrow()));
        if !T::IS_FLOAT && is_layered {
            // A residue may be taken for the negative chance that makes the sum 1.
            row.add(rows.len(), T::one() - own.iter().map(|own| own.1.narrow()).sum::<T>());
        }
        Ok(())
    })?;
    chain.after(steps)
}

fn power_of_two<T: Field>(exponent: i64) -> Result<(Exact, Wide<T>)> {
    let power = Exact::from_long(BigRational::from_integer(2.into()).pow(exponent as i32))?;
    let half = T::of_fraction(&BigRational::from_integer(2.into()).pow(exponent.signum() as i32))?;
    Ok((power, Wide::new(half).power(exponent.unsigned_abs())))
}

/// A number that is not truly 0, and whether it is faint.
fn rounded_up<T: Field>(number: &T) -> Result<(Wide<T>, bool)> {
    if T::IS_FLOAT && number.magnitude() < FAINT {
        return Ok((Wide::new(T::of_float(Wide::new(FAINT))?), true));
    }
    Ok((Wide::new(number.clone()), false))
}

/// A residue is handed on as the whole number that it is.
fn as_chance<T: Field>(number: Wide<T>) -> Chance {
    match T::wide_value(number) {
        Value::Float(float) => Chance::Float(float),
        Value::Fraction(fraction) => Chance::Long(fraction.into()),
        Value::Residue(residue) => Chance::Long(BigRational::from_integer(residue.into()).into()),
    }
}

impl<T: Field> OneRound<T> {
    /// State 0 is a copy of `node`, and each end follows, `offset` further on.
    fn rows(all: &[Sparse<T>], round: &Round, node: usize, offset: usize) -> Vec<Sparse<T>> {
        let starts = [Some(node)].into_iter().chain(round.ends.iter().map(|end| end.head));
        let row = |start: Option<usize>| start.into_iter().flat_map(|start| &all[start]);
        starts
            .map(|start| row(start).map(|(end, own)| (1 + offset + end, own.clone())).collect())
            .collect()
    }

    /// Of a tally, with each end.
    fn means(&self, tally: usize, round: &Round, node: usize, rounds: u64) -> Result<Vec<Gain<T>>> {
        let ends = round.ends.len();
        let counts = Self::rows(&self.counts[tally], round, node, ends);
        let most = counts.iter().flatten().map(|own| T::size(&own.1).log2()).fold(0.0, f64::max);
        let (_, scale) =
            power_of_two::<T>(if T::IS_FLOAT { SECOND_LAYER - most as i64 } else { 0 })?;
        let mut rows = Self::rows(&self.chances, round, node, 0);
        for (row, counts) in rows.iter_mut().zip(counts) {
            row.extend(counts.into_iter().map(|(state, mean)| (state, mean * scale.clone())));
        }
        rows.extend(Self::rows(&self.chances, round, node, ends).into_iter().skip(1));
        let (masses, unscale) = (after(&rows, rounds, true)?, scale.inverse()?);
        let moves = rows.iter().map(|row| row.iter().map(|own| own.0).collect()).collect_vec();
        let reached = T::IS_FLOAT.then(|| reached_after(&moves, rounds)).transpose()?;
        let mean = |state: usize| {
            if !reached.as_ref().map_or(masses[state] != T::zero(), |reached| reached[state]) {
                return Ok(None);
            }
            rounded_up(&masses[state])
                .map(|(mass, is_faint)| Some((mass * unscale.clone(), is_faint)))
        };
        (1 + ends..1 + 2 * ends).map(mean).collect()
    }
}

impl<T: Field> Raise for OneRound<T> {
    fn landings(
        &self,
        round: &Round,
        node: usize,
        rounds: u64,
        reached: &[usize],
    ) -> Result<Vec<Landing>> {
        let chances = after(&Self::rows(&self.chances, round, node, 0), rounds, false)?;
        let means: Vec<_> = (0..self.counts.len())
            .map(|tally| self.means(tally, round, node, rounds))
            .try_collect()?;
        let mut landings = Vec::new();
        for &end in reached {
            let (chance, is_faint) = rounded_up(&chances[1 + end])?;
            let mut rest = chance.clone();
            for (&(cell, sign), means) in round.tallies.iter().zip(&means) {
                let Some((mean, is_faint)) = means[end].clone() else { continue };
                // The tallies together take at most half of the chance, so its rest keeps its digits.
                let size = T::size(&mean).log2() - T::size(&chance).log2();
                let exponent = (size + (2.0 * round.tallies.len() as f64).log2()).ceil();
                let (count, number) =
                    power_of_two::<T>(if T::prime().is_some() { 0 } else { exponent as i64 })?;
                let share = mean * number.inverse()?;
                rest -= share.clone();
                let count = Some((cell, Operator::Multiply.on_numbers(&count, &sign.into())?));
                landings.push(Landing { end, count, chance: as_chance(share), is_faint });
            }
            landings.push(Landing { end, count: None, chance: as_chance(rest), is_faint });
        }
        Ok(landings)
    }
}

/// Of findings in which faint chances may show.
#[derive(Clone, Copy)]
pub struct Faint {
    /// What following the rounds one by one would take.
    pub cost: Cost,
    /// Whether they show only in figures that have been set to 0, which will do beside residues.
    pub is_slight: bool,
}

impl Faint {
    pub fn refusal(self) -> Error {
        let cause =
            "a chance after so many rounds is too small for floats, unless they go round by round";
        self.cost.afford().map_or_else(|error| error.within(cause), |()| Error::limit(cause))
    }
}

/// Sets the figures to 0 that faint chances may show in, and tells whether there were any.
fn drop_the_small(answer: &mut Answer) -> bool {
    let mut has_small = false;
    let mut large = |value: Value| {
        let size = value.size().unwrap_or(Wide::ZERO);
        let is_small = !size.is_zero() && size.log2() < LEAST_FIGURE.log2();
        has_small |= is_small;
        if is_small {
            Wide::ZERO
        } else {
            size
        }
    };
    for value in answer.summary.iter_mut().filter_map(|line| line.1.as_mut()) {
        *value = Value::Float(large(value.clone()));
    }
    for column in answer.table.iter_mut().map(|table| &mut table.chances).chain(&mut answer.means) {
        *column = column.iter().map(&mut large).collect_vec().into();
    }
    has_small
}

/// Notes in what was found whether faint chances may show. `kept` is the chance of no discarding.
pub fn judge_faint<T: Field>(
    rules: &Rules,
    runs: &Runs<T>,
    kept: &Wide<T>,
    found: &mut Findings,
) -> Result<()> {
    let Some(cost) = runs.rewards.powered.and_then(|powered| powered.faint) else { return Ok(()) };
    let moves = runs.solved.total_gains(vec![Wide::one(); runs.chain.states()])?;
    let is_magnified = found.plan.is_some()
        || T::size(kept) < Wide::new(LEAST_FIGURE)
        || moves.iter().any(|mean| T::size(mean) > Wide::new(MOST_MOVES));
    let answers =
        found.reports.iter_mut().map(|report| &mut report.answer).chain([&mut found.never]);
    if answers.fold(is_magnified, |shows, answer| shows | drop_the_small(answer)) {
        let is_slight = !is_magnified && rules.typed.formulas.is_empty();
        found.faint = Some(Faint { cost, is_slight });
        found.notes.push("beside its residue, a figure below 1e-100 is shown as 0".into());
    }
    Ok(())
}
