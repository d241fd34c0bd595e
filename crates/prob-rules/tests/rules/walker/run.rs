//! One run of a program, straight from its syntax tree.

use super::means::Asked;
use super::syntax::{Block, Clause, Expression, Function, Lines, Program, Report, Step};
use super::things::{assume, need, Thing};
use super::{functions, Exit, Walk};
use itertools::Itertools;
use std::collections::{BTreeSet, HashMap};

const MOST_STEPS: u32 = 5000;
const MOST_CALLS: usize = 16;

/// A name that is there without a value is the scope's own, but not yet set.
pub type Scope = HashMap<String, Option<Thing>>;
type Means<'a> = &'a mut dyn FnMut(&Expression, Vec<Scope>) -> Walk<Thing>;

pub struct Run<'a> {
    program: &'a Program,
    pub tape: &'a [usize],
    /// Of the statement at hand.
    pub lines: Lines,
    /// For the top level and each call: its own scope, and then those of comprehensions.
    frames: Vec<Vec<Scope>>,
    /// The functions that it is inside.
    calls: Vec<String>,
    steps: u32,
    means: Option<Means<'a>>,
    exercised: &'a mut BTreeSet<String>,
}

/// Adds the names in what is set, but for those with an index.
fn declare(target: &Expression, scope: &mut Scope) {
    match target {
        Expression::Name(name) => drop(scope.insert(name.clone(), None)),
        Expression::Operation(mark, parts) if mark == "," => {
            parts.iter().for_each(|part| declare(part, scope))
        }
        _ => {}
    }
}

fn declare_all(block: &Block, scope: &mut Scope) {
    for (step, _) in block {
        match step {
            Step::Assign(target, operator, _) if operator.is_empty() => declare(target, scope),
            Step::If(_, yes, no) => [yes, no].iter().for_each(|body| declare_all(body, scope)),
            Step::While(_, body) | Step::Repeat(_, body) => declare_all(body, scope),
            Step::For(target, _, body) => {
                declare(target, scope);
                declare_all(body, scope);
            }
            _ => {}
        }
    }
}

/// An index, and whether it is a written negative number.
type Index = (Thing, bool);

/// For a range, at both ends.
fn is_written_negative(index: &Expression) -> bool {
    let Expression::Operation(mark, parts) = index else { return false };
    match (mark.as_str(), &parts[..]) {
        ("-", [Expression::Literal(number)]) => *number != Thing::whole(0),
        ("to", _) => parts.iter().all(is_written_negative),
        _ => false,
    }
}

fn position((index, is_from_the_end): &Index, length: usize) -> Walk<usize> {
    let at = index.small()? + if *is_from_the_end { length as i64 } else { 0 };
    need((0..length as i64).contains(&at)).map(|()| at as usize)
}

impl<'a> Run<'a> {
    pub fn new(
        program: &'a Program,
        tape: &'a [usize],
        exercised: &'a mut BTreeSet<String>,
    ) -> Self {
        let frames = vec![vec![Scope::new()]];
        Run {
            program,
            tape,
            lines: 0..=0,
            frames,
            calls: Vec::new(),
            steps: 0,
            means: None,
            exercised,
        }
    }

    pub fn reports(&mut self, asked: Option<&Asked>) -> Walk<Vec<Thing>> {
        let program = self.program;
        match self.block(&program.statements) {
            Ok(()) | Err(Exit::Stop) => {}
            Err(exit) => return Err(exit),
        }
        let mut values = Vec::new();
        for (number, Report { value, lines }) in program.reports.iter().enumerate() {
            self.lines = lines.clone();
            if program.inside("table", value).is_some() {
                self.exercise("table");
            }
            let inner = ["mean", "table"].iter().find_map(|name| program.inside(name, value));
            values.push(match asked.filter(|asked| asked.report == number) {
                Some(Asked { value, scopes, .. }) => {
                    self.scopes().extend(scopes.clone());
                    let value = self.value(value)?;
                    self.scopes().truncate(1);
                    value
                }
                // Its value is put here once all runs are known.
                None if program.has_inner_mean(value) => Thing::whole(0),
                None => self.value(inner.unwrap_or(value))?,
            });
        }
        Ok(values)
    }

