//! A project, compiled.

mod deferred;
mod drift;
#[cfg(feature = "internal-tooling")]
mod edited;
mod needs;
mod passes;
mod recast;
mod shelf;
mod slots;
mod split;

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use cuewire_shared::doc::{Bundle, Index, Name, Scene, TextId};
use cuewire_shared::file::Document;
use cuewire_shared::{Diagnostic, file, locale};
use serde::{Deserialize, Serialize};

use crate::compile::locale::pseudo;
use crate::compile::{self, Compiled};
use crate::program::{LocaleIx, Localized, Playable, SceneIx, Skins, Step};
use crate::{Error, ErrorKind};

pub use needs::AssetKind;

/// A project, checked and ready to play. It is cheap to clone, `Send` and `Sync`. It never changes,
/// but for the files of a split bundle that are [loaded](Self::load).
#[derive(Clone)]
pub struct Story {
    content: Arc<Content>,
    recast: Option<Arc<recast::Recast>>,
    /// Its own copies of the scenes that it has used, if it is split or [detached](Self::detached).
    held: Option<Arc<slots::Slots<Arc<SceneData>>>>,
}

struct Content {
    bundle: Bundle,
    /// In the order of `bundle.scenes`, which is by name. A split story has none here.
    scenes: Vec<Arc<SceneData>>,
    split: Option<split::Split>,
    project_diagnostics: Vec<Diagnostic>,
    /// The steps of shared memory whose visits some scene reads.
    shared_counts: BTreeSet<TextId>,
    /// By locale, made when first played in it.
    skins: Vec<OnceLock<Skins>>,
    recasts: recast::Recasts,
    deferred: Option<deferred::Deferred>,
    #[cfg(feature = "internal-tooling")]
    edit: Option<edited::Edit>,
}

impl Content {
    fn new(
        bundle: Bundle,
        scenes: Vec<Arc<SceneData>>,
        shared_counts: BTreeSet<TextId>,
        split: Option<split::Split>,
    ) -> Self {
        let (project_diagnostics, skins) =
            (compile::check_project(&bundle), for_each_locale(&bundle));
        Self {
            bundle,
            scenes,
            split,
            project_diagnostics,
            shared_counts,
            skins,
            recasts: Default::default(),
            deferred: None,
            #[cfg(feature = "internal-tooling")]
            edit: None,
        }
    }
}

/// One more than the project has, for the pseudo-locale.
fn for_each_locale<T>(bundle: &Bundle) -> Vec<OnceLock<T>> {
    (0..=bundle.project.locales.len().max(1)).map(|_| OnceLock::new()).collect()
}

#[derive(Default)]
pub(crate) struct SceneData {
    pub compiled: Arc<Compiled>,
    pub source: Arc<Scene>,
    /// Of all that it was compiled from, made when it is first saved.
    pub fingerprint: OnceLock<u64>,
    /// The steps that some `Goto` leads to.
    pub entries: BTreeSet<Name>,
    entries_made: Vec<(Name, Name)>,
    /// By locale, made when first played in it.
    localized: Vec<OnceLock<Localized>>,
    files: Option<Arc<split::HeldFiles>>,
}

impl SceneData {
    pub fn name(&self) -> &Name {
        &self.compiled.program.name
    }

