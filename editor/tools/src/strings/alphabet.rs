//! The letters that a language is written with, as CLDR lists them.

use icu_locale::exemplar_chars::{ExemplarCharacters, ExemplarCharactersBorrowed};

use super::locale;

/// From here on Unicode has Chinese, Japanese and Korean, of which CLDR lists only the commonest.
const FIRST_CJK: char = '\u{2e80}';

#[derive(Clone, Copy)]
pub(super) struct Alphabet {
    own: ExemplarCharactersBorrowed<'static>,
    borrowed: ExemplarCharactersBorrowed<'static>,
}

/// Where a letter stands in a language.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Letter {
    Own,
    /// It is met in names and loanwords, as `é` is in German.
    Borrowed,
    Foreign,
}

impl Alphabet {
    /// `None` for a language that CLDR does not know.
    pub fn of(code: &str) -> Option<Self> {
        let locale = locale::parse(code)?.into();
        let own = ExemplarCharacters::try_new_main(&locale).ok().filter(|own| own.size() > 0)?;
        Some(Self { own, borrowed: ExemplarCharacters::try_new_auxiliary(&locale).ok()? })
    }

    pub fn letter(self, letter: char) -> Letter {
        let is_in = |set: ExemplarCharactersBorrowed<'_>| {
            set.contains(letter) || letter.to_lowercase().all(|small| set.contains(small))
        };
        if is_in(self.own) {
            Letter::Own
        } else if is_in(self.borrowed)
            || letter >= FIRST_CJK && ['人', '가'].into_iter().any(|c| self.own.contains(c))
        {
            Letter::Borrowed
        } else {
            Letter::Foreign
        }
    }

    /// Whether Windows-1252 lacks some of its own.
    pub fn is_beyond_ansi(self) -> bool {
        self.own
            .code_points()
            .iter_chars()
            .any(|c| encoding_rs::WINDOWS_1252.encode(c.encode_utf8(&mut [0; 4])).2)
    }
}
