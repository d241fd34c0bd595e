//! The format.

use super::clock_integral::{newcomer_chances, Clocks};
use prob_core::judge::{Answers, Cases, Field, Layout, Notation, Problem, Reader};
use prob_core::Result;
use std::fmt;

pub const TICKETS: Field<i64> = Field { name: "n", judge: 1..=3000, ours: 1..=1_000_000 };
pub const TWO_SLOTS: Field<i64> = entrants("a");
pub const ONE_SLOT: Field<i64> = entrants("b");

const fn entrants(name: &'static str) -> Field<i64> {
    Field { name, judge: 0..=1_000_000_000, ours: 0..=1_000_000_000 }
}

pub struct Raffle {
    pub tickets: u64,
    pub two_slots: u64,
    pub one_slot: u64,
}

pub struct Solution;

impl Problem for Solution {
    type Case = Raffle;
    const NAME: &'static str = "bonus-cards";
    const CASES: Cases = Cases::UntilEnd { judge_most: u64::MAX };
    const NOTATION: Notation = Notation::Fixed(10);

    fn read(input: &mut Reader) -> Result<Option<Raffle>> {
        let mut next = |field| input.whole(&field).map(|value| value as u64);
        Ok(Some(Raffle {
            tickets: next(TICKETS)?,
            two_slots: next(TWO_SLOTS)?,
            one_slot: next(ONE_SLOT)?,
        }))
    }

    fn solve(raffle: &Raffle) -> Result<Answers> {
        let others = [
            Clocks { rate: 2.0, count: raffle.two_slots },
            Clocks { rate: 1.0, count: raffle.one_slot },
        ];
        Ok(Answers::Chances(newcomer_chances(&others, raffle.tickets, &[2.0, 1.0])))
    }

    fn layout(_: &Raffle) -> Layout {
        Layout::Column
    }
}

impl fmt::Display for Raffle {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        writeln!(formatter, "{} {} {}", self.tickets, self.two_slots, self.one_slot)
    }
}
