//! The hidden lists on which recursive calls save their callers' values.

use super::{Fuel, Value};
use prob_core::{Error, Result};

/// Of calls that wait for each other.
const MOST_CALLS: usize = 1_000_000;
/// Stands for a variable that has no value yet. No program can make it: an empty range starts at 0.
pub const UNSET: Value = Value::Range { first: 1, length: 0 };

pub fn save(stack: &mut Value, value: Value, fuel: &mut Fuel) -> Result<()> {
    let stack = stack.own_list(fuel)?;
    if stack.items().len() > MOST_CALLS {
        return Err(Error::invalid(format!(
            "calls are nested past the limit of {MOST_CALLS}: does this recursion reach a case that ends?"
        )));
    }
    stack.push_shared(if value == Value::Unset { UNSET } else { value })
}

pub fn top(stack: &Value) -> Result<Value> {
    let last = stack.length()?.checked_sub(1).map(|last| stack.item(last));
    Ok(last.filter(|value| *value != UNSET).unwrap_or_default())
}

pub fn pop(stack: &mut Value, fuel: &mut Fuel) -> Result<()> {
    stack.own_list(fuel)?.pop();
    Ok(())
}
