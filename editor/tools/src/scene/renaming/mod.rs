//! Renames across a project, with every reference following. The editor and merging both use it.

mod references;
mod takes;
mod templates;

use std::collections::BTreeMap;
use std::sync::Arc;

use cuewire_shared::doc::{
    Bundle, CastMember, Casting, FieldValue, Name, Project, Role, Scene, Step, Strings, Table,
};
use cuewire_shared::expr;

use super::first_pass;

pub use references::{map_expressions, map_names, map_node_names, replace_name};
pub use templates::{renamed_path, stands_as};

/// What a rename is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Named {
    /// A step or a timing.
    Node,
    Scene,
    /// In every scene if they are in the cast, else in the open one.
    Actor,
    Mark,
    /// One of the open scene's named framings.
    Shot,
    Variable,
    Call,
    /// One of the project's `actions`.
    GameAction,
    Signal,
    Function,
    Skin,
    /// One of the open template's parameters.
    Parameter,
}

impl Named {
    /// The role of a string that is such a name and nothing else.
    fn role(self) -> Option<Role> {
        match self {
            Self::Node => Some(Role::Step),
            Self::Scene => Some(Role::Scene),
            Self::Actor => Some(Role::Actor),
            Self::Mark => Some(Role::Mark),
            Self::Shot => Some(Role::Shot),
            Self::Variable => Some(Role::Variable),
            Self::Call => Some(Role::Call),
            Self::GameAction => Some(Role::GameAction),
            Self::Signal => Some(Role::Signal),
            Self::Skin => Some(Role::Skin),
            Self::Function | Self::Parameter => None,
        }
    }

    fn in_expressions(self) -> Option<expr::Use> {
        match self {
            Self::Node => Some(expr::Use::Step),
            Self::Variable => Some(expr::Use::Variable),
            Self::Function => Some(expr::Use::Function),
            Self::Scene
            | Self::Actor
            | Self::Mark
            | Self::Shot
            | Self::Call
            | Self::GameAction
            | Self::Signal
            | Self::Skin
            | Self::Parameter => None,
        }
    }

    /// The fields of tables, at any depth, whose keys are such names.
    fn tables(self) -> &'static [&'static str] {
        match self {
            Self::Node => &["steps", "timings", "layout", "answers", "outcomes"],
            Self::Actor => &["actors", "cast", "roles"],
            Self::GameAction => &["actions"],
            Self::Mark => &["marks"],
            Self::Shot => &["shots"],
            Self::Variable => &["variables", "derived", "values"],
            Self::Call => &["calls"],
            Self::Function => &["functions"],
            Self::Skin => &["skins"],
            Self::Parameter => &["params"],
            Self::Scene | Self::Signal => &[],
        }
    }
}

/// New names for things of one kind. None of them may be in use.
#[derive(Clone, Debug)]
pub struct Renaming {
    pub named: Named,
    /// The scene that they belong to, unless they are the project's.
    pub owner: Option<Name>,
    /// By old name.
    pub names: BTreeMap<Name, Name>,
}

impl Renaming {
    /// A document that does not change stays the same allocation. No id is pinned.
    pub fn apply(&self, bundle: &mut Bundle) {
        self.apply_among(bundle, |_| true);
    }

