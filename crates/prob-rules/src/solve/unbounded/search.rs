//! Goes on with rounds until their answer may be given, or until it is clear that none will be.
//!
//! An answer is *fair* once its doubt is tolerable and its means have settled. Some more work then goes
//! into making it *fine*, so that the cut shows in none of its digits.

use super::part::Part;
use super::round::{Choices, Round};
use super::settling::{self, SETTLED};
use super::trend::Spell;
use super::words::Words;
use super::Excess;
use crate::explore::{Explorer, Unlisted};
use crate::solve::answers::Findings;
use crate::{Detail, Game};
use fixedbitset::FixedBitSet;
use prob_core::budget::Budget;
use prob_core::{Error, ErrorKind, Result, Wide};

/// The doubt that is aimed at, the most that an answer may have, and the most at which one is worked out.
const NEGLIGIBLE: f64 = 1e-13;
const TOLERABLE: f64 = 1e-9;
const WORTH_SOLVING: f64 = 1e-6;
/// What has not settled when the cut is 10 to the minus this never will.
const LAST_DIGITS: f64 = 600.0;
/// So much work goes into a game before a poor trend is believed, or into bettering a fair answer.
const PATIENT_SECONDS: f64 = 0.5;
const PATIENT_SHARE: f64 = 0.1;
const PATIENT_MOVES: usize = 1 << 17;
/// Rounds are gaining speed if two of them gain so many times the digits of the two before.
const SPEEDING_UP: f64 = 1.15;
/// A game that may be finite is followed for so many moves, in the hope of cutting nothing.
const FEW_MOVES: usize = 1 << 15;

/// How many zeros a chance has after the point.
fn digits(chance: Wide) -> f64 {
    -chance.log2() * std::f64::consts::LOG10_2
}

/// Findings that may be given.
pub struct Answered {
    pub found: Findings,
    pub choices: Option<Choices>,
    /// The states whose choices may be shown, unless all may.
    pub shown: Option<FixedBitSet>,
}

struct Solved {
    round: Round,
    found: Findings,
    /// Whether the gap is passed over, since it does not close.
    is_trusted: bool,
}

impl Solved {
    fn doubt(&self) -> Wide {
        if self.is_trusted {
            return self.round.cut;
        }
        self.round.doubt
    }

    fn is_proved(&self) -> bool {
        !self.is_trusted && !settling::has_means(&self.found)
    }
}

pub struct Search<'a> {
    game: &'a Game,
    detail: Detail,
    excess: Excess,
    /// The seconds that the budget had left at first.
    budget: f64,
    /// The digits of each round's doubt.
    history: Vec<f64>,
    spell: Spell,
    words: Words<'a>,
    /// The latest round that was solved, and by what share it moved the means.
    latest: Option<(Solved, f64)>,
    /// The report that it moved most, if that has not settled.
    unsettled: Option<String>,
    /// The best answer so far, with the seconds spent by which to stop bettering it.
    fair: Option<(Answered, f64)>,
}

impl<'a> Search<'a> {
    pub fn new(game: &'a Game, detail: Detail, excess: Excess) -> Self {
        let blamed = if let Excess::Variable(slot) = excess { Some(slot) } else { None };
        let words = Words { rules: &game.prelude.rules, excess, blamed };
        let (history, spell, latest, unsettled, fair) = Default::default();
        let budget = Budget::left().seconds;
        Search { game, detail, excess, budget, history, spell, words, latest, unsettled, fair }
    }

    fn spent(&self) -> f64 {
        self.budget - Budget::left().seconds
    }

    fn patience(&self) -> f64 {
        PATIENT_SECONDS.min(PATIENT_SHARE * self.budget)
    }

    pub fn run(mut self, explorer: &mut Explorer) -> Result<Answered> {
        let mut part = Part::new(explorer);
        loop {
            let outcome = match &self.fair {
                Some((_, deadline)) => {
                    let seconds = (deadline - self.spent()).min(Budget::left().seconds / 2.0);
                    (Budget { seconds, ..Budget::left() }).apply(|| self.round(&mut part, explorer))
                }
                None => self.round(&mut part, explorer),
            };
            match (outcome, self.fair.take()) {
                (Ok(true), Some((answered, _))) => return Ok(answered),
                (Ok(_), fair) => self.fair = fair,
                (Err(error), Some((answered, _))) if error.kind() == ErrorKind::Limit => {
                    return Ok(answered)
                }
                (Err(error), _) => return Err(self.explained(error)),
            }
        }
    }

    /// Returns whether its answer is as good as is wanted.
    fn round(&mut self, part: &mut Part, explorer: &mut Explorer) -> Result<bool> {
        let rules = &self.game.prelude.rules;
        let endings = part.double(explorer)?;
        self.game.progress.store(explorer.states.count(), std::sync::atomic::Ordering::Relaxed);
        self.spell = part.trend.end_spell(rules, &explorer.states.program);
        self.words.blamed = self.words.blamed.or(self.spell.free());
        if self.is_deep(endings.cut) && endings.reported.is_zero() && rules.typed.observes() {
            return Err(Error::limit("no run is left: all that were followed fail an `observe`"));
        }
        let (round, play) = Round::of(rules, part, endings, &explorer.rewards)?;
        self.history.push(digits(round.doubt).min(2.0 * LAST_DIGITS));
        if part.is_whole() {
            let found = play.answers(rules, part, &mut explorer.rewards, self.detail)?;
            self.fair = Some((Answered { found, choices: round.choices, shown: None }, 0.0));
            return Ok(true);
        }
        let is_stalled = self.is_stalled(part.moves);
        // A chooser who may try again and again can come to any cut, however far it is.
        let is_trusted = is_stalled && round.cut < Wide::new(NEGLIGIBLE);
        if is_stalled && !is_trusted {
            return Err(self.words.too_likely(round.cut));
        }
        if round.doubt > Wide::new(WORTH_SOLVING) && !is_trusted {
            return Ok(false);
        }
        let found = play.answers(rules, part, &mut explorer.rewards, self.detail)?;
        let may_end_soon = self.may_be_finite() && part.moves < FEW_MOVES;
        Ok(self.judge(Solved { round, found, is_trusted })? && !may_end_soon)
    }

