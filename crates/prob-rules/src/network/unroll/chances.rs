//! Chances as draws. One that gives a list gives a node for each item, and decides nothing yet about
//! how they are drawn.

use super::symbols::Symbol;
use super::{Attempt, Cause, Path, Stop, Unroller};
use crate::network::builder::{TRUE, ZERO};
use crate::network::domain::{Domain, Kind};
use crate::network::lexicon::Word;
use crate::network::node::{Id, Op, Time};
use crate::typed::{Action, Draw};
use crate::value::{Builtin, Value};
use itertools::Itertools;
use prob_core::Wide;

/// Past this the explorer has no hope, however few states come later.
const HOPELESS: f64 = 1e40;

const VARIES: Stop = Stop::Leaves("the size of a chance varies from run to run");

impl Unroller<'_> {
    pub(super) fn chance(&mut self, draw: Draw, path: &mut Path) -> Attempt<()> {
        let (at, instruction) = (self.at, self.instruction(self.at));
        let inputs = self.inputs(path, instruction);
        // Making a list of draws is worth many steps from its start.
        if draw.gives_list() {
            self.findings.list =
                self.findings.list.or(instruction.output.map(|slot| slot as usize));
        }
        let (value, outcomes) = match (draw, &inputs[..]) {
            (Draw::Pool, [dice, sides]) => self.pool(count(dice)?, count(sides)?)?,
            (Draw::Deal, [counts, wanted]) => self.kinds(counts, count(wanted)?)?,
            (Draw::Card | Draw::Cards | Draw::Shuffle, _) => self.cards(draw, &inputs)?,
            (Draw::Pick, [Symbol::Shaped(list), weights @ ..]) => {
                let positions = Symbol::Known(Value::range(0, list.length()? as i64 - 1)?);
                let (position, outcomes) =
                    self.any_chance(draw, &[&[positions], weights].concat())?;
                (self.operate(Action::Index, vec![inputs[0].clone(), position])?, outcomes)
            }
            _ => self.any_chance(draw, &inputs)?,
        };
        if path.states < HOPELESS {
            let mut values = 1.0;
            for slot in self.entry.program.code.live[at].ones() {
                if !self.is_simple_counter(slot) {
                    values *= self.count(&path.slots[slot])?;
                }
            }
            path.states = path.states.min(values) * outcomes;
        }
        self.findings.plain_moves += path.states;
        self.chances += 1;
        instruction.output.into_iter().for_each(|slot| path.slots[slot as usize] = value.clone());
        // One pick of a whole list has no more outcomes than the explorer would follow.
        if self.findings.list.is_none() && self.chances > 1 {
            self.findings.list = self.open_list(path, at + 1);
        }
        Ok(())
    }

    fn now(&mut self) -> Time {
        let round = self.rounds.entry(self.at).or_default();
        *round += 1;
        Time { written: self.builder.nodes.len(), round: *round - 1 }
    }

    /// With the most outcomes that it has.
    fn any_chance(&mut self, draw: Draw, inputs: &[Symbol]) -> Attempt<(Symbol, f64)> {
        let inputs = inputs.iter().map(|input| self.node(input)).collect::<Attempt<Vec<_>>>()?;
        let (id, outcomes) = self.draw(draw, &inputs)?;
        Ok((self.opened(id)?, outcomes))
    }

    fn draw(&mut self, draw: Draw, inputs: &[Id]) -> Attempt<(Id, f64)> {
        let (action, all) =
            (Action::Chance(draw), self.builder.combinations(inputs)?.ok_or(VARIES)?);
        let (verb, mut dice) = (self.builder.lexicon.verb(action), Vec::new());
        for words in &all {
            let known = self.builder.lexicon.outcomes_listed;
            match self.builder.lexicon.die(verb, words)? {
                None if self.builder.lexicon.is_left_out(verb, words) => {
                    return Err(Stop::Leaves("a chance has too many outcomes"))
                }
                die => dice.extend(die),
            }
            // The explorer would list the outcomes of a lone die too.
            let listed = self.builder.lexicon.outcomes_listed - known;
            self.spend(1 + if all.len() > 1 { listed / 4 } else { 0 })?;
        }
        // Cutting a chance whose inputs vary would change their own chances.
        match dice.iter().map(|die| die.tail).sum::<Wide>() {
            tail if tail.is_zero() => {}
            tail if all.len() == 1 => self.cut += Wide::new(1.0 - self.cut.narrow()) * tail,
            _ => return Err(Stop::Leaves("a chance has too many outcomes")),
        }
        let domains = dice.iter().map(|die| die.domain.clone());
        let Some(domain) = domains.tree_reduce(|a, b| a.or(&b)) else {
            return Err(Stop::Mistake(Cause::Inputs(action, inputs.to_vec())));
        };
        if dice.len() < all.len() {
            self.check_whether_it_fails(action, inputs)?;
        }
        let most = dice.iter().map(|die| die.outcomes.len()).max().unwrap_or(1);
        let id = match domain.only() {
            Some(word) => self.builder.known(word)?,
            None => {
                let (op, time) = (Op::Draw(verb, domain.sample(), most), self.now());
                self.builder.draw(op, inputs, domain, time)?
            }
        };
        Ok((id, most as f64))
    }

    fn pool(&mut self, dice: usize, sides: usize) -> Attempt<(Symbol, f64)> {
        if dice == 0 || sides == 0 {
            return Err(VARIES);
        }
        self.spend(dice)?;
        let inputs = [self.builder.whole(1)?, self.builder.whole(sides as i64)?];
        let members = (0..dice).map(|_| Ok(self.draw(Draw::Dice, &inputs)?.0));
        let members = members.collect::<Attempt<_>>()?;
        let group = self.builder.group(members)?;
        Ok((self.ranks(group, (0..dice).rev())?, choose(dice + sides - 1, dice)))
    }

    /// `draw`, a kind at a time.
    fn kinds(&mut self, counts: &Symbol, wanted: usize) -> Attempt<(Symbol, f64)> {
        let counts = if counts.has_items() { self.items(counts)? } else { return Err(VARIES) };
        let counts =
            counts
                .iter()
                .map(|item| if item.is_there == TRUE { count(&item.value) } else { Err(VARIES) });
        let counts = counts.collect::<Attempt<Vec<_>>>()?;
        let all = counts.iter().try_fold(0usize, |all, &own| all.checked_add(own));
        let mut later = all.filter(|&all| wanted <= all && (all as u64) < 1 << 60).ok_or(VARIES)?;
        let (mut missing, mut drawn, mut outcomes) =
            (self.builder.whole(wanted as i64)?, Vec::new(), 1.0);
        for &own in &counts {
            later -= own;
            let inputs =
                [self.builder.whole(own as i64)?, self.builder.whole(later as i64)?, missing];
            let (id, most) =
                if later == 0 { (missing, 1.0) } else { self.draw(Draw::Deal, &inputs)? };
            let [least, _] = self.builder.domain(missing).bounds.unwrap_or_default();
            missing = if later == 0 { ZERO } else { self.builder.subtract(missing, id)? };
            if self.builder.nodes[missing].known().is_none() {
                let bounds = [(i128::from(least) - own as i128).max(0), wanted.min(later) as i128];
                self.builder.nodes[missing].domain = Domain::between(bounds, f64::INFINITY);
            }
            drawn.push(self.symbol(id));
            outcomes *= most;
        }
        let outcomes = f64::min(outcomes, choose(wanted + counts.len().saturating_sub(1), wanted));
        Ok((self.whole_list(drawn)?, outcomes))
    }

    /// The deck is shuffled once, and each card that is dealt is its next.
    fn cards(&mut self, draw: Draw, inputs: &[Symbol]) -> Attempt<(Symbol, f64)> {
        let (shuffled, dealt) = match inputs[0] {
            Symbol::Deck(shuffled, dealt) => (shuffled, dealt),
            Symbol::Known(ref deck) if deck.is_list() => (self.shuffled(&inputs[0])?, 0),
            _ => return Err(Stop::Leaves("a deck varies from run to run")),
        };
        let (left, kinds) = (self.deck_size(shuffled) - dealt, self.builder.domain(shuffled).count);
        let wanted = match draw {
            Draw::Card => 1,
            Draw::Cards => count(&inputs[1])?,
            _ => left,
        };
        if !(1..=left).contains(&wanted) {
            return Err(VARIES);
        }
        // A copy of the deck must not give the same cards again.
        let taken = self.cards_taken.entry(shuffled).or_default();
        if *taken != dealt {
            return Err(Stop::Leaves("a deck is dealt from in two ways"));
        }
        *taken += wanted;
        let mut cards = Vec::new();
        for position in dealt..dealt + wanted {
            let card = self.builder.function(
                Op::Card(position),
                &[shuffled],
                self.builder.domain(shuffled).clone(),
            )?;
            cards.push(self.opened(card)?);
        }
        self.last_deal = (self.at, Symbol::Deck(shuffled, dealt + wanted));
        let outcomes = (0..wanted).map(|card| kinds.min((left - card) as f64)).product();
        Ok((
            if draw == Draw::Card { cards.swap_remove(0) } else { self.whole_list(cards)? },
            outcomes,
        ))
    }

    fn shuffled(&mut self, deck: &Symbol) -> Attempt<Id> {
        let cards = self
            .items(deck)?
            .iter()
            .map(|card| self.node(&card.value))
            .collect::<Attempt<Vec<_>>>()?;
        let words = cards.iter().filter_map(|&card| self.builder.nodes[card].known()).collect_vec();
        let domain = Domain::of(words, self.builder.lexicon);
        // `true` and 1 are one card to a deck, and so are a range and the list of its items.
        let is_plain = |word: Word| is_plain(&self.builder.lexicon.value(word));
        let is_plain = domain.kind <= Kind::Number
            || domain.values().is_some_and(|all| all.into_iter().all(is_plain));
        if domain.count < 2.0 || !is_plain {
            return Err(VARIES);
        }
        let (deck, time) = (self.node(deck)?, self.now());
        Ok(self.builder.draw(Op::Shuffled, &[deck], domain, time)?)
    }

    fn deck_size(&self, shuffled: Id) -> usize {
        let deck = self.symbol(self.builder.nodes[shuffled].inputs[0]);
        deck.known().and_then(|deck| deck.length().ok()).unwrap_or(0)
    }

    /// The length of a deck, or what the `deal` just before leaves of it.
    pub(super) fn on_deck(&mut self, action: Action, inputs: &[Symbol]) -> Attempt<Symbol> {
        match (action, &inputs[0]) {
            (Action::Call(Builtin::Length), &Symbol::Deck(shuffled, dealt)) => {
                Ok(Symbol::Known(Value::Whole((self.deck_size(shuffled) - dealt) as i64)))
            }
            _ if self.last_deal.0 + 1 == self.at => Ok(self.last_deal.1.clone()),
            _ => Err(Stop::Unsupported),
        }
    }

    pub(super) fn rest_of_deck(&mut self, shuffled: Id, dealt: usize) -> Attempt<Id> {
        let (mut deck, cards) =
            (self.builder.nodes[shuffled].inputs[0], self.builder.domain(shuffled).clone());
        let verb = self.builder.lexicon.verb(Action::Call(Builtin::WithoutCard));
        self.spend(dealt)?;
        for position in 0..dealt {
            let card = self.builder.function(Op::Card(position), &[shuffled], cards.clone())?;
            let domain = Domain::any(Kind::Any, self.builder.count(&[deck, card]));
            deck = self.builder.function(Op::Surely(verb), &[deck, card], domain)?;
        }
        Ok(deck)
    }
}

fn is_plain(card: &Value) -> bool {
    match card {
        Value::List(list) => list.items().iter().all(is_plain),
        _ => !matches!(card, Value::Truth(_) | Value::Range { .. }),
    }
}

/// A known count. Any other is the explorer's to take or to refuse.
fn count(symbol: &Symbol) -> Attempt<usize> {
    symbol.known().and_then(|value| value.count().ok()).ok_or(VARIES)
}

/// Roughly in how many ways.
fn choose(all: usize, some: usize) -> f64 {
    let fewer = some.min(all - some).min(1000);
    (0..fewer).map(|taken| (all - taken) as f64 / (taken + 1) as f64).product::<f64>().min(HOPELESS)
}
