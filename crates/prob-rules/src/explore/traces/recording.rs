//! Rehearses a state's moves on the machine, a step at a time, while a tracer writes them down.
//!
//! A rehearsal adds no move. Wherever it meets something that it does not know, or an error, it stops.

use super::shadows::{Shadow, Shadowed, Tracer};
use super::tree::{Node, Piece, Target, Term, UNTRACED};
use crate::explore::outcomes::is_tail;
use crate::explore::packing::{self, Blank, Packer};
use crate::explore::powers::tick;
use crate::explore::{Explorer, DISCARDED, ENDED, WON};
use crate::machine::UNWATCHED_ROUNDS;
use crate::typed::{Action, Draw, Slot};
use crate::value::{Builtin, Value};

/// A fork with more outcomes or options, and a move of more instructions, is left to the machine.
const MOST_BRANCHES: usize = 256;
const MOST_INSTRUCTIONS: usize = 2000;
/// Following an instruction and each item of its inputs, as so many steps of the machine.
const INSTRUCTION_STEPS: usize = 12;
const ITEM_STEPS: usize = 3;

/// A place, and the values of the slots that are live there.
struct Fork {
    place: usize,
    live: Vec<Shadowed>,
}

impl Fork {
    fn values(&self) -> Vec<Value> {
        self.live.iter().map(|own| own.0.clone()).collect()
    }
}

pub struct Recording<'a, 'e> {
    explorer: &'a mut Explorer<'e>,
    tracer: Tracer<'a>,
    /// Of each slot.
    shadows: Vec<Shadow>,
    steps: usize,
}

impl<'a, 'e> Recording<'a, 'e> {
    /// Records the state, whose numbers are in the tracer's registers. Gives the steps that this took.
    pub fn make(explorer: &'a mut Explorer<'e>, tracer: Tracer<'a>, state: usize) -> usize {
        let shadows = vec![Shadow::Fixed; explorer.machine.slots.len()];
        let mut recording = Recording { explorer, tracer, steps: shadows.len(), shadows };
        if recording.state(state).is_none() {
            recording.tracer.give_up();
        }
        let Explorer { counts, machine, .. } = recording.explorer;
        counts.set_simple(&Value::Whole(0), machine);
        recording.steps
    }

    fn state(&mut self, state: usize) -> Option<()> {
        let mut values = Vec::new();
        let place = self.explorer.states.unpack(state, &mut values).ok()??;
        let last = &mut self.tracer.trail.last_register;
        let own =
            Fork { place, live: values.iter().map(|own| Shadowed::loaded(own, last)).collect() };
        self.explorer.rewards.pending.clear();
        let Action::Choose(aim) = self.action_at(place) else { return self.roll(&own, &own) };
        self.restore(&own);
        let options = self.inputs().first()?.items().filter(|options| !options.is_empty())?;
        let first = self.tracer.end_with(Node::Choose { aim, options: options.len() })?;
        self.branches(&own, (first..).zip(options), |recording| {
            match recording.chance_in_same_state(&own) {
                Some(chance) => {
                    recording.pin_counters();
                    let Explorer { counts, machine, rewards, .. } = recording.explorer;
                    counts.empty_simple(machine, rewards).ok()?;
                    recording.roll(&chance, &own)
                }
                None => recording.arrive(&own),
            }
        })
    }

    /// Stops where this state may leap or be powered. A later one may not, so the node stays unknown.
    fn put_off(&mut self) -> Option<()> {
        self.tracer.trail.node = UNTRACED;
        None
    }

    fn action_at(&self, place: usize) -> Action {
        self.explorer.states.program.code.instructions[place].action
    }

    fn slot(&self, slot: usize) -> Shadowed {
        Shadowed(self.explorer.machine.slots[slot].clone(), self.shadows[slot].clone())
    }

    /// Of the instruction at hand.
    fn inputs(&mut self) -> Vec<Shadowed> {
        let Explorer { states, machine, .. } = &*self.explorer;
        let inputs = states.program.code.instructions[machine.at].inputs.iter();
        let inputs = Vec::from_iter(inputs.map(|&slot| self.slot(slot as usize)));
        let items: usize = inputs.iter().map(|own| own.0.size().min(Packer::SHORT)).sum();
        self.steps += INSTRUCTION_STEPS + items * ITEM_STEPS;
        inputs
    }

    /// Where the machine is.
    fn fork(&self) -> Fork {
        let place = self.explorer.machine.at;
        Fork {
            place,
            live: self.explorer.states.live_at(place).iter().map(|&own| self.slot(own)).collect(),
        }
    }

