//! A strategy short enough to read: variables that never change the choice are dropped, and values
//! with the same advice fold into ranges.

use super::{Facts, Strategy};
use crate::value::{flatten, Exact, Fuel, Value};
use foldhash::HashMap;
use itertools::Itertools;
use prob_core::{Error, Result};

/// A list of one length up to this is shown an item at a time.
const MOST_SPLIT_ITEMS: usize = 3;
/// With more options than this, only the best and the next best are given.
const MOST_WORTH_COLUMNS: usize = 4;
/// With more variables than this, their order is the program's.
const MOST_REORDERED: usize = 5;
/// Turning a value to text and finding its like, as so many steps of the machine.
const CELL_STEPS: usize = 30;
const ANY: &str = "any";
const ANY_OTHER: &str = "any other";
/// Lists and labels have no ranges, so the largest set of them is told by what it is not, from this size.
const LEAST_UNLISTED: usize = 4;

/// Which states a [`Digest`] is of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coverage {
    /// All that any play leads to.
    AnyPlay,
    /// Those that best play leads to.
    BestPlay,
}

/// The advice for one choice of the program, a row for each set of like states.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Digest {
    /// Of the choice, from 1.
    pub line: usize,
    /// The choice, as the program has it.
    pub text: String,
    /// Those that decide.
    pub variables: Vec<String>,
    /// The options whose worths are given.
    pub options: Vec<String>,
    /// In order of the variables' values.
    pub rows: Vec<DigestRow>,
}

/// One set of like states.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct DigestRow {
    /// For each variable its values, such as `2–5, 9` or `≥ 21`.
    pub conditions: Vec<String>,
    /// The option to take.
    pub choice: String,
    /// For each of the digest's options its least and greatest finite worth, if it has any.
    pub worths: Vec<Option<[f64; 2]>>,
}

/// One variable over all the states of a choice.
struct Column {
    name: String,
    /// Its values in order, and which of them each state has.
    texts: Vec<String>,
    ranks: Vec<u32>,
    is_numeric: bool,
    /// Whether a value that is not present may be one whose advice is left out.
    has_gaps: bool,
}

impl Column {
    fn of(
        name: String,
        values: impl Iterator<Item = Value>,
        labels: &[String],
        fuel: &mut Fuel,
    ) -> Result<Column> {
        let (mut numbers, mut distinct, mut ranks) = (HashMap::default(), Vec::new(), Vec::new());
        let mut is_numeric = true;
        for value in values {
            fuel.spend(CELL_STEPS * (1 + value.size()))?;
            is_numeric &= matches!(value, Value::Whole(_) | Value::Rational(_));
            ranks.push(*numbers.entry(value.text(labels, usize::MAX)).or_insert_with_key(
                |text: &String| {
                    let mut order: Vec<Exact> = Vec::new();
                    // What holds no numbers goes by its text.
                    let _ = flatten(&value, &mut order, fuel);
                    distinct.push((order, text.clone(), distinct.len()));
                    distinct.len() as u32 - 1
                },
            ));
        }
        distinct.sort();
        let mut renumbered = vec![0; distinct.len()];
        distinct.iter().enumerate().for_each(|(rank, value)| renumbered[value.2] = rank as u32);
        ranks.iter_mut().for_each(|rank| *rank = renumbered[*rank as usize]);
        Ok(Column {
            name,
            texts: distinct.into_iter().map(|value| value.1).collect(),
            ranks,
            is_numeric,
            has_gaps: false,
        })
    }

    /// Some of the `present` values, which are given by their positions among those.
    fn describe(&self, present: &[u32], positions: &[usize]) -> String {
        if positions.len() == present.len() && (!self.has_gaps || present.len() == self.texts.len())
        {
            return ANY.into();
        }
        // With gaps, a range spans only values that are next to each other among all.
        let steps =
            positions
                .iter()
                .map(|&position| if self.has_gaps { present[position] as usize } else { position });
        let count = if self.has_gaps { self.texts.len() } else { present.len() };
        let text = |step: usize| {
            self.texts[if self.has_gaps { step } else { present[step] as usize }].as_str()
        };
        if !self.is_numeric {
            return steps.map(text).join(", ");
        }
        let runs = steps.map(|step| (step, step)).coalesce(|a, b| {
            if a.1 + 1 == b.0 {
                Ok((a.0, b.1))
            } else {
                Err((a, b))
            }
        });
        let range = |(first, last): (usize, usize)| match (text(first), text(last)) {
            (only, _) if first == last => only.to_owned(),
            (_, last) if first == 0 => format!("≤ {last}"),
            (first, _) if last + 1 == count => format!("≥ {first}"),
            (first, last) if first.starts_with('-') => format!("{first} to {last}"),
            (first, last) => format!("{first}–{last}"),
        };
        runs.map(range).join(", ")
    }
}

/// Conditions on the columns that are left, and the choice where they hold.
type Advice = (Vec<String>, u32);

