//! What the compiler did to a game, and what it nearly did: for `--explain`, and for refusals.

use crate::solve::Excess;
use crate::text::Span;
use crate::Game;
use itertools::Itertools;

/// One rewrite at one place, in the user's own names.
#[derive(Clone, PartialEq)]
pub struct Remark {
    pub span: Span,
    /// What was done, or else what was nearly done and what stopped it.
    pub text: String,
    pub is_applied: bool,
}

impl Remark {
    pub fn applied(span: Span, text: impl Into<String>) -> Remark {
        Remark { span, text: text.into(), is_applied: true }
    }

    pub fn declined(span: Span, text: impl Into<String>) -> Remark {
        Remark { span, text: text.into(), is_applied: false }
    }
}

/// Of one exploring of a game, whether or not it came to an end.
#[derive(Default)]
pub struct Explanation {
    pub remarks: Vec<Remark>,
    pub states: usize,
    pub moves: usize,
    /// What stopped it, if a cut might get past that.
    pub excess: Option<Excess>,
}

impl Game {
    /// The same game, to be solved outcome by outcome as it is written. That changes no answer, and is
    /// for checking that it does not.
    pub fn without_rewrites(&self) -> Game {
        Game { may_rewrite: false, explanation: Default::default(), ..self.clone() }
    }

    /// The same game, rewritten even where it is too small to gain, as tests need.
    #[doc(hidden)]
    pub fn with_eager_rewrites(&self) -> Game {
        Game { is_eager: true, explanation: Default::default(), ..self.clone() }
    }

    /// What the latest [`solve`](Game::solve) did, a sentence each: the rewrites that applied or nearly
    /// applied, and the states and moves that remained. The wording may change.
    pub fn explanation(&self) -> Vec<String> {
        let Explanation { states, moves, .. } = *self.explanation.borrow();
        let mut lines = self.remarks(|_| true);
        lines.push(format!("{states} states and {moves} moves remained"));
        lines
    }

    /// Those that are wanted, in the order of the text and with their lines.
    pub(crate) fn remarks(&self, is_wanted: fn(&Remark) -> bool) -> Vec<String> {
        let (explanation, source) = (self.explanation.borrow(), &self.prelude.rules.source);
        let wanted = explanation.remarks.iter().filter(|remark| is_wanted(remark));
        wanted
            .map(|remark| (source.line_of(remark.span), &remark.text))
            .unique()
            .sorted_by_key(|(line, _)| *line)
            .map(|(line, text)| format!("line {line}: {text}"))
            .collect()
    }
}
