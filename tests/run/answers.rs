//! The examples against answers that were computed in other ways, in each kind of number.

use super::{example, run_rules};
use prob_core::exact::{self, BigRational};
use serde_json::{json, Value};

const PRIME: u32 = 998_244_353;

/// A truth is a fraction in a string, a float, or null.
fn is(found: &Value, truth: &Value) -> bool {
    let fraction: Option<BigRational> = truth.as_str().map(|text| text.parse().unwrap());
    let Some(float) = fraction.as_ref().map(exact::to_f64).or(truth.as_f64()) else {
        return found.is_null();
    };
    let residue = |fraction: &BigRational| {
        prob_core::with_modulus(PRIME, || Ok(json!(exact::to_residue(fraction)?.value()))).unwrap()
    };
    (found["float"].as_f64().unwrap() - float).abs() <= 1e-10 * float.abs()
        && fraction.iter().all(|fraction| {
            found.get("exact").iter().all(|exact| *exact == truth)
                && found.get("mod").iter().all(|found| **found == residue(fraction))
        })
}

fn assert_holds(case: &Value, reply: &Value) {
    assert!(is(&reply["never"], case.get("never").unwrap_or(&json!("0"))), "{case}\n{reply}");
    let cut = reply.get("cut").map(|cut| cut["float"].as_f64().unwrap() < 1e-12);
    assert_eq!(cut, case["is_cut"].as_bool(), "{case}");
    let (truths, reports) =
        (case["reports"].as_array().unwrap(), reply["reports"].as_array().unwrap());
    assert_eq!(truths.len(), reports.len());
    for (truth, report) in truths.iter().zip(reports) {
        let holds = match truth.as_array() {
            Some(means) => {
                means.iter().enumerate().all(|(item, mean)| is(&report["means"][item], mean))
            }
            None => is(
                report["summary"].get("probability").unwrap_or(&report["summary"]["mean"]),
                truth,
            ),
        };
        assert!(holds, "{case}\n{report}");
    }
    for (label, truth) in case["table"].as_object().into_iter().flatten() {
        let row = reports[0]["table"].as_array().unwrap().iter().find(|row| row["label"] == *label);
        assert!(is(&row.unwrap()["chance"], truth), "{case}");
    }
}

#[test]
fn the_examples_give_the_known_answers() {
    let cases: Vec<Value> = serde_json::from_str(include_str!("answers.json")).unwrap();
    for case in &cases {
        let rules =
            case["example"].as_str().map_or_else(|| case["text"].as_str().unwrap().into(), example);
        let settings = case["set"].as_object().into_iter().flatten();
        let settings: Vec<String> = settings
            .map(|(name, value)| format!("--set={name}={}", value.as_str().unwrap()))
            .collect();
        let kinds = if case["reports"][0].is_number() { 1 } else { 3 };
        for (kind, field) in
            [("--max-time=30", "float"), ("--exact", "exact"), ("--mod=998244353", "mod")]
                .into_iter()
                .take(kinds)
        {
            let options: Vec<&str> =
                settings.iter().map(String::as_str).chain(["--json", kind]).collect();
            let outcome = run_rules(&rules, &options, case["stdin"].as_str().unwrap_or_default());
            if let Some(cause) = case["error"].as_str() {
                assert_eq!(outcome.refused(cause).stdout, "");
                continue;
            }
            let reply: Value = serde_json::from_str(&outcome.success()).unwrap();
            let reply = reply.pointer("/cases/0").unwrap_or(&reply);
            assert!(reply["never"].get(field).is_some());
            assert_holds(case, reply);
        }
    }
    let is_tried = |name: &str| cases.iter().any(|case| case["example"] == name);
    assert!(prob_rules::examples().all(|(name, _)| is_tried(name)));
}
