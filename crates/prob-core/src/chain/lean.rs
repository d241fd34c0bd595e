//! What stands in for `ordering` and `fronts` in a bundle that has no room for them (`cfg(lean)`).
//!
//! States go singly until the rest are dense, and those are finished here in one plain matrix. The
//! answers are as accurate, but a grid or a dense component takes many times as long.

use super::sparse::{Graph, Step, IN, OUT};
use crate::budget::{Cost, Meter};
use crate::number::scalar::Scalar;
use crate::{Number, Result, Wide};
use std::mem::size_of;

impl<T: Number> Graph<'_, T> {
    /// Eliminates all the states that are left, with the arguments of `thin_out`.
    pub(super) fn finish_in_one_matrix(
        &mut self,
        steps: &mut Vec<Step<T>>,
        kept: &mut Vec<(u32, Wide<T>)>,
        meter: &mut Meter,
    ) -> Result<()> {
        let size = self.left as f64;
        let nanoseconds = size.powi(3) / 3.0 * Wide::<T>::PRODUCT_NANOSECONDS;
        meter
            .charge(Cost { nanoseconds, bytes: size * size * (3 * size_of::<Wide<T>>()) as f64 })?;
        let left: Vec<usize> = (0..self.nodes.len()).filter(|&s| self.nodes[s].is_left).collect();
        let mut rows = Vec::new();
        for &state in &left {
            // The last column holds the exits.
            let mut row = vec![Wide::zero(); left.len()];
            row.push(self.nodes[state].exit.clone());
            self.gather(state);
            for link in self.around[OUT].iter().map(|&link| &self.links[link as usize]) {
                row[left.partition_point(|&s| s < link.ends[IN] as usize)] = link.chance.clone();
            }
            rows.push((self.states[state], row));
        }
        for next in 1..=left.len() {
            let (done, later) = rows.split_at_mut(next);
            let (state, row) = &mut done[next - 1];
            let (onward, start) = (&mut row[next..], kept.len());
            let stay = onward.iter().sum::<Wide<T>>().inverse()?;
            onward.iter_mut().for_each(|chance| *chance *= stay.clone());
            kept.extend(later.iter().map(|row| row.0).zip(onward.iter().cloned()));
            let middle = kept.len();
            for (source, row) in later.iter_mut().filter(|(_, row)| !row[next - 1].is_zero()) {
                let chance = row[next - 1].clone();
                Wide::add_scaled(&mut row[next..], onward, &chance);
                kept.push((*source, chance));
            }
            let bounds = [start, middle, kept.len()].map(|bound| bound as u32);
            steps.push(Step { state: *state, stay, bounds });
        }
        self.left = 0;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::with_switch;
    use crate::{Chain, Mod, Number};

    /// From each state the mean steps, and then the visits to each from the first.
    fn answers<T: Number>(moves: &[Vec<usize>]) -> Vec<Option<T>> {
        let chain = Chain::from_rows(moves.len(), |state, row| {
            let each = T::ratio(1, moves[state].len().max(1) as i128)?;
            moves[state].iter().for_each(|&target| row.add(target, each.clone()));
            Ok(())
        });
        let chain = chain.unwrap();
        let solved = chain.solve().unwrap();
        [solved.means(|_| T::one()).unwrap(), solved.visits(0).unwrap()].concat()
    }

    #[test]
    fn it_answers_as_the_fronts_do() {
        let rng = &mut fastrand::Rng::with_seed(1);
        for (size, count) in [(5, 3), (40, 30), (120, 3), (120, 60), (400, 4), (625, 0)] {
            let moves_of = |state: usize| match count {
                _ if state == size - 1 => vec![],
                0 => [1, size - 1, 25, size - 25].map(|step| (state + step) % size).to_vec(),
                _ => (0..count).map(|_| rng.usize(..size)).chain([state + 1]).collect(),
            };
            let moves: Vec<_> = (0..size).map(moves_of).collect();
            let both = || (answers::<f64>(&moves), answers::<Mod<998_244_353>>(&moves));
            let ((floats, residues), lean) = (both(), with_switch("lean", both));
            assert_eq!(residues, lean.1);
            for (whole, lean) in floats.into_iter().zip(lean.0) {
                assert!((whole.unwrap() - lean.unwrap()).abs() <= 1e-12 * whole.unwrap());
            }
        }
    }
}
