//! The problems' folders, carried inside the binary so that it works from anywhere.

use super::entry::Entry;
use include_dir::{include_dir, Dir};

pub static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/problems");

/// One input of a problem's `cases` folder.
pub struct StoredCase {
    pub name: &'static str,
    pub input: &'static str,
    /// The default output.
    pub answer: &'static str,
    /// The output of `--exact`, where it is stored.
    pub exact: Option<&'static str>,
}

fn text(path: String) -> Option<&'static str> {
    FILES.get_file(path)?.contents_utf8()
}

/// From the sample up to the largest.
pub fn stored_cases(problem: &dyn Entry) -> Vec<StoredCase> {
    let folder = format!("{}/cases", problem.name());
    let stored = |file: &'static include_dir::File| {
        let name = file.path().file_name()?.to_str()?.strip_suffix(".in")?;
        let beside = |extension| text(format!("{folder}/{name}.{extension}"));
        Some(StoredCase {
            name,
            input: beside("in")?,
            answer: beside("ans")?,
            exact: beside("exact"),
        })
    };
    let files = FILES.get_dir(&folder).into_iter().flat_map(Dir::files);
    let mut cases: Vec<StoredCase> = files.filter_map(stored).collect();
    let order = ["sample", "small", "edge", "judge", "large"];
    cases
        .sort_by_key(|case| order.iter().position(|name| *name == case.name).unwrap_or(usize::MAX));
    cases
}

/// The problem's README: its statement, then its editorial.
pub fn readme(problem: &dyn Entry) -> &'static str {
    text(format!("{}/README.md", problem.name())).unwrap_or_default()
}

/// The problem as a game for `prob run`, which takes its judge's whole input, if it is a finite one.
pub fn rules(problem: &dyn Entry) -> Option<&'static str> {
    text(format!("{}/rules.prob", problem.name()))
}
