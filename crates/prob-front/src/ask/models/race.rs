//! `prob ask race`.

use crate::ask::arguments::{chance, spelled};
use crate::ask::question::{planned, Question};
use itertools::Itertools;
use prob_core::{Error, Real, Result};
use prob_models::race::Race;
use prob_report::{listed, quoted, shortened, Captions};

const MAX_SYMBOLS: usize = 256;

pub const HELP: &str = "\
Patterns of only H and T mean a fair coin, and of only 1 to 6 a fair die. Others need --odds.

Example: in Penney's game, how often does THH come before HHT?
  $ prob ask race HHT THH
  THH      0.75     75.00%  3/4";

#[derive(clap::Args)]
pub struct Options {
    /// A sequence of symbols, one character each
    #[arg(value_name = "PATTERN", required = true)]
    patterns: Vec<String>,
    /// The chance of each symbol; they must sum to 1
    #[arg(long, value_name = "A=P,B=P,…", value_parser = symbol_odds, value_delimiter = ',')]
    odds: Vec<(char, Real)>,
}

fn symbol_odds(text: &str) -> Result<(char, Real)> {
    let parts = text
        .rsplit_once('=')
        .and_then(|(symbol, odds)| Some((symbol.trim().chars().exactly_one().ok()?, odds)));
    let (symbol, odds) = parts
        .ok_or_else(|| Error::invalid("give one character and its chance, as in H=0.6,T=0.4"))?;
    Ok((symbol, chance(odds)?))
}

impl Options {
    /// The symbols with their chances, and those in words.
    fn source(&self) -> Result<(Vec<(char, Real)>, String)> {
        if self.odds.is_empty() {
            let letters = self.patterns.concat();
            let covers = |symbols: &&str| letters.chars().all(|symbol| symbols.contains(symbol));
            let Some(symbols) = ["HT", "ht", "123456"].into_iter().find(covers) else {
                return Err(Error::invalid("patterns that are not all H and T, or all 1 to 6, need --odds, as in --odds A=0.7,B=0.3"));
            };
            let words =
                if symbols.len() == 2 { "Flipping a fair coin" } else { "Rolling a fair die" };
            let each = Real::fraction(1, symbols.len() as u64);
            let odds = symbols.chars().map(|symbol| (symbol, each.clone()));
            return Ok((odds.collect(), words.into()));
        }
        if self.odds.len() > MAX_SYMBOLS {
            return Err(Error::limit(format!("--odds is past the limit of {MAX_SYMBOLS} symbols")));
        }
        if let Some(symbol) = self.odds.iter().map(|odds| odds.0).duplicates().next() {
            return Err(Error::invalid(format!("--odds gives {symbol:?} twice")));
        }

        let words = self.odds.iter().map(|(symbol, odds)| format!("{symbol} ({})", spelled(odds)));
        Ok((self.odds.clone(), format!("Drawing {}", listed(words, "or"))))
    }

    pub fn question(self) -> Result<Question> {
        let (odds, source) = self.source()?;
        let index = |symbol: char| match odds.iter().position(|odds| odds.0 == symbol) {
            Some(index) => Ok(index as u8),
            None => Err(Error::invalid(format!("--odds gives no chance for {symbol:?}"))),
        };
        if let Some(pattern) = self.patterns.iter().duplicates().next() {
            return Err(Error::invalid(format!("the pattern {} is given twice", quoted(pattern))));
        }
        let indices = |pattern: &String| pattern.chars().map(index).collect();
        let patterns = self.patterns.iter().map(indices).collect::<Result<_>>()?;
        let race = Race { odds: odds.into_iter().map(|odds| odds.1).collect(), patterns };
        let names = listed(self.patterns.iter().map(|pattern| shortened(pattern, 40)), "or");
        let which = if self.patterns.len() > 1 { ", and which comes first" } else { "" };
        let reading = format!("{source} until {names} comes: how long it takes{which}.");
        let question =
            Question::new(reading, planned(race)).by("pattern", Captions::Names(self.patterns));
        Ok(question.measuring("chance", "mean length", "chance of coming first"))
    }
}
