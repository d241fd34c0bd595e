//! Each binary against a literal reading of its game: a brute force, or a seeded simulation.

use crate::support::{answers, problem, run};
use fastrand::Rng;
use itertools::Itertools;
use prob_core::exact::{to_f64, BigRational};
use prob_core::Number;

fn ratio(numerator: usize, denominator: usize) -> BigRational {
    BigRational::ratio(numerator as i128, denominator as i128).unwrap()
}

fn mean(values: impl Iterator<Item = BigRational>) -> BigRational {
    let values = values.collect_vec();
    values.iter().sum::<BigRational>() * ratio(1, values.len())
}

/// The binary's answers to `count` random cases under `flags`, beside the values that came with them.
fn answered<T: Clone>(
    name: &str,
    count: usize,
    flags: &[&str],
    case: &impl Fn(&mut Rng) -> (String, Vec<T>),
) -> Vec<(String, T)> {
    let mut rng = Rng::with_seed(60);
    let (cases, expected): (Vec<String>, Vec<Vec<T>>) = (0..count).map(|_| case(&mut rng)).unzip();
    let output = run(name, flags, problem(name).join(&cases)).success();
    answers(&output).into_iter().map(str::to_owned).zip_eq(expected.concat()).collect()
}

fn assert_exact(name: &str, count: usize, case: impl Fn(&mut Rng) -> (String, Vec<BigRational>)) {
    for (found, expected) in answered(name, count, &["--exact"], &case) {
        assert_eq!(found, expected.to_string());
    }
    for (found, expected) in answered(name, count, &["--digits", "10"], &case) {
        assert!(
            (found.parse::<f64>().unwrap() - to_f64(&expected)).abs() < 5.001e-11,
            "{found} is not {expected}"
        );
    }
}

fn assert_close(
    name: &str,
    count: usize,
    tolerance: f64,
    case: impl Fn(&mut Rng) -> (String, Vec<f64>),
) {
    for (found, expected) in answered(name, count, &["--digits", "10"], &case) {
        assert!(
            (found.parse::<f64>().unwrap() - expected).abs() < tolerance,
            "{found} is not {expected}"
        );
    }
}

const TRIALS: usize = 100_000;
/// Five standard deviations of the share of `TRIALS` that succeed, at the most.
const SAMPLING_ERROR: f64 = 0.008;

#[test]
fn dice_sums() {
    fn ways(dice: usize, sum: usize) -> usize {
        match dice {
            0 => usize::from(sum == 0),
            _ => (1..=sum.min(6)).map(|face| ways(dice - 1, sum - face)).sum(),
        }
    }
    assert_exact("dice-sums", 12, |rng| {
        let dice = rng.usize(1..=6);
        (
            format!("{dice}\n"),
            (dice..=6 * dice).map(|sum| ratio(ways(dice, sum), 6usize.pow(dice as u32))).collect(),
        )
    });
}

#[test]
fn dice_sums_have_the_known_moments_and_peaks() {
    for (dice, peak) in [(4, Some(146)), (11, Some(25_090_131)), (57, None)] {
        let output = run("dice-sums", &["--exact"], dice.to_string()).success();
        let chances: Vec<BigRational> =
            answers(&output).iter().map(|text| text.parse().unwrap()).collect();
        let moment = |power: u32| -> BigRational {
            chances.iter().zip(dice..).map(|(p, sum)| p * ratio(usize::pow(sum, power), 1)).sum()
        };
        assert_eq!([moment(0), moment(1)], [ratio(1, 1), ratio(7 * dice, 2)]);
        assert_eq!(moment(2) - moment(1) * moment(1), ratio(35 * dice, 12));
        assert!(chances.iter().eq(chances.iter().rev()));
        if let Some(peak) = peak {
            assert_eq!(chances.iter().max(), Some(&ratio(peak, 6usize.pow(dice as u32))));
        }
    }
}

