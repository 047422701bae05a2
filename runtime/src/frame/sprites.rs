use cuewire_shared::doc::Side;

use super::*;
use crate::program::{Act, ActorIx, Channels};
use crate::stage::{Motion, Shown, number};

/// Where and how something is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Transform {
    /// In `space`; [`Camera::to_screen`] gives the pixel.
    pub position: Point,
    /// In the world, the camera's zoom applies on top of `scale`.
    pub space: Space,
    /// The spot of the picture that is at `position`, from (0, 0) to (1, 1).
    pub pivot: Point,
    /// In degrees, clockwise, about the pivot.
    pub rotation: f64,
    /// Across and down.
    pub scale: (f64, f64),
    /// From 0 to 1.
    pub opacity: f64,
    /// Higher is in front.
    pub layer: i32,
}

/// The properties that a scene animates for the game's own use.
#[derive(Clone, Copy)]
pub struct Properties<'a> {
    channels: Option<&'a Channels>,
    stage: &'a Stage,
    time: Time,
}

impl<'a> Properties<'a> {
    fn value(&self, name: &str) -> Option<Point> {
        Some(self.stage.value(self.channels?.get(name)?, self.time))
    }

    /// A property's value, if some `Animate` of this scene drives it.
    pub fn get(&self, name: &str) -> Option<f64> {
        self.value(name).map(|value| value.x)
    }

    /// `resting`, with what is animated replaced.
    fn animate(&self, resting: Transform) -> Transform {
        let scale = self.value(Channels::SCALE).unwrap_or(number(resting.scale.0));
        Transform {
            rotation: self.get(Channels::ROTATION).unwrap_or(0.0),
            scale: (scale.x, scale.y),
            opacity: resting.opacity * self.get(Channels::OPACITY).unwrap_or(1.0).clamp(0.0, 1.0),
            ..resting
        }
    }
}

impl std::fmt::Debug for Properties<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let names =
            self.channels.into_iter().flat_map(|channels| &channels.0).map(|(name, _)| name);
        f.debug_map().entries(names.map(|name| (name, self.get(name)))).finish()
    }
}

/// Someone or something on stage.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Actor<'a> {
    /// As the scene names them; `<use>.<name>` for a template's own.
    pub name: &'a str,
    /// Where and how they are drawn.
    pub transform: Transform,
    /// Pictures face right; mirror them about the pivot for left.
    pub facing: Side,
    /// Whether to draw them.
    pub visible: bool,
    /// Whether a line of theirs is playing.
    pub speaking: bool,
    /// The pose's name, for a game that has its own art.
    pub pose: Option<&'a str>,
    /// The pose's picture, or else the sprite.
    pub picture: Option<Picture<'a>>,
    /// What else is animated.
    pub properties: Properties<'a>,
}

/// What a `Show` shows.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Overlay<'a> {
    /// The step.
    pub step: &'a str,
    /// Where and how it is drawn, with the fades applied.
    pub transform: Transform,
    /// Its picture, if it is not a text.
    pub picture: Option<Picture<'a>>,
    /// Its text, if it is not a picture.
    pub text: Option<Text<'a>>,
    /// The text's height, in pixels.
    pub text_size: f64,
    /// The text's colour.
    pub color: Color,
    /// What else is animated.
    pub properties: Properties<'a>,
}

/// One thing to draw.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Drawable<'a> {
    /// An actor who is visible.
    Actor(Actor<'a>),
    /// A picture or a text.
    Overlay(Overlay<'a>),
}

impl<'a> Frame<'a> {
    /// The actors on stage, hidden ones too, back to front.
    pub fn actors(&self) -> impl Iterator<Item = Actor<'a>> + use<'a> {
        let frame = *self;
        let speaking = self.stage.lines.at(self.time).filter(|line| !line.lingers);
        let speakers = speaking.filter_map(move |line| frame.script.say(line.step)?.actor);
        let cast = self.stage.cast.at(self.time).iter();
        cast.map(move |actor| {
            frame.actor_view(*actor, speakers.clone().any(|speaker| speaker == *actor))
        })
    }

    /// One actor, if they are on stage.
    pub fn actor(&self, name: &str) -> Option<Actor<'a>> {
        self.actors().find(|actor| actor.name == name)
    }

    /// The pictures and texts that are shown, back to front.
    pub fn overlays(&self) -> impl Iterator<Item = Overlay<'a>> + use<'a> {
        let frame = *self;
        self.stage.overlays.at(self.time).filter_map(move |shown| frame.overlay_view(shown))
    }

    /// Visible actors and overlays, back to front: by layer, and within one layer the world's
    /// overlays, then the actors, then the screen's overlays.
    pub fn drawables(&self) -> impl Iterator<Item = Drawable<'a>> + use<'a> {
        let mut actors = self.actors().filter(|actor| actor.visible).peekable();
        let mut overlays = self.overlays().peekable();
        std::iter::from_fn(move || {
            let layer = actors.peek().map(|actor| actor.transform.layer);
            let is_behind = |overlay: &Overlay<'_>| {
                layer.is_none_or(|layer| {
                    (overlay.transform.layer, overlay.transform.space) <= (layer, Space::World)
                })
            };
            overlays
                .next_if(is_behind)
                .map(Drawable::Overlay)
                .or_else(|| actors.next().map(Drawable::Actor))
        })
    }

    fn actor_view(&self, index: ActorIx, speaking: bool) -> Actor<'a> {
        let (actor, time) = (&self.script.program.actors[index], self.time);
        let bearing = self.stage.bearings[index].at(time);
        let motion = &self.stage.channels[actor.position].at(time).motion;
        let (pose, since) = match (motion, bearing.travel_pose) {
            (Motion::Path(path), Some(pose)) if time < path.arrival() => (Some(pose), path.start),
            _ => (bearing.pose, bearing.pose_since),
        };
        let pose = pose.map(|pose| &actor.poses[pose.0]);
        let properties = Properties { channels: Some(&actor.channels), stage: self.stage, time };
        let resting = Transform {
            position: motion.at(time),
            space: Space::World,
            pivot: actor.pivot,
            rotation: 0.0,
            scale: (actor.scale, actor.scale),
            opacity: 1.0,
            layer: bearing.layer,
        };
        Actor {
            name: &actor.name,
            transform: if actor.channels.0.len() > 1 {
                properties.animate(resting)
            } else {
                resting
            },
            facing: bearing.facing_at(motion, time),
            visible: bearing.visible,
            speaking,
            pose: pose.map(|(name, _)| name.as_str()),
            picture: pose
                .and_then(|pose| pose.1)
                .or(actor.sprite)
                .and_then(|look| self.picture(look, since, true)),
            properties,
        }
    }

    fn overlay_view(&self, shown: &'a Shown) -> Option<Overlay<'a>> {
        let step = self.script.step(shown.life.step);
        let Act::Show(show) = &step.act else { return None };
        let channels = self.script.program.overlay_channels.get(&shown.life.step);
        let properties = Properties { channels, stage: self.stage, time: self.time };
        Some(Overlay {
            step: step.name(),
            transform: properties.animate(Transform {
                position: properties.value(Channels::POSITION).unwrap_or(shown.position),
                space: show.space,
                pivot: show.pivot,
                rotation: 0.0,
                scale: (show.scale, show.scale),
                opacity: shown.life.level(show.fades, self.time),
                layer: show.layer,
            }),
            picture: show.look.and_then(|look| self.picture(look, shown.life.start, show.looped)),
            text: shown.text.as_deref().map(Text::of),
            text_size: show.size,
            color: show.color,
            properties,
        })
    }
}
