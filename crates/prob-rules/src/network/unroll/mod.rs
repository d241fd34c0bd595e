//! Runs a stretch once, on symbols, and leaves its network.
//!
//! What is the same in every run is simply done, so loops are written out and each item of a list is a
//! node of its own. A branch on a node splits the *path* in two, each with a *guard*: the truth of the
//! runs that take it. The path that is furthest behind goes first, so both sides of an `if` meet at its
//! end, and merge there. A path *leaves* the stretch at whatever needs known values: a choice, a loop
//! whose length varies, or the end.

mod chances;
mod counters;
mod lists;
mod operations;
mod outputs;
mod symbols;

pub use outputs::{Effect, Mean, Stretch};
pub use symbols::stood_for;

use super::builder::{Builder, FALSE, TRUE};
use super::lexicon::Lexicon;
use super::node::{Fold, Id};
use crate::reduce::Reduced;
use crate::typed::{Action, Instruction, Slot, Variable};
use crate::value::{Builtin, Value};
use crate::Rules;
use foldhash::HashMap;
use prob_core::{Error, ErrorKind, Result, Wide};
use std::collections::{BTreeMap, BTreeSet};
use symbols::{Symbol, UNSET};

/// A stretch is given up after so many steps. Past the fewer, it is given up as soon as it has taken
/// more steps than the explorer would have made moves, unless it holds a list of draws.
const MOST_STEPS: usize = 3_000_000;
const FEW_STEPS: usize = 2000;

/// Why an instruction is not carried out.
enum Stop {
    /// The path leaves the stretch before it, for this reason.
    Leaves(&'static str),
    /// It fails in every run on this path.
    Mistake(Cause),
    /// Symbols of these kinds need the general way.
    Unsupported,
    TooLong,
    Refused(Error),
}

type Attempt<T> = std::result::Result<T, Stop>;

impl From<Error> for Stop {
    fn from(error: Error) -> Stop {
        match error.kind() {
            ErrorKind::Invalid => Stop::Mistake(Cause::Known(error)),
            _ => Stop::Refused(error),
        }
    }
}

/// An instruction that may fail.
pub struct Check {
    pub place: usize,
    /// Whether a run comes to it, and it fails.
    pub fails: Id,
    pub cause: Cause,
}

pub enum Cause {
    Known(Error),
    /// What this action says of the values that these nodes then have.
    Inputs(Action, Vec<Id>),
}

impl Cause {
    fn inputs(&self) -> &[Id] {
        match self {
            Cause::Known(_) => &[],
            Cause::Inputs(_, inputs) => inputs,
        }
    }
}

#[derive(Clone)]
struct Path {
    guard: Id,
    /// A random number that its two halves share out when it splits. So a merged path that has a
    /// known share is the path that had it before, but for a chance of 2⁻¹²⁸.
    share: u128,
    /// The program's, and then one for each [`Effect`] that is no slot.
    slots: Vec<Symbol>,
    /// How many states the explorer would have here, at most.
    states: f64,
}

/// How far the unrolling has come.
#[derive(Clone, Copy)]
struct Progress {
    reads: usize,
    checks: usize,
    /// Whether an `observe` has failed.
    discarded: Id,
    /// The moves that the explorer would have made, at most.
    plain_moves: f64,
}

/// A place where all runs are together, and the lists of draws have just been used up.
struct Rest {
    at: usize,
    path: Path,
    progress: Progress,
}

/// A state at a chance.
pub struct Entry<'a> {
    pub rules: &'a Rules,
    pub program: &'a Reduced,
    pub place: usize,
    pub slots: &'a [Value],
}

/// What is known of a stretch, even of one that is given up.
#[derive(Default)]
pub struct Findings {
    pub steps: usize,
    /// The moves that the explorer would make in its place, at most.
    pub plain_moves: f64,
    /// The first list of draws, by its slot.
    pub list: Option<usize>,
    /// The first place where such a list is still needed whole, and why.
    pub obstacle: Option<(usize, &'static str)>,
}

struct Unroller<'a> {
    entry: &'a Entry<'a>,
    builder: Builder<'a>,
    findings: &'a mut Findings,
    /// The place and the guard of the path at hand.
    at: usize,
    guard: Id,
    waiting: BTreeMap<usize, Path>,
    /// All that have left, as one, and where they did.
    left: Option<Path>,
    exits: Vec<usize>,
    guards: HashMap<u128, Id>,
    random: fastrand::Rng,
    /// The varying slots whose first values were read.
    reads: Vec<usize>,
    checks: Vec<Check>,
    /// How many chances were passed, and how many draws each place has made.
    chances: usize,
    rounds: HashMap<usize, usize>,
    /// The place of the instruction that made each node.
    places: Vec<usize>,
    /// The place of the latest `deal`, and what it leaves of its deck.
    last_deal: (usize, Symbol),
    /// Where each `for` over a filtered list starts.
    filtered_loops: BTreeSet<usize>,
    /// The latest list that had one of its own ranks removed, and the same items in rising order.
    twin: Option<(Symbol, Symbol)>,
    /// From each shuffled deck, on any path.
    cards_taken: HashMap<Id, usize>,
    discarded: Id,
    /// The chance that some draw falls in its tail.
    cut: Wide,
    /// The place where the list with the most values was made one node, and how many.
    whole_read: Option<(usize, f64)>,
}

