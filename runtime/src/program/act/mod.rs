//! Actions, with names resolved and expressions checked.

pub(super) mod facts;

use std::ops::Range;

use cuewire_shared::doc::{
    Bus, Closed, Ease, Name, PathShape, PickRule, ShotChange, Side, Space, Style, TextField, TextId,
};
use cuewire_shared::expr::Expr;
use cuewire_shared::{Color, Point, Time, curve, limits};
use facts::{Audio, Decider, Facts, Length};
use serde::{Deserialize, Serialize};

use super::index::{ActorIx, AssetIx, ChannelIx, LookIx, ScopeIx, ShotIx, StepIx, TextIx};
use super::{Pose, Spot};

#[derive(Clone, Debug)]
pub(crate) enum Act {
    Wait,
    Say(Box<Say>),
    Choice(Box<Choice>),
    Sound(Box<Sound>),
    Move(Vec<Journey>),
    Place(Vec<Placement>),
    Show(Box<Show>),
    Animate(Box<Animate>),
    Shot(Box<Shot>),
    Camera(Box<Camera>),
    /// A `Fade`, or with no colour a `Letterbox`.
    Cover {
        channel: ChannelIx,
        from: Option<f64>,
        to: f64,
        color: Option<Color>,
    },
    WaitFor(Awaited),
    Set(Vec<(Name, Expr)>),
    Branch(Vec<Expr>),
    Pick(Box<Pick>),
    /// Or a `Do`.
    Call(Box<Call>),
    Goto {
        scene: Name,
        step: Option<Name>,
    },
    Use(Instance),
    /// Where the flow comes out of this `Use`.
    Return(StepIx),
    /// Keeps this line on screen.
    Linger(StepIx),
}

/// A camera move, change of shot, fade or letterbox with no `length`.
const TRANSITION: Time = Time::from_secs(1);

impl Act {
    /// Whether playing it twice would leave the game or the variables otherwise than playing it once.
    pub fn has_lasting_effect(&self) -> bool {
        matches!(self, Self::Call(_) | Self::Set(_))
    }

