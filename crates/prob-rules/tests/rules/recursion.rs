//! Functions that call themselves and each other.

use crate::errors::assert_all as assert_refused;
use crate::language::{assert_all, exactly};
use crate::walker::walk;
use crate::{headline, is, rounds, seeds, solve};
use prob_core::budget::Budget;
use prob_models::Wanted;
use prob_rules::Detail;

const FIB: &str = "fn fib(n) { if n < 2 { return n }; return fib(n - 1) + fib(n - 2) }";

#[test]
fn each_call_has_its_own_variables() {
    assert_all(&[
        (&format!("{FIB}; report fib(2d6)"), "220/9"),
        ("fn depth(n) { if n == 0 { return 0 }; return 1 + depth(pick(0 to n - 1)) }; report mean(depth(8))", "761/280"),
        ("fn even(n) { return n == 0 or odd(n - 1) }; fn odd(n) { return n > 0 and even(n - 1) }; report even(d5); report odd(7)", "2/5 1"),
        ("fn f(n) { if n > 0 { unread = d2 + f(n - 1) }; return n }; report f(2)", "2"),
        ("fn f(a, b, n) { return [a, b] if n == 0 else f(b, a, n - d1) }; report f(1, 2, 3)", "2,1"),
        ("fn f(n) { t = 0; for i in 1 to n { repeat 2 { t += i * f(i - 1) } }; return t + d2 }; report f(2)", "45/2"),
        ("fn f(n) { if n % 2 == 1 { x = n }; y = f(n - d1) if n > 0 else 0; return y * 10 + (x if n % 2 == 1 else 0) }; report f(3)", "103"),
        ("fn ways(xs) { return [[]] if xs == [] else [[x] + p for x in xs for p in ways(remove(xs, x))] }; report ways(1 to 3)[3]", "2,3,1"),
        (&format!("{FIB}; fn half(n) {{ return n // 2 }}; fn f(n) {{ return 0 if n == 0 else 2 * f(half(n)) + fib(n) }}; report f(f(3) + d1)"), "11"),
    ]);
}

#[test]
fn calls_may_change_outer_variables_stop_observe_and_choose() {
    assert_all(&[
        ("moves = 0; fn hanoi(n) { if n > 0 { hanoi(n - 1); moves += 1; hanoi(n - 1) } }; hanoi(d4); report moves", "13/2"),
        ("n = 0; fn f(k) { if k == 0 { return 0 }; n += d1; return f(k - 1) + n }; report f(3)", "9"),
        ("n = 0; fn f(k) { n += 1; if d2 == 1 { stop }; if k > 0 { f(k - 1); n += 10 } }; f(1); report n", "4"),
        ("fn f(n) { if n == 0 { return 0 }; x = d2; y = f(n - 1); observe x + y != 2; return x + y }; report f(2)", "3"),
        ("fn best(n) { x = d6; if n == 1 or choose_max([true, false]) { return x }; return best(n - 1) }; report best(3)", "14/3"),
    ]);
}

#[test]
fn a_tail_call_is_a_loop() {
    assert_all(&[
        ("fn walk(x) { if x == 0 or x == 10 { return x }; return walk(x + pick([-1, 1])) }; report walk(3) == 10", "3/10"),
        ("fn ann() { return true if d6 == 6 else bob() }; fn bob() { if d6 == 6 { return false }; won = ann(); return won }; report ann()", "6/11"),
        ("n = 0; fn go() { n += 1; if d6 != 6 { go() } }; go(); report mean(n)", "6"),
        ("fn f(x) { return true if x == 1 else f(x * d1) }; report f(d2)", "1/2"),
    ]);
}

#[test]
fn what_is_added_to_a_call_is_summed_on_the_way_down() {
    assert_all(&[
        ("fn f(n) { return 0 if n == 0 else d6 + f(n - 1) }; report f(30)", "105"),
        ("fn f(n) { if n == 0 { return 0 }; x = d6; return f(n - 1) + x }; report f(30)", "105"),
        ("fn f(n) { if n == 0 { return [0] }; x = [n * d1]; return x + f(n - 1) if n % 2 == 0 else f(n - 1) + x }; report f(4)", "4,2,0,1,3"),
        ("fn f(n) { return d2 if n == 0 else f(n - 1) + f(n - 1) }; report f(3)", "12"),
    ]);
}

