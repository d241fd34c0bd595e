//! Wide picks, summed over in ranges.

use super::{assert_all_agree, assert_found, game, harmonic, solved, Grammar};
use crate::headline;
use prob_models::Wanted;
use prob_rules::Detail;

const GRAMMAR: &Grammar = &[
    ("program", &[
        "@start\nrepeat 2 {\nr = @pick\n@use\n@use\n}\n@reports",
        "@start\nr = @pick\n@use\nobserve x + r > 2\nr = @pick\n@use\n@reports",
        "@start\nrepeat 2 {\nr = @pick\n@use\nif choose_max([0, 1]) == 1 { total += x; stop }\n}\nreport mean(total)",
        "@start\nif choose_min([0, 1]) == 1 { r = @pick\n@use }\nr = @pick\n@use\nreport x > 3",
        "@start\nwhile x < 12 {\ntotal += 1\nr = @pick\n@use\nx = max(x, -3)\n}\n@reports",
        "@start\nwhile x != 0 {\nr = @pick\nx = (x + r) % @small\nif r == 4 { while x > 5 { } }\n}\nreport total == 0",
        "@start\nr = @pick\nreport r * r\nreport r * r > x",
    ]),
    ("start", &["x = @small; total = 0; late = 0; sides = 9", "x = d2; total = 0; late = 0; sides = 5"]),
    ("small", &["1", "2", "3", "4", "7", "8"]),
    ("pick", &[
        "d8", "d7", "pick(0 to 8)", "pick(-5 to 4)", "pick(x to 9)", "pick(1 to abs(x) + 2)", "roll(\"d(sides)\")",
        "pick(9223372036854775800 to 9223372036854775806) - 9223372036854775799",
    ]),
    ("use", &[
        "x += r", "x += r", "x -= r", "x = r", "x = 3 * r - x", "x = min(x + r, 9)", "x = max(x - r, 0, r - 4)",
        "x = (x + r) % @small", "x = (x - r) // @small", "x = abs(r - @small)", "x = -r", "total += r", "total -= 2 * r + x",
        "if @test { x += 1 } else { x = r }", "if @test { total += r; stop }", "x += @test", "total += r % 3",
        "x += 6 // (r - @small)", "x = [1, 2, 4, 8, 0, 3, 5, 6, 1][r]", "x += r / 2", "if flip(1/3) { x += r }",
        "while r > 2 { r -= 2; total += 1 }", "x += r * 2305843009213693952 > 9223372036854775807",
    ]),
    ("test", &["r <= x", "r == @small", "r != x", "2 * r > x + 1/2", "r in 2 to 5", "x - r >= r - 3", "r < 7/2", "1 < r < @small"]),
    ("reports", &["report x\nreport mean(total)", "report x > 4\nreport total", "report mean(x)\nreport total >= 3"]),
];

const REMARK: &str = "is summed over in ranges";

#[test]
fn random_picks_agree_with_the_walker() {
    assert_all_agree(GRAMMAR, 60, REMARK, None);
}

/// After AtCoder ABC 263 E, LeetCode 837 and AtCoder ABC 326 E.
const BOARDS: [&str; 3] = [
    "top = [0] + [1 + x * 7919 % (n - x) for x in 1 to n - 1]; square = 1; rolls = 0
    while square < n { square += pick(0 to top[square]); rolls += 1 }; report mean(rolls)",
    "total = 0; while total < n { total += pick(1 to n) }; report total <= n + n // 3",
    "last = 0; pay = 0
    loop { face = pick(1 to n); if face <= last { break }; pay += face % 7; last = face }
    report mean(pay)",
];

fn assert_boards(cases: [(usize, f64); 3]) {
    for (board, (size, truth)) in BOARDS.iter().zip(cases) {
        assert_found(&format!("n = {size}; {board}"), truth, 30 * size);
    }
}

#[test]
fn small_boards_are_answered() {
    assert_boards([(30, 13.211900416216764), (12, 0.6276505330398809), (10, 4.2447297793)]);
}

#[test]
#[ignore = "slow"]
fn large_boards_take_a_few_moves_a_square() {
    assert_boards([
        (200_000, 37.57434872494237),
        (20_000, 0.5105170141789019),
        (300_000, 5.15481949972479),
    ]);
}

#[test]
fn a_stick_is_broken_in_any_spelling() {
    for stick in [
        "left = n; while left > 0 { left -= pick(1 to left); cuts += 1 }",
        "x = n; while x != 0 { x = pick(0 to x - 1); cuts += 1 }",
        "x = 0; while x < n { rest = n - x; x = x + roll(\"d(rest)\"); cuts += 1 }",
    ] {
        assert_found(
            &format!("n = 2000; cuts = 0; {stick}; report mean(cuts)"),
            harmonic(2000),
            25 * 2000,
        );
    }
    assert_found("report pick(1 to 1e18) <= 3", 3e-18, 3);
    assert_found("n = 0; while pick(1 to 1e15) > 1e12 { n += 1 }; report mean(n)", 999.0, 3);
}

#[test]
fn what_shares_nothing_keeps_its_states() {
    for text in ["x = d1000; report x * x % 7", "x = 0; while x < 300 { x += d20 }; report x"] {
        let size = |game: prob_rules::Game| {
            game.solve(Wanted::Floats.into(), Detail::Means).unwrap();
            game.explanation().pop()
        };
        assert_eq!(size(game(text).unwrap()), size(game(text).unwrap().without_rewrites()));
    }
    let said = solved("x = d1000; report x * x % 7").unwrap().1;
    assert!(said.contains("`d1000` is not summed over in ranges: line 1 needs each"), "{said}");
}

/// Blocks halve, and a piece may have as many outcomes as the prime.
#[test]
fn a_small_prime_gets_the_residue_of_the_fraction() {
    let game = game("x = 0; while x < 20 { x += pick(1 to 11) }; report x <= 25").unwrap();
    for prime in [2, 3, 5, 7] {
        let residues = [game.with_eager_rewrites(), game.without_rewrites()].map(|game| {
            let outcome = game.solve(Wanted::Residues(prime).into(), Detail::Means).unwrap();
            headline(&outcome.reports[0].answer).cloned()
        });
        assert_eq!(residues[0], residues[1]);
    }
}

#[test]
fn a_mistake_at_one_outcome_has_its_values() {
    let text = "x = 0\nwhile x < 900 { x += d100; if x > 500 { y = 1 / (x - 777) } }\nreport x";
    let said = solved(text).unwrap_err().to_string();
    assert!(said.starts_with("line 2") && said.contains("x = 777"), "{said}");
}
