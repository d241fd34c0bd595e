//! What values a node can take. Every value that it takes is in its domain, which may hold more.

use super::lexicon::{Lexicon, Word};
use crate::typed::Type;
use crate::value::Value;
use itertools::Itertools;
use std::rc::Rc;

/// So many values are listed, and so many combinations of them are tried.
pub const MOST_LISTED: usize = 2048;

/// From the narrowest. A truth is no number here, as the language tells them apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Truth,
    Whole,
    Number,
    /// A truth or a number.
    Numeric,
    /// Any value, but some value.
    Any,
    MaybeUnset,
}

#[derive(Clone, Debug)]
pub struct Domain {
    pub kind: Kind,
    /// The least and the greatest, if all are truths or whole numbers that are not huge.
    pub bounds: Option<[i64; 2]>,
    /// How many values there are, at most.
    pub count: f64,
    /// Each of them, where the kind and the bounds say less.
    listed: Option<Rc<[Word]>>,
}

impl Kind {
    fn of(word: Word, lexicon: &Lexicon) -> Kind {
        match lexicon.value(word) {
            Value::Truth(_) => Kind::Truth,
            Value::Whole(_) => Kind::Whole,
            Value::Rational(number) if number.is_whole() => Kind::Whole,
            Value::Rational(_) => Kind::Number,
            Value::Unset => Kind::MaybeUnset,
            _ => Kind::Any,
        }
    }

    pub fn of_type(own: Type) -> Kind {
        let kinds = [
            (Type::TRUTH, Kind::Truth),
            (Type::WHOLE, Kind::Whole),
            (Type::FRACTION, Kind::Number),
            (Type::LABEL | Type::LIST, Kind::Any),
        ];
        let possible = kinds.into_iter().filter(|(part, _)| own.may_be(*part));
        possible.map(|(_, kind)| kind).reduce(Kind::or).unwrap_or(Kind::Any)
    }

    /// A type that holds all such values.
    pub fn own_type(self) -> Type {
        match self {
            Kind::Truth => Type::TRUTH,
            Kind::Whole => Type::WHOLE,
            Kind::Number => Type::WHOLE | Type::FRACTION,
            Kind::Numeric => Type::NUMERIC,
            Kind::Any | Kind::MaybeUnset => Type::ANY,
        }
    }

    fn or(self, other: Kind) -> Kind {
        match (self.min(other), self.max(other)) {
            (Kind::Truth, Kind::Whole | Kind::Number) => Kind::Numeric,
            (_, wider) => wider,
        }
    }

    /// Whether arithmetic takes it.
    pub fn is_numeric(self) -> bool {
        self <= Kind::Numeric
    }

    pub fn is_number(self) -> bool {
        matches!(self, Kind::Whole | Kind::Number)
    }
}

impl Domain {
    pub const TRUTH: Domain =
        Domain { kind: Kind::Truth, bounds: Some([0, 1]), count: 2.0, listed: None };

    /// Exactly these, of which there is at least one.
    pub fn of(mut words: Vec<Word>, lexicon: &Lexicon) -> Domain {
        words.sort_unstable();
        words.dedup();
        let kinds = words.iter().map(|&word| Kind::of(word, lexicon));
        let wholes: Option<Vec<i64>> = words.iter().map(|word| word.as_whole()).collect();
        Domain {
            kind: kinds.reduce(Kind::or).unwrap_or(Kind::MaybeUnset),
            bounds: wholes.and_then(|all| Some(all.into_iter().minmax().into_option()?.into())),
            count: words.len() as f64,
            listed: (words.len() <= MOST_LISTED).then(|| words.into()),
        }
    }

    /// At most `count` whole numbers within these bounds.
    pub fn between([least, most]: [i128; 2], count: f64) -> Domain {
        let fitting = |end: i128| Word::whole(end.try_into().ok()?)?.as_whole();
        Domain {
            kind: Kind::Whole,
            bounds: fitting(least).zip(fitting(most)).map(Into::into),
            count: count.min((most - least) as f64 + 1.0),
            listed: None,
        }
    }

    /// At most `count` values of this kind.
    pub fn any(kind: Kind, count: f64) -> Domain {
        match kind {
            Kind::Truth => Domain::TRUTH,
            _ => Domain { kind, bounds: None, count, listed: None },
        }
    }

    pub fn or(&self, other: &Domain) -> Domain {
        let kind = self.kind.or(other.kind);
        let bounds = self.bounds.zip(other.bounds).map(|([a, b], [c, d])| [a.min(c), b.max(d)]);
        let mut domain = Domain { kind, bounds, count: self.count + other.count, listed: None };
        let span = bounds.filter(|_| kind <= Kind::Whole).map(|[a, b]| b as f64 - a as f64 + 1.0);
        match span {
            Some(span) if span <= domain.count => domain.count = span,
            _ => {
                if let Some((own, other)) = self.values().zip(other.values()) {
                    let all = own.into_iter().merge(other).dedup().collect_vec();
                    domain.count = domain.count.min(all.len() as f64);
                    domain.listed = (all.len() <= MOST_LISTED).then(|| all.into());
                }
            }
        }
        domain
    }

    /// All of them in order, if they are few.
    pub fn values(&self) -> Option<Vec<Word>> {
        match (&self.listed, self.kind, self.bounds) {
            (Some(listed), ..) => Some(listed.to_vec()),
            (_, Kind::Truth, Some([least, most])) => {
                Some((least..=most).map(|truth| Word::truth(truth == 1)).collect())
            }
            (_, Kind::Whole, Some([least, most])) if most.abs_diff(least) < MOST_LISTED as u64 => {
                (least..=most).map(Word::whole).collect()
            }
            _ => None,
        }
    }

    /// Its value, if it has only one.
    pub fn only(&self) -> Option<Word> {
        let is_one = self.listed.as_ref().is_some_and(|listed| listed.len() == 1)
            || self.kind <= Kind::Whole && self.bounds.is_some_and(|[least, most]| least == most);
        is_one.then(|| self.values()?.pop())?
    }

    pub fn bytes(&self) -> f64 {
        let own = self.listed.as_ref().filter(|listed| Rc::strong_count(listed) == 1);
        own.map_or(0, |listed| std::mem::size_of_val(&**listed)) as f64
    }

    /// One of its values.
    pub fn sample(&self) -> Word {
        match (&self.listed, self.kind, self.bounds) {
            (Some(listed), ..) => listed[0],
            (_, Kind::Truth, bounds) => Word::truth(bounds == Some([1, 1])),
            (_, _, bounds) => {
                bounds.and_then(|[least, _]| Word::whole(least)).unwrap_or(Word::ZERO)
            }
        }
    }
}

/// Every way to take a value from each, if those are few.
pub fn combinations<'a>(domains: impl Iterator<Item = &'a Domain>) -> Option<Vec<Vec<Word>>> {
    let (mut lists, mut count) = (Vec::new(), 1);
    for domain in domains {
        let values = domain.values()?;
        count = Some(count * values.len()).filter(|&count| count <= MOST_LISTED)?;
        lists.push(values);
    }
    Some(lists.into_iter().multi_cartesian_product().collect())
}
