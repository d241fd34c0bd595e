//! Takes each part of a `read` from a user's input, and checks it.

use super::graphs::{ordered, Components, Edge, Graph};
use super::part::{Bounds, Letter, Part, Shape};
use super::prelude::{Game, Input, Prelude};
use crate::text::syntax::GraphKind;
use crate::value::{Exact, List, Value};
use crate::Rules;
use foldhash::HashMap;
use prob_core::budget::{Cost, Meter};
use prob_core::judge::{Field, Reader};
use prob_core::text::plain;
use prob_core::{Error, Real, Result};
use std::ops::RangeInclusive;

/// Starting and solving a case, however small.
const CASE_NANOSECONDS: f64 = 15_000.0;
/// An edge as a list, and among those that were seen.
const EDGE_BYTES: f64 = 220.0;

/// How far the cases of an input have been read.
#[derive(Default)]
pub struct Cases {
    /// Once it has been read, if the input has one.
    count: Option<i64>,
    started: i64,
    has_ended: bool,
}

/// Of one case, or of an input that has no cases.
struct Reading<'a, 'b> {
    input: &'a mut Reader<'b>,
    cases: &'a mut Cases,
    has_taken_a_word: bool,
}

impl Rules {
    /// Reads and checks the input, all of which must be used, and runs the program up to its first
    /// chance or choice. A program with no `read` takes an empty input, and one with `cases` an input
    /// of one case: [`start_each`](Self::start_each) takes any number.
    pub fn start(&self, input: &mut Reader) -> Result<Game> {
        let mut cases = Cases::default();
        match (cases.next(self, input)?, cases.next(self, input)?) {
            (Some(game), None) => Ok(game),
            _ => Err(Error::invalid("this input does not have just one case: use `start_each`")),
        }
    }

    /// As [`start`](Self::start), for each case in turn. A program without `cases` has one. An error
    /// names its case, and is the last item.
    ///
    /// ```
    /// use prob_core::judge::Reader;
    ///
    /// let rules = prob_rules::Rules::parse("cases; read n in 1 to 9; report pick(1 to n)")?;
    /// assert_eq!(rules.start_each(Reader::new(&b"3 4"[..])).flatten().count(), 2);
    /// # Ok::<(), prob_core::Error>(())
    /// ```
    pub fn start_each<'a>(
        &'a self,
        mut input: Reader<'a>,
    ) -> impl Iterator<Item = Result<Game>> + 'a {
        let mut cases = Cases::default();
        std::iter::from_fn(move || cases.next(self, &mut input).transpose())
    }
}

impl Cases {
    /// For reading a case apart from its input, which has this `count`.
    pub fn with_count(count: i64) -> Cases {
        Cases { count: Some(count), ..Cases::default() }
    }

    pub fn next(&mut self, rules: &Rules, input: &mut Reader) -> Result<Option<Game>> {
        if self.has_ended {
            return Ok(None);
        }
        let next = self.start(rules, input);
        self.has_ended |= next.is_err();
        next
    }

    fn start(&mut self, rules: &Rules, input: &mut Reader) -> Result<Option<Game>> {
        let before = self.started;
        let mut reading = Reading { input, cases: self, has_taken_a_word: false };
        let (prelude, has_moved_on) = (Prelude::of(rules, &mut reading), reading.has_taken_a_word);
        if self.has_ended {
            return check_end(input, "its last case").map(|()| None);
        }
        if self.started == before {
            self.has_ended = true;
            let game = Game::new(prelude?);
            return check_end(input, "all that the program reads").map(|()| Some(game));
        }
        let game = prelude.and_then(|prelude| {
            if !has_moved_on && self.count.is_none() {
                return Err(input.error("this case reads nothing, so the input would never end"));
            }
            Meter::start().charge(Cost::work(CASE_NANOSECONDS))?;
            Ok(Some(Game::new(prelude)))
        });
        game.map_err(|error| error.within(format_args!("case {}", self.started)))
    }
}

fn check_end(input: &mut Reader, last: &str) -> Result<()> {
    if input.at_end()? {
        return Ok(());
    }
    Err(input.error(format_args!("the input goes on after {last}")))
}

