//! The chances that are more than a call: `deal`, which changes its deck, and `roll`, whose text may
//! name variables.

use super::Compiler;
use crate::text::syntax::{each_step, Expression, Program, Step, Term};
use crate::text::{Checked, Span};
use crate::typed::notation::{blanks, notation};
use crate::typed::{Action, Draw, Slot};
use crate::value::Builtin;

/// Values to try for a roll's variables, to learn whether it is a comparison.
const TRIAL_VALUES: [i64; 3] = [2, 1, 6];

/// The variable that `deck` or `decks[i]` stands in, and the indices.
fn place(deck: &Expression) -> Option<(&str, &[Expression])> {
    match &deck.kind {
        Term::Name(name) => Some((name, &[])),
        Term::Index(list, path) => match &list.kind {
            Term::Name(name) => Some((name, path)),
            _ => None,
        },
        _ => None,
    }
}

fn expressions(step: &Step) -> Vec<&Expression> {
    match step {
        Step::Assign { path, value, .. } => path.iter().chain([value]).collect(),
        Step::Unpack { target, value } => {
            target.places().into_iter().flat_map(|(_, path)| path).chain([value]).collect()
        }
        Step::If { branches, .. } => branches.iter().map(|(condition, _)| condition).collect(),
        Step::While { condition: value, .. } | Step::Return(value) => value.iter().collect(),
        Step::Call(value)
        | Step::Repeat { times: value, .. }
        | Step::For { list: value, .. }
        | Step::Observe(value)
        | Step::Parameter { default: value, .. } => vec![value],
        _ => Vec::new(),
    }
}

/// The names that any `deal` takes from.
pub(super) fn decks(program: &Program) -> Vec<String> {
    let mut all = Vec::from_iter(program.reports.iter().map(|report| &report.value));
    for block in program.functions.iter().map(|own| &own.body).chain([&program.statements]) {
        each_step(block, &mut |step| all.extend(expressions(step)));
    }
    let mut decks = Vec::new();
    for expression in all {
        expression.any(&mut |term| {
            if let Term::Call(name, arguments) = term {
                let dealt = arguments.first().filter(|_| name.text == "deal").and_then(place);
                decks.extend(dealt.map(|(deck, _)| deck.to_owned()));
            }
            false
        });
    }
    decks
}

impl<'a> Compiler<'a> {
    /// One chance gives the card or the cards, and a pure step then takes them out of the deck.
    pub(super) fn deal(&mut self, arguments: &'a [Expression], span: Span) -> Checked<Slot> {
        let (deck, count) = (&arguments[0], arguments.get(1));
        let (name, path) = place(deck).ok_or_else(|| {
            deck.span.fault("`deal` takes its cards out of a variable: write `deck = …` first")
        })?;
        let variable = self.variable(name, deck.span)?;
        let mut indices = self.values(path.iter().chain(count))?;
        let count = count.and_then(|_| indices.pop());
        let mut list = variable;
        for (index, slot) in path.iter().zip(&mut indices) {
            if super::assignments::written_negative(index).is_some() {
                *slot = self.index(list, index, deck.span)?;
            }
            list = self.computed(Action::Index, [list, *slot], deck.span)?;
        }
        let (draw, rest) = match count {
            Some(_) => (Draw::Cards, Builtin::WithoutCards),
            None => (Draw::Card, Builtin::WithoutCard),
        };
        let dealt = self.computed(Action::Chance(draw), [list].into_iter().chain(count), span)?;
        if path.is_empty() {
            self.emit(Action::Call(rest), Some(variable), [list, dealt], span)?;
        } else {
            let left = self.computed(Action::Call(rest), [list, dealt], span)?;
            let inputs = [variable, left].into_iter().chain(indices);
            self.emit(Action::Update(None), Some(variable), inputs, deck.span)?;
        }
        Ok(dealt)
    }

    /// Of notation that is written in the call. Its inputs are the text, and then its variables.
    pub(super) fn roll(&mut self, label: &'a Expression, text: &str, span: Span) -> Checked<Slot> {
        let (mut inputs, blanks) = (vec![self.value(label)?], blanks(text));
        for blank in &blanks {
            let first = label.span.start + 1;
            let name = Span { start: first + blank.name.start, end: first + blank.name.end };
            let is_bare = label.span.end - first == text.len() + 1;
            inputs.push(
                self.variable(&text[blank.name.clone()], if is_bare { name } else { label.span })?,
            );
        }
        let tried = TRIAL_VALUES.map(|value| notation(text, &vec![value; blanks.len()]));
        let is_comparison = match (tried.iter().flatten().next(), &tried[0]) {
            (None, Err(error)) if blanks.is_empty() => {
                return Err(label.span.fault(error.to_string()))
            }
            (roll, _) => roll.map(|roll| roll.is_comparison()),
        };
        self.computed(Action::Chance(Draw::Roll { is_comparison }), inputs, span)
    }
}
