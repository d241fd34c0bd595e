//! Convolution modulo any prime: by its own transform if it has one, and otherwise by those of up
//! to three fixed primes and the Chinese remainder theorem.
//!
//! A transform of size n exists if the prime has the roots of unity for it. If not, the sums are found
//! as whole numbers, from their residues modulo primes that have. A `Plan` cuts a long operand into
//! parts, so that the transform can be about as short as the other operand.
//!
//! Invariant: the fixed primes that are used have a product above every sum, so none is ambiguous.

use super::butterflies::BATCH;
use super::direct::Direct;
use super::transform::PrimeField;
use crate::vector::scaled::add_scaled_words;
use crate::vector::tile::Modular;
use std::cell::RefCell;

/// Each has transforms up to 2²⁶, and their product is past 2⁸⁹.
const PRIMES: [u32; 3] = [998_244_353, 897_581_057, 880_803_841];
/// Longer operands go in pieces, so that a transform exists and a sum stays below 2⁸⁷.
const MAX_PIECE: usize = if cfg!(test) { 1 << 14 } else { 1 << 25 };
/// Fresh pages cost as much as a transform, so a thread keeps this many words between calls.
const KEPT_WORDS: usize = 1 << 23;
const CACHE_LINE_WORDS: usize = 16;

#[derive(Default)]
struct Workspace {
    /// Those of `PRIMES`, and that of the last other prime.
    fields: Vec<PrimeField>,
    words: Vec<u32>,
}

thread_local! {
    static WORKSPACE: RefCell<Workspace> = RefCell::default();
}

/// The long operand goes in parts of `part`, each by the first `needed` of a transform of `size`.
#[derive(Clone, Copy)]
struct Plan {
    size: usize,
    needed: usize,
    part: usize,
    /// The first term that is wanted, which is 0 unless there is one part.
    first: usize,
    /// Whether the short operand's transform is in place already.
    is_held: bool,
    /// In products of the direct method.
    cost: u64,
}

impl Plan {
    fn new(short: usize, long: usize, part: usize) -> Plan {
        let size = (short + part - 1).next_power_of_two().max(BATCH);
        let grain = (size / 32).max(BATCH);
        let needed = (short + part - 1 + grain - 1) / grain * grain;
        Plan::sized(size, needed, long, part)
    }

    fn sized(size: usize, needed: usize, long: usize, part: usize) -> Plan {
        let transforms = 2 * ((long + part - 1) / part) as u64 + 1;
        let each = (needed + size / 8) as u64 * u64::from(size.trailing_zeros()) + 500;
        Plan { size, needed, part, first: 0, is_held: false, cost: transforms * each }
    }

    fn best(short: usize, long: usize) -> Plan {
        let mut best = Plan::new(short, long, long);
        let mut size = (2 * short).next_power_of_two();
        while size < short + long {
            let plan = Plan::new(short, long, size + 1 - short);
            best = if plan.cost < best.cost { plan } else { best };
            size *= 2;
        }
        best
    }

    /// Adds `factor` times the convolution to `sums`, in the field.
    fn add(
        self,
        field: &PrimeField,
        sums: &mut [u32],
        pair: [&[u32]; 2],
        factor: u32,
        work: &mut [u32],
    ) {
        let ([short, long], (fixed, moving)) = (pair, work.split_at_mut(self.size));
        let factor = field.times(factor, field.correction(self.size));
        if !self.is_held {
            field.forward(fixed, short, self.needed);
        }
        for (index, part) in long.chunks(self.part).enumerate() {
            field.forward(moving, part, self.needed);
            field.multiply(&mut moving[..self.needed], fixed);
            let sums = &mut sums[index * self.part..];
            let terms = self.needed.min(short.len() + part.len() - 1).saturating_sub(self.first);
            let count = terms.min(sums.len());
            field.add_backward(&mut sums[..count], self.first, factor, moving, self.needed);
        }
    }
}

/// Adds the convolution of `short` and `long` to `sums`, modulo `prime`.
pub(super) fn add_convolution(sums: &mut [u32], short: &[u32], long: &[u32], prime: u32) {
    if short.len() > long.len() {
        return add_convolution(sums, long, short, prime);
    }
    if long.len() > MAX_PIECE {
        for (index, piece) in long.chunks(MAX_PIECE).enumerate() {
            add_convolution(&mut sums[index * MAX_PIECE..], short, piece, prime);
        }
        return;
    }
    let plan = Plan::best(short.len(), long.len());
    let count = primes_needed(short.len(), plan, prime).unwrap_or(1);
    if short.len() as u64 * long.len() as u64 <= plan.cost * count as u64 {
        return Direct { arithmetic: Modular::new(prime), sums, short, long }.add();
    }
    add_by_plan(&mut sums[..short.len() + long.len() - 1], [short, long], plan, prime);
}

