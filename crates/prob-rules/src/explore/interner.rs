//! Numbers strings of bytes in the order in which they are met, and keeps each once.

use foldhash::fast::FixedState;
use prob_core::budget::{Cost, Meter};
use prob_core::{Error, Result};
use std::hash::{BuildHasher, Hasher};

/// An entry's end and its slots in the table, while that is being doubled; and finding its slot,
/// which seldom is in a cache.
pub const ENTRY_COST: Cost = Cost { nanoseconds: 150.0, bytes: 52.0 };
/// So many entries are paid for at once.
const ENTRIES_AT_A_TIME: usize = 64;

/// Of the strings that may be forgotten, one in so many is not.
const REMEMBERED: u32 = 1024;

/// Its table is its own, because a library's cannot be asked to [fetch](Interner::fetch) ahead.
pub struct Interner {
    bytes: Vec<u8>,
    /// Where each string starts, and where the last one ends.
    bounds: Vec<u32>,
    slots: Vec<Slot>,
    filled: usize,
    /// The strings with lower numbers may be forgotten, and then get a new number if they come again.
    pub first_needed: usize,
    paid_bytes: usize,
    meter: Option<Meter>,
}

/// A short string itself with its length, which then needs no comparing; or else its hash.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(C, packed(4))]
pub struct Signature(u64);

#[derive(Clone, Copy, Default)]
struct Slot {
    signature: Signature,
    /// Plus 1, or 0 if the slot is free.
    number: u32,
}

impl Signature {
    const SHORT: usize = 7;
    const HASHED: u64 = 0xFF << 56;

    /// Of the first `length` of these bytes.
    #[inline(always)]
    pub fn of(bytes: &[u8], length: usize) -> Signature {
        if length > Signature::SHORT {
            let mut hasher = FixedState::default().build_hasher();
            hasher.write(&bytes[..length]);
            return Signature(hasher.finish() | Signature::HASHED);
        }
        let word = match bytes.get(..8).and_then(|word| word.try_into().ok()) {
            Some(word) => u64::from_le_bytes(word),
            None => bytes.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte)),
        };
        Signature(word & ((1 << (8 * length)) - 1) | (length as u64) << 56)
    }

    /// Where in a table of so many slots it belongs.
    #[inline(always)]
    fn home(self, slots: usize) -> usize {
        const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
        let mixed = self.0.wrapping_mul(GOLDEN_RATIO);
        ((mixed ^ mixed >> 32).wrapping_mul(GOLDEN_RATIO) >> (u64::BITS - slots.trailing_zeros()))
            as usize
    }
}

impl Interner {
    pub fn new() -> Interner {
        Interner {
            bytes: Vec::new(),
            bounds: vec![0],
            slots: vec![Slot::default(); 16],
            filled: 0,
            first_needed: 0,
            paid_bytes: 0,
            meter: None,
        }
    }

    /// An open meter would tie later budgets to this one.
    pub fn leave_the_budget(&mut self) {
        self.meter = None;
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    #[inline]
    pub fn get(&self, number: usize) -> &[u8] {
        &self.bytes[self.bounds[number] as usize..self.bounds[number + 1] as usize]
    }

    /// Asked for together, the slots of these strings come from memory together.
    #[inline]
    pub fn fetch(&self, signatures: &[Signature]) {
        let slots =
            signatures.iter().map(|signature| self.slots[signature.home(self.slots.len())].number);
        std::hint::black_box(slots.fold(0, |all, number| all ^ number));
    }

    pub fn number(&mut self, key: &[u8]) -> Result<usize> {
        self.number_signed(key, Signature::of(key, key.len()))
    }

    #[inline(always)]
    pub fn number_signed(&mut self, key: &[u8], signature: Signature) -> Result<usize> {
        let slot = self
            .probe(signature, |number| key.len() <= Signature::SHORT || self.get(number) == key);
        match self.slots[slot].number {
            0 => self.insert(key, signature, slot),
            number => Ok(number as usize - 1),
        }
    }

    #[inline(never)]
    fn insert(&mut self, key: &[u8], signature: Signature, slot: usize) -> Result<usize> {
        let too_long = |_| Error::limit("the states are past the limit of 4 GB");
        self.bounds.push(u32::try_from(self.bytes.len() + key.len()).map_err(too_long)?);
        self.bytes.extend_from_slice(key);
        self.slots[slot] = Slot { signature, number: self.len() as u32 };
        if self.len().is_multiple_of(ENTRIES_AT_A_TIME) || key.len() > ENTRIES_AT_A_TIME {
            self.pay()?;
        }
        self.filled += 1;
        if 4 * self.filled > 3 * self.slots.len() {
            self.make_room();
        }
        Ok(self.len() - 1)
    }

    /// The slot of the string that `is_it`, or else the free one where it belongs.
    #[inline(always)]
    fn probe(&self, signature: Signature, is_it: impl Fn(usize) -> bool) -> usize {
        let mut slot = signature.home(self.slots.len());
        loop {
            slot &= self.slots.len() - 1;
            let Slot { signature: own, number } = self.slots[slot];
            if number == 0 || own == signature && is_it(number as usize - 1) {
                return slot;
            }
            slot += 1;
        }
    }

    #[cold]
    fn pay(&mut self) -> Result<()> {
        let entries = if self.len().is_multiple_of(ENTRIES_AT_A_TIME) {
            ENTRIES_AT_A_TIME as f64
        } else {
            0.0
        };
        let new_bytes =
            (self.bytes.len() - std::mem::replace(&mut self.paid_bytes, self.bytes.len())) as f64;
        let cost = Cost {
            nanoseconds: entries * ENTRY_COST.nanoseconds + new_bytes,
            bytes: entries * ENTRY_COST.bytes + new_bytes,
        };
        self.meter.get_or_insert_with(Meter::start).charge(cost)
    }

    /// Forgets what it may, and doubles the table unless that leaves it nearly empty.
    #[cold]
    fn make_room(&mut self) {
        let first = self.first_needed as u32;
        let stays = |entry: &Slot| entry.number > first || entry.number % REMEMBERED == 1;
        if first > 0 {
            self.filled = self.slots.iter().filter(|entry| stays(entry)).count();
        }
        let length = self.slots.len() << usize::from(4 * self.filled > self.slots.len());
        let old = std::mem::replace(&mut self.slots, vec![Slot::default(); length]);
        for entry in old.into_iter().filter(stays) {
            let slot = self.probe(entry.signature, |_| false);
            self.slots[slot] = entry;
        }
    }
}
