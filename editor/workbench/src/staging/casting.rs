//! Making actors and props of pictures.

use cuewire_runtime::Frame;
use cuewire_shared::doc::{
    Action, Actor, AssetPath, Name, Place, Placement, Position, Scene, Space, Step, SyncMode,
};
use cuewire_shared::{Point, Real, Time, asset_path, names};
use cuewire_tools::numbering::numbered;
use cuewire_tools::render::load_picture;
use cuewire_tools::silhouettes::Extent;

use super::{extent, holding};
use crate::{Edit, Workbench};

/// A figure that is taller than the first share of the view is brought down to the second.
const FIGURE: (f64, f64) = (0.75, 0.45);
/// Likewise a prop, by its holder's height.
const PROP: (f64, f64) = (0.7, 0.3);

/// A picture in the project.
#[derive(Clone, Copy)]
pub struct Art<'a> {
    pub file: &'a AssetPath,
    pub extent: &'a Extent,
}

/// What an actor who is made of this file is called.
pub fn name_for(file: &str) -> Name {
    let stem = asset_path::stem(asset_path::split_tag(file).0);
    names::from_content(stem, 3).as_deref().unwrap_or("actor").into()
}

/// The cast member that a file is named after, unless they are on stage already.
pub fn member_for<'a>(bench: &'a Workbench, scene: &Scene, file: &str) -> Option<&'a Name> {
    let wanted = name_for(file);
    let mut cast = bench.project().cast.iter();
    let (key, _) =
        cast.find(|(key, member)| **key == wanted || name_for(&member.name) == wanted)?;
    scene.actors.get(key).is_none_or(|actor| actor.position.is_none()).then_some(key)
}

/// Whether they have a picture of their own, or from the cast.
pub fn has_sprite(bench: &Workbench, scene: &Scene, actor: &str) -> bool {
    scene.actors.get(actor).is_some_and(|actor| actor.sprite.is_some())
        || bench.project().member(scene, actor).is_some_and(|member| member.sprite.is_some())
}

fn tidy(number: f64) -> f64 {
    (number * 1000.0).round() / 1000.0
}

/// `usual` if it then fits, since art that is drawn together is drawn to one scale.
fn scale_within(tall: f64, usual: f64, room: f64, (most, wanted): (f64, f64)) -> Real {
    let scale = if tall * usual <= room * most { usual } else { room * wanted / tall };
    Real::new(tidy(scale).max(0.001))
}

/// Sizes an actor for the stage, and stands them on their feet.
fn fit(frame: &Frame<'_>, actor: &mut Actor, extent: &Extent) {
    let others = frame.actors().filter(|it| it.picture.is_some() && it.held_by.is_none());
    let usual = others.map(|it| it.transform.scale.1.abs()).last().unwrap_or(1.0);
    let room = f64::from(frame.camera().screen.1);
    actor.scale = scale_within(extent.ink.height(), usual, room, FIGURE);
    actor.pivot.y = tidy(extent::ink_shares(extent)[1].1);
}

/// Gives an actor a picture. A cast member who has none gets it for every scene.
fn dressed(bench: &Workbench, mut scene: Scene, key: &Name, art: Art<'_>) -> Option<Edit> {
    let (frame, is_first) = (bench.frame()?, !has_sprite(bench, &scene, key));
    let actor = scene.actors.get_or_default(key.clone());
    if is_first && (actor.scale, actor.pivot) == (Real::ONE, Actor::default().pivot) {
        fit(&frame, actor, art.extent);
    }
    let (mut project, sprite) = (Box::new(bench.project().clone()), Some(art.file.clone()));
    match project.cast.get_mut(key) {
        Some(member) if is_first => member.sprite = sprite,
        Some(member) if member.sprite == sprite => actor.sprite = None,
        _ => actor.sprite = sprite,
    }
    let of_cast = (*project != *bench.project()).then_some(Edit::SetProject(project));
    Some(Edit::Many(of_cast.into_iter().chain([Edit::SetScene(Box::new(scene))]).collect()))
}

pub fn with_sprite(bench: &Workbench, actor: &Name, art: Art<'_>) -> Option<Edit> {
    dressed(bench, Scene::clone(bench.scene()?), actor, art)
}

/// One that no actor and no cast member has.
pub fn free_name(bench: &Workbench, scene: &Scene, file: &str) -> Name {
    let cast = &bench.project().cast;
    numbered(&name_for(file), |name| scene.actors.contains_key(name) || cast.contains_key(name))
}

/// The open scene's actor of this name, at `place`. A cast member who is new to it is as large as in
/// another scene, or else as large as fits.
pub fn entering(bench: &Workbench, key: &Name, place: Point) -> Actor {
    let of_cast = || {
        let key = bench.scene()?.member_for(key);
        let sprite = bench.project().cast.get(key)?.sprite.as_ref()?;
        let mut elsewhere = bench.bundle().scenes.values().filter_map(|it| it.actors.get(key));
        if let Some(Actor { scale, pivot, pose, .. }) =
            elsewhere.find(|it| it.sprite.is_none() && it.poses.is_empty())
        {
            return Some(Actor {
                scale: *scale,
                pivot: *pivot,
                pose: pose.clone(),
                ..Actor::default()
            });
        }
        let file = bench.root().join(asset_path::split_tag(sprite).0);
        let extent = Extent::of_image(&load_picture(&file).ok()?);
        let mut actor = Actor::default();
        fit(&bench.frame()?, &mut actor, &extent);
        Some(actor)
    };
    let known = bench.scene().and_then(|scene| scene.actors.get(key)).cloned();
    Actor { position: Some(Position::At(place)), ..known.or_else(of_cast).unwrap_or_default() }
}

