//! The question of each design that `prob ask` compares.
//!
//! For dice, a name is one in the notation, and a rival is another roll. For the other models, a name
//! is that of an argument, and a rival changes some of them.

use super::line::{Line, Parsers};
use super::question::Question;
use super::template::{filled, has_name};
use crate::compare::settings::{pairs, placed, Pair};
use crate::compare::values::sweep;
use crate::compare::{rival_context, Comparison, Design};
use crate::failure::Failure;
use crate::host::{Purpose, Session};
use itertools::Itertools;
use prob_core::{Error, Result};
use prob_report::quoted;
use std::cell::{Cell, RefCell};
use std::collections::hash_map::{Entry, HashMap};
use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};
use std::rc::Rc;

pub struct Designs<'a> {
    pub comparison: Comparison,
    /// The first design's and each rival's, with every value but those that are swept.
    rivals: Vec<Rival>,
    parsers: RefCell<Parsers>,
    session: &'a Session,
    /// Stdin can be read only once.
    files: RefCell<HashMap<PathBuf, Rc<[u8]>>>,
    /// Whether the rolls so far are comparisons.
    are_comparisons: Cell<Option<bool>>,
}

#[derive(Clone)]
struct Rival {
    line: Line,
    /// For dice, the notation and the values of its names.
    roll: Option<(String, Vec<Pair>)>,
}

impl<'a> Designs<'a> {
    pub fn new(
        line: &Line,
        set: &[Pair],
        vs: &[String],
        session: &'a Session,
    ) -> Result<Designs<'a>> {
        let (parsers, in_place) = (Parsers::new(), line.sweeps());
        for (name, value) in &in_place {
            sweep(value).map_err(|error| error.within(format_args!("{name} {}", quoted(value))))?;
        }
        let mut comparison = Comparison::of(&[&in_place, set].concat())?;
        // The odds 75/25 are not the number 3.
        for axis in comparison.axes.iter_mut().filter(|axis| axis.name == "featured") {
            axis.values
                .iter_mut()
                .for_each(|own| drop(own.number.take_if(|_| own.text.contains('/'))));
        }
        let mut rivals = vec![Rival::first(line, !vs.is_empty())?];
        for (name, value) in &comparison.fixed {
            rivals[0].set(name, value, &parsers).map_err(|error| placed(error, name, value))?;
        }
        for word in vs {
            let rival = rivals[0].rival(word, &comparison, &parsers);
            rivals.push(rival.map_err(|error| error.within(rival_context(word)))?);
        }
        let rolls = rivals.iter().filter_map(|rival| Some(&rival.roll.as_ref()?.0)).collect_vec();
        for (name, value) in set {
            if !rolls.is_empty() && !rolls.iter().any(|roll| has_name(roll, name)) {
                let cause = format!("the roll has no {}; write a name as in (n)d6", quoted(name));
                return Err(placed(Error::invalid(cause), name, value));
            }
        }
        let names = [rivals[0].name(&rivals[1..])].into_iter();
        comparison.add_rivals(names.chain(vs.iter().map(|word| word.trim().into())).collect())?;
        let (parsers, files, are_comparisons) =
            (parsers.into(), Default::default(), Cell::new(None));
        Ok(Designs { comparison, rivals, parsers, session, files, are_comparisons })
    }

    pub fn typed(&self) -> String {
        self.rivals[0].line.typed()
    }

    /// The rolls, with their names in them.
    pub fn subject(&self) -> Option<String> {
        let rolls = self.rivals.iter().map(|rival| Some(rival.roll.as_ref()?.0.trim()));
        Some(rolls.collect::<Option<Vec<_>>>()?.into_iter().unique().join("  vs  "))
    }

    pub fn question(&self, design: &Design) -> std::result::Result<Question, Failure> {
        let (mut rival, parsers) =
            (self.rivals[design.rival].clone(), &mut *self.parsers.borrow_mut());
        let mut read = || {
            for (name, value) in &design.swept {
                rival.set(name, value, parsers)?;
            }
            if let Some((roll, values)) = &rival.roll {
                let values = values.iter().map(|(name, value)| (&**name, &**value)).collect_vec();
                rival.line.replace_operands(&[&filled(roll, &values)?], parsers)?;
            }
            parsers.read(&rival.line)?.question(&|file| self.open(file))
        };
        let question = read().map_err(|failure| self.comparison.placed(failure, design))?;
        let kind = question.is_comparison;
        if self.are_comparisons.replace(Some(kind)) == Some(!kind) {
            let cause = "--vs sets totals beside totals, or comparisons beside comparisons";
            return Err(Error::invalid(cause).into());
        }
        Ok(question)
    }

    fn open(&self, file: &Path) -> Result<Box<dyn Read + 'a>> {
        let open = || self.session.host.open(file, Purpose::Chain);
        if self.comparison.is_lone() {
            return open();
        }
        let bytes = match self.files.borrow_mut().entry(file.into()) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(new) => new.insert(self.session.read_all(open()?)?.into()).clone(),
        };
        Ok(Box::new(Cursor::new(bytes)))
    }
}

impl Rival {
    fn first(line: &Line, has_rivals: bool) -> Result<Rival> {
        if line.model != "dice" {
            return Ok(Rival { line: line.clone(), roll: None });
        }
        let words = line.operands();
        if let Some(option) = words[1..].iter().find(|word| word.starts_with("--")) {
            return Err(Error::invalid(format!(
                "there is no option {}; see --help",
                quoted(option)
            )));
        }
        // With both, a word after `--vs d8` could belong to either roll.
        if words.len() > 1 && has_rivals {
            return Err(Error::invalid("with --vs, put each expression in quotes"));
        }
        Ok(Rival { line: line.clone(), roll: Some((words.join(" "), Vec::new())) })
    }

    fn set(&mut self, name: &str, value: &str, parsers: &Parsers) -> Result<()> {
        let Some((_, values)) = &mut self.roll else { return self.line.set(name, value, parsers) };
        values.retain(|(own, _)| own != name);
        values.push((name.into(), value.into()));
        Ok(())
    }

    /// That of a word of `--vs`.
    fn rival(&self, word: &str, comparison: &Comparison, parsers: &Parsers) -> Result<Rival> {
        let mut rival = self.clone();
        let values = match &mut rival.roll {
            None => rival.line.change(word, parsers)?,
            Some((roll, values)) => {
                let name = word.split_once('=').map(|(name, _)| name.trim());
                if values.iter().any(|(own, _)| Some(own.as_str()) == name) {
                    pairs(word)?
                } else {
                    *roll = word.into();
                    Vec::new()
                }
            }
        };
        comparison.check_rival(&values)?;
        values.iter().try_for_each(|(name, value)| rival.set(name, value, parsers))?;
        Ok(rival)
    }

    /// What tells it from the `others`.
    fn name(&self, others: &[Rival]) -> String {
        let name = match &self.roll {
            None => self.line.beside(&others.iter().map(|own| own.line.clone()).collect_vec()),
            Some((roll, _)) => roll.trim().into(),
        };
        if name.is_empty() {
            "as written".into()
        } else {
            name
        }
    }
}
