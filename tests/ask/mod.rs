//! `prob ask`, through the real binary.

mod chain_files;
mod formats;
mod literal;
mod models;
mod numbers;
mod questions;
mod refusals;

use serde_json::Value as Json;

struct Reply {
    code: Option<i32>,
    out: String,
    error: String,
}

fn run<S: AsRef<str>>(arguments: &[S], input: impl AsRef<[u8]>) -> Reply {
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_prob"));
    command.arg("ask").args(arguments.iter().map(AsRef::as_ref)).write_stdin(input.as_ref());
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Reply { code: output.status.code(), out: text(output.stdout), error: text(output.stderr) }
}

/// `line` is split as a shell would.
fn ask(line: &str, input: impl AsRef<[u8]>) -> Reply {
    run(&shlex::split(line).unwrap(), input)
}

fn text(line: &str, input: impl AsRef<[u8]>) -> String {
    let reply = ask(line, input);
    assert_eq!(reply.code, Some(0), "{line}: {}", reply.error);
    reply.out
}

fn json(line: &str, input: impl AsRef<[u8]>) -> Json {
    serde_json::from_str(&text(&format!("{line} --json"), input)).unwrap()
}

/// The message of a refusal, which must come alone.
fn refusal(line: &str, input: impl AsRef<[u8]>) -> String {
    let reply = ask(line, input);
    assert_eq!((reply.code, reply.out.as_str()), (Some(2), ""), "{line}: {}", reply.error);
    reply.error
}

fn rows(reply: &Json) -> impl Iterator<Item = (&str, &Json)> {
    let rows = reply["table"].as_array().into_iter().flatten();
    rows.map(|row| (row["label"].as_str().unwrap(), &row["chance"]))
}
