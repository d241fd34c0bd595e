//! Made-up numbers soon meet the corners where solutions go wrong.

use super::{rows, shrunk};
use itertools::Itertools;
use prob_rules::{Rules, Sample, Scale};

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
fn numbers_that_must_be_equal_shrink_together() {
    let rules = Rules::parse("read n in 1 to 1000, m in 5 to 1000; report 1").unwrap();
    let are_equal = |sample: &Sample| rows(sample)[0].iter().all_equal();
    assert_eq!(shrunk(&rules, rules.generate(1, Scale::Max).unwrap(), are_equal).text(), "5 5\n");
}
