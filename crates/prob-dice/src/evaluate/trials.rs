//! Binomial and negative binomial weights.

use crate::engine::{Engine, Step};
use crate::weight::Weight;

/// The weights of 0, 1, …, `most - 1` hits in `trials`, out of `(hit + miss)^trials`.
pub fn few_hits<W: Weight>(most: u64, trials: u64, hit: &W, miss: &W) -> Vec<W> {
    let mut term = miss.power(trials);
    let terms = (0..most).map(|hits| {
        if miss.is_zero() {
            return if hits == trials { hit.power(trials) } else { W::zero() };
        }
        let (up, down) = (W::whole(trials.saturating_sub(hits)), W::whole(hits + 1));
        let next = term.times(&hit.times(&up)).over(&miss.times(&down));
        std::mem::replace(&mut term, next)
    });
    terms.collect()
}

/// The weights of 0, 1, …, `most - 1`, and last of `most` or more hits in `trials`, out of
/// `(hit + miss)^trials`.
pub fn hits_in<E: Engine>(
    engine: &E,
    most: u64,
    trials: u64,
    hit: &E::Weight,
    miss: &E::Weight,
) -> Step<Vec<E::Weight>> {
    engine.allow(most, &hit.plus(miss), trials)?;
    let mut weights = few_hits(most, trials, hit, miss);
    weights.push(engine.at_least(most, trials, hit, miss)?);
    Ok(weights)
}

/// The weights of 0, 1, …, `most - 1`, and last of `most` or more hits before `misses` misses have
/// come, out of `(hit + miss)^(misses + most - 1)`. There must be at least one miss.
pub fn hits_before<E: Engine>(
    engine: &E,
    most: u64,
    misses: u64,
    hit: &E::Weight,
    miss: &E::Weight,
) -> Step<Vec<E::Weight>> {
    let (either, trials) = (hit.plus(miss), misses + most - 1);
    engine.allow(most, &either, trials)?;
    let mut weights: Vec<E::Weight> = Vec::new();
    for hits in 0..most {
        weights.push(match weights.last() {
            None => miss.power(misses).times(&either.power(most - 1)),
            Some(last) => {
                let (up, down) = (E::Weight::whole(misses + hits - 1), E::Weight::whole(hits));
                last.times(&hit.times(&up)).over(&either.times(&down))
            }
        });
    }
    weights.push(engine.at_least(most, trials, hit, miss)?);
    Ok(weights)
}
