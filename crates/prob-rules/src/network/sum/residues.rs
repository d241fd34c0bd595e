//! Weights modulo the prime of `--mod`, which stay one word however many draws there are.

use super::weights::{Amounts, Weight};
use super::Table;
use crate::explore::Chance;
use crate::network::lexicon::Die;
use crate::value::Exact;
use prob_core::exact::to_residue;
use prob_core::{DynMod, Error, Number, Result};

#[derive(Clone, Copy, PartialEq)]
pub struct Residue {
    /// None once it was divided by a multiple of the prime.
    value: Option<DynMod>,
    /// Whether the weight itself is 0, and not only its residue.
    is_zero: bool,
}

impl Residue {
    fn of(value: Option<DynMod>) -> Residue {
        Residue { value, is_zero: false }
    }

    fn value(self) -> Result<u32> {
        self.value.map(DynMod::value).ok_or_else(unfit)
    }
}

/// Whole numbers must then be summed instead.
fn unfit() -> Error {
    Error::limit("the prime divides a weight")
}

impl Weight for Residue {
    const IS_FLOAT: bool = false;

    fn count(count: usize) -> Residue {
        Residue { value: Some(DynMod::new(count as u64)), is_zero: count == 0 }
    }

    #[inline]
    fn add(&mut self, other: &Residue) {
        self.value = self.value.zip(other.value).map(|(own, other)| own + other);
        self.is_zero &= other.is_zero;
    }

    #[inline]
    fn times(&self, other: &Residue) -> Residue {
        let value = self.value.zip(other.value).map(|(own, other)| own * other);
        Residue { value, is_zero: self.is_zero || other.is_zero }
    }

    fn over(&self, other: &Residue) -> Residue {
        self.times(&Residue::of(other.value.and_then(|value| value.inverse().ok())))
    }

    fn to_the(&self, power: usize) -> Residue {
        let value = self.value.map(|value| value.power(power as u64));
        Residue { value, is_zero: self.is_zero && power > 0 }
    }

    fn common_multiple(&self, _: &Residue) -> Residue {
        *self
    }

    fn words(&self) -> usize {
        0
    }

    fn table(die: &Die) -> Result<Table<Residue>> {
        let own = |chance: &Chance| match chance {
            Chance::Short(ways, all) => {
                Residue::of(DynMod::ratio((*ways).into(), (*all).into()).ok())
            }
            Chance::Long(fraction) => Residue::of(to_residue(fraction).ok()),
            Chance::Float(_) => Residue::of(None),
        };
        let rows = die.outcomes.iter().map(|(word, chance)| (*word, own(chance)));
        Ok(Table { rows: rows.collect(), all: Residue::count(1) })
    }

    /// A whole number with the right residue stands for it. That of a move cannot be 0.
    fn chance(&self, all: &Residue) -> Result<Chance> {
        match self.over(all).value()? {
            0 => Err(unfit()),
            value => Ok(Chance::Short(value.into(), 1)),
        }
    }

    fn mean(terms: &[Amounts<Residue>], [given, all]: [&Residue; 2]) -> Result<Exact> {
        let mut total = Residue::count(0);
        for (amounts, own) in terms {
            let mut sum = Residue::count(0);
            for (amount, weight) in amounts {
                let amount = match amount.to_i64() {
                    Some(whole) => Some(DynMod::whole(whole.into())),
                    None => to_residue(&amount.to_long()).ok(),
                };
                sum.add(&weight.times(&Residue::of(amount)));
            }
            total.add(&sum.over(own));
        }
        Ok(i64::from(total.times(all).over(given).value()?).into())
    }
}
