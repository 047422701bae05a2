//! What the window knows of each action: its look, its track, what it offers to drag, and how a
//! new one begins. Its form is in `panels/inspector/step.rs`.
//!
//! Every match here is full, so a new action does not compile until it has answered each.

use cuewire_runtime::tooling::CueSpan;
use cuewire_shared::Point;
use cuewire_shared::doc::{
    Action, ActionKind, Animate, Camera, Case, ChoiceOption, Exit, Goto, Journey, Move, Name,
    Place, Placement, Position, Project, Scene, Show, Step, SyncMode, Use,
};
use cuewire_tools::scene::diagram;
use cuewire_workbench::relations::beats;
use cuewire_workbench::staging::keys;
use cuewire_workbench::{Selection, Workbench};
use egui::Color32;

use crate::theme::Theme;
use crate::{game_actions, icons};

#[derive(Clone, Copy, Debug)]
pub struct KindLook<'a> {
    pub title: &'a str,
    pub icon: &'static str,
    pub color: Color32,
    /// What it is for, with the words that an artist might search by.
    pub purpose: &'static str,
}

/// Like [`look`], with the label and the icon that the project gives a game's own step.
pub fn look_of<'a>(theme: &Theme, project: &'a Project, step: Option<&Step>) -> KindLook<'a> {
    let look = look(theme, step.map(|step| step.action.kind()));
    let Some(Action::Do(doing)) = step.map(|step| &step.action) else { return look };
    let Some((name, action)) = project.actions.get_key_value(&doing.what) else { return look };
    KindLook { title: action.title(name), icon: game_actions::icon(action), ..look }
}

/// `None` is a timing.
pub fn look(theme: &Theme, kind: Option<ActionKind>) -> KindLook<'static> {
    use ActionKind::*;
    let colors = &theme.kinds;
    let (title, icon, color, purpose) = match kind {
        Some(Say) => {
            ("Say", icons::CHAT_TEXT, colors.say, "A line of dialogue, a bubble or a subtitle")
        }
        Some(Choice) => {
            ("Choice", icons::LIST_BULLETS, colors.choice, "A menu of options for the player")
        }
        Some(Sound) => ("Sound", icons::SPEAKER_HIGH, colors.sound, "An effect or music"),
        Some(Move) => {
            ("Move", icons::PERSON_SIMPLE_WALK, colors.moving, "Actors walk, hop or fly somewhere")
        }
        Some(Place) => {
            ("Place", icons::MAP_PIN, colors.place, "Put, pose, turn, hide, hold or drop an actor")
        }
        Some(Show) => {
            ("Show", icons::IMAGE, colors.show, "A picture, backdrop, prop, title or caption")
        }
        Some(Animate) => (
            "Animate",
            icons::DIAMOND,
            colors.animate,
            "Keyframes: position, rotation, scale, opacity, tint, volume",
        ),
        Some(Shot) => (
            "Shot",
            icons::FRAME_CORNERS,
            colors.camera,
            "Cut, glide, dissolve or wipe to a framing",
        ),
        Some(Camera) => {
            ("Camera", icons::VIDEO_CAMERA, colors.camera, "Pan, zoom, turn, follow or shake")
        }
        Some(Fade) => ("Fade", icons::CIRCLE_HALF, colors.fade, "To or from black, or any colour"),
        Some(Letterbox) => ("Letterbox", icons::FILM_STRIP, colors.letterbox, "Cinema bars"),
        Some(WaitFor) => (
            "Wait for",
            icons::HAND_POINTING,
            colors.wait_for,
            "A click, a signal, a condition or an arrival",
        ),
        Some(Set) => ("Set", icons::EQUALS, colors.set, "Change variables"),
        Some(Branch) => {
            ("Branch", icons::GIT_FORK, colors.branch, "Go one way or another: if, else")
        }
        Some(Pick) => (
            "Pick",
            icons::SHUFFLE,
            colors.branch,
            "Vary a line: in turn, shuffled, or the best fit",
        ),
        Some(Call) => ("Call", icons::GAME_CONTROLLER, colors.call, "Ask the game to do something"),
        Some(Do) => ("Game step", game_actions::PLAIN_ICON, colors.call, "One of the game's own"),
        Some(Use) => ("Use", icons::PUZZLE_PIECE, colors.template, "Play a template"),
        Some(Goto) => ("Go to", icons::SIGN_OUT, colors.goto, "Jump to another scene"),
        Some(Wait) => {
            ("Wait", icons::HOURGLASS, colors.wait, "A pause, a delay, a join or a marker")
        }
        None => ("Timing", icons::TIMER, colors.timing, "A named time: base + add - subtract"),
    };
    KindLook { title, icon, color, purpose }
}

