//! Locales as other programs spell them: `de_DE.UTF-8`, `zh_CN`, `sr@latin`.

use cuewire_shared::doc::Project;
use icu_locale::{LanguageIdentifier, LocaleExpander};

/// A locale's code, spelled one way: `pt-br`.
pub(super) fn plain(code: &str) -> String {
    code.trim().replace('_', "-").to_lowercase()
}

pub(super) fn parse(code: &str) -> Option<LanguageIdentifier> {
    let code = plain(code);
    let mut id: LanguageIdentifier = code.split(['.', '@']).next()?.parse().ok()?;
    if code.ends_with("@latin") {
        id.script = "Latn".parse().ok();
    }
    Some(id)
}

/// `pt` for `pt_BR`.
pub(super) fn language(code: &str) -> Option<String> {
    parse(code).map(|id| id.language.to_string())
}

/// With the script and the country that it most likely means.
fn in_full(mut id: LanguageIdentifier) -> LanguageIdentifier {
    LocaleExpander::new_common().maximize(&mut id);
    id
}

/// Where the language is most used, unless the code names a country: `JP` for `ja`.
pub(super) fn country(code: &str) -> Option<String> {
    in_full(parse(code)?).region.map(|region| region.to_string())
}

/// How well what a file calls `named` fits a project's locale. Another language has no fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Fit {
    is_same_code: bool,
    pub is_same_script: bool,
    is_named_country: bool,
}

pub(super) fn fit(named: &str, locale: &str) -> Option<Fit> {
    if plain(named) == plain(locale) {
        return Some(Fit { is_same_code: true, is_same_script: true, is_named_country: true });
    }
    let (named, own) = (parse(named)?, in_full(parse(locale)?));
    (named.language == own.language).then(|| Fit {
        is_same_code: false,
        is_named_country: named.region.is_some() && named.region == own.region,
        is_same_script: in_full(named).script == own.script,
    })
}

/// One of `locales` that `named` fits better than it fits `locale`.
pub(super) fn rival<'a>(
    named: &str,
    locale: &str,
    locales: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let best = locales.into_iter().max_by_key(|other| fit(named, other));
    best.filter(|best| fit(named, best) > fit(named, locale))
}

/// `de-DE` stands for `de`, and `zh_CN` for `zh-Hans`, unless the project has a nearer locale.
pub(super) fn stands_for(named: &str, locale: &str, project: &Project) -> bool {
    let locales = project.locales.iter().map(|other| other.as_str());
    fit(named, locale).is_some_and(|fit| {
        fit.is_same_code || fit.is_same_script && rival(named, locale, locales).is_none()
    })
}

/// Whether it has the form of a code, unlike gettext's `LANGUAGE` or a name such as `German`.
pub(super) fn is_code(named: &str) -> bool {
    parse(named).is_some_and(|id| id.language.as_str().len() <= 3)
}
