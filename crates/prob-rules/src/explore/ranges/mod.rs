//! Sums over a wide pick at once: one move for a range of outcomes, in place of one for each.
//!
//! The condition: the pick or die is even over many whole numbers in a row, and its outcome is added,
//! scaled, compared, or taken in `min`, `max` or a remainder. So far its outcomes go together, in a few
//! [pieces]. A piece whose number dies on the way is one move. One that comes to a fork or any
//! other use of its number moves to a few [blocks], if other picks often come there too, and
//! otherwise outcome by outcome.
//!
//! No draw is moved: a block is drawn in full before the next fork, so a chooser knows all that they
//! did. The machine only ever holds the values of a run that can happen, so errors are the user's own.

mod blocks;
mod pieces;

use super::outcomes::{afford_moves, Chance};
use super::rewards::Entry;
use super::{Explorer, MOVE_STEPS};
use crate::explanation::Remark;
use crate::typed::{even_range, Action, Slot};
use crate::value::{Exact, Operator, Value};
use blocks::{Block, Rows};
use foldhash::HashMap;
use pieces::Piece;
use prob_core::Result;
use std::ops::Range;

/// A piece is followed for so many instructions, and a pick is cut into so many pieces.
const MOST_STEPS: usize = 200;
const MOST_PIECES: usize = 64;
/// Following an instruction for a piece, as so many steps of the machine.
const PIECE_STEPS: usize = 4;

pub struct Ranges {
    rows: Rows,
    piece: Piece,
    /// Of each pick that has one: where its remark stands among the program's.
    remarks: HashMap<usize, usize>,
    pub may_share: bool,
}

impl Ranges {
    pub fn new() -> Ranges {
        let (piece, remarks) = Default::default();
        Ranges { rows: Rows::new(), piece, remarks, may_share: true }
    }
}

/// One pick in one state.
struct Pick<'a> {
    place: usize,
    values: &'a [Value],
    /// What its move has counted before it.
    counted: Vec<Entry>,
}

