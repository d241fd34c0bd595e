//! All that a request needs from outside: its files, and someone to watch its work.

use crate::failure::Failure;
use prob_core::budget::{watched, Budget, Cost, Meter};
use prob_core::{Error, Result};
use prob_report::Document;
use std::cell::{OnceCell, RefCell};
use std::io::Read;
use std::path::Path;
use std::rc::Rc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::Arc;

/// A terminal, a page or a test.
pub trait Host {
    /// The bytes of a file that the request names, where `-` is the standard input. Only what is
    /// needed is opened.
    fn open(&self, name: &Path, purpose: Purpose) -> Result<Box<dyn Read + '_>>;

    /// Hears how far the work is, at each draw on the budget. That can be millions of times a
    /// second, and never while an algorithm of foreseen cost runs. An error cancels the request, and
    /// is its failure.
    fn watch(&self, _progress: Progress) -> Result<()> {
        Ok(())
    }
}

/// What a file is opened for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// The moves or the matrix of `ask chain`.
    Chain,
    /// A game's rules.
    Rules,
    /// What the rules `read`.
    Input,
}

/// How far a request is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// It reads its text, for which it may have to wait.
    Reading,
    /// It works, with nothing to count.
    Solving,
    /// It has explored so many states of a game.
    States(usize),
    /// It has made so many random runs.
    Runs(usize),
}

/// One request's dealings with its host.
pub(crate) struct Session {
    pub host: Rc<dyn Host>,
    /// The count of the game at hand, and what that count means.
    stage: RefCell<(Arc<AtomicUsize>, Meaning)>,
    /// Once the host has cancelled, every draw on the budget fails.
    cancelled: OnceCell<Error>,
    kept: RefCell<Meter>,
}

type Meaning = fn(usize) -> Progress;

impl Session {
    /// Runs `work` under the host's watch.
    pub fn hold(
        host: Rc<dyn Host>,
        work: impl FnOnce(&Session) -> std::result::Result<Document, Failure>,
    ) -> std::result::Result<Document, Failure> {
        let stage = RefCell::new((Arc::default(), (|_| Progress::Reading) as Meaning));
        let (cancelled, kept) = (OnceCell::new(), RefCell::new(Meter::start()));
        let session = Rc::new(Session { host, stage, cancelled, kept });
        let watcher = session.clone();
        let found = watched(move || watcher.report(), || work(&session));
        // The work may have taken the error for a refusal, and done without a part.
        session.cancelled.get().map_or(found, |error| Err(error.clone().into()))
    }

    /// Counts memory that is held until the request is answered.
    pub fn keep(&self, bytes: f64) -> Result<()> {
        self.kept.borrow_mut().charge(Cost::memory(bytes))
    }

    /// All of an input that several designs read.
    pub fn read_all(&self, source: Box<dyn Read + '_>) -> Result<Vec<u8>> {
        let mut input = Vec::new();
        let read = source.take(Budget::left().bytes as u64 / 2).read_to_end(&mut input);
        read.map_err(|error| Error::from(error).within("cannot read the input"))?;
        self.keep(2.0 * input.len() as f64 + 2.0).map(|()| input)
    }

    /// Starts a stage whose progress is the `meaning` of `count`.
    pub fn begin(&self, count: Arc<AtomicUsize>, meaning: Meaning) -> Result<()> {
        self.stage.replace((count, meaning));
        self.report()
    }

    fn report(&self) -> Result<()> {
        if let Some(error) = self.cancelled.get() {
            return Err(error.clone());
        }
        let (count, meaning) = &*self.stage.borrow();
        let heard = self.host.watch(meaning(count.load(Ordering::Relaxed)));
        heard.map_err(|error| self.cancelled.get_or_init(|| error).clone())
    }
}
