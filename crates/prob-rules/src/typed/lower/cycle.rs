//! Finds the functions that are in a cycle of calls, lowers their bodies, and works out what each call
//! among them needs. `recursion.rs` then links them up.
//!
//! While the bodies are lowered, such a call is a *stand-in*: one instruction from its arguments to its
//! value. So each body can be analysed as if it were alone. In the end a stand-in is a jump that waits
//! for its target.

use super::Compiler;
use crate::text::syntax::Function;
use crate::text::{Checked, Span};
use crate::typed::code::{leading_to, liveness};
use crate::typed::{Action, Instruction, Slot};
use crate::value::{Builtin, Operator};
use fixedbitset::FixedBitSet;
use foldhash::{HashMap, HashSet};
use itertools::Itertools;

/// A cycle whose bodies are being lowered.
pub(super) struct OpenCycle<'a> {
    numbers: HashMap<&'a str, usize>,
    /// Each one's place, and the number of the function that it calls.
    stand_ins: Vec<(usize, usize)>,
}

pub(super) struct Cycle {
    pub bodies: Vec<Body>,
    pub calls: Vec<Call>,
    /// Every function of the cycle returns its value here, and then jumps to just after the bodies.
    pub result: Slot,
    /// Of the parameters that every call passes on as they are.
    pub fixed_positions: Vec<usize>,
    /// If its results can be remembered, the outer slots that they depend on.
    pub remembered_by: Option<Vec<Slot>>,
}

pub(super) struct Body {
    pub entry: usize,
    pub parameters: Vec<Slot>,
    /// With the parameters.
    variables: Vec<Slot>,
}

pub(super) struct Call {
    pub place: usize,
    pub callee: usize,
    pub arguments: Vec<Slot>,
    pub sequel: Sequel,
    pub span: Span,
}

/// What a caller does after a call.
pub(super) enum Sequel {
    Returns,
    /// It returns the value with `term` added before it (side 0) or after it (side 1).
    Adds {
        side: usize,
        term: Slot,
        span: Span,
    },
    /// It still needs the `live` slots, and the value if there is an `output`. Its other variables are `dead`.
    GoesOn {
        live: Vec<Slot>,
        output: Option<Slot>,
        dead: Vec<Slot>,
    },
}

impl Sequel {
    pub fn waits(&self) -> bool {
        matches!(self, Sequel::GoesOn { .. })
    }
}

