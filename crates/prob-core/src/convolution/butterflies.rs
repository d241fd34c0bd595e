//! The vector passes of the number-theoretic transform, modulo a prime below 2³⁰.
//!
//! Block i of a level holds a polynomial modulo xⁿ − roots\[i\]². A butterfly splits it into blocks
//! 2i and 2i + 1 of the next level, modulo x^(n/2) ∓ roots\[i\]. Splitting stops at one vector, so
//! no pass moves a number between lanes. Forward values stay below 4 × prime, and backward ones
//! below 2 × prime.

use crate::vector::{Factor, Kernel, Lanes, LANES, MOST_LANES};

/// A block of four times so many numbers fits the second cache.
const NEAR_WORDS: usize = 1 << 15;
const WORDS_AHEAD: usize = 256;

#[inline(always)]
fn butterfly<L: Lanes, const FORWARD: bool>(a: L, b: L, root: Factor, prime: u32) -> (L, L) {
    let twice = L::splat(2 * prime);
    if FORWARD {
        let (a, b) = (a.below(2 * prime), b.times(root, prime));
        (a.plus(b), a.plus(twice).minus(b))
    } else {
        (a.plus(b).below(2 * prime), a.plus(twice).minus(b).times(root, prime))
    }
}

type Pair<'a> = (&'a mut [u32], &'a mut [u32]);

/// A vector from each quarter of a block, in turn.
#[inline(always)]
fn quarters<L: Lanes>(
    block: &mut [u32],
    quarter: usize,
) -> impl Iterator<Item = (Pair<'_>, Pair<'_>)> {
    let (low, high) = block.split_at_mut(2 * quarter);
    let ((a, b), (c, d)) = (low.split_at_mut(quarter), high.split_at_mut(quarter));
    let low = a.chunks_exact_mut(L::COUNT).zip(b.chunks_exact_mut(L::COUNT));
    low.zip(c.chunks_exact_mut(L::COUNT).zip(d.chunks_exact_mut(L::COUNT)))
}

/// Loads a vector of a stream that may be too long for the caches, and asks for what comes later.
#[inline(always)]
fn streamed<L: Lanes>(words: &[u32]) -> L {
    L::prefetch(words.as_ptr().wrapping_add(WORDS_AHEAD));
    L::load(words)
}

/// One level of one block.
pub(super) struct OneLevel<'a, const FORWARD: bool> {
    pub(super) low: &'a mut [u32],
    pub(super) high: &'a mut [u32],
    pub(super) root: Factor,
    pub(super) prime: u32,
}

impl<const FORWARD: bool> Kernel for OneLevel<'_, FORWARD> {
    #[inline(always)]
    fn run_on<L: Lanes>(self) {
        for (a, b) in self.low.chunks_exact_mut(L::COUNT).zip(self.high.chunks_exact_mut(L::COUNT))
        {
            let (x, y) = butterfly::<L, FORWARD>(L::load(a), L::load(b), self.root, self.prime);
            x.store(a);
            y.store(b);
        }
    }
}

/// Two levels of each block of `size` in `values`, the first of which is block `index`.
pub(super) struct TwoLevels<'a, const FORWARD: bool> {
    pub(super) values: &'a mut [u32],
    /// Whole vectors that are read in place of the first values, which spares copying them there.
    pub(super) source: &'a [u32],
    pub(super) size: usize,
    pub(super) index: usize,
    pub(super) roots: &'a [Factor],
    pub(super) prime: u32,
}

impl<const FORWARD: bool> Kernel for TwoLevels<'_, FORWARD> {
    #[inline(always)]
    fn run_on<L: Lanes>(mut self) {
        let (quarter, source) = (self.size / 4, self.source);
        // With its size a constant, the last pass loses its inner loop.
        if quarter == L::COUNT {
            self.passes::<L>(L::COUNT);
        } else if FORWARD && !source.is_empty() {
            self.pass::<L>(quarter, source, [true; 2]);
        } else {
            self.passes::<L>(quarter);
        }
    }
}

