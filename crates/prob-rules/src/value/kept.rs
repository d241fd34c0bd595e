//! Shortens a list to the items that are still to be read.

use super::lists::extreme;
use super::{Fuel, Value};
use prob_core::Result;
use std::cmp::Ordering;

/// So many items at each end of a list, and perhaps the least and the greatest of those between.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Kept {
    pub first: u8,
    pub last: u8,
    pub least: bool,
    pub greatest: bool,
}

impl Kept {
    pub fn of(self, list: &Value, fuel: &mut Fuel) -> Result<Value> {
        let (start, end) = (self.first.into(), list.length()?.saturating_sub(self.last.into()));
        if start >= end || matches!(list, Value::Range { .. }) {
            return Ok(list.clone());
        }
        let items =
            |positions: std::ops::Range<usize>| positions.map(|position| list.item(position));
        let mut kept = Vec::from_iter(items(0..start));
        for (is_read, better) in [(self.least, Ordering::Less), (self.greatest, Ordering::Greater)]
        {
            if is_read {
                fuel.spend(end - start)?;
                kept.push(extreme(items(start..end), better, fuel)?);
            }
        }
        kept.extend(items(end..list.length()?));
        fuel.spend(kept.len()).and_then(|()| Value::list(kept))
    }
}
