//! Where an actor is in the world, which may be in another's hands.

use cuewire_shared::doc::Side;
use cuewire_shared::{Point, Time};
use serde::{Deserialize, Serialize};

use super::motion::{Motion, number, turned};
use super::track::Moment;
use super::{ActorState, Stage};
use crate::program::act::Hold;
use crate::program::{ActorIx, Channels, Playable};

/// The longest chain of holders. It also ends the search in a circle that a save was made to hold.
pub(crate) const MOST_HOLDERS: usize = 32;

#[derive(Clone, Copy)]
pub(crate) struct Body {
    /// Before parallax.
    pub position: Point,
    pub rotation: f64,
    pub scale: Point,
    pub facing: Side,
    pub parallax: f64,
}

/// Where an actor's own motion has them.
#[derive(Clone, Copy)]
pub(crate) struct Stance {
    pub position: Point,
    pub facing: Side,
}

/// What a thing keeps of its holder's doing once it is let go.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Leftover {
    rotation: f64,
    scale: Point,
    parallax: f64,
}

fn times(a: Point, b: Point) -> Point {
    Point { x: a.x * b.x, y: a.y * b.y, z: a.z }
}

impl Body {
    /// From an offset of someone who faces right, to one in the world.
    pub fn reach(&self, offset: Point) -> Point {
        let Point { x, y, z } = times(offset, self.scale);
        turned(Point { x: if self.facing == Side::Left { -x } else { x }, y, z }, self.rotation)
    }
}

impl Stage {
    /// Where an actor is, if they are on stage.
    pub fn position(&self, playable: Playable<'_>, actor: ActorIx, time: Time) -> Option<Point> {
        self.actor_states[actor]
            .at(time)
            .on_stage
            .then(|| self.body(playable, actor, time).position)
    }

    #[inline(always)]
    pub fn motion(&self, playable: Playable<'_>, actor: ActorIx, time: Time) -> &Motion {
        &self.channels[playable.program.actors[actor].position].at(time).motion
    }

    #[inline(always)]
    fn stance(
        &self,
        playable: Playable<'_>,
        actor: ActorIx,
        state: &ActorState,
        time: Time,
    ) -> Stance {
        let motion = self.motion(playable, actor, time);
        Stance { position: motion.at(time), facing: state.facing_at(motion, time) }
    }

    /// Where a camera must be to have an actor in its middle. One that is held by someone with
    /// parallax slides as the camera goes, and with next to none cannot be reached at all.
    pub fn sighting(&self, playable: Playable<'_>, actor: ActorIx, time: Time) -> Option<Point> {
        let on_stage = self.actor_states[actor].at(time).on_stage;
        let Body { position, parallax, .. } = on_stage.then(|| self.body(playable, actor, time))?;
        if parallax == 1.0 {
            return Some(position);
        }
        let middle = super::middle(&playable.program.stage);
        (parallax.abs() > 0.01).then(|| middle + (position - middle) * parallax.recip())
    }

    #[inline]
    pub fn body(&self, playable: Playable<'_>, actor: ActorIx, time: Time) -> Body {
        self.body_within(playable, actor, time, MOST_HOLDERS)
    }

    #[inline]
    fn body_within(&self, playable: Playable<'_>, actor: ActorIx, time: Time, most: usize) -> Body {
        let state = self.actor_states[actor].at(time);
        self.body_in(
            playable,
            actor,
            (state, self.stance(playable, actor, state, time)),
            time,
            most,
        )
    }

    /// For a caller who has looked their state and stance up. It follows `most` holders.
    #[inline(always)]
    pub fn body_in(
        &self,
        playable: Playable<'_>,
        actor: ActorIx,
        (state, stance): (&ActorState, Stance),
        time: Time,
        most: usize,
    ) -> Body {
        let own = self.own_body(playable, actor, stance, time);
        match (&state.hold, state.leftover) {
            (Some(hold), _) if most > 0 => self.carried(playable, own, hold, time, most - 1).0,
            (_, Some(Leftover { rotation, scale, parallax })) => Body {
                rotation: own.rotation + rotation,
                scale: times(own.scale, scale),
                parallax,
                ..own
            },
            _ => own,
        }
    }

