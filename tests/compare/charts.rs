//! What a chart of several designs says, and that all of it can be seen.

use super::{prob, DAMAGE, HIT, MOVE};
use itertools::Itertools;
use roxmltree::{Document, Node};
use std::fs;

struct Chart(String);

fn number(node: Node, name: &str) -> f64 {
    node.attribute(name).unwrap().parse().unwrap()
}

impl Chart {
    /// Every chart is also held to having no text past its edges or over other text.
    fn of(line: &str, rules: &str) -> Chart {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("chart.svg");
        prob(&format!("{line} --svg '{}'", path.display()), rules).success();
        let chart = Chart(fs::read_to_string(path).unwrap());
        assert!(!chart.0.contains("NaN") && !chart.0.contains("inf\""), "{line}");
        chart.check_room(line);
        chart
    }

    fn check_room(&self, line: &str) {
        let picture = Document::parse(&self.0).unwrap();
        let [width, height] = ["width", "height"].map(|name| number(picture.root_element(), name));
        let texts = picture
            .descendants()
            .filter(|own| own.has_tag_name("text") && !own.has_attribute("transform"));
        let area = |node: Node| {
            let (text, size) =
                (node.text()?.to_owned(), node.attribute("font-size").unwrap_or("13"));
            // About Helvetica's widths.
            let ems = |own: char| {
                if "il.,:; ()[]-ftrj".contains(own) {
                    0.28
                } else if "WM%".contains(own) {
                    0.88
                } else {
                    0.54
                }
            };
            let size: f64 = size.parse().unwrap();
            let length = size * text.chars().map(ems).sum::<f64>();
            let before = ["start", "middle", "end"]
                .iter()
                .position(|own| node.attribute("text-anchor") == Some(own));
            let (left, base) =
                (number(node, "x") - length * before.unwrap() as f64 / 2.0, number(node, "y"));
            Some((text, [left, left + length, base - 0.75 * size, base + 0.1 * size]))
        };
        let areas = texts.filter_map(area).collect_vec();
        for (text, [left, right, top, base]) in &areas {
            assert!(
                *left >= 0.0 && *right <= width && *top >= 0.0 && *base <= height,
                "{line}: {text}"
            );
        }
        for ((first, a), (second, b)) in areas.iter().tuple_combinations() {
            assert!(
                a[1] <= b[0] || b[1] <= a[0] || a[3] <= b[2] || b[3] <= a[2],
                "{line}: {first} and {second}"
            );
        }
    }

    /// The texts of the elements with this tag.
    fn texts(&self, tag: &str) -> Vec<String> {
        let picture = Document::parse(&self.0).unwrap();
        let tagged = picture.descendants().filter(|own| own.has_tag_name(tag));
        tagged.map(|own| own.text().unwrap_or_default().to_owned()).collect()
    }

    #[track_caller]
    fn says(&self, all: &[&str]) -> &Chart {
        let said = [self.texts("text"), self.texts("title")].concat();
        all.iter()
            .for_each(|&text| assert!(said.contains(&text.into()), "{text} is not in {said:?}"));
        self
    }

    fn lines(&self) -> usize {
        self.texts("polyline").len()
    }
}

#[test]
fn a_chart_has_a_title_named_axes_and_a_legend() {
    let drawn = |rules, options: &str| Chart::of(&format!("run - {options}"), rules);
    drawn(HIT, "--set modifier=0..9 --set armour=12").says(&[
        "hit: chance by modifier",
        "With armour = 12.",
        "modifier",
        "chance",
    ]);
    drawn(HIT, "--set modifier=0..2 --set armour=10..20").says(&[
        "modifier",
        "armour",
        "chance",
        "2, 20: 15.0%",
        "15.0%",
    ]);
    drawn(MOVE, "--set stat=-1..3").says(&[
        "outcome: chance by stat",
        "miss",
        "partial",
        "hit",
        "3, hit: 58.3%",
    ]);
    drawn(MOVE, "--vs stat=1").says(&["design", "stat=1, partial: 44.4%"]);
    drawn(DAMAGE, "--set dice=1..3 --at-most").says(&[
        "damage",
        "chance of at most this much",
        "dice = 3",
    ]);
    drawn(HIT, "--set modifier=5,").says(&["modifier", "5", "55.00%"]);
    Chart::of("ask pity --base 1%..3%:1% --hard 9", "").says(&["Mean pulls, by base", "2%"]);
    Chart::of("ask streak --chance 1/2 --run 1..30", "").says(&["mean trials (log scale)"]);
    let title = "</text> & <b>";
    for options in ["", "--set dice=1..3", "--vs dice=2"] {
        assert_eq!(
            drawn(DAMAGE, &format!("{options} --title '{title}'")).says(&[title]).texts("title")[0],
            title
        );
    }
}

#[test]
fn lines_differ_in_more_than_colour() {
    let chart = Chart::of("ask dice nd2 --set n=1..8 --distribution", "");
    let picture = Document::parse(&chart.0).unwrap();
    let markers =
        picture.descendants().filter(|own| own.has_tag_name("path") && own.has_children());
    let look = |own: Node| {
        let outline = own.attribute("d").unwrap().split_once('m').unwrap().1;
        (outline.to_owned(), own.attribute("fill") == Some("white"))
    };
    assert_eq!((chart.lines(), markers.map(look).unique().count()), (8, 8));
}

#[test]
fn many_series_take_small_plots_and_then_a_heat_map() {
    let dice = |count| Chart::of(&format!("ask dice nd2 --set n=1..{count} --at-least"), "");
    assert_eq!(dice(24).says(&["n = 24"]).lines(), 24);
    assert_eq!(dice(25).says(&["n", "total", "38, 25: 50.0%", "1, 1: 100.0%"]).lines(), 0);
    let list = "param n = 1; report [n * i for i in 0 to 29]";
    Chart::of("run - --set n=1..3", list).says(&["position", "0, 1: 0.0", "29, 3: 87.0"]);
    let labels = (0..9).map(|label| format!("\"no. {label}\"")).join(", ");
    let rules = format!("param n = 1; report [{labels}][pick(0 to n)]");
    Chart::of("run - --set n=1..8", &rules).says(&["no. 8", "no. 8, 8: 11.1%"]);
}

#[test]
fn odd_figures_and_long_labels_have_room() {
    let long =
        "a remarkably long name for a thing, WWWWWWWWWWWWWWWWWWWW, which goes on and on and on";
    let labels = |count: usize| (0..count).map(|own| format!("\"{long} {own}\"")).join(",");
    let rules = format!("param a = \"\"; param b = \"\"; param n = 1; report \"{long}\": mean(-n * 1e15); report d6 > n; report [{}][d3 - 1]", labels(3));
    for options in [
        format!("--set 'a={}'", labels(5)),
        format!("--set 'a={}' --set 'b={}'", labels(9), labels(12)),
        format!("--set 'a={}' --set n=1..5 --title '{long} {long}'", labels(3)),
        "--set n=1..200".into(),
        "--set n=1e-12..9e-12:1e-12".into(),
        "--set n=999999999999999990..999999999999999999".into(),
        "--set n=1,10,100,1000".into(),
        "--set n=-3..3 --set a=1..30".into(),
    ] {
        Chart::of(&format!("run - {options}"), &rules);
    }
    Chart::of("ask streak --chance 1/2 --run 1,2,2000", "")
        .says(&["mean is too large to draw with run = 2000."]);
    Chart::of("ask streak --chance 0,1/2 --run 1,2", "").says(&["∞"]);
    Chart::of("ask streak --chance 1/2 --run 1 --vs chance=0", "").says(&["infinite"]);
}
