//! The submission: the judge's format, and the default algorithm.

use prob_core::judge::{Answers, Cases, Field, Layout, Notation, Problem, Reader};
use prob_core::{Real, Result};
use prob_models::meet::{ramp_formula, Meeting};
use std::fmt;

const LARGEST: i64 = 1_000_000_000_000_000_000;
pub static WAIT: Field<Real> = Field {
    name: "w",
    judge: Real::fraction(1, 1)..=Real::fraction(90, 1),
    ours: Real::fraction(0, 1)..=Real::fraction(LARGEST, 1),
};
pub static TIMES: [[Field<Real>; 2]; 2] = [[time("t1"), time("t2")], [time("s1"), time("s2")]];

const fn time(name: &'static str) -> Field<Real> {
    Field {
        name,
        judge: Real::fraction(360, 1)..=Real::fraction(1079, 1),
        ours: Real::fraction(-LARGEST, 1)..=Real::fraction(LARGEST, 1),
    }
}

#[inline(always)]
fn read_window(input: &mut Reader, [from, to]: &[Field<Real>; 2]) -> Result<[Real; 2]> {
    let (start, end) = (input.real(from)?, input.real(to)?);
    if end < start {
        return Err(input.error(format_args!(
            "{} must be at least {}, which is {start}, found \"{end}\"",
            to.name, from.name
        )));
    }
    input.judge_rule(start < end, format_args!("{} < {}", from.name, to.name))?;
    Ok([start, end])
}

/// A meeting in which both wait equally long.
pub struct Case(pub Meeting);

pub struct Solution;

impl Problem for Solution {
    type Case = Case;
    const NAME: &'static str = "meeting-geometry";
    const CASES: Cases = Cases::Counted(Field { name: "T", judge: 1..=499, ours: 0..=LARGEST });
    const NOTATION: Notation = Notation::Fixed(8);

    #[inline(always)]
    fn read(input: &mut Reader) -> Result<Option<Case>> {
        let windows = [read_window(input, &TIMES[0])?, read_window(input, &TIMES[1])?];
        let wait = input.real(&WAIT)?;
        let meeting = Meeting { windows, waits: [wait.clone(), wait] };
        input.judge_rule(
            meeting.numbers().iter().all(|n| n.to_whole().is_some()),
            "whole numbers",
        )?;
        Ok(Some(Case(meeting)))
    }

    #[inline(always)]
    fn solve(Case(meeting): &Case) -> Result<Answers> {
        Ok(Answers::Chances(vec![ramp_formula::chance(meeting)?]))
    }

    fn layout(_: &Case) -> Layout {
        Layout::Numbered
    }
}

impl fmt::Display for Case {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let [t1, t2, s1, s2, wait, _] = self.0.numbers();
        writeln!(formatter, "{t1} {t2} {s1} {s2} {wait}")
    }
}
