//! Skipping is playing without waiting, so it leaves all as watching would.

use cuewire_shared::Time;
use cuewire_shared::doc::Exit;

use super::{Context, Machine};
use crate::program::Decider;
use crate::program::Lane;

impl Machine {
    /// Runs to the end, or to a choice, signal, condition, new lap or call that cannot be skipped.
    /// Those clear `skipping` as the flow comes to them.
    pub(super) fn skip(&mut self, cx: &mut Context<'_>, limit: Option<Time>) {
        self.conclude(cx);
        self.skipping =
            !matches!(self.decider(cx.story), Some(Decider::Call(call)) if !call.skippable);
        self.unconcluded = true;
        self.act(cx);
        if self.skipping {
            self.skip_requests(cx);
        }
        self.conclude(cx);
        while self.skipping && !self.is_finished() {
            let playable = self.playable(cx.story);
            let clicked = self.gate().filter(|_| self.wants_click(cx.story));
            let read_by = clicked.map(|gate| {
                self.run.origin
                    + gate.start
                    + playable.natural_length(gate.step).unwrap_or_default()
            });
            match read_by.into_iter().chain(self.next_time(cx.story)).min() {
                _ if read_by.is_some_and(|time| time <= self.time()) => {
                    self.open_gate(playable, Exit::Next);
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
        let (playable, run) = (self.playable(cx.story), &self.run);
        let mut lines = run.stage.lines.present.values().filter(|line| !line.lingers);
        let line = lines
            .rfind(|line| playable.step(line.step).lane == Lane::Flow && self.gate().is_none());
        let Some((line, end)) =
            line.and_then(|line| Some((line, run.schedule.latest(line.step)?.1.end?)))
        else {
            return;
        };
        let next_page = line
            .next_page(run.schedule.now)
            .map(|page| line.start + line.text.share_before(page, end - line.start));
        let until = run.origin + next_page.unwrap_or(end);
        // A gate that the flow comes to on the way is not run past.
        while self.time() < until && !self.is_finished() && self.gate().is_none() {
            self.step_toward(cx, until);
        }
    }
}
