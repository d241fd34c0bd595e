//! Calls: of the program's own functions, which come first, and of those built in.

use super::{own_names, Compiler, Frame};
use crate::text::syntax::{Expression, Function, Name, Term};
use crate::text::{habits, Checked, Span};
use crate::typed::{Action, Draw, Slot};
use crate::value::BUILTINS;
use prob_core::Aim;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

/// Each with its name and how many arguments it takes.
const FORKS: [(&str, Action, RangeInclusive<usize>); 11] = [
    ("roll", Action::Chance(Draw::Roll { is_comparison: None }), 1..=1),
    ("flip", Action::Chance(Draw::Flip), 1..=1),
    ("pick", Action::Chance(Draw::Pick), 1..=2),
    ("pool", Action::Chance(Draw::Pool), 2..=2),
    ("draw", Action::Chance(Draw::Deal), 2..=2),
    ("deal", Action::Chance(Draw::Card), 1..=2),
    ("shuffle", Action::Chance(Draw::Shuffle), 1..=1),
    ("binomial", Action::Chance(Draw::Binomial), 2..=2),
    ("poisson", Action::Chance(Draw::Poisson), 1..=1),
    ("choose_max", Action::Choose(Aim::Max), 1..=1),
    ("choose_min", Action::Choose(Aim::Min), 1..=1),
];

fn built_in() -> impl Iterator<Item = (&'static str, Action, RangeInclusive<usize>)> {
    let pure =
        BUILTINS.into_iter().map(|(name, builtin, arity)| (name, Action::Call(builtin), arity));
    pure.chain(FORKS)
}

/// The name of each function that is built in, for an editor to offer.
pub fn built_in_names() -> impl Iterator<Item = &'static str> {
    built_in().map(|(name, ..)| name)
}

fn check_arity(name: &str, arity: RangeInclusive<usize>, found: usize, span: Span) -> Checked<()> {
    let expected = match (*arity.start(), *arity.end()) {
        _ if arity.contains(&found) => return Ok(()),
        (1, 1) => "1 argument".into(),
        (least, usize::MAX) => format!("{least} or more arguments"),
        (least, most) if least == most => format!("{least} arguments"),
        (least, most) => format!("{least} or {most} arguments"),
    };
    let advice = match name {
        "flip" if found == 0 => ": a fair coin is `flip(1/2)`",
        "pick" | "choose_max" | "choose_min" | "sum" | "product" | "any" | "all" if found > 1 => {
            ": a list stands in `[ ]`"
        }
        "roll" if found == 2 => ": write `2d6`, or `roll(\"(n)d(sides)\")`",
        "round" if found == 2 => ": for two decimals, write `round(100 * x) / 100`",
        _ => "",
    };
    Err(span.fault(format!("`{name}` takes {expected}, found {found}{advice}")))
}

impl<'a> Compiler<'a> {
    /// Whether a call of this name may change a variable.
    fn has_effect(&self, name: &Name) -> bool {
        name.text == "deal" || self.functions.contains_key(name.text.as_str())
    }

    /// Whether it holds such a call.
    pub(super) fn calls_function(&self, expression: &Expression) -> bool {
        expression.any(&mut |term| matches!(term, Term::Call(name, _) if self.has_effect(name)))
    }

