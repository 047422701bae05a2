//! Whole files: ours, and those of other tools.

use std::fmt::Debug;

use cuewire_runtime::tooling;
use cuewire_shared::doc::{Action, Bundle, Project, Scene, Strings};
use cuewire_shared::file::{self, Document, Part, Shape};
use cuewire_shared::{Code, Diagnostic, markup};
use cuewire_tools::import::{Imported, SourceFile, playbook, yarn};
use cuewire_tools::strings;

use crate::{gestures, seeds};

pub fn document(bytes: &[u8]) {
    let Ok(text) = file::decode(bytes) else { return };
    let mut place = Diagnostic::new(Code::Syntax, "", "").at(&["steps", "greet", "action", "0"]);
    file::locate(&text, [&mut place]);
    Shape::parse(&text).text();
    match file::root_name(&text) {
        Some("Project") => read_and_write::<Project>(&text),
        Some("Strings") => read_and_write::<Strings>(&text),
        Some("Bundle") => read_and_write::<Bundle>(&text),
        _ => read_and_write::<Scene>(&text),
    }
}

fn read_and_write<D: Document + Debug + PartialEq>(text: &str) {
    let Ok(mut first) = file::read::<D>(text) else { return };
    let written = file::write(&first);
    Part::outline(&written);
    let mut second: D = file::read(&written).unwrap_or_else(|error| panic!("{error}\n{written}"));
    assert_eq!(file::write(&second), written);
    // A comment whose place is left out moves, so only the text above can compare comments.
    (*first.comments_mut(), *second.comments_mut()) = Default::default();
    assert_eq!(first, second);
}

fn source(name: &str, text: &str) -> SourceFile {
    SourceFile { name: name.into(), text: text.replace("\r\n", "\n").replace('\r', "\n") }
}

pub fn yarn(text: &str) {
    play(yarn::import(&[source("a.yarn", text)]));
}

pub fn playbook(text: &str) {
    play(playbook::import(&source("a.yaml", text)));
}

/// What an import accepts must be written and read again, and have no errors.
fn play(Imported { project, scenes, diagnostics }: Imported) {
    if diagnostics.iter().any(Diagnostic::is_error) {
        return;
    }
    let scenes = scenes.into_iter().map(|(name, scene)| (name, scene.into())).collect();
    let written = file::write(&Bundle { project: project.into(), scenes, ..Bundle::default() });
    let story = cuewire_runtime::Story::from_bundle(&written);
    let story = story.unwrap_or_else(|error| panic!("{error}\n{written}"));
    for mut player in gestures::players(&story, 2) {
        (0..12).for_each(|turn| gestures::play(&mut player, turn));
    }
}

pub fn rich_text(text: &str) {
    let escaped: String = text.chars().map(|c| format!("\\U{:08x}", u32::from(c))).collect();
    let text = format!("- type: dialogSnippet\n  dialog: \"{escaped}\"");
    for (_, scene) in &playbook::import(&source("a.yaml", &text)).scenes {
        for step in scene.steps.values() {
            if let Action::Say(say) = &step.action {
                markup::parse(&say.text).unwrap_or_else(|error| panic!("{error}: {}", say.text));
            }
        }
    }
}

pub fn translation(bytes: &[u8]) {
    let (file, story) = (tempfile::NamedTempFile::new().expect("a temporary file"), seeds::story());
    std::fs::write(&file, bytes).expect("a temporary file");
    let changes =
        strings::import(story, file.path(), "de").into_iter().flat_map(|import| import.changes);
    let project = &tooling::bundle(story).project;
    for (_, translation) in changes {
        let step_id = &mut |step: &str| Ok(step.into());
        let scope = &mut cuewire_shared::expr::Scope { project, step_id };
        markup::compile(&translation.text, scope).expect("only sound texts are imported");
    }
}
