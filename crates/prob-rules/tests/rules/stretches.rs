//! Stretches of chances that are summed in one leap, against the walker.
//!
//! The programs make lists of draws and read them in every way that the compiler knows, and in ways
//! that just miss its conditions: items that share a draw or are read twice, choices between the
//! draws, counters, `observe`, early ends and errors.

use crate::walker::{assert_agrees, walk};
use crate::{headline, rounds, seeds, solve};
use fastrand::Rng;
use itertools::Itertools;
use prob_core::budget::Budget;
use prob_core::judge::Reader;
use prob_models::Wanted;
use prob_rules::{Detail, Rules};

/// A line's text with its blanks filled in.
struct Writer {
    random: Rng,
}

const DIE: &[&str] = &[
    "d2",
    "d3",
    "d3",
    "2d2",
    "pick([0, 3])",
    "pick([-1, 2], [1, 2])",
    "pick([1/2, 1])",
    "flip(1/3) * 2",
    "max(d2, d2)",
    "pick(0 to i)",
    "d2 + i",
    "d2 + base",
    "sum(pool(2, 2)[0 to 0])",
    "binomial(2, 1/3)",
    "(d2 if flip(1/2) else 3)",
    "flip(1/4)",
];
const LIST: &[&str] = &[
    "pool(<size>, 2)",
    "pool(<size>, 3)",
    "pool(<size>, 3)",
    "[<die> for i in 1 to <size>]",
    "[<die> for i in 1 to <size>]",
    "sorted([<die> for i in 1 to <size>])",
    "reversed(sorted([<die> for i in 1 to <size>]))",
    "draw([2, 1, 3, 2], <size>)",
    "deal(deck, <size>)",
    "[deal(deck) for i in 1 to <size>]",
    "sorted(deal(deck, <size>))",
    "shuffle([1, 2, 2, 4])",
    "pool(2, 3) + [d2]",
    "[d2, d3, d2, 2]",
    "sum([pick([[1, 0, 0], [0, 2, 1]]) for i in 1 to <size>])",
];
const VIEW: &[&str] = &[
    "<xs>",
    "<xs>",
    "<xs>",
    "<xs>",
    "sorted(<xs>)",
    "reversed(<xs>)",
    "<xs>[0 to 1]",
    "sorted(<xs>)[1 to 2]",
    "[x for x in <xs> if x <test>]",
    "[x * x for x in <xs>]",
    "distinct(<xs>)",
    "distinct(sorted(<xs>))",
    "[a - b for a, b in zip(xs, ys)]",
    "[i * x for i, x in enumerate(<xs>)]",
    "remove(<xs>, min(<xs>))",
    "remove(remove(<xs>, max(<xs>)), sorted(<xs>)[1])",
    "[count(<xs>, f) for f in 1 to 3]",
    "(xs + ys)",
    "[[5, 0, 7, 1][abs(floor(x)) % 4] for x in <xs>]",
];
const NUMBER: &[&str] = &[
    "sum(<view>)",
    "sum(<view>)",
    "len(<view>)",
    "max(<view>)",
    "min(<view> + [2])",
    "count(<view>, <small>)",
    "product(<view>)",
    "<view>[0]",
    "<view>[-1]",
    "<view>[d2 - 1]",
    "total",
    "total",
    "(<number> % <modulus>)",
    "(<number> - <number>)",
    "<number> / 2",
    "(<number> if <truth> else <small>)",
    "index(<view>, max(<xs>))",
    "pick(<view>)",
    "len(distinct(<xs>))",
    "gcd([floor(x) for x in <xs>])",
    "abs(<number>)",
    "count(<view>, max(<xs>))",
    "max(d3, d2, d3)",
];
const TRUTH: &[&str] = &[
    "<number> <test>",
    "<number> <test>",
    "<small> in <view>",
    "any([x <test> for x in <view>])",
    "all([x <test> for x in <view>])",
    "xs[0] == xs[1]",
    "xs[0] > xs[2]",
    "xs[1] <= ys[1]",
    "<view> == <view>",
    "any([xs[i] == xs[j] for j in 1 to len(xs) - 1 for i in 0 to j - 1])",
    "all([xs[j] not in xs[0 to j - 1] for j in 1 to len(xs) - 1])",
    "any([xs[j] == xs[j - 1] for j in 1 to len(xs) - 1])",
    "(<truth> and <truth>)",
    "(not <truth> or <truth>)",
    "<number> == <number>",
];
const STEP: &[&str] = &[
    "total += <number>",
    "total += <number>",
    "total -= x",
    "total = total * 3 + x",
    "total *= x",
    "total = max(total, x)",
    "if x <test> { <step> }",
    "if x <test> { <step> } else { <step> }",
    "if x <test> or total <test> { total += 1 } elif x == 1 { total -= 2 }",
    "if x <test> { break }",
    "if x <test> { continue }; total += x",
    "if x == last { total += 1 }; last = x",
    "if x <test> { stop }",
    "hits += x",
    "if x <test> { hits += 1 }",
    "if x <test> { hits -= 1 }",
    "cells[x > 1] += x",
    "total += 6 // x",
    "kept += [x]",
    "if x in kept { total = 1; break }; kept += [x]",
    "if x <test> { kept += [x] }",
    "total += x * d2",
    "repeat d2 { total += x }",
    "go = d2; while go > 0 { go -= 1; hits += x }",
    "if x <test> { <special> }",
];
const STATEMENT: &[&str] = &[
    "for x in <view> { <step> }",
    "for x in <view> { <step> }",
    "for x in <view> { <step>; <step> }",
    "for x in [x for x in <view> if x <test>] { repeat d2 { total += x }; <step> }",
    "for x in floor(<number>) % 3 to d3 { <step> }",
    "xs = remove(xs, max(xs)) + [1]",
    "for i in 1 to 2 { x = xs[i] - xs[i - 1]; <step> }",
    "i = 0; while i < 3 { x = xs[i]; i += 1; <step> }",
    "if <truth> { total += <number> }",
    "if <truth> { xs = ys }",
    "if <truth> { late = 1 }",
    "xs[d2] += 1",
    "xs[0], xs[2] = xs[2], xs[0]",
    "if <truth> { stop }",
    "total = <number>",
    "hits += <number>",
    "repeat len([x for x in xs if x > 1]) { total += d2 }",
    "copy = deck; total += deal(copy) - deal(deck)",
    "if <truth> { total += deal(deck) }",
    "total += sum(deck)",
    "total += best(xs)",
    "<special>",
    "<special>",
];
const REPORT: &[&str] = &[
    "<number>",
    "<truth>",
    "<truth>",
    "mean(<number>)",
    "mean(<number>)",
    "mean(total)",
    "total",
    "hits",
    "mean(hits)",
    "hits <test>",
    "cells",
    "mean(<xs>)",
    "sum(kept)",
    "len(kept) <test>",
    "mean(<truth>)",
    "sum(<view>) % <modulus>",
    "(total + product(<view>)) % <modulus> == 1",
    "sum([2 * x for x in <view>]) <test>",
    "max(<view> + [1]) <test>",
    "sorted(<xs>)[1] <test>",
    "\"low\" if <truth> else \"high\"",
    "mean(<number> + late)",
    "table(<view>)",
    "mean(<number>) - mean(total)",
];
const CHOICE: &[&str] = &[
    "total += choose_max([0, xs[0]]) * pick([-1, 2])",
    "xs[choose_min([0, 1])] += d2",
    "base = choose_max([0, 1])",
];
const OBSERVE: &[&str] =
    &["observe <truth>", "for x in xs { observe x != 2 or flip(1/2) }", "total += 1"];

