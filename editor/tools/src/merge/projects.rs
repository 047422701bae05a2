//! Merges whole projects: names first, then each file's values, then what must not hold together.

use std::collections::BTreeSet;
use std::sync::Arc;

use cuewire_shared::diagnostic::Outcome;
use cuewire_shared::doc::{Bundle, Scene};
use cuewire_shared::file::{Comments, Shape};

use super::compile_errors::CompileError;
use super::renames::{self, Remark};
use super::semantic_conflicts::make_conflicts;
use super::versions::Versions;
use super::{Marked, Merged, Side, files, scenes, values};
use crate::files::documents::{Doc, DocKey};

pub(super) struct ProjectMerge {
    /// With both sides' renames followed.
    pub base: Bundle,
    /// Each side with the other's renames followed.
    pub sides: [Bundle; 2],
    /// With each conflict settled our way, and theirs.
    pub results: [Bundle; 2],
    pub remarks: Vec<Remark>,
    /// The errors that the two sides' changes gave together.
    pub errors: BTreeSet<CompileError>,
}

/// Makes the two results from versions whose names agree.
pub(super) type Combine<'a> = dyn Fn(&Versions) -> Outcome<[Bundle; 2]> + 'a;

impl ProjectMerge {
    /// Only in the `open` files are changes that give an error together made a conflict.
    pub fn new(
        versions: &Versions,
        open: &BTreeSet<DocKey>,
        combine: &Combine<'_>,
    ) -> Outcome<Self> {
        let mut renamed = versions.clone();
        let remarks = renames::reconcile(&mut renamed);
        let mut results = combine(&renamed)?;
        if let Some(errors) = make_conflicts(&mut results, &renamed.sides, &versions.sides, open) {
            return Ok(Self { base: renamed.base, sides: renamed.sides, results, remarks, errors });
        }
        // Following a rename broke the other side, so the two names are left to conflict.
        let (mut results, sides) = (combine(versions)?, versions.sides.clone());
        let errors = make_conflicts(&mut results, &sides, &sides, open).unwrap_or_default();
        Ok(Self { base: versions.base.clone(), sides, results, remarks: Vec::new(), errors })
    }

    /// One of the files, tidied up.
    pub fn file(&self, key: &DocKey) -> Outcome<Merged> {
        let doc = |bundle| key.get(bundle).unwrap_or_else(|| files::blank(key));
        let (sides, mut results) =
            (self.sides.each_ref().map(doc), self.results.each_ref().map(doc));
        let is_about_it =
            |remark: &&Remark| remark.scene.clone().is_none_or(|s| DocKey::Scene(s) == *key);
        let mut warnings: Vec<_> =
            self.remarks.iter().filter(is_about_it).map(|r| r.text.clone()).collect();
        if let ([Doc::Scene(ours), Doc::Scene(theirs)], [Doc::Scene(first), Doc::Scene(second)]) =
            (&sides, &results)
        {
            let mut tidied = [first, second].map(|scene| Scene::clone(scene));
            warnings.extend(scenes::review([ours, theirs], &mut tidied));
            results = tidied.map(|scene| Doc::Scene(Arc::new(scene)));
        }
        if results[0] != results[1] {
            keep_comments_with_entries(&mut results, &sides);
            warnings.extend(
                self.error_messages()
                    .iter()
                    .map(|error| format!("with both sides' changes {error}")),
            );
        }
        let file = Marked::between(
            &files::readable_text(&results[0])?,
            &files::readable_text(&results[1])?,
        );
        Ok(Merged { file, warnings, is_unfinished: false })
    }

    pub fn error_messages(&self) -> Vec<String> {
        CompileError::messages(&self.errors)
    }
}

/// An entry that only one result has, has its comments inside the marks with it.
fn keep_comments_with_entries(results: &mut [Doc; 2], sides: &[Doc; 2]) {
    fn entries(file: &Shape) -> BTreeSet<(&str, &str)> {
        let tables = file.children.iter().filter(|field| field.bracket == Some('{'));
        let entries =
            tables.flat_map(|field| field.children.iter().map(move |entry| (field, entry)));
        entries
            .filter_map(|(field, entry)| field.key.as_deref().zip(entry.key.as_deref()))
            .collect()
    }
    let shapes = results.each_ref().map(files::shape);
    for (field, key) in entries(&shapes[0]).symmetric_difference(&entries(&shapes[1])) {
        for (result, own) in results.iter_mut().zip(sides) {
            files::comments_mut(result).copy_entry(files::comments(own), field, key);
        }
    }
}

/// Merges each file by its values.
pub(super) fn by_values(versions: &Versions) -> Outcome<[Bundle; 2]> {
    let mut results = versions.sides.clone();
    for key in DocKey::differing(&versions.sides[0], &versions.sides[1]) {
        let base = key.get(&versions.base);
        let rival = versions.rival_base.as_ref().map(|rival| key.get(rival)).filter(|r| *r != base);
        let docs = match versions.sides.each_ref().map(|side| key.get(side)) {
            [same, changed] | [changed, same] if rival.is_none() && same == base => {
                [changed.clone(), changed]
            }
            [Some(ours), Some(theirs)] => {
                let or_blank = |doc: Option<Doc>| doc.unwrap_or_else(|| files::blank(&key));
                merge_file(&key, &or_blank(base), rival.map(or_blank).as_ref(), [ours, theirs])?
                    .map(Some)
            }
            edited_and_deleted => edited_and_deleted,
        };
        results.iter_mut().zip(docs).for_each(|(result, doc)| key.put(result, doc));
    }
    Ok(results)
}

fn merge_file(
    key: &DocKey,
    base: &Doc,
    rival: Option<&Doc>,
    mut sides: [Doc; 2],
) -> Outcome<[Doc; 2]> {
    if let (Doc::Scene(base), [Doc::Scene(ours), Doc::Scene(theirs)]) = (base, &mut sides) {
        scenes::chain_insertions(base, Arc::make_mut(ours), Arc::make_mut(theirs));
    }
    let docs = [base, &sides[0], &sides[1]];
    let mut shapes = docs.map(files::shape);
    if let Some(rival) = rival {
        shapes[0] = values::common_base([&shapes[0], &files::shape(rival)]);
    }
    let [ours, theirs] = Side::BOTH.map(|winner| -> Outcome<Doc> {
        let mut result = key.read(&values::merge_file(&shapes, winner).text())?;
        *files::comments_mut(&mut result) =
            Comments::merged(docs.map(files::comments), &result.text());
        Ok(result)
    });
    Ok([ours?, theirs?])
}
