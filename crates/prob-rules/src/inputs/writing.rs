//! Spells out an input by running the program's own reads, with a *decision* for each.
//!
//! A decision is a list of *offsets*. An offset says how far a number lies above the low end of its
//! range, which letter comes, or which vertex. So lower offsets are a simpler input, and the same ones
//! still make sense when a bound has changed.

use super::graphs::{edge_counts, Graph};
use super::part::{Bounds, Letter, Part, Shape};
use super::prelude::{Input, Prelude};
use crate::text::syntax::{Form, GraphKind};
use crate::typed::{Action, Code, Slot};
use crate::value::{Exact, Value};
use crate::Rules;
use foldhash::HashMap;
use prob_core::{exact, Error, Result};
use std::ops::RangeInclusive;

/// With letters, and over all cases.
pub const MOST_NUMBERS: usize = 3_000_000;
const MOST_CASES: i64 = 100_000;
/// Of an input that does not count its cases.
const MOST_UNCOUNTED: i64 = 10;

/// An input that the rules accept, with the decisions that made it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Sample {
    text: String,
    /// An input without `cases` has one.
    pub(super) cases: Vec<Written>,
}

/// One case.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Written {
    pub text: String,
    pub decisions: Vec<Decided>,
    pub frame: Frame,
}

/// What a case knows of the whole input.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Frame {
    /// Of the cases, if the program has `cases`.
    pub count: Option<i64>,
    pub is_counted: bool,
    pub terminator: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Decided {
    pub origin: Origin,
    pub offsets: Vec<u64>,
}

/// Which part of the program a decision is for. A word's length and its letters are apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Origin {
    pub place: usize,
    pub is_list: bool,
}

/// The numbers of a range, as whole multiples of its last decimal place.
#[derive(Clone, Copy)]
pub struct Steps {
    pub least: i128,
    /// Of the offsets.
    pub greatest: u64,
    pub decimals: u32,
}

/// What is to be decided.
#[derive(Clone, Copy)]
pub enum Topic<'a> {
    CaseCount(Steps),
    Number(Steps),
    Numbers(usize, Steps),
    /// How many, and of how many in the alphabet.
    Letters(usize, usize),
    Permutation(usize),
    /// For each edge in turn, its two ends and its weights.
    Edges(Graph, &'a [Steps]),
}

pub struct Question<'a> {
    pub origin: Origin,
    pub topic: Topic<'a>,
    /// How often this line has just broken a `require`.
    pub retries: u32,
}

/// Gives offsets that are valid for the topic.
pub type Decide<'a> = dyn FnMut(&Question) -> Vec<u64> + 'a;

/// Why an attempt gave no input, though the program has no fault.
#[derive(Clone, Copy, PartialEq)]
pub enum Rejection {
    Invalid,
    TooLarge,
}

impl Sample {
    /// Of one case or more.
    pub(super) fn of(cases: Vec<Written>) -> Sample {
        let Frame { is_counted, terminator, .. } = &cases[0].frame;
        let mut text = if *is_counted { format!("{}\n", cases.len()) } else { String::new() };
        text.extend(cases.iter().map(|case| case.text.as_str()));
        text.extend(terminator.iter().flat_map(|words| [words, "\n"]));
        Sample { text, cases }
    }

    /// A line for each `read`, and for each edge.
    pub fn text(&self) -> &str {
        &self.text
    }
}

impl Steps {
    /// `None` if the range is empty.
    fn of(&Bounds { least, most, decimals }: &Bounds) -> Option<Steps> {
        let unit = 10i128.pow(decimals);
        let low = num_integer::div_ceil(i128::from(least.0) * unit, least.1.into());
        let high = num_integer::div_floor(i128::from(most.0) * unit, most.1.into());
        let (least, most) = (low.max((-i64::MAX).into()), high.min(i64::MAX.into()));
        Some(Steps { least, greatest: u64::try_from(most - least).ok()?, decimals })
    }

    /// Those of things that count from 1.
    fn counting(count: usize) -> Steps {
        Steps { least: 1, greatest: count.saturating_sub(1) as u64, decimals: 0 }
    }

    fn number(self, offset: u64) -> Exact {
        Exact::fraction(self.least + i128::from(offset), 10i128.pow(self.decimals))
    }
}

/// Of one case.
pub struct Writer<'a, 'b> {
    rules: &'a Rules,
    decide: &'a mut Decide<'b>,
    pub written: Written,
    /// With those of lines that were taken back.
    pub numbers: usize,
    /// Where the latest `read` starts in the text, and among the decisions.
    line: (usize, usize),
    is_line_open: bool,
    most_retries: u32,
    /// Of the latest line.
    retries: u32,
    is_retrying: bool,
    pub rejection: Option<Rejection>,
    /// What [`graph_ahead`] has found for each place.
    graphs_ahead: HashMap<usize, Option<(GraphKind, Slot)>>,
}

