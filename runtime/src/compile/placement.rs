//! Checks that each step may stand where it does, with the fields that it has.

use cuewire_shared::Code;
use cuewire_shared::doc::{self, Action, SyncMode};

use super::{Compiler, Place};
use crate::program::Length;
use crate::program::{Act, Extent, Follow, Lane, StepIx};

impl Compiler<'_> {
    pub(super) fn check_placement(&mut self, index: StepIx, source: &doc::Step) {
        let (step, name) = (&self.program.steps[index], self.name_of(index));
        let (lane, is_gate, adrift) = (step.lane, step.is_gate, step.is_adrift());
        let logic = source.action.is_logic();
        let what = if is_gate { "gate" } else { source.action.kind().as_str() };
        let mut misplaced = |field, cause, hint: &str| {
            self.wrong(Place::Step(index, field), Code::Misplaced, cause, hint);
        };
        if is_gate || logic {
            let fields = [
                ("length", source.length.is_some()),
                ("until", source.until.is_some()),
                ("sync", source.sync != SyncMode::Wait),
            ];
            for (field, _) in fields.into_iter().filter(|(_, given)| *given) {
                let hint = "remove it; a Wait pauses the flow, and a timeout bounds a gate";
                misplaced(field, format!("`{name}` is a {what}, which takes no `{field}`"), hint);
            }
            if lane == Lane::SideFlow {
                let cause = format!("`{name}` is a {what}, but its template plays beside the flow");
                misplaced(
                    "action",
                    cause,
                    "wire the Use into the flow, with no sync, length, until or ends_at",
                );
            } else if lane == Lane::Pinned && !adrift {
                let cause = format!("`{name}` is a {what}, which cannot be pinned");
                misplaced("action", cause, "wire it into the flow");
            }
        }
        if !is_gate && source.timeout.is_some() {
            let cause = format!("`{name}` is not a gate, so it cannot time out");
            misplaced("timeout", cause, "remove the timeout, or give the step a `length`");
        }
        if matches!(source.action, Action::Goto(_)) && source.next.is_some() {
            misplaced("next", format!("nothing follows `{name}`, a Goto"), "remove its `next`");
        }
        self.disarm(index, is_gate || logic);
    }

    pub(super) fn check_length(&mut self, index: StepIx, source: &doc::Step) {
        let step = &self.program.steps[index];
        let (lane, adrift) = (step.lane, step.is_adrift());
        let sized = source.length.is_some() || source.until.is_some();
        let unsized_move =
            matches!(step.act.facts().length, Length::Travel) && lane != Lane::Flow && !adrift;
        let (cause, hint) = match (sized, source.action.is_open()) {
            (false, true) if source.ends_at.is_some() => {
                ("`ends_at` cannot place it", "give it a `length`")
            }
            (false, true) if lane != Lane::Pinned && source.sync == SyncMode::Wait => {
                ("the flow would wait for ever", "give it `sync: Async`, a `length` or an `until`")
            }
            (false, false) if unsized_move => {
                ("it is off the flow", "give it a `length` or an `until`")
            }
            _ => return,
        };
        let cause = format!("`{}` has no length of its own, and {cause}", self.name_of(index));
        self.wrong(Place::Step(index, "action"), Code::OpenEnded, cause, hint);
    }

    /// Keeps a step that belongs on the flow from doing what was just reported as misplaced.
    fn disarm(&mut self, step: StepIx, flow_only: bool) {
        let step = &mut self.program.steps[step];
        if flow_only {
            (step.extent, step.follow) = (Extent::Natural, Follow::AtEnd);
            if step.lane != Lane::Flow && !step.is_adrift() {
                (step.act, step.is_gate, step.cases) = (Act::Wait, false, Vec::new());
            }
        }
        if !step.is_gate {
            step.timeout = None;
        }
    }
}
