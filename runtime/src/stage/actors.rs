use std::borrow::Cow;

use cuewire_shared::doc::Side;
use cuewire_shared::{Point, Time};
use serde::{Deserialize, Serialize};

use super::body::Leftover;
use super::motion::{Manner, Motion, Path};
use super::track::Moment;
use super::{CueStart, Drive, Stage};
use crate::program::act::{Hold, Journey, Placement};
use crate::program::{Actor, ActorIx, ChannelIx, Playable, Pose, Program, Property, ScopeIx};
use crate::schedule::Serial;

/// What an actor is like, besides the properties that animate.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct ActorState {
    pub pose: Option<Pose>,
    pub pose_since: Time,
    /// Held while the actor is on their path.
    pub travel_pose: Option<Pose>,
    /// When they set off and are to arrive, if the game moves them.
    pub led_by_game: Option<(Time, Time)>,
    pub facing: Side,
    /// Whether the path decides the facing.
    pub turns: bool,
    pub visible: bool,
    pub layer: i32,
    pub hold: Option<Hold>,
    pub(super) leftover: Option<Leftover>,
    pub on_stage: bool,
    /// The visit to a template that brought them on.
    brought_by: Option<Serial>,
}

/// One actor's part of a `Move`.
#[derive(Clone, Copy)]
pub(crate) struct Leg {
    /// At their own speed, from where the flow has sent them.
    pub planned: Time,
    /// As the cue's length has it.
    pub travel: Time,
}