impl<const FORWARD: bool> TwoLevels<'_, FORWARD> {
    #[inline(always)]
    fn passes<L: Lanes>(&mut self, quarter: usize) {
        // Forwards, one level waits long for the other, and on narrow lanes those waits fill the queues.
        if FORWARD && L::COUNT == LANES && quarter < NEAR_WORDS {
            self.pass::<L>(quarter, &[], [true, false]);
            return self.pass::<L>(quarter, &[], [false, true]);
        }
        self.pass::<L>(quarter, &[], [true; 2]);
    }

    #[inline(always)]
    fn pass<L: Lanes>(
        &mut self,
        quarter: usize,
        source: &[u32],
        [has_outer, has_inner]: [bool; 2],
    ) {
        let (values, index, roots, prime) = (&mut *self.values, self.index, self.roots, self.prime);
        let roots = roots[index..].iter().zip(roots[2 * index..].chunks_exact(2));
        for (block, (&outer, inner)) in values.chunks_exact_mut(4 * quarter).zip(roots) {
            let (left, right) = (inner[0], inner[1]);
            let part =
                |index: usize| source.get(index * quarter..).unwrap_or(&[]).chunks_exact(L::COUNT);
            let mut given = [part(0), part(1), part(2), part(3)];
            for ((a, b), (c, d)) in quarters::<L>(block, quarter) {
                if !source.is_empty() {
                    for target in [&a, &b, &c, &d] {
                        L::prefetch(target.as_ptr().wrapping_add(WORDS_AHEAD));
                    }
                }
                let mut w = streamed::<L>(given[0].next().unwrap_or(a));
                let mut x = streamed::<L>(given[1].next().unwrap_or(b));
                let mut y = streamed::<L>(given[2].next().unwrap_or(c));
                let mut z = streamed::<L>(given[3].next().unwrap_or(d));
                if FORWARD && has_outer {
                    (w, y) = butterfly::<L, FORWARD>(w, y, outer, prime);
                    (x, z) = butterfly::<L, FORWARD>(x, z, outer, prime);
                }
                if has_inner {
                    (w, x) = butterfly::<L, FORWARD>(w, x, left, prime);
                    (y, z) = butterfly::<L, FORWARD>(y, z, right, prime);
                }
                if !FORWARD {
                    (w, y) = butterfly::<L, FORWARD>(w, y, outer, prime);
                    (x, z) = butterfly::<L, FORWARD>(x, z, outer, prime);
                }
                w.store(a);
                x.store(b);
                y.store(c);
                z.store(d);
            }
        }
    }
}

/// The last two levels backwards, where all roots but one are 1. The terms times `factor` are added to
/// the whole vectors of `sums` while they are at hand, and the others are left in `values`.
pub(super) struct LastLevels<'a> {
    pub(super) values: &'a mut [u32],
    pub(super) sums: &'a mut [u32],
    pub(super) root: Factor,
    pub(super) factor: Factor,
    pub(super) prime: u32,
}

impl LastLevels<'_> {
    #[inline(always)]
    fn deliver<L: Lanes>(
        terms: L,
        sums: Option<&mut [u32]>,
        own: &mut [u32],
        factor: Factor,
        prime: u32,
    ) {
        match sums {
            Some(sums) => streamed::<L>(sums).plus_scaled(terms, factor, prime).store(sums),
            None => terms.store(own),
        }
    }
}

impl Kernel for LastLevels<'_> {
    #[inline(always)]
    fn run_on<L: Lanes>(self) {
        let LastLevels { values, sums, root, factor, prime } = self;
        let (quarter, twice) = (values.len() / 4, L::splat(2 * prime));
        let mut parts = sums.chunks_mut(quarter);
        let mut sums =
            [(); 4].map(|()| parts.next().unwrap_or_default().chunks_exact_mut(L::COUNT));
        for ((a, b), (c, d)) in quarters::<L>(values, quarter) {
            let (w, x) = (streamed::<L>(a), streamed::<L>(b));
            let (w, x) = (w.plus(x).below(2 * prime), w.plus(twice).minus(x).below(2 * prime));
            let (y, z) = butterfly::<L, false>(streamed(c), streamed(d), root, prime);
            Self::deliver(w.plus(y), sums[0].next(), a, factor, prime);
            Self::deliver(x.plus(z), sums[1].next(), b, factor, prime);
            Self::deliver(w.plus(twice).minus(y), sums[2].next(), c, factor, prime);
            Self::deliver(x.plus(twice).minus(z), sums[3].next(), d, factor, prime);
        }
    }
}

