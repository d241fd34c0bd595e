//! The states of a pass after one of its steps, each with its weight.

use super::weights::Weight;
use crate::explore::{put_signed, take_signed, Interner};
use crate::network::lexicon::Word;
use crate::network::node::Id;
use prob_core::budget::{Cost, Meter};
use prob_core::Result;
use std::mem::size_of;

/// So many weights are paid for at once.
const WEIGHTS_AT_A_TIME: usize = 64;

pub struct States<W> {
    /// The nodes whose values make a state.
    pub held: Vec<Id>,
    pub weights: Vec<W>,
    keys: Interner,
    key: Vec<u8>,
    meter: Meter,
}

impl<W: Weight> States<W> {
    pub fn new(held: Vec<Id>) -> Self {
        let (weights, key) = Default::default();
        States { held, weights, keys: Interner::new(), key, meter: Meter::start() }
    }

    /// Adds weight to the state that the nodes have with these values.
    #[inline]
    pub fn add(&mut self, values: &[Word], weight: &W) -> Result<()> {
        self.key.clear();
        self.held.iter().for_each(|&id| put_signed(values[id].0, &mut self.key));
        if let Some(known) = self.weights.get_mut(self.keys.number(&self.key)?) {
            known.add(weight);
            return Ok(());
        }
        self.weights.push(weight.clone());
        if self.weights.len().is_multiple_of(WEIGHTS_AT_A_TIME) {
            let bytes = 2 * size_of::<W>() + 12 * weight.words();
            self.meter.charge(Cost::memory((WEIGHTS_AT_A_TIME * bytes) as f64))?;
        }
        Ok(())
    }

    /// Gives the nodes the values that they have in a state.
    #[inline]
    pub fn load(&self, state: usize, values: &mut [Word]) {
        let mut key = self.keys.get(state);
        self.held.iter().for_each(|&id| values[id] = Word(take_signed(&mut key)));
    }
}
