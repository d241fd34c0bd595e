//! What stands in place of an instruction on a list that is kept as a [bag](crate::value::bags).
//!
//! Where a step takes tickets, its last inputs are all the tickets and hands that are still live.

use super::Draw;
use crate::value::{Builtin, Comparator, Operator};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BagStep {
    /// The bag of a list, of which no pick reaches so many items at each end.
    Fill([u32; 2]),
    /// Of a bag and a ticket: that item.
    Read,
    /// As an `Update` with so many indices, the first a ticket. It changes the live tickets too.
    Write(Option<Operator>, u32),
    /// Adds an item, or all those of a list.
    Push,
    Extend,
    Call(Builtin),
    Test(BagTest),
    /// For a set: the bag of so many zeros, and adding 1 to a ticket's item as `Write` would.
    Blank(u32),
    Mark,
    /// Of the indices from `first` on and their bag: a bag of tickets, for a loop to go through.
    Classes {
        first: i32,
    },
    /// How many entries a bag has, and the value of one.
    Entries,
    Entry,
    /// Add, or push, as often as an entry counts. Its bag and its number are the last two inputs.
    AddEach(Operator),
    PushEach,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BagTest {
    /// The bag is the input with this number. The other is an item, or a list of equal items.
    Compare(Comparator, u8),
    /// Of a ticket and a set: whether its item is above 0.
    IsMarked,
}

/// A chance that gives a ticket, or an item.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BagPick {
    /// Its inputs are so many for an even draw of the indices from `first` on, and then their bag.
    Index {
        draw: Draw,
        arity: u8,
        first: i32,
    },
    /// The same for indices that have their own items as weights.
    Weighted {
        first: i32,
    },
    /// A hand of different tickets. Its inputs are a deck of the indices from `first` on, how many it
    /// deals, and then their bag.
    Hand {
        first: i32,
    },
    /// From a bag of tickets, which may have told those that were live apart, and then their bag.
    Listed {
        is_split: bool,
    },
    Item,
}
