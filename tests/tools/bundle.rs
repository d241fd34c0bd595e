//! `prob bundle`: every bundle has its known size, compiles in each edition, and gives right answers.
//!
//! The quick tests compile many bundles in one run of rustc. The long ones compile each alone.

use super::rustc::{compiled, rustc, succeed, together, AS_JUDGES_BUILD, CHECKED, PLAIN};
use crate::support::{prob, run, text, Outcome};
use itertools::Itertools;
use prob::{Entry, PROBLEMS};
use std::fs;
use std::path::Path;
use std::process::Command;
use std::sync::OnceLock;

const OWN_SOLUTION: &str = r#"// A comment of my own.
use prob_core::judge::{Field, Reader};

/// Named like a module of prob-core, and like one of its types.
mod number {
    pub struct Error;
    pub fn chance(q: f64, run: usize, draws: u64) -> f64 {
        use prob_core::{DoubleDouble, Matrix, Number};
        let q = DoubleDouble::from(q);
        let mut step = Matrix::zeros(run + 1, run + 1);
        for length in 0..run {
            step[(length, 0)] = DoubleDouble::one() - q;
            step[(length, length + 1)] = q;
        }
        step[(run, run)] = DoubleDouble::one();
        step.power(draws).map_err(|_| Error).ok().unwrap()[(0, run)].to_f64()
    }
}

fn main() -> Result<(), prob_core::Error> {
    let unit = prob_core::Real::fraction(0, 1)..=prob_core::Real::fraction(1, 1);
    let chance = Field { name: "chance", judge: unit.clone(), ours: unit };
    let count = Field { name: "count", judge: 0..=i64::MAX, ours: 0..=i64::MAX };
    let mut input = Reader::new(std::io::stdin());
    while !input.at_end()? {
        let q = input.real(&chance).and(input.real(&chance))?.to_f64();
        println!("{:.6}", number::chance(q, input.whole(&count)? as usize, input.whole(&count)? as u64));
    }
    Ok(())
}
"#;

/// The bundle of each problem, in the registry's order.
pub fn our_bundles() -> &'static [String] {
    static BUNDLES: OnceLock<Vec<String>> = OnceLock::new();
    let bundle = |problem: &&dyn Entry| prob(&["bundle", problem.name()]).success();
    BUNDLES.get_or_init(|| PROBLEMS.iter().map(bundle).collect())
}

fn bundled(source: &str) -> Outcome {
    bundled_with(source, &[])
}

fn bundled_with(source: &str, options: &[&str]) -> Outcome {
    let file = tempfile::Builder::new().suffix(".rs").tempfile().unwrap();
    fs::write(&file, source).unwrap();
    prob(&[&["bundle", text(file.path())], options].concat())
}

/// Judges count bytes, so growth must be seen, and so must a figure here that has gone slack.
#[track_caller]
fn assert_kib(bundles: &[String], most: &[usize]) {
    let found = bundles.iter().map(|bundle| (bundle.len() + 1023) / 1024).collect_vec();
    let is_near = |(found, most): (&usize, &usize)| found <= most && found + 1 >= *most;
    assert!(
        found.len() == most.len() && found.iter().zip(most).all(is_near),
        "the bundles take {found:?} KiB, not {most:?}"
    );
}

#[test]
#[ignore = "slow"]
fn each_problems_bundle_has_its_size() {
    assert_kib(our_bundles(), &[32, 25, 35, 18, 33, 30, 34, 46, 21, 40, 21, 48, 40, 42, 17, 23]);
    for (problem, bundle) in PROBLEMS.iter().zip(our_bundles()) {
        assert!(bundle.len() < 50_000, "{}", problem.name());
    }
}

/// The problems' bundles and a contestant's, each with the problem that it solves.
fn solutions() -> (Vec<&'static str>, Vec<String>) {
    let ours = PROBLEMS.iter().map(|problem| problem.name()).zip(our_bundles().to_vec());
    ours.chain([("ssr-streaks", bundled(OWN_SOLUTION).success())]).unzip()
}

