//! Adds nodes to a network. Each gets its domain, one whose value is known becomes that value, and
//! equal functions of the same inputs are one node.

use super::domain::{combinations, Domain, Kind};
use super::lexicon::{Lexicon, Word};
use super::node::{Fold, Id, Node, Op, Time};
use crate::value::{Comparator, Value};
use foldhash::HashMap;
use itertools::Itertools;
use prob_core::budget::{Cost, Meter};
use prob_core::Result;
use std::cmp::Ordering;

/// A node, with its entry in the table and its share of the plans.
const NODE_COST: Cost = Cost { nanoseconds: 400.0, bytes: 300.0 };
/// So many additions back, two sums are searched for what they share.
const LONGEST_SEARCH: usize = 4096;

pub struct Builder<'a> {
    pub nodes: Vec<Node>,
    pub lexicon: &'a mut Lexicon,
    numbers: HashMap<(Op, Box<[Id]>), Id>,
    meter: Meter,
}

/// The nodes of these values, in every network.
pub const FALSE: Id = 0;
pub const TRUE: Id = 1;
pub const ZERO: Id = 2;

impl<'a> Builder<'a> {
    pub fn new(lexicon: &'a mut Lexicon) -> Result<Self> {
        let (nodes, numbers) = Default::default();
        let mut builder = Builder { nodes, lexicon, numbers, meter: Meter::start() };
        for word in [Word::FALSE, Word::TRUE, Word::ZERO] {
            builder.known(word)?;
        }
        Ok(builder)
    }

    /// The nodes, and the meter that holds their memory.
    pub fn finish(self) -> (Vec<Node>, Meter) {
        (self.nodes, self.meter)
    }

    pub fn domain(&self, id: Id) -> &Domain {
        &self.nodes[id].domain
    }

    pub fn kind(&self, id: Id) -> Kind {
        self.domain(id).kind
    }

    /// How many values these nodes can take together, at most.
    pub fn count(&self, ids: &[Id]) -> f64 {
        ids.iter().map(|&id| self.domain(id).count).product()
    }

    pub fn known(&mut self, word: Word) -> Result<Id> {
        match self.numbers.get(&(Op::Known(word), Box::default())) {
            Some(&id) => Ok(id),
            None => self.function(Op::Known(word), &[], Domain::of(vec![word], self.lexicon)),
        }
    }

    pub fn value(&mut self, value: &Value) -> Result<Id> {
        let word = self.lexicon.word(value)?;
        self.known(word)
    }

    pub fn whole(&mut self, whole: i64) -> Result<Id> {
        self.value(&Value::Whole(whole))
    }

    fn push(&mut self, op: Op, inputs: &[Id], domain: Domain, own: Time) -> Result<Id> {
        let listed = 16.0 * inputs.len() as f64 + domain.bytes();
        self.meter.charge(NODE_COST + Cost { nanoseconds: listed, bytes: listed })?;
        let time = inputs.iter().map(|&id| self.nodes[id].time).fold(own, Time::max);
        self.nodes.push(Node { op, inputs: inputs.into(), domain, time });
        Ok(self.nodes.len() - 1)
    }

    pub fn draw(&mut self, op: Op, inputs: &[Id], domain: Domain, time: Time) -> Result<Id> {
        self.push(op, inputs, domain, time)
    }

    /// A function whose domain the caller knows.
    pub fn function(&mut self, op: Op, inputs: &[Id], domain: Domain) -> Result<Id> {
        if let Some(word) = domain.only().filter(|_| !inputs.is_empty()) {
            return self.known(word);
        }
        let key = (op, Box::from(inputs));
        if let Some(&id) = self.numbers.get(&key) {
            return Ok(id);
        }
        let id = self.push(op, inputs, domain, Time::default())?;
        self.numbers.insert(key, id);
        Ok(id)
    }

    /// Every combination of the inputs' values, if those are few.
    pub fn combinations(&mut self, inputs: &[Id]) -> Result<Option<Vec<Vec<Word>>>> {
        let all = combinations(inputs.iter().map(|&id| &self.nodes[id].domain));
        self.lexicon.fuel().spend(all.as_ref().map_or(0, Vec::len) * (4 + inputs.len()))?;
        Ok(all)
    }

    /// A function that is worked out at once if its inputs are known, and else has this domain.
    pub fn computed(&mut self, op: Op, inputs: &[Id], domain: Domain) -> Result<Id> {
        match inputs.iter().map(|&id| self.nodes[id].known()).collect::<Option<Vec<_>>>() {
            Some(words) => op.evaluate(&words, self.lexicon).and_then(|word| self.known(word)),
            None => self.function(op, inputs, domain),
        }
    }

    fn bounds(&self, id: Id) -> Option<[i128; 2]> {
        self.domain(id).bounds.map(|bounds| bounds.map(i128::from))
    }

