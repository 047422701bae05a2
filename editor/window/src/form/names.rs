//! Pickers for all that a document names, so that no name is typed twice.

use std::collections::BTreeSet;

use cuewire_shared::doc::{
    Action, Actor, Asset, AssetPath, CastMember, DeclaredCall, Framing, Name, Position, Project,
    Role, Scene,
};
use cuewire_shared::value::Type;
use cuewire_shared::{Point, Real, asset_path, expr, names};
use cuewire_tools::numbering::in_natural_order;
use cuewire_tools::scene::diagram;
use cuewire_workbench::fresh_key;
use cuewire_workbench::staging::{casting, keys};
use egui::Response;

use super::{Form, Item, Picked};
use crate::context::Cx;

/// What a picker lists.
#[derive(Clone, Copy)]
pub enum Names<'a> {
    /// Anyone who may speak.
    Cast,
    /// Of the project's cast alone.
    Member,
    Actor,
    /// Of this cast member.
    Mood(&'a str),
    /// Of this actor.
    Pose(&'a str),
    /// Of this cast member, in any scene.
    CastPose(&'a str),
    /// Of this actor's sheets.
    Slice(&'a str),
    /// A new one frames what the camera sees now.
    Shot,
    /// A new one is put at this point.
    Mark(Point),
    /// Of the open scene.
    Step,
    /// Of another scene.
    StepOf(&'a str),
    /// A `Show` step.
    Overlay,
    /// A `Sound` step.
    Sound,
    Scene,
    /// Any scene but the open one.
    Template,
    Variable,
    Signal,
    Call,
    GameAction,
    Property,
    Skin,
}

/// In the stage's units.
pub fn stage_middle(cx: &Cx<'_>) -> Point {
    let stage = cx.scene.stage.as_ref().unwrap_or(&cx.bench.project().stage);
    let half = |pixels: u32| (f64::from(pixels) / 2.0 / stage.unit.get().max(0.001)).round();
    Point::new(half(stage.size.0), half(stage.size.1))
}

fn key_for(typed: &str, is_taken: impl Fn(&str) -> bool) -> Name {
    let word = names::from_content(typed, 4).unwrap_or_else(|| "unnamed".into());
    fresh_key(&word, |key| is_taken(key) || expr::is_keyword(key))
}

/// Adds someone to the cast, and returns their key.
pub fn add_to_cast(project: &mut Project, name: &str) -> Name {
    let cast = &mut project.cast;
    let key = key_for(name, |key| cast.contains_key(key));
    cast.insert(key.clone(), CastMember { name: name.to_owned(), ..CastMember::default() });
    key
}

/// Puts an actor in the middle of the stage, unless the scene has one of that name.
pub fn new_actor(form: &mut Form<'_, '_>, key: &Name) {
    let actor = casting::entering(form.cx.bench, key, stage_middle(form.cx));
    form.scene_mut().actors.get_or_insert_with(key.clone(), || actor);
}

/// Adds a shot of what the camera sees now, unless the scene has one of that name.
pub fn new_shot(form: &mut Form<'_, '_>, name: &Name) {
    let tidy = |number: f64| (number * 100.0).round() / 100.0 + 0.0;
    let framing = form.cx.bench.frame().map(|frame| frame.camera()).map(|camera| Framing {
        to: Some(Position::At(Point::new(tidy(camera.position.x), tidy(camera.position.y)))),
        zoom: Real::new(tidy(camera.zoom).max(0.01)),
        rotation: Real::new(tidy(camera.rotation)),
        ..Framing::default()
    });
    form.scene_mut().shots.get_or_insert_with(name.clone(), || framing.unwrap_or_default());
}

fn plain(name: &Name) -> Item<Name> {
    Item::new(name, name.clone())
}

fn steps(cx: &Cx<'_>, scene: &Scene, keep: fn(&Action) -> bool) -> Vec<Item<Name>> {
    let steps = scene.steps.iter().filter(|(_, step)| keep(&step.action));
    steps
        .map(|(name, step)| plain(name).detail(diagram::summary(cx.bench.project(), scene, step)))
        .collect()
}

/// The declared names, and any others that the open scene has used.
fn known<'a>(cx: &Cx<'a>, declared: impl Iterator<Item = &'a Name>, of: Role) -> Vec<Item<Name>> {
    let mut names: BTreeSet<_> = declared.map(Name::as_str).collect();
    for step in cx.scene.steps.values() {
        step.inspect(&mut |role, name| {
            names.extend((role == of && !name.is_empty()).then_some(name))
        });
    }
    names.into_iter().map(|name| plain(&name.into())).collect()
}

/// The slices of every sheet that an actor is drawn from.
fn slices(cx: &Cx<'_>, key: &str) -> Vec<Item<Name>> {
    let (actor, member) = (cx.scene.actors.get(key), cx.bench.project().member(cx.scene, key));
    let sprite = actor.and_then(|a| a.sprite.as_ref()).or(member.and_then(|m| m.sprite.as_ref()));
    let posed = actor.map(|a| &a.poses).into_iter().chain(member.map(|m| &m.poses));
    let of_sheet = |path: &AssetPath| match cx.bench.bundle().asset(asset_path::split_tag(path).0) {
        Some((_, Asset::Sheet(sheet))) => Some(sheet.points.keys()),
        _ => None,
    };
    let pictures = sprite.into_iter().chain(posed.flat_map(|poses| poses.values()));
    let names: BTreeSet<_> = pictures.filter_map(of_sheet).flatten().collect();
    names.into_iter().map(plain).collect()
}

fn poses(cx: &Cx<'_>, actor: Option<&Actor>, key: &str) -> Vec<Item<Name>> {
    let member = cx.bench.project().member(cx.scene, key);
    let named =
        actor.into_iter().flat_map(|a| &a.poses).chain(member.into_iter().flat_map(|m| &m.poses));
    let mut items: Vec<_> = named.map(|(pose, picture)| plain(pose).asset(Some(picture))).collect();
    if let Some(sprite) =
        actor.and_then(|a| a.sprite.as_ref()).or(member.and_then(|m| m.sprite.as_ref()))
        && let file = asset_path::split_tag(sprite).0
        && let Some((_, Asset::Sheet(sheet))) = cx.bench.bundle().asset(file)
    {
        let exported = sheet.tags.iter().filter(|(_, frames)| !frames.is_empty());
        items.extend(
            exported.map(|(tag, _)| plain(tag).asset(Some(&format!("{file}#{tag}").into()))),
        );
    }
    items
}

impl Names<'_> {
    /// What a new one is called, if a picker can make it.
    pub fn noun(self) -> Option<&'static str> {
        Some(match self {
            Self::Cast | Self::Member => "cast member",
            Self::Actor => "actor",
            Self::Mood(_) => "mood",
            Self::Pose(_) | Self::CastPose(_) => "pose",
            Self::Shot => "shot",
            Self::Mark(_) => "mark",
            Self::Variable => "variable",
            Self::Signal => "signal",
            Self::Call => "call",
            Self::Property => "property",
            Self::Step
            | Self::StepOf(_)
            | Self::Slice(_)
            | Self::Overlay
            | Self::Sound
            | Self::Scene
            | Self::Template
            | Self::GameAction
            | Self::Skin => {
                return None;
            }
        })
    }

    fn title(self, cx: &Cx<'_>, name: &Name) -> String {
        if let (Self::GameAction, Some(action)) = (self, cx.bench.project().actions.get(name)) {
            return action.title(name).to_owned();
        }
        let member =
            cx.bench.project().cast.get(name).filter(|member| {
                matches!(self, Self::Cast | Self::Member) && !member.name.is_empty()
            });
        member.map_or_else(|| name.to_string(), |member| member.name.clone())
    }

    pub fn items(self, cx: &Cx<'_>) -> Vec<Item<Name>> {
        let items = self.listed(cx);
        match self {
            // These have an order of their own.
            Self::Pose(_) | Self::CastPose(_) | Self::Template | Self::Property => items,
            Self::Cast | Self::Actor => {
                let mut items = in_natural_order(items, |item| &item.title);
                items.sort_by_key(|item| !item.detail.is_empty());
                items
            }
            _ => in_natural_order(items, |item| &item.title),
        }
    }

    fn listed(self, cx: &Cx<'_>) -> Vec<Item<Name>> {
        let (project, scenes, scene) = (cx.bench.project(), &cx.bench.bundle().scenes, cx.scene);
        match self {
            Self::Member => {
                let cast = project.cast.iter().map(|(key, member)| {
                    Item::new(self.title(cx, key), key.clone())
                        .asset(member.portrait.as_ref().or(member.sprite.as_ref()))
                });
                cast.collect()
            }
            Self::Cast => {
                let is_known =
                    |key| project.cast.contains_key(key) || scene.roles.contains_key(key);
                let others = scene.actors.iter().filter(|(key, _)| !is_known(*key));
                let others =
                    others.map(|(key, it)| plain(key).detail("actor").asset(it.sprite.as_ref()));
                let roles = scene.roles.keys().map(|role| plain(role).detail("role"));
                Self::Member.listed(cx).into_iter().chain(roles).chain(others).collect()
            }
            Self::GameAction => {
                project.actions.keys().map(|it| Item::new(self.title(cx, it), it.clone())).collect()
            }
            Self::Actor => {
                let sprite = |key: &Name| project.member(scene, key)?.sprite.as_ref();
                let actors = scene
                    .actors
                    .iter()
                    .map(|(key, actor)| plain(key).asset(actor.sprite.as_ref().or(sprite(key))));
                let others = project.cast.keys().chain(scene.roles.keys());
                let others = others.filter(|key| !scene.actors.contains_key(key));
                actors
                    .chain(others.map(|key| plain(key).detail("from the cast").asset(sprite(key))))
                    .collect()
            }
            Self::Mood(who) => {
                let portraits =
                    project.member(scene, who).into_iter().flat_map(|member| &member.portraits);
                portraits.map(|(mood, picture)| plain(mood).asset(Some(picture))).collect()
            }
            Self::Pose(key) => poses(cx, scene.actors.get(key), key),
            Self::CastPose(key) => poses(cx, None, key),
            Self::Slice(actor) => slices(cx, actor),
            Self::Shot => scene
                .shots
                .iter()
                .map(|(name, framing)| {
                    plain(name).detail(diagram::framing_summary(project, scene, framing))
                })
                .collect(),
            Self::Mark(_) => scene
                .marks
                .iter()
                .map(|(mark, at)| plain(mark).detail(format!("{}, {}", at.x, at.y)))
                .collect(),
            Self::Step => steps(cx, scene, |_| true),
            Self::StepOf(other) => {
                scenes.get(other).map(|other| steps(cx, other, |_| true)).unwrap_or_default()
            }
            Self::Overlay => steps(cx, scene, |action| matches!(action, Action::Show(_))),
            Self::Sound => steps(cx, scene, |action| matches!(action, Action::Sound(_))),
            Self::Scene => scenes.keys().map(plain).collect(),
            Self::Template => {
                let mut others: Vec<_> =
                    scenes.iter().filter(|(name, _)| *name != cx.bench.scene_name()).collect();
                others.sort_by_key(|(_, scene)| scene.params.is_empty());
                others
                    .into_iter()
                    .map(|(name, scene)| {
                        plain(name).detail(scene.params.names().collect::<Vec<_>>().join(", "))
                    })
                    .collect()
            }
            Self::Variable => project
                .variables
                .iter()
                .map(|(name, value)| plain(name).detail(Type::of(value)))
                .collect(),
            Self::Skin => project.skins.keys().map(plain).collect(),
            Self::Signal => known(cx, project.signals.iter(), Role::Signal),
            Self::Call => known(cx, project.calls.keys(), Role::Call),
            Self::Property => keys::PROPERTIES.map(|name| plain(&name.into())).into(),
        }
    }

    fn create(self, form: &mut Form<'_, '_>, typed: &str) -> Name {
        let (name, project) = (Name::from(typed), form.cx.bench.project());
        match self {
            Self::Cast | Self::Member => return add_to_cast(form.project_mut(), typed),
            Self::Variable => {
                let key = key_for(typed, |key| project.has_variable(key));
                form.project_mut().variables.insert(key.clone(), 0.into());
                return key;
            }
            Self::Actor => new_actor(form, &name),
            Self::Shot => new_shot(form, &name),
            Self::Mark(at) => _ = form.scene_mut().marks.get_or_insert_with(name.clone(), || at),
            // A first declaration would make every other call or signal in use a mistake.
            Self::Signal if !project.signals.is_empty() && !project.signals.contains(&name) => {
                form.project_mut().signals.push(name.clone())
            }
            Self::Call if !project.calls.is_empty() && !project.calls.contains_key(&name) => {
                form.project_mut().calls.insert(name.clone(), DeclaredCall::default());
            }
            _ => {}
        }
        name
    }
}

/// In a template, its parameters can stand wherever a name can.
pub fn parameters<'a>(cx: &Cx<'a>) -> impl Iterator<Item = Item<Name>> + use<'a> {
    let texts = cx.scene.params.iter().filter(|(_, value)| value.as_text().is_some());
    texts.map(|(name, _)| plain(&format!("${name}").into()).detail("parameter"))
}

