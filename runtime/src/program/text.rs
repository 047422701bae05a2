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
    /// Filled on first use, if there is no placeholder.
    pub typeset: OnceLock<std::sync::Arc<Typeset>>,
}

impl Text {
    pub fn compile(source: &str, scope: &mut Scope<'_>) -> Result<Self, Mistake> {
        let mut pieces = markup::parse(source)?;
        for piece in &mut pieces {
            if let Piece::Placeholder(expr) = piece {
                expr.check(scope)?;
            }
        }
        Ok(Self::from_pieces(pieces))
    }

    /// Shows `source` as it is, so that a text with a mistake still previews.
    pub fn verbatim(source: &str) -> Self {
        Self::from_pieces(vec![Piece::Text(source.to_owned())])
    }

    pub fn from_pieces(pieces: Vec<Piece>) -> Self {
        let visible_characters = match pieces.as_slice() {
            [Piece::Text(text)] if text.is_ascii() => text.len(),
            _ => {
                // Joined first, since a tag may stand inside a grapheme.
                let filler = "x".repeat(PLACEHOLDER_CHARACTERS);
                let parts = pieces.iter().map(|piece| match piece {
                    Piece::Text(text) => text,
                    Piece::Placeholder(_) => filler.as_str(),
                    _ => "",
                });
                parts.collect::<String>().graphemes(true).count()
            }
        };
        Self { pieces, visible_characters, typeset: OnceLock::new() }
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
        !self.pieces.iter().any(|piece| matches!(piece, Piece::Placeholder(_)))
    }
}
