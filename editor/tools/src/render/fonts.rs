//! What a locale's texts are set in: the project's fonts, then the embedded, then the system's.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use cuewire_assets::fonts;
use cuewire_runtime::tooling::{inside, read_bytes};
use fontique::{Blob, FontInfoOverride, Language, Script};
use parley::{BaseDirection, FontContext, FontFamilyName};
use unicode_bidi::{BidiClass, bidi_class};

// Names of our own, so that an installed font of the same family is never mixed in.
const FAMILY: &str = "Cuewire Sans";
const FALLBACK_FAMILY: &str = "Cuewire Fallback";

pub struct Fonts {
    root: PathBuf,
    pub context: FontContext,
    /// In the order that they are tried.
    pub families: Vec<FontFamilyName<'static>>,
    pub language: Option<Language>,
    /// The locale and the files that `families` is for.
    selected: Option<(String, Vec<String>)>,
    /// By path, the families that each of the project's files holds.
    loaded: HashMap<String, Vec<String>>,
}

fn language_of(locale: &str) -> Option<Language> {
    Language::parse_prefix(&locale.replace('_', "-")).ok().map(|(language, _)| language)
}

/// Whether a locale is written from right to left.
pub fn reads_from_right(locale: &str) -> bool {
    const LANGUAGES: [&str; 11] =
        ["ar", "ckb", "dv", "fa", "he", "iw", "ps", "sd", "ug", "ur", "yi"];
    language_of(locale).is_some_and(|language| match language.script() {
        Some(script) => ["Arab", "Hebr", "Syrc", "Thaa"].contains(&script),
        None => LANGUAGES.contains(&language.language()),
    })
}

fn embedded_and_system() -> FontContext {
    let mut context = FontContext::new();
    let own = [fonts::REGULAR, fonts::BOLD, fonts::ITALIC, fonts::BOLD_ITALIC];
    for (family, faces) in [(FAMILY, &own[..]), (FALLBACK_FAMILY, &fonts::fallback())] {
        for face in faces {
            let name = FontInfoOverride { family_name: Some(family), ..Default::default() };
            context.collection.register_fonts(Blob::new(Arc::new(*face)), Some(name));
        }
    }
    context
}

impl Fonts {
    pub fn new(root: &Path) -> Self {
        let (families, language, selected, loaded) = Default::default();
        let context = embedded_and_system();
        Self { root: root.to_owned(), context, families, language, selected, loaded }
    }

    pub fn forget_files(&mut self) {
        if !self.loaded.is_empty() {
            *self = Self::new(&self.root);
        }
    }

    /// Returns whether anything has changed.
    pub fn select(&mut self, locale: &str, files: Vec<&str>) -> bool {
        if self.selected.as_ref().is_some_and(|(old, own)| old == locale && *own == files) {
            return false;
        }
        self.language = language_of(locale);
        let mut names: Vec<_> = files.iter().flat_map(|file| self.load(file)).collect();
        names.extend(self.han_family());
        names.extend([FAMILY, FALLBACK_FAMILY].map(String::from));
        self.families = names.into_iter().map(|name| FontFamilyName::Named(name.into())).collect();
        self.selected = Some((locale.into(), files.into_iter().map(Into::into).collect()));
        true
    }

    /// Files of one family become its regular, bold and italic faces.
    fn load(&mut self, file: &str) -> Vec<String> {
        let collection = &mut self.context.collection;
        let read = || {
            let path = inside(&self.root, file).ok();
            let bytes = path.and_then(|path| read_bytes(&path).ok()).unwrap_or_default();
            let families = collection.register_fonts(Blob::new(Arc::new(bytes)), None);
            let names =
                families.iter().map(|(id, _)| collection.family_name(*id).map(str::to_owned));
            let mut names: Vec<_> = names.flatten().collect();
            names.sort();
            names
        };
        self.loaded.entry(file.into()).or_insert_with(read).clone()
    }

    /// The system's one family for a Chinese, Japanese or Korean text. It goes before the embedded
    /// fonts, whose ellipsis and quotes have Latin forms.
    fn han_family(&mut self) -> Option<String> {
        let language = self.language.filter(|l| ["ja", "ko", "zh"].contains(&l.language()))?;
        let collection = &mut self.context.collection;
        let family =
            collection.fallback_families((Script::from_bytes(*b"Hani"), &language)).next()?;
        collection.family_name(family).map(str::to_owned)
    }

    /// In a right-to-left locale only a text that is all left-to-right, as an untranslated one is,
    /// runs from the left. Going by its first letter would turn a line that opens with a Latin name.
    pub fn direction_of(&self, text: &str) -> BaseDirection {
        let has = |classes: &[BidiClass]| text.chars().any(|c| classes.contains(&bidi_class(c)));
        let from_right = self.selected.as_ref().is_some_and(|(locale, _)| reads_from_right(locale));
        match from_right && (has(&[BidiClass::R, BidiClass::AL]) || !has(&[BidiClass::L])) {
            true => BaseDirection::Rtl,
            false => BaseDirection::Auto,
        }
    }
}
