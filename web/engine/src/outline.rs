//! What the page must know of a text before it can word a command about it.

use prob_dice::{Dialect, Expression};
use prob_rules::Rules;
use serde_json::{json, Value};

/// The kind of each roll, since totals and comparisons cannot stand side by side.
pub fn of_rolls(rolls: &[String], dialect: &str) -> Value {
    let dialect = match dialect {
        "roll20" => Dialect::Roll20,
        "foundry" => Dialect::Foundry,
        _ => Dialect::Native,
    };
    let kind = |roll: &String| match Expression::parse(roll, dialect) {
        Ok(roll) if roll.is_comparison() => "comparison",
        Ok(_) => "total",
        Err(_) => "unread",
    };
    rolls.iter().map(kind).collect()
}

/// The controls that some rules call for, or null if they are broken.
pub fn of_rules(text: &str) -> Value {
    let Ok(rules) = Rules::parse(text) else { return Value::Null };
    let parameters = rules.defaults().map(|(name, value)| json!({ "name": name, "value": value }));
    json!({
        "parameters": Value::from_iter(parameters),
        "hasChoices": rules.has_choices(),
        "readsInput": rules.reads_input(),
    })
}
