//! Lists as decks: which of their items are the same card, and what a deal leaves.

use super::lists::Likeness;
use super::{Fuel, Value};
use foldhash::HashMap;
use prob_core::Result;

/// The first of each set of equal items, in order, with how many there are.
pub fn kinds(deck: &Value, fuel: &mut Fuel) -> Result<Vec<(Value, u64)>> {
    let (mut kinds, mut places, mut place) = (Vec::<(Value, u64)>::new(), HashMap::default(), 0);
    for item in deck.items(fuel)? {
        // Equal cards mostly lie together.
        if item.is_list() || kinds.get(place).is_none_or(|last| last.0 != item) {
            place = *places.entry(Likeness::of(&item, fuel)?).or_insert(kinds.len());
        }
        if place == kinds.len() {
            kinds.push((item, 0));
        }
        kinds[place].1 += 1;
    }
    Ok(kinds)
}

/// The deck without the first item that equals each of the `dealt`.
pub fn undealt(deck: &Value, dealt: &[Value], fuel: &mut Fuel) -> Result<Value> {
    let mut owed = HashMap::<Likeness, usize>::default();
    for card in dealt {
        *owed.entry(Likeness::of(card, fuel)?).or_default() += 1;
    }
    let (items, mut missing) = (deck.items(fuel)?, dealt.len());
    let mut left = Vec::with_capacity(items.len().saturating_sub(missing));
    for item in items {
        let count = if missing > 0 { owed.get_mut(&Likeness::of(&item, fuel)?) } else { None };
        match count {
            Some(count @ 1..) => (*count, missing) = (*count - 1, missing - 1),
            _ => left.push(item),
        }
    }
    Value::list(left)
}
