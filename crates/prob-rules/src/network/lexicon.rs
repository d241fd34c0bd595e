//! Values as single words, so that a network's nodes and states are plain numbers.

use super::domain::Domain;
use crate::explore::{is_tail, Chance, Interner, OutcomeCache, Packer};
use crate::machine::Machine;
use crate::text::Span;
use crate::typed::{Action, Draw, Instruction};
use crate::value::{Fuel, Value};
use foldhash::{HashMap, HashSet};
use prob_core::{ErrorKind, Result, Wide};
use std::mem::size_of;
use std::rc::Rc;

/// A wider chance is left to the explorer, which may sum over it as a range.
const MOST_OUTCOMES: f64 = 1e5;

/// Twice a whole number that is not huge, or else one more than twice a value's number in the
/// [`Lexicon`]. Equal values have equal words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Word(pub i64);

impl Word {
    pub const ZERO: Word = Word(0);
    pub const FALSE: Word = Word(1);
    pub const TRUE: Word = Word(3);
    pub const UNSET: Word = Word(5);

    #[inline]
    pub fn whole(whole: i64) -> Option<Word> {
        whole.checked_mul(2).map(Word)
    }

    #[inline]
    pub fn count(count: usize) -> Word {
        Word(2 * count as i64)
    }

    #[inline]
    pub fn truth(truth: bool) -> Word {
        Word(1 + 2 * i64::from(truth))
    }

    /// A truth counts as 0 or 1.
    #[inline]
    pub fn as_whole(self) -> Option<i64> {
        (self.0 & 1 == 0 || self.0 as u64 <= 3).then_some(self.0 >> 1)
    }

    #[inline]
    pub fn as_count(self) -> usize {
        (self.0 >> 1) as usize
    }
}

/// An action, by its number in the [`Lexicon`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Verb(u32);

/// The outcomes of a chance whose inputs are known.
pub struct Die {
    pub number: usize,
    pub outcomes: Vec<(Word, Chance)>,
    pub domain: Domain,
    /// The chance of the outcomes that were cut off. The others' are given that none of those comes.
    pub tail: Wide,
}

/// The words, verbs and dice of all the networks of one game.
pub struct Lexicon {
    values: Vec<Value>,
    keys: Interner,
    packer: Packer,
    actions: Vec<Action>,
    /// None for inputs that are an error.
    dice: HashMap<(Verb, Vec<Word>), Option<Rc<Die>>>,
    left_out: HashSet<(Verb, Vec<Word>)>,
    outcomes: OutcomeCache,
    /// Of all the dice together.
    pub outcomes_listed: usize,
    /// Its slots are the inputs of the one instruction that it is given.
    machine: Machine,
    instruction: Instruction,
    labels: Vec<String>,
}

/// Tells a mistake of the program, which matters only if a run makes it, from the budget's refusal.
pub fn unless_mistaken<T>(outcome: Result<T>) -> Result<Option<T>> {
    match outcome {
        Err(error) if error.kind() == ErrorKind::Invalid => Ok(None),
        other => other.map(Some),
    }
}

impl Lexicon {
    pub fn new(
        labels: &[String],
        floats_will_do: bool,
        cut_digits: Option<u32>,
    ) -> Result<Lexicon> {
        let mut lexicon = Lexicon {
            values: Vec::new(),
            keys: Interner::new(),
            packer: Packer::new(&[])?,
            actions: Vec::new(),
            dice: HashMap::default(),
            left_out: HashSet::default(),
            outcomes_listed: 0,
            outcomes: OutcomeCache::new(floats_will_do),
            machine: Machine::new(Vec::new(), 0),
            instruction: Instruction {
                action: Action::Nothing,
                output: None,
                inputs: Box::default(),
                target: 0,
                span: Span::default(),
            },
            labels: labels.to_vec(),
        };
        lexicon.outcomes.cut_digits = cut_digits;
        for value in [Value::Truth(false), Value::Truth(true), Value::Unset] {
            lexicon.word(&value)?;
        }
        Ok(lexicon)
    }

    pub fn fuel(&mut self) -> &mut Fuel {
        &mut self.machine.fuel
    }

    pub fn word(&mut self, value: &Value) -> Result<Word> {
        if let Some(word) = value.as_whole().and_then(Word::whole) {
            return Ok(word);
        }
        let mut key = Vec::new();
        self.packer.pack(value, &mut key)?;
        let number = self.keys.number(&key)?;
        if number == self.values.len() {
            self.machine.fuel.keep(2 * size_of::<Value>())?;
            self.values.push(value.clone());
        }
        self.machine.fuel.spend(8 + key.len())?;
        Ok(Word(2 * number as i64 + 1))
    }

    pub fn value(&self, word: Word) -> Value {
        match word.0 & 1 {
            0 => Value::Whole(word.0 >> 1),
            _ => self.values[word.as_count()].clone(),
        }
    }

