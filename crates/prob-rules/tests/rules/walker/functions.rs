//! The built-in functions that involve no chance.

use super::things::{assume, need, whole, Thing};
use super::{Exit, Walk};
use itertools::Itertools;
use num_integer::Integer;
use num_traits::Signed;
use prob_core::exact::BigInt;

pub fn call(name: &str, arguments: &[Thing]) -> Walk<Thing> {
    let (list, number) = (|| arguments[0].items(), || arguments[0].number());
    let places = || arguments[1].places_in(list()?);
    let several = || if arguments.len() > 1 { Ok(arguments) } else { list() };
    Ok(match name {
        "len" => Thing::whole(list()?.len()),
        "abs" => number()?.abs().into(),
        "floor" => number()?.floor().into(),
        "ceil" => number()?.ceil().into(),
        "round" => (number()? + whole(1) / whole(2)).floor().into(),
        "xor" => arguments[0].combine("xor", &arguments[1])?,
        "gcd" => Thing::whole(
            several()?.iter().try_fold(BigInt::ZERO, |all, item| Ok(all.gcd(&item.integer()?)))?,
        ),
        "comb" => {
            let (all, taken) = (arguments[0].small()?, arguments[1].small()?);
            assume(all >= 0 && taken >= 0)?;
            (0..taken).fold(whole(1), |ways, n| ways * whole(all - n) / whole(n + 1)).into()
        }
        "sum" => sum(list()?)?,
        "product" => {
            list()?.iter().try_fold(whole(1), |all, item| Ok(all * item.number()?))?.into()
        }
        "min" | "max" => {
            let (items, better) = (several()?, if name == "min" { "<" } else { ">" });
            let mut best = items.first().ok_or(Exit::Failed)?;
            for item in items {
                best = if item.compare(better, best)? { item } else { best };
            }
            best.number().map_or(best.clone(), Thing::from)
        }
        "any" | "all" => {
            let truths: Vec<bool> = list()?.iter().map(Thing::truth).try_collect()?;
            Thing::Truth(if name == "any" {
                truths.contains(&true)
            } else {
                !truths.contains(&false)
            })
        }
        "sorted" => sorted(list()?)?,
        "reversed" => list()?.iter().rev().cloned().collect(),
        "count" => Thing::whole(places()?.len()),
        "index" => Thing::whole(*places()?.first().ok_or(Exit::Failed)?),
        "remove" => {
            let mut items = list()?.to_vec();
            items.remove(*places()?.first().ok_or(Exit::Failed)?);
            Thing::List(items)
        }
        "distinct" => {
            let mut kept = Vec::new();
            for item in list()? {
                kept.extend(item.places_in(&kept)?.is_empty().then(|| item.clone()));
            }
            Thing::List(kept)
        }
        "enumerate" => {
            let first = arguments.get(1).map_or(Ok(0), Thing::small)?;
            let pair = |(n, item): (usize, &Thing)| {
                Thing::List(vec![Thing::whole(first + n as i64), item.clone()])
            };
            list()?.iter().enumerate().map(pair).collect()
        }
        "zip" => {
            let lists: Vec<_> = arguments.iter().map(Thing::items).try_collect()?;
            let shortest = lists.iter().map(|list| list.len()).min().unwrap();
            (0..shortest).map(|n| lists.iter().map(|list| list[n].clone()).collect()).collect()
        }
        "subsets" => {
            let items = list()?;
            assume(items.len() <= 8)?;
            let subset = |bits: usize| (0..items.len()).filter(move |n| bits >> n & 1 == 1);
            (0..1 << items.len())
                .map(|bits| subset(bits).map(|n| items[n].clone()).collect())
                .collect()
        }
        _ => panic!("the walker knows no function `{name}`"),
    })
}

fn sum(items: &[Thing]) -> Walk<Thing> {
    let Some(Thing::List(first)) = items.first() else {
        return Ok(items.iter().try_fold(whole(0), |all, item| Ok(all + item.number()?))?.into());
    };
    let lists: Vec<_> = items.iter().map(Thing::items).try_collect()?;
    need(lists.iter().all(|list| list.len() == first.len()))?;
    (0..first.len()).map(|n| sum(&lists.iter().map(|list| list[n].clone()).collect_vec())).collect()
}

/// By insertion.
pub fn sorted(items: &[Thing]) -> Walk<Thing> {
    let mut sorted: Vec<Thing> = Vec::new();
    for item in items {
        let mut at = sorted.len();
        while at > 0 && item.compare("<", &sorted[at - 1])? {
            at -= 1;
        }
        sorted.insert(at, item.clone());
    }
    Ok(Thing::List(sorted))
}