/// What else an artist might call it, for the search.
pub fn everyday_words(kind: Option<ActionKind>) -> &'static str {
    use ActionKind::*;
    match kind {
        Some(Say) => "talk speak speech dialogue voice narrator text",
        Some(Choice) => "ask question answer decide decision",
        Some(Sound) => "audio sfx noise play ambience",
        Some(Move) => "walk run go enter exit leave jump path",
        Some(Place) => "give take hand face pose appear disappear teleport",
        Some(Show) => "image background scenery credits",
        Some(Animate) => "keys tween spin grow colour color",
        Some(Shot) => "cut close-up closeup close medium wide angle transition",
        Some(Camera) => "dolly track push pull",
        Some(Fade) => "out dip blackout flash",
        Some(Letterbox) => "widescreen",
        Some(WaitFor) => "until button",
        Some(Set) => "flag remember count",
        Some(Branch) => "condition",
        Some(Pick) => "variant variety random bark alternative cycle sequence",
        Some(Call) => "event function",
        Some(Use) => "reuse include",
        Some(Goto) => "goto next chapter",
        Some(Wait) => "pause hold silence",
        Some(Do) | None => "",
    }
}

/// The timeline's tracks, in the order that they are shown.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum TrackKey {
    Beats,
    Shots,
    Actor(Name),
    Narrator,
    Sounds,
    Pictures,
    Backdrops,
    Camera,
    Game,
    Templates,
    Logic,
}

impl TrackKey {
    pub fn of(step: &Step) -> Self {
        let actor = |name: Option<&Name>, otherwise| name.cloned().map_or(otherwise, Self::Actor);
        match &step.action {
            Action::Say(say) => actor(say.who.as_ref(), Self::Narrator),
            Action::Move(moving) => actor(moving.actors.keys().next(), Self::Logic),
            Action::Place(place) => actor(place.actors.keys().next(), Self::Logic),
            Action::Animate(Animate { sound: Some(_), .. }) => Self::Sounds,
            Action::Animate(animate) => actor(animate.actor.as_ref(), Self::Pictures),
            Action::Sound(_) => Self::Sounds,
            Action::Show(show) if is_backdrop(step, show) => Self::Backdrops,
            Action::Show(_) => Self::Pictures,
            Action::Wait if beats::is_marker(step) => Self::Beats,
            Action::Shot(_) => Self::Shots,
            Action::Camera(_) | Action::Fade(_) | Action::Letterbox(_) => Self::Camera,
            Action::Do(_) => Self::Game,
            Action::Use(_) => Self::Templates,
            Action::Wait
            | Action::Choice(_)
            | Action::WaitFor(_)
            | Action::Set(_)
            | Action::Branch(_)
            | Action::Pick(_)
            | Action::Call(_)
            | Action::Goto(_) => Self::Logic,
        }
    }
}

/// Scenery, which stays to the end: behind the actors, or at a depth of its own.
fn is_backdrop(step: &Step, show: &Show) -> bool {
    let stays = step.length.is_none() && step.until.is_none();
    stays && show.text.is_none() && (show.layer < 0 || show.parallax.get() != 1.0)
}

/// The tracks of a step's actors after the first.
pub fn other_tracks(step: &Step) -> impl Iterator<Item = TrackKey> {
    let (moved, placed) = match OnStage::of(&step.action) {
        Some(OnStage::Paths(moving)) => (Some(moving.actors.keys()), None),
        Some(OnStage::Placements(place)) => (None, Some(place.actors.keys())),
        _ => (None, None),
    };
    moved
        .into_iter()
        .flatten()
        .chain(placed.into_iter().flatten())
        .skip(1)
        .cloned()
        .map(TrackKey::Actor)
}

