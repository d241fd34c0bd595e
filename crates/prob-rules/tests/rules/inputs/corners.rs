//! Made-up numbers soon meet the corners where solutions go wrong.

use super::{rows, shrunk};
use crate::{headline, solve};
use itertools::Itertools;
use prob_models::{Value, Wanted};
use prob_rules::{Detail, Rules, Sample, Scale};

type Corner<'a> = (&'a str, &'a dyn Fn(&[usize]) -> bool);

#[test]
fn ends_and_equal_values_come_soon_from_any_seed() {
    let rules =
        Rules::parse("read n in 3 to 40, m in 3 to 1e9, xs[n] in 0 to 1e9; report 1").unwrap();
    let corners: [Corner; 9] = [
        ("both lowest", &|v| v[..2] == [3, 3]),
        ("both highest", &|v| v[..2] == [40, 1_000_000_000]),
        ("lowest and highest", &|v| v[..2] == [3, 1_000_000_000]),
        ("equal sizes", &|v| v[0] > 16 && v[0] == v[1]),
        ("sizes one apart", &|v| v[0] > 16 && v[0].abs_diff(v[1]) == 1),
        ("all items highest", &|v| v[2..].iter().all(|&x| x == 1_000_000_000)),
        ("all items equal", &|v| v[2..].iter().all_equal() && (1000..999_999_000).contains(&v[2])),
        ("rising items", &|v| v[0] > 16 && v[2..].windows(2).all(|two| two[0] < two[1])),
        ("an item that is m", &|v| v[1] > 1000 && v[1] < 999_999_000 && v[2..].contains(&v[1])),
    ];
    for first in [1, 1001, 2001] {
        let input = |seed| rows(&rules.generate(seed, Scale::Edge).unwrap()).remove(0);
        let inputs = (first..first + 400).map(input).collect_vec();
        for (name, holds) in corners {
            assert!(inputs.iter().any(|input| holds(input)), "{name} never came from seed {first}");
        }
    }
}

#[test]
fn a_number_is_soon_the_sum_or_the_product_of_two_others() {
    let rules =
        Rules::parse("read a in 100 to 999, b in 100 to 999, c in 0 to 1e9; report 1").unwrap();
    let input = |seed| rows(&rules.generate(seed, Scale::Edge).unwrap()).remove(0);
    let inputs = (1..300).map(input).collect_vec();
    assert!(
        inputs.iter().any(|v| v[2] == v[0] + v[1]) && inputs.iter().any(|v| v[2] == v[0] * v[1])
    );
}

#[test]
fn numbers_that_must_be_equal_shrink_together() {
    let rules = Rules::parse("read n in 1 to 1000, m in 5 to 1000; report 1").unwrap();
    let are_equal = |sample: &Sample| rows(sample)[0].iter().all_equal();
    assert_eq!(shrunk(&rules, rules.generate(1, Scale::Max).unwrap(), are_equal).text(), "5 5\n");
}

/// AtCoder ABC 275 E: is the last square reached in k spins, if a move past it bounces back?
const SUGOROKU: &str = "read n in 1 to 1000, m in 1 to min(10, n), k in 1 to 1000
    square = 0
    repeat k {
        square = n - abs(n - square - pick(1 to m))
        if square == n { break }
    }
    report square == n";

#[derive(Clone, Copy, Debug, PartialEq)]
enum Slip {
    /// Its table of squares is one short.
    Squares,
    /// Its table of spins is one short.
    Spins,
    /// Its table of inverses ends at 9.
    Inverses,
    /// It gives up unless `k * m > n`.
    JustInReach,
    /// It drops a bounce back to square 1, where only a wheel as large as the board leads.
    LongestBounce,
    /// It loses the spin of 10 that wins at once, which takes a board and a wheel of 10.
    BothTen,
}

/// Its answer modulo the prime, by the usual table.
fn sugoroku([n, m, k]: [usize; 3], slip: Option<Slip>) -> u32 {
    type Residue = prob_core::Mod<{ crate::PRIME }>;
    let has = |own: Slip| slip == Some(own);
    if has(Slip::JustInReach) && k * m <= n || has(Slip::Inverses) && m == 10 {
        return 0;
    }
    let (mut chances, mut won) = (vec![Residue::new(0); n + 1], Residue::new(0));
    chances[0] = Residue::new(1);
    let each = <Residue as prob_core::Number>::ratio(1, m as i128).unwrap();
    for _ in 0..if has(Slip::Spins) { k.min(999) } else { k } {
        let mut next = vec![Residue::new(0); n + 1];
        for (square, spin) in (0..n).cartesian_product(1..=m) {
            let target = n - n.abs_diff(square + spin);
            let is_lost = has(Slip::Squares) && target == 1000
                || has(Slip::LongestBounce) && target == 1 && square > 1
                || has(Slip::BothTen) && square == 0 && spin == 10 && target == n;
            if !is_lost {
                next[target] += chances[square] * each;
            }
        }
        (won, chances) = (won + next[n], next);
    }
    won.value()
}

#[test]
fn each_slip_in_a_board_game_is_found_in_a_few_hundred_runs() {
    use Slip::*;
    let rules = Rules::parse(SUGOROKU).unwrap();
    for input in [[2, 2, 1], [10, 5, 6], [7, 7, 9]] {
        let outcome =
            solve(SUGOROKU, &input.iter().join(" "), Wanted::Residues(crate::PRIME), Detail::Means);
        let is_right =
            |value: &Value| matches!(*value, Value::Residue(own) if own == sugoroku(input, None));
        assert!(headline(&outcome.unwrap().reports[0].answer).is_some_and(is_right));
    }
    for first in [1, 5001] {
        let input = |seed: u64| {
            let scale = if seed % 11 < 5 { Scale::Small } else { Scale::Edge };
            <[usize; 3]>::try_from(rows(&rules.generate(seed, scale).unwrap()).remove(0)).unwrap()
        };
        // `prob stress` would skip the largest. The quickest come first.
        let work = |input: &[usize; 3]| input.iter().product::<usize>();
        let inputs = (first..first + 400).map(input).filter(|input| work(input) <= 2_000_000);
        let inputs = inputs.unique().sorted_by_key(work).collect_vec();
        for slip in [Squares, Spins, Inverses, JustInReach, LongestBounce, BothTen] {
            let may_show = |input: &&[usize; 3]| slip != Squares || input[0] == 1000;
            let shows = |&input: &[usize; 3]| sugoroku(input, Some(slip)) != sugoroku(input, None);
            assert!(
                inputs.iter().filter(may_show).any(shows),
                "{slip:?} survives from seed {first}"
            );
        }
    }
}
