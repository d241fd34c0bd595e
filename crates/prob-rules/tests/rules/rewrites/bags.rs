//! Exchangeable lists, kept as counts of each value.

use super::{assert_all_agree, assert_found, game, harmonic, solved, Grammar};
use prob_core::budget::Budget;
use prob_models::Wanted;
use prob_rules::Detail;

const GRAMMAR: &Grammar = &[
    ("program", &[
        "@start\nrepeat 2 {\n@round\n}\n@reports",
        "@start\n@round\n@round\n@reports",
        "@start\n@round\nobserve @truth\n@round\n@reports",
        "@start\nrepeat 2 {\n@round\nif choose_max([0, 1]) == 1 { total += @number; stop }\n}\nreport mean(total)",
        "@start\ni = @index\nif choose_min([0, 1]) == 1 { @change }\n@round\nreport @truth",
        "@start\nwhile @truth {\ntotal += 1\ni = @index\n@bounded\nj = @index\n@paired\n}\nreport @truth\nreport mean(total)",
        "fn hit(ys, k) { ys[k] = ys[k] // 2; return ys }\n@start\nrepeat 2 { xs = hit(xs, @index); @round }\n@reports",
        "xs = [7, 0, 1, 0, 7]; total = 0\nrepeat 3 { k = @inner; xs[k] += 1; @fold }\n@reports",
        "seen = @seen; total = 0\nrepeat 3 { x = @face\n@sighting }\nreport len(seen)\nreport mean(total)",
    ]),
    ("start", &["xs = @list; total = 0; last = 0"]),
    ("list", &["[0, 1, 2]", "[1, 1, 0]", "[2] * 3", "[0, 2, 0]", "[1/2, 1, 1]", "[true, 1, 0]", "[1, d2, 0]", "0 to 2"]),
    ("index", &[
        "pick(0 to 2)", "pick(0 to 2)", "d3 - 1", "pick(1 to 3) - 1", "pick(0 to len(xs) - 1)",
        "pick([k for k in 0 to 2 if xs[k] < 2])", "pick(0 to 2, xs)", "pick(0 to 2)", "d3 - 1", "@skewed",
    ]),
    ("skewed", &["d2", "pick(0 to 3)", "pick([0, 0, 1])", "pick(0 to 2, [1, 2, 3])", "2 - pick(0 to 1)", "1"]),
    ("dealt", &["pack[0]", "pack[0]", "deal(deck)", "deck[0]"]),
    ("inner", &["d3", "pick(1 to 3)", "pick(0 to 2) + 1", "d3", "d2"]),
    ("round", &[
        "i = @index\n@change",
        "i = @index\n@change\n@fold",
        "i = @index\n@change\n@fold",
        "i = @index\nif flip(1/3) { @change }",
        "i = @index\nj = @index\n@paired",
        "i = @index\nj = pick([k for k in 0 to 2 if k != i])\n@paired",
        "alive = [k for k in 0 to 2 if xs[k] > 0]\nif alive != [] { i = pick(alive); j = pick(alive); @paired }",
        "alive = []\nfor k in 0 to 2 { if xs[k] != 1 { alive += [k] } }\nif len(alive) > 0 { i = pick(alive); @change }",
        "for i in [pick(0 to 2) for k in 1 to 2] { @change }",
        "deck = 0 to 2; for i in deal(deck, 2) { @change }",
        "deck = 1 to 3; j = @index; pack = deal(deck, d2); i = pack[0] - 1; @paired",
        "deck = 0 to 2; pack = deal(deck, 2); i = @dealt; j = pack[1]; @paired",
        "i = @index\n@change\n@whole",
        "i = @index\n@whole\n@change",
        "i = @index\n@change\n@miss",
    ]),
    ("change", &["xs[i] += 1", "xs[i] = 0", "xs[i] = 2 // xs[i]", "total += xs[i]; xs[i] = pick(xs)", "@bounded", "@bounded"]),
    ("bounded", &["if xs[i] > 0 { xs[i] -= 1 }", "xs[i] = min(xs[i] + 1, 2)", "xs[i] = (xs[i] + 1) % 3"]),
    ("paired", &[
        "if i != j { xs[i] = xs[j] }",
        "xs[i] = 2; xs[j] = xs[j] // 2; total += xs[i]",
        "xs[i], xs[j] = xs[j], 0",
        "total += i == j; xs[j] = max(xs[i], 1)",
    ]),
    ("whole", &[
        "xs = [max(x - 1, 0) for x in xs]", "xs = sorted(xs)", "xs += [1]", "xs = [1, 0, 1]", "xs = reversed(xs)",
        "old = xs; xs[pick(0 to 2)] = 1; total += sum(old)",
    ]),
    ("fold", &[
        "for x in xs { if x > 0 { total += x } }",
        "for k in 0 to 2 { total -= xs[k] }",
        "best = 0; for x in xs { if x > best { best = x } }; total += best",
        "best = 9; for k in 0 to 2 { best = min(best, xs[k]) }; total += best",
        "best = 0; for k in 0 to 2 { if xs[k] >= best { best = xs[k] } }; total += best",
        "full = true; for x in xs { if x == 0 { full = false } }; total += full",
        "full = true; for x in xs { if x == 0 { full = false; break } }; total += full",
        "total += @number",
    ]),
    ("miss", &[
        "total += i", "total += xs[0]", "total += xs[-1]", "total += [3, 1, 2][i]", "total += xs == [1, 1, 2]",
        "for x in xs { if x == 0 { break }; total += 1 }", "for x in xs { last = x }; total += last",
        "for x in xs { if 2 // x == 1 { break } }", "for x in xs { if x > 0 { last = x; break } }; total += last",
        "for x in xs { last = 2 * last + x }; total += last", "total += index(xs, max(xs))",
        "for x in xs { if x == 1 { last = 1 }; if x == 2 { last = 2 } }; total += last",
        "for x in xs { if x == 1 { break }; if x == 2 { stop } }; total += 1",
        "ys = xs; xs[i] = 5; total += ys[i]", "j = pick(0 to 2); total += i < j; xs[j] = 1",
        "alive = [k for k in 0 to 2 if xs[k] < 9]; xs[i] = 4; xs[pick(alive)] += 1",
        "twice = [k for m in 1 to 2 for k in 0 to 2]; total += xs[i]; xs[pick(twice)] += xs[i]",
    ]),
    ("number", &[
        "sum(xs)", "max(xs)", "min(xs)", "count(xs, 0)", "len(distinct(xs))", "sorted(xs)[1]", "product(xs)",
        "sum([x * x for x in xs])", "len([x for x in xs if x > 0])", "sum([count(xs, x) for x in xs])",
    ]),
    ("truth", &["0 in xs", "2 not in xs", "xs != [0] * 3", "any([x > 1 for x in xs])", "not all([x == 1 for x in xs])", "@number > 1"]),
    ("reports", &["report @number\nreport mean(total)", "report @truth\nreport total", "report sorted(xs)[0 to 1]\nreport total > 1",
        "late = 0; for x in xs { late += x > 0 }\nreport late\nreport late >= 2\nreport mean(total)"]),
    ("seen", &["[]", "[]", "[2]", "[2, 2]", "[9]"]),
    ("face", &["d3", "d3", "pick(1 to 3)", "pick([k for k in 1 to 3 if k not in seen])", "pick(0 to len(seen))"]),
    ("sighting", &[
        "if x not in seen { seen += [x] }",
        "if x in seen { total += count(seen, x) }; seen += [x]",
        "if x in seen { seen = [] } else { seen += [x] }",
        "if x not in seen { seen += [x]; total += x }",
        "if x in seen { total += seen[0] }; seen += [x]",
    ]),
];