impl Explorer<'_> {
    /// The outcomes of the chance where the machine is, if they are to be summed over.
    #[inline]
    pub(super) fn wide_range(&self) -> Option<Range<i64>> {
        let program = &self.states.program;
        let instruction = &program.code.instructions[self.machine.at];
        let labels = &self.prelude.rules.typed.labels;
        let Action::Chance(draw) = instruction.action else { return None };
        let range = even_range(draw, &instruction.inputs, &self.machine.slots, labels)?;
        (range.end - range.start >= program.ranges.wide).then_some(range)
    }

    /// Adds an option for the pick at `place`, whose outcomes are those `left`.
    #[inline(never)]
    pub(super) fn roll_range(
        &mut self,
        place: usize,
        values: &[Value],
        mut left: Range<i64>,
    ) -> Result<()> {
        let (counted, outcomes) = (self.rewards.pending.clone(), (left.end - left.start) as u64);
        let (pick, first_move) = (Pick { place, values, counted }, self.batch.moves());
        let (mut pieces, mut needed_at) = (0, None);
        while !left.is_empty() {
            self.start(&pick, left.start);
            let is_needed = self.follow(place, left.end - left.start, pieces < MOST_PIECES)?;
            let own = left.start..left.start + self.ranges.piece.length;
            (left.start, pieces) = (own.end, pieces + 1);
            if !is_needed {
                let halt = self.run_on()?;
                self.count_means()?;
                self.add_move(halt, &Chance::Short((own.end - own.start) as u64, outcomes))?;
            } else if let Some((row, positions)) = self.shared_positions()? {
                self.move_to_blocks(row, positions, outcomes)?;
            } else {
                needed_at = Some(self.machine.at);
                let moves = usize::try_from(own.end - own.start).unwrap_or(usize::MAX);
                afford_moves(moves).map_err(|error| self.with_line(error))?;
                for outcome in own {
                    self.start(&pick, outcome);
                    let halt = self.run_on()?;
                    self.add_move(halt, &Chance::Short(1, outcomes))?;
                }
            }
        }
        self.remark_on(place, needed_at, ((self.batch.moves() - first_move) as u64) < outcomes);
        self.batch.end_option();
        Ok(())
    }

    fn start(&mut self, pick: &Pick, outcome: i64) {
        self.restore(pick.place, pick.values);
        self.rewards.pending.clone_from(&pick.counted);
        self.counts.set_simple(&Value::Whole(0), &mut self.machine);
        self.machine.resume(&self.states.program.code, pick.place, &Value::Whole(outcome));
    }

    /// Runs a piece of up to so many outcomes of the pick at `place`, for as long as they go together
    /// and differ. It is true if it stopped where each is needed by itself.
    fn follow(&mut self, place: usize, length: i64, may_shorten: bool) -> Result<bool> {
        let (program, machine, piece) =
            (&self.states.program, &mut self.machine, &mut self.ranges.piece);
        let is_counted =
            |slot: Slot| program.counters.iter().any(|own| own.is_simple && own.slot == slot);
        piece.length = length;
        piece.slopes.clear();
        piece.slopes.extend(program.code.instructions[place].output.map(|slot| (slot, 1)));
        for step in 0.. {
            let (at, instruction) = (machine.at, &program.code.instructions[machine.at]);
            piece.slopes.retain(|own| program.code.live[at][own.0 as usize] || is_counted(own.0));
            if piece.length == 1 || piece.slopes.iter().all(|own| is_counted(own.0)) {
                return Ok(false);
            }
            let is_drawn = instruction.inputs.iter().any(|&input| piece.slope(input) != 0);
            let spreads_count = instruction.output.is_some_and(|slot| {
                is_drawn && is_counted(slot) && !program.ranges.averaged.contains(&slot)
            });
            let is_count = matches!(instruction.action, Action::Count { .. });
            let is_followed = step < MOST_STEPS && (instruction.is_step() || is_count);
            if !is_followed
                || spreads_count
                || !piece.pass(instruction, &machine.slots, may_shorten)
            {
                break;
            }
            machine.fuel.spend(PIECE_STEPS)?;
            if is_count {
                self.counts.carry_out(instruction, program, machine, &mut self.rewards)?;
                machine.at += 1;
            } else {
                machine.step(&program.code)?;
            }
        }
        Ok(true)
    }

    /// Each counter has what the piece's lowest outcome adds, and gets the mean of them all instead.
    fn count_means(&mut self) -> Result<()> {
        let piece = &self.ranges.piece;
        for &slot in &self.states.program.ranges.averaged {
            let slope = piece.slope(slot);
            if slope != 0 {
                let rise = Exact::fraction(i128::from(slope) * i128::from(piece.length - 1), 2);
                let count = &mut self.machine.slots[slot as usize];
                *count = Operator::Add.on_numbers(&count.number()?, &rise)?.into();
            }
        }
        Ok(())
    }

    /// The row and the positions of the piece at hand, if blocks of them are worth making.
    fn shared_positions(&mut self) -> Result<Option<(usize, Range<i64>)>> {
        let (Ranges { rows, piece, may_share, .. }, machine) =
            (&mut self.ranges, &mut self.machine);
        let plan = &self.states.program.ranges;
        let (is_long, times) = (piece.length >= plan.wide / 4, plan.block_moves);
        // An error is found again among the outcomes, wherever it was met.
        if !*may_share || !is_long || self.is_careful {
            return Ok(None);
        }
        let Some(place) = rows.locate(piece, machine, &mut self.states)? else { return Ok(None) };
        Ok(rows.is_used_often(&place, times, machine)?.then_some(place))
    }

    fn move_to_blocks(&mut self, row: usize, mut positions: Range<i64>, all: u64) -> Result<()> {
        self.count_means()?;
        let label = self.counts.label(&mut self.machine, &mut self.rewards)?;
        while !positions.is_empty() {
            let block = Block::starting(row, &positions);
            positions.start += 1 << block.level;
            self.move_to_block(block, label, &Chance::Short(1 << block.level, all))?;
        }
        Ok(())
    }

    fn move_to_block(&mut self, block: Block, label: usize, chance: &Chance) -> Result<()> {
        if block.level > 0 {
            self.states.pack_placeless(super::states::BLOCK, &mut self.batch.keys);
            block.pack(&mut self.batch.keys);
            self.batch.add(None, label, chance);
            return self.machine.fuel.spend(PIECE_STEPS);
        }
        if self.is_careful {
            self.forget_other_runs();
        }
        self.rewards.pending = self.rewards.entries(label).to_vec();
        self.ranges.rows.enter(block, &mut self.machine, &self.states)?;
        self.machine.fuel.spend(MOVE_STEPS)?;
        let halt = self.run_on()?;
        self.add_move(halt, chance)
    }

    /// Adds the one option of a state with no place, and tells whether that is a block.
    pub(super) fn halve(&mut self, state: usize) -> Result<bool> {
        let Some(block) = self.states.placeless(state, super::states::BLOCK).map(Block::unpack)
        else {
            return Ok(false);
        };
        for half in block.halves() {
            self.move_to_block(half, 0, &Chance::Short(1, 2))?;
        }
        self.batch.end_option();
        Ok(true)
    }

    /// A pick has one remark: that it was summed over, if that ever spared a move.
    fn remark_on(&mut self, place: usize, needed_at: Option<usize>, has_gained: bool) {
        let program = &mut self.states.program;
        let known = self.ranges.remarks.get(&place).copied();
        if known.is_some_and(|known| program.remarks[known].is_applied || !has_gained) {
            return;
        }
        let (source, span) = (&self.prelude.rules.source, program.code.instructions[place].span);
        let pick = source.excerpt(span);
        let remark = match needed_at.map(|at| source.line_of(program.code.instructions[at].span)) {
            _ if has_gained => {
                Remark::applied(span, format!("`{pick}` is summed over in ranges of outcomes"))
            }
            Some(line) => Remark::declined(
                span,
                format!(
                    "`{pick}` is not summed over in ranges: line {line} needs each outcome, and \
                     few states lead to the same values there"
                ),
            ),
            None => return,
        };
        match known {
            Some(known) => program.remarks[known] = remark,
            None => {
                self.ranges.remarks.insert(place, program.remarks.len());
                program.remarks.push(remark);
            }
        }
    }
}
