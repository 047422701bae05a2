//! The edit that fits a picture, an animation or a sound, given where it was dropped. No egui.

use cuewire_runtime::tooling;
use cuewire_shared::asset_path;
use cuewire_shared::doc::{
    Action, Actor, AssetPath, Bus, Name, Position, Scene, Show, Sound, Step, SyncMode, TimeText,
};
use cuewire_shared::{Mistake, Point, Real, Time, names};
use cuewire_tools::files::sequence::Sequence;
use cuewire_tools::render::load_picture;
use cuewire_tools::silhouettes::Extent;
use cuewire_tools::voice::{self, Listing};
use cuewire_workbench::staging::casting::{self, Art};
use cuewire_workbench::{Edit, Link, Workbench};

use super::intent::{self, Content, DropTarget, Intent};
use crate::panels::cues;

/// The first backdrop's. Each later one is in front of it, and behind the actors.
const BACKDROP_LAYER: i32 = -100;

/// Something in the project that a drop has brought.
pub enum Arrival {
    File(AssetPath),
    Frames {
        name: String,
        frames: Vec<AssetPath>,
    },
    /// A sheet that was packed for an actor.
    Pose {
        actor: Name,
        pose: Name,
        sheet: AssetPath,
    },
}

/// An edit, and what to tell the artist of it.
type Proposal = Result<(Edit, String), Mistake>;

pub fn edit_for(bench: &Workbench, arrival: &Arrival, target: &DropTarget) -> Proposal {
    let scene = bench
        .scene()
        .ok_or_else(|| Mistake::new("no scene is open", "add one in the Scenes panel"))?;
    let landing = Landing { bench, scene, target };
    match arrival {
        Arrival::File(asset) => landing.file(asset),
        Arrival::Frames { name, frames } => {
            let first = frames.first().map(|first| content_of(bench, first)).transpose()?;
            let Some(Content::Picture(extent)) = first else {
                return Err(Mistake::new(format!("{name} has no pictures"), "drop them again"));
            };
            let show = Show { frames: frames.clone(), ..Show::default() };
            Ok(landing.show(
                show,
                &extent,
                name,
                &format!("an animation of {} frames", frames.len()),
            ))
        }
        Arrival::Pose { actor, pose, sheet } => Ok(landing.pose(actor, pose, sheet)),
    }
}

/// The actor that a sequence is for, and the pose that it gives them: `walk` for `bo_walk`.
pub fn pose_for(bench: &Workbench, frames: &Sequence, target: &DropTarget) -> Option<(Name, Name)> {
    let (actor, first) = (target.actor.clone()?, load_picture(frames.frames.first()?).ok()?);
    if intent::cover(bench, &Extent::of_image(&first)).is_some() {
        return None;
    }
    let name = names::from_content(&frames.name, usize::MAX)?;
    let pose = name.strip_prefix(&format!("{actor}_")).unwrap_or(&name).into();
    Some((actor, pose))
}

fn content_of(bench: &Workbench, asset: &str) -> Result<Content, Mistake> {
    Content::read(&bench.root().join(asset_path::split_tag(asset).0))
}

struct Landing<'a> {
    bench: &'a Workbench,
    scene: &'a Scene,
    target: &'a DropTarget,
}

impl Landing<'_> {
    fn file(&self, file: &AssetPath) -> Proposal {
        let (bench, target, content) = (self.bench, self.target, content_of(self.bench, file)?);
        let name = asset_path::stem(asset_path::split_tag(file).0);
        let intent = Intent::of(bench, self.scene, file, &content, target);
        let extent = &if let Content::Picture(it) = content {
            it
        } else {
            Extent::filled((1.0, 1.0).into())
        };
        let (art, role) = (Art { file, extent }, intent.role());
        let edit = match &intent {
            Intent::Font => {
                let hint = "give it to a language in the Project panel, under Languages";
                return Err(Mistake::new(
                    format!("`{file}` is in the project, and not used yet"),
                    hint,
                ));
            }
            Intent::Music | Intent::Effect => {
                let looped = matches!(intent, Intent::Music);
                let bus = if looped { Bus::Music } else { Bus::Effects };
                let sound = Sound { clip: file.clone(), bus, looped, ..Sound::default() };
                return Ok(self.step(Action::Sound(sound), target.is_timed || looped, name, &role));
            }
            Intent::Backdrop | Intent::Picture => {
                let show = Show { image: Some(file.clone()), ..Show::default() };
                return Ok(self.show(show, extent, name, &role));
            }
            Intent::Voice(line) => voiced(bench, self.scene, line, file),
            Intent::Sprite(actor) => casting::with_sprite(bench, actor, art),
            Intent::Actor(actor) => {
                target.place.and_then(|at| casting::new_actor(bench, actor, art, at))
            }
            Intent::Prop { holder } => {
                casting::new_prop(bench, &casting::free_name(bench, self.scene, file), art, holder)
            }
        };
        let hint = "move the playhead to where they are on stage, and drop it again";
        let edit =
            edit.ok_or_else(|| Mistake::new(format!("{name} cannot be {role} here"), hint))?;
        Ok((edit, format!("{name} is now {role}.")))
    }

    fn show(&self, show: Show, extent: &Extent, name: &str, what: &str) -> (Edit, String) {
        if let Some(backdrop) = backdrop(self.bench, self.scene, extent, &show) {
            return self.step(Action::Show(backdrop), true, name, "a backdrop");
        }
        let show = Show { position: self.target.place.map(Position::At), ..show };
        self.step(Action::Show(show), self.target.is_timed, name, what)
    }

    /// An actor who has no sprite gets the sheet as that too, and so shows it at once.
    fn pose(&self, key: &Name, pose: &Name, sheet: &AssetPath) -> (Edit, String) {
        let is_lent = self.bench.project().cast.get(key).is_some_and(|it| it.sprite.is_some());
        let edit = self.dressed(key, |actor| {
            if !is_lent {
                actor.sprite.get_or_insert_with(|| sheet.clone());
            }
            actor.poses.insert(pose.clone(), sheet.clone());
        });
        (edit, format!("{key} now has the pose {pose}."))
    }

    fn dressed(&self, actor: &Name, change: impl FnOnce(&mut Actor)) -> Edit {
        let mut scene = self.scene.clone();
        change(scene.actors.get_or_default(actor.clone()));
        Edit::SetScene(Box::new(scene))
    }

    fn step(&self, action: Action, is_timed: bool, name: &str, what: &str) -> (Edit, String) {
        let (edit, place) = match (is_timed, self.target.time) {
            (true, None) => (timed(self.bench, action, None), "at the playhead"),
            (true, time) => (timed(self.bench, action, time), "where it was dropped"),
            (false, _) => (Edit::add_step(step_of(action), Link::Append), "on the flow"),
        };
        (edit, format!("Added {name} as {what}, {place}."))
    }
}

