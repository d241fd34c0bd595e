//! Random expressions, each with its distribution found by following the rules to the letter.

use fastrand::Rng;
use itertools::Itertools;
use prob_core::{Mod, Number};
use std::collections::BTreeMap;

pub type Residue = Mod<998_244_353>;

/// Ways of rolling that are less likely than this are not followed.
const NEGLIGIBLE: f64 = 1e-32;

/// One chance, as a float and as a residue. The residue means nothing once a die explodes.
#[derive(Clone, Copy, Debug)]
pub struct Chance(pub f64, pub Residue);

impl Chance {
    fn ratio(top: i64, bottom: i64) -> Chance {
        Chance(top as f64 / bottom as f64, Residue::ratio(top.into(), bottom.into()).unwrap())
    }

    fn times(self, other: Chance) -> Chance {
        Chance(self.0 * other.0, self.1 * other.1)
    }
}

pub type Outcomes<T> = BTreeMap<T, Chance>;

fn gather<T: Ord>(ways: impl IntoIterator<Item = (T, Chance)>) -> Outcomes<T> {
    let mut outcomes = Outcomes::new();
    for (outcome, chance) in ways.into_iter().filter(|(_, chance)| chance.0 > NEGLIGIBLE) {
        let sum = outcomes.entry(outcome).or_insert(Chance(0.0, Residue::zero()));
        *sum = Chance(sum.0 + chance.0, sum.1 + chance.1);
    }
    outcomes
}

fn certain<T: Ord>(outcome: T) -> Outcomes<T> {
    gather([(outcome, Chance::ratio(1, 1))])
}

fn then<A, B: Ord>(first: &Outcomes<A>, next: impl Fn(&A) -> Outcomes<B>) -> Outcomes<B> {
    gather(first.iter().flat_map(|(a, p)| next(a).into_iter().map(|(b, q)| (b, p.times(q)))))
}

fn pairs<A, B, C: Ord>(
    left: &Outcomes<A>,
    right: &Outcomes<B>,
    join: impl Fn(&A, &B) -> C,
) -> Outcomes<C> {
    let ways = left.iter().cartesian_product(right);
    let likely = ways.filter(|((_, p), (_, q))| p.0 * q.0 > NEGLIGIBLE);
    gather(likely.map(|((a, p), (b, q))| (join(a, b), p.times(*q))))
}

pub struct Sample {
    pub text: String,
    pub outcomes: Outcomes<i64>,
}

type Test = fn(&i64, &i64) -> bool;

const COMPARISONS: [(&str, Test); 5] =
    [("<", i64::lt), ("<=", i64::le), ("=", i64::eq), (">=", i64::ge), (">", i64::gt)];

/// A condition that some of `values` meet, with a chance of at most `most`.
fn condition(
    rng: &mut Rng,
    values: &Outcomes<i64>,
    most: f64,
) -> Option<(String, impl Fn(i64) -> bool)> {
    let (symbol, test) = COMPARISONS[rng.usize(..5)];
    let target = *values.keys().nth(rng.usize(..values.len().min(9)))?;
    let holds = move |value: i64| test(&value, &target);
    let chance: f64 = values.iter().filter(|(&value, _)| holds(value)).map(|(_, p)| p.0).sum();
    (chance > 0.0 && chance <= most).then(|| (format!("{symbol}{target}"), holds))
}

fn die(rng: &mut Rng) -> Sample {
    let listed: Vec<i64> = (0..rng.usize(2..=4)).map(|_| rng.i64(-3..=7)).collect();
    let fair = |faces: &[i64]| faces.iter().map(|&face| (face, 1)).collect_vec();
    let (text, faces) = match rng.u8(..6) {
        0 => ("dF".into(), fair(&[-1, 0, 1])),
        1 => (format!("d{{{}}}", listed.iter().join(",")), fair(&listed)),
        2 => {
            let faces = listed.iter().map(|&face| (face, rng.i64(1..9))).collect_vec();
            let all: i64 = faces.iter().map(|face| face.1).sum();
            let mut written = faces.iter().map(|(face, weight)| format!("{face}:{weight}/{all}"));
            (format!("d{{{}}}", written.join(", ")), faces)
        }
        _ => {
            let sides = rng.i64(1..=6);
            (format!("d{sides}"), fair(&(1..=sides).collect_vec()))
        }
    };
    let all = faces.iter().map(|face| face.1).sum();
    Sample { text, outcomes: gather(faces.iter().map(|&(face, w)| (face, Chance::ratio(w, all)))) }
}

fn rerolled(rng: &mut Rng, die: Sample) -> Sample {
    let Some((written, holds)) = condition(rng, &die.outcomes, 0.99).filter(|_| rng.bool()) else {
        return die;
    };
    if rng.bool() {
        let again = |&face: &i64| if holds(face) { die.outcomes.clone() } else { certain(face) };
        return Sample {
            text: format!("{}ro{written}", die.text),
            outcomes: then(&die.outcomes, again),
        };
    }
    let allowed = gather(die.outcomes.into_iter().filter(|&(face, _)| !holds(face)));
    let all = pairs(&allowed, &certain(()), |_, _| ())[&()];
    let scale = Chance(1.0 / all.0, all.1.inverse().unwrap());
    let outcomes = gather(allowed.into_iter().map(|(face, chance)| (face, chance.times(scale))));
    Sample { text: format!("{}r{written}", die.text), outcomes }
}

