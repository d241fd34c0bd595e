//! Makes up an input from random decisions, and tries again until it is valid.

use super::reading::Cases;
use super::shapes;
use super::spreads::{below, Landmarks, Spread};
use super::writing::{
    Origin, Question, Rejection, Sample, Steps, Topic, Writer, Written, MOST_NUMBERS,
};
use crate::value::Value;
use crate::Rules;
use fastrand::Rng;
use foldhash::HashMap;
use itertools::Itertools;
use prob_core::budget::{Cost, Meter};
use prob_core::judge::Reader;
use prob_core::{Error, Result};

/// Of one case, and of one line within it.
const MOST_ATTEMPTS: u32 = 5000;
const MOST_RETRIES: u32 = 200;
/// Chiefly of wording its error.
const FAILED_ATTEMPT: Cost = Cost { nanoseconds: 20_000.0, bytes: 0.0 };
/// A small input's numbers are at most so far above their low ends.
const SMALL_REACH: u64 = 10;
/// After so many attempts, numbers may lie twice as far from the ends of their ranges.
const ATTEMPTS_PER_DOUBLING: u32 = 50;
/// After so many attempts, or for each so many numbers in them, sizes may be half as large again.
const PATIENT_ATTEMPTS: u32 = 1000;
const PATIENT_NUMBERS: usize = 1_000_000;
/// How many cases there may be beyond the fewest, as a rule and at most.
const FEW_CASES: u64 = 3;
const MANY_CASES: u64 = 9999;
/// So many of the latest numbers are landmarks.
const RECENT_NUMBERS: usize = 4;

/// How large a made-up input is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    /// Near the low end of each range: within 1 for seed 1, within 2 for seed 2, and so on up to 10.
    Small,
    /// Of any size, and often at the ends of the ranges, equal to another number, or one from it.
    Edge,
    /// With each number that a case reads just once at the high end of its range, or as near as is
    /// allowed.
    Max,
}

/// The random decisions of one input.
struct Generator<'a> {
    rules: &'a Rules,
    random: Rng,
    scale: Scale,
    /// Of small numbers.
    reach: u64,
    /// The whole numbers that the program mentions.
    constants: Vec<i64>,
    is_in_loop: HashMap<usize, bool>,
    /// Of each number that is no list's, since cases have been too long.
    halvings: u32,
}

/// One try at a case.
struct Attempt {
    scale: Scale,
    /// How much further from the ends a number may be, as a `require` may hold only there.
    leeway: u64,
    /// The most further halvings, as a `require` may hold only for smaller sizes.
    most_halvings: u32,
    /// The seed of each part's spread or shape, which it keeps when it is read again.
    styles: HashMap<Origin, u64>,
    recent: Vec<(i128, u32)>,
}

impl Rules {
    /// An input inside every range and `require`, with several cases if the program has `cases`. A
    /// seed gives the same one on every platform.
    ///
    /// Fails if the program reads nothing, if it goes wrong on the way, or if many attempts all
    /// break a `require`.
    pub fn generate(&self, seed: u64, scale: Scale) -> Result<Sample> {
        if !self.reads_input() {
            return Err(Error::invalid("the program has no `read`, so it has no input to make up"));
        }
        let _all_attempts = Meter::start();
        let constants = self.typed.first_values()?;
        let mut generator = Generator {
            rules: self,
            random: Rng::with_seed(seed),
            scale,
            reach: 1 + seed.wrapping_sub(1) % SMALL_REACH,
            constants: constants.iter().filter_map(Value::as_whole).unique().collect(),
            is_in_loop: HashMap::default(),
            halvings: 0,
        };
        generator.cases().map(Sample::of)
    }
}

