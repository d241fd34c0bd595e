//! The figures that sum up a reply, each with its other forms.

use crate::figure::{rounded, Figure};
use crate::notation::{
    decimal, decimal_as, deviation, one_in, percent, short_fraction, size, FULL, SHORT_FRACTION,
};
use crate::people::PERCENTILES;
use crate::reply::{Place, Reply};
use itertools::Itertools;
use prob_models::{Key, Wanted};
use serde_json::{json, Value};

/// A longer fraction stands under its decimals, and not in their place.
const LONGEST_HEADLINE: usize = 60;
/// Of the figures beside the answer.
const FEW_DIGITS: usize = 6;

/// The one to show first, and then the others.
fn forms(figure: &Figure, is_chance: bool, digits: usize) -> Vec<String> {
    let Some(value) = &figure.value else { return vec![figure.for_people()] };
    if let Some([value, low, high]) = figure.estimate.map(rounded) {
        return vec![format!("≈ {value}"), format!("95% interval: {low} to {high}")];
    }
    let mut forms = vec![decimal_as(figure.wanted, value, digits)];
    if is_chance {
        let in_percent = percent(value);
        let is_telling = figure.wanted == Wanted::Floats && !in_percent.starts_with(['<', '>']);
        forms.insert(usize::from(!is_telling), in_percent);
        forms.extend(one_in(value).map(|odds| format!("1 in {odds}")));
    }
    match figure.wanted {
        Wanted::Residues(_) => forms.insert(0, figure.in_full()),
        Wanted::Fractions if value.fraction().is_some() => {
            let fraction = figure.in_full();
            forms
                .insert(if fraction.len() <= LONGEST_HEADLINE { 0 } else { forms.len() }, fraction);
        }
        _ => forms.extend(short_fraction(value, SHORT_FRACTION)),
    }
    forms.into_iter().unique().map(super::fitted).collect()
}

fn named(name: &str, mut forms: Vec<String>) -> Value {
    json!({ "name": name, "text": forms.remove(0), "asides": forms })
}

/// The first is the answer.
pub fn figures(reply: &Reply) -> Vec<Value> {
    let mut figures = Vec::new();
    for (key, value) in &reply.answer.summary {
        let (place, is_first) = (Place::Line(*key), figures.is_empty());
        let is_idle = matches!(key, Key::Tie | Key::Never)
            && value.as_ref().is_some_and(|own| size(own).is_zero());
        if *key == Key::Tail || is_idle && !is_first {
            continue;
        }
        if let (Key::Variance, Some(variance), false) = (key, value, reply.is_estimate()) {
            figures.push(named("std dev", vec![decimal(&deviation(variance), FEW_DIGITS)]));
        }
        let digits = if is_first { FULL } else { FEW_DIGITS };
        figures.push(named(
            reply.measure(place),
            forms(&reply.figure(place), key.is_chance(), digits),
        ));
    }
    // Those of estimates would pass for true values.
    for share in PERCENTILES.into_iter().filter(|_| !reply.is_estimate()) {
        let total = reply.answer.percentile(share);
        figures.extend(total.map(|total| named(&format!("{share}% ≤"), vec![total.to_string()])));
    }
    figures
}