    /// Of truths for `and` and `or`, and else of numbers or truths.
    pub fn fold(&mut self, fold: Fold, a: Id, b: Id) -> Result<Id> {
        for (one, other) in [(a, b), (b, a)] {
            let is_number = self.kind(other).is_number();
            match (fold, self.nodes[one].known()) {
                (Fold::And, Some(Word::FALSE)) | (Fold::Or, Some(Word::TRUE)) => return Ok(one),
                (Fold::And | Fold::Or, Some(_)) => return Ok(other),
                (Fold::Add, Some(Word::ZERO)) if is_number => return Ok(other),
                (Fold::Multiply, Some(Word(2))) if is_number => return Ok(other),
                _ => {}
            }
        }
        let count = self.count(&[a, b]);
        let domain = match (fold, self.bounds(a).zip(self.bounds(b))) {
            (Fold::And | Fold::Or, _) => Domain::TRUTH,
            (Fold::Add, Some(([a, b], [c, d]))) => Domain::between([a + c, b + d], count),
            (Fold::Least, Some(([a, b], [c, d]))) => Domain::between([a.min(c), b.min(d)], count),
            (Fold::Greatest, Some(([a, b], [c, d]))) => {
                Domain::between([a.max(c), b.max(d)], count)
            }
            (Fold::Multiply, Some(([a, b], [c, d]))) => {
                let mut corners = [a * c, a * d, b * c, b * d];
                corners.sort_unstable();
                Domain::between([corners[0], corners[3]], count)
            }
            (_, None) => match self.combinations(&[a, b])? {
                Some(all) => {
                    let value = |words: &Vec<Word>| Op::Fold(fold).evaluate(words, self.lexicon);
                    Domain::of(all.iter().map(value).collect::<Result<_>>()?, self.lexicon)
                }
                None if self.kind(a).max(self.kind(b)) <= Kind::Whole => {
                    Domain::any(Kind::Whole, count)
                }
                None => Domain::any(Kind::Number, count),
            },
        };
        self.computed(Op::Fold(fold), &[a, b], domain)
    }

    pub fn fold_all(&mut self, fold: Fold, first: Id, rest: &[Id]) -> Result<Id> {
        rest.iter().try_fold(first, |so_far, &next| self.fold(fold, so_far, next))
    }

    pub fn subtract(&mut self, a: Id, b: Id) -> Result<Id> {
        let minus_one = self.whole(-1)?;
        let negated = self.fold(Fold::Multiply, b, minus_one)?;
        self.fold(Fold::Add, a, negated)
    }

    pub fn not(&mut self, truth: Id) -> Result<Id> {
        match (self.nodes[truth].op, &*self.nodes[truth].inputs) {
            (Op::Select, &[other, FALSE, TRUE]) => Ok(other),
            _ => self.computed(Op::Select, &[truth, FALSE, TRUE], Domain::TRUTH),
        }
    }

    /// Of numbers or truths.
    pub fn compare(&mut self, comparator: Comparator, a: Id, b: Id) -> Result<Id> {
        let could_be = |order: Ordering| match (order, self.bounds(a).zip(self.bounds(b))) {
            _ if a == b => order == Ordering::Equal,
            (Ordering::Less, Some(([least, _], [_, most]))) => least < most,
            (Ordering::Greater, Some(([_, most], [least, _]))) => most > least,
            (Ordering::Equal, Some(([a, b], [c, d]))) => a <= d && c <= b,
            (_, None) => true,
        };
        let orders = [Ordering::Less, Ordering::Equal, Ordering::Greater].into_iter();
        let truths = orders.filter(|&order| could_be(order)).map(|o| comparator.holds_for(o));
        let is_either_way = matches!(comparator, Comparator::Equal | Comparator::Unequal);
        let inputs = if is_either_way { [a.min(b), a.max(b)] } else { [a, b] };
        match truths.dedup().exactly_one().ok() {
            Some(truth) => Ok(if truth { TRUE } else { FALSE }),
            None => self.computed(Op::Compare(comparator), &inputs, Domain::TRUTH),
        }
    }

    /// Of a whole number or a truth.
    pub fn remainder(&mut self, whole: Id, modulus: i64) -> Result<Id> {
        let domain = Domain::between([0, i128::from(modulus) - 1], self.domain(whole).count);
        self.computed(Op::Remainder(modulus), &[whole], domain)
    }

    /// Of a whole number that has bounds.
    pub fn clamp(&mut self, whole: Id, [least, most]: [i128; 2]) -> Result<Id> {
        match self.bounds(whole) {
            Some([low, high])
                if least.max(low) <= most.min(high) && (low < least || most < high) =>
            {
                let [least, most] = [least.max(low), most.min(high)];
                let domain = Domain::between([least, most], self.domain(whole).count);
                self.computed(Op::Clamp(least as i64, most as i64), &[whole], domain)
            }
            _ => Ok(whole),
        }
    }

