//! Languages as people head a column: `German`, `Deutsch`, `Chinese (Simplified)`.

use cuewire_shared::doc::Project;
use isolang::Language;

use super::locale;

/// Words beside a language's name, and the subtag that they stand for. With any other, as in
/// `German notes`, a heading names no language.
const VARIETIES: [(&[&str], &str); 11] = [
    (&["simplified"], "hans"),
    (&["traditional"], "hant"),
    (&["latin"], "latn"),
    (&["cyrillic"], "cyrl"),
    (&["brazil", "brazilian", "brasil"], "br"),
    (&["portugal"], "pt"),
    (&["spain", "españa"], "es"),
    (&["latinamerica", "latinamerican", "latam"], "419"),
    (&["canada", "canadian"], "ca"),
    (&["us", "unitedstates", "american"], "us"),
    (&["uk", "unitedkingdom", "british"], "gb"),
];

/// Only the project's languages, since some language is called by nearly any short word.
pub(super) struct LanguageNames {
    /// Each name's letters, with its language's code.
    names: Vec<(String, String)>,
}

/// A heading without its case, its spaces and its punctuation.
pub(super) fn letters(heading: &str) -> String {
    heading.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

impl LanguageNames {
    pub fn of(project: &Project) -> Self {
        let mut names = Vec::new();
        for code in project.locales.iter().filter_map(|code| locale::language(code)) {
            let Some(language) = Language::from_639_1(&code).or(Language::from_639_3(&code)) else {
                continue;
            };
            let english = language.to_name().trim_start_matches("Modern ");
            let own = language.to_autonym().unwrap_or_default().split([',', '(']);
            let all = own.chain([english]).map(letters).filter(|name| !name.is_empty());
            names.extend(all.map(|name| (name, code.clone())));
        }
        Self { names }
    }

    /// `pt-br` for `Brazilian Portuguese`.
    pub fn code_for(&self, heading: &str) -> Option<String> {
        let heading = letters(heading);
        self.names.iter().find_map(|(name, code)| {
            let variety = heading.strip_prefix(name).or(heading.strip_suffix(name))?;
            let known = VARIETIES.iter().find(|(words, _)| words.contains(&variety));
            let with_variety = known.map(|(_, subtag)| format!("{code}-{subtag}"));
            with_variety.or_else(|| variety.is_empty().then(|| code.clone()))
        })
    }
}
