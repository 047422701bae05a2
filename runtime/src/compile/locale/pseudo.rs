//! The pseudo-locale: the source language, accented and made as long as a wordy translation.

use cuewire_shared::doc::Bundle;
use cuewire_shared::markup::Piece;
use unicode_segmentation::UnicodeSegmentation;

use crate::program::{LocaleIx, Localized, Program, Purpose};
use crate::text::{PLACEHOLDER_CHARACTERS, Text};

pub(crate) const NAME: &str = "pseudo";
/// How much longer its texts and voices are.
const GROWTH_PERCENT: i64 = 40;
const PLAIN: &str = "aeiouyAEIOUYcdghlnrstzCDGHLNRSTZ";
const ACCENTED: &str = "åéîöüýÅÉÎÖÜÝçđğĥłñřšţžÇĐĞĤŁÑŘŠŢŽ";
const VOWELS: &str = "aeiouyAEIOUY";

/// It comes after the project's own.
pub(crate) fn locale(bundle: &Bundle) -> LocaleIx {
    LocaleIx::new(bundle.project.locales.len().max(1))
}

pub(super) fn stretched(program: &Program, mut source: Localized) -> Localized {
    let texts = program.texts.iter().map(|text| Some(stretched_text(&text.parsed)));
    // No two voices share an entry that has a length.
    for (place, asset) in source.media.places.iter().zip(program.assets.iter()) {
        let media = &mut source.media.files[*place as usize];
        if let (Some(length), Purpose::Voice) = (&mut media.length, asset.purpose) {
            *length = length.scaled(1.0 + GROWTH_PERCENT as f64 / 100.0);
        }
    }
    // What is missing is the source's to report.
    Localized { translations: texts.collect(), diagnostics: Vec::new(), ..source }
}

/// Vowels are drawn out, and `~` makes up the rest. Brackets show where a text is clipped.
fn stretched_text(source: &Text) -> Text {
    if source.pieces().is_empty() {
        return Text::default();
    }
    // In hundredths of a character; the two brackets pay for some.
    let mut owed = -200;
    let mut pieces = vec![Piece::Text("[".into())];
    for piece in source.pieces().iter() {
        pieces.push(match piece {
            Piece::Text(text) => Piece::Text(accented(text, &mut owed)),
            // It counts its place among the pieces, and the bracket has moved them on.
            Piece::Close(opened) => Piece::Close(opened + 1),
            Piece::Open(_) | Piece::Point(_) => piece.clone(),
            Piece::Forms(_) => with_accented_forms(piece),
            _ => {
                owed += GROWTH_PERCENT * PLACEHOLDER_CHARACTERS as i64;
                piece.clone()
            }
        });
    }
    pieces.push(Piece::Text("~".repeat(((owed + 99) / 100).max(0) as usize) + "]"));
    Text::from_pieces(pieces).in_locale(&source.locale)
}

/// Only one form shows, so each grows by itself.
fn with_accented_forms(piece: &Piece) -> Piece {
    let mut piece = piece.clone();
    match &mut piece {
        Piece::Text(text) => *text = accented(text, &mut 0),
        Piece::Forms(forms) => {
            for inner in forms.forms.iter_mut().flat_map(|(_, pieces)| pieces) {
                *inner = with_accented_forms(inner);
            }
        }
        _ => {}
    }
    piece
}

fn accented(text: &str, owed: &mut i64) -> String {
    let mut out = String::with_capacity(text.len() * 3);
    for grapheme in text.graphemes(true) {
        *owed += GROWTH_PERCENT;
        let place = PLAIN.find(grapheme).filter(|_| grapheme.len() == 1);
        let accent = place.and_then(|place| ACCENTED.chars().nth(place));
        let is_space = grapheme.trim().is_empty();
        let padding = accent.filter(|_| VOWELS.contains(grapheme)).or(is_space.then_some('~'));
        while let Some(padding) = padding.filter(|_| *owed >= 100) {
            out.push(padding);
            *owed -= 100;
        }
        match accent {
            Some(accent) => out.push(accent),
            None => out += grapheme,
        }
    }
    out
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_script_grows_by_two_fifths() {
        for source in ["Hold your course, now", "来た。逃げろ今すぐに", "Стой здесь и жди"]
        {
            let source = Text::verbatim(source);
            let wanted = (source.visible_characters * 14).div_ceil(10);
            assert_eq!(stretched_text(&source).visible_characters, wanted);
        }
    }
}
