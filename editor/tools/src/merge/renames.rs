//! Finds what each side renamed, and renames it in the other versions too.
//!
//! Only steps and scenes have ids, and only if the editor renamed them. All else is known by what
//! it stands for, and by the entries that now have the new name where they had the old.

use std::collections::{BTreeMap, BTreeSet};

use cuewire_shared::doc::{Bundle, Name, TextId};

use super::blend::Versions;
use super::mentions::{Mentions, Scope, all_in, successors};
use super::scenes;
use crate::scene::renaming::{Named, Renaming};

const OF_PROJECT: [Named; 6] =
    [Named::Scene, Named::Actor, Named::Variable, Named::Function, Named::Call, Named::Signal];
const OF_SCENE: [Named; 4] = [Named::Node, Named::Actor, Named::Mark, Named::Parameter];
/// One rename may hide another, as when a step and its mark both get new names.
const ROUNDS: usize = 4;

/// Something that the merge decided.
pub(super) struct Remark {
    /// `None` if it is about the whole project.
    pub scene: Option<Name>,
    pub text: String,
}

/// Rewrites the versions so that they call each thing by one name.
pub(super) fn reconcile(versions: &mut Versions) -> Vec<Remark> {
    let mut remarks = Vec::new();
    for _ in 0..ROUNDS {
        let mut has_found = false;
        for named in OF_PROJECT {
            has_found |= follow(versions, Scope { named, owner: None }, &mut remarks);
        }
        for scene in &Vec::from_iter(versions.base.scenes.keys().cloned()) {
            for named in OF_SCENE {
                has_found |= follow(versions, Scope { named, owner: Some(scene) }, &mut remarks);
            }
        }
        if !has_found {
            break;
        }
    }
    part_namesakes(versions, &mut remarks);
    remarks
}

fn part_namesakes(
    Versions { base, sides: [ours, theirs], .. }: &mut Versions,
    remarks: &mut Vec<Remark>,
) {
    for (scene, own) in &ours.scenes {
        let Some(other) = theirs.scenes.get(scene) else { continue };
        let before = base.scenes.get(scene).cloned().unwrap_or_default();
        let names = scenes::namesakes([&before, own, other]);
        remarks.extend(names.iter().map(|(name, new)| Remark {
            scene: Some(scene.clone()),
            text: format!("both sides added a step `{name}`, so theirs is now `{new}`"),
        }));
        Scope { named: Named::Node, owner: Some(scene) }.renaming(names).apply(theirs);
    }
}

/// Returns whether anything was renamed.
fn follow(versions: &mut Versions, scope: Scope<'_>, remarks: &mut Vec<Remark>) -> bool {
    let Versions { base, sides, .. } = &*versions;
    let [mut by_us, mut by_them] = sides.each_ref().map(|side| detect(base, side, scope));
    if by_us.is_empty() && by_them.is_empty() {
        return false;
    }
    let mut remark = |text| remarks.push(Remark { scene: scope.owner.cloned(), text });
    let (before, mentions) =
        (scope.mentions(base), sides.each_ref().map(|side| scope.mentions(side)));
    // A name that the other side gave to something else is left to conflict.
    let [in_ours, in_theirs] =
        [0, 1].map(|side| &scope.names(&sides[side]) | &all_in(&mentions[side]));
    by_us.retain(|old, us| {
        !in_theirs.contains(&us.new) || by_them.get(old).is_some_and(|them| them.new == us.new)
    });
    by_them.retain(|_, them| !in_ours.contains(&them.new));
    for (found, other) in [(&by_us, &mentions[1]), (&by_them, &mentions[0])] {
        for (old, Rename { new, .. }) in found.iter().filter(|(_, rename)| !rename.is_certain) {
            let is_new_use = |referrer| before.get(referrer).is_none_or(|was| !was.contains(old));
            if other.iter().any(|(referrer, is)| is.contains(old) && is_new_use(referrer)) {
                remark(format!(
                    "one side has `{new}` in place of `{old}`, so the other's uses of it now say `{new}`"
                ));
            }
        }
    }
    let [mut by_us, mut by_them] = [by_us, by_them]
        .map(|found| BTreeMap::from_iter(found.into_iter().map(|(old, r)| (old, r.new))));
    let mut for_theirs = BTreeMap::new();
    for (old, new) in &by_us {
        let theirs = by_them.remove(old);
        if let Some(theirs) = &theirs {
            remark(format!("both sides renamed `{old}`; it is now `{new}`, not `{theirs}`"));
        }
        for_theirs.insert(theirs.unwrap_or_else(|| old.clone()), new.clone());
    }
    // A side that gave the same name already may have used the old one again.
    for_theirs.retain(|_, new| !in_theirs.contains(new));
    scope.renaming(for_theirs).apply(&mut versions.sides[1]);
    scope.renaming(by_them.clone()).apply(&mut versions.sides[0]);
    by_us.extend(by_them);
    let renaming = scope.renaming(by_us);
    versions.bases_mut().for_each(|base| renaming.apply(base));
    !renaming.names.is_empty()
}

struct Rename {
    new: Name,
    /// Or it may have been deleted, and something else added.
    is_certain: bool,
}

/// By old name.
fn detect(base: &Bundle, side: &Bundle, scope: Scope<'_>) -> BTreeMap<Name, Rename> {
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
    let guesses = gone.difference(&is_used).filter_map(|old| {
        let alike =
            by_definition.get(&scope.definition(base, old, &changed)).cloned().unwrap_or_default();
        let candidates = match successors.get(old) {
            // Another step in the place of one is no rename.
            Some(Some(agreed)) if agreed.len() == 1 && scope.named != Named::Node => agreed.clone(),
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
    matches!(named, Named::Node | Named::Scene | Named::Mark | Named::Actor)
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
        let pinned = before.steps.get(*old).and_then(|step| step.id.as_ref());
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

/// What looks renamed in another file, from one file alone: a name that `side` has replaced
/// wherever `base` used it. It may as well be another speaker, say, so it is not simply followed.
pub(super) fn suspected(base: &Bundle, side: &Bundle, project: &Bundle) -> Vec<Renaming> {
    let suspect = |named| {
        let scope = Scope { named, owner: None };
        let mentions = [base, side].map(|bundle| scope.mentions(bundle));
        let [was_used, is_used] = mentions.each_ref().map(all_in);
        let defined = scope.names(project);
        let successors =
            successors(mentions.each_ref(), &(&was_used - &is_used), &(&is_used - &was_used));
        let pairs =
            successors.into_iter().filter_map(|(old, agreed)| Some((old, agreed?.pop_first()?)));
        scope.renaming(
            pairs.filter(|(old, new)| !defined.contains(old) || !defined.contains(new)).collect(),
        )
    };
    OF_PROJECT.into_iter().map(suspect).collect()
}
