//! The options of `prob run`, and what each format does with users' text.

use super::{example, run_rules};
use crate::support::{prob, run, text};
use serde_json::Value;
use std::fs;

fn printed(rules: &str, options: &[&str]) -> String {
    run_rules(rules, options, "").success()
}

fn json(rules: &str, options: &[&str]) -> Value {
    serde_json::from_str(&printed(rules, &[options, &["--json"]].concat())).unwrap()
}

#[test]
fn plain_output_has_a_line_for_each_report() {
    let rules = "x = d3; report x > 1; report x; report [x, 2 * x]; report [\"a\", \"b\"][x % 2]";
    assert_eq!(
        printed(rules, &["--plain"]),
        "0.666666666667\n2\n2 4\n0.333333333333 0.666666666667\n"
    );
    assert_eq!(printed(rules, &["--plain", "--exact"]), "2/3\n2\n2 4\n1/3 2/3\n");
    assert_eq!(printed(rules, &["--plain", "--mod", "7"]), "3\n2\n2 4\n5 3\n");
    assert_eq!(
        printed("report d3 == 1", &["--plain", "--digits", "20"]),
        "0.33333333333333333333\n"
    );
    assert_eq!(printed(&example("trap"), &["--plain", "--exact"]), "2/3\ninf\n");
    let endless = "x = d2; while x == 1 { }; report [x, x]";
    assert_eq!(printed(endless, &["--plain"]), "inf inf\n");
    assert_eq!(json(endless, &[])["reports"][0]["means"], serde_json::json!([null, null]));
}

#[test]
fn a_sweep_has_a_row_for_each_value() {
    let rules =
        "param n = 1; param k = 0; read m in 1 to 9; report \"top\": max(pool(n, m)) + k == m";
    let swept = |options: &[&str]| run_rules(rules, &[&["--set", "n=1..3"], options].concat(), "2");
    assert_eq!(swept(&["--csv", "--exact"]).success(), "n,top\n1,1/2\n2,3/4\n3,7/8\n");
    assert_eq!(swept(&["--plain", "--set", "k=1"]).success(), "1 0.5\n2 0.25\n3 0.125\n");
    let reply: Value = serde_json::from_str(&swept(&["--json"]).success()).unwrap();
    assert_eq!(
        reply["sweep"][2]["reports"][0]["summary"]["probability"]["float"].as_f64(),
        Some(0.875)
    );
    let long = "param n = 1; report pick(1 to 1000)";
    run_rules(long, &["--set", "n=1..1000", "--json", "--max-memory", "2MB"], "").refused("memory");
    assert!(swept(&["--set", "k=0..1", "--plain"]).success().ends_with("3 0 0.875\n3 1 0.125\n"));
    swept(&["--set", "n=2"]).refused("set twice");
    for (setting, cause) in [
        ("m=1", "not a `param`"),
        ("n=3..1", "rises"),
        ("n=d6", "no name or roll"),
        ("n=1/0", "zero"),
        ("n", "n=20"),
    ] {
        run_rules(rules, &["--set", setting], "2").refused(cause);
    }
    assert_eq!(
        printed(
            "param mode = \"easy\"; report mode == \"hard\"",
            &["--plain", "--set", "mode=hard"]
        ),
        "1\n"
    );
}

#[test]
fn pigs_strategy_fits_a_screen_and_is_whole_for_programs() {
    let pig = example("pig");
    let shown = printed(&pig, &["--strategy"]);
    assert!(
        shown.lines().count() <= 30 && shown.lines().all(|line| line.chars().count() <= 100),
        "{shown}"
    );
    let small = ["--strategy", "--set", "goal=4", "--exact"];
    let csv = printed(&pig, &[&small[..], &["--csv"]].concat());
    assert_eq!(csv, "line,score,points,option,worth,chosen\n12,0,2,roll,3/14,true\n12,0,2,hold,6/5,false\n12,0,3,roll,3/14,true\n12,0,3,hold,6/5,false\n");
    let first = &json(&pig, &small)["strategy"][0];
    assert_eq!(
        [&first["state"]["points"], &first["choice"], &first["options"][1]["worth"]["exact"]],
        ["2", "roll", "6/5"]
    );
    run_rules("report d6", &["--strategy"], "").refused("needs a `choose_max`");
}

#[test]
fn estimates_are_marked_and_repeat_with_their_seed() {
    let (rules, options) = (example("even-rolls"), ["--simulate", "1e4", "--seed", "7"]);
    let reply = json(&rules, &options);
    let [low, high] =
        ["low", "high"].map(|end| reply["reports"][0]["summary"]["mean"][end].as_f64().unwrap());
    assert!(
        low - 0.03 < 1.5
            && 1.5 < high + 0.03
            && high - low < 0.1
            && reply["estimate"]["kept"].as_u64() < Some(3000)
    );
    assert!(reply == json(&rules, &options) && reply != json(&rules, &options[..2]));
    assert!(printed(&rules, &options).contains("95% interval"));
    assert!(run_rules(&rules, &["--simulate", "99", "--plain"], "").stderr.contains("estimates"));
    run_rules(&example("pig"), &options, "").refused("cannot be simulated");
    run_rules(&example("trap"), &["--simulate", "99", "--max-time", "0.1"], "")
        .refused("raise --max-time");
}

