//! What a template's parameters are, going by where it puts them.

use cuewire_shared::asset_path::AssetKind;
use cuewire_shared::doc::{Action, Bundle, Field, Role, Scene, Table};
use cuewire_shared::names;

/// Templates that use templates are followed this far, which also ends a circle of them.
const DEEPEST: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Usage {
    Sound,
    /// As a whole string of this role, or as a part of a player's text.
    As(Role),
}

/// The parameter that a string consists of.
fn whole(text: &str) -> Option<&str> {
    text.strip_prefix('$')
        .map(|name| name.trim_matches(['{', '}']))
        .filter(|name| names::is_name(name))
}

pub fn usages(bundle: &Bundle, template: &Scene) -> Table<Usage> {
    within(bundle, template, DEEPEST)
}

fn within(bundle: &Bundle, template: &Scene, depth: usize) -> Table<Usage> {
    let mut found = Table::default();
    if template.params.is_empty() || depth == 0 {
        return found;
    }
    let mut note = |usage: Usage, text: &str| match whole(text) {
        _ if usage == Usage::As(Role::Argument) => {}
        // A name that is also shown in a line still needs its picker.
        Some(name) if usage != Usage::As(Role::Markup) => drop(found.insert(name.into(), usage)),
        _ if usage == Usage::As(Role::Markup) => {
            for part in text.split('$').skip(1) {
                let name = part.trim_start_matches('{').split(|c| !names::is_name_char(c)).next();
                found.get_or_insert_with(name.unwrap_or_default().into(), || usage);
            }
        }
        _ => {}
    };
    for step in template.steps.values() {
        step.fields(&mut |field, text| {
            note(if field == Field::Sound { Usage::Sound } else { Usage::As(field.role()) }, text)
        });
        if let Action::Use(used) = &step.action
            && let Some(inner) = bundle.scenes.get(&used.scene)
        {
            let inner = within(bundle, inner, depth - 1);
            for (name, value) in used.each.iter().chain([&used.args]).flatten() {
                inner
                    .get(name)
                    .zip(value.as_text())
                    .into_iter()
                    .for_each(|(usage, text)| note(*usage, text));
            }
        }
    }
    let Scene { actors, camera, shots, timings, .. } = template;
    let mut rest = Scene {
        actors: actors.clone(),
        camera: camera.clone(),
        shots: shots.clone(),
        timings: timings.clone(),
        ..Scene::default()
    };
    rest.visit(&mut |role, text| note(Usage::As(role), text));
    for (name, default) in &template.params {
        if let Some(kind) = default.as_text().and_then(AssetKind::of) {
            found.get_or_insert_with(name.clone(), || {
                if kind == AssetKind::Sound { Usage::Sound } else { Usage::As(Role::Asset) }
            });
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn follows_parameters_into_other_templates() {
        let bundle: Bundle = cuewire_shared::file::read(
            r#"Bundle(scenes: {
                "inner": (params: {"who": "", "line": "", "voice": ""}, steps: {
                    "a": (action: Say(who: "$who", text: "$who: [b]${line}[/b]", voice: "$voice")),
                    "circle": (action: Use(scene: "outer"))}),
                "outer": (params: {"hero": "", "clip": "", "words": "", "spot": "", "spare": ""},
                    actors: {"x": (position: "$spot")},
                    steps: {"b": (action: Use(scene: "inner", args: {"who": "$hero", "voice": "$clip", "line": "Oh, $words"}))}),
            })"#,
        )
        .unwrap();
        let expected = [
            ("hero", Usage::As(Role::Actor)),
            ("clip", Usage::Sound),
            ("words", Usage::As(Role::Markup)),
            ("spot", Usage::As(Role::Mark)),
        ];
        assert_eq!(usages(&bundle, &bundle.scenes["outer"]), Table::from(expected));
    }
}
