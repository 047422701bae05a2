//! Documents to programs. Every mistake is reported, and what is sound still compiles.

mod actions;
mod actors;
mod assets;
mod changes;
mod cycles;
mod fields;
mod id_stems;
pub(crate) mod locale;
#[cfg(feature = "internal-tooling")]
mod patch;
mod placement;
mod project;
mod props;
mod roles;
mod shots;
mod skins;
mod templates;
mod text_cache;
mod times;
mod triggers;
mod wires;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use cuewire_shared::doc::{self, Bundle, Cursor, Name, Scene, Table, TextId, Translation};
use cuewire_shared::{Code, Diagnostic, Mistake, limits};

use crate::program::{ActorIx, FastMap, MarkIx, Node, Program, ScopeIx, ShotIx, StepIx, TextIx};

pub(crate) use changes::{Changes, Redo};
pub(crate) use id_stems::IdStems;
pub(crate) use locale::fonts::all_fonts;
pub(crate) use locale::localize::localize;
#[cfg(feature = "internal-tooling")]
pub(crate) use locale::localize::localize_added;
#[cfg(feature = "internal-tooling")]
pub(crate) use patch::patch;
pub(crate) use project::{check_project, entries_made_by};
pub(crate) use roles::Binding;
pub(crate) use skins::localize_skins;
pub(crate) use triggers::trigger_condition;

/// From so many steps on, an edit patches a scene's program and its take. Fewer are soon redone.
pub(crate) const LONG_SCENE: usize = 256;
/// How many lines can be added to one before it is compiled whole again.
const SPARE_STEPS: usize = 64;

#[derive(Default)]
pub(crate) struct Compiled {
    pub program: Program,
    pub diagnostics: Vec<Diagnostic>,
    /// The other scenes that it read, as they were, to tell when it is out of date.
    pub read: Vec<(Name, Option<Arc<Scene>>)>,
    pub id_stems: IdStems,
    /// What it takes of [`limits::STORY_STEPS`].
    pub size: usize,
}

/// `entries` are the steps that a `Goto` leads to; the flow can begin at those too.
/// `earlier` is the same scene before an edit, under the same settings.
/// `room` is how much the scenes before it have left of [`limits::STORY_STEPS`].
pub(crate) fn compile(
    bundle: &Bundle,
    name: &Name,
    scene: &Arc<Scene>,
    entries: &BTreeSet<Name>,
    binding: &Binding,
    earlier: Option<&Compiled>,
    room: usize,
) -> Compiled {
    let program = Program {
        name: name.clone(),
        stage: scene.stage.as_ref().unwrap_or(&bundle.project.stage).clone(),
        pace: project::pace(bundle, &mut Vec::new()),
        ducking: project::ducking(bundle, &mut Vec::new()),
        ..Program::default()
    };
    let mut compiler = Compiler {
        room: room.min(limits::EXPANDED_STEPS),
        earlier: earlier.map(text_cache::TextCache::of).unwrap_or_default(),
        ..Compiler::new(bundle, binding, program)
    };
    compiler.expand_root(scene, entries);
    compiler.program.spare_steps =
        if compiler.sources.len() < LONG_SCENE { 0 } else { SPARE_STEPS };
    compiler.set_stage();
    compiler.steps();
    compiler.timings();
    compiler.join_wires();
    let inputs = compiler.dependencies();
    compiler.find_cycles(entries, inputs);
    compiler.check_ids();
    // What arguments add up to counts too, as the steps that would take as much memory.
    let size = compiler.size() + compiler.substituted_bytes / 256;
    let Compiler { mut program, diagnostics, read, pinned_ids, .. } = compiler;
    program.texts.shrink_to_fit();
    Compiled {
        id_stems: IdStems::of(changes::ids(&program).chain(pinned_ids.iter().map(TextId::as_str))),
        program,
        diagnostics,
        read,
        size,
    }
}

struct Compiler<'a> {
    bundle: &'a Bundle,
    binding: &'a Binding,
    program: Program,
    diagnostics: Vec<Diagnostic>,
    read: Vec<(Name, Option<Arc<Scene>>)>,
    /// Beside `program.scopes`.
    scopes: Vec<ScopeSource>,
    /// Beside `program.steps`; `None` for a step that the compiler made.
    sources: Vec<Option<Arc<doc::Step>>>,
    /// Beside `program.timings`.
    timing_sources: Vec<doc::Timing>,
    /// The program's, until the templates are expanded.
    nodes: FastMap<Name, Node>,
    substituted_bytes: usize,
    /// The size past which no template is expanded.
    room: usize,
    earlier: text_cache::TextCache<'a>,
    /// Those that steps give themselves, whether or not they have a text.
    pinned_ids: Vec<TextId>,
    /// For putting a name together.
    scratch: String,
    /// An id that a translation is filed under is held once.
    translated: Option<Cursor<'a, Translation>>,
    /// The times so far that name no other, since a scene repeats a few many times.
    amounts: FastMap<doc::TimeText, cuewire_shared::Time>,
    actors: FastMap<Name, ActorIx>,
    marks: FastMap<Name, MarkIx>,
    shots: FastMap<Name, ShotIx>,
    cast_names: FastMap<Name, TextIx>,
}

