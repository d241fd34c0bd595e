//! Chooses the method and the number type that answer a request.
//!
//! Each method *forecasts* its cost and its error before it runs. The quickest that fits the budget is
//! tried first, and fractions stand in where floats or residues fail. A float that is too near a tie to
//! round is *settled* by a finer method. No answer leaves here unless its error allows what was asked.

use crate::rounding::Rounding;
use crate::{Answer, ErrorBound, Forecast, Method, Numbers, Question, Request, Variant, Wanted};
use itertools::Itertools;
use prob_core::budget::{Budget, Cost, Meter};
use prob_core::{with_modulus, Error, ErrorKind, Result};

/// A method foreseen to take less than this runs without a look at the others.
const QUICK_NANOSECONDS: f64 = 1e7;
/// What a tie may cost to settle, where either neighbour would do.
const TIE_SECONDS: f64 = 2.0;

/// Answers a question by its own variants, inside the current [budget](prob_core::budget).
///
/// Fails if the question means nothing, if the modulus divides the answer's denominator, or with
/// [`ErrorKind::Limit`] if no method fits. The [crate] has an example.
pub fn answer<Q: Question>(question: &Q, request: Request) -> Result<Answer> {
    Planner::new(Q::VARIANTS, request)?.answer(question)
}

/// Answers many questions in one way, by any list of variants.
pub struct Planner<Q: 'static> {
    plan: Plan,
    methods: Vec<&'static Method<Q>>,
}

impl<Q: Question> Planner<Q> {
    /// Fails if the request names a variant that is missing, or that cannot give its numbers.
    pub fn new(variants: &[&'static Variant<Q>], request: Request) -> Result<Self> {
        let (mut methods, mut named) = (Vec::new(), Vec::new());
        for &&Variant { name, methods: own, .. } in variants {
            for method in own {
                named.push(Named { name, numbers: method.numbers, index: methods.len() });
                methods.push(method);
            }
        }
        Ok(Planner { plan: Plan::new(named, request)?, methods })
    }

    /// As [`answer`].
    #[inline]
    pub fn answer(&self, question: &Q) -> Result<Answer> {
        question.check()?;
        self.plan.answer(&(question, &self.methods[..]))
    }

    /// The error of the first method, if that is what would run, and at no cost worth planning for.
    /// A caller with millions of questions may then run the same algorithm without an [`Answer`].
    #[doc(hidden)]
    pub fn instant_error(&self) -> Option<ErrorBound> {
        self.methods[self.plan.first?].instant_error
    }

    /// Whether a chance with this error needs neither tidying nor settling.
    #[doc(hidden)]
    #[inline(always)]
    pub fn is_final(&self, chance: f64, error: ErrorBound) -> bool {
        (chance == 0.0 || (f64::MIN_POSITIVE..=1.0).contains(&chance))
            && self.plan.rounding.is_some_and(|rounding| rounding.is_sure_of_float(chance, error))
    }
}

/// A question of any type with its methods, so that planning is compiled once for all of them.
trait Posed {
    fn forecast(&self, method: Named) -> Result<Forecast>;
    fn solve(&self, method: Named) -> Result<Answer>;
    fn can_round(&self, method: Named) -> bool;
    fn round(&self, method: Named, decimals: u32) -> Result<Answer>;
}

impl<Q> Posed for (&Q, &[&Method<Q>]) {
    fn forecast(&self, method: Named) -> Result<Forecast> {
        self.1[method.index].forecast(self.0)
    }

    fn solve(&self, method: Named) -> Result<Answer> {
        self.1[method.index].solve(self.0)
    }

    fn can_round(&self, method: Named) -> bool {
        self.1[method.index].round.is_some()
    }

