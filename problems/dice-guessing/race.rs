//! The general model: biased symbols, and patterns that may differ in length or contain each other.
//! It is the absorbing chain on the patterns' automaton.

use prob_core::{Automaton, Chain, Error, Number, Real, Result, Scientific};

#[derive(Clone, Debug)]
pub struct Race {
    /// The chance of each symbol. They sum to 1.
    pub odds: Vec<Real>,
    /// Different, non-empty lists of indices into `odds`.
    pub patterns: Vec<Vec<u8>>,
}

#[derive(Clone, Debug)]
pub struct Outcome<T> {
    /// Each pattern's chance to finish first and alone.
    pub alone: Vec<T>,
    /// The chance that several finish first together.
    pub tie: T,
    /// The mean number of symbols, or `None` if no pattern can come.
    pub mean: Option<T>,
    /// The mean, where it overflows floats.
    pub huge_mean: Option<Scientific>,
}

/// In floats nothing is subtracted, so small chances keep their digits.
pub fn outcome<T: Number>(race: &Race) -> Result<Outcome<T>> {
    if race.odds.len() > 256 {
        return Err(Error::limit("the number of symbols is past the limit of 256"));
    }
    let automaton = Automaton::new(race.odds.len(), &race.patterns)?;
    let possible = race.odds.iter().enumerate().filter(|(_, odds)| **odds != Real::fraction(0, 1));
    let symbols = possible.map(|(symbol, odds)| Ok((symbol as u8, T::from_real(odds)?)));
    let symbols: Vec<(u8, T)> = symbols.collect::<Result<_>>()?;
    let (chain, states) = Chain::explore(0, |&state| match automaton.matches(state).next() {
        Some(_) => Vec::new(),
        None => symbols
            .iter()
            .map(|(symbol, odds)| (automaton.step(state, *symbol), odds.clone()))
            .collect(),
    })?;
    let absorption = chain.absorb()?;
    let alone = vec![T::zero(); race.patterns.len()];
    let mut outcome = Outcome {
        alone,
        tie: T::zero(),
        mean: absorption.mean_steps,
        huge_mean: absorption.huge_mean,
    };
    for (ending, chance) in absorption.endings {
        let mut finishers = automaton.matches(states[ending]);
        match (finishers.next(), finishers.next()) {
            (Some(winner), None) => outcome.alone[winner] += chance,
            (Some(_), Some(_)) => outcome.tie += chance,
            // A certain symbol can loop for ever in a state where nothing has finished.
            (None, _) => (outcome.mean, outcome.huge_mean) = (None, None),
        }
    }
    Ok(outcome)
}