fn assert_solves(name: &str, program: &Path, arguments: &[&str]) {
    let test = ["test", name, "--time-limit", "600", "--", text(program)];
    prob(&[&test, arguments].concat()).success();
    if name == "ball-gambling" {
        run(program, arguments, "1e18 1 1").refused("big integers");
    }
    if name == "greater-number" {
        // It uses its judge's files where they are.
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("greater.in"), "1 2\n0 0\n").unwrap();
        let output = Command::new(program).args(arguments).current_dir(&folder).output().unwrap();
        assert!(output.status.success() && output.stdout.is_empty());
        let written = fs::read_to_string(folder.path().join("greater.out")).unwrap();
        assert_eq!(written, "0.2500000000 0.2500000000\n");
    }
}

#[test]
#[ignore = "slow"]
fn edition_2018_passes_the_judges_cases() {
    let (names, bundles) = solutions();
    let program = compiled(&together(&bundles), "2018", PLAIN);
    for (part, name) in names.iter().enumerate() {
        assert_solves(name, &program.path, &[&part.to_string()]);
    }
}

#[test]
#[ignore = "long"]
fn long_each_bundle_alone_passes_the_judges_cases_in_every_edition() {
    let (names, bundles) = solutions();
    for (name, bundle) in names.iter().zip(&bundles) {
        for (edition, build) in [("2018", AS_JUDGES_BUILD), ("2021", PLAIN), ("2024", PLAIN)] {
            assert_solves(name, &compiled(bundle, edition, build).path, &[]);
        }
    }
}

/// In the oldest edition a closure captures more, and fewer traits are in scope. The newest has more
/// keywords, and is stricter about `unsafe`.
#[test]
fn edition_2018_and_edition_2024_take_all_of_prob_core() {
    let folder = tempfile::tempdir().unwrap();
    let root = concat!(env!("CARGO_MANIFEST_DIR"), "/crates/prob-core/src/lib.rs");
    for edition in ["2018", "2024"] {
        succeed(rustc(edition).args([
            CHECKED,
            "--crate-type=lib",
            root,
            "--out-dir",
            text(folder.path()),
        ]));
    }
}

#[test]
#[ignore = "slow"]
fn each_part_of_prob_core_bundles_alone() {
    let parts = [
        ("convolve(&[Mod::<7>::new(3); 900], &[Mod::new(5); 900])[899].value()", "4"),
        ("with_modulus(11, || recurrence_term(&[DynMod::one(); 2], &[DynMod::one(); 2], 10))?", "1"),
        ("Matrix::from_fn(1, 1, |_, _| Mod::<7>::new(3)).solve(&[Mod::new(1)])?[0]", "5"),
        ("Chain::explore(0, |&s| if s < 2 { vec![(s + 1, 1.0)] } else { vec![] })?.0.absorb()?.mean_steps.unwrap()", "2"),
        ("Automaton::new(2, &[[0, 1]])?.state_count()", "3"),
    ];
    let bundles = parts.map(|(expression, _)| {
        let source = format!("use prob_core::*;\nfn main() -> Result<()> {{ print!(\"{{}}\", {expression}); Ok(()) }}");
        bundled(&source).success()
    });
    assert_kib(&bundles, &[37, 44, 31, 56, 4]);
    let program = compiled(&together(&bundles), "2024", PLAIN);
    for (part, (_, value)) in parts.into_iter().enumerate() {
        assert_eq!(program.run_part(part, "").success(), value);
    }
}

#[test]
fn a_bundle_keeps_the_users_text_and_leaves_out_what_it_does_not_use() {
    let bundle = bundled(OWN_SOLUTION).success();
    assert!(bundle.starts_with("// A comment of my own.\n") && !bundle.contains("Automaton"));
    assert_kib(&[bundle], &[52]);
    assert!(!prob(&["bundle", "ball-gambling"]).success().contains("convolve"));
}