fn merged(pool: &[i64], more: &[i64]) -> Vec<i64> {
    pool.iter().merge(more).copied().collect()
}

/// The sorted faces that one die shows before it stops exploding.
fn exploded(die: &Outcomes<i64>, explodes: impl Fn(i64) -> bool) -> Outcomes<Vec<i64>> {
    let (mut rolling, mut stopped) = (certain(Vec::new()), Vec::new());
    while !rolling.is_empty() {
        let rolled = pairs(&rolling, die, |shown, &face| (merged(shown, &[face]), explodes(face)));
        let (again, done): (Vec<_>, _) = rolled.into_iter().partition(|((_, again), _)| *again);
        stopped.extend(done.into_iter().map(|((shown, _), chance)| (shown, chance)));
        rolling = gather(again.into_iter().map(|((shown, _), chance)| (shown, chance)));
    }
    gather(stopped)
}

pub fn roll(rng: &mut Rng) -> Sample {
    let plain = die(rng);
    let Sample { mut text, outcomes: mut values } = rerolled(rng, plain);
    let mut one_die = then(&values, |&face| certain(vec![face]));
    let mut most_dice = 6;
    if let Some((written, holds)) = condition(rng, &values, 0.34) {
        one_die = exploded(&values, holds);
        most_dice = if one_die.len() > 350 { 1 } else { 3 };
        text += "!";
        if rng.bool() {
            text += "!";
            values = then(&one_die, |shown| certain(shown.iter().sum()));
            one_die = then(&values, |&value| certain(vec![value]));
            most_dice = if values.len() > 90 { 2 } else { 3 };
        } else if one_die.len() > 350 && one_die.len() < 1500 {
            most_dice = 2;
        }
        text += &written;
    }
    let count = rng.i64(1..=most_dice);
    let (count_text, counts) = match rng.u8(..5) {
        0 => (
            format!("(d{}-1)", count + 1),
            gather((0..=count).map(|n| (n, Chance::ratio(1, count + 1)))),
        ),
        _ => (count.to_string(), certain(count)),
    };
    let pools = then(&counts, |&dice| {
        (0..dice).fold(certain(Vec::new()), |pools, _| pairs(&pools, &one_die, |a, b| merged(a, b)))
    });
    let choices = (0..rng.usize(..=2))
        .map(|_| (["kh", "kl", "dh", "dl"][rng.usize(..4)], rng.usize(1..=3)))
        .collect_vec();
    text.extend(choices.iter().map(|(name, dice)| format!("{name}{dice}")));
    let success = condition(rng, &values, 1.0).filter(|_| rng.u8(..3) == 0);
    text.extend(success.iter().map(|(written, _)| format!("cs{written}")));
    let outcomes = then(&pools, |pool| {
        let kept = pool.iter().enumerate().filter(|&(lower, _)| {
            let higher = pool.len() - 1 - lower;
            choices.iter().all(|&(name, dice)| match name {
                "kh" => higher < dice,
                "kl" => lower < dice,
                "dh" => higher >= dice,
                _ => lower >= dice,
            })
        });
        let score = |face: i64| success.as_ref().map_or(face, |(_, holds)| holds(face).into());
        certain(kept.map(|(_, &face)| score(face)).sum())
    });
    Sample { text: count_text + &text, outcomes }
}

pub fn total(rng: &mut Rng, depth: u32) -> Sample {
    if depth == 0 || rng.u8(..4) == 0 {
        let number = rng.i64(-4..=9);
        let constant = Sample { text: number.to_string(), outcomes: certain(number) };
        return if rng.u8(..4) == 0 { constant } else { roll(rng) };
    }
    let (left, right) = (total(rng, depth - 1), total(rng, depth - 1));
    let (a, b) = (&left.text, &right.text);
    let (text, join): (_, fn(&i64, &i64) -> i64) = match rng.u8(..7) {
        0 => (format!("min({a}, {b})"), |a, b| *a.min(b)),
        1 => (format!("MAX({a},{b})"), |a, b| *a.max(b)),
        2 if depth == 1 => (format!("({a} * {b})"), |a, b| a * b),
        3 if right.outcomes.keys().all(|&b| b > 0)
            || !b.contains('!') && !right.outcomes.contains_key(&0) =>
        {
            (format!("({a} / {b})"), |&a, &b| (a as f64 / b as f64).floor() as i64)
        }
        4 => (format!("({a} - {b})"), |a, b| a - b),
        5 => (format!("(-({a}) + {b})"), |a, b| b - a),
        _ => (format!("({a}+{b})"), |a, b| a + b),
    };
    Sample { text, outcomes: pairs(&left.outcomes, &right.outcomes, join) }
}

/// A comparison of `left` with a number or a roll; its outcomes are 0 and 1.
pub fn comparison(rng: &mut Rng, left: &Sample) -> Sample {
    let near = left.outcomes.keys().sorted_by_key(|total| total.abs()).take(25).collect_vec();
    let number = *near[rng.usize(..near.len())];
    let constant = Sample { text: number.to_string(), outcomes: certain(number) };
    let right = if rng.u8(..3) == 0 { roll(rng) } else { constant };
    let (symbol, test) = COMPARISONS[rng.usize(..5)];
    let outcomes = pairs(&left.outcomes, &right.outcomes, |a, b| test(a, b).into());
    Sample { text: format!("{} {symbol} {}", left.text, right.text), outcomes }
}
