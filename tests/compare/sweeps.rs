//! The spellings of a sweep, its figures, and its forms.

use super::{ask, play, prob, DAMAGE, HIT, MOVE};
use serde_json::{json, Value};

const ECHO: &str = "param x = 0; report mean(x)";

fn parsed(text: String) -> Value {
    serde_json::from_str(&text).unwrap()
}

#[test]
fn every_spelling_gives_its_exact_values() {
    for (spellings, values) in [
        ("1..3|1..=3|1 .. 3|1,2,3|1, 2, 3|1..2,3|1..3:1|1..3.5:1|100%..300%", "1 2 3"),
        (
            "0.1..0.3:0.1|0.1..0.3 step 0.1|0.1..0.3 by 0.1|10%..30%:10%|0.1..0.3..0.1",
            "1/10 1/5 3/10",
        ),
        ("0..1:1/3|0,1/3,2/3,1", "0 1/3 2/3 1"),
        ("9..1:-4|9,5,1", "9 5 1"),
        ("-1..-1|-1,", "-1"),
        ("100,200,300|100..300:100", "100 200 300"),
    ] {
        for spelling in spellings.split('|') {
            let outcome = play(ECHO, &format!("--set 'x={spelling}' --plain --exact"));
            assert_eq!(outcome.stderr, "", "{spelling}");
            let shown = outcome.success();
            let means = Vec::from_iter(shown.lines().map(|line| line.split_once(' ').unwrap().1));
            assert_eq!(means.join(" "), values, "{spelling}");
        }
    }
    let steps = play(ECHO, "--set x=5%..10%:2.5%").success();
    assert_eq!(steps, "    x  mean(x)\n 5.0%  0.05\n 7.5%  0.075\n10.0%  0.1\n");
}

#[test]
fn a_slip_in_a_sweep_is_refused_or_noted() {
    for (value, cause) in [
        ("1,000", "no thousands separators"),
        ("1..1,000", "no thousands separators"),
        ("0,05", "decimal comma"),
        ("0,6%", "give each value its %"),
        ("0.1..0.9", "as in 0.1..0.9:0.1"),
        ("10%..90%", "as in 10%..90%:10%"),
        ("1..9:0", "rises"),
        ("0...8:2", "two dots"),
        ("1,2,2", "\"2\" comes twice"),
        ("1,,2", "missing"),
        ("1,2,...,9", "a sweep is written"),
        ("1:9:2", "a sweep is written"),
        ("1 to 9 step 2", "a sweep is written"),
        ("0..10000", "limit of 10000"),
        ("0..1:1e-300", "limit of 10000"),
        ("1..9000,-9000..-1", "limit of 10000"),
        ("1,d6", "no name or roll"),
        ("1/3..2/3", "as in 1/3..2/3:1/3"),
        ("{1,2}", "a sweep is written"),
        ("very hard,1", "needs quotes"),
    ] {
        play(ECHO, &format!("--set 'x={value}'")).refused(cause);
    }
    for (value, note) in [("2,500", "one number is 2500"), ("0,5", "write 0.5"), ("1-8", "1..8")] {
        let outcome = play(ECHO, &format!("--set x={value}"));
        assert!(outcome.code == Some(0) && outcome.stderr.contains(note), "{value}");
    }
    play(HIT, "--set modifier=[1,2]").refused("modifier is set to one list");
    play(HIT, "--set modifier=1..101 --set armour=1..100").refused("limit of 10000");
    play(HIT, "--set modifier=1..2 --set armour=1..2 --vs modifier=1").refused("at most two");
}