impl<'a, 'b> Writer<'a, 'b> {
    /// The number of cases is decided too, unless there is a `count`.
    pub fn new(
        rules: &'a Rules,
        decide: &'a mut Decide<'b>,
        count: Option<i64>,
        most_retries: u32,
    ) -> Self {
        Writer {
            rules,
            decide,
            written: Written { frame: Frame { count, ..Frame::default() }, ..Written::default() },
            numbers: 0,
            line: (0, 0),
            is_line_open: false,
            most_retries,
            retries: 0,
            is_retrying: false,
            rejection: None,
            graphs_ahead: HashMap::default(),
        }
    }

    pub fn write(&mut self) -> Result<()> {
        Prelude::of(self.rules, self)?;
        let Written { text, frame, .. } = &self.written;
        let mut words = text.split_whitespace();
        let is_next = |word: &str| words.next() == Some(word);
        if frame.terminator.as_ref().is_some_and(|end| end.split_whitespace().all(is_next)) {
            return self.reject(Rejection::Invalid, "this case starts like the terminator");
        }
        Ok(())
    }

    fn reject<T>(&mut self, rejection: Rejection, cause: impl ToString) -> Result<T> {
        self.rejection = Some(rejection);
        Err(Error::invalid(cause.to_string()))
    }

    fn steps(&mut self, bounds: &Bounds) -> Result<Steps> {
        Steps::of(bounds).map_or_else(|| self.reject(Rejection::Invalid, "this range is empty"), Ok)
    }

    /// The range of no numbers may be empty.
    fn steps_of_many(&mut self, count: usize, bounds: &Bounds) -> Result<Steps> {
        if count == 0 {
            return Ok(Steps::counting(0));
        }
        self.steps(bounds)
    }

    fn ask(&mut self, place: usize, topic: Topic) -> Result<Vec<u64>> {
        let (is_list, size) = match topic {
            Topic::CaseCount(_) | Topic::Number(_) => (false, 1),
            Topic::Numbers(length, _) | Topic::Letters(length, _) | Topic::Permutation(length) => {
                (true, length.max(1))
            }
            Topic::Edges(graph, weights) => {
                (true, graph.edges.saturating_mul(2 + weights.len()).max(graph.vertices))
            }
        };
        self.numbers = self.numbers.saturating_add(size);
        if self.numbers > MOST_NUMBERS {
            return self.reject(Rejection::TooLarge, "the input is too long to make up");
        }
        let origin = Origin { place, is_list };
        let offsets = (self.decide)(&Question { origin, topic, retries: self.retries });
        if !matches!(topic, Topic::CaseCount(_)) {
            self.written.decisions.push(Decided { origin, offsets: offsets.clone() });
        }
        Ok(offsets)
    }

    fn is_inside_line(&self) -> bool {
        !self.written.text.is_empty() && !self.written.text.ends_with('\n')
    }

    fn put_word(&mut self, word: &str) {
        let space = (self.is_inside_line() && !word.is_empty()).then_some(" ");
        self.written.text.extend(space.into_iter().chain([word]));
    }

    fn put_number(&mut self, steps: Steps, offset: u64) -> Value {
        let number = steps.number(offset);
        self.put_word(&match steps.decimals {
            0 => number.to_string(),
            decimals => exact::to_fixed(&number.to_long(), decimals),
        });
        number.into()
    }

    fn put_list(&mut self, place: usize, topic: Topic, steps: Steps) -> Result<Value> {
        let offsets = self.ask(place, topic)?;
        Value::list(offsets.into_iter().map(|offset| self.put_number(steps, offset)).collect())
    }

    fn number(&mut self, place: usize, mut bounds: Bounds, slots: &[Value]) -> Result<Value> {
        let code = &self.rules.typed.code;
        let ahead = *self.graphs_ahead.entry(place).or_insert_with(|| graph_ahead(code, place));
        if let (Some((kind, vertices)), 0) = (ahead, bounds.decimals) {
            if let Ok(vertices) = slots[vertices as usize].count() {
                let (least, most) = edge_counts(kind, vertices).into_inner();
                let most = most.min(bounds.most.0.into());
                bounds = Bounds::wholes(bounds.least.0.max(least as i64), most as i64);
            }
            if bounds.least.0 > bounds.most.0 {
                return self.reject(Rejection::Invalid, "no number of edges here fits the graph");
            }
        }
        let steps = self.steps(&bounds)?;
        let offsets = self.ask(place, Topic::Number(steps))?;
        Ok(self.put_number(steps, offsets[0]))
    }

    fn edges(&mut self, place: usize, graph: Graph, weights: &[Bounds]) -> Result<Value> {
        let mut columns = vec![Steps::counting(graph.vertices); 2];
        for bounds in weights {
            columns.push(self.steps_of_many(graph.edges, bounds)?);
        }
        let offsets = self.ask(place, Topic::Edges(graph, &columns[2..]))?;
        let mut edges = Vec::new();
        for row in offsets.chunks(columns.len()) {
            self.end_line();
            let numbers = columns.iter().zip(row).map(|(&steps, &own)| self.put_number(steps, own));
            edges.push(Value::list(numbers.collect())?);
        }
        self.end_line();
        Value::list(edges)
    }

