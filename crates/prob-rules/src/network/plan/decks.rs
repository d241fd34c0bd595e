//! Chooses how the cards of a shuffled deck are drawn. Any so many of them are dealt as the first so
//! many are, so those that nothing reads are never dealt.
//!
//! | Condition | How they are drawn |
//! |---|---|
//! | They are only read as one group | As that group is, by `pools.rs` |
//! | No root can tell their order | In order of size, kind by kind |
//! | Otherwise | One at a time, keeping what is left of the deck |

use super::pools::{Pool, Reading};
use super::rebuild::Rebuilder;
use crate::network::domain::{Domain, Kind};
use crate::network::node::{Id, Op, Time};
use crate::typed::{Action, Draw};
use crate::value::Builtin;
use itertools::Itertools;
use prob_core::Result;

impl Rebuilder<'_> {
    pub fn read_deck(&mut self, shuffled: Id) -> Result<()> {
        let (old, (positions, _)) = (self.old, self.read_of(shuffled));
        let (mut deck, dice) = (self.all(&old[shuffled].inputs)?[0], positions.len());
        let first = self.card(shuffled, deck, 0)?;
        let readers = self.readers[shuffled].iter().map(|&card| &self.readers[card][..]);
        if let Ok(&[group]) = readers.into_iter().all_equal_value() {
            if old[group].op == Op::Group && old[group].inputs.len() == dice {
                self.hands.insert(group, first);
                return Ok(());
            }
        }
        let mut cards = vec![first];
        if dice > 1 && self.is_symmetric(shuffled, &positions) {
            let pool = Pool {
                die: first,
                dice,
                is_deck: true,
                is_from_top: false,
                dealt: 0,
                counted: Vec::new(),
            };
            let by_rank = self.in_order_of_size(shuffled, pool, &(0..dice).collect_vec())?.ranks;
            cards = (0..dice).map(|rank| by_rank[&rank]).collect();
        }
        let (verb, kinds) = (
            self.builder.lexicon.verb(Action::Call(Builtin::WithoutCard)),
            old[shuffled].domain.count,
        );
        for round in cards.len()..dice {
            let count =
                self.builder.domain(deck).count * (kinds + round as f64 - 1.0) / round as f64;
            let left = Domain::any(Kind::Any, count.min(self.most_decks(shuffled)));
            deck = self.builder.function(Op::Surely(verb), &[deck, cards[round - 1]], left)?;
            cards.push(self.card(shuffled, deck, round)?);
        }
        let mut reading = Reading::default();
        reading.ranks.extend(positions.into_iter().zip(cards));
        self.readings.insert(shuffled, reading);
        Ok(())
    }

    fn card(&mut self, shuffled: Id, deck: Id, round: usize) -> Result<Id> {
        let (cards, written) = (self.old[shuffled].domain.clone(), self.old[shuffled].time.written);
        let op = Op::Draw(
            self.builder.lexicon.verb(Action::Chance(Draw::Card)),
            cards.sample(),
            cards.count as usize,
        );
        self.builder.draw(op, &[deck], cards, Time { written, round })
    }

    /// How many different decks can be left of this one, at most.
    fn most_decks(&self, shuffled: Id) -> f64 {
        let (deck, kinds) =
            (&self.old[self.old[shuffled].inputs[0]], self.old[shuffled].domain.count);
        let size = deck.known().and_then(|word| self.builder.lexicon.value(word).length().ok());
        (size.unwrap_or(usize::MAX) as f64 / kinds + 1.0).powf(kinds)
    }
}
