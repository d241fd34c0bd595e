//! A problem's format, joined to the planner.

use super::entry::{About, Entry, Prepared, VariantInfo};
use super::generate::{Generator, Random, Size};
use super::request::{Request, Wanted};
use super::tolerance::Tolerance;
use prob_core::budget::Budget;
use prob_core::exact::BigRational;
use prob_core::judge::{answer_cases, read_cases, Answers, Cases, Notation, Problem, Reader};
use prob_core::{Error, Result};
use prob_models::{
    Answer, ErrorBound, Key, Limit, Planner, Printing, Question, Value, Values, Variant,
};
use std::fmt::Display;
use std::io::Write;

/// The most decimals that the writer takes from a float.
const FLOAT_DECIMALS: u32 = 14;

/// Everything about the problem `P` that a submission to the judge does not need. Its cases ask
/// the question `Q`: a model's, or its own.
pub struct Solver<P: Problem + 'static, Q: 'static = <P as Problem>::Case> {
    pub about: About,
    pub(crate) question: fn(&P::Case) -> &Q,
    /// The default first, then the others from fast to slow.
    pub(crate) variants: &'static [&'static Variant<Q>],
    pub(crate) generator: Generator<P::Case>,
}

/// How the cases of one input are answered.
struct Plan<Q: 'static> {
    planner: Planner<Q>,
    budget: Budget,
    form: Form,
    /// Of the submission's answers, if those are what is wanted and take only a few operations.
    instant_error: Option<ErrorBound>,
}

impl<Q: Question> Plan<Q> {
    /// Where planning would cost more than the answer, that is what the submission `solve`s. A
    /// refusal or a near tie still goes to the planner.
    #[inline(always)]
    fn answer(&self, question: &Q, solve: impl FnOnce() -> Result<Answers>) -> Result<Answers> {
        #[cfg(not(target_family = "wasm"))]
        super::guard::begin_case();
        if let Some(error) = self.instant_error {
            let answers = solve();
            let is_final = |&chance: &f64| self.planner.is_final(chance, error);
            match &answers {
                Ok(Answers::Chances(chances)) if chances.iter().all(is_final) => return answers,
                Ok(Answers::Fractions(_)) => return answers,
                _ => {}
            }
        }
        self.planned_answer(question)
    }

    #[inline(never)]
    fn planned_answer(&self, question: &Q) -> Result<Answers> {
        self.budget.apply(|| match &mut self.planner.answer(question) {
            Ok(answer) => Ok(self.form.take_from(answer)),
            Err(error) => Err(error.clone()),
        })
    }
}

/// How answers are to be written.
struct Form {
    notation: Notation,
    infinite: &'static str,
}

impl Form {
    /// With what to ask the planner for, where the judge's notation is `own`.
    fn new<'a>(
        about: &About,
        own: Notation,
        request: Request<'a>,
    ) -> (Form, prob_models::Request<'a>) {
        use prob_models::Wanted::{Floats, Fractions, Proven, Residues, Rounded};
        let with_decimals = |count| match own {
            Notation::Exponential(_) => Notation::Exponential(count),
            _ => Notation::Fixed(count),
        };
        let (notation, numbers) = match (request.wanted, about.tolerance) {
            (Wanted::Digits(count), _) => (with_decimals(count), Proven(with_decimals(count))),
            (Wanted::Exact, _) => (Notation::Unrounded, Fractions),
            (Wanted::Modulo(prime), _) | (_, Tolerance::Residues(prime)) => {
                (Notation::Unrounded, Residues(prime))
            }
            (_, Tolerance::Fractions) => (Notation::Unrounded, Fractions),
            (Wanted::Reference, _) => (with_decimals(FLOAT_DECIMALS), Floats),
            (Wanted::Judge, _) => (own, Rounded(own)),
        };
        let mut planned = prob_models::Request::from(numbers);
        (planned.variant, planned.printing, planned.table_alone) =
            (request.variant, printing(notation), true);
        (Form { notation, infinite: about.infinite }, planned)
    }

    fn take_from(&self, answer: &mut Answer) -> Answers {
        let values = match (answer.table.take(), answer.summary.pop()) {
            (Some(table), _) => table.chances,
            (None, Some((key, Some(Value::Float(float))))) if !self.is_past_floats() => {
                let list = if key == Key::Mean { Answers::Means } else { Answers::Chances };
                return list(vec![float.narrow()]);
            }
            (None, Some((_, Some(Value::Float(float))))) => Values::Wide(vec![float]),
            (None, Some((_, Some(Value::Fraction(fraction))))) => Values::Fractions(vec![fraction]),
            (None, Some((_, Some(Value::Residue(residue))))) => Values::Residues(vec![residue]),
            (None, _) => return Answers::Word(self.infinite),
        };
        match values {
            Values::Fractions(fractions) => Answers::Exact(fractions),
            Values::Residues(residues) => Answers::Residues(residues),
            Values::ShortFractions(short) if self.notation == Notation::Unrounded => {
                Answers::Fractions(short)
            }
            Values::Floats(chances) if !self.is_past_floats() => Answers::Chances(chances),
            Values::Scientific(chances) if !self.is_past_floats() => Answers::Tails(chances),
            other => Answers::Exact(other.iter().map(as_fraction).collect()),
        }
    }

    fn is_past_floats(&self) -> bool {
        matches!(self.notation, Notation::Fixed(decimals) | Notation::Exponential(decimals) if decimals > FLOAT_DECIMALS)
    }
}

