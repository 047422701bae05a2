//! Picks a program's texts and files for one locale.

use cuewire_shared::doc::{Asset, Bundle, Name};
use cuewire_shared::{Code, Diagnostic, Mistake, amount, asset_path, expr, names};

use super::fonts::fonts;
use super::translations::{self, Filed};
use super::{pseudo, voices};
use crate::compile::assets;
use crate::program::{
    AssetIx, AssetSource, FastMap, LocaleIx, Localized, Media, MediaList, Program, Purpose,
    ScopeIx, TextSource,
};
use crate::text::Text;

pub(crate) fn localize(bundle: &Bundle, program: &Program, locale: LocaleIx) -> Localized {
    if locale == pseudo::locale(bundle) {
        return pseudo::stretched(program, localize(bundle, program, LocaleIx::SOURCE));
    }
    let code = bundle.project.locales.get(locale.0 as usize).map_or("en", Name::as_str);
    let is_source = locale == LocaleIx::SOURCE;
    let mut picker = Picker { bundle, program, locale: code, is_source, diagnostics: Vec::new() };
    let name = Name::from(code);
    let translations = match bundle.strings.get(code).filter(|_| !is_source) {
        Some(strings) => {
            let texts = program.texts.iter().zip(translations::matched(program, strings));
            texts.map(|(text, filed)| picker.text(text, filed?, &name)).collect()
        }
        None => Vec::new(),
    };
    let fonts = fonts(bundle, code).into_iter().cloned().collect();
    let (media, pictures, diagnostics) = Default::default();
    picker.with_media(Localized { locale: name, fonts, translations, media, pictures, diagnostics })
}

/// The source language's for a patched program, from what it had before the patch.
#[cfg(feature = "internal-tooling")]
pub(crate) fn localize_added(bundle: &Bundle, program: &Program, before: &Localized) -> Localized {
    let (locale, is_source, diagnostics) = (before.locale.as_str(), true, Vec::new());
    Picker { bundle, program, locale, is_source, diagnostics }.with_media(before.clone())
}

struct Picker<'a> {
    bundle: &'a Bundle,
    program: &'a Program,
    locale: &'a str,
    is_source: bool,
    diagnostics: Vec<Diagnostic>,
}