/// The values of one column that have the same advice for the inner columns.
struct Class {
    advice: Vec<Advice>,
    /// Among the values that are present.
    positions: Vec<usize>,
    /// The states of each line of the advice.
    members: Vec<Vec<u32>>,
}

/// The advice for these states, each with the states that it is for.
fn fold(mut states: Vec<u32>, columns: &[&Column], choices: &[u32]) -> Vec<(Advice, Vec<u32>)> {
    let is_settled = states.iter().map(|&state| choices[state as usize]).all_equal();
    let Some((column, inner)) = columns.split_first().filter(|_| !is_settled) else {
        // States that differ only in their options may share all variables.
        let groups = states.into_iter().into_group_map_by(|&state| choices[state as usize]);
        let groups = groups.into_iter().sorted();
        return groups
            .map(|(choice, states)| ((vec![ANY.into(); columns.len()], choice), states))
            .collect();
    };
    states.sort_by_key(|&state| column.ranks[state as usize]);
    let (mut present, mut numbers) = (Vec::new(), HashMap::default());
    let mut classes: Vec<Class> = Vec::new();
    for (rank, group) in &states.into_iter().chunk_by(|&state| column.ranks[state as usize]) {
        let (advice, members): (Vec<Advice>, Vec<Vec<u32>>) =
            fold(group.collect(), inner, choices).into_iter().unzip();
        let class = *numbers.entry(advice.clone()).or_insert(classes.len());
        if class == classes.len() {
            classes.push(Class {
                advice,
                positions: Vec::new(),
                members: vec![Vec::new(); members.len()],
            });
        }
        classes[class].positions.push(present.len());
        classes[class].members.iter_mut().zip(members).for_each(|(all, more)| all.extend(more));
        present.push(rank);
    }
    let unlisted =
        classes.iter().position_max_by_key(|class| class.positions.len()).filter(|&own| {
            !column.is_numeric
                && classes.len() > 1
                && classes[own].positions.len() >= LEAST_UNLISTED
        });
    if let Some(unlisted) = unlisted {
        classes[unlisted..].rotate_left(1);
    }
    let (mut lines, last) = (Vec::new(), classes.len() - 1);
    for (number, Class { advice, positions, members }) in classes.into_iter().enumerate() {
        let condition = match unlisted {
            Some(_) if number == last => ANY_OTHER.into(),
            _ => column.describe(&present, &positions),
        };
        for ((mut conditions, choice), members) in advice.into_iter().zip(members) {
            conditions.insert(0, condition.clone());
            lines.push(((conditions, choice), members));
        }
    }
    lines
}

/// Whether states that agree in these columns have the same choice.
fn decides<'a>(columns: impl Iterator<Item = &'a Column>, choices: &[u32]) -> bool {
    let mut groups = vec![0; choices.len()];
    for column in columns {
        let mut numbers = HashMap::default();
        for (group, rank) in groups.iter_mut().zip(&column.ranks) {
            let next = numbers.len();
            *group = *numbers.entry((*group, *rank)).or_insert(next);
        }
    }
    let mut first_choices = vec![None; choices.len()];
    groups
        .iter()
        .zip(choices)
        .all(|(&group, choice)| *first_choices[group].get_or_insert(choice) == choice)
}

impl Strategy {
    /// For each choice of the program, its advice in few rows. The work draws on the budget.
    pub fn digests(&self, coverage: Coverage) -> Result<Vec<Digest>> {
        self.places.iter().map(|(&place, states)| self.digest(place, states, coverage)).collect()
    }

