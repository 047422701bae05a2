use cuewire_shared::doc::Ease;
use cuewire_shared::{Point, Time};
use serde::{Deserialize, Serialize};

use super::motion::{Motion, eased, mix, number, progress};
use super::track::{Moment, Track};
use super::{CueStart, Stage};
use crate::program::act::{Aim, Camera};
use crate::program::{ActorIx, ChannelIx, Program};

/// How long the camera takes to bring a speaker into view.
const TO_SPEAKER: Time = Time::from_millis(500);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Rig {
    shot: Track<Shot>,
    /// Its start, its length and its strength.
    shake: Track<(Time, Time, f64)>,
    /// The margin, while speakers are kept in view.
    speaker_margin: Option<f64>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Shot {
    start: Time,
    length: Time,
    ease: Ease,
    from: Point,
    to: Point,
    /// Replaces `to` while they are on stage.
    follows: Option<Subject>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
enum Subject {
    Centred(ActorIx),
    /// With this margin, for as little scrolling from `to` as that takes.
    InView(ActorIx, f64),
}

impl Rig {
    pub(super) fn new(program: &Program, marks: &[Point]) -> Self {
        let at =
            program.camera_start.map_or(half_view(program, 1.0, 0.0), |spot| spot.resolve(marks));
        let shot = Shot {
            start: Time::ZERO,
            length: Time::ZERO,
            ease: Ease::Linear,
            from: at,
            to: at,
            follows: None,
        };
        Self {
            shot: Track::new(shot),
            shake: Track::new((Time::ZERO, Time::ZERO, 0.0)),
            speaker_margin: None,
        }
    }

    /// In pixels. Two waves of unrelated rates look random, and are the same on every run.
    pub fn shake(&self, time: Time) -> Point {
        let (start, length, strength) = *self.shake.at(time);
        let left = 1.0 - progress(start, length, time);
        if left == 0.0 {
            return Point::default();
        }
        let seconds = (time - start).as_secs_f64();
        Point::new((seconds * 71.0).sin(), (seconds * 53.0).sin()) * (strength * left)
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
    pub fn camera_position(&self, program: &Program, time: Time) -> Point {
        let shot = self.camera.shot.at(time);
        let followed = shot.follows.and_then(|subject| match subject {
            Subject::Centred(actor) => self.position(program, actor, time),
            Subject::InView(actor, margin) => {
                let reach = half_view(program, self.zoom(time), margin);
                Some(bringing_into_view(shot.to, self.position(program, actor, time)?, reach))
            }
        });
        let to = followed.unwrap_or(shot.to);
        mix(shot.from, to, eased(shot.ease, progress(shot.start, shot.length, time)))
    }

    pub fn zoom(&self, time: Time) -> f64 {
        // An easing that overshoots may not turn the picture inside out.
        self.value(ChannelIx::ZOOM, time).x.max(1e-6)
    }

    pub fn aim_camera(&mut self, starting: CueStart<'_>, camera: &Camera) {
        let (program, moment) = (starting.playable.program, starting.moment);
        let (start, length, ease) = (moment.time, starting.length(), camera.ease);
        let (from, zoom) = (self.camera_position(program, start), self.zoom(start));
        if let Some(to) = camera.zoom {
            let glide = Motion::glide(start, length, number(zoom), number(to), ease);
            self.channels[ChannelIx::ZOOM].set(moment, glide.into());
        }
        if camera.shake != 0.0 {
            self.camera.shake.set(moment, (start, length, camera.shake));
        }
        let Some(aim) = camera.aim else { return };
        self.camera.speaker_margin = matches!(aim, Aim::Speaker).then_some(camera.margin);
        let (to, follows) = match aim {
            Aim::To(spot) => (spot.resolve(starting.marks), None),
            Aim::Follow(actor) => (from, Some(Subject::Centred(actor))),
            Aim::IntoView(actor) => {
                let reach = half_view(program, camera.zoom.unwrap_or(zoom), camera.margin);
                // Where they will be by then, if they are on their way somewhere.
                let subject = self.position(program, actor, start + length).unwrap_or(from);
                (bringing_into_view(from, subject, reach), None)
            }
            Aim::Speaker => (from, None),
        };
        self.camera.shot.set(moment, Shot { start, length, ease, from, to, follows });
    }

    pub(super) fn frame_speaker(&mut self, program: &Program, moment: Moment, speaker: ActorIx) {
        let Some(margin) = self.camera.speaker_margin else { return };
        let (start, from) = (moment.time, self.camera_position(program, moment.time));
        let follows = Some(Subject::InView(speaker, margin));
        let shot = Shot { start, length: TO_SPEAKER, ease: Ease::InOut, from, to: from, follows };
        self.camera.shot.set(moment, shot);
    }
}
