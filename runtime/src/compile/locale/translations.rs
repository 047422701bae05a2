//! Which translation is a text's own.
//!
//! An option or an item with no id is known by its place, which a change by hand can give to
//! another. So a translation follows the words that it was made from, and never shows for others.

use std::collections::{BTreeSet, HashMap, HashSet};

use cuewire_shared::doc::{Name, Strings, Translation};
use cuewire_shared::names::similarity;

use super::family::Family;
use crate::program::{Program, TextSource};

/// A translation, and the id that it is filed under.
pub(crate) type Filed<'a> = (&'a Name, &'a Translation);

fn filed_in<'a>(strings: &'a Strings, family: &Family<'_>) -> Vec<Filed<'a>> {
    let near = strings.texts.with_prefix(family.stem());
    near.filter(|(id, t)| !t.text.is_empty() && family.has(id)).collect()
}

/// For each of a program's texts, the translation that shows.
pub(crate) fn matched<'a>(program: &Program, strings: &'a Strings) -> Vec<Option<Filed<'a>>> {
    let texts = &program.texts;
    let mut table = strings.texts.cursor();
    let filed = |text: &TextSource| {
        let filed = text.ids().find_map(|id| table.find(id).filter(|(_, it)| !it.text.is_empty()));
        // The line that it repeats may have come to say something else.
        filed.filter(|(_, translation)| !(text.is_repeat && translation.is_stale(&text.source)))
    };
    let mut found: Vec<_> = texts.iter().map(filed).collect();
    let is_fresh = |at: usize| found[at].is_some_and(|(_, t)| !t.is_stale(&texts[at].source));
    let (fresh, doubtful): (Vec<_>, Vec<_>) = (0..texts.len()).partition(|at| is_fresh(*at));
    let both = |text| [Family::of(program, text), Family::of_shared(program, text)];
    let families: BTreeSet<_> =
        doubtful.iter().flat_map(|at| both(&texts[*at])).flatten().collect();
    let (mut spare, mut family_of) = (Vec::new(), HashMap::new());
    for family in &families {
        let members = filed_in(strings, family);
        family_of.extend(members.iter().map(|(id, _)| (*id, family)));
        spare.extend(members);
    }
    spare.extend(doubtful.iter().filter_map(|at| found[*at]));
    if spare.is_empty() {
        return found;
    }
    let in_use: HashSet<_> = fresh.iter().filter_map(|at| Some(found[*at]?.0)).collect();
    spare.retain(|(id, _)| !in_use.contains(id));
    spare.sort_by_key(|(id, _)| *id);
    spare.dedup_by_key(|(id, _)| *id);
    let mut by_source = HashMap::<&str, Vec<Filed<'a>>>::new();
    spare.into_iter().for_each(|filed| by_source.entry(&filed.1.source).or_default().push(filed));
    let own = found.clone();
    let mut moved = HashSet::new();
    for &at in &doubtful {
        let alike = by_source.get(texts[at].source.as_str()).into_iter().flatten();
        // Each use of a template takes the one that is filed for the template.
        let is_shared =
            |id: &Name| Family::of_shared(program, &texts[at]).is_some_and(|own| own.has(id));
        let free = alike.filter(|(id, _)| !moved.contains(id) || is_shared(id));
        if let Some(filed) = free.min_by_key(|(id, _)| usize::MAX - shared_start(id, &texts[at].id))
        {
            found[at] = Some(*filed);
            moved.insert(filed.0);
        }
    }
    let reordered: HashSet<_> = moved.iter().filter_map(|id| family_of.get(id)).collect();
    for at in doubtful {
        let Some((id, translation)) = own[at].filter(|_| found[at] == own[at]) else { continue };
        let is_another_s = family_of.get(id).is_some_and(|own| {
            reordered.contains(own) || is_nearer_to_a_sibling(program, at, &translation.source)
        });
        if moved.contains(id) || is_another_s {
            found[at] = None;
        }
    }
    found
}

fn shared_start(a: &str, b: &str) -> usize {
    a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count()
}

/// Whether a stale translation seems made for a neighbour, as after a swap and a rewording.
fn is_nearer_to_a_sibling(program: &Program, at: usize, translated: &str) -> bool {
    const NEIGHBOURS: usize = 32;
    let texts = &program.texts;
    let (own, likeness) =
        (Family::of(program, &texts[at]), similarity(translated, &texts[at].source));
    let near = at.saturating_sub(NEIGHBOURS)..texts.len().min(at + NEIGHBOURS);
    let mut siblings = near.map(|at| &texts[at]).filter(|text| Family::of(program, text) == own);
    siblings.any(|text| similarity(translated, &text.source) > likeness.max(0.5))
}
