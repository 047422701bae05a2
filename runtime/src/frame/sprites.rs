use cuewire_shared::doc::{Sheet, Side, Space};
use cuewire_shared::{Color, Point, Time};

use super::Frame;
use super::cast::{Cast, OnStage};
use super::dialogue::Text;
use super::picture::Picture;
use super::properties::Properties;
use crate::program::act::Show;
use crate::program::{Act, ActorIx, Channels};
use crate::stage::{Body, MOST_HOLDERS, Shown, Stance, middle, number};

/// Where and how something is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Transform {
    /// In `space`; [`Camera::to_screen`](crate::Camera::to_screen) gives the pixel. Parallax, and
    /// whoever holds it, are worked in already.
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
    /// How much the camera's travel moves it: 0 stays with the camera.
    pub parallax: f64,
    /// Multiplies its colours.
    pub tint: Color,
}

/// Someone or something on stage.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Actor<'a> {
    /// As the scene names them: for a role, whoever plays it; `<use>.<name>` for a template's own.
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
    /// How far into the pose's animation they are.
    pub pose_time: Time,
    /// The pose's picture, or else the sprite.
    pub picture: Option<Picture<'a>>,
    /// How far their mouth is open, from 0 to 1. It stays 0 with no `mouths` and no `talk_pose`.
    pub mouth: f64,
    /// To draw over `picture`, with the same transform.
    pub mouth_picture: Option<MouthPicture<'a>>,
    /// The actor that holds them.
    pub held_by: Option<&'a str>,
    /// What else is animated.
    pub properties: Properties<'a>,
}

