//! Texts that would show as boxes.

use std::collections::{BTreeSet, HashMap};

use cuewire_shared::doc::{Name, Project};
use cuewire_shared::expr::Expr;
use cuewire_shared::markup::Piece;
use cuewire_shared::{Code, Diagnostic};

use super::at_translation;
use super::wordings::known_values;
use crate::Story;
use crate::program::{LocaleIx, Program, SceneIx};
use crate::story::Locales;

/// How many of the lacking characters a message shows.
const NAMED: usize = 6;

/// Given a locale, font files and a text, the characters that cannot be drawn.
type Lacking<'a> = dyn FnMut(&str, &[&str], &str) -> Vec<char> + 'a;

/// One warning for each locale in which a scene has a text that cannot be drawn: for `only`, or
/// else for all.
pub fn check_glyphs(
    story: &Story,
    scene: &str,
    only: Option<&str>,
    lacking: &mut Lacking<'_>,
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
    lacking: &mut Lacking<'_>,
) -> Option<Diagnostic> {
    let playable = story.playable(scene, Locales::both(locale));
    let (program, code) = (playable.program, playable.text.locale.as_str());
    let (mut faulty, mut characters) = (Vec::new(), BTreeSet::new());
    let (all_fonts, mut by_skin) = (Vec::from_iter(story.fonts(code)), HashMap::new());
    let of_variables = lacking_in_variables(&story.bundle().project, program, &mut |text| {
        lacking(code, &all_fonts, text)
    });
    for (source, text) in program.texts.iter().zip(playable.all_words()) {
        let is_untranslated = std::ptr::eq(&source.parsed, text);
        if is_untranslated && is_source_judged && locale != LocaleIx::SOURCE {
            continue;
        }
        let facts = playable.step(source.step).act.facts();
        let (name, skin) = playable.skins.pick(facts.skin.map(Name::as_str));
        let own = by_skin.entry(name).or_insert_with(|| {
            let of_skin = skin.all_fonts().map(|(_, font)| font.as_str());
            Vec::from_iter(of_skin.chain(playable.text.fonts.iter().map(Name::as_str)))
        });
        // A choice with no skin of its own takes that of whichever line came before.
        let fonts =
            if facts.skin.is_none() && !facts.options.is_empty() { &all_fonts } else { &*own };
        let mut lacks = Vec::new();
        each_piece(&text.pieces(), &mut |piece| match piece {
            Piece::Text(words) => lacks.extend(lacking(code, fonts, words)),
            Piece::Placeholder(Expr::Literal(value)) => {
                lacks.extend(lacking(code, fonts, value.as_text().unwrap_or_default()));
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
    let placed = if is_untranslated { blamed } else { at_translation(story, code, first, blamed) };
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
    lacking: &mut dyn FnMut(&str) -> Vec<char>,
) -> HashMap<&'a str, BTreeSet<char>> {
    let mut found = HashMap::<_, BTreeSet<_>>::new();
    for (name, value) in known_values(project, program) {
        for character in value.as_text().map(&mut *lacking).unwrap_or_default() {
            found.entry(name.as_str()).or_default().insert(character);
        }
    }
    found
}
