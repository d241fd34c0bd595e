//! The vector passes of the number-theoretic transform, modulo a prime below 2³⁰.
//!
//! Block i of a level holds a polynomial modulo xⁿ − roots\[i\]². A butterfly splits it into blocks
//! 2i and 2i + 1 of the next level, modulo x^(n/2) ∓ roots\[i\]. Splitting stops at one vector, so
//! no pass moves a number between lanes. Forward values stay below 4 × prime, and backward ones
//! below 2 × prime.

use crate::vector::{Factor, Kernel, Lanes, LANES, MOST_LANES};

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
    fn run_on<L: Lanes>(self) {
        // With its size a constant, the last pass loses its inner loop.
        let quarter = self.size / 4;
        if quarter == L::COUNT {
            self.pass::<L>(L::COUNT, &[]);
        } else if FORWARD && !self.source.is_empty() {
            let source = self.source;
            self.pass::<L>(quarter, source);
        } else {
            self.pass::<L>(quarter, &[]);
        }
    }
}

impl<const FORWARD: bool> TwoLevels<'_, FORWARD> {
    #[inline(always)]
    fn pass<L: Lanes>(self, quarter: usize, source: &[u32]) {
        let TwoLevels { values, index, roots, prime, .. } = self;
        let roots = roots[index..].iter().zip(roots[2 * index..].chunks_exact(2));
        for (block, (&outer, inner)) in values.chunks_exact_mut(4 * quarter).zip(roots) {
            let (left, right) = (inner[0], inner[1]);
            let (low, high) = block.split_at_mut(2 * quarter);
            let ((a, b), (c, d)) = (low.split_at_mut(quarter), high.split_at_mut(quarter));
            let low = a.chunks_exact_mut(L::COUNT).zip(b.chunks_exact_mut(L::COUNT));
            let high = c.chunks_exact_mut(L::COUNT).zip(d.chunks_exact_mut(L::COUNT));
            for (step, ((a, b), (c, d))) in low.zip(high).enumerate() {
                let given =
                    |part: usize| source.get(part * quarter + step * L::COUNT..)?.get(..L::COUNT);
                let (mut w, mut x) =
                    (L::load(given(0).unwrap_or(a)), L::load(given(1).unwrap_or(b)));
                let (mut y, mut z) =
                    (L::load(given(2).unwrap_or(c)), L::load(given(3).unwrap_or(d)));
                if FORWARD {
                    (w, y) = butterfly::<L, FORWARD>(w, y, outer, prime);
                    (x, z) = butterfly::<L, FORWARD>(x, z, outer, prime);
                }
                (w, x) = butterfly::<L, FORWARD>(w, x, left, prime);
                (y, z) = butterfly::<L, FORWARD>(y, z, right, prime);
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
                let terms = L::load(&values[leaf * L::COUNT..]).below(2 * prime).below(prime);
                let signed = if leaf % 2 == 0 { terms } else { L::splat(prime).minus(terms) };
                signed.times(roots[leaf / 2], prime).below(prime).store(window);
                terms.store(&mut window[L::COUNT..]);
                let factors = L::load(&others[leaf * L::COUNT..]).below(2 * prime).below(prime);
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