/// The writer rounds a fraction to any number of decimals.
fn as_fraction(value: Value) -> BigRational {
    match value {
        Value::Fraction(fraction) => fraction,
        float => {
            float.size().and_then(|size| BigRational::from_float(size.narrow())).unwrap_or_default()
        }
    }
}

fn printing(notation: Notation) -> Printing {
    const ROW_NANOSECONDS: f64 = 60.0;
    const DECIMAL_NANOSECONDS: f64 = 10.0;
    match notation {
        Notation::Fixed(decimals) | Notation::Exponential(decimals)
            if decimals > FLOAT_DECIMALS =>
        {
            Printing {
                row_nanoseconds: DECIMAL_NANOSECONDS * f64::from(decimals),
                fraction_passes: 3.0,
            }
        }
        _ => Printing { row_nanoseconds: ROW_NANOSECONDS, fraction_passes: 2.0 },
    }
}

impl<P: Problem, Q: Question> Solver<P, Q> {
    fn plan(&self, request: Request) -> Result<Plan<Q>> {
        let (form, planned) = Form::new(&self.about, P::NOTATION, request);
        let planner = Planner::new(self.variants, planned)?;
        let instant_error = planner.instant_error().filter(|_| request.wanted == Wanted::Judge);
        Ok(Plan { planner, budget: request.budget, form, instant_error })
    }

    fn parse(case: &str) -> Result<P::Case> {
        P::read(&mut Reader::new(case.as_bytes()))?
            .ok_or_else(|| Error::invalid("no case is given"))
    }
}

impl<P: Problem, Q: Question> Entry for Solver<P, Q>
where
    P::Case: Display,
{
    fn name(&self) -> &'static str {
        P::NAME
    }

    fn about(&self) -> &About {
        &self.about
    }

    fn variants(&self) -> Vec<VariantInfo> {
        let in_words = |limit: &Limit<Q>| format!("{} ≤ {}", limit.name, limit.most);
        let info = |&&Variant { name, summary, methods }: &&Variant<Q>| {
            let methods = methods
                .iter()
                .map(|method| (method.numbers, method.limits.iter().map(in_words).collect()));
            VariantInfo { name, summary, methods: methods.collect() }
        };
        self.variants.iter().map(info).collect()
    }

    fn solve(&self, input: &mut Reader, output: &mut dyn Write, request: Request) -> Result<()> {
        let plan = self.plan(request)?;
        answer_cases::<P>(input, output, plan.form.notation, |case| {
            plan.answer((self.question)(case), || P::solve(case))
        })
    }

    fn prepare(&self, case: &str, request: Request) -> Result<Prepared> {
        let (plan, case, question) = (self.plan(request)?, Self::parse(case)?, self.question);
        Ok(Box::new(move || plan.answer(question(&case), || P::solve(&case))))
    }

    fn split(&self, input: &mut Reader) -> Result<Vec<String>> {
        Ok(read_cases::<P>(input)?.iter().map(ToString::to_string).collect())
    }

    fn join(&self, cases: &[String]) -> String {
        let count = match P::CASES {
            Cases::Counted(_) => format!("{}\n", cases.len()),
            _ => String::new(),
        };
        count + &cases.concat() + self.about.end_marker
    }

    fn most_cases(&self) -> Option<usize> {
        let most = match P::CASES {
            Cases::Counted(field) => *field.judge.end() as u64,
            Cases::UntilEnd { judge_most } => judge_most,
            Cases::One => 1,
            _ => u64::MAX,
        };
        (most < u32::MAX.into()).then_some(most as usize)
    }

    fn generate(&self, random: &mut Random, size: Size) -> Vec<String> {
        let count = match size {
            Size::Max => self.most_cases().unwrap_or(5),
            _ => (random.within(1..=5) as usize).min(self.most_cases().unwrap_or(usize::MAX)),
        };
        (0..count).map(|_| (self.generator.random)(random, size).to_string()).collect()
    }

    fn simpler(&self, case: &str) -> Vec<String> {
        let simpler = Self::parse(case).map(|case| (self.generator.simpler)(&case));
        simpler.iter().flatten().map(ToString::to_string).collect()
    }

    fn ladder(&self) -> (&'static str, Vec<(u64, String)>) {
        let Generator { size_name, sizes, of_size, .. } = self.generator;
        let rung = |&size: &u64| (size, of_size(&mut Random::new(size), size).to_string());
        (size_name, sizes.iter().map(rung).collect())
    }
}
