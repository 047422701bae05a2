use std::sync::OnceLock;

use cuewire_shared::Mistake;
use cuewire_shared::expr::Scope;
use cuewire_shared::markup::{self, Piece};
use unicode_segmentation::UnicodeSegmentation;

use crate::stage::Typeset;

/// What a placeholder counts as, since its value is not known when the line is laid out.
pub(crate) const PLACEHOLDER_CHARACTERS: usize = 8;

/// A text in one language, parsed and checked.
#[derive(Debug, Default)]
pub(crate) struct Text {
    pub pieces: Vec<Piece>,
    pub visible_characters: usize,
    has_placeholder: bool,
    /// Empty if there is no placeholder.
    pub locale: String,
    /// Filled on first use, if there is no placeholder.
    pub typeset: OnceLock<std::sync::Arc<Typeset>>,
}

impl Text {
    pub fn compile(source: &str, scope: &mut Scope<'_>) -> Result<Self, Mistake> {
        let locale = scope.project.source_locale();
        Ok(Self::from_pieces(markup::compile(source, scope)?).in_locale(locale))
    }

    /// Makes its plurals follow this locale's rules.
    pub fn in_locale(self, locale: &str) -> Self {
        Self { locale: if self.is_fixed() { String::new() } else { locale.to_owned() }, ..self }
    }

    /// Shows `source` as it is, so that a text with a mistake still previews.
    pub fn verbatim(source: &str) -> Self {
        Self::from_pieces(vec![Piece::Text(source.to_owned())])
    }

    pub fn from_pieces(pieces: Vec<Piece>) -> Self {
        let visible_characters = match pieces.as_slice() {
            [Piece::Text(text)] if text.is_ascii() => text.len(),
            _ => stand_in(&pieces).graphemes(true).count(),
        };
        let has_placeholder =
            pieces.iter().any(|piece| matches!(piece, Piece::Placeholder(_) | Piece::Forms(_)));
        Self {
            pieces,
            visible_characters,
            has_placeholder,
            locale: String::new(),
            typeset: OnceLock::new(),
        }
    }

    /// Without its tags, and with `filler` for each placeholder.
    pub fn filled_with(&self, filler: &str) -> String {
        let parts = self.pieces.iter().map(|piece| match piece {
            Piece::Text(text) => text,
            Piece::Open(_) | Piece::Close(_) | Piece::Point(_) => "",
            _ => filler,
        });
        parts.collect()
    }

    pub fn is_fixed(&self) -> bool {
        !self.has_placeholder
    }
}

/// What a text is measured by before its values are known: a filler for each, and the longest form.
pub(crate) fn stand_in(pieces: &[Piece]) -> String {
    let mut shown = String::new();
    for piece in pieces {
        match piece {
            Piece::Text(text) => shown += text,
            Piece::Placeholder(_) | Piece::Number => shown += &"x".repeat(PLACEHOLDER_CHARACTERS),
            Piece::Forms(forms) => {
                let each = forms.forms.iter().map(|(_, form)| stand_in(form));
                shown.extend(each.max_by_key(|form| form.graphemes(true).count()));
            }
            Piece::Open(_) | Piece::Close(_) | Piece::Point(_) => {}
        }
    }
    shown
}
