//! Random programs whose runs all end.
//!
//! `a` and `b` steer, `c`, `t` and `tally` may be counters, `xs` always has two numbers, and `x`, `y` and
//! `p` belong to loops and functions.

use fastrand::Rng;
use itertools::Itertools;

const OPENING: &str =
    "a = 1; b = 2; c = 0; t = 3; x = 0; y = 1; xs = [1, 2]; tally = [0, 5]; deck = [1, 2, 1]; two = 2";
const NUMBERS: [&str; 4] = ["a", "b", "c", "t"];
const COMPARATORS: [&str; 6] = ["==", "!=", "<", "<=", ">", ">="];

/// The forms that each kind of thing may take. In a form, `$` and a letter stand for another thing: a
/// `N`umber, `W`hole number, `P`osition in `xs`, `L`ist, `T`ruth, `B`lock, `R`ound of a loop, `V`ariable
/// or `C`omparator. A small letter is one of the simplest such things.
const ARITHMETIC: &[&str] = &[
    "($N + $N)",
    "($N + $N)",
    "($N - $N)",
    "($N * $N)",
    "($N / -3)",
    "($N // (3/2))",
    "($N % 3)",
    "($T + $n)",
    "($N if $T else $N)",
    "($n if $t else $N if $t else $n)",
    "(-$n ** 2)",
    "((abs($n) + 1) ** ($P - 1))",
    "($W & $w | $p << 1 + $p)",
    "(xor($W, $w) >> $p)",
    "floor($N / 2)",
    "ceil($N / 3)",
    "round($N / 2)",
    "gcd($W, 6)",
    "comb($P + 2, $p + 1)",
    "sum($L)",
    "len($L)",
    "product($L)",
    "min(abs($N), $N)",
    "max($L + [$n])",
    "count($L, $n)",
    "index($L + [2], 2)",
    "xs[$P]",
    "xs[$P]",
    "([0] + $L)[-1]",
    "len([s for s in subsets($l) if sum(s) $C $n])",
];
const CALLS: &[&str] = &["f($N)", "f($N)", "down($P + 1)"];
const CHANCES: &[&str] = &[
    "d2",
    "d3",
    "d2",
    "d3",
    "2d2",
    "pick([$N, $n], [$p / 2, 2])",
    "pool(2, 2)[$p]",
    "draw([2, 3], 2)[0]",
    "binomial($p + 1, 1/3)",
    "shuffle([$n, 2, 2])[$p]",
    "(deal(deck) if len(deck) > 0 else 0)",
    "(deal(deck, 2)[$p] if len(deck) > 1 else 0)",
    "roll(\"3d2kh(two) - 3\")",
];
const CHOICES: &[&str] = &["choose_max([$N, $n])", "choose_max([$n, $N])", "choose_min([$N, $n])"];
const LISTS: &[&str] = &[
    "[$N, $n]",
    "sorted($L)",
    "reversed($L)",
    "distinct($L)",
    "remove($L + [1], 1)",
    "($L + [$n])",
    "xs[$p to 1]",
    "($L + xs)[-2 to -1]",
    "sum([xs, [$N, $n]])",
    "[i * (x - y) for i, (x, y) in enumerate(zip(xs, $l), 1)]",
    "[$N for x in $l if $t]",
    "[x * y for x in $l if $t for y in 1 to 2]",
    "[x * $N + y for x, y in enumerate($l)]",
    "[x - y for x, y in zip(xs, $L)]",
];
const TRUTHS: &[&str] = &[
    "($N $C $n)",
    "($N $C $n)",
    "($T and $T)",
    "($T or $T)",
    "(not $T)",
    "($N $C $N $C $N)",
    "($N in $L)",
    "($N not in $L)",
    "any($T for x in $l)",
    "($t & $T | xor($t, $t))",
    "all([$T, $t])",
];
const CHANGES: &[&str] = &[
    "$V += $N",
    "$V += $N",
    "$V += $N",
    "$V -= $N",
    "xs[$P] = $N",
    "xs[$P] *= $n",
    "xs[-1] //= 2",
    "tally[$P] += $N",
    "tally[$P] -= $n",
    "a /= 2",
    "b %= 3",
    "xs[$p] **= 2",
];
/// In a function these would make names of its own.
const SETTINGS: &[&str] = &[
    "a = $N",
    "a = $N",
    "b = $N",
    "t = $N",
    "c = c + $N",
    "a, b = b, $N",
    "b, a = xs",
    "if $t { stop }",
];
const COMPOUNDS: &[&str] =
    &["if $T $B else $B", "if $T $B", "if $t $B elif $T $B else $B", "repeat $P + 1 $R"];
