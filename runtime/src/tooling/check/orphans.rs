//! Translations and recordings that are filed under an id which is not their text's.

use std::collections::{BTreeMap, HashMap, HashSet};

use cuewire_shared::doc::{Bundle, Casting, Name, Strings, Table};
use cuewire_shared::{Code, Diagnostic, asset_path};

use super::voices::{VoiceState, voice_lines};
use crate::Story;
use crate::compile::IdStems;
use crate::compile::locale::family::without_numbers;
use crate::compile::locale::translations::matched;
use crate::program::{SceneIx, TextIx, TextSource};
use crate::tooling::texts::is_listed;

/// More ids would not help a reader to find the cause.
const MOST_NAMED: usize = 5;

/// For each entry that is in the wrong place, the id of its owner if that is plain.
type Moves = BTreeMap<Name, Option<Name>>;

/// What is amiss in one locale's `strings.ron`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Refiling {
    pub texts: Moves,
    pub voices: Moves,
}

impl Refiling {
    /// Those of `texts` or `voices` that have no owner, and share a warning with `id`.
    pub fn ownerless_beside<'a>(
        &'a self,
        list: &str,
        id: &'a str,
    ) -> impl Iterator<Item = &'a Name> {
        let moves = if list == "voices" { &self.voices } else { &self.texts };
        let ownerless = moves.iter().filter(|(_, owner)| owner.is_none()).map(|(id, _)| id);
        ownerless.filter(move |other| scene_part(other) == scene_part(id))
    }

    /// The file with each entry that has an owner under that owner's id. None is lost: one that
    /// is in the way gets an id that nothing has.
    pub fn applied_to(&self, strings: &Strings) -> Strings {
        let (texts, voices) =
            (moved(&strings.texts, &self.texts), moved(&strings.voices, &self.voices));
        Strings { texts, voices, ..strings.clone() }
    }
}

fn moved<V: Clone>(table: &Table<V>, moves: &Moves) -> Table<V> {
    let mut table = table.clone();
    let taken: Vec<_> = moves
        .iter()
        .filter_map(|(id, owner)| Some((id, owner.as_ref(), table.remove(id)?)))
        .collect();
    let (owned, ownerless): (Vec<_>, Vec<_>) =
        taken.into_iter().partition(|(_, owner, _)| owner.is_some());
    let mut displaced: Vec<_> =
        ownerless.into_iter().map(|(id, _, entry)| (id.clone(), entry)).collect();
    for (id, owner, entry) in owned {
        let owner = owner.unwrap_or(id);
        displaced.extend(table.insert(owner.clone(), entry).map(|entry| (owner.clone(), entry)));
    }
    for (mut id, entry) in displaced {
        // Under an id that is a place, it would show for whatever stands there next.
        while table.contains_key(&id) || without_numbers(&id).is_some() {
            id = format!("{}.{}_old", scene_part(&id), local(&id).replace('.', "_")).into();
        }
        table.insert(id, entry);
    }
    table
}

/// The id without its scene, which a move or a rename of the scene leaves as it was.
fn local(id: &str) -> &str {
    id.split_once('.').map_or(id, |(_, local)| local)
}

fn scene_part(id: &str) -> &str {
    id.split(['.', ':']).next().unwrap_or(id)
}

/// Finds owners among the texts that lack an entry, given as their ids and words. An owner is
/// plain if it alone has the orphan's words and the id's last parts, or else its words.
fn adopt(orphans: &[(&Name, Option<&str>)], lacking: &[(&str, &str)], moves: &mut Moves) {
    let mut taken = HashSet::new();
    moves.extend(orphans.iter().map(|(id, _)| ((*id).clone(), None)));
    for (by_id, by_words) in [(true, true), (false, true), (true, false)] {
        let mut groups = HashMap::<_, (Vec<&Name>, Vec<&str>)>::new();
        let key = |id, words| (by_id.then(|| local(id)), by_words.then_some(words));
        for &(id, words) in
            orphans.iter().filter(|(id, words)| moves[*id].is_none() && words.is_some() == by_words)
        {
            groups.entry(key(id.as_str(), words.unwrap_or_default())).or_default().0.push(id);
        }
        for &(id, words) in lacking.iter().filter(|(id, _)| !taken.contains(id)) {
            groups.get_mut(&key(id, words)).into_iter().for_each(|group| group.1.push(id));
        }
        let plain =
            groups.values().filter(|(orphans, owners)| orphans.len() == 1 && owners.len() == 1);
        let plain: Vec<_> = plain.map(|(orphans, owners)| (orphans[0], owners[0])).collect();
        taken.extend(plain.iter().map(|(_, owner)| *owner));
        moves.extend(plain.into_iter().map(|(id, owner)| (id.clone(), Some(owner.into()))));
    }
}