/// What a cue's bar says, in its take and language.
pub fn cue_label(project: &Project, scene: &Scene, step: &Step, cue: &CueSpan) -> String {
    match cue.answer.filter(|_| !cue.options.is_empty()) {
        Some((_, Exit::Timeout)) => return "Time runs out".to_owned(),
        Some((_, Exit::Case(option))) => {
            return cue.options.get(option).map(|(text, _)| text.to_string()).unwrap_or_default();
        }
        Some((_, Exit::Next)) | None => {}
    }
    if let Some(text) = &cue.text {
        return text.to_string();
    }
    let has_many_actors = match &step.action {
        Action::Use(_) | Action::Branch(_) | Action::Pick(_) => return cue.step.to_string(),
        Action::Move(moving) => moving.actors.len() > 1,
        Action::Place(place) => place.actors.len() > 1,
        Action::Wait
        | Action::Say(_)
        | Action::Choice(_)
        | Action::Sound(_)
        | Action::Show(_)
        | Action::Animate(_)
        | Action::Shot(_)
        | Action::Camera(_)
        | Action::Fade(_)
        | Action::Letterbox(_)
        | Action::WaitFor(_)
        | Action::Set(_)
        | Action::Call(_)
        | Action::Do(_)
        | Action::Goto(_) => false,
    };
    // An actor's track already says whose it is.
    let is_named = !has_many_actors && matches!(TrackKey::of(step), TrackKey::Actor(_));
    let summary = diagram::summary(project, scene, step);
    if is_named { summary.detail } else { summary.to_string() }
}

/// Where the flow goes from a step.
#[derive(Clone, Copy, PartialEq)]
pub enum Flow<'a> {
    /// By `next`, or by the exit that the player picks.
    Next,
    /// By one of its cases, and by `next` only if none is open.
    Cases,
    /// Through another scene, and then by `next`.
    Template(&'a Use),
    Jump(&'a Goto),
}

impl<'a> Flow<'a> {
    pub fn of(action: &'a Action) -> Self {
        match action {
            Action::Branch(_) | Action::Pick(_) => Self::Cases,
            Action::Use(used) => Self::Template(used),
            Action::Goto(goto) => Self::Jump(goto),
            Action::Wait
            | Action::Say(_)
            | Action::Choice(_)
            | Action::Sound(_)
            | Action::Move(_)
            | Action::Place(_)
            | Action::Show(_)
            | Action::Animate(_)
            | Action::Shot(_)
            | Action::Camera(_)
            | Action::Fade(_)
            | Action::Letterbox(_)
            | Action::WaitFor(_)
            | Action::Set(_)
            | Action::Call(_)
            | Action::Do(_) => Self::Next,
        }
    }
}

/// What a step's `next` is called; `None` if it is not offered.
pub fn next_label(step: &Step) -> Option<&'static str> {
    match Flow::of(&step.action) {
        Flow::Jump(_) if step.next.is_none() => None,
        Flow::Cases => Some("Otherwise"),
        Flow::Next | Flow::Template(_) | Flow::Jump(_) => Some("Next step"),
    }
}

