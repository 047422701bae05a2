//! The project's skins: made ready for a locale, and checked.

use cuewire_shared::asset_path::{self, AssetKind};
use cuewire_shared::doc::{Asset, BadSize, Bundle, Name, Project, Skin, Transition};
use cuewire_shared::{Code, Diagnostic, amount, limits, names};

use super::locale::files;
use crate::program::Skins;

/// A skin with mistakes is still previewed, so what could do harm is taken out of it.
pub(crate) fn localize_skins(bundle: &Bundle, locale: &str) -> Skins {
    let mut named = bundle.project.skins.clone();
    for skin in named.values_mut() {
        skin.limit_sizes();
        skin.retain_files(|path| {
            let Ok(written) = asset_path::normalize(path) else { return false };
            let found = files::in_locale(bundle, locale, path);
            *path = found.map_or(written.as_str(), |(file, _)| file).into();
            !path.is_empty() && !matches!(found, Some((_, Asset::Refused(_))))
        });
    }
    // A name plate gives way to the next while that comes.
    let transitions = named.values().flat_map(Skin::transitions);
    let going = transitions.filter(|(keys, _)| matches!(keys, [_, "leave"] | ["name_plate", _]));
    let leaving_time = going.map(|(_, transition)| transition.time()).max().unwrap_or_default();
    Skins { named, usual: bundle.project.settings.skin.clone(), leaving_time, ..Skins::default() }
}

pub(super) fn check(bundle: &Bundle, found: &mut Vec<Diagnostic>) {
    let project = &*bundle.project;
    found.extend(unknown(project, &project.settings.skin).map(|d| d.at(&["settings", "skin"])));
    for (key, member) in &project.cast {
        found.extend(unknown(project, &member.skin).map(|d| d.at(&["cast", key, "skin"])));
    }
    for (name, skin) in &project.skins {
        let mut report = |keys: &[&str], mut diagnostic: Diagnostic| {
            diagnostic.message += &format!(", in the skin `{name}`");
            let keys: Vec<_> = keys.iter().copied().filter(|key| !key.is_empty()).collect();
            found.push(diagnostic.at(&["skins", name]).at(&keys));
        };
        for BadSize { keys, was, allowed } in skin.clone().limit_sizes() {
            let hint = format!("keep it from {} to {}", allowed.start(), allowed.end());
            let message = format!("`{}` cannot be {was}", keys.join("."));
            report(&keys, Diagnostic::new(Code::BadValue, message, hint));
        }
        for ([part, way], transition) in skin.transitions() {
            bad_length(transition).into_iter().for_each(|d| report(&[part, way, "length"], d));
        }
        let pictures = skin.pictures().map(|(keys, nine)| (keys, &nine.image, AssetKind::Picture));
        let fonts = skin.all_fonts().map(|(keys, font)| (keys, font, AssetKind::Font));
        for (keys, path, kind) in pictures.chain(fonts) {
            let shared = files::fault(bundle, project.source_locale(), path, kind);
            for locale in project.locales.iter().skip(1) {
                let own = files::fault(bundle, locale, path, kind)
                    .filter(|own| Some(own) != shared.as_ref());
                own.into_iter().for_each(|own| report(&keys, own.in_locale(locale)));
            }
            shared.into_iter().for_each(|shared| report(&keys, shared));
        }
    }
    if let Some(blank) = project.skins.names().find(|name| name.trim().is_empty()) {
        let blamed = Diagnostic::new(Code::BadName, "a skin has no name", "give it one");
        found.push(blamed.at(&["skins", blank]));
    }
}

fn unknown(project: &Project, skin: &Option<Name>) -> Option<Diagnostic> {
    let name = skin.as_ref().filter(|name| !project.skins.contains_key(name))?;
    let hint = names::suggest(name, project.skins.names(), "add it to the project's skins");
    Some(Diagnostic::new(Code::UnknownName, format!("there is no skin `{name}`"), hint))
}

fn bad_length(transition: &Transition) -> Option<Diagnostic> {
    match amount::parse(&transition.length) {
        Err(mistake) => Some(mistake.coded(Code::BadTime)),
        Ok(length) => (length > limits::TRANSITION).then(|| {
            let hint = format!("keep it within {}", limits::TRANSITION);
            Diagnostic::new(Code::Limit, format!("a transition lasts {length}"), hint)
        }),
    }
}