/// With its input read, on a torus whose cycles pass through too many states for anything but
/// elimination. To walk at random costs 1 a step, and to fly home costs what is read.
const SMALL_GAME: &str = "use prob_core::{judge::Reader, Aim, Decisions};
fn main() -> prob_core::Result<()> {
    let (side, fare): (u32, f64) = Reader::stdin().read()?;
    let (game, _) = Decisions::explore((0, 1), |&(x, y)| {
        let steps = [(1, 0), (side - 1, 0), (0, 1), (0, side - 1)];
        let walk = steps.map(|(a, b)| (((x + a) % side, (y + b) % side), 0.25)).to_vec();
        (Aim::Min, if x + y == 0 { vec![] } else { vec![walk, vec![((0, 0), 1.0)]] })
    })?;
    let best = game.best_mean(|step| [1.0, fare][step.label])?;
    Ok(print!(\"{:.6}\", best.values[0].finite().unwrap()))
}";

#[test]
#[ignore = "slow"]
fn edition_2018_takes_a_small_game_within_64_kib() {
    let lean = bundled(SMALL_GAME);
    assert!(lean.stderr.contains("--max-bytes"), "{}", lean.stderr);
    let bundles = [lean, bundled_with(SMALL_GAME, &["--max-bytes", "80000"])].map(Outcome::success);
    assert!(bundles[0].len() < 64 * 1024 && (64 * 1024..80_000).contains(&bundles[1].len()));
    let program = compiled(&together(&bundles), "2018", PLAIN);
    for part in 0..bundles.len() {
        // By Kac's formula a return takes as many steps as there are squares, and one is taken.
        assert_eq!(program.run_part(part, "20 1000").success(), "399.000000");
        assert_eq!(program.run_part(part, "20 2").success(), "2.000000");
    }
}

#[test]
fn files_that_cannot_be_bundled_are_refused() {
    let deep = format!("fn main() {{ {}1{} }}", "(".repeat(60_000), ")".repeat(60_000));
    let table = [
        ("fn main() {\n let = 3; }", "line 2"),
        ("fn main() {", "line 1"),
        ("mod other; fn main() {}", "another file"),
        ("use prob_core::{exact::fraction, Mod};", "big integers"),
        ("use prob_core::*; fn f() { exact::sum(&[]); }", "big integers"),
        ("fn f() { ::prob_core::exact::sum(&[]); }", "big integers"),
        ("use prob_core::fair_dice::{chances, counts};", "counts needs big integers"),
        ("use prob_core::budget::watched;", "watched needs an optional feature"),
        ("use prob_core::text::decode;", "encodings"),
        ("use prob_dice::Expression;", "not prob_dice"),
        ("use ::prob_dice::Expression;", "not prob_dice"),
        (&prob(&["bundle", "ball-gambling"]).success(), "a bundle already"),
        (&deep, "the depth of brackets"),
        (&"// long\n".repeat(20_000), "128 KiB"),
    ];
    for (source, cause) in table {
        bundled(source).refused(cause);
    }
    prob(&["bundle", "missing.rs"]).refused("cannot open");
    prob(&["bundle", "dice"]).refused("no problem is called");
}

/// Each of these programs asserts its own results. They name the crate in ways that only work at
/// the top of a file, so each is compiled alone.
#[test]
#[ignore = "slow"]
fn contestants_programs_bundle_and_run() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/tools/submissions");
    let files = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).sorted();
    let bundles = files.map(|file| prob(&["bundle", text(&file)]).success()).collect_vec();
    assert_kib(&bundles, &[41, 21, 50, 10, 4]);
    for bundle in bundles {
        run(&compiled(&bundle, "2021", PLAIN).path, &[], "3 10\n").success();
    }
}

const GUIDE: &str = include_str!("../../docs/library.md");

/// Each program of the guide, with the input and the output that follow it.
fn guide() -> Vec<[&'static str; 3]> {
    let blocks = GUIDE.split("```").skip(1).step_by(2).tuple_windows();
    let example = |(program, input, output): (&'static str, &'static str, &'static str)| {
        let program = program.strip_prefix("rust\n")?;
        let [input, output] = [input, output].map(|block| block.strip_prefix("text\n").unwrap());
        Some([program, input, output])
    };
    blocks.filter_map(example).collect()
}

