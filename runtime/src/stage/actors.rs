use std::borrow::Cow;

use cuewire_shared::doc::Side;
use cuewire_shared::{Point, Time};
use serde::{Deserialize, Serialize};

use super::motion::{Motion, Path};
use super::track::Moment;
use super::{Drive, Entrance, Stage};
use crate::layout::Serial;
use crate::program::act::{Journey, Placement};
use crate::program::{Actor, ActorIx, ChannelIx, Pose, Program, ScopeIx, Script};

/// What an actor is like, besides the properties that animate.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Bearing {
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

impl Bearing {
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
        self.bearings[actor]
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
            self.bearings[actor].update(moment, |bearing| {
                bearing.facing = bearing.facing_at(old, moment.time);
                (bearing.turns, bearing.travel_pose) = (false, None);
            });
        }
        self.channels[channel].set(moment, drive);
    }

    pub fn put(&mut self, program: &Program, moment: Moment, actor: ActorIx, place: Point) {
        self.redirect(program, moment, program.actors[actor].position, Motion::Rest(place).into());
        if !self.bearings[actor].now().on_stage {
            self.bearings[actor].update(moment, |bearing| bearing.on_stage = true);
            self.restack(program, moment, actor);
        }
    }

    /// Moves an actor to their place in drawing order: by layer, then by name.
    fn restack(&mut self, program: &Program, moment: Moment, actor: ActorIx) {
        let order =
            |actor: ActorIx| (self.bearings[actor].now().layer, &program.actors[actor].name);
        self.cast.update(moment, |cast| {
            cast.retain(|other| *other != actor);
            if self.bearings[actor].now().on_stage {
                cast.insert(cast.partition_point(|other| order(*other) < order(actor)), actor);
            }
        });
    }

    pub(super) fn place(&mut self, entrance: Entrance<'_>, placed: &Placement) {
        let (program, moment) = (entrance.script.program, entrance.moment);
        if let Some(to) = placed.to {
            self.put(program, moment, placed.actor, to.resolve(entrance.marks));
        }
        self.bearings[placed.actor].update(moment, |bearing| {
            if placed.pose.is_some() {
                (bearing.pose, bearing.pose_since, bearing.travel_pose) =
                    (placed.pose, moment.time, None);
            }
            bearing.turns &= placed.facing.is_none();
            bearing.facing = placed.facing.unwrap_or(bearing.facing);
            bearing.visible = placed.visible.unwrap_or(bearing.visible);
            bearing.layer = placed.layer.unwrap_or(bearing.layer);
        });
        if placed.layer.is_some() {
            self.restack(program, moment, placed.actor);
        }
    }

    pub(super) fn set_off(&mut self, entrance: Entrance<'_>, journeys: &[Journey]) {
        let Entrance { script: Script { program, .. }, moment, cue, marks, .. } = entrance;
        let real = |stage: &Self, journey: &Journey| {
            journey.travel_time(stage.position(program, journey.actor, cue.start), marks)
        };
        let planned: Cow<'_, [Time]> = match &*cue.travel {
            [] => journeys.iter().map(|journey| real(self, journey)).collect(),
            travel => travel.into(),
        };
        let longest = planned.iter().copied().max().unwrap_or_default();
        for (journey, &planned) in journeys.iter().zip(&*planned) {
            if entrance.moved_by_game.contains(&program.actors[journey.actor].name) {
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
            self.bear_for(program, moment, journey, &path);
            let channel = program.actors[journey.actor].position;
            self.channels[channel].set(moment, entrance.drive(Motion::Path(path)));
        }
    }

    /// Readies an actor for a path. Most paths leave the bearing as it is, so a seek has few to search.
    fn bear_for(&mut self, program: &Program, moment: Moment, journey: &Journey, path: &Path) {
        let actor = journey.actor;
        if !self.bearings[actor].now().on_stage {
            self.put(program, moment, actor, path.from);
        }
        let (old, motion) = (
            self.bearings[actor].now(),
            &self.channels[program.actors[actor].position].now().motion,
        );
        let path_decides = journey.turn && path.starts_sideways();
        let facing = if path_decides { old.facing } else { old.facing_at(motion, moment.time) };
        let new = (facing, journey.turn, journey.pose);
        if new != (old.facing, old.turns, old.travel_pose) {
            self.bearings[actor].update(moment, |bearing| {
                (bearing.facing, bearing.turns, bearing.travel_pose) = new
            });
        }
    }

    /// A template's own actors are on stage for as long as its `Use` lasts.
    pub(super) fn enter_template(&mut self, entrance: Entrance<'_>, scope: ScopeIx) {
        let (program, moment) = (entrance.script.program, entrance.moment);
        for (index, actor) in program.actors_of(scope) {
            for (_, channel) in &actor.channels.0 {
                self.channels[*channel]
                    .set(moment, Motion::Rest(program.channels[*channel]).into());
            }
            let bearing =
                Bearing { brought_by: Some(entrance.serial), ..Bearing::of(actor, moment.time) };
            self.bearings[index].set(moment, bearing);
            match actor.start {
                Some(start) => self.put(program, moment, index, start.resolve(entrance.marks)),
                None => self.restack(program, moment, index),
            }
        }
    }

    pub(super) fn leave_template(
        &mut self,
        program: &Program,
        moment: Moment,
        scope: ScopeIx,
        visit: Serial,
    ) {
        for (index, _) in program.actors_of(scope) {
            if self.bearings[index].now().brought_by == Some(visit) {
                self.bearings[index].update(moment, |bearing| bearing.on_stage = false);
                self.restack(program, moment, index);
            }
        }
    }
}
