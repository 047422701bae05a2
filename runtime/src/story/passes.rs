//! Makes a story from a bundle, and compiles again only what an edit has put out of date.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, OnceLock};

use cuewire_shared::doc::{Bundle, Name, Scene};
use cuewire_shared::{Code, limits};

use super::{Content, SceneData, Story, for_each_locale};
use crate::compile::{self, Changes, Compiled, Redo};
use crate::parallel;

/// Fewer scenes than this are compiled sooner than threads are started.
const SIDE_BY_SIDE: usize = 16;

impl Story {
    /// Compiles as far as the mistakes allow, and takes from `previous` what has not changed.
    pub(crate) fn compile(bundle: Bundle, previous: Option<&Self>) -> Self {
        let previous = previous.map(Self::last_whole);
        let changes = previous.map(|old| Changes::between(old.bundle(), &bundle));
        let mut sources = pair_with_previous(&bundle, previous.zip(changes.as_ref()));
        find_entries(&mut sources);
        let scenes = compile_scenes(&bundle, sources);
        let counts = scenes.iter().flat_map(|scene| &scene.compiled.program.shared_counts);
        let shared_counts = counts.cloned().collect();
        Self::of(Content::new(bundle, scenes, shared_counts, None))
    }
}

/// A scene on its way to being compiled.
struct Source<'a> {
    name: &'a Name,
    scene: &'a Arc<Scene>,
    /// What the previous story had under its name, and what has changed since.
    previous: Option<(&'a Arc<SceneData>, &'a Changes<'a>)>,
    entries: BTreeSet<Name>,
    entries_made: Vec<(Name, Name)>,
}

fn pair_with_previous<'a>(
    bundle: &'a Bundle,
    previous: Option<(&'a Story, &'a Changes<'a>)>,
) -> Vec<Source<'a>> {
    let (story, changes) = previous.unzip();
    let mut olds = story.into_iter().flat_map(|old| &old.content.scenes).peekable();
    // Both are in the order of their names.
    let sources = bundle.scenes.iter().map(|(name, scene)| {
        while olds.next_if(|old| old.name() < name).is_some() {}
        let previous = olds.next_if(|old| old.name() == name).zip(changes);
        Source { name, scene, previous, entries: BTreeSet::new(), entries_made: Vec::new() }
    });
    sources.collect()
}

/// Tells each scene which of its steps a `Goto` leads to.
fn find_entries(sources: &mut [Source<'_>]) {
    let mut by_scene = BTreeMap::<_, BTreeSet<_>>::new();
    for source in &mut *sources {
        source.entries_made = match source.previous {
            Some((old, changes)) if changes.spares(source.name) => old.entries_made.clone(),
            _ => compile::entries_made_by(source.name, source.scene),
        };
        for (scene, step) in &source.entries_made {
            by_scene.entry(scene.clone()).or_default().insert(step.clone());
        }
    }
    for source in sources {
        source.entries = by_scene.remove(source.name).unwrap_or_default();
    }
}

/// Each scene has the room that those before it have left.
fn compile_scenes(bundle: &Bundle, sources: Vec<Source<'_>>) -> Vec<Arc<SceneData>> {
    let redos: Vec<_> = sources.iter().map(Source::redo).collect();
    let due = sources.iter().zip(&redos).filter(|(_, redo)| **redo == Redo::Compiling);
    let due: Vec<_> = due.map(|(source, _)| source).collect();
    // Side by side each has an equal share, and one that needs more is compiled again in its turn.
    let written = bundle.scenes.values().map(|scene| scene.steps.len() + scene.timings.len() + 1);
    let mut room = limits::STORY_STEPS + written.sum::<usize>();
    let share = room / due.len().max(1);
    let ahead = if due.len() >= SIDE_BY_SIDE { &due[..] } else { &[] };
    let mut ahead = parallel::map(ahead, |source| source.compile(bundle, share)).into_iter();
    let scenes = sources.into_iter().zip(redos).map(|(source, redo)| {
        let scene = match (source.previous, redo) {
            (Some((old, _)), Redo::Nothing) => old.clone(),
            (Some((old, _)), Redo::Localizing) => {
                Arc::new(source.into_data(bundle, old.compiled.clone()))
            }
            _ => {
                let fits = |it: &Compiled| {
                    it.size < room && it.diagnostics.iter().all(|found| found.code != Code::Limit)
                };
                let compiled =
                    ahead.next().filter(fits).unwrap_or_else(|| source.compile(bundle, room));
                Arc::new(source.into_data(bundle, Arc::new(compiled)))
            }
        };
        room = room.saturating_sub(scene.compiled.size);
        scene
    });
    scenes.collect()
}

impl Source<'_> {
    fn redo(&self) -> Redo {
        let kept = self
            .previous
            .filter(|(old, changes)| changes.spares(self.name) && old.entries == self.entries);
        kept.map_or(Redo::Compiling, |(old, changes)| changes.redo(&old.compiled))
    }

    fn compile(&self, bundle: &Bundle, room: usize) -> Compiled {
        let Self { name, scene, previous, entries, .. } = self;
        let comparable = previous.filter(|(_, changes)| !changes.rules);
        let earlier = comparable.map(|(old, _)| &*old.compiled);
        compile::compile(bundle, name, scene, entries, &BTreeMap::new(), earlier, room)
    }

    fn into_data(self, bundle: &Bundle, compiled: Arc<Compiled>) -> SceneData {
        SceneData {
            compiled,
            source: self.scene.clone(),
            fingerprint: OnceLock::new(),
            entries: self.entries,
            entries_made: self.entries_made,
            localized: for_each_locale(bundle),
            files: None,
        }
    }
}
