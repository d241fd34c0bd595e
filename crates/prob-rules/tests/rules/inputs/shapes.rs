//! Made-up trees, graphs, permutations and words, held to their definitions.

use super::{rows, shrunk};
use itertools::{iproduct, Itertools};
use prob_rules::{Rules, Sample, Scale};
use std::collections::BTreeSet;

const SCALES: [Scale; 3] = [Scale::Small, Scale::Edge, Scale::Max];

fn rules(reads: &str) -> Rules {
    Rules::parse(&format!("{reads}; report 1")).unwrap()
}

/// Of each vertex from vertex `from`, by relaxing every edge again and again.
fn distances(n: usize, edges: &[Vec<usize>], from: usize) -> Vec<usize> {
    let mut far = Vec::from_iter((1..=n).map(|vertex| if vertex == from { 0 } else { n }));
    for (_, edge, end) in iproduct!(0..n, edges, 0..2) {
        far[edge[end] - 1] = far[edge[end] - 1].min(far[edge[1 - end] - 1] + 1);
    }
    far
}

fn degrees(n: usize, edges: &[Vec<usize>]) -> Vec<usize> {
    (1..=n).map(|vertex| edges.iter().filter(|edge| edge[..2].contains(&vertex)).count()).collect()
}

fn assert_is_graph(sample: &Sample, is_dag: bool) {
    let rows = rows(sample);
    let (n, edges) = (rows[0][0], &rows[1..]);
    assert_eq!(edges.len(), *rows[0].get(1).unwrap_or(&(n - 1)));
    assert!(edges.iter().map(|edge| BTreeSet::from([edge[0], edge[1]])).all_unique(), "{sample:?}");
    for edge in edges {
        let [u, v, weight] = edge[..] else { panic!("{sample:?}") };
        assert!(u.min(v) >= 1 && u.max(v) <= n && u != v && (u < v || !is_dag), "{sample:?}");
        assert!((5..=20).contains(&weight));
    }
    assert!(is_dag && edges.len() + 1 < n || !distances(n, edges, 1).contains(&n), "{sample:?}");
}

#[test]
fn graphs_are_valid_when_made_up_and_while_they_shrink() {
    for reads in [
        "read n in 1 to 12; read e in tree(n, 5 to 20)",
        "read n in 2 to 9, m in 1 to 36; read e in graph(n, m, 5 to 20)",
        "read n in 1 to 9, m in 0 to 1e9; read e in dag(n, m, 5 to 20)",
        "read n in 1 to 7, m in 0 to 30; k = m; read e in graph(n, k, 5 to 20)",
    ] {
        let rules = rules(reads);
        for (seed, scale) in iproduct!(1..20, SCALES) {
            let sample = rules.generate(seed, scale).unwrap();
            let simpler = rules.simpler(&sample).step_by(3).take(20).flatten();
            simpler
                .chain([sample.clone()])
                .for_each(|own| assert_is_graph(&own, reads.contains("dag")));
        }
    }
}

#[test]
fn the_largest_sizes_that_fit_are_found() {
    for (ranges, sizes) in [
        ("n in 2 to 9, m in 1 to 36", [9, 36]),
        ("n in 2 to 30, m in 1 to 1e9", [30, 435]),
        ("n in 2 to 50, m in 1 to 49", [50, 49]),
    ] {
        let rules = rules(&format!("read {ranges}; read e in graph(n, m)"));
        assert_eq!(rows(&rules.generate(1, Scale::Max).unwrap())[0], sizes);
    }
    let few_edges = rules("read n in 2 to 1e6, m in 1 to 20; read e in graph(n, m)");
    assert!(few_edges.generate(1, Scale::Max).is_ok());
    let impossible = rules("read e in graph(3, 4)").generate(1, Scale::Small).unwrap_err();
    assert!(impossible.to_string().contains("from 2 to 3 edges, not 4"), "{impossible}");
}

type Shape<'a, T> = (&'a str, &'a dyn Fn(&T) -> bool);

/// Asserts that each of the named `shapes` comes among 100 inputs.
fn assert_all_come<T>(reads: &str, parse: fn(&Sample) -> T, shapes: &[Shape<T>]) {
    let rules = rules(reads);
    let inputs =
        (1..=100).map(|seed| parse(&rules.generate(seed, Scale::Edge).unwrap())).collect_vec();
    for (name, holds) in shapes {
        assert!(inputs.iter().any(holds), "no {name} for {reads}");
    }
}

#[test]
fn trees_and_graphs_come_in_every_shape() {
    let count = |edges: &[Vec<usize>], degree| {
        degrees(15, edges).iter().filter(|&&own| own == degree).count()
    };
    let is_caterpillar = |edges: &[Vec<usize>]| {
        let all = degrees(15, edges);
        let spine = edges.iter().filter(|edge| edge.iter().all(|end| all[end - 1] > 1));
        degrees(15, &spine.cloned().collect_vec()).iter().all(|&degree| degree <= 2)
    };
    assert_all_come(
        "read e in tree(15)",
        rows,
        &[
            ("path", &|e| count(e, 2) == 13),
            ("star", &|e| count(e, 14) == 1),
            ("star around another vertex", &|e| degrees(15, e)[1..14].contains(&14)),
            ("full binary tree", &|e| count(e, 3) == 6 && count(e, 1) == 8),
            ("caterpillar", &|e| is_caterpillar(e) && (6..10).contains(&count(e, 1))),
            ("other tree", &|e| !is_caterpillar(e)),
            ("parent first", &|e| e.iter().zip(2..).all(|(edge, child)| edge[1] == child)),
            ("mixed directions", &|e| !e.iter().map(|edge| edge[0] < edge[1]).all_equal()),
        ],
    );
    assert_all_come(
        "read n in 20 to 30, m in 1 to 1000; read e in graph(n, m)",
        rows,
        &[
            ("tree", &|r| r[0][1] == r[0][0] - 1),
            ("one cycle", &|r| r[0][1] == r[0][0]),
            ("half full", &|r| (100..180).contains(&r[0][1])),
            ("complete", &|r| 2 * r[0][1] == r[0][0] * (r[0][0] - 1)),
        ],
    );
}

