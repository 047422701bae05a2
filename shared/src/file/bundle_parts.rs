//! A bundle's text, made in parts that several threads can write.

use crate::doc::Bundle;

const END_OF_SECTION: &str = "    },\n";

/// Each scene and each language as a bundle of its own, and the rest before and after them.
pub fn bundle_parts(bundle: &Bundle) -> Vec<Bundle> {
    let Bundle { project, scenes, strings, .. } = bundle;
    let empty = Bundle::default();
    let first = Bundle { project: project.clone(), ..empty.clone() };
    let scenes = scenes.iter().map(|(name, scene)| Bundle {
        scenes: [(name.clone(), scene.clone())].into(),
        ..empty.clone()
    });
    let strings = strings.iter().map(|(locale, strings)| Bundle {
        strings: [(locale.clone(), strings.clone())].into(),
        ..empty.clone()
    });
    let (project, (no_scenes, no_strings)) = (empty.project.clone(), Default::default());
    let last = Bundle { project, scenes: no_scenes, strings: no_strings, ..bundle.clone() };
    [first].into_iter().chain(scenes).chain(strings).chain([last]).collect()
}

/// What [`write`](super::write) gives for a bundle with no comments, from what it gave for its parts.
pub fn join_bundle(parts: Vec<String>) -> String {
    let mut whole = String::with_capacity(parts.iter().map(String::len).sum());
    whole += parts.iter().map(|part| head_and_fields(part).0).max().unwrap_or_default();
    let (mut section, mut was_one_line) = (String::new(), false);
    for part in parts {
        let fields = head_and_fields(&part).1;
        let Some((opening, entry)) = fields.split_once('\n') else { continue };
        if opening == section {
            whole.truncate(whole.len() - END_OF_SECTION.len());
            whole.extend([if was_one_line { "\n" } else { "" }, entry]);
        } else {
            whole += fields;
            opening.clone_into(&mut section);
        }
        was_one_line = entry.lines().nth(2).is_none();
    }
    whole + ")\n"
}

/// The head is its first two lines, which differ only in the version.
fn head_and_fields(text: &str) -> (&str, &str) {
    let (head, rest) = text.split_at(text.split_inclusive('\n').take(2).map(str::len).sum());
    (head, rest.strip_suffix(")\n").unwrap_or(rest))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::file::{read, write};

    #[test]
    fn the_parts_join_into_the_text_of_the_whole() {
        let project = r#"project: (name: "Game", locales: ["en", "de", "fr"]),"#;
        let long = "word ".repeat(40);
        let scenes = format!(
            r#"scenes: {{"a": (), "b": (), "c": (steps: {{"x": (action: Say(text: "{long}\n    }},\n)"))}}),
                "d": (note: "Two\nlines"), "e": ()}},"#
        );
        let newer = r#"scenes: {"a": (), "b": (shots: {"wide": ()})},"#;
        let strings =
            format!(r#"strings: {{"de": (), "fr": (texts: {{"c.x": (text: "{long}")}})}},"#);
        let (assets, breaks) = (r#"assets: {"a.wav": Clip(1)},"#, r#"word_breaks: ["a b"],"#);
        for scenes in ["", &scenes, newer] {
            for chosen in 0..16 {
                let others = [project, &strings, assets, breaks].into_iter().enumerate();
                let others = others.filter(|(place, _)| chosen >> place & 1 == 1).map(|it| it.1);
                let text = format!("Bundle({scenes} {})", String::from_iter(others));
                let bundle: Bundle = read(&text).unwrap();
                let parts = bundle_parts(&bundle).iter().map(write).collect();
                assert_eq!(join_bundle(parts), write(&bundle));
            }
        }
    }
}
