//! What actors do by themselves: they walk, talk and move their mouths.

use cuewire_shared::Time;

use super::line::Spoken;
use super::motion::Motion;
use super::{ActorState, Stage};
use crate::program::{ActorIx, Cel, LookIx, Playable, Pose};

/// How long a mouth with no recording holds each shape, and the shapes in turn.
const FLAP: Time = Time::from_millis(90);
const FLAPS: [f64; 7] = [0.7, 0.3, 1.0, 0.15, 0.55, 0.85, 0.3];

impl Stage {
    /// The newest line that an actor is saying.
    fn line_of(&self, playable: Playable<'_>, actor: ActorIx, time: Time) -> Option<&Spoken> {
        let is_theirs = |line: &&Spoken| {
            !line.lingers && playable.say(line.step).is_some_and(|say| say.actor == Some(actor))
        };
        self.lines.at(time).filter(is_theirs).last()
    }

    /// The pose that shows, and since when.
    #[inline(always)]
    pub fn pose(
        &self,
        playable: Playable<'_>,
        index: ActorIx,
        state: &ActorState,
        time: Time,
    ) -> (Option<Pose>, Time) {
        let may_act = state.travel_pose.or(playable.program.actors[index].talk_pose).is_some();
        let acted = may_act.then(|| self.acted_pose(playable, index, state, time)).flatten();
        acted.map_or((state.pose, state.pose_since), |(pose, since)| (Some(pose), since))
    }

    fn acted_pose(
        &self,
        playable: Playable<'_>,
        index: ActorIx,
        state: &ActorState,
        time: Time,
    ) -> Option<(Pose, Time)> {
        let actor = &playable.program.actors[index];
        if let Some(pose) = state.travel_pose
            && let Motion::Path(path) = self.motion(playable, index, time)
            && time < path.arrival()
        {
            return Some((pose, path.start));
        }
        if let Some((pose, (start, arrival))) = state.travel_pose.zip(state.led_by_game)
            && time < arrival
        {
            return Some((pose, start));
        }
        // Someone who was told to kneel does not stand up to speak.
        if let Some(pose) = actor.talk_pose
            && state.pose.is_none_or(|pose| actor.resting_poses.contains(&pose))
            && let Some(line) = self.line_of(playable, index, time)
            && is_talking(playable, line, time)
        {
            return Some((pose, line.start));
        }
        None
    }

    pub fn cel_of<'a>(
        &self,
        playable: Playable<'a>,
        actor: ActorIx,
        time: Time,
    ) -> Option<Cel<'a>> {
        let (pose, since) = self.pose(playable, actor, self.actor_states[actor].at(time), time);
        playable.cel(playable.program.actors[actor].look_in(pose)?, time - since, true)
    }

    /// How far a mouth is open, from 0 to 1, and its picture.
    pub fn mouth(
        &self,
        playable: Playable<'_>,
        index: ActorIx,
        time: Time,
    ) -> (f64, Option<LookIx>) {
        let actor = &playable.program.actors[index];
        let line = actor.talks().then(|| self.line_of(playable, index, time)).flatten();
        let Some(line) = line.filter(|line| is_talking(playable, line, time)) else {
            return (0.0, None);
        };
        let (clip, elapsed) =
            (playable.say(line.step).and_then(|say| playable.clip(say.voice)), time - line.start);
        let flap = FLAPS[(elapsed.as_micros() / FLAP.as_micros()) as usize % FLAPS.len()];
        let open = match clip {
            Some(clip) if elapsed >= clip.length() => 0.0,
            Some(clip) => clip.loudness.map_or(flap, |levels| levels.at(clip.from + elapsed)),
            // Not across a pause.
            None if line.is_typing(time)
                && (elapsed < FLAP || line.typed_at(time - FLAP) != line.typed_at(time)) =>
            {
                flap
            }
            None => 0.0,
        };
        let widest = actor.mouths.len().saturating_sub(1) as f64;
        // With only two pictures, a murmur still opens it.
        let place =
            ((open * widest).round() as usize).max(usize::from(open > 0.25 && widest > 0.0));
        (open, actor.mouths.get(place).copied())
    }
}

/// A line that waits for a click falls silent once it is said.
fn is_talking(playable: Playable<'_>, line: &Spoken, time: Time) -> bool {
    let is_voiced = || playable.say(line.step).and_then(|say| playable.clip(say.voice)).is_some();
    !playable.step(line.step).is_gate
        || time - line.start < playable.natural_length(line.step).unwrap_or_default()
        || (line.is_typing(time) && !is_voiced())
}