impl Input for Reading<'_, '_> {
    fn read(&mut self, part: &Part, _: &[Value]) -> Result<Value> {
        let value = match &part.shape {
            Shape::Number(bounds) => self.number(&Due::new("the value", bounds)),
            Shape::Numbers(length, bounds) => {
                let due = Due::new("the value", bounds);
                return self.list("item", *length, &mut |reading, _| reading.number(&due));
            }
            &Shape::Edges { kind, vertices, edges, ref weights } => {
                let graph = Graph::new(kind, vertices, edges);
                let graph =
                    graph.map_err(|error| self.input.error(error).within("in the input"))?;
                return self.edges(graph, weights);
            }
            Shape::Permutation(length) => return self.permutation(*length),
            Shape::Letter(alphabet) => self.word(&(1..=1), alphabet).map(|word| word.item(0)),
            Shape::Word(lengths, alphabet) => self.word(lengths, alphabet),
            Shape::CaseCount(bounds) => self.counted_case(bounds),
            Shape::NextCase { terminator } => self.uncounted_case(*terminator),
        };
        value.map_err(|error| error.within("in the input"))
    }
}

/// A number that the input must have next.
enum Due {
    Whole(Field<i64>),
    Real(Field<Real>),
}

fn field<T: Clone>(name: &'static str, least: T, most: T) -> Field<T> {
    Field { name, judge: least.clone()..=most.clone(), ours: least..=most }
}

impl Due {
    fn new(name: &'static str, &Bounds { least, most, decimals }: &Bounds) -> Due {
        let real = |(top, bottom): (i64, i64)| {
            let spelled = Exact::reduced(top, bottom).spelled();
            spelled.parse().unwrap_or(Real::fraction(top, bottom as u64))
        };
        match decimals {
            0 => Due::Whole(field(name, least.0, most.0)),
            _ => Due::Real(field(name, real(least), real(most))),
        }
    }
}

impl Reading<'_, '_> {
    fn number(&mut self, due: &Due) -> Result<Value> {
        self.has_taken_a_word = true;
        match due {
            Due::Whole(field) => self.input.whole(field).map(Value::Whole),
            Due::Real(field) => Exact::from_real(&self.input.real(field)?).map(Value::from),
        }
    }

    /// One of so many things, which the input counts from 1 and the result from 0.
    fn one_of(&mut self, name: &'static str, count: usize) -> Result<usize> {
        self.has_taken_a_word = true;
        Ok(self.input.whole(&field(name, 1, count as i64))? as usize - 1)
    }

    /// An error says which `noun` it is about.
    fn list(
        &mut self,
        noun: &str,
        length: usize,
        item: &mut dyn FnMut(&mut Self, usize) -> Result<Value>,
    ) -> Result<Value> {
        List::check_size(length)?;
        let placed = |number: usize| {
            item(self, number).map_err(|error| {
                error.within(format_args!("{noun} {number} of {length} in the input"))
            })
        };
        Value::list((1..=length).map(placed).collect::<Result<_>>()?)
    }

    fn permutation(&mut self, length: usize) -> Result<Value> {
        List::check_size(length)?;
        let mut is_taken = vec![false; length];
        self.list("item", length, &mut |reading, _| {
            let index = reading.one_of("the value", length)?;
            if std::mem::replace(&mut is_taken[index], true) {
                let cause = format!("{} is repeated, so this is no permutation", index + 1);
                return Err(reading.input.error(cause));
            }
            Ok(Value::Whole(index as i64 + 1))
        })
    }

