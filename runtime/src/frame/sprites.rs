use cuewire_shared::doc::{Side, Space};
use cuewire_shared::{Color, Point, Time};

use super::Frame;
use super::dialogue::Text;
use super::picture::Picture;
use crate::program::act::Show;
use crate::program::{Act, ActorIx, Channels};
use crate::stage::{ActorState, Motion, Shown, Stage, number};

/// Where and how something is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Transform {
    /// In `space`; [`Camera::to_screen`](crate::Camera::to_screen) gives the pixel.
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
    #[inline]
    fn value(&self, name: &str) -> Option<Point> {
        Some(self.stage.value(self.channels?.get(name)?, self.time))
    }

    /// A property's value, if some `Animate` of this scene drives it.
    #[inline]
    pub fn get(&self, name: &str) -> Option<f64> {
        self.value(name).map(|value| value.x)
    }

    /// The rotation, scale and opacity of something whose scale at rest is `scale`.
    #[inline]
    fn over(self, scale: f64) -> (f64, (f64, f64), f64) {
        let scale = self.value(Channels::SCALE).unwrap_or(number(scale));
        let opacity = self.get(Channels::OPACITY).unwrap_or(1.0).clamp(0.0, 1.0);
        (self.get(Channels::ROTATION).unwrap_or(0.0), (scale.x, scale.y), opacity)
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

/// An actor, as far as drawing order needs them: an [`Actor`] is too large to queue.
#[derive(Clone, Copy)]
struct OnStage<'a> {
    index: ActorIx,
    state: &'a ActorState,
    speaking: bool,
}

impl<'a> Frame<'a> {
    /// The actors on stage, hidden ones too, back to front.
    pub fn actors(&self) -> impl Iterator<Item = Actor<'a>> + use<'a> {
        let frame = *self;
        self.on_stage().map(move |actor| frame.actor_view(actor))
    }

    fn on_stage(&self) -> impl Iterator<Item = OnStage<'a>> + use<'a> {
        let frame = *self;
        let speakers = move || {
            let speaking = frame.stage.lines.at(frame.time).filter(|line| !line.lingers);
            speaking.filter_map(move |line| frame.playable.say(line.step)?.actor)
        };
        // Rules out nearly all of a crowd without a search through the lines.
        let bit = |actor: ActorIx| 1_u128 << (actor.0 % u128::BITS);
        let may_speak = speakers().fold(0, |bits, speaker| bits | bit(speaker));
        self.stage.cast.at(self.time).iter().map(move |&index| OnStage {
            index,
            state: frame.stage.actor_states[index].at(frame.time),
            speaking: may_speak & bit(index) != 0 && speakers().any(|speaker| speaker == index),
        })
    }

    /// One actor, if they are on stage.
    pub fn actor(&self, name: &str) -> Option<Actor<'a>> {
        let is_named =
            |actor: &OnStage<'_>| self.playable.program.actors[actor.index].name.as_str() == name;
        self.on_stage().find(is_named).map(|actor| self.actor_view(actor))
    }

    /// The pictures and texts that are shown, back to front.
    pub fn overlays(&self) -> impl Iterator<Item = Overlay<'a>> + use<'a> {
        let frame = *self;
        self.stage
            .overlays
            .at(self.time)
            .filter_map(move |shown| Some(frame.overlay_view(frame.with_show(shown)?)))
    }

    /// Visible actors and overlays, back to front: by layer, and within one layer the world's
    /// overlays, then the actors, then the screen's overlays.
    pub fn drawables(&self) -> impl Iterator<Item = Drawable<'a>> + use<'a> {
        let frame = *self;
        let mut actors = self.on_stage().filter(|actor| actor.state.visible).peekable();
        let mut overlays = self
            .stage
            .overlays
            .at(self.time)
            .filter_map(move |shown| frame.with_show(shown))
            .peekable();
        std::iter::from_fn(move || {
            let is_behind = |(_, show): &(_, &Show)| {
                let next = actors.peek().map(|actor| (actor.state.layer, Space::World));
                next.is_none_or(|actor| (show.layer, show.space) <= actor)
            };
            if let Some(overlay) = overlays.next_if(is_behind) {
                return Some(Drawable::Overlay(frame.overlay_view(overlay)));
            }
            Some(Drawable::Actor(frame.actor_view(actors.next()?)))
        })
    }

    #[inline]
    fn actor_view(&self, OnStage { index, state, speaking }: OnStage<'a>) -> Actor<'a> {
        let (actor, time) = (&self.playable.program.actors[index], self.time);
        let motion = &self.stage.channels[actor.position].at(time).motion;
        let (pose, since) = match (motion, state.travel_pose) {
            (Motion::Path(path), Some(pose)) if time < path.arrival() => (Some(pose), path.start),
            _ => (state.pose, state.pose_since),
        };
        let pose = pose.map(|pose| &actor.poses[pose.0]);
        let properties = Properties { channels: Some(&actor.channels), stage: self.stage, time };
        let (rotation, scale, opacity) = match actor.channels.0.len() {
            // Only the position.
            ..=1 => (0.0, (actor.scale, actor.scale), 1.0),
            _ => properties.over(actor.scale),
        };
        Actor {
            name: &actor.name,
            transform: Transform {
                position: motion.at(time),
                space: Space::World,
                pivot: actor.pivot,
                rotation,
                scale,
                opacity,
                layer: state.layer,
            },
            facing: state.facing_at(motion, time),
            visible: state.visible,
            speaking,
            pose: pose.map(|(name, _)| name.as_str()),
            picture: pose
                .and_then(|pose| pose.1)
                .or(actor.sprite)
                .and_then(|look| self.picture(look, since, true)),
            properties,
        }
    }

    fn with_show(&self, shown: &'a Shown) -> Option<(&'a Shown, &'a Show)> {
        let Act::Show(show) = &self.playable.step(shown.life.step).act else { return None };
        Some((shown, show))
    }

    fn overlay_view(&self, (shown, show): (&'a Shown, &'a Show)) -> Overlay<'a> {
        let step = self.playable.step(shown.life.step);
        let channels = self.playable.program.overlay_channels.get(&shown.life.step);
        let properties = Properties { channels, stage: self.stage, time: self.time };
        let (rotation, scale, opacity) = properties.over(show.scale);
        Overlay {
            step: step.name(),
            transform: Transform {
                position: properties.value(Channels::POSITION).unwrap_or(shown.position),
                space: show.space,
                pivot: show.pivot,
                rotation,
                scale,
                opacity: shown.life.level(show.fades, self.time) * opacity,
                layer: show.layer,
            },
            picture: show.look.and_then(|look| self.picture(look, shown.life.start, show.looped)),
            text: shown.text.as_deref().map(Text::of),
            text_size: show.size,
            color: show.color,
            properties,
        }
    }
}