#[test]
fn labels_lists_and_truths_are_swept_and_one_list_is_still_set() {
    let rules = "param xs = [1]; param mode = \"a\"; param on = true; report mean(sum(xs) + on + (mode == \"b, c..d\"))";
    assert_eq!(play(rules, "--set xs=[1,2] --plain").success(), "4\n");
    assert_eq!(play(rules, "--set 'xs=1 to 3' --set 'mode=\"b, c..d\"' --plain").success(), "8\n");
    let both = "--set 'xs=[1, 2],[5]' --set 'mode=a,\"b, c..d\"'";
    assert_eq!(
        play(rules, &format!("{both} --plain")).success(),
        "[1,2] a 4\n[1,2] \"b, c..d\" 5\n[5] a 6\n[5] \"b, c..d\" 7\n"
    );
    let reply = parsed(play(rules, &format!("{both} --json")).success());
    assert_eq!(reply["parameters"], json!(["xs", "mode"]));
    assert_eq!(reply["sweep"][1]["values"], json!([[1, 2], "b, c..d"]));
    assert_eq!(
        parsed(play(rules, "--set on=true,false --json").success())["sweep"][1]["value"],
        false
    );
    let csv = play(rules, "--set 'mode=\"=1+1\",\"a;=b\"' --csv").success();
    assert!(csv.contains("\n\"'=1+1\",") && csv.contains("\n\"a;=b\","), "{csv}");
}

#[test]
fn two_names_make_a_grid_and_rivals_can_be_one_of_them() {
    let grid = "--set modifier=0,5 --set armour=5..25:10";
    let shown = "hit, by modifier (down) and armour (across)\n\n\
                 modifier        5      15     25\n       \
                 0   80.00%  30.00%  0.00%\n       \
                 5  100.00%  55.00%  5.00%\n";
    assert_eq!(play(HIT, &format!("{grid} --percent")).success(), shown);
    let csv = "modifier,armour,hit\n0,5,4/5\n0,15,3/10\n0,25,0\n5,5,1\n5,15,11/20\n5,25,1/20\n";
    assert_eq!(play(HIT, &format!("{grid} --csv --exact")).success(), csv);
    assert_eq!(
        play(HIT, "--set armour=10,20 --vs modifier=5 --csv --exact").success(),
        "armour,design,hit\n10,as written,7/10\n10,modifier=5,4/5\n20,as written,1/5\n20,modifier=5,3/10\n"
    );
    let wide = play(HIT, "--set modifier=0,1 --set armour=1..60").success();
    assert!(
        wide.lines().all(|line| line.len() <= 110) && wide.matches("0.").count() > 100,
        "{wide}"
    );
}

#[test]
fn a_rival_file_is_swept_too_whatever_it_calls_its_reports() {
    let folder = tempfile::tempdir().unwrap();
    let other = folder.path().join("other.prob");
    std::fs::write(&other, "param armour = 0; report 2d10 >= armour").unwrap();
    let shown = play(HIT, &format!("--set armour=19..20 --vs '{}' --csv --exact", other.display()))
        .success();
    let chances = Vec::from_iter(shown.lines().map(|line| line.rsplit(',').next().unwrap()));
    assert_eq!(chances, ["hit", "1/4", "3/100", "1/5", "1/100"]);
}

#[test]
fn a_label_that_comes_late_stands_with_its_report() {
    let rules = MOVE.to_owned() + "; report \"ten\": x == 10";
    for values in ["-9,9,0", "9,0,-9"] {
        let shown = play(&rules, &format!("--set stat={values} --markdown")).success();
        let headings = Vec::from_iter(shown.lines().next().unwrap().split('|').map(str::trim));
        assert_eq!(headings[2..6], ["outcome: miss", "outcome: partial", "outcome: hit", "ten"]);
    }
}

#[test]
fn percentages_have_the_same_digits_and_are_for_people() {
    let column = |options: &str| {
        let shown =
            play(ECHO.replace("mean(x)", "flip(x)").as_str(), &format!("{options} --percent"))
                .success();
        Vec::from_iter(shown.lines().skip(1).filter_map(|line| line.split(' ').next_back()))
            .join(" ")
    };
    assert_eq!(column("--set x=0,1e-9,1/32,0.9999999,1"), "0.00% <0.01% 3.13% >99.99% 100.00%");
    assert_eq!(column("--set x=1e-5,1.5e-4"), "0.0010% 0.0150%");
    assert_eq!(column("--set x=1/3,1 --digits 0"), "33% 100%");
    assert!(play(MOVE, "--vs stat=1 --percent --markdown")
        .success()
        .contains("|    miss |     41.67% | 27.78% |"));
    assert!(ask("dice 'd4 > 1' --percent").success().ends_with("probability  75.00%\n"));
    for format in ["--csv", "--json", "--plain"] {
        let outcome = play(HIT, &format!("{format} --percent"));
        assert!(outcome.stderr.contains("changes nothing"));
        assert_eq!(outcome.success(), play(HIT, format).success());
    }
    play(HIT, "--percent --digits 7").refused("at most 6");
}

