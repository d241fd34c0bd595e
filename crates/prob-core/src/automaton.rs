//! The Aho–Corasick automaton.

use crate::{Error, Result};

/// The most transitions that an automaton may have: 256 MB of them.
const MAX_TRANSITIONS: usize = 1 << 26;
const NO_PATTERN: u32 = u32::MAX;

/// Follows many patterns through a text at once. Its state is the longest suffix of the text that
/// starts some pattern; state 0 is the empty text.
///
/// Building takes O(total length × alphabet size) in time and memory, and a step takes O(1).
///
/// ```
/// use prob_core::Automaton;
///
/// let automaton = Automaton::new(2, &[vec![0, 0, 1], vec![0, 1]])?;
/// let state = [1, 0, 0, 1].iter().fold(0, |state, &symbol| automaton.step(state, symbol));
/// assert_eq!(automaton.depth(state), 3);
/// assert_eq!(automaton.matches(state).collect::<Vec<_>>(), [0, 1]);
/// # Ok::<(), prob_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Automaton {
    alphabet: usize,
    transitions: Vec<u32>,
    states: Vec<State>,
}

#[derive(Clone, Copy, Debug)]
struct State {
    depth: u32,
    fallback: u32,
    pattern: u32,
    /// The longest proper suffix that is a pattern, or 0.
    shorter_match: u32,
}

impl Automaton {
    /// The automaton of `patterns`, whose symbols are below `alphabet`.
    ///
    /// Fails if a symbol is not, if a pattern is empty or repeated, or past 2²⁶ transitions.
    pub fn new(alphabet: usize, patterns: &[impl AsRef<[u8]>]) -> Result<Self> {
        let most_states = 1 + patterns.iter().map(|p| p.as_ref().len()).sum::<usize>();
        if most_states.saturating_mul(alphabet) > MAX_TRANSITIONS {
            return Err(Error::limit("total pattern length × symbols is past the limit of 2^26"));
        }
        let blank = State { depth: 0, fallback: 0, pattern: NO_PATTERN, shorter_match: 0 };
        let mut transitions = vec![0; most_states * alphabet];
        let mut states = Vec::with_capacity(most_states);
        states.push(blank);
        for (index, pattern) in patterns.iter().map(AsRef::as_ref).enumerate() {
            let fault = |what: &str| Err(Error::invalid(format!("pattern {} {what}", index + 1)));
            let mut state = 0;
            for &symbol in pattern {
                if usize::from(symbol) >= alphabet {
                    return fault("has a symbol outside the alphabet");
                }
                let child = &mut transitions[state * alphabet + usize::from(symbol)];
                if *child == 0 {
                    *child = states.len() as u32;
                    states.push(State { depth: states[state].depth + 1, ..blank });
                }
                state = *child as usize;
            }
            match states[state].pattern {
                _ if state == 0 => return fault("is empty"),
                NO_PATTERN => states[state].pattern = index as u32,
                earlier => return fault(&format!("is the same as pattern {}", earlier + 1)),
            }
        }
        transitions.truncate(states.len() * alphabet);
        let mut automaton = Automaton { alphabet, transitions, states };
        automaton.link_suffixes();
        Ok(automaton)
    }

    /// Breadth first, so that a state's fallback is complete before the state borrows from it.
    fn link_suffixes(&mut self) {
        // Each entry is a state and its fallback. Every edge is written to the spare slot at the
        // end and kept only if it leads to a child, as a branch on that cannot be predicted.
        let mut queue = vec![(0, 0); self.states.len() + 1];
        let mut length = 1;
        for turn in 0..self.states.len() {
            let (state, fallback): (u32, u32) = queue[turn];
            let suffix = self.states[fallback as usize];
            let own = &mut self.states[state as usize];
            own.fallback = fallback;
            own.shorter_match =
                if suffix.pattern == NO_PATTERN { suffix.shorter_match } else { fallback };
            for symbol in 0..self.alphabet {
                let borrowed =
                    self.transitions[fallback as usize * self.alphabet + symbol] * state.min(1);
                let edge = &mut self.transitions[state as usize * self.alphabet + symbol];
                queue[length] = (*edge, borrowed);
                length += usize::from(*edge != 0);
                *edge += borrowed * u32::from(*edge == 0);
            }
        }
    }

    /// The number of states. The methods below panic on a state or symbol that does not exist.
    pub fn state_count(&self) -> usize {
        self.states.len()
    }

    /// The state after one more symbol.
    #[inline]
    pub fn step(&self, state: usize, symbol: u8) -> usize {
        self.transitions[state * self.alphabet..][..self.alphabet][usize::from(symbol)] as usize
    }

    /// The length of the pattern prefix that the state stands for.
    #[inline]
    pub fn depth(&self, state: usize) -> usize {
        self.states[state].depth as usize
    }

    /// The state of the longest proper suffix that starts some pattern; 0 for state 0.
    #[inline]
    pub fn fallback(&self, state: usize) -> usize {
        self.states[state].fallback as usize
    }

    /// The indices of the patterns that end here, longest first, in O(1) each.
    pub fn matches(&self, state: usize) -> impl Iterator<Item = usize> + '_ {
        let shorter = move |state: &State| {
            (state.shorter_match != 0).then(|| self.states[state.shorter_match as usize])
        };
        std::iter::successors(Some(self.states[state]), shorter)
            .filter(|state| state.pattern != NO_PATTERN)
            .map(|state| state.pattern as usize)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeSet;

    #[test]
    fn finds_what_the_aho_corasick_crate_and_a_plain_search_find() {
        let mut rng = fastrand::Rng::with_seed(7);
        for _ in 0..300 {
            let alphabet = rng.u8(1..4);
            let mut word = |most| (0..rng.usize(1..most)).map(|_| rng.u8(..alphabet)).collect();
            let text: Vec<u8> = word(60);
            let patterns = Vec::from_iter((0..6).map(|_| word(6)).collect::<BTreeSet<Vec<u8>>>());
            let automaton = Automaton::new(alphabet.into(), &patterns).unwrap();
            let (mut state, mut found) = (0, BTreeSet::new());
            for end in 1..=text.len() {
                state = automaton.step(state, text[end - 1]);
                found.extend(automaton.matches(state).map(|pattern| (end, pattern)));
                let starts =
                    |from: &usize| patterns.iter().any(|p| p.starts_with(&text[*from..end]));
                assert_eq!(Some(end - automaton.depth(state)), (0..=end).find(starts));
            }
            let oracle = aho_corasick::AhoCorasick::new(&patterns).unwrap();
            let expected =
                oracle.find_overlapping_iter(&text).map(|m| (m.end(), m.pattern().as_usize()));
            assert_eq!(found, expected.collect());
        }
    }

    #[test]
    fn bad_patterns_are_refused() {
        for patterns in [vec![vec![2]], vec![vec![]], vec![vec![0, 1], vec![0, 1]]] {
            assert!(Automaton::new(2, &patterns).is_err());
        }
        assert!(Automaton::new(usize::MAX, &[[0]]).is_err());
    }
}
