//! The document as JSON. It is streamed, one row a line, since a table may have millions.

use crate::case::{Case, Sample, NEVER};
use crate::document::Document;
use crate::figure::{float_text, is_past_doubles, Figure, Fractions};
use crate::notation::size;
use crate::reply::{Place, Reply};
use crate::strategy::Advice;
use prob_models::{Answer, Wanted};
use prob_rules::{Estimate, Situation};
use serde_json::{json, Value};
use std::io::{Result, Write};

/// What starts each item of an outer list, and of a list inside a reply.
const OUTER: &str = "\n ";
const INNER: &str = "\n  ";

struct Json<'a> {
    out: &'a mut dyn Write,
    fractions: Fractions,
    /// An estimated reply is one line with no spaces.
    is_compact: bool,
}

type Item<'a> = dyn FnMut(&mut Json, usize) -> Result<()> + 'a;

pub fn write(out: &mut dyn Write, document: &Document) -> Result<()> {
    let json = &mut Json { out, fractions: Fractions::default(), is_compact: false };
    json.put("{")?;
    match (&document.sweep, &document.cases[..]) {
        (Some(sweep), cases) => {
            let names = Vec::from_iter(sweep.axes.iter().map(|axis| &axis.name));
            match &names[..] {
                [name] => write!(json.out, r#""parameter": {}, "#, json!(name))?,
                names => write!(json.out, r#""parameters": {}, "#, json!(names))?,
            }
            json.list(r#""sweep": ["#, cases.len(), &mut |json, number| {
                match &Vec::from_iter(sweep.settings(number).iter().map(|own| own.json()))[..] {
                    [value] => write!(json.out, r#"{OUTER}{{"value": {value}, "#)?,
                    values => write!(json.out, r#"{OUTER}{{"values": [{}], "#, values.join(","))?,
                }
                json.case(&cases[number])?;
                json.put("}")
            })?;
        }
        // The first is as if it were alone, with the others under `vs`.
        (None, [first, rivals @ ..]) if !rivals.is_empty() => {
            json.named(first)?;
            json.list(",\n \"vs\": [", rivals.len(), &mut |json, number| {
                json.put("\n{")?;
                json.named(&rivals[number])?;
                json.put("}")
            })?;
        }
        (None, alone) => json.case(&alone[0])?,
    }
    json.put("}\n")
}

/// The methods for a case and a reply write fields, with no braces around them.
impl Json<'_> {
    /// Keys and punctuation.
    fn put(&mut self, syntax: &str) -> Result<()> {
        if !self.is_compact {
            return self.out.write_all(syntax.as_bytes());
        }
        syntax.split_whitespace().try_for_each(|part| self.out.write_all(part.as_bytes()))
    }

    /// Syntax, and then a string.
    fn text(&mut self, before: &str, text: &str) -> Result<()> {
        self.put(before)?;
        Ok(serde_json::to_writer(&mut *self.out, text)?)
    }

    /// After its `opening`, which ends with its bracket, `item` writes so many items.
    fn list(&mut self, opening: &str, count: usize, item: &mut Item) -> Result<()> {
        self.put(opening)?;
        for number in 0..count {
            self.put(if number > 0 { "," } else { "" })?;
            item(self, number)?;
        }
        self.put(if opening.ends_with('[') { "]" } else { "}" })
    }

    /// Syntax, and then a figure.
    fn figure(&mut self, before: &str, figure: Figure) -> Result<()> {
        self.put(before)?;
        let Some(value) = &figure.value else { return self.put("null") };
        if let Some(Estimate { value, low, high }) = figure.estimate {
            return write!(self.out, "{}", json!({ "float": value, "low": low, "high": high }));
        }
        let size = size(value);
        let float = float_text(size);
        write!(self.out, r#"{{"float": {float}"#)?;
        // Most readers would take the number for infinity, zero or null.
        if is_past_doubles(size) {
            write!(self.out, r#", "scientific": "{float}""#)?;
        }
        match (figure.wanted, figure.asked_form(&mut self.fractions)) {
            (_, None) => self.put("}"),
            (Wanted::Residues(_), Some(text)) => write!(self.out, r#", "mod": {text}}}"#),
            (Wanted::Fractions, Some(text)) => write!(self.out, r#", "exact": "{text}"}}"#),
            (_, Some(text)) => write!(self.out, r#", "digits": "{text}"}}"#),
        }
    }

    fn named(&mut self, case: &Case) -> Result<()> {
        write!(self.out, "\"label\": {},\n ", json!(case.name))?;
        self.case(case)
    }

    fn case(&mut self, case: &Case) -> Result<()> {
        let Some(never) = &case.never else { return self.reply(&case.replies[0]) };
        if let Some(Sample { runs, kept }) = case.sample {
            write!(self.out, r#""estimate": {}, "#, json!({ "runs": runs, "kept": kept }))?;
        }
        self.figure(r#""never": "#, never.figure(NEVER))?;
        if let Some(cut) = case.cut {
            let (value, wanted) = (Some(cut.into()), Wanted::Floats);
            self.figure(r#", "cut": "#, Figure { value, wanted, residue: None, estimate: None })?;
        }
        self.list(r#", "reports": ["#, case.replies.len(), &mut |json, number| {
            let reply = &case.replies[number];
            json.put(OUTER)?;
            json.is_compact = reply.is_estimate();
            json.text(r#"{"label": "#, &reply.reading)?;
            json.put(", ")?;
            json.reply(reply)?;
            json.is_compact = false;
            json.put("}")
        })?;
        case.advice.as_ref().map_or(Ok(()), |advice| self.strategy(advice))
    }

    fn reply(&mut self, reply: &Reply) -> Result<()> {
        let Answer { summary, table, means, .. } = &reply.answer;
        self.list(r#""summary": {"#, summary.len(), &mut |json, line| {
            json.text(INNER, summary[line].0.name())?;
            json.figure(": ", reply.figure(Place::Line(summary[line].0)))
        })?;
        if let Some(table) = table {
            self.list(",\n \"table\": [", table.chances.len(), &mut |json, row| {
                json.text("\n  {\"label\": ", &reply.label(Place::Row(row)))?;
                json.figure(r#", "chance": "#, reply.figure(Place::Row(row)))?;
                json.put("}")
            })?;
        }
        if let Some(means) = means {
            self.list(",\n \"means\": [", means.len(), &mut |json, item| {
                json.figure(INNER, reply.figure(Place::Item(item)))
            })?;
        }
        match reply.endless_items {
            Some(items) => write!(self.out, r#", "means": {}"#, json!(vec![(); items])),
            None => Ok(()),
        }
    }

    fn strategy(&mut self, advice: &Advice) -> Result<()> {
        self.put(",\n \"strategy\": [")?;
        for (number, situation) in advice.situations().enumerate() {
            let Situation { line, variables, options, choice, .. } = situation?;
            let (comma, state) = (if number > 0 { "," } else { "" }, Value::from_iter(variables));
            write!(self.out, r#"{comma}{OUTER}{{"line": {line}, "state": {state}"#)?;
            self.text(r#", "choice": "#, &options[choice].0)?;
            self.list(r#", "options": ["#, options.len(), &mut |json, number| {
                let (option, worth) = &options[number];
                json.text(if number > 0 { r#" {"option": "# } else { r#"{"option": "# }, option)?;
                json.figure(r#", "worth": "#, advice.worth(worth.clone()))?;
                json.put("}")
            })?;
            self.put("}")?;
        }
        self.put("]")
    }
}
