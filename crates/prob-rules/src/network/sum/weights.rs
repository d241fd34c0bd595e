//! What a network is summed in: floats, whole numbers of ways, or the residues of `residues.rs`.
//!
//! Whole numbers share one denominator, so no sum needs a greatest common divisor until the end.

use super::Table;
use crate::explore::{wide, Chance};
use crate::network::lexicon::{Die, Word};
use crate::value::Exact;
use num_integer::Integer;
use num_traits::{One, Zero};
use prob_core::budget::{Cost, Meter};
use prob_core::exact::{self, BigInt, BigRational};
use prob_core::{DoubleDouble, Error, Number, Result, Wide};

/// Amounts with their weights, and the weight of everything.
pub type Amounts<'a, W> = (Vec<(Exact, &'a W)>, &'a W);

pub trait Weight: Clone + PartialEq {
    const IS_FLOAT: bool;

    fn count(count: usize) -> Self;

    fn add(&mut self, other: &Self);

    fn times(&self, other: &Self) -> Self;

    /// For whole numbers, by a divisor.
    fn over(&self, other: &Self) -> Self;

    fn to_the(&self, power: usize) -> Self;

    /// Something that both can divide.
    fn common_multiple(&self, other: &Self) -> Self;

    /// How many machine words its digits take apart from it.
    fn words(&self) -> usize;

    fn table(die: &Die) -> Result<Table<Self>>;

    fn chance(&self, all: &Self) -> Result<Chance>;

    /// The sum of the means of these, over the chance that is `given`.
    fn mean(terms: &[Amounts<Self>], given: [&Self; 2]) -> Result<Exact>;
}

/// In twice a float's precision, as millions of moves may add to one weight.
pub type Float = Wide<DoubleDouble>;

impl Weight for Float {
    const IS_FLOAT: bool = true;

    fn count(count: usize) -> Float {
        Wide::new((count as f64).into())
    }

    #[inline]
    fn add(&mut self, other: &Float) {
        *self += *other;
    }

    #[inline]
    fn times(&self, other: &Float) -> Float {
        *self * *other
    }

    fn over(&self, other: &Float) -> Float {
        *self / *other
    }

    fn to_the(&self, power: usize) -> Float {
        self.power(power as u64)
    }

    fn common_multiple(&self, _: &Float) -> Float {
        *self
    }

    fn words(&self) -> usize {
        0
    }

    fn table(die: &Die) -> Result<Table<Float>> {
        let own = |(word, chance): &(Word, Chance)| match *chance {
            Chance::Short(ways, all) => {
                Ok((*word, Wide::new(DoubleDouble::ratio(ways.into(), all.into())?)))
            }
            _ => Ok((*word, doubled(chance.to_wide()))),
        };
        Ok(Table {
            rows: die.outcomes.iter().map(own).collect::<Result<_>>()?,
            all: Float::count(1),
        })
    }

    fn chance(&self, all: &Float) -> Result<Chance> {
        Ok(Chance::Float((*self / *all).rounded()))
    }

    fn mean(terms: &[Amounts<Float>], [given, all]: [&Float; 2]) -> Result<Exact> {
        let mean = |(amounts, all): &Amounts<Float>| {
            amounts.iter().map(|(amount, weight)| size(amount) * **weight).sum::<Float>() / **all
        };
        let mean = (terms.iter().map(mean).sum::<Float>() * *all / *given).rounded();
        let float = Some(mean.narrow()).filter(|float| float.is_normal() || mean.is_zero());
        let out_of_range = || Error::limit("a mean is past the range of floats");
        Exact::from_long(float.and_then(BigRational::from_float).ok_or_else(out_of_range)?)
    }
}

/// Of a number above 0.
fn doubled(number: Wide) -> Float {
    let exponent = number.log2() as i64;
    let near_one = Wide::new((number * Wide::power_of_two(-exponent)).narrow().into());
    let scale = Float::count(2).power(exponent.unsigned_abs());
    if exponent < 0 {
        return near_one / scale;
    }
    near_one * scale
}

fn size(number: &Exact) -> Float {
    match number.parts() {
        Some(_) => Wide::new(number.to_f64().into()),
        None if number.sign() < 0 => -doubled(wide(-number.to_long())),
        None => doubled(wide(number.to_long())),
    }
}

fn pay_to_reduce(denominator: &BigInt) -> Result<()> {
    let words = denominator.words() as f64;
    Meter::start().charge(Cost::work(300.0 * words + 8.0 * words * words))
}

impl Weight for BigInt {
    const IS_FLOAT: bool = false;

    fn count(count: usize) -> BigInt {
        count.into()
    }

    fn add(&mut self, other: &BigInt) {
        *self += other;
    }

    fn times(&self, other: &BigInt) -> BigInt {
        self * other
    }

    fn over(&self, other: &BigInt) -> BigInt {
        debug_assert!(self.is_multiple_of(other));
        self / other
    }

    fn to_the(&self, power: usize) -> BigInt {
        self.pow(power as u32)
    }

    fn common_multiple(&self, other: &BigInt) -> BigInt {
        match self.is_multiple_of(other) {
            true => self.clone(),
            false => self * exact::fraction(other.clone(), self.clone()).numer(),
        }
    }

    fn words(&self) -> usize {
        1 + self.bits() as usize / 64
    }

    fn table(die: &Die) -> Result<Table<BigInt>> {
        let mut chances = Vec::new();
        for (word, chance) in &die.outcomes {
            let (ways, all) = match chance {
                Chance::Short(ways, all) => ((*ways).into(), (*all).into()),
                Chance::Long(fraction) => (**fraction).clone().into(),
                Chance::Float(_) => return Err(Error::limit("a chance is known only as a float")),
            };
            chances.push((*word, ways, all));
        }
        let all = chances.iter().fold(BigInt::one(), |all, own| all.common_multiple(&own.2));
        let rows = chances.into_iter().map(|(word, ways, own)| (word, ways * (&all / own)));
        Ok(Table { rows: rows.collect(), all })
    }

    fn chance(&self, all: &BigInt) -> Result<Chance> {
        pay_to_reduce(all)?;
        Ok(Chance::Long(exact::fraction(self.clone(), all.clone()).into()))
    }

    fn mean(terms: &[Amounts<BigInt>], [given, all]: [&BigInt; 2]) -> Result<Exact> {
        let (mut total, mut common) = (BigInt::zero(), BigInt::one());
        for (amounts, own) in terms {
            let amounts = amounts.iter().map(|(amount, ways)| (amount.to_long(), *ways));
            let amounts = Vec::from_iter(amounts);
            let per =
                amounts.iter().fold(BigInt::one(), |per, row| per.common_multiple(row.0.denom()));
            let whole = |amount: &BigRational| amount.numer() * (&per / amount.denom());
            let sum: BigInt = amounts.iter().map(|(amount, ways)| whole(amount) * *ways).sum();
            let own = per * *own;
            Meter::start().charge(Cost::work((amounts.len() * (100 + 5 * own.words())) as f64))?;
            if own != common {
                pay_to_reduce(&own)?;
            }
            let wider = common.common_multiple(&own);
            total = total * (&wider / common) + sum * (&wider / own);
            common = wider;
        }
        Exact::from_long(exact::fraction(total * all, common * given))
    }
}
