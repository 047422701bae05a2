//! What the editor and the command line need of the runtime.
//!
//! **Internal.** No promise covers this module: it may change in any release.

#![allow(missing_docs)]

mod answering;
mod check;
mod explore;
mod export;
mod forcing;
mod looks;
mod mentions;
mod recording;
mod route_takes;
mod routes;
mod story_diff;
mod take;
mod texts;
mod time_values;
mod transcript;
mod waiting;

use std::collections::BTreeSet;

use cuewire_shared::Diagnostic;
use cuewire_shared::doc::{Bundle, Casting, DeclaredAction, Ease, Name, Scene, Table};

use crate::program::Act;
use crate::story::Locales;
use crate::{Problem, Story};

pub use answering::{choosing, has_timed_out, lasting};
pub use check::{
    PSEUDO, Refiling, VoiceLine, VoiceState, check_fit, check_orphans, check_project, check_scene,
    concerns_fit, filed_as_shown, is_filed_as_shown, refiling, voice_line, voice_lines,
};
pub use explore::{Exploration, Finding, FindingKind, SceneTimes, explore};
pub use export::{BorrowedStory, SplitExport, export, exported, lent_chapters, lent_index};
pub use looks::{Gauge, Misfit, Room, TextPart, check_borders, check_glyphs, check_text_overflow};
pub use mentions::{scenes_that_may_have_id, scenes_that_may_name};
pub use recording::{CueSpan, Recording};
pub use route_takes::{RouteCue, RouteTake, each_route_take};
pub use story_diff::{
    changed_scenes, paths_named_since, recompiled_scenes, same_scene, scene_paths,
};
pub use take::{Rehearsal, TakePlan};
pub use texts::{TextEntry, TextKind, TextSize, text_size, texts, texts_that_may_count};
pub use time_values::TimeValues;
pub use transcript::{check_takes, transcript};
pub use waiting::{Waiting, next_time, waiting};

pub use crate::clip::*;
pub use crate::folder::assets::{AssetCache, Stamp, used_paths, written_paths};
pub use crate::folder::boundary::inside;
pub use crate::folder::documents::Reading;
pub use crate::folder::portable::check_file_names;
pub use crate::folder::read::check_size;
pub use crate::folder::sheet::picture_names;
pub use crate::folder::{
    Folder, Source, files_under, read_bytes, read_document, read_head, read_text,
};
pub use crate::stage::fitting_zoom;

pub mod parallel {
    pub use crate::parallel::{map, map_with};
}

/// Compiles as far as the mistakes allow, and takes from `previous` what has not changed.
pub fn compile(bundle: Bundle, previous: Option<&Story>) -> Story {
    Story::compile(bundle, previous)
}

/// Like [`compile`], but quick for small edits in a long scene. The story plays as that one's would,
/// but may number its steps otherwise, so it is for the editor alone.
pub fn compile_edit(bundle: Bundle, previous: &Story) -> Story {
    previous.after_edit(bundle)
}

/// For an edit that bears on much of a large game: a story that is made at once, and compiles each
/// scene when that is first played. What looks at all of its scenes waits for the [`whole`].
pub fn defer_compiling(bundle: &Bundle, previous: &Story) -> Option<Story> {
    previous.deferring(bundle)
}

pub fn is_deferred(story: &Story) -> bool {
    story.is_deferred()
}

/// The same story, with every scene compiled.
pub fn whole(story: &Story) -> &Story {
    story.whole()
}

pub fn bundle(story: &Story) -> &Bundle {
    story.bundle()
}

/// A clone whose texts are prepared for it alone, and are freed with it. A pass over a whole game
/// takes one for each scene, or it would end up holding every line in every language.
pub fn detached(story: &Story) -> Story {
    story.detached()
}

/// As its file has it. A split story loads it.
pub fn scene_source<'a>(story: &'a Story, scene: &str) -> Option<&'a Scene> {
    Some(&story.scene(story.find_scene(scene)?).source)
}

/// What is wrong with the files that a split story has come to read, in a locale.
pub fn loading_findings(story: &Story, locale: Option<&str>) -> Vec<Diagnostic> {
    let held = story.held_scenes().filter(|_| story.is_split());
    let found = held.flat_map(|scene| compile_diagnostics(story, scene.name(), locale));
    Vec::from_iter(found).into_iter().chain(story.failed_loads()).collect()
}

