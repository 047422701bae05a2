use std::collections::HashSet;
use std::sync::Arc;

use super::casting::Casting;
use super::project::Stage;
use super::shot::Framing;
use super::staging::{Actor, Position};
use super::step::Step;
use super::strings::Strings;
use super::table::Table;
use super::text::{Name, TextId, TimeText};
use super::version::Version;
use crate::syntax::comments::Comments;
use crate::{Code, Color, Diagnostic, Point, Real, Value, limits};

record! {
    Scene {
        version: Version,
        /// What its texts' ids begin with: the scene's name, unless it was renamed.
        id: Option<TextId>,
        note: String,
        /// A template's parameters, with their defaults.
        params: Table<Value>,
        /// Names that stand for whichever cast member a play binds to them.
        roles: Table<Casting>,
        start: Option<Name>,
        /// Replaces the project's.
        stage: Option<Stage>,
        camera: CameraStart,
        shots: Table<Framing>,
        actors: Table<Actor>,
        marks: Table<Point>,
        /// Shared, so that a snapshot for undo copies no step.
        steps: Table<Arc<Step>>,
        timings: Table<Timing>,
        layout: Table<Point>,
        groups: Table<Group>,
        takes: Table<Take>,
        /// By text id, the seed of the pass that directed each line, so that the next leaves it be.
        directed: Table<u32>,
        #[serde(skip)]
        comments: Comments,
    }
}

impl Scene {
    /// Whether a step or a timing has this name.
    pub fn has_node(&self, name: &str) -> bool {
        self.steps.contains_key(name) || self.timings.contains_key(name)
    }

    pub fn step_mut(&mut self, name: &str) -> Option<&mut Step> {
        self.steps.get_mut(name).map(Arc::make_mut)
    }

    /// The id of a step's text, given this scene's name.
    pub fn text_id(&self, scene_name: &str, step_name: &str) -> TextId {
        let pinned = self.steps.get(step_name).and_then(|step| step.id.clone());
        let prefix = self.id.as_deref().unwrap_or(scene_name);
        pinned.unwrap_or_else(|| format!("{prefix}.{step_name}").into())
    }

    /// Whether the two differ in nothing but how they are arranged and previewed.
    pub fn plays_like(&self, other: &Self) -> bool {
        self.plays_like_but_for_steps(other) && self.changed_steps(other).next().is_none()
    }

    pub fn changed_steps<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a Name> {
        self.steps.differing(&other.steps, |a, b| Arc::ptr_eq(a, b) || a == b)
    }

    pub fn plays_like_but_for_steps(&self, other: &Self) -> bool {
        // Listed in full, so that a new field cannot be forgotten here.
        let Self {
            version: _,
            id,
            note,
            params,
            roles,
            start,
            stage,
            camera,
            shots,
            actors,
            marks,
            steps: _,
            timings,
            layout: _,
            groups: _,
            takes: _,
            directed: _,
            comments: _,
        } = other;
        (id, note, params, start) == (&self.id, &self.note, &self.params, &self.start)
            && (stage, camera, actors, marks)
                == (&self.stage, &self.camera, &self.actors, &self.marks)
            && (shots, timings, roles) == (&self.shots, &self.timings, &self.roles)
    }

    /// Holds each of its steps' strings once, and not at all if `strings` has it as a source.
    pub fn share_strings(&mut self, name: &str, strings: Option<&Strings>) {
        let prefix = format!("{}.", self.id.as_deref().unwrap_or(name));
        let filed = strings.into_iter().flat_map(|strings| strings.texts.with_prefix(&*prefix));
        let sources = filed.map(|(_, translation)| &translation.source.0);
        let nodes = self.steps.keys().chain(self.timings.keys()).map(|name| &name.0);
        let mut held: HashSet<_> = nodes.chain(sources).cloned().collect();
        let mut share = |text: &mut Arc<str>| match held.get(text) {
            Some(twin) => *text = twin.clone(),
            None => drop(held.insert(text.clone())),
        };
        for step in self.steps.values_mut().filter_map(Arc::get_mut) {
            step.visit(&mut |_, text| share(text));
        }
        let layout = std::mem::take(&mut self.layout).into_iter().map(|(mut node, at)| {
            share(&mut node.0);
            (node, at)
        });
        self.layout = layout.collect();
    }