/// The stretch from this entry to the end, if all runs get there and it `may_go_far`. Otherwise it
/// ends where its lists of draws are used up, so that it reads little and serves many states.
pub fn unroll(
    entry: &Entry,
    lexicon: &mut Lexicon,
    may_go_far: bool,
    findings: &mut Findings,
) -> Result<Option<Stretch>> {
    let (waiting, left, exits, guards, reads, checks, chances, rounds, places) = Default::default();
    let mut unroller = Unroller {
        entry,
        builder: Builder::new(lexicon)?,
        findings,
        at: entry.place,
        guard: TRUE,
        random: fastrand::Rng::with_seed(1),
        discarded: FALSE,
        cut: Wide::ZERO,
        last_deal: (0, UNSET),
        filtered_loops: BTreeSet::new(),
        twin: None,
        cards_taken: HashMap::default(),
        whole_read: None,
        waiting,
        left,
        exits,
        guards,
        reads,
        checks,
        chances,
        rounds,
        places,
    };
    match unroller.run(may_go_far).and_then(|()| unroller.into_stretch()) {
        Ok(stretch) => Ok(Some(stretch)),
        Err(Stop::Refused(error)) => Err(error),
        Err(_) => Ok(None),
    }
}

impl<'a> Unroller<'a> {
    fn instruction(&self, at: usize) -> &'a Instruction {
        &self.entry.program.code.instructions[at]
    }

    fn spend(&mut self, steps: usize) -> Attempt<()> {
        self.findings.steps = self.findings.steps.saturating_add(steps);
        let most = match self.findings.list {
            Some(_) => MOST_STEPS,
            None => (self.findings.plain_moves as usize).clamp(FEW_STEPS, MOST_STEPS / 4),
        };
        if self.findings.steps > most {
            return Err(Stop::TooLong);
        }
        Ok(self.builder.lexicon.fuel().spend(10 * steps)?)
    }

    fn progress(&self) -> Progress {
        let (reads, checks) = (self.reads.len(), self.checks.len());
        Progress {
            reads,
            checks,
            discarded: self.discarded,
            plain_moves: self.findings.plain_moves,
        }
    }

    fn run(&mut self, may_go_far: bool) -> Attempt<()> {
        let slots = vec![
            Symbol::Untouched;
            self.slot_of(Effect::Report(self.entry.rules.typed.reports.len()))
        ];
        self.waiting.insert(self.at, Path { guard: TRUE, share: 0, slots, states: 1.0 });
        let (mut rest, mut is_settled, mut outcome) = (None::<Rest>, false, Ok(()));
        while let Some((at, path)) = self.waiting.pop_first().filter(|_| outcome.is_ok()) {
            let is_alone = self.waiting.is_empty() && self.left.is_none();
            if is_alone && !is_settled && self.findings.list.is_some() {
                if self.open_list(&path, at).is_some() {
                    rest = None;
                } else if rest.as_ref().is_none_or(|rest| rest.progress.reads == self.reads.len()) {
                    rest = Some(Rest { at, path: path.clone(), progress: self.progress() });
                }
                is_settled = rest.is_some() && self.instruction(at).is_fork();
            }
            outcome =
                if is_settled && !may_go_far { Err(Stop::TooLong) } else { self.step(at, path) };
        }
        let is_far = may_go_far && outcome.is_ok() && self.is_at_the_end();
        match (rest, outcome) {
            (Some(Rest { at, path, progress }), Ok(()) | Err(Stop::TooLong)) if !is_far => {
                self.reads.truncate(progress.reads);
                self.checks.truncate(progress.checks);
                (self.discarded, self.findings.plain_moves) =
                    (progress.discarded, progress.plain_moves);
                (self.left, self.exits, self.findings.obstacle, self.whole_read) =
                    Default::default();
                self.findings.steps = self.findings.steps.min(MOST_STEPS / 2);
                self.leave(at, path)
            }
            (_, outcome) => outcome,
        }
    }

    fn is_at_the_end(&self) -> bool {
        self.exits.iter().all(|&exit| self.instruction(exit).action == Action::End)
    }

    /// A slot that is live at this place, and holds a list of draws.
    fn open_list(&self, path: &Path, at: usize) -> Option<usize> {
        let is_open = |&slot: &usize| {
            path.slots[slot].is_open() || matches!(path.slots[slot], Symbol::Deck(..))
        };
        self.entry.program.code.live[at].ones().find(is_open)
    }

    fn read(&mut self, path: &Path, slot: usize) -> Symbol {
        if path.slots[slot] != Symbol::Untouched {
            return path.slots[slot].clone();
        }
        let Some(value) = self.entry.slots.get(slot) else { return self.no_effect(slot) };
        if self.entry.program.code.varying[slot] && !self.reads.contains(&slot) {
            self.reads.push(slot);
        }
        Symbol::Known(value.clone())
    }

    fn inputs(&mut self, path: &Path, instruction: &Instruction) -> Vec<Symbol> {
        instruction.inputs.iter().map(|&slot| self.read(path, slot as usize)).collect()
    }

    fn step(&mut self, at: usize, mut path: Path) -> Attempt<()> {
        (self.at, self.guard) = (at, path.guard);
        self.spend(1)?;
        let outcome = self.carry_out(&mut path);
        self.places.resize(self.builder.nodes.len(), at);
        match outcome {
            Ok(Some(next)) => self.arrive(next, path),
            Ok(None) => Ok(()),
            Err(Stop::Leaves(_)) if self.chances == 0 => Err(Stop::Unsupported),
            Err(Stop::Leaves(reason)) => {
                if self.open_list(&path, at).is_some() {
                    self.findings.obstacle.get_or_insert((at, reason));
                }
                self.leave(at, path)
            }
            Err(Stop::Mistake(cause)) if self.guard == path.guard => {
                self.checks.push(Check { place: at, fails: path.guard, cause });
                Ok(())
            }
            Err(stop) => Err(stop),
        }
    }

    /// Returns where the path goes on, unless no run of it does.
    fn carry_out(&mut self, path: &mut Path) -> Attempt<Option<usize>> {
        let (at, instruction) = (self.at, self.instruction(self.at));
        match instruction.action {
            Action::Nothing => {}
            Action::Jump => return Ok(Some(instruction.target)),
            Action::Again if self.is_counted(path) => return Ok(Some(instruction.target)),
            Action::Again => {
                return Err(Stop::Leaves("a loop goes on for as long as chance has it"))
            }
            Action::Branch(jumps_if) | Action::BranchOn(_, jumps_if) => {
                let truth = self.condition(path)?;
                let jumps = if jumps_if { truth } else { self.builder.not(truth)? };
                if jumps == TRUE {
                    return Ok(Some(instruction.target));
                } else if let Some(jumping) = self.split(path, jumps)? {
                    self.arrive(instruction.target, jumping)?;
                }
            }
            Action::Observe => {
                let truth = self.condition(path)?;
                let fails = self.builder.not(truth)?;
                let discarded =
                    if fails == TRUE { Some(path.clone()) } else { self.split(path, fails)? };
                let guard = discarded.map_or(FALSE, |path| path.guard);
                self.discarded = self.builder.fold(Fold::Or, self.discarded, guard)?;
                return Ok((fails != TRUE).then_some(at + 1));
            }
            Action::Chance(draw) => self.chance(draw, path)?,
            Action::Count { .. } | Action::StartCount { .. } => self.count_on(path)?,
            Action::Report(number) => self.report(number, path)?,
            Action::Choose(_) => return Err(Stop::Leaves("a chooser can see it")),
            Action::Call(
                Builtin::Save | Builtin::Top | Builtin::Pop | Builtin::IsSet | Builtin::Memo(_),
            ) => return Err(Stop::Leaves("a function calls itself")),
            Action::Tick { clock, .. }
                if self.entry.program.clocks[clock].known_rounds > Some(MOST_STEPS as u64 / 8) =>
            {
                return Err(Stop::Leaves("a loop is too long to write out"))
            }
            Action::Tick { .. } => self.compute(path)?,
            _ if instruction.is_pure() => self.compute(path)?,
            _ => return Err(Stop::Leaves("it is needed whole")),
        }
        Ok(Some(at + 1))
    }

    fn condition(&mut self, path: &Path) -> Attempt<Id> {
        let instruction = self.instruction(self.at);
        let inputs = self.inputs(path, instruction);
        let Action::BranchOn(comparator, _) = instruction.action else {
            return self.truth(&inputs[0]);
        };
        if instruction.inputs.iter().any(|&slot| self.is_hidden(slot))
            && inputs.iter().any(|own| own.known().is_none())
        {
            return Err(Stop::Leaves("the length of a loop varies from run to run"));
        }
        let truth = self.operate(Action::Compare(comparator), inputs)?;
        self.node(&truth)
    }

    fn is_hidden(&self, slot: Slot) -> bool {
        matches!(self.entry.rules.typed.variables.get(slot as usize), Some(Variable::Hidden(..)))
    }

    /// Whether the `while` that jumps back here is left by comparing known numbers, one of which it counts.
    fn is_counted(&self, path: &Path) -> bool {
        let (end, first) = (self.at, self.instruction(self.at).target);
        let body = &self.entry.program.code.instructions[first.min(end)..=end];
        let is_known = |&slot: &Slot| {
            matches!(path.slots[slot as usize], Symbol::Known(_) | Symbol::Untouched)
        };
        let is_counted = |&slot: &Slot| {
            path.slots[slot as usize].known().is_some()
                && body.iter().any(|i| i.added_to() == Some(slot))
        };
        body.windows(2).any(|pair| {
            let leaves =
                pair[0].target > end || pair[1].action == Action::Jump && pair[1].target > end;
            matches!(pair[0].action, Action::BranchOn(..))
                && leaves
                && pair[0].inputs.iter().all(is_known)
                && pair[0].inputs.iter().any(is_counted)
        })
    }

    /// Takes from the path the runs in which `truth` holds, which is not in all.
    fn split(&mut self, path: &mut Path, truth: Id) -> Attempt<Option<Path>> {
        if truth == FALSE {
            return Ok(None);
        }
        self.spend(path.slots.len() / 16)?;
        self.guards.insert(path.share, path.guard);
        let (guard, share) =
            (self.builder.fold(Fold::And, path.guard, truth)?, self.random.u128(..));
        let other = self.builder.not(truth)?;
        path.guard = self.builder.fold(Fold::And, path.guard, other)?;
        path.share = path.share.wrapping_sub(share);
        Ok(Some(Path { guard, share, ..path.clone() }))
    }

    fn arrive(&mut self, at: usize, mut path: Path) -> Attempt<()> {
        if let Some(mut earlier) = self.waiting.remove(&at) {
            self.forget_the_dead(at, &mut earlier);
            self.forget_the_dead(at, &mut path);
            path = self.joined(earlier, path, Some(at))?;
        }
        self.waiting.insert(at, path);
        Ok(())
    }

    fn leave(&mut self, at: usize, mut path: Path) -> Attempt<()> {
        self.recount_filtered_loops(at, &mut path)?;
        self.forget_the_dead(at, &mut path);
        path.slots[self.slot_of(Effect::Exit)] = Symbol::Known(Value::Whole(at as i64));
        self.exits.push(at);
        self.left = Some(match self.left.take() {
            Some(earlier) => self.joined(earlier, path, None)?,
            None => path,
        });
        Ok(())
    }

    fn is_live(&self, at: usize, slot: usize) -> bool {
        slot >= self.entry.slots.len()
            || self.entry.program.code.live[at][slot]
            || self.is_simple_counter(slot)
    }

    fn forget_the_dead(&self, at: usize, path: &mut Path) {
        for (slot, symbol) in path.slots.iter_mut().enumerate() {
            if *symbol != Symbol::Untouched && !self.is_live(at, slot) {
                *symbol = UNSET;
            }
        }
    }

    /// Two paths that have come to one place, or that have both left.
    fn joined(&mut self, mut earlier: Path, later: Path, at: Option<usize>) -> Attempt<Path> {
        self.spend(earlier.slots.len() / 8)?;
        for slot in 0..earlier.slots.len() {
            let matters = match at {
                Some(at) => self.is_live(at, slot),
                None => self.exits.iter().any(|&exit| self.is_live(exit, slot)),
            };
            if matters && earlier.slots[slot] != later.slots[slot] {
                let (yes, no) = (self.read(&later, slot), self.read(&earlier, slot));
                earlier.slots[slot] = self.merged(later.guard, &yes, &no)?;
            }
        }
        earlier.share = earlier.share.wrapping_add(later.share);
        earlier.guard = match self.guards.get(&earlier.share) {
            Some(&guard) => guard,
            None => self.builder.fold(Fold::Or, earlier.guard, later.guard)?,
        };
        earlier.states = earlier.states.max(later.states);
        Ok(earlier)
    }
}
