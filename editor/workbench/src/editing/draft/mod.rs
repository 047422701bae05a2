//! Carries out edits on a copy of the documents, so that one that is refused leaves no trace.

mod choices;
mod clipboard;
mod looks;
mod naming;
mod nodes;
mod placing;
mod rename;
mod stretches;
mod template;
mod translations;

use std::collections::BTreeSet;
use std::sync::Arc;

use cuewire_runtime::Story;
use cuewire_shared::doc::{Bundle, Name, Scene};
use cuewire_shared::{Mistake, Point, Time};
use cuewire_tools::scene::diagram::{self, TimeField};
use cuewire_tools::scene::renaming::Renaming;

use crate::relations::pauses;
use crate::{Edit, Preview, Selection, Workbench};

pub use naming::fresh_key;

pub(crate) struct Draft<'a> {
    /// The open scene's name.
    current: Name,
    story: Story,
    /// The scenes whose files cannot be read.
    unread_scenes: Vec<Name>,
    shown: Option<Shown<'a>>,
    out: Edited,
}

/// The open scene as it played before the edit.
struct Shown<'a> {
    scene: &'a Scene,
    preview: &'a Preview,
    playhead: Time,
}

pub(crate) struct Edited {
    pub bundle: Bundle,
    pub selection: Selection,
    /// Whether the edit selected something that it made.
    pub selected_anew: bool,
    pub fresh: BTreeSet<Name>,
    /// A scene's old and new names.
    pub renamed: Option<[Name; 2]>,
    /// A scene that should become the open one.
    pub opened: Option<Name>,
    /// A choice, and the option from 0 that the working take should follow.
    pub followed: Option<(Name, u32)>,
    /// For the working takes, which are in no document.
    pub renamings: Vec<Renaming>,
}

type Done = Result<(), Mistake>;

impl<'a> Draft<'a> {
    pub fn of(bench: &'a Workbench) -> Self {
        let out = Edited {
            bundle: bench.bundle.clone(),
            selection: bench.selection().clone(),
            selected_anew: false,
            fresh: bench.view().fresh.clone(),
            renamed: None,
            opened: None,
            followed: None,
            renamings: Vec::new(),
        };
        let (disk, playhead) = (&bench.disk, bench.transport().playhead);
        let files = disk.files.keys().take_while(|_| !disk.unreadable.is_empty());
        let unread_scenes =
            files.filter(|it| !disk.bundle.scenes.contains_key(it)).cloned().collect();
        let shown = bench.scene().zip(bench.preview());
        let shown = shown.map(|(scene, preview)| Shown { scene, preview, playhead });
        Self {
            current: bench.current.clone(),
            story: bench.story.clone(),
            unread_scenes,
            shown,
            out,
        }
    }

