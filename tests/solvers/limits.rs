//! Each stated limit, at it and one past it.

use crate::support::{answers, run};
use itertools::Itertools;

const EXACT: &[&str] = &["--exact"];
const MODULO: &[&str] = &["--mod", "1000000007"];

/// `input(most)` is answered, and `input(most + 1)` is refused with the limit.
#[track_caller]
fn assert_limit(name: &str, flags: &[&str], most: u64, input: impl Fn(u64) -> String) -> String {
    let refusal = run(name, flags, input(most + 1)).refused(&most.to_string());
    assert_eq!((refusal.stdout.as_str(), refusal.stderr.lines().count()), ("", 1));
    run(name, flags, input(most)).success()
}

#[test]
fn dice_sums() {
    let table = assert_limit("dice-sums", &[], 1_000_000, |n| n.to_string());
    assert!(table.contains("\n3500000: 2.335966e-04\n") && table.lines().count() == 5_000_001);
    assert_limit("dice-sums", EXACT, 3000, |n| n.to_string());
    assert_limit("dice-sums", MODULO, 200_000, |n| n.to_string());
    assert!(run("dice-sums", &[], "1000").success().starts_with("1000: 7.059105e-779\n"));
}

#[test]
fn volcano_minion() {
    let board = |minions: u64, hits: u64, health: u64| {
        format!("{minions} {hits} 3{}", format!(" {health}").repeat(minions as usize - 1))
    };
    for (flags, minions, hits) in [(&[][..], 100, 1000), (EXACT, 12, 120), (MODULO, 30, 300)] {
        assert_limit("volcano-minion", flags, minions, |k| board(k, hits, 11));
        assert_limit("volcano-minion", flags, hits, |hits| board(5, hits, 1000));
    }
    // With others that cannot die, the first takes Bin(4, 1/2) hits.
    assert_eq!(
        assert_limit("volcano-minion", &[], 1_000_000_000, |health| board(2, 4, health)),
        "0.31250000\n"
    );
}

#[test]
fn meeting_geometry_and_ball_gambling() {
    for flags in [&[][..], EXACT, MODULO] {
        assert_limit("meeting-geometry", flags, 10u64.pow(18), |end| {
            format!("1 -{end} 0 0 {end} 5")
        });
        assert_limit("ball-gambling", flags, 10u64.pow(18), |balls| {
            format!("{balls} {balls} {balls}")
        });
    }
}

#[test]
fn ssr_streaks() {
    assert_limit("ssr-streaks", &[], 1_000_000, |n| format!("0 0.99999 {n} 1e18"));
    assert_limit("ssr-streaks", &[], 10u64.pow(18), |m| format!("0 0.5 59 {m}"));
    assert_limit("ssr-streaks", MODULO, 200_000, |n| format!("0 0.5 {n} 1e9"));
    assert_limit("ssr-streaks", EXACT, 30_000, |m| format!("0 0.123 9 {m}"));
    run("ssr-streaks", &[], "0.5 0.500000001 1 1").success();
    run("ssr-streaks", &[], "0.5 0.50000000100000000001 1 1").refused("p + q");
}

#[test]
fn bonus_cards() {
    // Among equals, n of a + 1 win.
    let equals = assert_limit("bonus-cards", &[], 1_000_000, |n| format!("{n} 3999999 0"));
    assert_eq!(answers(&equals)[0], "0.2500000000");
    assert_limit("bonus-cards", &[], 1_000_000_000, |a| format!("5 {a} {a}"));
    assert_limit("bonus-cards", MODULO, 3000, |n| format!("{n} 5000 50"));
    assert_limit("bonus-cards", EXACT, 150, |n| format!("{n} 1000000000 1000000000"));
}

#[test]
fn lucky_coins() {
    assert_limit("lucky-coins", &[], 1000, |k| format!("1 {k}{}", " 1e18 0.99".repeat(k as usize)));
    assert_limit("lucky-coins", &[], 10u64.pow(18), |count| {
        format!("1 2 {count} 0.9999 {count} 0.9999")
    });
    run("lucky-coins", &[], "1 1 1 0.99990000000000000000001").refused("0.9999");
    let singles = |coins: u64| {
        format!("1 {coins} {}", (0..coins).map(|coin| format!("1 0.{}", 999 - 10 * coin)).join(" "))
    };
    run("lucky-coins", EXACT, singles(12)).success();
    run("lucky-coins", EXACT, singles(13)).refused("past the limit");
}

#[test]
fn dice_guessing() {
    let guesses = |players: u64, length: u64| {
        let row =
            |player: u64| (0..length).map(|place| 1 + (player >> place.min(63) & 1)).join(" ");
        format!("1 {players} {length} {}", (0..players).map(row).join("\n"))
    };
    for flags in [&[][..], MODULO] {
        assert_limit("dice-guessing", flags, 300, |players| guesses(players, 300));
        assert_limit("dice-guessing", flags, 300, |length| guesses(2, length));
    }
    run("dice-guessing", EXACT, guesses(60, 60)).success();
    run("dice-guessing", EXACT, guesses(277, 13)).refused("3601, past the limit of 3600");
}

#[test]
fn greater_number() {
    assert_limit("greater-number", EXACT, 100, |base| format!("2 {base}"));
    assert_limit("greater-number", &[], 10, |cells| format!("{cells} 1"));
    for (cells, base) in [(3, 23), (4, 10), (5, 5), (6, 3), (8, 2)] {
        run("greater-number", &[], format!("{cells} {base}")).success();
        run("greater-number", &[], format!("{cells} {}", base + 1)).refused("at most 15000");
    }
}

#[test]
fn knight_duels() {
    let line =
        |direction: &'static str| move |n: u64| format!("1 {n}{}", direction.repeat(n as usize));
    // If all face left, each duel is between one survivor and the next knight.
    assert_eq!(assert_limit("knight-duels", &[], 1_000_000, line(" 0")), "Case #1: 500000004\n");
    assert_limit("knight-duels", EXACT, 10_000, line(" 1"));
    assert_eq!(
        run("knight-duels", &["--digits", "3"], line(" 0")(10_000)).success(),
        "Case #1: 0.500\n"
    );
}