    pub(super) fn call(
        &mut self,
        name: &'a Name,
        arguments: &'a [Expression],
        span: Span,
    ) -> Checked<Slot> {
        if let Some(mean) = self.given_mean(span)? {
            return Ok(mean);
        }
        let word = name.text.as_str();
        if let Some(function) = self.functions.get(word) {
            return self.call_own(function, arguments, span);
        }
        let Some((_, action, arity)) = built_in().find(|(known, ..)| *known == word) else {
            if self.variable(word, span).is_ok() && habits::instead_of(word).is_none() {
                return Err(name.span.fault(format!(
                    "`{word}` is no function: write `{word}[i]` for an item, or `*` for a product"
                )));
            }
            let known = self.functions.keys().copied().chain(built_in().map(|(known, ..)| known));
            let cause = habits::with_advice(format!("there is no function `{word}`"), word, known);
            return Err(name.span.fault(cause));
        };
        check_arity(word, arity, arguments.len(), span)?;
        match (action, &arguments[0].kind) {
            (Action::Chance(Draw::Card), _) => return self.deal(arguments, span),
            (Action::Chance(Draw::Roll { .. }), Term::Label(text)) => {
                return self.roll(&arguments[0], text, span)
            }
            _ => {}
        }
        let inputs = self.values(arguments)?;
        self.computed(action, inputs, span)
    }

    pub(super) fn call_for_its_effect(&mut self, call: &'a Expression) -> Checked<()> {
        self.value(call)?;
        match &call.kind {
            Term::Call(name, _) if name.text == "shuffle" && !self.has_effect(name) => {
                Err(call.span.fault("this changes nothing: write `deck = shuffle(deck)`"))
            }
            Term::Call(name, _) if !self.has_effect(name) => {
                Err(call.span.fault("this changes nothing: keep its value, as in `x = …`"))
            }
            _ => Ok(()),
        }
    }

    fn call_own(
        &mut self,
        function: &'a Function,
        arguments: &'a [Expression],
        span: Span,
    ) -> Checked<Slot> {
        let (name, count) = (function.name.text.as_str(), function.parameters.len());
        check_arity(name, count..=count, arguments.len(), span)?;
        let arguments = self.values(arguments)?;
        if let Some(value) = self.stand_in(name, &arguments, span)? {
            return Ok(value);
        }
        match self.cycle_of(function) {
            cycle if cycle.is_empty() => self.write_out(function, arguments, span),
            cycle => self.write_out_cycle(cycle, arguments, span),
        }
    }

    fn write_out(
        &mut self,
        function: &'a Function,
        arguments: Vec<Slot>,
        span: Span,
    ) -> Checked<Slot> {
        let ((names, given), result) = (self.declare_locals(function), self.part(span));
        for (&parameter, argument) in given.iter().zip(arguments) {
            self.copy(parameter, argument, span)?;
        }
        // Nothing is left over from the last time that this call was made.
        self.clear(
            names.values().copied().filter(|slot| !given.contains(slot)).chain([result]),
            span,
        )?;
        let returns = self.function_body(function, names, result)?;
        self.land(returns);
        Ok(result)
    }

    /// New slots for the function's own names, and those of its parameters in order.
    pub(super) fn declare_locals(
        &mut self,
        function: &'a Function,
    ) -> (BTreeMap<&'a str, Slot>, Vec<Slot>) {
        let names = self.declare(function.parameters.iter().chain(own_names(&function.body)));
        let given = function.parameters.iter().map(|name| names[name.text.as_str()]).collect();
        (names, given)
    }

    /// Returns the jumps that leave it.
    pub(super) fn function_body(
        &mut self,
        function: &'a Function,
        names: BTreeMap<&'a str, Slot>,
        result: Slot,
    ) -> Checked<Vec<usize>> {
        self.frames.push(Frame { names, result: Some(result), ..Frame::default() });
        self.block(&function.body)?;
        Ok(self.frames.pop().unwrap_or_default().returns)
    }

    pub(super) fn leave_function(
        &mut self,
        value: Option<&'a Expression>,
        span: Span,
    ) -> Checked<()> {
        let outside = || span.fault("this is not inside a function: `stop` goes to the reports");
        let result = self.frame().result.ok_or_else(outside)?;
        if let Some(value) = value {
            let slot = self.value(value)?;
            self.copy(result, slot, value.span)?;
        } else {
            self.clear([result], span)?;
        }
        let jump = self.jump(span)?;
        self.frame().returns.push(jump);
        Ok(())
    }
}
