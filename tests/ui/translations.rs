//! The Translations panel, and its Export and Import.

use egui::Key;

use crate::driver::{Editor, PROJECT, write};

const SCENE: &str = r#"Scene(start: "a", steps: {
    "a": (action: Say(text: "Hi"), length: "2s", next: "b"), "b": (action: Say(text: "Bye"))})"#;

fn opened(strings: &str) -> Editor {
    let mut editor = Editor::with_files(&[
        ("project.ron", PROJECT.as_bytes()),
        ("scenes/main.ron", SCENE.as_bytes()),
        ("locales/de/strings.ron", strings.as_bytes()),
    ]);
    editor.click("Translations panel");
    editor
}

fn german(editor: &Editor) -> Vec<String> {
    let texts = editor.bench().bundle().strings["de"].texts.values();
    texts.map(|t| format!("{} > {}", t.source, t.text)).collect()
}

#[test]
fn missing_lines_are_typed_one_after_another() {
    let mut editor = opened("Strings()");
    editor.click("Missing: 2");
    editor.click("main.a in de");
    editor.type_text("Einen wunderschönen guten Tag");
    editor.key(Key::Enter);
    editor.type_text("Ade");
    editor.key(Key::Enter);
    assert_eq!(german(&editor), ["Hi > Einen wunderschönen guten Tag", "Bye > Ade"]);
    assert_eq!(editor.bench().selection().only_node().unwrap().as_str(), "b");
    editor.click("Too long: 1");
    assert!(editor.sees("main.a in de") && !editor.sees("main.b in de"));
    editor.ctrl(Key::Z);
    assert_eq!(german(&editor).len(), 1);
}

#[test]
fn a_stale_line_outlives_deletion_and_can_be_confirmed() {
    let mut editor = opened(r#"Strings(texts: {"main.b": (source: "Go", text: "Geh")})"#);
    editor.click("Source of main.b");
    editor.key(Key::Delete);
    assert!(editor.sees("Stale: 0"));
    editor.ctrl(Key::Z);
    editor.click("Stale: 1");
    editor.click("main.b in de");
    editor.click("It is still right");
    assert_eq!(german(&editor), ["Bye > Geh"]);
}

#[test]
fn an_import_is_reported_and_is_one_undo_step() {
    let mut editor = opened("Strings()");
    let file = editor.dir.path().join("de.csv");
    editor.will_pick(&file);
    editor.click("Export…");
    editor.click("Spreadsheet (CSV)…");
    let sheet = std::fs::read_to_string(&file).unwrap();
    write(
        &file,
        sheet.replace("a,,Hi,", "a,,Hi,Tag").replace("b,,Bye,", "b,,Bye,Ade") + "gone,,x,y",
    );
    editor.will_pick(&file);
    editor.click("Import…");
    editor.click("Pick the file…");
    assert!(editor.sees_part("Row 4: “gone” is skipped"));
    editor.click("OK");
    assert_eq!(german(&editor), ["Hi > Tag", "Bye > Ade"]);
    editor.ctrl(Key::Z);
    assert_eq!(german(&editor), [""; 0]);
}

#[test]
fn an_export_spares_a_translators_returned_file() {
    let (mut editor, returned) = (opened("Strings()"), "id,de\nmain.a,Tag");
    let file = editor.dir.path().join("de.csv");
    write(&file, returned);
    editor.will_pick(&file);
    editor.click("Export…");
    editor.click("Spreadsheet (CSV)…");
    assert!(editor.sees_part("a translation that the project lacks"));
    assert_eq!(std::fs::read_to_string(&file).unwrap(), returned);
}

#[test]
fn orphans_are_reconnected_or_removed_in_one_click() {
    let mut editor = opened(
        r#"Strings(texts: {"old.a": (source: "Hi", text: "Tag"), "old.b": (source: "Bye", text: "Ade"),
            "gone.x": (source: "Cut", text: "Weg")})"#,
    );
    let ids = |editor: &Editor| {
        editor.bench().bundle().strings["de"].texts.names().collect::<Vec<_>>().join(" ")
    };
    editor.click("Problems panel");
    editor.click("Remove from the project");
    assert_eq!(ids(&editor), "old.a old.b");
    editor.click("Reconnect");
    assert_eq!((ids(&editor).as_str(), editor.faults()), ("main.a main.b", vec![]));
    editor.ctrl(Key::Z);
    assert_eq!(ids(&editor), "old.a old.b");
}