#[test]
fn a_sweep_shows_whole_distributions() {
    let shown = |rules: &str, view: &str| play(rules, &format!("--set dice=1,2 {view}")).success();
    assert!(shown(DAMAGE, "--distribution").contains("\n    6    16.67%    13.89%\n"));
    assert!(shown(DAMAGE, "--at-least").contains("\n  ≥ 6    16.67%    72.22%\n"));
    assert!(shown(DAMAGE, "--at-most").contains("\n  ≤ 6      100%    41.67%\n"));
    assert!(shown(DAMAGE, "--distribution --csv --exact")
        .starts_with("label,dice = 1,dice = 2\n1,1/6,0\n2,1/6,1/36\n"));
    let average = DAMAGE.to_owned() + " / dice";
    assert!(shown(&average, "--at-most").contains("≤ 3/2    16.67%     8.33%\n"));
    assert!(shown(&average, "--at-least").contains("≥ 11/2    16.67%     8.33%\n"));
    play(HIT, "--set armour=1,2 --at-most").refused("has none");
    play(DAMAGE, "--set dice=1,2 --distribution --plain").refused("use --csv");
}

/// Each row of a sweep is what the question gives when it is asked alone.
#[test]
fn every_model_is_swept_as_if_it_were_asked_again() {
    let chain = "a,b,1/2\na,a,1/2\nb,c,1";
    for (question, sweep, values) in [
        ("deck @ --draw 7 4", "40..60:20", ["40", "60"]),
        ("deck 60 --draw 7 lands=@:2..4 bolt=4", "23..24", ["23", "24"]),
        ("damage --hits 4 3 @ --kill 1,2", "1,5", ["1", "5"]),
        ("meet 0..60 0..60 --wait @", "5..10:5", ["5", "10"]),
        ("urn 2 @ 4", "3..4", ["3", "4"]),
        ("streak --chance @ --run 2 --trials 9", "1/3..2/3:1/3", ["1/3", "2/3"]),
        ("pity --base 10% --hard 5 --featured @", "50/50,75/25", ["50/50", "75/25"]),
        ("lottery --draws 2 @x3 1", "0.5,2", ["0.5", "2"]),
        ("chain - --steps @", "1..2", ["1", "2"]),
    ] {
        let asked = |value| {
            parsed(
                prob(&format!("ask {} --json --exact", question.replace('@', value)), chain)
                    .success(),
            )
        };
        let swept = asked(sweep);
        for (row, alone) in values.map(asked).iter().enumerate() {
            let own = &swept["sweep"][row];
            assert_eq!(
                [&own["summary"], &own["table"]],
                [&alone["summary"], &alone["table"]],
                "{question}"
            );
        }
    }
    assert_eq!(
        ask("urn 1 1..2 --csv --exact").success(),
        "count2,colour 1,colour 2\n1,1/2,1/2\n2,2/3,1/3\n"
    );
    assert_eq!(
        ask("pity --base 1/2 --set pulls=1..2 --plain --exact").success(),
        "1 1/2 2\n2 3/4 2\n"
    );
    assert_eq!(ask("streak --run 1 --set chance=1/2,1/4 --plain").success(), "0.5 2\n0.25 4\n");
    ask("streak --set chance=1/2,1/4").refused("--run");
    ask("pity --base 1% --set pull=1..2").refused("no argument \"pull\", only base");
    ask("streak --chance 0.5..1.5:0.5 --run 2").refused("with chance = 1.5: invalid value");
    ask("deck 1,000 --draw 7 4").refused("thousands");
}