    /// Whether a variable runs free, and the doubt falls too slowly ever to be tolerable. Where states
    /// get rarer by a factor, each round gains more digits than the last, and no such forecast holds.
    fn is_stalled(&self, moves: usize) -> bool {
        let [.., first, _, middle, _, last] = self.history[..] else { return false };
        let (early, late) = (middle - first, last - middle);
        let rounds = 2.0 * (-TOLERABLE.log10() - last) / late.max(f64::MIN_POSITIVE);
        let is_growing = self.spell.grown.is_some() || matches!(self.excess, Excess::Variable(_));
        (self.spent() > self.patience() && moves > PATIENT_MOVES)
            && (is_growing && !self.spell.is_nearing)
            && late < SPEEDING_UP * early + TOLERABLE
            && rounds > (self.budget / self.spent()).log2().max(0.0)
    }

    /// Keeps the round's answer if it may be given, and says whether it is as good as is wanted.
    fn judge(&mut self, now: Solved) -> Result<bool> {
        let (doubt, latest) = (now.doubt(), self.latest.take());
        // A round that has hardly moved the cut shows nothing.
        let before = latest.as_ref().map(|(solved, _)| solved).filter(|before| {
            now.is_trusted || now.round.doubt * Wide::new(100.0) <= before.round.doubt
        });
        let is_deep = self.is_deep(now.round.doubt);
        let (mut has_settled, mut movement) =
            (now.is_proved() && now.round.choices.is_none(), f64::INFINITY);
        if let Some((before, (_, last_movement))) = before.zip(latest.as_ref()) {
            let report;
            (report, movement) = settling::most_moved(&now.found, &before.found, now.is_trusted);
            let is_closing_in = last_movement.is_finite() && movement < last_movement / 10.0;
            has_settled = movement <= if is_closing_in { TOLERABLE } else { SETTLED };
            let is_diverging = self.spent() > self.patience() && movement > last_movement / 2.0;
            if !has_settled {
                let label = &now.found.reports[report].label;
                (self.fair, self.unsettled) = (None, Some(label.clone()));
                if is_deep || is_diverging {
                    return Err(self.words.does_not_settle(label));
                }
            }
        }
        let is_fair = has_settled && doubt <= Wide::new(TOLERABLE);
        if is_fair {
            let deadline = 3.0 * self.spent() + self.patience();
            let deadline = self.fair.as_ref().map_or(deadline, |(_, first)| *first);
            (self.fair, self.unsettled) = (Some((self.answered(&now, before), deadline)), None);
        }
        let is_fine = before.is_some_and(|before| {
            doubt <= Wide::new(NEGLIGIBLE)
                && movement <= SETTLED
                && settling::have_settled_variances(&now.found, &before.found)
                && !settling::has_faint_figure(&now.found, doubt)
        });
        let is_kept = before.is_some() || latest.is_none();
        self.latest = if is_kept { Some((now, movement)) } else { latest };
        Ok(is_fair && (is_fine || is_deep))
    }

    /// Whether a game with no end has been followed as far as is worthwhile.
    fn is_deep(&self, cut: Wide) -> bool {
        digits(cut) > LAST_DIGITS && !self.may_be_finite()
    }

    fn may_be_finite(&self) -> bool {
        self.excess == Excess::Draw(Unlisted::Tiny)
    }

    fn answered(&self, now: &Solved, before: Option<&Solved>) -> Answered {
        let (mut found, doubt) = (now.found.clone(), now.doubt());
        // Fractions may find what is too faint for the cut.
        found.is_doubtful |= self.may_be_finite() && settling::has_faint_figure(&found, doubt);
        settling::allow_for(doubt, &mut found, before.map(|before| &before.found));
        found.cut = Some(doubt);
        found.has_open_choices |= !now.is_proved();
        found.notes.insert(0, self.words.note(doubt, now.is_proved()));
        let earlier = before.and_then(|before| before.round.choices.as_ref());
        let both = now.round.choices.as_ref().zip(earlier);
        let both = both.filter(|_| self.detail == Detail::Strategy);
        let shown = both.map(|(now, earlier)| now.trusted(earlier));
        Answered { found, choices: both.map(|(now, _)| now.clone()), shown }
    }

    /// Numbers that leave the range of floats while a mean still moves are a sign that there is none.
    fn explained(&self, error: Error) -> Error {
        match (&self.unsettled, error.shortfall(), error.kind()) {
            (Some(label), None, ErrorKind::Limit) => self.words.does_not_settle(label),
            _ => error,
        }
    }
}