fn step_of(action: Action) -> Step {
    let sync = if action.is_open() { SyncMode::Async } else { SyncMode::Wait };
    Step { sync, ..action.into() }
}

/// Adds a step beside the flow, at a time or else at the playhead.
pub fn timed(bench: &Workbench, action: Action, time: Option<Time>) -> Edit {
    Edit::add_step(Step { at: Some(moment(bench, time)), ..step_of(action) }, Link::None)
}

/// `None` if the step is not a line.
fn voiced(bench: &Workbench, scene: &Scene, line: &Name, clip: &AssetPath) -> Option<Edit> {
    let mut step = Step::clone(scene.steps.get(line)?);
    let Action::Say(say) = &mut step.action else { return None };
    let locale = bench.locale().map_or(bench.project().source_locale(), Name::as_str);
    let known = tooling::voice_line(bench.cast_story(), bench.scene_name(), line, locale);
    let is_listed = |known: &tooling::VoiceLine| {
        let listed = voice::listed(bench.bundle(), locale, &known.id);
        known.is_understudy || listed.is_some_and(|voice| voice.file.is_some())
    };
    if let Some(known) = known.filter(|known| bench.locale().is_some() || is_listed(known)) {
        return Some(Edit::SetVoice(Listing::recording(locale, &known, Some(clip.clone()))));
    }
    say.voice = Some(clip.clone());
    Some(Edit::set_step(line, step))
}

/// That of the first of `count` new backdrops: just in front of the others.
pub fn backdrop_layer(scene: &Scene, count: usize) -> i32 {
    let layers = scene.steps.values().filter_map(|step| {
        let Action::Show(show) = &step.action else { return None };
        Some(show.layer).filter(|layer| *layer < 0)
    });
    let lowest_actor = scene.actors.values().map(|actor| actor.layer).min().unwrap_or(0);
    layers
        .max()
        .map_or(BACKDROP_LAYER.min(lowest_actor.min(0).saturating_sub(count as i32)), |front| {
            front + 1
        })
}

/// A picture that is about as large as the stage, or larger, fills the view.
fn backdrop(bench: &Workbench, scene: &Scene, extent: &Extent, show: &Show) -> Option<Show> {
    let (camera, cover) = (bench.frame()?.camera(), intent::cover(bench, extent)?);
    let tidy = |number: f64| (number * 1000.0).round() / 1000.0;
    Some(Show {
        position: Some(Position::At(Point::new(tidy(camera.position.x), tidy(camera.position.y)))),
        scale: Real::new((cover / camera.zoom * 1000.0).ceil() / 1000.0),
        layer: backdrop_layer(scene, 1),
        ..show.clone()
    })
}

/// A time, or else the playhead's. After a gate it is told from the flow's step there, so that it
/// holds whatever the player does; before any it is fixed, so that other steps can be timed by it.
fn moment(bench: &Workbench, time: Option<Time>) -> TimeText {
    let length = bench.preview().map_or(Time::ZERO, |preview| preview.recording.length);
    let now = time.unwrap_or(bench.transport().playhead.min(length));
    let flow = || cues::own_cues(bench).filter(|(_, cue)| cue.on_flow && cue.start <= now);
    let mut cues = bench.preview().into_iter().flat_map(|preview| &preview.recording.cues);
    let follows_gate = cues.any(|cue| cue.is_gate && cue.end <= now);
    let step = flow().next_back().filter(|(_, cue)| follows_gate || cue.start == now);
    let whole = |time: Time| Time::from_millis(time.as_millis());
    match step.filter(|_| now > Time::ZERO).map(|(_, cue)| (&cue.step, whole(now - cue.start))) {
        Some((step, Time::ZERO)) => format!("start:{step}"),
        Some((step, offset)) => format!("start:{step} + {offset}"),
        None => whole(now).to_string(),
    }
    .into()
}
