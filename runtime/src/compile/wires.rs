//! Resolves wires, on the flow and off it.

use cuewire_shared::doc::{self, Action, Exit};
use cuewire_shared::{Code, Mistake};

use super::{Compiler, Place};
use crate::program::{Act, Anchor, Follow, Formula, Lane, ScopeIx, Step, StepIx};

impl Compiler<'_> {
    /// What can be done only once each step has its own wires.
    pub(super) fn join_wires(&mut self) {
        self.program.start = self.first_step(ScopeIx::ROOT);
        for scope in 0..self.scopes.len() {
            self.program.scopes[scope]
                .used_by
                .into_iter()
                .for_each(|user| self.enter_template(user));
        }
        let wired = self.pin_wired_steps();
        self.cut_pinned_loops(wired);
        for index in 0..self.sources.len() {
            if let Some(source) = self.sources[index].clone() {
                self.check_placement(StepIx::new(index), &source);
                self.check_length(StepIx::new(index), &source);
            }
        }
    }

    fn first_step(&mut self, scope: ScopeIx) -> Option<StepIx> {
        let start = self.scopes[scope].scene.start.clone()?;
        self.wire_target(Place::Scene(scope, &["start"]), &start)
    }

    fn wire_target(&mut self, place: Place<'_>, name: &str) -> Option<StepIx> {
        let scope = self.scope_of(place);
        let found = self.step(scope, name).and_then(|step| {
            if self.program.steps[step].origin.scope == scope {
                return Ok(step);
            }
            let cause = format!("a wire cannot lead to `{name}`, inside a template");
            Err(Mistake::new(cause, "wire it to the Use"))
        });
        self.accept(place, Code::UnknownName, found)
    }

    pub(super) fn wire(&mut self, step: StepIx, source: &doc::Step) {
        let Step { lane, origin, .. } = &self.program.steps[step];
        let flow_end = self.scopes[origin.scope].exit.filter(|_| *lane == Lane::Flow);
        let is_branch = matches!(source.action, Action::Branch(_));
        let cases = if source.action.is_logic() { "cases" } else { "options" };
        for (exit, name) in source.each_exit() {
            let place = match exit {
                Exit::Next => Place::Step(step, "next"),
                Exit::Case(_) => Place::Action(step, cases),
                Exit::Timeout => Place::Step(step, "timeout"),
            };
            let target = name.and_then(|name| self.wire_target(place, name));
            let step = &mut self.program.steps[step];
            match (exit, &mut step.timeout) {
                (Exit::Next, _) => step.next = target.or(flow_end),
                (Exit::Case(_), _) if is_branch => step.cases.push(target.or(flow_end)),
                (Exit::Case(_), _) => step.cases.push(target.or(step.next)),
                (Exit::Timeout, Some(timeout)) => timeout.1 = target.or(step.next),
                (Exit::Timeout, None) => {}
            }
        }
    }

    /// Leads the flow through a template that is inline, or pins the template to its `Use`.
    fn enter_template(&mut self, step: StepIx) {
        let Act::Use(instance) = &self.program.steps[step].act else { return };
        let scope = instance.scope;
        let first = self.first_step(scope);
        let steps = &mut self.program.steps;
        if let Some(exit) = self.scopes[scope].exit {
            steps[exit].next = steps[step].next.replace(first.unwrap_or(exit));
            steps[step].follow = Follow::AtStart;
        } else if let Some(first) = first.filter(|f| matches!(steps[*f].anchor, Anchor::Wire)) {
            steps[first].anchor = Anchor::At(Formula::of(step.start()).into());
        }
    }

    /// A step wired after a pinned step is pinned to it. Returns those steps.
    fn pin_wired_steps(&mut self) -> Vec<StepIx> {
        let mut wired = Vec::new();
        let is_placed = |step: &Step| step.lane != Lane::Flow && !step.is_adrift();
        let placed = self.program.indexed_steps().rev().filter(|(_, step)| is_placed(step));
        let mut pending: Vec<StepIx> = placed.map(|(index, _)| index).collect();
        while let Some(from) = pending.pop() {
            let Some(to) = self.program.steps[from].next else { continue };
            let (source, target) = (&self.program.steps[from], &self.program.steps[to]);
            let (from_name, to_name) = (&source.origin.local, &target.origin.local);
            let (cause, hint) = if source.lane != target.lane {
                let cause = format!(
                    "`{from_name}` is pinned, so its wire cannot join the flow at `{to_name}`"
                );
                (
                    cause,
                    format!(
                        "remove the wire; to wait for it, add a Wait with `until: \"end:{from_name}\"`"
                    ),
                )
            } else if let Some(other) = target.after {
                let cause = format!(
                    "the wires from `{}` and `{from_name}` merge off the flow",
                    self.name_of(other)
                );
                (
                    cause,
                    format!("keep one wire into `{to_name}`, or place it with `at: \"max(…)\"`"),
                )
            } else {
                pending.extend(target.is_adrift().then_some(to));
                self.program.steps[to].after = Some(from);
                wired.push(to);
                continue;
            };
            self.wrong(Place::Step(from, "next"), Code::BadWire, cause, hint);
        }
        wired
    }

    fn cut_pinned_loops(&mut self, mut wired: Vec<StepIx>) {
        wired.sort_unstable();
        let mut walked_from = vec![None; self.sources.len()];
        for first in wired {
            let mut at = Some(first);
            while let Some(step) = at.filter(|step| walked_from[*step].is_none()) {
                walked_from[step] = Some(first);
                at = self.program.steps[step].after;
                if let Some(before) = at.filter(|before| walked_from[*before] == Some(first)) {
                    self.program.steps[step].after = None;
                    let cause =
                        format!("the wire from `{}` loops off the flow", self.name_of(before));
                    let hint = "only the flow can loop; for a sound or an animation, set `looped`";
                    self.wrong(Place::Step(before, "next"), Code::BadWire, cause, hint);
                }
            }
        }
    }
}