    fn restore(&mut self, fork: &Fork) {
        self.explorer.restore(fork.place, &fork.values());
        for (&slot, own) in self.explorer.states.live_at(fork.place).iter().zip(&fork.live) {
            self.shadows[slot] = own.1.clone();
            self.steps += INSTRUCTION_STEPS + own.0.size().min(Packer::SHORT) * ITEM_STEPS;
        }
    }

    /// Runs on from the fork with each value, whose trace starts at its node and is ended by `finish`.
    fn branches(
        &mut self,
        fork: &Fork,
        branches: impl Iterator<Item = (usize, Shadowed)>,
        finish: impl Fn(&mut Self) -> Option<()>,
    ) -> Option<()> {
        let (trail, pending) = (self.tracer.trail.clone(), self.explorer.rewards.pending.clone());
        for (node, Shadowed(value, shadow)) in branches {
            self.tracer.trail.clone_from(&trail);
            self.tracer.trail.node = node;
            self.restore(fork);
            let Explorer { states, machine, rewards, .. } = self.explorer;
            rewards.pending.clone_from(&pending);
            machine.resume(&states.program.code, fork.place, &value);
            let output = states.program.code.instructions[fork.place].output;
            self.set(output, shadow);
            self.run_on()?;
            finish(self)?;
        }
        Some(())
    }

    fn set(&mut self, slot: Option<Slot>, shadow: Shadow) {
        let Some(slot) = slot.map(|slot| slot as usize) else { return };
        // A long list is packed whole, so it must be a constant.
        if self.explorer.machine.slots[slot].size() > Packer::SHORT {
            self.tracer.pin(&shadow);
            self.shadows[slot] = Shadow::Fixed;
        } else {
            self.shadows[slot] = shadow;
        }
        if let (Shadow::Number(term), false) = (&self.shadows[slot], self.tracer.has_given_up()) {
            let value = self.explorer.machine.slots[slot].whole().ok();
            debug_assert_eq!(Some(term.value(self.tracer.registers)), value);
        }
    }

    /// `origin` is the state that is being recorded.
    fn roll(&mut self, fork: &Fork, origin: &Fork) -> Option<()> {
        self.restore(fork);
        let (place, inputs) = (fork.place, self.inputs());
        let Action::Chance(draw) = self.action_at(place) else { return None };
        if !self.explorer.stretches.as_ref()?.would_let_pass(place) {
            return self.put_off();
        }
        let items = inputs.first().and_then(Shadowed::items).filter(|_| draw == Draw::Pick);
        let weights = inputs.get(1).filter(|weights| !self.tracer.is_fixed(&weights.1));
        let weights = weights.and_then(Shadowed::items).filter(|_| items.is_some());
        let weights: Option<Box<[Term]>> =
            weights.and_then(|weights| weights.iter().map(|own| self.tracer.term(own)).collect());
        // The items of a pick stay as they are, if it is known which outcome each one is.
        let items = items.filter(|_| inputs.len() == 1 || weights.is_some());
        if items.is_none() {
            inputs.iter().for_each(|input| self.tracer.pin(&input.1));
        }
        if self.explorer.wide_range().is_some() {
            return None;
        }
        let Explorer { states, machine, outcomes, prelude, .. } = self.explorer;
        let (instruction, labels) =
            (&states.program.code.instructions[place], &prelude.rules.typed.labels);
        let outcomes = outcomes.as_mut()?.outcomes(instruction, machine, labels).ok()?;
        if outcomes.len() > MOST_BRANCHES || outcomes.iter().any(|outcome| is_tail(&outcome.0)) {
            return None;
        }
        let fixed = || outcomes.iter().map(|own| Shadowed(own.0.clone(), Shadow::Fixed)).collect();
        let items = items.unwrap_or_else(fixed);
        let weight =
            |index: usize| weights.as_ref().map(|all| all[index].value(self.tracer.registers));
        let possible = items.into_iter().enumerate().filter(|own| weight(own.0) != Some(0));
        let possible = Vec::from_iter(possible);
        let first = self.tracer.end_with(match weights {
            Some(weights) => Node::Weigh { place, weights },
            None => {
                Node::Roll { place, chances: outcomes.iter().map(|own| own.1.clone()).collect() }
            }
        })?;
        let branches = possible.into_iter().map(|(index, item)| (first + index, item));
        self.branches(fork, branches, |recording| recording.arrive(origin))
    }

