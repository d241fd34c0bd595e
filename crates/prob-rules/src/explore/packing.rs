//! Values as bytes, of which a state's key is made. Equal values have equal bytes.
//!
//! A small whole number is one byte. Anything else is a tag and then its parts. A long list stands
//! apart, once, and is named by its number.

use super::interner::Interner;
use crate::value::{Exact, List, Value};
use prob_core::budget::{Cost, Meter};
use prob_core::exact::{BigInt, BigRational};
use prob_core::Result;
use std::sync::atomic::{AtomicU32, Ordering};

/// The bytes below the first tag stand for the whole numbers from this on.
const LEAST_SMALL: i64 = -16;
const LAST_SMALL: u8 = 246;
const UNSET: u8 = 247;
const FALSE: u8 = 248;
const TRUE: u8 = 249;
const WHOLE: u8 = 250;
const RATIONAL: u8 = 251;
const LABEL: u8 = 252;
const RANGE: u8 = 253;
const LIST: u8 = 254;
const LONG_LIST: u8 = 255;
/// For each item of a long list.
const UNPACK_NANOSECONDS: f64 = 12.0;
/// For packing a word of a long number, and unpacking it again.
const WORD_NANOSECONDS: f64 = 30.0;

/// Seven bits a byte, the lowest first.
#[inline]
pub fn put_number(mut number: u64, bytes: &mut Vec<u8>) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

#[inline]
fn take_byte(bytes: &mut &[u8]) -> u8 {
    let first = bytes[0];
    *bytes = &bytes[1..];
    first
}

#[inline]
pub fn take_number(bytes: &mut &[u8]) -> u64 {
    let (mut number, mut shift) = (0, 0);
    loop {
        let byte = take_byte(bytes);
        number |= u64::from(byte & 0x7F) << shift;
        if byte < 0x80 {
            return number;
        }
        shift += 7;
    }
}

/// With the sign in the lowest bit, so that small negative numbers stay short.
#[inline]
pub fn put_signed(number: i64, bytes: &mut Vec<u8>) {
    put_number((number << 1 ^ number >> 63) as u64, bytes);
}

#[inline]
pub fn take_signed(bytes: &mut &[u8]) -> i64 {
    let folded = take_number(bytes);
    (folded >> 1) as i64 ^ -((folded & 1) as i64)
}

/// Its denominator and its numerator; or for a long number, 0 and then each of those as its bytes.
pub fn put_exact(number: &Exact, bytes: &mut Vec<u8>) -> Result<()> {
    if let Some((top, bottom)) = number.parts() {
        [bottom, top].into_iter().for_each(|part| put_signed(part, bytes));
        return Ok(());
    }
    // A list may hold one long number many times, and each is written out.
    let nanoseconds = WORD_NANOSECONDS * number.words() as f64;
    Meter::start().charge(Cost { nanoseconds, bytes: 2.0 * bytes.len() as f64 })?;
    let (top, bottom) = number.to_long().into();
    bytes.push(0);
    for part in [top, bottom].map(|part| part.to_signed_bytes_le()) {
        put_number(part.len() as u64, bytes);
        bytes.extend(part);
    }
    Ok(())
}

fn take_exact(bytes: &mut &[u8]) -> Result<Exact> {
    if let bottom @ 1.. = take_signed(bytes) {
        return Ok(Exact::reduced(take_signed(bytes), bottom));
    }
    let [top, bottom] = [(); 2].map(|()| {
        let length = take_number(bytes) as usize;
        BigInt::from_signed_bytes_le(bytes.split_off(..length).unwrap_or_default())
    });
    Exact::from_long(BigRational::new_raw(top, bottom))
}

#[inline]
fn put_tagged<const N: usize>(tag: u8, numbers: [i64; N], bytes: &mut Vec<u8>) {
    bytes.push(tag);
    numbers.into_iter().for_each(|number| put_signed(number, bytes));
}

#[inline(always)]
fn one_byte(value: &Value) -> Option<u8> {
    match *value {
        Value::Whole(whole) => Some(whole.wrapping_sub(LEAST_SMALL) as u64)
            .filter(|&byte| byte < UNSET.into())
            .map(|byte| byte as u8),
        Value::Truth(truth) => Some(FALSE + u8::from(truth)),
        _ => None,
    }
}

/// What comes before the items of a list that is not long.
#[inline(always)]
pub fn list_head(length: usize) -> [u8; 2] {
    [LIST, length as u8]
}

/// A part of a key that is known but for a number that is added to it.
#[derive(Clone, Copy, PartialEq)]
pub struct Blank {
    offset: i64,
    /// A sum that is no byte up to this stands for a whole number that needs more.
    last_byte: u8,
}

impl Blank {
    pub fn byte(byte: u8) -> Blank {
        Blank { offset: byte.into(), last_byte: u8::MAX }
    }