    // A caller reads one field, and the rest is then never built.
    #[inline(always)]
    pub fn facts(&self) -> Facts<'_> {
        let plain = Facts::default();
        match self {
            Self::Wait | Self::Return(_) => plain,
            Self::Say(say) => Facts {
                length: Length::Line(say),
                decider: Some(Decider::Click),
                audio: Some(Audio::voice(say.voice)),
                text: Some((TextField::Line, say.text)),
                speaker_name: say.name,
                skin: say.skin.as_ref(),
                faces: [say.speaker.as_ref(), say.listener.as_deref()],
                must_be_seen: true,
                ..plain
            },
            Self::Choice(choice) => Facts {
                decider: Some(Decider::Choice),
                text: choice.prompt.map(|prompt| (TextField::Prompt, prompt)),
                options: &choice.options,
                skin: choice.skin.as_ref(),
                ..plain
            },
            Self::Sound(sound) => {
                let Sound { clip, looped, volume, bus, fades } = **sound;
                Facts {
                    length: if looped { Length::Looped } else { Length::Clip(clip) },
                    audio: Some(Audio { clip, looped, volume, bus, fades: Some(fades) }),
                    ..plain
                }
            }
            Self::Move(journeys) => Facts { length: Length::Travel, journeys, ..plain },
            Self::Place(placements) => Facts { placements, ..plain },
            Self::Show(show) => Facts {
                length: Length::Open,
                text: show.text.map(|text| (TextField::Caption, text)),
                must_be_seen: true,
                ..plain
            },
            Self::Animate(animate) if animate.looped => Facts { length: Length::Looped, ..plain },
            Self::Animate(animate) => Facts { length: Length::Fixed(animate.length), ..plain },
            Self::Shot(shot) if shot.by == ShotChange::Cut => plain,
            Self::Shot(_) | Self::Camera(_) | Self::Cover { .. } => {
                Facts { length: Length::Fixed(TRANSITION), ..plain }
            }
            Self::WaitFor(awaited) => {
                let (decider, names_logic) = match awaited {
                    Awaited::Click => (Decider::Click, false),
                    Awaited::Signal(signal) => (Decider::Signal(signal), true),
                    Awaited::Condition(condition) => (Decider::Condition(condition), true),
                    Awaited::Arrived(actor) => (Decider::Arrival(*actor), false),
                };
                Facts { decider: Some(decider), names_logic, ..plain }
            }
            Self::Set(_) => Facts { names_logic: true, ..plain },
            Self::Branch(cases) => Facts {
                decider: Some(Decider::Cases(cases)),
                steers: true,
                names_logic: true,
                ..plain
            },
            Self::Pick(pick) => Facts {
                decider: Some(Decider::Pick(pick)),
                steers: true,
                names_logic: true,
                ..plain
            },
            Self::Call(call) => {
                let (length, decider) = (Length::Fixed(call.length), Some(Decider::Call(call)));
                Facts { length, decider, names_logic: true, ..plain }
            }
            Self::Goto { .. } => Facts { steers: true, ..plain },
            Self::Use(instance) => Facts { length: Length::Template(instance), ..plain },
            Self::Linger(_) => Facts { length: Length::Given, ..plain },
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Say {
    pub text: TextIx,
    /// Its path is empty if the line names no file, since a locale may still have a clip for it.
    pub voice: Option<AssetIx>,
    /// Whether it is in a template and no argument changes it, so the template's clip serves.
    pub shares_voice: bool,
    pub part: Part,
    pub style: Style,
    /// Its own, or else its speaker's.
    pub skin: Option<Name>,
    pub speaker: Option<Face>,
    pub listener: Option<Box<Face>>,
    /// The alias, or else the cast member's name.
    pub name: Option<TextIx>,
    pub color: Option<Color>,
    pub actor: Option<ActorIx>,
    pub side: Option<Side>,
}

/// Why the speaker has a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    Own,
    /// It is a role's, which they play unless the game says otherwise.
    UsualRole,
    Understudy,
}

#[derive(Clone, Debug)]
pub(crate) struct Face {
    pub who: Name,
    pub mood: Option<Name>,
    pub portrait: Option<LookIx>,
}

#[derive(Clone, Debug)]
pub(crate) struct Choice {
    pub prompt: Option<TextIx>,
    pub options: Vec<ChoiceOption>,
    pub closed: Closed,
    pub countdown: bool,
    pub skin: Option<Name>,
}

#[cfg(feature = "internal-tooling")]
impl Choice {
    /// Whether it might have no open option.
    pub fn can_run_dry(&self) -> bool {
        self.options.iter().all(|option| option.once || option.when.is_some())
    }
}

#[derive(Clone, Debug)]
pub(crate) struct ChoiceOption {
    pub text: TextIx,
    pub when: Option<Expr>,
    pub once: bool,
    /// What it is remembered by, once spent.
    pub memory_id: TextId,
}

#[derive(Clone, Debug)]
pub(crate) struct Pick {
    pub how: PickRule,
    pub cases: Vec<PickCase>,
}

#[derive(Clone, Debug)]
pub(crate) struct PickCase {
    pub when: Option<Expr>,
    pub once: bool,
    pub memory_id: TextId,
    /// How many conditions it has, with `once` as one.
    pub specificity: usize,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Fades {
    pub fade_in: Time,
    pub fade_out: Time,
}

#[derive(Clone, Debug)]
pub(crate) struct Sound {
    pub clip: Option<AssetIx>,
    pub looped: bool,
    pub volume: f64,
    pub bus: Bus,
    pub fades: Fades,
}

#[derive(Clone, Debug)]
pub(crate) struct Journey {
    pub actor: ActorIx,
    /// The waypoints, then the target.
    pub route: Vec<Spot>,
    pub shape: PathShape,
    pub speed: f64,
    pub ease: Ease,
    pub hop: f64,
    pub hops: u32,
    pub pose: Option<Pose>,
    pub turn: bool,
}

impl Journey {
    /// The corners of the way, with `from` first.
    pub fn points(&self, from: Option<Point>, marks: &[Point]) -> impl Iterator<Item = Point> {
        let stops = from.into_iter().chain(self.route.iter().map(|spot| spot.resolve(marks)));
        let is_smooth = self.shape == PathShape::Smooth;
        let curve = is_smooth.then(|| curve::smooth(&stops.clone().collect::<Vec<_>>()));
        stops.filter(move |_| !is_smooth).chain(curve.into_iter().flatten())
    }

