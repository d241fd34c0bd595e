//! Each trap of the editorials as a small wrong solver. It must pass the sample, as a tempting
//! solution does, and some stored case must reject it.

use super::check::check;
use crate::support::{cases_of, problem};
use itertools::Itertools;
use prob::stored_cases;
use prob_core::{Automaton, Matrix};
use std::f64::consts::TAU;

/// `solve` gets the numbers of one case, and returns its output without `Case #k:`.
#[track_caller]
fn assert_caught(name: &str, solve: impl Fn(&[f64]) -> String) {
    let is_accepted = |stored: &prob::StoredCase| {
        let answer = |(case, number): (&String, usize)| {
            let label = if stored.answer.starts_with("Case") {
                format!("Case #{number}: ")
            } else {
                String::new()
            };
            label + &solve(&case.split_whitespace().map(|word| word.parse().unwrap()).collect_vec())
        };
        let output = cases_of(problem(name), stored.input).iter().zip(1..).map(answer).join("\n");
        let code = check(name, stored.input, output).code;
        assert!(matches!(code, Some(0 | 1)));
        code == Some(0)
    };
    let stored = stored_cases(problem(name));
    assert!(is_accepted(&stored[0]), "it fails the sample");
    assert!(!stored[1..].iter().all(is_accepted), "no case rejects it");
}

fn dice_table(dice: f64, chances: impl IntoIterator<Item = f64>) -> String {
    let lines =
        chances.into_iter().zip(dice as i64..).map(|(chance, sum)| format!("{sum}: {chance:e}"));
    lines.filter(|_| dice >= 1.0).join("\n")
}

fn rolled<T: Copy + Default>(dice: f64, start: T, add: impl Fn(T, T) -> T) -> Vec<T> {
    (0..dice as i64).fold(vec![start], |table, _| {
        let entry = |sum: usize| {
            table[sum.saturating_sub(5)..table.len().min(sum + 1)]
                .iter()
                .fold(T::default(), |a, &b| add(a, b))
        };
        (0..table.len() + 5).map(entry).collect()
    })
}

#[test]
fn dice_counted_in_32_bits() {
    assert_caught("dice-sums", |n| {
        let throws = f64::from(6i32.wrapping_pow(n[0] as u32));
        dice_table(
            n[0],
            rolled(n[0], 1, i32::wrapping_add).into_iter().map(|count| f64::from(count) / throws),
        )
    });
}

#[test]
fn dice_tails_that_underflow() {
    assert_caught("dice-sums", |n| {
        dice_table(n[0], rolled(n[0], 1.0, |sum, chance| sum + chance / 6.0))
    });
}

#[test]
fn dice_by_a_float_fourier_transform() {
    assert_caught("dice-sums", |n| {
        let size = 5.0 * n[0] + 1.0;
        let wave = |frequency: usize, sum: usize| {
            let angle = TAU * frequency as f64 / size;
            let one_die =
                (0..6).map(|face| (angle * (f64::from(face) - 2.5)).cos() / 6.0).sum::<f64>();
            one_die.powi(n[0] as i32) * (angle * (sum as f64 - 2.5 * n[0])).cos() / size
        };
        dice_table(
            n[0],
            (0..size as usize)
                .map(|sum| (0..size as usize).map(|frequency| wave(frequency, sum)).sum()),
        )
    });
}

#[test]
fn a_search_that_never_reads_its_hits() {
    fn dies_before_the_rest(healths: &[f64]) -> f64 {
        let living = healths.iter().positions(|&health| health > 0.0).collect_vec();
        if healths[0] == 0.0 || living.len() == 1 {
            return f64::from(u8::from(healths[0] == 0.0));
        }
        let hit = |&minion: &usize| {
            dies_before_the_rest(&prob::replaced(healths, minion, healths[minion] - 1.0))
        };
        living.iter().map(hit).sum::<f64>() / living.len() as f64
    }
    // Only the shortest searches are run; the rest are answered rightly, so that they cannot be the catch.
    assert_caught("volcano-minion", |case| match case[2..].iter().sum::<f64>() {
        total if total <= 9.0 || case[2..] == [12.0, 2.0, 2.0] => {
            dies_before_the_rest(&case[2..]).to_string()
        }
        _ => crate::support::run("volcano-minion", &[], case.iter().join(" ")).success(),
    });
}

/// The area of the rectangle with y − x ≤ z, in floats.
fn area_under(case: &[f64], z: f64) -> f64 {
    let corner = |x: f64, y: f64| (z + x - y).max(0.0).powi(2) / 2.0;
    corner(case[1], case[2]) - corner(case[0], case[2]) - corner(case[1], case[3])
        + corner(case[0], case[3])
}

/// Windows of length zero are a trap of their own, so they are answered rightly.
fn meeting(case: &[f64], area: impl Fn(f64) -> f64) -> String {
    match (case[1] - case[0]) * (case[3] - case[2]) {
        all if all > 0.0 => (area(all) / all).to_string(),
        _ => crate::support::run("meeting-geometry", &[], format!("1 {}", case.iter().join(" ")))
            .success()
            .replace("Case #1:", ""),
    }
}

