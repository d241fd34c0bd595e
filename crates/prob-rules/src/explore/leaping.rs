//! Takes the leaps that `network` finds, in place of a chance's own outcomes.

use super::{Chance, Explorer, CUT};
use crate::machine::Halt;
use crate::network::{Effect, Entry, Leaps};
use crate::typed::{Action, Instruction};
use crate::value::{Operator, Value};
use prob_core::Result;

impl Explorer<'_> {
    /// Says whether only the residues of chances and amounts will be used.
    pub fn allow_residues(&mut self, will_do: bool) {
        self.stretches.iter_mut().for_each(|stretches| stretches.residues_will_do = will_do);
    }

    /// Adds an option with a move for each leap from the state at hand, if it has any.
    #[inline(always)]
    pub(super) fn leap(&mut self, place: usize, values: &[Value]) -> Result<bool> {
        let Some(stretches) = &mut self.stretches else { return Ok(false) };
        if stretches.lets_pass(place) {
            return Ok(false);
        }
        let (rules, program) = (&self.prelude.rules, &self.states.program);
        let leaps =
            stretches.leaps(&Entry { rules, program, place, slots: &self.machine.slots })?;
        self.rewards.summed_moves = stretches.effort.moves;
        match leaps {
            Some(leaps) => self.take_leaps(&leaps, place, values).map(|()| true),
            None => Ok(false),
        }
    }

    #[inline(never)]
    fn take_leaps(&mut self, leaps: &Leaps, place: usize, values: &[Value]) -> Result<()> {
        let before = std::mem::take(&mut self.rewards.pending);
        for leap in &leaps.all {
            self.restore(place, values);
            self.rewards.pending.clear();
            let Some(effects) = &leap.effects else {
                self.add_move(Halt::Discarded, &leap.chance)?;
                continue;
            };
            let (rows, others): (Vec<_>, Vec<_>) =
                effects.iter().partition(|own| matches!(own.0, Effect::Report(_)));
            let exit = effects[0].1.count()?;
            rows.into_iter().try_for_each(|row| self.take_effect(row, exit))?;
            for (_, amount) in &mut self.rewards.pending {
                *amount = Operator::Multiply.on_numbers(amount, &(leaps.shares as i64).into())?;
            }
            self.rewards.pending.extend_from_slice(&before);
            others
                .into_iter()
                .chain(&*leap.means)
                .try_for_each(|own| self.take_effect(own, exit))?;
            self.machine.restart(exit);
            let halt = self.run_on()?;
            self.add_move(halt, &leap.chance)?;
        }
        if !leaps.cut.is_zero() {
            self.batch.add(Some(CUT), 0, &Chance::Float(leaps.cut));
        }
        self.batch.end_option();
        Ok(())
    }

    fn take_effect(&mut self, (effect, value): &(Effect, Value), exit: usize) -> Result<()> {
        let (program, machine, rewards) =
            (&self.states.program, &mut self.machine, &mut self.rewards);
        match *effect {
            Effect::Slot(slot) => machine.slots[slot].set(value),
            _ if *value == Value::Unset => {}
            Effect::Exit => {}
            Effect::Start(number) => {
                self.counts.start(number, &program.counters[number], value, machine, rewards)?;
            }
            Effect::Add(number) => {
                let is_read_later = program.code.instructions[exit].action != Action::End;
                self.counts.add_to_all(number, value, is_read_later, (program, machine, rewards))?
            }
            Effect::Report(number) => {
                let is_it = |own: &Instruction| own.action == Action::Report(number);
                machine.at = program.code.instructions.iter().rposition(is_it).unwrap_or(exit);
                rewards.report(number, value, &mut machine.fuel)?
            }
        }
        Ok(())
    }
}
