//! The faces of a pool, and in how many ways its dice can be split between one face and the rest.

use super::Weight;
use crate::network::lexicon::Word;

/// What some faces of a pool have together.
#[derive(Clone)]
pub enum Stock<W> {
    /// Their weight on a die.
    Dice(W),
    /// How many cards of a deck show them.
    Cards(usize),
}

pub struct Faces<W> {
    /// In the order of dealing.
    pub rows: Vec<(Word, Stock<W>)>,
    pub all: Stock<W>,
}

/// The ways for so many dice to fall on a face or on the faces after it.
pub struct Split<W> {
    /// By how many show the face. The last is also for any more.
    pub ways: Vec<W>,
    pub all: W,
}

impl<W: Weight> Stock<W> {
    /// An empty one of the same sort.
    pub fn none(&self) -> Stock<W> {
        match self {
            Stock::Dice(_) => Stock::Dice(W::count(0)),
            Stock::Cards(_) => Stock::Cards(0),
        }
    }

    pub fn add(&mut self, other: &Stock<W>) {
        match (self, other) {
            (Stock::Dice(own), Stock::Dice(other)) => own.add(other),
            (Stock::Cards(own), Stock::Cards(other)) => *own += other,
            _ => unreachable!("a pool is of dice or of cards"),
        }
    }

    /// For so many dice to fall within it.
    pub fn ways(&self, dice: usize) -> W {
        match *self {
            Stock::Dice(ref weight) => weight.to_the(dice),
            Stock::Cards(cards) if cards < dice => W::count(0),
            Stock::Cards(cards) => (0..dice.min(cards - dice)).fold(W::count(1), |ways, taken| {
                ways.times(&W::count(cards - taken)).over(&W::count(taken + 1))
            }),
        }
    }

    /// About how many machine words each die adds to those ways.
    pub fn words(&self) -> usize {
        match self {
            Stock::Dice(weight) => weight.words(),
            Stock::Cards(_) => W::count(1).words(),
        }
    }
}

impl<W: Weight> Split<W> {
    /// Each count's ways come from the last one's, by a ratio.
    pub fn of(dice: usize, own: &Stock<W>, later: &Stock<W>, most: usize) -> Split<W> {
        let (mut both, mut ways) = (own.clone(), vec![W::count(0); most.min(dice) + 1]);
        both.add(later);
        let (first, last) = match (own, later) {
            (Stock::Cards(own), Stock::Cards(later)) => {
                (dice.saturating_sub(*later), dice.min(*own))
            }
            (_, Stock::Dice(later)) if *later == W::count(0) => (dice, dice),
            _ => (0, dice),
        };
        let mut term = own.ways(first).times(&later.ways(dice - first));
        for showing in first..=last {
            ways[showing.min(most)].add(&term);
            let (mut gained, mut lost) = (W::count(dice - showing), W::count(showing + 1));
            match (own, later) {
                _ if showing == last => break,
                (Stock::Dice(own), Stock::Dice(later)) => {
                    (gained, lost) = (gained.times(own), lost.times(later))
                }
                (Stock::Cards(own), Stock::Cards(later)) => {
                    gained = gained.times(&W::count(own - showing));
                    lost = lost.times(&W::count(later + showing + 1 - dice));
                }
                _ => {}
            }
            term = term.times(&gained).over(&lost);
        }
        Split { ways, all: both.ways(dice) }
    }

    /// The counts that can happen, with their ways.
    pub fn outcomes(&self) -> impl Iterator<Item = (usize, &W)> {
        let none = W::count(0);
        self.ways.iter().enumerate().filter(move |(_, ways)| **ways != none)
    }
}