impl Picker<'_> {
    /// Adds the files of the assets that `localized` has none for yet.
    fn with_media(mut self, mut localized: Localized) -> Localized {
        let Localized { media: MediaList { files, places }, pictures, .. } = &mut localized;
        let lists_voices = self.bundle.strings.values().any(|strings| !strings.voices.is_empty());
        let (mut picked, mut voiceless) = (FastMap::default(), None);
        let known = self.program.assets.iter().zip(&*places);
        for (asset, place) in known.filter(|(asset, _)| asset.purpose != Purpose::Voice) {
            picked.insert((&asset.path, asset.purpose, asset.from), *place);
        }
        let mut add = |media| {
            files.push(media);
            files.len() as u32 - 1
        };
        let assets = self.program.assets.iter().enumerate().skip(places.len());
        places.extend(assets.map(|(index, asset)| match asset.purpose {
            Purpose::Voice if asset.path.is_empty() && !lists_voices => {
                *voiceless.get_or_insert_with(|| add(Media::absent(asset)))
            }
            // Each line with a missing voice is named; a missing portrait is named once.
            Purpose::Voice => add(self.voice(asset)),
            _ => *picked.entry((&asset.path, asset.purpose, asset.from)).or_insert_with(|| {
                pictures.extend((asset.purpose == Purpose::Picture).then(|| AssetIx::new(index)));
                add(self.media(asset))
            }),
        }));
        localized.diagnostics.append(&mut self.diagnostics);
        localized
    }

    fn text(
        &mut self,
        text: &TextSource,
        (id, translation): Filed<'_>,
        locale: &Name,
    ) -> Option<Text> {
        let origin = &self.program.steps[text.step].origin;
        let step_id = &mut |name: &str| {
            let name = format!("{}{name}", self.program.scopes[origin.scope].prefix);
            self.program.counted.get(name.as_str()).cloned().ok_or_else(|| {
                Mistake::new(
                    format!("the source counts no visits to `{name}`"),
                    "keep the source's placeholders",
                )
            })
        };
        let has_plain_brackets =
            text.is_cast_name() && text.source.contains('[') && !translation.text.contains("[[");
        let compile = if has_plain_brackets { Text::compile_name } else { Text::compile };
        match compile(
            &translation.text,
            &mut expr::Scope { project: &self.bundle.project, step_id },
        ) {
            Ok(parsed) => Some(parsed.in_locale(locale)),
            Err(Mistake { cause, hint }) => {
                let message = format!("the {} text of `{id}` is not used: {cause}", self.locale);
                let diagnostic = Diagnostic {
                    scene: Some(self.program.name.to_string()),
                    step: Some(origin.name.to_string()),
                    ..Diagnostic::new(Code::BadTranslation, message, hint)
                };
                let placed = diagnostic
                    .in_file(asset_path::strings_file(self.locale))
                    .at(&["texts", id, "text"]);
                self.diagnostics.push(placed.in_locale(self.locale));
                None
            }
        }
    }

    fn media(&mut self, source: &AssetSource) -> Media {
        let own = Name::from(asset_path::localized(self.locale, &source.path));
        if let Some(media) = Media::usable(self.bundle, &own) {
            self.check_case(source, &source.path, &media);
            return if self.is_source { Media { from: source.from, ..media } } else { media };
        }
        let shared = Media::usable(self.bundle, &source.path);
        let shared = shared.map(|shared| Media { from: source.from, ..shared });
        if self.bundle.assets.contains_key(&own) {
            self.report_missing(source, &own, "");
        } else if shared.is_none() && self.is_source {
            self.report_missing(source, &source.path, "");
        }
        if let Some(shared) = shared.as_ref().filter(|_| self.is_source) {
            self.check_case(source, &source.path, shared);
            self.check_in_point(source, shared);
        }
        shared.unwrap_or_else(|| Media::absent(source))
    }

    fn voice(&mut self, source: &AssetSource) -> Media {
        let project = &self.bundle.project;
        let search = |locale| voices::search(self.bundle, self.program, source, locale);
        let own = search(self.locale);
        let lent = (own.clip.is_none() && !self.is_source).then(|| search(project.source_locale()));
        let lent = lent.and_then(|found| found.clip);
        let instead = match (&own.clip, &lent) {
            (Some(_), _) => "",
            (_, Some(_)) => ", so the line plays the source language's clip",
            (_, None) => ", so the line lasts its reading time",
        };
        let is_subtitled = project.subtitled.iter().any(|locale| locale.as_str() == self.locale);
        if let Some(broken) = &own.broken {
            self.report_missing(source, broken, instead);
        } else if own.clip.is_none() && (self.is_source || !is_subtitled) {
            let wanted = voices::named_path(self.bundle, source, self.locale);
            match (wanted, source.step.filter(|_| lent.is_some())) {
                (Some(wanted), _) => self.report_missing(source, &wanted, instead),
                (None, Some(step)) => {
                    let (name, locale) = (&self.program.steps[step].origin.local, self.locale);
                    let message = format!("`{name}` has no voice in {locale}{instead}");
                    let hint =
                        "add a recording or scratch voice, or list the locale in `subtitled`";
                    let missing = Diagnostic::new(Code::MissingVoice, message, hint);
                    self.diagnostics.push(self.program.blame(step, &[], missing.in_locale(locale)));
                }
                (None, None) => {}
            }
        }
        if let Some(Err(mistake)) = own.entry.and_then(|e| Some(amount::parse(e.from.as_ref()?))) {
            let file = asset_path::strings_file(self.locale);
            let id = self.bundle.strings.get(self.locale).and_then(|strings| {
                strings.voices.iter().find(|(_, entry)| Some(*entry) == own.entry)
            });
            let keys = ["voices", id.map_or("", |(id, _)| id.as_str()), "from"];
            let wrong = mistake.coded(Code::BadTime).in_file(file).at(&keys);
            self.diagnostics.push(wrong.in_locale(self.locale));
        }
        if let Some(clip) = &own.clip {
            self.check_in_point(source, clip);
            match own.entry.and_then(|entry| entry.file.as_deref()) {
                Some(listed) if listed == clip.path.as_str() => {}
                Some(listed) => {
                    self.check_case(
                        source,
                        &asset_path::normalize(listed).unwrap_or_default(),
                        clip,
                    );
                }
                None => self.check_case(source, &source.path, clip),
            }
        }
        own.clip.or(lent).unwrap_or_else(|| Media::absent(source))
    }

    fn check_in_point(&mut self, source: &AssetSource, Media { path, length, from, .. }: &Media) {
        let length = length.filter(|length| from >= length && from.as_micros() > 0);
        let Some((length, step)) = length.zip(source.step) else { return };
        let length = cuewire_shared::Time::from_millis(length.as_millis());
        let message = format!("`{path}` is to begin at {from}, but lasts only {length}");
        let past = Diagnostic::new(Code::PastClipEnd, message, "give it an earlier `from`");
        let past = if self.is_source { past } else { past.in_locale(self.locale) };
        self.diagnostics.push(self.program.blame(step, &["action", "from"], past));
    }

    fn check_case(&mut self, source: &AssetSource, written: &str, found: &Media) {
        if let Some(warning) = assets::other_case(written, &found.path) {
            self.report(source, warning);
        }
    }

    fn report_missing(&mut self, source: &AssetSource, path: &str, instead: &str) {
        if let Some(refusal) = assets::refusal(self.bundle, path) {
            return self.report(source, refusal);
        }
        let assets = &self.bundle.assets;
        let (message, hint) = match self.bundle.asset(path) {
            Some((_, Asset::Unreadable(reason))) => (
                format!("`{path}` cannot be read ({reason}){instead}"),
                match asset_path::AssetKind::of(path) {
                    _ if asset_path::is_aseprite(path) => {
                        "save it again in Aseprite, or if git LFS keeps it, run `git lfs pull`"
                    }
                    Some(_) => "export it again, or if git LFS keeps it, run `git lfs pull`",
                    None => "export it in one of those formats",
                }
                .to_owned(),
            ),
            _ => {
                let otherwise = match source.purpose {
                    Purpose::Voice if !self.is_source => {
                        "put the file there, or list the locale in `subtitled`"
                    }
                    _ => "put the file there, or name another",
                };
                let is_worth_it = self.diagnostics.len() < 50 && self.is_source;
                let near = is_worth_it.then(|| assets.names_near(path)).into_iter().flatten();
                // A file with another number is the next line's, and no slip of the keys.
                let near = near.filter(|other| numbers_in(other).eq(numbers_in(path)));
                (format!("`{path}` is missing{instead}"), names::suggest(path, near, otherwise))
            }
        };
        let is_voice = source.purpose == Purpose::Voice;
        let code = if is_voice { Code::MissingVoice } else { Code::MissingAsset };
        self.report(source, Diagnostic::new(code, message, hint));
    }

    fn report(&mut self, source: &AssetSource, mut diagnostic: Diagnostic) {
        let field = match source.purpose {
            Purpose::Voice => "voice",
            Purpose::Sound => "clip",
            Purpose::Picture => "image",
        };
        if diagnostic.code == Code::MissingVoice || !self.is_source {
            diagnostic = diagnostic.in_locale(self.locale);
        }
        self.diagnostics.push(match source.step {
            Some(step) => self.program.blame(step, &["action", field], diagnostic),
            None => self.program.blame_scope(ScopeIx::ROOT, diagnostic.at(&["actors"])),
        });
    }
}

fn numbers_in(path: &str) -> impl Iterator<Item = &str> {
    let numbers = asset_path::stem(path).split(|letter: char| !letter.is_ascii_digit());
    numbers.filter(|digits| !digits.is_empty()).map(|digits| digits.trim_start_matches('0'))
}
