//! Chances and choices: one die, one card or one coin at a time.

use super::run::Run;
use super::things::{assume, need, whole, Thing};
use super::{Exit, Walk};
use itertools::Itertools;
use prob_core::exact::BigRational;

impl Run<'_> {
    fn take(&mut self, otherwise: Exit) -> Walk<usize> {
        let (&first, rest) = self.tape.split_first().ok_or(otherwise)?;
        self.tape = rest;
        Ok(first)
    }

    fn weighted(&mut self, weights: Vec<BigRational>) -> Walk<usize> {
        need(weights.iter().all(|w| *w >= whole(0)) && weights.iter().any(|w| *w > whole(0)))?;
        self.take(Exit::Chance(weights))
    }

    fn one_of(&mut self, count: usize) -> Walk<usize> {
        need(count > 0)?;
        let weights = if self.tape.is_empty() { vec![whole(1); count] } else { Vec::new() };
        self.take(Exit::Chance(weights))
    }

    fn flips(&mut self, count: usize, chance: BigRational) -> Walk<usize> {
        need(whole(0) <= chance && chance <= whole(1))?;
        (0..count).map(|_| self.weighted(vec![whole(1) - &chance, chance.clone()])).sum()
    }

    /// Highest first.
    fn pool(&mut self, count: usize, sides: usize) -> Walk<Vec<usize>> {
        need(sides > 0)?;
        let faces: Vec<_> = (0..count).map(|_| Ok(self.one_of(sides)? + 1)).try_collect()?;
        Ok(faces.into_iter().sorted().rev().collect())
    }

    /// Takes so many items out of the deck.
    pub fn deal(&mut self, deck: &mut Vec<Thing>, count: usize) -> Walk<Vec<Thing>> {
        need(count <= deck.len())?;
        let card = |_| {
            let card = deck[self.one_of(deck.len())?].clone();
            let first = deck.iter().position(|item| matches!(item.equals(&card), Ok(true)));
            // Which of `true` and 1 is left, if they count as equal, is not said.
            assume(first.is_some_and(|first| deck.remove(first) == card)).map(|()| card)
        };
        (0..count).map(card).collect()
    }

    /// Nothing, if that is the name of no chance or choice.
    pub fn fork(&mut self, name: &str, arguments: &[Thing]) -> Walk<Option<Thing>> {
        let list = || arguments[0].items();
        Ok(Some(match (name, arguments) {
            ("flip", [chance]) => Thing::Truth(self.flips(1, chance.number()?)? == 1),
            ("binomial", [count, chance]) => {
                Thing::whole(self.flips(count.count()?, chance.number()?)?)
            }
            ("pick", [_]) => list()?[self.one_of(list()?.len())?].clone(),
            ("pick", [_, weights]) => {
                let weights: Vec<_> = weights.items()?.iter().map(Thing::number).try_collect()?;
                need(weights.len() == list()?.len())?;
                list()?[self.weighted(weights)?].clone()
            }
            ("pool", [count, sides]) => {
                self.pool(count.count()?, sides.count()?)?.into_iter().map(Thing::whole).collect()
            }
            ("draw", [_, wanted]) => {
                let mut left: Vec<_> = list()?.iter().map(Thing::count).try_collect()?;
                let mut hand = vec![0; left.len()];
                for _ in 0..wanted.count()? {
                    let kind = self.weighted(left.iter().copied().map(whole).collect())?;
                    (left[kind], hand[kind]) = (left[kind] - 1, hand[kind] + 1);
                }
                hand.into_iter().map(Thing::whole).collect()
            }
            ("shuffle", [_]) => {
                let mut left = list()?.to_vec();
                (0..left.len()).map(|_| Ok(left.remove(self.one_of(left.len())?))).try_collect()?
            }
            ("roll", [Thing::Label(notation)]) => self.roll(notation)?,
            ("roll", _) => return Err(Exit::Failed),
            ("poisson", _) => return Err(Exit::GaveUp),
            ("choose_max" | "choose_min", [_]) => {
                let (options, is_max) = (list()?.len(), name == "choose_max");
                need(options > 0)?;
                list()?[self.take(Exit::Choice { options, is_max })?].clone()
            }
            _ => return Ok(None),
        }))
    }

    /// Sums and differences of numbers and of dice like `4d6kh3`, and one comparison of those.
    pub fn roll(&mut self, notation: &str) -> Walk<Thing> {
        for mark in ["<=", ">=", "<", ">", "="] {
            if let Some((left, right)) = notation.split_once(&format!(" {mark} ")) {
                let mark = if mark == "=" { "==" } else { mark };
                return self.roll(left)?.compare(mark, &self.roll(right)?).map(Thing::Truth);
            }
        }
        let (text, mut total) = (notation.replace(' ', ""), 0);
        let rest = &mut text.as_str();
        while !rest.is_empty() {
            let sign = if mark(rest, &["+", "-"]) == Some("-") { -1 } else { 1 };
            total += sign * self.term(rest)? as i64;
        }
        Ok(Thing::whole(total))
    }

    fn term(&mut self, rest: &mut &str) -> Walk<usize> {
        let count = self.amount(rest)?;
        if mark(rest, &["d"]).is_none() {
            return count.ok_or(Exit::GaveUp);
        }
        let (count, sides) = (count.unwrap_or(1), self.amount(rest)?.ok_or(Exit::GaveUp)?);
        let modifier = mark(rest, &["kh", "kl", "dh", "dl", "k"]);
        let some = if modifier.is_some() { self.amount(rest)?.unwrap_or(1) } else { count };
        assume(some <= count && sides > 0 && (rest.is_empty() || rest.starts_with(['+', '-'])))?;
        let kept = match modifier {
            Some("kl") => count - some..count,
            Some("dh") => some..count,
            Some("dl") => 0..count - some,
            _ => 0..some,
        };
        Ok(self.pool(count, sides)?[kept].iter().sum())
    }

    /// Digits, or a variable in parentheses.
    fn amount(&mut self, rest: &mut &str) -> Walk<Option<usize>> {
        if mark(rest, &["("]).is_some() {
            let (name, after) = rest.split_once(')').ok_or(Exit::GaveUp)?;
            *rest = after;
            self.exercise("(name)");
            let value = self.variable(name).clone().ok_or(Exit::GaveUp)?;
            return value.small().and_then(|n| Ok(Some(n.try_into().map_err(|_| Exit::GaveUp)?)));
        }
        let digits;
        (digits, *rest) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
        Ok(digits.parse().ok())
    }
}

/// Takes the first of these that the text starts with.
fn mark<'a>(rest: &mut &str, marks: &[&'a str]) -> Option<&'a str> {
    let mark = marks.iter().find(|mark| rest.starts_with(**mark))?;
    *rest = &rest[mark.len()..];
    Some(mark)
}