#[test]
fn permutations_and_words_come_in_every_shape() {
    let sorted = |p: &Vec<usize>| p.iter().copied().sorted().collect_vec();
    let line = |sample: &Sample| {
        let line = rows(sample).remove(0);
        assert!(line.iter().copied().sorted().eq(1..=9));
        line
    };
    assert_all_come(
        "read p in permutation(9)",
        line,
        &[
            ("identity", &|p| *p == sorted(p)),
            ("reversal", &|p| p.iter().rev().eq(&sorted(p))),
            ("shuffle", &|p| p.windows(2).filter(|pair| pair[0] > pair[1]).count() == 4),
        ],
    );
    let word = |sample: &Sample| {
        let word = sample.text().strip_suffix('\n').unwrap().to_owned();
        assert!((1..=12).contains(&word.len()) && word.chars().all(|c| "+-?".contains(c)));
        word
    };
    assert_all_come(
        "read s[1 to 12] in letters(\"+-?\")",
        word,
        &[
            ("shortest", &|s| s.len() == 1),
            ("longest", &|s| s.len() == 12),
            ("constant", &|s| s.len() > 8 && s.chars().all_equal()),
            ("mixed", &|s| s.chars().unique().count() == 3),
        ],
    );
}

/// Asserts that the largest inputs that fail shrink to one that is `simplest`.
fn assert_shrinks(reads: &str, fails: impl Fn(&Sample) -> bool, simplest: impl Fn(&str) -> bool) {
    let rules = rules(reads);
    let samples = (1..100).map(|seed| rules.generate(seed, Scale::Max).unwrap());
    let failing = samples.filter(&fails).take(6).collect_vec();
    assert_eq!(failing.len(), 6);
    for sample in failing {
        let least = shrunk(&rules, sample, &fails);
        assert!(simplest(least.text()), "{reads}:\n{}", least.text());
    }
}

#[test]
fn a_fault_shrinks_to_the_least_input_that_has_it() {
    let tree = "read n in 1 to 30; read e in tree(n)";
    let forks_far_from_the_root = |sample: &Sample| {
        let rows = rows(sample);
        let (n, edges) = (rows[0][0], &rows[1..]);
        degrees(n, edges)
            .iter()
            .zip(distances(n, edges, 1))
            .any(|(&degree, far)| degree > 2 && far > 1)
    };
    assert_shrinks(tree, forks_far_from_the_root, |text| text.starts_with("5\n"));
    assert_shrinks(
        "read n in 1 to 9; read e in tree(n, 1 to 1e18)",
        |_| true,
        |text| text == "1\n",
    );
    let has_a_cycle = |sample: &Sample| rows(sample)[0].iter().is_sorted();
    let graph = "read n in 2 to 9, m in 1 to 20; read e in graph(n, m)";
    assert_shrinks(graph, has_a_cycle, |text| text.starts_with("3 3\n"));
    let has_a_heavy_edge = |sample: &Sample| rows(sample)[1..].iter().any(|edge| edge[2] >= 90);
    let dag = "read n in 2 to 9, m in 1 to 20; read e in dag(n, m, 1 to 99)";
    assert_shrinks(dag, has_a_heavy_edge, |text| text == "2 1\n1 2 90\n");
    let falls_twice =
        |sample: &Sample| rows(sample)[1].windows(3).any(|p| p[0] > p[1] && p[1] > p[2]);
    let permutation = "read n in 1 to 30; read p in permutation(n)";
    assert_shrinks(permutation, falls_twice, |text| text == "3\n3 2 1\n");
    let word = "read s[1 to 30] in letters(\"abc\")";
    assert_shrinks(word, |sample| sample.text().contains("cb"), |text| text == "cb\n");
    let grid = "read h in 1 to 8, w in 1 to 8; repeat h { read row[w] in letters(\".#\") }";
    assert_shrinks(grid, |sample| sample.text().contains("#."), |text| text == "1 2\n#.\n");
}

#[test]
fn a_grid_with_one_start_and_one_goal_is_made_up() {
    let rules = rules(
        r##"read h in 1 to 12, w in 2 to 12
        cells = []
        repeat h { read row[w] in letters(".#SG"); cells += row }
        require count(cells, "S") == 1 and count(cells, "G") == 1"##,
    );
    for (seed, scale) in iproduct!(1..4, SCALES) {
        let sample = rules.generate(seed, scale).unwrap();
        assert_eq!(["S", "G"].map(|letter| sample.text().matches(letter).count()), [1, 1]);
    }
}