impl Writer {
    fn one_of(&mut self, texts: &[&'static str]) -> &'static str {
        texts[self.random.usize(..texts.len())]
    }

    fn fill(&mut self, text: &str, special: &[&'static str], depth: usize) -> String {
        let Some((before, rest)) = text.split_once('<').filter(|(_, rest)| rest.contains('>'))
        else {
            return text.into();
        };
        let (blank, after) = rest.split_once('>').unwrap();
        let texts = match blank {
            "size" => &["3", "3", "4"][..],
            "xs" => &["xs", "xs", "ys"],
            "small" => &["0", "1", "2", "3"],
            "modulus" => &["2", "3", "5"],
            "test" => &["> 1", ">= 3", "== 2", "!= 1", "< 2", "<= 4", "> 6"],
            "die" => DIE,
            "list" => LIST,
            "view" => VIEW,
            "number" if depth > 2 => &NUMBER[..12],
            "number" => NUMBER,
            "truth" if depth > 2 => &TRUTH[..8],
            "truth" => TRUTH,
            "step" if depth > 2 => &STEP[2..6],
            "step" => STEP,
            "statement" => STATEMENT,
            "report" => REPORT,
            "special" => special,
            _ => return format!("{before}<{}", self.fill(rest, special, depth)),
        };
        let own = self.one_of(texts);
        format!(
            "{before}{}{}",
            self.fill(own, special, depth + 1),
            self.fill(after, special, depth)
        )
    }
}

/// None if it has too many runs to walk.
fn program(seed: u64) -> Option<String> {
    let mut writer = Writer { random: Rng::with_seed(seed) };
    let has_choices = writer.random.u32(..4) == 0;
    let counters = "total = 0; hits = 0; cells = [0, 0]";
    let is_late = writer.random.bool();
    let mut lines = vec![
        "fn best(all) { for x in all { if x > 2 { return x } }; return 0 }",
        "deck = [1, 1, 2, 3, 3, 3, 5]; kept = []; last = 0; i = 0",
        if is_late { "" } else { counters },
        writer.one_of(&[
            "base = 1; late = 0",
            "base = 1; late = 0",
            "base = d2; late = 0",
            "base = 0; if false { late = 0 }",
        ]),
        writer.one_of(&["", "", "", "", "", "repeat 2 {", "left = 2; while left > 0 { left -= d2"]),
        "xs = <list>",
        writer.one_of(&[
            "ys = xs",
            "ys = [2, 1, 3]",
            "ys = [3, 1, 1]",
            "ys = pool(3, 2)",
            "ys = sorted(xs)",
        ]),
        if is_late { counters } else { "" },
    ];
    lines.extend(std::iter::repeat_n("<statement>", writer.random.usize(..3)));
    lines.extend((!lines[4].is_empty()).then_some("}"));
    lines.push(if has_choices {
        writer.one_of(&["report mean(total)", "report <truth>", "report total + <number>"])
    } else {
        "report <report>"
    });
    lines.extend(std::iter::repeat_n("report <report>", writer.random.usize(..3)));
    let text = writer.fill(&lines.join("\n"), if has_choices { CHOICE } else { OBSERVE }, 0);
    // What builds on itself is not computed unless it is read, and so shows no error.
    match walk(&text, 600) {
        Some(walked) if walked.failures.is_empty() => Some(text),
        Some(_) => {
            Some(text + "\nreport mean(total)\nreport mean(hits)\nreport len(xs + kept) + late")
        }
        None => None,
    }
}

fn explanation(text: &str, is_eager: bool) -> Option<(String, Option<f64>)> {
    let game = Rules::parse(text).unwrap().start(&mut Reader::new(&b""[..])).ok()?;
    let game = if is_eager { game.with_eager_rewrites() } else { game };
    let outcome = game.solve(Wanted::Floats.into(), Detail::Means).ok()?;
    let value = headline(&outcome.reports[0].answer).and_then(|value| Some(value.size()?.narrow()));
    Some((game.explanation().join("\n"), value))
}

fn assert_all_agree(count: u64) {
    let moves = ["face by face", "as it is drawn, and", "later tests", "taken apart"];
    let mut applied = [0; 4];
    for text in seeds(count).filter_map(program).filter(|text| assert_agrees(text)) {
        let said = explanation(&text, true).unwrap_or_default().0;
        applied
            .iter_mut()
            .zip(moves)
            .for_each(|(count, own)| *count += u64::from(said.contains(own)));
    }
    assert!(applied.iter().all(|&count| count >= rounds(count) / 40), "{applied:?} of {moves:?}");
}

#[test]
fn random_stretches_agree_with_the_walker() {
    assert_all_agree(100);
}

/// Each is far past what can be followed outcome by outcome. The values are from closed forms.
#[test]
fn large_stretches_are_answered_in_few_moves() {
    let birthday = 1.0 - (0..23).map(|taken| 1.0 - f64::from(taken) / 365.0).product::<f64>();
    let highest = 20.0 - (0..20).map(|face| (f64::from(face) / 20.0).powi(15)).sum::<f64>();
    let alone = (0..20).map(|face| 25.0 / 20.0 * (f64::from(face) / 20.0).powi(24)).sum::<f64>();
    let seen = "seen = []; hit = false; repeat 23 { day = d365; if day in seen { hit = true; THEN }; seen += [day] }; report hit";
    let pairs = "any([days[i] == days[j] for i in 0 to 22 for j in 0 to 22 if i < j])";
    let inversions = "len([1 for i in 0 to 11 for j in 0 to 11 if i < j and p[i] > p[j]])";
    for (text, truth) in [
        ("report max(pool(15, 20))".into(), highest),
        ("best = 0; for x in [d20 for i in 1 to 15] { if x > best { best = x } }; report best".into(), highest),
        ("report len(distinct([d365 for i in 1 to 23])) < 23".into(), birthday),
        (seen.replace("THEN", ""), birthday),
        (seen.replace("THEN", "break"), birthday),
        (format!("days = [d365 for i in 1 to 23]; report {pairs}"), birthday),
        (format!("p = shuffle(1 to 12); report mean({inversions})"), 33.0),
        ("report sorted([d20 for i in 1 to 41])[20]".into(), 10.5),
        ("d = [d20 for i in 1 to 25]; report count(d, max(d)) == 1".into(), alone),
        ("d = [d6 for i in 1 to 40]; report mean(sum(remove(d, min(d))) + min(d))".into(), 140.0),
        ("report mean(max(d10000, d10000))".into(), 10001.0 * 39999.0 / 60000.0),
        ("bins = [0] * 20; repeat 30 { bins[d20 - 1] += 1 }; report mean(count(bins, 0))".into(), 20.0 * 0.95f64.powi(30)),
        ("x = 0; repeat 60 { x = x * 10 + pick(0 to 9) }; report x % 4 == 0".into(), 0.25),
        ("x = 0; y = 0; z = 0; repeat 60 { x += 2 * d2 - 3; y += d3 - 2; z += 4 * d2 - 6 }; report mean(x * x + y * y + z * z)".into(), 340.0),
        ("deck = [c % 13 for c in 1 to 52]; report count(deal(deck, 13), 0) == 4".into(), 11.0 / 4165.0),
        ("report max([roll(\"d6!\") for i in 1 to 30]) > 12".into(), 1.0 - (35.0f64 / 36.0).powi(30)),
    ] {
        let (said, value) = explanation(&text, false).unwrap_or_else(|| panic!("{text} is refused"));
        assert!((value.unwrap() / truth - 1.0).abs() < 1e-10, "{text}\n{value:?} is not {truth}");
        let moves = said.rsplit(' ').nth(2).and_then(|count| count.parse::<u32>().ok());
        assert!(moves.is_some_and(|moves| moves < 500_000), "{text}\n{said}");
    }
}

#[test]
fn many_small_weights_add_up_to_the_last_digit() {
    let (_, value) =
        explanation("deck = shuffle(1 to 52); report deck[0] < deck[1] < deck[2]", false).unwrap();
    assert!((6.0 * value.unwrap() - 1.0).abs() < 1e-15, "{value:?}");
}

#[test]
fn a_prime_that_divides_a_weight_gives_the_residue_of_the_fraction() {
    let mut answered = 0;
    for (text, prime) in [
        "report sum(pool(7, 4)[0 to 2]) > 9",
        "report mean(max([pick([1, 2, 5], [3, 4, 1]) for i in 1 to 6]))",
        "deck = [1, 2, 3] * 3; report mean(sum(sorted(deal(deck, 4))[0 to 1]))",
        "xs = [d4 for i in 1 to 5]; observe xs[0] < 4; report mean(count(xs, 2) / 2)",
    ]
    .into_iter()
    .cartesian_product([3, 5, 7, 11, 13])
    {
        let game = Rules::parse(text).unwrap().start(&mut Reader::new(&b""[..])).unwrap();
        let [plain, leaping] = [game.without_rewrites(), game.with_eager_rewrites()].map(|game| {
            let outcome = game.solve(Wanted::Residues(prime).into(), Detail::Means).ok()?;
            headline(&outcome.reports[0].answer).cloned()
        });
        answered += usize::from(plain.is_some());
        assert_eq!(plain, leaping, "{text} modulo {prime}");
    }
    assert!(answered > 12, "{answered}");
}

#[test]
fn a_leap_serves_every_state_of_a_loop_that_reads_the_same() {
    let battle = |kills: &str| {
        let [a, b] = ["a", "b"].map(|side| kills.replace("SIDE", side));
        format!("a = 14; b = 12; while a > 0 and b > 0 {{ x = {a}; y = {b}; a -= y; b -= x }}; report a > 0")
    };
    let (_, truth) = explanation(&battle("binomial(SIDE, 1/6)"), false).unwrap();
    for kills in ["count(pool(SIDE, 6), 6)", "len([x for x in [d6 for i in 1 to SIDE] if x == 6])"]
    {
        let (said, value) = explanation(&battle(kills), false).unwrap();
        assert!((value.unwrap() / truth.unwrap() - 1.0).abs() < 1e-10, "{kills}");
        let states = said
            .rsplit(' ')
            .nth(5)
            .and_then(|count| count.rsplit('\n').next()?.parse::<u32>().ok());
        assert!(states.is_some_and(|states| states < 10_000), "{kills}\n{said}");
    }
}

#[test]
fn a_mistake_in_a_large_stretch_has_its_place_and_an_unreachable_one_is_none() {
    let error = |text: &str| {
        solve(text, "", Wanted::Floats, Detail::Means).err().map(|error| error.to_string())
    };
    let rolls = "xs = [d6 for i in 1 to 50]; total = 0\n";
    for (rest, cause) in [
        (
            "for x in xs { y = x - 1; total += 6 / y }; report mean(total)",
            "line 2, column 35: this divides by zero",
        ),
        ("unread = 1 / (xs[49] - xs[0]); report xs[1]", "line 2, column 10: this divides by zero"),
        ("report xs[8 * xs[0] + xs[1]]", "this list's are 0 to 49"),
        ("if sum(xs) == 300 { late = 1 }; report late", "`late` has no value yet"),
    ] {
        let said = error(&format!("{rolls}{rest}")).unwrap_or_default();
        assert!(said.contains(cause), "{rest}\n{said}");
    }
    let guarded = "for x in xs { if x > 1 { total += 6 / (x - 1) } }; report mean(total)";
    assert_eq!(error(&format!("{rolls}{guarded}")), None);
}

#[test]
fn what_stops_a_leap_is_told_in_the_users_names() {
    let text = "hand = [d6 for i in 1 to 30]\nkept = choose_max(hand)\nreport kept + hand[0]";
    let refusal = Budget { seconds: 0.05, bytes: 1e8 }
        .apply(|| solve(text, "", Wanted::Floats, Detail::Means));
    let said = refusal.err().unwrap().to_string();
    assert!(
        said.contains(
            "line 1: `hand` cannot be read as it is drawn: on line 2 a chooser can see it"
        ),
        "{said}"
    );
}