/// How far a change has come, `share` of the way through its time.
pub fn eased(ease: Ease, share: f64) -> f64 {
    crate::stage::eased(ease, share)
}

/// The roles of a scene and of its templates.
pub fn roles_of<'a>(story: &'a Story, scene: &str) -> &'a [(Name, Casting)] {
    story.find_scene(scene).map_or(&[], |scene| &story.scene(scene).compiled.program.roles)
}

/// The scenes that play this one as a template, directly or through another.
pub fn users_of<'a>(story: &'a Story, template: &'a str) -> impl Iterator<Item = &'a str> {
    story.scenes().filter(move |name| {
        let scene = story.find_scene(name).filter(|_| *name != template);
        let mut scopes =
            scene.into_iter().flat_map(|it| story.scene(it).compiled.program.scopes.iter());
        scopes.any(|scope| scope.scene.as_deref() == Some(template))
    })
}

/// Every scene that another plays as a template.
pub fn used_templates(story: &Story) -> BTreeSet<&Name> {
    let scenes = story.scenes().filter_map(|name| story.find_scene(name));
    let scopes = scenes.flat_map(|scene| story.scene(scene).compiled.program.scopes.iter().skip(1));
    scopes.filter_map(|scope| scope.scene.as_ref()).collect()
}

/// Where a sheet's frame has a slice, in pixels from its top left.
pub fn slice_of(picture: &crate::Picture<'_>, name: &str) -> Option<cuewire_shared::Point> {
    picture.slice(name)
}

pub fn diagnostic(problem: &Problem) -> &Diagnostic {
    &problem.0
}

/// What is known to be wrong with a scene in one locale before it is played.
pub fn compile_diagnostics(story: &Story, scene: &str, locale: Option<&str>) -> Vec<Diagnostic> {
    let (Some(scene), Ok(locale)) = (story.find_scene(scene), story.locale_named(locale)) else {
        return Vec::new();
    };
    let in_locale = |locale| &story.playable(scene, Locales::both(locale)).text.diagnostics;
    let source = crate::program::LocaleIx::SOURCE;
    let everywhere = in_locale(source).iter().filter(|d| d.locale.is_none() && locale != source);
    story
        .scene(scene)
        .compiled
        .diagnostics
        .iter()
        .chain(everywhere)
        .chain(in_locale(locale))
        .cloned()
        .collect()
}

/// Whether compiling a scene found an error.
pub fn has_errors(story: &Story, scene: &str) -> bool {
    let compiled = story.find_scene(scene).map(|scene| &story.scene(scene).compiled);
    compiled.is_some_and(|compiled| compiled.diagnostics.iter().any(Diagnostic::is_error))
}

/// The templates and `Goto` targets that a scene names, whether or not they are there.
pub fn scenes_named(story: &Story, scene: &str) -> Vec<Name> {
    let read = story.find_scene(scene).into_iter().flat_map(|ix| &story.scene(ix).compiled.read);
    read.map(|(name, _)| name.clone()).collect()
}

/// A scene, and each that a chain of `Goto`s leads to from it. In a split story that would load a
/// whole game, so there it is the scene alone.
pub fn scenes_reached(story: &Story, scene: &str) -> BTreeSet<Name> {
    let (mut reached, mut pending) = (BTreeSet::new(), vec![Name::from(scene)]);
    while let Some(name) = pending.pop() {
        let unvisited =
            story.find_scene(&name).filter(|_| !story.is_split() && !reached.contains(&name));
        reached.insert(name);
        for step in
            unvisited.into_iter().flat_map(|ix| story.scene(ix).compiled.program.steps.iter())
        {
            if let Act::Goto { scene, .. } = &step.act {
                pending.push(scene.clone());
            }
        }
    }
    reached
}

/// The files of the game's own kinds that steps name. They may be missing.
pub fn game_files(story: &Story) -> impl Iterator<Item = &str> {
    story.all_scenes().iter().flat_map(|it| &it.compiled.program.game_files).map(Name::as_str)
}

/// What a game's `actions!` declares.
pub fn declared_actions<A: crate::action::Action>() -> Table<DeclaredAction> {
    crate::action::declared::<A>()
}
