//! Flattens a scene and its templates into one list of steps, and finds what is on the flow.

use std::collections::BTreeSet;
use std::sync::Arc;

use cuewire_shared::doc::{self, Action, Name, Scene, SyncMode, Table, TextId, Use, UseMemory};
use cuewire_shared::{Code, Value, limits, names, stable_hash};

use super::substitute::substitute;
use crate::compile::{Compiler, Place, ScopeSource};
use crate::program::{Act, FastMap, Lane, Node, Origin, Scope, ScopeIx, Step, StepIx, Timing, act};

/// For each step in turn, whether wires lead to it from the start or from `entries`.
fn flow_of<'a>(scene: &'a Scene, entries: impl Iterator<Item = &'a Name>) -> Vec<bool> {
    let places: FastMap<&str, usize> = scene.steps.names().zip(0..).collect();
    let place = |name: &Name| places.get(name.as_str()).copied();
    // Looked up in the steps' order first: following names from step to step waits on memory.
    let (mut targets, mut bounds) = (Vec::with_capacity(places.len()), vec![0]);
    for step in scene.steps.values() {
        if let Action::Goto(goto) = &step.action {
            targets.extend(goto.step.as_ref().filter(|_| goto.scene.is_none()).and_then(place));
        } else {
            step.each_exit().for_each(|(_, next)| targets.extend(next.and_then(place)));
        }
        bounds.push(targets.len());
    }
    let mut pending: Vec<_> = scene.start.iter().chain(entries).filter_map(place).collect();
    let mut flow = vec![false; places.len()];
    while let Some(step) = pending.pop() {
        if !std::mem::replace(&mut flow[step], true) {
            pending.extend(&targets[bounds[step]..bounds[step + 1]]);
        }
    }
    flow
}

/// The scene that plays a `Use`'s template once for each item, in turn.
fn list_scene(used: &Use, id: &TextId) -> Scene {
    let name =
        |index: usize| (index < used.each.len()).then(|| Name::from((index + 1).to_string()));
    let steps = used.each.iter().enumerate().filter_map(|(index, item)| {
        let mut args = used.args.clone();
        args.extend(item.clone());
        let own_id = args.remove(Use::ITEM_ID).map_or((index + 1).to_string(), |id| id.to_string());
        let step = doc::Step {
            next: name(index + 1),
            id: Some(format!("{id}.{own_id}").into()),
            ..Action::Use(Use {
                scene: used.scene.clone(),
                args,
                each: Vec::new(),
                memory: used.memory,
            })
            .into()
        };
        Some((name(index)?, Arc::new(step)))
    });
    Scene { start: name(0), steps: steps.collect(), ..Scene::default() }
}

