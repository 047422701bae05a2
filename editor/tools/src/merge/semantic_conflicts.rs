//! Makes a conflict of changes that are each sound, and give an error together.
//!
//! Each result takes back as few of the other side's changes as it must to compile. The results
//! then differ in just those, and that is what a conflict is.

use std::collections::{BTreeMap, BTreeSet};

use cuewire_shared::doc::Bundle;
use cuewire_shared::file::{self, Shape};

use super::compile_errors::{Checker, CompileError};
use super::{files, values};
use crate::files::documents::DocKey;

/// Bounds the search, in steps compiled. Past it, a conflict is only wider than it need be.
const EFFORT: usize = 300_000;

/// A field or an entry in which a result differs from its own side.
type Change = (DocKey, Vec<String>);
type Changes = BTreeSet<Change>;

/// Returns the errors that neither of the `sides` has. `None` if one of those has more than it
/// had as `committed`, before renames were followed in it.
pub(super) fn make_conflicts(
    results: &mut [Bundle; 2],
    sides: &[Bundle; 2],
    committed: &[Bundle; 2],
    open: &BTreeSet<DocKey>,
) -> Option<BTreeSet<CompileError>> {
    let mut checker = Checker::new(open.iter().filter_map(DocKey::scene).cloned());
    let first = checker.errors(&results[0]);
    let is_one = DocKey::differing(&results[0], &results[1]).is_empty();
    let found = [first.clone(), if is_one { first } else { checker.errors(&results[1]) }];
    if found.iter().all(BTreeSet::is_empty) {
        return Some(BTreeSet::new());
    }
    checker.narrow_to(found.iter().flatten());
    let mut known = BTreeSet::new();
    for (side, committed) in sides.iter().zip(committed) {
        let errors = checker.errors(side);
        if !errors.is_empty() && side != committed && errors.len() > checker.errors(committed).len()
        {
            return None;
        }
        known.extend(errors);
    }
    for ((result, side), found) in results.iter_mut().zip(sides).zip(&found) {
        if !found.is_subset(&known) {
            *result = Search::new(result, side, open, &mut checker, known.clone()).run();
        }
    }
    Some(found.into_iter().flatten().filter(|error| !known.contains(error)).collect())
}

struct Search<'a> {
    result: &'a Bundle,
    /// Each open file, in the result and in its side.
    shapes: BTreeMap<DocKey, [Shape; 2]>,
    checker: &'a mut Checker,
    /// The errors that taking changes back need not mend.
    known: BTreeSet<CompileError>,
    tries_left: usize,
}

impl<'a> Search<'a> {
    fn new(
        result: &'a Bundle,
        side: &Bundle,
        open: &BTreeSet<DocKey>,
        checker: &'a mut Checker,
        known: BTreeSet<CompileError>,
    ) -> Self {
        let differing = DocKey::differing(result, side);
        let docs = open
            .intersection(&differing)
            .filter_map(|key| Some((key, key.get(result)?, key.get(side)?)));
        let (mut shapes, mut weight) = (BTreeMap::new(), 1);
        for (key, merged, own) in docs {
            weight = weight.max(merged.weight());
            shapes.insert(key.clone(), [files::shape(&merged), files::shape(&own)]);
        }
        Self { result, shapes, checker, known, tries_left: (EFFORT / weight).clamp(12, 400) }
    }

    fn run(mut self) -> Bundle {
        let all = self.changes(|_| true);
        // What is wrong even with none of the other side's changes is some other file's doing.
        let elsewhere = self.errors(&all).unwrap_or_default();
        self.known.extend(elsewhere);
        let mut undone = self.suspects(&all).unwrap_or(all);
        while self.spare(&Vec::from_iter(undone.clone()), &mut undone) {}
        let rewired = self.with_wires(&undone);
        let undone = if rewired != undone && self.mends(&rewired) { rewired } else { undone };
        self.without(&undone).unwrap_or_else(|| self.result.clone())
    }

    /// The other side's changes, by what the own side has in their place.
    fn changes(&self, is_wanted: impl Fn(Option<&Shape>) -> bool) -> Changes {
        let mut changes = Changes::new();
        for (key, shapes) in &self.shapes {
            values::combine(shapes.each_ref(), &mut |path, [_, own]| {
                let plays =
                    path.first().is_some_and(|f| !values::EDITOR_ONLY.contains(&f.as_str()));
                changes.extend((plays && is_wanted(own)).then(|| (key.clone(), path.to_vec())));
                None
            });
        }
        changes
    }

    /// Takes back what the errors speak of until there are none. `None` if that leads nowhere.
    fn suspects(&mut self, all: &Changes) -> Option<Changes> {
        let mut undone = Changes::new();
        loop {
            self.tries_left = self.tries_left.checked_sub(1)?;
            let (errors, before) = (self.errors(&undone)?, undone.len());
            if errors.is_empty() {
                return Some(undone);
            }
            let is_named = |(_, path): &&Change| {
                let entry = &path[path.len().min(2) - 1];
                errors.iter().take(200).any(|error| error.names(entry))
            };
            undone.extend(all.iter().filter(is_named).cloned());
            if undone.len() == before {
                return None;
            }
        }
    }

    /// Lets all of `some` stand if they can, or else what can of each half. Returns whether any do.
    fn spare(&mut self, some: &[Change], undone: &mut Changes) -> bool {
        if some.is_empty() || self.tries_left == 0 {
            return false;
        }
        self.tries_left -= 1;
        let fewer =
            undone.iter().filter(|change| some.binary_search(change).is_err()).cloned().collect();
        if self.mends(&fewer) {
            *undone = fewer;
            return true;
        }
        let (first, second) = some.split_at(some.len() / 2);
        !first.is_empty() && (self.spare(first, undone) | self.spare(second, undone))
    }

    /// A deleted step that comes back is wired in as it was.
    fn with_wires(&self, undone: &Changes) -> Changes {
        let steps = undone.iter().filter_map(|(_, path)| match &path[..] {
            [section, step] if section == "steps" => Some(file::to_compact(step)),
            _ => None,
        });
        let steps: Vec<_> = steps.collect();
        let leads_to_one = |own: Option<&Shape>| {
            let text = own.map(Shape::text).unwrap_or_default();
            steps.iter().any(|step| text == *step || text.contains(&format!("next: {step}")))
        };
        undone.iter().cloned().chain(self.changes(leads_to_one)).collect()
    }

    fn mends(&mut self, undone: &Changes) -> bool {
        self.errors(undone).is_some_and(|errors| errors.is_empty())
    }

    fn errors(&mut self, undone: &Changes) -> Option<Vec<CompileError>> {
        let errors = self.checker.errors(&self.without(undone)?);
        Some(errors.into_iter().filter(|error| !self.known.contains(error)).collect())
    }

    /// The result with some changes taken back.
    fn without(&self, undone: &Changes) -> Option<Bundle> {
        let mut bundle = self.result.clone();
        for key in BTreeSet::from_iter(undone.iter().map(|(key, _)| key)) {
            let shape =
                values::combine(self.shapes.get(key)?.each_ref(), &mut |path, [merged, own]| {
                    if undone.contains(&(key.clone(), path.to_vec())) { own } else { merged }
                        .cloned()
                });
            let mut doc = key.read(&shape.text()).ok()?;
            files::comments_mut(&mut doc).clone_from(files::comments(&key.get(self.result)?));
            key.put(&mut bundle, Some(doc));
        }
        Some(bundle)
    }
}