    fn edges(&mut self, graph: Graph, weights: &[Bounds]) -> Result<Value> {
        List::check_size(graph.edges.saturating_mul(3 + weights.len()))?;
        Cost::memory(graph.edges as f64 * EDGE_BYTES).afford()?;
        let weights = Vec::from_iter(weights.iter().map(|bounds| Due::new("a weight", bounds)));
        let mut numbers = HashMap::<Edge, usize>::default();
        // A dag may have any number of vertices that no edge meets.
        let mut components =
            (graph.kind != GraphKind::Dag).then(|| Components::new(graph.vertices));
        let edges = self.list("edge", graph.edges, &mut |reading, number| {
            let edge @ [u, v] = [
                reading.one_of("a vertex", graph.vertices)?,
                reading.one_of("a vertex", graph.vertices)?,
            ];
            let joins = components.as_mut().is_some_and(|components| components.join(edge));
            let fault = match (numbers.insert(ordered(edge), number), graph.kind) {
                _ if u == v => Some("is a loop".into()),
                (_, GraphKind::Dag) if u > v => Some("must have its lower vertex first".into()),
                (Some(earlier), _) => Some(format!("is repeated: it is also edge {earlier}")),
                (_, GraphKind::Tree) if !joins => Some("closes a cycle, so this is no tree".into()),
                _ => None,
            };
            if let Some(fault) = fault {
                return Err(reading.input.error(format_args!(
                    "the edge {} {} {fault}",
                    u + 1,
                    v + 1
                )));
            }
            let ends = edge.into_iter().map(|end| Ok(Value::Whole(end as i64 + 1)));
            let row = ends.chain(weights.iter().map(|due| reading.number(due)));
            Value::list(row.collect::<Result<_>>()?)
        })?;
        let stray = components.and_then(|mut all| {
            (1..graph.vertices).find(|&vertex| all.root(vertex) != all.root(0))
        });
        let Some(stray) = stray else { return Ok(edges) };
        let cause = format!("the graph is not connected: no path joins 1 and {}", stray + 1);
        Err(self.input.error(cause).within("in the input"))
    }

    fn word(&mut self, lengths: &RangeInclusive<usize>, alphabet: &[Letter]) -> Result<Value> {
        let due = match lengths.clone().into_inner() {
            (0, 0) => return Value::list(Vec::new()),
            (1, 1) => "one letter".into(),
            (least, most) if least == most => format!("a word of length {least}"),
            (least, most) if least < most => format!("a word of length {least} to {most}"),
            _ => return Err(self.input.error("the range of this word's lengths is empty")),
        };
        // An empty word cannot be told from the space between words, but at the end.
        let word: String = if self.input.at_end()? { String::new() } else { self.input.read()? };
        self.has_taken_a_word = true;
        let length = word.chars().count();
        if !lengths.contains(&length) {
            return Err(self.input.error(match length {
                0 => format!("{due} is due, found the end of the input"),
                _ => format!("{due} is due, found a word of length {length}"),
            }));
        }
        List::check_size(length)?;
        // The reader has made look-alikes plain, such as × and *.
        let labels = HashMap::from_iter(alphabet.iter().map(|own| (plain(own.written), own.label)));
        let label = |(index, letter): (usize, char)| match labels.get(&Some(letter)) {
            Some(&label) => Ok(Value::Label(label)),
            None => {
                let allowed = String::from_iter(alphabet.iter().map(|own| own.written));
                let number = index + 1;
                Err(self.input.error(format_args!(
                    "letter {number} must be one of \"{allowed}\", found {letter:?}"
                )))
            }
        };
        Value::list(word.chars().enumerate().map(label).collect::<Result<_>>()?)
    }

    fn counted_case(&mut self, bounds: &Bounds) -> Result<Value> {
        let count = match self.cases.count {
            Some(count) => count,
            None => self.number(&Due::new("the number of cases", bounds))?.whole()?,
        };
        self.cases.count = Some(count);
        self.enter_case(self.cases.started < count).map(|()| Value::Whole(count))
    }

    fn uncounted_case(&mut self, terminator: Option<&str>) -> Result<Value> {
        let is_over = match terminator {
            Some(words) => self.input.at_end()? || self.input.skip_if_next(words)?,
            None => self.input.at_end()?,
        };
        self.enter_case(!is_over).map(|()| Value::Unset)
    }

    /// Stops the prelude unless there is another case.
    fn enter_case(&mut self, is_there: bool) -> Result<()> {
        self.cases.has_ended = !is_there;
        self.cases.started += i64::from(is_there);
        is_there.then_some(()).ok_or_else(|| Error::invalid("the cases are over"))
    }
}
