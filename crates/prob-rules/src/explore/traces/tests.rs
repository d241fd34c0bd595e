//! Holds replays to the machine: the same moves to the same states, or the same error.

use crate::explore::{Explorer, Step};
use crate::reduce::{Modes, Reduced};
use crate::{Game, Rules};
use fastrand::Rng;
use itertools::Itertools;
use prob_core::judge::Reader;

/// So many states of a game are compared.
const STATES: usize = 150;

/// A line for each state, or for an error; and the credit that the traces earned.
fn explored(game: &Game, with_traces: bool) -> (Vec<String>, isize) {
    let mut explorer =
        Explorer::new(game, Reduced::of(game, &Modes::new()).unwrap(), true).unwrap();
    // Every state is tried, though stretches are summed only as usual.
    let credit = isize::MAX / 2;
    explorer.traces = explorer.traces.take().filter(|_| with_traces);
    explorer.traces.iter_mut().for_each(|traces| traces.credit = credit);
    let (mut lines, mut labels) = (Vec::new(), Vec::new());
    while lines.len() < explorer.states.count().min(STATES) {
        let expansion = match explorer.expand(lines.len()) {
            Ok(expansion) => expansion,
            Err(error) => return (vec![error.to_string()], 0),
        };
        let text = |step: &Step| format!("{} {}", step.target, step.chance.to_f64());
        let options =
            expansion.options().map(|steps| steps.iter().map(text).join(", ")).join(" | ");
        labels.push(expansion.options().flatten().map(|step| step.label).collect_vec());
        lines.push(format!("{:?} {options}", expansion.aim));
    }
    for (line, labels) in lines.iter_mut().zip(labels) {
        *line +=
            &format!("{:?}", labels.iter().map(|&own| explorer.rewards.entries(own)).collect_vec());
    }
    (lines, explorer.traces.map_or(0, |traces| traces.credit - credit))
}

/// Gives the credit that the traces earned.
#[track_caller]
fn assert_same_moves(text: &str) -> isize {
    let rules = Rules::parse(text).unwrap_or_else(|error| panic!("{error}\n{text}"));
    let Ok(game) = rules.start(&mut Reader::new(&b""[..])) else { return 0 };
    let ((plain, _), (traced, credit)) = (explored(&game, false), explored(&game, true));
    for (state, (plain, traced)) in plain.iter().zip(&traced).enumerate() {
        assert_eq!(plain, traced, "state {state} of\n{text}");
    }
    assert_eq!(plain.len(), traced.len(), "{text}");
    credit
}

/// `N` is a number, `T` a truth, `I` an index, `L` a list and `S` a statement. The first few of each
/// hold no other.
#[rustfmt::skip]
fn forms(kind: char) -> (usize, &'static [&'static str]) {
    match kind {
        'N' => (7, &[
            "a", "b", "r", "1", "3", "xs[1]", "big", "($N + $N)", "($N - $N)", "($N * $N % 7)", "($N // 2)",
            "($N + $T)", "xs[$I]", "table[$I]", "grid[$I][$I]", "mixed[$I]", "sum($L)", "min($L)",
            "max($N, $N)", "abs($N)", "(-$N)", "count($L, $N)", "len($L)", "sorted($L)[$I]",
            "($N if $T else $N)", "floor($N / 3)", "($N & 5)", "sum(flags)", "gcd($N, 6)", "(big * $N)",
        ]),
        'T' => (3, &[
            "t", "flags[0]", "(a < b)", "($N <= $N)", "($N == $N)", "($N > 1.5)", "(not $T)", "($T and $T)",
            "($T or $T)", "xor($T, $T)", "($N in $L)", "($N in 0 to 2)", "($L == $L)", "($L < $L)",
            "any(flags)", "all(flags)", "(false in flags)", "flags[$I]", "walls[$I]", "(name == \"x\")",
        ]),
        'I' => (3, &["0", "2", "r % 3", "$N % 3", "$T"]),
        'L' => (2, &[
            "xs", "table", "[$N, $N, $N]", "reversed($L)", "sorted($L)", "[x + $N for x in $L]",
            "(xs[0 to 1] + [$N])", "grid[$I]",
        ]),
        'R' => (5, &[
            "d3", "2d2", "pick(xs)", "flip(1/3)", "pick(0 to 2, weights)", "pick($L)", "pick(0 to $I)",
            "pick($L, [$I, $I, 1])", "flip(($I) / 3)", "choose_max([0, $N]) * d2", "choose_min(0 to 1)",
        ]),
        _ => (0, &[
            "a = $N", "b += $N", "a -= 1", "t = $T", "xs[$I] = $N", "xs[$I] += r", "flags[$I] = $T",
            "xs = $L", "grid[$I][$I] = $N", "weights[$I] += 1", "total += $N", "tally[$I] += 1", "big += $N",
            "big *= 2", "if $T { $S } else { $S }", "if $T { $S }", "if $T { stop }", "r = 0 + $R",
            "for x in $L { b += x }", "name = \"y\" if $T else \"x\"", "a = xs[$N]", "b = 6 // $N",
            "while a > 2 { a = a // 2 }", "if $T and $T { while a > 0 { b = 1 } }", "a += 229",
            "if choose_max([false, true]) { $S }",
        ]),
    }
}

fn filled(form: &str, depth: usize, random: &mut Rng) -> String {
    let mut parts = form.split('$');
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let (plain, all) = forms(part.chars().next().unwrap());
        let count = if depth == 0 && plain > 0 { plain } else { all.len() };
        text += &filled(all[random.usize(..count)], depth.saturating_sub(1), random);
        text += &part[1..];
    }
    text
}

#[test]
fn random_games_have_the_same_moves_with_traces() {
    const GAME: &str =
        "a = 0; b = 1; t = false; name = \"x\"; big = START; total = 0; tally = [0, 0, 0]
        xs = [0, 1, 2]; flags = [true, false, false]; weights = [1, 0, 2]; grid = [[0, 1, 2]] * 3
        table = [2, 0, 1]; walls = [false, true, true]; mixed = [1, true, 2]
        repeat 6 { r = 0 + $R; a += r; $S; $S; $S }
        report mean(total); report $T; report $N; report tally";
    let rounds = std::env::var("PROB_FUZZ_RUNS").map_or(150, |runs| runs.parse().unwrap());
    for seed in 0..rounds {
        let random = &mut Rng::with_seed(seed);
        let start = ["2", "2", "-17", "2 ** 62 - 2"][random.usize(..4)];
        assert_same_moves(&filled(&GAME.replace("START", start), 2, random));
    }
}

#[test]
fn the_usual_games_are_mostly_replayed() {
    for text in [
        "plates = [0, 0, 0, 30]; picks = 0
         while plates[0] < 30 {
             picks += 1; left = pick(0 to 3, plates)
             if left > 0 { plates[left] -= 1; plates[left - 1] += 1 }
         }
         report mean(picks)",
        "x = 228; y = -14; steps = 0
         while x < 300 and y < 300 { steps += 1; if d2 == 1 { x += 1 } else { y -= 1 }; observe x != 232 }
         report mean(steps)",
        "score = 0; points = 0
         while score < 500 {
             points += d6
             if choose_max([false, true]) { score += points; points = 0 }
         }
         report score == 500",
    ] {
        assert!(assert_same_moves(text) > 0, "{text}");
    }
}
