//! Translations that are missing, stale, or at odds with their source.

use std::collections::BTreeMap;

use cuewire_shared::doc::Translation;
use cuewire_shared::{Code, Diagnostic, asset_path, markup};

use crate::Story;
use crate::program::{Program, SceneIx, TextIx, TextSource};
use crate::tooling::texts::is_listed;

const TRANSLATE: &str = "translate in the Translations panel, or with `cuewire strings export`";

fn is_cast_name(text: &TextSource) -> bool {
    text.id.starts_with("cast:")
}

fn translation<'a>(story: &'a Story, locale: &str, text: &TextSource) -> Option<&'a Translation> {
    story.bundle().strings.get(locale)?.texts.get(text.id.as_str()).filter(|t| !t.text.is_empty())
}

fn faults(text: &TextSource, translation: &Translation, locale: &str) -> Option<Diagnostic> {
    let id = &text.id;
    let diagnostic = if translation.is_stale(&text.source) {
        let (old, new) = (&translation.source, &text.source);
        let message = format!("the {locale} text of `{id}` translates \"{old}\", not \"{new}\"");
        let hint = "revise it, or confirm it in the Translations panel";
        Diagnostic::new(Code::Stale, message, hint)
    } else {
        let mistake = markup::difference(&text.source, &translation.text, locale)?;
        let message = format!("the {locale} text of `{id}` is amiss: {}", mistake.cause);
        Diagnostic::new(Code::BadTranslation, message, mistake.hint)
    };
    let placed = diagnostic.in_file(asset_path::strings_file(locale)).at(&["texts", id, "text"]);
    Some(placed.in_locale(locale))
}

/// Reports the texts that have a faulty translation, and returns those that have none.
fn judge<'a>(
    story: &Story,
    locale: &str,
    texts: &[(&Program, &'a TextSource)],
    found: &mut Vec<Diagnostic>,
) -> Vec<&'a TextSource> {
    let mut missing = Vec::new();
    for &(program, text) in texts.iter().filter(|(_, text)| !text.source.trim().is_empty()) {
        let Some(translation) = translation(story, locale, text) else {
            missing.push(text);
            continue;
        };
        let step = Some(program.steps[text.step].name()).filter(|_| !is_cast_name(text));
        found.extend(faults(text, translation, locale).map(|diagnostic| Diagnostic {
            scene: step.map(|_| program.name.to_string()),
            step: step.map(ToString::to_string),
            ..diagnostic
        }));
    }
    missing
}

fn untranslated(missing: &[&TextSource], what: &str, locale: &str) -> Option<Diagnostic> {
    let first = &missing.first()?.id;
    let message = match missing.len() - 1 {
        0 => format!("`{first}` has no {locale} translation"),
        more => format!("`{first}` and {more} more of {what} have no {locale} translation"),
    };
    Some(Diagnostic::new(Code::MissingTranslation, message, TRANSLATE).in_locale(locale))
}

pub(super) fn of_scene(story: &Story, scene: SceneIx, found: &mut Vec<Diagnostic>) {
    let program = &story.scene(scene).compiled.program;
    let own = program.texts.iter().enumerate();
    let own =
        own.filter(|(at, text)| !is_cast_name(text) && is_listed(story, scene, TextIx::new(*at)));
    let texts: Vec<_> = own.map(|(_, text)| (program, text)).collect();
    for locale in story.locales().skip(1) {
        let missing = judge(story, locale, &texts, found);
        let diagnostic = untranslated(&missing, "the scene's texts", locale);
        found.extend(diagnostic.map(|d| program.blame_scope(crate::program::ScopeIx::ROOT, d)));
    }
}

/// Names belong to no one scene, so each is judged once.
pub(super) fn of_cast(story: &Story, found: &mut Vec<Diagnostic>) {
    let scenes =
        (0..story.scenes().count()).map(|at| &story.scene(SceneIx::new(at)).compiled.program);
    let texts = scenes.flat_map(|program| program.texts.iter().map(move |text| (program, text)));
    let names = texts.filter(|(_, text)| is_cast_name(text));
    let names: BTreeMap<_, _> = names.map(|name| (&name.1.id, name)).collect();
    let names: Vec<_> = names.into_values().collect();
    for locale in story.locales().skip(1) {
        let diagnostic = untranslated(&judge(story, locale, &names, found), "the names", locale);
        found.extend(diagnostic.map(|d| d.in_file(asset_path::PROJECT_FILE).at(&["cast"])));
    }
}