#[test]
fn labels_stay_text() {
    let rules = "param n = 1; x = choose_max([\"=1+1\", \"<b>|*\u{1B}\"]); report \"@a<&\": d2 > n; report x";
    let folder = tempfile::tempdir().unwrap();
    let chart = folder.path().join("chart.svg");
    for options in [
        &["--csv"][..],
        &["--csv", "--strategy"],
        &["--csv", "--set", "n=0..1"],
        &["--markdown", "--strategy"],
        &[],
    ] {
        let shown = printed(rules, &[options, &["--svg", text(&chart)]].concat());
        let is_formula = |cell: &str| options.contains(&"--csv") && cell.starts_with(['=', '@']);
        assert!(!shown.contains('\u{1B}') && !shown.split([',', '\n']).any(is_formula), "{shown}");
        assert!(!options.contains(&"--markdown") || !shown.contains("|*"), "{shown}");
        let picture = fs::read_to_string(&chart).unwrap();
        assert!(roxmltree::Document::parse(&picture)
            .unwrap()
            .descendants()
            .any(|node| node.text().is_some_and(|text| text.contains("@a<&"))));
    }
    assert_eq!(json(rules, &[])["reports"][0]["label"], "@a<&");
}

#[test]
fn a_fraction_is_guarded_as_a_label_and_bare_as_a_value() {
    let csv = |rules, options: &[&str]| printed(rules, &[options, &["--csv"]].concat());
    assert_eq!(csv("report d2 / 2", &["--exact"]), "label,chance\n'1/2,1/2\n1,1/2\n");
    let two = csv("report \"1-2\": -d2 / 2; report true", &["--exact"]);
    assert!(two.contains("\n'1-2,mean,-3/4\n") && two.contains("\n'1-2,'-1/2,1/2\n"), "{two}");
    assert!(csv("report \"3e5\": d1 / 3", &["--simulate", "9"]).contains("\n'3e5,'1/3,1,"));
    let swept = csv("param n = 1; report \"1/3\": n / 3", &["--exact", "--set", "n=-1..0"]);
    assert_eq!(swept, "n,'1/3\n-1,-1/3\n0,0\n");
    let game = "x = d2 / 3; y = choose_max([1/7, 1]); report mean(x * y)";
    assert!(csv(game, &["--exact", "--strategy"]).contains("\n1,'1/3,'1/7,1/21,false\n"));
}

/// The words of the chart, and how many lines it has.
fn chart(rules: &str, options: &[&str]) -> (Vec<String>, usize) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("chart.svg");
    printed(rules, &[options, &["--svg", text(&path)]].concat());
    let picture = fs::read_to_string(path).unwrap();
    let picture = roxmltree::Document::parse(&picture).unwrap();
    let tagged = |tag| picture.descendants().filter(move |node| node.has_tag_name(tag));
    let words = tagged("text").filter_map(|node| node.text().map(String::from));
    (words.collect(), tagged("polyline").count())
}

#[test]
fn a_chart_draws_every_series_or_says_why_not() {
    let rules = "param n = 1; x = d6; report \"item\": [x * n + i for i in 0 to 19]; report x > n";
    let (words, lines) = chart(rules, &["--set", "n=1..5"]);
    assert_eq!(lines, 21);
    for name in (0..20).map(|item| format!("item: {item}")).chain(["x > n".into()]) {
        assert!(words.contains(&name), "{name}");
    }
    let endless = "param n = 1; x = d6; while x <= n { }; report mean(x)";
    for (values, drawn) in [("n=0..2", 2), ("n=1..2", 1)] {
        let (words, lines) = chart(endless, &["--set", values]);
        for text in ["mean(x) is infinite with n = 1 and 2.", "chance of never ending"] {
            assert!(words.contains(&text.into()), "{words:?}");
        }
        assert_eq!(lines, drawn);
    }
}