    fn round(&self, method: Named, decimals: u32) -> Result<Answer> {
        self.1[method.index]
            .round
            .map_or_else(|| self.solve(method), |round| round(self.0, decimals))
    }
}

/// A method, by its place among all of them, with the name of its variant.
#[derive(Clone, Copy)]
struct Named {
    name: &'static str,
    numbers: Numbers,
    index: usize,
}

struct Plan {
    request: Request<'static>,
    rounding: Option<Rounding>,
    /// Those of the variant that was asked for, or of all.
    methods: Vec<Named>,
    /// Every variant may settle a tie.
    all_methods: Vec<Named>,
    /// The first method of all, if it has the wanted numbers and no variant was named.
    first: Option<usize>,
}

impl Plan {
    fn new(all_methods: Vec<Named>, request: Request) -> Result<Plan> {
        let names = |methods: &[Named]| methods.iter().map(|method| method.name).dedup().join(", ");
        let chosen = request.variant.map(|name| {
            let found = all_methods.iter().map(|method| method.name).find(|known| *known == name);
            found.ok_or_else(|| {
                let names = names(&all_methods);
                Error::invalid(format!("no variant is called {name:?}; there are {names}"))
            })
        });
        let Request { wanted, printing, sizes, table_alone, .. } = request;
        let request =
            Request { wanted, variant: chosen.transpose()?, printing, sizes, table_alone };
        let (numbers, rounding) = match wanted {
            Wanted::Floats => (Numbers::Float, None),
            Wanted::Rounded(notation) | Wanted::Proven(notation) => match Rounding::to(notation) {
                Some(rounding) if !rounding.is_hopeless_for_floats() => {
                    (Numbers::Float, Some(rounding))
                }
                rounding => (Numbers::Exact, rounding),
            },
            Wanted::Fractions => (Numbers::Exact, None),
            Wanted::Residues(_) => (Numbers::Modular, None),
        };
        let serves = |method: &Named| [numbers, Numbers::Exact].contains(&method.numbers);
        let mut methods = all_methods.iter().copied().filter(serves).collect_vec();
        let others = names(&methods);
        methods.retain(|method| request.variant.map_or(true, |chosen| chosen == method.name));
        if methods.is_empty() {
            let name = request.variant.unwrap_or("this model");
            return Err(Error::limit(format!(
                "{name} works in floats alone, which cannot give that; use {others}"
            )));
        }
        let is_first = |method: &&Named| method.numbers == numbers && request.variant.is_none();
        let first = all_methods.first().filter(is_first).map(|method| method.index);
        Ok(Plan { request, rounding, methods, all_methods, first })
    }

    /// An answer is large, and a solver may want millions, so each step leaves it inside its `Result`.
    fn answer(&self, question: &dyn Posed) -> Result<Answer> {
        let mut meter = Meter::start();
        let outcome = match self.request.wanted {
            Wanted::Residues(prime) => with_modulus(prime, || self.residues(question)),
            Wanted::Fractions => self.best(&self.methods, &[Numbers::Exact], question, Cost::FREE),
            _ => self.rounded(question),
        };
        if let Ok(answer) = &outcome {
            let printing = self.request.printing.cost_of(answer);
            meter.charge(printing).map_err(|error| error.within("printing"))?;
        }
        outcome
    }

    #[inline]
    fn rounded(&self, question: &dyn Posed) -> Result<Answer> {
        let outcome =
            self.best(&self.methods, &[Numbers::Float, Numbers::Exact], question, Cost::FREE);
        match (&outcome, self.rounding) {
            (Ok(answer), Some(rounding)) if rounding.doubtful_part(answer).is_some() => {
                self.near_a_tie(question, rounding, outcome?)
            }
            _ => outcome,
        }
    }

    #[cold]
    fn near_a_tie(
        &self,
        question: &dyn Posed,
        rounding: Rounding,
        answer: Answer,
    ) -> Result<Answer> {
        if let Wanted::Rounded(_) = self.request.wanted {
            let brief = Budget { seconds: TIE_SECONDS, ..Budget::left() };
            return Ok(brief.apply(|| self.settled(question, rounding)).unwrap_or(answer));
        }
        drop(answer);
        let past_floats = format!("floats cannot vouch for {} decimals", rounding.decimals);
        self.settled(question, rounding).map_err(|error| error.within(past_floats))
    }

    /// An answer in which nothing can round either way.
    fn settled(&self, question: &dyn Posed, rounding: Rounding) -> Result<Answer> {
        let finely = |&method: &Named| {
            let forecast = question.can_round(method).then(|| question.forecast(method))?.ok()?;
            forecast.cost.foresee(|| question.round(method, rounding.decimals)).ok()
        };
        if let Some(answer) = self.all_methods.iter().find_map(finely) {
            return Ok(answer);
        }
        let answer = self.best(&self.all_methods, &[Numbers::Exact], question, Cost::FREE)?;
        match rounding.doubtful_part(&answer) {
            Some(part) => Err(Error::limit(format!("the {part} has no exact form here"))),
            None => Ok(answer),
        }
    }