    /// For another thread, and for edits that read no time from the preview.
    pub fn without_preview(self) -> Draft<'static> {
        let Self { current, story, unread_scenes, out, .. } = self;
        Draft { current, story, unread_scenes, shown: None, out }
    }

    pub fn finish(self) -> Edited {
        self.out
    }

    fn scene(&self) -> Result<&Arc<Scene>, Mistake> {
        self.out.bundle.scenes.get(&self.current).ok_or_else(no_scene)
    }

    fn scene_mut(&mut self) -> Result<&mut Scene, Mistake> {
        self.out.bundle.scenes.get_mut(&self.current).map(Arc::make_mut).ok_or_else(no_scene)
    }

    /// The scene with every node's place written down, so that a change of wires moves none.
    fn settled_scene(&mut self) -> Result<&mut Scene, Mistake> {
        let scene = self.scene_mut()?;
        if !is_settled(scene) {
            scene.layout = diagram::positions(scene);
        }
        Ok(scene)
    }

    fn select_new(&mut self, nodes: impl IntoIterator<Item = Name>) {
        (self.out.selection, self.out.selected_anew) = (Selection::of(nodes), true);
    }

    /// Whether it may change what comes before a step.
    fn rewires(&self, edit: &Edit) -> bool {
        use Edit::*;
        if let SetStep(name, new) = edit {
            let old = self.scene().ok().and_then(|scene| scene.steps.get(name));
            return old
                .is_some_and(|old| old.sync != new.sync || !old.each_exit().eq(new.each_exit()));
        }
        matches!(
            edit,
            Add { .. }
                | Delete(_)
                | Wire(..)
                | Insert(..)
                | Unwire(_)
                | MoveSteps { .. }
                | MakeOption { .. }
                | MakeVariant { .. }
                | Rejoin
                | Paste { .. }
                | SetTime(_, TimeField::For, _)
        )
    }

    pub fn apply(&mut self, edit: Edit) -> Done {
        let before = self.rewires(&edit).then(|| self.scene().cloned()).transpose()?;
        let is_deletion = matches!(edit, Edit::Delete(_));
        self.carry_out(edit)?;
        if let Some(before) = before {
            pauses::keep(&before, self.scene_mut()?, is_deletion);
        }
        Ok(())
    }

    fn carry_out(&mut self, edit: Edit) -> Done {
        match edit {
            Edit::SetStep(name, step) => nodes::replace_step(self.scene_mut()?, &name, *step),
            Edit::SetTiming(name, timing) => self
                .scene_mut()?
                .timings
                .get_mut(&name)
                .into_iter()
                .for_each(|old| *old = timing.clone()),
            Edit::SetTime(name, field, time) => field.set(self.settled_scene()?, &name, time),
            Edit::SetScene(scene) => *self.scene_mut()? = *scene,
            Edit::AddShot(name, framing) => {
                let shots = &mut self.scene_mut()?.shots;
                rename::check(&name, !name.trim().is_empty(), shots.contains_key(&name))?;
                shots.insert(name, *framing);
            }
            Edit::Restore(snapshot) => {
                *self.out.bundle.scenes.get_mut(&self.current).ok_or_else(no_scene)? = snapshot.0;
            }
            Edit::SetProject(project) => {
                let bundle = &mut self.out.bundle;
                let (old, new) =
                    (Name::from(bundle.project.source_locale()), project.source_locale());
                // The source language's voices follow it to a new code.
                if !project.locales.contains(&old) && !bundle.strings.contains_key(new) {
                    bundle.strings.rename(&old, &new.into());
                }
                bundle.project = Arc::new(*project);
            }
            Edit::RenameField { action, old, new } => {
                self.rename_field(&action, &old, new.as_ref())?
            }
            Edit::SetVoice(listing) => listing.apply(&mut self.out.bundle),
            Edit::SetTranslation { locale, id, translation } => {
                self.set_translation(locale, id, translation)
            }
            Edit::RefileOrphans => self.refile_orphans(),
            Edit::RemoveOrphans { locale, list, id } => self.remove_orphans(&locale, &list, &id),
            Edit::Add { node, link, at } => self.add(node, link, at)?,
            Edit::Delete(nodes) => self.delete(&nodes)?,
            Edit::Wire(outlet, target) => nodes::wire(self.settled_scene()?, &outlet, target),
            Edit::Insert(outlet, step) => nodes::insert(self.settled_scene()?, &outlet, &step),
            Edit::Unwire(step) => nodes::unwire(self.settled_scene()?, &step),
            Edit::MoveSteps { entries, steps, to } => {
                stretches::move_steps(self.settled_scene()?, &entries, &steps, &to)?
            }
            Edit::MakeOption { text, depth, guard } => self.make_option(text, depth, guard)?,
            Edit::MakeVariant { guard, how } => self.make_variant(guard, how)?,
            Edit::Replace(changes) => changes.iter().for_each(|it| it.apply(&mut self.out.bundle)),
            Edit::AddComments(all) => {
                _ = cuewire_tools::page::comments::add(&mut self.out.bundle, &all)
            }
            Edit::Rejoin => self.rejoin()?,
            Edit::CutTimeWire(wire) => nodes::cut_time_wire(self.settled_scene()?, &wire),
            Edit::MoveNodes(places) => placing::move_nodes(self.settled_scene()?, places),
            Edit::Arrange(nodes) => placing::arrange(self.settled_scene()?, &nodes),
            Edit::Align(nodes, alignment) => {
                placing::align(self.settled_scene()?, &nodes, alignment)
            }
            Edit::Group(nodes) => self.group(nodes)?,
            Edit::Paste { fragment, spot, time, at } => self.paste(*fragment, (spot, time), at)?,
            Edit::Rename(named, old, new) => self.rename(named, &old, &new)?,
            Edit::RenameLook { owner, look, old, new } => {
                self.rename_look(&owner, look, &old, &new)?
            }
            Edit::DeleteSkin(name) => self.delete_skin(&name),
            Edit::NewScene(name) => {
                self.add_scene(&name, Scene::default())?;
                self.out.opened = Some(name);
            }
            Edit::DeleteScene(name) => self.delete_scene(&name),
            Edit::MakeTemplate(nodes, name) => self.make_template(&nodes, &name)?,
            Edit::Many(edits) => edits.into_iter().try_for_each(|edit| self.apply(edit))?,
        }
        Ok(())
    }

    fn add_scene(&mut self, name: &Name, mut scene: Scene) -> Done {
        self.check_scene_name(name, None)?;
        let bundle = &mut self.out.bundle;
        // A scene that was renamed still gives its texts ids under its old name.
        let is_taken =
            |id: &str| bundle.scenes.values().any(|other| other.id.as_deref() == Some(id));
        scene.id = is_taken(name).then(|| fresh_key(name, is_taken).as_str().into());
        // With one scene, a project needs to name no first; with two it does.
        if let (None, Some(only)) =
            (&bundle.project.first_scene, bundle.scenes.keys().next().cloned())
        {
            Arc::make_mut(&mut bundle.project).first_scene = Some(only);
        }
        bundle.scenes.insert(name.clone(), Arc::new(scene));
        Ok(())
    }

    fn delete_scene(&mut self, name: &Name) {
        let bundle = &mut self.out.bundle;
        bundle.scenes.remove(name);
        if bundle.project.first_scene.as_ref() == Some(name) {
            Arc::make_mut(&mut bundle.project).first_scene = bundle.scenes.keys().next().cloned();
        }
    }
}

/// Whether the layout has a place for each node, and for nothing else.
fn is_settled(scene: &Scene) -> bool {
    let (mut steps, mut timings) = (scene.steps.keys().peekable(), scene.timings.keys().peekable());
    let mut is_next = |name: &Name| {
        let is_it = |node: &&Name| Arc::ptr_eq(&node.0, &name.0) || *node == name;
        steps.next_if(is_it).or_else(|| timings.next_if(is_it)).is_some()
    };
    scene.layout.len() == scene.steps.len() + scene.timings.len()
        && scene.layout.keys().all(&mut is_next)
}

fn no_scene() -> Mistake {
    Mistake::new("no scene is open", "add one in the Scenes panel")
}

/// Whole numbers keep the layout's lines short, and a nudge of a hair out of the diff.
fn rounded(at: Point) -> Point {
    Point::new(at.x.round() + 0.0, at.y.round() + 0.0)
}