#[test]
fn rivals_are_other_values_or_other_files() {
    let rules = "param n = 2; param k = 0; report pick(1 to n) + k";
    let beside = |options: &[&str]| printed(rules, &[&["--vs", "n=3; k=1"], options].concat());
    assert_eq!(
        beside(&["--csv", "--exact"]),
        "\"label\",\"as written\",\"n=3; k=1\"\n1,\"1/2\",0\n2,\"1/2\",\"1/3\"\n3,0,\"1/3\"\n4,0,\"1/3\"\n"
    );
    assert_eq!(beside(&["--plain"]), "1.5\n3\n");
    assert!(beside(&["--at-least"]).contains("≥ 2      50.00%      100%\n"));
    let rival = &json(rules, &["--vs", "n=5", "--set", "k=1", "--exact"])["vs"][0];
    assert_eq!([&rival["label"], &rival["reports"][0]["summary"]["mean"]["exact"]], ["n=5", "4"]);

    let folder = tempfile::tempdir().unwrap();
    let other = folder.path().join("other.prob");
    fs::write(
        &other,
        "read n in 1 to 9; x = pick(1 to n); while x == 3 { }; report x > 1; report x / 2",
    )
    .unwrap();
    let own = "report d2 > 1; report d2";
    let compared = |input| run_rules(own, &["--vs", text(&other), "--csv", "--exact"], input);
    let rows = "d2 > 1  vs  x > 1,probability,1/2,1/2\nd2  vs  x / 2,mean,3/2,3/4\n\
                d2  vs  x / 2,variance,1/4,1/16\nd2  vs  x / 2,'1/2,0,1/2\nd2  vs  x / 2,1,1/2,1/2\n\
                d2  vs  x / 2,2,1/2,0\n";
    let written = compared("2").success();
    assert_eq!(written.split_once('\n').unwrap().1, rows);
    assert!(compared("3").success().ends_with(",never,0,1/3\n"));
    run_rules("report d2", &["--vs", text(&other)], "2").refused("has 2 where the first has 1");
    for (options, cause) in [
        (&["--vs", "m=1"][..], "--vs \"m=1\": \"m\" is not a `param`"),
        (&["--vs", "n=0"], "--vs \"n=0\": line 1"),
        (&["--vs", "n=1; n=3"], "set twice"),
        (&["--vs", "report d6"], "a rules file's name"),
        (&["--vs", "n=1", "--set", "n=1..3"], "is swept"),
        (&["--vs", "n=1..3"], "--set sweeps it"),
    ] {
        run_rules(rules, options, "").refused(cause);
    }
}

#[test]
fn every_rival_and_every_swept_distribution_is_drawn() {
    let rules =
        "param n = 1; x = pick(0 to n); report x; report x > 0; report [x, 1]; report mean(x)";
    let rivals = (2..=8).map(|n| format!("--vs=n={n}")).collect::<Vec<_>>();
    let (words, lines) = chart(rules, &Vec::from_iter(rivals.iter().map(String::as_str)));
    assert_eq!((lines, words.iter().filter(|word| *word == "n=8").count()), (16, 4));
    let (words, lines) = chart(rules, &["--set", "n=1..3", "--at-least"]);
    assert!(lines == 7 && words.contains(&"chance of at least this much".into()));
    assert_eq!(chart("report d6", &["--at-least"]).1, 1);
    run_rules("report d6", &["--at-least", "--csv"], "").refused("add --svg");
}

#[test]
fn files_as_editors_save_them_give_the_clean_answer() {
    let folder = tempfile::tempdir().unwrap();
    let [rules, input] = ["rules.prob", "input"].map(|name| folder.path().join(name));
    let clean = "# Dé à jouer\r\nread n in 1 to 9\r\nreport pick(1 to n)\r\n";
    let utf16: Vec<u8> =
        "\u{FEFF}".encode_utf16().chain(clean.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    fs::write(&input, "\u{FEFF}5\r\n").unwrap();
    for bytes in [
        clean.into(),
        format!("\u{FEFF}{clean}").into_bytes(),
        clean.chars().map(|c| c as u8).collect(),
        utf16,
    ] {
        fs::write(&rules, &bytes).unwrap();
        assert_eq!(prob(&["run", text(&rules), text(&input), "--plain"]).success(), "3\n");
        assert_eq!(run("prob", &["run", "-", text(&input), "--plain"], &bytes).success(), "3\n");
    }
    run("prob", &["run", "-"], clean).refused("name a file");
    prob(&["run", text(&rules), "--svg", text(&rules), text(&input)]).refused("rules.prob");
    prob(&["run", "pig"]).refused("prob examples pig");
    prob(&["run", "-e", "report 1", text(&input)]).refused("goes on");
}

#[test]
fn a_refusal_for_size_names_the_variable_and_the_option() {
    let rules = "far = 0; while far < 1e9 { far += d2 }; report true";
    let refusal =
        run_rules(rules, &["--max-memory", "5MB"], "").refused("`far` took the most values");
    assert!(refusal.stderr.contains("--simulate") && refusal.stderr.contains("raise --max-memory"));
    let outcome = run_rules(
        &example("walk").replace("mean(steps)", "steps"),
        &["--set", "n=60", "--max-time", "1"],
        "",
    );
    assert!(
        outcome.stderr.contains("table is too large") && outcome.success().contains("variance")
    );
}
