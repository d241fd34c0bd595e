//! Random numbers that keep meeting the corners where solutions go wrong: the ends of a range, equal
//! values, and values beside another number of the input or of the program.

use super::writing::Steps;
use fastrand::Rng;
use itertools::Itertools;

/// Within this of the low end, a number is still easy to follow by hand.
const FEW: u64 = 12;

/// How the numbers of one part of a `read` lie in their range.
#[derive(Clone, Copy)]
pub enum Spread {
    /// Evenly up to so far above the low end.
    Bottom(u64),
    /// Evenly up to so far below the high end.
    Top(u64),
    /// Evenly over this share of the range's bits, in 64ths.
    Magnitude(u32),
    /// At either end, or one from it.
    Ends,
    /// Evenly up to so far on either side of this offset.
    Around { offset: u64, reach: u64 },
}

/// Numbers that another may be made to equal, or to miss by one.
pub struct Landmarks<'a> {
    /// The latest numbers of the input, each in steps of its last decimal, with its decimals.
    pub recent: &'a [(i128, u32)],
    /// The whole numbers that the program mentions.
    pub written: &'a [i64],
}

impl Spread {
    pub const EVEN: Spread = Spread::Bottom(u64::MAX);

    /// For a range of a few numbers.
    pub fn small(steps: Steps, landmarks: &Landmarks, style: &mut Rng) -> Spread {
        match style.u64(..8) {
            0 => Spread::Top(0),
            1 => Spread::near(steps, landmarks.recent(steps), style),
            2 => Spread::near(steps, landmarks.combined(steps), style),
            _ => Spread::EVEN,
        }
    }

    /// For a number that is read once, which is often a size.
    pub fn of_one(steps: Steps, landmarks: &Landmarks, style: &mut Rng) -> Spread {
        match style.u64(..16) {
            0 | 1 => Spread::Bottom(0),
            2 | 3 => Spread::Top(0),
            4 => Spread::Ends,
            5 | 6 => Spread::near(steps, landmarks.recent(steps), style),
            7 | 8 => Spread::near(steps, landmarks.combined(steps), style),
            9 => Spread::near(steps, landmarks.written(steps), style),
            10 => Spread::near(steps, (2..64).map(|bit| 1 << bit).collect(), style),
            11 | 12 => Spread::Bottom(FEW),
            _ => Spread::Magnitude(style.u64(..=64) as u32),
        }
    }

    /// For a list, or a number that is read again and again.
    pub fn of_many(steps: Steps, landmarks: &Landmarks, style: &mut Rng) -> Spread {
        match style.u64(..8) {
            0 | 1 => Spread::EVEN,
            2 => Spread::Ends,
            3 => Spread::Around { offset: style.u64(..=steps.greatest), reach: style.u64(..=2) },
            _ => Spread::of_one(steps, landmarks, style),
        }
    }

    /// At or beside one of the `values` that the range has.
    fn near(steps: Steps, values: Vec<i128>, style: &mut Rng) -> Spread {
        let miss = [0, 0, -1, 1][style.u64(..4) as usize];
        let offsets =
            values.iter().filter_map(|value| u64::try_from(value + miss - steps.least).ok());
        match Vec::from_iter(offsets.filter(|&offset| offset <= steps.greatest)) {
            none if none.is_empty() => Spread::Magnitude(style.u64(..=64) as u32),
            some => Spread::Around { offset: some[below(some.len(), style)], reach: 0 },
        }
    }

    pub fn offset(self, greatest: u64, random: &mut Rng) -> u64 {
        match self {
            Spread::Bottom(reach) => random.u64(..=reach.min(greatest)),
            Spread::Top(reach) => greatest - random.u64(..=reach.min(greatest)),
            Spread::Magnitude(share) => {
                random.u64(..=greatest >> (greatest.max(1).ilog2() * (64 - share) / 64))
            }
            Spread::Ends => {
                [0, 1.min(greatest), greatest.saturating_sub(1), greatest][random.u64(..4) as usize]
            }
            Spread::Around { offset, reach } => random
                .u64(offset.saturating_sub(reach)..=offset.saturating_add(reach).min(greatest)),
        }
    }
}

impl Landmarks<'_> {
    fn recent(&self, steps: Steps) -> Vec<i128> {
        let alike = self.recent.iter().filter(|(_, decimals)| *decimals == steps.decimals);
        alike.map(|(value, _)| *value).collect()
    }

    /// The sums, differences, products and quotients of two recent numbers, as where a goal is just in
    /// reach. With fewer than two, the recent ones themselves.
    fn combined(&self, steps: Steps) -> Vec<i128> {
        let recent = self.recent(steps);
        let of_two = |(&a, &b): (&i128, &i128)| {
            [Some(a + b), Some((a - b).abs()), Some(a * b), a.max(b).checked_div(a.min(b))]
        };
        let combined = recent.iter().tuple_combinations().flat_map(of_two).flatten().collect_vec();
        if combined.is_empty() {
            return recent;
        }
        combined
    }

    fn written(&self, steps: Steps) -> Vec<i128> {
        self.written.iter().map(|&whole| i128::from(whole) * 10i128.pow(steps.decimals)).collect()
    }
}

/// Drawn as 64 bits, so that a seed gives the same on every platform.
pub fn below(count: usize, random: &mut Rng) -> usize {
    random.u64(..count as u64) as usize
}