    /// The same, if it is known which scenes may name the owner.
    pub fn apply_among(&self, bundle: &mut Bundle, may_name_owner: impl Fn(&Name) -> bool) {
        if self.names.is_empty() {
            return;
        }
        if self.named == Named::Scene {
            self.rekey(&mut bundle.scenes);
        }
        let before = bundle.clone();
        let shows_outside = matches!(self.named, Named::Node | Named::Parameter);
        let leads_out = |step: &Arc<Step>| {
            let mut names_a_scene = false;
            step.inspect(&mut |role, _| names_a_scene |= role == Role::Scene);
            names_a_scene
        };
        for (name, old) in &before.scenes {
            let is_own = self.owner.as_ref().is_none_or(|owner| owner == name);
            let may_refer =
                shows_outside && may_name_owner(name) && old.steps.values().any(leads_out);
            if !is_own && !may_refer && (!shows_outside || old.takes.is_empty()) {
                continue;
            }
            let mut scene = Scene::clone(old);
            scene.takes.values_mut().for_each(|take| self.in_take(&before, name, take));
            if is_own || may_refer {
                self.in_steps(&before, name, &mut scene, is_own);
            }
            if scene != **old {
                bundle.scenes.insert(name.clone(), Arc::new(scene));
            }
        }
        if self.owner.is_none() {
            change(&mut bundle.project, |project| self.in_project(project));
            self.in_translations(bundle);
        }
    }

    fn new_name(&self, old: &str) -> Option<String> {
        self.names.get(old).map(Name::to_string)
    }

    fn replace(&self, name: &mut Name) {
        *name = self.names.get(&*name).unwrap_or(name).clone();
    }

    fn rekey<V: Clone>(&self, table: &mut Table<V>) {
        self.names.iter().for_each(|(old, new)| table.rename(old, new));
    }

    fn move_comments(&self, comments: &mut cuewire_shared::file::Comments) {
        for (old, new) in &self.names {
            self.named.tables().iter().for_each(|field| comments.follow(field, old, Some(new)));
        }
    }

    fn in_steps(&self, before: &Bundle, name: &Name, scene: &mut Scene, is_own: bool) {
        let mut untouched = first_pass::untouched(scene);
        if is_own {
            self.in_own_scene(before, name, scene);
        }
        templates::follow_from_outside(self, before, name, scene);
        if is_own && self.named == Named::Node {
            untouched.iter_mut().for_each(|step| self.replace(step));
        }
        untouched.iter().for_each(|step| first_pass::keep_untouched(scene, step));
    }

    fn in_own_scene(&self, before: &Bundle, name: &Name, scene: &mut Scene) {
        self.move_comments(&mut scene.comments);
        match self.named {
            Named::Node => {
                self.rekey(&mut scene.steps);
                self.rekey(&mut scene.timings);
                self.rekey(&mut scene.layout);
                let grouped = scene.groups.values_mut().flat_map(|group| &mut group.nodes);
                // References to nodes are dotted paths, which are followed as any scene's are.
                return grouped.for_each(|node| self.replace(node));
            }
            Named::Mark => self.rekey(&mut scene.marks),
            Named::Parameter => self.rekey(&mut scene.params),
            // The walk below renames the keys of actors, roles and shots.
            Named::Variable
            | Named::Actor
            | Named::Scene
            | Named::GameAction
            | Named::Shot
            | Named::Call
            | Named::Signal
            | Named::Function
            | Named::Skin => {}
        }
        scene.visit_in(&before.project, &mut |role, text| {
            map_names(self.named, role, text, &|old| self.new_name(old))
        });
        templates::follow_in_arguments(self, before, name, scene);
    }

    fn in_project(&self, project: &mut Project) {
        self.move_comments(&mut project.comments);
        match self.named {
            Named::Actor => self.rekey(&mut project.cast),
            Named::Variable => {
                self.rekey(&mut project.variables);
                self.rekey(&mut project.derived);
            }
            Named::Function => self.rekey(&mut project.functions),
            Named::Skin => self.rekey(&mut project.skins),
            Named::Call => self.rekey(&mut project.calls),
            Named::GameAction => self.rekey(&mut project.actions),
            Named::Signal => project.signals.iter_mut().for_each(|signal| self.replace(signal)),
            Named::Scene | Named::Node | Named::Mark | Named::Shot | Named::Parameter => {}
        }
        visit_project(project, &mut |_, role, text| {
            map_names(self.named, role, text, &|old| self.new_name(old))
        });
    }

