//! A strategy over lists fits a screen, and still tells every choice.

use super::play;
use serde_json::Value;

const SUBSETS: &str =
    "fn parts(xs) { all = [[]]; for x in xs { all += [own + [x] for own in all] }; return all }\n";

/// The cells of each row, put together from its lines and without spaces. A row starts at its choice.
fn rows(rules: &str) -> Vec<Vec<String>> {
    let shown = play(rules, "--strategy").success();
    assert!(shown.lines().all(|line| line.chars().count() <= 100), "{shown}");
    let grid = shown.split("\n\n").nth(3).unwrap();
    assert!(!grid.contains('…'), "{shown}");
    let lines = Vec::from_iter(grid.lines().map(|line| Vec::from_iter(line.chars())));
    let is_start =
        |&at: &usize| at == 0 || at > 1 && lines[0][at] != ' ' && lines[0][at - 2..at] == [' '; 2];
    let starts = Vec::from_iter((0..lines[0].len()).filter(is_start).chain([100]));
    let cells = |line: &Vec<char>| {
        let cell = |ends: &[usize]| {
            line.iter().take(ends[1]).skip(ends[0]).filter(|own| **own != ' ').collect()
        };
        Vec::<String>::from_iter(starts.windows(2).map(cell))
    };
    let choice = cells(&lines[0]).iter().position(|own| own == "choose").unwrap();
    let mut rows: Vec<Vec<String>> = Vec::new();
    for own in lines.iter().map(cells) {
        match rows.last_mut().filter(|_| own[choice].is_empty()) {
            Some(row) => row.iter_mut().zip(own).for_each(|(cell, more)| *cell += &more),
            None => rows.push(own),
        }
    }
    for row in 2..rows.len() {
        let shared = rows[row].iter().take_while(|cell| cell.is_empty()).count();
        let above = rows[row - 1].clone();
        rows[row][..shared].clone_from_slice(&above[..shared]);
    }
    rows.iter().map(|row| row[..=choice].to_vec()).collect()
}

/// Looks each state of the JSON up in the table for people, as a player would.
fn check(rules: &str) {
    let (rows, packed) = (rows(rules), |text: &Value| text.as_str().unwrap().replace(' ', ""));
    let all: Value = serde_json::from_str(&play(rules, "--strategy --json").success()).unwrap();
    let states = all["strategy"].as_array().unwrap();
    assert!(states.len() > 10);
    for state in states {
        let options = Vec::from_iter(
            state["options"].as_array().unwrap().iter().map(|own| packed(&own["option"])),
        );
        let mut left = Vec::from_iter(&rows[1..]);
        for (column, name) in rows[0][..rows[0].len() - 1].iter().enumerate() {
            let value = match name.as_str() {
                "longestoption" => options.iter().max_by_key(|own| own.len()).unwrap().clone(),
                "theoptions" => format!("[{}]", options.join(",")),
                name => packed(&state["state"][name]),
            };
            let is_listed =
                |row: &&Vec<String>| format!(",{},", row[column]).contains(&format!(",{value},"));
            let has_value = left.iter().any(is_listed);
            left.retain(
                |row| if has_value { is_listed(row) } else { row[column].starts_with("any") },
            );
        }
        let choices = Vec::from_iter(left.iter().map(|row| row[row.len() - 1].clone()));
        assert_eq!(choices, [packed(&state["choice"])], "{state}");
    }
}

#[test]
fn dice_to_keep_are_told_by_the_hand() {
    let rules = "keep = choose_max(parts(pool(4, 6))); dice = sorted(keep + pool(4 - len(keep), 6)); report dice[0] == dice[3]";
    check(&format!("{SUBSETS}{rules}"));
}

#[test]
fn shutting_the_box_is_told_by_the_tiles_and_the_options() {
    let rules = "open = [x for x in 1 to 6 if flip(1/2)]
        while len(open) > 0 {
            total = 2d4
            if len([own for own in parts(open) if sum(own) == total]) == 0 { break }
            shut = choose_max([own for own in parts(open) if sum(own) == total])
            open = [x for x in open if not (x in shut)]
        }
        report len(open) == 0";
    check(&format!("{SUBSETS}{rules}"));
}

#[test]
fn a_deck_of_long_names_is_never_cut() {
    let rules = r#"deck = ["ace of spades", "king of hearts", "queen of hearts", "ten of clubs", "nine of hearts", "eight of clubs"]
        wins = 0
        while len(deck) > 0 {
            guess = choose_max(["red", "black"]); card = pick(deck); deck = [own for own in deck if own != card]
            if (card in ["king of hearts", "queen of hearts", "nine of hearts"]) == (guess == "red") { wins += 1 }
        }
        report mean(wins)"#;
    check(rules);
}

#[test]
fn many_variables_share_one_column() {
    let names = Vec::from_iter((0..9).map(|own| format!("a_rather_long_name_{own}")));
    let flips = String::from_iter(names.iter().map(|name| format!("{name} = flip(1/2); ")));
    let rules =
        format!("{flips}report \"right\": choose_max([false, true]) == ({})", names.join(" and "));
    let rows = rows(&rules);
    assert!(
        rows[0] == ["if", "choose"] && rows[rows.len() - 1][0].matches(":true").count() == 9,
        "{rows:?}"
    );
}
