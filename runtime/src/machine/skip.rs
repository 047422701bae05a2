//! Skipping is playing without waiting, so it leaves all as watching would.

use cuewire_shared::Time;
use cuewire_shared::doc::Exit;

use super::{Context, Machine};
use crate::program::{Act, Lane};

impl Machine {
    /// Runs to the end, or to a choice, signal, condition, new lap or call that cannot be skipped.
    /// Those clear `skipping` as the flow comes to them.
    pub(super) fn skip(&mut self, cx: &mut Context<'_>, limit: Option<Time>) {
        self.conclude(cx);
        self.skipping = match self.gate().map(|gate| &self.program(cx.story).steps[gate.step].act) {
            Some(Act::Call(call)) => call.skippable,
            _ => true,
        };
        self.unconcluded = true;
        self.act(cx);
        if self.skipping {
            self.skip_errands(cx);
        }
        self.conclude(cx);
        while self.skipping && !self.is_finished() {
            let script = self.script(cx.story);
            let clicked = self.gate().filter(|_| self.wants_click(cx.story));
            let read_by = clicked.map(|gate| {
                self.run.origin + gate.start + script.natural_length(gate.step).unwrap_or_default()
            });
            match read_by.into_iter().chain(self.next_time(cx.story)).min() {
                _ if read_by.is_some_and(|time| time <= self.time()) => {
                    self.open_gate(script, Exit::Next);
                    self.act(cx);
                }
                _ if limit.is_some_and(|limit| limit <= self.time()) => break,
                Some(next) if next > self.time() => {
                    self.step_toward(cx, limit.map_or(next, |limit| limit.min(next)));
                }
                _ => break,
            }
            self.conclude(cx);
        }
        self.skipping = false;
    }

    /// Runs the clock to the end of the flow's automatic line, so that every relation still holds.
    pub(super) fn skip_line(&mut self, cx: &mut Context<'_>) {
        let (script, run) = (self.script(cx.story), &self.run);
        let mut lines = run.stage.lines.present.values().filter(|line| !line.lingers);
        let line =
            lines.rfind(|line| script.step(line.step).lane == Lane::Flow && self.gate().is_none());
        let Some((line, end)) =
            line.and_then(|line| Some((line, run.layout.latest(line.step)?.1.end?)))
        else {
            return;
        };
        let next_page = line
            .next_page(run.layout.now)
            .map(|page| line.start + line.text.share_before(page, end - line.start));
        let until = run.origin + next_page.unwrap_or(end);
        // A gate that the flow comes to on the way is not run past.
        while self.time() < until && !self.is_finished() && self.gate().is_none() {
            self.step_toward(cx, until);
        }
    }
}