impl Compiler<'_> {
    pub fn expand_root(&mut self, written: &Arc<Scene>, entries: &BTreeSet<Name>) {
        let scene = Some(self.program.name.clone());
        let scope = Scope { scene, ..Scope::default() };
        self.open_scope(scope, written, &written.params, true);
        self.expand(ScopeIx::ROOT, entries);
        self.program.nodes = Arc::new(std::mem::take(&mut self.nodes));
        let lines = self.program.steps.len();
        self.program.texts.reserve(lines + self.bundle.project.cast.len().min(lines));
        self.program.assets.reserve(lines);
    }

    fn open_scope(
        &mut self,
        scope: Scope,
        written: &Arc<Scene>,
        args: &Table<Value>,
        inline: bool,
    ) -> ScopeIx {
        let (scene, mistake) = substitute(written, args, &mut self.substituted_bytes);
        let user = scope.used_by.map(|step| &self.program.steps[step]);
        let (parent, id) = user.map(|step| (step.origin.scope, step.id.clone())).unzip();
        let source = scope.used_by.and_then(|step| self.sources[step].as_ref());
        let is_shared = source.is_some_and(
            |it| matches!(&it.action, Action::Use(it) if it.memory == UseMemory::Shared),
        );
        // An `each` has no file of its own; its items hand the sharing on.
        let memory = user.filter(|_| !is_shared || scope.scene.is_none());
        let memory = memory.map(|step| step.memory_id().clone());
        let index = ScopeIx::new(self.scopes.len());
        self.scopes.push(ScopeSource {
            scene,
            written: written.clone(),
            parent,
            id,
            memory,
            inline,
            exit: None,
            roles: Default::default(),
            role_lines: Default::default(),
        });
        self.program.scopes.push(scope);
        if let Some(mistake) = mistake {
            self.report(Place::Scene(index, &["params"]), Code::Template, mistake);
        }
        self.cast_roles(index);
        index
    }

    fn origin(&self, scope: ScopeIx, local: &Name) -> Origin {
        let name = match self.program.scopes[scope].prefix.as_str() {
            "" => local.clone(),
            prefix => format!("{prefix}{local}").into(),
        };
        Origin { name, local: local.clone(), scope }
    }

    fn expand(&mut self, scope: ScopeIx, entries: &BTreeSet<Name>) {
        let scene = self.scopes[scope].scene.clone();
        let flow = flow_of(&scene, entries.iter());
        self.nodes.reserve(scene.steps.len() + scene.timings.len());
        self.program.steps.reserve(scene.steps.len());
        self.sources.reserve(scene.steps.len());
        for ((local, source), on_flow) in scene.steps.iter().zip(flow) {
            let lane = match (on_flow, self.scopes[scope].inline) {
                (true, true) => Lane::Flow,
                (true, false) => Lane::SideFlow,
                (false, _) => Lane::Pinned,
            };
            self.add_step(self.origin(scope, local), source, lane);
        }
        for (local, source) in &scene.timings {
            let (index, origin) = (self.program.timings.len(), self.origin(scope, local));
            self.timing_sources.push(source.clone());
            self.program.timings.push(Timing { origin: origin.clone(), formula: None });
            self.declare(Place::Timing(index, ""), &origin, Node::Timing(index as u32));
        }
    }

    fn declare(&mut self, place: Place<'_>, origin: &Origin, node: Node) {
        let local = &origin.local;
        if self.program.scopes[origin.scope].scene.is_some() && !names::is_name(local) {
            let hint = "use letters, digits and _, and do not start with a digit";
            self.wrong(place, Code::BadName, format!("`{local}` cannot be a name"), hint);
        }
        if *self.nodes.entry(origin.name.clone()).or_insert(node) != node {
            let cause = format!("`{local}` names both a step and a timing");
            self.wrong(place, Code::BadName, cause, "rename one of the two");
        }
    }

    /// `user` is what the ids in its scope begin with.
    fn step_id(&mut self, user: Option<TextId>, origin: &Origin, source: &doc::Step) -> TextId {
        let scope = &self.scopes[origin.scope];
        let file = self.program.scopes[origin.scope].scene.as_deref();
        let prefix = scope.scene.id.as_deref().or(file).unwrap_or_default();
        match (&user, &source.id) {
            (Some(user), Some(own)) if file.is_some() => {
                let unprefixed = own.strip_prefix(prefix).and_then(|id| id.strip_prefix('.'));
                format!("{user}.{}", unprefixed.unwrap_or(own)).into()
            }
            (Some(user), Some(item)) => {
                let list = scope.id.as_deref().unwrap_or_default();
                format!("{user}{}", item.strip_prefix(list).unwrap_or(item)).into()
            }
            (None, Some(own)) => {
                self.pinned_ids.push(own.clone());
                own.clone()
            }
            (user, None) => {
                self.scratch.clear();
                self.scratch.extend([user.as_deref().unwrap_or(prefix), ".", &origin.local]);
                let filed = self.translated.as_mut().and_then(|ids| ids.find(&self.scratch));
                filed.map_or_else(|| self.scratch.as_str().into(), |(id, _)| TextId(id.0.clone()))
            }
        }
    }

    pub fn push_step(&mut self, origin: &Origin, source: &Arc<doc::Step>, lane: Lane) -> StepIx {
        let index = StepIx::new(self.sources.len());
        let ScopeSource { id: user, memory, .. } = &self.scopes[origin.scope];
        let (user, memory) = (user.clone(), (memory != user).then(|| memory.clone()));
        let id = self.step_id(user, origin, source);
        let step = Step {
            shared_memory: memory.map(|user| self.step_id(user, origin, source)),
            is_gate: source.is_gate(&self.bundle.project.settings, lane == Lane::Flow),
            ..Step::new(origin.clone(), id, lane)
        };
        self.program.steps.push(step);
        self.sources.push(Some(source.clone()));
        if !source.tags.is_empty() {
            self.program.tags.insert(index, source.tags.as_slice().into());
        }
        index
    }

    fn add_step(&mut self, origin: Origin, source: &Arc<doc::Step>, lane: Lane) {
        let index = self.push_step(&origin, source, lane);
        self.declare(Place::Step(index, ""), &origin, Node::Step(index));
        if let Action::Use(used) = &source.action {
            self.expand_use(index, source, used);
        } else if let Action::Say(doc::Say { linger: Some(_), .. }) = &source.action {
            self.add_hidden(index, Act::Linger(index), Lane::Pinned);
        }
    }

    /// Adds a step that does a part of `owner`'s work, and shares its name.
    fn add_hidden(&mut self, owner: StepIx, act: Act, lane: Lane) -> StepIx {
        let owner = &self.program.steps[owner];
        let step = Step { act, ..Step::new(owner.origin.clone(), owner.id.clone(), lane) };
        self.program.steps.push(step);
        self.sources.push(None);
        StepIx::new(self.sources.len() - 1)
    }

    fn expand_use(&mut self, step: StepIx, source: &doc::Step, used: &Use) {
        let Some(template) = self.template(step, used) else { return };
        let timed = source.length.is_some() || source.until.is_some() || source.ends_at.is_some();
        let user = &self.program.steps[step];
        let inline = user.lane == Lane::Flow && source.sync == SyncMode::Wait && !timed;
        let mut scope =
            Scope { prefix: format!("{}.", user.name()), used_by: Some(step), ..Scope::default() };
        let scope = if used.each.is_empty() {
            scope.scene = Some(used.scene.clone());
            let args = self.arguments(step, used, &template);
            self.open_scope(scope, &template, &args, inline)
        } else {
            let list = Arc::new(list_scene(used, &user.id));
            self.open_scope(scope, &list, &Table::default(), inline)
        };
        self.expand(scope, &BTreeSet::new());
        let steps = step.0 + 1..self.sources.len() as u32;
        let is_item = self.program.scopes[self.scope_of(Place::Step(step, ""))].scene.is_none();
        let words = || used.args.values().flat_map(|value| format!("{value}\n").into_bytes());
        let item = is_item.then(|| stable_hash(words()));
        self.program.steps[step].act = Act::Use(act::Instance { scope, steps, inline, item });
        if inline {
            self.scopes[scope].exit = Some(self.add_hidden(step, Act::Return(step), Lane::Flow));
        }
    }

    fn template(&mut self, step: StepIx, used: &Use) -> Option<Arc<Scene>> {
        let place = Place::Action(step, "scene");
        let template = self.scene(place, &used.scene)?;
        let scopes = std::iter::successors(Some(self.scope_of(place)), |s| self.scopes[*s].parent);
        let mut users: Vec<&str> =
            scopes.filter_map(|s| self.program.scopes[s].scene.as_deref()).collect();
        users.reverse();
        let (code, cause, hint) = if users.contains(&used.scene.as_str()) {
            let circle = format!("{} -> {}", users.join(" -> "), used.scene);
            let cause = format!("the template `{}` uses itself: {circle}", used.scene);
            (Code::Template, cause, "to repeat steps, wire a loop or give the Use an `each`")
        } else if users.len() > limits::NESTING {
            let cause = format!("templates are nested more than {} deep", limits::NESTING);
            (Code::Limit, cause, "use fewer levels")
        } else if self.size() > self.room
            || (self.scope_of(place) == ScopeIx::ROOT && self.is_plainly_too_large(place, used))
        {
            if self.diagnostics.iter().any(|d| d.code == Code::Limit) {
                return None;
            }
            if self.room < limits::EXPANDED_STEPS {
                let cause = format!(
                    "the project's scenes expand to over {} steps in all",
                    limits::STORY_STEPS
                );
                (Code::Limit, cause, "look for a template that uses others many times over")
            } else {
                let cause =
                    format!("the templates expand to over {} steps", limits::EXPANDED_STEPS);
                (Code::Limit, cause, "split the scene, and join the parts with Goto")
            }
        } else {
            return Some(template);
        };
        self.wrong(place, code, cause, hint);
        None
    }

    fn arguments(&mut self, step: StepIx, used: &Use, template: &Scene) -> Table<Value> {
        let mut args = template.params.clone();
        for (name, value) in &used.args {
            if args.insert(name.clone(), value.clone()).is_none() {
                let cause = format!("`{}` has no parameter `{name}`", used.scene);
                let otherwise = "remove it, or add it to the template's `params`";
                let hint = self.suggest(name, template.params.names(), otherwise);
                self.wrong(Place::Action(step, "args"), Code::UnknownName, cause, hint);
            }
        }
        args
    }
}
