//! Renames, with every reference following and every text keeping its id.

use std::collections::BTreeSet;
use std::sync::Arc;

use cuewire_runtime::tooling;
use cuewire_shared::doc::{Action, Bundle, Name, Role, Scene, Step, Table};
use cuewire_shared::{Mistake, asset_path, expr, names};
use cuewire_tools::scene::flow::node_of;
use cuewire_tools::scene::renaming::{Named, Renaming, map_expressions, renamed_path};

use super::{Done, Draft};
use crate::Selection;

fn one_rename(named: Named, owner: Option<Name>, old: &Name, new: &Name) -> Renaming {
    Renaming { named, owner, names: [(old.clone(), new.clone())].into() }
}

pub(super) fn check(new: &str, is_valid: bool, is_taken: bool) -> Done {
    if !is_valid {
        return Err(Mistake::new(
            format!("`{new}` cannot be a name"),
            "use letters, digits and _, and do not start with a digit",
        ));
    } else if is_taken {
        return Err(Mistake::new(format!("the name `{new}` is taken"), "choose another"));
    }
    Ok(())
}

impl Draft<'_> {
    /// Runs `change` on a copy of each scene, and keeps the copies that differ.
    pub(super) fn change_scenes(&mut self, mut change: impl FnMut(&Bundle, &Name, &mut Scene)) {
        let before = self.out.bundle.clone();
        for (name, shared) in self.out.bundle.scenes.iter_mut() {
            let mut scene = Scene::clone(shared);
            change(&before, name, &mut scene);
            if scene != **shared {
                *shared = Arc::new(scene);
            }
        }
    }

    pub(super) fn rename(&mut self, named: Named, old: &Name, new: &Name) -> Done {
        if named == Named::Node && old != new {
            return self.rename_node(old, new);
        }
        let Some(renaming) = self.begin_rename(named, old, new)? else { return Ok(()) };
        let near = tooling::scenes_that_may_name(&self.story, &self.out.bundle, &self.current);
        renaming.apply_among(&mut self.out.bundle, |scene| near.contains(scene));
        self.out.renamings.push(renaming);
        Ok(())
    }

    /// All that may refuse it, which is quick. `None` if there is nothing to rename.
    pub fn begin_rename(
        &mut self,
        named: Named,
        old: &Name,
        new: &Name,
    ) -> Result<Option<Renaming>, Mistake> {
        let is_word = names::is_name(new) && !expr::is_keyword(new);
        let is_text = !new.trim().is_empty();
        let (project, current) = (self.out.bundle.project.clone(), &self.current.clone());
        let mut owner = None;
        match named {
            _ if old == new => return Ok(None),
            Named::Node => return Ok(None),
            Named::Scene => {
                self.check_scene_name(new, Some(old))?;
                if !self.out.bundle.scenes.contains_key(old) {
                    return Ok(None);
                }
                self.pin_scene_id(old, new);
                self.out.renamed = Some([old.clone(), new.clone()]);
            }
            Named::Parameter => {
                check(new, names::is_name(new), self.scene()?.params.contains_key(new))?;
                owner = Some(current.clone());
            }
            Named::Mark => {
                check(new, is_text, self.scene()?.marks.contains_key(new))?;
                owner = Some(current.clone());
                self.out.selection = Selection::Mark(new.clone());
            }
            Named::Shot => {
                // In a template, a `$` would begin a parameter.
                check(new, is_text && !new.contains('$'), self.scene()?.shots.contains_key(new))?;
                owner = Some(current.clone());
                if self.out.selection == Selection::Shot(old.clone()) {
                    self.out.selection = Selection::Shot(new.clone());
                }
            }
            Named::Actor => {
                let everywhere = project.cast.contains_key(old);
                let scenes = self.out.bundle.scenes.iter();
                let mut scenes = scenes.filter(|(name, _)| everywhere || *name == current);
                let on_stage = scenes.any(|(_, scene)| {
                    scene.actors.contains_key(new) || scene.roles.contains_key(new)
                });
                let is_role = self.scene().is_ok_and(|scene| scene.roles.contains_key(old));
                let is_cast = (everywhere || is_role) && project.cast.contains_key(new);
                check(
                    new,
                    if is_role { names::is_name(new) } else { is_text },
                    on_stage || is_cast,
                )?;
                owner = (!everywhere).then(|| current.clone());
                if self.out.selection == Selection::Actor(old.clone()) {
                    self.out.selection = Selection::Actor(new.clone());
                }
            }
            Named::Variable => check(new, is_word, project.has_variable(new))?,
            Named::Function => check(new, is_word, project.functions.contains_key(new))?,
            Named::Call => check(new, is_text, project.calls.contains_key(new))?,
            Named::GameAction => check(new, is_word, project.actions.contains_key(new))?,
            // In a template, a `$` would begin a parameter.
            Named::Skin => {
                check(new, is_text && !new.contains('$'), project.skins.contains_key(new))?
            }
            Named::Signal => check(new, is_text, project.signals.contains(new))?,
        }
        Ok(Some(one_rename(named, owner, old, new)))
    }

    /// With no new name, the field goes from the declaration and from every step.
    pub(super) fn rename_field(&mut self, what: &Name, old: &Name, new: Option<&Name>) -> Done {
        fn follow<V: Clone>(fields: &mut Table<V>, old: &Name, new: Option<&Name>) {
            match new {
                Some(new) => fields.rename(old, new),
                None => drop(fields.remove(old)),
            }
        }
        let project = Arc::make_mut(&mut self.out.bundle.project);
        let Some(action) = project.actions.get_mut(what) else { return Ok(()) };
        new.map_or(Ok(()), |new| check(new, names::is_name(new), action.fields.contains_key(new)))?;
        follow(&mut action.fields, old, new);
        self.change_scenes(|_, _, scene| {
            let is_it =
                |step: &Step| matches!(&step.action, Action::Do(doing) if doing.what == *what);
            for step in scene.steps.values_mut().filter(|step| is_it(step)) {
                if let Action::Do(doing) = &mut Arc::make_mut(step).action {
                    follow(&mut doing.fields, old, new);
                }
            }
        });
        Ok(())
    }

    /// What named it is left blank, which in a template's argument means no skin too.
    pub(super) fn delete_skin(&mut self, name: &Name) {
        let project = Arc::make_mut(&mut self.out.bundle.project);
        project.skins.remove(name);
        project.comments.follow("skins", name, None);
        let cast = project.cast.values_mut().map(|member| &mut member.skin);
        cast.chain([&mut project.settings.skin])
            .for_each(|skin| _ = skin.take_if(|own| own == name));
        one_rename(Named::Skin, None, name, &Name::default()).apply(&mut self.out.bundle);
        self.change_scenes(|_, _, scene| scene.drop_skins(str::is_empty));
    }

    /// A translation counts the same visits as its source, and a rename is no rewording.
    fn follow_visits_in_translations(&mut self, renaming: &Renaming, scenes: &BTreeSet<Name>) {
        if self.out.bundle.strings.values().all(|strings| strings.texts.is_empty()) {
            return;
        }
        let bundle = self.out.bundle.clone();
        for entry in tooling::texts_that_may_count(&self.story, scenes) {
            // Inside a template's instance, names are the template's own.
            let scene = match entry.step.rsplit_once('.') {
                Some((user, _)) => {
                    let used = bundle
                        .scenes
                        .get(&entry.scene)
                        .and_then(|scene| scene.steps.get(node_of(user)));
                    let Some(Action::Use(used)) = used.map(|step| &step.action) else { continue };
                    &used.scene
                }
                None => &entry.scene,
            };
            let new_name = |path: &str| renamed_path(&bundle, scene, path, renaming);
            for strings in self.out.bundle.strings.values_mut() {
                let Some(old) = strings.texts.get(entry.id.as_str()) else { continue };
                let mut new = old.clone();
                for text in [&mut new.source, &mut new.text] {
                    map_expressions(Role::Markup, &mut text.0, expr::Use::Step, &new_name);
                }
                if new != *old {
                    Arc::make_mut(strings).texts.insert(entry.id.as_str().into(), new);
                }
            }
        }
    }

    pub(super) fn rename_node(&mut self, old: &Name, new: &Name) -> Done {
        let (current, scene) = (self.current.clone(), self.scene()?);
        check(new, names::is_name(new), scene.has_node(new))?;
        let (id, natural_id) = (scene.text_id(&current, old), scene.text_id(&current, new));
        // Nothing can know the id of a step that was never saved, unless it is translated.
        let is_unknown =
            self.out.fresh.contains(old) && !self.is_translated(&id) && !self.is_taken(scene, new);
        let scene = self.scene_mut()?;
        if let Some(step) = scene.step_mut(old).filter(|step| !is_unknown || step.id.is_some()) {
            step.id = Some(id).filter(|id| *id != natural_id);
        }
        let mut near = tooling::scenes_that_may_name(&self.story, &self.out.bundle, &current);
        near.insert(current.clone());
        let renaming = one_rename(Named::Node, Some(current), old, new);
        renaming.apply_among(&mut self.out.bundle, |scene| near.contains(scene));
        self.follow_visits_in_translations(&renaming, &near);
        self.out.renamings.push(renaming);
        self.out.fresh.remove(old);
        if self.out.selection.nodes().contains(old) {
            self.out.selection = self.out.selection.toggled(old).toggled(new);
        }
        Ok(())
    }

    /// A scene's name is its file's, so it must be one on every system.
    pub(super) fn check_scene_name(&self, name: &str, replacing: Option<&Name>) -> Done {
        let is_odd = |part: &str| {
            part.is_empty() || part.starts_with(['.', ' ']) || part.ends_with(['.', ' '])
        };
        if asset_path::normalize(name)? != name
            || name.split('/').any(is_odd)
            || name.contains('$')
            || cuewire_tools::system::portable(name) != name
            || name.split('/').any(cuewire_tools::system::is_device)
        {
            return Err(Mistake::new(
                format!("`{name}` cannot name a file"),
                "use letters, digits, spaces and _, with / for a folder, and no name that Windows \
                 keeps, such as con or aux",
            ));
        }
        let mut others = self
            .out
            .bundle
            .scenes
            .keys()
            .chain(&self.unread_scenes)
            .filter(|known| Some(*known) != replacing);
        check(name, true, others.any(|known| known.to_lowercase() == name.to_lowercase()))
    }

    /// A renamed scene's texts keep their ids.
    fn pin_scene_id(&mut self, old: &Name, new: &Name) {
        if let Some(scene) = self.out.bundle.scenes.get_mut(old) {
            let id = scene.id.clone().unwrap_or_else(|| old.as_str().into());
            Arc::make_mut(scene).id = Some(id).filter(|id| id.as_str() != new.as_str());
        }
    }
}