    /// With no text prepared yet.
    fn with(&self, compiled: Arc<Compiled>) -> Arc<Self> {
        Arc::new(Self {
            compiled,
            source: self.source.clone(),
            fingerprint: OnceLock::new(),
            entries: self.entries.clone(),
            entries_made: Vec::new(),
            localized: self.localized.iter().map(|_| OnceLock::new()).collect(),
            files: self.files.clone(),
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Locales {
    pub text: LocaleIx,
    pub voice: LocaleIx,
}

impl Locales {
    pub fn both(locale: LocaleIx) -> Self {
        Self { text: locale, voice: locale }
    }
}

impl Story {
    fn of(content: Content) -> Self {
        Self::of_shared(Arc::new(content))
    }

    fn of_shared(content: Arc<Content>) -> Self {
        Self { content, recast: None, held: None }
    }

    /// Reads what `cuewire export` wrote: a whole bundle, or the `index.ron` of a split one, whose
    /// scenes the game then [loads by need](Self::next_need).
    ///
    /// # Errors
    /// If the text is no bundle, is from a newer release, or has mistakes.
    pub fn from_bundle(text: &str) -> Result<Self, Error> {
        let story = match file::root_name(text) {
            Some(Index::NAME) => file::read(text).map(|index| Self::from_index(&index, None)),
            _ => file::read(text).map(|bundle| Self::compile(bundle, None)),
        };
        story.map_err(|diagnostic| Error::invalid([*diagnostic]))?.if_valid()
    }

    pub(crate) fn if_valid(self) -> Result<Self, Error> {
        if self.diagnostics().any(Diagnostic::is_error) {
            return Err(Error::invalid(self.diagnostics().cloned()));
        }
        Ok(self)
    }

    /// The scenes' names, in order.
    pub fn scenes(&self) -> impl Iterator<Item = &str> + Clone {
        self.bundle().scenes.names().chain(self.bundle().elsewhere.iter().map(Name::as_str))
    }

    pub(crate) fn scene_count(&self) -> usize {
        self.content.scenes.len() + self.bundle().elsewhere.len()
    }

    /// The only scene, or else the one that the project names as its first.
    pub fn first_scene(&self) -> Option<&str> {
        match self.scene_count() {
            1 => self.scenes().next(),
            _ => self.bundle().project.first_scene.as_deref(),
        }
    }

    /// The locales; the first is the source language.
    pub fn locales(&self) -> impl Iterator<Item = &str> + Clone {
        self.bundle().project.locales.iter().map(Name::as_str)
    }

    /// The pictures and sounds that frames may name, from the project's folder, to load ahead.
    /// A split story knows only the skins'; each scene has [its own](Self::scene_assets).
    pub fn assets(&self) -> impl Iterator<Item = &str> {
        let files = self.bundle().assets.iter();
        files
            .filter(|(_, asset)| asset.clip_length().is_some() || asset.has_pixels())
            .map(|(path, _)| path.as_str())
    }

    /// The font files for a locale's texts, from the project's folder, to load ahead.
    ///
    /// Take each character from the first that has it. The source language's come after the
    /// locale's own, and those that only a skin names come last.
    pub fn fonts(&self, locale: &str) -> impl Iterator<Item = &str> + use<'_> {
        let locale =
            self.locale_named(Some(locale)).map_or(locale, |found| self.locale_name(found));
        compile::all_fonts(self.bundle(), locale).into_iter().map(Name::as_str)
    }

    /// All that a game ships beside the bundle: the [`assets`](Self::assets), and every locale's fonts.
    pub fn files(&self) -> impl Iterator<Item = &str> {
        let fonts = self.locales().flat_map(|locale| self.fonts(locale));
        BTreeSet::from_iter(self.assets().chain(fonts)).into_iter()
    }

    pub(crate) fn bundle(&self) -> &Bundle {
        &self.content.bundle
    }

    /// Whether some expression reads a step's visits.
    #[inline]
    pub(crate) fn counts(&self, step: &Step) -> bool {
        step.counted || self.content.shared_counts.contains(step.memory_id())
    }

    pub(crate) fn project_diagnostics(&self) -> &[Diagnostic] {
        &self.content.project_diagnostics
    }

    /// What compiling found, which is the same in every locale.
    pub(crate) fn diagnostics(&self) -> impl Iterator<Item = &Diagnostic> {
        let scenes = self.all_scenes().iter().flat_map(|scene| &scene.compiled.diagnostics);
        self.project_diagnostics().iter().chain(scenes)
    }

    pub(crate) fn find_scene(&self, name: &str) -> Option<SceneIx> {
        let found = match self.is_split() {
            true => self.bundle().elsewhere.binary_search_by(|scene| scene.as_str().cmp(name)),
            false => self.content.scenes.binary_search_by(|scene| scene.name().as_str().cmp(name)),
        };
        found.ok().map(SceneIx::new)
    }

    pub(crate) fn scene_name(&self, scene: SceneIx) -> &Name {
        if self.is_split() {
            &self.bundle().elsewhere[scene]
        } else {
            self.content.scenes[scene].name()
        }
    }

    /// Unless it is the scene's name.
    pub(crate) fn scene_id(&self, name: &str) -> Option<&TextId> {
        match &self.content.split {
            Some(split) => split.ids.get(name),
            None => self.bundle().scenes.get(name)?.id.as_ref(),
        }
    }

    /// With its usual cast. A split story must have [taken hold](Self::take_hold) of it.
    fn uncast(&self, scene: SceneIx) -> &Arc<SceneData> {
        let Some(held) = &self.held else { return &self.content.scenes[scene] };
        held.slot(scene).get_or_init(|| match self.content.scenes.get(scene.0 as usize) {
            Some(_) if self.is_deferred() => self.compile_deferred(scene),
            Some(shared) => shared.with(shared.compiled.clone()),
            None => self.scene_from_shelf(scene),
        })
    }

    /// The one that has a scene's templates and files, and its translations into a locale.
    pub(crate) fn bundle_of(&self, scene: SceneIx, locale: LocaleIx) -> &Bundle {
        let Some(files) = &self.uncast(scene).files else { return self.bundle() };
        self.take_hold(scene, Locales::both(locale));
        files.bundle(locale).unwrap_or(self.bundle())
    }

    /// None of a split story.
    pub(crate) fn all_scenes(&self) -> &[Arc<SceneData>] {
        &self.whole().content.scenes
    }

    pub(crate) fn scene_named(&self, name: &str) -> Result<SceneIx, Error> {
        self.find_scene(name)
            .ok_or_else(|| Error::unknown(ErrorKind::UnknownScene, "scene", name, self.scenes()))
    }

    /// The nearest to the one that is named, or the source language if none is.
    pub(crate) fn locale_named(&self, name: Option<&str>) -> Result<LocaleIx, Error> {
        let Some(name) = name else { return Ok(LocaleIx::SOURCE) };
        let found = locale::best_match(name, self.locales()).map(LocaleIx::new);
        let is_pseudo = cfg!(feature = "internal-tooling") && name == pseudo::NAME;
        found
            .or(is_pseudo.then(|| pseudo::locale(self.bundle())))
            .ok_or_else(|| Error::unknown(ErrorKind::UnknownLocale, "locale", name, self.locales()))
    }

    pub(crate) fn locale_name(&self, locale: LocaleIx) -> &str {
        let unlisted = if locale == LocaleIx::SOURCE { "en" } else { pseudo::NAME };
        self.locales().nth(locale.0 as usize).unwrap_or(unlisted)
    }

    #[inline(always)]
    pub(crate) fn playable(&self, scene: SceneIx, locales: Locales) -> Playable<'_> {
        let data = self.scene(scene);
        let [text, voice] = [locales.text, locales.voice].map(|it| data.localized[it].get());
        match (text, voice, self.content.skins[locales.text].get()) {
            (Some(text), Some(voice), Some(skins)) => {
                Playable { program: &data.compiled.program, text, voice, skins }
            }
            _ => self.localize(scene, locales),
        }
    }

    #[cold]
    fn localize(&self, scene: SceneIx, locales: Locales) -> Playable<'_> {
        let data = self.scene(scene);
        let program = &data.compiled.program;
        let localized = |locale: LocaleIx| {
            data.localized[locale]
                .get_or_init(|| compile::localize(self.bundle_of(scene, locale), program, locale))
        };
        let (text, voice) = (localized(locales.text), localized(locales.voice));
        let skins = self.content.skins[locales.text]
            .get_or_init(|| compile::localize_skins(self.bundle(), &text.locale));
        Playable { program, text, voice, skins }
    }
}

impl std::fmt::Debug for Story {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Story").field("name", &self.bundle().project.name).finish_non_exhaustive()
    }
}
