//! The answer to one question or one `report`, with the words that go around it.

use crate::bins::Stretch;
use crate::figure::Figure;
use prob_models::{Answer, Key, Table, Value, Values, Wanted};
use prob_rules::{Estimate, EstimatedReport, Report};

/// What stands in the first column of a table.
#[derive(Clone)]
pub enum Captions {
    /// The table's own totals.
    Totals,
    /// A name for each row.
    Names(Vec<String>),
    /// Positions from 1, each with a few words for people on what stands there.
    Positions(Vec<String>),
}

/// What a chart calls the figures of a reply.
#[derive(Clone, Copy)]
pub struct Measures {
    /// Its probability.
    pub chance: &'static str,
    /// Its mean, or those of its list.
    pub mean: &'static str,
    /// The chances of its table.
    pub rows: &'static str,
}

impl Default for Measures {
    fn default() -> Measures {
        Measures { chance: "chance", mean: "mean", rows: "chance" }
    }
}

/// The answer to one question, or to one `report`.
#[derive(Clone)]
pub struct Reply {
    /// How the question was read, or the report's label.
    pub reading: String,
    /// In floats or fractions.
    pub answer: Answer,
    /// The totals that were asked about, which a chart marks.
    pub marked: Option<Stretch>,
    /// Of the first column of its table.
    pub heading: String,
    /// For a chart.
    pub measures: Measures,
    captions: Captions,
    pub(crate) wanted: Wanted,
    is_of_game: bool,
    /// How many items a list has whose means do not exist.
    pub(crate) endless_items: Option<usize>,
    /// What a chart shows in its place.
    pub(crate) charted: Option<Box<Reply>>,
    /// These two have the shape of `answer`.
    residues: Option<Box<Answer>>,
    estimates: Option<Box<EstimatedReport>>,
}

/// Where a figure stands in a reply.
#[derive(Clone, Copy)]
pub enum Place {
    /// Of the summary.
    Line(Key),
    /// Of the table.
    Row(usize),
    /// Of the means of a list.
    Item(usize),
}

impl Place {
    pub fn is_chance(self) -> bool {
        match self {
            Place::Line(key) => key.is_chance(),
            Place::Row(_) => true,
            Place::Item(_) => false,
        }
    }

    fn value_in(self, answer: &Answer) -> Option<Value> {
        let (values, index) = match self {
            Place::Line(key) => return answer.get(key).cloned(),
            Place::Row(row) => (&answer.table.as_ref()?.chances, row),
            Place::Item(item) => (answer.means.as_ref()?, item),
        };
        (index < values.len()).then(|| values.get(index))
    }

    fn estimate_in(self, report: &EstimatedReport) -> Option<Estimate> {
        match self {
            Place::Line(key) => report.summary.iter().find(|(own, _)| *own == key)?.1,
            Place::Row(row) => Some(report.table[row].1),
            Place::Item(item) => Some(report.means[item]),
        }
    }
}

impl Reply {
    /// An answer in residues must come with its [sizes](Answer::sizes).
    pub fn new(reading: String, captions: Captions, mut answer: Answer, wanted: Wanted) -> Reply {
        let residues =
            answer.sizes.take().map(|sizes| Box::new(std::mem::replace(&mut answer, *sizes)));
        Reply {
            reading,
            answer,
            marked: None,
            heading: "value".into(),
            measures: Measures::default(),
            captions,
            wanted,
            is_of_game: false,
            endless_items: None,
            charted: None,
            residues,
            estimates: None,
        }
    }

    pub(crate) fn solved(report: Report, wanted: Wanted) -> Reply {
        let endless_items = report.items.filter(|_| report.answer.means.is_none());
        let captions = report.rows.map_or(Captions::Totals, Captions::Names);
        Reply {
            endless_items,
            is_of_game: true,
            ..Reply::new(report.label, captions, report.answer, wanted)
        }
    }

    pub(crate) fn estimated(report: EstimatedReport) -> Reply {
        let labels = || report.table.iter().map(|(label, _)| label);
        let chances: Vec<f64> = report.table.iter().map(|(_, chance)| chance.value).collect();
        let is_total = |total: &i64| total.unsigned_abs() <= 10u64.pow(18);
        let totals =
            labels().map(|label| label.parse().ok().filter(is_total)).collect::<Option<_>>();
        // Only a number has a summary beside its table.
        let (mut answer, captions) = match totals.filter(|_| !report.summary.is_empty()) {
            _ if chances.is_empty() => (Answer::default(), Captions::Totals),
            Some(totals) => (Answer::distribution(totals, chances.into(), 0.0), Captions::Totals),
            None => (Answer::chances(chances), Captions::Names(labels().cloned().collect())),
        };
        for (key, estimate) in &report.summary {
            answer = answer.with_finite(*key, estimate.map(|estimate| estimate.value));
        }
        let means: Vec<f64> = report.means.iter().map(|mean| mean.value).collect();
        answer.means = (!means.is_empty()).then(|| means.into());
        let reply = Reply::new(report.label.clone(), captions, answer, Wanted::Floats);
        Reply { estimates: Some(report.into()), is_of_game: true, ..reply }
    }