    fn residues(&self, question: &dyn Posed) -> Result<Answer> {
        let float_methods = self
            .all_methods
            .iter()
            .filter(|method| self.request.sizes && method.numbers == Numbers::Float);
        let for_sizes = float_methods.filter_map(|&method| question.forecast(method).ok()).next();
        let reserve = for_sizes.map_or(Cost::FREE, |forecast| forecast.cost);
        let mut unlucky = None;
        // The prime may divide only a value on the way, which the fractions avoid.
        let direct = self.best(&self.methods, &[Numbers::Modular], question, reserve);
        let refusal = match direct {
            Ok(residues) if !self.request.sizes => return Ok(residues),
            Ok(residues) => {
                let sizes = self.best(
                    &self.all_methods,
                    &[Numbers::Float, Numbers::Exact],
                    question,
                    Cost::FREE,
                )?;
                let rows = |answer: &Answer| answer.table.as_ref().map(|table| table.chances.len());
                if rows(&sizes) == rows(&residues) {
                    return Ok(Answer { sizes: Some(Box::new(sizes)), ..residues });
                }
                None
            }
            Err(error) if error.kind() == ErrorKind::DivisionByZero => {
                unlucky = Some(format!("{error} on the way"));
                None
            }
            Err(error) if error.kind() == ErrorKind::Limit => error.shortfall().map(|_| error),
            Err(error) => return Err(error),
        };
        let fractions =
            self.best(&self.methods, &[Numbers::Exact], question, Cost::FREE).map_err(|error| {
                match unlucky {
                    Some(cause) => error.within(cause),
                    None => refusal.unwrap_or(error),
                }
            })?;
        let residues = fractions.residues()?;
        Ok(Answer { sizes: self.request.sizes.then(|| Box::new(fractions)), ..residues })
    }

    /// The answer of the quickest of `methods` that fits, in the first of `kinds` where one does,
    /// with `reserve` left in the budget.
    #[inline]
    fn best(
        &self,
        methods: &[Named],
        kinds: &[Numbers],
        question: &dyn Posed,
        reserve: Cost,
    ) -> Result<Answer> {
        let mut refusals = Refusals::default();
        for &numbers in kinds {
            let mut slow = Vec::new();
            for &named in methods.iter().filter(|method| method.numbers == numbers) {
                let outcome = match question.forecast(named) {
                    Ok(forecast)
                        if forecast.is_metered || forecast.cost.nanoseconds > QUICK_NANOSECONDS =>
                    {
                        slow.push((named, forecast));
                        continue;
                    }
                    Ok(forecast) => self.run(named, &forecast, question, reserve),
                    Err(error) => Err(error),
                };
                let Err(error) = outcome else { return outcome };
                refusals.note(self.placed(error, named))?;
            }
            let rank = |forecast: &Forecast| {
                if forecast.is_metered {
                    f64::INFINITY
                } else {
                    forecast.cost.nanoseconds
                }
            };
            slow.sort_by(|(_, a), (_, b)| rank(a).total_cmp(&rank(b)));
            for (named, forecast) in slow {
                match self.run(named, &forecast, question, reserve) {
                    Ok(answer) => return Ok(answer),
                    Err(error) => refusals.note(self.placed(error, named))?,
                }
            }
        }
        Err(refusals.0.unwrap_or_else(|| Error::limit("no method has this number type")))
    }

    #[inline]
    fn run(
        &self,
        method: Named,
        forecast: &Forecast,
        question: &dyn Posed,
        reserve: Cost,
    ) -> Result<Answer> {
        (forecast.cost + self.request.printing.cost(forecast.rows, forecast.bits) + reserve)
            .afford()?;
        let mut outcome = forecast.cost.foresee(|| question.solve(method));
        let Ok(answer) = &mut outcome else { return outcome };
        if self.request.table_alone && answer.table.is_some() {
            answer.summary.clear();
        }
        answer.error = answer.error.max(forecast.error);
        answer.tidy()?;
        outcome
    }

    /// A refusal says which method made it, as far as the caller can choose another.
    #[cold]
    fn placed(&self, error: Error, Named { name, numbers, .. }: Named) -> Error {
        match (error.kind(), self.request.variant, numbers) {
            (ErrorKind::Limit, Some(_), numbers) => {
                error.within(format_args!("{name} in {}", numbers.name()))
            }
            (ErrorKind::Limit, None, Numbers::Exact) => error.within("in fractions"),
            _ => error,
        }
    }
}

/// The most helpful refusal so far: the first division by zero, else the first that a larger
/// budget would cure, else the first.
#[derive(Default)]
struct Refusals(Option<Error>);

impl Refusals {
    /// Passes on an error that no other method could avoid.
    #[cold]
    fn note(&mut self, error: Error) -> Result<()> {
        if !matches!(error.kind(), ErrorKind::Limit | ErrorKind::DivisionByZero) {
            return Err(error);
        }
        let rank = |error: &Error| {
            (error.kind() == ErrorKind::DivisionByZero, error.shortfall().is_some())
        };
        if self.0.as_ref().map_or(true, |known| rank(&error) > rank(known)) {
            self.0 = Some(error);
        }
        Ok(())
    }
}
