//! The grammar of one roll: its die and its modifiers.

use super::{fault, Cursor, Parsed};
use crate::bounds::Depth;
use crate::faces::{Faces, Run};
use crate::syntax::{Comparator, Condition, Die, Explosion, Node, Reroll, Roll, MAX_DICE};
use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::Signed;
use prob_core::{exact, Number, Real};

const MAX_FACE: i64 = 1_000_000_000;

const NO_FACE: &str = "no face meets this condition";
const FOR_EVER: &str = "every face meets this condition, so the die would roll for ever";
const SPACE_HINT: &str = "to compare the total instead, put a space before the comparison";
const ORDER: &str =
    "modifiers come in this order: rerolls (r, or one ro), one explosion (! or !!), \
                     keep and drop (kh, kl, dh, dl), one count of successes (cs)";

/// The roll whose `count` began at `start`, from just after its `d`.
pub fn roll(cursor: &mut Cursor, count: Node, start: usize) -> Parsed<Roll> {
    let dice = count.span(Depth::Unlimited);
    if dice.low < 0 {
        return fault(start, "the number of dice can be negative");
    }
    if dice.low > MAX_DICE {
        return fault(start, format!("past the limit of {MAX_DICE} dice"));
    }
    let (die, faces) = die(cursor)?;
    let top_face = faces.span().high;
    let mut roll = Roll {
        count,
        die,
        rerolls: Vec::new(),
        explosion: None,
        selection: Default::default(),
        success: None,
        stopping: faces,
        exploding: Faces::default(),
    };
    rerolls(cursor, &mut roll)?;
    explosion(cursor, &mut roll, top_face)?;
    selection(cursor, &mut roll)?;
    success(cursor, &mut roll)?;
    cursor.skip_spaces();
    let misplaced = ["r", "k", "dh", "dl", "cs"].iter().any(|name| cursor.sees(name));
    if misplaced || cursor.sees("!") && !cursor.sees("!=") && roll.has_late_modifier() {
        return fault(cursor.position, ORDER);
    }
    Ok(roll)
}

impl Roll {
    fn has_late_modifier(&self) -> bool {
        self.explosion.is_some() || !self.selection.keeps_all() || self.success.is_some()
    }
}

fn die(cursor: &mut Cursor) -> Parsed<(Die, Faces)> {
    let start = cursor.position;
    if cursor.take("f") {
        return Ok((Die::Fudge, Faces::fair(-1, 1)));
    }
    if cursor.take("{") {
        return listed_die(cursor, start);
    }
    match if cursor.take("%") { Some(100) } else { cursor.number()? } {
        None => cursor.expected("a number of sides, \"%\", \"F\" or \"{\""),
        Some(0) => fault(start, "a die needs at least one side"),
        Some(sides @ ..=MAX_FACE) => Ok((Die::Sides(sides), Faces::fair(1, sides))),
        Some(_) => fault(start, format!("past the limit of {MAX_FACE} sides")),
    }
}

fn listed_die(cursor: &mut Cursor, start: usize) -> Parsed<(Die, Faces)> {
    let (mut faces, mut weights, mut written) = (Vec::new(), Vec::new(), Vec::new());
    loop {
        cursor.skip_spaces();
        let at = cursor.position;
        let face = cursor.signed_number("a face")?;
        if face.abs() > MAX_FACE {
            return fault(at, format!("past the limit of {MAX_FACE} for a face"));
        }
        cursor.skip_spaces();
        faces.push(face);
        if cursor.take(":") {
            let (text, weight) = weight(cursor)?;
            written.push(format!("{face} ({text})"));
            weights.push(weight);
        } else {
            written.push(face.to_string());
        }
        if !weights.is_empty() && weights.len() != faces.len() {
            return fault(at, "give a chance for every face, or for none");
        }
        if cursor.take("}") {
            break;
        }
        if !cursor.take(",") {
            return cursor.expected("\",\" or \"}\"");
        }
    }
    weights.resize(faces.len(), BigRational::one());
    let total = exact::to_f64(&exact::sum(&weights));
    if total == 0.0 || (total - 1.0).abs() > 1e-9 && !weights.iter().all(BigRational::is_integer) {
        let total = if total < 1e15 { (total * 1e12).round() / 1e12 } else { total };
        return fault(start, format!("the chances sum to {total:?}, not 1"));
    }
    let scale = weights.iter().fold(BigInt::from(1), |scale, weight| scale.lcm(weight.denom()));
    let runs = faces.into_iter().zip(weights).map(|(face, weight)| {
        Run::single(face, (weight.numer() * (&scale / weight.denom())).into_parts().1)
    });
    Ok((Die::Listed(written.join(", ")), Faces::new(runs.collect()).reduced()))
}