impl Generator<'_> {
    fn cases(&mut self) -> Result<Vec<Written>> {
        let (mut cases, mut count, mut numbers) = (Vec::new(), None, 0);
        while cases.len() < count.unwrap_or(1) as usize {
            // Beside the first case at the edges, most are small, to keep the whole quick to solve.
            let is_small = self.scale == Scale::Edge
                && count.is_some_and(|count| self.random.i64(0..count) > 0);
            let scale = if is_small { Scale::Small } else { self.scale };
            let case = self.case(count, scale)?;
            numbers += 1 + case.decisions.iter().map(|own| own.offsets.len()).sum::<usize>();
            count = case.frame.count;
            if numbers <= MOST_NUMBERS || cases.is_empty() {
                cases.push(case);
                continue;
            }
            // As many cases as there is room for, if so few are allowed, and otherwise smaller ones.
            if let Some(fewer) = self.rules.replay_all(&cases) {
                return Ok(fewer);
            }
            (cases, numbers, self.halvings) = (Vec::new(), 0, self.halvings + 1);
            if self.halvings >= u64::BITS {
                return Err(Error::invalid(
                    "no valid input: so many cases are too long to make up",
                ));
            }
        }
        Ok(cases)
    }

    /// The first case also decides the `count`.
    fn case(&mut self, count: Option<i64>, scale: Scale) -> Result<Written> {
        let (rules, mut attempts, mut wasted) = (self.rules, 0, 0usize);
        loop {
            let doublings = self.random.u64(..=u64::from(attempts / ATTEMPTS_PER_DOUBLING).min(62));
            let mut attempt = Attempt {
                scale,
                leeway: u64::from(attempts.min(2)) << doublings,
                most_halvings: attempts.saturating_sub(PATIENT_ATTEMPTS) / ATTEMPTS_PER_DOUBLING
                    + (wasted / PATIENT_NUMBERS) as u32,
                styles: HashMap::default(),
                recent: Vec::new(),
            };
            let mut decide = |question: &Question| self.decide(question, &mut attempt);
            let mut writer = Writer::new(rules, &mut decide, count, MOST_RETRIES);
            let outcome = writer.write();
            let Writer { written, rejection, numbers, .. } = writer;
            if let (Err(error), None) = (&outcome, rejection) {
                return Err(error.clone());
            }
            let Err(error) = outcome.and_then(|()| check(rules, &written)) else {
                return Ok(written);
            };
            match rejection {
                Some(Rejection::TooLarge) => self.halvings += 1,
                _ => wasted += numbers,
            }
            attempts += 1;
            let error = Meter::start().charge(FAILED_ATTEMPT).err().unwrap_or(error);
            if error.shortfall().is_some()
                || attempts == MOST_ATTEMPTS
                || self.halvings >= u64::BITS
            {
                return Err(error.within(format_args!("no valid input in {attempts} attempts")));
            }
        }
    }

    fn decide(
        &mut self,
        &Question { origin, topic, retries }: &Question,
        attempt: &mut Attempt,
    ) -> Vec<u64> {
        let seed = *attempt.styles.entry(origin).or_insert_with(|| self.random.u64(..));
        // Under some styles a `require` never holds.
        let style = &mut Rng::with_seed(seed.wrapping_add(u64::from(retries / 2)));
        match topic {
            Topic::CaseCount(steps) => vec![self.more_cases(steps.greatest, attempt)],
            Topic::Number(steps) => vec![self.number(origin.place, steps, attempt, style)],
            Topic::Numbers(length, steps) => self.list(length, steps, attempt, style),
            Topic::Letters(length, letters) => {
                shapes::word(length, letters, style, &mut self.random)
            }
            Topic::Permutation(length) => shapes::permutation(length, style, &mut self.random),
            Topic::Edges(graph, weights) => {
                let edges = shapes::edges(graph, style, &mut self.random);
                let column = |&steps: &Steps| self.list(edges.len(), steps, attempt, style);
                let columns = weights.iter().map(column).collect_vec();
                let row = |number: usize| {
                    let ends = edges[number].map(|end| end as u64);
                    ends.into_iter().chain(columns.iter().map(move |column| column[number]))
                };
                (0..edges.len()).flat_map(row).collect()
            }
        }
    }

    /// How many cases there are beyond the fewest.
    fn more_cases(&mut self, greatest: u64, attempt: &Attempt) -> u64 {
        let most = greatest.min(MANY_CASES);
        let spread = match attempt.scale {
            Scale::Max => Spread::Top(attempt.leeway),
            Scale::Edge if self.random.u64(..16) == 0 => Spread::Bottom(FEW_CASES * SMALL_REACH),
            _ => Spread::Bottom(FEW_CASES.min(self.reach) + attempt.leeway),
        };
        spread.offset(most, &mut self.random)
    }

    fn number(
        &mut self,
        place: usize,
        mut steps: Steps,
        attempt: &mut Attempt,
        style: &mut Rng,
    ) -> u64 {
        let code = &self.rules.typed.code;
        let is_in_loop =
            *self.is_in_loop.entry(place).or_insert_with(|| code.after([place])[place]);
        let bits = steps.greatest.max(1).ilog2();
        steps.greatest >>= self.halvings;
        steps.greatest >>= style.u64(..=u64::from(attempt.most_halvings.min(bits)));
        let (spread, greatest) = self.spread(steps, !is_in_loop, attempt, style);
        let offset = spread.offset(greatest, &mut self.random);
        if attempt.recent.len() == RECENT_NUMBERS {
            attempt.recent.remove(0);
        }
        attempt.recent.push((steps.least + i128::from(offset), steps.decimals));
        offset
    }

    fn list(
        &mut self,
        length: usize,
        steps: Steps,
        attempt: &Attempt,
        style: &mut Rng,
    ) -> Vec<u64> {
        let (spread, greatest) = self.spread(steps, false, attempt, style);
        let mut offsets =
            (0..length).map(|_| spread.offset(greatest, &mut self.random)).collect_vec();
        if attempt.scale == Scale::Edge && length > 1 {
            // One item stands out from the others, or is the twin of another.
            let [at, other] = [(); 2].map(|()| below(length, &mut self.random));
            match style.u64(..8) {
                0..=2 => {
                    let (own, greatest) = self.spread(steps, true, attempt, style);
                    offsets[at] = own.offset(greatest, &mut self.random);
                }
                3 => offsets[at] = offsets[other],
                _ => {}
            }
        }
        match style.u64(..8) {
            0 => offsets.sort_unstable(),
            1 => offsets.sort_unstable_by(|a, b| b.cmp(a)),
            _ => {}
        }
        offsets
    }

    /// With the greatest offset that it is to have.
    fn spread(
        &self,
        mut steps: Steps,
        is_alone: bool,
        attempt: &Attempt,
        style: &mut Rng,
    ) -> (Spread, u64) {
        let landmarks = &Landmarks { recent: &attempt.recent, written: &self.constants };
        let spread = match (attempt.scale, is_alone) {
            (Scale::Small, _) => {
                steps.greatest = steps.greatest.min(self.reach + attempt.leeway);
                Spread::small(steps, landmarks, style)
            }
            (Scale::Edge, true) => Spread::of_one(steps, landmarks, style),
            (Scale::Edge, false) => Spread::of_many(steps, landmarks, style),
            (Scale::Max, true) => Spread::Top(attempt.leeway),
            (Scale::Max, false) => Spread::EVEN,
        };
        (spread, steps.greatest)
    }
}

/// Reads the case back, as a line that was drawn again may have had other bounds the first time.
fn check(rules: &Rules, Written { text, frame, .. }: &Written) -> Result<()> {
    let mut cases =
        frame.count.filter(|_| frame.is_counted).map_or_else(Cases::default, Cases::with_count);
    let mut input = Reader::new(text.as_bytes());
    if cases.next(rules, &mut input)?.is_none() || !input.at_end()? {
        return Err(Error::invalid("a case reads nothing, or not all that was made up for it"));
    }
    Ok(())
}