const REMARKS: [&str; 2] = ["so it is kept as counts", "is not kept as counts"];

#[test]
fn random_lists_agree_with_the_walker() {
    assert_all_agree(GRAMMAR, 100, REMARKS[0], Some(REMARKS[1]));
}

/// AtCoder DP J, plate by plate.
fn plates(count: u32) -> String {
    format!(
        "n = {count}; plates = [1 + i % 3 for i in 0 to n - 1]; picks = 0
        while sum(plates) > 0 {{
            picks += 1; i = pick(0 to n - 1)
            if plates[i] > 0 {{ plates[i] -= 1 }}
        }}
        report mean(picks)"
    )
}

#[test]
fn a_few_plates_take_a_state_for_each_way_to_count_them() {
    assert_found(&plates(5), 19.287831172839507, 80);
}

#[test]
#[ignore = "slow"]
fn many_plates_take_a_state_for_each_way_to_count_them() {
    assert_found(&plates(150), 1275.7196863020592, 2_000_000);
}

#[test]
fn an_album_is_filled_in_any_spelling() {
    for count in [6, 670] {
        for album in [
            "owned = [false] * n; while false in owned { owned[pick(0 to n - 1)] = true; packs += 1 }",
            "owned = [0] * (n + 1); while sum(owned) < n { owned[roll(\"d(n)\")] = 1; packs += 1 }",
            "owned = [0] * n; while owned != [1] * n { k = pick(1 to n); owned[k - 1] = 1; packs += 1 }",
            "seen = []; while len(seen) < n { x = pick(1 to n); packs += 1; if x not in seen { seen += [x] } }",
            "fn is_full(all) { for own in all { if not own { return false } }; return true }
            owned = [false] * n; while not is_full(owned) { owned[pick(0 to len(owned) - 1)] = true; packs += 1 }",
        ] {
            let text = format!("n = {count}; packs = 0\n{album}\nreport mean(packs)");
            assert_found(&text, f64::from(count) * harmonic(count), 2 * count as usize + 1);
        }
    }
}