    /// Who usually plays a role. Any other name stands for itself.
    pub fn member_for<'a>(&'a self, name: &'a str) -> &'a str {
        self.roles
            .get(name)
            .and_then(|casting| casting.members().first())
            .map_or(name, Name::as_str)
    }

    pub(crate) fn past_limit(&self) -> Option<Diagnostic> {
        if self.steps.len() + self.timings.len() > limits::WRITTEN_STEPS {
            let message = format!("the scene has over {} steps and timings", limits::WRITTEN_STEPS);
            let hint = "split the scene, and join the parts with Goto";
            return Some(Diagnostic::new(Code::Limit, message, hint).at(&["steps"]));
        }
        let (name, _) =
            self.steps.iter().find(|(_, step)| step.action.cases().count() > limits::EXITS)?;
        let message = format!("`{name}` has over {} options or cases", limits::EXITS);
        Some(
            Diagnostic::new(Code::Limit, message, "split it into several steps")
                .at(&["steps", name]),
        )
    }

    /// The scene as a game gets it, without what is only for its authors.
    #[must_use]
    pub fn for_game(&self) -> Self {
        let mut scene = Self {
            note: String::new(),
            layout: Table::default(),
            groups: Table::default(),
            takes: Table::default(),
            directed: Table::default(),
            comments: Comments::default(),
            ..self.clone()
        };
        let is_annotated =
            |s: &Step| s.status.is_some() || s.note.len() + s.context.len() + s.comments.len() > 0;
        for step in scene.steps.values_mut().filter(|step| is_annotated(step)) {
            let step = Arc::make_mut(step);
            (step.note, step.status, step.context, step.comments) = Default::default();
        }
        scene.timings.values_mut().for_each(|t| t.note.clear());
        scene
    }
}

record! {
    /// A named time: base + add - subtract.
    Timing {
        base: Option<TimeText>,
        add: Option<TimeText>,
        subtract: Option<TimeText>,
        note: String,
    }
}

record! {
    CameraStart {
        /// What is in the middle of the screen; the stage's own middle if left out.
        position: Option<Position>,
        zoom: Real = Real::ONE,
    }
}

record! {
    /// A labelled frame around nodes in the graph.
    Group {
        label: String,
        note: String,
        color: Option<Color>,
        nodes: Vec<Name>,
    }
}

record! {
    /// Assumed answers and variables, so that a branching scene lays out as one timeline.
    Take {
        variables: Table<Value>,
        /// By role, who plays it.
        roles: Table<Name>,
        /// By gate or `Pick`, an answer for each visit in turn. Steps of other scenes are
        /// `scene/step`.
        answers: Table<Vec<Answer>>,
        /// By step, what its random draws, the game's functions and its call's answer give, in turn.
        outcomes: Table<Vec<Value>>,
        /// By step id, how often it has been visited before.
        visits: Table<u32>,
        /// The ids of the once-only options that were taken before.
        spent: Vec<TextId>,
        /// Scenes that are played first, for what they leave in memory.
        earlier: Vec<EarlierPlay>,
        /// The lines and the options taken, which `check` compares with what the take plays.
        expect: Option<Vec<String>>,
    }
}

record! {
    /// Its fields mean what a [`Take`]'s do.
    EarlierPlay {
        scene: Name,
        answers: Table<Vec<Answer>>,
        outcomes: Table<Vec<Value>>,
    }
}

record! {
    Answer {
        /// Counted from 1. For a `Pick`, 0 is none of its cases.
        option: Option<u32>,
        /// After the gate's natural length; before it if negative.
        wait: Option<TimeText>,
        /// The variables that the game sets as the gate opens.
        sets: Table<Value>,
        /// Those that it has set before this visit. Any step may have them.
        before: Table<Value>,
    }
}