    /// Until the machine is at a fork, at the end, or at an `observe` that fails.
    fn run_on(&mut self) -> Option<()> {
        let mut rounds = 0;
        for _ in 0..MOST_INSTRUCTIONS {
            let (at, inputs) = (self.explorer.machine.at, self.inputs());
            let Explorer { states, machine, counts, rewards, powers, .. } = self.explorer;
            let (program, instruction) = (&states.program, &states.program.code.instructions[at]);
            rounds += u64::from(instruction.action == Action::Again);
            match instruction.action {
                // What these do depends on more than their inputs.
                Action::Call(Builtin::Memo(_)) => return None,
                Action::Again if rounds > UNWATCHED_ROUNDS => return None,
                Action::Tick { clock, .. } if !powers.is_plain(clock) => return self.put_off(),
                _ if self.tracer.has_given_up() => return None,
                _ if instruction.is_fork() => return Some(()),
                _ => {}
            }
            let shadow = self.tracer.follow(instruction, &inputs);
            match instruction.action {
                Action::End => return Some(()),
                Action::Observe if !inputs[0].0.truth().ok()? => return Some(()),
                Action::Count { .. } | Action::StartCount { .. } => {
                    counts.carry_out(instruction, program, machine, rewards).ok()?;
                    machine.at += 1;
                }
                Action::Tick { operator, .. } => {
                    tick(operator, program, machine).ok()?;
                    machine.at += 1;
                }
                Action::Report(number) => {
                    machine.step(&program.code).ok()?;
                    rewards.report(number, &inputs[0].0, &mut machine.fuel).ok()?;
                    machine.at += 1;
                }
                action if instruction.is_step() || action == Action::Observe => {
                    // A list that is held twice would be copied before it is changed.
                    drop(inputs);
                    machine.step(&program.code).ok()?
                }
                _ => return None,
            }
            let output = instruction.output;
            self.set(output, shadow);
        }
        None
    }

    /// The chance that an option has led to, if the explorer makes its outcomes the option's own.
    fn chance_in_same_state(&mut self, choice: &Fork) -> Option<Fork> {
        let Explorer { states, machine, .. } = &*self.explorer;
        let (slots, live) = (states.live_at(choice.place), &states.program.code.live[machine.at]);
        let is_chance = matches!(self.action_at(machine.at), Action::Chance(_));
        if !is_chance || slots.iter().any(|&slot| !live[slot]) {
            return None;
        }
        let now = Vec::from_iter(slots.iter().map(|&slot| self.slot(slot)));
        let may_be =
            now.iter().zip(&choice.live).all(|(new, old)| self.tracer.may_be_same(new, old));
        let is_same =
            may_be && self.explorer.is_chance_in_same_state(choice.place, &choice.values());
        is_same.then(|| self.fork())
    }

    /// What a move adds to a counter is a part of its label.
    fn pin_counters(&mut self) {
        for counter in self.explorer.states.program.counters.iter().filter(|own| own.is_simple) {
            self.tracer.pin(&std::mem::take(&mut self.shadows[counter.slot as usize]));
        }
    }

    /// Ends the trace of a move from `origin` where the machine is.
    fn arrive(&mut self, origin: &Fork) -> Option<()> {
        self.pin_counters();
        let target = match self.action_at(self.explorer.machine.at) {
            Action::Observe => Target::Ending(DISCARDED),
            Action::End => {
                let is_met = self.inputs().iter().any(|verdict| verdict.0 == Value::Truth(true));
                Target::Ending(if is_met { WON } else { ENDED })
            }
            _ => match self.key(&self.fork())? {
                key if key == self.key(origin)? => Target::Same,
                key => Target::Key(key.into()),
            },
        };
        let Explorer { counts, machine, rewards, .. } = self.explorer;
        let label = counts.label(machine, rewards).ok()?;
        self.tracer.end_with(Node::Move { target, label }).map(drop)
    }

    fn key(&mut self, fork: &Fork) -> Option<Vec<Piece>> {
        let (mut place, mut pieces) = (Vec::new(), Vec::new());
        packing::put_number(fork.place as u64, &mut place);
        put_bytes(&place, &mut pieces);
        fork.live.iter().try_for_each(|value| self.put(value, &mut pieces))?;
        self.steps += pieces.len() * ITEM_STEPS;
        Some(pieces)
    }

    fn put(&mut self, own: &Shadowed, pieces: &mut Vec<Piece>) -> Option<()> {
        if self.tracer.is_fixed(&own.1) {
            let mut bytes = Vec::new();
            self.explorer.states.packer.pack(&own.0, &mut bytes).ok()?;
            put_bytes(&bytes, pieces);
        } else if let Some(Term { register, offset }) = self.tracer.term(own) {
            pieces.push(Piece { register, blank: Blank::like(&own.0, offset) });
        } else {
            let items = own.items()?;
            put_bytes(&packing::list_head(items.len()), pieces);
            items.iter().try_for_each(|item| self.put(item, pieces))?;
        }
        Some(())
    }
}

fn put_bytes(bytes: &[u8], pieces: &mut Vec<Piece>) {
    pieces.extend(bytes.iter().map(|&byte| Piece { register: 0, blank: Blank::byte(byte) }));
}
