//! Picks a program's texts and files for one locale.

use cuewire_shared::doc::Asset;
use cuewire_shared::{asset_path, expr, names};

use super::*;

pub(crate) fn localize(bundle: &Bundle, program: &Program, locale: LocaleIx) -> Localized {
    let code = bundle.project.locales.get(locale.0 as usize).map_or("en", Name::as_str);
    let is_source = locale == LocaleIx::SOURCE;
    let mut picker = Picker { bundle, program, locale: code, is_source, diagnostics: Vec::new() };
    let texts = program.texts.iter().map(|text| picker.text(text)).collect();
    let mut picked = HashMap::<_, Media>::new();
    let media = program.assets.iter().map(|asset| match asset.purpose {
        // Each line with a missing voice is named; a missing portrait is named once.
        Purpose::Voice => picker.media(asset),
        _ => picked
            .entry((&asset.path, asset.purpose))
            .or_insert_with(|| picker.media(asset))
            .clone(),
    });
    let fonts = fonts(bundle, code).into_iter().cloned().collect();
    Localized {
        locale: code.into(),
        fonts,
        texts,
        media: media.collect(),
        diagnostics: picker.diagnostics,
    }
}

struct Picker<'a> {
    bundle: &'a Bundle,
    program: &'a Program,
    locale: &'a str,
    is_source: bool,
    diagnostics: Vec<Diagnostic>,
}

impl Picker<'_> {
    fn text(&mut self, text: &TextSource) -> Arc<Text> {
        let strings = self.bundle.strings.get(self.locale).filter(|_| !self.is_source);
        let translated = std::iter::once(&text.id).chain(&text.shared_id).find_map(|id| {
            let translation = strings?.texts.get(id.as_str()).filter(|t| !t.text.is_empty())?;
            Some((id, &translation.text))
        });
        let Some((id, translation)) = translated else { return text.parsed.clone() };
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
        match Text::compile(
            translation,
            &mut expr::Scope { project: &self.bundle.project, step_id },
        ) {
            Ok(parsed) => Arc::new(parsed),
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
                text.parsed.clone()
            }
        }
    }

    fn media(&mut self, source: &AssetSource) -> Media {
        let own = Name::from(asset_path::localized(self.locale, &source.path));
        let usable = |path: &Name| {
            let (length, sheet) = match self.bundle.assets.get(path)? {
                Asset::Unreadable(_) | Asset::Font => return None,
                Asset::Clip(length) => {
                    (Some((*length).clamp(Default::default(), cuewire_shared::limits::TIME)), None)
                }
                Asset::Sheet(sheet) => (None, Some(Arc::new(sheet.clone()))),
                Asset::Picture => (None, None),
            };
            Some(Media { path: path.clone(), length, sheet })
        };
        if let Some(media) = usable(&own) {
            return media;
        }
        let shared = usable(&source.path);
        let is_voice = source.purpose == Purpose::Voice;
        let wants_own = self.bundle.assets.contains_key(&own) || (is_voice && !self.is_source);
        let instead = match (is_voice, &shared) {
            (true, Some(_)) => ", so the line plays the source language's clip",
            (true, None) => ", so the line lasts its reading time",
            (false, _) => "",
        };
        if wants_own {
            self.report_missing(source, &own, instead);
        } else if shared.is_none() && self.is_source {
            self.report_missing(source, &source.path, instead);
        }
        shared.unwrap_or(Media { path: source.path.clone(), length: None, sheet: None })
    }

    fn report_missing(&mut self, source: &AssetSource, path: &str, instead: &str) {
        let assets = &self.bundle.assets;
        let (message, hint) = match assets.get(path) {
            Some(Asset::Unreadable(reason)) => (
                format!("`{path}` cannot be read ({reason}){instead}"),
                "export it again".to_owned(),
            ),
            _ => {
                let otherwise = "put the file there, or name another";
                let near = assets.names().filter(|_| self.diagnostics.len() < 50 && self.is_source);
                (format!("`{path}` is missing{instead}"), names::suggest(path, near, otherwise))
            }
        };
        let (code, field) = match source.purpose {
            Purpose::Voice => (Code::MissingVoice, "voice"),
            Purpose::Sound => (Code::MissingAsset, "clip"),
            Purpose::Picture => (Code::MissingAsset, "image"),
        };
        let mut diagnostic = Diagnostic::new(code, message, hint);
        if code == Code::MissingVoice || !self.is_source {
            diagnostic = diagnostic.in_locale(self.locale);
        }
        self.diagnostics.push(match source.step {
            Some(step) => self.program.blame(step, &["action", field], diagnostic),
            None => self.program.blame_scope(ScopeIx::ROOT, diagnostic.at(&["actors"])),
        });
    }
}