    /// For a truth if this value is one, and otherwise for a whole number.
    pub fn like(value: &Value, offset: i64) -> Blank {
        match value {
            Value::Truth(_) => Blank { offset: offset + i64::from(FALSE), last_byte: u8::MAX },
            _ => Blank { offset: offset - LEAST_SMALL, last_byte: LAST_SMALL },
        }
    }
}

/// Adds the bytes of each blank with its number.
#[inline(always)]
pub fn fill_blanks(parts: impl Iterator<Item = (Blank, i64)>, bytes: &mut Vec<u8>) {
    // On the stack, which spares checking the room of `bytes` for each. The same as `put_tagged` gives.
    const ROOM: usize = 32;
    let (mut room, mut length) = ([0; ROOM], 0);
    for (Blank { offset, last_byte }, number) in parts {
        if length > ROOM - 4 {
            bytes.extend_from_slice(&room[..std::mem::take(&mut length)]);
        }
        let (sum, folded) = (number + offset, (number + offset + LEAST_SMALL) << 1);
        if sum as u64 <= last_byte.into() {
            (room[length], length) = (sum as u8, length + 1);
        } else if (1 << 7..1 << 14).contains(&folded) {
            room[length..length + 3].copy_from_slice(&[
                WHOLE,
                folded as u8 | 0x80,
                (folded >> 7) as u8,
            ]);
            length += 3;
        } else {
            bytes.extend_from_slice(&room[..std::mem::take(&mut length)]);
            put_tagged(WHOLE, [sum + LEAST_SMALL], bytes);
        }
    }
    let end = bytes.len() + length;
    bytes.extend_from_slice(&room);
    bytes.truncate(end);
}

/// Parts a key, whose values begin at `start`, into its whole numbers and truths, and a `shape` that has
/// only their kinds. It fails if there are too many, or if one is further from 0 than `most`.
#[inline(always)]
pub fn split(
    key: &[u8],
    start: usize,
    shape: &mut Vec<u8>,
    numbers: &mut [i64],
    most: u64,
) -> Option<()> {
    let ((place, mut bytes), mut numbers) = (key.split_at(start), numbers.iter_mut());
    shape.clear();
    place.iter().for_each(|&byte| shape.push(byte));
    while let [first, ref rest @ ..] = *bytes {
        let (kind, number) = match first {
            0..=LAST_SMALL => {
                bytes = rest;
                (WHOLE, i64::from(first) + LEAST_SMALL)
            }
            FALSE | TRUE => {
                bytes = rest;
                (TRUE, (first - FALSE).into())
            }
            WHOLE => {
                bytes = rest;
                (WHOLE, Some(take_signed(&mut bytes)).filter(|own| own.unsigned_abs() <= most)?)
            }
            LIST => {
                shape.extend([take_byte(&mut bytes), take_byte(&mut bytes)]);
                continue;
            }
            _ => {
                shape.extend_from_slice(Packer::take_value(&mut bytes));
                continue;
            }
        };
        shape.push(kind);
        *numbers.next()? = number;
    }
    Some(())
}

pub struct Packer {
    /// Tells its own marks on lists from those of another.
    identity: u32,
    long_lists: Interner,
    /// The first of the long lists: those that were there before any chance. They need no unpacking.
    held: Vec<Value>,
}

impl Packer {
    /// A list with more items than this, its inner lists' included, is long.
    pub const SHORT: usize = 48;

    pub fn new(first_values: &[Value]) -> Result<Packer> {
        static PACKERS: AtomicU32 = AtomicU32::new(0);
        let identity = PACKERS.fetch_add(1, Ordering::Relaxed);
        let mut packer = Packer { identity, long_lists: Interner::new(), held: Vec::new() };
        first_values.iter().try_for_each(|value| packer.hold(value))?;
        Ok(packer)
    }

    pub fn leave_the_budget(&mut self) {
        self.long_lists.leave_the_budget();
    }