    /// As if nobody had ever held them.
    #[inline(always)]
    fn own_body(
        &self,
        playable: Playable<'_>,
        index: ActorIx,
        Stance { position, facing }: Stance,
        time: Time,
    ) -> Body {
        let actor = &playable.program.actors[index];
        // Most have only a position.
        let animated = Some(&actor.channels).filter(|channels| channels.0.len() > 1);
        let value = |property| Some(self.value(animated?.get(property)?, time));
        Body {
            position,
            rotation: value(Channels::ROTATION).map_or(0.0, |angle| angle.x),
            scale: value(Channels::SCALE).unwrap_or(number(actor.scale)),
            facing,
            parallax: actor.parallax,
        }
    }

    /// With what the holder multiplies its scale by.
    fn carried(
        &self,
        playable: Playable<'_>,
        own: Body,
        hold: &Hold,
        time: Time,
        most: usize,
    ) -> (Body, Point) {
        let mut holder = self.body_within(playable, hold.by, time, most);
        let (program, source) = (playable.program, &playable.program.actors[hold.by]);
        let point = hold
            .point
            .as_ref()
            .and_then(|slice| self.cel_of(playable, hold.by, time)?.point(slice, source.pivot));
        let point = holder.reach(point.unwrap_or_default() * program.stage.unit.get().recip());
        holder.scale = holder.scale * hold.size_factor;
        let body = Body {
            position: holder.position + point + holder.reach(hold.offset),
            rotation: match holder.facing {
                Side::Left => holder.rotation - own.rotation,
                _ => holder.rotation + own.rotation,
            },
            scale: times(own.scale, holder.scale),
            ..holder
        };
        (body, holder.scale)
    }

    /// Whoever holds an actor, then whoever holds them, and so on.
    pub fn holders(&self, actor: ActorIx, time: Time) -> impl Iterator<Item = ActorIx> {
        let holder =
            move |held: &ActorIx| Some(self.actor_states[*held].at(time).hold.as_ref()?.by);
        std::iter::successors(holder(&actor), holder).take(MOST_HOLDERS)
    }

    /// False, with no change, if that would make a circle or too long a chain.
    pub fn attach(
        &mut self,
        playable: Playable<'_>,
        moment: Moment,
        actor: ActorIx,
        hold: &Hold,
    ) -> bool {
        let chain = || [hold.by].into_iter().chain(self.holders(hold.by, moment.time));
        if chain().any(|holder| holder == actor) || chain().count() > MOST_HOLDERS {
            return false;
        }
        self.put(playable, moment, actor, self.body(playable, actor, moment.time).position);
        self.actor_states[actor]
            .update(moment, |state| (state.hold, state.leftover) = (Some(hold.clone()), None));
        true
    }

    /// Leaves a held thing as it is seen now.
    pub fn let_go(&mut self, playable: Playable<'_>, moment: Moment, actor: ActorIx) {
        let Some(hold) = &self.actor_states[actor].now().hold else { return };
        let stance =
            self.stance(playable, actor, self.actor_states[actor].at(moment.time), moment.time);
        let own = self.own_body(playable, actor, stance, moment.time);
        let (Body { position, rotation, facing, parallax, .. }, scale) =
            self.carried(playable, own, hold, moment.time, MOST_HOLDERS - 1);
        self.actor_states[actor].update(moment, |state| {
            state.leftover = Some(Leftover { rotation: rotation - own.rotation, scale, parallax });
            (state.hold, state.facing) = (None, facing);
        });
        let channel = playable.program.actors[actor].position;
        self.channels[channel].set(moment, Motion::Rest(position).into());
    }
}
