//! A scene's shots, and the step that goes to one.

use cuewire_shared::doc::{Action, Framing, Name, Position, Shot, ShotChange, Step};
use cuewire_shared::{Point, Real};
use cuewire_tools::direct::{self, ShotSize};
use cuewire_tools::silhouettes::PictureSizes;
use cuewire_workbench::{Command, Named, Selection};

use super::staging::{NOT_NEGATIVE, POSITIVE};
use super::{part_header, verbs};
use crate::context::{Cx, Request, Verb};
use crate::form::{Form, Names, new_shot, stage_middle};
use crate::icons;

pub(super) const CHANGES: &[(ShotChange, &str)] = &[
    (ShotChange::Cut, "Cut"),
    (ShotChange::Glide, "Glide"),
    (ShotChange::Dissolve, "Dissolve"),
    (ShotChange::Wipe, "Wipe"),
];
const MOST_USERS: usize = 12;

/// The shot that a step goes to.
pub(super) fn named_by(step: &Step) -> Option<&Name> {
    if let Action::Shot(shot) = &step.action { Some(&shot.name) } else { None }
}

fn users<'a>(cx: &Cx<'a>, shot: &Name) -> Vec<&'a Name> {
    let steps = cx.scene.steps.iter().filter(|(_, step)| named_by(step) == Some(shot));
    steps.map(|(name, _)| name).collect()
}

/// Moves the playhead to where a shot has come in, unless it is there, so that changes can be seen.
fn bring_to_stage(form: &mut Form<'_, '_>, shot: &Name) {
    let (bench, scene) = (form.cx.bench, form.cx.scene);
    let (Some(preview), now) = (bench.preview(), bench.transport().playhead) else { return };
    let arrival = |step: &Name| {
        let (cue, written) = (preview.cue_near(step, now)?, scene.steps.get(step)?);
        let is_cut = matches!(&written.action, Action::Shot(it) if it.by == ShotChange::Cut);
        Some(cue.start..if is_cut { cue.start } else { cue.end })
    };
    let arrivals: Vec<_> = users(form.cx, shot).into_iter().filter_map(arrival).collect();
    let is_shown = bench.frame().is_some_and(|frame| frame.shot() == Some(shot.as_str()))
        && !arrivals.iter().any(|arrival| arrival.contains(&now));
    let selected = bench.selection().only_node().and_then(arrival);
    let arrival = selected.or(arrivals.into_iter().min_by_key(|arrival| arrival.start));
    if let Some(arrival) = arrival.filter(|_| !is_shown && !bench.transport().playing) {
        form.run(Command::Seek(arrival.end));
    }
}

pub(super) fn step(form: &mut Form<'_, '_>, shot: &mut Shot) {
    let mut row = form.row("Shot");
    if row.cx.scene.shots.contains_key(&shot.name)
        && row.icon(icons::PENCIL_SIMPLE, "Rename or delete the shot", false).clicked()
    {
        row.run(Command::Select(Selection::Shot(shot.name.clone())));
    }
    row.name(Names::Shot, &mut shot.name);
    drop(row);
    if let Some(by) = form.row("Comes in by").edit(&shot.by, |form, by| form.choice(by, CHANGES)) {
        (shot.by, shot.ease) = (by, Shot::default().ease);
    }
    if shot.by == ShotChange::Glide {
        form.row("Pace").ease(&mut shot.ease);
    }
    if form.cx.scene.shots.contains_key(&shot.name) {
        form.heading(&format!("Framing of {}", shot.name));
        if let count @ 2.. = users(form.cx, &shot.name).len() {
            form.hint(&format!("A change here shows in all {count} steps that use this shot."));
        }
        framing(form, &shot.name);
    }
}

/// The scene's shots, each a button that selects it.
pub(super) fn list(form: &mut Form<'_, '_>) {
    let scene = form.cx.scene;
    for name in cuewire_tools::numbering::in_natural_order(scene.shots.keys(), |name| name) {
        // An actor or a mark may have the same name.
        let mut line = form.wide(&format!("shot {name}"));
        line.name = "Shot".into();
        if line.button(icons::FRAME_CORNERS, name).clicked() {
            line.run(Command::Select(Selection::Shot(name.clone())));
            bring_to_stage(&mut line, name);
        }
    }
    if let Some(name) = form.add_named("shot", |name| scene.shots.contains_key(name)) {
        new_shot(form, &name);
        form.run(Command::Select(Selection::Shot(name)));
    }
}

/// One of the scene's shots, by itself.
pub(super) fn named(form: &mut Form<'_, '_>, name: &Name) {
    part_header(form, icons::FRAME_CORNERS, "Scene's shot");
    form.row("Name").rename(Named::Shot, name);
    framing(form, name);
    form.heading("Used by");
    let (users, scene) = (users(form.cx, name), form.cx.bench.scene_name());
    for step in users.iter().copied().take(MOST_USERS) {
        if form.button(icons::ARROW_RIGHT, step).clicked() {
            form.run(Command::Reveal { scene: scene.clone(), node: Some(step.clone()) });
        }
    }
    if users.is_empty() {
        form.hint("No step yet. Add a Shot step, and pick it there.");
    } else if users.len() > MOST_USERS {
        form.hint(&format!("And {} more.", users.len() - MOST_USERS));
    }
    verbs(form, &[Verb::Delete]);
}

