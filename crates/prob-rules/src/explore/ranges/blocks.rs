//! The states that stand for a range of runs, which differ only in one number.
//!
//! A *row* is a place with a value for each live slot, some of which grow in step with a *position*.
//! A *block* is 2^level positions of a row that start at a multiple of that number, all equally likely.
//! It has a move of chance 1/2 to each half. Any range is at most two blocks of each level, which it
//! shares with other ranges, and no chance is ever subtracted.

use super::pieces::Piece;
use crate::explore::interner::Interner;
use crate::explore::packing::{put_number, take_number};
use crate::explore::States;
use crate::machine::Machine;
use crate::typed::Slot;
use crate::value::Value;
use foldhash::HashMap;
use prob_core::Result;
use std::ops::Range;

/// Positions that differ in a higher bit than this are too far apart to tell of each other's use.
const NEAR_BITS: u32 = 22;
/// With the room that its map keeps free.
const USE_BYTES: usize = 100;

#[derive(Clone, Copy)]
pub struct Block {
    pub row: usize,
    pub level: u32,
    pub first: i64,
}

impl Block {
    /// The longest one that starts these positions.
    pub fn starting(row: usize, positions: &Range<i64>) -> Block {
        let level = (positions.end - positions.start).ilog2().min(positions.start.trailing_zeros());
        Block { row, level, first: positions.start }
    }

    pub fn halves(self) -> [Block; 2] {
        let level = self.level - 1;
        [0, 1].map(|half| Block { level, first: self.first + (half << level), ..self })
    }

    pub fn pack(self, bytes: &mut Vec<u8>) {
        for number in [self.row as u64, self.level.into(), self.first as u64 >> self.level] {
            put_number(number, bytes);
        }
    }

    pub fn unpack(mut bytes: &[u8]) -> Block {
        let [row, level, index] = [(); 3].map(|()| take_number(&mut bytes));
        Block { row: row as usize, level: level as u32, first: (index << level) as i64 }
    }
}

/// The positions of a row that picks have led to, and how many they led to in all.
struct Use {
    hull: Range<i64>,
    moves: i64,
}

pub struct Rows {
    /// A place, and for each live slot its slope and its value at position 0.
    keys: Interner,
    key: Vec<u8>,
    uses: HashMap<(usize, i64), Use>,
}

fn slots_at(place: usize, states: &States) -> Vec<usize> {
    let is_counted = |slot: usize| {
        states.program.counters.iter().any(|own| own.is_simple && own.slot as usize == slot)
    };
    states.program.code.live[place].ones().filter(|&slot| !is_counted(slot)).collect()
}

impl Rows {
    pub fn new() -> Rows {
        Rows { keys: Interner::new(), key: Vec::new(), uses: HashMap::default() }
    }

    /// The row and the positions of a piece where the machine is, unless their numbers are too long.
    pub fn locate(
        &mut self,
        piece: &Piece,
        machine: &mut Machine,
        states: &mut States,
    ) -> Result<Option<(usize, Range<i64>)>> {
        let slots = slots_at(machine.at, states);
        let line = |slot: usize| {
            let slope = Some(piece.slope(slot as Slot)).filter(|&slope| slope != 0)?;
            Some((i128::from(machine.slots[slot].as_whole()?), i128::from(slope)))
        };
        let Some((value, stride)) = slots.iter().find_map(|&slot| line(slot)) else {
            return Ok(None);
        };
        let (position, direction) = (value.div_euclid(stride.abs()), stride.signum());
        self.key.clear();
        put_number(machine.at as u64, &mut self.key);
        for &slot in &slots {
            let parts = match line(slot) {
                None => Some([Value::Whole(0), machine.slots[slot].clone()]),
                Some((value, slope)) => {
                    wholes([slope * direction, value - slope * direction * position])
                        .map(|parts| parts.map(Value::Whole))
                }
            };
            let Some(parts) = parts else { return Ok(None) };
            parts.iter().try_for_each(|part| states.packer.pack(part, &mut self.key))?;
        }
        let last = position + direction * i128::from(piece.length - 1);
        machine.fuel.spend(4 * self.key.len())?;
        let row = self.keys.number(&self.key)?;
        Ok(wholes([position.min(last), position.max(last) + 1])
            .map(|[start, end]| (row, start..end)))
    }

    /// Notes a use of these positions, and tells whether those around have had so many moves each.
    pub fn is_used_often(
        &mut self,
        (row, positions): &(usize, Range<i64>),
        times: i64,
        machine: &mut Machine,
    ) -> Result<bool> {
        let unused = Use { hull: positions.clone(), moves: 0 };
        let Use { hull, moves } =
            self.uses.entry((*row, positions.start >> NEAR_BITS)).or_insert(unused);
        if *moves == 0 {
            machine.fuel.keep(USE_BYTES)?;
        }
        *hull = hull.start.min(positions.start)..hull.end.max(positions.end);
        *moves = moves.saturating_add(positions.end - positions.start);
        Ok(*moves > hull.end.saturating_sub(hull.start).saturating_mul(times))
    }

    /// Puts the machine at the first position of a block.
    pub fn enter(&self, block: Block, machine: &mut Machine, states: &States) -> Result<()> {
        let (mut key, mut slope) = (self.keys.get(block.row), Value::Unset);
        machine.restart(take_number(&mut key) as usize);
        for slot in slots_at(machine.at, states) {
            let value = &mut machine.slots[slot];
            states.packer.unpack_into(&mut key, &mut slope)?;
            states.packer.unpack_into(&mut key, value)?;
            if let (Value::Whole(value), Value::Whole(slope)) = (value, &slope) {
                // The sum fits, though the product may not.
                *value = value.wrapping_add(slope.wrapping_mul(block.first));
            }
        }
        Ok(())
    }
}

fn wholes([first, second]: [i128; 2]) -> Option<[i64; 2]> {
    Some([first.try_into().ok()?, second.try_into().ok()?])
}