    /// Lets a chart show these totals behind an answer that is a probability alone.
    pub fn chart_with(&mut self, totals: Answer) {
        let answer = self.answer.clone().and(totals);
        let mut charted =
            Reply::new(self.reading.clone(), Captions::Totals, answer, Wanted::Floats);
        (charted.heading, charted.marked) = (self.heading.clone(), self.marked);
        self.charted = Some(charted.into());
    }

    /// Frees the distribution of a number, which will not be shown.
    pub fn drop_totals(&mut self) {
        for answer in [&mut self.answer].into_iter().chain(self.residues.as_deref_mut()) {
            answer.table.take_if(|table| table.totals.is_some());
        }
    }

    pub(crate) fn figure(&self, place: Place) -> Figure {
        let residue = match self.residues.as_ref().and_then(|residues| place.value_in(residues)) {
            Some(Value::Residue(residue)) => Some(residue),
            _ => None,
        };
        let estimate = self.estimates.as_ref().and_then(|report| place.estimate_in(report));
        Figure { value: place.value_in(&self.answer), wanted: self.wanted, residue, estimate }
    }

    /// The size of the denominators of its table or its list.
    pub(crate) fn bits(&self) -> f64 {
        match self.table().map(|table| &table.chances).or(self.answer.means.as_ref()) {
            Some(Values::Fractions(all)) => all.iter().map(|own| own.denom().bits() as f64).sum(),
            _ => 0.0,
        }
    }

    pub(crate) fn is_estimate(&self) -> bool {
        self.estimates.is_some()
    }

    pub(crate) fn table(&self) -> Option<&Table> {
        self.answer.table.as_ref()
    }

    /// Whether a long table or list is cut short. Whoever names a kind of number wants every row.
    pub(crate) fn is_brief(&self) -> bool {
        self.wanted == Wanted::Floats
    }

    /// The places of its summary.
    pub(crate) fn lines(&self) -> impl Iterator<Item = Place> + '_ {
        self.answer.summary.iter().map(|(key, _)| Place::Line(*key))
    }

    /// The places of its table or its list.
    pub(crate) fn listed(&self) -> impl Iterator<Item = Place> {
        let rows = self.table().map_or(0, |table| table.chances.len());
        let items = self.answer.means.as_ref().map_or(0, Values::len);
        (0..rows).map(Place::Row).chain((0..items).map(Place::Item))
    }

    /// What it comes to, in brief: its chance or mean, or else its means or its rows' chances.
    pub(crate) fn headline(&self) -> Vec<Place> {
        let items = self.endless_items.or(self.answer.means.as_ref().map(Values::len));
        match (items, self.lines().find(|line| !matches!(line, Place::Line(Key::Tail)))) {
            (Some(items), _) => (0..items).map(Place::Item).collect(),
            (_, Some(line)) => vec![line],
            _ => self.listed().collect(),
        }
    }

    /// What a sweep shows of a question: its summary, and its table unless that is of a number.
    pub(crate) fn outline(&self) -> Vec<Place> {
        let is_shown = |own: &Place| !matches!(own, Place::Line(Key::Variance | Key::Tail));
        let is_of_totals = matches!(self.captions, Captions::Totals);
        self.lines().filter(is_shown).chain(self.listed().take_while(|_| !is_of_totals)).collect()
    }

    /// Whether its table is of a number, whole or not.
    pub(crate) fn is_distribution(&self) -> bool {
        let is_of_fractions =
            self.is_of_game && self.lines().any(|own| matches!(own, Place::Line(Key::Mean)));
        self.table().is_some_and(|table| table.totals.is_some() || is_of_fractions)
    }

    /// What a chart calls the figure at this place.
    pub(crate) fn measure(&self, place: Place) -> &'static str {
        match place {
            Place::Line(Key::Probability) => self.measures.chance,
            Place::Line(Key::Mean) | Place::Item(_) => self.measures.mean,
            Place::Line(Key::Never) => "chance of never ending",
            Place::Line(Key::Tie) => "chance of a tie",
            Place::Line(Key::Cost) => "mean cost",
            Place::Line(Key::CostOfSteps) => "mean cost of the steps",
            Place::Line(key) => key.name(),
            Place::Row(_) => self.measures.rows,
        }
    }

    /// What a chart calls its rows.
    pub(crate) fn row_name(&self) -> &str {
        if self.is_of_game {
            &self.reading
        } else {
            &self.heading
        }
    }

    /// Those of its rows, if they are users' text.
    pub(crate) fn names(&self) -> &[String] {
        match &self.captions {
            Captions::Names(names) => names,
            _ => &[],
        }
    }

    /// What programs know a figure by.
    pub(crate) fn label(&self, place: Place) -> String {
        match (place, &self.captions, self.table().and_then(|table| table.totals.as_ref())) {
            (Place::Line(key), ..) => key.name().into(),
            (Place::Item(item), ..) => item.to_string(),
            (Place::Row(row), Captions::Names(names), _) => names[row].clone(),
            (Place::Row(row), _, Some(totals)) => totals.values[row].to_string(),
            (Place::Row(row), ..) => (row + 1).to_string(),
        }
    }

    /// A row's label, with what stands at that position.
    pub(crate) fn caption(&self, row: usize) -> String {
        match &self.captions {
            Captions::Positions(notes) => format!("{} ({})", row + 1, notes[row]),
            _ => self.label(Place::Row(row)),
        }
    }
}