/// What a step offers to drag on the stage.
pub enum OnStage<'a> {
    Paths(&'a Move),
    Placements(&'a Place),
    Overlay(&'a Show),
    Keyframes(&'a Animate),
    Camera(&'a Camera),
}

impl<'a> OnStage<'a> {
    pub fn of(action: &'a Action) -> Option<Self> {
        match action {
            Action::Move(moving) => Some(Self::Paths(moving)),
            Action::Place(place) => Some(Self::Placements(place)),
            Action::Show(show) => Some(Self::Overlay(show)),
            Action::Animate(animate) => Some(Self::Keyframes(animate)),
            Action::Camera(camera) => Some(Self::Camera(camera)),
            Action::Wait
            | Action::Shot(_)
            | Action::Say(_)
            | Action::Choice(_)
            | Action::Sound(_)
            | Action::Fade(_)
            | Action::Letterbox(_)
            | Action::WaitFor(_)
            | Action::Set(_)
            | Action::Branch(_)
            | Action::Pick(_)
            | Action::Call(_)
            | Action::Do(_)
            | Action::Use(_)
            | Action::Goto(_) => None,
        }
    }
}

/// The actor who is selected, or whom the selected step is about.
pub fn selected_actor<'a>(bench: &'a Workbench, scene: &'a Scene) -> Option<&'a Name> {
    if let Selection::Actor(actor) = bench.selection() {
        return Some(actor);
    }
    let TrackKey::Actor(actor) = TrackKey::of(scene.steps.get(bench.selection().only_node()?)?)
    else {
        return None;
    };
    scene.actors.get_key_value(&actor).map(|(name, _)| name)
}

/// A step that already does something, where there is something obvious to do.
pub fn new_step(bench: &Workbench, scene: &Scene, kind: ActionKind) -> Step {
    let mut step = Step::from(kind.blank());
    let actor = selected_actor(bench, scene).or(scene.actors.keys().next()).cloned();
    let other_scene =
        || bench.bundle().scenes.keys().find(|name| *name != bench.scene_name()).cloned();
    match &mut step.action {
        Action::Wait => step.length = Some("1s".into()),
        Action::Show(_) => step.sync = SyncMode::Async,
        Action::Choice(choice) => {
            choice.options = ["Yes", "No"]
                .map(|text| ChoiceOption { text: text.into(), ..Default::default() })
                .into()
        }
        Action::Branch(branch) => branch.cases.push(Case { when: "true".into(), next: None }),
        Action::Pick(pick) => pick.cases = vec![Default::default(); 2],
        Action::Move(moving) => {
            moving.actors.extend(actor.map(|actor| (actor.clone(), short_walk(bench, &actor))))
        }
        Action::Place(place) => {
            place.actors.extend(actor.map(|actor| (actor, Placement::default())))
        }
        Action::Say(say) => {
            say.who = actor.filter(|_| matches!(bench.selection(), Selection::Actor(_)))
        }
        Action::Animate(animate) => {
            let selected = |kind| {
                let is_it =
                    |name: &&Name| scene.steps.get(name).is_some_and(|it| it.action.kind() == kind);
                bench.selection().only_node().filter(is_it).cloned()
            };
            (animate.sound, animate.overlay) =
                (selected(ActionKind::Sound), selected(ActionKind::Show));
            animate.actor = actor.filter(|_| animate.sound.is_none() && animate.overlay.is_none());
            let volume =
                keys::present_value(bench, animate, keys::VOLUME, bench.transport().playhead);
            let volume = volume.filter(|_| animate.sound.is_some());
            animate.keys.extend(volume.map(|volume| (keys::VOLUME.into(), keys::steady(&volume))));
        }
        Action::Use(used) => *used = bench.bundle().use_of(&other_scene().unwrap_or_default()),
        Action::Goto(goto) => goto.scene = other_scene(),
        Action::Sound(_)
        | Action::Shot(_)
        | Action::Camera(_)
        | Action::Fade(_)
        | Action::Letterbox(_)
        | Action::WaitFor(_)
        | Action::Set(_)
        | Action::Call(_)
        | Action::Do(_) => {}
    }
    step
}

/// To the right, from where the actor is once the selected step is over.
fn short_walk(bench: &Workbench, actor: &Name) -> Journey {
    let (preview, playhead) = (bench.preview(), bench.transport().playhead);
    let after = bench.selection().only_node().and_then(|step| preview?.cue_near(step, playhead));
    let frame =
        preview.map(|preview| preview.recording.frame_at(after.map_or(playhead, |cue| cue.end)));
    let from =
        frame.and_then(|frame| Some(frame.actor(actor)?.transform.position)).unwrap_or_default();
    let stride = frame.map_or(200.0, |frame| (200.0 / frame.camera().unit).round().max(1.0));
    let to = Point { x: (from.x + stride).round(), y: from.y.round(), z: from.z };
    Journey { to: Position::At(to), ..Journey::default() }
}
