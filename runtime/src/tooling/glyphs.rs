//! Texts that would show as boxes. The runtime has no fonts, so its caller says what they lack.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use cuewire_shared::doc::Project;
use cuewire_shared::expr::Expr;
use cuewire_shared::markup::Piece;
use cuewire_shared::{Code, Diagnostic, asset_path};

use crate::Story;
use crate::program::{Act, LocaleIx, Program, SceneIx};
use crate::story::Locales;

/// How many of the lacking characters a message shows.
const NAMED: usize = 6;

/// One warning for each locale in which a scene has a text that cannot be drawn: for `only`, or
/// else for all. `lacking` gives the characters of a text that a locale's fonts lack.
pub fn check_glyphs(
    story: &Story,
    scene: &str,
    only: Option<&str>,
    lacking: &mut dyn FnMut(&str, &str) -> Vec<char>,
) -> Vec<Diagnostic> {
    let Some(scene) = story.find_scene(scene) else { return Vec::new() };
    let locales = match only {
        Some(_) => story.locale_named(only).into_iter().collect(),
        None => Vec::from_iter((0..story.locales().count().max(1)).map(LocaleIx::new)),
    };
    let judge = |locale| in_locale(story, scene, locale, only.is_none(), lacking);
    locales.into_iter().filter_map(judge).collect()
}

fn in_locale(
    story: &Story,
    scene: SceneIx,
    locale: LocaleIx,
    is_source_judged: bool,
    lacking: &mut dyn FnMut(&str, &str) -> Vec<char>,
) -> Option<Diagnostic> {
    let playable = story.playable(scene, Locales::both(locale));
    let (program, code) = (playable.program, playable.text.locale.as_str());
    let (mut faulty, mut characters) = (Vec::new(), BTreeSet::new());
    let of_variables = lacking_in_variables(&story.bundle().project, program, code, lacking);
    for (source, text) in program.texts.iter().zip(&playable.text.texts) {
        let is_untranslated = Arc::ptr_eq(&source.parsed, text);
        if is_untranslated && is_source_judged && locale != LocaleIx::SOURCE {
            continue;
        }
        let mut lacks = Vec::new();
        each_piece(&text.pieces, &mut |piece| match piece {
            Piece::Text(words) => lacks.extend(lacking(code, words)),
            Piece::Placeholder(Expr::Literal(value)) => {
                lacks.extend(lacking(code, value.as_text().unwrap_or_default()));
            }
            Piece::Placeholder(Expr::Variable(name)) => {
                lacks.extend(of_variables.get(&**name).into_iter().flatten());
            }
            _ => {}
        });
        faulty.extend((!lacks.is_empty()).then_some((source, is_untranslated)));
        characters.extend(lacks);
    }
    let &(first, is_untranslated) = faulty.first()?;
    let named = characters.iter().take(NAMED).map(|c| format!("{c} (U+{:04X})", u32::from(*c)));
    let named = named.collect::<Vec<_>>().join(", ");
    let more = if characters.len() > NAMED { " and more" } else { "" };
    let texts = match faulty.len() - 1 {
        0 => format!("`{}` shows", first.id),
        others => format!("`{}` and {others} more of the scene's texts show", first.id),
    };
    let message = format!("{texts} boxes in {code}: no font has {named}{more}");
    let hint = format!("add a font for {code} in the Project panel, or to the project's `fonts`");
    let blamed = program.blame(first.step, &[], Diagnostic::new(Code::MissingGlyph, message, hint));
    let strings = story.bundle().strings.get(code).filter(|_| !is_untranslated);
    let translated =
        strings.and_then(|all| first.ids().find(|id| all.texts.contains_key(id.as_str())));
    let placed = match translated {
        Some(id) => Diagnostic { path: Vec::new(), ..blamed }
            .in_file(asset_path::strings_file(code))
            .at(&["texts", id, "text"]),
        None => blamed,
    };
    Some(placed.in_locale(code))
}

/// Those of every plural and `select` form too.
fn each_piece(pieces: &[Piece], visit: &mut dyn FnMut(&Piece)) {
    for piece in pieces {
        match piece {
            Piece::Forms(forms) => forms.forms.iter().for_each(|(_, form)| each_piece(form, visit)),
            other => visit(other),
        }
    }
}

/// By variable, what is lacking for its first value and for those that the scene sets outright.
fn lacking_in_variables<'a>(
    project: &'a Project,
    program: &'a Program,
    locale: &str,
    lacking: &mut dyn FnMut(&str, &str) -> Vec<char>,
) -> HashMap<&'a str, BTreeSet<char>> {
    let sets = program
        .steps
        .iter()
        .filter_map(|step| if let Act::Set(values) = &step.act { Some(values) } else { None });
    let set = sets.flatten().filter_map(|(name, value)| match value {
        Expr::Literal(value) => Some((name, value)),
        _ => None,
    });
    let mut found = HashMap::<_, BTreeSet<_>>::new();
    for (name, value) in project.variables.iter().chain(set) {
        for character in value.as_text().map(|text| lacking(locale, text)).unwrap_or_default() {
            found.entry(name.as_str()).or_default().insert(character);
        }
    }
    found
}
