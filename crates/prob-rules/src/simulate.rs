//! Estimates from random runs, for a game too large to solve.

use crate::explore::{Column, OutcomeCache, Reported, Rewards};
use crate::formula::estimate_formulas;
use crate::machine::{Halt, Machine};
use crate::typed::{Action, ReportInfo, Role};
use crate::value::{plain_float, Exact, Operator};
use crate::Game;
use prob_core::{Error, Result, Wide};
use prob_models::Key;
use std::sync::atomic::Ordering;

/// A normal variable is within so many standard deviations of its mean with a chance of 95%.
const Z: f64 = 1.959_963_984_540_054;

/// A figure from random runs, with its 95% interval: Wilson's for a chance, and otherwise the normal one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// As the runs gave it.
    pub value: f64,
    /// The interval's low end.
    pub low: f64,
    /// Its high end.
    pub high: f64,
}

/// What [`Game::simulate`] finds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Estimates {
    /// How many runs no `observe` discarded.
    pub kept: u64,
    /// The share of those that entered a cycle with no chance in it.
    pub never: Estimate,
    /// In the program's order.
    pub reports: Vec<EstimatedReport>,
}

/// The estimates for one `report`, in the parts of an [`Answer`](prob_models::Answer).
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct EstimatedReport {
    /// Its own label, or else its text.
    pub label: String,
    /// There is no mean if a run never ended.
    pub summary: Vec<(Key, Option<Estimate>)>,
    /// Each value that came up, with its chance.
    pub table: Vec<(String, Estimate)>,
    /// For a list.
    pub means: Vec<Estimate>,
}

impl Estimate {
    fn of_share(count: f64, all: f64) -> Estimate {
        let (centre, reach) =
            (count + Z * Z / 2.0, Z * (count * (all - count) / all + Z * Z / 4.0).sqrt());
        let [low, high] = [centre - reach, centre + reach].map(|end| end / (all + Z * Z));
        Estimate {
            value: count / all,
            low: if count == 0.0 { 0.0 } else { low },
            high: if count == all { 1.0 } else { high },
        }
    }
}

/// A running mean and sum of squared deviations (Welford's).
#[derive(Clone, Copy, Default)]
struct Moments {
    count: f64,
    mean: f64,
    squares: f64,
    /// The size of the largest number.
    largest: Option<Wide>,
}

impl Moments {
    fn add_exact(&mut self, number: &Exact, times: f64) {
        let wide = number.to_wide();
        let size = if number.sign() < 0 { -wide } else { wide };
        self.largest = self.largest.filter(|largest| *largest > size).or(Some(size));
        self.add(wide.narrow(), times);
    }

    fn add(&mut self, value: f64, times: f64) {
        if times > 0.0 {
            let before = value - self.mean;
            self.count += times;
            self.mean += before * (times / self.count);
            self.squares += times * before * (value - self.mean);
        }
    }

    fn estimate(self) -> Result<Estimate> {
        self.largest.map(plain_float).transpose()?;
        let reach = Z * (self.squares / (self.count - 1.0) / self.count).sqrt();
        Ok(Estimate { value: self.mean, low: self.mean - reach, high: self.mean + reach })
    }
}

struct Simulation<'a> {
    game: &'a Game,
    machine: Machine,
    rewards: Rewards,
    outcomes: OutcomeCache,
    random: fastrand::Rng,
    /// Of each cell, over the runs that added to it.
    cells: Vec<Moments>,
    ended: f64,
    endless: f64,
}

impl Game {
    /// Estimates from so many random runs. A seed gives the same ones on every platform.
    ///
    /// Fails if there are choices, if fewer than two runs are kept, or past the budget, which a run
    /// that rolls for ever uses up.
    pub fn simulate(&self, runs: u64, seed: u64) -> Result<Estimates> {
        let (prelude, typed) = (&self.prelude, &self.prelude.rules.typed);
        if let Some(&choice) = typed.code.places(|i| matches!(i.action, Action::Choose(_))).first()
        {
            let fault = typed.code.instructions[choice]
                .span
                .fault("a choice cannot be simulated: write a strategy out with `if`");
            return Err(prelude.rules.source.error(fault, None));
        }
        let (machine, rewards) =
            (Machine::new(prelude.slots.clone(), prelude.place), Rewards::new(&typed.reports));
        let (outcomes, random) = (OutcomeCache::default(), fastrand::Rng::with_seed(seed));
        let mut simulation = Simulation {
            game: self,
            machine,
            rewards,
            outcomes,
            random,
            cells: Vec::new(),
            ended: 0.0,
            endless: 0.0,
        };
        for run in 0..runs {
            self.progress.store(run as usize, Ordering::Relaxed);
            simulation.run().map_err(|error| match error.shortfall() {
                Some(_) => error.within(format_args!("in run {} of {runs}", run + 1)),
                None => prelude.rules.explained(error, &typed.code, &simulation.machine),
            })?;
        }
        let kept = simulation.ended + simulation.endless;
        if kept < 2.0 {
            return Err(Error::invalid(format!(
                "an estimate needs two runs, and `observe` left {kept} of {runs}"
            )));
        }
        let reports = typed.reports.iter().zip(&simulation.rewards.columns);
        let reports = reports
            .map(|(info, column)| {
                simulation
                    .report(info, column)
                    .map_err(|error| error.within(format_args!("estimating {}", info.label)))
            })
            .collect::<Result<_>>()?;
        let reports = estimate_formulas(&prelude.rules, &simulation.rewards.samples, reports)?;
        Ok(Estimates {
            kept: kept as u64,
            never: Estimate::of_share(simulation.endless, kept),
            reports,
        })
    }
}

