//! Untidy input, bad input, and the streams.

use crate::support::{binary, run};
use prob::{stored_cases, PROBLEMS};
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

#[test]
fn untidy_files_give_the_clean_files_answer() {
    for problem in PROBLEMS {
        let sample = &stored_cases(*problem)[0];
        let (clean, windows) =
            (sample.input, format!("\u{FEFF}{}", sample.input.replace('\n', "\r\n")));
        let full_width = |c: char| match c {
            ' ' => '\u{3000}',
            '!'..='~' => char::from_u32(c as u32 + 0xFEE0).unwrap(),
            _ => c,
        };
        let texts = [
            clean.trim_end().to_owned(),
            clean.replace('\n', "\r"),
            format!("\n\n{}", clean.replace('\n', " \t\n\n")),
            clean.replace(' ', "\u{A0}"),
            clean.chars().map(full_width).collect(),
            format!("{windows}\u{1A}"),
        ];
        let utf16 = [u16::to_le_bytes, u16::to_be_bytes]
            .map(|bytes| windows.encode_utf16().flat_map(bytes).collect());
        for bytes in texts.map(String::into_bytes).into_iter().chain(utf16) {
            assert_eq!(
                run(problem.name(), &[], bytes).success(),
                sample.answer,
                "{}",
                problem.name()
            );
        }
    }
}

#[test]
fn numbers_may_be_spelled_in_any_usual_way() {
    let input = "0.5 .5 2 3\n5e-1 1/2 +2 3e0\n50% 0.50 2.0 003\n";
    assert_eq!(run("ssr-streaks", &["--exact"], input).success(), "3/8\n".repeat(3));
}

#[test]
fn bad_input_gets_one_line_and_keeps_earlier_answers() {
    let outcome = run("ssr-streaks", &[], "0.5 0.5 2 3\n\n0.5 0.5 x 3\n").refused("");
    assert_eq!(outcome.stdout, "0.375000\n");
    assert_eq!(
        outcome.stderr,
        "ssr-streaks: line 3: n must be a whole number from 1 to 1000000, found \"x\"\n"
    );
    let table = [
        ("ssr-streaks", "0,5 0,5 2 3", "decimal comma"),
        ("ssr-streaks", "nan 0.5 2 3", "p must be a number from 0 to 1"),
        ("ssr-streaks", "0 1e-301 2 3", "exponent"),
        ("ssr-streaks", "0 1/0 2 3", "denominator"),
        ("ssr-streaks", "0.5 0.5 2.5 3", "whole number"),
        (
            "ball-gambling",
            "1 2",
            "c must be a whole number from 1 to 1000000000000000000, found the end",
        ),
        ("knight-duels", "", "T must be"),
        ("knight-duels", "2 1 0", "case 2 of 2 is due"),
        ("knight-duels", "1 1 0\n7", "line 2: the input must end after the last case, found \"7\""),
        ("knight-duels", "1 1e18", "N must be"),
        ("greater-number", "0 0\n1 2", "must end"),
        ("greater-number", "0 5", "end marker"),
        ("meeting-geometry", "1 5 4 0 1 1", "t2 must be at least t1"),
        ("dice-guessing", "1 2 1\n3\n3", "line 3: the rows must differ"),
        ("dice-guessing", "1 1 1 7", "from 1 to 6"),
        ("dice-sums", "\u{1B}[2J", "\\u{1b}"),
    ];
    for (name, input, cause) in table {
        assert_eq!(run(name, &[], input).refused(cause).stderr.lines().count(), 1);
    }
    run("dice-sums", &["no such file"], "").refused("cannot open \"no such file\"");
}

#[test]
fn each_case_is_answered_before_the_next_is_sent() {
    let mut child = Command::new(binary("ball-gambling"))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut stdin, mut lines) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for (case, answer) in [("1 1 1", "1/3 1/3 1/3"), ("1 2 3", "7/12 4/15 3/20")] {
        writeln!(stdin, "{case}").unwrap();
        assert_eq!(lines.next().unwrap().unwrap(), answer);
    }
    drop(stdin);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let mut command = Command::new(binary("dice-sums"));
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    writeln!(child.stdin.take().unwrap(), "100000").unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr.len()), (Some(0), 0));
}

#[cfg(target_os = "linux")]
#[test]
fn a_failed_write_is_an_error() {
    let sample = concat!(env!("CARGO_MANIFEST_DIR"), "/problems/dice-sums/cases/sample.in");
    let full = std::fs::File::create("/dev/full").unwrap();
    let output = Command::new(binary("dice-sums")).arg(sample).stdout(full).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(
        String::from_utf8_lossy(&output.stderr).starts_with("dice-sums: cannot write the output")
    );
}