/// One of an actor's `mouths`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MouthPicture<'a> {
    /// It faces right.
    pub picture: Picture<'a>,
    /// Its own spot that is at `offset`, from (0, 0) to (1, 1).
    pub pivot: Point,
    /// From the actor's pivot, in the pixels of their picture.
    pub offset: Point,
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
    /// Whether it is drawn after the letterbox and the fade.
    pub over_fade: bool,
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
        let (frame, mut cast) = (*self, Cast::of(*self));
        std::iter::from_fn(move || Some(frame.actor_view(cast.take()?)))
    }

    /// One actor, by their name or their role, if they are on stage.
    pub fn actor(&self, name: &str) -> Option<Actor<'a>> {
        let is_named = |actor: &&ActorIx| self.playable.program.actors[**actor].answers_to(name);
        let index = self.stage.cast.at(self.time).iter().find(is_named)?;
        Some(self.actor_view(&self.look_up(*index, true)))
    }

    /// The pictures and texts that are shown, back to front.
    pub fn overlays(&self) -> impl Iterator<Item = Overlay<'a>> + use<'a> {
        let frame = *self;
        self.stage
            .overlays
            .at(self.time)
            .filter_map(move |shown| Some(frame.overlay_view(frame.with_show(shown)?)))
    }

    /// The last of those, which are drawn after the letterbox and the fade.
    pub fn overlays_over_fade(&self) -> impl Iterator<Item = Overlay<'a>> + use<'a> {
        let frame = *self;
        let all = self.stage.overlays.at(self.time).filter_map(move |shown| frame.with_show(shown));
        all.filter(|(_, show)| show.over_fade).map(move |shown| frame.overlay_view(shown))
    }

    /// Visible actors and overlays, back to front: by layer, and within one layer the world's
    /// overlays, then the actors, then the screen's overlays. Those over the fade come last.
    pub fn drawables(&self) -> impl Iterator<Item = Drawable<'a>> + use<'a> {
        let frame = *self;
        let mut cast = Cast::of(frame);
        let mut overlays = self
            .stage
            .overlays
            .at(self.time)
            .filter_map(move |shown| frame.with_show(shown))
            .peekable();
        std::iter::from_fn(move || {
            let next = cast.next_visible().map(|actor| (actor.state.layer, Space::World));
            let is_behind = |(_, show): &(_, &Show)| {
                next.is_none_or(|actor| !show.over_fade && (show.layer, show.space) <= actor)
            };
            if overlays.peek().is_some_and(is_behind) {
                return overlays.next().map(|it| Drawable::Overlay(frame.overlay_view(it)));
            }
            Some(Drawable::Actor(frame.actor_view(cast.take()?)))
        })
    }

    #[inline]
    fn with_parallax(&self, position: Point, parallax: f64) -> Point {
        if parallax == 1.0 {
            return position;
        }
        let travel = self.viewpoint().position - middle(&self.playable.program.stage);
        position + travel * (1.0 - parallax)
    }

    // Built where the caller wants it, since copying one takes as long as making it.
    #[inline(always)]
    fn actor_view(
        &self,
        &OnStage { index, state, motion, facing, speaking, visible }: &OnStage<'a>,
    ) -> Actor<'a> {
        let (actors, time) = (&self.playable.program.actors, self.time);
        let (actor, stance) = (&actors[index], Stance { position: motion.at(time), facing });
        let Body { position, rotation, scale, facing, parallax } =
            self.stage.body_in(self.playable, index, (state, stance), time, MOST_HOLDERS);
        let (pose, since) = self.stage.pose(self.playable, index, state, time);
        let properties = self.properties_of(Some(&actor.channels));
        let (opacity, tint) = match actor.channels.0.len() {
            // Only the position.
            ..=1 => (1.0, Color::WHITE),
            _ => (properties.opacity(), properties.tint()),
        };
        let plain = Actor {
            name: self.actor_name(index),
            transform: Transform {
                position: self.with_parallax(position, parallax),
                space: Space::World,
                pivot: actor.pivot,
                rotation,
                scale: (scale.x, scale.y),
                opacity,
                layer: state.layer,
                parallax,
                tint,
            },
            facing,
            visible,
            speaking,
            pose: pose.map(|pose| actor.poses[pose.0].0.as_str()),
            pose_time: time - since,
            picture: None,
            mouth: 0.0,
            mouth_picture: None,
            held_by: state.hold.as_ref().map(|hold| self.actor_name(hold.by)),
            properties,
        };
        // In arms of their own, the large fields that are `None` are not copied.
        match (actor.look_in(pose), speaking) {
            (None, false) => plain,
            (Some(look), false) => Actor { picture: self.picture(look, since, true), ..plain },
            (look, true) => {
                let picture = look.and_then(|look| self.picture(look, since, true));
                let (mouth, mouth_picture) = self.mouth(index);
                Actor { picture, mouth, mouth_picture, ..plain }
            }
        }
    }

    fn mouth(&self, actor: ActorIx) -> (f64, Option<MouthPicture<'a>>) {
        let (open, look) = self.stage.mouth(self.playable, actor, self.time);
        let picture = look.and_then(|look| {
            let (picture, pivot) =
                (self.picture(look, self.time, true)?, self.playable.program.actors[actor].pivot);
            match self
                .stage
                .cel_of(self.playable, actor, self.time)
                .filter(|cel| cel.has(Sheet::MOUTH))
            {
                // A frame without the slice shows no face.
                Some(cel) => {
                    let offset = cel.point(Sheet::MOUTH, pivot)?;
                    Some(MouthPicture { picture, pivot: Point::new(0.5, 0.5), offset })
                }
                None => Some(MouthPicture { picture, pivot, offset: Point::default() }),
            }
        });
        (open, picture)
    }

    fn with_show(&self, shown: &'a Shown) -> Option<(&'a Shown, &'a Show)> {
        let Act::Show(show) = &self.playable.step(shown.life.step).act else { return None };
        Some((shown, show))
    }

    fn overlay_view(&self, (shown, show): (&'a Shown, &'a Show)) -> Overlay<'a> {
        let step = self.playable.step(shown.life.step);
        let channels = self.playable.program.step_channels.get(&shown.life.step);
        let properties = self.properties_of(channels);
        let position = properties.vector(Channels::POSITION).unwrap_or(shown.position);
        let scale = properties.vector(Channels::SCALE).unwrap_or(number(show.scale));
        Overlay {
            step: step.name(),
            transform: Transform {
                position: self.with_parallax(position, show.parallax),
                space: show.space,
                pivot: show.pivot,
                rotation: properties.get(Channels::ROTATION).unwrap_or(0.0),
                scale: (scale.x, scale.y),
                opacity: self.stage.level(&shown.life, show.fades, self.time)
                    * properties.opacity(),
                layer: show.layer,
                parallax: show.parallax,
                tint: properties.tint(),
            },
            picture: show.look.and_then(|look| self.picture(look, shown.life.start, show.looped)),
            text: shown.text.as_deref().map(Text::of),
            text_size: show.size,
            color: show.color,
            over_fade: show.over_fade,
            properties,
        }
    }
}
