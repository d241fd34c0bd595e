//! Numbers of which only a remainder is kept, or only where they are between two ends.

use super::{assert_all_agree, assert_found, harmonic, Grammar};

#[rustfmt::skip]
const GRAMMAR: &Grammar = &[
    ("program", &[
        "@start\nwhile go > 0 {\ngo -= 1\n@rise\n@rise\n}\nreport @order\nreport mean(total)",
        "@start\nwhile go > 0 {\ngo -= 1\n@rise\nif @order { total += 1 }\n}\nreport total",
        "@start\nwhile go > 0 {\ngo -= 1\n@any\n@any\n}\nreport @residue\nreport mean(total)",
        "@start\nwhile go > 0 {\ngo -= 1\n@any\nobserve @residue or flip(1/2)\n}\nreport @residue",
        "@start\nwhile go > 0 {\ngo -= 1\n@any\n@rise\n}\nreport @order\nreport @test",
        "@start\nwhile go > 0 {\ngo -= 1\nx -= @roll; y = min(y, x)\n}\nreport y < -@small\nreport @test",
        "@start\nrepeat 3 {\nif choose_max([0, 1]) == 1 { @rise } else { @any }\n}\nreport @test",
    ]),
    ("start", &["x = @first; y = @first; xs = [@first, 1]; total = 0; go = 3"]),
    ("first", &["0", "0", "0", "1", "7", "-2"]),
    ("small", &["1", "2", "3", "4"]),
    ("roll", &["d2", "d2", "d2 - 1", "2", "flip(1/3)", "pick([0, 3])"]),
    ("rise", &[
        "x += @roll", "x += @roll", "x += @roll; y = max(y, x)", "y = x + y + 1", "xs[d2 - 1] += 2", "xs[0] = xs[1] + x",
        "if flip(1/2) { x = 0 } else { x += 2 }; y = max(x, y)", "x = min(x, y) + @roll",
    ]),
    ("any", &[
        "@rise", "x -= @roll", "x += d3 - 2", "x *= @roll + 1", "x = 10 * x + @roll", "y = -y - x", "xs[go % 2] *= x", "y -= x", "@miss",
    ]),
    ("miss", &["x = x // 2", "x += 1/2", "total += 6 // (x - 4)", "total += [1, 2, 3, 4, 5, 6][y]", "x = x > 2", "xs += [x]", "y = abs(x)"]),
    ("order", &[
        "y > @small", "y >= @small", "x + y <= @small", "x - 1 == @small and y != 2", "min(xs) >= @small", "max(xs) + x < 5", "3 in xs",
        "count(xs, 2) == 1", "@small - x > y", "x - y > 1", "x + 1 > d3", "max(x, y) in [1, 3]", "y > 5/2", "-x < -2",
    ]),
    ("residue", &["x % 2 == 0", "(x + y) % 3 == 1", "x * y % 4 > 1", "sum(xs) % 3 == x % 2", "(y - 1) % @small == 0", "x % -3 == 0", "max(x, 0) % 2 == 0"]),
    ("test", &["@order", "@residue"]),
];

const REMARK: &str = "later steps can tell only";

#[test]
fn random_numbers_agree_with_the_walker() {
    assert_all_agree(GRAMMAR, 150, REMARK, None);
}

#[test]
fn what_grows_for_ever_takes_few_states() {
    let streak = "run = 0; best = 0
        repeat 1e9 { if flip(1/2) { run += 1 } else { run = 0 }; best = max(best, run) }
        report best >= 28";
    assert_found(streak, 0.8447386106771274, 20_000);
    assert_found(
        "heads = 0; repeat 1e15 { heads += d2 - 1 }; report heads % 3 == 0",
        1.0 / 3.0,
        100,
    );
    let album =
        "have = [0] * 50; packs = 0; while min(have) < 1 { have[d50 - 1] += 1; packs += 1 }";
    assert_found(&format!("{album}; report mean(packs)"), 50.0 * harmonic(50), 200);
}