/// Whether [`add_wrapped`] at this `size` beats the whole convolution.
pub(super) fn is_worth_wrapping(short: usize, long: usize, size: usize) -> bool {
    short > 0 && (BATCH..=MAX_PIECE).contains(&size) && {
        let whole = Plan::best(short, long).cost.min(short as u64 * long as u64);
        Plan::sized(size, size, long, long).cost < whole
    }
}

/// A product modulo x^`size` − 1: a power of two, and no less than either operand's length.
pub(super) struct Wrap {
    pub(super) size: usize,
    pub(super) first: usize,
    pub(super) is_held: bool,
}

/// Adds that product's terms from the `first` on, and says whether the transform of the first
/// operand stays in the work space.
pub(super) fn add_wrapped(sums: &mut [u32], pair: [&[u32]; 2], wrap: Wrap, prime: u32) -> bool {
    let (Wrap { size, first, is_held }, part) = (wrap, pair[1].len().max(1));
    add_by_plan(sums, pair, Plan { first, is_held, ..Plan::sized(size, size, part, part) }, prime);
    PrimeField::exists(prime, size) && CACHE_LINE_WORDS + 2 * size <= KEPT_WORDS
}

/// How many of `PRIMES` must stand in for `prime`, unless it has the transform itself.
fn primes_needed(short: usize, plan: Plan, prime: u32) -> Option<usize> {
    let largest = short as u128 * u128::from(prime - 1).pow(2);
    let (first, second) = (u128::from(PRIMES[0]), u128::from(PRIMES[1]));
    let count = 1 + usize::from(largest >= first) + usize::from(largest >= first * second);
    (!PrimeField::exists(prime, plan.size)).then_some(count)
}

fn add_by_plan(sums: &mut [u32], [short, long]: [&[u32]; 2], plan: Plan, prime: u32) {
    let (count, length) = (primes_needed(short.len(), plan, prime).unwrap_or(0), sums.len());
    WORKSPACE.with(|workspace| {
        let Workspace { fields, words } = &mut *workspace.borrow_mut();
        if fields.is_empty() {
            fields.extend(PRIMES.iter().map(|&prime| PrimeField::new(prime)));
        }
        let digit_words = count * length;
        let total = CACHE_LINE_WORDS + 2 * plan.size + digit_words;
        if words.len() < total {
            words.resize(total, 0);
        }
        let skip = (words.as_ptr() as usize / 4).wrapping_neg() % CACHE_LINE_WORDS;
        let (work, digits) = words[skip..].split_at_mut(2 * plan.size);
        if count == 0 {
            let field = field_of(fields, prime);
            field.prepare(plan.size);
            plan.add(field, sums, [short, long], 1, work);
        } else {
            let digits = &mut digits[..digit_words];
            mixed_radix_digits(&mut fields[..count], digits, [short, long], plan, work);
            let mut weight = 1;
            for (digit, &radix) in digits.chunks(length).zip(&PRIMES) {
                add_scaled_words(sums, digit, weight as u32, prime);
                weight = weight * u64::from(radix) % u64::from(prime);
            }
        }
        if total > KEPT_WORDS {
            (*fields, *words) = Default::default();
        }
    });
}

fn field_of(fields: &mut Vec<PrimeField>, prime: u32) -> &mut PrimeField {
    let index = fields.iter().position(|field| field.prime == prime).unwrap_or_else(|| {
        fields.truncate(PRIMES.len());
        fields.push(PrimeField::new(prime));
        PRIMES.len()
    });
    &mut fields[index]
}

/// Garner's digits of the whole convolution d₀ + p₀(d₁ + p₁d₂), one list after another.
fn mixed_radix_digits(
    fields: &mut [PrimeField],
    digits: &mut [u32],
    pair: [&[u32]; 2],
    plan: Plan,
    work: &mut [u32],
) {
    let length = digits.len() / fields.len();
    for (index, field) in fields.iter_mut().enumerate() {
        let (lower, rest) = digits.split_at_mut(index * length);
        let digit = &mut rest[..length];
        let weight = PRIMES[..index].iter().fold(1, |weight, &radix| field.times(weight, radix));
        let mut factor = field.power(weight, field.prime - 2);
        field.prepare(plan.size);
        digit.fill(0);
        plan.add(field, digit, pair, factor, work);
        for (lower, &radix) in lower.chunks(length).zip(&PRIMES) {
            add_scaled_words(digit, lower, field.prime - factor, field.prime);
            factor = field.times(factor, radix);
        }
    }
}
