//! A compiled scene. The player reads only this, never a document.

pub(crate) mod act;
mod asks;
mod channels;
mod formula;
mod index;
mod looks;
mod paged;
mod playable;
mod skins;
mod step;

use std::collections::BTreeMap;
use std::sync::Arc;

use cuewire_shared::doc::{self, Name, Side, TextId};
use cuewire_shared::time_expr::Edge;
use cuewire_shared::{Diagnostic, Mistake, Point, Time, asset_path};

use crate::text::{Pace, Text};

pub(crate) use act::Act;
pub(crate) use act::facts::{Audio, Decider, Length};
pub(crate) use asks::Asks;
pub(crate) use channels::*;
pub(crate) use formula::*;
pub(crate) use index::*;
pub(crate) use looks::*;
pub(crate) use paged::Paged;
pub(crate) use playable::*;
pub(crate) use skins::Skins;
pub(crate) use step::*;

/// Compiling looks up several names a step, and the standard hasher would be much of its time.
pub(crate) type FastMap<K, V> = std::collections::HashMap<K, V, foldhash::fast::RandomState>;

#[derive(Clone, Debug, Default)]
pub(crate) struct Program {
    pub name: Name,
    pub start: Option<StepIx>,
    /// By name, and then the `appended`.
    pub steps: Paged<Step>,
    /// How many steps edits have added since it was compiled whole. They are not in `nodes`.
    pub appended: usize,
    /// For how many more it has slots.
    pub spare_steps: usize,
    pub timings: Paged<Timing>,
    pub nodes: Arc<FastMap<Name, Node>>,
    pub scopes: Vec<Scope>,
    /// For each slot, the slots that wait for it.
    pub dependents: SlotLists,
    /// For each slot, how many times it waits for. Empty if none waits.
    pub needs: Vec<u32>,
    pub actors: Vec<Actor>,
    pub marks: Vec<(Name, Point)>,
    pub texts: Paged<TextSource>,
    pub assets: Paged<AssetSource>,
    pub looks: Vec<Look>,
    /// Each channel's value before anything drives it.
    pub channels: Vec<Point>,
    /// Of each step that has any.
    pub tags: BTreeMap<StepIx, Arc<[String]>>,
    /// Of each `Show` or `Sound` that is animated.
    pub step_channels: BTreeMap<StepIx, Channels>,
    pub stage_channels: Channels,
    pub stage: doc::Stage,
    pub camera_start: Option<Spot>,
    pub camera_zoom: f64,
    pub shots: Vec<Framing>,
    pub ducking: Option<Ducking>,
    pub pace: Pace,
    /// Its own, and its templates'.
    pub roles: Vec<(Name, doc::Casting)>,
    /// What its `Do`s name besides pictures and sounds.
    pub game_files: Vec<Name>,
    /// The steps whose visits are counted, by name, with their ids.
    pub counted: BTreeMap<Name, Arc<str>>,
    /// Those ids that are of shared memory, which every scene must therefore count.
    pub shared_counts: Vec<TextId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Node {
    Step(StepIx),
    Timing(u32),
}

#[derive(Clone, Debug)]
pub(crate) struct Timing {
    pub origin: Origin,
    /// `None` if it has a mistake, and so is never known.
    pub formula: Option<Formula>,
}

/// Where a step or timing was written.
#[derive(Clone, Debug)]
pub(crate) struct Origin {
    /// As the scene knows it: `<use>.<step>` inside a template.
    pub name: Name,
    /// As its own file knows it.
    pub local: Name,
    pub scope: ScopeIx,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Scope {
    /// The scene whose file holds this scope's steps; `None` for the items of an `each`.
    pub scene: Option<Name>,
    /// What the names in it begin with.
    pub prefix: String,
    pub used_by: Option<StepIx>,
    pub actors: std::ops::Range<usize>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Spot {
    At(Point),
    Mark(MarkIx),
}

impl Spot {
    pub fn resolve(self, marks: &[Point]) -> Point {
        match self {
            Self::At(point) => point,
            Self::Mark(mark) => marks[mark.0 as usize],
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Actor {
    pub name: Name,
    /// Its key in the cast: its name without a template's prefix.
    pub key: Name,
    /// What the scene's file calls them, if that is a role.
    pub role: Option<Name>,
    pub scope: ScopeIx,
    pub start: Option<Spot>,
    pub sprite: Option<LookIx>,
    pub poses: Vec<(Name, Option<LookIx>)>,
    pub pose: Option<Pose>,
    pub pivot: Point,
    pub scale: f64,
    pub layer: i32,
    pub facing: Side,
    pub visible: bool,
    pub parallax: f64,
    /// From the start.
    pub hold: Option<act::Hold>,
    pub talk_pose: Option<Pose>,
    pub walk_pose: Option<Pose>,
    /// Those that `talk_pose` may replace.
    pub resting_poses: Vec<Pose>,
    pub mouths: Vec<LookIx>,
    pub position: ChannelIx,
    pub channels: Channels,
}

impl Actor {
    pub fn answers_to(&self, name: &str) -> bool {
        self.name.as_str() == name || self.role.as_deref() == Some(name)
    }

    /// What a game has given for them, by their role or else by their name.
    pub fn entry_in<'a, V>(&self, table: &'a BTreeMap<Name, V>) -> Option<&'a V> {
        self.role.iter().chain([&self.name]).find_map(|name| table.get(name))
    }

    pub fn is_among(&self, names: &std::collections::BTreeSet<Name>) -> bool {
        self.role.iter().chain([&self.name]).any(|name| names.contains(name))
    }

    #[inline]
    pub fn look_in(&self, pose: Option<Pose>) -> Option<LookIx> {
        pose.and_then(|pose| self.poses[pose.0].1).or(self.sprite)
    }

    pub fn looks(&self) -> impl Iterator<Item = LookIx> {
        self.sprite.into_iter().chain(self.poses.iter().filter_map(|(_, look)| *look))
    }

    /// Whether their mouth follows their lines. Only then does a bundle hold their loudness.
    #[inline]
    pub fn talks(&self) -> bool {
        self.talk_pose.is_some() || !self.mouths.is_empty()
    }
}

/// One of a scene's shots.
#[derive(Clone, Debug)]
pub(crate) struct Framing {
    pub name: Name,
    pub subject: Subject,
    /// Of the stage.
    pub middle: Spot,
    pub margin: f64,
    pub zoom: f64,
    pub rotation: f64,
    pub offset: Point,
}

#[derive(Clone, Debug)]
pub(crate) enum Subject {
    Place(Spot),
    Actor(ActorIx),
    Group(Vec<ActorIx>),
}

impl Framing {
    /// What it looks at if it has nobody on stage to look at.
    pub fn rest(&self) -> Spot {
        if let Subject::Place(spot) = self.subject { spot } else { self.middle }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Ducking {
    pub music: f64,
    pub attack: Time,
    pub release: Time,
}

/// A place in one actor's `poses`.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Pose(pub usize);

#[derive(Clone, Debug)]
pub(crate) struct TextSource {
    pub id: TextId,
    /// The template's own id, whose translation serves if no argument changed the text.
    pub shared_id: Option<TextId>,
    /// Whether that is another line's instead, which it is the `same_as`.
    pub is_repeat: bool,
    pub source: doc::Markup,
    pub parsed: Text,
    pub step: StepIx,
}

impl TextSource {
    pub fn is_cast_name(&self) -> bool {
        self.id.starts_with("cast:")
    }

    /// The ids that may hold its translation, its own first.
    pub fn ids(&self) -> impl Iterator<Item = &TextId> {
        std::iter::once(&self.id).chain(&self.shared_id)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct AssetSource {
    pub path: Name,
    pub purpose: Purpose,
    /// The step that names it; `None` for an actor's.
    pub step: Option<StepIx>,
    /// Where a clip begins. A file that a locale has in its place begins where the locale says.
    pub from: Time,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Purpose {
    Voice,
    Sound,
    Picture,
}

pub(crate) enum SlotKind {
    Step(StepIx, Edge),
    Spare,
    Timing(usize),
}

impl Program {
    fn step_slots(&self) -> usize {
        (self.steps.len() + self.spare_steps) * 3
    }

    pub fn slot_count(&self) -> usize {
        self.step_slots() + self.timings.len()
    }

    pub fn timing_slot(&self, timing: usize) -> Slot {
        Slot::new(self.step_slots() + timing)
    }

    pub fn slot_kind(&self, slot: Slot) -> SlotKind {
        let index = slot.0 as usize;
        match index / 3 < self.steps.len() {
            true => SlotKind::Step(StepIx::new(index / 3), Edge::ALL[index % 3]),
            false => index.checked_sub(self.step_slots()).map_or(SlotKind::Spare, SlotKind::Timing),
        }
    }

    /// The formula of a slot that is known whenever its inputs are.
    pub fn derived(&self, slot: Slot) -> Option<&Formula> {
        match self.slot_kind(slot) {
            SlotKind::Timing(timing) => self.timings[timing].formula.as_ref(),
            SlotKind::Spare => None,
            SlotKind::Step(step, edge) => match (&self.steps[step].extent, edge) {
                (Extent::Length(length), Edge::Duration) => Some(length),
                _ => None,
            },
        }
    }

    pub fn indexed_steps(&self) -> impl DoubleEndedIterator<Item = (StepIx, &Step)> {
        self.steps.iter().enumerate().map(|(index, step)| (StepIx::new(index), step))
    }

    #[inline]
    pub fn node(&self, name: &str) -> Option<Node> {
        self.nodes.get(name).copied().or_else(|| {
            let mut appended = self.indexed_steps().rev().take(self.appended);
            Some(Node::Step(appended.find(|(_, step)| step.name().as_str() == name)?.0))
        })
    }

    pub fn step_named(&self, name: &str) -> Option<StepIx> {
        match self.node(name)? {
            Node::Step(step) => Some(step),
            Node::Timing(_) => None,
        }
    }

    pub fn actor_named(&self, name: &str) -> Option<ActorIx> {
        self.actors.iter().position(|actor| actor.answers_to(name)).map(ActorIx::new)
    }

    /// The actors that a template declares for itself.
    pub fn actors_of(&self, scope: ScopeIx) -> impl Iterator<Item = (ActorIx, &Actor)> {
        self.scopes[scope].actors.clone().map(|index| (ActorIx::new(index), &self.actors[index]))
    }

    pub fn circle_of_holders(&self, held: ActorIx, by: ActorIx) -> Mistake {
        let [held, by] = [held, by].map(|actor| &self.actors[actor].key);
        let cause = match held == by {
            true => format!("`{held}` is attached to itself"),
            false => format!("attaching `{held}` to `{by}` makes a circle, or a chain of over 32"),
        };
        Mistake::new(cause, "detach one of them first, or name another holder")
    }

    /// Places a diagnostic at a step's fields.
    pub fn blame(&self, step: StepIx, fields: &[&str], diagnostic: Diagnostic) -> Diagnostic {
        self.blame_node("steps", &self.steps[step].origin, fields, diagnostic)
    }

    pub fn blame_node(
        &self,
        section: &str,
        origin: &Origin,
        fields: &[&str],
        diagnostic: Diagnostic,
    ) -> Diagnostic {
        let scope = &self.scopes[origin.scope];
        if let (None, Some(list)) = (&scope.scene, scope.used_by) {
            let item = origin.local.parse::<usize>().map_or(0, |n| n - 1).to_string();
            return self.blame(list, &["action", "each", &item], diagnostic);
        }
        let placed = diagnostic.at(&[section, &origin.local]).at(fields);
        Diagnostic { step: Some(origin.name.to_string()), ..self.blame_scope(origin.scope, placed) }
    }

    /// Gives a diagnostic its file, and names the `Use` if that file is a template's.
    pub fn blame_scope(&self, scope: ScopeIx, mut diagnostic: Diagnostic) -> Diagnostic {
        let scope = &self.scopes[scope];
        let file = scope.scene.as_ref().unwrap_or(&self.name);
        if let Some(used_by) = scope.used_by {
            let step = &self.steps[used_by].origin.name;
            diagnostic.message += &format!(", in `{file}` as used by `{step}` of `{}`", self.name);
            diagnostic.step = Some(step.to_string());
        }
        diagnostic.scene = Some(self.name.to_string());
        diagnostic.in_file(asset_path::scene_file(file))
    }
}
