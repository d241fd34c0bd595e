//! Programs in which several rewrites meet.

use super::{assert_all_agree, Grammar};

#[rustfmt::skip]
const GRAMMAR: &Grammar = &[
    ("program", &[
        "@start\n@loop\nreport @figure\nreport @figure",
        "@start\n@loop\nobserve @truth or flip(1/2)\n@small\nreport @figure",
        "@start\n@loop\nif choose_max([0, 1]) == 1 { @step }\nreport @figure",
    ]),
    ("start", &["x = 0; y = 0; n = 0; run = 0; best = 0; log = [1]; hp = [0] * 3; dice = [2, 1]"]),
    ("loop", &[
        "repeat 2 { @body }", "go = 2; while go > 0 { go -= d2; @body }", "repeat 5 { @small }", "for k in 1 to 6 { @small }",
        "for v in @list { if v > 1 { y += v; @step } }", "repeat d2 { @body }", "@body; for v in x % 3 to d2 { hp[v] = 1 }",
    ]),
    ("body", &["@step", "@step; @small", "if @truth { @step } else { @small }", "if @truth { @small; stop }; @step"]),
    ("small", &[
        "x = (x + d2) % 4", "if flip(1/3) { n += 1 }", "y += d2 - 1", "log += [d2]",
        "run = run + 1 if flip(1/2) else 0; best = max(best, run)", "i = pick(0 to 2); hp[i] = 1 - hp[i] % 2",
    ]),
    ("step", &[
        "@small", "x += @number", "n += @number", "x = min(x + d4, 5)", "log += [@number]", "log += @list", "dice = @list",
        "deck = 0 to 2; for i in deal(deck, 2) { hp[i] += 1 }", "best = max(best, @number)",
    ]),
    ("list", &["pool(3, 2)", "[d2 for q in 1 to 3]", "[q for q in pool(3, 3) if q > 1]", "remove(dice + [1], max(dice + [1]))", "draw([2, 3], 2)"]),
    ("number", &["d2", "sum(@list)", "len(@list)", "count(@list, 2)", "max(@list + [0])", "sum(dice)", "len(log)", "count(hp, 0)", "x % 2"]),
    ("truth", &["x > 2", "y % 2 == 0", "best >= 2", "min(hp) >= 1", "2 in log", "sum(log) > 3", "@number > 2", "log[-1] == 2"]),
    ("figure", &["@truth", "@truth", "mean(n)", "mean(@number)", "y % 3", "x", "n > 2", "mean(sum(log))"]),
];

#[test]
fn random_programs_agree_with_the_walker() {
    assert_all_agree(GRAMMAR, 150, "read as it is drawn, and", None);
}
