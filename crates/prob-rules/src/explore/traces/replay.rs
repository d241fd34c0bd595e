//! Expands a state by the traces of its shape.

use super::tree::{Forest, Node, Registers, Target};
use super::Passes;
use crate::explore::moves::Batch;
use crate::explore::outcomes::Chance;
use crate::explore::packing;
use prob_core::Aim;

/// Why a state could not be replayed.
#[derive(Clone, Copy, PartialEq)]
pub enum Miss {
    /// Recording it may help.
    Unknown,
    Untraced,
}

pub struct Replay<'a> {
    pub forest: &'a Forest,
    pub registers: &'a mut Registers,
    pub state: usize,
    pub batch: &'a mut Batch,
    pub passes: Passes<'a>,
    /// How many have been carried out.
    pub nodes: usize,
}

impl<'a> Replay<'a> {
    /// Adds the state's options to the batch, and gives its aim. A miss leaves some of them there.
    #[inline(always)]
    pub fn options(&mut self, root: usize) -> Result<Option<Aim>, Miss> {
        let (aim, starts) = match *self.forest.get(root) {
            (Node::Roll { .. } | Node::Weigh { .. }, _) => (None, root..root + 1),
            _ => match self.walk(root) {
                (_, &(Node::Choose { aim, options }, first)) => (Some(aim), first..first + options),
                (node, _) => (None, node..node + 1),
            },
        };
        for start in starts {
            self.option(start)?;
            self.batch.end_option();
        }
        Ok(aim)
    }

    /// To the next fork or leaf.
    #[inline(always)]
    fn walk(&mut self, mut node: usize) -> (usize, &'a (Node, usize)) {
        while let Some(next) = self.forest.step(node, self.registers) {
            (node, self.nodes) = (next, self.nodes + 1);
        }
        (node, self.forest.get(node))
    }

    #[inline(always)]
    fn option(&mut self, start: usize) -> Result<(), Miss> {
        match self.walk(start) {
            (_, &(Node::Roll { place, ref chances }, first)) => {
                self.passes.take(place).ok_or(Miss::Untraced)?;
                (first..).zip(chances).try_for_each(|(node, chance)| self.add_move(node, chance))
            }
            (_, &(Node::Weigh { place, ref weights }, first)) => {
                self.passes.take(place).ok_or(Miss::Untraced)?;
                let all = weights.iter().try_fold(0u64, |sum, weight| {
                    sum.checked_add(weight.value(self.registers).try_into().ok()?)
                });
                let all = all.filter(|&all| all > 0).ok_or(Miss::Untraced)?;
                for (node, weight) in (first..).zip(weights) {
                    if let ways @ 1.. = weight.value(self.registers) {
                        self.add_move(node, &Chance::Short(ways as u64, all))?;
                    }
                }
                Ok(())
            }
            (node, _) => self.add_move(node, &Chance::SURE),
        }
    }

    #[inline(always)]
    fn add_move(&mut self, start: usize, chance: &Chance) -> Result<(), Miss> {
        let (target, label) = match &self.walk(start).1 .0 {
            Node::Move { target, label } => (target, *label),
            Node::Unknown => return Err(Miss::Unknown),
            _ => return Err(Miss::Untraced),
        };
        let number = match target {
            Target::Same => Some(self.state),
            Target::Ending(ending) => Some(*ending),
            Target::Key(pieces) => {
                let registers = &*self.registers;
                let parts =
                    pieces.iter().map(|own| (own.blank, registers[usize::from(own.register)]));
                packing::fill_blanks(parts, &mut self.batch.keys);
                None
            }
        };
        self.batch.add(number, label, chance);
        Ok(())
    }
}