/// A reader copies a section's program, and then calls what its text offers.
#[test]
fn the_guides_programs_import_what_their_text_offers() {
    let mut offers = 0;
    for section in GUIDE.split("\n### ").skip(1) {
        let (prose, program) = section.split_once("```rust").unwrap();
        let imports = program.lines().filter(|line| line.starts_with("use ")).join(" ");
        for method in ["power", "inverse", "ratio", "whole", "zero", "one"] {
            if prose.contains(&format!("`{method}`")) {
                // A matrix has methods of its own by these names.
                assert!(imports.contains("Number") || imports.contains("Matrix"), "{section}");
                offers += 1;
            }
        }
    }
    assert!(offers >= 4);
}

/// The programs are modules of one file here, which makes a bundle so large that its names are
/// shortened.
#[test]
#[ignore = "slow"]
fn edition_2018_runs_the_guide() {
    let guide = guide();
    let programs = guide.iter().map(|[program, ..]| program).collect_vec();
    let program = compiled(&bundled(&together(&programs)).success(), "2018", PLAIN);
    for (part, [source, input, output]) in guide.into_iter().enumerate() {
        assert_eq!(program.run_part(part, input).success(), output, "{source}");
    }
}

#[test]
#[ignore = "long"]
fn long_each_of_the_guides_bundles_has_its_size_and_runs_alone() {
    let bundles = guide().iter().map(|[program, ..]| bundled(program).success()).collect_vec();
    assert_kib(&bundles, &[24, 12, 30, 52, 38, 44, 54, 35, 42, 49, 57, 50, 50, 28, 57, 49, 57, 57]);
    for (bundle, [source, input, output]) in bundles.iter().zip(guide()) {
        let program = compiled(bundle, "2018", AS_JUDGES_BUILD);
        assert_eq!(run(&program.path, &[], input).success(), output, "{source}");
    }
}

/// The examples in prob-core's documentation, each as a block.
fn documented_examples(folder: &include_dir::Dir) -> Vec<String> {
    let mut examples: Vec<String> = folder.dirs().flat_map(documented_examples).collect();
    for file in folder.files() {
        let lines = file.contents_utf8().unwrap().lines().map(str::trim_start);
        let comments =
            lines.filter_map(|line| line.strip_prefix("///").or(line.strip_prefix("//!")));
        let unhidden = comments.map(|line| line.strip_prefix(" # ").unwrap_or(line));
        let text = unhidden.collect::<Vec<_>>().join("\n");
        let blocks = text.split("```").skip(1).step_by(2).filter(|block| block.starts_with('\n'));
        for block in blocks {
            let has_result = block.trim_end().ends_with(">(())");
            let ending = if has_result { ".unwrap()" } else { "" };
            examples.push(format!("(|| {{ {block} }})(){ending};\n"));
        }
    }
    examples
}

/// Those that a bundle can carry, and those that need an optional feature.
fn examples() -> (Vec<String>, Vec<String>) {
    let is_plain = |example: &String| {
        !["exact::", "text::", "counts(", "watched("].iter().any(|name| example.contains(name))
    };
    let (plain, others): (Vec<_>, _) =
        documented_examples(&prob_core::SOURCE_TEXT).into_iter().partition(is_plain);
    assert!(plain.len() > 30);
    (plain, others)
}

/// Together they make a bundle so large that its names are shortened, and their assertions show that
/// this changes nothing.
#[test]
#[ignore = "slow"]
fn the_documented_examples_bundle_and_run() {
    let bundle = bundled(&format!("fn main() {{ {} }}", examples().0.concat())).success();
    run(&compiled(&bundle, "2021", PLAIN).path, &[], "").success();
}

/// Alone, an example shows that nothing it needs is dropped.
#[test]
#[ignore = "long"]
fn long_each_documented_example_bundles_alone() {
    let alone = |example: &String| bundled(&format!("fn main() {{ {example} }}"));
    let (plain, others) = examples();
    let bundles = plain.iter().map(|example| alone(example).success()).collect_vec();
    compiled(&together(&bundles), "2021", CHECKED);
    others.iter().for_each(|example| drop(alone(example).refused("which a bundle cannot carry")));
}
