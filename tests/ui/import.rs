//! Importing scripts, from the menu and by dropping them.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use egui::{Key, Modifiers, pos2};

use crate::driver::{Editor, write};
use crate::stage::drop_files;

const GATE: &str = include_str!("../fixtures/import/gate.yaml");
const SCENE: &str = r#"Scene(start: "a", steps: {"a": (action: Wait, length: "1s")})"#;

fn script(dir: &Path, name: &str, text: &str) -> PathBuf {
    write(&dir.join(name), text);
    dir.join(name)
}

#[test]
fn a_dropped_playbook_is_one_undo_step() {
    let mut editor = Editor::with_scene(SCENE);
    let (before, file) =
        (editor.bench().bundle().clone(), script(editor.dir.path(), "gate.yaml", GATE));
    drop_files(&mut editor, &[file], pos2(600.0, 300.0));
    assert!(editor.sees_part("1 scene, 9 steps") && editor.sees("gate.yaml, line 3"));
    editor.click("OK");
    assert_eq!(editor.cue("over_here"), (6900, 8400));
    assert!(!editor.path("scenes/gate.ron").exists());
    editor.ctrl(Key::Z);
    assert_eq!(*editor.bench().bundle(), before);
    editor.chord(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
    editor.ctrl(Key::S);
    assert!(editor.path("scenes/gate.ron").exists());
}

#[test]
fn it_asks_before_it_replaces_a_scene() {
    let mut editor = Editor::with_scene(SCENE);
    let file = script(editor.dir.path(), "main.yaml", GATE);
    for (answer, steps) in [("Cancel", 1), ("Replace them", 9)] {
        editor.will_pick(&file);
        editor.command("Import…");
        editor.click(answer);
        assert_eq!(editor.scene().steps.len(), steps);
    }
    editor.click("OK");
    editor.ctrl(Key::Z);
    assert_eq!(editor.cue("a"), (0, 1000));
}

#[test]
fn with_no_project_it_makes_one_unless_the_script_is_broken() {
    let dir = Rc::new(tempfile::tempdir().unwrap());
    let mut editor = Editor::start(&dir, None);
    editor.will_pick(script(dir.path(), "bad.yaml", "- type: camera\n  to: here"));
    editor.click("Import…");
    assert!(editor.sees("Nothing was imported") && editor.sees("bad.yaml, line 2"));
    editor.click("OK");
    editor.will_pick(script(dir.path(), "gate.yaml", GATE));
    editor.will_pick(dir.path().join("fresh"));
    editor.click("Import…");
    assert!(editor.sees("Imported") && dir.path().join("fresh/scenes/gate.ron").exists());
    assert_eq!(editor.cue("opengate"), (5650, 6650));
}
