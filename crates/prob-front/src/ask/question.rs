//! What `prob ask` makes of each model's command line, and the way from that to a case.

use crate::compare::Comparison;
use crate::options::Output;
use prob_core::budget::Budget;
use prob_core::Result;
use prob_models::{Answer, Request, Wanted};
use prob_report::{listed, Captions, Case, Measures, Reply, Stretch};

/// A chart does without the distribution behind a probability if that would take longer.
const CHART_SECONDS: f64 = 2.0;

type Solver = Box<dyn Fn(Request) -> Result<Answer>>;
type Adviser = Box<dyn Fn(&Answer) -> Vec<String>>;

pub struct Question {
    /// How it was read, as a sentence.
    pub reading: String,
    pub solve: Solver,
    /// What was typed, if that is not simply the model's arguments.
    pub title: Option<String>,
    /// Of the first column of its table, if it has one.
    pub heading: String,
    pub captions: Captions,
    pub measures: Measures,
    /// Whether it is a roll that is compared with another or with a number.
    pub is_comparison: bool,
    /// The totals that its probability is about.
    pub marked: Option<Stretch>,
    /// For a chart, the distribution behind an answer that is a probability alone.
    pub distribution: Option<Solver>,
    /// What the user should know of how it was read.
    pub notes: Vec<String>,
    /// What the user should know of its answer.
    pub advice: Option<Adviser>,
}

/// Has the planner answer the `model`.
pub fn planned(model: impl prob_models::Question) -> Solver {
    Box::new(move |request| prob_models::answer(&model, request))
}

impl Question {
    pub fn new(reading: String, solve: Solver) -> Question {
        Question {
            reading,
            solve,
            title: None,
            heading: "total".into(),
            captions: Captions::Totals,
            measures: Measures::default(),
            is_comparison: false,
            marked: None,
            distribution: None,
            notes: Vec::new(),
            advice: None,
        }
    }

    /// The same, with the first column of its table.
    pub fn by(self, heading: &str, captions: Captions) -> Question {
        Question { heading: heading.into(), captions, ..self }
    }

    /// The same, with what a chart calls its probability, its mean and the chances of its table.
    pub fn measuring(
        self,
        chance: &'static str,
        mean: &'static str,
        rows: &'static str,
    ) -> Question {
        Question { measures: Measures { chance, mean, rows }, ..self }
    }

    /// Its case in the document, and its notes.
    pub fn case(
        self,
        name: String,
        answer: Answer,
        output: &Output,
        comparison: &Comparison,
    ) -> (Case, Vec<String>) {
        let mut reply = Reply::new(self.reading, self.captions, answer, output.wanted());
        (reply.heading, reply.marked, reply.measures) = (self.heading, self.marked, self.measures);
        if let Some(solve) = self
            .distribution
            .filter(|_| (output.svg.is_some() || output.is_on_screen) && comparison.is_lone())
        {
            let mut request = Request::from(Wanted::Floats);
            request.table_alone = true;
            let brief = Budget { seconds: CHART_SECONDS, ..Budget::left() };
            if let Ok(totals) = brief.apply(|| solve(request)) {
                reply.chart_with(totals);
            }
        }
        if comparison.is_sweep() && !output.needs_tables() {
            reply.drop_totals();
        }
        let mut notes = self.notes;
        notes.extend(self.advice.map_or(Vec::new(), |advise| advise(&reply.answer)));
        let inexact = reply.answer.inexact_parts();
        if output.wanted() == Wanted::Fractions && !inexact.is_empty() {
            let parts = listed(inexact, "or");
            notes.push(format!("these endless rolls have no exact {parts} that prob can compute, so floats stand in"));
        }
        (Case::asked(name, reply), notes)
    }
}
