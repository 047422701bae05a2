//! Works out what a project becomes with scripts added to it. Nothing here touches the disk.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use cuewire_runtime::tooling;
use cuewire_shared::doc::{
    Bundle, DeclaredCall, DeclaredFunction, Name, Project, Role, Scene, Stage, Table,
};
use cuewire_shared::value::Type;
use cuewire_shared::{Code, Diagnostic, Real, Value, asset_path};

use super::sources::{Part, Scripts};
use super::yarn::project_file::ProjectFile;
use crate::scene::diagram;

#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    /// The project with the scripts in it.
    pub bundle: Bundle,
    /// Those that were imported, the one that play starts in first.
    pub scenes: Vec<Name>,
    /// Those of them that take another's place, which the user has to allow.
    pub replaced: Vec<Name>,
    pub diagnostics: Vec<Diagnostic>,
    /// How many cast members, variables, calls and functions are new.
    added: [usize; 4],
}

impl Plan {
    /// `taken` names the scenes that have files, whether or not those can be read.
    pub fn new(before: &Bundle, taken: &BTreeSet<Name>, scripts: &Scripts) -> Self {
        let mut plan = Self {
            bundle: before.clone(),
            scenes: Vec::new(),
            replaced: Vec::new(),
            diagnostics: scripts.unreadable.clone(),
            added: [0; 4],
        };
        let known = taken.iter().chain(before.scenes.keys());
        let mut known = known.map(|name| (name.to_lowercase(), name.clone())).collect();
        for part in &scripts.parts {
            plan.diagnostics.extend(part.imported.diagnostics.iter().cloned());
            plan.add_declarations(part);
            plan.add_scenes(part, &mut known);
        }
        let is_blank = taken.is_empty() && before.scenes.is_empty();
        for project in &scripts.yarn_projects {
            plan.add_languages(project, is_blank);
        }
        if plan.scenes.is_empty() && !plan.is_refused() {
            let hint = "pick files that hold Yarn nodes or playbook steps";
            plan.diagnostics.push(Diagnostic::new(Code::BadScript, "there is no scene", hint));
        }
        if !plan.is_refused() {
            plan.keep_open_lists_working(&before.project);
        }
        let first =
            scripts.parts.iter().find_map(|part| part.imported.project.first_scene.as_ref());
        plan.scenes.sort_by_key(|scene| Some(scene) != first);
        let project = Arc::make_mut(&mut plan.bundle.project);
        project.first_scene = project.first_scene.take().or(plan.scenes.first().cloned());
        let counts = |p: &Project| {
            [p.cast.len(), p.variables.len() + p.derived.len(), p.calls.len(), p.functions.len()]
        };
        let (old, new) = (counts(&before.project), counts(project));
        plan.added = std::array::from_fn(|kind| new[kind].saturating_sub(old[kind]));
        plan
    }