#[test]
fn a_name_in_dice_notation_stands_for_its_value() {
    for (roll, value, meant) in [
        ("(n)d6", "3", "3d6"),
        ("nd6+n", "2", "2d6+2"),
        ("4d6kh(n)", "3", "4d6kh3"),
        ("5d6cs>=(n)", "5", "5d6cs>=5"),
        ("2d(n)", "8", "2d8"),
        ("d20 - n/2", "-3", "d20+2"),
        ("d6 + abs(n)", "-3", "d6+3"),
        ("min(d6, n)", "2", "min(d6,2)"),
        ("2*n", "d4+1", "2*(d4+1)"),
        ("d{0:n,1:2/3}", "1/3", "d{0,1,1}"),
    ] {
        let named = ask(&format!("dice '{roll}' --set n={value} --csv --exact"));
        assert_eq!(
            named.success(),
            ask(&format!("dice '{meant}' --csv --exact")).success(),
            "{roll}"
        );
    }
    assert_eq!(
        ask("dice 'd20 + bonus >= ac' --set bonus=-1,1 --set ac=10,20 --plain --exact").success(),
        "-1 10 1/2\n-1 20 0\n1 10 3/5\n1 20 1/10\n"
    );
    assert_eq!(
        ask("dice '(n)d6' --set n=1..2 --vs d8 --plain").success(),
        "1 \"(n)d6\" 3.5\n1 d8 4.5\n2 \"(n)d6\" 7\n2 d8 4.5\n"
    );
    assert_eq!(ask("dice '(n)d6' --set n=1 --vs n=2 --plain").success(), "3.5\n7\n");
    ask("dice 4d6k3 --set k=1..2").refused("has no \"k\"");
    ask("dice 'n*d6' --set n=1/2").refused("whole numbers");
    ask("dice '(n)d6'").refused("--set n=1..8");
    ask("dice 'd(n)' --set n=-1..1").refused("with n = -1: ");
}

#[test]
fn every_model_has_rivals() {
    for (first, rival, meant) in [
        ("pity --base 10% --hard 9", "hard=5; base=20%", "pity --base 20% --hard 5"),
        (
            "pity --base 10% --featured 1/2",
            "--no-guarantee --hard 5",
            "pity --base 10% --featured 1/2 --no-guarantee --hard 5",
        ),
        ("deck 60 --draw 7 lands=24:2..4", "lands=26", "deck 60 --draw 7 lands=26:2..4"),
        ("deck 60 --draw 7 24:2", "40 lands=17:3+", "deck 40 --draw 7 17:3+"),
        ("urn 2 3", "4 5 6", "urn 4 5 6"),
        ("race HH TH", "odds=H=0.6,T=0.4", "race HH TH --odds H=0.6,T=0.4"),
        ("meet 0..9 0..9 --wait 1,2", "wait=3", "meet 0..9 0..9 --wait 3"),
        ("chain -", "from=b", "chain - --from b"),
    ] {
        let asked =
            |line: &str| parsed(prob(&format!("ask {line} --json"), "a,b,1\nb,c,1").success());
        let (both, alone) = (asked(&format!("{first} --vs '{rival}'")), asked(meant));
        assert_eq!(both["summary"], asked(first)["summary"], "{first}");
        let own = &both["vs"][0];
        assert_eq!(
            [&own["summary"], &own["table"]],
            [&alone["summary"], &alone["table"]],
            "{first}"
        );
    }
    assert!(ask("pity --base 1/2 --hard 2 --vs hard=1 --csv")
        .success()
        .starts_with("label,hard=2,hard=1\n"));
    ask("pity --base 1% --vs soft=9").refused("--vs \"soft=9\": the following required");
}

#[test]
fn notes_and_errors_name_their_values() {
    let notes = |line: &str| ask(line).stderr;
    let hint = "at a base chance of 0.6, pull 90 is hardly ever reached without a success: is 0.6% meant?\n";
    assert_eq!(notes("pity --base 0.6 --hard 90 --pulls 1..5"), format!("prob: {hint}"));
    assert_eq!(
        notes("pity --base 0.6 --hard 2,90 --pulls 1..5"),
        format!("prob: with hard = 90: {hint}")
    );
    let many = notes("pity --base 0.6 --hard 20..60");
    assert!(
        many.lines().count() == 11 && many.contains("with hard = 30 to 60: more such notes"),
        "{many}"
    );
    let rules = "param a = 1; param b = 1; report mean(d2 / (a - b))";
    play(rules, "--set a=1..3 --set b=0,2").refused("with a = 2 and b = 2: line 1");
}
