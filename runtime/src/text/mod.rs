//! A text that a player reads: parsed, filled in, broken into pages, and typed out.

mod pace;
pub(crate) mod pages;
mod span;
mod typeset;

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use cuewire_shared::Mistake;
use cuewire_shared::doc::{Markup, Name};
use cuewire_shared::expr::Scope;
use cuewire_shared::markup::{self, Piece};
use unicode_segmentation::UnicodeSegmentation;

pub(crate) use pace::Pace;
pub use span::Span;
pub(crate) use typeset::Typeset;

/// What a placeholder counts as, since its value is not known when the line is laid out.
pub(crate) const PLACEHOLDER_CHARACTERS: usize = 8;

/// A text in one language, parsed and checked.
#[derive(Clone, Debug, Default)]
pub(crate) struct Text {
    body: Body,
    pub visible_characters: u32,
    has_placeholder: bool,
    /// Found while its words are at hand, so that playing need not read them.
    is_one_line: bool,
    /// Whose plurals, decimal sign and abbreviations it has.
    pub locale: Name,
    /// Filled on first use, if there is no placeholder and making it takes some work.
    typeset: OnceLock<Arc<Typeset>>,
}

#[derive(Clone, Debug)]
enum Body {
    /// It shares the document's own characters, since a large game has a million such texts.
    Plain(Arc<str>),
    Marked(Arc<[Piece]>),
}

impl Default for Body {
    fn default() -> Self {
        Self::Marked(Arc::default())
    }
}

impl Text {
    pub fn compile(source: &Markup, scope: &mut Scope<'_>) -> Result<Self, Mistake> {
        let text = match markup::is_plain(source) {
            true => Self::plain_words(source.0.clone()),
            false => Self::from_pieces(markup::compile(source, scope)?),
        };
        Ok(Self { locale: scope.project.locales.first().cloned().unwrap_or_default(), ..text })
    }

    /// A cast member's name has placeholders, but no tags: `[Unknown]` shows as it is.
    pub fn compile_name(source: &Markup, scope: &mut Scope<'_>) -> Result<Self, Mistake> {
        Self::compile(&source.replace('[', "[[").into(), scope)
    }

    pub fn in_locale(self, locale: &Name) -> Self {
        Self { locale: locale.clone(), ..self }
    }

    /// Shows `source` as it is, so that a text with a mistake still previews.
    pub fn verbatim(source: &str) -> Self {
        Self::plain_words(source.into())
    }

    fn plain_words(words: Arc<str>) -> Self {
        let visible_characters =
            if words.is_ascii() { words.len() } else { words.graphemes(true).count() } as u32;
        let is_one_line = !words.contains('\n');
        Self { body: Body::Plain(words), visible_characters, is_one_line, ..Self::default() }
    }

    pub fn from_pieces(pieces: Vec<Piece>) -> Self {
        let visible_characters = match pieces.as_slice() {
            [Piece::Text(text)] if text.is_ascii() => text.len(),
            _ => stand_in(&pieces).graphemes(true).count(),
        } as u32;
        let has_placeholder = pieces.iter().any(|piece| {
            matches!(piece, Piece::Placeholder(_) | Piece::Grouped(_) | Piece::Forms(_))
        });
        Self {
            body: Body::Marked(pieces.into()),
            visible_characters,
            has_placeholder,
            ..Self::default()
        }
    }

    pub fn pieces(&self) -> Cow<'_, [Piece]> {
        match &self.body {
            Body::Plain(words) => vec![Piece::Text(words.to_string())].into(),
            Body::Marked(pieces) => Cow::Borrowed(pieces),
        }
    }

    /// Its pieces, or none if it is words alone.
    pub fn markup(&self) -> &[Piece] {
        if let Body::Marked(pieces) = &self.body { pieces } else { &[] }
    }

    /// Without its tags, and with `filler` for each placeholder.
    #[cfg(feature = "internal-tooling")]
    pub fn filled_with(&self, filler: &str) -> String {
        let pieces = self.pieces();
        let parts = pieces.iter().map(|piece| match piece {
            Piece::Text(text) => text,
            Piece::Open(_) | Piece::Close(_) | Piece::Point(_) => "",
            _ => filler,
        });
        parts.collect()
    }

    /// Whether it shows nothing but values, and so leaves a translator nothing to do.
    #[cfg(feature = "internal-tooling")]
    pub fn has_only_values(&self) -> bool {
        matches!(self.markup(), [Piece::Placeholder(_) | Piece::Grouped(_)])
    }

    /// The stretches of words between its placeholders, in every form and without tags.
    #[cfg(feature = "internal-tooling")]
    pub fn written_parts(&self) -> Vec<String> {
        let all = self.pieces();
        let (mut parts, mut pending) = (Vec::new(), vec![&*all]);
        while let Some(pieces) = pending.pop() {
            let mut part = String::new();
            for piece in pieces {
                match piece {
                    Piece::Text(text) => part += text,
                    Piece::Open(_) | Piece::Close(_) | Piece::Point(_) => {}
                    Piece::Placeholder(_) | Piece::Grouped(_) | Piece::Number => {
                        parts.push(std::mem::take(&mut part))
                    }
                    Piece::Forms(forms) => {
                        parts.push(std::mem::take(&mut part));
                        pending.extend(forms.forms.iter().map(|(_, form)| &form[..]));
                    }
                }
            }
            parts.push(part);
        }
        parts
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
            Piece::Placeholder(_) | Piece::Grouped(_) | Piece::Number => {
                shown += &"x".repeat(PLACEHOLDER_CHARACTERS)
            }
            Piece::Forms(forms) => {
                let each = forms.forms.iter().map(|(_, form)| stand_in(form));
                shown.extend(each.max_by_key(|form| form.graphemes(true).count()));
            }
            Piece::Open(_) | Piece::Close(_) | Piece::Point(_) => {}
        }
    }
    shown
}