fn weight(cursor: &mut Cursor) -> Parsed<(String, BigRational)> {
    cursor.skip_spaces();
    let start = cursor.position;
    let text = cursor.take_while(|next| !(next.is_whitespace() || next == ',' || next == '}'));
    cursor.skip_spaces();
    match text.parse::<Real>().and_then(|real| BigRational::from_real(&real)) {
        Ok(weight) if weight.is_negative() => fault(start, "a chance cannot be negative"),
        Ok(weight) => Ok((text, weight)),
        Err(error) => fault(start, format!("expected a chance: {error}")),
    }
}

/// Takes the modifier `name`, which may follow spaces, and gives its position.
fn modifier(cursor: &mut Cursor, name: &str) -> Option<usize> {
    let before = cursor.position;
    cursor.skip_spaces();
    let start = cursor.position;
    if cursor.take(name) {
        return Some(start);
    }
    cursor.position = before;
    None
}

fn condition(cursor: &mut Cursor) -> Parsed<Condition> {
    let comparator = cursor.comparator().unwrap_or(Comparator::Equal);
    let target = cursor.signed_number("a condition such as 1, <=2 or >=5, without spaces")?;
    Ok(Condition { comparator, target })
}

fn unmet<T>(start: usize, condition: Condition) -> Parsed<T> {
    match condition.comparator {
        Comparator::Equal => fault(start, NO_FACE),
        _ => fault(start, format!("{NO_FACE}; {SPACE_HINT}")),
    }
}

fn rerolls(cursor: &mut Cursor, roll: &mut Roll) -> Parsed<()> {
    while let Some(start) = modifier(cursor, "r") {
        let once = cursor.take("o");
        if roll.rerolls.last().is_some_and(|earlier| earlier.once || once) {
            return fault(start, ORDER);
        }
        let condition = condition(cursor)?;
        let (meeting, rest) = roll.stopping.split(condition);
        if meeting.is_empty() {
            return fault(start, NO_FACE);
        }
        if rest.is_empty() && !once {
            return fault(start, FOR_EVER);
        }
        roll.stopping = if once { roll.stopping.rerolled_once(condition) } else { rest }.reduced();
        roll.rerolls.push(Reroll { condition, once });
    }
    Ok(())
}

fn explosion(cursor: &mut Cursor, roll: &mut Roll, top_face: i64) -> Parsed<()> {
    let start = cursor.position;
    if !cursor.take("!") {
        return Ok(());
    }
    let compounds = cursor.take("!");
    let condition = match cursor.peek() {
        Some('0'..='9' | '<' | '=' | '>' | '≤' | '≥') => condition(cursor)
            .or_else(|error| fault(error.column - 1, format!("{}; {SPACE_HINT}", error.message)))?,
        _ => Condition { comparator: Comparator::Equal, target: top_face },
    };
    (roll.exploding, roll.stopping) = roll.stopping.split(condition);
    if roll.exploding.is_empty() {
        return unmet(start, condition);
    }
    if roll.stopping.is_empty() {
        return fault(start, FOR_EVER);
    }
    roll.explosion = Some(Explosion { condition, compounds });
    Ok(())
}

fn selection(cursor: &mut Cursor, roll: &mut Roll) -> Parsed<()> {
    let selection = &mut roll.selection;
    let names = ["kh", "kl", "k", "dh", "dl"];
    while let Some(name) = names.into_iter().find(|name| modifier(cursor, name).is_some()) {
        let start = cursor.position;
        let dice = match cursor.number()?.unwrap_or(1) {
            dice @ ..=MAX_DICE => dice as u64,
            _ => return fault(start, format!("past the limit of {MAX_DICE} dice")),
        };
        let fewer = |earlier: Option<u64>| Some(dice.min(earlier.unwrap_or(dice)));
        match name {
            "dh" => selection.drop_highest = selection.drop_highest.max(dice),
            "dl" => selection.drop_lowest = selection.drop_lowest.max(dice),
            "kl" => selection.keep_lowest = fewer(selection.keep_lowest),
            _ => selection.keep_highest = fewer(selection.keep_highest),
        }
    }
    Ok(())
}

fn success(cursor: &mut Cursor, roll: &mut Roll) -> Parsed<()> {
    let Some(start) = modifier(cursor, "cs") else { return Ok(()) };
    let condition = condition(cursor)?;
    let possible = if roll.compounds() {
        let span = roll.compound_span(1, Depth::Unlimited);
        let nearest = condition.target.clamp(span.low, span.high);
        [span.low, nearest, span.high].into_iter().any(|value| condition.holds(value))
    } else {
        [&roll.stopping, &roll.exploding].iter().any(|faces| !faces.split(condition).0.is_empty())
    };
    if !possible {
        return fault(start, NO_FACE);
    }
    roll.success = Some(condition);
    Ok(())
}