#[test]
fn depth_takes_linear_time() {
    let search = "n = 100000; next = [[v + 1] if v + 1 < n else [] for v in 0 to n - 1]";
    assert_all(&[
        (&format!("{search}; fn size(g, v) {{ return 1 + sum(size(g, u) for u in g[v]) }}; report size(next, 0)"), "100000"),
        (&format!("{search}; seen = [false] * n; fn visit(v) {{ seen[v] = true; for u in next[v] {{ visit(u) }} }}; visit(0); report all(seen)"), "1"),
        ("fn f(n) { if n == 0 { return [] }; xs = f(n - 1); xs += [n]; return xs }; report len(f(50000))", "50000"),
    ]);
}

#[test]
fn results_are_remembered_while_what_they_read_is_unchanged() {
    let scaled = "fn f(n) { return k[0] if n == 0 else f(n - 1) + f(n - 1) }";
    assert_all(&[
        (&format!("{FIB}; report fib(90)"), "2880067194370816120"),
        (&format!("{FIB}; report sum(fib(n) % 2 for n in 1 to 3000)"), "2000"),
        (&format!("{scaled}; k = [1]; t = []; repeat 3 {{ t += [f(60) >> 60]; k[0] += d2 }}; report t"), "1,5/2,4"),
        (&format!("{scaled}; k = [1]; t = []; repeat 3 {{ t += [f(60) >> 60]; k[0] += 1 }}; report t"), "1,2,3"),
        ("fn f(n, k) { return k if n == 0 else f(n - 1, k) + f(n - 1, k) }; report [f(60, k) >> 60 for k in [1, 2, 1]]", "1,2,1"),
        ("fn f(n) { return 1 if n == 0 else g(n - 1) + g(n - 1) }; fn g(n) { return 2 if n == 0 else f(n - 1) * 2 }; report [f(2), f(3)]", "4,16"),
    ]);
    // Holding on to `parent` would copy it at each change.
    let unions = "parent = [v for v in 0 to 30000]; fn root(v) { return v if parent[v] == v else root(parent[v]) }
        for v in 1 to 30000 { parent[root(v)] = root(v - 1) }; report root(30000)";
    assert_eq!(exactly(unions), "0");
}

#[test]
fn remembering_gives_way_when_memory_is_short() {
    let text = "fn leaves(n) { return 1 if n >= 30000 else leaves(2 * n) + leaves(2 * n + 1) }; report leaves(1) == 30000";
    let outcome = Budget { seconds: 5.0, bytes: 1e6 }
        .apply(|| solve(text, "", Wanted::Fractions, Detail::Means));
    assert!(is(headline(&outcome.unwrap().reports[0].answer).unwrap(), &num_traits::one()));
}

#[test]
fn a_loop_is_endless_only_if_all_that_its_calls_read_repeats() {
    assert_all(&[
        (&format!("{FIB}; while fib(5) > 0 {{ }}; report true"), "0"),
        ("fn f(n) { i = 0; while i < 2 { i += 1 }; return n == 0 or f(n - 1) }; report f(2000)", "1"),
        ("left = 2000; fn f() { if left == 0 { return d2 }; left -= 1; go = true; while go { go = false }; return f() }; report f()", "3/2"),
    ]);
}

