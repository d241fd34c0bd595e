//! What the binary has to offer. The page's build asks for it, so that the page keeps no list of its own.

use crate::invocation::Line;
use clap::{Arg, Command, CommandFactory};
use prob::{Entry, PROBLEMS};
use prob_rules::{Rules, Scale};
use serde_json::{json, Value};

pub fn all() -> Value {
    let line = Line::command();
    let models = line.find_subcommand("ask").into_iter().flat_map(Command::get_subcommands);
    let games = prob_rules::examples().map(|(name, text)| json!({ "name": name, "text": text }));
    json!({
        "models": Value::from_iter(models.map(model)),
        "builtIns": Value::from_iter(prob_rules::built_in_names()),
        "games": Value::from_iter(games),
        "problems": Value::from_iter(PROBLEMS.iter().copied().map(problem)),
    })
}

/// Small, yet more than the least that the rules allow.
pub fn sample(text: &str) -> Value {
    const SEED: u64 = 4;
    let sample = Rules::parse(text).and_then(|rules| rules.generate(SEED, Scale::Small));
    json!(sample.map(|sample| sample.text().to_owned()).unwrap_or_default())
}

fn model(command: &Command) -> Value {
    // The options that every model has stand under headings.
    let own = command.get_arguments().filter(|option| option.get_help_heading().is_none());
    json!({
        "name": command.get_name(),
        "about": command.get_about().map(ToString::to_string),
        "options": Value::from_iter(own.filter_map(Arg::get_long)),
    })
}

fn problem(problem: &dyn Entry) -> Value {
    let about = problem.about();
    let variants = problem.variants().into_iter();
    json!({
        "name": problem.name(),
        "title": about.title,
        "judge": about.judge,
        "format": about.input,
        "variants": Value::from_iter(variants.map(|own| own.name)),
    })
}