    pub fn verb(&mut self, action: Action) -> Verb {
        let known = self.actions.iter().position(|&own| own == action);
        Verb(known.unwrap_or_else(|| {
            self.actions.push(action);
            self.actions.len() - 1
        }) as u32)
    }

    pub fn action(&self, verb: Verb) -> Action {
        self.actions[verb.0 as usize]
    }

    fn load(&mut self, action: Action, inputs: impl IntoIterator<Item = Value>) {
        self.machine.slots.clear();
        self.machine.slots.extend(inputs);
        self.instruction.action = action;
        if self.instruction.inputs.len() != self.machine.slots.len() {
            self.instruction.inputs = (0..self.machine.slots.len() as u32).collect();
        }
    }

    /// What the machine makes of these inputs, for an action that only gives an output.
    pub fn compute(&mut self, action: Action, inputs: Vec<Value>) -> Result<Value> {
        self.load(action, inputs);
        let output = self.machine.compute_in_place(&self.instruction);
        self.machine.slots.clear();
        output
    }

    fn values_of(&self, words: &[Word]) -> Vec<Value> {
        words.iter().map(|&word| self.value(word)).collect()
    }

    /// The same for words, with none for an error.
    pub fn apply(&mut self, action: Action, inputs: &[Word]) -> Result<Option<Word>> {
        let output = unless_mistaken(self.compute(action, self.values_of(inputs)))?;
        output.map(|value| self.word(&value)).transpose()
    }

    /// A `draw` is of one kind here: so many of it, so many others, and how many are drawn.
    fn outcomes(&mut self, action: Action, inputs: &[Word]) -> Result<Vec<(Value, Chance)>> {
        let mut values = self.values_of(inputs);
        let is_one_kind = action == Action::Chance(Draw::Deal);
        if is_one_kind {
            values = vec![Value::list(values[..2].to_vec())?, values[2].clone()];
        }
        self.load(action, values);
        let outcomes =
            self.outcomes.outcomes(&self.instruction, &mut self.machine, &self.labels)?;
        let own = |(value, chance): &(Value, Chance)| {
            (if is_one_kind { value.item(0) } else { value.clone() }, chance.clone())
        };
        Ok(outcomes.iter().map(own).collect())
    }

    /// None if these inputs are an error, or if the chance [is left out](Self::is_left_out).
    pub fn die(&mut self, verb: Verb, inputs: &[Word]) -> Result<Option<Rc<Die>>> {
        let key = (verb, inputs.to_vec());
        if let Some(known) = self.dice.get(&key) {
            return Ok(known.clone());
        }
        let (action, mut die) = (self.action(verb), None);
        let outcomes =
            (self.size(action, inputs) <= MOST_OUTCOMES).then(|| self.outcomes(action, inputs));
        if self.outcomes.unlisted.take().is_some() || outcomes.is_none() {
            self.left_out.insert(key.clone());
        } else if let Some(mut outcomes) = outcomes.map(unless_mistaken).transpose()?.flatten() {
            self.machine.fuel.keep((4 + outcomes.len()) * size_of::<(Word, Chance)>())?;
            self.outcomes_listed += outcomes.len();
            let tail = outcomes
                .pop_if(|last| is_tail(&last.0))
                .map_or(Wide::ZERO, |last| last.1.to_wide());
            let in_words = |(value, chance): (Value, Chance)| {
                let given = || Chance::Float(chance.to_wide() / Wide::new(1.0 - tail.narrow()));
                Ok((self.word(&value)?, if tail.is_zero() { chance.clone() } else { given() }))
            };
            let outcomes = outcomes.into_iter().map(in_words).collect::<Result<Vec<_>>>()?;
            let domain = Domain::of(outcomes.iter().map(|outcome| outcome.0).collect(), self);
            die = Some(Rc::new(Die { number: self.dice.len(), outcomes, domain, tail }));
        }
        self.dice.insert(key, die.clone());
        Ok(die)
    }

    /// Whether a chance that was asked for has too many outcomes, or endlessly many.
    pub fn is_left_out(&self, verb: Verb, inputs: &[Word]) -> bool {
        self.left_out.contains(&(verb, inputs.to_vec()))
    }

    /// About how many outcomes it has, where its inputs tell that.
    fn size(&self, action: Action, inputs: &[Word]) -> f64 {
        let number = |input: usize| inputs[input].as_whole().unwrap_or(0) as f64;
        match action {
            Action::Chance(Draw::Pick) => self.value(inputs[0]).length().unwrap_or(0) as f64,
            Action::Chance(Draw::Dice) => number(0) * number(1),
            Action::Chance(Draw::Binomial) => number(0),
            Action::Chance(Draw::Deal) => number(0).min(number(2)),
            _ => 0.0,
        }
    }

    /// Fails as the machine does on these inputs.
    pub fn try_out(&mut self, action: Action, inputs: &[Word]) -> Result<()> {
        match action {
            Action::Chance(_) => self.outcomes(action, inputs).map(drop),
            _ => self.compute(action, self.values_of(inputs)).map(drop),
        }
    }
}