    /// The time that it takes at its own speed; none from an unknown place.
    pub fn travel_time(&self, from: Option<Point>, marks: &[Point]) -> Time {
        let (mut at, mut distance) = (None::<Point>, 0.0);
        for next in self.points(from, marks) {
            distance += at.map_or(0.0, |at| at.distance(next));
            at = Some(next);
        }
        // Still past the limit, so that the schedule reports it, but far from overflowing.
        Time::from_secs_f64(distance / self.speed).min(limits::TIME + limits::TIME)
    }

    pub fn target(&self, marks: &[Point]) -> Point {
        self.route.last().map_or(Point::default(), |spot| spot.resolve(marks))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Placement {
    pub actor: ActorIx,
    pub to: Option<Spot>,
    pub pose: Option<Pose>,
    pub facing: Option<Side>,
    pub visible: Option<bool>,
    pub layer: Option<i32>,
    pub attach: Option<Hold>,
    pub detach: bool,
}

/// How one actor is held by another.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Hold {
    pub by: ActorIx,
    pub offset: Point,
    pub point: Option<Name>,
    /// Multiplies the holder's scale, to take their own out of it.
    pub size_factor: f64,
}

#[derive(Clone, Debug)]
pub(crate) struct Show {
    pub look: Option<LookIx>,
    pub text: Option<TextIx>,
    pub position: Spot,
    pub space: Space,
    pub layer: i32,
    pub pivot: Point,
    pub scale: f64,
    pub looped: bool,
    pub size: f64,
    pub color: Color,
    pub fades: Fades,
    pub parallax: f64,
    pub over_fade: bool,
}

/// When, what value, and the easing on the way to it.
pub(crate) type Key = (Time, Spot, Ease);

#[derive(Clone, Debug)]
pub(crate) struct KeyTrack {
    pub channel: ChannelIx,
    pub keys: Vec<Key>,
    pub is_angle: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Animate {
    pub tracks: Vec<KeyTrack>,
    pub looped: bool,
    pub length: Time,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Shot {
    pub shot: ShotIx,
    pub by: ShotChange,
    pub ease: Ease,
}

#[derive(Clone, Debug)]
pub(crate) struct Camera {
    pub aim: Option<Aim>,
    pub margin: f64,
    pub zoom: Option<f64>,
    pub rotation: Option<f64>,
    pub shake: f64,
    pub ease: Ease,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Aim {
    To(Spot),
    Follow(ActorIx),
    IntoView(ActorIx),
    Speaker,
}

#[derive(Clone, Debug)]
pub(crate) enum Awaited {
    Click,
    Signal(Name),
    Condition(Expr),
    Arrived(ActorIx),
}

#[derive(Clone, Debug)]
pub(crate) struct Call {
    pub name: Name,
    pub args: Vec<Expr>,
    pub skippable: bool,
    pub into: Option<Name>,
    /// A `Do` has these, and no `args`.
    pub fields: Option<Vec<(Name, FieldSource)>>,
    pub length: Time,
}

impl Call {
    pub fn named(name: &Name, skippable: bool) -> Self {
        let (args, into, fields, length) = Default::default();
        Self { name: name.clone(), args, skippable, into, fields, length }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum FieldSource {
    Fixed(crate::action::Field),
    Read(Expr),
    Place(Spot),
    /// With a sheet's tag.
    File(AssetIx, Option<Name>),
}

/// One use of a template.
#[derive(Clone, Debug)]
pub(crate) struct Instance {
    pub scope: ScopeIx,
    /// Its steps, and those of the templates in it.
    pub steps: Range<u32>,
    /// Whether the scene's flow runs through it. If not, it is pinned to the `Use`'s start.
    pub inline: bool,
    /// For an item of an `each`, a hash of its arguments.
    pub item: Option<u64>,
}

impl Instance {
    pub fn steps(&self) -> impl Iterator<Item = StepIx> + use<> {
        self.steps.clone().map(StepIx)
    }
}
