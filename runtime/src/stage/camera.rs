//! The camera over time: its moves, its shots, and the change from one shot to the next.

use cuewire_shared::doc::{Ease, ShotChange};
use cuewire_shared::{Point, Time};
use serde::{Deserialize, Serialize};

use super::framing::{Viewpoint, middle};
use super::motion::{eased, mix, progress};
use super::track::{Moment, Track};
use super::{CueStart, Stage};
use crate::program::act::{Aim, Camera, Shot};
use crate::program::{ActorIx, Playable, Program, ShotIx};

/// How long the camera takes to bring a speaker into view.
const TO_SPEAKER: Time = Time::from_millis(500);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Rig {
    setup: Track<Setup>,
    change: Track<Option<Change>>,
    /// Its start, its length and its strength.
    shake: Track<(Time, Time, f64)>,
    /// The margin, while speakers are kept in view.
    speaker_margin: Option<f64>,
}

/// All that says where one camera is, at any time from now on.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Setup {
    position: Glide<Point>,
    zoom: Glide<f64>,
    rotation: Glide<f64>,
    /// Replaces where `position` goes, while they are on stage.
    follows: Option<Subject>,
    /// The shot whose zoom, which may keep changing, replaces where `zoom` goes.
    zooms_as: Option<ShotIx>,
    /// Until a `Camera` step changes anything of it.
    shot: Option<ShotIx>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Glide<T> {
    start: Time,
    length: Time,
    ease: Ease,
    from: T,
    to: T,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
enum Subject {
    Centred(ActorIx),
    /// With this margin, for as little scrolling as that takes.
    InView(ActorIx, f64),
    Shot(ShotIx),
}

/// A dissolve or a wipe, in which the outgoing camera goes on.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Change {
    by: ShotChange,
    start: Time,
    length: Time,
    from: Setup,
}

impl<T: Copy> Glide<T> {
    fn still(at: T) -> Self {
        Self { start: Time::ZERO, length: Time::ZERO, ease: Ease::Linear, from: at, to: at }
    }

    fn between<U>(self, from: U, to: U) -> Glide<U> {
        Glide { start: self.start, length: self.length, ease: self.ease, from, to }
    }

    fn share(&self, time: Time) -> f64 {
        eased(self.ease, progress(self.start, self.length, time))
    }
}

impl Glide<f64> {
    fn toward(&self, to: f64, time: Time) -> f64 {
        let share = self.share(time);
        if share == 1.0 { to } else { self.from + (to - self.from) * share }
    }
}

impl Rig {
    pub(super) fn new(program: &Program, marks: &[Point]) -> Self {
        let at = program.camera_start.map_or(middle(&program.stage), |spot| spot.resolve(marks));
        let setup = Setup {
            position: Glide::still(at),
            zoom: Glide::still(program.camera_zoom),
            rotation: Glide::still(0.0),
            follows: None,
            zooms_as: None,
            shot: None,
        };
        Self {
            setup: Track::new(setup),
            change: Track::new(None),
            shake: Track::new((Time::ZERO, Time::ZERO, 0.0)),
            speaker_margin: None,
        }
    }

    #[cfg(feature = "internal-tooling")]
    pub(super) fn without_past(&self) -> Self {
        let (setup, change) = (self.setup.without_past(), self.change.without_past());
        Self { setup, change, shake: self.shake.without_past(), ..*self }
    }

    /// In pixels. Two waves of unrelated rates look random, and are the same on every run.
    pub fn shake(&self, time: Time) -> Point {
        let (start, length, strength) = *self.shake.at(time);
        let left = 1.0 - progress(start, length, time);
        if left == 0.0 {
            return Point::default();
        }
        let seconds = (time - start).as_secs_f64();
        Point::new(libm::sin(seconds * 71.0), libm::sin(seconds * 53.0)) * (strength * left)
    }

    pub fn shot(&self, time: Time) -> Option<ShotIx> {
        self.setup.at(time).shot
    }
}

/// Half of what the camera sees, less a margin in pixels, in units.
fn half_view(program: &Program, zoom: f64, margin: f64) -> Point {
    let (width, height) = program.stage.size;
    let half = |side: u32| (f64::from(side) / 2.0 - margin).max(0.0);
    Point::new(half(width), half(height)) * (program.stage.unit.get() * zoom).recip()
}

/// The place nearest to `from` at which the camera has `subject` within `reach`.
fn bringing_into_view(from: Point, subject: Point, reach: Point) -> Point {
    let nearest = |at: f64, subject: f64, reach: f64| at.max(subject - reach).min(subject + reach);
    Point {
        x: nearest(from.x, subject.x, reach.x),
        y: nearest(from.y, subject.y, reach.y),
        z: from.z,
    }
}

impl Stage {
    pub fn viewpoint(&self, playable: Playable<'_>, time: Time) -> Viewpoint {
        self.viewpoint_of(playable, self.camera.setup.at(time), time)
    }

