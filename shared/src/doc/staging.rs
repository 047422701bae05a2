use std::fmt;

use serde::de::{self, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use super::dialogue::Side;
use super::is_default;
use super::table::Table;
use super::text::{AssetPath, Markup, Name, TimeText};
use crate::point::PointVisitor;
use crate::{Color, Point, Real};

/// Coordinates, or one of the scene's marks.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Position {
    At(Point),
    Mark(Name),
}

impl Default for Position {
    fn default() -> Self {
        Self::At(Point::default())
    }
}

/// A keyframe's value.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum KeyValue {
    Number(Real),
    Position(Position),
}

struct KeyValueVisitor(&'static str);

impl<'de> Visitor<'de> for KeyValueVisitor {
    type Value = KeyValue;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<KeyValue, E> {
        self.visit_f64(number as f64)
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<KeyValue, E> {
        self.visit_f64(number as f64)
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<KeyValue, E> {
        Real::checked(number).map(KeyValue::Number)
    }

    fn visit_str<E: de::Error>(self, mark: &str) -> Result<KeyValue, E> {
        Ok(KeyValue::Position(Position::Mark(mark.into())))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, seq: A) -> Result<KeyValue, A::Error> {
        let point = PointVisitor.visit_seq(seq)?;
        Ok(KeyValue::Position(Position::At(point)))
    }
}

impl<'de> Deserialize<'de> for KeyValue {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(KeyValueVisitor("a number, (x, y) or a mark's name"))
    }
}

impl<'de> Deserialize<'de> for Position {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        const EXPECTED: &str = "(x, y), (x, y, z) or a mark's name";
        match deserializer.deserialize_any(KeyValueVisitor(EXPECTED))? {
            KeyValue::Position(position) => Ok(position),
            KeyValue::Number(_) => {
                Err(de::Error::custom(format!("one number is not a position\nwrite {EXPECTED}")))
            }
        }
    }
}

/// How a change speeds up and slows down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ease {
    #[default]
    Linear,
    In,
    Out,
    InOut,
    /// Overshoots, then settles.
    Back,
    Bounce,
    /// Holds, and jumps at the end.
    Hold,
}

/// What a position is measured in. Within a layer, the lesser is drawn first.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[non_exhaustive]
pub enum Space {
    /// The stage's units; the camera applies.
    #[default]
    World,
    /// Pixels from the screen's top left; the camera does not apply.
    Screen,
}

/// The mixer channel that a sound belongs on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Bus {
    /// Spoken lines.
    Voice,
    /// Music.
    Music,
    /// Everything else.
    #[default]
    Effects,
}

record! {
    /// Someone or something on stage. A cast member of the same name lends sprite and poses.
    Actor {
        /// Off stage until placed or moved, if left out.
        position: Option<Position>,
        sprite: Option<AssetPath>,
        /// The tags of a sprite that is a sheet are poses too.
        poses: Table<AssetPath>,
        pose: Option<Name>,
        /// The spot of the picture that stands at `position`, from (0, 0) to (1, 1).
        pivot: Point = Point::new(0.5, 1.0),
        scale: Real = Real::ONE,
        layer: i32,
        /// Pictures are drawn facing right, and mirrored for left.
        facing: Side,
        visible: bool = true,
    }
}

record! {
    Move {
        actors: Table<Journey>,
    }
}

record! {
    /// One actor's part in a `Move`.
    Journey {
        to: Position,
        via: Vec<Position>,
        speed: Option<Real>,
        ease: Ease,
        /// The height of each hop, in units.
        hop: Real,
        hops: u32 = 1,
        /// Held on the way.
        pose: Option<Name>,
        /// Whether the actor faces the way that it goes.
        turn: bool = true,
    }
}

record! {
    Place {
        actors: Table<Placement>,
    }
}

record! {
    /// What a `Place` changes about one actor; the rest stays.
    Placement {
        to: Option<Position>,
        pose: Option<Name>,
        facing: Option<Side>,
        visible: Option<bool>,
        layer: Option<i32>,
    }
}

record! {
    /// Takes one of `image`, `frames` and `text`.
    Show {
        image: Option<AssetPath>,
        frames: Vec<AssetPath>,
        text: Option<Markup>,
        /// The middle of the stage if left out.
        position: Option<Position>,
        space: Space,
        layer: i32,
        pivot: Point = Point::new(0.5, 0.5),
        scale: Real = Real::ONE,
        fps: Real = Real::new(12.0),
        /// Whether an animation starts over, rather than holding its last frame.
        looped: bool = true,
        /// The text's height, in pixels.
        size: Real = Real::new(28.0),
        color: Color = Color::WHITE,
        fade_in: Option<TimeText>,
        fade_out: Option<TimeText>,
    }
}

record! {
    Sound {
        clip: AssetPath,
        looped: bool,
        volume: Real = Real::ONE,
        bus: Bus,
        fade_in: Option<TimeText>,
        fade_out: Option<TimeText>,
    }
}

record! {
    /// Takes at most one of `to`, `follow`, `into_view` and `speaker`.
    Camera {
        to: Option<Position>,
        follow: Option<Name>,
        /// Scrolls only as far as it takes to see this actor.
        into_view: Option<Name>,
        /// From here on, scrolls each speaker into view.
        speaker: bool,
        /// Pixels between such an actor and the screen's edge.
        margin: Real = Real::new(160.0),
        zoom: Option<Real>,
        /// In pixels; it dies down over the step's length.
        shake: Real,
        ease: Ease = Ease::InOut,
    }
}

record! {
    /// With neither `actor` nor `overlay`, the properties are the stage's own.
    Animate {
        actor: Option<Name>,
        /// A `Show` step.
        overlay: Option<Name>,
        /// By property: `position`, `rotation`, `scale`, `opacity`, or any that a game reads.
        keys: Table<Vec<Key>>,
        looped: bool,
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Key {
    /// An amount, from the step's start.
    pub at: TimeText,
    pub value: KeyValue,
    /// On the way to this key.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ease: Ease,
}

record! {
    Fade {
        /// The present cover if left out.
        from: Option<Real>,
        /// 1 covers the screen, 0 is clear.
        to: Real = Real::ONE,
        color: Color = Color::BLACK,
    }
}

record! {
    Letterbox {
        /// Each bar's share of the screen's height; 0 takes the bars away.
        to: Real = Real::new(0.12),
    }
}