const LOOPS: &[&str] = &["for x in $l $R", "for y, x in enumerate($l) $R"];
/// These go wrong in some runs.
const RISKS: &[&str] = &[
    "if 1 / ($N - 2) > 0 { a += 1 }",
    "if xs[$W] > 0 { b += 1 }",
    "if index($L, 2) > 0 { a -= 1 }",
    "if len(remove($L, 1)) > 1 { b -= 1 }",
    "if deal(deck, 2)[0] > 1 { b += 1 }",
    "if flip($N / 2) { t += 1 }",
];
/// Choices can aim at these.
const AIMS: &[&str] =
    &["$T", "c $C $w", "t $C 3", "c", "t", "mean(c)", "mean(t)", "$N", "mean($N)"];
const REPORTS: &[&str] = &[
    "xs",
    "tally",
    "mean(tally)",
    "table($L)",
    "table([tally, $t])",
    "mean(c) / (1 + mean($N ** 2)) - two",
    "[mean(t), mean(tally)[1] * mean($T)]",
    "\"yes\" if mean($N) $C mean(t) else \"no\"",
    "max([mean(a * k) for k in -1 to two])",
];

struct Maker {
    random: Rng,
    /// How many more chances and choices it may write.
    forks: u32,
    has_choices: bool,
    has_risks: bool,
    is_in_function: bool,
    is_in_loop: bool,
}