    /// What an `if` leaves in a variable. Where both values build on one, it becomes a step of a fold.
    pub fn select(&mut self, truth: Id, yes: Id, no: Id) -> Result<Id> {
        let are_truths = self.kind(yes) == Kind::Truth && self.kind(no) == Kind::Truth;
        match (truth, yes, no) {
            (TRUE, ..) => Ok(yes),
            (FALSE, ..) => Ok(no),
            _ if yes == no => Ok(yes),
            (_, TRUE, _) if are_truths => self.fold(Fold::Or, no, truth),
            (_, _, FALSE) if are_truths => self.fold(Fold::And, truth, yes),
            (_, FALSE, _) | (_, _, TRUE) if are_truths => {
                let other = self.not(truth)?;
                self.select(other, no, yes)
            }
            _ => match self.shared_start(yes, no) {
                Some((start, [yes, no])) => {
                    let yes = self.fold_all(Fold::Add, ZERO, &yes)?;
                    let no = self.fold_all(Fold::Add, ZERO, &no)?;
                    let added = self.plain_select(truth, yes, no)?;
                    self.fold(Fold::Add, start, added)
                }
                None => self.plain_select(truth, yes, no),
            },
        }
    }

    /// The same, kept as one node.
    pub fn plain_select(&mut self, truth: Id, yes: Id, no: Id) -> Result<Id> {
        match (self.nodes[truth].op, &*self.nodes[truth].inputs) {
            _ if truth == TRUE || yes == no => Ok(yes),
            _ if truth == FALSE => Ok(no),
            (Op::Select, &[opposite, FALSE, TRUE]) => self.plain_select(opposite, no, yes),
            _ => self.function(Op::Select, &[truth, yes, no], self.domain(yes).or(self.domain(no))),
        }
    }

    /// The sum that two numbers both start with, and the terms that each adds to it.
    fn shared_start(&self, a: Id, b: Id) -> Option<(Id, [Vec<Id>; 2])> {
        if !(self.kind(a).is_number() && self.kind(b).is_number()) {
            return None;
        }
        let (mut sums, mut terms) = ([a, b], [Vec::new(), Vec::new()]);
        for _ in 0..LONGEST_SEARCH {
            if sums[0] == sums[1] {
                terms.iter_mut().for_each(|terms| terms.reverse());
                return Some((sums[0], terms));
            }
            let later = usize::from(sums[1] > sums[0]);
            let node = &self.nodes[sums[later]];
            let (Op::Fold(Fold::Add), &[so_far, term]) = (node.op, &*node.inputs) else { break };
            sums[later] = so_far;
            terms[later].push(term);
        }
        None
    }

    /// These numbers in no order. All the ranks of a group are that group again.
    pub fn group(&mut self, mut members: Vec<Id>) -> Result<Id> {
        members.sort_unstable();
        let ranked =
            |&id: &Id| matches!(self.nodes[id].op, Op::Rank(_)).then(|| self.nodes[id].inputs[0]);
        if let Ok(Some(group)) = members.iter().map(ranked).all_equal_value() {
            if members.iter().dedup().count() == members.len()
                && members.len() == self.nodes[group].inputs.len()
            {
                return Ok(group);
            }
        }
        let domains = members.iter().map(|&id| self.domain(id));
        let items = domains.fold(self.domain(members[0]).clone(), |all, own| all.or(own));
        self.function(Op::Group, &members, items)
    }

    /// That of some ranks of another group is one of those.
    pub fn rank(&mut self, group: Id, rank: usize) -> Result<Id> {
        let members = &self.nodes[group].inputs;
        let ranked = |&id: &Id| match self.nodes[id].op {
            Op::Rank(own) => Some((self.nodes[id].inputs[0], own, id)),
            _ => None,
        };
        let ranks: Option<Vec<_>> = members.iter().map(ranked).collect();
        if let Some(mut ranks) =
            ranks.filter(|all| !all.is_empty() && all.iter().map(|own| own.0).all_equal())
        {
            self.lexicon.fuel().spend(ranks.len())?;
            return Ok(ranks.select_nth_unstable(rank).1 .2);
        }
        self.function(Op::Rank(rank), &[group], self.domain(group).clone())
    }

    pub fn tally(&mut self, group: Id, number: Word) -> Result<Id> {
        let most = self.nodes[group].inputs.len() as i128;
        self.function(Op::Tally(number), &[group], Domain::between([0, most], f64::INFINITY))
    }

    pub fn tuple(&mut self, parts: &[Id]) -> Result<Id> {
        self.function(Op::Tuple, parts, Domain::any(Kind::Any, self.count(parts)))
    }
}