impl Form<'_, '_> {
    /// The list under `button`, less what is `taken`. `absent` describes picking none.
    pub fn pick_name(
        &mut self,
        button: &Response,
        names: Names<'_>,
        absent: Option<&str>,
        taken: impl Fn(&Name) -> bool,
    ) -> Option<Option<Name>> {
        let picked = self.menu(button, names.noun(), |cx| {
            let takes_parameter = !matches!(
                names,
                Names::Step
                    | Names::Member
                    | Names::GameAction
                    | Names::Scene
                    | Names::Template
                    | Names::Property
            );
            let items =
                names.items(cx).into_iter().chain(parameters(cx).filter(|_| takes_parameter));
            let items = items.filter(|item| !taken(&item.value)).map(|item| item.map(Some));
            absent.map(|title| Item::new(title, None)).into_iter().chain(items).collect()
        });
        match picked? {
            Picked::Item(name) => Some(name),
            Picked::New(typed) => {
                Some(Some(names.create(self, &typed)).filter(|name| !taken(name)))
                    .filter(Option::is_some)
            }
        }
    }

    pub fn optional_name(&mut self, names: Names<'_>, value: &mut Option<Name>, absent: &str) {
        let shown =
            value.as_ref().map_or_else(|| absent.to_owned(), |name| names.title(self.cx, name));
        let button = self.dropdown(&shown, value.is_none());
        self.pick_name(&button, names, Some(absent), |_| false)
            .into_iter()
            .for_each(|name| *value = name);
    }

    pub fn name(&mut self, names: Names<'_>, value: &mut Name) {
        let shown =
            if value.is_empty() { "Pick one".to_owned() } else { names.title(self.cx, value) };
        let button = self.dropdown(&shown, value.is_empty());
        self.pick_name(&button, names, None, |_| false)
            .flatten()
            .into_iter()
            .for_each(|name| *value = name);
    }
}
