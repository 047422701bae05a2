//! A clip that a line names has no words noted until the line is reworded.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use cuewire_runtime::Story;
use cuewire_runtime::tooling::{self, VoiceState};
use cuewire_shared::doc::{Action, CastMember, Name, Scene, Step};

use super::{Listing, listed};

/// Notes the old words of recordings whose lines an edit reworded, and forgets the words of
/// files that it swapped for others.
pub fn notes_after_edit(old: &Story, new: &Story) -> Vec<Listing> {
    let (bundle, mut listings) = (tooling::bundle(new), Vec::new());
    let has_clips = |asset: &cuewire_shared::doc::Asset| asset.clip_length().is_some();
    if !bundle.assets.values().any(has_clips) {
        return listings;
    }
    for scene in reworded_scenes(old, new) {
        for locale in new.locales() {
            let was = tooling::voice_lines(old, scene, locale).into_iter();
            let was = was.filter(|line| line.state == VoiceState::Recorded);
            let was: HashMap<_, _> = was.map(|line| (line.id.clone(), line)).collect();
            if was.is_empty() {
                continue;
            }
            for line in tooling::voice_lines(new, scene, locale) {
                let Some(was) = was.get(&line.id) else { continue };
                let entry = listed(bundle, locale, &line.id);
                if was.named != line.named && entry.is_some_and(|entry| entry.file.is_none()) {
                    listings.push(Listing { locale: locale.into(), id: line.id, voice: None });
                } else if was.is_translated
                    && was.clip == line.clip
                    && was.words != line.words
                    && !was.words.is_empty()
                    && line.recorded_words.is_none()
                {
                    listings.push(Listing::accepting(bundle, locale, was));
                }
            }
        }
    }
    listings
}

/// Those whose lines may have other words or files. A cast member's colour changes every scene of a
/// game, and none of its lines.
fn reworded_scenes<'a>(old: &'a Story, new: &'a Story) -> Vec<&'a Name> {
    let (was, is) = (tooling::bundle(old), tooling::bundle(new));
    let is_retranslated = was.strings.differing(&is.strings, Arc::ptr_eq).any(|locale| {
        let both = was.strings.get(locale).zip(is.strings.get(locale));
        both.is_some_and(|(was, is)| {
            let mut ids = was.texts.differing(&is.texts, PartialEq::eq);
            ids.any(|id| !id.starts_with(CastMember::name_id("").as_str()))
        })
    });
    let reworded = BTreeSet::from_iter(was.scenes.differing(&is.scenes, has_same_lines));
    if reworded.is_empty() && !is_retranslated {
        return Vec::new();
    }
    let may_be = |scene: &&Name| {
        is_retranslated
            || reworded.contains(scene)
            || tooling::scenes_named(new, scene).iter().any(|named| reworded.contains(named))
    };
    tooling::changed_scenes(old, new).filter(may_be).collect()
}

fn has_same_lines(was: &Arc<Scene>, is: &Arc<Scene>) -> bool {
    let is_same = |was: &Step, is: &Step| {
        if let (Action::Say(was), Action::Say(is)) = (&was.action, &is.action) {
            return (&was.text, &was.voice) == (&is.text, &is.voice);
        }
        let speaks = |step: &Step| matches!(step.action, Action::Say(_) | Action::Use(_));
        was == is || !(speaks(was) || speaks(is))
    };
    let are_same = |was: &Arc<Step>, is: &Arc<Step>| {
        Arc::ptr_eq(was, is) || (was.id == is.id && is_same(was, is))
    };
    Arc::ptr_eq(was, is)
        || ((&was.id, &was.params) == (&is.id, &is.params)
            && was.steps.differing(&is.steps, are_same).next().is_none())
}