#[test]
fn volcano_minion() {
    fn first_dies(healths: &[usize], hits: usize) -> BigRational {
        if healths[0] == 0 || hits == 0 {
            return ratio((healths[0] == 0).into(), 1);
        }
        mean(healths.iter().positions(|&health| health > 0).map(|minion| {
            let mut after = healths.to_vec();
            after[minion] -= 1;
            first_dies(&after, hits - 1)
        }))
    }
    assert_exact("volcano-minion", 60, |rng| {
        let (hits, healths) =
            (rng.usize(..8), (0..rng.usize(1..=4)).map(|_| rng.usize(1..=4)).collect_vec());
        (
            format!("{} {hits} {}\n", healths.len(), healths.iter().join(" ")),
            vec![first_dies(&healths, hits)],
        )
    });
}

#[test]
fn meeting_geometry() {
    assert_close("meeting-geometry", 60, SAMPLING_ERROR, |rng| {
        let mut quarters = |most: u8| f64::from(rng.u8(..=most)) / 4.0;
        let [t1, s1, first, second, wait] =
            [quarters(8) - 1.0, quarters(8) - 1.0, quarters(5), quarters(5), quarters(6)];
        let met = (0..TRIALS)
            .filter(|_| (t1 + first * rng.f64() - s1 - second * rng.f64()).abs() <= wait);
        (
            format!("{t1} {} {s1} {} {wait}\n", t1 + first, s1 + second),
            vec![met.count() as f64 / TRIALS as f64],
        )
    });
}

#[test]
fn ball_gambling() {
    fn runs_out_first(bag: [usize; 3], asked: usize) -> BigRational {
        if bag.contains(&0) {
            return ratio((bag[asked] == 0).into(), 1);
        }
        let draw = |colour: usize| {
            let mut after = bag;
            after[colour] -= 1;
            ratio(bag[colour], bag.iter().sum()) * runs_out_first(after, asked)
        };
        (0..3).map(draw).sum()
    }
    assert_exact("ball-gambling", 25, |rng| {
        let bag = [(); 3].map(|()| rng.usize(1..=4));
        (bag.iter().join(" ") + "\n", (0..3).map(|colour| runs_out_first(bag, colour)).collect())
    });
}

#[test]
fn ssr_streaks() {
    assert_exact("ssr-streaks", 60, |rng| {
        let (percent, run, draws) = (rng.usize(..=20) * 5, rng.usize(1..=5), rng.usize(..=9));
        let has_run =
            |cards: &u32| (0..draws).any(|start| (cards >> start).trailing_ones() as usize >= run);
        let weight = |cards: u32| {
            let rare = cards.count_ones();
            ratio(
                percent.pow(rare) * (100 - percent).pow(draws as u32 - rare),
                100usize.pow(draws as u32),
            )
        };
        (
            format!("0 {percent}% {run} {draws}\n"),
            vec![(0..1 << draws).filter(has_run).map(weight).sum()],
        )
    });
}

#[test]
fn bonus_cards() {
    /// Each slot holds its owner, and the newcomer is 0.
    fn wins(slots: &[usize], tickets: usize) -> BigRational {
        if tickets == 0 {
            return ratio(0, 1);
        }
        mean(slots.iter().map(|&winner| match winner {
            0 => ratio(1, 1),
            _ => wins(
                &slots.iter().copied().filter(|&owner| owner != winner).collect_vec(),
                tickets - 1,
            ),
        }))
    }
    assert_exact("bonus-cards", 40, |rng| {
        let (tickets, a, b) = (rng.usize(1..=4), rng.usize(..=3), rng.usize(..=3));
        let slots =
            |own: usize| std::iter::repeat(0).take(own).chain(1..=a).chain(1..=a + b).collect_vec();
        (format!("{tickets} {a} {b}\n"), vec![wins(&slots(2), tickets), wins(&slots(1), tickets)])
    });
}

