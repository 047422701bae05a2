//! Tells what one side has renamed.
//!
//! Only steps and scenes have ids, and only if the editor renamed them. All else is known by what
//! it stands for, and by the entries that now have the new name where they had the old.

use std::collections::{BTreeMap, BTreeSet};

use cuewire_shared::doc::{Bundle, Name, TextId};

use crate::merge::mentions::{Mentions, Scope, all_in, successors};
use crate::scene::renaming::Named;

pub(super) struct Rename {
    pub new: Name,
    /// Or it may have been deleted, and something else added.
    pub is_certain: bool,
}

/// By old name.
pub(super) fn detect(base: &Bundle, side: &Bundle, scope: Scope<'_>) -> BTreeMap<Name, Rename> {
    let [before, after] = [base, side].map(|bundle| scope.names(bundle));
    let (mut gone, mut added) = (&before - &after, &after - &before);
    let changed = &gone | &added;
    let mut found = BTreeMap::new();
    for new in added.clone() {
        let old =
            earlier_name(base, side, scope, &new, &gone).filter(|old| !found.contains_key(old));
        if let Some(old) = old {
            gone.remove(&old);
            added.remove(&new);
            found.insert(old, Rename { new, is_certain: true });
        }
    }
    // Steps have ids to tell, and git pairs a scene's files by their names.
    let may_reuse = !matches!(scope.named, Named::Node | Named::Scene) && !before.is_empty();
    if added.is_empty() || gone.is_empty() && !may_reuse {
        return found;
    }
    let mentions = [base, side].map(|bundle| scope.mentions(bundle));
    if may_reuse {
        let reused = reused_names([base, side], scope, &mentions, &(&before & &after), &added);
        added = &added - &reused.values().map(|rename| rename.new.clone()).collect();
        found.extend(reused);
    }
    let [was_used, is_used] = mentions.each_ref().map(all_in);
    let successors = successors(mentions.each_ref(), &gone, &added);
    let mut by_definition = BTreeMap::<_, BTreeSet<_>>::new();
    for new in &added {
        by_definition.entry(scope.definition(side, new, &changed)).or_default().insert(new.clone());
    }
    let is_telling = has_telling_definition(scope.named);
    // Another step or shot in the place of one is no rename.
    let is_often_replaced = matches!(scope.named, Named::Node | Named::Shot);
    let guesses = gone.difference(&is_used).filter_map(|old| {
        let alike =
            by_definition.get(&scope.definition(base, old, &changed)).cloned().unwrap_or_default();
        let candidates = match successors.get(old) {
            Some(Some(agreed)) if agreed.len() == 1 && !is_often_replaced => agreed.clone(),
            Some(Some(agreed)) => agreed & &alike,
            None if is_telling => alike.clone(),
            None if !was_used.contains(old) => &alike - &is_used,
            Some(None) | None => return None,
        };
        let new = only(&candidates)?.clone();
        let is_certain = alike.contains(&new) && (successors.contains_key(old) || is_telling);
        Some((old.clone(), Rename { new, is_certain }))
    });
    let guesses: Vec<_> = guesses.collect();
    let undisputed = claimed_once(guesses.iter().map(|(_, rename)| &rename.new));
    found.extend(guesses.into_iter().filter(|(_, rename)| undisputed.contains(&rename.new)));
    found
}

/// A variable or a signal is much like any other, so being alike says little of one that is used.
fn has_telling_definition(named: Named) -> bool {
    matches!(
        named,
        Named::Node | Named::Scene | Named::Mark | Named::Shot | Named::Actor | Named::Skin
    )
}

/// The renames whose old name is among those `kept`, because something new has taken it: all that
/// mentioned it has one of `added` in its place, and that stands for what it stood for.
fn reused_names(
    [base, side]: [&Bundle; 2],
    scope: Scope<'_>,
    [before, after]: &[Mentions; 2],
    kept: &BTreeSet<Name>,
    added: &BTreeSet<Name>,
) -> BTreeMap<Name, Rename> {
    let still_meant = before.iter().filter_map(|(referrer, was)| Some(was & after.get(referrer)?));
    let left = kept - &still_meant.flatten().collect();
    let definition = |bundle, name: &Name| scope.definition(bundle, name, &BTreeSet::new());
    let is_used = all_in(after);
    let renames =
        successors([before, after], &left, added).into_iter().filter_map(|(old, agreed)| {
            let (new, was) = (only(&agreed?)?.clone(), definition(base, &old));
            let is_certain = definition(side, &old) != was;
            let is_taken =
                is_certain || !has_telling_definition(scope.named) && is_used.contains(&old);
            (is_taken && definition(side, &new) == was).then_some((old, Rename { new, is_certain }))
        });
    let renames: Vec<_> = renames.collect();
    let undisputed = claimed_once(renames.iter().map(|(_, rename)| &rename.new));
    renames.into_iter().filter(|(_, rename)| undisputed.contains(&rename.new)).collect()
}

fn only(names: &BTreeSet<Name>) -> Option<&Name> {
    names.first().filter(|_| names.len() == 1)
}

fn claimed_once<'a>(names: impl Iterator<Item = &'a Name>) -> BTreeSet<Name> {
    let mut counts = BTreeMap::<&Name, usize>::new();
    names.for_each(|name| *counts.entry(name).or_default() += 1);
    counts.into_iter().filter(|(_, count)| *count == 1).map(|(name, _)| name.clone()).collect()
}

/// What a step or a scene was called in the base, by its id.
fn earlier_name(
    base: &Bundle,
    side: &Bundle,
    scope: Scope<'_>,
    new: &Name,
    gone: &BTreeSet<Name>,
) -> Option<Name> {
    if scope.named == Named::Scene {
        let id = |bundle: &Bundle, name: &Name| {
            Some(bundle.scenes.get(name)?.id.clone().unwrap_or_else(|| TextId(name.0.clone())))
        };
        return gone.iter().find(|old| id(base, old) == id(side, new)).cloned();
    }
    let (before, after) =
        scope.scene(base).zip(scope.scene(side)).filter(|_| scope.named == Named::Node)?;
    let id = after.steps.get(new)?.id.as_ref();
    let name_in = |id: &TextId| id.rsplit_once('.').map(|(_, name)| Name::from(name));
    let was_pinned_so = |old: &&Name| {
        let pinned = before.steps.get(old).and_then(|step| step.id.as_ref());
        pinned.is_some_and(|pinned| {
            id.map_or(name_in(pinned).as_ref() == Some(new), |id| id == pinned)
        })
    };
    // A later step may have taken the old name, and then has an id of its own.
    let has_left = |old: &Name| {
        gone.contains(old) || after.steps.get(old).is_some_and(|step| step.id.is_some())
    };
    let unpinned =
        id.and_then(name_in).filter(|old| before.steps.get(old).is_some_and(|s| s.id.is_none()));
    unpinned.filter(has_left).or_else(|| gone.iter().find(was_pinned_so).cloned())
}