    pub fn top_scope(&mut self) -> Scope {
        std::mem::take(&mut self.frames[0][0])
    }

    /// The value of a report, from these variables and from means that are found elsewhere.
    pub fn with_means(&mut self, report: &Expression, top: Scope, means: Means<'a>) -> Walk<Thing> {
        (self.frames[0][0], self.means) = (top, Some(means));
        self.value(report)
    }

    pub fn exercise(&mut self, construct: &str) {
        if !self.exercised.contains(construct) {
            self.exercised.insert(construct.into());
        }
    }

    fn scopes(&mut self) -> &mut Vec<Scope> {
        self.frames.last_mut().unwrap()
    }

    pub fn variable(&mut self, name: &str) -> &mut Option<Thing> {
        let scope = match self.scopes().iter().rposition(|scope| scope.contains_key(name)) {
            Some(own) => &mut self.scopes()[own],
            None => &mut self.frames[0][0],
        };
        scope.entry(name.into()).or_default()
    }

    fn index(&mut self, index: &Expression) -> Walk<Index> {
        let is_negative = is_written_negative(index);
        if is_negative {
            self.exercise("[-]");
        }
        Ok((self.value(index)?, is_negative))
    }

    /// The variable and the indices of something that is changed.
    fn path<'e>(&mut self, target: &'e Expression) -> Walk<(&'e str, Vec<Index>)> {
        match target {
            Expression::Name(name) => Ok((name, Vec::new())),
            Expression::Operation(_, parts) => {
                let (name, mut indices) = self.path(&parts[0])?;
                indices.push(self.index(&parts[1])?);
                Ok((name, indices))
            }
            _ => panic!("line {:?} sets what is no variable", self.lines),
        }
    }

    fn place(&mut self, (name, indices): &(&str, Vec<Index>)) -> Walk<&mut Thing> {
        let mut place = self.variable(name).as_mut().ok_or(Exit::Failed)?;
        for index in indices {
            let Thing::List(items) = place else { return Err(Exit::Failed) };
            let at = position(index, items.len())?;
            place = &mut items[at];
        }
        Ok(place)
    }

    fn set(&mut self, target: &Expression, value: Thing) -> Walk<()> {
        match target {
            Expression::Name(name) => *self.variable(name) = Some(value),
            Expression::Operation(mark, parts) if mark == "," => {
                self.exercise("unpacking");
                need(value.items()?.len() == parts.len())?;
                for (part, item) in parts.iter().zip(value.items()?) {
                    self.set(part, item.clone())?;
                }
            }
            _ => {
                let path = self.path(target)?;
                *self.place(&path)? = value;
            }
        }
        Ok(())
    }

    fn holds(&mut self, condition: &Expression) -> Walk<bool> {
        self.value(condition)?.truth()
    }

    fn values(&mut self, all: &[Expression]) -> Walk<Vec<Thing>> {
        all.iter().map(|part| self.value(part)).collect()
    }

    fn value(&mut self, expression: &Expression) -> Walk<Thing> {
        self.steps += 1;
        assume(self.steps <= MOST_STEPS)?;
        match expression {
            Expression::Literal(thing) => Ok(thing.clone()),
            Expression::Name(name) => self.variable(name).clone().ok_or(Exit::Failed),
            Expression::Operation(mark, parts) => self.operation(mark, parts)?.if_not_too_large(),
            Expression::Chain(first, rest) => {
                let mut left = self.value(first)?;
                for (mark, term) in rest {
                    self.exercise(mark);
                    let right = self.value(term)?;
                    if !left.compare(mark, &right)? {
                        return Ok(Thing::Truth(false));
                    }
                    left = right;
                }
                Ok(Thing::Truth(true))
            }
            Expression::Each(item, clauses) => self.each(item, clauses).map(Thing::List),
            Expression::Call(name, arguments) => self.call(name, arguments)?.ok_or(Exit::Failed),
        }
    }

    fn operation(&mut self, mark: &str, parts: &[Expression]) -> Walk<Thing> {
        self.exercise(mark);
        Ok(match (mark, parts) {
            (",", _) => Thing::List(self.values(parts)?),
            ("dice", [Expression::Literal(Thing::Label(dice))]) => self.roll(dice)?,
            ("not", [part]) => Thing::Truth(!self.holds(part)?),
            ("-", [part]) => (-self.value(part)?.number()?).into(),
            ("and", [left, right]) => Thing::Truth(self.holds(left)? && self.holds(right)?),
            ("or", [left, right]) => Thing::Truth(self.holds(left)? || self.holds(right)?),
            ("else", [condition, yes, no]) => {
                let holds = self.holds(condition)?;
                self.value(if holds { yes } else { no })?
            }
            ("[]", [list, written]) => {
                let (list, index) = (self.value(list)?, self.index(written)?);
                let items = list.items()?;
                let item = |index: &Index| Ok(items[position(index, items.len())?].clone());
                let Thing::List(range) = &index.0 else { return item(&index) };
                assume(matches!(written, Expression::Operation(mark, _) if mark == "to"))?;
                range.iter().map(|at| item(&(at.clone(), index.1))).try_collect()?
            }
            _ => self.value(&parts[0])?.combine(mark, &self.value(&parts[1])?)?,
        })
    }

    fn each(&mut self, item: &Expression, clauses: &[Clause]) -> Walk<Vec<Thing>> {
        let mut items = Vec::new();
        match clauses {
            [] => items.push(self.value(item)?),
            [Clause::If(condition), rest @ ..] if self.holds(condition)? => {
                return self.each(item, rest)
            }
            [Clause::If(_), ..] => {}
            [Clause::For(names, list), rest @ ..] => {
                let is_nested = rest.iter().any(|clause| matches!(clause, Clause::For(..)));
                self.exercise(if is_nested { "[for for]" } else { "[for]" });
                for value in self.value(list)?.items()? {
                    self.scopes().push(Scope::new());
                    declare(names, self.scopes().last_mut().unwrap());
                    let more = self.set(names, value.clone()).and_then(|()| self.each(item, rest));
                    self.scopes().pop();
                    items.extend(more?);
                }
            }
        }
        Ok(items)
    }

    /// Nothing, if a function of the program's returns nothing.
    fn call(&mut self, name: &str, arguments: &[Expression]) -> Walk<Option<Thing>> {
        self.exercise(name);
        if let Some(function) = self.program.functions.get(name) {
            let arguments = self.values(arguments)?;
            if self.calls.iter().any(|outer| outer == name) {
                self.exercise("recursion");
            }
            self.calls.push(name.into());
            let result = self.enter(function, arguments);
            self.calls.pop();
            return result;
        }
        if let ("mean", Some(means)) = (name, &mut self.means) {
            return means(&arguments[0], self.frames[0][1..].to_vec()).map(Some);
        }
        if name == "deal" {
            let path = self.path(&arguments[0])?;
            let count = arguments.get(1).map(|count| self.value(count)?.count()).transpose()?;
            self.exercise(if count.is_some() { "deal(deck, n)" } else { "deal(deck)" });
            let mut deck = self.place(&path)?.items()?.to_vec();
            let mut hand = self.deal(&mut deck, count.unwrap_or(1))?;
            *self.place(&path)? = Thing::List(deck);
            return Ok(if count.is_some() { Some(Thing::List(hand)) } else { hand.pop() });
        }
        let arguments = self.values(arguments)?;
        match self.fork(name, &arguments)? {
            None => functions::call(name, &arguments)?.if_not_too_large().map(Some),
            outcome => Ok(outcome),
        }
    }

    fn enter(&mut self, function: &Function, arguments: Vec<Thing>) -> Walk<Option<Thing>> {
        assume(self.frames.len() <= MOST_CALLS)?;
        let (mut scope, lines) = (Scope::new(), self.lines.clone());
        function.parameters.iter().for_each(|parameter| declare(parameter, &mut scope));
        declare_all(&function.body, &mut scope);
        self.frames.push(vec![scope]);
        for (parameter, argument) in function.parameters.iter().zip_eq(arguments) {
            self.set(parameter, argument)?;
        }
        let ending = self.block(&function.body);
        self.frames.pop();
        let result = match ending {
            Ok(()) => None,
            Err(Exit::Return(result)) => result,
            Err(exit) => return Err(exit),
        };
        self.lines = lines;
        Ok(result)
    }

    fn block(&mut self, block: &Block) -> Walk<()> {
        block.iter().try_for_each(|(step, lines)| self.statement(step, lines))
    }

    /// Runs `body` for as long as `starts_round` says.
    fn rounds(
        &mut self,
        (lines, body): (&Lines, &Block),
        starts_round: &mut dyn FnMut(&mut Self) -> Walk<bool>,
    ) -> Walk<()> {
        while starts_round(self)? {
            match self.block(body) {
                Err(Exit::Break) => break,
                Ok(()) | Err(Exit::Continue) => self.lines = lines.clone(),
                Err(exit) => return Err(exit),
            }
        }
        Ok(())
    }

    fn statement(&mut self, step: &Step, lines: &Lines) -> Walk<()> {
        self.lines = lines.clone();
        match step {
            Step::Assign(target, operator, value) => self.assign(target, operator, value),
            Step::If(condition, yes, no) => {
                let holds = self.holds(condition)?;
                self.block(if holds { yes } else { no })
            }
            Step::While(condition, body) => {
                self.rounds((lines, body), &mut |run| run.holds(condition))
            }
            Step::Repeat(times, body) => {
                let mut left = 0..self.value(times)?.count()?;
                self.rounds((lines, body), &mut |_| Ok(left.next().is_some()))
            }
            Step::For(names, list, body) => {
                let list = self.value(list)?;
                let mut left = list.items()?.iter();
                self.rounds((lines, body), &mut |run| {
                    left.next()
                        .map_or(Ok(false), |item| run.set(names, item.clone()).map(|()| true))
                })
            }
            Step::Simple(word, value) => self.simple(word, value.as_ref()),
        }
    }

    fn assign(&mut self, target: &Expression, operator: &str, value: &Expression) -> Walk<()> {
        self.exercise(&format!("{operator}="));
        let is_item = matches!(target, Expression::Operation(mark, _) if mark == "[]");
        if operator.is_empty() && !is_item {
            let value = self.value(value)?;
            return self.set(target, value);
        }
        let (path, value) = (self.path(target)?, self.value(value)?);
        let place = self.place(&path)?;
        *place = if operator.is_empty() { value } else { place.combine(operator, &value)? };
        Ok(())
    }

    fn simple(&mut self, word: &str, value: Option<&Expression>) -> Walk<()> {
        self.exercise(word);
        match (word, value) {
            ("elif", _) => Ok(()),
            ("break", _) => Err(Exit::Break),
            ("continue", _) => Err(Exit::Continue),
            ("stop", _) => Err(Exit::Stop),
            ("return", _) => Err(Exit::Return(value.map(|value| self.value(value)).transpose()?)),
            ("observe", Some(truth)) => self.holds(truth)?.then_some(()).ok_or(Exit::Discarded),
            ("require", Some(truth)) => need(self.holds(truth)?),
            (_, Some(Expression::Call(name, arguments))) => self.call(name, arguments).map(drop),
            _ => panic!("line {:?} is no statement", self.lines),
        }
    }
}
