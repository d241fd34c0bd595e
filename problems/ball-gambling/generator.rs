use super::solution::{Bag, COLOURS};
use crate::generate::{each_smaller, Generator};

fn bag(counts: impl AsRef<[u64]>) -> Bag {
    Bag { counts: std::array::from_fn(|colour| counts.as_ref()[colour]) }
}

pub const GENERATOR: Generator<Bag> = Generator {
    random: |random, size| bag(COLOURS.map(|colour| random.sized(&colour, size, 6))),
    simpler: |Bag { counts }| each_smaller(counts).into_iter().map(bag).collect(),
    size_name: "a",
    sizes: &[4, 16, 64, 1000, 1_000_000_000, 1_000_000_000_000_000_000],
    of_size: |_, balls| bag([balls, balls - 1, balls / 2]),
};
