//! Translations that are missing, stale, or at odds with their source.

use std::collections::BTreeMap;

use cuewire_shared::doc::Translation;
use cuewire_shared::{Code, Diagnostic, asset_path, markup};

use crate::Story;
use crate::compile::locale::translations::matched;
use crate::program::{Program, SceneIx, TextIx, TextSource};
use crate::tooling::texts::is_listed;

const TRANSLATE: &str = "translate in the Translations panel, or with `cuewire strings export`";

fn faults(text: &TextSource, translation: &Translation, locale: &str) -> Option<Diagnostic> {
    let id = &text.id;
    let diagnostic = if translation.is_stale(&text.source) {
        let (old, new) = (&translation.source, &text.source);
        let message = format!("the {locale} text of `{id}` translates \"{old}\", not \"{new}\"");
        let hint = "revise it, or confirm it in the Translations panel";
        Diagnostic::new(Code::Stale, message, hint)
    } else {
        let is_plain = text.is_cast_name() && text.parsed.is_fixed();
        let mistake =
            markup::difference(&text.source, &translation.text, locale).filter(|_| !is_plain)?;
        let message = format!("the {locale} text of `{id}` is amiss: {}", mistake.cause);
        Diagnostic::new(Code::BadTranslation, message, mistake.hint)
    };
    let placed = diagnostic.in_file(asset_path::strings_file(locale)).at(&["texts", id, "text"]);
    Some(placed.in_locale(locale))
}

/// Reports the texts that have a faulty translation, and returns those that have none.
fn judge<'a>(
    locale: &str,
    texts: impl Iterator<Item = (&'a Program, &'a TextSource, Option<&'a Translation>)>,
    found: &mut Vec<Diagnostic>,
) -> Vec<&'a TextSource> {
    let mut missing = Vec::new();
    for (program, text, translation) in texts.filter(|(_, text, _)| !text.source.trim().is_empty())
    {
        let Some(translation) = translation else {
            missing.push(text);
            continue;
        };
        let step = Some(program.steps[text.step].name()).filter(|_| !text.is_cast_name());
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
    let is_own = |at: &usize| {
        !program.texts[*at].is_cast_name() && is_listed(story, scene, TextIx::new(*at))
    };
    let own: Vec<_> = (0..program.texts.len()).filter(is_own).collect();
    for locale in story.locales().skip(1) {
        let shown = story.bundle().strings.get(locale).map(|strings| matched(program, strings));
        let translation = |at: usize| Some(shown.as_ref()?[at]?.1);
        let texts = own.iter().map(|at| (program, &program.texts[*at], translation(*at)));
        let missing = judge(locale, texts, found);
        let diagnostic = untranslated(&missing, "the scene's texts", locale);
        found.extend(diagnostic.map(|d| program.blame_scope(crate::program::ScopeIx::ROOT, d)));
    }
}

/// Names belong to no one scene, so each is judged once.
pub(super) fn of_cast(story: &Story, found: &mut Vec<Diagnostic>) {
    let scenes =
        (0..story.scenes().count()).map(|at| &story.scene(SceneIx::new(at)).compiled.program);
    let texts = scenes.flat_map(|program| program.texts.iter().map(move |text| (program, text)));
    let names = texts.filter(|(_, text)| text.is_cast_name() && !text.parsed.has_only_values());
    let names: BTreeMap<_, _> = names.map(|name| (&name.1.id, name)).collect();
    let names: Vec<_> = names.into_values().collect();
    for locale in story.locales().skip(1) {
        let strings = story.bundle().strings.get(locale);
        let translation = |id: &str| strings?.texts.get(id).filter(|filed| !filed.text.is_empty());
        let texts = names.iter().map(|&(program, text)| (program, text, translation(&text.id)));
        let diagnostic = untranslated(&judge(locale, texts, found), "the names", locale);
        found.extend(diagnostic.map(|d| d.in_file(asset_path::PROJECT_FILE).at(&["cast"])));
    }
}