    fn digest(&self, place: usize, states: &[u32], coverage: Coverage) -> Result<Digest> {
        let (mut fuel, mut values, mut choices, mut worths) =
            (Fuel::start(), Vec::new(), Vec::new(), Vec::new());
        let (mut numbers, mut options, mut menus) = (HashMap::default(), Vec::new(), Vec::new());
        let mut largest_log = f64::NEG_INFINITY;
        for &state in states {
            let Facts { values: own, options: offered, menu, choice } = self.facts(place, state)?;
            fuel.spend(CELL_STEPS * offered.len())?;
            fuel.keep(CELL_STEPS * (4 + own.len() + offered.len()))?;
            let numbered = offered.into_iter().map(|(text, worth)| {
                let number = *numbers.entry(text).or_insert_with_key(|text: &String| {
                    options.push(text.clone());
                    options.len() as u32 - 1
                });
                let size = worth.and_then(|worth| worth.size());
                largest_log = size.map_or(largest_log, |size| size.log2().max(largest_log));
                (number, size.map(|size| size.narrow()))
            });
            let numbered = numbered.collect_vec();
            choices.push(numbered[choice].0);
            worths.push(numbered);
            values.push(own);
            menus.push(menu);
        }
        if largest_log.is_finite() && !largest_log.exp2().is_normal() {
            return Err(Error::limit("the options' worths are outside the range of floats, so only --csv and --json can show the strategy"));
        }
        let mut columns = self.columns(place, &values, &mut fuel)?;
        drop(values);
        if !decides(columns.iter(), &choices) {
            columns.push(self.menu_column(&menus, &columns, &choices, &mut fuel)?);
        }
        // A number is easier to go by than a list that tells the same, so it is dropped last.
        let mut turns =
            columns.iter().rev().map(|own| (own.is_numeric, own.name.clone())).collect_vec();
        turns.sort_by_key(|(is_numeric, _)| *is_numeric);
        for (_, name) in turns {
            let Some(dropped) = columns.iter().rposition(|own| own.name == name) else { continue };
            fuel.spend(states.len() * columns.len() * CELL_STEPS / 4)?;
            let others = columns.iter().enumerate().filter(|(number, _)| *number != dropped);
            if columns[dropped].texts.len() == 1
                || decides(others.map(|(_, column)| column), &choices)
            {
                columns.remove(dropped);
            }
        }
        columns.iter_mut().for_each(|column| column.has_gaps = coverage == Coverage::BestPlay);
        let is_covered =
            |&state: &u32| coverage == Coverage::AnyPlay || self.is_met.contains(state as usize);
        let covered = states.iter().positions(is_covered).map(|number| number as u32).collect_vec();
        let orders = if columns.len() > MOST_REORDERED { 1 } else { columns.len().max(1) };
        fuel.spend(orders * states.len() * columns.len() * CELL_STEPS)?;
        let folded = (0..orders).map(|turn| {
            let mut order = columns.iter().collect_vec();
            order.rotate_left(turn);
            (fold(covered.clone(), &order, &choices), order)
        });
        let (lines, order) = folded.min_by_key(|(lines, _)| lines.len()).unwrap_or_default();

        let has_few = options.len() <= MOST_WORTH_COLUMNS;
        let worth = |state: u32, column: usize| {
            let (own, choice) = (&worths[state as usize], choices[state as usize]);
            let of = |option: u32| own.iter().find(|worth| worth.0 == option)?.1;
            let distance = |other: &f64| (other - of(choice).unwrap_or_default()).abs();
            let others = own.iter().filter(|worth| worth.0 != choice).filter_map(|worth| worth.1);
            match column {
                _ if has_few => of(column as u32),
                0 => of(choice),
                _ => others.min_by(|a, b| distance(a).total_cmp(&distance(b))),
            }
        };
        let headings =
            if has_few { options.clone() } else { vec!["this".into(), "next best".into()] };
        let rows = lines.into_iter().map(|((conditions, choice), members)| {
            let range = |column| {
                members.iter().filter_map(|&state| worth(state, column)).minmax().into_option()
            };
            let worths = (0..headings.len()).map(|column| range(column).map(Into::into)).collect();
            DigestRow { conditions, choice: options[choice as usize].clone(), worths }
        });
        Ok(Digest {
            line: self.line_of(place),
            text: self.rules.source.words(self.states.program.code.instructions[place].span),
            variables: order.iter().map(|column| column.name.clone()).collect(),
            rows: rows.collect(),
            options: headings,
        })
    }

    /// For states that differ only in their options. Where those are the parts of a hand, the longest
    /// is the hand, and tells as much as all of them.
    fn menu_column(
        &self,
        menus: &[Value],
        others: &[Column],
        choices: &[u32],
        fuel: &mut Fuel,
    ) -> Result<Column> {
        let labels = &self.rules.typed.labels;
        let longest = |menu: &Value| {
            let options = (0..menu.length().unwrap_or(0)).map(|option| menu.item(option));
            options.max_by_key(Value::size).unwrap_or(Value::Unset)
        };
        let column = Column::of("longest option".into(), menus.iter().map(longest), labels, fuel)?;
        let are_lists = column.texts.iter().all(|text| text.starts_with('['));
        match are_lists && decides(others.iter().chain([&column]), choices) {
            true => Ok(column),
            false => Column::of("the options".into(), menus.iter().cloned(), labels, fuel),
        }
    }

    fn columns(&self, place: usize, values: &[Vec<Value>], fuel: &mut Fuel) -> Result<Vec<Column>> {
        let (labels, mut columns) = (&self.rules.typed.labels, Vec::new());
        for (number, name) in self.names_at(place).into_iter().enumerate() {
            let own = || values.iter().map(|values| &values[number]);
            match own().map(|value| value.length().ok()).all_equal_value() {
                Ok(Some(length @ 1..=MOST_SPLIT_ITEMS)) => {
                    for item in 0..length {
                        columns.push(Column::of(
                            format!("{name}[{item}]"),
                            own().map(|list| list.item(item)),
                            labels,
                            fuel,
                        )?);
                    }
                }
                _ => columns.push(Column::of(name, own().cloned(), labels, fuel)?),
            }
        }
        Ok(columns)
    }
}