impl Simulation<'_> {
    fn run(&mut self) -> Result<()> {
        let (prelude, machine) = (&self.game.prelude, &mut self.machine);
        let typed = &prelude.rules.typed;
        machine.slots.clone_from(&prelude.slots);
        machine.fuel.spend(machine.slots.len())?;
        self.rewards.begin(prelude, machine)?;
        machine.restart(prelude.place);
        let mut halt = prelude.halt;
        while halt == Halt::Outside {
            let (place, instruction) = (machine.at, &typed.code.instructions[machine.at]);
            match instruction.action {
                Action::Chance(_) => {
                    let outcome = self.outcomes.sample(
                        instruction,
                        machine,
                        &typed.labels,
                        &mut self.random,
                    )?;
                    machine.fuel.spend(3)?;
                    machine.resume(&typed.code, place, &outcome);
                }
                Action::Report(number) => {
                    self.rewards.report(
                        number,
                        &machine.slots[instruction.inputs[0] as usize],
                        &mut machine.fuel,
                    )?;
                    machine.at += 1;
                }
                _ => break,
            }
            halt = machine.run(&typed.code)?;
        }
        self.cells.resize(self.rewards.cells as usize, Moments::default());
        match halt {
            Halt::Discarded => {}
            Halt::Endless => self.endless += 1.0,
            Halt::Outside => {
                self.ended += 1.0;
                self.rewards
                    .pending
                    .iter()
                    .for_each(|(cell, amount)| self.cells[*cell as usize].add_exact(amount, 1.0));
            }
        }
        Ok(())
    }

    fn report(&self, info: &ReportInfo, column: &Column) -> Result<EstimatedReport> {
        let (kept, has_means) = (self.ended + self.endless, self.endless == 0.0);
        let mean = |cell: u32| {
            let mut moments = self.cells[cell as usize];
            moments.add(0.0, self.ended - moments.count);
            moments.estimate()
        };
        let mut rows = Vec::new();
        if let Column::Rows(cells) = column {
            rows.extend(
                cells
                    .iter()
                    .map(|(row, &cell)| (row.clone(), self.cells[cell as usize].count))
                    .filter(|row| row.1 > 0.0),
            );
        }
        let mut report =
            EstimatedReport { label: info.label.clone(), ..EstimatedReport::default() };
        match column {
            _ if column.is_of_truths(info) && info.role != Role::Table => {
                let count =
                    rows.iter().find(|row| row.0 == Reported::Truth(true)).map_or(0.0, |row| row.1);
                report.summary.push((Key::Probability, Some(Estimate::of_share(count, kept))));
            }
            Column::Rows(_) => {
                if let Some(numbers) = rows
                    .iter()
                    .map(|(row, count)| Some((row.number()?, *count)))
                    .collect::<Option<Vec<_>>>()
                    .filter(|_| info.role != Role::Table)
                {
                    let figures =
                        [Key::Mean, Key::Variance].into_iter().zip(mean_and_variance(&numbers)?);
                    report
                        .summary
                        .extend(figures.map(|(key, figure)| (key, has_means.then_some(figure))));
                }
                let labels = &self.game.prelude.rules.typed.labels;
                report.table.extend(
                    rows.iter()
                        .map(|(row, count)| (row.text(labels), Estimate::of_share(*count, kept))),
                );
            }
            Column::Mean(cell) if has_means => report.summary.push((Key::Mean, Some(mean(*cell)?))),
            Column::Means(cells) if has_means => {
                report.means = cells.clone().map(mean).collect::<Result<_>>()?
            }
            _ => report.summary.push((Key::Mean, None)),
        }
        Ok(report)
    }
}

/// Of numbers that each came up so many times.
fn mean_and_variance(numbers: &[(Exact, f64)]) -> Result<[Estimate; 2]> {
    // Floats would round away small differences between large numbers.
    let origin = numbers.first().map(|first| first.0.clone()).unwrap_or_default();
    let offset = |(number, times): &(Exact, f64)| {
        Ok((Operator::Subtract.on_numbers(number, &origin)?, *times))
    };
    let offsets = numbers.iter().map(offset).collect::<Result<Vec<_>>>()?;
    let (mut values, mut squares) = (Moments::default(), Moments::default());
    offsets.iter().for_each(|(offset, times)| values.add_exact(offset, *times));
    let unbiased = values.count / (values.count - 1.0);
    for (offset, times) in &offsets {
        squares.add((offset.to_f64() - values.mean).powi(2) * unbiased, *times);
    }
    let variance = squares.estimate()?;
    // The offsets must be in the range of floats, and then the origin too.
    values.estimate()?;
    values.add_exact(&origin, 0.0);
    values.mean += origin.to_f64();
    Ok([values.estimate()?, Estimate { low: variance.low.max(0.0), ..variance }])
}