impl Maker {
    fn one_of(&mut self, forms: &[&'static str]) -> &'static str {
        forms[self.random.usize(..forms.len())]
    }

    fn may_fork(&mut self) -> bool {
        let forks = self.forks > 0 && self.random.u8(..3) > 0;
        self.forks -= u32::from(forks);
        forks
    }

    /// One of the forms, with things in it that are nested at most so deep.
    fn fill(&mut self, forms: &[&'static str], depth: u32) -> String {
        let mut pieces = self.one_of(forms).split('$');
        let mut text = pieces.next().unwrap().to_owned();
        for piece in pieces {
            let (kind, rest) = piece.split_at(1);
            let depth = if kind == kind.to_lowercase() { 0 } else { depth };
            text += &(self.thing(&kind.to_uppercase(), depth) + rest);
        }
        text
    }

    fn thing(&mut self, kind: &str, depth: u32) -> String {
        match (kind, depth.checked_sub(1)) {
            ("V", _) => self.one_of(&NUMBERS).into(),
            ("C", _) => self.one_of(&COMPARATORS).into(),
            ("W", _) => self.fill(&["($N // 1)"], depth),
            ("P", None) => self.fill(&["0", "1", "($w % 2)"], 0),
            ("P", _) => self.fill(&["($W % 2)"], depth),
            ("N", None) => self.simplest_number(),
            ("N", Some(depth)) => self.number(depth),
            ("L", Some(depth)) if self.random.u8(..4) > 0 => self.fill(LISTS, depth),
            ("L", _) => self.fill(&["xs", "(0 to 2)", "(2 to 1)", "[$n, $n]"], 0),
            ("T", _) if self.random.u8(..4) == 0 && self.may_fork() => {
                format!("flip({}/3)", self.random.u8(..=3))
            }
            ("T", Some(depth)) => self.fill(TRUTHS, depth),
            ("T", None) => self.fill(&TRUTHS[..1], 1),
            _ => {
                let was_in_loop = self.is_in_loop;
                self.is_in_loop |= kind == "R";
                let block = self.statements(depth.saturating_sub(1));
                self.is_in_loop = was_in_loop;
                format!("{{\n{block}\n}}")
            }
        }
    }

    fn simplest_number(&mut self) -> String {
        match self.random.u8(..9) {
            0..=2 => format!("({})", self.random.i8(-2..5)),
            3 if self.is_in_function => "p".into(),
            4 => "x".into(),
            5 if self.random.u8(..8) == 0 => self.one_of(&NUMBERS).into(),
            _ => self.one_of(&NUMBERS[..2]).into(),
        }
    }

    fn number(&mut self, depth: u32) -> String {
        match self.random.u8(..14) {
            0..=4 if self.may_fork() => {
                let is_choice = self.has_choices && self.random.u8(..5) < 2;
                self.fill(if is_choice { CHOICES } else { CHANCES }, depth.min(1))
            }
            5..=12 => self.fill(ARITHMETIC, depth),
            13 if !self.is_in_function => self.fill(CALLS, depth),
            _ => self.simplest_number(),
        }
    }

    fn statements(&mut self, depth: u32) -> String {
        (0..self.random.u32(1..=2 + depth)).map(|_| self.statement(depth)).join("\n")
    }

    fn statement(&mut self, depth: u32) -> String {
        match self.random.u8(..if depth == 0 { 11 } else { 17 }) {
            0..=2 if !self.is_in_function => self.fill(SETTINGS, 2),
            0 => self.fill(&["if $t { return $N }"], 1),
            3 if self.is_in_loop => self.fill(&["if $T { break }", "if $T { continue }"], 1),
            4 if !self.has_choices => self.fill(&["observe $t or $t"], 0),
            5 if self.has_risks => self.fill(RISKS, 1),
            11..=14 => self.fill(COMPOUNDS, depth),
            15 if !self.is_in_function => self.fill(LOOPS, depth),
            16 if !self.is_in_function => {
                let (rounds, condition) = (format!("rounds{depth}"), self.thing("T", 0));
                let body = &self.thing("R", depth)[1..];
                format!("{rounds} = 0; while {rounds} < 2 and {condition} {{ {rounds} += 1; {body}")
            }
            _ => self.fill(CHANGES, 2),
        }
    }

    fn report(&mut self, is_first: bool) -> String {
        let is_aim = is_first && self.has_choices || self.random.u8(..5) < 3;
        // What a mean changes would be changed for the next one too, which the walker does not follow.
        let report = (0..).map(|_| self.fill(if is_aim { AIMS } else { REPORTS }, 1));
        let changes =
            |text: &str| ["deal", "f(", "down(", "choose"].iter().any(|w| text.contains(w));
        format!("report {}", { report }.find(|text| is_aim || !changes(text)).unwrap())
    }
}

/// One in three has choices, and one in seven may go wrong.
pub fn random_program(seed: u64) -> String {
    let mut maker = Maker {
        random: Rng::with_seed(seed),
        forks: 1,
        has_choices: seed.is_multiple_of(3),
        has_risks: seed.is_multiple_of(7),
        is_in_function: true,
        is_in_loop: false,
    };
    let f = format!("fn f(p) {{\n{}\nreturn {}\n}}", maker.statements(1), maker.thing("N", 1));
    maker.forks = 1;
    let down = maker.fill(
        &[
            "fn down(p) { if p <= 0 { return $n }; return $N + down(p - 1) }",
            "fn down(p) { t += $N; return $n if p <= 0 else down(p - 1) - p * down(p - 2) }",
            "fn down(p) { own = $N; return up(p) * own if p > 0 else own }\nfn up(p) { return down(p - 1) + p }",
        ],
        1,
    );
    (maker.forks, maker.is_in_function) = (5, false);
    let statements = [2, 1].map(|depth| maker.statements(depth)).join("\n");
    maker.forks += 1;
    let reports = (0..maker.random.u8(1..4)).map(|number| maker.report(number == 0)).join("\n");
    format!("{OPENING}\n{f}\n{down}\n{statements}\n{reports}\n")
}
