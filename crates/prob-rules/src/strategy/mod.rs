//! What to choose, at every choice that any play can lead to.

mod folding;

pub use folding::{Coverage, Digest, DigestRow};

use crate::explore::States;
use crate::typed::{Action, Variable};
use crate::value::Value;
use crate::Rules;
use fixedbitset::FixedBitSet;
use itertools::Itertools;
use prob_core::Result;
use std::collections::BTreeMap;
use std::rc::Rc;

/// Gives the worth of each option of a state.
type Worths = Box<dyn Fn(usize) -> Vec<Option<prob_models::Value>>>;

/// Best play, from [`Game::solve`](crate::Game::solve).
pub struct Strategy {
    rules: Rules,
    states: States,
    choices: Rc<[u32]>,
    worths: Worths,
    /// The states that best play leads to.
    is_met: FixedBitSet,
    /// The states at each place of the code where there is a choice.
    places: BTreeMap<usize, Vec<u32>>,
}

/// One state in which there is a choice.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Situation {
    /// Of the choice, from 1.
    pub line: usize,
    /// Those that can still matter: each one's name, and its value as a program would write it.
    pub variables: Vec<(String, String)>,
    /// Each with the first report's chance or mean if it is taken and best play follows, unless
    /// that is not finite. For a counter, it is what is still to come.
    pub options: Vec<(String, Option<prob_models::Value>)>,
    /// Which option to take, from 0.
    pub choice: usize,
}

impl Strategy {
    pub(crate) fn new(
        rules: &Rules,
        mut states: States,
        choices: Rc<[u32]>,
        met: &[u32],
        worths: Worths,
    ) -> Strategy {
        states.leave_the_budget();
        let mut places = BTreeMap::<usize, Vec<u32>>::new();
        for state in 0..states.count() {
            let is_choice = |&(place, _): &(usize, &[u8])| {
                matches!(states.program.code.instructions[place].action, Action::Choose(_))
            };
            if let Some((place, _)) = states.packed(state).filter(is_choice) {
                places.entry(place).or_default().push(state as u32);
            }
        }
        let is_met = met.iter().map(|&state| state as usize).collect();
        Strategy { rules: rules.clone(), states, choices, worths, is_met, places }
    }

    /// Leaves out the choices of all other states.
    pub(crate) fn keep_only(&mut self, shown: &FixedBitSet) {
        self.places.retain(|_, states| {
            states.retain(|&state| shown.contains(state as usize));
            !states.is_empty()
        });
    }

    /// How many [`situations`](Self::situations) there are.
    pub fn count(&self) -> usize {
        self.places.values().map(Vec::len).sum()
    }

    /// Whether the first report is a counter, so that worths leave out what it has counted already.
    pub fn aims_at_counter(&self) -> bool {
        self.states.program.counters.iter().any(|counter| counter.reports.contains(&0))
    }

    /// The names of all the variables that any of them has.
    pub fn variables(&self) -> Vec<String> {
        self.places.keys().flat_map(|&place| self.names_at(place)).unique().collect()
    }

    /// The program's labels, which are the only free text that a value or an option can hold.
    pub fn labels(&self) -> &[String] {
        &self.rules.typed.labels
    }

    /// All of them, a choice of the program at a time.
    pub fn situations(&self) -> impl Iterator<Item = Result<Situation>> + '_ {
        self.places.iter().flat_map(move |(&place, states)| {
            let (line, names) = (self.line_of(place), self.names_at(place));
            states.iter().map(move |&state| {
                let Facts { values, options, choice, .. } = self.facts(place, state)?;
                let values =
                    values.iter().map(|value| value.text(&self.rules.typed.labels, usize::MAX));
                Ok(Situation {
                    line,
                    variables: names.iter().cloned().zip(values).collect(),
                    options,
                    choice,
                })
            })
        })
    }

    fn line_of(&self, place: usize) -> usize {
        self.rules.source.line_of(self.states.program.code.instructions[place].span)
    }

    /// Whether a slot tells the user more than the options and the other slots do.
    fn is_shown(&self, place: usize, slot: usize) -> bool {
        let is_the_options =
            self.states.program.code.instructions[place].inputs[0] as usize == slot;
        match self.rules.typed.variables[slot] {
            Variable::Part(_) => !is_the_options,
            _ => true,
        }
    }

    fn names_at(&self, place: usize) -> Vec<String> {
        let mut names: Vec<String> = Vec::new();
        for &slot in self.states.live_at(place).iter().filter(|&&slot| self.is_shown(place, slot)) {
            let mut name = self.rules.name_of(slot);
            while names.contains(&name) {
                name.push('\'');
            }
            names.push(name);
        }
        names
    }

    fn facts(&self, place: usize, state: u32) -> Result<Facts> {
        let (program, live, mut values) =
            (&self.states.program, self.states.live_at(place), Vec::new());
        self.states.unpack(state as usize, &mut values)?;
        let slot = program.code.instructions[place].inputs[0] as usize;
        let list =
            live.binary_search(&slot).map_or(&program.slots[slot], |position| &values[position]);
        let text = |option: usize| match list.item(option) {
            Value::Label(label) => self.rules.typed.labels[label as usize].clone(),
            other => other.text(&self.rules.typed.labels, usize::MAX),
        };
        let options = (self.worths)(state as usize)
            .into_iter()
            .enumerate()
            .map(|(option, worth)| (text(option), worth))
            .collect_vec();
        let menu = list.clone();
        let values = live
            .iter()
            .zip(values)
            .filter(|(&slot, _)| self.is_shown(place, slot))
            .map(|(_, value)| value);
        Ok(Facts {
            values: values.collect(),
            options,
            menu,
            choice: self.choices[state as usize] as usize,
        })
    }
}

struct Facts {
    /// Of the slots that are shown.
    values: Vec<Value>,
    options: Vec<(String, Option<prob_models::Value>)>,
    /// The list of the options.
    menu: Value,
    choice: usize,
}