#[derive(Default)]
struct ScopeSource {
    /// With the arguments put in.
    scene: Arc<Scene>,
    /// As its file has it.
    written: Arc<Scene>,
    parent: Option<ScopeIx>,
    /// The id of the `Use`, which the ids in a template begin with.
    id: Option<TextId>,
    /// What its steps' memory ids begin with; `None` if they are those of its own file.
    memory: Option<TextId>,
    /// Whether its flow is the scene's flow.
    inline: bool,
    /// The step that its flow ends in, for a template that is inline.
    exit: Option<StepIx>,
    /// Its own, and those of the scenes around it.
    roles: BTreeMap<Name, roles::Played>,
    /// By step, who says each line that is written for a role.
    role_lines: BTreeMap<Name, roles::Played>,
}

/// Where a name was written, for the diagnostic if it is wrong.
#[derive(Clone, Copy)]
enum Place<'a> {
    /// A field of a step.
    Step(StepIx, &'a str),
    /// A field of a step's action.
    Action(StepIx, &'a str),
    Timing(usize, &'a str),
    /// Keys from the top of a scope's file.
    Scene(ScopeIx, &'a [&'a str]),
}

impl<'a> Compiler<'a> {
    fn new(bundle: &'a Bundle, binding: &'a Binding, program: Program) -> Self {
        let translated = bundle.strings.values().map(|it| &it.texts).max_by_key(|it| it.len());
        Self {
            bundle,
            binding,
            program,
            diagnostics: Vec::new(),
            read: Vec::new(),
            scopes: Vec::new(),
            sources: Vec::new(),
            timing_sources: Vec::new(),
            nodes: FastMap::default(),
            substituted_bytes: 0,
            room: 0,
            earlier: Default::default(),
            pinned_ids: Vec::new(),
            scratch: String::new(),
            translated: translated.map(Table::cursor),
            amounts: FastMap::default(),
            actors: FastMap::default(),
            marks: FastMap::default(),
            shots: FastMap::default(),
            cast_names: FastMap::default(),
        }
    }

    /// A step is done whole while it is in the processor's cache.
    fn steps(&mut self) {
        for index in 0..self.sources.len() {
            let step = StepIx::new(index);
            match self.sources[step].clone() {
                Some(source) => {
                    self.action(step, &source);
                    self.step_times(step, &source);
                    self.wire(step, &source);
                }
                None => self.linger_times(step),
            }
        }
    }

    fn report(&mut self, place: Place<'_>, code: Code, mistake: Mistake) {
        let (program, diagnostic) = (&self.program, mistake.coded(code));
        self.diagnostics.push(match place {
            Place::Step(step, field) => program.blame(step, &[field], diagnostic),
            Place::Action(step, field) => program.blame(step, &["action", field], diagnostic),
            Place::Timing(timing, field) => {
                program.blame_node("timings", &program.timings[timing].origin, &[field], diagnostic)
            }
            Place::Scene(scope, keys) => program.blame_scope(scope, diagnostic.at(keys)),
        });
    }

    fn wrong(&mut self, place: Place<'_>, code: Code, cause: String, hint: impl Into<String>) {
        self.report(place, code, Mistake::new(cause, hint));
    }

    /// The value, or else `None` and a diagnostic.
    fn accept<T>(&mut self, place: Place<'_>, code: Code, result: Result<T, Mistake>) -> Option<T> {
        result.map_err(|mistake| self.report(place, code, mistake)).ok()
    }

    /// Its steps, timings and uses so far.
    fn size(&self) -> usize {
        self.nodes.len() + self.program.nodes.len() + self.scopes.len()
    }

    fn scope_of(&self, place: Place<'_>) -> ScopeIx {
        match place {
            Place::Step(step, _) | Place::Action(step, _) => self.program.steps[step].origin.scope,
            Place::Timing(timing, _) => self.program.timings[timing].origin.scope,
            Place::Scene(scope, _) => scope,
        }
    }

    fn name_of(&self, step: StepIx) -> Name {
        self.program.steps[step].origin.local.clone()
    }

    /// The step or timing that `name` means in a scope.
    fn node(&self, scope: ScopeIx, name: &str) -> Option<Node> {
        match self.program.scopes[scope].prefix.as_str() {
            "" => self.program.node(name),
            prefix => self.program.node(&format!("{prefix}{name}")),
        }
    }

    fn step(&self, scope: ScopeIx, name: &str) -> Result<StepIx, Mistake> {
        if let Some(Node::Step(step)) = self.node(scope, name) {
            return Ok(step);
        }
        let prefix = &self.program.scopes[scope].prefix;
        let steps = self.program.steps.iter().filter(|step| !step.is_hidden());
        let known = steps.filter_map(|step| step.name().strip_prefix(prefix.as_str()));
        let hint = self.suggest(name, known, "check the spelling, or add the step");
        Err(Mistake::new(format!("there is no step `{name}`"), hint))
    }

    /// A suggestion costs a look at every candidate, so a flood of mistakes gets none.
    fn suggest<'n>(
        &self,
        typo: &str,
        known: impl Iterator<Item = &'n str>,
        otherwise: &str,
    ) -> String {
        let most = if self.diagnostics.len() < 200 { usize::MAX } else { 0 };
        cuewire_shared::names::suggest(typo, known.take(most), otherwise)
    }

    /// Another scene of the project.
    fn scene(&mut self, place: Place<'_>, name: &Name) -> Option<Arc<Scene>> {
        let scene = self.bundle.scenes.get(name).cloned();
        if !self.read.iter().any(|(read, _)| read == name) {
            self.read.push((name.clone(), scene.clone()));
        }
        if scene.is_none() {
            let otherwise = "name a scene of this project that can be read";
            let hint = self.suggest(name, self.bundle.scenes.names(), otherwise);
            self.wrong(place, Code::UnknownName, format!("there is no scene `{name}`"), hint);
        }
        scene
    }
}
