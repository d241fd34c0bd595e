//! `deal`, `shuffle`, `binomial`, `poisson` and variables in dice notation.

use crate::walker::assert_agrees;
use crate::{headline, is, seeds, solve, KINDS};
use prob_core::judge::Reader;
use prob_models::Wanted;
use prob_rules::{Detail, Rules};

#[track_caller]
fn assert_gives(text: &str, truth: &str) {
    for wanted in KINDS {
        let outcome = solve(text, "", wanted, Detail::Means).unwrap();
        let value = headline(&outcome.reports[0].answer).unwrap();
        assert!(is(value, &truth.parse().unwrap()), "{text}: {value:?}");
        assert!(outcome.notes.is_empty(), "{text}");
    }
}

#[test]
fn draws_have_their_known_odds() {
    for (text, truth) in [
        ("deck = 1 to 10; report sum(deal(deck, 3)) + 100 * len(deck)", "1433/2"),
        ("deck = [r for r in 1 to 13 for s in 1 to 4]; report deal(deck) == deal(deck)", "1/17"),
        ("deck = [0] * 90 + [1] * 10; report deal(deck, 3) == [1, 0, 1]", "9/1078"),
        ("p = shuffle(0 to 5); report all([p[i] != i for i in 0 to 5])", "53/144"),
        ("report index(shuffle([1] + [0] * 39), 1)", "39/2"),
        ("report binomial(100, 0.3)", "30"),
        ("report binomial(70, 1/2) == 70", "1/1180591620717411303424"),
        ("report binomial(9, 0) + binomial(9, 1) + binomial(0, 1/2) + poisson(0)", "9"),
        ("n = d2 + 2; k = 2; report roll(\"(n)d6kh(k)\")", "721/81"),
        ("d = 100; report roll(\"(d4)d6\")", "35/4"),
        ("t = 5; m = -2; report roll(\"3d6cs>=(t) - (m) + abs( m ) [cold (x)] # (y)\")", "5"),
        ("s = 4; report roll(\"d(s)! >= 9\")", "1/16"),
        (
            "deck = [1, -1] * 10; gain = 0\n\
             while len(deck) > 0 and choose_max([1, 0]) == 1 { gain += deal(deck) }; report mean(gain)",
            "26995/16796",
        ),
    ] {
        assert_gives(text, truth);
    }
}

#[test]
fn a_deal_changes_its_deck_in_the_order_of_the_text() {
    for text in [
        "deck = [1, 2, 1]; report [len(deck), deal(deck), len(deck), deck[0]]",
        "deck = [1, 2, 1]; report (deck + [deal(deck)] + deck)",
        "deck = [3, 4]; report deck == [deal(deck)] + deck",
        "deck = [3, 4, 5]; deck = deck + [deal(deck)]; report deck",
        "deck = [3, 4, 5]; deal(deck); report deck",
        "deck = [0, 1, 2]; report sum(deal(deck, deal(deck))); report len(deck)",
        "decks = [[1, 2], [3, 4, 4]]; i = d2 - 1; x = deal(decks[i]); report x + sum(decks[1])",
        "decks = [[1, 2], [3, 4, 4]]; x = deal(decks[-1], 2); report x + decks[1]",
        "deck = 1 to 3; fn next() { return deal(deck) }; report deck + [next()] + deck",
        "deck = 1 to 3; fn peek(own) { return deal(own) }; report [peek(deck)] + deck",
        "deck = [[1, 2], 1 to 2, [3, 4]]; x = deal(deck); report [x, deck[0]]",
        "deck = 1 to 3; x = 0; for card in deck { x = 2 * x + card * deal(deck) }; report x",
    ] {
        assert!(assert_agrees(text), "{text}");
    }
}

#[test]
fn random_deals_agree_with_the_walker() {
    for seed in seeds(40) {
        let random = &mut fastrand::Rng::with_seed(seed);
        let deck = Vec::from_iter((0..random.usize(1..=4)).map(|_| random.u8(..3)));
        let (count, trials) = (random.usize(..=3), random.usize(..=2));
        let text = format!(
            "deck = {deck:?}\nhand = deal(deck, {count})\nrest = shuffle(deck)\n\
             report sum([x * 3 ** i for i, x in enumerate(hand + rest + deck)])\n\
             report binomial({trials}, 1 / (2 + len(rest)))"
        );
        assert!(assert_agrees(&text), "{text}");
    }
}

#[test]
fn simulation_meets_the_known_means() {
    for (text, truth) in [
        ("deck = [1, 1, 2, 8]; deal(deck); report mean(deal(deck) * deal(deck, 2)[1])", 37.0 / 6.0),
        ("report mean(shuffle(1 to 52)[51])", 26.5),
        ("report mean(binomial(1000000, 0.3))", 3e5),
        ("report mean(poisson(d4))", 2.5),
        ("n = 2; report mean(roll(\"(n)d6!\"))", 8.4),
        ("report roll(\"d6! > d6!\")", 3.0 / 7.0),
    ] {
        let game = Rules::parse(text).unwrap().start(&mut Reader::new(&b""[..])).unwrap();
        let estimate = game.simulate(4000, 1).unwrap().reports[0].summary[0].1.unwrap();
        assert!((estimate.value - truth).abs() < estimate.high - estimate.low, "{text}");
    }
}

#[test]
fn mistakes_name_their_cause_and_place() {
    for (text, cause) in [
        ("deck = [1, 2]; report sum(deal(deck, 3))", "column 27: this deals 3 of only 2"),
        ("deck = [1]; deal(deck); report deal(deck)", "column 32: there is nothing left to deal"),
        ("report deal(1 to 6)", "column 13: `deal` takes its cards out of a variable"),
        ("deck = 6; report deal(deck)", "expected a list, found 6"),
        ("deck = 1 to 6; shuffle(deck); report deck", "write `deck = shuffle(deck)`"),
        ("report table(shuffle(1 to 52))", "52 cards come in too many orders"),
        ("report binomial(3, 30)", "expected a chance from 0 to 1, found 30"),
        ("report poisson(-1)", "expected a rate of 0 or more"),
        ("report poisson(2) == 0", "column 8: `poisson` has endlessly many outcomes"),
        ("report roll(\"2d6 + (bonus)\")", "column 21: `bonus` is never set"),
        ("n = 1/2; report roll(\"(n)d6\")", "expected a whole number, found 0.5"),
        ("count = 2; report roll(\"(count)d6 +\")", "in the dice notation, column 12"),
        ("n = 2; dice = \"(n)d6\"; report roll(dice)", "only where it is written in the call"),
    ] {
        let error = solve(text, "", Wanted::Fractions, Detail::Means).err().unwrap().to_string();
        assert!(error.contains(cause), "{text}\n{error}");
    }
}
