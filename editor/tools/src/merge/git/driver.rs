//! Merging one file for git, which hands over nothing else, with what can be learnt of the rest.

use std::path::Path;

use cuewire_shared::diagnostic::Outcome;
use cuewire_shared::doc::Bundle;

use super::history::{History, Incoming};
use super::{Git, setup};
use crate::files::documents::{Doc, DocKey};
use crate::merge::files::{self, Inputs};
use crate::merge::mentions::Scope;
use crate::merge::projects::{self, ProjectMerge};
use crate::merge::versions::Versions;
use crate::merge::{Merged, single_file};
use crate::scene::renaming::Named;

/// Like [`crate::merge::merge`], as git's driver. `file` counts from the top of the repository, where git runs it.
pub fn merge_for_git(texts: [&str; 3], file: &Path) -> Outcome<Merged> {
    let git = Git(Path::new("."));
    setup::renew(git);
    let inputs = Inputs::read(texts)?;
    with_history(git, &inputs, file).unwrap_or_else(|| single_file::merge(inputs, Some(file)))
}

/// `None` if the commits cannot be told, or do not hold these versions.
fn with_history(git: Git<'_>, inputs: &Inputs, file: &Path) -> Option<Outcome<Merged>> {
    let (root, key) = files::place_of(file)?;
    let root = root.iter().map(|part| format!("{}/", part.to_string_lossy())).collect();
    let mut history = History::new(git, root);
    let committed = history.versions(&incoming(git)?)?;
    let mut versions = committed.clone();
    let mut former = None;
    for (side, doc) in versions.sides.iter_mut().zip(&inputs.sides) {
        let found = holder(side, &key, doc)?;
        former = former.or((found != key).then(|| found.clone()));
        move_scene(side, &found, &key)?;
    }
    // In a criss-cross, what git hands over may be an older ancestor, which would undo edits.
    if !history.is_criss_cross {
        let [base, _] = inputs.bases.as_ref().ok()?;
        former = match holder(&versions.base, &key, base) {
            Some(found) => Some(found),
            None if *base == files::blank(&key) => None,
            None => return None,
        };
    }
    if let Some(former) = former {
        versions
            .bases_mut()
            .filter(|base| key.get(base).is_none())
            .try_for_each(|base| move_scene(base, &former, &key))?;
    }
    let merge = ProjectMerge::new(&versions, &[key.clone()].into(), &projects::by_values).ok()?;
    // git may pair files that look unrelated from here.
    merge.results.iter().try_for_each(|result| key.get(result).map(drop))?;
    let needs_more = !merge.errors.is_empty() || has_more_to_follow(&committed, &merge);
    let is_unfinished = needs_more && !setup::is_hooked(git);
    Some(merge.file(&key).map(|merged| Merged { is_unfinished, ..merged }))
}

fn incoming(git: Git<'_>) -> Option<Incoming> {
    let label = std::env::var(setup::THEIR_LABEL).unwrap_or_default();
    let labelled = |label: &'_ str| {
        label.split_once(" (").map(|(id, _)| id.to_owned()).filter(|id| super::is_id(id))
    };
    if label.starts_with("Temporary merge branch") {
        None
    } else if let [commit] = &super::heads_being_merged()[..] {
        Some(Incoming { commit: commit.clone(), since: None })
    } else if let Some(reverted) = label.strip_prefix("parent of ").and_then(labelled) {
        Some(Incoming { commit: format!("{reverted}^"), since: Some(reverted) })
    } else {
        // Before 2.44 git gives no label, but a rebase lists what it has begun.
        let begun =
            || Some(git.read("rebase-merge/done")?.lines().last()?.split(' ').nth(1)?.to_owned());
        labelled(&label)
            .or_else(begun)
            .filter(|id| super::is_id(id))
            .map(|id| Incoming::picked(&id))
    }
}

/// Where a version has this document: under `key`, unless git has seen a scene's file renamed.
fn holder(bundle: &Bundle, key: &DocKey, doc: &Doc) -> Option<DocKey> {
    std::iter::once(key.clone())
        .chain(DocKey::all(bundle))
        .find(|key| key.get(bundle).as_ref() == Some(doc))
}

fn move_scene(bundle: &mut Bundle, from: &DocKey, to: &DocKey) -> Option<()> {
    match (from, to) {
        _ if from == to => {}
        (DocKey::Scene(old), DocKey::Scene(new)) if !bundle.scenes.contains_key(new) => {
            let scope = Scope { named: Named::Scene, owner: None };
            scope.renaming([(old.clone(), new.clone())].into()).apply(bundle);
        }
        _ => return None,
    }
    Some(())
}

/// Whether a rename reaches into a file that only one side changed, for which git calls no driver.
fn has_more_to_follow(committed: &Versions, merge: &ProjectMerge) -> bool {
    [(0, 1), (1, 0)].into_iter().any(|(own, other)| {
        let followed = DocKey::differing(&committed.sides[own], &merge.sides[own]);
        followed.iter().filter(|key| key.get(&merge.sides[own]).is_some()).any(|key| {
            let base = key.get(&committed.base);
            key.get(&committed.sides[other]) == base && key.get(&committed.sides[own]) != base
        })
    })
}