/// The names that can be reached from `first` in one step or more, in the order that they are met.
fn reached<'a, Next>(first: &'a str, next: impl Fn(&'a str) -> Next) -> Vec<&'a str>
where
    Next: IntoIterator<Item = &'a str>,
{
    let (mut met, mut seen, mut waiting) = (Vec::new(), HashSet::default(), vec![first]);
    while let Some(name) = waiting.pop() {
        for other in next(name).into_iter().filter(|&other| seen.insert(other)) {
            met.push(other);
            waiting.push(other);
        }
    }
    met
}

impl<'a> Compiler<'a> {
    /// The function, and then those that it comes to call and that come to call it. There are none
    /// unless it comes to call itself.
    pub(super) fn cycle_of(&self, function: &'a Function) -> Vec<&'a Function> {
        let own = function.name.text.as_str();
        let callees = |name: &str| {
            let called = self.functions[name].called.iter().map(String::as_str);
            called.filter(|name| self.functions.contains_key(name))
        };
        let calls = reached(own, callees)
            .into_iter()
            .flat_map(|caller| callees(caller).map(move |callee| (callee, caller)));
        let callers = calls.into_group_map();
        if !callers.contains_key(own) {
            return Vec::new();
        }
        let others = reached(own, |name| callers.get(name).into_iter().flatten().copied());
        [own].into_iter().chain(others).unique().map(|name| self.functions[name]).collect()
    }

    /// The value of a call, if it is of a function in the cycle that is being lowered.
    pub(super) fn stand_in(
        &mut self,
        name: &str,
        arguments: &[Slot],
        span: Span,
    ) -> Checked<Option<Slot>> {
        let place = self.here();
        let Some(open) = self.open_cycles.last_mut() else { return Ok(None) };
        let Some(&callee) = open.numbers.get(name) else { return Ok(None) };
        open.stand_ins.push((place, callee));
        self.computed(Action::Call(Builtin::List), arguments.to_vec(), span).map(Some)
    }

    pub(super) fn bodies(&mut self, functions: Vec<&'a Function>) -> Checked<Cycle> {
        let (first_slot, name) = (self.variables.len(), &functions[0].name);
        let (result, mut bodies, mut returns) = (self.part(name.span), Vec::new(), Vec::new());
        let numbers = functions.iter().map(|own| own.name.text.as_str()).zip(0..).collect();
        self.open_cycles.push(OpenCycle { numbers, stand_ins: Vec::new() });
        for function in functions {
            let (entry, span) = (self.here(), function.name.span);
            let (names, parameters) = self.declare_locals(function);
            let variables = Vec::from_iter(names.values().copied());
            self.clear(variables.iter().copied().filter(|slot| !parameters.contains(slot)), span)?;
            returns.extend(self.function_body(function, names, result)?);
            self.clear([result], span)?;
            returns.push(self.jump(span)?);
            bodies.push(Body { entry, parameters, variables });
        }
        self.land(returns);
        let stand_ins = self.open_cycles.pop().map(|open| open.stand_ins).unwrap_or_default();
        let lowered = Lowered::of(self, bodies, stand_ins, result, first_slot);
        if !lowered.can_be_left() {
            return Err(name.span.fault(format!(
                "`{}` comes to call itself on every path, and so never returns: give it a case that ends",
                name.text
            )));
        }
        let cycle = lowered.analysed();
        for call in &cycle.calls {
            self.instructions[call.place].erase();
            self.instructions[call.place].action = Action::Jump;
        }
        Ok(cycle)
    }
}

/// The bodies of a cycle, as a program of their own.
struct Lowered {
    /// Their places count from `start`. The last is where the returns lead, and it and each `stop` is an end.
    instructions: Vec<Instruction>,
    start: usize,
    bodies: Vec<Body>,
    stand_ins: HashMap<usize, usize>,
    result: Slot,
    /// The slots of this copy that are no constants, and those from outside it that are none.
    own: FixedBitSet,
    outer: FixedBitSet,
}

impl Lowered {
    fn of(
        compiler: &Compiler,
        bodies: Vec<Body>,
        stand_ins: Vec<(usize, usize)>,
        result: Slot,
        first_slot: usize,
    ) -> Lowered {
        let start = bodies[0].entry;
        let mut instructions = compiler.instructions[start..].to_vec();
        let end = Instruction {
            action: Action::End,
            output: None,
            inputs: [].into(),
            target: 0,
            span: Span::default(),
        };
        instructions.iter_mut().for_each(|jump| jump.target = jump.target.saturating_sub(start));
        for &stop in compiler.stops.iter().flatten().filter(|&&stop| stop >= start) {
            instructions[stop - start] = end.clone();
        }
        instructions.push(end);
        let [mut own, mut outer] =
            [(); 2].map(|()| FixedBitSet::with_capacity(compiler.constants.len()));
        for slot in compiler.constants.iter().positions(Option::is_none) {
            (if slot < first_slot { &mut outer } else { &mut own }).insert(slot);
        }
        let stand_ins =
            stand_ins.into_iter().map(|(place, callee)| (place - start, callee)).collect();
        Lowered { instructions, start, bodies, stand_ins, result, own, outer }
    }

    /// Whether any path from the first function comes to an end without a call that has none.
    fn can_be_left(&self) -> bool {
        let mut steps = Vec::new();
        for (at, instruction) in self.instructions.iter().enumerate() {
            match self.stand_ins.get(&at) {
                Some(&callee) => steps.push((at, self.bodies[callee].entry - self.start)),
                None => steps.extend(instruction.successors(at).map(|next| (at, next))),
            }
        }
        let ends = self.instructions.iter().positions(|i| i.action == Action::End);
        self.instructions[0].action == Action::End
            || leading_to(ends, self.instructions.len(), steps.into_iter())[0]
    }

    fn analysed(self) -> Cycle {
        let fixed_positions = self.fixed_positions();
        let fixed = Vec::from_iter(
            fixed_positions.iter().map(|&position| self.bodies[0].parameters[position]),
        );
        let (remembered_by, live) = (self.outer_reads(), liveness(&self.instructions, &self.own));
        let has_forks = self.instructions.iter().any(Instruction::is_fork);
        let gives_values = self
            .instructions
            .iter()
            .any(|i| (i.action, i.output) == (Action::Copy, Some(self.result)));
        let call = |(&at, &callee): (&usize, &usize)| {
            let Instruction { inputs, output, span, .. } = &self.instructions[at];
            let goes_on = || {
                // A result is remembered under its arguments.
                let keys = inputs
                    .iter()
                    .copied()
                    .filter(|&slot| remembered_by.is_some() && self.own[slot as usize]);
                let needed = live[at + 1].ones().map(|slot| slot as Slot).chain(keys).unique();
                let needed = needed
                    .filter(|slot| Some(*slot) != *output && !fixed.contains(slot))
                    .collect_vec();
                let caller = &self.bodies
                    [self.bodies.partition_point(|body| body.entry <= self.start + at) - 1];
                let dead = caller
                    .variables
                    .iter()
                    .copied()
                    .filter(|slot| !needed.contains(slot) && !fixed.contains(slot));
                Sequel::GoesOn {
                    dead: dead.collect(),
                    live: needed,
                    output: output.filter(|&slot| live[at + 1][slot as usize]),
                }
            };
            // Without a fork there is no state to merge, and a call that waits has its depth limited.
            let sequel =
                has_forks.then(|| self.tail(at, gives_values)).flatten().unwrap_or_else(goes_on);
            Call { place: self.start + at, callee, arguments: inputs.to_vec(), sequel, span: *span }
        };
        let calls = self.stand_ins.iter().sorted().map(call).collect();
        Cycle { bodies: self.bodies, calls, result: self.result, fixed_positions, remembered_by }
    }

    fn fixed_positions(&self) -> Vec<usize> {
        let [Body { parameters, .. }] = &self.bodies[..] else { return Vec::new() };
        let written: HashSet<Slot> = self.instructions.iter().filter_map(|i| i.output).collect();
        let is_fixed = |&position: &usize| {
            let passes_it =
                |&at: &usize| self.instructions[at].inputs[position] == parameters[position];
            !written.contains(&parameters[position]) && self.stand_ins.keys().all(passes_it)
        };
        (0..parameters.len()).filter(is_fixed).collect()
    }

    /// Unless the cycle does anything but work out its result.
    fn outer_reads(&self) -> Option<Vec<Slot>> {
        use Action::{Again, Branch, BranchOn, Call, Jump};
        let bodies = &self.instructions[..self.instructions.len() - 1];
        let is_inward = |i: &Instruction| {
            (i.is_pure() || matches!(i.action, Jump | Again | Branch(_) | BranchOn(..) | Call(_)))
                && i.output.is_none_or(|slot| self.own[slot as usize])
        };
        let inputs = bodies.iter().flat_map(|instruction| instruction.inputs.iter().copied());
        let reads = inputs.filter(|&slot| self.outer[slot as usize]).unique();
        bodies.iter().all(is_inward).then(|| reads.collect())
    }

    /// What follows the call `at` this place, if it need not wait.
    fn tail(&self, at: usize, gives_values: bool) -> Option<Sequel> {
        let (value, next) = (self.instructions[at].output?, &self.instructions[at + 1]);
        if next.action != Action::Arithmetic(Operator::Add) {
            return self.returns(at + 1, value, gives_values).then_some(Sequel::Returns);
        }
        let side = 1 - next.inputs.iter().position(|&input| input == value)?;
        let term = next.inputs[side];
        // An outer variable on the right is read after the call, which may have changed it.
        let is_known = side == 0 || !self.outer[term as usize];
        (is_known && self.returns(at + 2, next.output?, true)).then_some(Sequel::Adds {
            side,
            term,
            span: next.span,
        })
    }

    /// Whether all that happens from `at` on is that `value` is returned.
    fn returns(&self, mut at: usize, mut value: Slot, gives_values: bool) -> bool {
        while at + 1 < self.instructions.len() {
            let instruction = &self.instructions[at];
            (at, value) = match (instruction.action, instruction.output) {
                (Action::Jump, _) if instruction.target > at => (instruction.target, value),
                (Action::Copy, Some(copy)) if *instruction.inputs == [value] => (at + 1, copy),
                (Action::Clear, Some(result)) if !gives_values => (at + 1, result),
                _ => return false,
            };
        }
        value == self.result
    }
}