    fn end_line(&mut self) {
        if self.is_inside_line() {
            self.written.text.push('\n');
        }
    }

    fn word(
        &mut self,
        place: usize,
        lengths: &RangeInclusive<usize>,
        alphabet: &[Letter],
    ) -> Result<Value> {
        let length = match lengths.clone().into_inner() {
            (least, most) if least == most => least,
            (least, most) => {
                // A reader would take the next word for one that is empty.
                let steps = self.steps(&Bounds::wholes(least.max(1) as i64, most as i64))?;
                least.max(1) + self.ask(place, Topic::Number(steps))?[0] as usize
            }
        };
        let offsets = self.ask(place, Topic::Letters(length, alphabet.len()))?;
        let letters = || offsets.iter().map(|&offset| alphabet[offset as usize]);
        self.put_word(&String::from_iter(letters().map(|letter| letter.written)));
        Value::list(letters().map(|letter| Value::Label(letter.label)).collect())
    }

    /// An input with no case tests nothing, so none is made.
    fn case_count(&mut self, place: usize, least: i64, most: i64) -> Result<Value> {
        let steps = self.steps(&Bounds::wholes(least.max(1), most))?;
        let count = match self.written.frame.count {
            Some(count) => count,
            None => least.max(1) + self.ask(place, Topic::CaseCount(steps))?[0] as i64,
        };
        if count < least || count > MOST_CASES {
            return self.reject(Rejection::TooLarge, "so many cases cannot be made up");
        }
        self.written.frame.count = Some(count);
        Ok(Value::Whole(count))
    }
}

impl Input for Writer<'_, '_> {
    fn read(
        &mut self,
        &Part { place, ref shape, ends_line }: &Part,
        slots: &[Value],
    ) -> Result<Value> {
        if !std::mem::replace(&mut self.is_line_open, !ends_line) {
            self.line = (self.written.text.len(), self.written.decisions.len());
            self.retries *= u32::from(std::mem::take(&mut self.is_retrying));
        }
        let value = match *shape {
            Shape::Number(bounds) => self.number(place, bounds, slots)?,
            Shape::Numbers(length, ref bounds) => {
                let steps = self.steps_of_many(length, bounds)?;
                self.put_list(place, Topic::Numbers(length, steps), steps)?
            }
            Shape::Permutation(length) => {
                self.put_list(place, Topic::Permutation(length), Steps::counting(length))?
            }
            Shape::Letter(ref alphabet) => self.word(place, &(1..=1), alphabet)?.item(0),
            Shape::Word(ref lengths, ref alphabet) => self.word(place, lengths, alphabet)?,
            // The rest end their own lines, or have none.
            Shape::Edges { kind, vertices, edges, ref weights } => {
                return match Graph::new(kind, vertices, edges) {
                    Ok(graph) => self.edges(place, graph, weights),
                    Err(cause) => self.reject(Rejection::Invalid, cause),
                }
            }
            Shape::CaseCount(Bounds { least, most, .. }) => {
                self.written.frame.is_counted = true;
                return self.case_count(place, least.0, most.0);
            }
            Shape::NextCase { terminator } => {
                self.written.frame.terminator = terminator.map(String::from);
                return self.case_count(place, 1, MOST_UNCOUNTED);
            }
        };
        self.written.text.extend(ends_line.then_some('\n'));
        Ok(value)
    }

    fn takes_back(&mut self, may_retry: bool) -> bool {
        self.is_retrying = may_retry && self.retries < self.most_retries;
        if self.is_retrying {
            self.retries += 1;
            self.written.text.truncate(self.line.0);
            self.written.decisions.truncate(self.line.1);
        } else {
            self.rejection = Some(Rejection::Invalid);
        }
        self.is_retrying
    }
}

/// The kind of a graph, and the slot of its number of vertices, if the number that is read at `place`
/// is sure to be its number of edges. That number is then drawn among those that fit, so a tree and a
/// complete graph are the ends of its range, and it follows when the vertices shrink.
fn graph_ahead(code: &Code, place: usize) -> Option<(GraphKind, Slot)> {
    let edges = code.instructions[place].output?;
    let mut later = code.instructions.iter().enumerate().skip(place + 1);
    let (at, kind, vertices) = later.find_map(|(at, read)| match read.action {
        Action::Read { form: Form::Edges(kind), .. }
            if kind != GraphKind::Tree && read.inputs[1] == edges =>
        {
            Some((at, kind, read.inputs[0]))
        }
        _ => None,
    })?;
    let leaves_them_alone = |between: usize| {
        let own = &code.instructions[between];
        ![Some(vertices), Some(edges)].contains(&own.output)
            && own.successors(between).all(|next| next <= at)
    };
    (vertices != edges && (place + 1..at).all(leaves_them_alone)).then_some((kind, vertices))
}
