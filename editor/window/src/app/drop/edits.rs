//! The edit that fits a picture or a sound, given where it was dropped. No egui.

use cuewire_runtime::tooling;
use cuewire_shared::asset_path::{self, AssetKind};
use cuewire_shared::doc::{
    Action, AssetPath, Bus, Name, Position, Scene, Show, Sound, Step, SyncMode, TimeText,
};
use cuewire_shared::{Mistake, Point, Real, Time};
use cuewire_tools::voice::{self, Listing};
use cuewire_workbench::{Edit, Link, Workbench};

use crate::panels::cues;

/// A clip at least this long is taken for music.
const MUSIC: Time = Time::from_secs(15);
/// Backdrops share a layer, so that a later one covers an earlier one.
const BACKDROP_LAYER: i32 = -100;

/// What a drop landed on.
#[derive(Clone, Debug, Default)]
pub struct DropTarget {
    /// Whether the panel shows a moment, so that the step belongs at the playhead.
    pub is_timed: bool,
    /// The time under the pointer, which then counts instead of the playhead.
    pub time: Option<Time>,
    pub place: Option<Point>,
    pub actor: Option<Name>,
    pub line: Option<Name>,
}

/// The edit, and what to tell the artist of it.
pub fn edit_for(
    bench: &Workbench,
    asset: &AssetPath,
    target: &DropTarget,
) -> Result<(Edit, String), Mistake> {
    let scene = bench
        .scene()
        .ok_or_else(|| Mistake::new("no scene is open", "add one in the Scenes panel"))?;
    let file = asset_path::split_tag(asset).0;
    if AssetKind::of(file) == Some(AssetKind::Font) {
        let hint = "give it to a language in the Project panel, under Languages";
        return Err(Mistake::new(format!("`{file}` is in the project, and not used yet"), hint));
    }
    let (path, name) = (bench.root().join(file), asset_path::stem(file));
    let unreadable =
        |why| Mistake::new(format!("`{file}` cannot be used: {why}"), "export it again");
    let (action, is_timed, what) = if AssetKind::of(file) == Some(AssetKind::Sound) {
        let is_music = tooling::measure(&path).map_err(unreadable)? >= MUSIC;
        if let Some(line) = &target.line
            && let Some(edit) = voiced(bench, scene, line, asset)
        {
            return Ok((edit, format!("{name} is now the voice of {line}.")));
        }
        let bus = if is_music { Bus::Music } else { Bus::Effects };
        let sound = Sound { clip: asset.clone(), bus, looped: is_music, ..Sound::default() };
        (
            Action::Sound(sound),
            target.is_timed || is_music,
            if is_music { "music" } else { "a sound" },
        )
    } else {
        let size = match AssetKind::of(file) {
            Some(AssetKind::Picture) => {
                cuewire_tools::render::load_picture(&path).map_err(unreadable)?.dimensions()
            }
            _ => (1, 1),
        };
        let show = Show { image: Some(asset.clone()), ..Show::default() };
        if let Some(backdrop) = backdrop(bench, scene, size, &show) {
            (Action::Show(backdrop), true, "a backdrop")
        } else if let Some(actor) = &target.actor {
            let mut scene = Scene::clone(scene);
            scene.actors.entry(actor.clone()).or_default().sprite = Some(asset.clone());
            return Ok((
                Edit::SetScene(Box::new(scene)),
                format!("{name} is now the sprite of {actor}."),
            ));
        } else {
            (
                Action::Show(Show { position: target.place.map(Position::At), ..show }),
                target.is_timed,
                "a picture",
            )
        }
    };
    let sync = if action.is_open() { SyncMode::Async } else { SyncMode::Wait };
    let step = Step { sync, at: is_timed.then(|| moment(bench, target.time)), ..action.into() };
    let (link, place) = match (is_timed, target.time) {
        (true, None) => (Link::None, "at the playhead"),
        (true, Some(_)) => (Link::None, "where it was dropped"),
        (false, _) => (Link::Append, "on the flow"),
    };
    Ok((Edit::add_step(step, link), format!("Added {name} as {what}, {place}.")))
}

/// `None` if the step is not a line.
fn voiced(bench: &Workbench, scene: &Scene, line: &Name, clip: &AssetPath) -> Option<Edit> {
    let mut step = Step::clone(scene.steps.get(line)?);
    let Action::Say(say) = &mut step.action else { return None };
    let locale = bench.locale().map_or(bench.project().source_locale(), Name::as_str);
    let known = tooling::voice_line(bench.story(), bench.scene_name(), line, locale);
    let is_listed = |known: &tooling::VoiceLine| {
        voice::listed(bench.bundle(), locale, &known.id).is_some_and(|voice| voice.file.is_some())
    };
    if let Some(known) = known.filter(|known| bench.locale().is_some() || is_listed(known)) {
        return Some(Edit::SetVoice(Listing::recording(locale, &known, Some(clip.clone()))));
    }
    say.voice = Some(clip.clone());
    Some(Edit::set_step(line, step))
}

/// A picture that is about as large as the stage, or larger, fills the view behind everything.
fn backdrop(bench: &Workbench, scene: &Scene, size: (u32, u32), show: &Show) -> Option<Show> {
    let camera = bench.frame()?.camera();
    let share = |stage: u32, picture: u32| f64::from(stage) / f64::from(picture.max(1));
    let cover = share(camera.screen.0, size.0).max(share(camera.screen.1, size.1));
    let shown = scene.steps.values().filter_map(|step| {
        let Action::Show(show) = &step.action else { return None };
        Some(show.layer)
    });
    let layers = shown.chain(scene.actors.values().map(|actor| actor.layer));
    let layer = layers
        .filter(|layer| *layer < BACKDROP_LAYER)
        .min()
        .map_or(BACKDROP_LAYER, |l| l.saturating_sub(1));
    let tidy = |number: f64| (number * 1000.0).round() / 1000.0;
    (cover <= 1.1).then(|| Show {
        position: Some(Position::At(Point::new(tidy(camera.position.x), tidy(camera.position.y)))),
        scale: Real::new((cover / camera.zoom * 1000.0).ceil() / 1000.0),
        layer,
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
