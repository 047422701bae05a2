use std::borrow::Cow;

use cuewire_shared::doc::Side;
use cuewire_shared::{Point, Time};
use serde::{Deserialize, Serialize};

use super::motion::{Motion, Path};
use super::track::Moment;
use super::{CueStart, Drive, Stage};
use crate::program::act::{Journey, Placement};
use crate::program::{Actor, ActorIx, ChannelIx, Playable, Pose, Program, ScopeIx};
use crate::schedule::Serial;

/// What an actor is like, besides the properties that animate.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct ActorState {
    pub pose: Option<Pose>,
    pub pose_since: Time,
    /// Held while the actor is on their path.
    pub travel_pose: Option<Pose>,
    pub facing: Side,
    /// Whether the path decides the facing.
    pub turns: bool,
    pub visible: bool,
    pub layer: i32,
    on_stage: bool,
    /// The visit to a template that brought them on.
    brought_by: Option<Serial>,
}

impl ActorState {
    pub(super) fn of(actor: &Actor, since: Time) -> Self {
        Self {
            pose: actor.pose,
            pose_since: since,
            travel_pose: None,
            facing: actor.facing,
            turns: false,
            visible: actor.visible,
            layer: actor.layer,
            on_stage: false,
            brought_by: None,
        }
    }

    #[inline]
    pub fn facing_at(&self, motion: &Motion, time: Time) -> Side {
        match motion {
            Motion::Path(path) if self.turns => path.heading(time).unwrap_or(self.facing),
            _ => self.facing,
        }
    }
}

impl Stage {
    /// Where an actor is, if they are on stage.
    pub fn position(&self, program: &Program, actor: ActorIx, time: Time) -> Option<Point> {
        self.actor_states[actor]
            .at(time)
            .on_stage
            .then(|| self.value(program.actors[actor].position, time))
    }

    /// When an actor's present `Move` gets them there.
    pub fn arrival(&self, program: &Program, actor: ActorIx) -> Option<Time> {
        match &self.channels[program.actors[actor].position].now().motion {
            Motion::Path(path) => Some(path.arrival()),
            _ => None,
        }
    }

    /// Gives a channel a new drive. An actor who was on a path goes on facing its way.
    pub(super) fn redirect(
        &mut self,
        program: &Program,
        moment: Moment,
        channel: ChannelIx,
        drive: Drive,
    ) {
        let old = &self.channels[channel].now().motion;
        if let Motion::Path(_) = old
            && let Ok(actor) = program.actors.binary_search_by_key(&channel, |actor| actor.position)
        {
            self.actor_states[actor].update(moment, |state| {
                state.facing = state.facing_at(old, moment.time);
                (state.turns, state.travel_pose) = (false, None);
            });
        }
        self.channels[channel].set(moment, drive);
    }

    pub fn put(&mut self, program: &Program, moment: Moment, actor: ActorIx, place: Point) {
        self.redirect(program, moment, program.actors[actor].position, Motion::Rest(place).into());
        if !self.actor_states[actor].now().on_stage {
            self.actor_states[actor].update(moment, |state| state.on_stage = true);
            self.restack(program, moment, actor);
        }
    }

    /// Moves an actor to their place in drawing order: by layer, then by name.
    fn restack(&mut self, program: &Program, moment: Moment, actor: ActorIx) {
        let order =
            |actor: ActorIx| (self.actor_states[actor].now().layer, &program.actors[actor].name);
        self.cast.update(moment, |cast| {
            cast.retain(|other| *other != actor);
            if self.actor_states[actor].now().on_stage {
                cast.insert(cast.partition_point(|other| order(*other) < order(actor)), actor);
            }
        });
    }

    pub fn place(&mut self, starting: CueStart<'_>, placed: &Placement) {
        let (program, moment) = (starting.playable.program, starting.moment);
        if let Some(to) = placed.to {
            self.put(program, moment, placed.actor, to.resolve(starting.marks));
        }
        self.actor_states[placed.actor].update(moment, |state| {
            if placed.pose.is_some() {
                (state.pose, state.pose_since, state.travel_pose) =
                    (placed.pose, moment.time, None);
            }
            state.turns &= placed.facing.is_none();
            state.facing = placed.facing.unwrap_or(state.facing);
            state.visible = placed.visible.unwrap_or(state.visible);
            state.layer = placed.layer.unwrap_or(state.layer);
        });
        if placed.layer.is_some() {
            self.restack(program, moment, placed.actor);
        }
    }

