//! Narrows a search of the documents to a few scenes, by what compiling them has found.
//! The documents may be newer than the story, and nothing here waits for a deferred one.

use std::collections::BTreeSet;
use std::sync::Arc;

use cuewire_shared::Diagnostic;
use cuewire_shared::doc::{Bundle, Name};

use crate::Story;
use crate::compile::{Compiled, IdStems};

/// The scenes that may play `scene` as a template, or go to it.
pub fn scenes_that_may_name(story: &Story, bundle: &Bundle, scene: &str) -> BTreeSet<Name> {
    let edited = edited(story, bundle);
    let reads_it = |it: &Compiled| {
        it.read.iter().any(|(read, _)| read.as_str() == scene || edited.contains(read))
    };
    compiled_so(story, reads_it).chain(edited.iter().cloned()).collect()
}

/// The scenes in which a step may have this id.
pub fn scenes_that_may_have_id(story: &Story, bundle: &Bundle, id: &str) -> BTreeSet<Name> {
    let stem = IdStems::of([id].into_iter());
    compiled_so(story, |it| it.id_stems.meet(&stem)).chain(edited(story, bundle)).collect()
}

fn edited(story: &Story, bundle: &Bundle) -> BTreeSet<Name> {
    story.last_whole().bundle().scenes.differing(&bundle.scenes, Arc::ptr_eq).cloned().collect()
}

/// With those that have errors, since a part of them may not be compiled.
fn compiled_so(story: &Story, is_so: impl Fn(&Compiled) -> bool) -> impl Iterator<Item = Name> {
    let all = story.last_whole().all_scenes().iter().map(|scene| &*scene.compiled);
    all.filter(move |it| is_so(it) || it.diagnostics.iter().any(Diagnostic::is_error))
        .map(|it| it.program.name.clone())
}
