//! Chooses how the cards of a shuffled deck are drawn. Any so many of them are dealt as the first so
//! many are, so those that nothing reads are never dealt.
//!
//! | Condition | How they are drawn |
//! |---|---|
//! | They are only read as one group | As that group is, by `pools.rs` |
//! | No root can tell their order | In order of size, kind by kind |
//! | Otherwise | One at a time, keeping what is left of the deck |

use super::pools::{Item, Pool};
use super::rebuild::Rebuilder;
use crate::network::domain::{Domain, Kind};
use crate::network::node::{Id, Op, Time};
use crate::typed::{Action, Draw};
use crate::value::Builtin;
use itertools::Itertools;
use prob_core::Result;

impl Rebuilder<'_> {
    pub fn read_deck(&mut self, shuffled: Id) -> Result<()> {
        let (old, read) = (self.old, self.items_of(shuffled));
        let (mut deck, dice) = (self.all(&old[shuffled].inputs)?[0], read.len());
        let first = self.card(shuffled, deck, 0)?;
        if let Ok(&[group]) = read.iter().map(|&card| &self.readers[card][..]).all_equal_value() {
            if old[group].op == Op::Group && old[group].inputs.len() == dice {
                self.hands.insert(group, first);
                return Ok(());
            }
        }
        let mut cards = vec![Item::from(first)];
        if dice > 1 && self.is_symmetric(&read) {
            let (pool, ranks) = (Pool::of(first, dice, true), (0..dice).collect_vec());
            cards = self.in_order_of_size(shuffled, pool, &ranks)?;
        }
        let verb = self.builder.lexicon.verb(Action::Call(Builtin::WithoutCard));
        let (kinds, most) = (old[shuffled].domain.count, self.most_decks(shuffled));
        for round in cards.len()..dice {
            let count =
                self.builder.domain(deck).count * (kinds + round as f64 - 1.0) / round as f64;
            let left = Domain::any(Kind::Any, count.min(most));
            deck = self.builder.function(Op::Surely(verb), &[deck, cards[round - 1].node], left)?;
            cards.push(self.card(shuffled, deck, round)?.into());
        }
        self.items.extend(read.into_iter().zip(cards));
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
