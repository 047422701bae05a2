//! Every text that a player reads, for translators and actors.

mod limits;
mod order;
mod size;

use std::collections::{BTreeSet, HashSet};

use cuewire_shared::Time;
use cuewire_shared::doc::{self, Markup, Name, Status, TextId};

use crate::Story;
use crate::program::{Act, Program, SceneIx, ScopeIx, Step, TextIx};
use cuewire_shared::doc::TextField;

pub use size::{TextSize, text_size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextKind {
    Line,
    Option,
    Prompt,
    Caption,
    Alias,
    CastName,
}

impl TextKind {
    fn of(field: TextField) -> Self {
        match field {
            TextField::Line => Self::Line,
            TextField::Alias => Self::Alias,
            TextField::Prompt => Self::Prompt,
            TextField::Option(_) => Self::Option,
            TextField::Caption => Self::Caption,
        }
    }

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Line => "line",
            Self::Option => "option",
            Self::Prompt => "prompt",
            Self::Caption => "caption",
            Self::Alias => "alias",
            Self::CastName => "cast name",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct TextEntry {
    pub id: TextId,
    pub scene: Name,
    /// `<use>.<step>` inside a template. For a cast name, the first line that shows it.
    pub step: Name,
    pub kind: TextKind,
    /// The speaker's key in the cast.
    pub speaker: Option<Name>,
    /// Their name in the cast, or else their key.
    pub speaker_name: Option<Name>,
    /// As typed, with a template's arguments put in.
    pub source: Markup,
    /// The step's note, after those of the `Use`s around it.
    pub note: String,
    /// Likewise, what is meant for translators and actors.
    pub context: String,
    pub status: Option<Status>,
    /// The line, prompt or option that leads here, after its speaker's name.
    pub before: Option<String>,
    /// The clip's path in the source language.
    pub voice: Option<Name>,
    /// The most that a line can last before it is cut off or late.
    pub limit: Option<Time>,
}

/// Each text once, in script order: the first scene, where its `Goto`s lead, then the rest.
pub fn texts(story: &Story) -> Vec<TextEntry> {
    let lists =
        crate::parallel::map(&order::scenes(story), |scene| list(&story.detached(), *scene));
    let mut entries = Vec::with_capacity(lists.iter().map(Vec::len).sum());
    let mut seen = HashSet::with_capacity(entries.capacity());
    entries.extend(lists.into_iter().flatten().filter(|entry| seen.insert(entry.id.clone())));
    entries
}

/// Those of some scenes' texts whose translations may count visits to a step.
pub fn texts_that_may_count(story: &Story, scenes: &BTreeSet<Name>) -> Vec<TextEntry> {
    let may_count = |scene: &SceneIx| {
        let compiled = &story.scene(*scene).compiled;
        !compiled.program.counted.is_empty() || !compiled.diagnostics.is_empty()
    };
    let scenes = scenes.iter().filter_map(|name| story.find_scene(name)).filter(may_count);
    let mut seen = HashSet::new();
    scenes.flat_map(|scene| list(story, scene)).filter(|it| seen.insert(it.id.clone())).collect()
}

fn list(story: &Story, scene: SceneIx) -> Vec<TextEntry> {
    let program = &story.scene(scene).compiled.program;
    let reading = order::ReadingOrder::new(story, scene);
    let limits = limits::limits(story, scene, &reading);
    let mut entries = Vec::new();
    for &index in &reading.steps {
        let step = &program.steps[index];
        let facts = step.act.facts();
        for (field, text) in facts.texts() {
            let own = &program.texts[text];
            if own.source.trim().is_empty() || !is_listed(story, scene, text) {
                continue;
            }
            let kind = if own.is_cast_name() { TextKind::CastName } else { TextKind::of(field) };
            let (is_name, is_line) = (kind == TextKind::CastName, kind == TextKind::Line);
            let voice = facts.audio.and_then(|audio| audio.clip).filter(|_| is_line);
            let before = facts.text.map(|(_, prompt)| prompt).filter(|_| kind == TextKind::Option);
            let before = before.or(reading.before[index]).filter(|_| !is_name);
            let written = if is_name { Vec::new() } else { as_written(story, program, step) };
            entries.push(TextEntry {
                id: own.id.clone(),
                scene: program.name.clone(),
                step: step.name().clone(),
                kind,
                speaker: speaker(step).cloned(),
                speaker_name: speaker_name(story, step),
                source: own.source.clone(),
                note: remarks(&written, |step| &step.note),
                context: remarks(&written, |step| &step.context),
                status: written.iter().find_map(|step| step.status),
                before: before.map(|text| quote(story, program, text)),
                voice: voice
                    .map(|voice| program.assets[voice].path.clone())
                    .filter(|path| !path.is_empty()),
                limit: limits.get(&index).copied().filter(|_| is_line),
            });
        }
    }
    entries
}

/// A template lists the texts that no argument changes, and each of its uses lists the others.
pub(super) fn is_listed(story: &Story, scene: SceneIx, text: TextIx) -> bool {
    let scene = story.scene(scene);
    let text = &scene.compiled.program.texts[text];
    let origin = &scene.compiled.program.steps[text.step].origin;
    if text.parsed.has_only_values() && (text.is_cast_name() || text.id.ends_with(".alias")) {
        return false;
    } else if origin.scope != ScopeIx::ROOT || text.is_repeat {
        return text.shared_id.is_none();
    }
    let mut as_written = scene.source.params.is_empty();
    if let Some(step) = scene.source.steps.get(&origin.local).filter(|_| !as_written) {
        let is_name = text.is_cast_name();
        step.inspect(&mut |_, written| as_written |= is_name || written == text.source.as_str());
    }
    as_written
}

fn speaker(step: &Step) -> Option<&Name> {
    let Act::Say(say) = &step.act else { return None };
    say.speaker.as_ref().map(|face| &face.who)
}

fn speaker_name(story: &Story, step: &Step) -> Option<Name> {
    let who = speaker(step)?;
    let member = story.bundle().project.cast.get(who).filter(|member| !member.name.is_empty());
    Some(member.map_or_else(|| who.clone(), |member| member.name.as_str().into()))
}

fn quote(story: &Story, program: &Program, text: TextIx) -> String {
    let text = &program.texts[text];
    match speaker_name(story, &program.steps[text.step]) {
        Some(name) => format!("{name}: {}", text.source),
        None => text.source.to_string(),
    }
}

/// A step as its file has it, and then the `Use`s around it.
fn as_written<'a>(story: &'a Story, program: &Program, step: &Step) -> Vec<&'a doc::Step> {
    let user = |step: &&Step| Some(&program.steps[program.scopes[step.origin.scope].used_by?]);
    let steps = std::iter::successors(Some(step), user).filter_map(|step| {
        let file = program.scopes[step.origin.scope].scene.as_ref()?;
        Some(&**story.bundle().scenes.get(file)?.steps.get(&step.origin.local)?)
    });
    steps.collect()
}

fn remarks(steps: &[&doc::Step], of: fn(&doc::Step) -> &str) -> String {
    Vec::from_iter(steps.iter().rev().map(|step| of(step)).filter(|it| !it.is_empty())).join("\n")
}