fn all_texts(story: &Story) -> impl Iterator<Item = &TextSource> {
    story.all_scenes().iter().flat_map(|scene| scene.compiled.program.texts.iter())
}

/// Whether to look for the owners of translations that show for no text.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Adopting {
    Yes,
    No,
}

/// As is usual. Counting shows it, with no set of a whole game's ids.
fn is_all_in_place(story: &Story, strings: &Strings) -> bool {
    let mut shown = Vec::with_capacity(all_texts(story).count());
    for program in story.all_scenes().iter().map(|scene| &scene.compiled.program) {
        for (text, filed) in program.texts.iter().zip(matched(program, strings)) {
            match filed {
                Some((id, _)) if text.ids().all(|own| own.as_str() != id.as_str()) => return false,
                filed => shown.extend(filed.map(|(id, _)| std::ptr::from_ref(id))),
            }
        }
    }
    shown.sort_unstable();
    shown.dedup();
    shown.len() == strings.texts.values().filter(|filed| !filed.text.is_empty()).count()
}

fn misfiled_texts(story: &Story, strings: &Strings, adopting: Adopting) -> Moves {
    if is_all_in_place(story, strings) {
        return Moves::new();
    }
    let (mut moves, mut lacking, mut shown) = (Moves::new(), Vec::new(), HashSet::new());
    let mut in_place = HashSet::new();
    for (scene, data) in story.all_scenes().iter().enumerate() {
        let program = &data.compiled.program;
        for (at, (text, filed)) in program.texts.iter().zip(matched(program, strings)).enumerate() {
            let is_listed = || is_listed(story, SceneIx::new(scene), TextIx::new(at));
            match filed {
                Some((id, _)) if text.ids().any(|own| own.as_str() == id.as_str()) => {
                    in_place.extend([id])
                }
                Some((id, _)) if is_listed() => {
                    drop(moves.insert(id.clone(), Some(text.id.as_str().into())))
                }
                None if adopting == Adopting::Yes && is_listed() => {
                    lacking.push((text.id.as_str(), text.source.as_str()))
                }
                _ => {}
            }
            shown.extend(filed.map(|(id, _)| id.as_str()));
        }
    }
    // One that shows for its own text is never taken from it.
    moves.retain(|id, _| !in_place.contains(id));
    lacking.sort_unstable();
    lacking.dedup();
    // A cast member who has no line yet still owns their name.
    let is_of_cast = |id: &str| {
        id.strip_prefix("cast:").is_some_and(|key| story.bundle().project.cast.contains_key(key))
    };
    let orphans = strings
        .texts
        .iter()
        .filter(|(id, t)| !t.text.is_empty() && !shown.contains(id.as_str()) && !is_of_cast(id));
    let orphans: Vec<_> =
        orphans.map(|(id, t)| (id, Some(t.source.as_str()).filter(|s| !s.is_empty()))).collect();
    adopt(&orphans, &lacking, &mut moves);
    moves
}

fn misfiled_voices(story: &Story, strings: &Strings, locale: &str) -> Moves {
    let mut moves = Moves::new();
    // One with no file only notes what a line's own clip says.
    let mut listed = strings.voices.iter().filter(|(_, voice)| voice.file.is_some()).peekable();
    if listed.peek().is_none() {
        return moves;
    }
    let ids: HashSet<_> =
        all_texts(story).flat_map(TextSource::ids).map(|id| id.as_str()).collect();
    let lines: Vec<_> =
        story.scenes().flat_map(|scene| voice_lines(&story.detached(), scene, locale)).collect();
    let wanting = lines.iter().filter(|line| line.state != VoiceState::Recorded || line.is_stale());
    let mut lacking: Vec<_> = wanting.map(|line| (line.id.as_str(), line.words.as_str())).collect();
    lacking.sort_unstable();
    lacking.dedup();
    // A stale one may be another line's, if the two have changed places.
    let stale: HashSet<_> =
        lines.iter().filter(|line| line.is_stale()).map(|line| line.id.as_str()).collect();
    let is_owned = |id: &str| ids.contains(id) || ids.contains(Casting::line_of(id));
    let orphans = listed.filter(|(id, _)| !is_owned(id) || stale.contains(id.as_str()));
    let orphans: Vec<_> = orphans.map(|(id, voice)| (id, voice.words.as_deref())).collect();
    adopt(&orphans, &lacking, &mut moves);
    moves.retain(|id, owner| owner.is_some() || !is_owned(id));
    moves
}