    /// The dissolve or the wipe that is under way: how far it is, and the outgoing camera.
    pub fn shot_change(
        &self,
        playable: Playable<'_>,
        time: Time,
    ) -> Option<(ShotChange, f64, Viewpoint)> {
        let Change { by, start, length, from } = self.camera.change.at(time).as_ref()?;
        let done = Some(progress(*start, *length, time)).filter(|done| *done < 1.0)?;
        Some((*by, done, self.viewpoint_of(playable, from, time)))
    }

    fn viewpoint_of(&self, playable: Playable<'_>, setup: &Setup, time: Time) -> Viewpoint {
        let (program, Setup { position, zoom, rotation, .. }) = (playable.program, setup);
        let framed = |shot: ShotIx| self.framed(playable, &program.shots[shot], position.to, time);
        // An easing that overshoots may not turn the picture inside out.
        let zoom = zoom.toward(setup.zooms_as.map_or(zoom.to, |s| framed(s).zoom), time).max(1e-6);
        let followed = setup.follows.and_then(|subject| match subject {
            Subject::Centred(actor) => self.sighting(playable, actor, time),
            Subject::InView(actor, margin) => {
                let subject = self.sighting(playable, actor, time)?;
                Some(bringing_into_view(position.to, subject, half_view(program, zoom, margin)))
            }
            Subject::Shot(shot) => Some(framed(shot).position),
        });
        Viewpoint {
            position: mix(position.from, followed.unwrap_or(position.to), position.share(time)),
            zoom,
            rotation: rotation.toward(rotation.to, time),
        }
    }

    pub fn go_to_shot(&mut self, starting: CueStart<'_>, &Shot { shot, by, ease }: &Shot) {
        let CueStart { playable, moment, marks, .. } = starting;
        let (start, length, framing) =
            (moment.time, starting.length(), &playable.program.shots[shot]);
        let (from, rest) = (self.viewpoint(playable, start), framing.rest().resolve(marks));
        let travel = if by == ShotChange::Glide { length } else { Time::ZERO };
        let position = Glide { start, length: travel, ease, from: from.position, to: rest };
        let is_double = matches!(by, ShotChange::Dissolve | ShotChange::Wipe);
        let change =
            is_double.then(|| Change { by, start, length, from: *self.camera.setup.now() });
        let setup = Setup {
            position,
            zoom: position.between(from.zoom, framing.zoom),
            rotation: position.between(from.rotation, framing.rotation),
            follows: Some(Subject::Shot(shot)),
            zooms_as: Some(shot),
            shot: Some(shot),
        };
        self.camera.setup.set(moment, setup);
        self.camera.change.set(moment, change);
        self.camera.speaker_margin = None;
    }

    pub fn aim_camera(&mut self, starting: CueStart<'_>, camera: &Camera) {
        let CueStart { playable, moment, marks, .. } = starting;
        let (start, length) = (moment.time, starting.length());
        if camera.shake != 0.0 {
            self.camera.shake.set(moment, (start, length, camera.shake));
        }
        if camera.aim.is_none() && camera.zoom.is_none() && camera.rotation.is_none() {
            return;
        }
        let (now, mut setup) = (self.viewpoint(playable, start), *self.camera.setup.now());
        let glide =
            Glide { start, length, ease: camera.ease, from: now.position, to: now.position };
        setup.shot = None;
        if let Some(to) = camera.zoom {
            (setup.zoom, setup.zooms_as) = (glide.between(now.zoom, to), None);
        }
        if let Some(to) = camera.rotation {
            setup.rotation = glide.between(now.rotation, to);
        }
        if let Some(aim) = camera.aim {
            self.camera.speaker_margin = matches!(aim, Aim::Speaker).then_some(camera.margin);
            // It no longer fits those whom it no longer looks at.
            if let Some(shot) = setup.zooms_as.take() {
                let framing = &playable.program.shots[shot];
                setup.zoom.to = self.framed(playable, framing, now.position, start).zoom;
            }
            let (to, follows) = match aim {
                Aim::To(spot) => (spot.resolve(marks), None),
                Aim::Follow(actor) => (now.position, Some(Subject::Centred(actor))),
                Aim::IntoView(actor) => {
                    let zoom = camera.zoom.unwrap_or(now.zoom);
                    let reach = half_view(playable.program, zoom, camera.margin);
                    // Where they will be by then, if they are on their way somewhere.
                    let subject = self.sighting(playable, actor, start + length);
                    (bringing_into_view(now.position, subject.unwrap_or(now.position), reach), None)
                }
                Aim::Speaker => (now.position, None),
            };
            (setup.position, setup.follows) = (Glide { to, ..glide }, follows);
        }
        self.camera.setup.set(moment, setup);
    }

    pub(super) fn frame_speaker(&mut self, playable: Playable<'_>, moment: Moment, who: ActorIx) {
        let can_follow = |_: &f64| playable.program.actors[who].parallax == 1.0;
        let Some(margin) = self.camera.speaker_margin.filter(can_follow) else { return };
        let (start, from) = (moment.time, self.viewpoint(playable, moment.time).position);
        self.camera.setup.update(moment, |setup| {
            setup.position = Glide { start, length: TO_SPEAKER, ease: Ease::InOut, from, to: from };
            setup.follows = Some(Subject::InView(who, margin));
        });
    }
}
