//! The outcomes of `deal` and `shuffle`. Equal items are one outcome.

use super::outcomes::{afford_moves, Chance, Outcomes};
use super::tables::of_all_ways;
use crate::typed::{Draw, Instruction};
use crate::value::{kinds, Fuel, Value};
use prob_core::budget::Cost;
use prob_core::exact::BigInt;
use prob_core::{Error, Result};
use std::mem::size_of;

/// So many cards of a deck, in order.
pub struct Deal<'a> {
    deck: &'a Value,
    wanted: usize,
    /// Whether the outcome is the card itself, and no list.
    is_single: bool,
}

impl<'a> Deal<'a> {
    pub fn of(draw: Draw, instruction: &Instruction, slots: &'a [Value]) -> Result<Self> {
        let input = |number: usize| &slots[instruction.inputs[number] as usize];
        let (deck, length) = (input(0), input(0).length()?);
        let wanted = match draw {
            Draw::Card => 1,
            Draw::Cards => input(1).count()?,
            _ => length,
        };
        match length {
            _ if wanted <= length => Ok(Deal { deck, wanted, is_single: draw == Draw::Card }),
            0 => Err(Error::invalid("there is nothing left to deal")),
            _ => Err(Error::invalid(format!("this deals {wanted} of only {length}"))),
        }
    }

    pub fn outcomes(&self, fuel: &mut Fuel) -> Result<Outcomes> {
        let (mut kinds, all) = (kinds(self.deck, fuel)?, self.deck.length()? as u64);
        afford_moves(kinds.len())?;
        if self.is_single {
            let outcome = |(card, copies)| (card, Chance::Short(copies, all));
            return Ok(kinds.into_iter().map(outcome).collect());
        }
        self.afford_orders(&kinds)?;
        // Depth first. Each card so far is its kind, with the ways to deal the cards before it.
        let (mut hand, mut hands) = (Vec::<(usize, BigInt)>::new(), Vec::new());
        let (mut first, mut ways) = (0, BigInt::from(1));
        loop {
            fuel.spend(kinds.len() / 4 + 10 + ways.bits() as usize / 64)?;
            let is_full = hand.len() == self.wanted;
            if is_full {
                fuel.spend(hand.len())?;
                let cards = hand.iter().map(|&(kind, _)| kinds[kind].0.clone());
                hands.push((Value::list(cards.collect())?, ways.clone()));
                afford_moves(hands.len())?;
            }
            if let Some(kind) = (first..kinds.len()).find(|&kind| !is_full && kinds[kind].1 > 0) {
                let more = &ways * kinds[kind].1;
                hand.push((kind, std::mem::replace(&mut ways, more)));
                (kinds[kind].1, first) = (kinds[kind].1 - 1, 0);
            } else if let Some((kind, before)) = hand.pop() {
                (kinds[kind].1, first, ways) = (kinds[kind].1 + 1, kind + 1, before);
            } else {
                return of_all_ways(hands, fuel);
            }
        }
    }

    /// Refuses at once what is sure not to fit. At each card, there are at least as many kinds to
    /// go on with as if the rarest had been used up first.
    fn afford_orders(&self, kinds: &[(Value, u64)]) -> Result<()> {
        let mut copies = Vec::from_iter(kinds.iter().map(|kind| kind.1 as usize));
        copies.sort_unstable();
        let choices = (0..copies.len())
            .flat_map(|gone| std::iter::repeat_n((copies.len() - gone) as f64, copies[gone]));
        let orders = choices.take(self.wanted).product::<f64>().min(1e30);
        let bytes = orders * (200 + self.wanted * size_of::<Value>()) as f64;
        let ways_bytes = (self.wanted as f64).powi(2) / 2.0;
        Cost { nanoseconds: orders * 300.0, bytes: bytes + ways_bytes }.afford().map_err(|error| {
            error.within(format_args!(
                "{} cards come in too many orders (deal them one at a time, or count them by `draw`)",
                self.wanted
            ))
        })
    }

    /// By Fisher and Yates's shuffle, stopped early.
    pub fn sample(&self, fuel: &mut Fuel, random: &mut fastrand::Rng) -> Result<Value> {
        let length = self.deck.length()? as u64;
        if self.is_single {
            return Ok(self.deck.item(random.u64(..length) as usize));
        }
        let mut cards = Vec::from_iter(self.deck.items(fuel)?);
        for place in 0..self.wanted {
            cards.swap(place, random.u64(place as u64..length) as usize);
        }
        cards.truncate(self.wanted);
        Value::list(cards)
    }
}