#[test]
fn lucky_coins() {
    assert_close("lucky-coins", 20, SAMPLING_ERROR, |rng| {
        let kinds = (0..rng.usize(1..=4)).map(|_| (rng.usize(1..=6), rng.u8(..=85))).collect_vec();
        let mut lucky = vec![0.0; kinds.len()];
        for _ in 0..TRIALS {
            let mut left = kinds.clone();
            while left.iter().filter(|kind| kind.0 > 0).count() > 1 {
                for (count, percent) in &mut left {
                    *count = (0..*count).filter(|_| rng.u8(..100) < *percent).count();
                }
            }
            left.iter()
                .positions(|kind| kind.0 > 0)
                .for_each(|kind| lucky[kind] += 1.0 / TRIALS as f64);
        }
        (
            format!(
                "{} {}\n",
                kinds.len(),
                kinds.iter().map(|(count, p)| format!("{count} {p}%")).join(" ")
            ),
            lucky,
        )
    });
}

#[test]
fn dice_guessing() {
    assert_close("dice-guessing", 25, 1e-10, |rng| {
        let length = rng.usize(1..=3);
        let windows = 6usize.pow(length as u32);
        let rows = (0..5)
            .map(|_| (0..length).map(|_| rng.usize(1..=3)).collect_vec())
            .unique()
            .collect_vec();
        // The chance of each last L rolls, in base 6, with the game still on.
        let (mut going, mut wins) = (vec![1.0 / windows as f64; windows], vec![0.0; rows.len()]);
        while going.iter().sum::<f64>() > 1e-13 {
            for (win, row) in wins.iter_mut().zip(&rows) {
                *win += std::mem::take(
                    &mut going[row.iter().fold(0, |code, face| code * 6 + face - 1)],
                );
            }
            let from = |window: usize| {
                (0..6).map(|oldest| going[(oldest * windows + window) / 6]).sum::<f64>()
            };
            going = (0..windows).map(|window| from(window) / 6.0).collect();
        }
        (format!("{} {length} {}\n", rows.len(), rows.concat().iter().join(" ")), wins)
    });
}

#[test]
fn greater_number() {
    fn value(rows: &[Vec<Option<usize>>; 2], base: usize, turns: &[usize]) -> BigRational {
        let Some((&player, later)) = turns.split_first() else {
            return ratio((rows[0] > rows[1]).into(), 1);
        };
        mean((0..base).map(|digit| {
            let choices = rows[player].iter().positions(Option::is_none).map(|cell| {
                let mut after = rows.clone();
                after[player][cell] = Some(digit);
                value(&after, base, later)
            });
            if player == 0 { choices.max() } else { choices.min() }.unwrap()
        }))
    }
    assert_exact("greater-number", 14, |rng| {
        let cells = rng.usize(1..=3);
        let base = rng.usize(1..=[12, 5, 3][cells - 1]);
        let orders = [[0, 1].repeat(cells), [vec![0; cells], vec![1; cells]].concat()];
        let empty = [vec![None; cells], vec![None; cells]];
        (
            format!("{cells} {base}\n"),
            orders.iter().map(|turns| value(&empty, base, turns)).collect(),
        )
    });
}

#[test]
fn knight_duels() {
    /// Each knight is a name, a place in half units, and a velocity. They meet at whole ticks only.
    fn survives(mut knights: Vec<(usize, i32, i32)>, last: usize) -> BigRational {
        while knights.len() > 1 {
            if let Some(duel) = knights.windows(2).position(|pair| pair[0].1 == pair[1].1) {
                return mean([duel, duel + 1].into_iter().map(|loser| {
                    let mut after = knights.clone();
                    after.remove(loser);
                    survives(after, last)
                }));
            }
            for (_, place, velocity) in &mut knights {
                *place += *velocity;
                if *place == 0 || *place == 2 * (last as i32 + 1) {
                    *velocity = -*velocity;
                }
            }
        }
        ratio((knights[0].0 == last).into(), 1)
    }
    assert_exact("knight-duels", 60, |rng| {
        let directions = (0..rng.usize(1..=9)).map(|_| rng.i32(0..=1)).collect_vec();
        let knights = directions
            .iter()
            .zip(1..)
            .map(|(right, name)| (name, 2 * name as i32, 2 * right - 1))
            .collect();
        (
            format!("{} {}\n", directions.len(), directions.iter().join(" ")),
            vec![survives(knights, directions.len())],
        )
    });
}
