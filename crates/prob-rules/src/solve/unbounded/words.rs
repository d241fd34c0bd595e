//! What is said of a game that was cut, and of one that could not be.

use super::Excess;
use crate::typed::{Type, Variable};
use crate::Rules;
use prob_core::{Error, Wide};

pub struct Words<'a> {
    pub rules: &'a Rules,
    pub excess: Excess,
    /// The first slot that was seen to run free.
    pub blamed: Option<usize>,
}

impl Words<'_> {
    pub fn note(&self, doubt: Wide, is_proved: bool) -> String {
        let cause = match (self.excess, self.name()) {
            (Excess::Variable(_), Some(name)) => format!("{name} has no bound"),
            (Excess::Budget(_), _) => "the whole game is too large for the budget".into(),
            _ => "a draw has too many outcomes to follow".into(),
        };
        let cut = match doubt.is_zero() {
            true => "runs that best play avoids".into(),
            false => format!("runs with a chance of {} in all", spelled(doubt)),
        };
        let claim = match (is_proved, self.rules.has_choices()) {
            (true, _) if doubt.is_zero() => "that changes no chance",
            (true, _) => "each chance is right to within that",
            (false, false) => "doubling the cut no longer moves a mean, which is no proof",
            (false, true) => "doubling the cut no longer moves the best play, which is no proof",
        };
        format!("{cause}, so {cut} were cut off; {claim}")
    }

    fn name(&self) -> Option<String> {
        self.blamed.map(|slot| format!("`{}`", self.rules.name_of(slot)))
    }

    /// How to give the game a bound.
    fn advice(&self) -> String {
        let rules = self.rules;
        let is_number = |&slot: &usize| {
            matches!(rules.typed.variables[slot], Variable::Named(_))
                && !rules.typed.code.types[slot].may_be(Type::LIST)
        };
        match self.blamed.filter(is_number).map(|slot| rules.name_of(slot)) {
            Some(name) => format!("give it a cap, as in `if abs({name}) > 1000 {{ stop }}`"),
            None => "give the game a cap".into(),
        }
    }

    pub fn too_likely(&self, cut: Wide) -> Error {
        let (name, advice) = (self.name().unwrap_or("the state".into()), self.advice());
        let share =
            if cut > Wide::new(0.01) { format!("{:.2}", cut.narrow()) } else { spelled(cut) };
        Error::limit(format!(
            "{name} has no bound, and too many runs go too far to cut them off (a share of {share}, \
             which hardly falls): {advice}"
        ))
    }

    pub fn does_not_settle(&self, label: &str) -> Error {
        let (name, advice) = (self.name().unwrap_or("a draw".into()), self.advice());
        Error::limit(format!(
            "{label}: this does not settle as {name} is followed further, and may be infinite: {advice}"
        ))
    }
}

/// Rounded up to one digit, as a bound must be.
fn spelled(chance: Wide) -> String {
    let scientific = chance.to_scientific();
    match scientific.mantissa().ceil() {
        10.0.. => format!("1e{}", scientific.exponent() + 1),
        digit => format!("{digit}e{}", scientific.exponent()),
    }
}