/// An actor who stands at `place`, and looks at the nearest other, or else into the stage.
pub fn new_actor(bench: &Workbench, key: &Name, art: Art<'_>, place: Point) -> Option<Edit> {
    let mut scene = Scene::clone(bench.scene()?);
    scene.actors.insert(key.clone(), entering(bench, key, place));
    let actor = scene.actors.get_mut(key)?;
    let frame = bench.frame()?;
    let others = frame.actors().filter(|it| it.visible && it.held_by.is_none());
    let others = others.map(|it| it.transform.position.x);
    let nearest = others.min_by(|a, b| (a - place.x).abs().total_cmp(&(b - place.x).abs()));
    if place.x > nearest.unwrap_or(frame.camera().position.x) {
        actor.facing = cuewire_runtime::Side::Left;
    }
    dressed(bench, scene, key, art)
}

/// A prop that `holder` has in hand from the playhead on.
pub fn new_prop(bench: &Workbench, key: &Name, art: Art<'_>, holder: &str) -> Option<Edit> {
    let (frame, mut scene) = (bench.frame()?, Scene::clone(bench.scene()?));
    let (holder, camera) = (frame.actor(holder)?, frame.camera());
    let [top, foot] = extent::ink_of(bench, &holder.transform, holder.picture, &camera);
    let (room, usual) = ((foot.y - top.y).abs() * camera.unit, holder.transform.scale.1.abs());
    let [low, high] = extent::ink_shares(art.extent);
    let attach = Some(holding::in_hand(bench, &frame, &holder)?);
    let is_from_start = bench.transport().playhead == Time::ZERO;
    let prop = Actor {
        sprite: Some(art.file.clone()),
        pivot: Point::new(tidy(low.0.midpoint(high.0)), tidy(low.1.midpoint(high.1))),
        scale: scale_within(art.extent.ink.size().max_side(), usual, room, PROP),
        layer: holder.transform.layer.saturating_add(1),
        attach: attach.clone().filter(|_| is_from_start),
        ..Actor::default()
    };
    scene.actors.insert(key.clone(), prop);
    let taken = Placement { attach, ..Placement::default() };
    let taken = (!is_from_start).then(|| holding::placing(bench, key, taken));
    Some(Edit::Many([Edit::SetScene(Box::new(scene))].into_iter().chain(taken).collect()))
}

/// Turns a picture that stays to the end into an actor, which can walk and be held. Gives its name.
pub fn actor_of_picture(bench: &Workbench, frame: &Frame<'_>, name: &Name) -> Option<(Name, Edit)> {
    let mut scene = Scene::clone(bench.scene()?);
    let step = Step::clone(scene.steps.get(name)?);
    let Action::Show(show) = &step.action else { return None };
    let file = show.image.as_ref()?;
    let is_plain = [&step.length, &step.until, &show.fade_in, &show.fade_out] == [&None; 4];
    let shown = frame.overlays().find(|shown| shown.step == name.as_str())?;
    if !is_plain || show.space != Space::World || show.over_fade {
        return None;
    }
    let member = member_for(bench, &scene, file).cloned();
    let key = member.unwrap_or_else(|| free_name(bench, &scene, file));
    let is_from_start = bench.preview()?.cues_of(name).next()?.start == Time::ZERO;
    let here = Position::At(extent::own_position(&frame.camera(), &shown.transform));
    let actor = Actor {
        position: show.position.clone().or(Some(here)),
        sprite: Some(file.clone()),
        visible: is_from_start,
        pivot: show.pivot,
        scale: show.scale,
        layer: show.layer,
        parallax: show.parallax,
        ..Actor::default()
    };
    scene.actors.insert(key.clone(), actor);
    for other in scene.steps.keys().cloned().collect::<Vec<_>>() {
        if let Action::Animate(keys) = &scene.steps[&other].action
            && keys.overlay.as_ref() == Some(name)
            && let Action::Animate(keys) = &mut scene.step_mut(&other)?.action
        {
            (keys.overlay, keys.actor) = (None, Some(key.clone()));
        }
    }
    let appears = Placement { visible: Some(true), ..Placement::default() };
    let action = Action::Place(Place { actors: [(key.clone(), appears)].into() });
    let in_its_place = match is_from_start {
        true => Edit::Delete([name.clone()].into()),
        false => Edit::set_step(name, Step { action, sync: SyncMode::Wait, ..step.clone() }),
    };
    Some((key, Edit::Many(vec![Edit::SetScene(Box::new(scene)), in_its_place])))
}