impl ActorState {
    pub(super) fn of(actor: &Actor, since: Time) -> Self {
        Self {
            pose: actor.pose,
            pose_since: since,
            travel_pose: None,
            led_by_game: None,
            facing: actor.facing,
            turns: false,
            visible: actor.visible,
            layer: actor.layer,
            hold: None,
            leftover: None,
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
        Playable { program, .. }: Playable<'_>,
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

    pub fn put(&mut self, playable: Playable<'_>, moment: Moment, actor: ActorIx, place: Point) {
        let program = playable.program;
        self.let_go(playable, moment, actor);
        self.redirect(playable, moment, program.actors[actor].position, Motion::Rest(place).into());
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

    /// Returns a thing and a holder that it could not be given to.
    pub fn place(
        &mut self,
        starting: CueStart<'_>,
        placements: &[Placement],
    ) -> Option<(ActorIx, ActorIx)> {
        let CueStart { playable, moment, .. } = starting;
        // All let go first, so that the order of their names makes no circle and moves nothing.
        for placed in placements.iter().filter(|p| p.detach || p.attach.is_some()) {
            self.let_go(playable, moment, placed.actor);
        }
        placements.iter().for_each(|placed| self.place_one(starting, placed));
        let holds = placements.iter().filter_map(|p| Some((p.actor, p.attach.as_ref()?)));
        let refused = holds.filter(|(actor, hold)| !self.attach(playable, moment, *actor, hold));
        refused.fold(None, |first, (actor, hold)| first.or(Some((actor, hold.by))))
    }

    fn place_one(&mut self, starting: CueStart<'_>, placed: &Placement) {
        let CueStart { playable: playable @ Playable { program, .. }, moment, .. } = starting;
        if let Some(to) = placed.to {
            self.put(playable, moment, placed.actor, to.resolve(starting.marks));
        }
        self.actor_states[placed.actor].update(moment, |state| {
            state.leftover.take_if(|_| placed.to.is_some());
            state.led_by_game.take_if(|_| placed.to.is_some());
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

    pub fn legs(&self, starting: CueStart<'_>, journeys: &[Journey]) -> Vec<Leg> {
        let CueStart { playable, cue, marks, .. } = starting;
        let real = |stage: &Self, journey: &Journey| {
            journey.travel_time(stage.position(playable, journey.actor, cue.start), marks)
        };
        let planned: Cow<'_, [Time]> = match &*cue.travel {
            [] => journeys.iter().map(|journey| real(self, journey)).collect(),
            travel => travel.into(),
        };
        let longest = planned.iter().copied().max().unwrap_or_default();
        let legs = journeys.iter().zip(&*planned).map(|(journey, &planned)| {
            let travel = match cue.end.map(|end| end - cue.start) {
                // The flow thought them there already; they still walk the rest of the way.
                length if planned == Time::ZERO => {
                    length.filter(|l| *l > Time::ZERO).unwrap_or(real(self, journey))
                }
                Some(length) if planned == longest => length,
                Some(length) => length.scaled(planned.as_secs_f64() / longest.as_secs_f64()),
                None => planned,
            };
            Leg { planned, travel }
        });
        legs.collect()
    }

    pub fn set_off(&mut self, starting: CueStart<'_>, journeys: &[Journey]) {
        let CueStart { playable, moment, cue, marks, .. } = starting;
        let program = playable.program;
        for (journey, Leg { travel, .. }) in journeys.iter().zip(self.legs(starting, journeys)) {
            let actor = &program.actors[journey.actor];
            if actor.is_among(starting.moved_by_game) {
                let (pose, span) =
                    (journey.pose.or(actor.walk_pose), (cue.start, cue.start + travel));
                self.actor_states[journey.actor].update(moment, |state| {
                    (state.travel_pose, state.led_by_game) = (pose, Some(span))
                });
                continue;
            }
            self.let_go(playable, moment, journey.actor);
            let mut points =
                journey.points(self.position(playable, journey.actor, cue.start), marks);
            let (from, mut via) = (points.next().unwrap_or_default(), Vec::from_iter(points));
            let (to, via) = (via.pop().unwrap_or(from), via.into());
            let Journey { ease, hop, hops, .. } = *journey;
            let manner = Manner { via, ease, hop, hops }.unless_plain();
            let path = Path { start: cue.start, travel, from, to, manner };
            self.ready_for(playable, moment, journey, &path);
            let channel = program.actors[journey.actor].position;
            self.channels[channel].set(moment, starting.drive(Motion::Path(path)));
        }
    }

    /// Readies an actor for a path. Most paths leave their state as it is, so a seek has few to search.
    fn ready_for(
        &mut self,
        playable: Playable<'_>,
        moment: Moment,
        journey: &Journey,
        path: &Path,
    ) {
        let (program, actor) = (playable.program, journey.actor);
        if !self.actor_states[actor].now().on_stage {
            self.put(playable, moment, actor, path.from);
        }
        let (old, motion) = (
            self.actor_states[actor].now(),
            &self.channels[program.actors[actor].position].now().motion,
        );
        let path_decides = journey.turn && path.starts_sideways();
        let facing = if path_decides { old.facing } else { old.facing_at(motion, moment.time) };
        let walk = program.actors[actor].walk_pose.filter(|_| path.goes_anywhere());
        let new = (facing, journey.turn, journey.pose.or(walk));
        if new != (old.facing, old.turns, old.travel_pose) {
            self.actor_states[actor]
                .update(moment, |state| (state.facing, state.turns, state.travel_pose) = new);
        }
    }

    /// A template's own actors are on stage for as long as its `Use` lasts.
    pub fn enter_template(&mut self, starting: CueStart<'_>, scope: ScopeIx) {
        let CueStart { playable: playable @ Playable { program, .. }, moment, .. } = starting;
        for (index, actor) in program.actors_of(scope) {
            for channel in actor.channels.0.iter().flat_map(Property::channels) {
                self.channels[channel].set(moment, Motion::Rest(program.channels[channel]).into());
            }
            let state = ActorState {
                brought_by: Some(starting.serial),
                ..ActorState::of(actor, moment.time)
            };
            self.actor_states[index].set(moment, state);
            match actor.start {
                Some(start) => self.put(playable, moment, index, start.resolve(starting.marks)),
                None => self.restack(program, moment, index),
            }
        }
        self.hand_out_props(playable, moment, scope);
    }

    pub(super) fn hand_out_props(
        &mut self,
        playable: Playable<'_>,
        moment: Moment,
        scope: ScopeIx,
    ) {
        for (index, actor) in playable.program.actors_of(scope) {
            if let Some(hold) = &actor.hold {
                self.attach(playable, moment, index, hold);
            }
        }
    }

    pub fn leave_template(
        &mut self,
        playable @ Playable { program, .. }: Playable<'_>,
        moment: Moment,
        scope: ScopeIx,
        visit: Serial,
    ) {
        for (index, _) in program.actors_of(scope) {
            if self.actor_states[index].now().brought_by == Some(visit) {
                let is_held =
                    |prop: &&ActorIx| self.holders(**prop, moment.time).next() == Some(index);
                for prop in Vec::from_iter(self.cast.now().iter().filter(is_held).copied()) {
                    self.let_go(playable, moment, prop);
                }
                self.actor_states[index].update(moment, |state| state.on_stage = false);
                self.restack(program, moment, index);
            }
        }
    }
}
