//! The three kinds of number that a game is solved in.

use crate::explore::Chance;
use crate::value::{plain_float, Exact};
use num_integer::Integer;
use prob_core::budget::Meter;
use prob_core::exact::{self, BigRational};
use prob_core::{Decisions, DoubleDouble, DynMod, Error, Move, Number, Result, Strategy, Wide};
use prob_models::{Solved, Values};

/// Below this, a float's products lose digits.
const LEAST_CHANCE: f64 = 1e-290;

pub trait Field: Solved {
    fn of_ways(ways: u64, all: u64) -> Result<Self>;

    fn of_fraction(chance: &BigRational) -> Result<Self>;

    fn of_float(_chance: Wide) -> Result<Self> {
        Err(Error::limit("a chance is known only as a float"))
    }

    #[inline(always)]
    fn of_chance(chance: &Chance) -> Result<Self> {
        match chance {
            Chance::Short(ways, all) => Self::of_ways(*ways, *all),
            Chance::Long(fraction) => Self::of_fraction(fraction),
            Chance::Float(float) => Self::of_float(*float),
        }
    }

    fn of_exact(number: &Exact) -> Result<Self>;

    /// The same, in a float that may have any size.
    fn wide_of_exact(number: &Exact) -> Result<Wide<Self>> {
        let wide = Wide::new(Self::of_exact(number)?);
        Self::pay_for(&wide, usize::from(number.parts().is_none())).map(|()| wide)
    }

    /// As a float. A residue has no size, and gives 0.
    fn size(number: &Wide<Self>) -> Wide {
        Self::wide_value(number.clone()).size().unwrap_or(Wide::ZERO)
    }

    fn wide_column(numbers: Vec<Wide<Self>>) -> Values {
        Self::column(numbers.iter().map(Wide::narrow).collect())
    }

    /// In pairs, so that millions of floats lose no digit.
    fn total(terms: &[Wide<Self>]) -> Wide<Self> {
        match terms.split_at(terms.len() / 2) {
            _ if terms.len() <= 16 => terms.iter().sum(),
            (early, late) => Self::total(early) + Self::total(late),
        }
    }

    /// `amount + to - from`, which floats work out in twice their precision.
    fn shift(amount: &Exact, from: &Wide<Self>, to: &Wide<Self>) -> Result<Wide<Self>> {
        Ok(Wide::new(Self::of_exact(amount)?) + (to.clone() - from.clone()))
    }

    /// Best play for rewards of both signs. Only fractions can tell a fair bet from a nearly fair one.
    fn best_mean_with_bets(
        decisions: &Decisions<Self>,
        reward: &dyn Fn(Move) -> Self,
    ) -> Result<Strategy<Self>> {
        decisions.best_mean(reward)
    }

    /// Pays for so many operations on a number of this length.
    #[inline]
    fn pay_for(number: &Wide<Self>, operations: usize) -> Result<()> {
        if !Self::IS_LONG {
            return Ok(());
        }
        Meter::start().charge(Self::cost_of_digits(&[number.narrow()]) * operations as f64)
    }
}

impl Field for f64 {
    #[inline]
    fn of_ways(ways: u64, all: u64) -> Result<f64> {
        Ok(ways as f64 / all as f64)
    }

    fn of_fraction(chance: &BigRational) -> Result<f64> {
        f64::of_float(Wide::new(exact::to_f64(chance)))
    }

    fn of_float(chance: Wide) -> Result<f64> {
        let float = Some(chance.narrow()).filter(|float| float.abs() >= LEAST_CHANCE);
        float.ok_or_else(|| Error::limit("a chance is below the range of floats"))
    }

    fn of_exact(number: &Exact) -> Result<f64> {
        number.parts().map_or_else(|| plain_float(number.to_wide()), |_| Ok(number.to_f64()))
    }

    fn wide_of_exact(number: &Exact) -> Result<Wide> {
        Ok(number.to_wide())
    }

    fn wide_column(numbers: Vec<Wide>) -> Values {
        numbers.into()
    }

    fn shift(amount: &Exact, from: &Wide, to: &Wide) -> Result<Wide> {
        let amount = match amount.parts() {
            Some((top, bottom)) => DoubleDouble::ratio(top.into(), bottom.into())?,
            None => {
                let high = amount.to_f64();
                let low = amount.to_long() - BigRational::from_float(high).unwrap_or_default();
                DoubleDouble::from(high) + DoubleDouble::from(exact::to_f64(&low))
            }
        };
        let [from, to] = [from, to].map(|mean| DoubleDouble::from(mean.narrow()));
        Ok(Wide::new((amount + (to - from)).to_f64()))
    }
}

impl Field for DynMod {
    fn of_ways(ways: u64, all: u64) -> Result<DynMod> {
        let common = ways.gcd(&all);
        DynMod::ratio((ways / common).into(), (all / common).into())
    }

    fn of_fraction(chance: &BigRational) -> Result<DynMod> {
        exact::to_residue(chance)
    }

    fn of_exact(number: &Exact) -> Result<DynMod> {
        match number.parts() {
            Some((whole, 1)) => Ok(DynMod::whole(whole.into())),
            Some((top, bottom)) => DynMod::ratio(top.into(), bottom.into()),
            None => exact::to_residue(&number.to_long()),
        }
    }
}

impl Field for BigRational {
    fn of_ways(ways: u64, all: u64) -> Result<BigRational> {
        let common = ways.gcd(&all);
        Ok(BigRational::new_raw((ways / common).into(), (all / common).into()))
    }

    fn of_fraction(chance: &BigRational) -> Result<BigRational> {
        Ok(chance.clone())
    }

    fn of_exact(number: &Exact) -> Result<BigRational> {
        Ok(number.to_long())
    }

    fn best_mean_with_bets(
        decisions: &Decisions<Self>,
        reward: &dyn Fn(Move) -> Self,
    ) -> Result<Strategy<Self>> {
        decisions.best_mean_seeing_the_total(reward)
    }

    fn total(terms: &[Wide<Self>]) -> Wide<Self> {
        Wide::new(exact::sum(&Vec::from_iter(terms.iter().map(Wide::narrow))))
    }
}