/// Meaningless if a scene cannot be read, since all of its texts would seem to be gone.
pub fn refiling(story: &Story, locale: &str) -> Refiling {
    let Some(strings) = story.bundle().strings.get(locale) else { return Refiling::default() };
    let is_source = locale == story.bundle().project.source_locale();
    let texts =
        if is_source { Moves::new() } else { misfiled_texts(story, strings, Adopting::Yes) };
    Refiling { texts, voices: misfiled_voices(story, strings, locale) }
}

/// The story's documents, with each of a locale's translations under the id of the text that
/// shows it, and no other under a text's id.
pub fn filed_as_shown(story: &Story, locale: &str) -> Bundle {
    let mut bundle = story.bundle().clone();
    if let Some(strings) = bundle.strings.get_mut(locale) {
        let ids: HashSet<_> = all_texts(story).map(|text| text.id.as_str()).collect();
        let mut texts = misfiled_texts(story, strings, Adopting::No);
        texts.retain(|id, owner| owner.is_some() || ids.contains(id.as_str()));
        if !texts.is_empty() {
            *strings = Refiling { texts, voices: Moves::new() }.applied_to(strings).into();
        }
    }
    bundle
}

/// Whether [`filed_as_shown`] would leave an id's entry, and those near it, where they are.
pub fn is_filed_as_shown(story: &Story, locale: &str, id: &str) -> bool {
    let Some(strings) = story.bundle().strings.get(locale) else { return true };
    let stem = IdStems::of([id].into_iter());
    let mut is_ownerless = strings.texts.get(id).is_some_and(|filed| !filed.text.is_empty());
    for scene in story.all_scenes().iter().filter(|it| it.compiled.id_stems.meet(&stem)) {
        let program = &scene.compiled.program;
        for (text, (filed, _)) in
            program.texts.iter().zip(matched(program, strings)).filter_map(|(a, b)| Some((a, b?)))
        {
            if text.ids().all(|own| own.as_str() != filed.as_str()) {
                return false;
            }
            is_ownerless &= filed.as_str() != id;
        }
    }
    !is_ownerless
}

fn listed(ids: impl ExactSizeIterator<Item = impl std::fmt::Display>) -> String {
    let more = ids.len().saturating_sub(MOST_NAMED);
    let named: Vec<_> = ids.take(MOST_NAMED).map(|id| format!("`{id}`")).collect();
    named.join(", ") + &if more > 0 { format!(" and {more} more") } else { String::new() }
}

/// One warning for each scene that had them, so that a moved file is not a flood.
fn report(moves: &Moves, (field, noun): (&str, &str), locale: &str, found: &mut Vec<Diagnostic>) {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for (id, owner) in moves {
        groups.entry((scene_part(id), owner.is_some())).or_default().push((id, owner));
    }
    for group in groups.into_values() {
        let (ids, noun) = (
            listed(group.iter().map(|(id, _)| id)),
            format!("{noun}{}", if group.len() > 1 { "s" } else { "" }),
        );
        let owners: Vec<_> = group.iter().filter_map(|(_, owner)| owner.as_ref()).collect();
        let (message, hint) = match owners.is_empty() {
            true => (
                format!("no line owns the {locale} {noun} {ids} any more"),
                "give its line that `id` again, or remove it; no export holds it".to_owned(),
            ),
            false => (
                format!("the {locale} {noun} {ids} seem{} to be for {}", if group.len() > 1 { "" } else { "s" }, listed(owners.iter())),
                "something was moved or renamed by hand: repair it in the Problems panel, or change the id here".to_owned(),
            ),
        };
        let orphan = Diagnostic::new(Code::Orphan, message, hint).in_locale(locale);
        found.push(orphan.in_file(asset_path::strings_file(locale)).at(&[field, group[0].0]));
    }
}

/// For a story whose files could all be read. It waits until the scenes have no errors, since
/// those can hide texts.
pub fn check_orphans(story: &Story) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    let has_errors = story.diagnostics().any(Diagnostic::is_error);
    let locales = Vec::from_iter(story.locales().filter(|_| !has_errors));
    let refilings = crate::parallel::map(&locales, |locale| refiling(story, locale));
    for (locale, Refiling { texts, voices }) in locales.into_iter().zip(refilings) {
        report(&texts, ("texts", "translation"), locale, &mut found);
        report(&voices, ("voices", "recording"), locale, &mut found);
    }
    found
}