    pub fn is_refused(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// What is new, as in "2 scenes, 31 steps, 1 cast member".
    pub fn summary(&self) -> String {
        let scenes = self.scenes.iter().filter_map(|name| self.bundle.scenes.get(name));
        let counts = [self.scenes.len(), scenes.map(|scene| scene.steps.len()).sum()];
        let nouns = ["scene", "step", "cast member", "variable", "call", "function"];
        let counted = counts.into_iter().chain(self.added).zip(nouns).filter(|(n, _)| *n > 0);
        let phrases =
            counted.map(|(n, noun)| format!("{n} {noun}{}", if n == 1 { "" } else { "s" }));
        phrases.collect::<Vec<_>>().join(", ")
    }

    fn add_declarations(&mut self, part: &Part) {
        let (project, new) = (Arc::make_mut(&mut self.bundle.project), &part.imported.project);
        let variable = |value: &Value| format!("is {}", Type::of(value));
        let call = |call: &DeclaredCall| format!("takes {}", Type::list(&call.args));
        let function = |function: &DeclaredFunction| {
            format!(
                "takes {} and gives {}",
                Type::list(&function.args),
                Type::of(&function.preview)
            )
        };
        let clashes = [
            add_missing(&mut project.cast, &new.cast, |_| String::new()),
            add_missing(&mut project.variables, &new.variables, variable),
            add_missing(&mut project.derived, &new.derived, |text| format!("is `{text}`")),
            add_missing(&mut project.calls, &new.calls, call),
            add_missing(&mut project.functions, &new.functions, function),
        ];
        let both = new.derived.keys().chain(new.variables.keys());
        let both = both
            .filter(|it| project.variables.contains_key(it) && project.derived.contains_key(it));
        let kinds = both.map(|name| {
            let [here, there] = [new.derived.contains_key(name), !new.derived.contains_key(name)]
                .map(|is_derived| if is_derived { "is derived" } else { "can be set" }.to_owned());
            (name.clone(), here, there)
        });
        for (name, here, there) in clashes.into_iter().flatten().chain(kinds.collect::<Vec<_>>()) {
            let message = format!("`{name}` {here} here, but in the project it {there}");
            let hint = "rename one of the two, or make them agree";
            self.diagnostics
                .push(part.locate(&name, Diagnostic::new(Code::BadValue, message, hint)));
        }
        for (name, value) in &new.variables {
            let kept = project.variables.get(name).unwrap_or(value);
            // A blank value may only mean that the script never declared one.
            if kept != value
                && Type::of(kept) == Type::of(value)
                && *value != Type::of(value).blank()
            {
                let message = format!("`{name}` keeps the project's starting value, {kept}");
                let hint = format!("set it to {value} among the project's variables, if need be");
                let warning = Diagnostic::new(Code::NotImported, message, hint);
                self.diagnostics.push(part.locate(name, warning));
            }
        }
    }

    /// A project with nothing in it yet takes the languages of Yarn's.
    fn add_languages(&mut self, yarn: &ProjectFile, is_blank: bool) {
        let project = Arc::make_mut(&mut self.bundle.project);
        let base = yarn.base_language.as_deref().filter(|base| asset_path::is_locale(base));
        let tables = yarn.tables.iter().filter(|(own, _)| Some(own.as_str()) != base);
        if is_blank && project.locales == Project::default().locales {
            let others = tables.clone().map(|(own, _)| own.as_str());
            let all = [base.unwrap_or(project.source_locale())].into_iter().chain(others);
            project.locales =
                all.filter(|own| asset_path::is_locale(own)).map(Name::from).collect();
        }
        let (source, language) = (project.source_locale(), |code: &str| {
            code.split(['-', '_']).next().map(str::to_lowercase)
        });
        let other_base = base.filter(|base| language(base) != language(source)).map(|base| {
            let message =
                format!("the scripts are in {base}, but the project's source language is {source}");
            (message, format!("if that is wrong, make {base} the project's first language"))
        });
        let tables = tables.map(|(own, table)| {
            let message =
                format!("the {own} table, {}, is not imported with the scripts", table.display());
            (
                message,
                "import it with File > Import a translation, or `cuewire strings import`"
                    .to_owned(),
            )
        });
        self.diagnostics.extend(other_base.into_iter().chain(tables).map(|(message, hint)| {
            Diagnostic::new(Code::NotImported, message, hint).in_file(yarn.path.to_string_lossy())
        }));
    }

    /// `known` has every scene's name by its lower case, since many disks tell no more apart.
    fn add_scenes(&mut self, part: &Part, known: &mut BTreeMap<String, Name>) {
        for (name, scene) in &part.imported.scenes {
            let refusal = match known.insert(name.to_lowercase(), name.clone()) {
                _ if !asset_path::normalize(name).is_ok_and(|path| path == name.as_str())
                    || name.split('/').any(|part| part.is_empty() || part.starts_with('.')) =>
                {
                    Some(format!("`{name}` cannot name a scene's file"))
                }
                Some(twin) if twin != *name => {
                    Some(format!("the scenes `{name}` and `{twin}` would share one file"))
                }
                Some(_) if self.scenes.contains(name) => {
                    Some(format!("two of the scripts would be the scene `{name}`"))
                }
                same => {
                    self.replaced.extend(same);
                    None
                }
            };
            if let Some(message) = refusal {
                let hint = "rename the playbook's file, or the Yarn node";
                let error = Diagnostic::new(Code::BadName, message, hint);
                self.diagnostics.push(part.locate(name, error));
                continue;
            }
            let stage =
                scene.stage.clone().and_then(|grid| fitted(grid, &self.bundle.project.stage));
            let scene = Scene { layout: diagram::positions(scene), stage, ..scene.clone() };
            self.bundle.scenes.insert(name.clone(), Arc::new(scene));
            self.scenes.push(name.clone());
        }
    }

    /// With no cast anyone may speak, and with no declared call any may be made. The first entry
    /// in either list would turn all that it lacks into errors.
    fn keep_open_lists_working(&mut self, before: &Project) {
        let mut project = Project::clone(&self.bundle.project);
        if before.cast.is_empty() && !project.cast.is_empty() {
            let open = Project { cast: Table::default(), ..project.clone() };
            for who in self.bundle.scenes.values().flat_map(|scene| characters(scene)) {
                project.cast.get_or_default(who.into());
            }
            project = self.with_fewer_errors(project, open, "cast");
        }
        if before.calls.is_empty() && !project.calls.is_empty() {
            let open = Project { calls: Table::default(), ..project.clone() };
            project = self.with_fewer_errors(project, open, "calls");
        }
        self.bundle.project = Arc::new(project);
    }

    fn with_fewer_errors(&mut self, declared: Project, open: Project, list: &str) -> Project {
        let errors = |project: &Project| {
            let bundle = Bundle { project: Arc::new(project.clone()), ..self.bundle.clone() };
            let story = tooling::compile(bundle, None);
            let found = story.scenes().flat_map(|s| tooling::compile_diagnostics(&story, s, None));
            found.filter(Diagnostic::is_error).count()
        };
        let with_list = errors(&declared);
        if with_list == 0 || with_list <= errors(&open) {
            return declared;
        }
        self.diagnostics.push(Diagnostic::new(
            Code::NotImported,
            format!("the project's list of {list} stays empty, since its scenes need more than the scripts declare"),
            "everything plays as it is; fill the list in to have misspelt names found",
        ));
        open
    }
}

/// Returns each name whose type differs, with the new type and the one that is kept.
fn add_missing<V: Clone>(
    table: &mut Table<V>,
    new: &Table<V>,
    type_of: impl Fn(&V) -> String,
) -> Vec<(Name, String, String)> {
    let types = new.iter().map(|(name, value)| {
        let kept = table.get_or_insert_with(name.clone(), || value.clone());
        (name.clone(), type_of(value), type_of(kept))
    });
    types.filter(|(_, new, kept)| new != kept).collect()
}

/// A project that has a grid of its own keeps to it; another lends its size and background.
fn fitted(grid: Stage, project: &Stage) -> Option<Stage> {
    (project.unit == Real::ONE).then(|| Stage {
        unit: grid.unit,
        speed: grid.speed,
        ..project.clone()
    })
}

/// Those whom the steps name, and who are not the scene's own actors.
fn characters(scene: &Scene) -> impl Iterator<Item = &str> {
    let mut named = Vec::new();
    for step in scene.steps.values() {
        step.inspect(&mut |role, who| named.extend((role == Role::Actor).then_some(who)));
    }
    named
        .into_iter()
        .filter(|who| !who.is_empty() && !who.contains('$') && !scene.actors.contains_key(who))
}