#[derive(Clone, Copy, PartialEq)]
enum Aim {
    Middle,
    Place,
    Actor,
    Group,
}

impl Aim {
    fn of(framing: &Framing) -> Self {
        match framing {
            Framing { to: Some(_), .. } => Self::Place,
            Framing { follow: Some(_), .. } => Self::Actor,
            Framing { frame, .. } if !frame.is_empty() => Self::Group,
            _ => Self::Middle,
        }
    }
}

/// On an actor's picture, as they stand at the playhead.
fn composed(cx: &Cx<'_>, size: ShotSize, actor: &Name) -> Option<Framing> {
    direct::framing(&cx.bench.frame()?, &mut PictureSizes::new(cx.bench.root()), size, Some(actor))
}

/// Zoom and offset mean something else with each aim, so they start afresh.
fn aimed(cx: &Cx<'_>, aim: Aim, old: &Framing) -> Framing {
    let mut actors: Vec<_> = old.follow.iter().chain(&old.frame).cloned().collect();
    let followable = cx.scene.actors.iter().filter(|(_, actor)| actor.parallax == Real::ONE);
    let mut others: Vec<_> = followable.filter(|(name, _)| !actors.contains(name)).collect();
    // Those who speak come before props.
    others.sort_by_key(|(name, _)| !cx.bench.project().cast.contains_key(name));
    actors.extend(others.into_iter().map(|(name, _)| name.clone()));
    actors.truncate(2);
    actors.extend(actors.is_empty().then(Name::default));
    let plain = Framing::default();
    let new = match aim {
        Aim::Middle => plain,
        Aim::Place => Framing { to: Some(Position::At(stage_middle(cx))), ..plain },
        Aim::Actor => composed(cx, ShotSize::Medium, &actors[0])
            .unwrap_or(Framing { follow: Some(actors[0].clone()), ..plain }),
        Aim::Group => Framing { frame: actors, ..plain },
    };
    Framing { rotation: old.rotation, ..new }
}

fn framing(form: &mut Form<'_, '_>, name: &Name) {
    let Some(framing) = form.cx.scene.shots.get(name) else { return };
    if let Some(changed) = form.edit(framing, fields) {
        form.scene_mut().shots.insert(name.clone(), changed);
        bring_to_stage(form, name);
    }
}

fn fields(form: &mut Form<'_, '_>, framing: &mut Framing) {
    let aims = [
        (Aim::Middle, "The stage's middle"),
        (Aim::Place, "A place"),
        (Aim::Actor, "An actor, and follows"),
        (Aim::Group, "Several actors, to fit"),
    ];
    let aim = form.row("Looks at").edit(&Aim::of(framing), |form, aim| form.choice(aim, &aims));
    if let Some(aim) = aim {
        *framing = aimed(form.cx, aim, framing);
    }
    framing.to.iter_mut().for_each(|to| form.row("Place").position(to));
    if let Some(actor) = &mut framing.follow {
        form.row("Actor").name(Names::Actor, actor);
        if let Some(sized) = sizes(&mut form.row("Frame them"), actor) {
            (framing.zoom, framing.offset) = (sized.zoom, sized.offset);
        }
    }
    if !framing.frame.is_empty() {
        group(&mut form.row("Actors"), &mut framing.frame);
        let tip = "Pixels between them and the screen's edge.";
        form.explained_row("Margin", tip).real(&mut framing.margin, NOT_NEGATIVE, 1.0);
    }
    form.row("Zoom").real(&mut framing.zoom, POSITIVE, 0.01);
    form.row("Rotation").degrees(&mut framing.rotation);
    if framing.to.is_none() || framing.offset != Point::default() {
        let tip = "Moves the camera across and down from what it looks at.";
        form.explained_row("Offset", tip).offset(&mut framing.offset);
    }
}

fn sizes(row: &mut Form<'_, '_>, actor: &Name) -> Option<Framing> {
    let is_close = row.left(0.45, "").button(icons::USER_FOCUS, "Close").clicked();
    let is_medium = row.button(icons::USER, "Medium").clicked();
    let size = is_close.then_some(ShotSize::Close).or(is_medium.then_some(ShotSize::Medium))?;
    let sized = composed(row.cx, size, actor);
    if sized.is_none() {
        row.cx.request(Request::Tell(format!("Move the playhead to where {actor} is on stage.")));
    }
    sized
}

fn group(form: &mut Form<'_, '_>, actors: &mut Vec<Name>) {
    let before = actors.clone();
    for (index, actor) in before.iter().enumerate() {
        let mut line = form.wide(&(index + 1).to_string());
        if before.len() > 1 && line.icon(icons::TRASH, "Remove", false).clicked() {
            actors.remove(index);
        }
        let shown = if actor.is_empty() { "Pick one" } else { actor.as_str() };
        let button = line.dropdown(shown, actor.is_empty());
        let other = line.pick_name(&button, Names::Actor, None, |name| before.contains(name));
        if let Some((own, other)) = actors.get_mut(index).zip(other.flatten()) {
            *own = other;
        }
    }
    let button = form.button(icons::PLUS, "Add actor");
    actors.extend(
        form.pick_name(&button, Names::Actor, None, |name| before.contains(name)).flatten(),
    );
}