    fn in_translations(&self, bundle: &mut Bundle) {
        for strings in bundle.strings.values_mut() {
            if self.named == Named::Actor {
                for (old, new) in &self.names {
                    follow_in_recordings(strings, old, new);
                    let [old, new] = [old, new].map(|key| CastMember::name_id(key));
                    if strings.texts.contains_key(old.as_str()) {
                        let strings = Arc::make_mut(strings);
                        strings.comments.follow("texts", &old, Some(&new));
                        strings.texts.rename(&old, &Name(new.0));
                    }
                }
            } else if let Some(kind) = self.named.in_expressions() {
                // Only the pages that change are copied.
                let renamed = strings.texts.iter().filter_map(|(id, old)| {
                    let is_plain = !old.source.contains('{') && !old.text.contains('{');
                    let mut new = (!is_plain).then(|| old.clone())?;
                    for text in [&mut new.source, &mut new.text] {
                        map_expressions(Role::Markup, &mut text.0, kind, &|old| self.new_name(old));
                    }
                    (new != *old).then(|| (id.clone(), new))
                });
                for (id, new) in Vec::from_iter(renamed) {
                    Arc::make_mut(strings).texts.insert(id, new);
                }
            }
        }
    }
}

/// A role's recordings go by whoever plays it.
fn follow_in_recordings(strings: &mut Arc<Strings>, old: &Name, new: &Name) {
    let is_theirs = |id: &&Name| Casting::voice_id(Casting::line_of(id), old).0 == id.0;
    for id in strings.voices.keys().filter(is_theirs).cloned().collect::<Vec<_>>() {
        let (strings, new) =
            (Arc::make_mut(strings), Casting::voice_id(Casting::line_of(&id), new));
        strings.comments.follow("voices", &id, Some(&new));
        strings.voices.rename(&id, &Name(new.0));
    }
}

/// Visits each reference in a project's own file, with the trigger or cast member that it is in.
pub(crate) fn visit_project(
    project: &mut Project,
    visit: &mut impl FnMut(Option<&Name>, Role, &mut Arc<str>),
) {
    project.first_scene.iter_mut().for_each(|scene| visit(None, Role::Scene, &mut scene.0));
    for (key, member) in project.cast.iter_mut().filter(|(_, member)| member.name.contains('{')) {
        let mut name = member.name.as_str().into();
        visit(Some(key), Role::Markup, &mut name);
        member.name = name.to_string();
    }
    project.settings.skin.iter_mut().for_each(|skin| visit(None, Role::Skin, &mut skin.0));
    for (key, member) in project.cast.iter_mut() {
        member.skin.iter_mut().for_each(|skin| visit(Some(key), Role::Skin, &mut skin.0));
    }
    for (name, action) in project.actions.iter_mut() {
        for field in action.fields.values_mut() {
            if let Some((role, FieldValue::Text(text))) =
                field.kind.role().zip(field.default.as_mut())
            {
                visit(Some(name), role, text);
            }
        }
    }
    for (name, text) in project.derived.iter_mut() {
        visit(Some(name), Role::Expression, &mut text.0);
    }
    for (name, trigger) in project.triggers.iter_mut() {
        let flourishes = trigger.opening.iter_mut().chain(&mut trigger.closing);
        for scene in flourishes.chain([&mut trigger.scene]) {
            visit(Some(name), Role::Scene, &mut scene.0);
        }
        trigger.signal.iter_mut().for_each(|signal| visit(Some(name), Role::Signal, &mut signal.0));
        trigger.when.iter_mut().for_each(|when| visit(Some(name), Role::Expression, &mut when.0));
    }
}

/// Edits a copy, and keeps it if it differs.
fn change<T: Clone + PartialEq>(shared: &mut Arc<T>, edit: impl FnOnce(&mut T)) {
    let mut copy = T::clone(shared);
    edit(&mut copy);
    if copy != **shared {
        *shared = Arc::new(copy);
    }
}
