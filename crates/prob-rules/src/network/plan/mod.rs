//! Decides how to sum a network, before any of the work is done.
//!
//! The network as written is first rebuilt for the nodes that are asked about, the *roots*. It is then
//! cut into *modules*, each of which is summed by one [`Pass`] into a table, and acts as a single draw
//! from then on. Nothing here depends on the kind of number, so floats and residues meet the same states.

mod decks;
mod folds;
mod modules;
mod order;
mod pools;
mod rebuild;
mod symmetry;

pub use order::{Pass, Step};
pub use pools::Pool;

use super::lexicon::Lexicon;
use super::node::{Id, Node};
use modules::Walker;
use prob_core::budget::Meter;
use prob_core::Result;

pub struct Plan {
    pub nodes: Vec<Node>,
    pub pools: Vec<Pool>,
    /// Each after those whose tables it draws from.
    pub passes: Vec<Pass>,
    pub roots: Vec<Id>,
    /// The most that it can take, in steps of the machine.
    pub steps: f64,
    pub gains: Gains,
    _memory: Meter,
}

/// What a plan has made of the network, for `--explain`.
#[derive(Clone, Default)]
pub struct Gains {
    /// The groups as written that are dealt face by face.
    pub pools: Vec<Id>,
    /// Whether a sum keeps only its remainder, or only what a comparison can tell.
    pub is_coarse: bool,
}

impl Plan {
    /// None if planning alone would take more than `allowance` steps, which it is paid from.
    pub fn of(
        written: &[Node],
        roots: &[Id],
        lexicon: &mut Lexicon,
        allowance: &mut isize,
    ) -> Result<Option<Plan>> {
        let Some(rebuilt) = rebuild::rebuilt(written, roots, lexicon, allowance)? else {
            return Ok(None);
        };
        let rebuild::Rebuilt { nodes, roots, pools, gains, memory } = rebuilt;
        let (mut walker, mut passes) = (Walker::new(&nodes), Vec::<Pass>::new());
        // How many rows each table has at most, once its pass is planned.
        let mut rows = vec![None; nodes.len()];
        for root in pools.iter().map(|pool| pool.die).chain(roots.iter().copied()) {
            if rows[root].is_some() {
                continue;
            }
            let cone = walker.find_modules(&[root]);
            *allowance -= cone.len() as isize;
            lexicon.fuel().spend(4 * cone.len())?;
            if *allowance < 0 {
                return Ok(None);
            }
            for id in cone {
                let is_die = order::is_die(&nodes, id);
                if rows[id].is_none() && (id == root || walker.is_module(id) && !is_die) {
                    let pass = Pass::of(id, &nodes, &rows, &mut walker);
                    *allowance -= pass.size() as isize;
                    lexicon.fuel().spend(30 * pass.size())?;
                    rows[id] = Some(pass.rows);
                    passes.push(pass);
                }
            }
        }
        let steps = passes.iter().map(|pass| pass.cost).sum();
        Ok(Some(Plan { nodes, pools, passes, roots, steps, gains, _memory: memory }))
    }
}
