//! Simpler inputs, made by running the reads again with some decisions changed. So a count and the
//! lists or graphs that depend on it shrink together, and every range and `require` still holds.

use super::refit::{cut, refit, Observe};
use super::writing::{Decided, Origin, Question, Sample, Writer, Written};
use crate::Rules;
use foldhash::HashMap;
use itertools::Itertools;

/// The decisions of each part of a `read`, in the order in which it was carried out.
type Queues<'a> = HashMap<Origin, Vec<&'a [u64]>>;

const FROM_THE_END: usize = usize::MAX;
/// A number is lowered together with each of so many after it, in case a fault needs them alike.
const PARTNERS: usize = 3;

fn queues(decisions: &[Decided]) -> Queues<'_> {
    let mut queues = Queues::default();
    for Decided { origin, offsets } in decisions {
        queues.entry(*origin).or_default().push(offsets);
    }
    queues
}

/// All of `amount`, and then each power of two below it. Even steps keep a required parity.
fn ever_less(amount: u64) -> impl Iterator<Item = u64> {
    let powers = (0..u64::BITS).rev().map(|bit| 1 << bit).filter(move |&power| power < amount);
    (amount > 0).then_some(amount).into_iter().chain(powers)
}

impl Written {
    /// What shrinking must lower, so that it ends.
    fn weight(&self) -> (usize, u128, Vec<u64>) {
        let offsets = self.decisions.iter().flat_map(|own| &own.offsets).copied().collect_vec();
        (offsets.len(), offsets.iter().map(|&offset| u128::from(offset)).sum(), offsets)
    }

    /// Its decisions, with `change` applied to each of these parts.
    fn changed(&self, parts: &[usize], change: impl Fn(&mut [u64])) -> Vec<Decided> {
        let mut decisions = self.decisions.clone();
        parts.iter().for_each(|&part| change(&mut decisions[part].offsets));
        decisions
    }

    fn parts(&self, is_list: bool) -> impl Iterator<Item = usize> + Clone + '_ {
        self.decisions.iter().positions(move |part| part.origin.is_list == is_list)
    }

    /// With one item of a part lower.
    fn lowered(&self, part: usize) -> impl Iterator<Item = Vec<Decided>> + '_ {
        let offsets = self.decisions[part].offsets.iter().enumerate();
        let lowerings =
            offsets.flat_map(|(item, &offset)| ever_less(offset).map(move |less| (item, less)));
        lowerings.map(move |(item, less)| self.changed(&[part], |offsets| offsets[item] -= less))
    }

    /// With two numbers that stand close lower by the same amount.
    fn lowered_in_pairs(&self) -> impl Iterator<Item = Vec<Decided>> + '_ {
        let numbers = self.parts(false).collect_vec();
        let pairs = (0..numbers.len()).cartesian_product(1..=PARTNERS);
        let pairs = pairs.filter_map(move |(at, gap)| Some([numbers[at], *numbers.get(at + gap)?]));
        pairs.flat_map(move |pair| {
            let [first, second] = pair.map(|part| self.decisions[part].offsets[0]);
            ever_less(first.min(second)).map(move |less| self.changed(&pair, |own| own[0] -= less))
        })
    }
}

impl Rules {
    /// Valid inputs that have fewer cases than `sample`, are shorter, or have smaller numbers, the
    /// boldest first. `None` stands for a try that gave none, so that the caller can watch the time.
    pub fn simpler<'a>(&'a self, sample: &'a Sample) -> impl Iterator<Item = Option<Sample>> + 'a {
        let cases = &sample.cases;
        let fewer = ever_less(cases.len() as u64 - 1).flat_map(move |count| {
            let starts = (0..cases.len()).step_by(count as usize);
            starts.map(move |start| self.replay_all(&cut(cases, start, count as usize)))
        });
        let with_simpler = move |number: usize| {
            let among_the_others =
                move |case: Written| [&cases[..number], &[case], &cases[number + 1..]].concat();
            self.simpler_case(&cases[number]).map(move |found| found.map(among_the_others))
        };
        fewer.chain((0..cases.len()).flat_map(with_simpler)).map(|found| found.map(Sample::of))
    }

    fn simpler_case<'a>(&'a self, case: &'a Written) -> impl Iterator<Item = Option<Written>> + 'a {
        let count = case.frame.count;
        let sizes = case.parts(false).flat_map(|part| case.lowered(part));
        let shorter = sizes
            .chain(case.lowered_in_pairs())
            .flat_map(move |decisions| self.with_each_cut(decisions, count));
        let whole_lists =
            case.parts(true).cartesian_product([u64::MAX, 2]).map(|(part, divisor)| {
                case.changed(&[part], |offsets| offsets.iter_mut().for_each(|own| *own /= divisor))
            });
        let items = case.parts(true).flat_map(|part| case.lowered(part));
        let smaller = whole_lists.chain(items).map(move |decisions| self.replay(&decisions, count));
        let weight = case.weight();
        shorter.chain(smaller).map(move |found| found.filter(|found| found.weight() < weight))
    }

    /// These cases as a whole input, if they are one. A case may depend on how many there are.
    pub(super) fn replay_all(&self, cases: &[Written]) -> Option<Vec<Written>> {
        cases.iter().map(|case| self.replay(&case.decisions, Some(cases.len() as i64))).collect()
    }

    fn replay(&self, decisions: &[Decided], count: Option<i64>) -> Option<Written> {
        self.with_queues(&queues(decisions), count, FROM_THE_END, &mut |_, _| {})
            .map(|found| found.0)
    }

    /// The case of these decisions, and if they leave items, vertices or lines over, the cases that
    /// drop each other stretch of those.
    fn with_each_cut(
        &self,
        decisions: Vec<Decided>,
        count: Option<i64>,
    ) -> impl Iterator<Item = Option<Written>> + '_ {
        let (mut longest, mut stride) = (0, usize::MAX);
        let mut left_over = |had: usize, used: usize| {
            if used < had {
                (longest, stride) = (longest.max(had), stride.min(had - used));
            }
        };
        let all = queues(&decisions);
        let (without_the_last, uses) =
            self.with_queues(&all, count, FROM_THE_END, &mut left_over).unzip();
        // A replay that failed has not come to all of its lines.
        let uses = uses.unwrap_or_default();
        uses.iter()
            .for_each(|(origin, &used)| left_over(all.get(origin).map_or(0, Vec::len), used));
        let others = (0..longest).step_by(stride).map(move |start| {
            let mut shorter = queues(&decisions);
            for (origin, queue) in &mut shorter {
                let spare = uses.get(origin).map_or(0, |&used| queue.len().saturating_sub(used));
                *queue = cut(queue, start, spare);
            }
            self.with_queues(&shorter, count, start, &mut |_, _| {}).map(|found| found.0)
        });
        std::iter::once(without_the_last).chain(others)
    }

    /// The case, if it is valid, and how often it carried out each part of a `read`.
    fn with_queues(
        &self,
        queues: &Queues,
        count: Option<i64>,
        start: usize,
        observe: &mut Observe,
    ) -> Option<(Written, HashMap<Origin, usize>)> {
        let mut uses = HashMap::<Origin, usize>::default();
        let mut decide = |&Question { origin, topic, .. }: &Question| {
            let turn = uses.entry(origin).or_default();
            let had = queues.get(&origin).and_then(|queue| queue.get(*turn)).copied();
            *turn += 1;
            refit(topic, had.unwrap_or_default(), start, observe)
        };
        let mut writer = Writer::new(self, &mut decide, count, 0);
        writer.write().ok()?;
        Some((writer.written, uses))
    }
}
