//! Renames, with every reference following and every text keeping its id.

use cuewire_shared::doc::{Action, CastMember, Project, Role, Table, Trigger};
use cuewire_shared::{Value, asset_path, expr, names};

use super::references::*;
use super::*;
use crate::workbench::Named;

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
        let is_word = names::is_name(new) && !expr::is_keyword(new);
        let is_text = !new.trim().is_empty();
        let mut project = (*self.out.bundle.project).clone();
        match named {
            _ if old == new => return Ok(()),
            Named::Node => return self.rename_node(old, new),
            Named::Scene => return self.rename_scene(old, new),
            Named::Parameter => return self.rename_parameter(old, new),
            Named::Mark => {
                check(new, is_text, self.scene()?.marks.contains_key(new))?;
                self.scene_mut()?.marks.rename(old, new);
                self.follow(Role::Mark, old, new, false);
                self.out.selection = Selection::Mark(new.clone());
            }
            Named::Actor => {
                let everywhere = project.cast.contains_key(old);
                let scenes = self
                    .out
                    .bundle
                    .scenes
                    .iter()
                    .filter(|(name, _)| everywhere || **name == self.bench.current);
                let on_stage = scenes.clone().any(|(_, scene)| scene.actors.contains_key(new));
                check(new, is_text, on_stage || (everywhere && project.cast.contains_key(new)))?;
                project.cast.rename(old, new);
                self.follow(Role::Actor, old, new, everywhere);
                self.move_translations(&CastMember::name_id(old), &CastMember::name_id(new));
                if self.out.selection == Selection::Actor(old.clone()) {
                    self.out.selection = Selection::Actor(new.clone());
                }
            }
            Named::Variable => {
                check(new, is_word, project.variables.contains_key(new))?;
                project.variables.rename(old, new);
                self.follow(Role::Variable, old, new, true);
                self.follow_in_expressions(expr::Use::Variable, old, new);
                self.change_scenes(|_, _, scene| {
                    scene.takes.values_mut().for_each(|take| take.variables.rename(old, new))
                });
            }
            Named::Function => {
                check(new, is_word, project.functions.contains_key(new))?;
                project.functions.rename(old, new);
                self.follow_in_expressions(expr::Use::Function, old, new);
            }
            Named::Call => {
                check(new, is_text, project.calls.contains_key(new))?;
                project.calls.rename(old, new);
                self.follow(Role::Call, old, new, true);
            }
            Named::Signal => {
                check(new, is_text, project.signals.contains(new))?;
                project
                    .signals
                    .iter_mut()
                    .filter(|signal| *signal == old)
                    .for_each(|signal| *signal = new.clone());
                self.follow(Role::Signal, old, new, true);
            }
        }
        follow_in_triggers(&mut project, named, old, new);
        if project != *self.out.bundle.project {
            self.out.bundle.project = Arc::new(project);
        }
        Ok(())
    }

    /// Replaces a name wherever it stands alone in this role, a template's arguments included.
    fn follow(&mut self, role: Role, old: &Name, new: &Name, everywhere: bool) {
        let current = self.bench.current.clone();
        self.change_scenes(|bundle, name, scene| {
            if !everywhere && *name != current {
                return;
            }
            scene.visit(&mut |found, text| replace_if(found == role, text, old, new));
            let follow_args = |template: &str, args: &mut Table<Value>| {
                for (parameter, value) in args.iter_mut() {
                    if value.as_text() == Some(old)
                        && stands_as(bundle, template, parameter, role, 0)
                    {
                        *value = new.as_str().into();
                    }
                }
            };
            follow_args(name, &mut scene.params);
            for step in
                scene.steps.values_mut().filter(|step| matches!(step.action, Action::Use(_)))
            {
                if let Action::Use(used) = &mut Arc::make_mut(step).action {
                    used.each
                        .iter_mut()
                        .chain([&mut used.args])
                        .for_each(|args| follow_args(&used.scene, args));
                }
            }
        });
    }

    fn follow_in_expressions(&mut self, kind: expr::Use, old: &Name, new: &Name) {
        let new_name = |name: &str| (name == old.as_str()).then(|| new.to_string());
        self.change_scenes(|_, _, scene| {
            scene.visit(&mut |role, text| map_expressions(role, text, kind, &new_name))
        });
        for shared in self.out.bundle.strings.values_mut() {
            let mut strings = (**shared).clone();
            for text in strings
                .texts
                .values_mut()
                .flat_map(|translation| [&mut translation.source, &mut translation.text])
            {
                map_expressions(Role::Markup, &mut text.0, kind, &new_name);
            }
            if strings != **shared {
                *shared = Arc::new(strings);
            }
        }
    }

    /// A translation counts the same visits as its source, and a rename is no rewording.
    fn follow_visits_in_translations(&mut self, renamed: (&Name, &Name, &Name)) {
        let mut translations = self.out.bundle.strings.values().flat_map(|s| s.texts.values());
        if !translations.any(|t| t.source.contains("visits") || t.text.contains("visits")) {
            return;
        }
        let bundle = self.out.bundle.clone();
        for entry in cuewire_runtime::tooling::texts(self.bench.story()) {
            // Inside a template's instance, names are the template's own.
            let scene = match entry.step.rsplit_once('.') {
                Some((user, _)) => {
                    let used = bundle
                        .scenes
                        .get(&entry.scene)
                        .and_then(|scene| scene.steps.get(diagram::node_of(user)));
                    let Some(Action::Use(used)) = used.map(|step| &step.action) else { continue };
                    &used.scene
                }
                None => &entry.scene,
            };
            let new_name = |path: &str| renamed_path(&bundle, scene, path, renamed);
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

    fn move_translations(&mut self, old: &str, new: &str) {
        for strings in
            self.out.bundle.strings.values_mut().filter(|strings| strings.texts.contains_key(old))
        {
            Arc::make_mut(strings).texts.rename(old, &new.into());
        }
    }

    pub(super) fn rename_node(&mut self, old: &Name, new: &Name) -> Done {
        let (current, scene) = (self.bench.current.clone(), self.scene()?);
        check(new, names::is_name(new), scene.has_node(new))?;
        let (id, natural_id) = (scene.text_id(&current, old), scene.text_id(&current, new));
        // Nothing can know the id of a step that was never saved, unless it is translated.
        let is_unknown =
            self.out.fresh.contains(old) && !self.is_translated(&id) && !self.is_taken(scene, new);
        let scene = self.scene_mut()?;
        if let Some(step) = scene.step_mut(old).filter(|step| !is_unknown || step.id.is_some()) {
            step.id = Some(id).filter(|id| *id != natural_id);
        }
        scene.steps.rename(old, new);
        scene.timings.rename(old, new);
        scene.layout.rename(old, new);
        scene.takes.values_mut().for_each(|take| take.answers.rename(old, new));
        scene
            .groups
            .values_mut()
            .flat_map(|group| &mut group.nodes)
            .for_each(|name| replace_if(true, &mut name.0, old, new));
        ["steps", "timings", "layout"]
            .into_iter()
            .for_each(|field| scene.comments.follow(field, old, Some(new)));
        self.change_scenes(|bundle, name, scene| {
            let reaches_it = |step: &Arc<cuewire_shared::doc::Step>| matches!(step.action, Action::Use(_) | Action::Goto(_));
            if *name != current && !scene.steps.values().any(reaches_it) {
                return;
            }
            map_node_paths(scene, &|path| renamed_path(bundle, name, path, (&current, old, new)));
            for step in scene.steps.values_mut() {
                if matches!(&step.action, Action::Goto(goto) if goto.scene.as_ref() == Some(&current)) {
                    Arc::make_mut(step).visit(&mut |role, text| replace_if(role == Role::ForeignStep, text, old, new));
                }
            }
        });
        self.follow_visits_in_translations((&current, old, new));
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
            || crate::system::portable(name) != name
            || name.split('/').any(crate::system::is_device)
        {
            return Err(Mistake::new(
                format!("`{name}` cannot name a file"),
                "use letters, digits, spaces and _, with / for a folder, and no name that Windows \
                 keeps, such as con or aux",
            ));
        }
        let unreadable = self
            .bench
            .disk
            .files
            .keys()
            .filter(|known| !self.bench.disk.bundle.scenes.contains_key(*known));
        let mut others = self
            .out
            .bundle
            .scenes
            .keys()
            .chain(unreadable)
            .filter(|known| Some(*known) != replacing);
        check(name, true, others.any(|known| known.to_lowercase() == name.to_lowercase()))
    }

    fn rename_scene(&mut self, old: &Name, new: &Name) -> Done {
        self.check_scene_name(new, Some(old))?;
        let bundle = &mut self.out.bundle;
        let Some(mut scene) = bundle.scenes.remove(old) else { return Ok(()) };
        let id = scene.id.clone().unwrap_or_else(|| old.as_str().into());
        Arc::make_mut(&mut scene).id = Some(id).filter(|id| id.as_str() != new.as_str());
        bundle.scenes.insert(new.clone(), scene);
        if bundle.project.first_scene.as_ref() == Some(old) {
            Arc::make_mut(&mut bundle.project).first_scene = Some(new.clone());
        }
        if bundle.project.triggers.values().flat_map(Trigger::scenes).any(|(_, s)| s == old) {
            follow_in_triggers(Arc::make_mut(&mut bundle.project), Named::Scene, old, new);
        }
        self.follow(Role::Scene, old, new, true);
        self.out.renamed = Some([old.clone(), new.clone()]);
        Ok(())
    }

    fn rename_parameter(&mut self, old: &Name, new: &Name) -> Done {
        check(new, names::is_name(new), self.scene()?.params.contains_key(new))?;
        let (current, scene) = (self.bench.current.clone(), self.scene_mut()?);
        scene.params.rename(old, new);
        scene.visit(&mut |_, text| *text = rename_parameter(text, old, new).into());
        self.change_scenes(|_, _, scene| {
            for step in scene
                .steps
                .values_mut()
                .filter(|step| matches!(&step.action, Action::Use(used) if used.scene == current))
            {
                if let Action::Use(used) = &mut Arc::make_mut(step).action {
                    used.each
                        .iter_mut()
                        .chain([&mut used.args])
                        .for_each(|args| args.rename(old, new));
                }
            }
        });
        Ok(())
    }
}

fn follow_in_triggers(project: &mut Project, named: Named, old: &Name, new: &Name) {
    for Trigger { scene, when, signal, opening, closing, .. } in project.triggers.values_mut() {
        for scene in opening.iter_mut().chain(closing).chain([scene]) {
            replace_if(matches!(named, Named::Scene), &mut scene.0, old, new);
        }
        if let Some(signal) = signal {
            replace_if(matches!(named, Named::Signal), &mut signal.0, old, new);
        }
        let (kind, when) = match (named, when) {
            (Named::Variable, Some(when)) => (expr::Use::Variable, when),
            (Named::Function, Some(when)) => (expr::Use::Function, when),
            _ => continue,
        };
        let is_it = |used, name: &str| used == kind && name == old.as_str();
        *when =
            expr::rename(when, &mut |used, name| is_it(used, name).then(|| new.to_string())).into();
    }
}

fn replace_if(applies: bool, text: &mut Arc<str>, old: &Name, new: &Name) {
    if applies && *text == old.0 {
        *text = new.0.clone();
    }
}

/// Whether a template puts a parameter, on its own, where a name of this role goes.
fn stands_as(bundle: &Bundle, template: &str, parameter: &str, role: Role, depth: usize) -> bool {
    let Some(scene) = bundle.scenes.get(template).filter(|_| depth < 8) else { return false };
    let is_it = |text: &str| {
        text.strip_prefix('$').is_some_and(|name| name.trim_matches(['{', '}']) == parameter)
    };
    let mut found = false;
    Scene::clone(scene).visit(&mut |at, text| found |= at == role && is_it(text));
    found
        || scene.steps.values().any(|step| match &step.action {
            Action::Use(used) => {
                used.each.iter().chain([&used.args]).flatten().any(|(inner, value)| {
                    value.as_text().is_some_and(is_it)
                        && stands_as(bundle, &used.scene, inner, role, depth + 1)
                })
            }
            _ => false,
        })
}

/// A dotted name written in `scene`, with the part replaced that names the renamed node.
fn renamed_path(
    bundle: &Bundle,
    scene: &Name,
    path: &str,
    (owner, old, new): (&Name, &Name, &Name),
) -> Option<String> {
    let (mut parts, mut within): (Vec<&str>, _) = (path.split('.').collect(), scene);
    for index in 0..parts.len() {
        if within == owner && parts[index] == old.as_str() {
            parts[index] = new;
            return Some(parts.join("."));
        }
        // An item's number in an `each` leads into the same template.
        if parts[index].parse::<usize>().is_err() {
            let Action::Use(used) = &bundle.scenes.get(within)?.steps.get(parts[index])?.action
            else {
                return None;
            };
            within = &used.scene;
        }
    }
    None
}
