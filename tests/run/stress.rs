//! `prob stress`, `prob gen` and `prob check` on a rules file.

use super::example;
use crate::support::{binary, prob, run, text};
use prob::PROBLEMS;
use std::fs;
use tempfile::NamedTempFile;

/// Solves roulette-points as if a spin that scores nothing were free.
const FORGETS_ZEROS: &str = "NR == 1 { n = $1; m = $2; next }
    { price[NR] = $1; for (k = 3; k <= NF; k++) if ($k > 0) face[NR, ++size[NR]] = $k }
    END { for (p = m - 1; p >= 0; p--) for (w = 2; w <= n + 1; w++) {
            cost = price[w]; for (k = 1; k <= size[w]; k++) cost += best[p + face[w, k]] / size[w]
            if (w == 2 || cost < best[p]) best[p] = cost }
          printf \"%.9f\\n\", best[0] }";

fn saved(contents: &str) -> NamedTempFile {
    let file = NamedTempFile::new().unwrap();
    fs::write(&file, contents).unwrap();
    file
}

#[test]
fn a_fault_is_found_and_shrunk_to_one_wheel_of_two_faces() {
    let rules = saved(&example("roulette-points"));
    for start in [["--seed", "1"], ["--seed", "9"], ["--size", "edge"]] {
        let outcome = prob(
            &[&["stress", text(rules.path())], &start[..], &["--", "awk", FORGETS_ZEROS]].concat(),
        );
        assert_eq!(outcome.code, Some(1), "{}", outcome.stderr);
        let is_shown = |faces: &&str| {
            outcome.stdout.contains(&format!("input:\n1 1\n1 2 {faces}\n\nexpected:\n2\n"))
        };
        assert!(["0 1", "1 0"].iter().any(is_shown), "{}", outcome.stdout);
    }
}

#[test]
fn our_solvers_pass_where_their_judges_take_plain_numbers() {
    let has_no_plain_rules = ["meeting-geometry", "dice-sums", "knight-duels"];
    for name in
        PROBLEMS.iter().map(|own| own.name()).filter(|name| !has_no_plain_rules.contains(name))
    {
        let (example, solver) = (example(name), binary(name));
        let options = example.lines().find_map(|line| line.strip_prefix("# Stress with "));
        let rules = saved(&example);
        let mut arguments = vec!["stress", text(rules.path())];
        arguments.extend(options.into_iter().flat_map(str::split_whitespace));
        // Some of these games are slow past the smallest sizes.
        let is_quick = ["roulette-points", "restart-track", "sock-pair"].contains(&name);
        arguments.push(if is_quick { "--runs=30" } else { "--runs=2" });
        arguments.extend(["--time-limit=600", "--", text(&solver), "--strict"]);
        assert!(prob(&arguments).success().starts_with("no fault in "), "{name}");
    }
}

/// Solves the example `journey`, unless `slip` is set. It then takes all leaves for equally likely.
const JOURNEY: &str = "NR > 1 { next_to[$1, ++degree[$1]] = $2; next_to[$2, ++degree[$2]] = $1 }
    function walk(at, before, depth, chance,    ways, k) {
        ways = degree[at] - (before > 0)
        if (ways == 0) { leaves++; depths += depth; mean += depth * chance }
        for (k = 1; k <= degree[at]; k++)
            if (next_to[at, k] != before) walk(next_to[at, k], at, depth + 1, chance / ways)
    }
    END { walk(1, 0, 0, 1); printf \"%.9f\\n\", slip ? depths / leaves : mean }";

#[test]
fn a_fault_on_trees_shrinks_to_five_vertices_and_the_right_solution_is_spared() {
    let rules = saved(&example("journey"));
    let stress = |options: &[&str], slip: &str| {
        let solution = ["--time-limit=600", "--", "awk", "-v", slip, JOURNEY];
        prob(&[&["stress", text(rules.path())], options, &solution].concat())
    };
    for seed in ["--seed=1", "--seed=9", "--seed=500"] {
        let outcome = stress(&[seed], "slip=1");
        assert_eq!(outcome.code, Some(1), "{}", outcome.stderr);
        assert!(outcome.stdout.contains("\ninput:\n5\n"), "{}", outcome.stdout);
    }
    assert!(stress(&["--runs=100", "--size=small"], "slip=0")
        .success()
        .starts_with("no fault in 100 runs"));
}

#[test]
fn what_one_case_leaves_over_is_found_with_two() {
    let rules = saved("cases t in 1 to 100; read n in 1 to 6; report mean(sum(pool(n, 6)))");
    let stress =
        |solution| prob(&["stress", text(rules.path()), "--runs=20", "--", "awk", solution]);
    let outcome = stress("NR > 1 { for (i = 0; i < $1; i++) total += 3.5; print total }");
    assert!(outcome.stdout.contains("case 2, token 1"), "{}", outcome.stdout);
    assert!(
        outcome.stdout.contains("input:\n2\n1\n1\n\nexpected:\n3.5\n3.5\n"),
        "{}",
        outcome.stdout
    );
    assert!(stress("NR > 1 { print 3.5 * $1 }").success().starts_with("no fault in 20 runs"));
    let input = saved("3\n1\n2\n3\n");
    let check =
        |output| run("prob", &["check", text(rules.path()), text(input.path()), "-"], output);
    assert!(check("3.5 7 10.5").success().starts_with("accepted"));
    assert!(check("3.5 7 10").stdout.starts_with("wrong answer: case 3, token 1"));
}

#[test]
fn slow_inputs_are_skipped_and_counted() {
    let rules = saved("read n in 1 to 2; report pick(1 to 1 + 1e17 * (n - 1)) ** 2 > 0");
    let outcome = prob(&["stress", text(rules.path()), "--runs=20", "--", "echo", "1"]);
    assert!(outcome.success().contains("more were skipped"));
    prob(&["stress", text(rules.path()), "--size=max", "--runs=2", "--", "echo", "1"])
        .refused("nothing was tested");
    let faulty = saved("read n in 0 to 1; report d6 / n");
    prob(&["stress", text(faulty.path()), "--", "echo", "3.5"]).refused("may lack a `require`");
}

#[test]
fn gen_and_check_take_a_rules_file() {
    let rules =
        saved("param top = 9; read n in 2 to top; report pick(1 to n) == 1; report mean(n * 1e6)");
    let path = text(rules.path());
    assert_eq!(prob(&["gen", path, "--size", "max", "--set", "top=3"]).success(), "3\n");
    let input = saved("3\n");
    let verdict = |options: &[&str], output: &str| {
        run("prob", &[&["check", path, text(input.path()), "-"], options].concat(), output).code
    };
    assert_eq!(
        [verdict(&[], "0.333333 3000002"), verdict(&[], "0.33333 3e6"), verdict(&[], "0.333333")],
        [0, 1, 1].map(Some)
    );
    assert_eq!(verdict(&["--tolerance", "1e-4"], "0.33333 3e6"), Some(0));
    assert_eq!(
        [verdict(&["--exact"], "1/3 3000000"), verdict(&["--exact"], "2/6 3000000")],
        [0, 1].map(Some)
    );
    assert_eq!(
        [verdict(&["--mod", "7"], "5 3"), verdict(&["--set", "top=2"], "")],
        [0, 2].map(Some)
    );
    prob(&["stress", "dice-sums", "--exact", "--", "true"]).refused("for a rules file");
    prob(&["gen", "dice-sum"]).refused("dice-sums");
    prob(&["gen", "missing.prob"]).refused("cannot open");
}
