//! A `Use` lasts as long as its template would as a scene.

use cuewire_shared::Time;

use super::Schedule;
use super::cues::CueId;
use crate::program::act::Instance;
use crate::program::{Act, Extent, Follow, Lane, Playable, StepIx};

/// A `Use`, one of its cues, and that cue's end.
pub(super) type Closing = (StepIx, CueId, Time);

impl Schedule {
    /// Gives each template that plays beside the flow its length, by laying it out on a copy.
    /// Such a template has no gates, so the length depends on no visit.
    pub(super) fn measure_templates(&mut self, playable: Playable<'_>) {
        let mut copy = None;
        // Backwards, so that a template inside another is measured first.
        for (index, step) in playable.program.indexed_steps().rev() {
            let (Act::Use(instance), Extent::Natural) = (&step.act, &step.extent) else { continue };
            if instance.inline {
                continue;
            }
            let copy: &mut Self = copy.get_or_insert_with(|| self.clone());
            copy.measuring = Some(instance.steps.clone());
            let id = copy.start_cue(playable, index, Time::ZERO, Time::ZERO);
            copy.settle(playable);
            let length = copy.reach(playable, instance, id);
            copy.forget_from(playable, 0);
            copy.known.set(playable.program, index.duration(), length);
            self.learn(playable.program, index.duration(), length);
        }
    }

    /// Rule 9, for the cues of one visit to a template.
    fn reach(&self, playable: Playable<'_>, instance: &Instance, user: CueId) -> Time {
        let cues =
            instance.steps().filter_map(|step| self.latest(step)).filter(|(id, _)| *id > user);
        let reaches = cues.map(|(_, cue)| {
            let step = playable.step(cue.step);
            let followed = match (&step.follow, step.lane) {
                (Follow::After(delay), Lane::SideFlow) => self.known.exactly(delay),
                _ => None,
            };
            cue.end.unwrap_or(cue.start).max(cue.start + followed.unwrap_or_default())
        });
        reaches.max().unwrap_or_default()
    }

    /// Ends the `Use` that the flow comes out of at `wire`, and returns when that is.
    pub(super) fn leave_template(
        &mut self,
        playable: Playable<'_>,
        user: StepIx,
        wire: Time,
    ) -> Time {
        let (Act::Use(instance), Some(id)) = (&playable.step(user).act, self.open_cue(user)) else {
            return wire;
        };
        let end = wire.max(self.reach(playable, instance, id));
        self.end_cue(playable, id, end);
        self.settle(playable);
        end
    }

    /// What is open in one visit to a template lasts to the end of its `Use`.
    pub(super) fn close_template(&mut self, playable: Playable<'_>, (user, visit, end): Closing) {
        let Act::Use(instance) = &playable.step(user).act else { return };
        let next_visit = self.visits[user].latest.filter(|latest| *latest > visit);
        for step in instance.steps() {
            if let Some(id) =
                self.open_cue(step).filter(|id| next_visit.is_none_or(|next| *id < next))
            {
                self.end_cue(playable, id, end);
            }
        }
    }
}
