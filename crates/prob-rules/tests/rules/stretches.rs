//! Stretches of chances that are summed in one leap, against the walker.
//!
//! The programs make lists of draws and read them in every way that the compiler knows, and in ways
//! that just miss its conditions: items that share a draw or are read twice, choices between the
//! draws, counters, `observe`, early ends and errors.

use crate::walker::{assert_agrees, walk};
use crate::{headline, rounds, seeds};
use fastrand::Rng;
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
    "if x <test> { kept += [x] }",
    "total += x * d2",
];
const STATEMENT: &[&str] = &[
    "for x in <view> { <step> }",
    "for x in <view> { <step> }",
    "for x in <view> { <step>; <step> }",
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
        writer.one_of(&["", "", "", "repeat 2 {"]),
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

#[test]
fn random_stretches_agree_with_the_walker() {
    let moves = ["face by face", "as it is drawn, and", "later tests", "taken apart"];
    let mut applied = [0; 4];
    for text in seeds(100).filter_map(program).filter(|text| assert_agrees(text)) {
        let said = explanation(&text, true).unwrap_or_default().0;
        applied
            .iter_mut()
            .zip(moves)
            .for_each(|(count, own)| *count += u64::from(said.contains(own)));
    }
    assert!(applied.iter().all(|&count| count >= rounds(100) / 40), "{applied:?} of {moves:?}");
}