/// By inclusion and exclusion over the stickers that no pack has had.
#[test]
fn an_album_is_filled_from_packs_of_different_stickers() {
    let text = "have = [false] * 20; packs = 0
        while not all(have) { packs += 1; deck = 1 to 20; for s in deal(deck, 3) { have[s - 1] = true } }
        report mean(packs)";
    let choose = |all: i32, some: i32| {
        (0..some).map(|k| f64::from(all - k) / f64::from(k + 1)).product::<f64>()
    };
    let term =
        |k: i32| -(-1f64).powi(k) * choose(20, k) / (1.0 - choose(20 - k, 3) / choose(20, 3));
    assert_found(text, (1..=20).map(term).sum(), 200);
}

/// The share of each view is a martingale.
#[test]
fn voters_come_to_a_view_as_often_as_they_first_held_it() {
    let text = "n = 200; views = [i < 50 for i in 0 to n - 1]
        while 0 < sum(views) < n {
            i = pick(0 to n - 1); j = pick([k for k in 0 to n - 1 if k != i]); views[i] = views[j]
        }
        report all(views)";
    assert_found(text, 0.25, 2000);
}

#[test]
fn a_mistake_is_told_with_the_list_as_written_if_it_is_soon_found_so() {
    let rules = |length: u32| {
        format!("xs = [2] * {length}; xs[1] = 1; left = {length}\nloop {{ i = pick(0 to len(xs) - 1)\nif xs[i] > 0 {{ xs[i] = 0; left -= 1; if 1 / left < 0 {{ break }} }} }}\nreport true")
    };
    let said = solved(&rules(3)).unwrap_err().to_string();
    assert!(said.starts_with("line 3") && said.contains("xs = [0, 0, 0]"), "{said}");
    let said =
        Budget { seconds: 0.05, bytes: 1e8 }.apply(|| solved(&rules(40))).unwrap_err().to_string();
    assert!(said.starts_with("line 3") && said.ends_with("with left = 0"), "{said}");
}

#[test]
fn a_strategy_shows_the_list_as_written() {
    let text = "xs = [1, 0]; xs[d2 - 1] += 1; if choose_max([0, 1]) == 1 { xs[d2 - 1] = 2 }; report sum(xs) > 2";
    let game = game(text).unwrap();
    let strategy = game.solve(Wanted::Floats.into(), Detail::Strategy).unwrap().strategy.unwrap();
    let lists = strategy.situations().map(|own| own.unwrap().variables[0].1.clone());
    assert_eq!(Vec::from_iter(lists), ["[2, 0]", "[1, 1]"]);
    assert!(game.explanation()[0].ends_with("the strategy is to show it"));
}