/// Sets `target` to `target * keep + source * factor`, below twice the prime.
pub(super) struct Mix<'a> {
    pub(super) target: &'a mut [u32],
    pub(super) keep: Factor,
    pub(super) source: &'a [u32],
    pub(super) factor: Factor,
    pub(super) prime: u32,
}

impl Kernel for Mix<'_> {
    #[inline(always)]
    fn run_on<L: Lanes>(self) {
        let Mix { target, keep, source, factor, prime } = self;
        for (a, b) in target.chunks_exact_mut(L::COUNT).zip(source.chunks_exact(L::COUNT)) {
            let sum = L::load(a).times(keep, prime).plus(L::load(b).times(factor, prime));
            sum.below(2 * prime).store(a);
        }
    }
}

/// How many numbers [`Leaves`] takes at a time.
pub(super) const BATCH: usize = 8 * LANES;

/// Multiplies each vector of `values` by that of `others`, as polynomials modulo xⁿ ∓ root, and
/// divides by 2³².
pub(super) struct Leaves<'a> {
    pub(super) values: &'a mut [u32],
    pub(super) others: &'a [u32],
    pub(super) roots: &'a [Factor],
    pub(super) prime: u32,
}

impl Kernel for Leaves<'_> {
    #[inline(always)]
    fn run_on<L: Lanes>(self) {
        let Leaves { values, others, roots, prime } = self;
        // Newton's iteration for 1 / prime modulo 2³².
        let inverse =
            (0..4).fold(prime, |x, _| x.wrapping_mul(2u32.wrapping_sub(prime.wrapping_mul(x))));
        // Each window holds the wrapped terms, the terms and the factors. A batch is written
        // before any is read, as a load that straddles two fresh stores stalls.
        let mut windows = [[0; 3 * MOST_LANES]; BATCH / LANES];
        let batches = values.chunks_exact_mut(BATCH).zip(others.chunks_exact(BATCH));
        for ((values, others), roots) in batches.zip(roots.chunks_exact(BATCH / L::COUNT / 2)) {
            for (leaf, window) in windows[..BATCH / L::COUNT].iter_mut().enumerate() {
                let terms = streamed::<L>(&values[leaf * L::COUNT..]).below(2 * prime).below(prime);
                let signed = if leaf % 2 == 0 { terms } else { L::splat(prime).minus(terms) };
                signed.times(roots[leaf / 2], prime).below(prime).store(window);
                terms.store(&mut window[L::COUNT..]);
                let factors =
                    streamed::<L>(&others[leaf * L::COUNT..]).below(2 * prime).below(prime);
                factors.store(&mut window[2 * L::COUNT..]);
            }
            // Keeps the compiler from trading the loads for slower shuffles.
            let windows = std::hint::black_box(&windows);
            for (target, window) in values.chunks_exact_mut(L::COUNT).zip(windows) {
                let (mut sums, mut next) = (L::zero_sums(), L::load(&window[L::COUNT + 1..]));
                for k in 0..L::COUNT {
                    let terms = L::load(&window[L::COUNT - k..]);
                    sums = L::add_shifted_products(sums, terms, next, window[2 * L::COUNT + k]);
                    next = terms;
                }
                // Montgomery's reduction.
                let (low, high) = L::halves(sums);
                // Sixteen products may take it past twice the prime.
                let high = if L::COUNT > LANES { high.below(2 * prime) } else { high };
                let excess = low.low_product(inverse).high_product(prime);
                high.plus(L::splat(prime)).minus(excess).below(2 * prime).store(target);
            }
        }
    }
}
