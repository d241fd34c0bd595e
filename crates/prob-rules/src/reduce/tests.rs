//! Text in, text out: the types that a program gets, and what each pass changes in it.

use super::{Draft, Modes, Reduced, PASSES};
use crate::typed::listing::{listing, type_name};
use crate::typed::Variable;
use crate::Rules;
use itertools::Itertools;
use prob_core::judge::Reader;

/// The lines that the pass with this number takes out, and then those that it puts in.
#[track_caller]
fn assert_change(pass: usize, text: &str, change: &[&str]) {
    let game = Rules::parse(text).unwrap().start(&mut Reader::new(&b""[..])).unwrap();
    let modes = Modes::new();
    let mut draft = Draft::new(&game, &modes).unwrap();
    let constants = draft.typed.first_values().unwrap();
    PASSES[..pass].iter().for_each(|pass| pass(&mut draft));
    let before = listing(draft.typed, &draft.instructions, &constants);
    PASSES[pass](&mut draft);
    let after = listing(draft.typed, &draft.instructions, &constants);
    let only_in = |own: &[String], other: &[String], mark: char| {
        own.iter()
            .filter(|line| !other.contains(line))
            .map(|line| format!("{mark} {line}"))
            .collect_vec()
    };
    assert_eq!([only_in(&before, &after, '-'), only_in(&after, &before, '+')].concat(), change);
}

#[test]
fn each_variable_gets_every_kind_that_can_reach_it() {
    let text = r#"n = d6; half = n / 2; rounded = half // 1; is_high = roll("d6 > 3"); total = is_high + 1
        grid = [[0] * 2] * 2; grid[0][1] = "hit"; row = grid[1]; some = row[0 to 0]
        late = 0; while d2 == 1 { early = late; late = [x > 1 for x in pool(2, 6)] }
        report n"#;
    let typed = Rules::parse(text).unwrap().typed;
    let line = |(variable, &own): (&Variable, _)| match variable {
        Variable::Named(name) => Some(format!("{name}: {}", type_name(own))),
        _ => None,
    };
    let types = [
        "n: whole",
        "half: whole|fraction",
        "rounded: whole",
        "is_high: truth",
        "total: whole",
        "grid: [[whole|label]]",
        "row: [whole|label]",
        "some: whole|label|[whole|label]",
        "late: whole|[truth]",
        "early: whole|[truth]",
        "x: whole",
    ];
    assert_eq!(typed.variables.iter().zip(&typed.code.types).filter_map(line).collect_vec(), types);
}

#[test]
fn what_only_comes_before_the_first_fork_is_dropped() {
    assert_change(0, "n = 3; report d6 > n", &["- 0: n = Copy 3"]);
}

#[test]
fn what_is_the_same_in_every_run_is_worked_out_once() {
    let change = ["- 3: t8 = Arithmetic(Subtract) n, 1", "- 4: t9 = Call(Range) 0, t8"];
    assert_change(1, "n = 3; x = d6; report x in 0 to n - 1", &change);
    // A run may never come to the error.
    assert_change(1, "n = 0; if d2 == 3 { never = 1 / n }; report n", &[]);
}

#[test]
fn a_variable_that_only_builds_on_itself_is_dropped() {
    let change = ["- 3: junk = Update(Some(Multiply)) junk, 2"];
    assert_change(2, "junk = 1; while d2 == 1 { junk *= 2 }; report true", &change);
    assert_change(2, "x = d6; unread = 1 / (x - 1); report x", &[]);
}

#[test]
fn a_counter_leaves_the_state() {
    let change = [
        "- 2: hits = Update(Some(Add)) hits, 1, t4",
        "- 3: Report(0) hits",
        "+ 2: Count { counter: 0, operator: Add } 1, t4",
    ];
    assert_change(3, "hits = [0, 0, 0]; hits[d2] += 1; report hits", &change);
    // One is read on the way, and by its type the other only gains items.
    assert_change(3, "n = 0; n += d6; if n > 3 { n += 1 }; report n", &[]);
    assert_change(3, "xs = []; xs += [d6]; report xs", &[]);
}

#[test]
fn a_result_goes_straight_to_its_variable() {
    let change = ["- 0: t3 = Chance(Dice) 1, 6", "- 1: x = Copy t3", "+ 0: x = Chance(Dice) 1, 6"];
    assert_change(5, "x = d6; report x", &change);
}

#[test]
fn an_exchangeable_list_becomes_a_bag() {
    let text = "xs = [2, 0, 2]; i = d3 - 1; if xs[i] > 0 { xs[i] -= 1 }; report 1 in xs";
    let change = [
        "- 1: t5 = Chance(Dice) 1, 3",
        "- 2: t7 = Arithmetic(Subtract) t5, 1",
        "- 4: t8 = Index xs, i",
        "- 6: xs = Update(Some(Subtract)) xs, 1, i",
        "- 7: t12 = Compare(In) 1, xs",
        "+ 1: t5 = PickFromBag(Index { draw: Dice, arity: 2, first: 1 }) 1, 3, xs",
        "+ 2: t7 = Copy t5",
        "+ 4: t8 = Bag(Read) xs, i",
        "+ 6: xs = Bag(Write(Some(Subtract), 1)) xs, 1, i",
        "+ 7: t12 = Bag(Test(Compare(In, 1))) 1, xs",
    ];
    assert_change(4, text, &change);
    // The first item is not like the others.
    assert_change(4, "xs = [2, 0, 2]; xs[d3 - 1] = 1; report xs[0]", &[]);
}

#[test]
fn the_count_of_a_long_loop_becomes_a_clock() {
    let text = "x = 0; repeat 1e9 { x = (x + d2) % 3 }; report x";
    let change = [
        "- 3: t4 = Update(Some(Subtract)) t4, 1",
        "+ 3: t4 = Tick { clock: 0, operator: Subtract } t4, 1",
    ];
    assert_change(6, text, &change);
    assert_change(6, &text.replace("1e9", "100"), &[]);
    assert_change(6, "x = 0; for i in 1 to 1e9 { x = (i + d2) % 3 }; report x", &[]);
}

#[test]
fn a_wide_pick_may_add_its_mean_to_a_counter_of_which_only_that_is_asked() {
    let averaged = |text: &str| {
        let game = Rules::parse(text).unwrap().start(&mut Reader::new(&b""[..])).unwrap();
        let plan = Reduced::of(&game, &Modes::new()).unwrap().ranges;
        plan.averaged.iter().map(|&slot| game.prelude.rules.name_of(slot as usize)).collect_vec()
    };
    let text = "a = 0; b = 0; x = d100; a += x; b += x; report mean(a); report b";
    assert_eq!(averaged(text), ["a"]);
    assert!(averaged(&text.replace("a += x", "a += x; observe x > 9")).is_empty());
}