    pub fn set_off(&mut self, starting: CueStart<'_>, journeys: &[Journey]) {
        let CueStart { playable: Playable { program, .. }, moment, cue, marks, .. } = starting;
        let real = |stage: &Self, journey: &Journey| {
            journey.travel_time(stage.position(program, journey.actor, cue.start), marks)
        };
        let planned: Cow<'_, [Time]> = match &*cue.travel {
            [] => journeys.iter().map(|journey| real(self, journey)).collect(),
            travel => travel.into(),
        };
        let longest = planned.iter().copied().max().unwrap_or_default();
        for (journey, &planned) in journeys.iter().zip(&*planned) {
            if starting.moved_by_game.contains(&program.actors[journey.actor].name) {
                continue;
            }
            let travel = match cue.end.map(|end| end - cue.start) {
                // The flow thought them there already; they still walk the rest of the way.
                length if planned == Time::ZERO => {
                    length.filter(|l| *l > Time::ZERO).unwrap_or(real(self, journey))
                }
                Some(length) if planned == longest => length,
                Some(length) => length.scaled(planned.as_secs_f64() / longest.as_secs_f64()),
                None => planned,
            };
            let route = journey.route.iter().map(|spot| spot.resolve(marks));
            let mut points =
                self.position(program, journey.actor, cue.start).into_iter().chain(route);
            let from = points.next().unwrap_or_default();
            let (to, via) = (points.next_back().unwrap_or(from), points.collect());
            let Journey { ease, hop, hops, .. } = *journey;
            let path = Path { start: cue.start, travel, from, via, to, ease, hop, hops };
            self.ready_for(program, moment, journey, &path);
            let channel = program.actors[journey.actor].position;
            self.channels[channel].set(moment, starting.drive(Motion::Path(path)));
        }
    }

    /// Readies an actor for a path. Most paths leave their state as it is, so a seek has few to search.
    fn ready_for(&mut self, program: &Program, moment: Moment, journey: &Journey, path: &Path) {
        let actor = journey.actor;
        if !self.actor_states[actor].now().on_stage {
            self.put(program, moment, actor, path.from);
        }
        let (old, motion) = (
            self.actor_states[actor].now(),
            &self.channels[program.actors[actor].position].now().motion,
        );
        let path_decides = journey.turn && path.starts_sideways();
        let facing = if path_decides { old.facing } else { old.facing_at(motion, moment.time) };
        let new = (facing, journey.turn, journey.pose);
        if new != (old.facing, old.turns, old.travel_pose) {
            self.actor_states[actor]
                .update(moment, |state| (state.facing, state.turns, state.travel_pose) = new);
        }
    }

    /// A template's own actors are on stage for as long as its `Use` lasts.
    pub fn enter_template(&mut self, starting: CueStart<'_>, scope: ScopeIx) {
        let (program, moment) = (starting.playable.program, starting.moment);
        for (index, actor) in program.actors_of(scope) {
            for (_, channel) in &actor.channels.0 {
                self.channels[*channel]
                    .set(moment, Motion::Rest(program.channels[*channel]).into());
            }
            let state = ActorState {
                brought_by: Some(starting.serial),
                ..ActorState::of(actor, moment.time)
            };
            self.actor_states[index].set(moment, state);
            match actor.start {
                Some(start) => self.put(program, moment, index, start.resolve(starting.marks)),
                None => self.restack(program, moment, index),
            }
        }
    }

    pub fn leave_template(
        &mut self,
        program: &Program,
        moment: Moment,
        scope: ScopeIx,
        visit: Serial,
    ) {
        for (index, _) in program.actors_of(scope) {
            if self.actor_states[index].now().brought_by == Some(visit) {
                self.actor_states[index].update(moment, |state| state.on_stage = false);
                self.restack(program, moment, index);
            }
        }
    }
}