#[test]
fn lines_told_apart_by_the_sign_of_the_wait() {
    assert_caught("meeting-geometry", |case| {
        let outside = |all: f64, z: f64| {
            if z > 0.0 {
                all - area_under(case, z)
            } else {
                area_under(case, z)
            }
        };
        meeting(case, |all| all - outside(all, case[4]) - outside(all, -case[4]))
    });
}

#[test]
fn a_wait_cut_to_a_whole_number() {
    assert_caught("meeting-geometry", |case| {
        meeting(case, |_| area_under(case, case[4].trunc()) - area_under(case, -case[4].trunc()))
    });
}

#[test]
fn an_area_in_floats_far_from_zero() {
    assert_caught("meeting-geometry", |case| {
        // The integral of y − x is taken as a difference of squares of the coordinates themselves.
        let ramp_integral = |y: f64| {
            (case[1].max(y).powi(2) - case[0].max(y).powi(2)) / 2.0
                - y * (case[1].max(y) - case[0].max(y))
        };
        let under = |z: f64| ramp_integral(case[2] - z) - ramp_integral(case[3] - z);
        meeting(case, |_| under(case[4]) - under(-case[4]))
    });
}

#[test]
fn balls_in_64_bits() {
    assert_caught("ball-gambling", |case| {
        let first = |[a, b, c]: [i64; 3]| {
            let top = b.wrapping_mul(c).wrapping_mul(2 * a + b + c);
            let bottom = (a + b + c).wrapping_mul(a + b).wrapping_mul(a + c);
            let common = num_integer::gcd(top, bottom);
            format!("{}/{}", top / common, bottom / common)
        };
        [[0, 1, 2], [1, 0, 2], [2, 0, 1]]
            .map(|order| first(order.map(|colour| case[colour] as i64)))
            .join(" ")
    });
}

fn streak_by_squaring(case: &[f64], breaks: f64) -> String {
    let run = case[2] as usize;
    let step = Matrix::from_fn(run, run, |from, to| {
        if to == 0 {
            breaks
        } else {
            case[1] * f64::from(u8::from(to == from + 1))
        }
    });
    let after = step.power(case[3] as u64).unwrap();
    (1.0 - (0..run).map(|length| after[(0, length)]).sum::<f64>()).to_string()
}

#[test]
fn a_matrix_squared_in_floats() {
    assert_caught("ssr-streaks", |case| streak_by_squaring(case, 1.0 - case[1]));
}

#[test]
fn a_run_broken_only_by_an_r() {
    assert_caught("ssr-streaks", |case| streak_by_squaring(case, case[0]));
}

#[test]
fn unlikely_states_dropped() {
    assert_caught("bonus-cards", |case| {
        let chance = |own: f64| {
            let (mut layer, mut wins) = (vec![1.0], 0.0);
            for round in 0..case[0].min(case[1] + case[2] + 1.0) as usize {
                let mut next = vec![0.0; round + 2];
                for (doubles, reached) in
                    layer.iter().enumerate().filter(|(_, reached)| **reached >= 1e-8)
                {
                    let slots =
                        [case[2] - (round - doubles) as f64, 2.0 * (case[1] - doubles as f64)];
                    let share = reached / (own + slots[0] + slots[1]);
                    wins += share * own;
                    (0..2).for_each(|group| next[doubles + group] += share * slots[group]);
                }
                layer = next;
            }
            wins
        };
        format!("{} {}", chance(2.0), chance(1.0))
    });
}

#[test]
fn a_fixed_hundred_rounds() {
    assert_caught("lucky-coins", |case| {
        let kinds = case[1..].chunks(2).collect_vec();
        let gone =
            |kind: usize, round: i32| (1.0 - kinds[kind][1].powi(round)).powf(kinds[kind][0]);
        let others = |own: usize, round| {
            (0..kinds.len()).filter(|&k| k != own).map(|k| gone(k, round)).product::<f64>()
        };
        let lucky = |own| {
            (0..100)
                .map(|round| (gone(own, round + 1) - gone(own, round)) * others(own, round))
                .sum::<f64>()
        };
        (0..kinds.len()).map(lucky).join(" ")
    });
}

#[test]
fn an_epsilon_in_the_elimination() {
    assert_caught("dice-guessing", |case| {
        let rows = case[2..]
            .chunks(case[1] as usize)
            .map(|row| row.iter().map(|&face| face as u8 - 1).collect_vec())
            .collect_vec();
        let automaton = Automaton::new(6, &rows).unwrap();
        let size = automaton.state_count();
        let mut system = vec![vec![0.0; size + 1]; size];
        (0..size).for_each(|state| system[state][state] = 1.0);
        system[0][size] = 1.0;
        for from in (0..size).filter(|&state| automaton.matches(state).next().is_none()) {
            (0..6).for_each(|face| system[automaton.step(from, face)][from] -= 1.0 / 6.0);
        }
        for column in 0..size {
            let pivot: Vec<f64> = system[column].clone();
            for row in (0..size).filter(|&row| row != column && pivot[column].abs() > 1e-14) {
                let factor = system[row][column] / pivot[column];
                if system[row][column].abs() > 1e-14 {
                    system[row]
                        .iter_mut()
                        .zip(&pivot)
                        .for_each(|(entry, above)| *entry -= factor * above);
                }
            }
        }
        let ends =
            rows.iter().map(|row| row.iter().fold(0, |state, &face| automaton.step(state, face)));
        ends.map(|end| system[end][size] / system[end][end]).join(" ")
    });
}
