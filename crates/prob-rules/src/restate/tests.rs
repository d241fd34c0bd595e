//! Text in, text out: what is left to run of a program once it is restated.

use super::restated;
use crate::reduce::{Modes, Reduced};
use crate::typed::listing::listing;
use crate::Rules;
use prob_core::judge::Reader;

fn restatement(text: &str) -> Option<Vec<String>> {
    let game = Rules::parse(text).unwrap().start(&mut Reader::new(&b""[..])).unwrap();
    let restated = restated(&game).unwrap();
    let game = (!restated.is_stated_like(&game)).then(|| restated.without_rewrites())?;
    let program = Reduced::of(&game, &Modes::new()).unwrap();
    Some(listing(&game.prelude.rules.typed, &program.code.instructions, &program.slots))
}

#[test]
fn a_list_gives_way_to_its_totals() {
    let text = "xs = []; while sum(xs) < 9 { xs += [d6] }; report mean(len(xs))";
    let steps = [
        "1: BranchOn(Less, false) sum(xs), 9 -> 7",
        "2: t6 = Chance(Dice) 1, 6",
        "3: sum(xs) = Update(Some(Add)) sum(xs), t6",
        "4: t11 = Compare(Equal) t6, t6",
        "5: len(xs) = Update(Some(Add)) len(xs), t11",
        "6: Again -> 1",
        "8: End",
    ];
    assert_eq!(restatement(text).unwrap(), steps);
    // One is read at a varying place, and the other is made in a stretch.
    assert_eq!(restatement(&text.replace("len(xs)", "xs[len(xs) // 2]")), None);
    assert_eq!(restatement("xs = [d6 for i in 1 to 9]; report sum(xs)"), None);
}

#[test]
fn a_list_is_shortened_to_what_is_read() {
    let text = "xs = [0]; while xs[-1] != 6 { xs += [d6] }; report true";
    let steps = [
        "1: t2 = Call(Length) part of xs",
        "2: t4 = Call(FromEnd) t2, -1",
        "3: t5 = Index part of xs, t4",
        "4: BranchOn(Unequal, false) t5, 6 -> 9",
        "5: t9 = Chance(Dice) 1, 6",
        "6: part of xs = Push part of xs, t9",
        "7: part of xs = Call(Shorten(Kept { first: 0, last: 1, least: false, greatest: false })) part of xs",
        "8: Again -> 1",
        "9: Report(0) true",
        "10: End",
    ];
    assert_eq!(restatement(text).unwrap(), steps);
}

#[test]
fn a_number_keeps_only_its_remainder_or_stops_at_an_end() {
    let text = "x = 0; while d2 == 1 { x += 1 }; report x % 3";
    let steps = [
        "1: t4 = Chance(Dice) 1, 2",
        "2: BranchOn(Equal, false) t4, 1 -> 7",
        "3: x % 3 = Update(Some(Add)) x % 3, 1",
        "4: x % 3 = Arithmetic(Remainder) x % 3, 3",
        "6: Again -> 1",
        "7: t8 = Arithmetic(Remainder) x % 3, 3",
        "8: Report(0) t8",
        "9: End",
    ];
    assert_eq!(restatement(text).unwrap(), steps);
    let text = "best = 0; x = 0; while d2 == 1 { x += 1; best = max(best, x) }; report best > 4";
    let steps = [
        "2: t6 = Chance(Dice) 1, 2",
        "3: BranchOn(Equal, false) t6, 1 -> 12",
        "4: min(x, 5) = Update(Some(Add)) min(x, 5), 1",
        "5: min(x, 5) = Call(Least) min(x, 5), 5",
        "7: min(best, 5) = Call(Greatest) min(best, 5), min(x, 5)",
        "9: min(best, 5) = Call(Least) min(best, 5), 5",
        "11: Again -> 2",
        "12: t11 = Compare(Greater) min(best, 5), 4",
        "13: Report(0) t11",
        "14: End",
    ];
    assert_eq!(restatement(text).unwrap(), steps);
    // It may come back from past the end, is needed whole, or ends its own loop.
    assert_eq!(
        restatement(&text.replace("x += 1", "x += d3 - 2").replace("max(best, x)", "x > 4")),
        None
    );
    assert_eq!(restatement(&text.replace("> 4", "")), None);
    assert_eq!(restatement("x = 0; while x < 9 { x += d6 }; report x > 10"), None);
}
