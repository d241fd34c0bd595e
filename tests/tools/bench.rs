//! `prob bench`. Only the shape of its report is tested, never a time.

use crate::support::{prob, text};
use serde_json::Value;
use std::fs;

#[test]
fn the_report_has_every_variant_with_its_ratio_and_error() {
    let folder = tempfile::tempdir().unwrap();
    let plot = folder.path().join("plot.svg");
    let report = prob(&["bench", "meeting-geometry", "--json", "--svg", text(&plot)]).success();
    let report: Value = serde_json::from_str(&report).unwrap();
    let rows = report[0]["results"].as_array().unwrap();
    assert_eq!(rows.len(), 8);
    for pair in rows.chunks(2) {
        assert_eq!([&pair[0]["variant"], &pair[1]["variant"]], ["ramp-formula", "polygon-clip"]);
        assert_eq!(pair.iter().filter_map(|row| row["ratio"].as_f64()).reduce(f64::min), Some(1.0));
        assert!(pair.iter().all(|row| row["error"].as_f64().unwrap() < 1e-15));
    }
    let svg = fs::read_to_string(&plot).unwrap();
    assert_eq!(
        roxmltree::Document::parse(&svg)
            .unwrap()
            .descendants()
            .filter(|n| n.has_tag_name("polyline"))
            .count(),
        2
    );

    let table = prob(&["bench", "meeting-geometry", "--svg", text(&plot)]).success();
    assert!(table.contains("largest error") && table.contains("1.0×"));
    fs::write(&plot, "my drawing").unwrap();
    prob(&["bench", "meeting-geometry", "--svg", text(&plot)]).refused("overwritten");
}
