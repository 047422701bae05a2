//! What a file will become, given where it is dropped. No egui.

use std::path::Path;

use cuewire_runtime::tooling;
use cuewire_shared::asset_path::{self, AssetKind};
use cuewire_shared::doc::{Action, Name, Scene};
use cuewire_shared::{Mistake, Point, Time};
use cuewire_tools::render::load_picture;
use cuewire_tools::silhouettes::Extent;
use cuewire_workbench::Workbench;
use cuewire_workbench::staging::casting;

/// A clip at least this long is taken for music.
const MUSIC: Time = Time::from_secs(15);

/// What a drop lands on.
#[derive(Clone, Debug, Default)]
pub struct DropTarget {
    /// Whether the panel shows a moment, so that the step belongs at the playhead.
    pub is_timed: bool,
    /// The time under the pointer, which then counts instead of the playhead.
    pub time: Option<Time>,
    pub place: Option<Point>,
    pub actor: Option<Name>,
    /// Whether the artist asks for the actor's sprite to be replaced.
    pub replaces: bool,
    pub line: Option<Name>,
}

/// What a file holds, as far as a drop goes by that.
#[derive(Clone, Copy)]
pub enum Content {
    Font,
    Clip(Time),
    Picture(Extent),
}

impl Content {
    pub fn read(file: &Path) -> Result<Self, Mistake> {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let is_aseprite = asset_path::is_aseprite(&name);
        let read = match AssetKind::of(&name) {
            Some(AssetKind::Font) => Ok(Self::Font),
            Some(AssetKind::Sound) => tooling::measure(file).map(Self::Clip),
            // A JSON sheet counts as small.
            Some(AssetKind::Sheet) if !is_aseprite => {
                Ok(Self::Picture(Extent::filled((1.0, 1.0).into())))
            }
            _ => load_picture(file).map(|picture| Self::Picture(Extent::of_image(&picture))),
        };
        let hint = if is_aseprite { "save it again" } else { "export it again" };
        read.map_err(|why| Mistake::new(format!("`{name}` cannot be used: {why}"), hint))
    }
}

pub enum Intent {
    Font,
    Voice(Name),
    Music,
    Effect,
    Backdrop,
    Picture,
    Actor(Name),
    Sprite(Name),
    Prop { holder: Name },
}

/// How much a picture must be enlarged to cover the stage, if it is about that large or larger.
pub fn cover(bench: &Workbench, extent: &Extent) -> Option<f64> {
    let (width, height) = bench.frame()?.camera().screen;
    let cover = (f64::from(width) / extent.size.width).max(f64::from(height) / extent.size.height);
    (cover <= 1.1).then_some(cover)
}

fn is_music(file: &str, length: Time) -> bool {
    length >= MUSIC || file.split(['/', '\\']).any(|folder| folder.eq_ignore_ascii_case("music"))
}

impl Intent {
    pub fn of(
        bench: &Workbench,
        scene: &Scene,
        file: &str,
        content: &Content,
        at: &DropTarget,
    ) -> Self {
        let is_line = |line: &&Name| {
            scene.steps.get(line).is_some_and(|step| matches!(step.action, Action::Say(_)))
        };
        let extent = match (content, at.line.as_ref().filter(is_line)) {
            (Content::Font, _) => return Self::Font,
            (Content::Clip(_), Some(line)) => return Self::Voice(line.clone()),
            (Content::Clip(length), _) if is_music(file, *length) => return Self::Music,
            (Content::Clip(_), _) => return Self::Effect,
            (Content::Picture(extent), _) => extent,
        };
        let member = casting::member_for(bench, scene, file).filter(|_| at.place.is_some());
        let is_sheet = AssetKind::of(asset_path::split_tag(file).0) == Some(AssetKind::Sheet);
        match (at.actor.clone(), member) {
            (Some(actor), _) if at.replaces => Self::Sprite(actor),
            (_, Some(member)) => Self::Actor(member.clone()),
            _ if cover(bench, extent).is_some() => Self::Backdrop,
            (Some(holder), _) if casting::has_sprite(bench, scene, &holder) => {
                Self::Prop { holder }
            }
            (Some(actor), _) => Self::Sprite(actor),
            _ if is_sheet && at.place.is_some() => {
                Self::Actor(casting::free_name(bench, scene, file))
            }
            _ => Self::Picture,
        }
    }

    /// What the file is to be, as in "a backdrop".
    pub fn role(&self) -> String {
        match self {
            Self::Font => "a font of the project".into(),
            Self::Voice(line) => format!("the voice of {line}"),
            Self::Music => "music".into(),
            Self::Effect => "a sound".into(),
            Self::Backdrop => "a backdrop".into(),
            Self::Picture => "a picture".into(),
            Self::Actor(actor) => format!("the actor {actor}"),
            Self::Sprite(actor) => format!("the sprite of {actor}"),
            Self::Prop { holder } => format!("a prop in the hand of {holder}"),
        }
    }

    /// What to say while the file hovers.
    pub fn promise(&self) -> String {
        let role = self.role();
        match self {
            Self::Backdrop => format!("Drop to make it {role}, in front of the others"),
            Self::Prop { .. } => format!("Drop to make it {role}. With Shift, their sprite"),
            _ => format!("Drop to make it {role}"),
        }
    }
}