#[test]
fn errors_show_the_call_that_they_are_in() {
    assert_refused(&[
        ("fn f(n) { return f(n + 1) + 1 }; report f(0)", "line 1, column 4: `f` comes to call itself on every path"),
        ("fn f() { return d6 + g() }; fn g() { return f() }; report f()", "on every path"),
        ("fn f(n) { if n == 0 { return 1 }\nx = n; return 1 / (f(n - 1) - 1 + x - 1) }; report f(3)", "with x = 1"),
        ("fn f(n) { if n > 0 { return 2 * f(n - 1) } }; report f(2)", "without returning"),
        ("fn f(n) { if n == 0 { return 1 }; f(n - d1) }; report f(2)", "without returning"),
        ("fn f(n) { if n == 1 { x = 5 }; return x if n == 0 else f(n - 1) }; report f(1)", "`x` has no value"),
        ("fn f(n) { if n == 0 { return 0 }; x = d2 - 1; f(n - 1); y = 1 / x; return 0 }; report f(2)", "divides by zero"),
        ("fn f(n) { return n == 0 or f() }; report f(1)", "takes 1 argument"),
    ]);
    let skips_its_end = "fn f(n) { if n == 0 { return 0 }\nreturn f(n - 2) }; report f(5)";
    let error = solve(skips_its_end, "", Wanted::Floats, Detail::Means).err().unwrap().to_string();
    assert!(error.starts_with("line 2, column 8: calls are nested past the limit"), "{error}");
}

/// Three functions that call each other with a smaller `n`, in every position that a call can have.
fn random_cycles(seed: u64) -> String {
    let mut random = fastrand::Rng::with_seed(seed);
    // Without chance and outer changes results are remembered, and with chance there are tail calls.
    let (has_chance, changes_outer, functions) =
        (random.bool(), random.bool(), random.usize(1..=3));
    let mut pick = |options: &[&str]| options[random.usize(..options.len())].to_owned();
    let statements = [
        "x = VALUE + CALL",
        "x = CALL * 2 - VALUE",
        "a, b = b, VALUE",
        "CALL",
        "if VALUE % 2 == 0 { y = CALL }",
        "for i in 1 to 2 { x += i * CALL }",
        "if VALUE > 2 { return CALL }",
        "xs += [VALUE, CALL]",
        "OUTER",
        "if a % 2 == 0 { y = VALUE }; x = CALL; if a % 2 == 0 { x += y }",
    ];
    let ends = [
        "CALL",
        "VALUE + CALL",
        "CALL + VALUE",
        "CALL + CALL",
        "CALL if a > b else VALUE",
        "x + sum(xs) + b",
    ];
    let mut text = String::from("k = 1; ks = [1, 2]\n");
    for name in &["f", "g", "h"][..functions] {
        let [first, second, end] = [&statements[..], &statements, &ends].map(&mut pick);
        text += &format!("fn {name}(n, a, b) {{ x = a; xs = []; if n <= 0 {{ return VALUE }}; {first}; {second}; return {end} }}\n");
    }
    text += "t = []; repeat 2 { t += [f(2, 1, 2)]; CHANGE }\nreport t; report k + f(1, 1, 2)";
    let values = ["a", "b", "x", "n", "k", "ks[0]", "3", "d2"];
    let blanks: [(&str, &[&str]); 5] = [
        ("CHANGE", &["", "k += 1", "ks[0] += 1"]),
        ("OUTER", &["x += 1", "k += a", "ks[0] += 1"][..if changes_outer { 3 } else { 1 }]),
        (
            "CALL",
            &[
                "NAME(n - 1, a, b)",
                "NAME(n - 1, b, a)",
                "NAME(n - 1, VALUE, b)",
                "NAME(n - 2, a, n)",
            ],
        ),
        ("NAME", &["f", "g", "h"][..functions]),
        ("VALUE", &values[..7 + usize::from(has_chance)]),
    ];
    for (blank, options) in blanks {
        while text.contains(blank) {
            text = text.replacen(blank, &pick(options), 1);
        }
    }
    text
}

#[test]
fn random_cycles_agree_with_the_walker() {
    let walked = seeds(60).map(random_cycles).filter_map(|text| Some((walk(&text, 100)?, text)));
    let checked = walked.inspect(|(walked, text)| walked.assert_agrees(text)).count();
    assert!(checked as u64 > rounds(60) / 2, "only {checked} programs were walked");
}
