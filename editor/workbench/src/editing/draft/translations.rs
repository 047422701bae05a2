//! Changes to a locale's translations and its list of recordings.

use std::sync::Arc;

use cuewire_runtime::tooling::{self, Refiling};
use cuewire_shared::doc::{Name, TextId, Translation};

use super::Draft;

impl Draft<'_> {
    pub(super) fn set_translation(&mut self, locale: Name, id: TextId, new: Option<Translation>) {
        let own = self.out.bundle.strings.get(&locale);
        let old = own.and_then(|own| own.texts.get(id.as_str()));
        let is_revision =
            old.zip(new.as_ref()).is_some_and(|(old, new)| !old.is_stale(&new.source));
        let before = tooling::bundle(&self.story).strings.get(&locale);
        // What is filed here may be showing for another text, and must not be typed over.
        if !is_revision
            && own.map(Arc::as_ptr) == before.map(Arc::as_ptr)
            && !tooling::is_filed_as_shown(&self.story, &locale, &id)
        {
            let filed = tooling::filed_as_shown(&self.story, &locale).strings.remove(&locale);
            self.out.bundle.strings.extend(filed.map(|filed| (locale.clone(), filed)));
        }
        let texts = &mut Arc::make_mut(self.out.bundle.strings.get_or_default(locale)).texts;
        match new {
            Some(translation) => drop(texts.insert(Name(id.0), translation)),
            None => drop(texts.remove(id.as_str())),
        }
    }

    fn refile(&mut self, locale: &str, refiling: &Refiling) {
        if let Some(strings) = self.out.bundle.strings.get_mut(locale) {
            *strings = Arc::new(refiling.applied_to(strings));
        }
    }

    pub(super) fn refile_orphans(&mut self) {
        let story = &self.story.clone();
        for locale in story.locales() {
            let refiling = tooling::refiling(story, locale);
            if refiling.texts.values().chain(refiling.voices.values()).any(Option::is_some) {
                self.refile(locale, &refiling);
            }
        }
    }

    /// A recording's file stays where it is.
    pub(super) fn remove_orphans(&mut self, locale: &str, list: &str, id: &str) {
        let refiling = tooling::refiling(&self.story, locale);
        let Some(strings) = self.out.bundle.strings.get_mut(locale).map(Arc::make_mut) else {
            return;
        };
        for orphan in refiling.ownerless_beside(list, id) {
            match list {
                "voices" => drop(strings.voices.remove(orphan)),
                _ => drop(strings.texts.remove(orphan)),
            }
        }
    }
}
