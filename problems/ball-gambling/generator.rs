use super::solution::{Bag, COLOURS};
use crate::generate::{each_smaller, Generator};

pub const GENERATOR: Generator<Bag> = Generator {
    random: |random, size| Bag(COLOURS.map(|colour| random.sized(&colour, size, 6))),
    simpler: |bag| each_smaller(&bag.0).iter().map(|c| Bag([c[0], c[1], c[2]])).collect(),
    size_name: "a",
    sizes: &[4, 16, 64, 1000, 1_000_000_000, 1_000_000_000_000_000_000],
    of_size: |_, balls| Bag([balls, balls - 1, balls / 2]),
};
