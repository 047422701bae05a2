//! Merges one file when the rest of each side's project is not to be had.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use cuewire_runtime::tooling::Folder;
use cuewire_shared::asset_path::PROJECT_FILE;
use cuewire_shared::diagnostic::Outcome;
use cuewire_shared::doc::{Bundle, CastMember, Name};

use super::compile_errors::{Checker, CompileError};
use super::files::{self, Inputs};
use super::mentions::{Scope, all_in};
use super::projects::{self, ProjectMerge};
use super::versions::Versions;
use super::{Merged, renames};
use crate::files::documents::{Doc, DocKey};
use crate::scene::renaming::Named;

/// Like [`super::merge`], within the project on disk that `file` is in, if any.
pub fn merge_at(texts: [&str; 3], file: &Path) -> Outcome<Merged> {
    merge(Inputs::read(texts)?, Some(file))
}

pub(super) fn merge(Inputs { bases, sides }: Inputs, file: Option<&Path>) -> Outcome<Merged> {
    let bases = bases?;
    let on_disk =
        file.and_then(project_around).filter(|(key, _)| files::is_of_kind(&sides[0], key));
    let known = on_disk.as_ref().map(|(_, project)| project.clone()).unwrap_or_default();
    let (key, project) = on_disk.unwrap_or_else(|| stand_in([&bases[0], &sides[0], &sides[1]]));
    let within = |doc: Doc| holding(&project, &key, doc);
    let versions = Versions::new(bases.map(within), sides.map(within));
    let mut merge = ProjectMerge::new(&versions, &[key.clone()].into(), &projects::by_values)?;
    let on_its_own = |bundle: &Bundle| {
        holding(&Bundle::default(), &key, key.get(bundle).unwrap_or_else(|| files::blank(&key)))
    };
    // Only the renaming side's result follows, so the other's new uses become a conflict.
    for (result, side) in merge.results.iter_mut().zip(&merge.sides) {
        let (mut file, known) =
            (on_its_own(result), if key == DocKey::Project { side } else { &known });
        for renaming in renames::suspected(&on_its_own(&merge.base), &on_its_own(side), known) {
            renaming.apply(&mut file);
        }
        key.put(result, key.get(&file));
    }
    merge.file(&key)
}

/// The errors that picking has made in a file, given that and the two that it was picked from.
pub(super) fn errors_of_picks(docs: &[Doc; 3]) -> Vec<String> {
    let (key, project) = stand_in([&docs[1], &docs[1], &docs[2]]);
    let mut checker = Checker::new(project.scenes.keys().cloned());
    let [picked, ours, theirs] =
        docs.clone().map(|doc| checker.errors(&holding(&project, &key, doc)));
    // Any other that one side has may be for want of the project.
    let is_old = |error: &CompileError| match error.is_dangling {
        true => ours.contains(error) && theirs.contains(error),
        false => ours.contains(error) || theirs.contains(error),
    };
    CompileError::messages(&picked.into_iter().filter(|error| !is_old(error)).collect())
}

fn holding(project: &Bundle, key: &DocKey, doc: Doc) -> Bundle {
    let mut bundle = project.clone();
    key.put(&mut bundle, Some(doc));
    bundle
}

fn project_around(file: &Path) -> Option<(DocKey, Bundle)> {
    let (root, key) = files::place_of(&std::path::absolute(file).ok()?)?;
    let folder = Folder::open(&root).ok()?;
    let is_sound =
        key == DocKey::Project || folder.unreadable.iter().all(|e| e.file != PROJECT_FILE);
    is_sound.then_some((key, folder.bundle))
}

/// A project in which the versions of a file compile as far as they can.
fn stand_in(docs: [&Doc; 3]) -> (DocKey, Bundle) {
    let [Doc::Scene(base), Doc::Scene(ours), Doc::Scene(theirs)] = docs else {
        let key = if matches!(docs[0], Doc::Project(_)) {
            DocKey::Project
        } else {
            DocKey::Strings("".into())
        };
        return (key, Bundle::default());
    };
    // A pinned id may collide with one that goes by the scene's name, and begins with that.
    let ids =
        [ours, theirs].into_iter().flat_map(|scene| scene.steps.values()).flat_map(|step| &step.id);
    let name = Name::from(
        ids.filter_map(|id| id.rsplit_once('.')).next().map_or("scene", |(scene, _)| scene),
    );
    let (scope, mut project) =
        (Scope { named: Named::Actor, owner: Some(&name) }, Bundle::default());
    // Whoever a version names without having them on stage is in the cast. An empty cast would let anyone in.
    let mut cast = BTreeSet::from([Name::default()]);
    for scene in [base, ours, theirs] {
        project.scenes.insert(name.clone(), scene.clone());
        cast.extend(&all_in(&scope.mentions(&project)) - &scope.names(&project));
    }
    Arc::make_mut(&mut project.project).cast =
        cast.into_iter().map(|key| (key, CastMember::default())).collect();
    (DocKey::Scene(name), project)
}
