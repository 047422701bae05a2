//! The fit report, the ghosts and the pseudo-locale.

use crate::driver::{Editor, PROJECT};

fn editor() -> Editor {
    let scene = r#"Scene(start: "a", steps: {"a": (action: Say(text: "0123456789"), next: "b"),
        "b": (action: Wait, at: "1.6s", length: "1s"), "same": (action: Wait, at: 0, length: "1s")})"#;
    let german =
        r#"Strings(texts: {"main.a": (source: "0123456789", text: "01234567890123456789")})"#;
    let files =
        [("project.ron", PROJECT), ("scenes/main.ron", scene), ("locales/de/strings.ron", german)];
    Editor::with_files(&files.map(|(path, text)| (path, text.as_bytes())))
}

#[test]
fn a_finding_leads_to_its_step_in_its_locale() {
    let mut editor = editor();
    editor.click("Fit panel");
    assert!(editor.sees("main in en: fits") && !editor.sees_part("in pseudo"));
    editor.click("b in de: late by 0.4 s");
    assert_eq!(editor.bench().selection().only_node().unwrap().as_str(), "b");
    assert_eq!(editor.cue("b"), (2000, 3000));
    editor.click("Try a longer language");
    editor.click("b in pseudo: late by 0.1 s");
    assert_eq!(editor.cue("b"), (1700, 2700));
    assert!(editor.bench().unsaved().is_empty());
}

#[test]
fn ghosts_show_where_other_locales_differ() {
    let mut editor = editor();
    let preview = editor.bench().preview().unwrap();
    let ghosts = cuewire_workbench::ghosts::ghosts(editor.bench().story(), preview);
    let said: Vec<_> =
        ghosts.iter().map(|ghost| ghost.describe(&preview.recording.cues[ghost.cue])).collect();
    assert_eq!(said, ["In de it is 0.5 s longer", "In de it starts 0.4 s later"]);
    editor.hover(editor.rect("Cue b in de").right_center() - egui::vec2(4.0, 0.0));
    editor.wait(1.0);
    assert!(editor.sees(&said[1]));
    editor.click("Show the other languages' cues");
    assert!(!editor.sees("Cue b in de"));
    editor.click("Language");
    editor.click("pseudo");
    assert_eq!(editor.cue("a"), (0, 1700));
}
