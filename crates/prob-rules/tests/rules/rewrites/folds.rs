//! Lists that outlast a stretch, of which only the folds are kept.

use super::{assert_all_agree, assert_found, solved, Grammar};

#[rustfmt::skip]
const GRAMMAR: &Grammar = &[
    ("program", &[
        "@start\nwhile go > 0 {\ngo -= d2\n@grow\n@use\n}\n@reports",
        "@start\nwhile go > 0 {\ngo -= 1\n@grow\n}\nobserve @truth\n@reports",
        "@start\nwhile len(xs) < 4 and go > 0 {\ngo -= 1\n@grow\n@use\n}\n@reports",
        "@start\nrepeat 3 {\n@grow\nif choose_max([0, 1]) == 1 { break }\n}\nreport mean(total + @number)",
        "@start\nxs = pool(3, 2)\nif choose_min([0, 1]) == 1 { @grow }\nreport @truth",
        "fn worth(xs) { xs += [1]; return @number }\n@start\nwhile go > 0 { go -= 1; @grow; total += worth(xs) }\n@reports",
        "@start\nwhile go > 0 {\ngo -= 1\nold = xs\n@grow\ntotal += len(old) + sum(old)\n}\n@reports",
        "xs = []; go = 3; while go > 0 { go -= 1; xs += [@flip] }\nreport any(xs)\nreport all(xs) or xs[0]\nreport sum(xs)",
        "xs = []; go = 4; while go > 0 and xs[len(xs) - 2 to len(xs) - 1] != [\"H\", \"T\"] { go -= 1 }\nreport true",
        "xs = [\"T\", \"T\"]; go = 4; while go > 0 and xs[-2 to -1] != [\"H\", \"T\"] { go -= 1; xs += [pick([\"H\", \"T\"])] }\nreport count(xs, \"T\")",
    ]),
    ("start", &["xs = @list; total = 0; go = 3"]),
    ("list", &["[]", "[2]", "[2, 1]", "[1, 3, 2]", "[1, 3, 2]", "[d2, 1]", "1 to 3", "[true, 1/2]"]),
    ("flip", &["flip(1/3)", "d3 > 1", "d2 - 1"]),
    ("item", &["d2", "d2", "d3 - 1", "2 // (d3 - 1)", "d2 / 2", "flip(1/3)", "len(xs) % 2", "pick([1, \"a\"])"]),
    ("grow", &[
        "xs += [@item]", "xs += [@item]", "xs += [@item]", "xs = xs + [@item, 2]", "xs += pool(2, 2)", "xs += [3]; total += d2",
        "if flip(1/3) { xs = @list } else { xs += [1] }", "xs += [x for x in [d2] if x > 1]", "xs += [[d2]]",
    ]),
    ("use", &[
        "", "total += @number", "if @truth { total += 1 }", "if @truth { stop }", "unread = @number", "unread = 1 / (sum(xs) - 4)", "@miss",
    ]),
    ("miss", &[
        "xs[0] = 1", "xs = [0] + xs", "xs += xs", "for x in xs { total = 2 * total + x }", "total += xs[go % 2]",
        "total += count(xs, go)", "total += sorted(xs)[1]", "n = len(xs); xs += [1]; total += xs[n - 1]",
    ]),
    ("number", &[
        "sum(xs)", "sum(xs)", "len(xs)", "product(xs)", "max(xs)", "min(xs)", "count(xs, 1)", "xs[0]", "xs[1]", "xs[-1]", "xs[-3]",
        "xs[len(xs) - 2]", "sum(xs[-2 to -1])", "sum(xs[0 to 1])", "(max(xs) - min(xs) + xs[-1] + xs[0])", "(len(xs) - xs[-1])",
    ]),
    ("truth", &["2 in xs", "0 not in xs", "@number > 2", "@number % 2 == 0", "(1 in xs and @number > 1)"]),
    ("reports", &["report @number\nreport mean(total)", "report @truth\nreport total", "report mean(@number)\nreport total > 1"]),
];

const REMARKS: [&str; 2] = ["is folded as it is made", "is not folded as it is made"];

#[test]
fn random_lists_agree_with_the_walker() {
    assert_all_agree(GRAMMAR, 150, REMARKS[0], Some(REMARKS[1]));
}

#[test]
fn a_list_of_all_rolls_so_far_takes_few_states() {
    for (text, truth) in [
        ("d = [d6]; while d[-1] != 6 { d += [d6] }; report mean(sum(d))", 21.0),
        (
            "d = [0, 0, 0]; while d[-3 to -1] != [6, 6, 6] { d += [d6] }; report mean(len(d)) - 3",
            258.0,
        ),
        ("d = []; while sum(d) < 6 { d += [d6] }; report mean(len(d))", (7f64 / 6.0).powi(5)),
        ("d = []; while 6 not in d { d += [d6] }; report mean(count(d, 1))", 1.0),
        ("report any([d1000 == 1 for i in 1 to 2000])", 1.0 - 0.999f64.powi(2000)),
    ] {
        assert_found(text, truth, 2000);
    }
}

#[test]
fn a_mistake_is_told_with_the_list_as_written() {
    let said =
        solved("d = []; while len(d) < 2 { d += [d2] }\nreport d[2]").unwrap_err().to_string();
    assert!(said.starts_with("line 2") && said.contains("with d = [1, 1]"), "{said}");
}