    fn hold(&mut self, value: &Value) -> Result<()> {
        match value {
            Value::List(list) if value.size() > Packer::SHORT && self.marked(list).is_none() => {
                list.items().iter().try_for_each(|item| self.hold(item))?;
                if self.number_of(list)? == self.held.len() {
                    self.held.push(value.clone());
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn marked(&self, list: &List) -> Option<usize> {
        list.packed.get().filter(|mark| mark.0 == self.identity).map(|mark| mark.1 as usize)
    }

    fn number_of(&mut self, list: &List) -> Result<usize> {
        if let Some(number) = self.marked(list) {
            return Ok(number);
        }
        let mut bytes = Vec::new();
        self.pack_items(list, &mut bytes)?;
        let number = self.long_lists.number(&bytes)?;
        list.packed.set(Some((self.identity, number as u32)));
        Ok(number)
    }

    #[inline]
    fn pack_items(&mut self, list: &List, bytes: &mut Vec<u8>) -> Result<()> {
        put_number(list.items().len() as u64, bytes);
        for item in list.items() {
            self.pack(item, bytes)?;
        }
        Ok(())
    }

    #[inline(always)]
    pub fn pack(&mut self, value: &Value, bytes: &mut Vec<u8>) -> Result<()> {
        match *value {
            Value::List(ref list)
                if list.items().len() == value.size() && value.size() <= Packer::SHORT =>
            {
                let (start, mut are_small) = (bytes.len(), true);
                bytes.extend(list_head(list.items().len()));
                bytes.extend(list.items().iter().map(|item| {
                    one_byte(item).unwrap_or_else(|| {
                        are_small = false;
                        UNSET
                    })
                }));
                if !are_small {
                    bytes.truncate(start);
                    self.pack_other(value, bytes)?;
                }
            }
            _ => match one_byte(value) {
                Some(byte) => bytes.push(byte),
                None => self.pack_other(value, bytes)?,
            },
        }
        Ok(())
    }

    #[inline(never)]
    fn pack_other(&mut self, value: &Value, bytes: &mut Vec<u8>) -> Result<()> {
        match value {
            Value::Whole(whole) => put_tagged(WHOLE, [*whole], bytes),
            Value::List(list) if value.size() <= Packer::SHORT => {
                bytes.push(LIST);
                self.pack_items(list, bytes)?;
            }
            Value::List(list) => put_tagged(LONG_LIST, [self.number_of(list)? as i64], bytes),
            Value::Rational(number) => {
                bytes.push(RATIONAL);
                put_exact(number, bytes)?;
            }
            Value::Label(label) => put_tagged(LABEL, [(*label).into()], bytes),
            Value::Range { first, length } => put_tagged(RANGE, [*first, *length], bytes),
            _ => bytes.push(UNSET),
        }
        Ok(())
    }

    /// Writes over the last state's value where it can, which spares allocating a list.
    #[inline(always)]
    pub fn unpack_into(&self, bytes: &mut &[u8], value: &mut Value) -> Result<()> {
        let whole = |byte: u8| i64::from(byte) + LEAST_SMALL;
        match **bytes {
            [small @ 0..=LAST_SMALL, ref rest @ ..] => {
                value.set_whole(whole(small));
                *bytes = rest;
                return Ok(());
            }
            [WHOLE, ref rest @ ..] => {
                *bytes = rest;
                value.set_whole(take_signed(bytes));
                return Ok(());
            }
            [LIST, length, ref rest @ ..] => {
                let (items, after) = rest.split_at(usize::from(length));
                if let Some(own) = value
                    .flat_items_mut(items.len())
                    .filter(|_| items.iter().all(|&item| item < UNSET))
                {
                    own.iter_mut().zip(items).for_each(|(own, &item)| own.set_whole(whole(item)));
                    *bytes = after;
                    return Ok(());
                }
            }
            _ => {}
        }
        *value = self.unpack(bytes)?;
        Ok(())
    }

    fn unpack(&self, bytes: &mut &[u8]) -> Result<Value> {
        Ok(match take_byte(bytes) {
            UNSET => Value::Unset,
            truth @ (FALSE | TRUE) => Value::Truth(truth == TRUE),
            WHOLE => Value::Whole(take_signed(bytes)),
            RATIONAL => Value::Rational(take_exact(bytes)?),
            LABEL => Value::Label(take_signed(bytes) as u32),
            RANGE => Value::Range { first: take_signed(bytes), length: take_signed(bytes) },
            LIST => self.unpack_items(bytes)?,
            LONG_LIST => self.long_list(take_signed(bytes) as usize)?,
            small => Value::Whole(i64::from(small) + LEAST_SMALL),
        })
    }

    fn unpack_items(&self, bytes: &mut &[u8]) -> Result<Value> {
        let length = take_number(bytes) as usize;
        let mut items = Vec::with_capacity(length);
        for _ in 0..length {
            items.push(self.unpack(bytes)?);
        }
        Value::list(items)
    }

    fn long_list(&self, number: usize) -> Result<Value> {
        if let Some(held) = self.held.get(number) {
            return Ok(held.clone());
        }
        let value = self.unpack_items(&mut self.long_lists.get(number))?;
        Meter::start().charge(Cost::work(UNPACK_NANOSECONDS * value.size() as f64))?;
        if let Value::List(list) = &value {
            list.packed.set(Some((self.identity, number as u32)));
        }
        Ok(value)
    }

    /// Takes the bytes of one value, which are the same for equal values.
    pub fn take_value<'a>(bytes: &mut &'a [u8]) -> &'a [u8] {
        let all = *bytes;
        match take_byte(bytes) {
            WHOLE | LABEL | LONG_LIST => _ = take_number(bytes),
            RATIONAL => _ = take_exact(bytes),
            RANGE => _ = [take_number(bytes), take_number(bytes)],
            LIST => (0..take_number(bytes)).for_each(|_| _ = Packer::take_value(bytes)),
            _ => {}
        }
        &all[..all.len() - bytes.len()]
    }
}
